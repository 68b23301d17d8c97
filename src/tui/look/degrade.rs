//! Fits a style to the colours that the terminal has, so that it stays readable and keeps its meaning.

use ratatui::style::{Color, Modifier, Style};

use super::colour::{Hue, READABLE, Rgb, basic, is_basic};
use crate::config::Colours;

/// `page` is the style of plain text, which lies under every other.
pub fn degrade(style: Style, page: Style, colours: Colours) -> Style {
    let bare = Style::new().add_modifier(style.add_modifier);
    let has_own_background = style.bg.is_some_and(|own| own != page.bg.unwrap_or(Color::Reset));
    match colours {
        Colours::Truecolor => style,
        Colours::Indexed => indexed(style, page),
        Colours::Basic => sixteen(style, page, has_own_background),
        // Without its background, a selection would vanish.
        Colours::None if has_own_background => bare.add_modifier(Modifier::REVERSED),
        Colours::None => bare,
    }
}

fn indexed(style: Style, page: Style) -> Style {
    let nearest = |colour, wishes: &[&dyn Fn(Rgb) -> bool]| match colour {
        Color::Rgb(red, green, blue) => Rgb([red, green, blue]).nearest_indexed(wishes),
        other => other,
    };
    let background = |colour| nearest(colour, &[]);
    let behind = style.bg.or(page.bg).and_then(|old| Some((Rgb::of(old)?, Rgb::of(background(old))?)));
    let foreground = |colour| {
        let (Some(own), Some((old, new))) = (Rgb::of(colour), behind) else { return background(colour) };
        let least = own.contrast(old).min(READABLE);
        let is_readable = |other: Rgb| other.contrast(new) >= least;
        let has_its_hue = |other: Rgb| own.hue().is_none() || other.hue() == own.hue();
        nearest(colour, &[&|other| is_readable(other) && has_its_hue(other), &is_readable])
    };
    Style { fg: style.fg.map(foreground), bg: style.bg.map(background), ..style }
}

/// The nearest of sixteen is grey for most soft colours, so the hue decides.
fn sixteen(style: Style, page: Style, has_own_background: bool) -> Style {
    let exact = |colour: Option<Color>| colour.filter(|colour| !is_basic(*colour)).and_then(Rgb::of);
    let named =
        |colour| if let Color::Indexed(number @ 0..16) = colour { basic(number.into()) } else { colour };
    let style = Style { fg: style.fg.map(named), bg: style.bg.map(named), ..style };
    let bare = Style::new().add_modifier(style.add_modifier);
    let paper = page.bg.and_then(Rgb::of);
    let ink = |behind: Rgb| if behind.is_light() { Color::Black } else { Color::White };
    match (exact(style.fg), exact(style.bg)) {
        (_, Some(behind)) if has_own_background => match behind.hue() {
            Some(Hue::Blue) if behind.is_light() => bare.fg(Color::Black).bg(Color::LightCyan),
            Some(hue) if behind.is_light() => bare.fg(Color::Black).bg(hue.colour(true)),
            Some(hue) => bare.fg(Color::White).bg(hue.colour(false)),
            None => bare.add_modifier(Modifier::REVERSED),
        },
        (_, Some(behind)) if style.fg == page.fg.map(named) => {
            bare.fg(ink(behind)).bg(if behind.is_light() { Color::White } else { Color::Black })
        }
        (Some(_), None) if has_own_background => Style { fg: style.bg.and_then(Rgb::of).map(ink), ..style },
        (Some(own), behind) => {
            let bare = Style { bg: style.bg.filter(|_| behind.is_none()), ..bare };
            let is_faint = paper
                .zip(page.fg.and_then(Rgb::of))
                .is_some_and(|(paper, text)| own.contrast(paper) < 0.8 * text.contrast(paper));
            match own.hue() {
                Some(hue) => bare.fg(hue.colour(paper.map_or(own.is_light(), |paper| !paper.is_light()))),
                None if is_faint => bare.add_modifier(Modifier::DIM),
                None => bare,
            }
        }
        (None, Some(_)) => Style { bg: None, ..style },
        (None, None) => style,
    }
}
