//! The environment file.

use std::net::IpAddr;

use ipnet::IpNet;

use super::Report;
use crate::model::input::options::is_dns_name;
use crate::model::input::yaml::{Document, Field};
use crate::runbook::sco::VARIANTS;
use crate::runbook::sco::files::{DEFAULT_SEAL, ENVIRONMENT_NAME};

pub fn check(document: &Document, report: &mut Report) {
    report.mapping(&document.root(), &["name", "clusterDefaults", "openbsdUnboundConfig"]);
    if report.required(&document.at("name"), ENVIRONMENT_NAME).is_some() {
        report.one_of(&document.at("name"), &[ENVIRONMENT_NAME]);
    }
    let defaults = document.at("clusterDefaults");
    report
        .mapping(&defaults, &["baseDomain", "rhbkUrl", "variant", "platform", "metallb", "storage", "seal"]);
    for (misplaced, remedy) in [
        (defaults.key("openbsdUnboundConfig"), "Move it to the top level"),
        (document.at("seal"), "Move it under clusterDefaults"),
        (document.at("metallb"), "Move it under clusterDefaults"),
    ] {
        if misplaced.is_set() {
            report.error(&misplaced, format!("it is ignored here. {remedy}"));
        }
    }
    report.domain(&defaults.key("baseDomain"));
    report.one_of(&defaults.key("variant"), &VARIANTS);
    let is_hosting = defaults.key("variant").text() == Some("hosting");
    if let Some(base) = defaults.key("baseDomain").text().filter(|base| is_dns_name(base)) {
        let (field, wanted) = (defaults.key("rhbkUrl"), format!("rhbk.{base}"));
        report.valid(&field, |url| url == wanted, &format!("{wanted}: it must agree with baseDomain"));
        if is_hosting && !field.is_set() {
            report.warning(&field, format!("the hosting variant expects this field. Set it to {wanted}"));
        }
    }
    metallb(&defaults.key("metallb"), is_hosting, report);
    seal(&defaults.key("seal"), report);
}

fn metallb(metallb: &Field, is_hosting: bool, report: &mut Report) {
    report.mapping(metallb, &["l2Advertisement", "bgp"]);
    let (layer2, bgp) = (metallb.key("l2Advertisement"), metallb.key("bgp"));
    report.mapping(&layer2, &["enabled", "addressRanges"]);
    report.mapping(&bgp, &["enabled", "addressRanges", "myASN", "peerASN", "peerAddress", "peerPort"]);
    let mut is_on = |mode: &Field, default: bool| {
        let enabled = mode.key("enabled");
        if enabled.is_set() && !enabled.value().is_boolean() {
            report.error(&enabled, "write true or false, without quotes");
        }
        enabled.value().as_bool().unwrap_or(default)
    };
    let mode = match (is_on(&layer2, true), is_on(&bgp, false)) {
        (true, true) => {
            let message = "both MetalLB modes are on, since l2Advertisement is on unless it says \
                           `enabled: false`. Enable exactly one of l2Advertisement and bgp";
            return report.error(metallb, message);
        }
        (false, false) => {
            return report
                .error(metallb, "neither MetalLB mode is on. Enable exactly one of l2Advertisement and bgp");
        }
        (true, false) => layer2,
        (false, true) => {
            for asn in ["myASN", "peerASN"].map(|key| bgp.key(key)) {
                report.required(&asn, "an AS number");
                report.valid(&asn, |asn| asn.parse::<u32>().is_ok_and(|asn| asn > 0), "an AS number");
            }
            let (peer, wanted) = (bgp.key("peerAddress"), "the router's internal IP address");
            report.required(&peer, wanted);
            report.valid(&peer, |peer| peer.parse::<IpAddr>().is_ok(), wanted);
            bgp
        }
    };
    let ranges = mode.key("addressRanges");
    report.list(&ranges);
    if is_hosting && ranges.items().is_empty() && ranges.text().is_none() {
        report.error(&ranges, "MetalLB has no addresses to hand out. List about seven free ones");
    }
    for range in ranges.items() {
        report.valid(&range, is_range, "a CIDR, or FIRST-LAST with the lower address first");
    }
}

fn is_range(text: &str) -> bool {
    match text
        .split_once('-')
        .map(|(first, last)| (first.trim().parse::<IpAddr>(), last.trim().parse::<IpAddr>()))
    {
        Some((Ok(first), Ok(last))) => first <= last && first.is_ipv4() == last.is_ipv4(),
        Some(_) => false,
        None => text.parse::<IpNet>().is_ok(),
    }
}

fn seal(seal: &Field, report: &mut Report) {
    report.mapping(seal, &["type", "static"]);
    report.one_of(&seal.key("type"), &[DEFAULT_SEAL, "static"]);
    report.mapping(&seal.key("static"), &["currentKeyId", "previousKeyId", "secretName"]);
    match seal.key("type").text() {
        Some("static") => {
            _ = report.required(&seal.at("static.currentKeyId"), "a label for the key, such as k1")
        }
        None if seal.key("static").is_set() => {
            let message =
                "without a type the store unseals by AWS KMS for good, and `static` is ignored. Set it";
            report.error(&seal.key("type"), message);
        }
        None => report.warning(
            &seal.key("type"),
            "a first install needs awskms or static here, and the choice cannot be changed later",
        ),
        _ => {}
    }
}
