//! One finding for each cause, however many Applications it breaks.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use super::compare::{side_by_side, visible};
use super::diagnosis::{Cause, Diagnosis};
use super::nearest::lacking;
use super::rule::Reason;
use crate::model::findings::causality::Clue;
use crate::model::findings::finding::Finding;
use crate::model::objects::argocd::login::Trial;
use crate::model::objects::argocd::{APP_PROJECT, Application, Credential, Failure, Field};
use crate::model::objects::k8s::NAMESPACE;
use crate::model::rule::FindingId;
use crate::model::text::{Line, Tone, count, list};
use crate::model::world::object::ObjectRef;

const MOST_URLS: usize = 3;
const MOST_QUOTES: usize = 5;
const LONGEST_QUOTE: usize = 100;

/// A cause and the sources that have it.
#[derive(Debug, Clone)]
pub struct Group {
    pub cause: Cause,
    pub first: Arc<Diagnosis>,
    /// In the order of their Applications, `first` included.
    pub members: Vec<Arc<Diagnosis>>,
}

pub fn group<'a>(diagnoses: impl Iterator<Item = &'a Arc<Diagnosis>>) -> BTreeMap<FindingId, Group> {
    let mut groups = BTreeMap::new();
    // Applications with the very same error have one cause, such as a repo-server that is down.
    let mut by_message = HashMap::new();
    for diagnosis in diagnoses {
        for cause in &diagnosis.causes {
            let id = match diagnosis.app.error().filter(|_| cause.reason == Reason::Error) {
                Some(failure) => *by_message.entry((diagnosis.home(), &failure.message)).or_insert(&cause.id),
                None => &cause.id,
            };
            let new = || Group { cause: cause.clone(), first: diagnosis.clone(), members: Vec::new() };
            let group = groups.entry(id.clone()).or_insert_with(new);
            group.cause.is_failing |= cause.is_failing;
            group.members.push(diagnosis.clone());
        }
    }
    groups
}

impl Group {
    pub fn applications(&self) -> Vec<&Application> {
        let by_application = self.members.chunk_by(|a, b| Arc::ptr_eq(&a.app, &b.app));
        by_application.map(|sources| &*sources[0].app).collect()
    }

    /// The sources of each distinct URL.
    pub fn by_url(&self) -> Vec<Vec<&Diagnosis>> {
        let mut by_url = BTreeMap::<_, Vec<_>>::new();
        for member in &self.members {
            by_url.entry(member.source.url.identity()).or_default().push(&**member);
        }
        by_url.into_values().collect()
    }

    pub fn finding(&self, trial: Option<&Trial>) -> Finding {
        let Cause { reason, id, is_failing, .. } = &self.cause;
        let apps = self.applications();
        let failures: Vec<_> = apps.iter().filter_map(|app| Some((app, self.failure_of(app)?))).collect();
        let (severity, summary) = (reason.severity(*is_failing), self.summary(apps.len()));
        let mut finding = Finding::new(reason.rule(), severity, self.object(), summary)
            .affecting(apps.iter().map(|app| app.reference()))
            .since(failures.iter().filter_map(|(_, failure)| failure.since).min());
        finding.id = id.clone();
        finding.evidence = self.evidence(trial).into();
        let are_unrelated = matches!(reason, Reason::GivenUp | Reason::SyncFailed);
        for (app, failure) in failures.iter().take(if are_unrelated { MOST_QUOTES } else { 1 }) {
            let is_explained = self.cause.secret.is_some() || *reason == Reason::Missing;
            let quoted = if is_explained { innermost(&failure.message) } else { failure.message.clone() };
            let name = format!("{}: ", app.metadata.name);
            finding.evidence.push(Line::toned(Tone::Dim, name).and(Tone::Dim, quoted));
        }
        let deployed = || apps.iter().map(|app| Clue::Application(app.metadata.name.clone()));
        match (reason, failures.first()) {
            (Reason::Degraded, _) => finding.in_state("is degraded").needing_all(deployed()),
            (Reason::Error | Reason::GivenUp | Reason::SyncFailed, Some((_, failure))) => {
                finding.quoting(&failure.message).needing_all(deployed().filter(|_| failure.is_about_hooks()))
            }
            _ => finding,
        }
    }

