//! Checks a payload for `stackit load-balancer create`, for those who build a balancer by hand.

use std::collections::BTreeSet;
use std::net::IpAddr;

use ipnet::IpNet;

use crate::model::input::options::is_dns_label;
use crate::model::input::yaml::{Document, Field, Problem};
use crate::runbook::site::uuid_like;

pub fn check(document: &Document) -> Vec<Problem> {
    let mut problems = Vec::new();
    let mut require =
        |holds: bool, field: Field, message: &str| problems.extend((!holds).then(|| field.error(message)));
    let is_name = |field: &Field| field.text().is_some_and(is_dns_label);
    let is_port = |field: &Field| field.value().as_u64().is_some_and(|port| (1..=65_535).contains(&port));
    let ip = |field: &Field| field.text().and_then(|text| text.parse::<IpAddr>().ok());
    const NAME: &str = "use up to 63 lower-case letters, digits and '-'";
    const PORT: &str = "give a port from 1 to 65535";

    require(is_name(&document.at("name")), document.at("name"), NAME);

    let network = document.at("networks[0].networkId");
    require(
        network.text().is_some_and(uuid_like),
        network,
        "give the network's id, from `stackit network list`",
    );
    let (external, is_private) =
        (document.at("externalAddress"), document.at("options.privateNetworkOnly").value() == true);
    let needs_address = !is_private && document.at("options.ephemeralAddress").value() != true;
    require(
        !needs_address || ip(&external).is_some(),
        external.clone(),
        "give a public IP's address, from `stackit public-ip list`",
    );
    require(
        needs_address || !external.is_set(),
        external,
        "a private or ephemeral balancer takes none. Remove it",
    );
    for range in document.at("options.accessControl.allowedSourceRanges").items() {
        require(range.parse::<IpNet>().is_ok(), range, "give a range, such as 10.0.0.0/24");
    }
    let (pools, listeners) = (document.at("targetPools").items(), document.at("listeners").items());
    require((1..=20).contains(&pools.len()), document.at("targetPools"), "give 1 to 20 pools");
    require((1..=20).contains(&listeners.len()), document.at("listeners"), "give 1 to 20 listeners");
    let mut ports = BTreeSet::new();
    for listener in listeners {
        let (port, pool) = (listener.key("port"), listener.key("targetPool"));
        let is_new =
            ports.insert((port.value().as_u64(), listener.key("protocol").text() == Some("PROTOCOL_UDP")));
        require(is_port(&port), port.clone(), PORT);
        require(is_new, port, "another listener has this port");
        require(pools.iter().any(|it| it.key("name").text() == pool.text()), pool, "no pool has this name");
    }
    for pool in pools {
        require(is_name(&pool.key("name")), pool.key("name"), NAME);
        require(is_port(&pool.key("targetPort")), pool.key("targetPort"), PORT);
        let mut addresses = BTreeSet::new();
        for target in pool.key("targets").items() {
            let (address, name) = (ip(&target.key("ip")), target.key("displayName"));
            require(
                address.is_some(),
                target.key("ip"),
                "give the server's address, from `stackit server list`",
            );
            require(
                address.is_none_or(|ip| addresses.insert(ip)),
                target.key("ip"),
                "this pool lists it twice",
            );
            require(
                !name.text().is_some_and(|name| name.contains('.')),
                name,
                "a target's name may hold no dot",
            );
        }
    }
    problems
}
