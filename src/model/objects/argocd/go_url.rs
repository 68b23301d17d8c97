//! What Go's `net/url` makes of a URL when it parses it and prints it again, as of Go 1.26.
//! Argo CD compares URLs in that form. The `url` crate follows WHATWG and disagrees on most edges.

use std::net::Ipv6Addr;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    Host,
    Zone,
    User,
    Path,
    Fragment,
}

impl Part {
    fn allows(self, byte: u8) -> bool {
        let marks: &[u8] = match self {
            Self::Host | Self::Zone => b"!$&'()*+,;=:[]<>\"",
            Self::User => b"$&+,;=",
            Self::Path => b"$&+,/:;=@",
            Self::Fragment => b"$&+,/:;=?@!()*",
        };
        byte.is_ascii_alphanumeric() || b"-_.~".contains(&byte) || marks.contains(&byte)
    }

    fn decode(self, text: &str) -> Option<Vec<u8>> {
        let (mut bytes, mut decoded) = (text.bytes(), Vec::new());
        while let Some(byte) = bytes.next() {
            if byte != b'%' {
                if matches!(self, Self::Host | Self::Zone) && byte.is_ascii() && !self.allows(byte) {
                    return None;
                }
                decoded.push(byte);
                continue;
            }
            let mut digit = || char::from(bytes.next()?).to_digit(16);
            let value = u8::try_from(digit()? * 16 + digit()?).ok()?;
            let may_be_escaped = match self {
                Self::Host => value == b'%' || !value.is_ascii(),
                Self::Zone => value == b'%' || value == b' ' || self.allows(value),
                Self::User | Self::Path | Self::Fragment => true,
            };
            decoded.push(may_be_escaped.then_some(value)?);
        }
        Some(decoded)
    }

    fn encode(self, bytes: &[u8]) -> String {
        let mut text = String::with_capacity(bytes.len());
        for &byte in bytes {
            if self.allows(byte) {
                text.push(char::from(byte));
            } else {
                text += &format!("%{byte:02X}");
            }
        }
        text
    }

    /// A path or fragment stays as written unless something in it has to be escaped.
    fn tidy(self, text: &str) -> Option<String> {
        let decoded = self.decode(text)?;
        let is_fine = |byte| self.allows(byte) || b"!$&'()*+,;=:@[]%".contains(&byte);
        Some(if text.bytes().all(is_fine) { text.to_owned() } else { self.encode(&decoded) })
    }
}

/// `None` where Go's parser fails. The text is in lower case already.
pub fn round_trip(url: &str) -> Option<String> {
    let (url, fragment) = url.split_once('#').unwrap_or((url, ""));
    if url.bytes().any(|byte| byte.is_ascii_control()) {
        return None;
    }
    let (scheme, rest) = split_scheme(url)?;
    let (rest, query) = rest.split_at(rest.find('?').unwrap_or(rest.len()));
    let mut printed = if scheme.is_empty() { String::new() } else { format!("{scheme}:") };
    if !scheme.is_empty() && !rest.starts_with('/') {
        printed += rest;
    } else if let Some(rest) =
        rest.strip_prefix("//").filter(|rest| !scheme.is_empty() || !rest.starts_with('/'))
    {
        let (authority, path) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
        let (authority, path) = (print_authority(scheme, authority)?, Part::Path.tidy(path)?);
        if !authority.is_empty() || !path.is_empty() {
            printed += &format!("//{authority}{path}");
        }
    } else {
        let looks_like_scheme = |path: &str| path.split('/').next().is_some_and(|first| first.contains(':'));
        let path = Part::Path.tidy(rest).filter(|_| !looks_like_scheme(rest))?;
        printed += if looks_like_scheme(&path) { "./" } else { "" };
        printed += &path;
    }
    printed += query;
    if !fragment.is_empty() {
        printed += &format!("#{}", Part::Fragment.tidy(fragment)?);
    }
    Some(printed)
}

fn split_scheme(url: &str) -> Option<(&str, &str)> {
    let is_scheme = |text: &str| {
        text.starts_with(|c: char| c.is_ascii_alphabetic())
            && text.chars().all(|c| c.is_ascii_alphanumeric() || "+-.".contains(c))
    };
    match url.split_once(':') {
        Some(("", _)) => None,
        Some((scheme, rest)) if is_scheme(scheme) => Some((scheme, rest)),
        _ => Some(("", url)),
    }
}

fn print_authority(scheme: &str, authority: &str) -> Option<String> {
    let Some((login, host)) = authority.rsplit_once('@') else {
        return print_host(scheme, authority);
    };
    if !login.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-._:~!$&'()*+,;=%@".contains(&byte)) {
        return None;
    }
    let parts = login.splitn(2, ':').map(|part| Some(Part::User.encode(&Part::User.decode(part)?)));
    Some(format!("{}@{}", parts.collect::<Option<Vec<_>>>()?.join(":"), print_host(scheme, host)?))
}

fn print_host(scheme: &str, host: &str) -> Option<String> {
    let is_port = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    match host.rfind('[') {
        Some(0) => {
            let (literal, port) = host[1..].rsplit_once(']')?;
            let (address, zone) = literal.split_at(literal.find("%25").unwrap_or(literal.len()));
            let is_valid = (port.is_empty() || port.strip_prefix(':').is_some_and(is_port))
                && address.parse::<Ipv6Addr>().is_ok()
                && zone != "%25";
            let zone = Part::Host.encode(&Part::Zone.decode(zone)?);
            is_valid.then(|| format!("[{address}{zone}]{port}"))
        }
        Some(_) => None,
        None => {
            let is_web = matches!(scheme, "http" | "https");
            let split = if is_web { host.split_once(':') } else { host.rsplit_once(':') };
            let printed = Part::Host.encode(&Part::Host.decode(host)?);
            split.is_none_or(|(_, port)| is_port(port)).then_some(printed)
        }
    }
}
