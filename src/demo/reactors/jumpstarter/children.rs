//! The objects that the operator makes for an instance on OpenShift.

use serde_json::{Value, json};

use crate::demo::json::{Fields, merge};

const CERT_MANAGER: &str = "cert-manager.io/v1";
const IMAGE: &str = "quay.io/jumpstarter-dev/jumpstarter-controller:latest";

pub struct Instance<'a>(pub &'a Value);

impl Instance<'_> {
    pub fn uses_cert_manager(&self) -> bool {
        self.0["spec"]["certManager"]["enabled"] == true
    }

    pub fn issuer(&self) -> Value {
        match self.0.at("/spec/certManager/server/issuerRef") {
            Value::Null => json!({"name": format!("{}-ca-issuer", self.0.name()), "kind": "Issuer"}),
            named => json!({"name": named["name"], "kind": named["kind"].as_str().unwrap_or("Issuer")}),
        }
    }

    /// The Deployments' names, the controller's first.
    pub fn servers(&self) -> Vec<String> {
        let (name, routers) =
            (self.0.name(), self.0["spec"]["routers"]["replicas"].as_u64().unwrap_or(3).min(20));
        [format!("{name}-controller")]
            .into_iter()
            .chain((0..routers).map(|index| format!("{name}-router-{index}")))
            .collect()
    }

    fn object(&self, api_version: &str, kind: &str, name: &str, rest: Value) -> Value {
        let mut object = json!({"apiVersion": api_version, "kind": kind, "metadata": {"name": name, "namespace": self.0.namespace()}});
        merge(&mut object, &rest);
        object
    }

    pub fn children(&self) -> Vec<Value> {
        let (name, spec) = (self.0.name(), &self.0["spec"]);
        let mut children = Vec::new();
        if self.uses_cert_manager() && self.0.at("/spec/certManager/server/issuerRef").is_null() {
            let (root, ca) = (format!("{name}-selfsigned-issuer"), format!("{name}-ca"));
            let authority =
                json!({"isCA": true, "commonName": ca, "secretName": ca, "issuerRef": {"name": root}});
            children.extend([
                self.object(CERT_MANAGER, "Issuer", &root, json!({"spec": {"selfSigned": {}}})),
                self.object(CERT_MANAGER, "Certificate", &ca, json!({"spec": authority})),
                self.object(
                    CERT_MANAGER,
                    "Issuer",
                    &format!("{ca}-issuer"),
                    json!({"spec": {"ca": {"secretName": ca}}}),
                ),
            ]);
        }
        for (place, server) in self.servers().iter().enumerate() {
            let (settings, labels, endpoints) = match place.checked_sub(1) {
                None => {
                    let labels = json!({"component": "controller", "app": "jumpstarter-controller", "controller": name});
                    let login = self.endpoints(&spec["controller"]["login"], "login", 0);
                    children.extend(
                        login.iter().flat_map(|endpoint| self.exposure(endpoint, "login", 8086, &labels, 0)),
                    );
                    let grpc = self.endpoints(&spec["controller"]["grpc"], "grpc", 0);
                    children.extend(
                        grpc.iter().flat_map(|endpoint| {
                            self.exposure(endpoint, "controller-grpc", 8082, &labels, 0)
                        }),
                    );
                    (&spec["controller"], labels, grpc)
                }
                Some(index) => {
                    let labels = json!({"component": "router", "app": server, "router": name, "router-index": index.to_string()});
                    let grpc = self.endpoints(&spec["routers"]["grpc"], "router-$(replica)", index);
                    for (at, endpoint) in grpc.iter().enumerate() {
                        let service = if at == 0 { server.clone() } else { format!("{server}-{at}") };
                        children.extend(self.exposure(endpoint, &service, 8083, &labels, index as u64));
                    }
                    (&spec["routers"], labels, grpc)
                }
            };
            let replicas = if place == 0 { settings["replicas"].as_u64().unwrap_or(2).min(20) } else { 1 };
            children.extend(self.server(server, settings, replicas, &labels, &endpoints));
        }
        children
    }

    /// Each endpoint, with its `host` added.
    fn endpoints(&self, listener: &Value, default: &str, replica: usize) -> Vec<Value> {
        let automatic = format!("jumpstarter.{}.apps.cluster-a.example.com", self.0.namespace());
        let domain = self.0["spec"]["baseDomain"].as_str().unwrap_or(&automatic);
        let mut endpoints = listener.items("/endpoints").to_vec();
        if endpoints.is_empty() {
            endpoints.push(json!({"address": format!("{default}.{domain}")}));
        }
        for endpoint in endpoints.iter_mut().filter(|endpoint| endpoint.is_object()) {
            let host = endpoint.text("/address").split(':').next().unwrap_or_default();
            endpoint["host"] = host.replace("$(replica)", &replica.to_string()).into();
        }
        endpoints
    }

    fn server(
        &self,
        name: &str,
        settings: &Value,
        replicas: u64,
        labels: &Value,
        endpoints: &[Value],
    ) -> Vec<Value> {
        let issued = self.uses_cert_manager().then(|| format!("{name}-tls"));
        let mounted = issued.as_deref().or(settings["grpc"]["tls"]["certSecret"].as_str());
        let pod = json!({
            "containers": [{"name": labels["component"], "image": settings["image"].as_str().unwrap_or(IMAGE)}],
            "volumes": Vec::from_iter(mounted.map(|secret| json!({"name": "tls-certs", "secret": {"secretName": secret}}))),
        });
        let deployment = json!({
            "metadata": {"labels": labels},
            "spec": {"replicas": replicas, "selector": {"matchLabels": labels}, "template": {"metadata": {"labels": labels}, "spec": pod}},
        });
        let hosts: Vec<&Value> = endpoints.iter().map(|endpoint| &endpoint["host"]).collect();
        let certificate = issued.map(|secret| {
            let spec = json!({"secretName": secret, "dnsNames": hosts, "issuerRef": self.issuer()});
            self.object(CERT_MANAGER, "Certificate", &secret, json!({"spec": spec}))
        });
        certificate.into_iter().chain([self.object("apps/v1", "Deployment", name, deployment)]).collect()
    }

    fn exposure(&self, endpoint: &Value, name: &str, port: u16, labels: &Value, shift: u64) -> Vec<Value> {
        let is_on = |way: &str| endpoint[way]["enabled"] == true;
        let is_routed =
            is_on("route") || !["ingress", "nodeport", "loadBalancer", "clusterIP"].into_iter().any(is_on);
        let host = &endpoint["host"];
        let service = |suffix: &str, kind: &str, node_port: Option<u64>| {
            let mut ports = json!({"name": "main", "port": port, "targetPort": port, "protocol": "TCP"});
            merge(&mut ports, &json!({"nodePort": node_port}));
            let address = (kind == "LoadBalancer")
                .then(|| json!({"loadBalancer": {"ingress": [{"ip": "203.0.113.40"}]}}));
            let spec = json!({"type": kind, "selector": {"app": labels["app"]}, "ports": [ports]});
            self.object(
                "v1",
                "Service",
                &format!("{name}{suffix}"),
                json!({"metadata": {"labels": labels}, "spec": spec, "status": address}),
            )
        };
        let route = || {
            let termination = if name == "login" { "edge" } else { "passthrough" };
            let secret = self.0["spec"]["controller"]["login"]["tls"]["secretName"].as_str();
            let mut tls = json!({"termination": termination});
            if let Some(secret) = secret.filter(|_| name == "login") {
                tls["externalCertificate"] = json!({"name": secret});
            }
            let route = json!({
                "metadata": {"labels": labels},
                "spec": {"host": host, "to": {"kind": "Service", "name": name}, "port": {"targetPort": port}, "tls": tls},
                "status": {"ingress": [{"host": host, "routerName": "default", "conditions": [{"type": "Admitted", "status": "True"}]}]},
            });
            self.object("route.openshift.io/v1", "Route", &format!("{name}-route"), route)
        };
        let ingress = || {
            let spec = json!({"ingressClassName": endpoint["ingress"]["class"], "rules": [{"host": host}]});
            self.object("networking.k8s.io/v1", "Ingress", &format!("{name}-ing"), json!({"spec": spec}))
        };
        let node_port = endpoint["nodeport"]["port"].as_u64().unwrap_or(u64::from(port) + 23000) + shift;
        [
            (is_routed || is_on("ingress") || is_on("clusterIP")).then(|| service("", "ClusterIP", None)),
            is_on("nodeport").then(|| service("-np", "NodePort", Some(node_port))),
            is_on("loadBalancer").then(|| service("-lb", "LoadBalancer", None)),
            is_routed.then(route),
            is_on("ingress").then(ingress),
        ]
        .into_iter()
        .flatten()
        .collect()
    }
}
