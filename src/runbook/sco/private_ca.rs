//! A private certificate authority. The mode cannot be turned on later, so its roots arrive or nothing is applied.

use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Deserialize;
use serde_json::Value;

use super::bootstrap::Tool;
use super::install::Install;
use super::secrets;
use super::survey::{Survey, TRUSTED_CA};
use crate::model::objects::certificate::{certificates, chains_to};
use crate::model::objects::k8s::secret::TlsSecret;
use crate::model::objects::k8s::{CONFIG_MAP, SECRET};
use crate::model::objects::openshift::PROXY;
use crate::model::plans::manifest::{Manifest, reference};
use crate::model::text::digest::sha256;
use crate::model::text::error::Result;
use crate::model::text::json::text;
use crate::runbook::PreflightResult;
use crate::runbook::checklist::{Assessment, fail, pass, warn};
use crate::runbook::system::System;

const CERTIFICATE_SECRET: &str = "cluster-certificate";
const WARNING_SECONDS: i64 = 30 * 86_400;

impl Install {
    fn is_private(&self) -> bool {
        self.files.parameter("certificate.privateCA") == Some("true")
    }

    /// With no issuer, the platform serves one certificate that the user has put into two Secrets.
    pub fn has_certificate_files(&self) -> bool {
        self.is_private() && self.files.parameter("certificate.clusterIssuer").is_none_or(str::is_empty)
    }

    pub fn check_private_ca(&self, system: &System, survey: &Survey) -> Option<Assessment> {
        let work = self.work(survey);
        let is_asked = self.is_private() || self.inputs.has("trusted-ca");
        let is_public = |live: &Value| live["spec"]["parameters"]["certificate"]["privateCA"] != true;
        if is_asked && survey.config.iter().any(is_public) {
            let detail = "the cluster's KubeStackConfig was applied without it, and it cannot be turned on later. \
                          Leave out privateCA and --trusted-ca, or uninstall first";
            return Some(fail(detail));
        }
        // This choice is for good, so doubt is reason enough to stop.
        let is_first = survey.config.is_empty() && (work.config || work.prerequisites);
        (is_asked && is_first).then(|| {
            self.private_ca(system, survey).unwrap_or_else(|error| fail(format!("cannot tell: {error}")))
        })
    }

    fn private_ca(&self, system: &System, survey: &Survey) -> Result<Assessment> {
        let refuse = |detail: String| Ok(fail(detail));
        let Some(path) = self.inputs.flag("trusted-ca") else {
            return refuse(
                "certificate.privateCA needs its roots on the first install. Add --trusted-ca".to_owned(),
            );
        };
        let Some(roots) = system.file(Path::new(path))? else {
            return refuse(format!("there is no file {path}"));
        };
        if roots.contains("PRIVATE KEY") {
            return refuse(format!("{path} holds a private key. Give the certificates alone"));
        }
        if certificates(roots.as_bytes()).is_empty() {
            return refuse(format!("{path} holds no PEM certificate"));
        }
        if self.tool(system)? == Tool::Helm
            && self.roots_in_a_chart(system, survey)?.is_none()
            && !cluster_trusts(system, roots)?
        {
            return refuse(format!(
                "no chart that takes {path} is left to install. Use ksp, or first add these roots to the ConfigMap \
                 that trustedCA of Proxy cluster names"
            ));
        }
        if !self.is_private() && self.files.config.is_some() {
            return Ok(warn("--trusted-ca is given, but the claim does not set certificate.privateCA"));
        }
        let mut faults = Vec::new();
        if self.has_certificate_files() && self.work(survey).config {
            let domain = self.files.parameter("domain").unwrap_or_default();
            let base = domain.strip_prefix("apps.").unwrap_or(domain);
            let routers = [format!("*.{domain}"), format!("*.public.{base}")];
            faults.extend(self.certificate_fault(system, "openshift-ingress", &routers, roots)?);
            faults.extend(self.certificate_fault(
                system,
                "openshift-config",
                &[format!("api.{base}")],
                roots,
            )?);
        }
        let worst = faults.into_iter().min_by_key(|fault| fault.verdict != PreflightResult::Fail);
        Ok(worst.unwrap_or_else(|| pass(format!("roots from {path}"))))
    }

    /// The digest of the roots, if a chart gets them in this run or got them in an earlier one.
    pub fn roots_in_a_chart(&self, system: &System, survey: &Survey) -> Result<Option<String>> {
        let Some(path) = self.inputs.flag("trusted-ca") else { return Ok(None) };
        let digest = sha256(system.file(Path::new(path))?.unwrap_or_default());
        let is_due = self.work(survey).prerequisites
            && self.tool(system)? == Tool::Helm
            && self.due_charts(system, survey)?.iter().any(|(entry, _)| entry.trusted_ca_value.is_some());
        Ok((is_due || survey.marked(TRUSTED_CA) == Some(&digest)).then_some(digest))
    }

    fn certificate_fault(
        &self,
        system: &System,
        namespace: &str,
        hosts: &[String],
        roots: &str,
    ) -> Result<Option<Assessment>> {
        let (object, now) = (SECRET.at(namespace, CERTIFICATE_SECRET), system.cx.now);
        let refuse = |fault: &str| {
            let remedy =
                format!("oc create secret tls {CERTIFICATE_SECRET} -n {namespace} --cert CHAIN --key KEY");
            Ok(Some(fail(format!("{object} {fault}. With no clusterIssuer, make it by `{remedy}`"))))
        };
        let mut given = self.files.extra_secrets().map(|entry| secrets::from_file(&entry));
        let given = given.find(|secret| reference(secret) == object).map(Manifest::new);
        let Some(value) = given.as_ref().map(Manifest::expose).or(system.object(&object)?) else {
            return refuse("does not exist");
        };
        let Ok(secret) = TlsSecret::deserialize(value) else { return refuse("cannot be read") };
        let facts = match (secret.flaw(), secret.certificate) {
            (Some(flaw), _) => return refuse(&flaw),
            (None, None) => return refuse("holds no readable certificate"),
            (None, Some(facts)) => facts,
        };
        if let Some(host) = hosts.iter().find(|host| !facts.covers(host)) {
            return refuse(&format!("does not cover {host}"));
        }
        if !chains_to(
            &BASE64_STANDARD.decode(text(&value["data"]["tls.crt"])).unwrap_or_default(),
            roots.as_bytes(),
        ) {
            return refuse("does not chain to a root of --trusted-ca");
        }
        match facts.not_after.as_second() - now.as_second() {
            ..=0 => refuse(&facts.expiry(now)),
            1..WARNING_SECONDS => {
                Ok(Some(warn(format!("{object} {}, and nothing renews it", facts.expiry(now)))))
            }
            _ => Ok(None),
        }
    }
}

/// Whether the cluster's trust bundle has every one of these roots.
fn cluster_trusts(system: &System, roots: &str) -> Result<bool> {
    let proxy = system.object(&PROXY.named("cluster"))?;
    let name = proxy.map_or("", |proxy| text(&proxy["spec"]["trustedCA"]["name"]));
    if name.is_empty() {
        return Ok(false);
    }
    let bundle = system.object(&CONFIG_MAP.at("openshift-config", name))?;
    let trusted = certificates(bundle.map_or("", |it| text(&it["data"]["ca-bundle.crt"])).as_bytes());
    Ok(certificates(roots.as_bytes()).iter().all(|root| trusted.contains(root)))
}
