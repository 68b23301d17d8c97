//! Changes, last log lines and alerts, from files and from servers on loopback.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::path::Path;
use std::sync::{Arc, Mutex};

use axum::Json;
use axum::http::StatusCode;
use axum::response::IntoResponse;
use serde_json::{Value, json};

use crate::connection::server::{Server, group, list, log_in, refusal};
use crate::support::{Upkeel, eventually};

const LOG: &str = "starting\nDB_PASSWORD=\"hunter2-hunter2\"\nexec /web: exec format error\n";

fn at(time: &str) -> String {
    format!("2026-03-01T{time}:00Z")
}

fn written(name: &str, by: &str, time: &str) -> Value {
    json!({"name": name, "namespace": "shop", "creationTimestamp": at("08:00"), "managedFields": [
        {"manager": by, "time": at(time)}, {"manager": "watcher", "subresource": "status", "time": at("11:58")}]})
}

fn replica_set(number: u32, tag: &str, time: &str) -> Value {
    json!({"apiVersion": "apps/v1", "kind": "ReplicaSet",
        "metadata": {"name": format!("web-{number}"), "namespace": "shop", "creationTimestamp": at(time),
            "annotations": {"deployment.kubernetes.io/revision": number.to_string()},
            "ownerReferences": [{"apiVersion": "apps/v1", "kind": "Deployment", "name": "web"}]},
        "spec": {"template": {"spec": {"volumes": [{"name": "a", "secret": {"secretName": "web-login"}}],
            "containers": [{"name": "web", "image": format!("quay.io/shop/web:{tag}"),
                "envFrom": [{"configMapRef": {"name": "web-settings"}}]}]}}}})
}

fn crashing_pod() -> Value {
    json!({"apiVersion": "v1", "kind": "Pod",
        "metadata": {"name": "web-2-x", "namespace": "shop", "uid": "p", "labels": {"app": "web"},
            "ownerReferences": [{"apiVersion": "apps/v1", "kind": "ReplicaSet", "name": "web-2"}]},
        "status": {"phase": "Running",
            "conditions": [{"type": "Ready", "status": "False", "lastTransitionTime": at("11:45")}],
            "containerStatuses": [{"name": "web", "restartCount": 5,
                "state": {"waiting": {"reason": "CrashLoopBackOff"}}, "lastState": {"terminated": {"exitCode": 1}}}]}})
}

fn alerts() -> Value {
    let alert =
        |labels: Value| json!({"state": "firing", "labels": labels, "annotations": {"summary": "Look."}});
    json!([
        alert(
            json!({"alertname": "KubePodCrashLooping", "severity": "critical", "namespace": "shop", "pod": "web-2-x"})
        ),
        alert(json!({"alertname": "etcdNoSpace", "severity": "critical", "namespace": "openshift-etcd"})),
        alert(json!({"alertname": "CPUThrottlingHigh", "severity": "warning", "namespace": "other"})),
    ])
}

/// A must-gather of noon, in which `web` crashes since a rollout.
fn gathered() -> Upkeel {
    let upkeel = Upkeel::default();
    let revision = |number: u32, time| {
        json!({"apiVersion": "apps/v1", "kind": "ControllerRevision", "revision": number,
            "metadata": {"name": format!("db-{number}"), "namespace": "shop", "creationTimestamp": at(time),
                "ownerReferences": [{"apiVersion": "apps/v1", "kind": "StatefulSet", "name": "db"}]},
            "data": {"spec": {"template": {"spec": {"containers": [{"name": "db", "image": format!("db:{number}")}]}}}}})
    };
    let objects = json!([
        crashing_pod(), replica_set(1, "1.4", "08:00"), replica_set(2, "1.5", "11:41"),
        revision(1, "08:00"), revision(2, "11:10"),
        {"apiVersion": "apps/v1", "kind": "Deployment", "metadata": written("web", "argocd-controller", "11:41")},
        {"apiVersion": "v1", "kind": "ConfigMap", "metadata": written("web-settings", "kubectl-edit", "11:30")},
        {"apiVersion": "v1", "kind": "ConfigMap", "metadata": written("unrelated", "helm", "11:44")},
        {"apiVersion": "v1", "kind": "Secret", "metadata": written("web-login", "vault", "11:20")},
        {"apiVersion": "v1", "kind": "Node", "metadata": {"name": "worker-1", "creationTimestamp": at("08:00")},
            "status": {"conditions": [{"type": "Ready", "status": "True", "lastTransitionTime": at("11:05")}]}},
        {"apiVersion": "config.openshift.io/v1", "kind": "ClusterVersion", "metadata": {"name": "version"},
            "status": {"history": [
                {"state": "Completed", "version": "4.21.3", "startedTime": at("10:00"), "completionTime": at("11:06")},
                {"state": "Completed", "version": "4.21.2", "startedTime": at("07:00"), "completionTime": null}]}},
        {"apiVersion": "argoproj.io/v1alpha1", "kind": "Application", "metadata": {"name": "shop", "namespace": "argocd"},
            "status": {"history": [{"revision": "a".repeat(40), "deployedAt": at("08:00")},
                {"revision": "b".repeat(40), "deployedAt": at("11:40"), "initiatedBy": {"username": "ann"}}]}},
    ]);
    upkeel.write("in/all.json", &json!({"apiVersion": "v1", "kind": "List", "items": objects}).to_string());
    upkeel.write("in/timestamp", &at("12:00"));
    upkeel.write("in/namespaces/shop/pods/web-2-x/web/web/logs/previous.log", LOG);
    let rules = json!({"data": {"groups": [{"rules": [{"alerts": alerts()}]}]}});
    upkeel.write("in/monitoring/prometheus/rules.json", &rules.to_string());
    upkeel
}

