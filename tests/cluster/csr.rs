//! Verdicts and approvals, with the real signer. The tests play the kubelets.

use std::process::{Command, Stdio};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use crate::support::{ControlPlane, Upkeel, eventually};

const BOOTSTRAPPER: &str = "system:serviceaccount:openshift-machine-config-operator:node-bootstrapper";
const EC: &str = "-newkey ec -pkeyopt ec_paramgen_curve:prime256v1";

#[derive(Clone)]
pub struct Ask {
    signer: &'static str,
    user: String,
    subject: String,
    names: String,
    key: &'static str,
}

impl Ask {
    pub fn serving(node: &str, names: &str) -> Self {
        let user = format!("system:node:{node}");
        Self {
            signer: "kubelet-serving",
            subject: format!("/O=system:nodes/CN={user}"),
            user,
            names: names.to_owned(),
            key: EC,
        }
    }

    pub fn bootstrap(node: &str) -> Self {
        Self { signer: "kube-apiserver-client-kubelet", ..Self::serving(node, "") }.by(BOOTSTRAPPER)
    }

    pub fn client(subject: &str) -> Self {
        Self { signer: "kube-apiserver-client", ..Self::serving("", "") }.by("mallory").subject(subject)
    }

    fn by(self, user: &str) -> Self {
        Self { user: user.to_owned(), ..self }
    }

    fn subject(self, subject: &str) -> Self {
        Self { subject: subject.to_owned(), ..self }
    }

    pub fn file(&self, plane: &ControlPlane, name: &str) {
        let mut openssl = Command::new("openssl");
        openssl
            .args(["req", "-new", "-nodes", "-keyout", "/dev/null", "-subj", &self.subject])
            .args(self.key.split(' '));
        if !self.names.is_empty() {
            openssl.args(["-addext", &format!("subjectAltName={}", self.names)]);
        }
        let usage = if self.signer == "kubelet-serving" { "server auth" } else { "client auth" };
        let csr = json!({"apiVersion": "certificates.k8s.io/v1", "kind": "CertificateSigningRequest", "metadata": {"name": name},
            "spec": {"request": BASE64_STANDARD.encode(openssl.output().unwrap().stdout),
                     "signerName": format!("kubernetes.io/{}", self.signer), "usages": ["digital signature", usage]}});
        let mut args = vec!["create", "--validate=false", "-f", "-", "--as", &self.user];
        if self.user.starts_with("system:node:") {
            args.push("--as-group=system:nodes");
        }
        plane.try_kubectl(&args, &csr.to_string()).unwrap();
    }
}

/// Anyone may file a request, and two nodes are Ready.
pub fn prepare(plane: &ControlPlane) {
    plane.kubectl(&[
        "create",
        "clusterrolebinding",
        "ask",
        "--clusterrole=system:node-bootstrapper",
        "--group=system:authenticated",
    ]);
    register(plane, "w0", "10.0.0.20");
    register(plane, "w1", "10.0.0.21");
}

fn addresses(node: &str, ip: &str) -> Value {
    json!([{"type": "Hostname", "address": node}, {"type": "InternalIP", "address": ip}])
}

pub fn register(plane: &ControlPlane, node: &str, ip: &str) {
    let status =
        json!({"addresses": addresses(node, ip), "conditions": [{"type": "Ready", "status": "True"}]});
    let node = json!({"apiVersion": "v1", "kind": "Node", "metadata": {"name": node}, "status": status});
    plane.try_kubectl(&["create", "-f", "-"], &node.to_string()).unwrap();
}

/// What the server says, as `oc get csr` words it.
fn condition(plane: &ControlPlane, name: &str) -> String {
    plane.kubectl(&["get", "csr", name, "--no-headers"]).split_whitespace().last().unwrap().to_owned()
}

fn item(upkeel: &Upkeel, name: &str) -> Value {
    let listed = upkeel.run("get csr -o json").exits(0).json();
    listed["items"].as_array().unwrap().iter().find(|item| item["name"] == name).unwrap().clone()
}

