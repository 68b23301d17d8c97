//! Which key does which action.

use std::collections::BTreeMap;

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use strum::VariantArray;

use crate::config::Collection;
use crate::model::action::Action;
use crate::model::env::Env;
use crate::model::error::Result;
use crate::model::yaml::{Field, refusal};

const KEYMAPS: Collection = Collection {
    folder: "keymaps",
    built_in: &[("default", include_str!("../../../keymaps/default.yaml"))],
    k9s_folder: None,
};

const NAMED_KEYS: [(&str, KeyCode); 15] = [
    ("enter", KeyCode::Enter),
    ("esc", KeyCode::Esc),
    ("space", KeyCode::Char(' ')),
    ("tab", KeyCode::Tab),
    ("backtab", KeyCode::BackTab),
    ("backspace", KeyCode::Backspace),
    ("delete", KeyCode::Delete),
    ("up", KeyCode::Up),
    ("down", KeyCode::Down),
    ("left", KeyCode::Left),
    ("right", KeyCode::Right),
    ("home", KeyCode::Home),
    ("end", KeyCode::End),
    ("pageup", KeyCode::PageUp),
    ("pagedown", KeyCode::PageDown),
];

/// What a dialog reads besides `confirm`, which may share its key with any other action.
const IN_DIALOGS: [Action; 11] = {
    use Action::*;
    [Open, Back, Up, Down, PageUp, PageDown, Top, Bottom, NextPane, PreviousPane, Quit]
};

/// What a log reads besides those and [`Action::IN_LOGS`].
const ALSO_IN_LOGS: [Action; 10] = {
    use Action::*;
    [Filter, SearchNext, SearchPrevious, Fold, Unfold, Wrap, MatchesOnly, Save, Palette, Help]
};

#[derive(Debug, Clone)]
struct Binding {
    name: String,
    key: (KeyCode, KeyModifiers),
}

#[derive(Debug, Clone)]
pub struct Keymap(BTreeMap<Action, Vec<Binding>>);

impl Keymap {
    pub fn load(choice: Option<&str>, env: &Env) -> Result<Self> {
        let mut keymap = Self(BTreeMap::new());
        let known: Vec<_> = Action::VARIANTS.iter().map(|action| action.name()).chain(["version"]).collect();
        for layer in KEYMAPS.layers(choice, env)? {
            refusal(&layer.root().unknown_keys(&known)).map_or(Ok(()), Err)?;
            let entries = layer.root().entries().into_iter();
            let entries: Vec<(Action, Field)> =
                entries.filter_map(|(name, field)| Some((name.parse().ok()?, field))).collect();
            for (action, field) in &entries {
                let keys = if field.value().is_array() { field.items() } else { vec![field.clone()] };
                keymap.0.insert(*action, keys.iter().map(binding).collect::<Result<_>>()?);
            }
            for (action, field) in &entries {
                if let Some((name, other)) = keymap.clash(*action) {
                    return Err(field
                        .error(format!(
                            "{name} is also the key of {}. Give one of them another",
                            other.name()
                        ))
                        .into());
                }
            }
        }
        Ok(keymap)
    }

    fn clash(&self, action: Action) -> Option<(&str, Action)> {
        let meet = |other: Action| match (action, other) {
            (Action::Confirm, other) | (other, Action::Confirm) => IN_DIALOGS.contains(&other),
            _ if Action::IN_LOGS.contains(&action) != Action::IN_LOGS.contains(&other) => {
                [action, other].iter().any(|one| IN_DIALOGS.contains(one) || ALSO_IN_LOGS.contains(one))
            }
            _ => action != other,
        };
        self.0.get(&action)?.iter().find_map(|own| {
            let (&other, _) = self
                .0
                .iter()
                .find(|(other, keys)| meet(**other) && keys.iter().any(|binding| binding.key == own.key))?;
            Some((own.name.as_str(), other))
        })
    }

    /// Never `confirm`, which only a dialog asks about, nor one of [`Action::IN_LOGS`].
    pub fn action(&self, event: KeyEvent) -> Option<Action> {
        self.0.keys().copied().find(|&action| {
            action != Action::Confirm && !Action::IN_LOGS.contains(&action) && self.is(action, event)
        })
    }

    pub fn is(&self, action: Action, event: KeyEvent) -> bool {
        // Shift is already in the character.
        let key = (event.code, event.modifiers - KeyModifiers::SHIFT);
        self.0.get(&action).is_some_and(|bindings| bindings.iter().any(|binding| binding.key == key))
    }

    pub fn names(&self, action: Action) -> Vec<&str> {
        self.0.get(&action).into_iter().flatten().map(|binding| binding.name.as_str()).collect()
    }

    /// The key that the footer and messages name.
    pub fn first(&self, action: Action) -> &str {
        self.names(action).first().copied().unwrap_or_default()
    }
}

fn binding(field: &Field) -> Result<Binding> {
    let cure =
        "this is not a key. Write a character, a name such as enter or f5, or either after ctrl- or alt-";
    let name = field.text().unwrap_or_default();
    Ok(Binding { name: name.to_owned(), key: parse_key(name).ok_or_else(|| field.error(cure))? })
}

fn parse_key(name: &str) -> Option<(KeyCode, KeyModifiers)> {
    for (prefix, modifier) in [("ctrl-", KeyModifiers::CONTROL), ("alt-", KeyModifiers::ALT)] {
        if let Some(rest) = name.strip_prefix(prefix) {
            return parse_key(rest).map(|(code, modifiers)| (code, modifiers | modifier));
        }
    }
    let named = || NAMED_KEYS.iter().find(|(known, _)| *known == name).map(|(_, code)| *code);
    let function = || name.strip_prefix('f')?.parse().ok().filter(|n| (1..=12).contains(n)).map(KeyCode::F);
    Some((name.parse().ok().map(KeyCode::Char).or_else(named).or_else(function)?, KeyModifiers::NONE))
}
