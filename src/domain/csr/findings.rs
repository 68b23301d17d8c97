//! Findings about requests that wait, fail or should never be granted.

use super::checks::{Check, Verdict, networked_node};
use super::facts::Facts;
use super::joins::{Join, Stage};
use super::queue::{Group, Owner, Queue, Sample, Wave, approval};
use super::row::{CsrRow, identity_lines};
use crate::model::findings::causality::Clue;
use crate::model::findings::finding::{Finding, Severity};
use crate::model::objects::k8s::NODE;
use crate::model::objects::k8s::csr::Signer;
use crate::model::rule::{Rule, rules};
use crate::model::text::{Line, Tone, count};
use crate::model::world::context::Context;

rules! {
    Csr;
    /// A node waits for its client certificate.
    CLIENT_PENDING = "csr.client-pending";
    /// A node waits for its serving certificate.
    SERVING_PENDING = "csr.serving-pending";
    /// A pending request has the verdict `refuse`.
    REFUSED = "csr.refused";
    /// A Ready node has no serving certificate: its request was denied or has failed, or it has not asked two
    /// minutes after joining.
    SERVING_MISSING = "csr.serving-missing";
    /// An expected node joined too long ago for its issued request to be seen. Only `approve --watch` shows
    /// this.
    SERVING_UNSEEN = "csr.serving-unseen";
    /// A pending request is not a kubelet's, and needs a person's decision.
    REVIEW = "csr.review";
    /// A node's OVN or Multus agent has waited 5 minutes for its certificate.
    NETWORK_PENDING = "csr.network-pending";
    /// A request was approved, and the signer then failed it.
    FAILED = "csr.failed";
    /// A request was approved two minutes ago and is still not signed.
    UNSIGNED = "csr.unsigned";
}

/// A kubelet asks, and a signer signs, within seconds.
const GRACE: i64 = 120;
/// OVN's and Multus's approver answers within seconds, but may itself be restarting.
const NETWORK_GRACE: i64 = 300;
const NO_LOGS: &str = "Without a serving certificate, logs and exec on its pods fail with `tls: internal error`, even while it is Ready.";
const NO_APPROVER: &str = "Without a Machine, nothing approves this by itself.";

pub fn all(queue: &Queue, joins: &[Join], cx: &Context) -> Vec<Finding> {
    let mut findings: Vec<_> = queue.groups.values().flat_map(|group| &group.findings).cloned().collect();
    findings.extend(joins.iter().filter_map(|join| serving_missing(join, cx)));
    findings.extend(unsigned(queue, cx));
    findings.extend(queue.groups.iter().filter_map(|(owner, group)| networking(owner, group, cx)));
    findings
}

/// Those that depend on neither the time nor another group.
pub fn of_group(owner: &Owner, group: &Group, facts: &Facts) -> Vec<Finding> {
    let pending = [client_pending(owner, group, facts), serving_pending(owner, group)];
    let others = [refused(owner, group), foreign(owner, group), failed(owner, group)];
    pending.into_iter().chain(others).flatten().collect()
}

/// Users and nodes share the rules, and must not share an id.
pub fn subject(owner: &Owner) -> String {
    match owner {
        Owner::Node(node) => node.clone(),
        Owner::User(user) => format!("user/{user}"),
    }
}

/// A long pile is counted in the evidence, and only its top is named.
fn naming(finding: Finding, sample: &Sample) -> Finding {
    let named = if sample.total > sample.newest.len() { 1 } else { sample.total };
    finding
        .affecting(sample.newest.iter().take(named).map(|row| row.reference()))
        .since(sample.newest.last().map(|row| row.csr.created()))
}

fn objections(row: &CsrRow) -> Vec<Line> {
    row.checklist().objections().map(Check::line).collect()
}

fn waiting(rule: Rule, node: &str, wave: &Wave, summary: String, why: &str) -> Option<Finding> {
    let open = wave.open.as_ref()?;
    let mut finding =
        naming(Finding::new(rule, Severity::Warning, NODE.named(node), summary), &wave.pending).because(why);
    if wave.pending.total > 1 {
        let pile = format!(
            "It has asked {} times, since a kubelet gives up after 15 minutes. Only the newest matters.",
            wave.pending.total
        );
        finding = finding.because(pile);
    }
    finding.evidence.extend(identity_lines(&open.csr));
    finding.evidence.extend(objections(open));
    Some(match open.verdict {
        Some(Verdict::Verified) => finding
            .because(Line::check(Tone::Good, format!("{} passes every check", open.name())))
            .fixed_by(format!("approve {}", open.name())),
        _ => finding.because(format!("Review {} in the CSRs pane.", open.name())),
    })
}

fn client_pending(owner: &Owner, group: &Group, facts: &Facts) -> Option<Finding> {
    let node = owner.name();
    let (summary, why) = match facts.nodes.contains_key(node) {
        true => (
            format!("{node} is waiting for a new client certificate"),
            "Its kubelet cannot reach the API once it has no valid one. Its request is pending until it is approved.",
        ),
        false => (
            format!("{node} is waiting to join"),
            "It needs a client certificate, and then asks for a serving certificate.",
        ),
    };
    let clues = (!facts.nodes.contains_key(node))
        .then_some(Clue::MoreNodes)
        .into_iter()
        .chain([Clue::Kubelet(node.to_owned())]);
    Some(waiting(CLIENT_PENDING, node, &group.client, summary, why)?.breaking(clues))
}

