//! Reads a k9s skin as a theme.

use color::{Rgba8, Srgb};
use ratatui::style::{Color, Modifier, Style};

use super::colour::{Hue, Rgb, basic, is_basic};
use super::theme::Role;
use crate::model::input::yaml::Field;
use crate::model::text::error::Result;

/// In k9s these name the terminal's own sixteen, in this order. Every other name is the web's.
const PALETTE: &str =
    "black maroon green olive navy purple teal silver gray red lime yellow blue fuchsia aqua white";
/// A skin may give a faint colour to something that k9s hardly shows, and here it would hide text.
const LEGIBLE: f32 = 3.5;

/// Where each role's colour may be found, best first. Skins differ in what is green and what is red,
/// so a state takes the first that has its hue.
const SOURCES: [(Role, Option<Hue>, Modifier, &str); 13] = {
    let (plain, bold) = (Modifier::empty(), Modifier::BOLD);
    [
        (
            Role::Good,
            Some(Hue::Green),
            plain,
            "frame.status.addColor frame.status.modifyColor frame.status.newColor views.logs.indicator.toggleOnColor",
        ),
        (
            Role::Warn,
            Some(Hue::Yellow),
            plain,
            "frame.status.pendingColor frame.status.highlightColor frame.title.highlightColor body.logoColorWarn",
        ),
        (Role::Bad, Some(Hue::Red), plain, "frame.status.errorColor body.logoColorError"),
        (Role::Mark, Some(Hue::Red), bold.union(Modifier::UNDERLINED), "frame.status.errorColor"),
        (Role::Dim, None, plain, "frame.status.completedColor"),
        (Role::Accent, None, plain, "frame.status.newColor body.logoColor"),
        (Role::Heading, None, bold, "views.table.header.fgColor"),
        (Role::Badge, None, bold.union(Modifier::REVERSED), "body.logoColor"),
        (Role::Key, None, bold, "frame.menu.keyColor"),
        (Role::Marked, None, bold, "views.table.markColor frame.title.counterColor"),
        (Role::YamlKey, None, plain, "views.yaml.keyColor"),
        (Role::YamlValue, None, plain, "views.yaml.valueColor"),
        (Role::YamlLiteral, None, plain, "views.yaml.colonColor views.yaml.valueColor"),
    ]
};

/// The styles that the skin has colours for. `skin` is its `k9s` field.
pub fn styles(skin: &Field) -> Result<Vec<(Role, Style)>> {
    if !skin.at("body").is_set() && !skin.at("frame").is_set() && !skin.at("views").is_set() {
        let cure =
            "this is not a skin, which has body, frame or views here. Name a file in k9s's skins folder";
        return Err(skin.error(cure).into());
    }
    let colour = |path: &str| colour(&skin.at(path));
    let page = Style { fg: colour("body.fgColor")?, bg: colour("body.bgColor")?, ..Style::new() };
    let mut styles = vec![(Role::Text, page)];
    for (role, hue, emphasis, paths) in SOURCES {
        let found = paths.split(' ').map(colour).collect::<Result<Vec<_>>>()?;
        let mut found = found.into_iter().flatten().filter(|&found| Some(found) != page.bg);
        let hue_of = |colour: &Color| Rgb::of(*colour).and_then(Rgb::hue);
        let apt = found.clone().find(|colour| hue.is_some() && hue_of(colour) == hue);
        let misleads = |colour: &Color| {
            hue.is_some() && matches!(hue_of(colour), Some(Hue::Green | Hue::Red)) && hue_of(colour) != hue
        };
        let chosen = apt.or_else(|| found.find(|colour| !misleads(colour)));
        let usual = hue.filter(|_| page.bg.is_some()).map(|hue| hue.colour(false));
        let chosen = chosen.or(usual).map(|chosen| legible(chosen, page.bg));
        styles.extend(chosen.map(|chosen| (role, Style::new().fg(chosen).add_modifier(emphasis))));
    }
    let border = colour("frame.border.fgColor")?.filter(|&border| shows_on(Some(border), page.bg, 1.3));
    styles.extend(border.map(|border| (Role::Border, Style::new().fg(border))));
    let (fg, bg) = (colour("views.table.cursorFgColor")?, colour("views.table.cursorBgColor")?);
    if let Some(fg) = fg.filter(|_| bg.is_some() && fg != bg && shows_on(bg, page.bg, 1.2)) {
        let fg = Some(legible(fg, bg));
        styles.push((Role::Selected, Style { fg, bg, ..Style::new() }.add_modifier(Modifier::BOLD)));
    }
    Ok(styles)
}

fn legible(colour: Color, behind: Option<Color>) -> Color {
    match Rgb::of(colour).zip(behind.and_then(Rgb::of)) {
        Some((own, back))
            if own.contrast(back) < LEGIBLE && !(is_basic(colour) && behind.is_some_and(is_basic)) =>
        {
            let Rgb([red, green, blue]) = own.strengthened(back, LEGIBLE);
            Color::Rgb(red, green, blue)
        }
        _ => colour,
    }
}

/// Colours that the terminal chooses are trusted to differ.
fn shows_on(front: Option<Color>, back: Option<Color>, least: f32) -> bool {
    let exact = |colour: Option<Color>| colour.filter(|colour| !is_basic(*colour)).and_then(Rgb::of);
    front != back && exact(front).zip(exact(back)).is_none_or(|(front, back)| front.contrast(back) >= least)
}

/// `None` where the skin leaves it to the terminal.
fn colour(field: &Field) -> Result<Option<Color>> {
    let name = field.text().unwrap_or_default().to_lowercase();
    if !field.is_set() || field.text().is_some() && matches!(name.as_str(), "" | "default" | "-") {
        return Ok(None);
    }
    if let Some(number) = PALETTE.split(' ').position(|known| known == name) {
        return Ok(Some(basic(number)));
    }
    let cure = "this is not a colour. Write a web colour's name, \"#rrggbb\" in quotes, or default";
    let Rgba8 { r, g, b, .. } =
        color::parse_color(&name).map_err(|_| field.error(cure))?.to_alpha_color::<Srgb>().to_rgba8();
    Ok(Some(Color::Rgb(r, g, b)))
}
