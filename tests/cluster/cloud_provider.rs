//! `ccm` and `csi` on a real API server. The demo supplies STACKIT and the manifests.

use serde_json::{Value, json};

use crate::support::{ControlPlane, Demo, Upkeel, with_controller};

const CCM: &str = "deployment/stackit-cloud-controller-manager -n kube-system";
const DRIVER: &str = "block-storage.csi.stackit.cloud";
const CSI: &str = "stackit-csi-driver";

/// What the guide leaves behind if its CSI section is done carelessly.
const BY_HAND: &str = "
apiVersion: v1
kind: Secret
metadata: {name: stackit-cloud-secret, namespace: kube-system}
stringData: {sa_key.json: a-key-made-by-hand}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: stackit-cloud-config, namespace: kube-system}
data: {cloud.yaml: '{global: {projectId: p, region: eu01}, loadBalancer: {networkId: net}}'}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: stackit-cloud-controller-manager, namespace: kube-system}
spec:
  selector: {matchLabels: {app: ccm}}
  template:
    metadata: {labels: {app: ccm}}
    spec:
      containers:
        - name: ccm
          image: registry.invalid/cloud-controller-manager:v1.99.0
          args: [--cloud-provider=stackit]
          env: [{name: STACKIT_SERVICE_ACCOUNT_KEY_PATH, value: /key/sa_key.json}]
          volumeMounts: [{name: config, mountPath: /etc/config}]
      volumes: [{name: config, configMap: {name: stackit-cloud-config}}]
---
apiVersion: v1
kind: Namespace
metadata: {name: stackit-csi-driver}
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: csi-stackit-nodeplugin, namespace: stackit-csi-driver}
spec:
  selector: {matchLabels: {app: node}}
  template:
    metadata: {labels: {app: node}}
    spec:
      serviceAccount: csi-stackit-node-sa
      containers: [{name: plugin, image: registry.invalid/stackit-csi-plugin}]
      volumes:
        - {name: config, configMap: {name: stackit-cloud-config}}
        - {name: key, secret: {secretName: stackit-cloud-secret}}
---
apiVersion: v1
kind: Event
metadata: {name: refused, namespace: stackit-csi-driver}
involvedObject: {apiVersion: apps/v1, kind: DaemonSet, namespace: stackit-csi-driver, name: csi-stackit-nodeplugin}
type: Warning
reason: FailedCreate
message: 'Error creating: pods is forbidden: unable to validate against any security context constraint'
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: disks}
provisioner: example.com/disks
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data, namespace: default}
spec: {accessModes: [ReadWriteOnce], storageClassName: disks, resources: {requests: {storage: 1Gi}}}
---
apiVersion: v1
kind: Event
metadata: {name: no-room, namespace: default}
involvedObject: {apiVersion: v1, kind: PersistentVolumeClaim, namespace: default, name: data}
type: Warning
reason: ProvisioningFailed
message: the quota of gigabytes is used up
";

fn volume(name: &str, namespace: &str, claim: &str) -> Value {
    json!({"apiVersion": "v1", "kind": "PersistentVolume", "metadata": {"name": name}, "spec": {
        "accessModes": ["ReadWriteOnce"], "capacity": {"storage": "1Gi"}, "persistentVolumeReclaimPolicy": "Delete",
        "csi": {"driver": DRIVER, "volumeHandle": name}, "claimRef": {"namespace": namespace, "name": claim}}})
}

/// Plays the controllers and kubelets that a control plane lacks. An object may go at any time.
fn reconcile(plane: &ControlPlane) {
    for object in plane.get("deployments,daemonsets,pods,pvc,pv -A")["items"].as_array().unwrap() {
        let (meta, kind) = (&object["metadata"], object["kind"].as_str().unwrap());
        let (generation, replicas) = (&meta["generation"], &object["spec"]["replicas"]);
        let patch = |patch: Value, more: &str| {
            let (name, namespace) =
                (meta["name"].as_str().unwrap(), meta["namespace"].as_str().unwrap_or("default"));
            let args = ["patch", kind, name, "-n", namespace, "--type=merge", more, "-p", &patch.to_string()];
            let _ = plane.try_kubectl(&args, "");
        };
        let is_seen = object["status"]["observedGeneration"] == *generation;
        let is_test = meta["namespace"] == CSI && object["status"]["phase"] == "Pending";
        let status = match kind {
            _ if meta["deletionTimestamp"].is_string() => {
                patch(json!({"metadata": {"finalizers": null}}), "-oname");
                continue;
            }
            "Deployment" if !is_seen => json!({"observedGeneration": generation, "replicas": replicas,
                "updatedReplicas": replicas, "readyReplicas": replicas, "availableReplicas": replicas}),
            "DaemonSet" if !is_seen => json!({"observedGeneration": generation, "desiredNumberScheduled": 1,
                "currentNumberScheduled": 1, "updatedNumberScheduled": 1, "numberReady": 1, "numberAvailable": 1}),
            "PersistentVolumeClaim" if is_test => json!({"phase": "Bound"}),
            "Pod" if is_test => json!({"phase": "Succeeded"}),
            _ => continue,
        };
        patch(json!({"status": status}), "--subresource=status");
    }
}

fn findings(upkeel: &Upkeel) -> Vec<String> {
    let report = upkeel.run("check -o json").json();
    let ids = report["findings"].as_array().unwrap().iter().map(|it| it["id"].as_str().unwrap().to_owned());
    let mut ids: Vec<_> = ids.collect();
    ids.sort();
    ids
}

