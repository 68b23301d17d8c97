//! The operator, then the namespace and the instance, then the wait for Ready.

use serde_json::Value;

use super::operator::{self, PACKAGE, Supply, Wish};
use super::{NAME, NAMESPACE, form, image, is_instance, preflight};
use crate::domain::jumpstarter::platform::Platform;
use crate::domain::jumpstarter::{self, endpoints, login_route};
use crate::model::error::{Error, Result};
use crate::model::finding::Finding;
use crate::model::manifest::reference;
use crate::model::object::ObjectRef;
use crate::model::objects::jumpstarter::spec::{Spec, without_nulls};
use crate::model::objects::jumpstarter::{JUMPSTARTER, router_access};
use crate::model::op::setup::Effect;
use crate::model::plan::{Plan, Step};
use crate::model::text::{Line, Tone, list};
use crate::model::yaml::Document;
use crate::runbook::inputs::Inputs;
use crate::runbook::scene::Scene;
use crate::runbook::{Check, Job, Next, olm, steps};

const OPERATOR_SECONDS: u64 = 120;
const READY_SECONDS: u64 = 600;

pub struct Install {
    inputs: Inputs,
    file: Option<Document>,
    wish: Wish,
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
    fn route_secret(&self, scene: &Scene) -> Option<String> {
        let (spec, platform, key) = (self.spec(), Platform::observe(scene.cx), self.object.key());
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
        Ok(Self { inputs: inputs.clone(), file, wish: Wish::read(inputs)? })
    }

    fn wanted(&self, scene: &Scene) -> Result<Wanted> {
        let flag = scene.namespace;
        if let Some(file) = &self.file {
            let (object, mut manifest) = (place(file, flag)?, without_nulls(file.value()));
            image::pin(&mut manifest, scene.object(&object)?, self.release(scene).as_deref());
            return Ok(Wanted { manifest: file.clone(), applied: Some(manifest), object });
        }
        let namespace = flag.unwrap_or(NAMESPACE);
        let existing = scene.list(&JUMPSTARTER, namespace, "")?.first();
        if let Some(live) = existing.filter(|_| form::describing_flags(&self.inputs).next().is_none()) {
            let object = reference(live);
            return Ok(Wanted {
                manifest: Document::of(&object.to_string(), live.clone()),
                object,
                applied: None,
            });
        }
        let (platform, release) = (Platform::observe(scene.cx), self.release(scene));
        let (_, manifest) = form::from_flags(&self.inputs, namespace, &platform, release.as_deref())?;
        if form::example_left(&manifest).is_some() {
            return Err(Error::usage("the base domain is the template's example")
                .remedy("Give your own with --base-domain."));
        }
        let applied = Some(without_nulls(manifest.value()));
        Ok(Wanted { object: reference(manifest.value()), manifest, applied })
    }

    fn release(&self, scene: &Scene) -> Option<String> {
        image::operator_release(scene, &self.wish.supply(scene).ok()?)
    }

    fn operator_steps(&self, scene: &Scene) -> Result<Vec<Step>> {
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
        Ok(match self.wish.supply(scene)? {
            Supply::Subscribe(subscription) => {
                olm::subscribe(scene, subscription, &[])?.into_iter().chain([by_olm]).collect()
            }
            Supply::Subscribed(_) => vec![by_olm],
            Supply::Apply { objects, .. } => {
                let wait = operator::operator_in(&objects).map(available);
                objects.into_iter().map(steps::apply).chain(wait).collect()
            }
            Supply::Running(deployment) => vec![available(deployment)],
            Supply::Nothing => Vec::new(),
        })
    }

    fn findings(&self, scene: &Scene) -> Vec<Finding> {
        let key = self.wanted(scene).map(|wanted| wanted.object.key());
        key.map(|key| jumpstarter::findings_of(scene.cx, &key.namespace, &key.name)).unwrap_or_default()
    }
}

fn explained(finding: &Finding) -> impl Iterator<Item = Line> {
    let evidence = finding.evidence.iter().map(|line| Line::from("  ").join(line.clone()));
    [Line::check(finding.severity.tone(), &finding.summary)].into_iter().chain(evidence)
}

impl Job for Install {
    fn checklist(&self, scene: &Scene) -> Vec<Check> {
        // Where either is not to be had, the plan says why.
        let (Ok(supply), Ok(wanted)) = (self.wish.supply(scene), self.wanted(scene)) else {
            return Vec::new();
        };
        let mut checks = preflight::checks(scene, &supply, &wanted.manifest, &wanted.object);
        if let Some(secret) = wanted.route_secret(scene) {
            let check = preflight::login_secret(scene, &wanted.object.key().namespace, &secret);
            checks.push(Check::or_unknown("Login", check));
        }
        checks.push(image::check(&wanted.spec(), self.release(scene).as_deref()));
        checks
    }

    fn plan(&self, scene: &Scene) -> Result<Plan> {
        let wanted = self.wanted(scene)?;
        let (secret, Wanted { object, applied, .. }) = (wanted.route_secret(scene), wanted);
        let (mut steps, namespace) = (self.operator_steps(scene)?, object.key().namespace);
        steps.extend(applied.as_ref().map(|_| steps::namespace(&namespace)));
        if let Some(secret) = &secret
            && router_access::is_granted(scene.cx, &namespace, secret) != Some(true)
        {
            steps.extend(router_access::manifests(&namespace, secret).map(steps::apply));
        }
        if let Some(mut manifest) = applied {
            manifest["metadata"]["namespace"] = namespace.as_str().into();
            steps.push(steps::apply(manifest));
        }
        steps.push(steps::wait_for(object.clone(), "Ready", READY_SECONDS));
        Ok(Plan { lock: Some(NAME.to_owned()), ..Plan::new(format!("Install {object}"), steps) })
    }

    fn next(&self, _phase: &str, scene: &Scene) -> Result<Next> {
        olm::progress(scene, PACKAGE, self.inputs.has("approve-install-plan"))
    }

    fn live(&self, scene: &Scene) -> Vec<Line> {
        let key = self.wanted(scene).map(|wanted| wanted.object.key());
        key.map(|key| jumpstarter::progress(scene.cx, &key.namespace, &key.name)).unwrap_or_default()
    }

    fn diagnose(&self, scene: &Scene) -> Vec<Line> {
        self.findings(scene).iter().flat_map(explained).collect()
    }

    fn closing(&self, scene: &Scene) -> Vec<Line> {
        let Ok(wanted) = self.wanted(scene) else { return Vec::new() };
        let (spec, object) = (wanted.spec(), wanted.object);
        let all =
            endpoints::effective(&object.name, &object.key().namespace, &spec, &Platform::observe(scene.cx));
        let mut lines = vec![Line::check(Tone::Good, format!("{object} is ready"))];
        lines.extend(all.iter().map(|it| {
            Line::field(&it.part.name(), format!("{} by {}", it.address(), list(&it.exposures, 5)))
        }));
        // Ready has just been seen live, and the watches may lag, so only what it ignores is told.
        let is_beyond_ready = |finding: &Finding| {
            matches!(
                finding.id.rule(),
                "jumpstarter.nginx-passthrough"
                    | "jumpstarter.login-secret"
                    | "jumpstarter.certificate-expiry"
            )
        };
        lines.extend(
            self.findings(scene).iter().filter(|finding| is_beyond_ready(finding)).flat_map(explained),
        );
        lines.push(Line::toned(
            Tone::Dim,
            "`upkeel get jumpstarter --probe` checks DNS and TLS of these addresses.",
        ));
        lines
    }
}