fn finding<'a>(checked: &'a Value, id: &str) -> &'a Value {
    let found = checked["findings"].as_array().unwrap().iter().find(|it| it["id"] == id);
    found.unwrap_or_else(|| panic!("no {id} in {:#}", checked["findings"]))
}

#[test]
fn changes_are_listed_newest_first_with_who_made_them() {
    let upkeel = gathered();
    let listed = |flags: &str| -> Vec<String> {
        let items = upkeel.run(&format!("changes --from in -o json {flags}")).exits(0).json()["items"].take();
        let row =
            |it: &Value| ["name", "summary", "by"].map(|field| it[field].as_str().unwrap_or("-")).join(" | ");
        items.as_array().unwrap().iter().map(row).collect()
    };
    assert_eq!(
        listed(""),
        [
            "unrelated | edited | helm",
            "web | image 1.4 → 1.5 | argocd-controller",
            "shop | synced aaaaaaa → bbbbbbb | ann",
            "web-settings | edited | kubectl-edit",
            "web-login | edited | vault",
            "db | image 1 → 2 | -",
            "version | update 4.21.2 → 4.21.3 completed | -",
            "worker-1 | became Ready | -",
        ]
    );
    assert_eq!(listed("--since 20m -n shop").len(), 2);
    upkeel.run("changes --from in").exits(0).says("19m  Deployment shop/web");
    upkeel.run("changes --from in --since 1m").exits(3).says("not collected");
}

#[test]
fn a_finding_has_its_changes_log_and_alerts_and_a_snapshot_keeps_them() {
    let upkeel = gathered();
    let checked = upkeel.run("check --from in -o json").exits(1).never_says("hunter2").json();
    let evidence = finding(&checked, "workload.crash/deployment/shop/web")["evidence"].to_string();
    for said in [
        "exec /web: exec format error",
        "another processor architecture",
        "KubePodCrashLooping",
        "4m before: Deployment shop/web: image 1.4 → 1.5, by argocd-controller",
        "15m before: ConfigMap shop/web-settings: edited, by kubectl-edit",
        "25m before: Secret shop/web-login: edited, by vault",
    ] {
        assert!(evidence.contains(said), "no {said} in {evidence}");
    }
    assert!(!evidence.contains("unrelated"));
    let ids = checked["findings"].as_array().unwrap().iter().map(|it| it["id"].as_str().unwrap());
    let of_alerts: Vec<_> = ids.filter(|id| id.starts_with("cluster.alert")).collect();
    assert_eq!(of_alerts, ["cluster.alert/openshift-etcd/etcdNoSpace"]);

    upkeel.run("snapshot out --from in").exits(0);
    assert_eq!(upkeel.run("check --from out -o json").json()["findings"], checked["findings"]);
    assert!(
        !std::fs::read_to_string(upkeel.home().join("out/upkeel-snapshot.json")).unwrap().contains("hunter2")
    );
}

/// With the time at which the incidents were captured.
fn incident(file: &Path) -> Upkeel {
    let upkeel = Upkeel::default();
    upkeel.write("in/case.yaml", &std::fs::read_to_string(file).unwrap());
    upkeel.write("in/timestamp", "2026-12-31T12:00:00Z");
    upkeel
}

fn incidents() -> std::path::PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases/incidents")
}

#[test]
fn a_snapshot_of_each_incident_gives_the_same_findings() {
    let files = std::fs::read_dir(incidents()).unwrap().map(|file| file.unwrap().path());
    for file in files.filter(|file| file.extension().is_some_and(|it| it == "yaml")) {
        let upkeel = incident(&file);
        upkeel.run("snapshot out --from in").exits(0);
        let [own, saved] = ["in", "out"].map(|from| upkeel.run(&format!("check --from {from}")).stdout);
        assert_eq!(own, saved, "{}", file.display());
    }
}

