//! Each subject's rules on a small cluster. Whole incidents are in `tests/offline/incidents.rs`.

use serde_json::{Value, json};

use super::Cluster;
use crate::domain::Domain;
use crate::domain::testing::{NOW, World, with};
use crate::model::findings::finding::{Finding, Severity};
use crate::model::requests::request::Request;
use crate::model::world::context::Context;
use crate::model::world::snapshot::Snapshot;

const EARLIER: &str = "2026-03-01T10:00:00Z";

fn object(api: &str, kind: &str, name: &str, spec: Value, status: Value) -> Value {
    let (namespace, name) = name.split_once('/').unwrap_or(("", name));
    let metadata = json!({"name": name, "namespace": namespace, "creationTimestamp": EARLIER, "labels": {"app": "web"}, "ownerReferences": []});
    json!({"apiVersion": api, "kind": kind, "metadata": metadata, "spec": spec, "status": status})
}

fn condition(kind: &str, status: &str, reason: &str, message: &str) -> Value {
    json!({"type": kind, "status": status, "reason": reason, "message": message, "lastTransitionTime": EARLIER})
}

fn node(name: &str, spec: Value) -> Value {
    let status = json!({"conditions": [condition("Ready", "True", "", "")], "allocatable": {"cpu": "4", "memory": "16Gi"}});
    object("v1", "Node", name, spec, status)
}

fn deployment(ready: u32, conditions: Value) -> Value {
    let template = json!({"metadata": {"labels": {"app": "web"}}, "spec": {"containers": [{"name": "web", "ports": [{"containerPort": 8080}]}]}});
    let spec = json!({"replicas": 1, "selector": {"matchLabels": {"app": "web"}}, "template": template});
    object(
        "apps/v1",
        "Deployment",
        "shop/web",
        spec,
        json!({"readyReplicas": ready, "conditions": conditions}),
    )
}

fn pod(spec: Value, status: Value) -> Value {
    let owner = json!([{"apiVersion": "apps/v1", "kind": "ReplicaSet", "name": "web-5d"}]);
    with(object("v1", "Pod", "shop/web-5d-a", spec, status), "/metadata/ownerReferences", owner)
}

fn ready_pod() -> Value {
    let spec = json!({"nodeName": "a", "containers": [{"name": "web", "ports": [{"containerPort": 8080}]}]});
    pod(spec, json!({"phase": "Running", "conditions": [condition("Ready", "True", "", "")]}))
}

fn down_pod(container: Value) -> Value {
    let spec = json!({"nodeName": "a", "containers": [{"name": "web", "resources": {"limits": {"memory": "256Mi"}}}],
        "volumes": [{"persistentVolumeClaim": {"claimName": "data"}}]});
    pod(
        spec,
        json!({"phase": "Running", "conditions": [condition("Ready", "False", "", "")], "containerStatuses": [container]}),
    )
}

fn waiting(reason: &str, message: &str) -> Value {
    down_pod(
        json!({"name": "web", "image": "registry.example.com/web:2", "state": {"waiting": {"reason": reason, "message": message}}}),
    )
}

fn crashing(exit: Value) -> Value {
    down_pod(
        json!({"name": "web", "restartCount": 5, "state": {"waiting": {"reason": "CrashLoopBackOff"}}, "lastState": {"terminated": exit}}),
    )
}

fn warning(reason: &str, message: &str) -> Value {
    json!({"apiVersion": "v1", "kind": "Event", "metadata": {"name": reason, "namespace": "shop"}, "type": "Warning", "reason": reason,
        "message": message, "involvedObject": {"apiVersion": "v1", "kind": "Pod", "namespace": "shop", "name": "web-5d-a"}})
}

fn service(selector: &str, target: u16) -> Value {
    let spec =
        json!({"selector": {"app": selector}, "ports": [{"name": "http", "port": 80, "targetPort": target}]});
    object("v1", "Service", "shop/web", spec, json!({}))
}

fn route(service: &str, port: &str) -> Value {
    object(
        "route.openshift.io/v1",
        "Route",
        "shop/web",
        json!({"to": {"name": service}, "port": {"targetPort": port}}),
        json!({}),
    )
}

fn findings(objects: &[Value]) -> Vec<Finding> {
    // A kind that the cluster serves is known to have no other object.
    let mut world = World::new(objects.to_vec());
    let served = ["StatefulSet", "DaemonSet"]
        .map(|kind| object("apps/v1", kind, "other/idle", json!({"replicas": 0}), json!({})));
    world.objects.extend(served);
    world.analyse(&mut Cluster::default()).findings
}

