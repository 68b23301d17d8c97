//! Finds the values of secret names, in any syntax that puts a value after its name.
//!
//! One pass over the words. A value is either hidden and passed over, or is a single harmless word.

use std::ops::Range;

use super::names::{Secrecy, is_prose, is_stand_in, looks_random, secrecy};
use super::{HIDDEN, Style, run};

/// How far an XML element's end is looked for.
const LONGEST_ELEMENT: usize = 8 << 10;
/// How far back the start of a command is looked for.
const LONGEST_COMMAND: usize = 200;
/// Only in a URL's query are these names a secret's.
const IN_QUERY: [&str; 4] = ["signature", "credential", "secret", "sig"];
const SCHEMES: [&str; 5] = ["basic ", "bearer ", "token ", "negotiate ", "apikey "];

fn in_name(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-' | b'.')
}

fn is_blank(byte: u8) -> bool {
    byte == b' ' || byte == b'\t'
}

pub fn find(text: &str, style: Style, found: &mut Vec<Range<usize>>) {
    let (mut at, mut previous) = (0, "");
    // In `name: DB_PASSWORD, value: x` the name's secrecy passes to `value`.
    let mut passed_on = None;
    loop {
        at += run(&text[at..], |byte| !in_name(byte));
        let is_escape = text[..at].ends_with('\\') && text[at..].starts_with(['n', 'r', 't']);
        let start = at + usize::from(is_escape);
        at += run(&text[at..], in_name);
        let name = &text[start..at];
        if at == text.len() {
            return;
        } else if matches!(name, "" | "-") {
            continue;
        }
        let pair =
            |secrecy| Pair { text, style, name, start, secrecy, line_start: line_start(&text[..start]) };
        let is = |word: &str, wanted: &str| word.eq_ignore_ascii_case(wanted);
        let is_signed = || {
            let lower = name.to_ascii_lowercase();
            IN_QUERY.iter().any(|ending| lower.ends_with(ending)).then_some(Secrecy::Certain)
        };
        let own = text[..start].ends_with(['?', '&']).then(is_signed).flatten().or_else(|| secrecy(name));
        let is_label = is(previous, "name") || is(previous, "key");
        let mut value = own.or(passed_on.filter(|_| is(name, "value"))).and_then(|it| pair(it).value());
        if matches!(name, "-u" | "--user" | "--proxy-user") {
            value = pair(Secrecy::Certain).after_user();
        } else if value.is_none() && (name.starts_with("-p") || is(name, "password") || is(name, "by")) {
            value = pair(Secrecy::Certain).in_command();
        }
        if !is(name, "name") && !is(name, "key") {
            passed_on = own.filter(|own| is_label && *own == Secrecy::Certain);
        }
        previous = name;
        if let Some(value) = value {
            at = value.end;
            found.push(value);
        }
    }
}

#[derive(Clone, Copy)]
struct Pair<'a> {
    text: &'a str,
    style: Style,
    name: &'a str,
    start: usize,
    secrecy: Secrecy,
    line_start: Option<usize>,
}

/// Where the line begins, if a name after this text is the first thing on it.
fn line_start(before: &str) -> Option<usize> {
    let before = before.trim_end_matches([' ', '\t', '-', '"', '\'']);
    let before = before.strip_suffix("export").map_or(before, |before| before.trim_end_matches([' ', '\t']));
    (before.is_empty() || before.ends_with('\n') || before.ends_with("\\n")).then_some(before.len())
}

/// The length of a quotation mark at the start, with the backslashes that escape it inside other strings.
fn quote(text: &str) -> usize {
    let escapes = run(text, |byte| byte == b'\\');
    if text[escapes..].starts_with(['"', '\'']) { escapes + 1 } else { 0 }
}

