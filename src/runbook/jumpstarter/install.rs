//! The operator, then the namespace and the instance, then the wait for Ready.

use serde_json::Value;

use super::operator::{self, OperatorSource, PACKAGE, Requested};
use super::{NAME, NAMESPACE, form, image, is_instance, preflight};
use crate::domain::jumpstarter::platform::Platform;
use crate::domain::jumpstarter::{self, endpoints, live_spec, login_route, serving};
use crate::model::findings::finding::Finding;
use crate::model::input::yaml::Document;
use crate::model::objects::jumpstarter::spec::{Spec, without_nulls};
use crate::model::objects::jumpstarter::{JUMPSTARTER, router_access};
use crate::model::plans::manifest::reference;
use crate::model::plans::op::Step;
use crate::model::plans::op::install::Effect;
use crate::model::plans::plan::Plan;
use crate::model::text::error::{Error, Result};
use crate::model::text::{Line, Tone, list};
use crate::model::world::object::ObjectRef;
use crate::runbook::checklist::or_unknown;
use crate::runbook::inputs::Inputs;
use crate::runbook::obstacles::explained;
use crate::runbook::system::System;
use crate::runbook::{Job, Next, PreflightCheck, olm, steps};

const OPERATOR_SECONDS: u64 = 120;
const READY_SECONDS: u64 = 600;

pub struct Install {
    inputs: Inputs,
    file: Option<Document>,
    requested: Requested,
}

struct Wanted {
    manifest: Document,
    object: ObjectRef,
    /// None if it exists and nothing was said about it, so that it stays as it is.
    applied: Option<Value>,
}

impl Wanted {
    fn spec(&self) -> Spec {
        Spec::read(&self.applied.as_ref().unwrap_or(self.manifest.value())["spec"]).unwrap_or_default()
    }

    /// The Secret that OpenShift's router must read for the login Route.
    fn route_secret(&self, system: &System) -> Option<String> {
        let (spec, platform, key) = (self.spec(), Platform::observe(system.cx), self.object.key());
        let all = endpoints::effective(&key.name, &key.namespace, &spec, &platform);
        login_route::with_secret(&spec, &all, &platform).map(|(_, secret)| secret.to_owned())
    }
}

/// The one instance among the inputs.
pub fn given_instance(inputs: &Inputs) -> Result<Option<Document>> {
    let mut instances = inputs.documents.iter().filter(|document| is_instance(document));
    match (instances.next(), instances.next()) {
        (_, Some(second)) => Err(second.error("", "this is a second Jumpstarter. Give one at a time").into()),
        (first, None) => Ok(first.cloned()),
    }
}

/// A manifest with no namespace takes that of `-n`.
pub fn place(file: &Document, flag: Option<&str>) -> Result<ObjectRef> {
    let object = reference(file.value());
    match (object.namespace.as_deref(), flag) {
        (Some(own), Some(flag)) if own != flag => Err(file
            .error("metadata.namespace", format!("it is {own}, but -n says {flag}. Drop one of them"))
            .into()),
        (own, _) => Ok(JUMPSTARTER.at(own.or(flag).unwrap_or(NAMESPACE), &object.name)),
    }
}

impl Install {
    pub fn new(inputs: &Inputs) -> Result<Self> {
        let file = given_instance(inputs)?;
        if let (Some(file), Some(flag)) = (&file, form::describing_flags(inputs).next()) {
            return Err(Error::usage(format!("--{flag} describes an instance, and so does {}", file.file()))
                .remedy("Leave the flag out, and edit the file."));
        }
        Ok(Self { inputs: inputs.clone(), file, requested: Requested::read(inputs)? })
    }

    fn wanted(&self, system: &System) -> Result<Wanted> {
        let flag = system.namespace;
        if let Some(file) = &self.file {
            let (object, mut manifest) = (place(file, flag)?, without_nulls(file.value()));
            image::pin(&mut manifest, system.object(&object)?, self.release(system).as_deref());
            return Ok(Wanted { manifest: file.clone(), applied: Some(manifest), object });
        }
        let namespace = flag.unwrap_or(NAMESPACE);
        let existing = system.list(&JUMPSTARTER, namespace, "")?.first();
        if let Some(live) = existing.filter(|_| form::describing_flags(&self.inputs).next().is_none()) {
            let object = reference(live);
            return Ok(Wanted {
                manifest: Document::of(&object.to_string(), live.clone()),
                object,
                applied: None,
            });
        }
        let (platform, release) = (Platform::observe(system.cx), self.release(system));
        let (_, manifest) = form::from_flags(&self.inputs, namespace, &platform, release.as_deref())?;
        if form::example_left(&manifest).is_some() {
            return Err(Error::usage("the base domain is the template's example")
                .remedy("Give your own with --base-domain."));
        }
        let applied = Some(without_nulls(manifest.value()));
        Ok(Wanted { object: reference(manifest.value()), manifest, applied })
    }