/// Each error and warning that is no mere symptom.
#[track_caller]
fn assert_says(objects: &[Value], expected: &[&str]) {
    let found = findings(objects);
    let is_root = |it: &&Finding| {
        !it.needed()
            .any(|clue| found.iter().any(|other| other.id != it.id && other.causality.breaks.contains(clue)))
    };
    let said: Vec<_> = found
        .iter()
        .filter(|it| it.severity != Severity::Info)
        .filter(is_root)
        .map(|it| &*it.summary)
        .collect();
    assert_eq!(said, expected);
}

#[test]
fn a_pod_that_is_down_is_told_by_its_kind() {
    let probe = warning("Unhealthy", "Liveness probe failed: connection refused");
    let mount =
        warning("FailedMount", "MountVolume.SetUp failed for volume \"tls\" : secret \"web-tls\" not found");
    let creating = with(waiting("ContainerCreating", ""), "/status/phase", json!("Pending"));
    for (objects, said) in [
        (
            vec![crashing(json!({"exitCode": 137, "reason": "OOMKilled"})), probe.clone()],
            "Deployment shop/web is killed at its memory limit of 256Mi",
        ),
        (
            vec![crashing(json!({"exitCode": 143})), probe.clone()],
            "Deployment shop/web is restarted because its liveness probe fails",
        ),
        (
            vec![crashing(json!({"exitCode": 1})), probe],
            "Deployment shop/web keeps crashing with exit code 1",
        ),
        (
            vec![crashing(json!({"exitCode": 1, "message": "write: No space left on device"}))],
            "PersistentVolumeClaim shop/data is full",
        ),
        (
            vec![waiting("ImagePullBackOff", "manifest unknown")],
            "Deployment shop/web cannot pull its image: it does not exist",
        ),
        (
            vec![waiting("ErrImagePull", "unauthorized")],
            "Deployment shop/web cannot pull its image: registry.example.com refuses the login",
        ),
        (
            vec![waiting("CreateContainerConfigError", "couldn't find key url in Secret shop/db")],
            "Secret shop/db has no key url",
        ),
        (
            vec![waiting("CreateContainerConfigError", "configmap \"flags\" not found")],
            "ConfigMap shop/flags does not exist",
        ),
        (vec![creating, mount], "Secret shop/web-tls does not exist"),
        (
            vec![down_pod(json!({"name": "web", "state": {"running": {}}}))],
            "Deployment shop/web does not become ready",
        ),
    ] {
        assert_says(
            &[vec![node("a", json!({})), deployment(0, json!([])), service("web", 8080)], objects].concat(),
            &[said],
        );
    }
}

#[test]
fn a_pod_that_is_on_its_way_or_has_recovered_is_no_fault() {
    let starting = with(
        down_pod(json!({"name": "web", "state": {"running": {}}})),
        "/status/conditions/0/lastTransitionTime",
        json!(NOW),
    );
    let mut recovered = ready_pod();
    recovered["status"]["containerStatuses"] = json!([{"name": "web", "ready": true, "restartCount": 40, "state": {"running": {}},
        "lastState": {"terminated": {"exitCode": 137, "reason": "OOMKilled", "finishedAt": EARLIER}}}]);
    let evicted = pod(json!({"nodeName": "a"}), json!({"phase": "Failed", "reason": "Evicted"}));
    assert_says(&[deployment(0, json!([])), starting], &[]);
    assert_says(&[deployment(1, json!([])), recovered], &[]);
    assert_says(&[deployment(1, json!([])), evicted, service("web", 8080)], &[]);
}

#[test]
fn a_crash_from_before_a_node_fell_silent_keeps_its_own_finding() {
    let silent = with(node("a", json!({})), "/status/conditions/0/status", json!("Unknown"));
    let idle = down_pod(json!({"name": "web", "ready": true, "state": {"running": {}}}));
    assert_says(&[silent.clone(), deployment(0, json!([])), idle], &["Node a is not Ready"]);
    let both = ["Node a is not Ready", "Deployment shop/web keeps crashing with exit code 2"];
    assert_says(&[silent, deployment(0, json!([])), crashing(json!({"exitCode": 2}))], &both);
}

