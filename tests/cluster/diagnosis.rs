//! Faults and repairs on the real scheduler and controllers, so that the messages are the real ones.

use serde_json::{Value, json};

use crate::roles::member_of;
use crate::support::{ControlPlane, Upkeel, eventually, with_controller};

const NAMESPACES: &str = "
{apiVersion: v1, kind: Namespace, metadata: {name: shop}}
---
{apiVersion: v1, kind: Namespace, metadata: {name: tight}}
---
{apiVersion: v1, kind: Namespace, metadata: {name: guarded, labels: {policy: enforced}}}";

/// What an uninstall has left behind. `CA` stands for the bundle.
const LEFTOVERS: &str = r#"
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: policy, labels: {team: security}, annotations: {note: kept}}
webhooks:
  - name: pods.policy.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {service: {namespace: gone, name: hook}, caBundle: CA}
    namespaceSelector: {matchExpressions: [{key: policy, operator: In, values: [enforced]}]}
    rules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods]}]
---
apiVersion: apiregistration.k8s.io/v1
kind: APIService
metadata: {name: v1.gone.example.com}
spec:
  {group: gone.example.com, version: v1, groupPriorityMinimum: 100, versionPriority: 10, caBundle: CA,
   service: {namespace: gone, name: api}}"#;
const WEBHOOK: &str = "api.webhook/validatingwebhookconfiguration/policy";
const AGGREGATED: &str = "api.unavailable/apiservice/v1.gone.example.com";

fn stage(plane: &ControlPlane, nodes: &[&str]) {
    use base64::prelude::{BASE64_STANDARD, Engine};
    let bundle = BASE64_STANDARD.encode(std::fs::read(plane.dir().join("ca.crt")).unwrap());
    plane.apply_text(&format!("{NAMESPACES}\n---{}", LEFTOVERS.replace("CA", &bundle)));
    for name in nodes {
        let metadata = json!({"name": name, "labels": {"kubernetes.io/hostname": name}});
        plane.apply(&[json!({"apiVersion": "v1", "kind": "Node", "metadata": metadata})]);
        let now = format!("{:.0}", jiff::Timestamp::now());
        let ready =
            json!({"type": "Ready", "status": "True", "lastHeartbeatTime": now, "lastTransitionTime": now});
        let allocatable = json!({"cpu": "4", "memory": "8Gi", "pods": "100"});
        plane.set_status(&format!("node/{name}"), json!({"allocatable": allocatable, "conditions": [ready]}));
    }
}

fn deployment(namespace: &str, name: &str, node: &str, container: Value) -> Value {
    let mut main = json!({"name": "main", "image": "app:1"});
    main.as_object_mut().unwrap().extend(container.as_object().unwrap().clone());
    json!({"apiVersion": "apps/v1", "kind": "Deployment", "metadata": {"namespace": namespace, "name": name},
        "spec": {"selector": {"matchLabels": {"app": name}}, "template": {"metadata": {"labels": {"app": name}},
            "spec": {"nodeSelector": {"kubernetes.io/hostname": node}, "containers": [main]}}}})
}

/// Starts the pods that have a node, but for those with the image `app:bad`.
fn run_kubelets(plane: &ControlPlane) {
    for pod in plane.get("pods -n shop")["items"].as_array().unwrap() {
        if pod["spec"]["nodeName"].is_string() && pod["status"]["containerStatuses"].is_null() {
            let image = &pod["spec"]["containers"][0]["image"];
            let (ready, phase, status, state) = match image == "app:bad" {
                true => (
                    false,
                    "Pending",
                    "False",
                    json!({"waiting": {"reason": "ErrImagePull", "message": "manifest unknown"}}),
                ),
                false => (true, "Running", "True", json!({"running": {}})),
            };
            let container = json!({"name": "main", "image": image, "imageID": "", "ready": ready, "restartCount": 0, "state": state});
            let status = json!({"phase": phase, "conditions": [{"type": "Ready", "status": status}], "containerStatuses": [container]});
            plane.set_status(&format!("pod/{} -n shop", pod["metadata"]["name"].as_str().unwrap()), status);
        }
    }
}

/// The findings, once they include all of these.
#[track_caller]
fn found(upkeel: &Upkeel, line: &str, ids: &[&str]) -> Vec<Value> {
    let mut findings = Vec::new();
    eventually(&format!("{ids:?} are found"), || {
        findings.clone_from(upkeel.run(&format!("{line} -o json")).json()["findings"].as_array().unwrap());
        eprintln!("{}", Value::from_iter(findings.iter().map(|it| it["id"].clone())));
        ids.iter().all(|id| findings.iter().any(|it| it["id"] == *id))
    });
    findings
}

