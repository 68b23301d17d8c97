//! The smallest change to Secrets that cures a cause without sharing a password more widely.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::findings::Group;
use super::nearest::{Miss, NearMiss};
use super::rule::Reason;
use crate::model::objects::argocd::login::{LoginResult, Trial};
use crate::model::objects::argocd::{
    AppSource, Credential, Failure, RepoUrl, SECRET_TYPE, Scheme, SecretType,
};
use crate::model::objects::k8s::SECRET;
use crate::model::plans::op::{Change, Op, Step};
use crate::model::text::digest::sha256;
use crate::model::text::hidden::Hidden;
use crate::model::world::object::Pinned;

/// A setting's value before and after, by key. A plan shows them through [`shown`].
type Settings = BTreeMap<&'static str, (Option<String>, String)>;

#[derive(Debug, Clone)]
pub enum Edit {
    Set(Settings),
    Label,
    Copy { name: String, settings: Settings },
}

#[derive(Debug, Clone)]
pub struct Remedy {
    pub secret: Arc<Credential>,
    /// Empty when a retry is all that is needed.
    pub edits: Vec<Edit>,
    /// Why a Secret is added and not edited.
    pub kept_because: Option<&'static str>,
    pub summary: String,
}

/// `Err` says why no fix is offered where one might be expected. `is_in_use` is whether some source
/// depends on the Secret as it is, or might.
pub fn propose(
    group: &Group,
    is_in_use: bool,
    trial: Option<&Trial>,
) -> Option<Result<Remedy, &'static str>> {
    let secret = group.cause.secret.as_ref()?;
    let remedy = |summary: &str, edits| Remedy {
        secret: secret.clone(),
        edits,
        kept_because: None,
        summary: summary.to_owned(),
    };
    let is_only_the_label = |near: &NearMiss| near.misses == [Miss::Label];
    let is_worth_a_retry = trial.is_some_and(|trial| trial.verdict == LoginResult::Accepted)
        || group.first.app.error().is_some_and(Failure::is_cached);
    Some(match group.cause.reason {
        Reason::Rejected if !is_worth_a_retry => return None,
        Reason::Url => cover(group, secret, is_in_use),
        Reason::Stale | Reason::Rejected => Ok(remedy("Leave the Secret as it is", Vec::new())),
        Reason::Label
            if secret.secret_type.is_none()
                && group.first.nearest.as_ref().is_some_and(is_only_the_label) =>
        {
            Ok(remedy("Add the label", vec![Edit::Label]))
        }
        Reason::Whitespace | Reason::Malformed if secret.immutable => {
            Err("The Secret is immutable: delete it and create it anew.")
        }
        Reason::Whitespace | Reason::Malformed => trimming(secret).and_then(|mut settings| {
            if secret.url.is_padded() {
                let url = secret.url.without_password().ok_or(URL_HOLDS_PASSWORD)?;
                settings.insert("url", (Some(url.to_owned()), url.trim().to_owned()));
            }
            Ok(remedy("Trim the whitespace", vec![Edit::Set(settings)]))
        }),
        _ => return None,
    })
}

const URL_HOLDS_PASSWORD: &str =
    "No fix is offered: the URL holds a password, which a plan would have to record.";

fn trimming(secret: &Credential) -> Result<Settings, &'static str> {
    let trimmed = secret.malformed.iter().map(|setting| {
        let value = setting.padded.clone()?;
        Some((setting.key, (Some(value.clone()), value.trim().to_owned())))
    });
    trimmed
        .collect::<Option<_>>()
        .ok_or("No fix is offered: a boolean or number in the Secret needs correcting by hand.")
}

/// Makes the credential apply to exactly the URLs that fail.
fn cover(group: &Group, secret: &Arc<Credential>, is_in_use: bool) -> Result<Remedy, &'static str> {
    let by_url = group.by_url();
    let attempts: Vec<_> = by_url.iter().map(|sources| settings_for(secret, &sources[0].source)).collect();
    let wanted: Vec<Settings> = attempts.iter().flatten().cloned().collect();
    if let (true, Some(Err(why))) = (wanted.is_empty(), attempts.first()) {
        return Err(why);
    }
    let is_parent = group
        .members
        .iter()
        .flat_map(|member| &member.nearest)
        .any(|near| near.misses.contains(&Miss::ShorterPath));
    let reasons = [
        (secret.is_template(), "it is a template, and a shorter prefix would cover more than is asked for"),
        (is_in_use, "its URL is in use, or may be"),
        (by_url.len() > 1, "one Secret covers only one URL"),
        (is_parent, "chart dependencies may rely on its shorter URL"),
        (secret.immutable, "it is immutable"),
        (
            secret.url.without_password().is_none(),
            "its URL holds a password, which an edit would have to record",
        ),
    ];
    let kept_because = reasons.into_iter().find_map(|(holds, reason)| holds.then_some(reason));
    let summary = match (kept_because, wanted.len()) {
        (None, _) => "Correct the URL".to_owned(),
        (Some(_), 1) => "Add a copy of the Secret for this URL".to_owned(),
        (Some(_), urls) => format!("Add a copy of the Secret for each of {urls} URLs"),
    };
    let edit = |settings| if kept_because.is_some() { copy(secret, settings) } else { Edit::Set(settings) };
    Ok(Remedy {
        secret: secret.clone(),
        edits: wanted.into_iter().map(edit).collect(),
        kept_because,
        summary,
    })
}