#[test]
#[ignore = "needs control-plane"]
fn keys_approve_and_deny_only_what_was_reviewed() {
    let plane = ControlPlane::with_controllers(&[]);
    prepare(&plane);
    let (upkeel, good) = (plane.upkeel(), Ask::serving("w0", "DNS:w0,IP:10.0.0.20"));
    let mut console = upkeel.console("");
    console.shows("No findings").shows("● live");
    good.file(&plane, "csr-good");
    console.shows("w0 is waiting for its serving certificate").shows("tls: internal error");

    console.press("4").shows_row(&["csr-good", "w0", "serving", "pending", "verified"]);
    console.shows("O=system:nodes, CN=system:node:w0").shows("DNS:w0, IP:10.0.0.20");
    console
        .press("a")
        .shows("oc adm certificate approve csr-good")
        .shows_row(&["User", "admin"])
        .shows("[ Cancel ]");
    console.press("\r").stops_showing("[ Cancel ]");
    assert_eq!(condition(&plane, "csr-good"), "Pending");
    console.press("ay").shows_row(&["▶", "csr-good", "issued"]).shows("Done: Approve csr-good");
    assert_eq!(condition(&plane, "csr-good"), "Approved,Issued");

    // The request is swapped for a dangerous one of the same name while the dialog is open.
    let other = Ask::serving("w1", "DNS:w1,IP:10.0.0.21");
    other.file(&plane, "csr-swap");
    console.shows_row(&["csr-swap", "verified"]).press("ga").shows("Checked against the live state");
    plane.kubectl(&["delete", "csr", "csr-swap"]);
    Ask::client("/O=system:cluster-admins/CN=mallory").file(&plane, "csr-swap");
    console.shows_row(&["csr-swap", "refuse"]).press("y").shows("deleted and created again").press("\x1b");
    assert_eq!(condition(&plane, "csr-swap"), "Pending");

    // `y` is not enough for a request with the verdict refuse.
    console
        .press("g")
        .shows("privileged group system:cluster-admins")
        .press("a")
        .shows("Type csr-swap to confirm");
    console
        .press("y\r")
        .shows("to confirm: y")
        .press("\x1b")
        .press("D")
        .shows("oc adm certificate deny csr-swap");
    console.press("y").shows_row(&["csr-swap", "denied"]);
    assert_eq!(condition(&plane, "csr-swap"), "Denied");

    // The Node changes while the dialog is open.
    other.file(&plane, "csr-moved");
    console.shows_row(&["csr-moved", "verified"]).press("gA").shows("Checked against the live state");
    plane.set_status("node/w1", json!({"addresses": addresses("w1", "10.0.0.99")}));
    console.press("y").shows("Failed").press("\x1b").shows_row(&["csr-moved", "pending", "refuse"]);
    assert_eq!(condition(&plane, "csr-moved"), "Pending");
    console.press("a").shows("Type csr-moved").press("csr-moved\r").shows_row(&["csr-moved", "issued"]);
    assert_eq!(console.press("q").exit_code(), 0);

    good.file(&plane, "csr-late");
    let mut viewer = upkeel.console("--readonly --pane csr");
    viewer
        .shows("READ-ONLY")
        .shows_row(&["csr-late", "verified"])
        .press("ay")
        .shows("read-only, so this cannot be run")
        .press("q")
        .exit_code();
    assert_eq!(condition(&plane, "csr-late"), "Pending");
}