#[test]
#[ignore = "needs control-plane"]
fn installs_are_accepted_and_removal_spares_what_others_use() {
    let plane = ControlPlane::start(&[]);
    let demo = Demo::serve("fresh");
    let upkeel = demo.upkeel.clone().env("KUBECONFIG", plane.kubeconfig());
    // This cluster has no servers in the demo's project, so its network has to be named.
    upkeel.run("install ccm --yes").exits(1).says("stackit.network");
    upkeel.write("in/ccm.yaml", "{kind: StackitCcm, release: v1.34.11, stackit: {network: openshift}}");
    upkeel.write("in/csi.yaml", "{kind: StackitCsi, release: v1.34.11}");
    let run = |line: &str| upkeel.run(&format!("{line} -f in --yes"));
    with_controller(
        || reconcile(&plane),
        || {
            run("install ccm").exits(0);
            run("install csi").exits(0).says("premium-perf4-stackit, the default");
        },
    );
    // The binding mode cannot be patched, so a class that has another is made again, with all else kept.
    let name = "storageclass/premium-perf4-stackit";
    let mut class = plane.get(name);
    assert_eq!(class["volumeBindingMode"], "WaitForFirstConsumer");
    plane.kubectl(&["delete", name]);
    for field in ["resourceVersion", "uid"] {
        class["metadata"][field] = Value::Null;
    }
    (class["volumeBindingMode"], class["reclaimPolicy"]) = (json!("Immediate"), json!("Retain"));
    plane.apply(&[class]);
    run("install csi").exits(0).says("Its volumes stay").says("premium-perf4-stackit, the default");
    let class = plane.get(name);
    assert_eq!([&class["volumeBindingMode"], &class["reclaimPolicy"]], ["WaitForFirstConsumer", "Retain"]);

    run("install ccm").exits(0).says("Nothing to do");
    run("install csi").exits(0).says("Nothing to do");
    assert_eq!(plane.get("clusterrolebinding/csi-nodeplugin")["subjects"][0]["namespace"], CSI);
    assert_eq!(plane.get("pods,pvc -A")["items"], json!([]));

    let service = json!({"apiVersion": "v1", "kind": "Service", "spec": {"type": "LoadBalancer", "ports": [{"port": 80}]},
        "metadata": {"name": "shop", "namespace": "default", "finalizers": ["service.kubernetes.io/load-balancer-cleanup"]}});
    let pod = json!({"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "backup", "namespace": CSI}, "spec": {
        "containers": [{"name": "a", "image": "registry.invalid/a", "envFrom": [{"secretRef": {"name": "stackit-cloud-secret"}}]}]}});
    plane.apply(&[volume("pvc-1", "default", "data"), service, pod]);
    run("uninstall csi").exits(1).says("1 volume: pvc-1 of default/data");
    run("uninstall ccm").exits(1).says("load balancers of default/shop");

    for what in ["pv/pvc-1", "service/shop"] {
        plane.kubectl(&["delete", what, "--wait=false"]);
        plane.patch(what, json!({"metadata": {"finalizers": null}}));
    }
    run("uninstall csi")
        .exits(0)
        .says("Namespace stackit-csi-driver stays for Pod stackit-csi-driver/backup");
    run("uninstall ccm").exits(0).says("The key and its service account stay");
    let kinds = "deploy,ds,svc,sa,cm,secret,clusterrole,clusterrolebinding,rolebinding,csidriver,sc";
    let left = plane.kubectl(&["get", kinds, "-A", "-l", "upkeel/created-by", "-o", "name"]);
    assert_eq!(left.trim(), "secret/stackit-cloud-secret");
}

#[test]
#[ignore = "needs control-plane"]
fn an_install_made_by_hand_is_diagnosed_and_repaired() {
    let plane = ControlPlane::start(&[]);
    let upkeel = plane.upkeel();
    plane.apply_text(BY_HAND);
    let fixable = [
        "ccm.cloud-config/kube-system/stackit-cloud-controller-manager",
        "csi.credentials/stackit-csi-driver/stackit-cloud-secret",
        "csi.scc/stackit-csi-driver/csi-stackit-nodeplugin",
        "storage.no-default/cluster",
    ];
    let lasting =
        ["ccm.version/kube-system/stackit-cloud-controller-manager", "storage.pvc-pending/default/data"];
    let mut all = [&fixable[..], &lasting].concat();
    all.sort();
    assert_eq!(findings(&upkeel), all);
    upkeel
        .run("check -o json")
        .exits(1)
        .says("the quota of gigabytes is used up")
        .never_says("a-key-made-by-hand");
    upkeel.run("uninstall ccm --yes").exits(0).says("upkeel did not create Deployment");

    upkeel.run(&format!("fix {} --yes", fixable[2])).exits(0);
    with_controller(
        || reconcile(&plane),
        || {
            for id in [fixable[0], fixable[1], fixable[3]] {
                upkeel.run(&format!("fix {id} --yes")).exits(0);
            }
        },
    );
    assert_eq!(findings(&upkeel), lasting);
    let args = &plane.get(CCM)["spec"]["template"]["spec"]["containers"][0]["args"];
    assert_eq!(*args, json!(["--cloud-provider=stackit", "--cloud-config=/etc/config/cloud.yaml"]));
    let data = |namespace| plane.get(&format!("secret/stackit-cloud-secret -n {namespace}"))["data"].clone();
    assert_eq!(data(CSI), data("kube-system"));
}
