//! The right of OpenShift's router to read the login Route's Secret. The operator does not grant it.

use serde_json::{Value, json};

use crate::model::objects::k8s::{ROLE, ROLE_BINDING};
use crate::model::text::json::{items, owned_text};
use crate::model::world::context::Context;
use crate::model::world::feed::Feed;
use crate::model::world::object::{ObjectRef, With};

const RBAC: &str = "rbac.authorization.k8s.io";
const NAME: &str = "jumpstarter-login-certificate";
const VERBS: [&str; 3] = ["get", "list", "watch"];

pub fn objects(namespace: &str) -> [ObjectRef; 2] {
    [ROLE_BINDING, ROLE].map(|kind| kind.at(namespace, NAME))
}

pub fn manifests(namespace: &str, secret: &str) -> [Value; 2] {
    let (version, metadata) = (format!("{RBAC}/v1"), json!({"name": NAME, "namespace": namespace}));
    [
        json!({
            "apiVersion": version, "kind": "Role", "metadata": metadata,
            "rules": [{"apiGroups": [""], "resources": ["secrets"], "resourceNames": [secret], "verbs": VERBS}],
        }),
        json!({
            "apiVersion": version, "kind": "RoleBinding", "metadata": metadata,
            "roleRef": {"apiGroup": RBAC, "kind": "Role", "name": NAME},
            "subjects": [{"kind": "ServiceAccount", "name": "router", "namespace": "openshift-ingress"}],
        }),
    ]
}

/// Whether the namespace's Roles grant it. None if they cannot be read, or a ClusterRole is bound that might.
pub fn is_granted(cx: &Context, namespace: &str, secret: &str) -> Option<bool> {
    let roles = cx.hint(&Feed::<With<Rules>>::watch("jumpstarter-roles", ROLE).within(namespace));
    let bindings =
        cx.hint(&Feed::<With<Binding>>::watch("jumpstarter-rolebindings", ROLE_BINDING).within(namespace));
    let bound = || bindings.iter().map(|binding| &binding.fields).filter(|binding| binding.binds_router);
    let may = |verb| {
        let mut held = bound().filter_map(|binding| roles.find(namespace, binding.role.as_ref()?).found());
        held.any(|role| role.fields.allow(verb, secret))
    };
    let is_known = roles.is_complete() && bindings.is_complete() && bound().all(|it| it.role.is_some());
    if VERBS.into_iter().all(may) { Some(true) } else { is_known.then_some(false) }
}

#[derive(Debug, Clone)]
struct Rules(Value);

impl From<&Value> for Rules {
    fn from(role: &Value) -> Self {
        Self(role["rules"].clone())
    }
}

impl Rules {
    fn allow(&self, verb: &str, secret: &str) -> bool {
        items(&self.0).any(|rule| {
            let has = |list: &str, wanted: &str| items(&rule[list]).any(|item| item == wanted || item == "*");
            let names = || items(&rule["resourceNames"]);
            has("apiGroups", "")
                && has("resources", "secrets")
                && has("verbs", verb)
                && (names().next().is_none() || names().any(|name| name == secret))
        })
    }
}

#[derive(Debug, Clone)]
struct Binding {
    /// None for a ClusterRole.
    role: Option<String>,
    binds_router: bool,
}

impl From<&Value> for Binding {
    fn from(binding: &Value) -> Self {
        let is_router = |subject: &Value| {
            subject["name"] == "router" && subject["namespace"] == "openshift-ingress"
                || subject["name"] == "system:serviceaccount:openshift-ingress:router"
                || subject["name"] == "system:serviceaccounts:openshift-ingress"
        };
        Self {
            role: (binding["roleRef"]["kind"] == "Role").then(|| owned_text(&binding["roleRef"]["name"])),
            binds_router: items(&binding["subjects"]).any(is_router),
        }
    }
}
