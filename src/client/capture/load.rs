//! Reads every file once, and works out what the files prove and when they were made.

use std::collections::{BTreeMap, BTreeSet};
use std::io::ErrorKind;
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;

use jiff::{SignedDuration, Timestamp};
use serde::Deserialize;

use super::batch::{self, Batch};
use super::coverage::{self, Coverage};
use super::dump::Dump;
use super::files::{self, Content, Limits, Member, Missed, past_limit};
use super::layout::{self, Folder, Place};
use super::logs::Logs;
use super::store::{Found, ObjectStore};
use super::{Capture, insights, kinds};
use crate::model::capture::{Form, Gap, INDEX_FILE, Index, Provenance, TimeSource, VERSION, objects_file};
use crate::model::input::yaml::{self, Problem};
use crate::model::objects::alert::{self, Alert};
use crate::model::objects::k8s::discovery::ApiResource;
use crate::model::objects::k8s::{NAMESPACE, NODE};
use crate::model::objects::openshift::INFRASTRUCTURE;
use crate::model::text::count;
use crate::model::text::error::{Error, Result};
use crate::model::world::object::{Key, Kind};
use crate::model::world::source::SourceState;
use crate::model::world::target::Target;

const LONGEST_NOTE: u64 = 64 << 10;
const LONGEST_INDEX: u64 = 32 << 20;
/// A kubelet reports every five minutes, so a file that is this much younger than that was copied.
const COPY_GAP: SignedDuration = SignedDuration::from_hours(1);
const MOST_NAMED: usize = 5;

impl Capture {
    /// It blocks until everything but the logs has been read.
    pub fn open(path: &Path) -> Result<Self> {
        Self::open_within(path, Limits::STATED)
    }

    pub(super) fn open_within(path: &Path, limits: Limits) -> Result<Self> {
        let mut loader =
            Loader { root: path, limits, logs: Logs::new(path.to_owned()), seen: Seen::default() };
        let mut visit = |member: Member| loader.visit(member).map(ControlFlow::Continue);
        let missed = files::walk(path, limits, &mut visit)?;
        loader.finish(missed)
    }
}

struct Loader<'a> {
    root: &'a Path,
    limits: Limits,
    logs: Logs,
    seen: Seen,
}

#[derive(Default)]
struct Seen {
    batches: Vec<Batch>,
    /// Filled from the batches at the end.
    store: ObjectStore,
    notes: Vec<Problem>,
    weight: usize,
    coverage: Coverage,
    served: Vec<ApiResource>,
    /// With the folder that it is in.
    index: Option<(String, Index)>,
    /// The files that were read whole.
    paths: BTreeSet<String>,
    /// Folders with a file for each object, by their path.
    folders: BTreeMap<String, (Folder, Kind, Batch)>,
    damaged: Vec<(String, Problem)>,
    /// Valid files that hold no objects. A must-gather has many.
    foreign: Vec<Problem>,
    alerts: Option<Vec<(Key, Alert)>>,
    is_insights: bool,
    has_layout: bool,
    has_version: bool,
    recorded: Option<Timestamp>,
    modified: Option<Timestamp>,
    created: Option<Timestamp>,
}

