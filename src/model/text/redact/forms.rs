//! Secrets that give themselves away by their form: logins in addresses, private keys and tokens.

use std::ops::Range;

use super::{HIDDEN, run};

/// Git hosts take a token in place of the user name, and then the password means nothing.
const SHORTEST_TOKEN_AS_USER: usize = 16;
/// How far a password with a space or a slash in it is followed.
const LONGEST_PASSWORD: usize = 80;
const TOKEN_PREFIXES: [&str; 7] = ["ghp_", "gho_", "ghs_", "ghu_", "github_pat_", "glpat-", "sha256~"];
const SHORTEST_TOKEN: usize = 16;
/// The rest of the address is all that it takes to post.
const SLACK_WEBHOOK: &str = "hooks.slack.com/services/";

pub fn find(text: &str, found: &mut Vec<Range<usize>>) {
    if text.contains('@') {
        found.extend(text.match_indices("://").filter_map(|(at, _)| login_in_url(text, at + 3)));
        let mut start = 0;
        for word in text.split([' ', '\t', '\n', '"', '\'', '/']) {
            let is_in_path = text[..start].ends_with('/');
            found.extend(bare_login(word, is_in_path).map(|it| start + it.start..start + it.end));
            start += word.len() + 1;
        }
    }
    let in_token = |byte: u8| byte.is_ascii_alphanumeric() || b"_-".contains(&byte);
    for prefix in TOKEN_PREFIXES {
        each(text, prefix, |at| {
            let length = run(&text[at + prefix.len()..], in_token);
            found.extend((length >= SHORTEST_TOKEN).then_some(at..at + prefix.len() + length));
            length
        });
    }
    each(text, SLACK_WEBHOOK, |at| {
        let start = at + SLACK_WEBHOOK.len();
        let length = run(&text[start..], |byte| in_token(byte) || byte == b'/');
        found.push(start..start + length);
        length
    });
    each(text, "eyJ", |at| {
        let length = run(&text[at..], |byte| in_token(byte) || byte == b'.');
        let token = text[at..at + length].trim_end_matches('.');
        let is_signed = token.split('.').take(2).filter(|part| part.len() >= 8).count() == 2;
        found.extend(is_signed.then_some(at..at + token.len()));
        length - 3
    });
    each(text, "earer ", |at| {
        let length = run(&text[at + 6..], |byte| in_token(byte) || b".~+/=".contains(&byte));
        found.extend((length >= SHORTEST_TOKEN).then_some(at + 6..at + 6 + length));
        0
    });
    each(text, "-----BEGIN ", |at| {
        let Some(body) = after_key_label(text, at + 11) else { return 0 };
        let mut ends = text[body..].match_indices("-----END ");
        let end = ends.find_map(|(end, _)| after_key_label(text, body + end + 9)).unwrap_or(text.len());
        found.push(at..end);
        end - at - 11
    });
}

/// `visit` gets each place of the needle, and says how much to pass over behind it.
fn each(text: &str, needle: &str, mut visit: impl FnMut(usize) -> usize) {
    let mut from = 0;
    while let Some(at) = text[from..].find(needle) {
        from += at + needle.len() + visit(from + at);
    }
}

fn after_key_label(text: &str, at: usize) -> Option<usize> {
    let end = at + run(&text[at..], |byte| byte.is_ascii_uppercase() || byte == b' ');
    (text[at..end].contains("PRIVATE KEY") && text[end..].starts_with("-----")).then_some(end + 5)
}

/// `start` is where the authority begins.
fn login_in_url(text: &str, start: usize) -> Option<Range<usize>> {
    let rest = &text[start..];
    let authority = &rest[..run(rest, |byte| !byte.is_ascii_whitespace() && !b"/\"".contains(&byte))];
    let Some((login, _)) = authority.rsplit_once('@') else {
        let colon = authority.find(':').filter(|_| !authority.starts_with('['))? + 1;
        let password = &rest[colon..rest.floor_char_boundary(colon + LONGEST_PASSWORD)];
        let end = password.find(['@', '"', '\n']).filter(|&end| password[end..].starts_with('@'))?;
        let digits = run(password, |byte| byte.is_ascii_digit());
        let is_port = password[digits..]
            .starts_with(|c: char| !c.is_ascii_alphabetic() && (digits > 0 || " /".contains(c)));
        return (!is_port).then_some(start + colon..start + colon + end);
    };
    let scheme = text[..start - 3].rsplit(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or_default();
    let takes_tokens = ["http", "https", "oci"].iter().any(|it| it.eq_ignore_ascii_case(scheme));
    let (user, password) = login.split_once(':').unwrap_or((login, ""));
    // Azure DevOps repeats the organisation, which the path shows anyway.
    let is_public = user == "git" || rest[authority.len()..].split('/').nth(1) == Some(user);
    let is_token = matches!(password, "" | "x-oauth-basic")
        || user.len() >= SHORTEST_TOKEN_AS_USER && !user.contains('@')
        || user.contains(['+', '=']);
    // In `https://a#@b` the host is `a`, which must stay in sight.
    if takes_tokens && is_token && !is_public && !user.contains(['#', '?', '\\']) {
        return Some(start..start + login.len());
    }
    Some(start + login.len() - password.len()..start + login.len())
}

/// `user:password@host` with no scheme, as a proxy, a registry or MySQL takes it. `name:tag@sha256:…` is an image.
fn bare_login(word: &str, is_in_path: bool) -> Option<Range<usize>> {
    let (login, host) = word.rsplit_once('@')?;
    let is_of_user = |c: char| c.is_ascii_alphanumeric() || "_.%+-@".contains(c);
    let (colon, before) = login.match_indices(':').find_map(|(colon, _)| {
        let before = login[..colon].trim_end_matches(is_of_user);
        let starts_here =
            before.ends_with(['=', '(', '[', '`', '\\', ',']) || before.is_empty() && !is_in_path;
        (starts_here && before.len() < colon).then_some((colon, before))
    })?;
    let name = run(host, |byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte));
    let is_host = match host.as_bytes()[name..] {
        _ if host.starts_with("sha256") || host.starts_with("sha512") => false,
        [b'.', next, ..] => next.is_ascii_alphanumeric(),
        [b':', next, ..] => next.is_ascii_digit(),
        [b'(' | b'[', ..] => true,
        _ => &host[..name] == "localhost" || before.to_ascii_lowercase().ends_with("proxy="),
    };
    is_host.then_some(colon + 1..login.len())
}

/// For a proxy's address, in which all before the last `@` is a login, whatever it holds.
pub fn without_login(address: &str) -> String {
    let Some((before, host)) = address.rsplit_once('@') else { return address.to_owned() };
    let scheme = before.find("://").filter(|&at| !before[..at].contains(':')).map_or(0, |at| at + 3);
    let user = before[scheme..].find(':').map_or(0, |colon| colon + 1);
    format!("{}{HIDDEN}@{host}", &before[..scheme + user])
}
