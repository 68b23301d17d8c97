//! The names of keys.

use crossterm::event::{KeyCode, KeyModifiers};

pub type Key = (KeyCode, KeyModifiers);

const NAMED: [(&str, KeyCode); 17] = [
    ("enter", KeyCode::Enter),
    ("esc", KeyCode::Esc),
    ("space", KeyCode::Char(' ')),
    ("tab", KeyCode::Tab),
    ("backtab", KeyCode::BackTab),
    ("shift-tab", KeyCode::BackTab),
    ("backspace", KeyCode::Backspace),
    ("delete", KeyCode::Delete),
    ("insert", KeyCode::Insert),
    ("up", KeyCode::Up),
    ("down", KeyCode::Down),
    ("left", KeyCode::Left),
    ("right", KeyCode::Right),
    ("home", KeyCode::Home),
    ("end", KeyCode::End),
    ("pageup", KeyCode::PageUp),
    ("pagedown", KeyCode::PageDown),
];

/// The key as it arrives from a terminal, so that two names for one byte are seen to clash.
pub fn parse(name: &str) -> Result<Key, &'static str> {
    let cure =
        "this is not a key. Write a character, a name such as enter or f5, or either after ctrl- or alt-";
    let (code, modifiers) = spelt(name).ok_or(cure)?;
    let (KeyCode::Char(letter), true) = (code, modifiers.contains(KeyModifiers::CONTROL)) else {
        return Ok((code, modifiers));
    };
    let alone = |code| Ok((code, modifiers - KeyModifiers::CONTROL));
    let arrives_as = match letter.to_ascii_lowercase() {
        'i' => return alone(KeyCode::Tab),
        'm' => return alone(KeyCode::Enter),
        '[' => return alone(KeyCode::Esc),
        '@' => ' ',
        '\\' => '4',
        ']' => '5',
        '^' => '6',
        '_' | '/' => '7',
        sent @ ('a'..='z' | '4'..='7' | ' ') => sent,
        _ => return Err("a terminal cannot send this key. After ctrl-, write a letter or a key's name"),
    };
    Ok((KeyCode::Char(arrives_as), modifiers))
}

fn spelt(mut name: &str) -> Option<Key> {
    let mut modifiers = KeyModifiers::NONE;
    let prefixes = [("ctrl-", KeyModifiers::CONTROL), ("alt-", KeyModifiers::ALT)];
    while let Some((prefix, modifier)) = prefixes.iter().find(|(prefix, _)| name.starts_with(prefix)) {
        (name, modifiers) = (&name[prefix.len()..], modifiers | *modifier);
    }
    let named = || NAMED.iter().find(|(known, _)| *known == name).map(|(_, code)| *code);
    let function = || name.strip_prefix('f')?.parse().ok().filter(|n| (1..=12).contains(n)).map(KeyCode::F);
    Some((name.parse().ok().map(KeyCode::Char).or_else(named).or_else(function)?, modifiers))
}

#[cfg(test)]
mod tests {
    use super::parse;

    #[test]
    fn endless_prefixes_do_not_overflow_the_stack() {
        assert_eq!(parse(&format!("{}x", "alt-".repeat(1 << 20))), parse("alt-x"));
    }
}
