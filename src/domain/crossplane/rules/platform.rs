//! Faults of an SCO cluster that its claims do not show.

use std::collections::BTreeSet;
use std::net::IpAddr;

use ipnet::IpNet;

use super::{Case, MOMENT, new_finding, workloads};
use crate::domain::crossplane::forest::{Forest, Node};
use crate::domain::crossplane::reader::{Found, Reader};
use crate::model::findings::finding::{Finding, Severity};
use crate::model::objects::argocd::APPLICATION;
use crate::model::objects::cert_manager::CLUSTER_ISSUER;
use crate::model::objects::crossplane::platform::{
    self, ADDRESS_POOL, AddressPool, EXTERNAL_SECRET, PUSH_SECRET,
};
use crate::model::objects::crossplane::{KUBE_STACK_CONFIG, KUBE_STACK_PLUS, Resource};
use crate::model::objects::k8s::{POD, SECRET, SERVICE, VOLUME_CLAIM};
use crate::model::objects::openshift::config;
use crate::model::rule::rules;
use crate::model::text::{Line, Tone, count, list};
use crate::model::world::context::Need;
use crate::model::world::object::{ObjectRef, Status};

rules! {
    Sco;
    /// The ExternalSecret `ghcr-helm-repo` cannot sync.
    HELM_CREDENTIAL = "sco.helm-credential";
    /// The backup, uptime or source control addon is not set up. This is information.
    OPTIONAL_ADDON = "sco.optional-addon";
    /// No OpenBao server has unsealed, so addons are silently held back.
    SEALED = "sco.sealed";
    /// Services of type LoadBalancer have no address, and MetalLB's pool is missing or full.
    NO_ADDRESS = "sco.load-balancer";
    /// The ClusterIssuer `letsencrypt` lacks the Secret `aws-dns-creds`.
    DEFAULT_ISSUER = "sco.default-issuer";
    /// The CIDRs in the KubeStackConfig differ from those of the cluster's Network.
    CIDR = "sco.cidr";
}

pub const HELM_SECRET: &str = "ghcr-helm-repo";
pub const REGISTRY_SECRET: &str = "ksp-up-registry-auth";
const STORE_NAMESPACE: &str = "stakater-openbao";

pub struct Platform<'a> {
    pub reader: &'a Reader<'a>,
    forest: &'a Forest,
    claims: Vec<&'a Node>,
}

impl<'a> Platform<'a> {
    pub fn of(reader: &'a Reader<'a>, forest: &'a Forest) -> Option<Self> {
        let roots = forest.roots.iter().map(|&at| &forest.nodes[at]);
        let claims: Vec<_> =
            roots.filter(|root| [KUBE_STACK_CONFIG, KUBE_STACK_PLUS].contains(&root.object.kind)).collect();
        (!claims.is_empty()).then_some(Self { reader, forest, claims })
    }

    pub fn is_installed(&self) -> bool {
        self.claims.iter().all(|claim| claim.is_ready()) && self.platforms().next().is_some()
    }

    pub fn configs(&self) -> impl Iterator<Item = (&'a Node, &'a Resource)> {
        let configs = self.claims.iter().filter(|claim| claim.object.kind == KUBE_STACK_CONFIG);
        configs.filter_map(|&config| Some((config, config.resource.as_deref()?)))
    }

    /// The KubeStackPlus claims.
    fn platforms(&self) -> impl Iterator<Item = ObjectRef> {
        self.claims.iter().map(|claim| claim.object.clone()).filter(|claim| claim.kind == KUBE_STACK_PLUS)
    }

    fn is_late(&self, resource: &Resource) -> bool {
        resource.metadata.created.is_none_or(|created| self.reader.cx.is_older(created, MOMENT))
    }
}

pub fn optional_addon(case: &Case) -> Option<Finding> {
    // One that cannot even be pulled has a real fault, and one that is starting may need nothing.
    let application = case.resource().filter(|own| own.conditions.get("Error").is_none())?;
    let (addon, needs) =
        platform::optional_addon(&application.metadata).filter(|_| case.node.object.kind == APPLICATION)?;
    (case.node.state.is_own || case.has_lasted(MOMENT)).then_some(())?;
    let finding = case.finding(OPTIONAL_ADDON, Severity::Info, format!("Addon {addon} is not set up"));
    Some(finding.because(format!(
        "This is expected until it has {needs}. If you do not want it, add {addon} to the claim's excludedAddons."
    )))
}