    fn release(&self, system: &System) -> Option<String> {
        image::operator_release(system, &self.requested.supply(system).ok()?)
    }

    fn operator_steps(&self, system: &System) -> Result<Vec<Step>> {
        let (effect, outline) = match self.inputs.has("approve-install-plan") {
            true => {
                (Effect::Writes, vec!["Approves its InstallPlan, if that holds no other operator.".into()])
            }
            false => (Effect::Waits, Vec::new()),
        };
        let by_olm = steps::phase(
            "Wait until the operator's ClusterServiceVersion has succeeded",
            "operator",
            effect,
            outline,
        );
        let available = |deployment| steps::wait_for(deployment, "Available", OPERATOR_SECONDS);
        Ok(match self.requested.supply(system)? {
            OperatorSource::Subscribe(subscription) => {
                olm::subscribe(system, subscription, &[])?.into_iter().chain([by_olm]).collect()
            }
            OperatorSource::Subscribed(_) => vec![by_olm],
            OperatorSource::Apply { objects, .. } => {
                let wait = operator::operator_in(&objects).map(available);
                objects.into_iter().map(steps::apply).chain(wait).collect()
            }
            OperatorSource::Running(deployment) => vec![available(deployment)],
            OperatorSource::Nothing => Vec::new(),
        })
    }

    fn findings(&self, system: &System) -> Vec<Finding> {
        let key = self.wanted(system).map(|wanted| wanted.object.key());
        key.map(|key| jumpstarter::findings_of(system.cx, &key.namespace, &key.name)).unwrap_or_default()
    }
}

impl Job for Install {
    fn checklist(&self, system: &System) -> Vec<PreflightCheck> {
        // Where either is not to be had, the plan says why.
        let (Ok(supply), Ok(wanted)) = (self.requested.supply(system), self.wanted(system)) else {
            return Vec::new();
        };
        let mut checks = preflight::checks(system, &supply, &wanted.manifest, &wanted.object);
        if let Some(secret) = wanted.route_secret(system) {
            let check = preflight::login_secret(system, &wanted.object.key().namespace, &secret);
            checks.push(or_unknown(check).named("Login"));
        }
        checks.push(image::check(&wanted.spec(), self.release(system).as_deref()).named("Image"));
        checks
    }

    fn plan(&self, system: &System) -> Result<Plan> {
        let wanted = self.wanted(system)?;
        let (secret, Wanted { object, applied, .. }) = (wanted.route_secret(system), wanted);
        let (mut steps, namespace) = (self.operator_steps(system)?, object.key().namespace);
        steps.extend(applied.as_ref().map(|_| steps::namespace(&namespace)));
        if let Some(secret) = &secret
            && router_access::is_granted(system.cx, &namespace, secret) != Some(true)
        {
            steps.extend(router_access::manifests(&namespace, secret).map(steps::apply));
        }
        if let Some(mut manifest) = applied {
            manifest["metadata"]["namespace"] = namespace.as_str().into();
            steps.push(steps::apply(manifest));
        }
        steps.push(steps::wait_for(object.clone(), "Ready", READY_SECONDS));
        Ok(Plan::new(format!("Install {object}"), steps).locking(NAME))
    }

    fn next(&self, _phase: &str, system: &System) -> Result<Next> {
        olm::progress(system, PACKAGE, self.inputs.has("approve-install-plan"))
    }

    fn live(&self, system: &System) -> Vec<Line> {
        let key = self.wanted(system).map(|wanted| wanted.object.key());
        key.map(|key| jumpstarter::progress(system.cx, &key.namespace, &key.name)).unwrap_or_default()
    }

    fn diagnose(&self, system: &System) -> Vec<Line> {
        self.findings(system).into_iter().flat_map(explained).collect()
    }

    fn closing(&self, system: &System) -> Vec<Line> {
        let Ok(wanted) = self.wanted(system) else { return Vec::new() };
        let (spec, object) = (wanted.spec(), wanted.object);
        let all =
            endpoints::effective(&object.name, &object.key().namespace, &spec, &Platform::observe(system.cx));
        let mut lines = vec![Line::check(Tone::Good, format!("{object} is ready"))];
        lines.extend(all.iter().map(|it| {
            Line::field(&it.part.name(), format!("{} by {}", it.address(), list(&it.exposures, 5)))
        }));
        // Ready has just been seen live, and the watches may lag, so only what it ignores is told.
        let is_beyond_ready = |finding: &Finding| {
            matches!(
                finding.rule,
                live_spec::NGINX_PASSTHROUGH | serving::LOGIN_SECRET | serving::CERTIFICATE_EXPIRY
            )
        };
        lines.extend(self.findings(system).into_iter().filter(is_beyond_ready).flat_map(explained));
        lines.push(Line::toned(
            Tone::Dim,
            "`upkeel get jumpstarter --probe` checks DNS and TLS of these addresses.",
        ));
        lines
    }
}
