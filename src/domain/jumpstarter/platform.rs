//! What a cluster offers the operator. A file that is checked alone knows none of it.

use crate::model::objects::cert_manager;
use crate::model::objects::certificate::name_covers;
use crate::model::objects::jumpstarter::CRD_NAME;
use crate::model::objects::k8s::crd::{self, Fields};
use crate::model::objects::k8s::ingress::{self, IngressClass};
use crate::model::objects::k8s::{INGRESS, discovery, secret};
use crate::model::objects::openshift::{ROUTE, routing};
use crate::model::world::context::Context;
use crate::model::world::object::Kind;
use crate::model::world::source::Lookup;

/// `None` is "not known" throughout.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Platform {
    pub routes: Option<bool>,
    pub ingresses: Option<bool>,
    pub cert_manager: Option<bool>,
    pub apps_domain: Option<String>,
    /// The names on the certificate of OpenShift's router.
    pub router_names: Option<Vec<String>>,
    /// The default class comes first.
    pub ingress_classes: Option<Vec<Class>>,
    pub fields: Option<Fields>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Class {
    pub name: String,
    pub controller: String,
    pub is_default: bool,
}

impl Platform {
    pub fn observe(cx: &Context) -> Self {
        let (routes, ingresses) = (serves(cx, &ROUTE), serves(cx, &INGRESS));
        let apps_domain = (routes == Some(true)).then(|| routing::apps_domain(cx)).flatten();
        let definition = cx.hint(&crd::definition(CRD_NAME));
        Self {
            routes,
            ingresses,
            cert_manager: serves(cx, &cert_manager::ISSUER),
            router_names: apps_domain.as_deref().map(|domain| router_names(cx, domain)),
            apps_domain,
            ingress_classes: classes(cx),
            fields: definition.iter().next().map(|definition| definition.fields.clone()),
        }
    }

    pub fn router_covers(&self, host: &str) -> Option<bool> {
        Some(self.router_names.as_ref()?.iter().any(|name| name_covers(name, host)))
    }

    /// The class that serves an Ingress. One that names none gets the cluster's default.
    pub fn class(&self, name: Option<&str>) -> Option<&Class> {
        let mut classes = self.ingress_classes.iter().flatten();
        classes.find(|class| name.map_or(class.is_default, |name| class.name == name))
    }
}

pub fn serves(cx: &Context, kind: &Kind) -> Option<bool> {
    match cx.hint(&discovery::feed()).resource(kind) {
        Lookup::Found(_) => Some(true),
        Lookup::Absent => Some(false),
        Lookup::Unknown => None,
    }
}

fn classes(cx: &Context) -> Option<Vec<Class>> {
    let source = cx.hint(&ingress::ingress_classes());
    let class = |class: &IngressClass| Class {
        name: class.metadata.name.clone(),
        controller: class.spec.controller.clone(),
        is_default: class.is_default(),
    };
    let mut classes: Vec<Class> = source.iter().map(class).collect();
    classes.sort_by_key(|class| !class.is_default);
    source.is_complete().then_some(classes)
}

/// The cluster's wildcard, unless an administrator gave the router another certificate.
fn router_names(cx: &Context, domain: &str) -> Vec<String> {
    let controllers = cx.hint(&routing::ingress_controllers());
    let default = controllers.find("openshift-ingress-operator", "default").found();
    let custom = default.and_then(|default| default.spec.default_certificate.as_ref()).and_then(|secret| {
        let secrets = cx.hint(&secret::secrets("openshift-ingress").only(&secret.name));
        secrets.iter().find_map(|secret| secret.certificate.clone())
    });
    custom.map_or_else(|| vec![format!("*.{domain}")], |certificate| certificate.names)
}