#[test]
#[ignore = "needs control-plane"]
fn each_fault_is_one_finding_and_a_tenant_sees_its_own() {
    let plane = ControlPlane::with_node_monitor(&[]);
    stage(&plane, &["open", "draining", "silent"]);
    let renew = |nodes: &[&str]| {
        let now = format!("{:.6}", jiff::Timestamp::now());
        plane.apply(&Vec::from_iter(nodes.iter().map(|name| {
            json!({"apiVersion": "coordination.k8s.io/v1", "kind": "Lease", "spec": {"renewTime": now},
                "metadata": {"name": name, "namespace": "kube-node-lease"}})
        })));
        std::thread::sleep(std::time::Duration::from_secs(1));
    };
    with_controller(
        || renew(&["open", "draining", "silent"]),
        || {
            plane.apply_text(
            "{apiVersion: v1, kind: ResourceQuota, metadata: {name: few, namespace: tight}, spec: {hard: {pods: '0'}}}
---
{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: db, namespace: shop},
 spec: {minAvailable: 1, selector: {matchLabels: {app: db}}}}",
        );
            eventually("the quota counts", || plane.get("quota/few -n tight")["status"]["used"].is_object());
            plane.apply(&[
                deployment("shop", "big", "open", json!({"resources": {"requests": {"cpu": "64"}}})),
                deployment("shop", "db", "draining", json!({})),
                deployment("shop", "web", "silent", json!({})),
                deployment("tight", "api", "open", json!({})),
                deployment("guarded", "app", "open", json!({})),
            ]);
            eventually("db and web run", || {
                run_kubelets(&plane);
                ["db", "web"]
                    .iter()
                    .all(|it| plane.get(&format!("deploy/{it} -n shop"))["status"]["readyReplicas"] == 1)
            });
            plane.kubectl(&["cordon", "draining"]);
        },
    );

    let (quota, node) = ("workload.quota/resourcequota/tight/few", "cluster.node-not-ready/silent");
    let expected = [
        ("workload.unschedulable/deployment/shop/big", "more than any node has"),
        (quota, "\"name\":\"api\""),
        (WEBHOOK, "\"name\":\"app\""),
        (AGGREGATED, "Service gone/api, which does not exist"),
        ("upgrade.drain-blocked/poddisruptionbudget/shop/db", "never allows an eviction"),
        (node, "\"name\":\"web\""),
    ];
    let findings = with_controller(
        || renew(&["open", "draining"]),
        || found(&plane.upkeel(), "check", &expected.map(|(id, _)| id)),
    );
    for finding in findings.iter().filter(|it| it["severity"] != "info") {
        let sign = expected.iter().find(|(id, _)| finding["id"] == *id).map(|(_, sign)| sign);
        assert!(sign.is_some_and(|sign| finding.to_string().contains(sign)), "{finding:#}");
    }

    let reads = "--resource=pods,deployments,replicasets,statefulsets,daemonsets,jobs,services,events";
    plane.kubectl(&["create", "role", "reader", "-n", "tight", "--verb=get,list,watch", reads]);
    plane.kubectl(&["create", "rolebinding", "reader", "-n", "tight", "--role=reader", "--user=limited"]);
    let tenant = plane.limited_upkeel();
    assert_eq!(found(&tenant, "check -n tight", &[quota]).len(), 1);
    plane.grant(json!([{"apiGroups": [""], "resources": ["namespaces"], "verbs": ["list"]}]));
    assert_eq!(found(&tenant, "check", &[quota]).len(), 1);
    plane.kubectl(&["delete", "deploy/api", "-n", "tight"]);
    tenant.run("check").exits(3).says("Cannot tell").never_says("in order");
}

