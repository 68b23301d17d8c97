//! The registry file and the extra secrets.

use super::Report;
use crate::model::input::yaml::{Document, Field};
use crate::runbook::inputs::has_placeholder;
use crate::runbook::sco::files::{Files, host, is_well_formed_key};

const CHARTS_URL: &str = "ghcr.io/stakater";

pub fn registry(registry: &Field, report: &mut Report) {
    report.mapping(registry, &["url", "gitopsChartsUrl", "username", "password", "token", "profile"]);
    let url = report.required(&registry.key("url"), "the registry's host, ghcr.io");
    let is_plain = |url: &str| !url.contains(['@', ' ']) && !url.starts_with('-');
    report.valid(&registry.key("url"), is_plain, "the registry's host, with no login in it");
    report.required(&registry.key("username"), "your user name at the registry");
    let given = |key| registry.key(key).text().filter(|text| !text.trim().is_empty());
    match (given("token"), given("password")) {
        (None, None) => {
            report.error(&registry.key("password"), "this field is missing. Set password or token")
        }
        (Some(token), Some(password)) if token != password => {
            report.warning(&registry.key("password"), "token is set too, and wins. Remove one of the two");
        }
        _ => {}
    }
    if registry.key("profile").text() != Some("distribution") {
        let message = "without `profile: distribution` every pull goes to the vendor's own registry and is denied. Set it";
        report.error(&registry.key("profile"), message);
    }

    let field = registry.key("gitopsChartsUrl");
    let Some(charts) = report.required(&field, CHARTS_URL) else { return };
    if let Some(fault) =
        charts_url_fault(charts).or((!is_plain(charts)).then_some("it holds a login or a space"))
    {
        let consequence = "so Argo CD's credential would match no Application and each would get a 401";
        report.error(
            &field,
            format!("{fault}, {consequence}. Write {CHARTS_URL}, or your mirror's equal of it"),
        );
    } else if url.is_some_and(|url| host(url) != host(charts) && !has_placeholder(url)) {
        report.warning(&field, "its host is not that of url, yet the same login is used for both");
    } else if host(charts) == host(CHARTS_URL)
        && !charts.eq_ignore_ascii_case(CHARTS_URL)
        && !has_placeholder(charts)
    {
        report.warning(&field, format!("the vendor's Applications ask for exactly {CHARTS_URL}. Write that, unless this is your mirror"));
    }
}

fn charts_url_fault(url: &str) -> Option<&'static str> {
    let lower = url.to_lowercase();
    let address = lower.split_once("://").map_or(&*lower, |(_, rest)| rest).trim_end_matches('/');
    let is_below = address.strip_prefix(CHARTS_URL).is_some_and(|rest| rest.starts_with('/'));
    if is_below
        || format!("{address}/").contains("/registry/charts/")
        || address.ends_with("/stakater/registry")
    {
        Some("it extends toward the charts")
    } else if url.contains("://") {
        Some("it has a scheme")
    } else if url.ends_with('/') {
        Some("it ends in a slash")
    } else {
        (address == host(CHARTS_URL)).then_some("it names the host alone")
    }
}

pub fn secrets(document: &Document, files: &Files, report: &mut Report) {
    report.list(&document.at("secrets"));
    for secret in document.at("secrets").items() {
        report.0.extend(secret.unknown_keys(&[
            "name",
            "namespace",
            "type",
            "labels",
            "annotations",
            "data",
            "sshAuth",
        ]));
        report.name(&secret.key("name"));
        report.name(&secret.key("namespace"));
        for part in ["data", "labels", "annotations"].map(|part| secret.key(part)) {
            if part.is_set() && !part.value().is_object() {
                report.error(&part, "write a mapping of `key: value` lines");
            }
            for (_, value) in part.entries().iter().filter(|(_, value)| value.text().is_none()) {
                report.error(value, "write the value as plain text, in quotes");
            }
        }
        let has_key = secret.key("data").key("ssh-privatekey").is_set();
        if secret.key("type").text() == Some("kubernetes.io/ssh-auth") && !has_key {
            report.required(&secret.at("sshAuth.privateKey"), "the private key");
        }
        let current = secret.at("data.current");
        let wanted = "the output of `openssl rand -base64 32`, exactly as printed";
        if files.is_unseal_key(&secret) && report.required(&current, wanted).is_some() {
            report.valid(&current, |key| is_well_formed_key(key.as_bytes()), wanted);
        }
    }
}
