//! How each role on the screen looks.

use std::sync::Arc;

use ratatui::style::{Color, Modifier, Style};
use strum::{EnumCount, VariantNames};

use super::colour::{Rgb, is_basic};
use super::degrade::degrade;
use super::skin;
use crate::config::{Collection, Colours};
use crate::model::input::env::Env;
use crate::model::input::yaml::{Document, refusal};
use crate::model::text::Tone;
use crate::model::text::error::Result;

pub const THEMES: Collection = Collection {
    folder: "themes",
    built_in: built_in!("themes": "default" "dark" "light" "high-contrast" "colour-blind" "catppuccin-latte"
        "catppuccin-mocha" "dracula" "gruvbox" "nord" "solarized-dark" "solarized-light" "tokyo-night"),
    k9s_folder: Some("skins"),
};

#[derive(Debug, Clone, Copy, strum::EnumCount, strum::EnumString, strum::VariantNames)]
#[cfg_attr(test, derive(strum::VariantArray))]
#[strum(serialize_all = "kebab-case")]
pub enum Role {
    Text,
    Good,
    Warn,
    Bad,
    Dim,
    Accent,
    Heading,
    Mark,
    Border,
    Selected,
    Badge,
    Key,
    Marked,
    Hit,
    CurrentHit,
    YamlKey,
    YamlValue,
    YamlLiteral,
}

impl From<Tone> for Role {
    fn from(tone: Tone) -> Self {
        match tone {
            Tone::Plain => Self::Text,
            Tone::Good => Self::Good,
            Tone::Warn => Self::Warn,
            Tone::Bad => Self::Bad,
            Tone::Dim => Self::Dim,
            Tone::Accent => Self::Accent,
            Tone::Heading => Self::Heading,
            Tone::Mark => Self::Mark,
            Tone::Hit => Self::Hit,
            Tone::CurrentHit => Self::CurrentHit,
            Tone::YamlKey => Self::YamlKey,
            Tone::YamlValue | Tone::Revealed => Self::YamlValue,
            Tone::YamlLiteral => Self::YamlLiteral,
        }
    }
}

#[derive(Debug, Clone)]
pub struct Theme {
    /// As it was asked for: a name or a path.
    name: Arc<str>,
    styles: [Style; Role::COUNT],
    colours: Colours,
}

impl Theme {
    pub fn load(choice: Option<&str>, colours: Colours, env: &Env) -> Result<Self> {
        let mut styles = [Style::new(); Role::COUNT];
        for layer in THEMES.layers(choice, env)? {
            let skin = layer.at("k9s");
            for (role, style) in if skin.is_set() { skin::styles(&skin)? } else { styles_in(&layer)? } {
                styles[role as usize] = style;
            }
        }
        for role in [Role::Dim, Role::Border] {
            // A tinted grey would turn into a bright blue.
            if colours == Colours::Basic && styles[role as usize].fg.is_some_and(|colour| !is_basic(colour)) {
                styles[role as usize] = Style::new().add_modifier(Modifier::DIM);
            }
        }
        let styles = styles.map(|style| degrade(style, styles[Role::Text as usize], colours));
        Ok(Self { name: choice.unwrap_or("default").into(), styles, colours })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn colours(&self) -> Colours {
        self.colours
    }

    pub fn style(&self, role: impl Into<Role>) -> Style {
        self.styles[role.into() as usize]
    }

    /// Readable text on a colour that is not the theme's.
    pub fn banner(&self, colour: Color) -> Style {
        let ink = if Rgb::of(colour).is_some_and(Rgb::is_light) { Color::Black } else { Color::White };
        degrade(Style::new().fg(ink).bg(colour).add_modifier(Modifier::BOLD), Style::new(), self.colours)
    }
}

fn styles_in(layer: &Document) -> Result<Vec<(Role, Style)>> {
    let mut problems = layer.root().unknown_keys(&[Role::VARIANTS, &["version", "base"]].concat());
    let mut styles = Vec::new();
    for (name, field) in layer.root().entries() {
        let Ok(role) = name.parse::<Role>() else { continue };
        let cure = "this is not a style. Write a colour (a name, 0 to 255, or \"#rrggbb\" in quotes), \
                    then perhaps `on` and a colour, bold, dim, italic, underline or reverse";
        match field.text().and_then(parse_style) {
            Some(style) => styles.push((role, style)),
            None => problems.push(field.error(cure)),
        }
    }
    problems.sort();
    refusal(&problems).map_or(Ok(styles), Err)
}

fn parse_style(text: &str) -> Option<Style> {
    let (mut words, mut style) = (text.split_whitespace(), Style::new());
    while let Some(word) = words.next() {
        style = match word {
            "bold" => style.add_modifier(Modifier::BOLD),
            "dim" => style.add_modifier(Modifier::DIM),
            "italic" => style.add_modifier(Modifier::ITALIC),
            "underline" => style.add_modifier(Modifier::UNDERLINED),
            "reverse" => style.add_modifier(Modifier::REVERSED),
            "on" => style.bg(words.next()?.parse::<Color>().ok()?),
            colour => style.fg(colour.parse::<Color>().ok()?),
        };
    }
    Some(style)
}
