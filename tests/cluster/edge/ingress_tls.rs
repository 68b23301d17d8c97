use serde_json::{Value, json};

use super::{address, all, condition, install_operator};
use crate::support::{ControlPlane, Upkeel, with_controller};

const ROUTER: &str = "ingresscontroller/default -n openshift-ingress-operator";
const CERTIFICATE: &str = "certificate/letsencrypt-wildcard -n openshift-ingress";
const INPUT: &str = "kind: IngressTls\nversion: 1\nemail: ops@lab.example\nchart: {path: chart}\n";

const CLUSTER: &str = "
{apiVersion: v1, kind: Namespace, metadata: {name: openshift-ingress-operator}}
---
{apiVersion: v1, kind: Namespace, metadata: {name: openshift-ingress}}
---
{apiVersion: v1, kind: Secret, metadata: {name: bought, namespace: openshift-ingress}}
---
apiVersion: operator.openshift.io/v1
kind: IngressController
metadata: {name: default, namespace: openshift-ingress-operator}
spec: {domain: apps.cluster-a.example.com, defaultCertificate: {name: bought}}
";

const CERT_MANAGER: &str = "
apiVersion: v1
kind: Namespace
metadata: {name: cert-manager}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: cert-manager
  namespace: cert-manager
  labels: {app.kubernetes.io/name: cert-manager, app.kubernetes.io/component: controller}
spec:
  selector: {matchLabels: {app: cert-manager}}
  template: {metadata: {labels: {app: cert-manager}}, spec: {containers: [{name: main, image: none}]}}
";

/// It reads the same values as the real chart.
const TEMPLATE: &str = "
apiVersion: apps/v1
kind: Deployment
metadata: {name: {{ .Release.Name }}, labels: {app: {{ .Release.Name }} } }
spec:
  selector: {matchLabels: {app: webhook}}
  template:
    metadata: {labels: {app: webhook}}
    spec:
      containers:
        - name: main
          image: none
{{- with .Values.stackitSaAuthentication }}{{ if .enabled }}
          env: [{name: STACKIT_SERVICE_ACCOUNT_KEY_PATH, value: /key/{{ .fileName }} }]
          volumeMounts: [{name: key, mountPath: /key}]
      volumes: [{name: key, secret: {secretName: {{ .secretName }} } }]
{{- end }}{{ end }}
";

fn play(plane: &ControlPlane) {
    let is_new = |object: &&Value| object["status"].as_object().is_none_or(|status| status.is_empty());
    for object in all(plane, "subscriptions,deployments,clusterissuers").iter().filter(is_new) {
        match object["kind"].as_str().unwrap() {
            "Subscription" if object["spec"]["name"] == "openshift-cert-manager-operator" => {
                plane.apply_text(CERT_MANAGER);
                install_operator(plane, object, &json!([]));
            }
            "Deployment" => {
                let status = json!({"observedGeneration": 1, "replicas": 1, "updatedReplicas": 1, "readyReplicas": 1,
                    "availableReplicas": 1, "conditions": [condition("Available", true, ""),
                        {"type": "Progressing", "status": "True", "reason": "NewReplicaSetAvailable"}]});
                plane.set_status(&address(object), status);
            }
            "ClusterIssuer" => {
                plane.set_status(&address(object), json!({"conditions": [condition("Ready", true, "")]}))
            }
            _ => {}
        }
    }
}

pub fn from_install_to_uninstall(plane: &ControlPlane, upkeel: &Upkeel) {
    let served = || plane.get(ROUTER)["spec"]["defaultCertificate"]["name"].clone();
    plane.apply_text(CLUSTER);
    upkeel.write("tls.yaml", INPUT);
    upkeel.write("chart/Chart.yaml", "apiVersion: v2\nname: webhook\nversion: 0.1.0\n");
    upkeel.write("chart/templates/deployment.yaml", TEMPLATE);

    // The router is left alone when the certificate is refused.
    let refuse = || {
        play(plane);
        if all(plane, "certificates").iter().any(|it| it["status"].is_null()) {
            plane.set_status(
                CERTIFICATE,
                json!({"conditions": [condition("Issuing", false, "rate limited")]}),
            );
        }
    };
    with_controller(refuse, || upkeel.run("install ingress-tls -f tls.yaml --yes"))
        .exits(1)
        .says("rate limited");
    assert_eq!(served(), "bought");
    assert!(plane.get(CERTIFICATE)["spec"]["duration"].is_null());
    assert!(plane.get("secret/stackit-sa-authentication -n cert-manager")["data"]["sa.json"].is_string());

    let labels = &plane.get(CERTIFICATE)["spec"]["secretTemplate"]["labels"];
    plane.apply(&[
        json!({"apiVersion": "v1", "kind": "Secret", "stringData": {"tls.crt": "c", "tls.key": "k"},
        "metadata": {"name": "letsencrypt-wildcard", "namespace": "openshift-ingress", "labels": labels}}),
    ]);
    plane.set_status(CERTIFICATE, json!({"conditions": [condition("Ready", true, "")]}));
    let resumed = upkeel.run("install ingress-tls -f tls.yaml --yes -o json").exits(0).json();
    assert_eq!((served(), resumed["runs"].as_array().unwrap().len()), (json!("letsencrypt-wildcard"), 1));
    upkeel.run(&format!("undo {} --yes", resumed["runs"][0].as_str().unwrap())).exits(0);
    assert_eq!(served(), "bought");
    upkeel.run("install ingress-tls -f tls.yaml --yes").exits(0);
    upkeel.run("install ingress-tls -f tls.yaml").exits(0).says("Nothing to do");

    plane.apply_text("{apiVersion: cert-manager.io/v1, kind: ClusterIssuer, metadata: {name: theirs}, spec: {selfSigned: {}}}");
    upkeel.run("uninstall ingress-tls --yes").exits(0).says("cert-manager stays for ClusterIssuer theirs");
    assert_eq!(served(), "bought");
    let left =
        plane.kubectl(&["get", "secrets,rolebindings,deployments", "-n", "cert-manager", "-o", "name"]);
    assert_eq!(left.trim(), "deployment.apps/cert-manager");
    assert_eq!(
        plane.kubectl(&["get", "secrets,certificates", "-n", "openshift-ingress", "-o", "name"]).trim(),
        "secret/bought"
    );
    assert!(!upkeel.journal().contains("PRIVATE KEY"));
}
