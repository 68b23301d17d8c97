//! Turns a remedy into a plan, after trying it on every source of the instance.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::compare::visible;
use super::diagnosis::Diagnosis;
use super::findings::Group;
use super::instance::repo_server;
use super::remedy::{Edit, Remedy};
use super::select::{Index, Selection};
use super::syncs;
use crate::model::objects::argocd::{APPLICATION, Application, REFRESH};
use crate::model::objects::k8s::DEPLOYMENT;
use crate::model::objects::k8s::workload::Workload;
use crate::model::plans::journal;
use crate::model::plans::op::{Goal, Op, Step};
use crate::model::plans::plan::Plan;
use crate::model::text::error::{Error, Result};
use crate::model::text::{Line, Tone, count, list};
use crate::model::world::context::Context;
use crate::model::world::object::{ObjectRef, Pinned};

const ROLLOUT_SECONDS: u64 = 180;
const RECOVERY_SECONDS: u64 = 120;

pub fn summary(remedy: &Remedy, server: Option<&Workload>) -> String {
    let restart = server.map(|server| format!(" restart {},", server.metadata.name)).unwrap_or_default();
    format!("{},{restart} hard-refresh, and wait for the errors to clear", remedy.summary)
}

fn lock(home: &str) -> String {
    format!("argocd/{home}")
}

/// A fix that was stopped before its refresh, which explains why errors outlive a good credential.
pub fn unfinished(home: &str, cx: &Context) -> Option<ObjectRef> {
    let runs = cx.hint(&journal::feed());
    let run = runs.iter().filter(|run| run.is_unfinished() && run.plan.lock == Some(lock(home))).last()?;
    Some(journal::RUN.named(&run.id.0))
}

/// What happens to the sources of one URL.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Shift {
    url: String,
    before: String,
    after: String,
    /// It replaces a credential that may have been working.
    displaces: bool,
}

pub fn plan(
    group: &Group,
    remedy: &Remedy,
    sources: &[&Diagnosis],
    sees_all: bool,
    cx: &Context,
) -> Result<Plan> {
    let (home, secret) = (group.first.home(), &remedy.secret);
    let shifts = simulate(group, remedy, sources)?;
    let shifted = shifts.values().flatten().map(|source| &*source.app);
    let refreshed: BTreeMap<_, _> =
        group.applications().into_iter().chain(shifted).map(|app| (app.metadata.key(), app)).collect();
    let server = repo_server(cx, home);

    let mut steps: Vec<_> = remedy.edits.iter().map(|edit| edit.step(secret)).collect();
    let mut basis: Vec<_> = steps.iter().map(|step| format!("{:?}", step.op)).collect();
    basis.extend(shifts.keys().map(|Shift { url, before, after, .. }| format!("{url}: {before} → {after}")));
    let given_up = refreshed.values().copied().filter(|app| syncs::may_give_up(app)).collect();
    let (sync_steps, sync_notes) = syncs::again(given_up, home, cx);
    steps.extend(retry(server.as_deref(), refreshed.into_values().collect(), group, cx));
    steps.extend(sync_steps);

    let mut notes = describe(&shifts, sources.len());
    notes.extend(cautions(remedy, server.is_some(), sees_all, home));
    notes.extend(sync_notes);
    let title = match remedy.edits.len() {
        0 => format!("Retry with Argo CD credential {}", secret.name()),
        _ => format!("Repair Argo CD credential {}", secret.name()),
    };
    Ok(Plan { notes, basis, lock: Some(lock(home)), resumable: true, ..Plan::new(title, steps) })
}

/// Resolves every source with and without the remedy. It refuses one that leaves any source worse off.
fn simulate<'a>(
    group: &Group,
    remedy: &Remedy,
    sources: &[&'a Diagnosis],
) -> Result<BTreeMap<Shift, Vec<&'a Diagnosis>>> {
    let secret = &remedy.secret;
    let is_replaced = remedy.edits.iter().any(|edit| !matches!(edit, Edit::Copy { .. }));
    let current = group.first.instance.iter().flat_map(|instance| &instance.credentials);
    let kept = current.filter(|other| !is_replaced || other.name() != secret.name());
    let results: Vec<_> = remedy.edits.iter().map(|edit| Arc::new(edit.result(secret))).collect();
    let index = Index::for_pulls(kept.chain(&results));
    let is_sound = |selection: &Selection| selection.login().is_some() && !selection.is_tie();

    let mut shifts = BTreeMap::<_, Vec<_>>::new();
    for &source in sources {
        let Some(before) = &source.selection else { continue };
        let after = index.select(&source.source.url, &source.app.project);
        let url = visible(&source.source.url);
        let shift =
            Shift { url, before: before.describe(), after: after.describe(), displaces: is_sound(before) };
        if shift.before == shift.after {
            continue;
        }
        if !is_sound(&after) && before.malformed().is_none() {
            let (app, Shift { before, after, .. }) = (source.app.metadata.key(), &shift);
            return Err(Error::failed(format!(
                "The fix would take Application {app} from {before} to {after}"
            ))
            .remedy("Nothing was changed. Correct the Secrets by hand."));
        }
        shifts.entry(shift).or_default().push(source);
    }
    Ok(shifts)
}

