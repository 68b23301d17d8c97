//! What the vendor's guide asks of an install that uses an Argo CD of the user's own.

use super::install::Install;
use super::survey::Survey;
use crate::model::text::error::Result;
use crate::model::text::json::{items, text};
use crate::model::text::list;
use crate::runbook::checklist::{Assessment, fail, or_unknown, pass, warn};
use crate::runbook::olm;
use crate::runbook::system::System;

pub const DEFAULT_NAMESPACE: &str = "openshift-gitops";
pub const OPERATOR_ADDON: &str = "rh-openshift-gitops-operator";
const CLUSTER_SCOPED: &str = "ARGOCD_CLUSTER_CONFIG_NAMESPACES";

impl Install {
    fn gitops_namespace(&self) -> &str {
        let named =
            self.files.plus.as_ref().and_then(|plus| plus.at("spec.parameters.gitopsNamespace").text());
        named.unwrap_or(DEFAULT_NAMESPACE)
    }

    pub fn argocd_namespace<'a>(&'a self, system: &System<'a>) -> &'a str {
        system.cx.options.argocd_namespace.as_deref().unwrap_or(self.gitops_namespace())
    }

    /// None where the platform brings the only Argo CD.
    pub fn check_argocd(&self, system: &System, survey: &Survey) -> Option<Assessment> {
        let (namespace, flagged) = (self.gitops_namespace(), self.argocd_namespace(system));
        let excluded = self.files.plus.as_ref()?.at("spec.parameters.excludedAddons").items();
        let is_excluded = excluded.iter().any(|addon| addon.text() == Some(OPERATOR_ADDON));
        let is_existing = survey.has_existing_argocd(self.inputs.has("brownfield"));
        Some(if namespace != flagged {
            fail(format!(
                "the credential would go to {flagged}, and the Applications to {namespace}. Make the KubeStackPlus \
                 claim's gitopsNamespace equal to --argocd-namespace"
            ))
        } else if !is_existing {
            let detail = format!("none runs in {namespace} yet, and the claim excludes {OPERATOR_ADDON}");
            (is_excluded && !survey.argocd.contains(namespace)).then(|| warn(detail))?
        } else if !survey.argocd.contains(namespace) {
            let found = format!("yours runs in {}, not in {namespace}", list(&survey.argocd, 3));
            match is_excluded {
                true => fail(format!("{found}. Set the KubeStackPlus claim's gitopsNamespace")),
                false => warn(format!(
                    "{found}, so SCO installs its own. To use yours, set gitopsNamespace and exclude {OPERATOR_ADDON}"
                )),
            }
        } else if !is_excluded {
            fail(format!(
                "yours runs in {namespace}, and SCO would install its own over it. Add {OPERATOR_ADDON} to the \
                 KubeStackPlus claim's excludedAddons"
            ))
        } else if namespace == DEFAULT_NAMESPACE {
            pass(format!("yours in {namespace} is used"))
        } else {
            or_unknown(cluster_scoped(system, namespace))
        })
    }
}

fn cluster_scoped(system: &System, namespace: &str) -> Result<Assessment> {
    const UNDETECTED: &str = "ksp recognises an instance only in openshift-gitops, so ask the vendor first";
    let Some(subscription) = olm::subscribed(system, "openshift-gitops-operator")? else {
        let detail =
            format!("cannot tell whether yours in {namespace} may manage the whole cluster. {UNDETECTED}");
        return Ok(warn(detail));
    };
    let mut listed = items(&subscription["spec"]["config"]["env"])
        .filter(|variable| variable["name"] == CLUSTER_SCOPED)
        .flat_map(|variable| text(&variable["value"]).split(',').map(str::trim));
    Ok(match listed.any(|entry| entry == namespace || entry == "*") {
        true => warn(format!("yours in {namespace} is cluster-scoped. {UNDETECTED}")),
        false => fail(format!(
            "yours in {namespace} cannot install operators or CRDs. Add its namespace to {CLUSTER_SCOPED} in \
                 spec.config.env of the GitOps operator's Subscription"
        )),
    })
}
