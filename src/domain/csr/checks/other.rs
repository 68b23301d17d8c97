//! Checks of a request that is not a kubelet's. Such a request is never verified.

use super::{Checklist, Mark, is_privileged_group};
use crate::model::objects::csr::{Csr, NODE_PREFIX, Signer};

const OPERATORS: &str = "system:serviceaccount:openshift-";
/// Each node has these: the prefix of the CN, and the only group.
const NODE_AGENTS: [(&str, &str); 2] =
    [("system:ovn-node:", "system:ovn-nodes"), ("system:multus:", "system:multus")];
const OPERATOR_REQUESTS: [&str; 2] =
    ["system:openshift:openshift-monitoring-", "system:openshift:openshift-authenticator-"];

pub fn check(list: &mut Checklist, csr: &Csr) {
    let (request, user) = (&csr.spec.request, &csr.spec.username);
    if csr.spec.signer_name == Signer::ApiClient {
        list.check_usages(csr, &["client auth"], &["digital signature", "key encipherment"]);
        if is_platform_component(csr) {
            return list.add(
                Mark::Review,
                "It is a platform component's certificate, which normally has its own approver",
            );
        }
    }
    let name = request.common_name();
    let groups = request.organizations.iter().filter(|group| is_privileged_group(group));
    let groups = groups.map(|group| format!("It asks for the privileged group {group}"));
    let identity = (is_privileged_user(name) && !csr.is_for_requestor())
        .then(|| format!("{user} asks to be the privileged user {name}"));
    list.require(groups.chain(identity), "It names no group or user that is known to be privileged");
    list.add(
        Mark::Review,
        format!(
            "It is not a node's request. The certificate would give {user} the identity {}",
            request.subject()
        ),
    );
}

fn is_privileged_user(name: &str) -> bool {
    let name = name.trim().to_lowercase();
    name.starts_with("system:")
        || name.starts_with("kube:")
        || name == "admin"
        || name.starts_with("kube") && name.contains("admin")
}

/// A request's name is anybody's choice, so the requestor has to fit as well.
fn is_platform_component(csr: &Csr) -> bool {
    let (request, user) = (&csr.spec.request, csr.spec.username.as_str());
    let name = request.common_name();
    let is_operator = user.starts_with(OPERATORS) && !user.ends_with(":node-bootstrapper");
    let is_agent = NODE_AGENTS.iter().any(|(prefix, group)| {
        let is_its_node = |node| user == name || user.strip_prefix(NODE_PREFIX) == Some(node) || is_operator;
        request.organizations == [*group] && name.strip_prefix(prefix).is_some_and(is_its_node)
    });
    let is_operand = is_operator
        && OPERATOR_REQUESTS.iter().any(|prefix| csr.metadata.name.starts_with(prefix))
        && (name.starts_with(OPERATORS) || name.starts_with("system:openshift:"))
        && !request.organizations.iter().any(|group| is_privileged_group(group));
    is_agent || is_operand
}
