//! OpenShift's validation of a Route with an `externalCertificate`, after library-go's `pkg/route/validation`.

use serde_json::Value;

use crate::demo::{json::Fields, kube::Store};

pub fn is_accepted(store: &Store, route: &Value) -> bool {
    let (namespace, name) = (route.namespace(), route.text("/spec/tls/externalCertificate/name"));
    name.is_empty()
        || store.get("Secret", namespace, name).is_some_and(|secret| secret["type"] == "kubernetes.io/tls")
            && ["get", "list", "watch"].into_iter().all(|verb| router_may(store, verb, namespace, name))
}

fn router_may(store: &Store, verb: &str, namespace: &str, secret: &str) -> bool {
    let is_router = |it: &Value| it["name"] == "router" && it["namespace"] == "openshift-ingress";
    let allows = |rule: &Value| {
        let has = |list, wanted: &str| rule.items(list).iter().any(|item| item == wanted || item == "*");
        has("/verbs", verb)
            && has("/resources", "secrets")
            && (rule.items("/resourceNames").is_empty() || has("/resourceNames", secret))
    };
    (store.list("RoleBinding.rbac.authorization.k8s.io").iter())
        .filter(|binding| {
            binding.namespace() == namespace && binding.items("/subjects").iter().any(is_router)
        })
        .filter_map(|binding| {
            store.get("Role.rbac.authorization.k8s.io", namespace, binding.text("/roleRef/name"))
        })
        .any(|role| role.items("/rules").iter().any(allows))
}
