//! Where the operator comes from: OLM, a release manifest, or an earlier install.

use std::path::Path;

use serde_json::Value;

use crate::model::input::yaml::{self, Document, Problem};
use crate::model::objects::jumpstarter::OPERATOR_DEPLOYMENT;
use crate::model::objects::k8s::shape::Shape::{self, Any, Object, OneOf, Text};
use crate::model::objects::k8s::{CRD, DEPLOYMENT};
use crate::model::objects::olm::SUBSCRIPTION;
use crate::model::objects::openshift::{CLUSTER_VERSION, ROUTE};
use crate::model::plans::manifest::reference;
use crate::model::text::error::{Error, Result};
use crate::model::text::json::RawObject;
use crate::model::world::object::ObjectRef;
use crate::runbook::form::Question;
use crate::runbook::inputs::Inputs;
use crate::runbook::olm::{self, Approval, Catalog};
use crate::runbook::system::System;

pub const PACKAGE: &str = "jumpstarter-operator";
pub const METHODS: [&str; 4] = ["auto", "olm", "manifest", "none"];
pub const APPROVALS: [&str; 2] = ["automatic", "manual"];
pub const RELEASE: &str = "v0.8.1";
const CHANNEL: &str = "alpha";

const SUBSCRIPTION_SHAPE: Shape = Object(&[
    ("apiVersion!", OneOf(&["operators.coreos.com/v1alpha1"])),
    ("kind!", Text),
    ("metadata!", Any),
    ("status", Any),
    (
        "spec!",
        Object(&[
            ("name!", OneOf(&[PACKAGE])),
            ("source!", Text),
            ("sourceNamespace!", Text),
            ("channel", Text),
            ("startingCSV", Text),
            ("installPlanApproval", OneOf(&["Automatic", "Manual"])),
            ("config", Any),
        ]),
    ),
]);

pub fn is_subscription(document: &Document) -> bool {
    let names = [&document.value()["spec"]["name"], &document.value()["metadata"]["name"]];
    document.kind() == "Subscription" && names.iter().any(|name| *name == PACKAGE)
}

pub fn validate_subscription(document: &Document) -> Vec<Problem> {
    let unnamed = ["metadata.name", "metadata.namespace"].map(|path| document.at(path));
    let unnamed = unnamed
        .iter()
        .filter(|field| !field.value().is_string())
        .map(|field| field.error("is required. Add it"));
    unnamed.chain(SUBSCRIPTION_SHAPE.check(&document.root(), None)).collect()
}

/// Every object of a release manifest is one of its CRDs, or is named after the operator.
pub fn is_of_release(document: &Document) -> bool {
    let object = reference(document.value());
    match object.kind {
        kind if kind == CRD => object.name.ends_with(".jumpstarter.dev"),
        _ => object.name.starts_with("jumpstarter-operator-") && !super::is_instance(document),
    }
}

pub fn questions() -> [Question; 3] {
    [
        Question::choice(
            "operator",
            "Operator",
            "auto keeps one that is there, and else prefers OLM",
            &METHODS,
        ),
        Question::text("operator-manifest", "Release", "A tag, a URL or a file")
            .default(RELEASE)
            .when("operator", &["manifest"]),
        Question::choice("approval", "Approval", "Who approves OLM's InstallPlans", &APPROVALS)
            .when("operator", &["olm"]),
    ]
}

pub fn deployment(system: &System) -> Result<Option<ObjectRef>> {
    let all = system.list_metadata(&DEPLOYMENT, "", "")?;
    Ok(all.iter().find(|it| it.name() == OPERATOR_DEPLOYMENT).map(reference))
}

/// What the user asked for.
pub enum Requested {
    Auto,
    /// With the user's own Subscription, if there is one.
    Olm(Option<Value>, Approval),
    /// A tag, a URL or a file.
    Release(String),
    /// A release manifest that came with `-f`.
    Objects(Vec<Value>),
    Nothing,
}

/// What will be done about it.
pub enum OperatorSource {
    Subscribe(Value),
    Subscribed(ObjectRef),
    Apply { origin: String, objects: Vec<Value> },
    Running(ObjectRef),
    Nothing,
}

impl Requested {
    pub fn read(inputs: &Inputs) -> Result<Self> {
        let values = |is_wanted: fn(&Document) -> bool| {
            inputs
                .documents
                .iter()
                .filter(move |document| is_wanted(document))
                .map(|document| document.value().clone())
        };
        let (subscription, objects) =
            (values(is_subscription).next(), values(is_of_release).collect::<Vec<_>>());
        let (method, release) = (inputs.flag("operator").unwrap_or("auto"), inputs.flag("operator-manifest"));
        let asks_olm = method == "olm" || subscription.is_some() || inputs.has("approval");
        let asks_release = method == "manifest" || release.is_some() || !objects.is_empty();
        let approval =
            if inputs.flag("approval") == Some("manual") { Approval::Manual } else { Approval::Automatic };
        let twice = |what: &str| {
            Err(Error::usage(format!("{what} is given twice")).remedy("Give the flag or the file."))
        };
        match (asks_olm, asks_release, method == "none") {
            (false, false, false) => Ok(Self::Auto),
            (false, false, true) => Ok(Self::Nothing),
            (true, false, false) if subscription.is_some() && inputs.has("approval") => twice("the approval"),
            (true, false, false) => Ok(Self::Olm(subscription, approval)),
            (false, true, false) if objects.is_empty() => {
                Ok(Self::Release(release.unwrap_or(RELEASE).to_owned()))
            }
            (false, true, false) if release.is_some() => twice("the release manifest"),
            (false, true, false) => Ok(Self::Objects(objects)),
            _ => Err(Error::usage("the flags and files ask for the operator in more than one way")
                .remedy("Choose one of OLM, the release manifest and --operator none.")),
        }
    }

