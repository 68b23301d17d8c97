//! A real API server for one test alone. It takes a few seconds to start, so a test should make good use of it.

use std::io::Write;
use std::net::TcpListener;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicU32, Ordering};

use serde_json::{Value, json};

use super::{Upkeel, crds, eventually, scratch};

const SCRIPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/control-plane.sh");

pub struct ControlPlane {
    pub port: u16,
    dir: tempfile::TempDir,
    controllers: Controllers,
}

#[derive(Clone, Copy, PartialEq)]
enum Controllers {
    None,
    Basic,
    Workloads,
    /// Those, and a Node that is silent for some seconds is lost.
    Impatient,
}

/// The first of three free ports, below the range that the system hands out by itself.
pub fn free_ports() -> u16 {
    static TAKEN: AtomicU32 = AtomicU32::new(0);
    loop {
        let slot =
            std::process::id().wrapping_mul(97).wrapping_add(TAKEN.fetch_add(1, Ordering::Relaxed)) % 4000;
        let port = u16::try_from(20_000 + slot * 3).unwrap();
        if (port..port + 3).all(|port| TcpListener::bind(("127.0.0.1", port)).is_ok()) {
            return port;
        }
    }
}

impl ControlPlane {
    /// `crds` are names that [`crds::manifests`] takes, such as `argocd`.
    pub fn start(crds: &[&str]) -> Self {
        Self::launch(crds, Controllers::None)
    }

    /// With the CSR signer, the garbage collector and the namespace controller.
    pub fn with_controllers(crds: &[&str]) -> Self {
        Self::launch(crds, Controllers::Basic)
    }

    /// Also with the scheduler and the workload, quota, disruption, volume and node controllers.
    /// No kubelet runs, so the test writes the status of Nodes and Pods.
    pub fn with_workloads(crds: &[&str]) -> Self {
        Self::launch(crds, Controllers::Workloads)
    }

    /// As [`Self::with_workloads`]. A Node whose Lease is not renewed for 15 seconds turns Unknown.
    pub fn with_node_monitor(crds: &[&str]) -> Self {
        Self::launch(crds, Controllers::Impatient)
    }

    fn launch(crds: &[&str], controllers: Controllers) -> Self {
        let plane = Self { port: free_ports(), dir: scratch("control-plane-"), controllers };
        plane.restart();
        plane.install_crds(crds);
        plane
    }

    /// Starts whatever is not running.
    pub fn restart(&self) {
        let flag = |controllers| if self.controllers == controllers { "1" } else { "" };
        let mut script = Command::new(SCRIPT);
        script.arg("up").arg(self.dir()).arg(self.port.to_string());
        script.env("NO_CONTROLLERS", flag(Controllers::None)).env("WORKLOADS", flag(Controllers::Workloads));
        if self.controllers == Controllers::Impatient {
            script.env("WORKLOADS", "1").env("NODE_GRACE", "15s");
        }
        let output = script.output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    }

    pub fn install_crds(&self, names: &[&str]) {
        if !names.is_empty() {
            let manifests: Vec<_> = names.iter().flat_map(|name| crds::manifests(name)).collect();
            self.apply_text(&manifests.join("\n---\n"));
            self.await_crds();
        }
    }

    /// Waits until discovery lists every CRD.
    pub fn await_crds(&self) {
        let crds = self.kubectl(&["get", "crd", "--no-headers"]);
        eventually("the CRDs are served", || {
            let served = self.try_kubectl(&["api-resources", "-o", "name"], "").unwrap_or_default();
            crds.lines()
                .filter_map(|line| line.split(' ').next())
                .all(|name| served.lines().any(|known| known == name))
        });
    }

    /// `KILL`, `STOP` or `CONT`.
    pub fn signal_api_server(&self, signal: &str) {
        let pid = std::fs::read_to_string(self.dir().join("apiserver.pid")).unwrap();
        assert!(Command::new("kill").args(["-s", signal, pid.trim()]).status().unwrap().success());
    }

    pub fn dir(&self) -> &Path {
        self.dir.path()
    }

    pub fn kubeconfig(&self) -> PathBuf {
        self.dir().join("kubeconfig")
    }

    /// As an administrator, with a new home.
    pub fn upkeel(&self) -> Upkeel {
        Upkeel::default().env("KUBECONFIG", self.kubeconfig())
    }

    /// As the user `limited`, who has only what [`Self::grant`] gave.
    pub fn limited_upkeel(&self) -> Upkeel {
        Upkeel::default().env("KUBECONFIG", self.dir().join("limited.kubeconfig"))
    }

    /// Replaces the cluster-wide RBAC rules of the user `limited`.
    pub fn grant(&self, rules: Value) {
        let rbac = "rbac.authorization.k8s.io/v1";
        self.apply(&[
            json!({"apiVersion": rbac, "kind": "ClusterRole", "metadata": {"name": "limited"}, "rules": rules}),
            json!({"apiVersion": rbac, "kind": "ClusterRoleBinding", "metadata": {"name": "limited"},
                   "roleRef": {"apiGroup": "rbac.authorization.k8s.io", "kind": "ClusterRole", "name": "limited"},
                   "subjects": [{"apiGroup": "rbac.authorization.k8s.io", "kind": "User", "name": "limited"}]}),
        ]);
    }

    pub fn try_kubectl(&self, args: &[&str], input: &str) -> Result<String, String> {
        let mut command = Command::new("kubectl");
        command
            .arg("--kubeconfig")
            .arg(self.kubeconfig())
            .arg("--cache-dir")
            .arg(self.dir().join("cache"))
            .args(args);
        let mut child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let (mut stdin, input) = (child.stdin.take().unwrap(), input.to_owned());
        std::thread::spawn(move || stdin.write_all(input.as_bytes()));
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
    }

    #[track_caller]
    pub fn kubectl(&self, args: &[&str]) -> String {
        self.try_kubectl(args, "").unwrap()
    }

    /// Server-side, with strict validation. A status subresource needs [`Self::set_status`].
    #[track_caller]
    pub fn apply(&self, objects: &[Value]) {
        self.apply_text(&json!({"apiVersion": "v1", "kind": "List", "items": objects}).to_string());
    }

    #[track_caller]
    pub fn apply_text(&self, yaml: &str) {
        // Without the marker, kubectl takes YAML that starts with a brace for JSON.
        let text = format!("---\n{yaml}");
        self.try_kubectl(&["apply", "--server-side", "--force-conflicts", "-f", "-"], &text).unwrap();
    }

    /// `what` is kubectl's words, such as `secret/x -n ns`.
    #[track_caller]
    pub fn get(&self, what: &str) -> Value {
        serde_json::from_str(&self.kubectl(&words("get", what, &["-o", "json"]))).unwrap()
    }

    #[track_caller]
    pub fn patch(&self, what: &str, patch: Value) {
        self.kubectl(&words("patch", what, &["--type=merge", "-p", &patch.to_string()]));
    }

    #[track_caller]
    pub fn set_status(&self, what: &str, status: Value) {
        self.patch(&format!("{what} --subresource=status"), json!({"status": status}));
    }
}

fn words<'a>(verb: &'a str, what: &'a str, flags: &[&'a str]) -> Vec<&'a str> {
    [verb].into_iter().chain(what.split_whitespace()).chain(flags.iter().copied()).collect()
}

impl Drop for ControlPlane {
    fn drop(&mut self) {
        let _ = Command::new(SCRIPT).arg("down").arg(self.dir()).status();
    }
}