pub fn sealed_store(platform: &Platform) -> Vec<Finding> {
    let pods = platform.reader.source(&POD, Some(STORE_NAMESPACE), Need::Hint);
    let is_sealed = |pod: &Resource| {
        ["openbao-sealed", "vault-sealed"].iter().find_map(|key| Some(pod.metadata.label(key)? == "true"))
    };
    let is_server = |pod: &&Resource| {
        let has_ordinal =
            pod.metadata.name.rsplit_once('-').is_some_and(|(_, end)| end.parse::<u8>().is_ok());
        is_sealed(pod).is_some() || has_ordinal
    };
    // The server's readiness probe fails while it is sealed.
    let is_open = |pod: &&Resource| is_sealed(pod).map_or(pod.conditions.is_true("Ready"), |sealed| !sealed);
    let servers: Vec<_> = pods.iter().filter(is_server).collect();
    let is_up =
        |pod: &&&Resource| (is_sealed(pod).is_some() || pod.phase == "Running") && platform.is_late(pod);
    let Some(pod) = servers.iter().find(is_up).filter(|_| !servers.iter().any(is_open)) else {
        return Vec::new();
    };
    let (state, sign) = match is_sealed(pod) {
        Some(_) => ("is sealed", "is labelled as sealed"),
        None => ("has not unsealed", "runs but is not ready, as when it is sealed"),
    };
    let summary = format!("OpenBao {state}, which holds addons back");
    let finding = new_finding(SEALED, Severity::Error, pod.metadata.reference(&POD), summary)
        .since(pod.unmet("Ready").and_then(|ready| ready.since))
        .because(format!("Pod {} {sign}.", pod.metadata.key()))
        .because("Addons that need the secret store are never created, so nothing else turns red.")
        .because(
            "With seal type awskms it must reach AWS KMS; with static it needs Secret openbao-unseal-key. \
             Never regenerate that key.",
        );
    vec![finding.affecting(platform.platforms())]
}

pub fn storage(platform: &Platform) -> Vec<Finding> {
    let claims = platform.reader.source(&VOLUME_CLAIM, None, Need::Hint);
    let is_platforms = |namespace: &str| {
        namespace.starts_with("stakater-")
            || namespace == "ksp-system"
            || namespace == platform.forest.namespace
    };
    let pending =
        claims.iter().filter(|claim| claim.phase == "Pending" && is_platforms(&claim.metadata.namespace));
    let found = pending.filter_map(|claim| {
        workloads::unbound(platform.reader, &claim.metadata.reference(&VOLUME_CLAIM), claim, false)
    });
    found
        .filter(|finding| finding.severity == Severity::Error)
        .map(|finding| finding.affecting(platform.platforms()))
        .collect()
}

pub fn load_balancers(platform: &Platform) -> Vec<Finding> {
    let services = platform.reader.source(&SERVICE, None, Need::Hint);
    let is_pending = |service: &&Resource| service.load_balancer.as_ref().is_some_and(Vec::is_empty);
    let pending: Vec<_> =
        services.iter().filter(is_pending).filter(|service| platform.is_late(service)).collect();
    let Some(first) = pending.first() else { return Vec::new() };
    let pools = platform.reader.cx.hint(&platform::address_pools());
    let given = services.iter().flat_map(|service| service.load_balancer.iter().flatten());
    let given: BTreeSet<IpAddr> = given.filter_map(|ip| ip.parse().ok()).collect();
    let usable: Vec<_> = pools.iter().filter(|pool| pool.fields.assigns_automatically).collect();
    let used = |pool: &AddressPool| given.iter().filter(|ip| pool.contains(**ip)).count() as u128;
    let waiting = format!("{} without an address", count(pending.len(), "LoadBalancer Service"));
    let (cause, summary) = match usable.first() {
        Some(pool) if usable.iter().all(|pool| used(&pool.fields) >= pool.fields.size()) => {
            (pool.metadata.reference(&ADDRESS_POOL), format!("MetalLB pool {} is full", pool.metadata.name))
        }
        None if pools.is_complete() && platform.reader.serves(&ADDRESS_POOL) => {
            (first.metadata.reference(&SERVICE), "MetalLB has no address pool to assign from".to_owned())
        }
        _ => (first.metadata.reference(&SERVICE), waiting.clone()),
    };
    let mut finding = new_finding(NO_ADDRESS, Severity::Error, cause, summary)
        .since(pending.iter().filter_map(|service| service.metadata.created).min())
        .affecting(pending.iter().map(|service| service.metadata.reference(&SERVICE)))
        .because(format!("{waiting}: {}.", list(pending.iter().map(|service| service.metadata.key()), 4)));
    for pool in &usable {
        let (used, size) = (used(&pool.fields), pool.fields.size());
        finding =
            finding.because(format!("Pool {} has {used} of {size} addresses in use.", pool.metadata.name));
    }
    if platform.reader.discovery.is_complete() && !platform.reader.serves(&ADDRESS_POOL) {
        finding = finding.because("MetalLB is not installed, and no cloud controller has answered.");
    }
    vec![finding.because("The platform needs about 7 addresses, or 3 without the mesh.")]
}

