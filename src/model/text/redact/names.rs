//! What a name, and the look of a value, say about whether the value is a secret.

use super::{HIDDEN, has_a_hint};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Secrecy {
    Certain,
    /// Such as `secret`, which as often holds the name of a Secret. The value's look decides.
    Possible,
}

/// Without punctuation or capitals. Each holds one of the hints that [`has_a_hint`] looks for.
const ENDINGS: &str = "password passwd passphrase pwd dbpass bindpw rootpw requirepass token credentials authorization cookie \
    dsn connectionstring secretvalue secretid keydata apikey accesskey accountkey encryptionkey licensekey \
    masterkey privatekey secretkey secretkeybase sessionkey signingkey unsealkey apisecret appsecret clientsecret \
    cookiesecret hmacsecret jwtsecret sessionsecret sharedsecret signingsecret";
/// These say where a secret is.
const REFERENCES: &str = "existingsecret pullsecret certsecret tlssecret publickey";
/// Words that start an explanation, as in `token: expired`.
const PROSE: &str = "a access add after already an argument at authentication bad be can cannot check choose \
    client connection context could denied dial does done duplicate empty eof error exit expected expired failed \
    file for forbidden found from give has i if illegal in inappropriate incorrect instead internal invalid is it its json \
    key leave malformed may mismatch missing must name needs net no none not of ok one only open option or parse \
    permission please put read refused rejected remove replace request required revoked rpc see \
    server set should signature status stat still that the there this timed timeout tls to token too unable \
    unauthorized unavailable unexpected unknown unset unsupported upkeel use valid value was with write wrong \
    yaml you your";

pub fn secrecy(name: &str) -> Option<Secrecy> {
    let letters = || name.bytes().rev().filter(u8::is_ascii_alphanumeric).map(|it| it.to_ascii_lowercase());
    if name.len() > 2 && !has_a_hint(name.as_bytes()) {
        return None;
    }
    let ends_in = |ending: &str| letters().take(ending.len()).eq(ending.bytes().rev());
    let last_word = last_word(name);
    let is_last = |words: &[&str]| words.iter().any(|word| last_word.eq_ignore_ascii_case(word));
    if REFERENCES.split(' ').any(ends_in) {
        None
    } else if is_last(&["pass", "pw"])
        || ["_SECRET", "_KEY"].iter().any(|ending| name.ends_with(ending))
        || ENDINGS.split(' ').any(ends_in)
    {
        Some(Secrecy::Certain)
    } else {
        is_last(&["secret", "auth"]).then_some(Secrecy::Possible)
    }
}

/// Of `db.pass`, `DB_PASS` and `dbPass` alike, but not of `bypass`.
fn last_word(name: &str) -> &str {
    let word = name.rsplit(|c: char| !c.is_ascii_alphanumeric()).next().unwrap_or_default();
    let humps = word.as_bytes().windows(2).enumerate().rev();
    let mut humps = humps.filter_map(|(at, two)| match two {
        [b'A'..=b'Z', b'a'..=b'z'] => Some(at),
        [b'a'..=b'z', b'A'..=b'Z'] => Some(at + 1),
        _ => None,
    });
    &word[humps.next().unwrap_or(0)..]
}

pub fn sounds_secret(name: &str) -> bool {
    secrecy(name) == Some(Secrecy::Certain)
}

/// For places that hold no names of Secrets, or where too little is better than too much.
pub fn is_secret_name(name: &str) -> bool {
    let lower = name.to_lowercase();
    sounds_secret(name) || lower == "secret" || lower.ends_with("kubeconfig") || lower.ends_with("webhookurl")
}

pub fn is_prose(word: &str) -> bool {
    PROSE.split(' ').any(|known| known.eq_ignore_ascii_case(word))
}

/// Could be an object's name, a host or a path.
pub fn is_name_like(value: &str) -> bool {
    value.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'.' | b'/' | b'_'))
}

/// Unlike a word or a name: `hunter2` and `xKq!rT`, but not `db-login` or `NotFound`.
pub fn looks_random(value: &str) -> bool {
    let has_digit = value.contains(|c: char| c.is_ascii_digit());
    match value.len() {
        ..6 => false,
        _ if is_name_like(value) => has_digit && !value.contains(['-', '.', '/']),
        length => length >= 20 || !value.trim_end_matches(':').bytes().all(|byte| byte.is_ascii_alphabetic()),
    }
}

/// A switch, a path, a mask, or what stands for a value that is kept elsewhere.
pub fn is_stand_in(value: &str) -> bool {
    let is_variable =
        |name: &str| name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_.-".contains(&byte));
    let between = |open: &str, close: char| value.strip_prefix(open)?.strip_suffix(close);
    ["", HIDDEN, "true", "false", "null", "nil", "~", "{}", "[]"]
        .iter()
        .any(|it| it.eq_ignore_ascii_case(value))
        || [between("${", '}'), between("$(", ')'), between("<", '>')].into_iter().flatten().any(is_variable)
        || value
            .strip_prefix('$')
            .is_some_and(|name| name.bytes().all(|it| it.is_ascii_uppercase() || it == b'_'))
        || value.starts_with("{{")
        || value.strip_prefix('/').is_some_and(|path| path.contains('/') && is_name_like(path))
}
