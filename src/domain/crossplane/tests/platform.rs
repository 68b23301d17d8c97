//! The vendor's table of checks, row by row.

use super::*;
use crate::model::objects::crossplane::platform::{Answer, lookups};
use crate::model::world::object::Key;

pub fn sco(more: impl IntoIterator<Item = Value>) -> World {
    let claim = |kind, name| object("cloud.stakater.com/v1alpha1", kind, name).ready();
    let network = json!({"podCIDR": "10.128.0.0/14", "serviceCIDR": "172.30.0.0/16"});
    let config = claim("KubeStackConfig", "ksp-system/config")
        .set("spec parameters", json!({"name": "a", "network": network}));
    World::new([config, claim("KubeStackPlus", "ksp-system/plus")].into_iter().chain(more))
}

fn addon(name: &str) -> Value {
    application(name).set("metadata labels kubestack.stakater.com/addon-name", name)
}

pub fn failed_external_secret() -> Value {
    object("external-secrets.io/v1", "ExternalSecret", "crossplane-system/ghcr-helm-repo")
        .with("Ready=False/SecretSyncedError", "could not get secret data from provider")
}

#[test]
fn a_sound_platform_has_no_finding() {
    assert_eq!(report(&sco([addon("velero")])).findings, []);
}

#[test]
fn an_addon_with_a_401_affects_the_claim_even_with_no_reference_to_it() {
    let finding = only_finding(&sco([denied(addon("velero")), denied(application("not-an-addon"))]));
    assert_eq!(finding.explained_by, std::slice::from_ref(&finding.cause));
    assert_eq!(
        (&*finding.cause.name, affected(&finding)),
        ("velero", vec!["KubeStackPlus ksp-system/plus".to_owned()])
    );
}

#[test]
fn a_sealed_store_holds_addons_back() {
    let server = |name: &str| pod(&format!("stakater-openbao/{name}")).set("status phase", "Running");
    let sealed = server("openbao-0").set("metadata labels openbao-sealed", "true");
    let id = "sco.sealed/pod/stakater-openbao/openbao-0";
    assert_says(&only_finding(&sco([sealed.clone()])), id, &["is sealed", "never created"]);
    let injector = server("injector-x7").with("Ready=True/", "");
    assert_says(&only_finding(&sco([server("openbao-0"), injector])), id, &["has not unsealed"]);
    assert_eq!(report(&sco([sealed.clone(), server("openbao-1").with("Ready=True/", "")])).findings, []);
    assert_eq!(report(&sco([sealed.set("metadata creationTimestamp", JUST_NOW)])).findings, []);
}

#[test]
fn bad_storage_holds_addons_back() {
    let claim = object("v1", "PersistentVolumeClaim", "stakater-openbao/data").set("status phase", "Pending");
    let class = object("storage.k8s.io/v1", "StorageClass", "fast").set("provisioner", "csi.example");
    let on = |name: &str| claim.clone().set("spec storageClassName", name);
    let id = "crossplane.volume-pending/persistentvolumeclaim/stakater-openbao/data";
    assert_says(&only_finding(&sco([claim.clone(), class.clone()])), id, &["no default"]);
    assert_says(&only_finding(&sco([on("slow"), class.clone()])), id, &["slow does not exist"]);
    assert_says(&only_finding(&sco([on("fast"), class.clone()])), id, &["csi.example has made no volume"]);
    assert_eq!(
        report(&sco([on("fast"), class.set("volumeBindingMode", "WaitForFirstConsumer")])).findings,
        []
    );
}

#[test]
fn pending_load_balancers_blame_the_pool() {
    let pending = object("v1", "Service", "mesh/gateway").set("spec type", "LoadBalancer");
    let served = pending
        .clone()
        .set("metadata name", "old")
        .set("status loadBalancer ingress", json!([{"ip": "10.0.0.8"}]));
    let pool = |range: &str| {
        object("metallb.io/v1beta1", "IPAddressPool", "metallb/pool").set("spec addresses", json!([range]))
    };
    let finding = only_finding(&sco([pending.clone(), served.clone(), pool("10.0.0.8/32")]));
    assert_says(&finding, "sco.load-balancer/ipaddresspool/metallb/pool", &["is full", "1 of 1", "about 7"]);
    let id = "sco.load-balancer/service/mesh/gateway";
    assert_says(
        &only_finding(&sco([pending.clone(), pool("10.0.0.8/30").set("spec autoAssign", false)])),
        id,
        &["no address pool"],
    );
    assert_says(&only_finding(&sco([pending.clone(), served, pool("10.0.0.8/30")])), id, &["1 of 4"]);
    assert_says(&only_finding(&sco([pending])), id, &["MetalLB is not installed"]);
}

#[test]
fn a_lost_helm_credential_is_fixable_only_with_something_to_copy() {
    let finding = only_finding(&sco([failed_external_secret()]));
    let id = "sco.helm-credential/externalsecret/crossplane-system/ghcr-helm-repo";
    assert_says(&finding, id, &["SecretSyncedError", "force-sync"]);
    assert_eq!(finding.fix, None);
    let source = object("v1", "Secret", "openshift-gitops/ksp-up-registry-auth");
    assert!(only_finding(&sco([failed_external_secret(), source])).fix.is_some());
}