    fn failure_of<'a>(&self, app: &'a Application) -> Option<&'a Failure> {
        match self.cause.reason {
            Reason::OldSync | Reason::GivenUp | Reason::SyncFailed => app.stale_error(),
            _ => app.error().filter(|_| self.cause.is_failing),
        }
    }

    fn object(&self) -> ObjectRef {
        match (&self.cause.secret, self.cause.reason) {
            (Some(secret), _) => secret.reference(),
            (None, Reason::Project) => APP_PROJECT.at(self.first.home(), &self.first.app.project),
            (None, Reason::Unknown) => NAMESPACE.named(self.first.home()),
            (None, _) => self.first.app.reference(),
        }
    }

    fn summary(&self, apps: usize) -> String {
        let name = self.cause.secret.as_ref().map_or("", |secret| secret.name());
        let url = visible(&self.first.source.url);
        let (subject, is, has) = match apps {
            1 => (format!("Application {}", self.first.app.metadata.name), "is", "has"),
            _ => (count(apps, "Application"), "are", "have"),
        };
        match self.cause.reason {
            Reason::Url => format!("Wrong URL in credential {name}"),
            Reason::Label => format!("Credential {name} lacks Argo CD's label"),
            Reason::Namespace => format!("Credential {name} is outside Argo CD's namespace"),
            Reason::Scope => format!("Credential {name} is scoped to another project"),
            Reason::Empty => format!("Credential {name} has no {}", self.lacking()),
            Reason::Missing => format!("No credential covers {url}"),
            Reason::Rejected => format!("Credential {name} matches but is rejected"),
            Reason::Tie => format!("Several credentials tie for {url}"),
            Reason::Malformed => format!("Argo CD cannot parse credential {name}"),
            Reason::Whitespace => format!("Credential {name} has whitespace around its URL"),
            Reason::Host => format!("Credential {name} is sent to another host"),
            Reason::Unknown => format!("Cannot tell why {subject} {is} refused"),
            Reason::Dependency => format!("{subject} cannot pull a dependency"),
            Reason::Push => format!("The hydrator cannot push to {url}"),
            Reason::Project => format!("Project {} does not permit {subject}", self.first.app.project),
            Reason::Stale => format!("{subject} {has} not retried with credential {name}"),
            Reason::OldSync => format!("{subject} {has} an old sync error on record"),
            Reason::GivenUp => format!("Automated sync has given up on {subject}"),
            Reason::SyncFailed => format!("The last sync of {subject} failed"),
            Reason::Error => format!("{subject} {is} failing"),
            Reason::Degraded => format!("{subject} {is} degraded"),
        }
    }

    fn lacking(&self) -> Field {
        let secret = self.cause.secret.as_ref();
        secret.and_then(|secret| lacking(secret, &self.first.source)).unwrap_or(Field::Password)
    }

    fn evidence(&self, trial: Option<&Trial>) -> Vec<Line> {
        let mut lines = self.cause.secret.as_ref().map(|secret| self.comparison(secret)).unwrap_or_default();
        lines.extend(trial.filter(|_| self.cause.secret.is_some()).map(Trial::line));
        lines.extend(reasons(&self.first, &self.cause).into_iter().map(Line::from));
        if self.cause.reason == Reason::Degraded {
            lines.push(list(self.applications().iter().map(|app| &app.metadata.name), 8).into());
        }
        lines
    }

    fn comparison(&self, secret: &Credential) -> Vec<Line> {
        let by_url = self.by_url();
        let covers = format!("{} covers", secret.name());
        let compare = |sources: &Vec<&Diagnosis>| {
            let apps: BTreeSet<_> = sources.iter().map(|source| source.app.metadata.key()).collect();
            let asks = match apps.len() {
                1 => format!("{} asks for", sources[0].app.metadata.name),
                n => format!("{n} Applications ask for"),
            };
            side_by_side(
                [(&asks, &sources[0].source.url), (&covers, &secret.url)],
                sources[0].is_url_at_fault(),
            )
        };
        let mut lines: Vec<_> = by_url.iter().take(MOST_URLS).flat_map(compare).collect();
        if by_url.len() > MOST_URLS {
            lines
                .push(Line::toned(Tone::Dim, format!("and {}", count(by_url.len() - MOST_URLS, "more URL"))));
        }
        lines
    }
}

/// Go wraps each error in its caller's words, so the end says the most. The row's detail has it all.
fn innermost(message: &str) -> String {
    let mut tails = message.match_indices(": ").map(|(at, _)| &message[at + 2..]);
    let tail = tails.find(|tail| tail.len() <= LONGEST_QUOTE).filter(|_| message.len() > LONGEST_QUOTE);
    tail.map_or_else(|| message.to_owned(), |tail| format!("… {tail}"))
}

