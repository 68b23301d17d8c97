//! Restores the router, then removes layer by layer, down to the first that something else uses.

use serde_json::Value;

use super::certificate::{self, NAMESPACE, WILDCARD, uses_webhook};
use super::settings::ChartSettings;
use super::webhook::{CERT_MANAGER, CertManagerPlace, HELM_SECONDS, OPERATOR, SCC};
use super::{NAME, router};
use crate::model::objects::cert_manager::acme::{CHALLENGE, WEBHOOK};
use crate::model::objects::cert_manager::{CERTIFICATE, CLUSTER_ISSUER, ISSUER};
use crate::model::objects::k8s::DEPLOYMENT;
use crate::model::objects::openshift::INGRESS_CONTROLLER;
use crate::model::plans::manifest::{created_by, reference};
use crate::model::plans::plan::Plan;
use crate::model::text::error::Result;
use crate::model::text::json::{RawObject, items, text};
use crate::model::text::{Line, list};
use crate::model::world::object::Kind;
use crate::runbook::credential::Removal;
use crate::runbook::site::{self, ProjectChoice, SiteSettings};
use crate::runbook::system::System;
use crate::runbook::{Job, Next, leftovers, scc, steps};

const GONE_SECONDS: u64 = 5 * 60;
const GATEWAY: Kind = Kind::new("gateway.networking.k8s.io", "Gateway");

pub struct Uninstall {
    pub site: SiteSettings,
}

struct Teardown<'a> {
    system: &'a System<'a>,
    home: CertManagerPlace<'a>,
    /// The Certificates and issuers that no step so far removes.
    staying: Vec<&'a Value>,
    removal: Removal,
}

fn is_own(object: &Value) -> bool {
    created_by(object) == Some(NAME)
}

fn listens_with_wildcard(gateway: &Value) -> bool {
    let home = gateway.namespace();
    items(&gateway["spec"]["listeners"])
        .flat_map(|listener| items(&listener["tls"]["certificateRefs"]))
        .any(|it| it["name"] == WILDCARD && it["namespace"].as_str().unwrap_or(home) == NAMESPACE)
}

impl<'a> Teardown<'a> {
    fn of(system: &'a System<'a>) -> Result<Self> {
        let staying = system.list_kinds(&[CERTIFICATE, CLUSTER_ISSUER, ISSUER], "")?;
        let home = CertManagerPlace::find(system)?;
        let mut teardown = Self { system, home, staying, removal: Removal::default() };
        teardown.certificate()?;
        teardown.issuers();
        teardown.webhook()?;
        teardown.operator()?;
        Ok(teardown)
    }