#[test]
fn the_default_issuer_needs_aws() {
    let issuer = object("cert-manager.io/v1", "ClusterIssuer", "letsencrypt");
    let solvers = json!([{"dns01": {"route53": {"secretAccessKeySecretRef": {"name": "aws-dns-creds"}}}}]);
    let silent = issuer.clone().set("spec acme solvers", solvers).with("Ready=True/Registered", "");
    for issuer in [issuer.with("Ready=False/Err", "secret \"aws-dns-creds\" not found"), silent.clone()] {
        assert_says(
            &only_finding(&sco([issuer])),
            "sco.default-issuer/clusterissuer/letsencrypt",
            &["dns.type to byo"],
        );
    }
    assert_eq!(
        report(&sco([silent.clone(), object("v1", "Secret", "cert-manager/aws-dns-creds")])).findings,
        []
    );
    assert_eq!(report(&sco([silent]).forbidding("crossplane/secrets-named/aws-dns-creds")).findings, []);
}

#[test]
fn the_claims_cidrs_must_be_the_clusters() {
    let network = |pods: &str| {
        let spec = json!({"clusterNetwork": [{"cidr": "fd01::/48"}, {"cidr": pods}], "serviceNetwork": ["172.30.0.0/16"]});
        object("config.openshift.io/v1", "Network", "cluster").set("spec", spec)
    };
    assert_eq!(report(&sco([network("10.128.0.0/14")])).findings, []);
    let finding = only_finding(&sco([network("10.132.0.0/14")]));
    assert_says(
        &finding,
        "sco.cidr/kubestackconfig/ksp-system/config",
        &["10.128.0.0/14 in the claim", "10.132.0.0/14"],
    );
    assert_eq!(finding.evidence.len(), 2);
}

#[test]
fn the_console_needs_the_public_router() {
    let mut world = sco([]);
    world.objects[0]["spec"]["parameters"]["openshiftCluster"] =
        json!({"public": {"baseUrl": "public.example.com"}});
    let id = "sco.public-router/service/openshift-ingress/router-public-a";
    assert_says(&only_finding(&world), id, &["*.public.example.com"]);
    let router =
        object("v1", "Service", "openshift-ingress/router-public-a").set("spec type", "LoadBalancer");
    world.objects.push(router.set("status loadBalancer ingress", json!([{"ip": "192.0.2.7"}])));
    assert_eq!(report(&world).findings, []);

    let probed = |answer: Result<&[&str], &str>| {
        let answer =
            answer.map(|found| found.iter().map(|ip| ip.parse().unwrap()).collect()).map_err(str::to_owned);
        world
            .clone()
            .with_items(&lookups(), [(Key::new("", "wildcard-check.public.example.com"), Answer(answer))])
    };
    let id = "sco.public-dns/service/openshift-ingress/router-public-a";
    assert_says(&only_finding(&probed(Ok(&[]))), id, &["error", "no DNS record"]);
    assert_says(&only_finding(&probed(Ok(&["192.0.2.9"]))), id, &["warning", "192.0.2.9, not at 192.0.2.7"]);
    for (answer, text) in [
        (Ok(&["192.0.2.7"][..]), "*.public.example.com points at the public router"),
        (Err("no answer"), "no answer"),
    ] {
        let report = report(&probed(answer));
        assert_eq!((report.table.json()[0]["publicDNS"].as_str(), report.findings), (Some(text), vec![]));
    }
}

#[test]
fn an_unconfigured_addon_is_expected() {
    let degraded = |name| addon(name).set("status health status", "Degraded");
    for name in ["velero", "uptime-monitoring", "source-control"] {
        let id = format!("sco.optional-addon/application/argocd/{name}");
        assert_says(&only_finding(&sco([degraded(name)])), &id, &["info", "excludedAddons"]);
    }
    assert_says(
        &only_finding(&sco([degraded("keycloak")])),
        "crossplane.failing/application/argocd/keycloak",
        &["error"],
    );
}

#[test]
fn a_chart_that_times_out_is_traced_to_its_pod_or_volume() {
    let release = object("helm.crossplane.io/v1beta1", "Release", "shop-7f")
        .set("metadata annotations crossplane.io/external-name", "db")
        .set("spec forProvider", json!({"chart": {"name": "db"}, "namespace": "team"}))
        .erring("failed to install release: context deadline exceeded");
    let config = provider_config("helm", "InjectedIdentity");
    let pod = pod("team/db-0")
        .set("metadata labels app.kubernetes.io/instance", "db")
        .with("PodScheduled=False/Unschedulable", "0/3 nodes are available: 3 Insufficient cpu.");
    let finding = only_finding(&under_claim(&[&release], &[&config, &pod]));
    assert_says(
        &finding,
        "crossplane.unschedulable/pod/team/db-0",
        &["Insufficient cpu", "Release/shop-7f → Pod/db-0"],
    );

    let pod = pod.set("spec volumes", json!([{"persistentVolumeClaim": {"claimName": "data"}}]));
    let volume = object("v1", "PersistentVolumeClaim", "team/data").set("status phase", "Pending");
    let finding = only_finding(&under_claim(&[&release], &[&config, &pod, &volume]));
    assert_says(&finding, "crossplane.volume-pending/persistentvolumeclaim/team/data", &["no default"]);
}
