//! How each role on the screen looks.

use ratatui::style::{Color, Modifier, Style};
use strum::{EnumCount, VariantNames};

use crate::config::Collection;
use crate::model::env::Env;
use crate::model::error::Result;
use crate::model::text::Tone;
use crate::model::yaml::refusal;

const THEMES: Collection = Collection {
    folder: "themes",
    built_in: &[("default", include_str!("../../../themes/default.yaml"))],
    k9s_folder: Some("skins"),
};

#[derive(Debug, Clone, Copy, strum::EnumCount, strum::EnumString, strum::VariantNames)]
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
            Tone::YamlValue => Self::YamlValue,
            Tone::YamlLiteral => Self::YamlLiteral,
        }
    }
}

#[derive(Debug, Clone)]
pub struct Theme([Style; Role::COUNT]);

impl Theme {
    pub fn load(choice: Option<&str>, env: &Env) -> Result<Self> {
        let mut styles = [Style::new(); Role::COUNT];
        for layer in THEMES.layers(choice, env)? {
            refusal(&layer.root().unknown_keys(&[Role::VARIANTS, &["version"]].concat()))
                .map_or(Ok(()), Err)?;
            for (name, field) in layer.root().entries() {
                let Ok(role) = name.parse::<Role>() else { continue };
                let cure = "this is not a style. Write a colour (a name, 0 to 255, or \"#rrggbb\" in quotes), \
                            then perhaps `on` and a colour, bold, dim, italic, underline or reverse";
                styles[role as usize] =
                    field.text().and_then(parse_style).ok_or_else(|| field.error(cure))?;
            }
        }
        if env.get("NO_COLOR").is_some() {
            // Without its background, a selection would vanish.
            let emphasis =
                |style: Style| if style.bg.is_some() { Modifier::REVERSED } else { Modifier::empty() };
            styles = styles.map(|style| Style::new().add_modifier(style.add_modifier | emphasis(style)));
        }
        Ok(Self(styles))
    }

    pub fn style(&self, role: impl Into<Role>) -> Style {
        self.0[role.into() as usize]
    }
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
