//! `install sco` with the real Helm, a real registry and the real API server. The test plays the controllers.

mod site;

use std::process::{Command, Stdio};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use self::site::{CONFIG, KEY, PASSWORD, PLUS, Site};
use crate::support::eventually;

const UNSEAL_KEY: &str = "secret/openbao-unseal-key -n stakater-openbao";

fn data(secret: &Value, key: &str) -> String {
    String::from_utf8(BASE64_STANDARD.decode(secret["data"][key].as_str().unwrap()).unwrap()).unwrap()
}

fn summaries(result: &Value) -> Vec<&str> {
    result["steps"].as_array().unwrap().iter().map(|step| step["summary"].as_str().unwrap()).collect()
}

#[test]
#[ignore = "needs control-plane, helm, docker-registry, htpasswd"]
fn a_clean_install_then_each_row_of_the_brownfield_table_then_an_uninstall() {
    let site = Site::start();
    let (plane, wait) = (&site.plane, "Wait until both claims are Ready");
    let [config, plus] =
        ["Apply KubeStackConfig ksp-system/a-config", "Apply KubeStackPlus ksp-system/a-package"];

    site.install_with_controllers("--yes")
        .exits(0)
        .says("✓ Registry")
        .says("KubeStackPlus ksp-system/a-package is Ready");
    let credential = plane.get("secret/ksp-up-registry-auth -n openshift-gitops");
    assert!(data(&credential, "url").ends_with("/sco") && data(&credential, "password") == PASSWORD);
    assert_eq!(credential["metadata"]["labels"]["argocd.argoproj.io/secret-type"], "repository");
    assert_eq!(plane.get("environmentconfig/cluster-defaults")["data"]["seal"]["type"], "static");
    let journal = site.upkeel.journal();
    assert!(
        ![PASSWORD, KEY]
            .iter()
            .any(|secret| journal.contains(secret) || journal.contains(&BASE64_STANDARD.encode(secret)))
    );

    let installed = site.fingerprint();
    site.install("").exits(0).says("Nothing to do");
    site.edit("extra-secrets", KEY, &KEY.replace("MDEy", "eHl6"));
    site.edit("kubestack-plus-claim", "excludedAddons: []", "excludedAddons: [velero]");
    site.install("--yes").exits(0).says("--force applies the file");
    assert_eq!(site.fingerprint(), installed);
    site.install("--yes --force").exits(0).says("never overwritten").says("+     - velero");
    assert_eq!(plane.get(PLUS)["spec"]["parameters"]["excludedAddons"], json!(["velero"]));
    assert_eq!(data(&plane.get(UNSEAL_KEY), "current"), KEY);
    site.edit("kubestack-plus-claim", "  providerConfigRef:", "  surprise: 1\n  providerConfigRef:");
    site.install("--yes --force").exits(1).says("surprise");
    site.edit("kubestack-plus-claim", "  surprise: 1\n", "");

    site.delete(PLUS);
    assert_eq!(summaries(&site.install_with_controllers("--yes -o json").exits(0).json()), [plus, wait]);
    site.delete(CONFIG);
    let invalid = site.fingerprint();
    site.install("--yes --force").exits(1).says("oc delete kubestackplus a-package");
    assert_eq!(site.fingerprint(), invalid);
    site.delete(PLUS);
    assert_eq!(
        summaries(&site.install_with_controllers("--yes -o json").exits(0).json()),
        [config, plus, wait]
    );

    // The claim vanishes at once, and its composite lingers.
    let composite =
        json!({"apiVersion": "cloud.stakater.com/v1alpha1", "kind": "XKubeStackPlus", "name": "x"});
    let metadata = json!({"name": "x", "finalizers": ["composite.apiextensions.crossplane.io"]});
    plane.apply(&[
        json!({"apiVersion": composite["apiVersion"], "kind": composite["kind"], "metadata": metadata}),
    ]);
    plane.patch(PLUS, json!({"spec": {"resourceRef": composite}}));
    site.upkeel.run("uninstall sco --yes").exits(2).says("all tenants").says("--confirm a");
    site.upkeel.run("uninstall sco --yes --confirm b").exits(2);
    assert!(site.has(PLUS));
    let held = site.upkeel.run("uninstall sco --yes --confirm a --timeout 1s").exits(1);
    held.says("finalizer composite.apiextensions.crossplane.io holds it");
    assert!(!site.has(PLUS) && site.has(CONFIG));
    site.upkeel.console("uninstall sco").shows("Type a to go ahead").press("a\r").shows("Done: Uninstall");
    assert!(!site.has("namespace/ksp-system") && site.has(UNSEAL_KEY));
    site.upkeel.run("uninstall sco").exits(0).says("Nothing to do");

    // Without upkeel's note, what is left is somebody else's partial install.
    site.install("--dry-run").exits(0).says("Install ksp-system");
    site.delete("configmap/upkeel-sco-install -n kube-system");
    let partial = site.fingerprint();
    site.install("--yes").exits(1).says("lacks ksp-system").says("--brownfield");
    assert_eq!(site.fingerprint(), partial);
    site.install_with_controllers("--yes --brownfield").exits(0).never_says("Install Crossplane");
}