pub fn helm_credential(platform: &Platform) -> Vec<Finding> {
    let (reader, namespace) = (platform.reader, &platform.forest.namespace);
    let external = EXTERNAL_SECRET.at(namespace, HELM_SECRET);
    let Found::Object(resource) = reader.find(&external, Need::Hint) else { return Vec::new() };
    let Some(error) = resource.unmet("Ready").filter(|ready| ready.reason == "SecretSyncedError") else {
        return Vec::new();
    };
    let summary = format!("ExternalSecret {HELM_SECRET} cannot sync the Helm credential");
    let finding = new_finding(HELM_CREDENTIAL, Severity::Error, external, summary)
        .since(error.since)
        .affecting(platform.platforms())
        .because(Line::toned(Tone::Bad, error.explanation()))
        .because(
            "The Secret is pushed to the secret store and read back. With both copies lost, provider-helm \
             cannot pull charts.",
        );
    // Read here so that the plan finds it collected.
    reader.find(&PUSH_SECRET.at(namespace, HELM_SECRET), Need::Hint);
    let own = reader.cx.hint(&platform::secrets_named(HELM_SECRET));
    let sources = reader.cx.hint(&platform::secrets_named(REGISTRY_SECRET));
    vec![match (own.find(namespace, HELM_SECRET).found(), sources.iter().next()) {
        (Some(_), _) => finding.fixed_by("Force a sync of the PushSecret, then of the ExternalSecret"),
        (None, Some(_)) => {
            finding.fixed_by(format!("Recreate the Secret from {REGISTRY_SECRET}, then force both syncs"))
        }
        (None, None) => finding.because(format!(
            "Recreate {} from your extra secrets file, since no {REGISTRY_SECRET} was found to copy. Then \
             annotate the PushSecret and the ExternalSecret with force-sync.",
            SECRET.at(namespace, HELM_SECRET)
        )),
    }]
}

pub fn default_issuer(platform: &Platform) -> Vec<Finding> {
    const SECRET_NAME: &str = "aws-dns-creds";
    let cx = platform.reader.cx;
    let issuers = cx.hint(&platform::issuer("letsencrypt"));
    let Some(issuer) = issuers.iter().next() else { return Vec::new() };
    let complaint = issuer
        .status
        .conditions
        .0
        .iter()
        .filter(|it| it.status != Status::True)
        .map(|it| &it.message)
        .find(|it| it.contains(SECRET_NAME));
    let mut solvers = issuer.spec.acme.iter().flat_map(|acme| &acme.solvers);
    let is_absent = || {
        let secrets = cx.hint(&platform::secrets_named(SECRET_NAME));
        secrets.is_complete() && secrets.iter().next().is_none()
    };
    if complaint.is_none()
        && !(solvers.any(|it| it.route53_secrets.iter().any(|name| name == SECRET_NAME)) && is_absent())
    {
        return Vec::new();
    }
    let (cause, summary) = (
        issuer.metadata.reference(&CLUSTER_ISSUER),
        format!("ClusterIssuer letsencrypt lacks {SECRET_NAME}"),
    );
    let finding = new_finding(DEFAULT_ISSUER, Severity::Error, cause, summary)
        .affecting(platform.configs().map(|(config, _)| config.object.clone()))
        .because(
            complaint
                .cloned()
                .unwrap_or(format!("Its DNS solver needs Secret {SECRET_NAME}, which is nowhere.")),
        )
        .because(
            "The claim is on the default certificate mode, which uses AWS. Create a ClusterIssuer of your \
             own, name it in the KubeStackConfig's certificate.clusterIssuer, and set certificate.type and \
             dns.type to byo.",
        );
    vec![finding]
}

pub fn network(platform: &Platform) -> Vec<Finding> {
    let networks = platform.reader.cx.hint(&config::networks());
    let Some(network) = networks.find("", "cluster").found() else { return Vec::new() };
    let check = |(config, resource): (&Node, &Resource)| {
        let stack = resource.stack.as_ref()?;
        let differs = |(field, claimed, real): (&str, &String, &Vec<IpNet>)| {
            let is_same = claimed.parse().is_ok_and(|net: IpNet| real.contains(&net.trunc()));
            (!claimed.is_empty() && !real.is_empty() && !is_same).then(|| {
                Line::field(field, Line::toned(Tone::Mark, claimed))
                    .join(format!(" in the claim, {} in Network cluster", list(real, 4)))
            })
        };
        let pairs = [
            ("podCIDR", &stack.pod_cidr, &network.fields.pods),
            ("serviceCIDR", &stack.service_cidr, &network.fields.services),
        ];
        let evidence: Vec<Line> = pairs.into_iter().filter_map(differs).collect();
        let summary = format!("The CIDRs of {} are not the cluster's", config.title());
        let finding = new_finding(CIDR, Severity::Error, config.object.clone(), summary);
        let advice = "Connections then fail with no error in any status. Correct spec.parameters.network.";
        (!evidence.is_empty()).then(|| Finding { evidence: evidence.into(), ..finding }.because(advice))
    };
    platform.configs().filter_map(check).collect()
}
