//! Checks of a request that is not a kubelet's. Such a request is never verified.

use super::{Checklist, is_privileged_group};
use crate::model::objects::k8s::csr::{Csr, NODE_PREFIX, Signer};

const OPERATORS: &str = "system:serviceaccount:openshift-";
/// Each node has these: the prefix of the CN, and the only group.
const NODE_AGENTS: [(&str, &str); 2] =
    [("system:ovn-node:", "system:ovn-nodes"), ("system:multus:", "system:multus")];
const OPERATOR_REQUESTS: [&str; 2] =
    ["system:openshift:openshift-monitoring-", "system:openshift:openshift-authenticator-"];
const ACM: &str = "system:open-cluster-management:";

pub fn check(list: &mut Checklist, csr: &Csr) {
    let (request, user) = (&csr.spec.request, &csr.spec.username);
    if csr.spec.signer_name == Signer::ApiClient {
        list.check_usages(csr, &["client auth"], &["digital signature", "key encipherment"]);
        if is_platform_component(csr) {
            return list
                .review("It is a platform component's certificate, which normally has its own approver");
        }
        if let Some(cluster) = managed_cluster(csr) {
            let text = format!(
                "It is for an ACM agent of the managed cluster {cluster}. Approve it only if {user} speaks for that cluster"
            );
            return list.review(text);
        }
    }
    let name = request.common_name();
    let groups = request.organizations.iter().filter(|group| is_privileged_group(group));
    let groups = groups.map(|group| format!("It asks for the privileged group {group}"));
    let identity = (is_privileged_user(name) && !csr.is_for_requestor())
        .then(|| format!("{user} asks to be the privileged user {name}"));
    list.require(groups.chain(identity), "It names no group or user that is known to be privileged");
    list.review(format!(
        "It is not a node's request. The certificate would give {user} the identity {}",
        request.subject()
    ));
}

fn is_privileged_user(name: &str) -> bool {
    let name = name.trim().to_lowercase();
    name.starts_with("system:")
        || name.starts_with("kube:")
        || name == "admin"
        || name.starts_with("kube") && name.contains("admin")
}

/// The cluster that ACM's registration agent, or an addon's, asks for. Anybody can set its label, so the subject decides.
fn managed_cluster(csr: &Csr) -> Option<&str> {
    let request = &csr.spec.request;
    let parts: Vec<_> = request.common_name().strip_prefix(ACM)?.split(':').collect();
    let (cluster, own, shared) = match parts[..] {
        _ if parts.contains(&"") => return None,
        [cluster, _] => (cluster, format!("{ACM}{cluster}"), format!("{ACM}managed-clusters")),
        ["cluster", cluster, "addon", addon, "agent", _] => {
            (cluster, format!("{ACM}cluster:{cluster}:addon:{addon}"), format!("{ACM}addon:{addon}"))
        }
        _ => return None,
    };
    // Every user has the last of these anyway.
    let is_usual = |group: &String| [&*own, &*shared, "system:authenticated"].contains(&group.as_str());
    (request.organizations.contains(&own) && request.organizations.iter().all(is_usual)).then_some(cluster)
}

fn is_operator(user: &str) -> bool {
    user.starts_with(OPERATORS) && !user.ends_with(":node-bootstrapper")
}

/// The node whose OVN or Multus agent asks.
pub fn networked_node(csr: &Csr) -> Option<&str> {
    let (request, user) = (&csr.spec.request, csr.spec.username.as_str());
    let (prefix, _) = NODE_AGENTS.iter().find(|(_, group)| request.organizations == [*group])?;
    let node = request.common_name().strip_prefix(prefix)?;
    let is_its_own =
        csr.is_for_requestor() || user.strip_prefix(NODE_PREFIX) == Some(node) || is_operator(user);
    is_its_own.then_some(node)
}

/// A request's name is anybody's choice, so the requestor has to fit as well.
fn is_platform_component(csr: &Csr) -> bool {
    let (request, name) = (&csr.spec.request, csr.spec.request.common_name());
    let is_operand = is_operator(&csr.spec.username)
        && OPERATOR_REQUESTS.iter().any(|prefix| csr.metadata.name.starts_with(prefix))
        && (name.starts_with(OPERATORS) || name.starts_with("system:openshift:"))
        && !request.organizations.iter().any(|group| is_privileged_group(group));
    networked_node(csr).is_some() || is_operand
}
