//! How cert-manager gets a certificate from an ACME server, and STACKIT's DNS webhook that helps it.

use serde::Deserialize;
use serde_json::Value;

use super::{Certificate, IssuerRef};
use crate::model::input::options::is_dns_name;
use crate::model::objects::k8s::DEPLOYMENT;
use crate::model::objects::k8s::workload::Workload;
use crate::model::text::json::items;
use crate::model::world::feed::Feed;
use crate::model::world::object::{Meta, kinds, objects, or_default};

const GROUP: &str = "acme.cert-manager.io";
kinds! {
    GROUP;
    ORDER = "Order";
    CHALLENGE = "Challenge";
}
/// The name of the webhook's chart, release, Deployment and ServiceAccount.
pub const WEBHOOK: &str = "stackit-cert-manager-webhook";
pub const WEBHOOK_GROUP: &str = "acme.stackit.de";
pub const SOLVER: &str = "stackit";

pub fn orders() -> Feed<Order> {
    Feed::watch("acme-orders", ORDER)
}

pub fn challenges() -> Feed<Challenge> {
    Feed::watch("acme-challenges", CHALLENGE)
}

pub fn webhooks() -> Feed<Webhook> {
    Feed::watch("dns-webhooks", DEPLOYMENT).labels(format!("app={WEBHOOK}"))
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
pub struct AcmeIssuer {
    pub server: String,
    pub email: Option<String>,
    #[serde(deserialize_with = "or_default")]
    pub solvers: Vec<Solver>,
}

impl AcmeIssuer {
    pub fn stackit_solvers(&self) -> impl Iterator<Item = &StackitSolver> {
        self.solvers.iter().filter_map(|solver| solver.stackit.as_ref())
    }
}

/// Other solvers' settings can hold credentials, so only STACKIT's are kept whole.
#[derive(Debug, Clone, Deserialize)]
#[serde(from = "Value")]
pub struct Solver {
    pub stackit: Option<StackitSolver>,
    /// The Secrets that it logs in to Route 53 with.
    pub route53_secrets: Vec<String>,
    /// That of the Ingresses which answer its HTTP challenges.
    pub ingress_class: Option<String>,
}

#[derive(Debug, Clone)]
pub struct StackitSolver {
    pub project: String,
    pub key_path: Option<String>,
    /// The namespace, if it is not the webhook's own, and the name of a Secret with a token.
    pub token_secret: (Option<String>, String),
    /// Whether the record may be written in another zone.
    pub follows_aliases: bool,
}

impl From<Value> for Solver {
    fn from(solver: Value) -> Self {
        let webhook = &solver["dns01"]["webhook"];
        let setting =
            |key: &str| webhook["config"][key].as_str().filter(|it| !it.is_empty()).map(str::to_owned);
        let token = setting("authTokenSecretRef").unwrap_or_else(|| WEBHOOK.to_owned());
        let stackit = (webhook["solverName"] == SOLVER).then(|| StackitSolver {
            project: setting("projectId").unwrap_or_default(),
            key_path: setting("serviceAccountKeyPath"),
            token_secret: (setting("authTokenSecretNamespace"), token),
            follows_aliases: solver["dns01"]["cnameStrategy"] == "Follow",
        });
        let logins = ["accessKeyIDSecretRef", "secretAccessKeySecretRef"]
            .map(|it| &solver["dns01"]["route53"][it]["name"]);
        Self {
            stackit,
            ingress_class: solver["http01"]["ingress"]["ingressClassName"].as_str().map(str::to_owned),
            route53_secrets: logins.into_iter().filter_map(Value::as_str).map(str::to_owned).collect(),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display)]
pub enum EmailFault {
    #[strum(to_string = "is no email address")]
    Malformed,
    #[strum(to_string = "is a placeholder")]
    Placeholder,
    #[strum(to_string = "is in a domain for examples, which Let's Encrypt refuses")]
    Example,
}

pub fn email_fault(email: &str) -> Option<EmailFault> {
    const STAND_INS: [&str; 9] =
        ["replace", "replaceme", "changeme", "todo", "youremail", "yourname", "yourdomain", "you", "xxx"];
    let email = email.to_ascii_lowercase();
    let is_mailbox = |name: &str| {
        !name.is_empty() && name.chars().all(|c| c.is_ascii_graphic() && !"<>(),;:\"@".contains(c))
    };
    let parts = email
        .split_once('@')
        .filter(|(name, domain)| is_mailbox(name) && domain.contains('.') && is_dns_name(domain));
    let Some((name, domain)) = parts else { return Some(EmailFault::Malformed) };
    let letters = |word: &str| word.replace(['-', '_', '.'], "");
    let site = domain.rsplit('.').nth(1).unwrap_or_default();
    if [name, site].iter().any(|word| STAND_INS.contains(&letters(word).as_str())) {
        return Some(EmailFault::Placeholder);
    }
    let is_example = site == "example" && [".com", ".net", ".org"].iter().any(|end| domain.ends_with(end));
    is_example.then_some(EmailFault::Example)
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
pub struct Progress {
    pub state: String,
    pub reason: String,
    /// Of a Challenge: whether its record has been written.
    pub presented: bool,
}

impl Progress {
    pub fn is_valid(&self) -> bool {
        self.state == "valid"
    }

    pub fn has_failed(&self) -> bool {
        matches!(self.state.as_str(), "invalid" | "errored" | "expired")
    }

    /// `pending: Waiting for DNS-01 challenge propagation`.
    pub fn describe(&self) -> String {
        let state = if self.state.is_empty() { "new" } else { &self.state };
        if self.reason.is_empty() { state.to_owned() } else { format!("{state}: {}", self.reason) }
    }
}

#[derive(Debug, Clone, Deserialize)]
pub struct Order {
    pub metadata: Meta,
    #[serde(default)]
    pub status: Progress,
}

impl Order {
    /// It inherits this annotation from its CertificateRequest.
    pub fn is_for(&self, certificate: &Certificate) -> bool {
        self.metadata.namespace == certificate.metadata.namespace
            && self.metadata.annotation("cert-manager.io/certificate-name")
                == Some(&certificate.metadata.name)
    }
}

#[derive(Debug, Clone, Deserialize)]
pub struct Challenge {
    pub metadata: Meta,
    #[serde(default)]
    pub spec: ChallengeSpec,
    #[serde(default)]
    pub status: Progress,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct ChallengeSpec {
    pub dns_name: String,
    pub r#type: String,
    pub issuer_ref: IssuerRef,
}

impl Challenge {
    pub fn is_of(&self, order: &Order) -> bool {
        self.metadata.namespace == order.metadata.namespace
            && self
                .metadata
                .owners
                .iter()
                .any(|owner| owner.kind == "Order" && owner.name == order.metadata.name)
    }
}

/// Of the environment, only the key's path and whether there is a token are kept.
#[derive(Debug, Clone, Deserialize)]
#[serde(try_from = "Value")]
pub struct Webhook {
    pub metadata: Meta,
    pub deployment: Workload,
    pub key_path: Option<String>,
    pub has_token: bool,
    mounts: Vec<Mount>,
}

#[derive(Debug, Clone)]
struct Mount {
    path: String,
    /// Set if the volume shows each key of this Secret under its own name.
    secret: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum KeyFile<'a> {
    NotMounted,
    InSecret {
        secret: &'a str,
        key: &'a str,
    },
    /// A volume that upkeel cannot look into.
    Elsewhere,
}

impl Webhook {
    pub fn key_file<'a>(&'a self, path: &'a str) -> KeyFile<'a> {
        let below = |mount: &'a Mount| {
            let rest = path.strip_prefix(mount.path.trim_end_matches('/'))?;
            (rest.is_empty() || rest.starts_with('/')).then(|| (mount, rest.trim_start_matches('/')))
        };
        match self.mounts.iter().filter_map(below).min_by_key(|(_, rest)| rest.len()) {
            None => KeyFile::NotMounted,
            Some((Mount { secret: Some(secret), .. }, key)) => KeyFile::InSecret { secret, key },
            Some(_) => KeyFile::Elsewhere,
        }
    }
}

impl TryFrom<Value> for Webhook {
    type Error = serde_json::Error;

    fn try_from(object: Value) -> Result<Self, Self::Error> {
        let pod = &object["spec"]["template"]["spec"];
        let of_containers =
            |field| items(&pod["containers"]).flat_map(move |container: &Value| items(&container[field]));
        let variable = |name: &str| of_containers("env").find(|variable| variable["name"] == name);
        let mount = |mount: &Value| {
            let source = &items(&pod["volumes"]).find(|volume| volume["name"] == mount["name"])?["secret"];
            let is_plain = source["items"].is_null() && mount["subPath"].is_null();
            let secret = source["secretName"].as_str().filter(|_| is_plain).map(str::to_owned);
            Some(Mount { path: mount["mountPath"].as_str()?.to_owned(), secret })
        };
        let deployment = Workload::deserialize(&object)?;
        Ok(Self {
            key_path: variable("STACKIT_SERVICE_ACCOUNT_KEY_PATH")
                .and_then(|it| it["value"].as_str())
                .map(str::to_owned),
            has_token: variable("STACKIT_AUTH_TOKEN").is_some(),
            mounts: of_containers("volumeMounts").filter_map(mount).collect(),
            metadata: deployment.metadata.clone(),
            deployment,
        })
    }
}

objects!(Order, Challenge, Webhook);

#[cfg(test)]
mod tests {
    use super::EmailFault::{Example, Malformed, Placeholder};
    use super::*;

    #[test]
    fn stand_ins_are_told_from_addresses() {
        for (email, fault) in [
            ("Repalce", Some(Malformed)),
            ("<your email>", Some(Malformed)),
            ("ops@localhost", Some(Malformed)),
            ("a@b@c.de", Some(Malformed)),
            ("change-me@corp.de", Some(Placeholder)),
            ("ops@your-domain.com", Some(Placeholder)),
            ("ops@mail.Example.com", Some(Example)),
            ("Young.Ops+acme@counterexample.com", None),
        ] {
            assert_eq!(email_fault(email), fault, "{email}");
        }
    }

    #[test]
    fn no_credential_of_a_solver_or_a_webhook_is_kept() {
        let other =
            serde_json::json!({"dns01": {"webhook": {"solverName": "other", "config": {"key": "hunter2"}}}});
        let env = serde_json::json!([{"name": "STACKIT_AUTH_TOKEN", "value": "hunter2"}]);
        let webhook = serde_json::json!({"metadata": {}, "spec": {"template": {"spec": {"containers": [{"env": env}]}}}});
        let webhook = Webhook::try_from(webhook).unwrap();
        assert!(webhook.has_token && !format!("{:?} {webhook:?}", Solver::from(other)).contains("hunter2"));
    }
}