fn describe(shifts: &BTreeMap<Shift, Vec<&Diagnosis>>, total: usize) -> Vec<Line> {
    let line = |(shift, sources): (&Shift, &Vec<&Diagnosis>)| {
        let Shift { url, before, after, displaces } = shift;
        let names =
            list(sources.iter().map(|source| &source.app.metadata.name), if *displaces { 20 } else { 3 });
        let text = format!("{url}: {before} → {after}, for {} ({names})", count(sources.len(), "source"));
        Line::check(if *displaces { Tone::Warn } else { Tone::Good }, text)
    };
    let rest = match total - shifts.values().map(Vec::len).sum::<usize>() {
        0 => "There is no other source.".to_owned(),
        rest if shifts.is_empty() => format!("No change of credential for any of {}.", count(rest, "source")),
        rest => format!("No change for {}.", count(rest, "other source")),
    };
    shifts.iter().map(line).chain([Line::check(Tone::Dim, rest)]).collect()
}

fn cautions(remedy: &Remedy, has_server: bool, sees_all: bool, home: &str) -> Vec<Line> {
    let (secret, name) = (&remedy.secret, remedy.secret.name());
    let moves = remedy.edits.iter().any(|edit| edit.result(secret).url.identity() != secret.url.identity());
    let is_edited = !remedy.edits.is_empty() && remedy.kept_because.is_none();
    let kept = remedy.kept_because.map(|reason| {
        (Tone::Dim, format!("{name} stays as it is: {reason}. A copy does not follow a change of password."))
    });
    let managed = secret.manager.as_ref().filter(|_| !remedy.edits.is_empty()).map(|manager| {
        let risk = if is_edited {
            "may undo this edit. Make the same change there"
        } else {
            "will not manage the copy"
        };
        (Tone::Warn, format!("{name} is owned by {manager}, which {risk}."))
    });
    let scoped = (moves && !secret.is_template() && !secret.project.is_empty()).then(|| {
        (
            Tone::Warn,
            format!(
                "A scoped Secret's URL counts among the sourceRepos of project {}, so these change too.",
                secret.project
            ),
        )
    });
    let labelled = (matches!(remedy.edits[..], [Edit::Label]) && secret.project.is_empty())
        .then(|| (Tone::Warn, format!("{name} names no project, so every project can use it for this URL.")));
    let dependencies = (moves && is_edited)
        .then(|| (Tone::Dim, "Chart dependencies and ApplicationSet generators were not tried.".to_owned()));
    let unseen =
        (!sees_all).then(|| (Tone::Warn, "Applications that you may not list were not tried.".to_owned()));
    let no_server = (!has_server).then(|| {
        (Tone::Warn, format!("No repo-server Deployment can be seen in {home}, so none is restarted."))
    });
    let all = [kept, managed, scoped, labelled, dependencies, unseen, no_server];
    all.into_iter().flatten().map(|(tone, text)| Line::check(tone, text)).collect()
}

/// A restart leaves Argo CD's cached errors in place, and a hard refresh leaves the repo-server's clones.
fn retry(server: Option<&Workload>, apps: Vec<&Application>, group: &Group, cx: &Context) -> Vec<Step> {
    let cleared = Goal::ErrorsCleared {
        applications: group.applications().iter().map(|app| app.reference()).collect(),
    };
    let unless_cleared = |step| Step { unless: Some(cleared.clone()), ..step };
    let refresh = Op::Nudge {
        objects: apps.iter().map(|app| Pinned::by_uid(&APPLICATION, &app.metadata)).collect(),
        annotation: REFRESH.to_owned(),
        value: "hard".to_owned(),
    };
    let first_refresh =
        Step::new(format!("Hard-refresh {}", count(apps.len(), "Application")), refresh.clone());
    let mut steps = match server {
        None => vec![first_refresh],
        Some(Workload { metadata, .. }) => {
            let restart = Op::Restart { workload: Pinned::by_uid(&DEPLOYMENT, metadata), at: cx.now };
            let rolled_out = Goal::RolledOut { deployment: metadata.reference(&DEPLOYMENT) };
            vec![
                Step::new(format!("Restart {}", metadata.name), restart),
                first_refresh,
                unless_cleared(Step::wait("Wait for the new repo-server", rolled_out, ROLLOUT_SECONDS)),
                // The old repo-server may have answered the first refresh.
                unless_cleared(Step::new("Hard-refresh again if errors remain", refresh)),
            ]
        }
    };
    steps.push(Step::wait("Wait for the errors to clear", cleared.clone(), RECOVERY_SECONDS));
    steps
}