#[test]
fn the_schedulers_message_is_traced_to_what_keeps_the_pod_out() {
    let pending = |spec, message| {
        pod(spec, json!({"conditions": [condition("PodScheduled", "False", "Unschedulable", message)]}))
    };
    let asking =
        |memory| json!({"containers": [{"name": "web", "resources": {"requests": {"memory": memory}}}]});
    let (open, cordoned) = (node("a", json!({})), node("b", json!({"unschedulable": true})));
    let tainted = node("a", json!({"taints": [{"key": "team", "value": "db", "effect": "NoSchedule"}]}));
    let short = "0/2 nodes are available: 1 Insufficient memory, 1 node(s) were unschedulable.";
    let of_web = |why| format!("Deployment shop/web gets no node: {why}");
    for (objects, said) in [
        (
            vec![open.clone(), cordoned.clone(), pending(asking("64Gi"), short)],
            of_web("it asks for 64Gi memory, more than any node has"),
        ),
        (vec![open.clone(), pending(asking("8Gi"), short)], of_web("no node has room for 8Gi memory")),
        (
            vec![open.clone(), pending(json!({"nodeSelector": {"disk": "ssd"}}), "")],
            of_web("no node has the labels that it asks for"),
        ),
        (vec![tainted, pending(json!({}), "")], of_web("it does not tolerate the taint team=db")),
    ] {
        assert_says(&[vec![deployment(0, json!([]))], objects].concat(), &[&said]);
    }
    // The cordon is the cause, and takes its severity from the pod when they are folded.
    let objects = [deployment(0, json!([])), open, cordoned, pending(asking("8Gi"), short)];
    assert_says(&objects, &[]);
    let cordon = findings(&objects).into_iter().find(|it| it.summary == "Node b is cordoned").unwrap();
    let plan = World::new(objects).plan(&mut Cluster::default(), &Request::Fix(cordon.id)).unwrap();
    assert_eq!(plan.title, "Uncordon b");
}

#[test]
fn a_refusal_names_the_object_that_refuses() {
    let range = object("v1", "LimitRange", "shop/small", json!({}), json!({}));
    for (message, said) in [
        (
            "exceeded quota: compute, requested: pods=1, used: pods=4, limited: pods=4",
            "ResourceQuota shop/compute is used up",
        ),
        (
            "maximum memory usage per Container is 1Gi, but limit is 2Gi",
            "LimitRange shop/small does not allow what pods ask for",
        ),
        (
            "error looking up service account shop/web: serviceaccount \"web\" not found",
            "ServiceAccount shop/web does not exist",
        ),
        (
            "violates PodSecurity \"restricted:latest\": privileged",
            "Deployment shop/web violates the pod security level of its namespace",
        ),
        (
            "admission webhook \"policy.example.com\" denied the request",
            "Deployment shop/web is refused its pods",
        ),
    ] {
        assert_says(
            &[
                deployment(0, json!([condition("ReplicaFailure", "True", "FailedCreate", message)])),
                range.clone(),
            ],
            &[said],
        );
    }
}

#[test]
fn a_way_in_that_leads_nowhere_is_found() {
    let policy = |ingress| {
        object(
            "networking.k8s.io/v1",
            "NetworkPolicy",
            "shop/closed",
            json!({"podSelector": {}, "ingress": ingress}),
            json!({}),
        )
    };
    let routers = json!([{"from": [{"namespaceSelector": {"matchLabels": {"policy-group.network.openshift.io/ingress": ""}}}]}]);
    let (good, routed) = (service("web", 8080), route("web", "http"));
    for (objects, said) in [
        (vec![good.clone(), routed.clone(), policy(routers)], vec![]),
        (vec![service("wbe", 8080), routed.clone()], vec!["Service shop/web selects no pod"]),
        (
            vec![service("web", 80), routed.clone()],
            vec!["Service shop/web sends to port 80, which its pods do not declare"],
        ),
        (
            vec![good.clone(), route("shop", "http")],
            vec!["Route shop/web names Service shop, which does not exist"],
        ),
        (
            vec![good.clone(), route("web", "https")],
            vec!["Route shop/web names port https, which Service web does not serve"],
        ),
        (
            vec![good, routed, policy(json!([{"from": [{"podSelector": {}}]}]))],
            vec!["NetworkPolicy shop/closed blocks the routers' traffic to Service web"],
        ),
    ] {
        assert_says(&[vec![deployment(1, json!([])), ready_pod()], objects].concat(), &said);
    }
}

