//! What can be wrong with either part of STACKIT's cloud provider: what it mounts, its version, its pods.

use std::collections::BTreeMap;

use serde_json::json;

use crate::domain::Fault;
use crate::model::findings::finding::{Finding, Severity};
use crate::model::objects::cloud_provider::{
    self as provider, CLOUD_CONFIG, CLOUD_SECRET, CONFIG_FILE, CSI_NAMESPACE, ProviderWorkload,
    SYSTEM_NAMESPACE,
};
use crate::model::objects::k8s::pod::LogQuery;
use crate::model::objects::k8s::{CONFIG_MAP, DAEMON_SET, SECRET};
use crate::model::plans::manifest::Manifest;
use crate::model::plans::op::install::InstallOp;
use crate::model::plans::op::{Op, Step};
use crate::model::plans::plan::Plan;
use crate::model::rule::Rule;
use crate::model::text::{Line, list};
use crate::model::world::context::Context;
use crate::model::world::object::{Kind, Meta, ObjectRef, Pinned, With};
use crate::model::world::source::Lookup;

/// How long pods may take to start.
const START_SECONDS: i64 = 180;

pub struct Part {
    /// Its name in `upkeel install`.
    pub install: &'static str,
    pub title: &'static str,
    /// What does not work without it.
    pub loss: &'static str,
    /// The fields of `cloud.yaml` that it needs.
    pub settings: &'static [[&'static str; 2]],
    pub credentials_rule: Rule,
    pub config_rule: Rule,
    pub version_rule: Rule,
    pub unavailable_rule: Rule,
}

pub struct Running<'a> {
    pub object: ObjectRef,
    pub meta: &'a Meta,
    pub component: &'a ProviderWorkload,
}

impl<'a> Running<'a> {
    pub fn all(
        kind: Kind,
        found: impl Iterator<Item = &'a With<ProviderWorkload>>,
    ) -> impl Iterator<Item = Self> {
        found.filter(|it| it.metadata.deleted.is_none()).map(move |it| Self {
            object: it.metadata.reference(&kind),
            meta: &it.metadata,
            component: &it.fields,
        })
    }

    pub fn pinned(&self) -> Pinned {
        Pinned::by_uid(&self.object.kind, self.meta)
    }

    pub fn logs(&self) -> Option<LogQuery> {
        Some(self.component.workload.logs())
    }
}

pub fn creation(summary: String, object: serde_json::Value) -> Step {
    let manifest = Manifest::new(object);
    let apply = InstallOp::Apply {
        manifest,
        create_only: true,
        irreversible: false,
        owner: String::new(),
        before: None,
    };
    Step::new(summary, Op::Install(apply))
}

impl Part {
    /// `causes` are the part's own faults. Pods that are down are reported only where nothing explains it.
    pub fn faults(&self, cx: &Context, all: &[Running], mut causes: Vec<Fault>) -> Vec<Fault> {
        let mut namespaces: BTreeMap<&str, Vec<&Running>> = BTreeMap::new();
        // A Deployment that is scaled to zero is off on purpose.
        for running in
            all.iter().filter(|it| it.component.workload.wanted() > 0 || it.object.kind == DAEMON_SET)
        {
            namespaces.entry(&running.meta.namespace).or_default().push(running);
        }
        let mut faults = Vec::new();
        for (namespace, users) in &namespaces {
            causes.extend(self.missing_mounts(cx, namespace, users));
            causes.extend(self.missing_key(cx, namespace, users));
            causes.extend(self.incomplete_config(cx, namespace, users));
            faults.extend(self.version(cx, users));
        }
        let is_explained = |running: &&Running| {
            let mut findings = causes.iter().map(|fault| &fault.finding);
            findings.any(|it| it.cause == running.object || it.affected.contains(&running.object))
        };
        let unexplained = namespaces.values().flatten().copied().filter(|it| !is_explained(it));
        faults.extend(unexplained.filter_map(|running| self.unavailable(cx, running)));
        causes.into_iter().chain(faults).collect()
    }

    fn missing_mounts(&self, cx: &Context, namespace: &str, users: &[&Running]) -> Option<Fault> {
        let mut missing: Vec<&(Kind, String)> = users.iter().flat_map(|it| &it.component.mounts).collect();
        missing.sort_by(|a, b| b.cmp(a));
        missing.dedup();
        missing.retain(|(kind, name)| {
            matches!(cx.read(&provider::files(kind, namespace, name)).find(namespace, name), Lookup::Absent)
        });
        let (kind, name) = missing.first()?;
        let cause = kind.at(namespace, name);
        let blocked =
            users.iter().filter(|it| it.component.mounts.iter().any(|mount| missing.contains(&mount)));
        let names = list(missing.iter().map(|(kind, name)| format!("{kind} {name}")), 3);
        let finding = |summary: String| {
            Finding::new(self.credentials_rule, Severity::Error, cause, summary)
                .affecting(blocked.map(|it| it.object.clone()))
                .because(format!(
                    "Missing in {namespace}: {names}. A pod mounts only from its own namespace."
                ))
                .because(self.loss)
        };
        let copies: Vec<_> = missing.iter().map(|(kind, name)| copy(cx, kind, name, namespace)).collect();
        Some(match copies.into_iter().collect::<Option<Vec<Step>>>() {
            Some(steps) => {
                let finding =
                    finding(format!("The credentials of {} are in {SYSTEM_NAMESPACE} only", self.title));
                // Anybody can name a Deployment so, and must not be handed the project's key by a keypress.
                match namespace == CSI_NAMESPACE {
                    true => Fault::fixed(finding, Plan::new(format!("Copy them to {namespace}"), steps)),
                    false => {
                        finding.because(format!("Copy them, if {namespace} should have the key.")).into()
                    }
                }
            }
            None => finding(format!("The credentials of {} are missing in {namespace}", self.title))
                .because(format!("`upkeel install {}` creates them.", self.install))
                .into(),
        })
    }