#[test]
#[ignore = "needs control-plane"]
fn bulk_approval_takes_no_bad_request_and_commands_keep_their_exit_codes() {
    let plane = ControlPlane::with_controllers(&[]);
    prepare(&plane);
    let (upkeel, good) = (plane.upkeel(), Ask::serving("w0", "DNS:w0,IP:10.0.0.20"));
    let bad = [
        ("admins", Ask::client("/O=system:cluster-admins/CN=mallory"), "refuse"),
        ("admin", Ask::client("/CN=system:admin"), "refuse"),
        ("as-other", good.clone().by("system:node:w1"), "refuse"),
        ("as-user", good.clone().by("mallory"), "refuse"),
        ("api", Ask::serving("w1", "DNS:w1,DNS:kubernetes.default.svc"), "refuse"),
        ("wildcard", Ask::serving("w1", "DNS:*.example.com"), "refuse"),
        ("weak", Ask { key: "-newkey rsa:1024", ..good.clone() }, "refuse"),
        ("two-names", good.clone().subject("/O=system:nodes/CN=system:node:w1/CN=system:node:w0"), "refuse"),
        ("wrong-group", good.clone().subject("/O=example/CN=system:node:w0"), "refuse"),
        ("stranger", Ask::bootstrap("stranger"), "review"),
        ("takeover", Ask::bootstrap("w1"), "review"),
    ];
    good.file(&plane, "good-old");
    good.file(&plane, "good-new");
    bad.iter().for_each(|(name, ask, _)| ask.file(&plane, name));
    for (name, _, verdict) in &bad {
        assert_eq!(item(&upkeel, name)["verdict"], *verdict, "{name}");
    }

    upkeel.run("approve good-new").exits(2).says("oc adm certificate approve good-new").says("--yes");
    upkeel.run("approve good-new --yes --dry-run").exits(0).says("+ status.conditions: Approved");
    upkeel.run("approve good-new --yes --readonly").exits(1).says("read-only");
    upkeel.run("approve good-new admins --yes").exits(1).says("system:cluster-admins").says("--force");
    upkeel.run("approve nobody --yes").exits(1).says("no CSR nobody");
    assert_eq!((condition(&plane, "good-new"), upkeel.journal()), ("Pending".to_owned(), String::new()));

    let run = upkeel.run("approve --verified --yes --expect-node w1 -o json").exits(0).json();
    assert_eq!(run["outcome"], "done");
    upkeel.run("approve --verified --expect-node w1").exits(0).says("Nothing to do");
    assert_eq!(plane.kubectl(&["get", "csr"]).matches("Approved").count(), 1);
    let issued = item(&upkeel, "good-new");
    assert_eq!(
        (&issued["state"], &issued["verdict"], &issued["node"]),
        (&json!("issued"), &json!(null), &json!("w0"))
    );
    assert_eq!(item(&upkeel, "good-old")["superseded"], true);

    upkeel.run("approve wrong-group --force --yes").exits(1).says("SignerValidationFailure");
    upkeel.run("get csr -o json").says("subject organization is not system:nodes");
    upkeel.run("deny admins --yes").exits(0);
    upkeel.run("approve admins --force --yes").exits(1).says("already Denied");
    upkeel.run(&format!("undo {} --yes", run["id"].as_str().unwrap())).exits(1).says("irreversible");
    let history = upkeel.run("history -o json").exits(0).json();
    let outcomes: Vec<_> =
        history["items"].as_array().unwrap().iter().map(|run| run["outcome"].as_str().unwrap()).collect();
    assert_eq!(outcomes, ["done", "failed", "done"]);

    let limited = plane.limited_upkeel();
    let read = json!({"apiGroups": ["", "certificates.k8s.io"], "resources": ["nodes", "certificatesigningrequests"], "verbs": ["get", "list", "watch"]});
    let update = json!({"apiGroups": ["certificates.k8s.io"], "resources": ["certificatesigningrequests/approval"], "verbs": ["update"]});
    let sign = json!({"apiGroups": ["certificates.k8s.io"], "resources": ["signers"], "resourceNames": ["kubernetes.io/*"], "verbs": ["approve"]});
    Ask::serving("w1", "DNS:w1").file(&plane, "by-limited");
    plane.grant(json!([read]));
    limited.run("approve by-limited --yes").exits(1).says("update on certificatesigningrequests/approval");
    plane.grant(json!([read, update]));
    limited
        .run("approve by-limited --yes")
        .exits(1)
        .says("approve on signers named kubernetes.io/kubelet-serving");
    plane.grant(json!([read, update, sign]));
    limited.run("approve by-limited --yes").exits(0);
}

#[test]
#[ignore = "needs control-plane"]
fn the_watch_sees_a_node_through_both_waves() {
    let plane = ControlPlane::with_controllers(&[]);
    prepare(&plane);
    let upkeel = plane.upkeel();
    upkeel.run("approve --verified --watch --expect-node w2").exits(2);
    upkeel
        .run("approve --verified --watch --yes --expect-node w2 --timeout 1s")
        .exits(1)
        .says("w2 needs its client request");

    let args = [
        "approve",
        "--verified",
        "--watch",
        "--yes",
        "--expect-node",
        "w2=10.0.0.22",
        "--timeout",
        "3m",
        "-o",
        "json",
    ];
    let mut watch = upkeel.command(&args).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut console = upkeel.console("--pane csr --expect-node w2");
    Ask::bootstrap("stranger").file(&plane, "stranger");
    Ask::bootstrap("w2").file(&plane, "client");
    eventually("the client certificate is issued", || condition(&plane, "client") == "Approved,Issued");
    console.shows_row(&["w2", "✓ client", "needs its Node to register"]);
    register(&plane, "w2", "10.0.0.66");
    console.shows_row(&["w2", "✓ Node", "needs its serving request"]);
    Ask::serving("w2", "DNS:w2,IP:10.0.0.66").file(&plane, "wrong-ip");
    console.shows("wrong-ip");
    assert!(watch.try_wait().unwrap().is_none(), "an empty queue between the waves is not the end");

    plane.set_status("node/w2", json!({"addresses": addresses("w2", "10.0.0.22")}));
    Ask::serving("w2", "DNS:w2,IP:10.0.0.22").file(&plane, "serving");
    let ended = watch.wait_with_output().unwrap();
    assert_eq!(ended.status.code(), Some(0));
    assert_eq!(
        serde_json::from_slice::<Value>(&ended.stdout).unwrap()["approved"],
        json!(["client", "serving"])
    );
    assert_eq!(
        ["serving", "wrong-ip", "stranger"].map(|name| condition(&plane, name)),
        ["Approved,Issued", "Pending", "Pending"]
    );
}
