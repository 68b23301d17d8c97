//! Writes a commented manifest that avoids every known fault of a spec.

use super::form::answer;
use super::image::REPOSITORY;
use crate::domain::jumpstarter::spec_faults::PASSTHROUGH;
use crate::model::objects::jumpstarter::API_VERSION;
use crate::runbook::form::Answers;

/// Answers stay text, whatever they hold.
fn scalar(text: &str) -> String {
    let is_plain = text.starts_with(|c: char| c.is_ascii_alphabetic())
        && text.ends_with(|c: char| c.is_ascii_alphanumeric())
        && text.chars().all(|c| c.is_ascii_alphanumeric() || "-_./:$()".contains(c))
        && !["true", "false", "null", "yes", "no", "on", "off", "y", "n"].contains(&&*text.to_lowercase());
    if is_plain { text.to_owned() } else { serde_json::Value::from(text).to_string() }
}

fn indented(by: usize, block: &str) -> String {
    block.lines().map(|line| format!("{:by$}{line}\n", "")).collect()
}

/// Where the login host's certificate comes from.
enum Login<'a> {
    /// Nothing has to be said.
    Default,
    /// The host sits directly under the OpenShift router's wildcard.
    Wildcard(String),
    Annotation(&'static str, String),
    Secret(&'a str),
}

struct Template<'a>(&'a Answers);

pub fn render(answers: &Answers) -> String {
    let it = Template(answers);
    let (name, namespace) = (scalar(it.get("name")), scalar(it.get("namespace")));
    let domain = match it.get("base-domain") {
        "" => String::new(),
        domain => format!(
            "# Your own domain. DNS must resolve every address below.\nbaseDomain: {}\n",
            scalar(domain)
        ),
    };
    let spec = [domain, it.cert_manager(), it.controller(), it.routers(), it.authentication()].concat();
    format!(
        "# Check this file with `upkeel validate`, and apply it with `upkeel install jumpstarter -f`.
apiVersion: {API_VERSION}
kind: Jumpstarter
metadata:
  name: {name}
  # A namespace holds one instance.
  namespace: {namespace}
spec:
{}",
        indented(2, &spec)
    )
}

