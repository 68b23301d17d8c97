//! An operator from one of OpenShift's catalogs, in a namespace of its own.

use serde_json::Value;

use super::{Approval, Catalog, subscribed};
use crate::model::objects::k8s::{CRD, DEPLOYMENT};
use crate::model::objects::olm::{
    CATALOG_SOURCE, OPERATOR_GROUP, OPERATOR_VERSION, PACKAGE_MANIFEST, SUBSCRIPTION,
};
use crate::model::plans::manifest::{created_by, reference};
use crate::model::plans::op::Step;
use crate::model::text::error::{Error, Result};
use crate::model::text::json::{items, text};
use crate::model::world::object::Kind;
use crate::runbook::checklist::{Assessment, fail, or_unknown, pass};
use crate::runbook::credential::Removal;
use crate::runbook::system::System;
use crate::runbook::{Next, leftovers, steps};

const MARKETPLACE: &str = "openshift-marketplace";
const GONE_SECONDS: u64 = 300;

#[derive(Debug, Clone, Copy)]
pub struct Operator {
    pub title: &'static str,
    /// Also the name of the phase that waits for it.
    pub package: &'static str,
    pub catalog: &'static str,
    /// For a catalog that names no default.
    pub channel: &'static str,
    pub namespace: &'static str,
}

impl Operator {
    /// A mirrored catalog has another name, so without the usual one any that has the package will do.
    fn subscription(&self, system: &System) -> Result<Value> {
        let Self { package, catalog, channel, namespace, .. } = *self;
        let usual = Catalog { name: catalog, namespace: MARKETPLACE };
        let mut subscription = super::subscription(package, channel, usual, namespace, Approval::Automatic);
        let has_usual = system.object(&CATALOG_SOURCE.at(MARKETPLACE, catalog))?.is_some();
        let offer = system.object(&PACKAGE_MANIFEST.at(MARKETPLACE, package)).ok().flatten();
        let offer = offer.map(|it| &it["status"]).filter(|it| !has_usual || it["catalogSource"] == catalog);
        for (field, offered) in [("channel", "defaultChannel"), ("source", "catalogSource")] {
            if let Some(value) = offer.and_then(|offer| offer[offered].as_str()).filter(|it| !it.is_empty()) {
                subscription["spec"][field] = value.into();
            }
        }
        Ok(subscription)
    }

    /// `is_running` tells of one that was installed without OLM.
    pub fn check(&self, system: &System, is_running: Result<bool>) -> Assessment {
        let assess = || {
            if let Some(existing) = subscribed(system, self.package)? {
                return Ok(pass(format!("{} exists", reference(existing))));
            }
            if is_running? {
                return Ok(pass("it runs already, without OLM"));
            }
            if !system.serves(&SUBSCRIPTION)? {
                return Ok(fail("this cluster has no OLM. Install the operator yourself first"));
            }
            let subscription = self.subscription(system)?;
            let catalog = super::catalog_check(system, &subscription)?;
            let detail = format!("channel {}; {}", text(&subscription["spec"]["channel"]), catalog.detail);
            Ok(Assessment { detail, ..catalog })
        };
        or_unknown(assess())
    }

    /// An existing Subscription is only waited for.
    pub fn steps(&self, system: &System, is_running: bool) -> Result<Vec<Step>> {
        let mut steps = match subscribed(system, self.package)? {
            Some(_) => Vec::new(),
            None if is_running => return Ok(Vec::new()),
            None => super::subscribe(system, self.subscription(system)?, &[self.namespace])?,
        };
        let summary = format!("Wait until OLM has installed {}", self.package);
        steps.push(steps::wait_phase(summary, self.package));
        Ok(steps)
    }

    pub fn progress(&self, system: &System) -> Result<Next> {
        super::progress(system, self.package, false)
    }

