//! What the vendor's guide asks of an install that uses an Argo CD of the user's own.

use super::install::Install;
use super::survey::Survey;
use crate::model::error::Result;
use crate::model::json::{items, text};
use crate::model::text::list;
use crate::runbook::scene::Scene;
use crate::runbook::{Check, olm};

pub const DEFAULT_NAMESPACE: &str = "openshift-gitops";
pub const OPERATOR_ADDON: &str = "rh-openshift-gitops-operator";
const CLUSTER_SCOPED: &str = "ARGOCD_CLUSTER_CONFIG_NAMESPACES";
const NAME: &str = "Argo CD";

impl Install {
    fn gitops_namespace(&self) -> &str {
        let named =
            self.files.plus.as_ref().and_then(|plus| plus.at("spec.parameters.gitopsNamespace").text());
        named.unwrap_or(DEFAULT_NAMESPACE)
    }

    pub fn argocd_namespace<'a>(&'a self, scene: &Scene<'a>) -> &'a str {
        scene.cx.options.argocd_namespace.as_deref().unwrap_or(self.gitops_namespace())
    }

    /// None where the platform brings the only Argo CD.
    pub fn check_argocd(&self, scene: &Scene, survey: &Survey) -> Option<Check> {
        let (namespace, flagged) = (self.gitops_namespace(), self.argocd_namespace(scene));
        let excluded = self.files.plus.as_ref()?.at("spec.parameters.excludedAddons").items();
        let is_excluded = excluded.iter().any(|addon| addon.text() == Some(OPERATOR_ADDON));
        let is_existing = survey.has_existing_argocd(self.inputs.has("brownfield"));
        Some(if namespace != flagged {
            let detail = format!(
                "the credential would go to {flagged}, and the Applications to {namespace}. Make the KubeStackPlus \
                 claim's gitopsNamespace equal to --argocd-namespace"
            );
            Check::fail(NAME, detail)
        } else if !is_existing {
            let detail = format!("none runs in {namespace} yet, and the claim excludes {OPERATOR_ADDON}");
            (is_excluded && !survey.argocd.contains(namespace)).then(|| Check::warn(NAME, detail))?
        } else if !survey.argocd.contains(namespace) {
            let found = format!("yours runs in {}, not in {namespace}", list(&survey.argocd, 3));
            match is_excluded {
                true => Check::fail(NAME, format!("{found}. Set the KubeStackPlus claim's gitopsNamespace")),
                false => Check::warn(
                    NAME,
                    format!(
                        "{found}, so SCO installs its own. To use yours, set gitopsNamespace and exclude {OPERATOR_ADDON}"
                    ),
                ),
            }
        } else if !is_excluded {
            let detail = format!(
                "yours runs in {namespace}, and SCO would install its own over it. Add {OPERATOR_ADDON} to the \
                 KubeStackPlus claim's excludedAddons"
            );
            Check::fail(NAME, detail)
        } else if namespace == DEFAULT_NAMESPACE {
            Check::pass(NAME, format!("yours in {namespace} is used"))
        } else {
            Check::or_unknown(NAME, cluster_scoped(scene, namespace))
        })
    }
}

fn cluster_scoped(scene: &Scene, namespace: &str) -> Result<Check> {
    const UNDETECTED: &str = "ksp recognises an instance only in openshift-gitops, so ask the vendor first";
    let Some(subscription) = olm::subscribed(scene, "openshift-gitops-operator")? else {
        let detail =
            format!("cannot tell whether yours in {namespace} may manage the whole cluster. {UNDETECTED}");
        return Ok(Check::warn(NAME, detail));
    };
    let mut listed = items(&subscription["spec"]["config"]["env"])
        .filter(|variable| variable["name"] == CLUSTER_SCOPED)
        .flat_map(|variable| text(&variable["value"]).split(',').map(str::trim));
    Ok(match listed.any(|entry| entry == namespace || entry == "*") {
        true => Check::warn(NAME, format!("yours in {namespace} is cluster-scoped. {UNDETECTED}")),
        false => Check::fail(
            NAME,
            format!(
                "yours in {namespace} cannot install operators or CRDs. Add its namespace to {CLUSTER_SCOPED} in \
                 spec.config.env of the GitOps operator's Subscription"
            ),
        ),
    })
}
