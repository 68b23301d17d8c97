use serde_json::json;

use super::{signer::REQUESTS, *};
use crate::demo::{
    Scenario,
    json::{Fields, decode},
    tests::world,
};

fn run_to_rest(world: &World) {
    world.hurry(true);
    settle(world);
}

fn pending(world: &World) -> Vec<Arc<serde_json::Value>> {
    world.store.list(REQUESTS).into_iter().filter(|request| !request.is("Approved")).collect()
}

#[test]
fn applications_and_the_claim_recover_only_with_a_matching_login() {
    let (world, _dir) = world(Scenario::Broken);
    let applications = || world.store.list("Application.argoproj.io");
    let failing = |text: &str| {
        applications().iter().filter(|one| one.text("/status/conditions/0/message").contains(text)).count()
    };
    let claim_is_ready = || world.store.list("KubeStackPlus.cloud.stakater.com")[0].is("Ready");
    let secret = world.store.get("Secret", "openshift-gitops", "ksp-up-registry-auth").unwrap();
    let refresh_with = |data| {
        world.store.patch(&secret, &json!({"stringData": data}));
        for application in applications() {
            let refresh = json!({"metadata": {"annotations": {"argocd.argoproj.io/refresh": "hard"}}});
            world.store.patch(&application, &refresh);
        }
        run_to_rest(&world);
    };

    refresh_with(json!({}));
    assert_eq!((failing("401"), claim_is_ready()), (20, false));
    refresh_with(json!({"url": "ghcr.io/stakater", "password": "wrong"}));
    assert_eq!((failing("error logging into"), claim_is_ready()), (20, false));
    refresh_with(json!({"password": secret.secret("password")}));
    assert_eq!((failing("Failed last sync attempt"), claim_is_ready()), (1, false));
    let given_up = world.store.get("Application.argoproj.io", "openshift-gitops", "keycloak").unwrap();
    world.store.patch(&given_up, &json!({"operation": {"sync": {}}}));
    run_to_rest(&world);
    assert_eq!((failing("error"), claim_is_ready()), (0, true));
    assert!(applications().iter().all(|one| one.annotation("argocd.argoproj.io/refresh").is_empty()));
}

#[test]
fn a_machine_joins_in_two_waves() {
    let (world, _dir) = world(Scenario::Fresh);
    world.store.delete(&world.store.get("Node", "", "worker-1").unwrap());
    world.play("csr", "client-request", &json!({"node": "worker-1"})).unwrap();
    run_to_rest(&world);
    assert!(world.store.get("Node", "", "worker-1").is_none(), "nothing was approved");

    let client = pending(&world).remove(0);
    world.store.set_condition(&client, "Approved", true, "Test", "");
    run_to_rest(&world);
    assert!(
        decode(world.store.find(&client).unwrap().text("/status/certificate")).contains("BEGIN CERTIFICATE")
    );
    assert_eq!(
        world.store.get("Node", "", "worker-1").unwrap().text("/status/addresses/0/address"),
        "10.0.0.21"
    );
    let signers: Vec<_> =
        pending(&world).iter().map(|request| request["spec"]["signerName"].clone()).collect();
    assert_eq!(signers, ["kubernetes.io/kubelet-serving"]);
}

#[test]
fn a_restart_keeps_the_old_pod_until_the_new_one_is_ready() {
    let (world, _dir) = world(Scenario::Healthy);
    let deployment =
        || world.store.get("Deployment.apps", "openshift-gitops", "openshift-gitops-repo-server").unwrap();
    let pods = || {
        let all = world.store.list("Pod").into_iter();
        all.filter(|pod| pod.name().starts_with(deployment().name())).collect::<Vec<_>>()
    };
    let old = pods().remove(0);
    let restart = |at| {
        let annotations = json!({"kubectl.kubernetes.io/restartedAt": at});
        world
            .store
            .patch(&deployment(), &json!({"spec": {"template": {"metadata": {"annotations": annotations}}}}));
    };

    restart("first");
    deployments::react(&world);
    assert_eq!((pods().len(), deployment()["status"]["unavailableReplicas"].as_u64()), (2, Some(1)));
    restart("second");
    run_to_rest(&world);
    assert_eq!(pods().len(), 1);
    assert!(pods()[0].is("Ready") && pods()[0].uid() != old.uid());
    assert_eq!(deployment()["status"]["observedGeneration"], 3);
}