#[test]
fn a_cron_job_counts_only_by_its_latest_run() {
    let job = |name, created: &str, end| {
        let job = object(
            "batch/v1",
            "Job",
            name,
            json!({}),
            json!({"conditions": [condition(end, "True", "", "")]}),
        );
        let job = with(
            job,
            "/metadata/ownerReferences",
            json!([{"apiVersion": "batch/v1", "kind": "CronJob", "name": "export"}]),
        );
        with(job, "/metadata/creationTimestamp", json!(created))
    };
    assert_says(&[job("shop/export-1", EARLIER, "Failed"), job("shop/export-2", NOW, "Complete")], &[]);
    assert_says(
        &[job("shop/export-1", EARLIER, "Failed"), job("shop/export-2", NOW, "Failed")],
        &["Job shop/export-2 has failed"],
    );
}

#[test]
fn a_budget_is_named_at_once_only_if_waiting_cannot_help() {
    let mut draining = node("a", json!({"unschedulable": true}));
    draining["metadata"]["annotations"] =
        json!({"machineconfiguration.openshift.io/desiredDrain": "drain-2"});
    let budget = |expected| {
        let status = json!({"disruptionsAllowed": 0, "currentHealthy": 1, "desiredHealthy": 1, "expectedPods": expected});
        object(
            "policy/v1",
            "PodDisruptionBudget",
            "shop/web",
            json!({"selector": {"matchLabels": {"app": "web"}}}),
            status,
        )
    };
    assert_says(
        &[draining.clone(), ready_pod(), budget(1)],
        &["PodDisruptionBudget shop/web blocks the drain of a"],
    );
    assert_says(&[draining, ready_pod(), budget(2)], &[]);
    assert_says(&[node("a", json!({})), ready_pod(), budget(1)], &[]);
}

#[test]
fn following_changes_gives_the_same_findings_as_starting_afresh() {
    let base = vec![node("a", json!({})), deployment(0, json!([])), route("web", "http")];
    let states = [
        vec![service("web", 8080), crashing(json!({"exitCode": 1}))],
        vec![service("wbe", 8080), ready_pod()],
        vec![service("web", 8080), ready_pod()],
        vec![waiting("ImagePullBackOff", "manifest unknown")],
    ];
    let (mut followed, mut snapshot) = (Cluster::default(), Snapshot::default());
    for state in states.iter().chain(states.iter().rev()) {
        let world = World::new([base.clone(), state.clone()].concat());
        let (fresh, filled) = world.settle(|cx| Cluster::default().analyse(cx).findings);
        let cx = Context::new(&filled, &world.options, &world.target, world.now);
        Cluster::default().analyse(&cx);
        for name in cx.into_inputs().reads.keys() {
            snapshot.edit(name, |data| *data = filled.data(name).unwrap().clone());
        }
        let cx = Context::new(&snapshot, &world.options, &world.target, world.now);
        assert_eq!(followed.analyse(&cx).findings, fresh);
    }
}

#[test]
fn a_cron_job_that_starts_nothing_is_found_unless_it_is_suspended_or_not_due() {
    let cron =
        |spec| object("batch/v1", "CronJob", "shop/export", spec, json!({"lastScheduleTime": EARLIER}));
    assert_says(
        &[cron(json!({"schedule": "*/5 * * * *"}))],
        &["CronJob shop/export has started no Job since 2026-03-01 10:00:00 UTC"],
    );
    assert_says(&[cron(json!({"schedule": "*/5 * * * *", "suspend": true}))], &[]);
    assert_says(&[cron(json!({"schedule": "0 * * * *", "timeZone": "Europe/Berlin"}))], &[]);
}

#[test]
fn a_proxy_is_blamed_for_a_refusal_only_if_the_route_goes_through_it() {
    let api = "config.openshift.io/v1";
    let down = condition(
        "Available",
        "False",
        "RouteHealth_FailedGet",
        "Get \"https://console.apps.a.example.com\": Forbidden",
    );
    let cluster = |exempt| {
        [
            object(
                api,
                "Proxy",
                "cluster",
                json!({"httpsProxy": "http://proxy.example.com", "noProxy": exempt}),
                json!({}),
            ),
            object(api, "Ingress", "cluster", json!({"domain": "apps.a.example.com"}), json!({})),
            object(api, "ClusterOperator", "console", json!({}), json!({"conditions": [down]})),
        ]
    };
    assert_says(
        &cluster("other.example.com"),
        &["Proxy cluster sends the cluster's own Routes to the proxy"],
    );
    assert_says(&cluster(".a.example.com"), &["ClusterOperator console is not available"]);
}