    fn version<'a>(&self, system: &System<'a>) -> Result<Option<&'a Value>> {
        subscribed(system, self.package)?.map_or(Ok(None), |it| super::version(system, it))
    }

    /// The object of this kind that the installed version suggests. `crd` is the name of its definition.
    pub fn sample(&self, system: &System, kind: &Kind, crd: &str) -> Result<Value> {
        let csv = self.version(system)?;
        let examples = csv.map_or("", |csv| text(&csv["metadata"]["annotations"]["alm-examples"]));
        let examples: Value = serde_json::from_str(examples).unwrap_or_default();
        let mut sample =
            items(&examples).find(|it| reference(it).kind == *kind).cloned().ok_or_else(|| {
                Error::failed(format!("{} suggests no {kind}", self.package))
                    .remedy(format!("Give a {kind} of your own with -f."))
            })?;
        let Some(crd) = system.object(&CRD.named(crd))? else { return Ok(sample) };
        let namespace = csv.map(|csv| csv["metadata"]["namespace"].clone()).unwrap_or_default();
        if let Some(metadata) = sample.get_mut("metadata").and_then(Value::as_object_mut) {
            metadata.shift_remove("namespace");
            if crd["spec"]["scope"] == "Namespaced" {
                metadata.insert("namespace".to_owned(), namespace);
            }
        }
        let version = text(&sample["apiVersion"]).rsplit('/').next().unwrap_or_default().to_owned();
        let served = items(&crd["spec"]["versions"]).find(|served| served["name"] == version);
        if let Some((spec, served)) = sample.get_mut("spec").zip(served) {
            prune(spec, &served["schema"]["openAPIV3Schema"]["properties"]["spec"]);
        }
        Ok(sample)
    }

    /// The OperatorGroup goes last, so it vouches for the operator after an uninstall has broken off.
    pub fn is_own(&self, system: &System, owner: &str) -> Result<bool> {
        let group = system.object(&OPERATOR_GROUP.at(self.namespace, self.package))?;
        Ok(subscribed(system, self.package)?.or(group).and_then(created_by) == Some(owner))
    }

    /// `operands` are removed once the operator can no longer bring them back. CRDs stay.
    pub fn removal(&self, system: &System, owner: &str, operands: Vec<Step>) -> Result<Removal> {
        let is_its = |name: &Value| text(name).starts_with(&format!("{}.", self.package));
        let mut steps = Vec::from_iter(subscribed(system, self.package)?.map(steps::delete));
        let installed = self.version(system)?;
        // OLM copies the versions of cluster-wide operators into every namespace.
        let is_original = |csv: &&Value| csv["metadata"]["labels"]["olm.copiedFrom"].is_null();
        let mark = format!("operators.coreos.com/{}.{}", self.package, self.namespace);
        let versions =
            system.list_metadata(&OPERATOR_VERSION, self.namespace, "")?.iter().filter(is_original).filter(
                |csv| {
                    is_its(&csv["metadata"]["name"])
                        || csv["metadata"]["labels"][&mark].is_string()
                        || installed.is_some_and(|installed| reference(installed) == reference(csv))
                },
            );
        for csv in versions {
            let is_run_by = |it: &&Value| {
                items(&it["metadata"]["ownerReferences"]).any(|owner| owner["uid"] == csv["metadata"]["uid"])
            };
            let deployments = system.list_metadata(&DEPLOYMENT, self.namespace, "")?.iter().filter(is_run_by);
            steps.push(steps::delete(csv));
            steps.extend(deployments.map(|it| steps::wait_gone(reference(it), GONE_SECONDS)));
        }
        steps.extend(operands);
        let neighbours = system.list(&SUBSCRIPTION, self.namespace, "")?;
        if neighbours.iter().any(|it| it["spec"]["name"] != self.package) {
            let note = format!("Namespace {} stays for its other operators.", self.namespace);
            return Ok(Removal { steps, notes: vec![note.into()] });
        }
        let home = leftovers::namespace(system, owner, self.namespace)?;
        match home.steps.is_empty() {
            true => steps.extend(steps::delete_created(
                system,
                owner,
                &OPERATOR_GROUP.at(self.namespace, self.package),
            )?),
            false => steps.extend(home.steps),
        }
        Ok(Removal { steps, notes: home.notes })
    }
}

/// Samples can keep a field that their CRD has dropped, which strict validation would refuse.
fn prune(value: &mut Value, schema: &Value) {
    match (value, schema["properties"].as_object()) {
        (Value::Object(fields), Some(known)) => {
            fields.retain(|key, _| {
                known.contains_key(key) || schema["x-kubernetes-preserve-unknown-fields"] == true
            });
            fields.iter_mut().for_each(|(key, field)| prune(field, &schema["properties"][key]));
        }
        (Value::Array(items), _) => items.iter_mut().for_each(|item| prune(item, &schema["items"])),
        _ => {}
    }
}