/// Why a source has this cause, and what to do where no fix is offered.
pub fn reasons(diagnosis: &Diagnosis, cause: &Cause) -> Vec<String> {
    let (home, project, url) = (diagnosis.home(), &diagnosis.app.project, visible(&diagnosis.source.url));
    let misses = diagnosis.nearest.iter().flat_map(|near| near.explain(diagnosis.wanted()));
    let after_misses = |last: &str| misses.clone().chain([last.to_owned()]).collect();
    let secret = cause.secret.as_deref();
    // Some hosts answer 404 to a stranger, and a scoped Secret also permits its URL, so a near miss may matter.
    let aside = diagnosis.secret().filter(|_| diagnosis.is_near()).map(|near| {
        let why = misses.clone().collect::<Vec<_>>().join(" ");
        format!("Also, {url} gets no credential, though {} comes near. {why}", near.name())
    });
    let text = match cause.reason {
        Reason::Url | Reason::Label => {
            return after_misses("So the pull is anonymous, and the password is never sent.");
        }
        Reason::Namespace => {
            return after_misses(&format!("Create it in {home} if every project there may use it."));
        }
        Reason::Scope => {
            return after_misses(
                "Give the project a credential of its own. Removing the scope shares this one with all.",
            );
        }
        Reason::Empty if diagnosis.nearest.is_some() => {
            return after_misses("Argo CD does not fall back to another Secret. Add the login to this one.");
        }
        Reason::Empty => {
            "Argo CD selects it but cannot log in with it, and tries no other. Add the missing key."
                .to_owned()
        }
        Reason::Missing => {
            let near = diagnosis.nearest.as_ref().map(|near| &near.secret);
            let near = near
                .map(|secret| format!(" The nearest is {}, for {}.", secret.name(), visible(&secret.url)));
            format!(
                "The pull is anonymous, and it is refused.{} Add a repository Secret for {url} in {home}. \
                 If the repository is public, check the path: some hosts refuse what does not exist.",
                near.unwrap_or_default()
            )
        }
        Reason::Rejected => return secret.map(rejection).unwrap_or_default(),
        Reason::Tie => format!(
            "The lookup is {}. Argo CD takes whichever its cache lists first, so failures come and go. \
             Delete all but one, or scope them to projects.",
            diagnosis.selection.as_ref().map(|selection| selection.describe()).unwrap_or_default()
        ),
        Reason::Malformed => {
            let keys =
                secret.iter().flat_map(|secret| &secret.malformed).map(|setting| match &setting.padded {
                    Some(value) => format!("{} ({value:?})", setting.key),
                    None => setting.key.to_owned(),
                });
            format!(
                "Not a plain boolean or number: {}. The lookup fails, and no other Secret is tried.",
                list(keys, 9)
            )
        }
        Reason::Whitespace => {
            "Argo CD trims the URL to match it, then fetches it untrimmed, which fails.".to_owned()
        }
        Reason::Host => {
            "A repo-creds URL is a plain text prefix. End it with a slash to keep it to its host.".to_owned()
        }
        Reason::Unknown => diagnosis.blindness(),
        Reason::Dependency => format!(
            "The source was read, but a chart dependency, submodule or remote base was refused. A chart needs \
             a credential with type helm, whose URL is among the sourceRepos of project {project}."
        ),
        Reason::Push => format!(
            "Pushes use only repository-write and repo-write-creds Secrets. This one is made as: {}.",
            diagnosis.push.as_ref().map_or("unknown".to_owned(), |push| push.describe())
        ),
        Reason::Project => {
            let rule = format!("This is a rule of AppProject {project}, so no password cures it.");
            return [rule].into_iter().chain(aside).collect();
        }
        Reason::Stale => "The credential matches now, and the error comes from a pull that did not use it. \
                        Argo CD caches such errors for up to an hour."
            .to_owned(),
        Reason::OldSync => {
            "The source has been read since, so the cause has gone. The next sync replaces the record."
                .to_owned()
        }
        Reason::GivenUp => {
            "The source can be read now, but Argo CD does not try a revision again once its sync has \
                          failed, and a refresh does not make it. It takes a new sync or a new revision."
                .to_owned()
        }
        Reason::SyncFailed => {
            "The source can be read now, but that sync's hooks and later waves may never have run. \
                             The next sync replaces the record."
                .to_owned()
        }
        Reason::Degraded => "Argo CD finds a resource of each of these unhealthy:".to_owned(),
        Reason::Error => return aside.into_iter().collect(),
    };
    vec![text]
}

fn rejection(secret: &Credential) -> Vec<String> {
    let padded = secret.padded_fields.iter().map(|field| {
        format!("Its {field} starts or ends with whitespace, such as the newline that echo adds. Argo CD sends that too.")
    });
    let general = "Argo CD sends it, and the repository refuses. The password may be wrong or expired, or may \
                   lack access to this path. A probe tells which.";
    padded.chain([general.to_owned()]).collect()
}