impl Loader<'_> {
    fn visit(&mut self, mut member: Member) -> Result<()> {
        self.charge(2 * member.path.len())?;
        let is_alone = matches!(member.content, Content::Alone(_));
        let has_objects =
            [".yaml", ".yml", ".json"].iter().any(|end| member.path.to_lowercase().ends_with(end));
        self.seen.is_insights |= insights::is_mark(&member.path);
        match layout::place(&member.path) {
            _ if member.path.rsplit('/').next() == Some(INDEX_FILE) => return self.read_index(member),
            place if has_objects || is_alone => return self.read_objects(member, &place),
            Place::Log(name) => self.logs.add(name, member),
            Place::Timestamp => {
                let bytes = member.read(LONGEST_NOTE).unwrap_or_default();
                let text = yaml::decode(&member.name, &bytes).unwrap_or_default();
                self.seen.recorded = self.seen.recorded.max(layout::recorded_time(&text));
            }
            Place::Version => self.seen.has_version = true,
            Place::List(_) | Place::Object(_) | Place::Alerts | Place::Elsewhere => {}
        }
        Ok(())
    }

    fn charge(&mut self, weight: usize) -> Result<()> {
        self.seen.weight += weight;
        if self.seen.weight > self.limits.objects {
            let what = format!("its objects take more than {} MiB", self.limits.objects >> 20);
            return Err(past_limit(self.root, &what));
        }
        Ok(())
    }

    /// Without its index a snapshot's lists would pass for more than they are, so this is no file to skip.
    fn read_index(&mut self, mut member: Member) -> Result<()> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        let name = member.name.clone();
        let refuse = |why: String, remedy: &str| Error::usage(format!("{name}: {why}")).remedy(remedy);
        if matches!(member.content, Content::Alone(_)) || self.seen.index.is_some() {
            return Err(refuse(
                "this is the index of a snapshot".to_owned(),
                "Give --from that snapshot's folder.",
            ));
        }
        let again = "Copy the snapshot again, or take a new one.";
        let bytes = member.read(LONGEST_INDEX).map_err(|error| refuse(error.to_string(), again))?;
        let text = yaml::decode(&name, &bytes)?;
        let damaged = |error: serde_json::Error| refuse(format!("line {} is damaged", error.line()), again);
        let Versioned { version } = serde_json::from_str(&text).map_err(damaged)?;
        if version != VERSION {
            let why = format!("the snapshot has version {version}, and this upkeel reads version {VERSION}");
            return Err(refuse(why, "Use a newer upkeel."));
        }
        let folder = member.path.trim_end_matches(INDEX_FILE).to_owned();
        self.seen.index = Some((folder, serde_json::from_str(&text).map_err(damaged)?));
        Ok(())
    }

    fn read_objects(&mut self, mut member: Member, place: &Place) -> Result<()> {
        let mut dump = match member.read(self.limits.file) {
            // Passing over it in an archive would mean expanding it.
            Err(error)
                if error.kind() == ErrorKind::FileTooLarge
                    && matches!(member.content, Content::InArchive(_)) =>
            {
                return Err(Error::usage(format!("{}: {}: {error}", self.root.display(), member.name))
                    .remedy("If you trust the archive, unpack it and give --from the folder."));
            }
            Err(error) => Err(Problem::in_file(&member.name, error.to_string())),
            Ok(bytes) if *place == Place::Alerts && self.seen.keep_alerts(&bytes) => {
                return self.charge(bytes.len());
            }
            Ok(bytes) => Dump::read(&member.name, &insights::typed(&member.path, &bytes).unwrap_or(bytes)),
        };
        self.charge(dump.as_ref().map_or(0, |dump| dump.weight))?;
        let chatter = dump.as_mut().map(|dump| std::mem::take(&mut dump.chatter)).unwrap_or_default();
        self.seen.notes.extend(chatter.notes);
        chatter.refusals.into_iter().for_each(|refusal| self.seen.coverage.refuse(refusal, member.modified));
        let nothing = || Problem::in_file(&member.name, "it holds no Kubernetes object");
        match dump {
            Err(problem) => self.seen.damaged.push((member.path, problem)),
            Ok(dump) if dump.is_empty() && matches!(place, Place::Elsewhere | Place::Alerts) => {
                self.seen.foreign.push(nothing())
            }
            Ok(dump) if dump.is_empty() => self.seen.damaged.push((member.path.clone(), nothing())),
            Ok(dump) => {
                self.seen.modified = self.seen.modified.max(member.modified);
                self.seen.keep(dump, &member, place);
                self.seen.paths.insert(member.path);
            }
        }
        Ok(())
    }

    fn finish(self, missed: Missed) -> Result<Capture> {
        let Self { root, logs, mut seen, .. } = self;
        seen.damaged.extend(missed.files);
        seen.cover_folders(missed.is_cut_short);
        seen.merge(root);
        let index = seen.take_index();
        let form = match (&index, seen.has_layout) {
            (Some(_), _) => Form::Snapshot,
            (None, _) if seen.is_insights && !seen.has_version => Form::Insights,
            (None, true) => Form::MustGather,
            (None, false) => Form::Dump,
        };
        if form == Form::Insights {
            (seen.coverage, seen.recorded) = (Coverage::default(), insights::recorded_time(root));
            // Most of its files are summaries of the operator's own.
            seen.damaged.retain(|(path, _)| path.is_empty() || insights::kind(path).is_some());
        }
        let (captured, dated_by) =
            index.as_ref().map_or_else(|| seen.date(), |index| (index.captured, TimeSource::Recorded));
        let (kinds, kinds_state) = seen.kinds(index.as_ref());
        let target = index
            .as_ref()
            .map_or_else(|| seen.target(root), |index| index.target.clone().unwrap_or_default());
        let foreign = seen.foreign.into_iter().filter(|_| matches!(form, Form::Dump | Form::Snapshot));
        let skipped: Vec<_> = seen.damaged.into_iter().map(|(_, problem)| problem).chain(foreign).collect();
        if seen.paths.is_empty() && index.is_none() {
            let named =
                skipped.iter().chain(&seen.notes).take(MOST_NAMED).map(|problem| format!("\n{problem}"));
            let message =
                format!("{} holds nothing that upkeel can read{}", root.display(), String::from_iter(named));
            return Err(Error::usage(message).remedy(
                "Give --from the output of `kubectl get -o yaml`, `oc adm inspect`, must-gather or `upkeel snapshot`, or an Insights archive.",
            ));
        }
        let (path, notes, failing) = (root.display().to_string(), seen.notes, seen.store.failing());
        let provenance = Arc::new(Provenance { path, form, captured, dated_by, skipped, notes, failing });
        Ok(Capture {
            provenance,
            target,
            index,
            kinds,
            kinds_state,
            alerts: seen.alerts,
            store: seen.store,
            coverage: seen.coverage,
            logs,
        })
    }
}