    /// Notes why `what` stays, if it has users.
    fn is_kept_for<'b>(
        &mut self,
        what: impl std::fmt::Display,
        users: impl IntoIterator<Item = &'b Value>,
    ) -> bool {
        let users = list(users.into_iter().map(reference), 3);
        self.removal.notes.extend((!users.is_empty()).then(|| format!("{what} stays for {users}.").into()));
        !users.is_empty()
    }

    fn delete(&mut self, object: &Value) {
        self.staying.retain(|it| reference(it) != reference(object));
        self.removal.steps.push(steps::delete(object));
    }

    fn certificate(&mut self) -> Result<()> {
        let system = self.system;
        let (live, secret) = (system.object(&certificate::object())?, system.object(&certificate::secret())?);
        let secret = secret.filter(|secret| is_own(secret) && live.is_none_or(is_own));
        let own: Vec<_> = live.filter(|live| is_own(live)).into_iter().chain(secret).collect();
        let (default, others): (Vec<_>, Vec<_>) = system
            .list(&INGRESS_CONTROLLER, "", "")?
            .iter()
            .partition(|it| reference(it) == router::controller());
        let serves_it = |controller: &&Value| router::default_secret(controller) == Some(WILDCARD);
        if let Some(default) =
            default.first().filter(|it| router::was_switched(it) || (!own.is_empty() && serves_it(it)))
        {
            self.removal.steps.push(router::restore(system, default)?);
        }
        let gateways = system.list(&GATEWAY, "", "")?.iter().filter(|it| listens_with_wildcard(it));
        let users = others.into_iter().filter(serves_it).chain(gateways);
        if own.is_empty() || self.is_kept_for(certificate::object(), users) {
            return Ok(());
        }
        self.removal.steps.push(router::rollout_phase());
        own.into_iter().for_each(|object| self.delete(object));
        // A Challenge needs the webhook once more, to take its record out of the zone.
        let challenges = system.list_metadata(&CHALLENGE, NAMESPACE, "")?.iter().map(reference);
        self.removal.steps.extend(
            challenges
                .filter(|it| it.name.starts_with(WILDCARD))
                .map(|it| steps::wait_gone(it, GONE_SECONDS)),
        );
        Ok(())
    }

    fn issuers(&mut self) {
        let staying = self.staying.clone();
        for issuer in staying.iter().filter(|it| is_own(it) && reference(it).kind == CLUSTER_ISSUER) {
            let names_it = |it: &&Value| {
                let named = &it["spec"]["issuerRef"];
                named["kind"] == "ClusterIssuer" && named["name"] == issuer["metadata"]["name"]
            };
            if !self.is_kept_for(reference(issuer), staying.iter().copied().filter(names_it)) {
                self.delete(issuer);
            }
        }
    }

    fn webhook(&mut self) -> Result<()> {
        let (system, namespace) = (self.system, self.home.namespace);
        let release = self.home.chart(&ChartSettings::default()).removal(system, NAME, HELM_SECONDS)?;
        let credential = self.home.credential(None);
        let has_key = system.object(&credential.secret)?.is_some_and(is_own);
        let grant = scc::revoke(system, NAME, SCC, namespace, WEBHOOK)?;
        let mut users: Vec<_> = self.staying.iter().copied().filter(|it| uses_webhook(it)).collect();
        users.extend(self.home.foreign_webhook(system)?);
        if (release.is_none() && !has_key && grant.is_empty())
            || self.is_kept_for("The webhook, with its key,", users)
        {
            return Ok(());
        }
        if release.is_some() {
            let is_of_chart = |it: &Value| {
                it["metadata"]["namespace"] == namespace && it["metadata"]["labels"]["release"] == WEBHOOK
            };
            self.staying.retain(|it| !is_of_chart(it));
        }
        self.removal.steps.extend(release.into_iter().chain(grant));
        let mut mounters = leftovers::workloads(system, namespace)?;
        mounters.retain(|it| {
            it["metadata"]["labels"]["app"] != WEBHOOK
                && leftovers::mentions(&it["spec"], &credential.secret.name)
        });
        if !self.is_kept_for(&credential.secret, mounters) {
            self.removal.add(credential.removal(system, NAME)?);
        }
        Ok(())
    }

    /// The operator leaves cert-manager running when it goes.
    fn operator(&mut self) -> Result<()> {
        let system = self.system;
        if !OPERATOR.is_own(system, NAME)? || self.is_kept_for(CERT_MANAGER, self.staying.clone()) {
            return Ok(());
        }
        let admission = ["ValidatingWebhookConfiguration", "MutatingWebhookConfiguration"];
        let admission = admission
            .map(|kind| Kind::new("admissionregistration.k8s.io", kind).named("cert-manager-webhook"));
        let deployments = ["", "-webhook", "-cainjector"]
            .map(|end| DEPLOYMENT.at(CERT_MANAGER, &format!("{CERT_MANAGER}{end}")));
        let mut operands = Vec::new();
        for object in admission.iter().chain(&deployments) {
            let is_helms =
                |it: &&Value| !text(&it["metadata"]["annotations"]["meta.helm.sh/release-name"]).is_empty();
            operands.extend(system.object(object)?.filter(|it| !is_helms(it)).map(steps::delete));
        }
        self.removal.add(OPERATOR.removal(system, NAME, operands)?);
        self.removal.notes.push(
            "cert-manager's CRDs, its RBAC and its namespace stay, with the Let's Encrypt account's key."
                .into(),
        );
        Ok(())
    }
}

impl Job for Uninstall {
    fn plan(&self, system: &System) -> Result<Plan> {
        let Removal { steps, notes } = Teardown::of(system)?.removal;
        Ok(Plan { notes, ..Plan::new("Uninstall the router's certificate", steps).locking(NAME) })
    }

    /// The one phase is the routers' restart.
    fn next(&self, _: &str, system: &System) -> Result<Next> {
        router::rollout(system, false)
    }

    fn closing(&self, system: &System) -> Vec<Line> {
        Teardown::of(system).map(|teardown| teardown.removal.notes).unwrap_or_default()
    }

    fn project(&self, system: &System) -> Option<ProjectChoice> {
        site::project(&self.site, system)
    }
}
