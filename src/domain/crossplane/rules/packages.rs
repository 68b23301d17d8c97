//! Packages that cannot be pulled or cannot take over their CRDs.

use super::Case;
use crate::domain::crossplane::forest::Node;
use crate::domain::crossplane::state::Role;
use crate::model::findings::finding::{Finding, Severity};
use crate::model::objects::crossplane::{registry, repository};
use crate::model::objects::k8s::{SECRET, secret};
use crate::model::rule::rules;
use crate::model::text::{Line, Tone, list};
use crate::model::world::source::Lookup;

rules! {
    Crossplane;
    /// The registry refuses a package. Each pull secret is checked for that host.
    PACKAGE_PULL = "crossplane.package-pull";
    /// Two packages compete for the same CRDs.
    DUPLICATE_PACKAGE = "crossplane.duplicate-package";
}

const REFUSALS: [&str; 4] = ["401 Unauthorized", "403 Forbidden", "UNAUTHORIZED", "DENIED"];

pub fn refused(case: &Case) -> Option<Finding> {
    let (package, text) = (case.resource()?.package.as_ref()?, &case.node.state.text);
    REFUSALS.iter().find(|refusal| text.contains(*refusal))?;
    let (namespace, host) = (&case.forest.namespace, registry(&package.image).map(str::to_lowercase));
    let examine = |name: &String| {
        let secrets = case.cx.hint(&secret::pull_secret(namespace, name));
        let (tone, state) = match (secrets.find(namespace, name), &host) {
            (Lookup::Unknown, _) => (Tone::Warn, "could not be read".to_owned()),
            (Lookup::Absent, _) => (Tone::Bad, "does not exist".to_owned()),
            (Lookup::Found(secret), Some(host)) if !secret.fields.hosts.contains(host) => {
                (Tone::Bad, format!("has no login for {host}"))
            }
            (Lookup::Found(secret), _) => {
                (Tone::Good, format!("has a login for {}", list(&secret.fields.hosts, 3)))
            }
        };
        (SECRET.at(namespace, name), tone, state)
    };
    let secrets: Vec<_> = package.pull_secrets.iter().map(examine).collect();
    let rule = PACKAGE_PULL;
    let mut finding = match secrets.first().filter(|_| secrets.iter().all(|(_, tone, _)| *tone == Tone::Bad))
    {
        Some((secret, _, state)) => case.blaming(
            secret.clone(),
            rule,
            Severity::Error,
            format!("Pull secret {} {state}", secret.name),
        ),
        None => case.finding(rule, Severity::Error, format!("The registry refuses {}", case.node.title())),
    };
    finding.evidence.push(Line::field("Package", &package.image));
    finding
        .evidence
        .extend(secrets.iter().map(|(secret, tone, state)| Line::check(*tone, format!("{secret} {state}"))));
    if secrets.is_empty() {
        finding = finding
            .because(format!("It lists no packagePullSecrets, which would have to be in {namespace}."));
    }
    if case.resource()?.conditions.is_true("Healthy") {
        finding =
            finding.because("Healthy=True is older: the pod still runs, but the package cannot be resolved.");
    }
    let advice = "This is no download in progress. Check the package's path and the login; DENIED can also mean \
                  that the package is gone or private.";
    Some(finding.because(advice).affecting([case.node.object.clone()]))
}

pub fn duplicate(case: &Case) -> Option<Finding> {
    matches!(case.node.role, Role::Package | Role::Revision).then_some(())?;
    let nodes = &case.forest.nodes;
    let own = case.forest.ancestry(case.at).map(|at| &nodes[at]).find(|node| node.role == Role::Package)?;
    let package = |node: &Node| node.resource.as_ref()?.package.clone();
    let image = package(own)?.image;
    let conflict =
        case.complaints("SyncPackage").into_iter().find(|text| text.contains("already controlled by"));
    let holder =
        conflict.as_deref().and_then(|text| text.split_once("already controlled by ")?.1.split(' ').nth(1));
    let is_rival = |other: &&Node| {
        let is_same = package(other).is_some_and(|other| {
            repository(&other.image) == repository(&image) || Some(other.current_revision.as_str()) == holder
        });
        is_same && other.object.kind == own.object.kind && other.object != own.object
    };
    let rival = case.forest.system.iter().map(|&at| &nodes[at]).find(is_rival)?;
    let summary = format!(
        "{}s {} and {} install the same package",
        own.object.kind, own.object.name, rival.object.name
    );
    let mut finding = case
        .blaming(own.object.clone(), DUPLICATE_PACKAGE, Severity::Error, summary)
        .affecting([rival.object.clone()])
        .because(format!("{}: {image}", own.object.name))
        .because(format!("{}: {}", rival.object.name, package(rival)?.image));
    finding
        .evidence
        .extend(conflict.filter(|text| *text != case.node.state.text).map(|text| Line::field("Event", text)));
    Some(finding.because(
        "Only one can own the CRDs. Keep one and change its spec.package. Never delete the CRDs: the managed \
         resources would go with them.",
    ))
}
