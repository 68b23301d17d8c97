//! The theme and the keymap in force.

mod keymap;
mod theme;

pub use self::keymap::Keymap;
pub use self::theme::{Role, Theme};
use crate::model::env::Env;
use crate::model::error::Result;

#[derive(Clone)]
pub struct Look {
    pub theme: Theme,
    pub keymap: Keymap,
}

impl Look {
    pub fn load(theme: Option<&str>, keymap: Option<&str>, env: &Env) -> Result<Self> {
        Ok(Self { theme: Theme::load(theme, env)?, keymap: Keymap::load(keymap, env)? })
    }
}

#[cfg(test)]
mod tests {
    use crossterm::event::{KeyCode, KeyEvent};
    use ratatui::style::Color;
    use strum::VariantArray;

    use super::*;
    use crate::model::action::Action;

    fn load(theme: &str, keymap: &str) -> Result<Look> {
        let dir = tempfile::tempdir().unwrap();
        let [theme, keymap] = [("t.yaml", theme), ("k.yaml", keymap)].map(|(name, text)| {
            std::fs::write(dir.path().join(name), text).unwrap();
            dir.path().join(name).display().to_string()
        });
        Look::load(Some(&theme), Some(&keymap), &Env::default())
    }

    #[test]
    fn every_action_has_a_key_a_label_and_help() {
        let look = Look::load(None, None, &Env::default()).unwrap();
        for &action in Action::VARIANTS {
            assert!(
                !look.keymap.names(action).is_empty()
                    && !action.label().is_empty()
                    && !action.help().is_empty(),
                "{action:?}"
            );
        }
    }

    #[test]
    fn the_version_1_samples_override_in_part() {
        let theme = include_str!("../../../tests/samples/theme-v1.yaml");
        let look = load(theme, include_str!("../../../tests/samples/keymap-v1.yaml")).unwrap();
        assert_eq!(look.theme.style(Role::Bad).fg, Some(Color::Rgb(0xd7, 0, 0x5f)));
        assert_eq!(look.theme.style(Role::Selected).bg, Some(Color::Indexed(24)));
        assert_eq!(look.theme.style(Role::Good).fg, Some(Color::Green));
        assert_eq!(look.keymap.names(Action::Fix), ["f9", "alt-f"]);
        assert_eq!(look.keymap.action(KeyEvent::from(KeyCode::Char('f'))), None);
        assert_eq!(look.keymap.action(KeyEvent::from(KeyCode::Char('a'))), Some(Action::Approve));
    }

    #[test]
    fn mistakes_name_the_file_the_line_and_the_cure() {
        for (theme, keymap, place, says) in [
            ("good: green\nbad: rde\n", "", "t.yaml", "colour"),
            ("good: green\nbda: red\n", "", "t.yaml", "bad"),
            ("", "fix: f\naprove: Z\n", "k.yaml", "approve"),
            ("", "fix: f\ndeny: a\n", "k.yaml", "approve"),
            ("", "fix: f\nconfirm: enter\n", "k.yaml", "open"),
            ("", "fix: f\ndeny: hyper-x\n", "k.yaml", "not a key"),
        ] {
            let message = load(theme, keymap).err().unwrap().to_string();
            let after_file = message.split_once(place).unwrap().1;
            assert!(after_file.contains('2') && after_file.contains(says), "{message}");
        }
    }
}
