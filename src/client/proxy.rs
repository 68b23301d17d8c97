//! Which proxy a request takes, by Go's rules, so that upkeel goes where kubectl, oc and helm go.

use std::net::IpAddr;

use base64::prelude::{BASE64_STANDARD, Engine};
use http::{HeaderValue, Uri};
use hyper_util::client::legacy::connect::proxy::Tunnel;
use ipnet::IpNet;

use super::http::is_loopback;
use crate::model::input::env::Env;
use crate::model::text::error::Error;

pub const HTTPS: [&str; 2] = ["HTTPS_PROXY", "https_proxy"];
pub const HTTP: [&str; 2] = ["HTTP_PROXY", "http_proxy"];

/// Whether `NO_PROXY` keeps the host from the proxy. Loopback never takes one.
pub fn is_exempt(env: &Env, host: &str, port: u16) -> bool {
    let host = host.trim_matches(['[', ']']).to_lowercase();
    let list = env.first(&["NO_PROXY", "no_proxy"]).unwrap_or_default().to_lowercase();
    is_loopback(&host) || list.split(',').any(|entry| covers(entry.trim(), &host, port))
}

/// An entry that makes no sense covers nothing. Names are never resolved.
fn covers(entry: &str, host: &str, port: u16) -> bool {
    let ip = |text: &str| text.parse().ok().as_ref().map(IpAddr::to_canonical);
    if entry == "*" {
        return true;
    }
    if let Ok(network) = entry.parse::<IpNet>() {
        return ip(host).is_some_and(|host| network.contains(&host));
    }
    let (name, only_port) = match entry.strip_prefix('[') {
        Some(rest) => rest.split_once("]:"),
        None => entry.split_once(':').filter(|(_, port)| !port.contains(':')),
    }
    .unwrap_or((entry, ""));
    if name.is_empty() || !(only_port.is_empty() || only_port == port.to_string()) {
        return false;
    }
    match (ip(host), name.strip_prefix("*.").or(name.strip_prefix('.'))) {
        (Some(host), _) => ip(name) == Some(host),
        (None, Some(domain)) => host.ends_with(&format!(".{domain}")),
        (None, None) => host == name || host.ends_with(&format!(".{name}")),
    }
}

pub fn invalid(variable: &str) -> Error {
    Error::usage(format!("{variable} is not a proxy URL")).remedy("Write it as http://HOST:PORT.")
}

/// A connector that asks the proxy for a tunnel, with the login in its URL.
pub fn tunnel<C>(proxy: Uri, connector: C) -> Tunnel<C> {
    let pair = login(&proxy).map(|(user, password)| BASE64_STANDARD.encode(format!("{user}:{password}")));
    match pair.and_then(|pair| HeaderValue::try_from(format!("Basic {pair}")).ok()) {
        Some(basic) => Tunnel::new(proxy, connector).with_auth(basic),
        None => Tunnel::new(proxy, connector),
    }
}

pub fn login(proxy: &Uri) -> Option<(String, String)> {
    let (login, _) = proxy.authority()?.as_str().rsplit_once('@')?;
    let (user, password) = login.split_once(':').unwrap_or((login, ""));
    let decoded = |text| percent_encoding::percent_decode_str(text).decode_utf8_lossy().into_owned();
    Some((decoded(user), decoded(password)))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::model::seeded;

    const NAME: &str = "api.c1.example.com";
    /// `NO_PROXY`, the server's host, and whether kubectl takes the proxy to its port 6443.
    const CASES: &[(&str, &str, bool)] = &[
        ("example.com", NAME, false),
        ("example.com:6443", NAME, false),
        (".example.com", NAME, false),
        ("*.example.com", NAME, false),
        (NAME, NAME, false),
        ("*", NAME, false),
        (".example.com", "example.com", true),
        ("ample.com", NAME, true),
        ("api.c1.example.com:443", NAME, true),
        ("192.0.2.0/24", NAME, true),
        (".EXAMPLE.com", NAME, false),
        (NAME, "API.c1.example.com", false),
        ("https://api.c1.example.com:6443", NAME, true),
        ("localhost,*", NAME, false),
        (".example.com,", NAME, false),
        ("10.0.0.0/33,.example.com", NAME, false),
        ("a.test,,b.test", NAME, true),
        ("a.test .example.com", NAME, true),
        ("a.test, .example.com", NAME, false),
        ("192.0.2.10", "192.0.2.10", false),
        ("192.0.2.0/24", "192.0.2.10", false),
        ("192.0.2.10:6443", "192.0.2.10", false),
        ("192.0.2.10:443", "192.0.2.10", true),
        ("2001:db8::10", "[2001:db8::10]", false),
        ("2001:db8::/32", "[2001:db8::10]", false),
        ("[2001:db8::10]:6443", "[2001:db8::10]", false),
        ("[2001:db8::10]:443", "[2001:db8::10]", true),
    ];

    fn exempts(list: &str, host: &str) -> bool {
        is_exempt(&Env::from_iter([("NO_PROXY", list)]), host, 6443)
    }

    #[test]
    fn no_proxy_means_what_it_means_to_kubectl() {
        for (list, host, takes_proxy) in CASES {
            assert_eq!(!exempts(list, host), *takes_proxy, "{list} for {host}");
        }
    }

    proptest! {
        #![proptest_config(seeded())]
        #[test]
        fn a_senseless_entry_neither_exempts_nor_spoils_the_others(junk in r"[ab01.:/\[\] ,界-]{0,16}") {
            let (before, after) = (format!("{junk},example.com"), format!("example.com,{junk}"));
            prop_assert!(!exempts(&junk, NAME));
            prop_assert!(exempts(&before, NAME) && exempts(&after, NAME));
        }
    }
}
