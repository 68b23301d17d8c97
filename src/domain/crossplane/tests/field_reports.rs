//! Public bug reports, each reduced to a small state. The reductions and answers are model-labelled.

use super::*;

const NO_ADDRESSES: &str = "cannot compose resources: cannot run Composition pipeline step \"run\": cannot run \
    Function \"function-dummy\": rpc error: code = Unavailable desc = last resolver error: produced zero addresses";
const SCC: &str = "pods \"p-\" is forbidden: unable to validate against any security context constraint: \
    [spec.containers[0].securityContext.runAsUser: Invalid value: 2000: must be in the ranges: [1000, 1999]]";

fn warning(about: &Value, reason: &str, message: &str) -> Value {
    object("v1", "Event", "default/event")
        .set("type", "Warning")
        .set("reason", reason)
        .set("message", message)
        .set("involvedObject", reference(about))
}

fn unhealthy(package: Value) -> Value {
    package.with("Healthy=False/UnhealthyPackageRevision", "Package runtime health is \"False\"")
}

/// crossplane-contrib/function-auto-ready#29
#[test]
fn a_child_with_no_conditions_is_waited_for_in_vain() {
    let env = object("apiextensions.crossplane.io/v1beta1", "EnvironmentConfig", "shop-7f")
        .set("metadata annotations crossplane.io/composition-resource-name", "env");
    for names in ["env", "a, env", "a, b, and env", "env and a", "a, b, env, and 4 more"] {
        let parent = composite("shop-x", &[&env]).creating(&format!("Unready resources: {names}"));
        let finding = only_finding(&world([claim(&parent), parent, env.clone()]));
        assert_says(&finding, "crossplane.never-ready/xshop/shop-x", &["readinessChecks", "will not help"]);
    }
    let parent = composite("shop-x", &[&env]).creating("Unready resources: environment");
    assert_eq!(only_finding(&world([parent, env.clone()])).id.rule(), "crossplane.not-ready");
    assert_eq!(report(&world([composite("shop-x", &[&env]).ready(), env])).findings, []);
}

/// crossplane/crossplane#6657
#[test]
fn a_claim_that_lags_its_composite_is_stale_after_a_while() {
    let parent = composite("shop-x", &[]).ready();
    let finding = only_finding(&world([claim(&parent), parent.clone(), deployment("crossplane", 1)]));
    assert_says(&finding, "crossplane.stale-claim/shop/team/shop", &["warning", "no child is at fault"]);
    assert_eq!(finding.fix.unwrap().summary, "Restart Crossplane");
    let fresh = parent.at(JUST_NOW, "Ready=True/Available", "");
    assert_eq!(report(&world([claim(&fresh), fresh])).findings, []);
}

/// crossplane/crossplane#6247 and #5469
#[test]
fn a_resolver_error_points_to_the_functions_pod() {
    let parent = composite("shop-x", &[]).erring(NO_ADDRESSES);
    let with = |more: &[Value]| {
        let function = [
            package("Function", "function-dummy", "r.example/dummy:v1"),
            revision("Function", "function-dummy"),
        ];
        world([claim(&parent), parent.clone()].into_iter().chain(function).chain(more.iter().cloned()))
    };
    let waiting = json!([{"name": "main", "image": "r.example/dumy:v1", "state": {"waiting": {"reason": "ImagePullBackOff"}}}]);
    let pod = pod("crossplane-system/dummy-x")
        .set("metadata labels app", "function-dummy-1a2b3c")
        .set("status containerStatuses", waiting);
    let finding = only_finding(&with(&[deployment("function-dummy-1a2b3c", 0), pod]));
    assert_says(
        &finding,
        "crossplane.image-pull/pod/crossplane-system/dummy-x",
        &["r.example/dumy:v1", "DNS"],
    );
    assert_eq!(affected(&finding), ["Function function-dummy", "Shop team/shop", "XShop shop-x"]);

    let finding = only_finding(&with(&[deployment("function-dummy-1a2b3c", 1)]));
    assert_says(&finding, "crossplane.function-down/function/function-dummy", &["error", "elsewhere"]);
    let starting = composite("shop-x", &[]).at(JUST_NOW, "Synced=False/ReconcileError", NO_ADDRESSES);
    assert_says(
        &only_finding(&world([starting])),
        "crossplane.function-down/function/function-dummy",
        &["warning"],
    );
}