#[test]
#[ignore = "needs control-plane"]
fn an_operator_rolls_back_removes_leftovers_uncordons_and_approves() {
    let plane = ControlPlane::with_workloads(&["olm"]);
    plane.kubectl(&["apply", "--server-side", "-f", concat!(env!("CARGO_MANIFEST_DIR"), "/assets/rbac")]);
    stage(&plane, &["open", "spare"]);
    let operator = member_of(&plane, "upkeel-operators");
    let release = |image: &str, password: &str| {
        let env = json!([{"name": "DB_PASSWORD", "value": password}]);
        let mut vault = deployment("shop", "vault", "open", json!({"image": image, "env": env}));
        vault["metadata"]["annotations"] =
            json!({"argocd.argoproj.io/tracking-id": "store:apps/Deployment:shop/vault"});
        plane.apply(&[vault, deployment("shop", "web", "open", json!({"image": image}))]);
    };
    let container = |name: &str| {
        plane.get(&format!("deploy/{name} -n shop"))["spec"]["template"]["spec"]["containers"][0].clone()
    };
    let undo_last = || {
        let runs = operator.run("history -o json").json();
        let last =
            runs["items"].as_array().unwrap().iter().max_by_key(|run| run["started"].as_str()).unwrap();
        operator.run(&format!("undo {} --yes", last["id"].as_str().unwrap()))
    };

    release("app:1", "first-hunter2");
    eventually("both have rolled out", || {
        run_kubelets(&plane);
        plane.get("deploy -n shop").to_string().matches("NewReplicaSetAvailable").count() == 2
    });
    release("app:bad", "second-hunter2");
    plane.apply(&[deployment("guarded", "app", "open", json!({}))]);
    let [web, vault] = ["web", "vault"].map(|name| format!("workload.image/deployment/shop/{name}"));
    eventually("the new pods fail", || {
        run_kubelets(&plane);
        plane.get("pods -n shop").to_string().matches("ErrImagePull").count() == 2
    });
    found(&operator, "check", &[&web, &vault, WEBHOOK, AGGREGATED]);

    operator
        .run(&format!("fix {vault} --yes"))
        .exits(0)
        .says("Application store will revert")
        .never_says("hunter2");
    assert_eq!(
        (&container("vault")["image"], &container("vault")["env"][0]["value"]),
        (&json!("app:1"), &json!("first-hunter2"))
    );
    assert!(!operator.journal().contains("hunter2"));
    operator.run(&format!("fix {web} --yes")).exits(0).says("from revision 2 to 1").never_says("will revert");
    assert_eq!(container("web")["image"], "app:1");
    assert_eq!(
        plane.get("replicasets -n shop")["items"].as_array().unwrap().len(),
        4,
        "the old ones are used again"
    );
    undo_last().exits(0);
    assert_eq!(container("web")["image"], "app:bad");

    for (id, what, harm) in [
        (WEBHOOK, "validatingwebhookconfiguration/policy", "switches a policy off"),
        (AGGREGATED, "apiservice/v1.gone.example.com", "switches an API off"),
    ] {
        let content = || {
            let it = plane.get(what);
            json!([it["spec"], it["webhooks"], it["metadata"]["labels"], it["metadata"]["annotations"]])
        };
        let (before, name) = (content(), what.split_once('/').unwrap().1);
        let mut terminal = operator.console(&format!("fix {id}"));
        terminal.shows(harm).shows(&format!("Type {name} to go ahead")).press(&format!("{name}\r"));
        assert_eq!(terminal.exit_code(), 0, "{}", terminal.transcript());
        assert!(plane.try_kubectl(&["get", what], "").unwrap_err().contains("NotFound"));
        undo_last().exits(0);
        assert_eq!(content(), before);
    }
    // With its Service back, an API that is down is no leftover.
    plane.apply_text(
        "{apiVersion: v1, kind: Namespace, metadata: {name: gone}}
---
{apiVersion: v1, kind: Service, metadata: {name: api, namespace: gone}, spec: {ports: [{port: 443}]}}",
    );
    operator.run(&format!("fix {AGGREGATED} --yes")).exits(1).says("no safe fix");

    plane.kubectl(&["cordon", "spare"]);
    operator.run("fix cluster.node-cordoned/spare --yes").exits(0);
    assert!(plane.get("node/spare")["spec"]["unschedulable"].is_null());

    plane.apply_text(
        "{apiVersion: operators.coreos.com/v1alpha1, kind: InstallPlan, metadata: {name: first, namespace: shop},
 spec: {approval: Manual, approved: false, clusterServiceVersionNames: [db.v1]}}
---
{apiVersion: operators.coreos.com/v1alpha1, kind: Subscription, metadata: {name: db, namespace: shop},
 spec: {name: db, source: own, sourceNamespace: shop}}",
    );
    plane.set_status("installplan/first -n shop", json!({"phase": "RequiresApproval", "catalogSources": []}));
    let waiting = json!({"installPlanRef": {"name": "first"}, "lastUpdated": "2026-01-01T00:00:00Z"});
    plane.set_status("subscription/db -n shop", waiting);
    operator.run("fix olm.approval/installplan/shop/first --yes").exits(0);
    assert_eq!(plane.get("installplan/first -n shop")["spec"]["approved"], true);
}