    fn missing_key(&self, cx: &Context, namespace: &str, users: &[&Running]) -> Option<Fault> {
        let user =
            users.iter().find(|it| it.component.mounts.contains(&(SECRET, CLOUD_SECRET.to_owned())))?;
        let wanted = user.component.key_file.as_ref()?;
        let source = cx.read(&provider::files(&SECRET, namespace, CLOUD_SECRET));
        let names = &source.find(namespace, CLOUD_SECRET).found()?.fields.names;
        (!names.contains(wanted)).then(|| {
            let summary = format!("Secret {CLOUD_SECRET} in {namespace} has no {wanted}");
            let has = if names.is_empty() { "nothing".to_owned() } else { list(names, 4) };
            Finding::new(self.config_rule, Severity::Error, SECRET.at(namespace, CLOUD_SECRET), summary)
                .affecting([user.object.clone()])
                .because(format!(
                    "STACKIT_SERVICE_ACCOUNT_KEY_PATH names that file, and the Secret has {has}."
                ))
                .because(self.loss)
                .into()
        })
    }

    fn incomplete_config(&self, cx: &Context, namespace: &str, users: &[&Running]) -> Option<Fault> {
        let mount = (CONFIG_MAP, CLOUD_CONFIG.to_owned());
        let users: Vec<_> = users.iter().filter(|it| it.component.mounts.contains(&mount)).collect();
        users.first()?;
        let source = cx.read(&provider::files(&CONFIG_MAP, namespace, CLOUD_CONFIG));
        let text = source.find(namespace, CLOUD_CONFIG).found()?.fields.cloud_config.as_deref();
        let lack = match text.map(provider::parse_config) {
            None => format!("has no {CONFIG_FILE}"),
            Some(None) => format!("has a {CONFIG_FILE} that is not a YAML mapping"),
            Some(Some(config)) => {
                let unset =
                    self.settings.iter().filter(|field| provider::setting(&config, **field).is_none());
                let unset = list(unset.map(|field| field.join(".")), 3);
                (!unset.is_empty()).then(|| format!("does not set {unset}"))?
            }
        };
        let (cause, summary) =
            (CONFIG_MAP.at(namespace, CLOUD_CONFIG), format!("ConfigMap {CLOUD_CONFIG} {lack}"));
        let finding = Finding::new(self.config_rule, Severity::Error, cause, summary)
            .affecting(users.iter().map(|it| it.object.clone()))
            .because(self.loss)
            .because(format!("`upkeel install {}` fills it in from the cluster's project.", self.install));
        Some(finding.into())
    }

    fn version(&self, cx: &Context, users: &[&Running]) -> Option<Fault> {
        let cluster = provider::kubernetes_minor(cx)?;
        let (user, own) = users.iter().find_map(|it| {
            Some((it, provider::minor(provider::tag(&it.component.image)?).filter(|own| *own != cluster)?))
        })?;
        let summary = format!("The image of {} is for Kubernetes 1.{own}, not 1.{cluster}", self.title);
        let finding = Finding::new(self.version_rule, Severity::Warning, user.object.clone(), summary)
            .because(Line::field("Image", &user.component.image))
            .because(format!(
                "The minors should match. `upkeel install {}` sets a v1.{cluster}.",
                self.install
            ));
        Some(finding.into())
    }

    fn unavailable(&self, cx: &Context, running: &Running) -> Option<Fault> {
        let workload = &running.component.workload;
        let (wanted, available, since) =
            (workload.wanted(), workload.status.available_replicas, workload.since());
        (available < wanted && since.is_none_or(|since| cx.is_older(since, START_SECONDS))).then_some(())?;
        let severity = if available == 0 { Severity::Error } else { Severity::Warning };
        let summary = format!("{available} of {wanted} pods of {} are available", running.meta.name);
        let mut finding = Finding::new(self.unavailable_rule, severity, running.object.clone(), summary);
        finding.evidence.extend(workload.refusal().map(|it| it.explanation().into()));
        finding.evidence.extend((available == 0).then(|| self.loss.into()));
        Some(
            finding
                .because("Its pods' state and log say why.")
                .since(since)
                .shallow()
                .with_logs(running.logs())
                .into(),
        )
    }
}

/// The step that copies an object from `kube-system`, if it is there.
fn copy(cx: &Context, kind: &Kind, name: &str, namespace: &str) -> Option<Step> {
    let source = cx.hint(&provider::files(kind, SYSTEM_NAMESPACE, name));
    let original = source.find(SYSTEM_NAMESPACE, name).found()?;
    let summary = format!("Copy {} to {namespace}", kind.at(SYSTEM_NAMESPACE, name));
    if *kind == SECRET && name == CLOUD_SECRET {
        let (from, namespace) = (Pinned::by_version(kind, &original.metadata), Some(namespace.to_owned()));
        let (labels, settings, hidden) = Default::default();
        return Some(Step::new(
            summary,
            Op::CopySecret { from, namespace, name: name.to_owned(), labels, settings, hidden },
        ));
    }
    let text = original
        .fields
        .cloud_config
        .as_ref()
        .filter(|text| !text.contains(crate::model::text::redact::HIDDEN))?;
    let metadata = json!({"name": name, "namespace": namespace});
    let map =
        json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": metadata, "data": {CONFIG_FILE: text}});
    Some(creation(summary, map))
}
