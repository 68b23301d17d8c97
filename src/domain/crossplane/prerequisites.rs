//! What comes before any claim: the parts that `ksp up` installs, and their Helm releases.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::reader::Reader;
use super::{rules, walk};
use crate::domain::{Domain, Report};
use crate::model::findings::finding::{Finding, Severity};
use crate::model::findings::pane::Pane;
use crate::model::objects::crossplane::install::{self, Component, Situation};
use crate::model::objects::crossplane::{
    self, FUNCTION, KUBE_STACK_CONFIG, KUBE_STACK_PLUS, PROVIDER, Resource,
};
use crate::model::objects::k8s::{CONFIG_MAP, DEPLOYMENT, NAMESPACE, POD, SECRET};
use crate::model::plans::plan::Plan;
use crate::model::requests::request::Request;
use crate::model::rule::{Area, rules};
use crate::model::text::error::Result;
use crate::model::text::{Line, list};
use crate::model::world::context::{Context, Need};
use crate::model::world::feed::Feed;
use crate::model::world::object::{Bare, Kind, Meta, ObjectRef, With};
use crate::model::world::source::{Source, SourceState};

rules! {
    Sco;
    /// There is a KubeStackPlus and no KubeStackConfig.
    INVALID_STATE = "sco.invalid-state";
    /// Some of SCO's prerequisites are there, and others are not. Only guides show this.
    PARTIAL = "sco.partial";
    /// SCO's prerequisites are there, and one of its claims is not. Only guides show this.
    CLAIM_MISSING = "sco.claim-missing";
}

rules! {
    Helm;
    /// A Helm release of SCO has failed, or has been pending for five minutes. Only guides show this.
    RELEASE = "helm.release";
    /// A Helm release has been uninstalling for five minutes. Only guides show this.
    UNINSTALL = "helm.uninstall";
}

/// Helm's own default timeout.
const HELM_PATIENCE: i64 = 300;
/// `ksp up` can wait for the pods here after Helm has finished.
const HOMES: [&str; 3] = [install::NAMESPACE, "crossplane-system", "openshift-gitops"];

pub struct Prerequisites;

impl Domain for Prerequisites {
    fn areas(&self) -> &'static [Area] {
        &[Area::Sco, Area::Helm]
    }

    fn pane(&self) -> Pane {
        Pane::Findings
    }

    fn analyse(&mut self, cx: &Context) -> Report {
        let reader = Reader::new(cx);
        let (mut report, releases) = (state(&reader), releases(cx));
        let unsettled: Vec<_> = releases.iter().filter_map(|release| unsettled(cx, release)).collect();
        let homes = releases.iter().map(|release| &*release.namespace).filter(|home| HOMES.contains(home));
        let namespaces =
            unsettled.iter().filter_map(|finding| finding.cause.namespace.as_deref()).chain(homes);
        report.suspects.extend(workloads(&reader, &namespaces.collect()));
        report.suspects.extend(unsettled);
        report
    }

    fn plan(&self, _: &Request, _: &Context) -> Option<Result<Plan>> {
        None
    }
}

#[derive(Debug, Clone)]
pub struct Marker(String);

impl From<&Value> for Marker {
    fn from(marker: &Value) -> Self {
        Self(marker["data"]["prerequisites"].as_str().unwrap_or_default().to_owned())
    }
}

pub fn argocd() -> Feed<Bare> {
    Feed::watch("sco/argocd", DEPLOYMENT).metadata_only().labels(install::ARGOCD_LABELS)
}

pub fn namespace() -> Feed<Bare> {
    Feed::watch("sco/namespace", NAMESPACE).metadata_only().only(install::NAMESPACE)
}

pub fn markers() -> Feed<With<Marker>> {
    let marker = install::marker().key();
    Feed::watch("sco/marker", CONFIG_MAP).within(&marker.namespace).only(&marker.name)
}

pub fn helm_releases() -> Feed<Bare> {
    Feed::watch("helm-releases", SECRET).labels("owner=helm,status!=superseded")
}

/// The row of the brownfield table, as the installer would find it.
fn state(reader: &Reader) -> Report {
    let cx = reader.cx;
    let all = |kind: Kind| cx.hint(&crossplane::feed(&kind));
    let [configs, pluses, providers, functions] =
        [KUBE_STACK_CONFIG, KUBE_STACK_PLUS, PROVIDER, FUNCTION].map(all);
    let core = cx.hint(&crossplane::core_deployments());
    let (argocd, namespace, markers) = (cx.hint(&argocd()), cx.hint(&namespace()), cx.hint(&markers()));

    let is_kubernetes = |provider: &Resource| {
        let image = provider.package.as_ref().map_or("", |package| &package.image);
        [&provider.metadata.name, image].iter().any(|name| name.contains("provider-kubernetes"))
    };
    let is_served = |claims: &Source<Resource>| *claims.state() == SourceState::Live;
    let found = [
        (Component::Argocd, argocd.iter().next().is_some()),
        (Component::Crossplane, core.iter().any(|it| it.metadata.label("app") == Some("crossplane"))),
        (Component::ProviderKubernetes, providers.iter().any(is_kubernetes)),
        (Component::Functions, functions.iter().next().is_some()),
        (
            Component::KspSystem,
            namespace.iter().next().is_some() && is_served(&configs) && is_served(&pluses),
        ),
    ];
    let present: Vec<_> = found.into_iter().filter_map(|(part, is_there)| is_there.then_some(part)).collect();
    let (has_config, plus) = (configs.iter().next().is_some(), pluses.iter().next());
    let marked = markers.iter().next().map(|marker| &*marker.fields.0);
    let situation = Situation::of(&present, has_config, plus.is_some(), marked);

    let mut report = Report::default();
    if let Some(plus) = plus.filter(|_| situation == Situation::Invalid && is_served(&configs)) {
        report
            .findings
            .extend((configs.is_complete() && plus.metadata.deleted.is_none()).then(|| invalid(plus)));
    }
    let are_known = [&configs, &pluses, &providers, &functions, &core].iter().all(|it| it.is_complete());
    if are_known && argocd.is_complete() && namespace.is_complete() && markers.is_complete() {
        report.suspects.extend(incomplete(situation, &present));
    }
    report
}

