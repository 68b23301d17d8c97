//! A bare cluster, a registry with logins that holds small charts of our own, and the inputs for both.

use std::net::{TcpStream, UdpSocket};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};

use crate::support::{ControlPlane, Ran, Upkeel, eventually, free_ports, with_controller};

pub const PASSWORD: &str = "s3cret-registry-word";
pub const KEY: &str = "MDEyMzQ1Njc4OTAxMjM0NTY3ODkwMTIzNDU2Nzg5MDE=";
pub const CONFIG: &str = "kubestackconfig/a-config -n ksp-system";
pub const PLUS: &str = "kubestackplus/a-package -n ksp-system";

const CLUSTER: &str = "
apiVersion: config.openshift.io/v1
kind: Network
metadata: {name: cluster}
spec: {clusterNetwork: [{cidr: 10.128.0.0/14, hostPrefix: 23}], serviceNetwork: [172.30.0.0/16]}
---
apiVersion: config.openshift.io/v1
kind: ClusterVersion
metadata: {name: version}
spec: {clusterID: 6f1d3c52-0c5e-4b0a-9d53-0a3f6a1b2c3d}
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: fast}
provisioner: example.com/disks
";

const CROSSPLANE: &str = "
apiVersion: apps/v1
kind: Deployment
metadata: {name: crossplane, labels: {app: crossplane}}
spec:
  selector: {matchLabels: {app: crossplane}}
  template:
    metadata: {labels: {app: crossplane}}
    spec: {containers: [{name: crossplane, image: registry.invalid/crossplane:1}]}
";

pub struct Site {
    pub plane: ControlPlane,
    pub upkeel: Upkeel,
    registry: Child,
    _dns: UdpSocket,
}

fn package(kind: &str, name: &str) -> String {
    let spec = json!({"package": format!("registry.invalid/sco/{name}:v1")});
    json!({"apiVersion": "pkg.crossplane.io/v1", "kind": kind, "metadata": {"name": name}, "spec": spec})
        .to_string()
}

/// The vendor's schemas are not public. These are open but for the top of `spec`.
fn definitions() -> String {
    let open = json!({"type": "object", "x-kubernetes-preserve-unknown-fields": true});
    let kinds = [
        ("KubeStackConfig", "kubestackconfigs", "Namespaced"),
        ("KubeStackPlus", "kubestackpluses", "Namespaced"),
        ("XKubeStackPlus", "xkubestackpluses", "Cluster"),
    ];
    let definitions = kinds.map(|(kind, plural, scope)| {
        let spec = json!({"type": "object", "properties": {"parameters": open, "providerConfigRef": open, "resourceRef": open}});
        let schema = json!({"openAPIV3Schema": {"type": "object", "properties": {"spec": spec, "status": open}}});
        let version = json!({"name": "v1alpha1", "served": true, "storage": true, "schema": schema, "subresources": {"status": {}}});
        let definition = json!({
            "apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition",
            "metadata": {"name": format!("{plural}.cloud.stakater.com")},
            "spec": {"group": "cloud.stakater.com", "scope": scope, "names": {"kind": kind, "plural": plural}, "versions": [version]},
        });
        definition.to_string()
    });
    definitions.join("\n---\n")
}