fn serving_pending(owner: &Owner, group: &Group) -> Option<Finding> {
    let summary = format!("{} is waiting for its serving certificate", owner.name());
    let finding =
        waiting(SERVING_PENDING, owner.name(), &group.serving, summary, &format!("{NO_LOGS} {NO_APPROVER}"))?;
    Some(finding.breaking([Clue::KubeletCertificates]))
}

fn serving_missing(join: &Join, cx: &Context) -> Option<Finding> {
    if !join.is_ready || join.serving != Stage::NotAsked || !cx.is_older(join.since?, GRACE) {
        return None;
    }
    let why = "No request for one is pending or issued. The kubelet asks again within 15 minutes, or when it is restarted.";
    let summary = format!("{} is Ready but has no serving certificate", join.node);
    Some(
        Finding::new(SERVING_MISSING, Severity::Warning, NODE.named(&join.node), summary)
            .because(NO_LOGS)
            .because(why)
            .since(join.since),
    )
}

pub fn serving_unseen(join: &Join) -> Option<Finding> {
    let summary = format!("The serving certificate of {} was not seen", join.node);
    let finding = Finding::new(SERVING_UNSEEN, Severity::Info, NODE.named(&join.node), summary);
    (join.is_expected && join.serving == Stage::Unseen).then(|| {
        finding.because("It joined before the oldest request that Kubernetes keeps, and asks for none now.")
    })
}

/// A finding whose cause is the newest request of a sample, under an id that outlasts that request.
fn about(rule: Rule, severity: Severity, owner: &Owner, sample: &Sample, summary: String) -> Option<Finding> {
    let newest = sample.newest.first()?;
    let finding = Finding::new(rule, severity, newest.reference(), summary).about(subject(owner));
    Some(Finding { evidence: identity_lines(&newest.csr).into(), ..naming(finding, sample) })
}

fn requests(owner: &Owner, sample: &Sample) -> String {
    let relation = if matches!(owner, Owner::Node(_)) { "for" } else { "from" };
    let number = if sample.total == 1 { "A CSR".to_owned() } else { count(sample.total, "CSR") };
    format!("{number} {relation} {}", owner.name())
}

fn refused(owner: &Owner, group: &Group) -> Option<Finding> {
    let newest = group.refused.newest.first()?;
    let summary = format!("{} must not be approved", requests(owner, &group.refused));
    let mut finding = about(REFUSED, Severity::Warning, owner, &group.refused, summary)?;
    finding.evidence.extend(objections(newest));
    finding.evidence.push("A command that approves everything pending would approve this too.".into());
    let is_its_only_try =
        newest.csr.is_for_requestor() && group.serving.open.is_none() && group.serving.granted.is_none();
    if is_its_only_try && newest.csr.spec.signer_name == Signer::KubeletServing {
        finding.evidence.push(NO_LOGS.into());
    }
    // A node's own request may be right and the facts wrong, and denying it only makes the kubelet ask again.
    if group.refused.newest.iter().any(|row| row.csr.node().is_some() && row.csr.is_for_requestor()) {
        return Some(finding);
    }
    Some(finding.fixed_by(if group.refused.total == 1 {
        format!("deny {}", newest.name())
    } else {
        "deny them".to_owned()
    }))
}

fn foreign(owner: &Owner, group: &Group) -> Option<Finding> {
    let newest = group.foreign.newest.first()?;
    let summary = format!("{} to review", requests(owner, &group.foreign));
    let mut finding = about(REVIEW, Severity::Info, owner, &group.foreign, summary)?;
    finding.evidence.extend(objections(newest));
    finding.explained_by.extend(group.networking.as_ref().map(|_| newest.reference()));
    Some(finding)
}

fn networking(owner: &Owner, group: &Group, cx: &Context) -> Option<Finding> {
    let oldest = group.networking.as_ref().filter(|row| cx.is_older(row.csr.created(), NETWORK_GRACE))?;
    let summary = format!("The networking of {} is waiting for a certificate", networked_node(&oldest.csr)?);
    let finding = about(NETWORK_PENDING, Severity::Warning, owner, &group.foreign, summary)?;
    let why = "Pods there get no network once its agent has no valid one. The approver in \
               openshift-network-node-identity has not answered: read its log, or review the request in the CSRs pane.";
    Some(finding.since(Some(oldest.csr.created())).because(why))
}

fn failed(owner: &Owner, group: &Group) -> Option<Finding> {
    let message = group.failed.newest.first()?.message().unwrap_or_default();
    let summary = format!("{} failed at the signer", requests(owner, &group.failed));
    let finding = about(FAILED, Severity::Warning, owner, &group.failed, summary)?;
    Some(
        finding
            .because(Line::check(Tone::Bad, message))
            .because("No certificate was issued. It takes a new, corrected request."),
    )
}

fn unsigned(queue: &Queue, cx: &Context) -> Option<Finding> {
    let approved_at = |row: &CsrRow| approval(&row.csr).and_then(|it| it.since).unwrap_or(row.csr.created());
    let all = queue.groups.values().flat_map(|group| &group.unsigned.newest);
    let overdue: Vec<_> = all.filter(|row| cx.is_older(approved_at(row), GRACE)).collect();
    let oldest = overdue.iter().min_by_key(|row| approved_at(row))?;
    let finding =
        Finding::new(UNSIGNED, Severity::Error, oldest.reference(), "Approved CSRs are not being signed");
    let finding = finding.about("signer");
    let why = "kube-controller-manager signs within seconds. Check that it runs, and read its log.";
    Some(
        finding
            .affecting(overdue.iter().map(|row| row.reference()))
            .since(Some(approved_at(oldest)))
            .because(why),
    )
}
