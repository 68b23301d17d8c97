//! Hides secrets in text and in objects. Every output passes through here, as a second line of
//! defence: projections drop secret values when an object first enters.

mod scrub;
mod stored;

use std::borrow::Cow;
use std::sync::{LazyLock, OnceLock};

use regex_lite::Regex;
use serde_json::Value;

pub use self::scrub::{Scrubber, is_secret_name, without_lone_users};
use super::objects::crossplane::quoted;

pub const HIDDEN: &str = "***";
/// From this length on, a value in a URL's query may be a token, whatever it is called.
const SHORTEST_TOKEN: usize = 8;

struct Rule {
    /// Text without any of these cannot match, which spares nearly every cell the expression.
    hints: &'static [&'static str],
    pattern: &'static str,
    replacement: &'static str,
    compiled: OnceLock<Option<Regex>>,
}

const fn rule(hints: &'static [&'static str], pattern: &'static str, replacement: &'static str) -> Rule {
    Rule { hints, pattern, replacement, compiled: OnceLock::new() }
}

static RULES: [Rule; 11] = [
    rule(
        &["PRIVATE KEY"],
        r"(?s)-----BEGIN [A-Z ]*PRIVATE KEY-----.*?(-----END [A-Z ]*PRIVATE KEY-----|$)",
        HIDDEN,
    ),
    // What follows the colon is a password unless it reads as a port.
    rule(&["@"], r#"(://[^\s/:@"'\[]*:)(?:[^\s/"]*@|(?:\d+[A-Za-z]|[^\s\d/@"])[^@"]{0,80}@)"#, "${1}***@"),
    // With no scheme, `name:tag@sha256:…` is an image and `user:password@host` is a login.
    rule(&["@"], r#"((?:^|[\s"'=(])[\w.%+-]+:)[^\s/"']+@([\w-]+\.[\w.-]+|localhost|\[)"#, "${1}***@${2}"),
    // Git hosts take a token in place of the user name.
    rule(&["@"], r"((?i:https?|oci)://)(?:[\w.%-]{16,}|[\w.%-]*[+=][\w.%+=-]*)(:\*\*\*)?@", "${1}***@"),
    rule(
        &["="],
        r#"(?i)([?&](?:[\w-]*(?:signature|token|credential|password|secret)|sig|api_?key)=)[^\s&"']+"#,
        "${1}***",
    ),
    rule(&["--password"], r#"(--password[ =])(?:'[^']*'|"[^"]*"|[^\s"\\]+)"#, "${1}***"),
    rule(
        &["assword", "ASSWORD", "asswd", "oken", "OKEN", "ecret", "ECRET", "Key", "key", "KEY"],
        r#"(?i)((?:password|passwd|token|client[_-]?secret|api_?key|secret_?(?:access_?)?key)(?:=|\\?"\s*:\s*\\?"))[^\s"\\&]+"#,
        "${1}***",
    ),
    // After `password: ` comes prose as often as a password, which is told by a digit among its letters.
    rule(
        &["assword:", "ecret:"],
        r"([Pp]assword:|[Cc]lient[_-]?[Ss]ecret:)(?:[^\s\]]+|( )\S*(?:[A-Za-z]\d|\d[A-Za-z])\S*)",
        "${1}${2}***",
    ),
    rule(
        &["earer ", "asic ", "oken "],
        r"\b([Bb]earer |[Aa]uthorization: (?:[Bb]asic|[Tt]oken) )[\w.~+/-]{16,}=*",
        "${1}***",
    ),
    rule(&["eyJ"], r"\beyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*", HIDDEN),
    rule(
        &["ghp_", "gho_", "ghs_", "ghu_", "github_pat_", "glpat-", "sha256~"],
        r"\b(?:gh[posu]_|github_pat_|glpat-|sha256~)[\w-]{16,}",
        HIDDEN,
    ),
];

/// Hides passwords in URLs, signed queries, tokens and private keys. Borrowed means unchanged.
pub fn text(text: &str) -> Cow<'_, str> {
    let mut result = Cow::Borrowed(text);
    if !has_a_hint(text.as_bytes()) {
        return result;
    }
    for rule in RULES.iter().filter(|rule| rule.hints.iter().any(|hint| text.contains(hint))) {
        let Some(regex) = rule.compiled.get_or_init(|| Regex::new(rule.pattern).ok()) else {
            return Cow::Owned(HIDDEN.to_owned());
        };
        let replaced = regex.replace_all(&result, rule.replacement);
        if replaced != result {
            result = Cow::Owned(replaced.into_owned());
        }
    }
    result
}

/// One pass for all the rules, since every cell of every frame comes through here.
fn has_a_hint(text: &[u8]) -> bool {
    static BY_FIRST_BYTE: LazyLock<[Vec<&[u8]>; 256]> = LazyLock::new(|| {
        let hints = || RULES.iter().flat_map(|rule| rule.hints).map(|hint| hint.as_bytes());
        std::array::from_fn(|byte| hints().filter(|hint| usize::from(hint[0]) == byte).collect())
    });
    let by_first_byte = &*BY_FIRST_BYTE;
    text.iter().enumerate().any(|(at, &byte)| {
        by_first_byte[usize::from(byte)].iter().any(|hint| text[at..].iter().take(hint.len()).eq(*hint))
    })
}

/// A URL up to its query or fragment, and each parameter as `name=` and its value.
fn split_query(url: &str) -> Option<(&str, Vec<(&str, &str)>)> {
    // A registry's address has no scheme, and is told from prose by having no spaces.
    let start = url.find("://").or_else(|| url.find('/').filter(|_| !url.trim().contains(' ')))?;
    let (address, query) = url.split_at(start + url[start..].find(['?', '#'])? + 1);
    let value_starts = |parameter: &str| parameter.trim_end_matches('=').find('=').map_or(0, |at| at + 1);
    Some((address, query.split('&').map(|parameter| parameter.split_at(value_starts(parameter))).collect()))
}

/// The values that [`without_query_tokens`] hides.
pub fn query_tokens(url: &str) -> Vec<&str> {
    let parameters = split_query(url).into_iter().flat_map(|(_, parameters)| parameters);
    parameters.map(|(_, value)| value).filter(|value| value.len() >= SHORTEST_TOKEN).collect()
}

/// For a URL that someone configured. In a message, a query is more often evidence than a secret.
pub fn without_query_tokens(url: &str) -> String {
    let Some((address, parameters)) = split_query(url) else { return url.to_owned() };
    let mut shown = Vec::new();
    for (name, value) in parameters {
        shown.push(format!("{name}{}", if value.len() < SHORTEST_TOKEN { value } else { HIDDEN }));
    }
    format!("{address}{}", shown.join("&"))
}

/// Applies [`text`] to every string in a value.
pub fn strings(value: &mut Value) {
    match value {
        Value::String(string) => {
            if let Cow::Owned(scrubbed) = text(string) {
                *string = scrubbed;
            }
        }
        Value::Array(items) => items.iter_mut().for_each(strings),
        Value::Object(fields) => fields.values_mut().for_each(strings),
        _ => {}
    }
}

/// Makes a whole Kubernetes object fit to show, wrapped manifests included.
pub fn object(value: &mut Value) {
    quoted::strike(value);
    mask_fields(value);
    strings(value);
}

fn mask_fields(value: &mut Value) {
    let fields = match value {
        Value::Array(items) => return items.iter_mut().for_each(mask_fields),
        Value::Object(fields) => fields,
        _ => return,
    };
    fields.shift_remove("managedFields");
    let is_secret = fields.get("kind").is_some_and(|kind| kind == "Secret");
    let holds_files = fields.get("kind").is_some_and(|kind| kind == "ConfigMap");
    let is_oauth_client = fields.get("kind").is_some_and(|kind| kind == "OAuthClient");
    // Environment variables and Helm parameters are `{name, value}` pairs.
    let names_a_secret = fields.get("name").and_then(Value::as_str).is_some_and(sounds_secret);
    for (key, field) in fields.iter_mut() {
        match key.as_str() {
            "data" | "stringData" if is_secret => mask(field),
            "data" if holds_files => {
                field.as_object_mut().into_iter().flatten().for_each(|(_, file)| mask_file(file));
                mask_fields(field);
            }
            "secret" | "additionalSecrets" if is_oauth_client => mask(field),
            // Ignition keeps whole files in data URLs, the pull secret among them.
            "source" if field.as_str().is_some_and(|url| url.starts_with("data:")) => mask(field),
            "value" if names_a_secret => mask(field),
            "values" | "valuesObject" | "userData" if !field.is_array() => mask(field),
            // A Release's `set` is more of its values.
            "set" if field.is_array() => {
                let pairs = field.as_array_mut().into_iter().flatten();
                pairs.filter_map(|pair| pair.get_mut("value")).for_each(mask);
                mask_fields(field);
            }
            "annotations" => mask_annotations(field),
            key if sounds_secret(key) && (field.is_string() || field.is_number()) => mask(field),
            _ => mask_fields(field),
        }
    }
}

/// In a ConfigMap's file, what follows `password: ` is no prose, so it needs no digit to be a password.
fn mask_file(file: &mut Value) {
    let Value::String(text) = file else { return };
    let masked = |line: &str| {
        let (key, value) = line.split_once(": ")?;
        let name = key.trim_start_matches([' ', '\t', '-']).to_lowercase();
        let is_named = name.ends_with("password") && !name.contains(' ');
        let is_literal = value.trim().starts_with(|first: char| !"|>{$#".contains(first));
        (is_named && is_literal && !["true", "false"].contains(&value.trim()))
            .then(|| format!("{key}: {HIDDEN}"))
    };
    let lines: Vec<String> =
        text.split('\n').map(|line| masked(line).unwrap_or_else(|| line.to_owned())).collect();
    *text = lines.join("\n");
}

/// Tools keep whole copies of an object in annotations, a Secret's data too.
fn mask_annotations(annotations: &mut Value) {
    for (key, value) in annotations.as_object_mut().into_iter().flatten() {
        if sounds_secret(key) || value.as_str().is_some_and(holds_a_document) {
            mask(value);
        }
    }
}

pub fn holds_a_document(annotation: &str) -> bool {
    annotation.trim_start().starts_with(['{', '[']) || annotation.trim().contains('\n')
}

/// Keeps the shape, so that a reader still sees which keys are set.
fn mask(value: &mut Value) {
    match value {
        Value::Object(fields) => fields.values_mut().for_each(mask),
        Value::Array(items) => items.iter_mut().for_each(mask),
        Value::Null | Value::Bool(_) => {}
        Value::String(empty) if empty.is_empty() => {}
        _ => *value = HIDDEN.into(),
    }
}

pub fn sounds_secret(name: &str) -> bool {
    const ENDINGS: [&str; 11] = [
        "password",
        "passwd",
        "passphrase",
        "token",
        "clientsecret",
        "secretkey",
        "accesskey",
        "privatekey",
        "apikey",
        "credentials",
        "secretvalue",
    ];
    let letters: String = name.chars().filter(char::is_ascii_alphanumeric).collect::<String>().to_lowercase();
    ENDINGS.iter().any(|ending| letters.ends_with(ending))
        || ["_SECRET", "_KEY", "_PASS"].iter().any(|ending| name.ends_with(ending))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use serde_json::json;

    use super::*;
    use crate::model::seeded;

    #[test]
    fn hides_the_credentials_of_openshifts_own_kinds() {
        for mut given in [
            json!({"kind": "OAuthClient", "secret": "MARK", "additionalSecrets": ["MARK"]}),
            json!({"kind": "MachineConfig", "spec": {"config": {"storage": {"files": [{"contents": {"source": "data:,MARK"}}]}}}}),
        ] {
            object(&mut given);
            assert!(!given.to_string().contains("MARK"), "{given}");
        }
    }

    #[test]
    fn hides_secrets_in_text() {
        for (given, shown) in [
            ("https://robot:p@ss@git.example.com/a", "https://robot:***@git.example.com/a"),
            ("https://robot:pa/ss@git.example.com/a", "https://robot:***@git.example.com/a"),
            ("pull robot:hunter2@ghcr.io/x failed", "pull robot:***@ghcr.io/x failed"),
            ("https://0123456789abcdef01234567@example.com/a", "https://***@example.com/a"),
            ("GET /o?X-Amz-Signature=abc&x=1", "GET /o?X-Amz-Signature=***&x=1"),
            ("`helm login --password hunter2` failed", "`helm login --password *** failed"),
            (r#"{"password":"hunter2"}"#, r#"{"password":"***"}"#),
            ("https://bot:9a/x+y@git.example.com", "https://bot:***@git.example.com"),
            ("https://bot:two words@git.example.com", "https://bot:***@git.example.com"),
            ("https://abc+def=@git.example.com", "https://***@git.example.com"),
            ("helm --password 'a b' x", "helm --password *** x"),
            ("map[password:hunter user:a] password: hunter2 x", "map[password:*** user:a] password: *** x"),
            ("--set auth.apiKey=abc x", "--set auth.apiKey=*** x"),
            ("Bearer abcdefghijklmnop0123", "Bearer ***"),
            ("Authorization: token abcdefghijklmnop0123", "Authorization: token ***"),
            ("client-secret: hunter2 x", "client-secret: *** x"),
            ("a eyJhbGciOiJSUzI1.eyJpc3MiOiJr.c2ln b", "a *** b"),
            ("use ghp_0123456789abcdefghij", "use ***"),
            ("-----BEGIN EC PRIVATE KEY-----\nabc\n-----END EC PRIVATE KEY----- x", "*** x"),
        ] {
            assert_eq!(text(given), shown);
        }
    }

    #[test]
    fn leaves_ordinary_text_alone() {
        for given in [
            "git@git.example.com:team/app.git",
            "ssh://git@git.example.com:22/team",
            "https://registry.example.com:5000/x@sha256:abc",
            "nginx:1.27@sha256:abcdef",
            "failed to fetch anonymous token: unexpected status: 401",
            "system:node:worker-0",
            "https://[fd00::1]:6443/x and https://10.0.0.1:6443: refused for a@example.com",
            "registry.password: this is required",
        ] {
            assert!(matches!(text(given), Cow::Borrowed(_)), "{given} became {}", text(given));
        }
    }

    #[test]
    fn hides_secrets_anywhere_in_an_object() {
        let secret = json!({"kind": "Secret", "data": {"any": "MARK"}, "stringData": {"x": "MARK"}});
        let mut value = json!({
            "metadata": {"managedFields": ["MARK"], "annotations": {"last-applied": secret.to_string(), "a": "kept"}},
            "spec": {"manifest": secret, "values": {"db": {"pw": "MARK"}}, "url": "https://u:MARK@example.com",
                     "env": [{"name": "DB_PASSWORD", "value": "MARK"}], "adminToken": "MARK"},
        });
        object(&mut value);
        assert!(!value.to_string().contains("MARK"), "{value}");
        assert_eq!(value["metadata"]["annotations"]["a"], "kept");
        assert_eq!(value["spec"]["manifest"]["data"]["any"], HIDDEN);
    }

    #[test]
    fn hides_a_password_of_plain_words_in_a_file_of_a_config_map() {
        let kept = "usePassword: true\npassword: ${FROM_ENV}\n# Set the password: see above\n";
        let file = format!("db:\n  password: open sesame\n  - adminPassword: 'word'\n{kept}");
        let mut value = json!({"kind": "ConfigMap", "data": {"app.yaml": file, "token": "word"}});
        object(&mut value);
        let shown = format!("db:\n  password: ***\n  - adminPassword: ***\n{kept}");
        assert_eq!(value["data"], json!({"app.yaml": shown, "token": HIDDEN}));
    }

    proptest! {
        #![proptest_config(seeded())]
        #[test]
        fn no_url_password_survives(user in "[a-z]{0,8}", password in "Q[A-Za-z0-9!$%&*+,:;=@_~-]{6,20}", before in "[a-z :]{0,9}") {
            let given = format!("{before} https://{user}:{password}@git.example.com/team");
            let shown = text(&given);
            prop_assert!(!shown.contains(&password[..4]), "{shown}");
            prop_assert!(shown.ends_with("@git.example.com/team"), "{shown}");
            prop_assert_eq!(text(&shown), shown.clone());
        }
    }
}