impl<'a> Template<'a> {
    fn get(&self, flag: &str) -> &'a str {
        answer(self.0, flag)
    }

    fn uses_cert_manager(&self) -> bool {
        matches!(self.get("tls"), "self-signed" | "issuer")
    }

    fn cert_manager(&self) -> String {
        match self.get("tls") {
            "self-signed" => "certManager:
  enabled: true
  server:
    # The operator makes a CA of its own, and publishes it to clients.
    selfSigned:
      enabled: true
      # Durations are in h, m and s. There is no d.
      certDuration: 8760h
"
            .to_owned(),
            "issuer" => format!(
                "certManager:
  enabled: true
  server:
    issuerRef:
      name: {}
      kind: {}
      # For a private CA, add caBundle with its certificate in base64, so that clients trust it.
",
                scalar(self.get("issuer")),
                scalar(self.get("issuer-kind"))
            ),
            "manual" => "certManager:\n  enabled: false\n".to_owned(),
            _ => "# Each server makes up a certificate, which clients cannot verify.\ncertManager:\n  enabled: false\n"
                .to_owned(),
        }
    }

    fn login(&self) -> Login<'a> {
        let domain = self.get("base-domain");
        match (self.get("expose"), self.get("login-tls"), self.get("tls")) {
            (_, "secret", _) => Login::Secret(self.get("login-secret")),
            ("route", ..) => match domain.split('.').position(|label| label == "apps") {
                Some(0) => Login::Wildcard(format!("login.{domain}")),
                Some(at) => Login::Wildcard(format!("login-{}", domain.replacen('.', "-", at - 1))),
                None => Login::Secret("login-tls"),
            },
            ("ingress", "annotation", _) => {
                Login::Annotation("cluster-issuer", self.get("login-issuer").to_owned())
            }
            ("ingress", _, "self-signed") => {
                Login::Annotation("issuer", format!("{}-ca-issuer", self.get("name")))
            }
            ("ingress", _, "issuer") => {
                let kind = if self.get("issuer-kind") == "Issuer" { "issuer" } else { "cluster-issuer" };
                Login::Annotation(kind, self.get("issuer").to_owned())
            }
            ("ingress", _, "manual") => Login::Secret(self.get("tls-secret")),
            _ => Login::Default,
        }
    }

    /// `ports` are the Service's own and the NodePort.
    fn endpoints(&self, host: &str, service: &str, ports: (u16, u16), annotation: &str) -> String {
        let (address, way) = match self.get("expose") {
            "ingress" => {
                let annotations = if annotation.is_empty() {
                    String::new()
                } else {
                    format!("annotations:\n{}", indented(2, annotation))
                };
                let settings =
                    format!("enabled: true\nclass: {}\n{annotations}", scalar(self.get("ingress-class")));
                (format!("{host}:443"), format!("ingress:\n{}", indented(2, &settings)))
            }
            "nodeport" => {
                (format!("{host}:{}", ports.1), format!("nodeport:\n  enabled: true\n  port: {}", ports.1))
            }
            "loadbalancer" => (format!("{host}:{}", ports.0), "loadBalancer:\n  enabled: true".to_owned()),
            "clusterip" => {
                let address = format!("{service}.{}.svc:{}", self.get("namespace"), ports.0);
                (address, "clusterIP:\n  enabled: true".to_owned())
            }
            _ => (format!("{host}:443"), "route:\n  enabled: true".to_owned()),
        };
        format!("endpoints:\n  - address: {}\n{}", scalar(&address), indented(4, &way))
    }

    fn grpc(&self, label: &str, service: &str, ports: (u16, u16)) -> String {
        let passthrough = format!(
            "# ingress-nginx honours this only if it runs with --enable-ssl-passthrough.\n{PASSTHROUGH}: \"true\""
        );
        let mut grpc =
            self.endpoints(&format!("{label}.{}", self.get("base-domain")), service, ports, &passthrough);
        if self.get("tls") == "manual" {
            grpc += &format!(
                "tls:\n  # Create this Secret, with tls.crt and tls.key.\n  certSecret: {}\n",
                scalar(self.get("tls-secret"))
            );
        }
        format!("grpc:\n{}", indented(2, &grpc))
    }

    fn image(&self) -> String {
        format!("image: {}\n", scalar(&format!("{REPOSITORY}:{}", self.get("image-tag"))))
    }

    fn controller(&self) -> String {
        let (mut host, mut annotation, mut before) =
            (format!("login.{}", self.get("base-domain")), String::new(), String::new());
        match self.login() {
            Login::Default => {}
            Login::Wildcard(covered) => {
                host = covered;
                before += "# The router's wildcard certificate covers one label, so this host sits directly under it.\n";
            }
            Login::Annotation(kind, issuer) => {
                annotation = format!("cert-manager.io/{kind}: {}", scalar(&issuer));
                // With cert-manager off, the operator names no Secret for the Ingress.
                if !self.uses_cert_manager() {
                    before += "tls:\n  secretName: login-tls\n";
                }
            }
            Login::Secret(name) => {
                before += &format!(
                    "tls:\n  # Create this Secret first: type kubernetes.io/tls, with a certificate for the login host.\n  secretName: {}\n",
                    scalar(name)
                );
            }
        }
        let login = before + &self.endpoints(&host, "login", (8086, 30012), &annotation);
        let settings = format!(
            "# Only the leader serves gRPC, so a second replica refuses connections.
replicas: 1
# Keep it at the operator's release, here and for the routers.
{}{}login:\n{}",
            self.image(),
            self.grpc("grpc", "controller-grpc", (8082, 30010)),
            indented(2, &login)
        );
        format!("controller:\n{}", indented(2, &settings))
    }

    fn routers(&self) -> String {
        let (why, replicas, label) = match self.get("routers") {
            "" => (
                "Each router gets the next NodePort, but all would be advertised with this one.",
                "1".to_owned(),
                "router",
            ),
            typed => {
                let replicas =
                    typed.parse::<u32>().map_or_else(|_| scalar(typed), |number| number.to_string());
                (
                    "$(replica) gives each router a host of its own, counting from 0.",
                    replicas,
                    "router-$(replica)",
                )
            }
        };
        let grpc = self.grpc(label, &format!("{}-router-$(replica)", self.get("name")), (8083, 30011));
        format!(
            "routers:\n{}",
            indented(2, &format!("# {why}\nreplicas: {replicas}\n{}{grpc}", self.image()))
        )
    }

    fn authentication(&self) -> String {
        if self.get("oidc") != "yes" {
            return String::new();
        }
        format!(
            "authentication:
  # Whether a user's first login creates a Client.
  autoProvisioning:
    enabled: false
  jwt:
    - issuer:
        url: {}
        audiences:
          - {}
      claimMappings:
        username:
          claim: {}
          prefix: \"oidc:\"
",
            scalar(self.get("oidc-issuer")),
            scalar(self.get("oidc-audience")),
            scalar(self.get("oidc-claim"))
        )
    }
}
