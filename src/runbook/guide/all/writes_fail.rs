use super::sources::{ALL_SERVICES, API_SERVICES, APPLICATIONS, TERMINATING, WEBHOOKS, WORKLOADS};
use crate::domain::cluster::{Cluster, api, namespaces};
use crate::model::rule::Area;
use crate::runbook::guide::{Guide, RuleCheck, Step};

pub static GUIDE: Guide = Guide {
name: "writes-fail",
summary: "Writes or deletions fail: a webhook or an aggregated API is down",
signs: &["failed calling webhook", "failed to call webhook", "internal error occurred", "conversion webhook", "the server is currently unable to handle the request", "unable to retrieve the complete list of server apis", "stale groupversion discovery", "faileddiscoverycheck", "servicenotfound", "apiservice"],
opens_for: &[],
areas: &[Area::Api],
steps: &[
Step::check("webhooks", "Can every admission webhook that fails closed be called?", RuleCheck::by::<Cluster>(&[api::WEBHOOK]).reading_only(&[WEBHOOKS, ALL_SERVICES, WORKLOADS]))
.why("An uninstall often leaves the configuration behind, and it then refuses every write that it covers.")
.command("oc get validatingwebhookconfiguration,mutatingwebhookconfiguration"),
Step::check("aggregated", "Does every aggregated API answer?", RuleCheck::by::<Cluster>(&[api::UNAVAILABLE]).reading_only(&[API_SERVICES]))
.why("One that does not keeps every namespace from being deleted.")
.command("oc get apiservice"),
Step::check("conversion", "Does nothing complain of a conversion webhook?", RuleCheck::by::<Cluster>(&[]).and_the_rest(&[Area::Api]).reading_only(&[WORKLOADS, APPLICATIONS]))
.why("Without it, a custom resource cannot even be listed.")
.command("oc get crd NAME -o jsonpath={.spec.conversion}"),
Step::check("namespaces", "Does every deleted namespace go away?", RuleCheck::by::<Cluster>(&[namespaces::STUCK]).reading_only(&[TERMINATING]))
.why("A namespace's conditions name what is left in it.")
.command("oc get namespace --field-selector status.phase=Terminating -o yaml"),
],
};