fn parent(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(parent, _)| parent)
}

fn places(objects: &[Found]) -> BTreeSet<(Kind, String)> {
    objects.iter().filter_map(|object| Some((object.kind.clone()?, object.key.namespace.clone()))).collect()
}

impl Seen {
    /// Tells whether the file is a list of alerts.
    fn keep_alerts(&mut self, bytes: &[u8]) -> bool {
        let firing = serde_json::from_slice(bytes).ok().and_then(|reply| alert::firing(&reply));
        firing.map(|firing| self.alerts.get_or_insert_default().extend(firing)).is_some()
    }

    fn keep(&mut self, dump: Dump, member: &Member, place: &Place) {
        let (modified, listed) = (member.modified, dump.lists.iter().flat_map(|list| &list.objects));
        self.created = listed.chain(&dump.loose).map(|object| object.created).fold(self.created, Ord::max);
        self.served.extend(dump.served);
        for list in dump.lists {
            let whole = match (place, &list.kind) {
                _ if list.is_partial => BTreeSet::new(),
                (Place::List(folder), Some(kind)) if folder.fits(kind) => {
                    self.has_layout = true;
                    [(kind.clone(), folder.namespace.clone())].into()
                }
                _ => coverage::reach_of_list(places(&list.objects)),
            };
            whole
                .iter()
                .for_each(|(kind, name)| self.coverage.add(kind, name, list.kind.is_some(), modified));
            let (whole, resource_version) = (Vec::from_iter(whole), list.resource_version);
            self.batches.push(Batch { whole, resource_version, ..Batch::of(list.objects, modified) });
        }
        match (place, &dump.loose[..]) {
            (_, []) => {}
            (Place::Object(folder), [Found { kind: Some(kind), .. }]) if folder.fits(kind) => {
                self.has_layout = true;
                let empty = || (folder.clone(), kind.clone(), Batch::default());
                self.folders
                    .entry(parent(&member.path).to_owned())
                    .or_insert_with(empty)
                    .2
                    .add(dump.loose, modified);
            }
            (_, loose) => {
                // One object says nothing of its neighbours.
                for (kind, namespace) in places(loose).iter().filter(|_| loose.len() > 1) {
                    self.coverage.add(kind, namespace, false, modified);
                }
                self.batches.push(Batch::of(dump.loose, modified));
            }
        }
    }