/// crossplane-contrib/function-kcl#211
#[test]
fn ready_does_not_hide_a_pipeline_that_times_out() {
    let message = "cannot run Function \"kcl-function\": rpc error: code = DeadlineExceeded";
    let parent = composite("shop-x", &[]).ready().erring("cannot compose resources");
    let event = warning(&parent, "ComposeResources", message);
    for objects in [vec![parent.clone(), event], vec![parent.clone().erring(message)]] {
        let id = "crossplane.function-timeout/function/kcl-function";
        assert_says(&only_finding(&world(objects)), id, &["error", "no longer applied", "DeadlineExceeded"]);
    }
    assert_says(&only_finding(&world([parent])), "crossplane.failing/xshop/shop-x", &["no longer syncs"]);
}

/// crossplane/crossplane#3264 and #2080
#[test]
fn openshift_rejects_a_fixed_uid() {
    let rejected = |name| deployment(name, 0).with("ReplicaFailure=True/FailedCreate", SCC);
    let provider = unhealthy(package("Provider", "helm", "r.example/helm:v1"));
    let finding = only_finding(&world([provider, revision("Provider", "helm"), rejected("helm-1a2b3c")]));
    let id = "crossplane.scc/deployment/crossplane-system/helm-1a2b3c";
    assert_says(&finding, id, &["UID 2000", "no pull problem", "DeploymentRuntimeConfig"]);
    assert_eq!(affected(&finding), ["Provider helm"]);
    let finding = only_finding(&World::new([rejected("crossplane")]));
    assert_says(
        &finding,
        "crossplane.scc/deployment/crossplane-system/crossplane",
        &["securityContextCrossplane"],
    );
}

/// crossplane/crossplane#6137
#[test]
fn a_refused_package_outranks_healthy() {
    use base64::prelude::{BASE64_STANDARD, Engine};
    let provider = package("Provider", "kafka", "ghcr.io/org/kafka:v1")
        .set("spec packagePullSecrets", json!([{"name": "pull"}]))
        .with(
            "Installed=False/UnpackingPackage",
            "cannot unpack package: GET https://ghcr.io/v2/: 401 Unauthorized",
        );
    let secret = |host: &str| {
        let file = BASE64_STANDARD.encode(json!({"auths": {host: {}}}).to_string());
        object("v1", "Secret", "crossplane-system/pull").set("data .dockerconfigjson", file)
    };
    let (of_secret, of_package) =
        ("crossplane.package-pull/secret/crossplane-system/pull", "crossplane.package-pull/provider/kafka");
    assert_says(
        &only_finding(&world([provider.clone()])),
        of_secret,
        &["does not exist", "Healthy=True is older"],
    );
    assert_says(
        &only_finding(&world([provider.clone(), secret("quay.io")])),
        of_secret,
        &["no login for ghcr.io"],
    );
    assert_says(
        &only_finding(&world([provider.clone(), secret("ghcr.io")])),
        of_package,
        &["gone or private"],
    );
    let unread = world([provider]).forbidding("crossplane/pull-secret/crossplane-system/pull");
    assert_says(&only_finding(&unread), of_package, &["could not be read"]);
}

/// crossplane/crossplane#2219
#[test]
fn two_providers_of_one_package_are_both_named() {
    let conflict = "cannot establish control of object: a.gcp.io is already controlled by ProviderRevision old-1a2b3c (UID 1)";
    let new_revision = revision("Provider", "new").with("RevisionHealthy=False/UnhealthyPackageRevision", "");
    let event = warning(&new_revision, "SyncPackage", conflict);
    for (image, events) in [("r.example/gcp:v2", None), ("mirror.example/gcp:v2", Some(event))] {
        let providers =
            [package("Provider", "old", "r.example/gcp:v1"), unhealthy(package("Provider", "new", image))];
        let finding = only_finding(&world(providers.into_iter().chain([new_revision.clone()]).chain(events)));
        assert_says(
            &finding,
            "crossplane.duplicate-package/provider/new",
            &["new and old", "Never delete the CRDs"],
        );
        assert_eq!((affected(&finding), finding.fix), (vec!["Provider old".to_owned()], None));
    }
}

