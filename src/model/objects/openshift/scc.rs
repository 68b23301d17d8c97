//! OpenShift grants a security context constraint by a binding to a ClusterRole that is named after it.

use serde_json::{Value, json};

use crate::model::objects::k8s::ROLE_BINDING;
use crate::model::world::object::ObjectRef;

const RBAC: &str = "rbac.authorization.k8s.io";

pub fn role(scc: &str) -> String {
    format!("system:openshift:scc:{scc}")
}

/// `oc adm policy add-scc-to-user` shares one binding among accounts. Ours serves one, so it can go with it.
pub fn binding_of(scc: &str, namespace: &str, account: &str) -> ObjectRef {
    ROLE_BINDING.at(namespace, &format!("{account}-scc-{scc}"))
}

pub fn binding(scc: &str, namespace: &str, account: &str) -> Value {
    json!({
        "apiVersion": format!("{RBAC}/v1"), "kind": "RoleBinding",
        "metadata": {"name": binding_of(scc, namespace, account).name, "namespace": namespace},
        "roleRef": {"apiGroup": RBAC, "kind": "ClusterRole", "name": role(scc)},
        "subjects": [{"kind": "ServiceAccount", "name": account, "namespace": namespace}],
    })
}