fn settings_for(secret: &Credential, source: &AppSource) -> Result<Settings, &'static str> {
    let (covered, asked) = (secret.url.place(), source.url.place());
    if !covered.may_send_to(asked) {
        return Err("No fix is offered: it would send the password to another service, or unencrypted.");
    }
    // An unparseable URL matches only byte for byte, whitespace and all.
    let url = if source.url.normal().is_empty() { source.url.clone() } else { source.url.trimmed() };
    let mut settings = trimming(secret)?;
    let mut set = |key, from: Option<&str>, to: &str| {
        if from != Some(to) {
            settings.insert(key, (from.map(str::to_owned), to.to_owned()));
        }
    };
    set("url", secret.url.without_password(), url.without_password().ok_or(URL_HOLDS_PASSWORD)?);
    let (kind, oci) = (secret.repo_type.as_deref(), secret.enable_oci.as_deref());
    // The scheme decides the protocol, and these settings have to agree with it.
    match asked.scheme {
        scheme if scheme == covered.scheme => {}
        Scheme::Oci => set("type", kind, "oci"),
        Scheme::Bare => {
            set("type", kind, "helm");
            set("enableOCI", oci, "true");
        }
        _ if kind == Some("oci") || secret.is_oci_enabled() => {
            set("type", kind, if source.chart.is_empty() { "git" } else { "helm" });
            set("enableOCI", oci, "false");
        }
        _ => {}
    }
    Ok(settings)
}

/// The name depends on the URL alone, so a second attempt finds the first one's Secret.
fn copy(secret: &Credential, mut settings: Settings) -> Edit {
    let url = settings.get("url").map_or_else(|| secret.url.to_string(), |(_, url)| url.clone());
    let suffix = &sha256(&url)[..6];
    let stem: String = secret.name().chars().take(240).collect();
    let name = format!("{}-{suffix}", stem.trim_end_matches(['.', '-']));
    // Helm registers repositories under this key, so two must not share it.
    if secret.repo_type.as_deref().is_some_and(|kind| kind != "git") {
        settings.insert("name", (None, name.clone()));
    }
    // A template's project is ignored, but its copy's would count.
    if secret.is_template() && !secret.project.is_empty() {
        settings.insert("project", (None, String::new()));
    }
    Edit::Copy { name, settings }
}

fn shown(key: &str, value: &str) -> String {
    if key == "url" { RepoUrl::new(value).to_string() } else { value.to_owned() }
}

impl Edit {
    /// The Secret as this edit would leave or create it, as far as selection can see.
    pub fn result(&self, secret: &Credential) -> Credential {
        let mut result = secret.clone();
        if let Self::Set(settings) | Self::Copy { settings, .. } = self {
            result.malformed.retain(|setting| !settings.contains_key(setting.key));
            result.url = settings.get("url").map_or(result.url, |(_, url)| RepoUrl::new(url));
            result.project = settings.get("project").map_or(result.project, |(_, project)| project.clone());
        }
        if let Self::Copy { name, .. } = self {
            result.metadata.name.clone_from(name);
        }
        if !matches!(self, Self::Set(_)) {
            result.secret_type = Some(SecretType::Repository);
        }
        result
    }

    pub fn step(&self, secret: &Credential) -> Step {
        let (object, label) =
            (Pinned::by_version(&SECRET, &secret.metadata), SecretType::Repository.to_string());
        match self {
            Self::Set(settings) => {
                let (mut changes, mut real) = (Vec::new(), Vec::new());
                for (key, (from, to)) in settings {
                    let shown_from = from.as_ref().map(|from| shown(key, from));
                    changes.push(Change::secret_setting(key, shown_from, shown(key, to)));
                    real.push(Change::secret_setting(key, from.clone(), to.clone()));
                }
                let keys = settings.keys().copied().collect::<Vec<_>>().join(", ");
                let op = if changes == real {
                    Op::Patch { object, changes }
                } else {
                    Op::PatchHidden {
                        object,
                        changes,
                        values: Hidden::new(serde_json::json!(real).to_string()),
                    }
                };
                Step::new(format!("Correct {keys} in Secret {}", secret.name()), op)
            }
            Self::Label => {
                let change = Change::new(
                    &["metadata", "labels", SECRET_TYPE],
                    secret.metadata.label(SECRET_TYPE),
                    label,
                );
                Step::new(
                    format!("Label Secret {}", secret.name()),
                    Op::Patch { object, changes: vec![change] },
                )
            }
            Self::Copy { name, settings } => {
                let masked = settings.iter().filter(|(key, (_, to))| shown(key, to) != *to);
                let op = Op::CopySecret {
                    namespace: None,
                    from: object,
                    name: name.clone(),
                    labels: [(SECRET_TYPE.to_owned(), label)].into(),
                    settings: settings
                        .iter()
                        .map(|(&key, (_, to))| (key.to_owned(), shown(key, to)))
                        .collect(),
                    hidden: masked.map(|(&key, (_, to))| (key.to_owned(), Hidden::new(&**to))).collect(),
                };
                Step::new(format!("Add Secret {name}"), op)
            }
        }
    }
}