#[test]
#[ignore = "needs control-plane, helm, docker-registry, htpasswd"]
fn a_wrong_password_a_timeout_and_a_kill_all_end_in_one_install() {
    let site = Site::start();
    let (plane, bare) = (&site.plane, site.fingerprint());

    site.edit("registry-secret", PASSWORD, "mistyped-word");
    site.install("--yes").exits(1).says("refuses the user name and password").never_says("mistyped-word");
    site.edit("registry-secret", "mistyped-word", PASSWORD);
    site.install("").exits(2).says("helm upgrade --install crossplane");
    site.install("--yes --readonly").exits(1);
    plane.grant(json!([{"apiGroups": ["*"], "resources": ["*"], "verbs": ["get", "list", "watch"]}]));
    let limited = plane.dir().join("limited.kubeconfig");
    site.install(&format!("--yes --kubeconfig {}", limited.display())).exits(1).says("need cluster-admin");
    site.install("--dry-run out").exits(0);
    assert!(site.path("out/crossplane/crossplane/templates/all.yaml").is_file());
    for file in std::fs::read_dir(site.path("out/manifests")).unwrap() {
        assert!(
            !std::fs::read_to_string(file.unwrap().path())
                .unwrap()
                .contains(&BASE64_STANDARD.encode(PASSWORD))
        );
    }
    assert_eq!(site.fingerprint(), bare);

    plane.apply_text(
        "{apiVersion: v1, kind: Namespace, metadata: {name: crossplane-system}}\n---\n\
         {apiVersion: v1, kind: ServiceAccount, metadata: {name: default, namespace: crossplane-system}}\n---\n\
         {apiVersion: v1, kind: Pod, metadata: {name: crossplane-0, namespace: crossplane-system}, \
          spec: {containers: [{name: c, image: 'registry.invalid/crossplane:1'}]}}\n---\n\
         {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: cache, namespace: crossplane-system}, \
          spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}"
            .replace("{apiVersion", "# object\n{apiVersion")
            .as_str(),
    );
    let state = json!({"waiting": {"reason": "ImagePullBackOff"}});
    let container = json!({"name": "c", "image": "registry.invalid/crossplane:1", "imageID": "", "ready": false, "restartCount": 0, "state": state});
    plane.set_status("pod/crossplane-0 -n crossplane-system", json!({"containerStatuses": [container]}));
    site.install("--yes --timeout 2s")
        .exits(1)
        .says("Pod crossplane-system/crossplane-0: ImagePullBackOff with image registry.invalid/crossplane:1")
        .says("PersistentVolumeClaim crossplane-system/cache: not bound");

    let record = "secret/sh.helm.release.v1.crossplane.v2 -n crossplane-system";
    let mut command = site.upkeel.command(&["install", "sco", "-f", "in", "--bootstrap", "helm", "--yes"]);
    let mut killed = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    eventually("Helm is at work", || site.has(record));
    site.install("--yes")
        .exits(1)
        .says("another upkeel is at work here")
        .says(&format!("(process {})", killed.id()));
    let has_private_files = || {
        let mut entries = std::fs::read_dir(site.upkeel.home()).unwrap();
        entries.any(|entry| entry.unwrap().file_name().to_string_lossy().starts_with("upkeel-child-"))
    };
    let helm_runs = || {
        let processes = Command::new("ps").args(["-A", "-ww", "-o", "args="]).output().unwrap().stdout;
        let is_ours =
            |line: &str| line.contains("helm upgrade") && line.contains(site.upkeel.home().to_str().unwrap());
        String::from_utf8_lossy(&processes).lines().any(is_ours)
    };
    assert!(has_private_files() && helm_runs());
    killed.kill().unwrap();
    killed.wait().unwrap();
    eventually("Helm has ended, and its private files have gone", || !has_private_files() && !helm_runs());

    // Helm may or may not have had time to mark its release as failed.
    plane.patch(record, json!({"metadata": {"labels": {"status": "pending-upgrade"}}}));
    site.install("--yes --dev-mode --timeout 1s").exits(1).says("✓ Clear the interrupted Helm operation");
    site.install_with_controllers("--yes").exits(0).says("resuming").never_says("Apply Secret");

    let unready =
        json!({"type": "Ready", "status": "False", "reason": "Waiting", "message": "no composite yet"});
    plane.set_status(PLUS, json!({"conditions": [unready]}));
    site.install("--yes --claim-timeout 1s")
        .exits(1)
        .says("a-package is not Ready: Waiting: no composite yet");
}
