//! The guides as data, and the ways to one of them.

use std::collections::BTreeSet;

use proptest::prelude::*;

use super::*;

#[test]
#[rustfmt::skip]
fn an_error_message_finds_its_guide() {
    let cases = [
        ("node-not-joining", r#"Error from server: Get "https://10.0.0.22:10250/containerLogs/a/b/c": remote error: tls: internal error"#),
        ("node-not-joining", "csr-8b2mq Approved,Failed SignerValidationFailure"),
        ("argocd-401", "ComparisonError: Failed to load target state: failed to generate manifest for source 1 of 1: response status code 401: unauthorized"),
        ("registry-auth", "Failed to pull image: failed to authorize: failed to fetch anonymous token: 401 Unauthorized"),
        ("claim-not-ready", "Unready resources: env"),
        ("claim-not-ready", r#"cannot run Function \"function-dummy\": rpc error: code = Unavailable desc = name resolver error: produced zero addresses"#),
        ("claim-not-ready", "cannot run Function \"kcl-function\": rpc error: code = DeadlineExceeded desc = context deadline exceeded"),
        ("claim-not-ready", "objects is forbidden: User \"system:serviceaccount:crossplane-system:provider-kubernetes-1a2b\" cannot get resource"),
        ("claim-not-ready", "Too many watch events from Object/app (default)"),
        ("provider-timeout", "unable to validate against any security\n  context constraint: runAsUser: Invalid value: 2000"),
        ("provider-timeout", "cannot unpack package: GET https://ghcr.io/v2/: 401 Unauthorized"),
        ("provider-timeout", "cannot establish control of object: already controlled by ProviderRevision old-1"),
        ("storage", "0/3 nodes are available: pod has unbound immediate PersistentVolumeClaims"),
        ("helm-timeout", "Error: INSTALLATION FAILED: timed out waiting for the condition"),
        ("brownfield", "invalid cluster state: KubeStackPlus exists without KubeStackConfig"),
        ("dns-tls", "dial tcp: lookup console-openshift-console.apps.a.example.com: no such host"),
        ("stuck-deleting", "Some content in the namespace has finalizers remaining"),
        ("bootstrap-stuck", r#"ignition[532]: GET error: Get "https://api-int.a.example.com:22623/config/master": no such host"#),
        ("jumpstarter-not-ready", r#"rejectedIdentifier: Cannot issue for "jumpstarter-controller": Domain name needs at least one dot"#),
        ("jumpstarter-unreachable", "http: TLS handshake error: first record does not look like a TLS handshake"),
        ("jumpstarter-unreachable", "exporterStatus: AfterLeaseHookFailed"),
        ("certificate-not-issued", "Waiting for DNS-01 challenge propagation: DNS record for \"x.apps.a.example.com\" not yet propagated"),
        ("ccm-csi", "panic: runtime error: invalid memory address or nil pointer dereference"),
        ("gpu-not-ready", "0/7 nodes are available: 7 Insufficient nvidia.com/gpu."),
        ("gpu-not-ready", "gpu"),
        ("workload-down", "OOMKilled"),
        ("workload-down", "exceeded quota"),
        ("workload-down", "0/3 nodes are available: 3 Insufficient cpu."),
        ("writes-fail", "failed calling webhook"),
        ("writes-fail", r#"Internal error occurred: failed calling webhook "a.b": failed to call webhook: context deadline exceeded"#),
        ("service-down", "503 Service Unavailable"),
        ("update-stuck", "Cannot evict pod as it would violate the pod's disruption budget."),
        ("operator-degraded", "ClusterOperatorDegraded"),
        ("olm-install", "constraints not satisfiable: no operators found in package x"),
        ("storage", "Multi-Attach error for volume"),
        ("dns-tls", "Wildcard"),
        ("ccm-csi", "ccm.cloud-config/kube-system/stackit-cloud-controller-manager"),
    ];
    let found = cases.map(|(name, message)| (name, search(message).first().map(|guide| guide.name), message));
    let misses: Vec<_> = found.iter().filter(|(name, found, _)| *found != Some(name)).collect();
    assert!(misses.is_empty(), "{misses:#?}");
    assert!(search("the quick brown fox jumps over the lazy dog").is_empty());
}

#[test]
fn every_rule_opens_a_guide_that_has_a_step_for_it() {
    use crate::model::rule::{FindingId, Rule};
    use crate::runbook::guide::{Method, Step, for_finding};
    let mut misses = Vec::new();
    for rule in crate::model::rule::all() {
        let takes = |step: &Step| matches!(step.method, Method::Check(it) if it.rules.contains(&rule) || it.rest.contains(&rule.area));
        let id = FindingId::new(rule, "x");
        let guide = for_finding(&id);
        if !guide.is_some_and(|it| it.steps.iter().any(takes) && search(&id.0).first() == Some(&it)) {
            misses.push(format!("{rule} opens {:?}", guide.map(|it| it.name)));
        }
    }
    assert_eq!(misses, [""; 0]);
    let opened = |rule: Rule| for_finding(&FindingId::new(rule, "x")).unwrap().name;
    assert_eq!(opened(crate::domain::argocd::rule::CREDENTIAL_URL), "argocd-401");
    assert_eq!(opened(crate::domain::jumpstarter::lab::EXPORTER_STUCK), "jumpstarter-unreachable");
}

#[test]
fn every_step_is_whole() {
    for guide in ALL {
        let mut earlier = BTreeSet::new();
        assert!(guide.signs.iter().all(|sign| *sign == sign.to_lowercase()), "{}", guide.name);
        for step in guide.steps {
            assert!(step.after.is_none_or(|id| earlier.contains(id)) && earlier.insert(step.id), "{step:?}");
            assert!(
                !step.why.is_empty() && !step.command.is_empty() && step.question.ends_with('?'),
                "{step:?}"
            );
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(8), cases: 64, ..ProptestConfig::default() })]

    #[test]
    fn a_sign_is_found_whatever_surrounds_it(before in "\\PC{0,40}", after in "\\PC{0,40}", at in 0..ALL.len()) {
        let message = format!("{before} {} {after}", ALL[at].signs[0].to_uppercase().replace(' ', "\n\t"));
        prop_assert!(search(&message).contains(&ALL[at]));
    }
}
