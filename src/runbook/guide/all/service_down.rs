use super::sources::{ALL_SERVICES, ROUTES, WORKLOADS};
use crate::domain::cluster::{Cluster, network, policies};
use crate::model::rule::Area;
use crate::runbook::guide::{Guide, RuleCheck, Step};

pub static GUIDE: Guide = Guide {
    name: "service-down",
    summary: "A Service, Route or Ingress does not answer",
    signs: &[
        "no endpoints available",
        "503 service unavailable",
        "502 bad gateway",
        "no healthy upstream",
        "hostalreadyclaimed",
        "extendedvalidationfailed",
        "networkpolicy",
        "does not have any active endpoint",
    ],
    opens_for: &[],
    areas: &[Area::Network],
    steps: &[
        Step::check(
            "admitted",
            "Does a router serve each Route and Ingress?",
            RuleCheck::by::<Cluster>(&[network::NOT_ADMITTED]).reading_only(&[ROUTES]),
        )
        .why("An older Route with the same host wins, and an Ingress needs a class that exists.")
        .command("oc get route,ingress -A"),
        Step::check(
            "backend",
            "Does each name a Service and a port that exist?",
            RuleCheck::by::<Cluster>(&[network::BACKEND]).reading_only(&[ROUTES, ALL_SERVICES]),
        )
        .why("A Route's targetPort is the name of the Service's port, or the pod's number.")
        .command("oc describe route ROUTE -n NAMESPACE"),
        Step::check(
            "selector",
            "Does each Service select its pods, on a port that they have?",
            RuleCheck::by::<Cluster>(&[network::SELECTOR, network::PORT]).reading_only(&[
                ALL_SERVICES,
                WORKLOADS,
                ROUTES,
            ]),
        )
        .why("Nothing reports a selector that matches no pod.")
        .command("oc get endpointslice -n NAMESPACE"),
        Step::check(
            "pods",
            "Is a pod behind each Service ready?",
            RuleCheck::by::<Cluster>(&[network::NO_PODS]).reading_only(&[ALL_SERVICES, WORKLOADS]),
        )
        .why("Only ready pods get traffic.")
        .command("oc get pods -n NAMESPACE -l SELECTOR"),
        Step::check(
            "policy",
            "Do the NetworkPolicies let the traffic through?",
            RuleCheck::by::<Cluster>(&[policies::POLICY]).reading(&[ROUTES, ALL_SERVICES, WORKLOADS]),
        )
        .why("Once a policy selects a pod, all that no policy allows is dropped without a word.")
        .command("oc describe networkpolicy -n NAMESPACE"),
        Step::check(
            "address",
            "Does each Service of type LoadBalancer have its address?",
            RuleCheck::by::<Cluster>(&[]).and_the_rest(&[Area::Network]).reading_only(&[ALL_SERVICES]),
        )
        .why("It needs a cloud controller or MetalLB to give it one.")
        .command("oc get service -A --field-selector spec.type=LoadBalancer"),
    ],
};