impl Pair<'_> {
    fn value(mut self) -> Option<Range<usize>> {
        let (text, end) = (self.text, self.start + self.name.len());
        let after = end + quote(&text[end..]);
        let at = after + run(&text[after..], is_blank);
        let starts_setting = self.style == Style::File && self.line_start.is_some();
        if starts_setting && self.name.to_ascii_lowercase().ends_with("secret") {
            self.secrecy = Secrecy::Certain;
        } else if text[..self.start].ends_with('/') && text[at..].starts_with(':') {
            // The end of a path, or of `namespace/name`.
            self.secrecy = Secrecy::Possible;
        }
        let is_certain = self.secrecy == Secrecy::Certain;
        match text.as_bytes()[at..] {
            [b'=', b'>', ..] | [b':', b'=', ..] => self.assigned(at + 2, at > after),
            // A comparison, unless a value that starts with `=` follows its name directly.
            [b'=', b'=', ..] if at > after => None,
            [b'=', ..] => self.assigned(at + 1, at > after),
            [b':', b' ' | b'\t' | b'\r' | b'\n', ..] | [b':', b'\\', b'n', ..] => self.after_colon(at + 1),
            [b':', ..] if after > end => self.after_colon(at + 1),
            [b':', ..] if is_certain => self.tight(at + 1),
            _ if self.name.starts_with('-') && self.name.len() > 2 && is_certain => self.argument(after),
            // `define('DB_PASSWORD', 'x')`
            [b',', ..]
                if is_certain
                    && after > end
                    && text[..self.start].trim_end_matches(['"', '\'', '\\', ' ']).ends_with('(') =>
            {
                let at = at + 1 + run(&text[at + 1..], is_blank);
                self.inline(at).filter(|_| quote(&text[at..]) > 0)
            }
            _ if after > end || text[..self.start].ends_with(['<', ':']) => self.element(after),
            // `password x`, as in a properties file, `.netrc` or `redis.conf`.
            _ if starts_setting && is_certain && at > after => {
                let value = self.rest_of_line(at);
                let word = &text[value.clone()];
                self.judged(value).filter(|_| (quote(word) > 0 || !word.contains(' ')) && !is_prose(word))
            }
            _ => None,
        }
    }

    /// In a message, only a later line can be told from prose. A flag has others beside it.
    fn owns_line(&self) -> bool {
        !self.name.starts_with('-') && self.line_start.is_some_and(|at| at > 0 || self.style == Style::File)
    }

    fn assigned(&self, at: usize, is_spaced: bool) -> Option<Range<usize>> {
        let gap = run(&self.text[at..], is_blank);
        let takes_line = self.owns_line() && (is_spaced || self.style == Style::File);
        match at + gap {
            at if takes_line && !(is_spaced && self.text[at..].starts_with(['{', '['])) => self.setting(at),
            // `token= user=x`
            _ if gap > 0 && !is_spaced && quote(&self.text[at + gap..]) == 0 => None,
            at => self.inline(at),
        }
    }

    fn after_colon(&self, at: usize) -> Option<Range<usize>> {
        let at = at + run(&self.text[at..], is_blank);
        if self.text[at..].starts_with(['{', '[']) || quote(&self.text[at..]) > 0 {
            return self.inline(at);
        }
        let value = self.word(at);
        let word = &self.text[value.clone()];
        let is_block =
            word.starts_with(['|', '>']) && word[1..].bytes().all(|it| b"+-123456789".contains(&it));
        if is_block || self.line_break(at) > 0 {
            let end = self.until(value.end, b"\r\n\\|>").end;
            return self.lines_below(end, is_block).and_then(|it| self.judged(it));
        }
        let is_setting = self.owns_line() && self.style == Style::File;
        match at {
            _ if self.scheme(at) > 0 => self.inline(at),
            _ if !is_setting && self.explains(value) => None,
            at if self.owns_line() => self.setting(at),
            at => self.inline(at),
        }
    }

    /// `map[password:x]`, as Go prints it. A port, a tag or a part of `system:a:b` is no such value.
    fn tight(&self, at: usize) -> Option<Range<usize>> {
        if self.text[..self.start].ends_with(':') || self.text[at..].starts_with("//") {
            return None;
        }
        let is_number =
            |word: &str| word.len() < 6 && word.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
        self.inline(at).filter(|value| !is_number(&self.text[value.clone()]))
    }

    /// The word after a flag, also as the next item of a list.
    fn argument(&self, after: usize) -> Option<Range<usize>> {
        let mut at = after + run(&self.text[after..], |byte| byte.is_ascii_whitespace() || byte == b',');
        at += if self.text[at..].starts_with("- ") { 2 } else { 0 };
        let word = &self.text[self.word(at)];
        let is_metavariable = self.name.to_ascii_uppercase().ends_with(word) || word == "FILE";
        let is_other = at == after || word.starts_with('-') || is_metavariable || is_prose(word);
        if is_other && quote(&self.text[at..]) == 0 { None } else { self.inline(at) }
    }

    /// `curl -u name:password`, but not `-u 1000:1000`.
    fn after_user(&self) -> Option<Range<usize>> {
        let at = self.start + self.name.len() + 1;
        let rest = self.text.get(at..)?;
        let at = at + quote(rest);
        let colon = at + run(&self.text[at..], |byte| in_name(byte) || byte == b'@');
        let is_login =
            self.text[colon..].starts_with(':') && !["system", "kube"].contains(&&self.text[at..colon]);
        let password = is_login.then(|| self.word(colon + 1))?;
        self.judged(password).filter(|it| self.text[it.clone()].parse::<u16>().is_err())
    }

    /// What only the words before it make a password: `-p` of a login or of MySQL, SQL's, and `.netrc`'s.
    fn in_command(&self) -> Option<Range<usize>> {
        let before =
            &self.text[self.text.ceil_char_boundary(self.start.saturating_sub(LONGEST_COMMAND))..self.start];
        let command = before.rsplit(['\n', '&', '|', ';']).next()?;
        let has = |wanted: &[&str]| {
            let mut words = command.split([' ', '\t', '`', '"', '\'', '/']);
            words.any(|word| wanted.iter().any(|it| it.eq_ignore_ascii_case(word)))
        };
        let end = self.start + self.name.len();
        let next = end + run(&self.text[end..], is_blank);
        let is_sql =
            has(&["identified"]) || self.name.eq_ignore_ascii_case("password") && has(&["user", "role"]);
        match self.name {
            "-p" if has(&["login", "sshpass"]) && !has(&["logs"]) => self.argument(end),
            flag if flag.starts_with("-p") => {
                has(&["mysql", "mysqldump", "mysqladmin", "mariadb"]).then(|| self.inline(self.start + 2))?
            }
            _ if next == end => None,
            _ if is_sql && self.text[next..].starts_with('\'') => self.inline(next),
            "password" if has(&["machine", "default"]) && has(&["login"]) => self.argument(end),
            _ => None,
        }
    }

    /// `<password>x</password>`, also with attributes, and `<entry key="password">x</entry>`.
    fn element(&self, after: usize) -> Option<Range<usize>> {
        let rest = &self.text[after..self.text.floor_char_boundary(after + LONGEST_ELEMENT)];
        let before = &self.text[..self.start];
        let before =
            before.strip_suffix(':').map_or(before, |prefix| prefix.trim_end_matches(char::is_alphanumeric));
        let has_attributes = before.ends_with('<') && rest.starts_with(' ');
        let close = run(rest, |byte| has_attributes && byte != b'>' && byte != b'<');
        let content = rest[close..].strip_prefix('>')?;
        let content = content.trim_start();
        let (content, length) = match content.strip_prefix("<![CDATA[") {
            Some(data) => (data, data.find("]]>")?),
            None => (content, content.find('<').filter(|&end| content[end..].starts_with("</"))?),
        };
        let start = after + rest.len() - content.len();
        Self { secrecy: Secrecy::Certain, ..*self }.judged(start..start + content[..length].trim_end().len())
    }

    /// Whether an error goes on here, as in `failed to get token: secrets "x" not found`.
    fn explains(&self, value: Range<usize>) -> bool {
        let is_letters =
            |word: &str| !word.is_empty() && word.bytes().skip(1).all(|it| it.is_ascii_lowercase());
        let word = &self.text[value.clone()];
        if is_prose(word.trim_end_matches(':')) || is_status(word) {
            return true;
        }
        let Some(next) = self.text[value.end..].strip_prefix(' ') else { return false };
        let next_word = &next[..run(next, |byte| byte.is_ascii_alphabetic())];
        // Prose has no `apiKey` and no `DB_PASSWORD`.
        let is_sentence =
            is_letters(word) && is_letters(self.name.rsplit(['.', '-']).next().unwrap_or_default());
        let is_kind = word.bytes().all(|it| it.is_ascii_alphabetic() || it == b'.') && quote(next) > 0;
        let is_chain = word.strip_suffix(':').is_some_and(|link| {
            link.bytes().all(|it| it.is_ascii_lowercase() || it == b'/')
                || ["x509", "oauth2", "http2"].contains(&link)
        });
        let goes_on = is_prose(next_word) && !next[next_word.len()..].starts_with([':', '=', '_']);
        is_kind || is_chain || is_sentence && goes_on
    }

    /// A value that has its line to itself, and the lines that continue it.
    fn setting(&self, at: usize) -> Option<Range<usize>> {
        if quote(&self.text[at..]) > 0 || self.scheme(at) > 0 {
            return self.inline(at);
        }
        let mut value = self.judged(self.rest_of_line(at))?;
        while self.text[value.clone()].ends_with('\\') && self.line_break(value.end) > 0 {
            value.end = self.rest_of_line(value.end + self.line_break(value.end)).end;
        }
        Some(value.start..self.lines_below(value.end, false).map_or(value.end, |below| below.end))
    }

    /// A value that other text may follow.
    fn inline(&self, mut at: usize) -> Option<Range<usize>> {
        let text = self.text;
        if text[at..].starts_with('[')
            && !text[..at].ends_with('=')
            && !text[at + 1..].starts_with(['{', ']', ' ', '\n', '\r'])
        {
            at += 1;
        }
        let mark = quote(&text[at..]);
        let is_structure = text[at..].starts_with(['{', '[']) && !text[..at].ends_with('=');
        let mut value = match mark {
            0 if is_structure => return None,
            0 if self.name.to_ascii_lowercase().ends_with("cookie") => self.until(at, b"\"'\n\\"),
            // A connection string's value may hold spaces.
            0 if text[..self.start].ends_with(';')
                && text[self.until(at, b";\n\"=").end..].starts_with(';') =>
            {
                self.until(at, b";")
            }
            0 => self.word(at),
            _ => self.quoted(at, mark),
        };
        if let length @ 1.. = self.scheme(value.start) {
            let start = value.start + length;
            value = if mark == 0 { self.word(start) } else { start..value.end.max(start) };
        }
        self.judged(value)
    }

    /// The length of `Basic ` or its like in an `Authorization` header.
    fn scheme(&self, at: usize) -> usize {
        let is_here =
            |it: &&str| self.text.get(at..at + it.len()).is_some_and(|here| here.eq_ignore_ascii_case(it));
        let is_header = |_: &&str| self.name.to_ascii_lowercase().ends_with("authorization");
        SCHEMES.into_iter().find(is_here).filter(is_header).map_or(0, str::len)
    }

    /// What lies between the quotation marks. One that is never closed reaches to the end.
    fn quoted(&self, at: usize, mark: usize) -> Range<usize> {
        let (text, bytes) = (self.text, self.text.as_bytes());
        if let Some(triple) = ["\"\"\"", "'''"].into_iter().find(|triple| text[at..].starts_with(triple)) {
            return at + 3..text[at + 3..].find(triple).map_or(text.len(), |end| at + 3 + end);
        }
        let (start, symbol) = (at + mark, bytes[at + mark - 1]);
        let (mut end, mut escapes) = (start, 0);
        while let Some(&byte) = bytes.get(end).filter(|&&byte| byte != b'\n' || self.style == Style::File) {
            // Each level of quoting doubles the backslashes. YAML and SQL double the mark instead.
            if byte == symbol && (escapes % (2 * mark) == mark - 1 || symbol == b'\'' && mark == 1) {
                if bytes.get(end + 1) != Some(&symbol) || symbol == b'"' {
                    return start..end + 1 - mark;
                }
                end += 1;
            }
            escapes = if byte == b'\\' { escapes + 1 } else { 0 };
            end += 1;
        }
        start..end
    }

    /// Up to a space, the next setting or the end of a surrounding string, less closing punctuation.
    fn word(&self, at: usize) -> Range<usize> {
        let (text, bytes) = (self.text, self.text.as_bytes());
        let ends_at = |end: &usize| match bytes[*end..] {
            [b'\\', b'n' | b'"', ..] | [b'\\', b'\\', b'n' | b'\\', ..] | [b'<', b'/', ..] => true,
            [b'"', ..] => !bytes.get(end + 1).is_some_and(u8::is_ascii_alphanumeric),
            [b'&' | b';' | b',', ..] => {
                let name = run(&text[end + 1..], in_name);
                name > 0 && *end > at && text[end + 1 + name..].starts_with('=')
            }
            _ => bytes[*end].is_ascii_whitespace(),
        };
        let end = (at..text.len()).find(ends_at).unwrap_or(text.len());
        let word = &text[at..end];
        let closers: &[char] = if word.starts_with(['$', '{']) {
            &[',', ';', '`']
        } else {
            &[',', ';', '`', '.', ')', ']', '}', '\'']
        };
        at..at + word.trim_end_matches(closers).len()
    }

    fn until(&self, at: usize, stops: &[u8]) -> Range<usize> {
        at..at + run(&self.text[at..], |byte| !stops.contains(&byte))
    }

    /// The length of the line break here. Where the name came after an escaped one, those count too.
    fn line_break(&self, at: usize) -> usize {
        match self.text.as_bytes()[at..] {
            [b'\n', ..] => 1,
            [b'\r', b'\n', ..] => 2,
            [b'\\', b'n', ..] if self.line_start.is_none_or(|start| self.text[..start].ends_with("\\n")) => 2,
            _ => 0,
        }
    }

    fn rest_of_line(&self, at: usize) -> Range<usize> {
        let end = (at..self.text.len()).find(|&end| self.line_break(end) > 0).unwrap_or(self.text.len());
        at..end
    }

    /// The lines after `at` that are indented beyond the name: a block of text, or a value that goes on.
    fn lines_below(&self, mut at: usize, is_block: bool) -> Option<Range<usize>> {
        let column = self.line_start.map_or(0, |start| self.start - start);
        let mut below: Option<Range<usize>> = None;
        while let length @ 1.. = self.line_break(at) {
            let indent = run(&self.text[at + length..], is_blank);
            let line = self.rest_of_line(at + length + indent);
            let words = &self.text[line.clone()];
            let is_field =
                words.contains(": ") || words.contains('=') && !words.ends_with('=') || words.ends_with(':');
            if !words.is_empty() {
                if indent <= column || !is_block && (is_field || words.starts_with('#')) {
                    break;
                }
                below = Some(below.map_or(line.start, |it| it.start)..line.end);
            }
            at = line.end;
        }
        below
    }

    fn judged(&self, value: Range<usize>) -> Option<Range<usize>> {
        let word = self.text[value.clone()].trim_end();
        let is_masked_login = word.strip_prefix(HIDDEN).is_some_and(|rest| rest.starts_with('@'));
        let is_secret = self.secrecy == Secrecy::Certain || looks_random(word);
        (is_secret && !is_stand_in(word) && !is_masked_login).then_some(value)
    }
}

/// Of HTTP.
fn is_status(word: &str) -> bool {
    matches!(word.trim_end_matches(':').parse(), Ok(400..600))
}

#[cfg(test)]
mod tests {
    use crate::model::text::redact::{Style, hide};

    #[test]
    fn a_password_is_told_by_its_command() {
        for style in [Style::Message, Style::File] {
            for form in [
                "oc login -u kubeadmin -p @@ https://api.example.com:6443",
                "mysql -uroot -p@@ shop",
                "mysqldump -p'@@' shop",
                "machine git.example.com login me@example.com password @@",
                "CREATE USER a IDENTIFIED BY '@@';",
                "alter role a with password '@@';",
                "define('DB_PASSWORD', '@@');",
                "bindPW: @@",
                "adminPASS=@@",
                "api_url: https://hooks.slack.com/services/@@",
            ] {
                assert_eq!(hide(&form.replace("@@", "Zebra7"), style), form.replace("@@", "***"));
            }
            for plain in [
                "oc login && mkdir -p data",
                "oc logs login -p web",
                "mysql -p shop",
                "the user was created by 'admin'",
                r#"required: ["password", "username"]"#,
            ] {
                assert_eq!(hide(plain, style), plain);
            }
        }
    }
}
