//! The two claims.

use ipnet::IpNet;

use super::Report;
use crate::model::input::yaml::{Document, Field};
use crate::runbook::sco::{NAMESPACE, VARIANTS};
use crate::runbook::stackit::overlap;

fn common<'a>(claim: &'a Document, report: &mut Report) -> Field<'a> {
    report.0.extend(claim.root().unknown_keys(&["apiVersion", "kind", "metadata", "spec", "status"]));
    let (version, wanted) = (claim.at("apiVersion"), "cloud.stakater.com/v1alpha1");
    if report.required(&version, wanted).is_some() {
        report.valid(&version, |version| version.starts_with("cloud.stakater.com/"), wanted);
    }
    report.name(&claim.at("metadata.name"));
    report.one_of(&claim.at("metadata.namespace"), &[NAMESPACE]);
    report.mapping(&claim.at("spec"), &["parameters", "providerConfigRef", "managementPolicies"]);
    let parameters = claim.at("spec.parameters");
    report.required(&parameters.key("platform"), "ocp");
    if parameters.key("platform").text().is_some_and(|platform| platform != "ocp") {
        report.warning(&parameters.key("platform"), "only ocp is documented for OpenShift");
    }
    report.one_of(&parameters.key("variant"), &VARIANTS);
    parameters
}

pub fn config(claim: &Document, report: &mut Report) {
    let parameters = common(claim, report);
    let known =
        ["name", "domain", "platform", "variant", "namespaces", "network", "openshiftCluster", "certificate"];
    report.mapping(&parameters, &known);
    report.name(&parameters.key("name"));
    report.domain(&parameters.key("domain"));
    if !parameters.key("variant").is_set() {
        report.warning(
            &parameters.key("variant"),
            "with no variant, scobasic is installed. Name the one you mean",
        );
    }
    report.mapping(&parameters.key("namespaces"), &["platform", "monitoring", "logging"]);
    parameters.key("namespaces").entries().iter().for_each(|(_, namespace)| report.name(namespace));

    let network = parameters.key("network");
    report.mapping(&network, &["clusterDomain", "podCIDR", "serviceCIDR"]);
    let [pods, services] = ["podCIDR", "serviceCIDR"].map(|key| {
        report.valid(
            &network.key(key),
            |cidr| cidr.parse::<IpNet>().is_ok(),
            "a CIDR, such as 10.128.0.0/14",
        );
        network.key(key).text()?.parse::<IpNet>().ok()
    });
    if pods.zip(services).is_some_and(|(pods, services)| overlap(pods, services)) {
        report.error(
            &network.key("serviceCIDR"),
            "it overlaps podCIDR. Copy both from `oc get network cluster -o yaml`",
        );
    }

    let certificate = parameters.key("certificate");
    report.mapping(&certificate, &["type", "clusterIssuer", "privateCA"]);
    let is_own = |part: &str| parameters.key(part).key("type").text() == Some("byo");
    if parameters.key("variant").text() == Some("scobasic") && !(is_own("certificate") && is_own("dns")) {
        let message =
            "on your own domain, set certificate.type and dns.type to byo, or no certificate is ever issued";
        report.warning(&certificate, message);
    }
}

pub fn plus(claim: &Document, report: &mut Report) {
    let parameters = common(claim, report);
    report.mapping(&parameters, &["variant", "platform", "server", "excludedAddons", "gitopsNamespace"]);
    report.required(&parameters.key("variant"), "the KubeStackConfig claim's variant");
    report.list(&parameters.key("excludedAddons"));
    if parameters.key("gitopsNamespace").is_set() {
        report.name(&parameters.key("gitopsNamespace"));
    }
    let provider = claim.at("spec.providerConfigRef.name");
    if !provider.is_set() {
        report.warning(&provider, "the vendor's guide requires this field. Set it to kubernetes-provider");
    }
}
