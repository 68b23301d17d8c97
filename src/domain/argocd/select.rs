//! Which Secret Argo CD uses for a URL, by the rules of its `util/db`.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use crate::model::objects::argocd::{Credential, RepoUrl};
use crate::model::text::list;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Outcome {
    Login(Arc<Credential>),
    /// With the Secret that won, if one did and holds no credentials.
    Anonymous(Option<Arc<Credential>>),
    /// The winner has a setting that does not parse, so the lookup fails.
    Malformed(Arc<Credential>),
}

impl Outcome {
    fn of(winner: &Arc<Credential>) -> Self {
        if !winner.malformed.is_empty() {
            Self::Malformed(winner.clone())
        } else if winner.has_login() {
            Self::Login(winner.clone())
        } else {
            Self::Anonymous(Some(winner.clone()))
        }
    }

    pub fn secret(&self) -> Option<&Arc<Credential>> {
        match self {
            Self::Login(secret) | Self::Malformed(secret) => Some(secret),
            Self::Anonymous(secret) => secret.as_ref(),
        }
    }
}

#[derive(Debug, Clone)]
pub struct Selection {
    /// Never empty. Of several, Argo CD takes whichever its unordered cache yields.
    pub outcomes: Vec<Outcome>,
    /// The `repository` Secret that matched. Its own URL is the one that is fetched.
    pub entry: Option<Arc<Credential>>,
}

impl Selection {
    pub fn is_tie(&self) -> bool {
        self.outcomes.len() > 1
    }

    pub fn is_anonymous(&self) -> bool {
        matches!(self.outcomes[..], [Outcome::Anonymous(_)])
    }

    /// The Secret whose credentials are sent, or in a tie one that may be.
    pub fn login(&self) -> Option<&Arc<Credential>> {
        self.outcomes.iter().find(|outcome| matches!(outcome, Outcome::Login(_)))?.secret()
    }

    pub fn malformed(&self) -> Option<&Arc<Credential>> {
        self.outcomes.iter().find(|outcome| matches!(outcome, Outcome::Malformed(_)))?.secret()
    }

    pub fn winners(&self) -> impl Iterator<Item = &Arc<Credential>> {
        self.outcomes.iter().filter_map(Outcome::secret)
    }

    /// Every Secret whose removal could change this source's access.
    pub fn secrets(&self) -> impl Iterator<Item = &Arc<Credential>> {
        self.winners().chain(&self.entry)
    }

    pub fn describe(&self) -> String {
        match &self.outcomes[..] {
            [Outcome::Login(secret)] => secret.name().to_owned(),
            [Outcome::Anonymous(_)] => "anonymous".to_owned(),
            [Outcome::Malformed(secret)] => format!("a failed lookup of {}", secret.name()),
            _ => format!("a tie between {}", list(self.winners().map(|secret| secret.name()), 5)),
        }
    }
}

/// One namespace's credentials for either pulls or pushes. A lookup does not scan them.
#[derive(Debug, Default)]
pub struct Index {
    /// By URL, then by project.
    repositories: HashMap<String, HashMap<String, Vec<Arc<Credential>>>>,
    templates: HashMap<String, Vec<Arc<Credential>>>,
    template_lengths: BTreeSet<usize>,
}

impl Index {
    pub fn for_pulls<'a>(credentials: impl IntoIterator<Item = &'a Arc<Credential>>) -> Self {
        Self::new(credentials, false)
    }

    pub fn for_pushes<'a>(credentials: impl IntoIterator<Item = &'a Arc<Credential>>) -> Self {
        Self::new(credentials, true)
    }

    fn new<'a>(credentials: impl IntoIterator<Item = &'a Arc<Credential>>, pushes: bool) -> Self {
        let mut index = Self::default();
        for secret in credentials {
            let Some(kind) = secret.secret_type.filter(|kind| kind.is_for_pushes() == pushes) else {
                continue;
            };
            let url = &secret.url;
            if kind.is_template() && !url.normal().is_empty() {
                index.template_lengths.insert(url.normal().len());
                index.templates.entry(url.normal().to_owned()).or_default().push(secret.clone());
            } else if !kind.is_template() && !url.identity().is_empty() {
                let by_project = index.repositories.entry(url.identity().to_owned()).or_default();
                by_project.entry(secret.project.clone()).or_default().push(secret.clone());
            }
        }
        index
    }

    pub fn select(&self, url: &RepoUrl, project: &str) -> Selection {
        let entries = self.repositories_for(url, project);
        let mut outcomes = Vec::new();
        // Entries with no credentials of their own all inherit the same, so one of them stands for all.
        let mut inherits = entries.is_empty().then_some((url, None));
        for entry in entries {
            match Outcome::of(entry) {
                Outcome::Anonymous(_) => inherits = Some((&entry.url, Some(entry.clone()))),
                own => outcomes.push(own),
            }
        }
        if let Some((url, entry)) = inherits {
            let inherited = self.templates_for(url).iter().map(Outcome::of);
            let (empty, useful): (Vec<_>, Vec<_>) =
                inherited.partition(|outcome| matches!(outcome, Outcome::Anonymous(_)));
            let nothing = useful.is_empty().then_some(Outcome::Anonymous(entry));
            outcomes.extend(useful.into_iter().chain(empty.into_iter().next().or(nothing)));
        }
        Selection { outcomes, entry: entries.first().cloned() }
    }

    fn repositories_for(&self, url: &RepoUrl, project: &str) -> &[Arc<Credential>] {
        let by_project = self.repositories.get(url.identity());
        by_project.and_then(|found| found.get(project).or_else(|| found.get(""))).map_or(&[], Vec::as_slice)
    }

    fn templates_for(&self, url: &RepoUrl) -> &[Arc<Credential>] {
        let url = url.normal();
        let mut longest_first = self.template_lengths.range(..=url.len()).rev();
        longest_first.find_map(|&length| self.templates.get(url.get(..length)?)).map_or(&[], Vec::as_slice)
    }
}