#[test]
fn an_insights_archive_names_the_cause_and_never_gives_an_all_clear() {
    let file = incidents().join("dead-master.yaml");
    let documents: Vec<Value> =
        serde_saphyr::from_multiple(&std::fs::read_to_string(&file).unwrap()).unwrap();
    let mut objects: Vec<_> =
        documents.into_iter().flat_map(|it| it["items"].as_array().cloned().unwrap_or(vec![it])).collect();
    objects.push(crashing_pod());
    let upkeel = incident(&file);
    for mut object in objects {
        let [kind, namespace, name] =
            [&object["kind"], &object["metadata"]["namespace"], &object["metadata"]["name"]]
                .map(|it| it.as_str().unwrap_or_default().to_lowercase());
        let place = match kind.as_str() {
            "clusterversion" => "version".to_owned(),
            "node" | "clusteroperator" => format!("{kind}/{name}"),
            "pod" => format!("pod/{namespace}/{name}"),
            _ => continue,
        };
        object.as_object_mut().unwrap().retain(|field, _| field != "kind" && field != "apiVersion");
        upkeel.write(&format!("archive/config/{place}.json"), &object.to_string());
    }
    let firing = json!([{"labels": {"alertname": "etcdMembersDown", "severity": "critical", "namespace": "openshift-etcd"},
        "status": {"state": "active"}}]);
    upkeel.write("archive/config/alerts.json", &firing.to_string());
    upkeel.write("archive/config/id", "84ef291d");
    upkeel.write("archive/config/olm_operators.json", "[{\"name\": \"a\"}]");
    upkeel.write("archive/config/pod/shop/logs/web-2-x/web_previous.log", LOG);
    let name = "insights-2026-12-31-120000.tar.gz";
    let packed = std::fs::File::create(upkeel.home().join(name)).unwrap();
    let mut packed = tar::Builder::new(flate2::write::GzEncoder::new(packed, flate2::Compression::fast()));
    packed.append_dir_all("config", upkeel.home().join("archive/config")).unwrap();
    packed.into_inner().unwrap().finish().unwrap();

    let ran = upkeel.run(&format!("check -o json --from {name}")).exits(1).never_says("Skipped");
    let checked = ran.says("Insights archive").says("exec format error").never_says("cluster.alert").json();
    assert_eq!(checked["from"]["captured"], "2026-12-31T12:00:00Z");
    let first = &checked["findings"][0];
    assert_eq!(first["id"], upkeel.run("check -o json --from in").json()["findings"][0]["id"]);
    assert!(first["evidence"].to_string().contains("etcdMembersDown"));

    upkeel.write("well/config/id", "84ef291d");
    upkeel.write("well/config/version.json", r#"{"metadata": {"name": "version"}}"#);
    upkeel.run("check --from well").exits(3).says("Insights archive");
}

const HOST: &str = "thanos-querier.apps.cluster-a.test";
type Requests = Arc<Mutex<Vec<String>>>;

/// A proxy that is also the host behind it. Gives its URL, its certificate and what it was sent.
fn querier(reply: String) -> (String, String, Requests) {
    let own = rcgen::generate_simple_self_signed([HOST.to_owned()]).unwrap();
    #[expect(deprecated, reason = "it is the provider that upkeel is built with")]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    let config = rustls::ServerConfig::builder_with_provider(provider).with_safe_default_protocol_versions();
    let key = own.signing_key.serialize_der().try_into().unwrap();
    let config = config.unwrap().with_no_client_auth().with_single_cert(vec![own.cert.der().clone()], key);
    let (config, listener) = (Arc::new(config.unwrap()), TcpListener::bind("127.0.0.1:0").unwrap());
    let (url, seen) = (format!("http://{}", listener.local_addr().unwrap()), Requests::default());
    let requests = seen.clone();
    std::thread::spawn(move || {
        let note = |from: &mut dyn Read| {
            let head = BufReader::new(from).lines().map_while(Result::ok).take_while(|line| !line.is_empty());
            let head = head.collect::<Vec<_>>().join("\n");
            requests.lock().unwrap().push(head);
        };
        for mut stream in listener.incoming().flatten() {
            note(&mut stream);
            let _ = stream.write_all(b"HTTP/1.1 200 OK\r\n\r\n");
            let mut tls =
                rustls::StreamOwned::new(rustls::ServerConnection::new(config.clone()).unwrap(), stream);
            note(&mut tls);
            let _ = tls.write_all(reply.as_bytes());
        }
    });
    (url, own.cert.pem(), seen)
}

/// An OpenShift with these pods and this ingress CA, and the paths that it was asked for.
fn cluster(pods: Vec<Value>, log: StatusCode, authority: String) -> (Server, Requests) {
    let seen = Requests::default();
    let requests = seen.clone();
    let server = Server::start(move |request| {
        requests.lock().unwrap().push(request.uri().to_string());
        let mut routes = group("route.openshift.io", &[("routes", "Route", "list")]);
        routes["versions"][0]["resources"][0]["scope"] = "Namespaced".into();
        let admitted = json!({"host": HOST, "conditions": [{"type": "Admitted", "status": "True"}]});
        let body = match request.uri().path() {
            "/apis" => json!({"kind": "APIGroupDiscoveryList", "items": [routes]}),
            "/api" => json!({"kind": "APIGroupDiscoveryList", "items": []}),
            "/api/v1/pods" if !request.uri().to_string().contains("Selector") => {
                return Some(list(pods.clone()));
            }
            "/api/v1/namespaces/shop/pods/web-2-x/log" if log.is_success() => {
                return Some(LOG.into_response());
            }
            "/api/v1/namespaces/shop/pods/web-2-x/log" => return Some(refusal(log, "no")),
            "/api/v1/namespaces/openshift-config-managed/configmaps/default-ingress-cert" => {
                json!({"data": {"ca-bundle.crt": authority}})
            }
            "/apis/route.openshift.io/v1/namespaces/openshift-monitoring/routes/thanos-querier" => {
                json!({"spec": {"host": "elsewhere.test"}, "status": {"ingress": [admitted]}})
            }
            _ => return None,
        };
        Some(Json(body).into_response())
    });
    (server, seen)
}

fn count(requests: &Requests, text: &str) -> usize {
    requests.lock().unwrap().iter().filter(|request| request.contains(text)).count()
}

/// The first check in which the alerts were answered in time.
fn checked_with_alerts(upkeel: &Upkeel, code: i32) -> (Value, Value) {
    let last = std::cell::RefCell::new((Value::Null, Value::Null));
    eventually("the alerts are answered", || {
        let checked = upkeel.run("check -o json").exits(code).json();
        let source =
            checked["sources"].as_array().unwrap().iter().find(|it| it["name"] == "alerts").unwrap().clone();
        let is_answered = source["reason"] != "no answer yet";
        last.replace((checked, source));
        is_answered
    });
    last.into_inner()
}

fn ok(body: &Value) -> String {
    format!("HTTP/1.1 200 OK\r\ncontent-length: {}\r\n\r\n{body}", body.to_string().len())
}

#[test]
fn a_live_crash_has_its_log_once_and_alerts_come_from_the_clusters_own_route() {
    let (proxy, authority, sent) = querier(ok(&json!({"data": {"alerts": alerts()}})));
    let (server, asked) = cluster(vec![crashing_pod()], StatusCode::OK, authority);
    let upkeel = server.upkeel().env("UPKEEL_PROXY", proxy);
    upkeel.run("check").exits(1).says("another processor architecture").never_says("hunter2");
    assert_eq!((count(&asked, "/log?"), count(&asked, "/log?container=web&previous=true")), (1, 1));

    let (checked, _) = checked_with_alerts(&upkeel, 1);
    assert_eq!(finding(&checked, "cluster.alert/openshift-etcd/etcdNoSpace")["severity"], "error");
    assert_eq!(checked["findings"].as_array().unwrap().len(), 2);
    assert!(count(&sent, "Bearer MARK") > 0);
    assert_eq!(count(&sent, "CONNECT "), count(&sent, &format!("CONNECT {HOST}:443")));
}

#[test]
fn a_log_that_is_refused_costs_only_its_lines() {
    let (server, _) = cluster(vec![crashing_pod()], StatusCode::FORBIDDEN, String::new());
    let upkeel = server.upkeel();
    log_in(&upkeel, json!({"server": server.url}), json!({}));
    upkeel.run("check").exits(1).says("The log of its previous run says why.").never_says("upkeel: ");
}

#[test]
fn alerts_that_cannot_be_read_leave_a_cluster_in_order_and_the_token_at_home() {
    let redirect = "HTTP/1.1 302 Found\r\nlocation: https://elsewhere.test/\r\ncontent-length: 0\r\n\r\n";
    let (proxy, authority, sent) = querier(redirect.to_owned());
    let stranger = rcgen::generate_simple_self_signed([HOST.to_owned()]).unwrap().cert.pem();
    for (trusted, reason, is_token_sent) in [(stranger, "certificate", false), (authority, "302", true)] {
        let (server, asked) = cluster(Vec::new(), StatusCode::OK, trusted);
        let (_, source) = checked_with_alerts(&server.upkeel().env("UPKEEL_PROXY", &proxy), 0);
        assert!(source["reason"].as_str().unwrap().contains(reason), "{source}");
        assert_eq!(count(&sent, "MARK") > 0, is_token_sent);
        assert_eq!(count(&sent, "elsewhere"), 0);
        // With no finding, nothing is read for changes.
        assert_eq!(count(&asked, "/namespaces/shop/") + count(&asked, "replicasets"), 0);
    }
}