    /// A folder that has lost a file is not whole.
    fn cover_folders(&mut self, is_cut_short: bool) {
        let damaged: BTreeSet<_> = self.damaged.iter().map(|(path, _)| parent(path)).collect();
        for (path, (folder, kind, mut batch)) in std::mem::take(&mut self.folders) {
            let is_whole =
                coverage::is_whole_folder(&folder, &kind, batch.objects.keys().count(), self.has_version);
            if is_whole && !is_cut_short && !damaged.contains(&*path) {
                self.coverage.add(&kind, &folder.namespace, true, batch.modified);
                batch.whole.push((kind, folder.namespace));
            }
            self.batches.push(batch);
        }
    }

    fn merge(&mut self, root: &Path) {
        let deleted;
        (self.store, deleted) = batch::merge(std::mem::take(&mut self.batches));
        if deleted > 0 {
            let message = format!("left out {} that a newer list no longer has", count(deleted, "object"));
            self.notes.push(Problem::note(&root.display().to_string(), message));
        }
        self.coverage.join_namespaces(&self.store.of(&NAMESPACE, None).map(|(key, _)| &*key.name).collect());
    }

    fn take_index(&mut self) -> Option<Index> {
        let (folder, index) = self.index.take()?;
        for listing in &index.listings {
            let query = listing.query();
            let file = objects_file(&query.kind, query.metadata_only);
            let is_lost = !self.paths.contains(&format!("{folder}{file}"));
            let lost =
                || is_lost.then(|| Gap::NotCollected { reason: format!("{file} is missing or damaged") });
            self.coverage.record(
                query,
                Gap::state(listing.gap.clone().or_else(lost).as_ref()),
                listing.presumed,
            );
        }
        Some(index)
    }

    fn kinds(&self, index: Option<&Index>) -> (BTreeMap<Kind, ApiResource>, SourceState) {
        // Versions come best first, and a map keeps the last of equal keys.
        let told = index.map_or(&self.served, |index| &index.kinds).iter().rev().cloned();
        let kinds = kinds::implied(&self.store).chain(told).map(|resource| (resource.kind.clone(), resource));
        let has =
            |is_core: bool| self.served.iter().any(|resource| resource.kind.group.is_empty() == is_core);
        let state = match index {
            Some(index) => Gap::state(index.kinds_gap.as_ref()),
            None if has(true) && has(false) => SourceState::Live,
            None => SourceState::NotCollected { reason: "not in the files".to_owned() },
        };
        (kinds.collect(), state)
    }

    fn date(&self) -> (Timestamp, TimeSource) {
        let beats = self.store.values(&NODE).filter_map(|node| {
            let conditions = node["status"]["conditions"].as_array()?;
            let ready = conditions.iter().find(|it| it["type"] == "Ready" && it["status"] == "True")?;
            ready["lastHeartbeatTime"].as_str()?.parse::<Timestamp>().ok()
        });
        let heartbeat = beats.max();
        let newest = self.created.max(heartbeat);
        let fits = |time: &Timestamp| match newest {
            Some(newest) => {
                newest <= *time && (heartbeat.is_none() || time.duration_since(newest) < COPY_GAP)
            }
            None => true,
        };
        // A pipe has no time of its own, and is being written now.
        let file_time = self.modified.unwrap_or_else(Timestamp::now);
        match (self.recorded, newest.filter(|_| !fits(&file_time))) {
            (Some(recorded), _) => (recorded, TimeSource::Recorded),
            (None, Some(newest)) => (newest, TimeSource::NewestObject),
            (None, None) => (file_time, TimeSource::FileTime),
        }
    }

    fn target(&self, root: &Path) -> Target {
        let url = |it: serde_json::Value| it["status"]["apiServerURL"].as_str().map(str::to_owned);
        Target {
            context: root.file_name().unwrap_or(root.as_os_str()).to_string_lossy().into_owned(),
            server: self.store.values(&INFRASTRUCTURE).find_map(url).unwrap_or_default(),
            user: String::new(),
        }
    }
}