fn invalid(plus: &Resource) -> Finding {
    let Meta { name, namespace, .. } = &plus.metadata;
    let summary = format!("KubeStackPlus {name} has no KubeStackConfig");
    Finding::new(INVALID_STATE, Severity::Error, plus.metadata.reference(&KUBE_STACK_PLUS), summary)
        .because("`ksp up` and `upkeel install sco` refuse this state.")
        .because(format!(
            "Restore the KubeStackConfig with `oc apply`. Starting afresh with `oc delete kubestackplus {name} \
             -n {namespace}` removes all tenants."
        ))
}

fn incomplete(situation: Situation, present: &[Component]) -> Option<Finding> {
    const AGAIN: &str = "`upkeel install sco` goes on from here.";
    let missing = install::missing(present);
    let (rule, severity, summary, advice) = match situation {
        Situation::Bare => return None,
        Situation::Complete | Situation::Invalid if missing.is_empty() => return None,
        Situation::Complete | Situation::Invalid | Situation::Partial => (
            PARTIAL,
            Severity::Error,
            format!("The SCO install lacks {}", list(&missing, 4)),
            "`ksp up` stops at such a cluster. With --brownfield, `upkeel install sco` keeps what is there and \
             installs the rest.",
        ),
        Situation::Resumed => {
            (PARTIAL, Severity::Warning, "upkeel has installed only part of SCO".to_owned(), AGAIN)
        }
        Situation::NoClaims => {
            (CLAIM_MISSING, Severity::Warning, "Neither of SCO's claims is applied".to_owned(), AGAIN)
        }
        Situation::OnlyConfig => {
            (CLAIM_MISSING, Severity::Warning, "The KubeStackPlus is not applied".to_owned(), AGAIN)
        }
    };
    let finding = Finding::new(rule, severity, NAMESPACE.named(install::NAMESPACE), summary);
    Some(finding.because(Line::field("Present", list(present, 5))).because(advice))
}

/// The newest record of each release. Helm puts its state in labels, so no Secret's data is read.
fn releases(cx: &Context) -> Vec<Meta> {
    let records = cx.hint(&helm_releases().metadata_only());
    let mut all: Vec<_> = records.iter().map(|record| &record.metadata).collect();
    all.sort_by_key(|record| record.label("version").and_then(|number| number.parse::<u32>().ok()));
    let newest: BTreeMap<_, _> = all.into_iter().map(|it| ((&it.namespace, it.label("name")), it)).collect();
    newest.into_values().cloned().collect()
}

fn unsettled(cx: &Context, record: &Meta) -> Option<Finding> {
    let (name, status, namespace) = (record.label("name")?, record.label("status")?, &record.namespace);
    let changed =
        record.label("modifiedAt").and_then(|at| jiff::Timestamp::from_second(at.parse().ok()?).ok());
    let since = changed.or(record.created);
    let waiting = || match since.is_none_or(|since| cx.is_older(since, HELM_PATIENCE)) {
        true => Severity::Error,
        false => Severity::Info,
    };
    let (rule, severity, advice) = match status {
        "failed" => {
            (RELEASE, Severity::Error, "Put its pods right, then install again with a longer --timeout.")
        }
        "uninstalling" => (UNINSTALL, waiting(), "A hook or a finalizer may hold it."),
        _ if status.starts_with("pending-") => (
            RELEASE,
            waiting(),
            "If no Helm process is at work on it, roll it back or uninstall it: until then Helm refuses it with \
             \"another operation is in progress\".",
        ),
        _ => return None,
    };
    let finding =
        Finding::new(rule, severity, record.reference(&SECRET), format!("Helm release {name} is {status}"));
    let finding = finding.about(format!("{namespace}/{name}"));
    Some(
        finding
            .since(since)
            .because(format!("`helm status {name} -n {namespace}` has its message."))
            .because(advice),
    )
}

/// Why pods in these namespaces do not start, by the rules that explain them under a claim.
fn workloads(reader: &Reader, namespaces: &BTreeSet<&str>) -> Vec<Finding> {
    let mut unready: Vec<ObjectRef> = Vec::new();
    for &namespace in namespaces {
        let mut add = |kind: Kind, is_unready: fn(&Resource) -> bool| {
            let source = reader.source(&kind, Some(namespace), Need::Hint);
            let found = source.iter().filter(|it| it.metadata.namespace == namespace && is_unready(it));
            unready.extend(found.map(|it| it.metadata.reference(&kind)));
        };
        // A pod that has ended belongs to a job's past.
        add(POD, |pod| !pod.conditions.is_true("Ready") && !matches!(&*pod.phase, "Succeeded" | "Failed"));
        add(DEPLOYMENT, |deployment| deployment.conditions.is_true("ReplicaFailure"));
    }
    if unready.is_empty() {
        return Vec::new();
    }
    let forest = walk::grow(reader, Some(&unready), &mut walk::Addons::default());
    let mut diagnosis = rules::diagnose(reader, &forest);
    let own = diagnosis.by_node.iter().filter(|(at, _)| forest.roots.contains(&forest.nodes[**at].root));
    let own: BTreeSet<_> = own.flat_map(|(_, ids)| ids).collect();
    diagnosis.findings.retain(|id, _| own.contains(id));
    diagnosis.findings.into_values().collect()
}