fn succeed(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

impl Site {
    pub fn start() -> Self {
        let crds = ["crossplane", "openshift/networks.yaml", "openshift/clusterversions.yaml"];
        let plane = ControlPlane::with_controllers(&crds);
        plane.apply_text(CLUSTER);
        let desired = json!({"version": "4.21.3", "image": "registry.invalid/release"});
        plane.set_status(
            "clusterversion/version",
            json!({"desired": desired, "observedGeneration": 1, "versionHash": "", "availableUpdates": []}),
        );

        let dns = UdpSocket::bind("127.0.0.1:0").unwrap();
        let upkeel = plane.upkeel().env("UPKEEL_DNS_SERVER", dns.local_addr().unwrap().to_string());
        let address = format!("127.0.0.1:{}", free_ports());
        let logins =
            upkeel.write("logins", &succeed(Command::new("htpasswd").args(["-nbB", "robot", PASSWORD])));
        let config = json!({
            "version": "0.1", "storage": {"inmemory": {}}, "http": {"addr": address},
            "auth": {"htpasswd": {"realm": "charts", "path": logins}},
        });
        let mut registry = Command::new("docker-registry");
        registry.arg("serve").arg(upkeel.write("registry.yml", &config.to_string()));
        let registry = registry.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        let site = Self { plane, upkeel, registry, _dns: dns };
        eventually("the registry listens", || TcpStream::connect(&address).is_ok());
        site.write_inputs(&address, &site.publish_charts(&address));
        site
    }

    fn publish_charts(&self, address: &str) -> Vec<Value> {
        let login = json!({"auths": {address: {"username": "robot", "password": PASSWORD}}});
        let login = self.upkeel.write("publisher.json", &login.to_string());
        let charts = [
            ("crossplane", "crossplane-system", CROSSPLANE.to_owned()),
            ("provider-kubernetes", "crossplane-system", package("Provider", "provider-kubernetes")),
            ("functions", "crossplane-system", package("Function", "function-kcl")),
            ("ksp-system", "ksp-system", definitions()),
        ];
        let publish = |(name, namespace, template): (&str, &str, String)| {
            self.upkeel.write(
                &format!("{name}/Chart.yaml"),
                &format!("apiVersion: v2\nname: {name}\nversion: 1.0.0\n"),
            );
            self.upkeel.write(
                &format!("{name}/templates/all.yaml"),
                &template.replace("}}", "} }").replace("}}", "} }"),
            );
            let helm = |args: &[&str]| {
                let mut helm = Command::new("helm");
                helm.args(args).arg("--registry-config").arg(&login);
                succeed(helm.env("HOME", self.upkeel.home()).current_dir(self.upkeel.home()))
            };
            helm(&["package", name]);
            helm(&["push", &format!("{name}-1.0.0.tgz"), &format!("oci://{address}/sco"), "--plain-http"]);
            let chart = format!("oci://{address}/sco/{name}");
            json!({"release": name, "provides": name, "namespace": namespace, "chart": chart, "version": "1.0.0"})
        };
        charts.into_iter().map(publish).collect()
    }

    /// The files of `init`, filled in as a user would.
    fn write_inputs(&self, address: &str, charts: &[Value]) {
        self.upkeel.run("init sco in --variant scobasic").exits(0);
        for file in ["kubestack-config-claim", "kubestack-plus-claim", "registry-secret", "env-config"] {
            for (from, to) in [
                ("<cluster-slug>", "a"),
                ("<cluster-domain>", "a.invalid"),
                ("<cluster-issuer>", "ca"),
                ("<storage-class>", "fast"),
                ("<your-username>", "robot"),
                ("<your-token>", PASSWORD),
                ("url: ghcr.io", &format!("url: http://{address}")),
                ("ghcr.io/stakater", &format!("{address}/sco")),
                ("type: <awskms-or-static>", "{type: static, static: {currentKeyId: k1}}"),
            ] {
                self.edit(file, from, to);
            }
        }
        let key =
            json!({"name": "openbao-unseal-key", "namespace": "stakater-openbao", "data": {"current": KEY}});
        self.upkeel.write("in/extra-secrets.yaml", &json!({"secrets": [key]}).to_string());
        let plan = json!({"apiVersion": "upkeel/v1", "kind": "ChartPlan", "charts": charts});
        self.upkeel.write("in/charts.json", &plan.to_string());
    }

    pub fn edit(&self, input: &str, from: &str, to: &str) {
        let name = format!("in/{input}.yaml");
        self.upkeel.write(&name, &std::fs::read_to_string(self.path(&name)).unwrap().replace(from, to));
    }

    pub fn path(&self, name: impl AsRef<Path>) -> std::path::PathBuf {
        self.upkeel.home().join(name)
    }

    pub fn install(&self, flags: &str) -> Ran {
        self.upkeel
            .run(&format!("install sco -f in --bootstrap helm {flags}"))
            .never_says(PASSWORD)
            .never_says(KEY)
    }

    /// With the Deployment controller and Crossplane played.
    pub fn install_with_controllers(&self, flags: &str) -> Ran {
        let deployment = json!({
            "observedGeneration": 1, "replicas": 1, "updatedReplicas": 1, "readyReplicas": 1, "availableReplicas": 1,
            "conditions": [{"type": "Available", "status": "True"},
                           {"type": "Progressing", "status": "True", "reason": "NewReplicaSetAvailable"}],
        });
        let ready = json!({"conditions": [{"type": "Ready", "status": "True", "reason": "Available"}]});
        let mut waiting = vec![
            ("deployment/crossplane -n crossplane-system", deployment),
            (CONFIG, ready.clone()),
            (PLUS, ready),
        ];
        let reconcile = || {
            if let Some((what, status)) = waiting.first().filter(|(what, _)| self.has(what)) {
                self.plane.set_status(what, status.clone());
                waiting.remove(0);
            }
        };
        with_controller(reconcile, || self.install(&format!("{flags} --timeout 60s --claim-timeout 60s")))
    }

    pub fn has(&self, what: &str) -> bool {
        let args: Vec<_> = ["get"].into_iter().chain(what.split(' ')).collect();
        self.plane.try_kubectl(&args, "").is_ok()
    }

    pub fn delete(&self, what: &str) {
        self.plane.kubectl(&["delete"].into_iter().chain(what.split(' ')).collect::<Vec<_>>());
    }

    /// The name and version of everything that an install writes.
    pub fn fingerprint(&self) -> String {
        let columns = "custom-columns=N:.metadata.name,V:.metadata.resourceVersion";
        let list =
            |kinds| self.plane.try_kubectl(&["get", kinds, "-A", "-o", columns], "").unwrap_or_default();
        list("namespaces,secrets,configmaps,environmentconfigs") + &list("kubestackconfigs,kubestackpluses")
    }
}

impl Drop for Site {
    fn drop(&mut self) {
        let _ = self.registry.kill();
        let _ = self.registry.wait();
    }
}
