//! For a source that gets no credential: the Secret that was most likely meant for it, and why it misses.

use std::collections::BTreeMap;
use std::ops::Bound;
use std::sync::Arc;

use serde::Serialize;

use crate::model::objects::argocd::{AppSource, Credential, Field, Place, SECRET_TYPE, Scheme, SecretType};

/// How many Secrets of one URL, or below it, are weighed. It keeps a source's cost constant.
const MOST_CANDIDATES: usize = 32;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Miss {
    OtherPath,
    Namespace,
    Label,
    Project,
    NoPassword,
    LongerPath,
    ShorterPath,
    Scheme,
    Port,
    User,
    Slash,
    Whitespace,
    Unparseable,
    Spelling,
}

impl Miss {
    fn weight(self) -> u32 {
        match self {
            Self::OtherPath => 40,
            Self::NoPassword => 16,
            Self::Namespace => 12,
            Self::Project => 10,
            Self::ShorterPath => 8,
            Self::LongerPath => 6,
            Self::Label => 4,
            _ => 2,
        }
    }
}

#[derive(Debug, Clone)]
pub struct NearMiss {
    pub secret: Arc<Credential>,
    /// Never empty, and the gravest comes first.
    pub misses: Vec<Miss>,
}

/// A source, with what else decides its credential.
#[derive(Clone, Copy)]
pub struct Wanted<'a> {
    pub source: &'a AppSource,
    pub project: &'a str,
    /// Argo CD's own.
    pub namespace: &'a str,
}

impl NearMiss {
    pub fn of(secret: &Arc<Credential>, wanted: Wanted) -> Option<Self> {
        let is_visible = secret.secret_type.is_some_and(|kind| !kind.is_for_pushes());
        let is_scoped_away =
            !secret.is_template() && !["", wanted.project].contains(&secret.project.as_str());
        let obstacles = [
            (secret.metadata.namespace != wanted.namespace, Miss::Namespace),
            (!is_visible, Miss::Label),
            (is_scoped_away, Miss::Project),
            (lacking(secret, wanted.source).is_some(), Miss::NoPassword),
        ];
        let mut misses = holding(obstacles);
        misses.extend(url_misses(secret, wanted.source));
        misses.sort();
        (!misses.is_empty()).then(|| Self { secret: secret.clone(), misses })
    }

    pub fn gravest(&self) -> Miss {
        self.misses.first().copied().unwrap_or(Miss::Spelling)
    }

    /// A sentence for each miss.
    pub fn explain(&self, wanted: Wanted) -> Vec<String> {
        self.misses.iter().map(|&miss| self.sentence(miss, wanted)).collect()
    }

    fn sentence(&self, miss: Miss, Wanted { source, project, namespace }: Wanted) -> String {
        let secret = &self.secret;
        let text = match miss {
            Miss::OtherPath => "It is for another repository on the same host.",
            Miss::Namespace => {
                let theirs = &secret.metadata.namespace;
                return format!(
                    "It is in namespace {theirs}, and Argo CD reads credentials only from {namespace}."
                );
            }
            Miss::Label => {
                return match secret.metadata.label(SECRET_TYPE) {
                    None => format!("It has no label {SECRET_TYPE}, so Argo CD does not see it."),
                    Some(_) if secret.secret_type.is_some_and(SecretType::is_for_pushes) => {
                        "Its label makes it a credential for the hydrator's pushes, which pulls never use."
                            .to_owned()
                    }
                    Some(value) => {
                        format!("Its label {SECRET_TYPE} is {value:?}, not repository or repo-creds.")
                    }
                };
            }
            Miss::Project => {
                return format!(
                    "It is scoped to project {:?}, and the Application is in {project:?}.",
                    secret.project
                );
            }
            Miss::NoPassword if secret.has_google_key => {
                "It holds only a Google service account key, which upkeel cannot check."
            }
            Miss::NoPassword => {
                return format!("It has no {}.", lacking(secret, source).unwrap_or(Field::Password));
            }
            Miss::LongerPath if source.chart.is_empty() => {
                "Its path is longer than the URL that is declared."
            }
            Miss::LongerPath => "Argo CD matches the declared URL, not the chart's longer path.",
            Miss::ShorterPath => {
                "A repository Secret covers one exact URL. Only repo-creds covers the paths below it."
            }
            Miss::Scheme => "The schemes differ, and Argo CD compares them, oci:// included.",
            Miss::Port => "The ports differ, and Argo CD compares them, 443 and 22 included.",
            Miss::User => "The logins inside the URLs differ, and Argo CD compares them.",
            Miss::Slash => "One URL ends in a slash, and Argo CD keeps it when it compares.",
            Miss::Whitespace => {
                "One URL holds whitespace or an invisible character that Argo CD does not trim."
            }
            Miss::Unparseable => {
                "Argo CD cannot parse this URL, so only a repository Secret with the same bytes matches."
            }
            Miss::Spelling => "The URLs are written differently in a way that Argo CD does not even out.",
        };
        text.to_owned()
    }
}