/// crossplane-contrib/provider-kubernetes#24
#[test]
fn a_binding_without_the_hash_is_the_cause() {
    let message = "observe failed: namespaces \"a\" is forbidden: User \
        \"system:serviceaccount:crossplane-system:provider-kubernetes-0a1b2c3d4e5f\" cannot get resource \"namespaces\"";
    let objects = ["a", "b"].map(|name| wrapper(name, &object("v1", "Namespace", name)).erring(message));
    let subjects =
        json!([{"kind": "ServiceAccount", "namespace": "crossplane-system", "name": "provider-kubernetes"}]);
    let binding =
        object("rbac.authorization.k8s.io/v1", "ClusterRoleBinding", "admin").set("subjects", subjects);
    let finding = only_finding(&under_claim(&[&objects[0], &objects[1]], &[&binding]));
    assert_says(
        &finding,
        "crossplane.provider-rights/clusterrolebinding/admin",
        &["DeploymentRuntimeConfig"],
    );
    assert_eq!(affected(&finding), ["Object a", "Object b", "Shop team/shop"]);
    assert_eq!(only_finding(&under_claim(&[&objects[0]], &[])).cause.kind.kind, "ServiceAccount");
}

/// crossplane-contrib/provider-kubernetes#421
#[test]
fn a_throttled_composite_names_the_noisy_child() {
    let child = object("kubernetes.crossplane.io/v1alpha2", "Object", "app").ready();
    for from in ["Object/app (default)", "Object/app. Allowing events periodically.", "Object/app"] {
        let parent = composite("shop-x", &[&child])
            .creating("Unready resources: app")
            .with("Responsive=False/WatchCircuitOpen", &format!("Too many watch events from {from}"));
        let finding = only_finding(&world([claim(&parent), parent, child.clone()]));
        assert_says(&finding, "crossplane.throttled/object/app", &["warning", "periodic reconcile"]);
    }
}

/// crossplane/crossplane#5290. The two other misreadings, #6365 and #5363, are among the tree's tests.
#[test]
fn unknown_is_not_true_and_keeps_its_message() {
    let base = package("Configuration", "base", "r.example/base:v1")
        .with("Healthy=Unknown/UnknownPackageRevisionHealth", "incompatible dependencies: [a]");
    assert_says(
        &only_finding(&world([base])),
        "crossplane.failing/configuration/base",
        &["incompatible dependencies"],
    );
}

#[test]
fn a_function_that_is_not_installed_is_named() {
    let message = "cannot compose resources: cannot run Composition pipeline step \"a\": cannot get gRPC client \
                   connection for Function \"function-kcl\": cannot find an active FunctionRevision";
    let other = package("Function", "other", "r.example/other:v1");
    let objects = [composite("shop-x", &[]).erring(message), other, revision("Function", "other")];
    let id = "crossplane.function-down/function/function-kcl";
    assert_says(&only_finding(&world(objects)), id, &["error", "is not installed"]);
}

#[test]
fn an_unserved_kind_is_traced_to_its_inactive_definition() {
    let definition = |state: Value| {
        object("apiextensions.crossplane.io/v1alpha1", "ManagedResourceDefinition", "queues.nowhere.org")
            .set("spec", json!({"group": "nowhere.org", "names": {"kind": "Queue"}, "state": state}))
    };
    let referring = composite("shop-x", &[&object("nowhere.org/v1", "Queue", "q")]).creating("");
    let failing =
        composite("shop-x", &[]).erring("no matches for kind \"Queue\" in version \"nowhere.org/v1\"");
    for parent in [referring, failing] {
        let id = "crossplane.inactive-kind/managedresourcedefinition/queues.nowhere.org";
        let finding = only_finding(&world([parent.clone(), definition(Value::Null)]));
        assert_says(&finding, id, &["error", "ManagedResourceActivationPolicy"]);
        assert_ne!(only_finding(&world([parent, definition("Active".into())])).id.0, id);
    }
}
