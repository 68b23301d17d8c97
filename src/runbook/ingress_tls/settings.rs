//! The input file and its checks.

use std::path::PathBuf;

use serde::Deserialize;

use crate::model::input::yaml::{Document, Problem};
use crate::model::objects::cert_manager::acme::{EmailFault, email_fault};
use crate::model::text::error::{Error, Result};
use crate::runbook::helm::version_in;
use crate::runbook::inputs::Inputs;
use crate::runbook::site::{SiteSettings, template_values};

pub const KIND: &str = "IngressTls";
pub const VERSION: u32 = 1;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Authority {
    #[default]
    Production,
    Staging,
}

impl Authority {
    pub const ALL: [Self; 2] = [Self::Production, Self::Staging];

    /// The name of its ClusterIssuer, and of the Secret with its account's key.
    pub fn issuer(self) -> &'static str {
        match self {
            Self::Production => "letsencrypt-prod",
            Self::Staging => "letsencrypt-staging",
        }
    }

    pub fn server(self) -> &'static str {
        match self {
            Self::Production => "https://acme-v02.api.letsencrypt.org/directory",
            Self::Staging => "https://acme-staging-v02.api.letsencrypt.org/directory",
        }
    }
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ChartSettings {
    pub version: Option<String>,
    pub repository: Option<String>,
    pub path: Option<String>,
    /// Without its tag.
    pub image: Option<String>,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
struct Settings {
    #[serde(rename = "kind")]
    _kind: String,
    version: u32,
    email: String,
    issuer: Authority,
    service_account_key_file: Option<String>,
    chart: ChartSettings,
    stackit: SiteSettings,
}

impl Settings {
    fn problems(&self, document: &Document) -> Vec<Problem> {
        let (mut problems, chart) = (self.stackit.problems(document), &self.chart);
        if self.version != VERSION {
            problems.push(document.error("version", format!("this upkeel reads version {VERSION} only")));
        }
        problems.extend(email_fault(&self.email).map(|fault| match fault {
            _ if self.email.is_empty() => document.error("email", "is required. Give an address of yours"),
            EmailFault::Example => document.warning("email", format!("it {fault}")),
            _ => document.error("email", format!("it {fault}. Give an address of yours")),
        }));
        let is_version = |it: &str| version_in(it).is_some() && it.starts_with(|c: char| c.is_ascii_digit());
        if chart.version.as_deref().is_some_and(|version| !is_version(version)) {
            problems.push(document.error("chart.version", "write it like 0.4.8"));
        }
        let is_repository = |it: &str| {
            url::Url::parse(it)
                .is_ok_and(|url| ["https", "http", "oci"].contains(&url.scheme()) && url.password().is_none())
        };
        if chart.repository.as_deref().is_some_and(|it| !is_repository(it)) {
            problems.push(
                document.error("chart.repository", "it must be an https:// or oci:// URL with no password"),
            );
        }
        if chart.path.is_some() && (chart.repository.is_some() || chart.version.is_some()) {
            problems.push(
                document.error("chart.path", "a local chart has no repository or version. Remove them"),
            );
        }
        problems
    }
}

pub fn problems(documents: &[Document]) -> Vec<Problem> {
    let Some((document, others)) = documents.split_first() else { return Vec::new() };
    let mut problems = template_values(document);
    if problems.is_empty() {
        problems = document.parse::<Settings>().map_or_else(|it| vec![it], |it| it.problems(document));
    }
    problems.extend(
        others.iter().map(|other| other.error("", format!("there is another {KIND}. Give only one"))),
    );
    problems
}

pub struct Spec {
    pub email: String,
    pub authority: Authority,
    pub key_file: Option<PathBuf>,
    pub chart: ChartSettings,
    pub site: SiteSettings,
    /// `--timeout`.
    pub timeout: Option<u64>,
}

impl Spec {
    pub fn new(inputs: &Inputs) -> Result<Self> {
        let document = inputs.documents.first().ok_or_else(|| {
            Error::usage("no file gives the email address")
                .remedy("Write one with `upkeel init ingress-tls DIR`, fill it in, and give it with -f.")
        })?;
        let settings: Settings = document.parse()?;
        // Helm would take a bare name for a chart in a repository.
        let local =
            |path: String| std::path::Path::new(".").join(inputs.path(document, &path)).display().to_string();
        Ok(Self {
            email: settings.email,
            authority: settings.issuer,
            key_file: settings.service_account_key_file.map(|path| inputs.path(document, &path)),
            chart: ChartSettings { path: settings.chart.path.map(local), ..settings.chart },
            site: settings.stackit,
            timeout: inputs.timeout,
        })
    }
}