fn holding(tests: impl IntoIterator<Item = (bool, Miss)>) -> Vec<Miss> {
    tests.into_iter().filter_map(|(holds, miss)| holds.then_some(miss)).collect()
}

/// The key without which Argo CD cannot log in to this kind of source.
pub fn lacking(secret: &Credential, source: &AppSource) -> Option<Field> {
    let is_plain = |field: &Field| matches!(field, Field::Username | Field::Password | Field::SshPrivateKey);
    let needed: &[Field] = match source.url.place().scheme {
        Scheme::Ssh => &[Field::SshPrivateKey],
        _ if !secret.fields.iter().all(is_plain) => &[],
        Scheme::Bare => &[Field::Password, Field::Username],
        _ => &[Field::Password],
    };
    needed.iter().copied().find(|&field| !secret.has(field))
}

fn url_misses(secret: &Credential, source: &AppSource) -> Vec<Miss> {
    let (covered, asked) = (&secret.url, &source.url);
    let is_match = if secret.is_template() {
        !covered.normal().is_empty() && asked.normal().starts_with(covered.normal())
    } else {
        covered.identity() == asked.identity()
    };
    if is_match {
        return Vec::new();
    }
    let is_unparseable = asked.normal().is_empty();
    let (covered, asked) = (covered.place(), asked.place());
    let (ours, theirs) = (&covered.outline, &asked.outline);
    let (is_longer, is_shorter) = (is_below(ours, theirs), is_below(theirs, ours));
    let is_same = ours == theirs;
    let has_gaps = |place: &Place| {
        !place.host.chars().chain(place.path.chars()).all(|c| c.is_ascii_graphic() || c.is_alphanumeric())
    };
    let misses = holding([
        (!is_same && !is_longer && !is_shorter, Miss::OtherPath),
        (is_longer, Miss::LongerPath),
        (is_shorter && !secret.is_template(), Miss::ShorterPath),
        (covered.scheme != asked.scheme, Miss::Scheme),
        (covered.port != asked.port, Miss::Port),
        (covered.scheme == asked.scheme && !secret.url.has_user_of(&source.url), Miss::User),
        (is_same && covered.ends_in_slash != asked.ends_in_slash, Miss::Slash),
        (has_gaps(covered) != has_gaps(asked) && (is_same || has_gaps(covered)), Miss::Whitespace),
    ]);
    match (misses.is_empty(), is_unparseable) {
        (false, _) => misses,
        (true, true) => vec![Miss::Unparseable],
        (true, false) => vec![Miss::Spelling],
    }
}

fn is_below(path: &str, parent: &str) -> bool {
    path.strip_prefix(parent).is_some_and(|rest| rest.starts_with('/'))
}

/// Every Secret that could have been meant, by the outline of its URL.
#[derive(Debug, Default)]
pub struct Neighbours(BTreeMap<String, Vec<Arc<Credential>>>);

impl Neighbours {
    /// Of the Secrets with one URL, the earliest are weighed.
    pub fn new(secrets: impl IntoIterator<Item = Arc<Credential>>) -> Self {
        let mut by_outline = BTreeMap::<_, Vec<_>>::new();
        for secret in secrets.into_iter().filter(|secret| secret.has_login()) {
            by_outline.entry(secret.url.place().outline.clone()).or_default().push(secret);
        }
        Self(by_outline)
    }

    pub fn nearest(&self, wanted: Wanted) -> Option<NearMiss> {
        let asked = wanted.source.url.place();
        let outline = &asked.outline;
        let chart = format!("{outline}/{}/", wanted.source.chart.to_lowercase());
        let on_the_way = chart.match_indices('/').filter_map(|(at, _)| self.0.get(&chart[..at]));
        let on_the_way = on_the_way.flat_map(|secrets| secrets.iter().take(MOST_CANDIDATES));
        let children =
            self.0.range(format!("{outline}/")..).take_while(|(other, _)| is_below(other, outline));
        let next = self.0.range::<str, _>((Bound::Excluded(outline.as_str()), Bound::Unbounded)).next();
        let previous =
            self.0.range::<str, _>((Bound::Unbounded, Bound::Excluded(outline.as_str()))).next_back();
        let candidates = on_the_way
            .chain(children.flat_map(|(_, secrets)| secrets).take(MOST_CANDIDATES))
            .chain([previous, next].into_iter().filter_map(|sibling| sibling?.1.first()));
        let weigh = |secret: &Arc<Credential>| {
            let covered = secret.url.place();
            let near = (!asked.host.is_empty() && covered.host == asked.host)
                .then(|| NearMiss::of(secret, wanted))??;
            let is_off_the_way = !is_below(&chart, &covered.outline);
            let is_other_service = !covered.may_send_to(asked);
            let weight = near.misses.iter().map(|miss| miss.weight()).sum::<u32>();
            Some((weight + u32::from(is_off_the_way) + 9 * u32::from(is_other_service), near))
        };
        candidates.filter_map(weigh).min_by_key(|(weight, _)| *weight).map(|(_, near)| near)
    }
}
