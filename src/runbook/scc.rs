//! Lets a service account use a security context constraint.

use serde_json::Value;

use super::steps;
use super::system::System;
use crate::model::objects::k8s::ROLE_BINDING;
use crate::model::objects::openshift::scc;
use crate::model::plans::op::Step;
use crate::model::text::error::Result;
use crate::model::text::json::items;

/// There is no step if a binding in the namespace grants it already, whoever made that.
pub fn grant(system: &System, scc: &str, namespace: &str, account: &str) -> Result<Vec<Step>> {
    let is_account = |subject: &Value| {
        subject["kind"] == "ServiceAccount"
            && subject["name"] == account
            && subject["namespace"].as_str().is_none_or(|own| own == namespace)
    };
    let grants = |binding: &Value| {
        binding["roleRef"]["name"] == scc::role(scc) && items(&binding["subjects"]).any(is_account)
    };
    if system.list(&ROLE_BINDING, namespace, "")?.iter().any(grants) {
        return Ok(Vec::new());
    }
    let summary = format!("Grant the SCC {scc} to {namespace}/{account}");
    Ok(vec![Step { summary, ..steps::apply(scc::binding(scc, namespace, account)) }])
}

pub fn revoke(system: &System, owner: &str, scc: &str, namespace: &str, account: &str) -> Result<Vec<Step>> {
    Ok(Vec::from_iter(steps::delete_created(system, owner, &scc::binding_of(scc, namespace, account))?))
}
