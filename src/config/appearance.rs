//! How the console uses the terminal, from the flags, the settings and what the terminal says of itself.

use serde::Deserialize;

use super::Settings;
use crate::model::input::env::Env;

/// How many colours the terminal shows.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Colours {
    None,
    #[serde(rename = "16")]
    #[strum(serialize = "16")]
    Basic,
    #[serde(rename = "256")]
    #[strum(serialize = "256")]
    Indexed,
    Truecolor,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Appearance {
    pub theme: Option<String>,
    pub keymap: Option<String>,
    pub colours: Colours,
    pub ascii: bool,
    pub mouse: bool,
    pub bell: bool,
}

impl Appearance {
    pub fn of(settings: &Settings, env: &Env) -> Self {
        let colours = settings.colours.unwrap_or_else(|| announced_colours(env));
        let locale = env.first(&["LC_ALL", "LC_CTYPE", "LANG"]).map(str::to_lowercase);
        Self {
            theme: settings.theme.clone(),
            keymap: settings.keymap.clone(),
            colours: if env.get("NO_COLOR").is_some() { Colours::None } else { colours },
            ascii: settings.ascii.unwrap_or(locale.is_some_and(|locale| !locale.contains("utf"))),
            mouse: settings.mouse.unwrap_or(true),
            bell: settings.bell,
        }
    }
}

fn announced_colours(env: &Env) -> Colours {
    // SSH passes TERM on, but seldom COLORTERM.
    const ALWAYS_TRUECOLOR: [&str; 6] = ["direct", "kitty", "alacritty", "wezterm", "ghostty", "foot"];
    match (env.get("TERM").unwrap_or_default(), env.get("COLORTERM")) {
        ("dumb" | "vt100" | "vt102" | "vt220", _) => Colours::None,
        (_, Some("truecolor" | "24bit")) => Colours::Truecolor,
        (term, _) if ALWAYS_TRUECOLOR.iter().any(|name| term.contains(name)) => Colours::Truecolor,
        (term, _) if term.contains("256") => Colours::Indexed,
        _ => Colours::Basic,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(settings: &str, vars: &str) -> Appearance {
        let document = crate::model::input::yaml::read_one("s", settings.as_bytes()).unwrap();
        let env = vars.split_whitespace().filter_map(|var| var.split_once('=')).collect();
        Appearance::of(&document.parse().unwrap(), &env)
    }

    #[test]
    fn the_terminal_is_believed_unless_told_otherwise() {
        for (settings, vars, colours) in [
            ("", "TERM=xterm-256color COLORTERM=truecolor", Colours::Truecolor),
            ("", "TERM=xterm-kitty", Colours::Truecolor),
            ("", "TERM=tmux-256color", Colours::Indexed),
            ("", "TERM=linux", Colours::Basic),
            ("", "TERM=vt100", Colours::None),
            ("colours: 256", "TERM=linux", Colours::Indexed),
            ("colours: truecolor", "TERM=xterm-kitty NO_COLOR=1", Colours::None),
            ("", "TERM=linux NO_COLOR=", Colours::Basic),
        ] {
            assert_eq!(of(settings, vars).colours, colours, "{settings} {vars}");
        }
        assert!(of("", "LC_ALL=C LANG=C.UTF-8").ascii && !of("ascii: false", "LANG=C").ascii);
        assert!(!of("", "LANG=de_DE.utf8").ascii && !of("", "").ascii);
    }
}