    pub fn supply(&self, system: &System) -> Result<OperatorSource> {
        if matches!(self, Self::Nothing) {
            return Ok(OperatorSource::Nothing);
        }
        let unseen = |error: Error| match error.remedy {
            Some(_) => error,
            None => error.remedy("If the operator is there, --operator none goes on without looking for it."),
        };
        let subscribed = olm::subscribed(system, PACKAGE).map_err(unseen)?.map(reference);
        let second = |first: &ObjectRef| {
            Error::failed(format!("the operator is installed already, by {first}, and two would fight"))
                .remedy("Leave the operator's flags and files out, or remove that one first.")
        };
        match (self, subscribed, deployment(system).map_err(unseen)?) {
            (Self::Olm(Some(own), _), Some(there), _) if reference(own) == there => {
                Ok(OperatorSource::Subscribe(own.clone()))
            }
            (Self::Auto | Self::Olm(None, _), Some(there), _) => Ok(OperatorSource::Subscribed(there)),
            (_, Some(there), _) | (Self::Olm(..), None, Some(there)) => Err(second(&there)),
            (Self::Auto, None, Some(there)) => Ok(OperatorSource::Running(there)),
            (Self::Release(origin), ..) => release(system, origin),
            (Self::Objects(objects), ..) => complete("the given files", objects.clone()),
            (Self::Auto, ..) if !system.serves(&SUBSCRIPTION)? => release(system, RELEASE),
            _ if !system.serves(&SUBSCRIPTION)? => {
                Err(Error::failed("this cluster has no OLM")
                    .remedy("Install it, or use --operator manifest."))
            }
            (Self::Olm(Some(own), _), ..) => Ok(OperatorSource::Subscribe(own.clone())),
            (Self::Olm(None, approval), ..) => default_subscription(system, *approval),
            (Self::Auto | Self::Nothing, ..) => default_subscription(system, Approval::Automatic),
        }
    }
}

pub fn is_openshift(system: &System) -> Result<bool> {
    Ok(system.serves(&CLUSTER_VERSION)? || system.serves(&ROUTE)?)
}

fn default_subscription(system: &System, approval: Approval) -> Result<OperatorSource> {
    let (catalog, namespace) = match is_openshift(system)? {
        true => (
            Catalog { name: "community-operators", namespace: "openshift-marketplace" },
            "openshift-operators",
        ),
        false => (Catalog { name: "operatorhubio-catalog", namespace: "olm" }, "operators"),
    };
    Ok(OperatorSource::Subscribe(olm::subscription(PACKAGE, CHANNEL, catalog, namespace, approval)))
}

pub fn is_tag(text: &str) -> bool {
    let version = text.strip_prefix('v').unwrap_or(text);
    version.starts_with(|c: char| c.is_ascii_digit())
        && version.chars().all(|c| c.is_ascii_alphanumeric() || ".-".contains(c))
        && ![".yaml", ".yml", ".json"].iter().any(|extension| version.ends_with(extension))
}

fn release(system: &System, origin: &str) -> Result<OperatorSource> {
    let origin = match is_tag(origin) {
        true => format!(
            "https://github.com/jumpstarter-dev/jumpstarter/releases/download/v{}/operator-installer.yaml",
            origin.trim_start_matches('v')
        ),
        false => origin.to_owned(),
    };
    let absent = || {
        Error::usage(format!("--operator-manifest: there is no file {origin}"))
            .remedy(format!("Give a tag such as {RELEASE}, an https URL or a file."))
    };
    let text = match origin.contains("://") {
        true => system.download(&origin)?,
        false => system.file(Path::new(&origin))?.ok_or_else(absent)?,
    };
    complete(&origin, yaml::read(&origin, text.as_bytes())?.into_iter().map(Document::into_value).collect())
}

fn complete(origin: &str, mut objects: Vec<Value>) -> Result<OperatorSource> {
    let is_object = |object: &Value| object["apiVersion"].is_string() && !reference(object).name.is_empty();
    if !objects.iter().all(is_object) || operator_in(&objects).is_none() {
        return Err(Error::usage(format!("{origin} is not the operator's release manifest")).remedy(
            format!("It must hold only Kubernetes objects, with the Deployment {OPERATOR_DEPLOYMENT}."),
        ));
    }
    objects.sort_by_key(|object| object["kind"] != "Namespace");
    Ok(OperatorSource::Apply { origin: origin.to_owned(), objects })
}

pub fn operator_in(objects: &[Value]) -> Option<ObjectRef> {
    objects
        .iter()
        .map(reference)
        .find(|object| object.kind == DEPLOYMENT && object.name == OPERATOR_DEPLOYMENT)
}
