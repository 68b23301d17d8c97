//! Removes what carries the cluster's mark or can be tied to it, and nothing else, in the order of its dependencies.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use super::dependents::{Dependents, domains, priced};
use super::remains::{ORDER, Remains};
use super::spec::{Names, Spec};
use super::state::{Folder, Stage};
use crate::model::objects::stackit::{self, CloudKind, Inventory, Item, Owner, Resource, Server};
use crate::model::plans::op::stackit::wait_gone;
use crate::model::plans::plan::{Confirmation, Plan};
use crate::model::text::error::{Error, Exit, Result};
use crate::model::text::hidden::Hidden;
use crate::model::text::{Line, Tone, count, list};
use crate::runbook::inputs::Inputs;
use crate::runbook::platform::registry;
use crate::runbook::site::ProjectChoice;
use crate::runbook::system::System;
use crate::runbook::{Cluster, Extra, Job, Next, steps};

pub const DELETE_VOLUMES: &str = "delete-volumes";
/// The phase that fails an uninstall which could not see the service accounts.
const ACCOUNTS: &str = "accounts";

pub struct Uninstall {
    /// From the input file, if there is one.
    folder: Option<Folder>,
    name: Option<String>,
    state_dir: PathBuf,
    deletes_volumes: bool,
    /// A platform's file is too easily the wrong one to stand for the cluster's name.
    is_of_platform: bool,
    project: Option<ProjectChoice>,
}

impl Uninstall {
    pub fn new(inputs: &Inputs) -> Result<Self> {
        let folder =
            (!inputs.documents.is_empty()).then(|| Spec::new(inputs)).transpose()?.map(|spec| spec.folder);
        let name = inputs.flag("cluster").map(str::to_owned);
        if let (Some(folder), Some(name)) = (&folder, &name)
            && folder.owner.cluster_name() != name
        {
            return Err(Error::usage(format!(
                "the file describes {}, not {name}",
                folder.owner.cluster_name()
            )));
        }
        Ok(Self {
            folder,
            name,
            state_dir: inputs.state_dir.clone(),
            deletes_volumes: inputs.has(DELETE_VOLUMES),
            is_of_platform: inputs.is_of_platform,
            project: inputs.project.clone(),
        })
    }

    /// `None` if no file names a cluster and the project has none.
    fn remains(&self, system: &System) -> Result<Option<Remains>> {
        let inventory = super::inventory(system)?;
        let folder = match &self.folder {
            Some(folder) => folder.clone(),
            None => match self.only_owner(&inventory)? {
                Some(owner) => Folder::new(None, &self.state_dir, &owner),
                None => return Ok(None),
            },
        };
        let (owner, has_damaged_state) = (&folder.owner, folder.is_damaged(system));
        let stage = match has_damaged_state {
            // The files are taken for this cluster's only if it is in this project. That stage leaves most to clear.
            true => has_parts(&inventory, owner).then_some(Stage::Booted),
            false => folder.stage(system, &inventory.project)?,
        };
        let dependents = Dependents::of(system, &inventory, &folder, stage.is_some())?;
        let (names, deletes_volumes) = (Names { owner: owner.clone() }, self.deletes_volumes);
        Ok(Some(Remains { names, folder, inventory, stage, has_damaged_state, dependents, deletes_volumes }))
    }

    /// It outlives the cluster's folder, and tells a repeated uninstall from a mistyped one. Only its presence counts.
    fn marker(&self, name: &str) -> PathBuf {
        self.state_dir.join(format!("{name}.uninstalled"))
    }

    /// A slip in the cluster's name must not pass for an uninstall that is complete.
    fn refuse_a_slip(&self, system: &System, remains: Option<&Remains>) -> Result<()> {
        let inventory = super::inventory(system)?;
        let mut found = clusters(&inventory);
        // One with no servers may still have balancers and addresses, which are billed.
        for owner in owners(&inventory) {
            found.entry(owner).or_insert_with_key(|owner| format!("parts of {}", owner.cluster_name()));
        }
        let is_repeated = |name| system.file(&self.marker(name)).map(|marker| marker.is_some());
        let (wanted, remedy) = match (&self.folder, remains, &self.name) {
            (Some(Folder { owner, .. }), _, _)
                if !has_parts(&inventory, owner)
                    && !found.contains_key(owner)
                    && remains.is_none_or(|it| it.steps().is_empty()) =>
            {
                let may_be_misnamed = remains.is_some() && !is_repeated(owner.cluster_name())?;
                found.retain(|other, _| may_be_misnamed || other.cluster_name() == owner.cluster_name());
                ("the file's cluster", "If you mean that one, correct name or baseDomain in the file.")
            }
            (None, None, Some(name)) if !is_repeated(name)? => {
                found.retain(|other, _| other.cluster_name() != name);
                (name.as_str(), "If you mean that one, correct --cluster.")
            }
            _ => return Ok(()),
        };
        match list(found.values(), 3) {
            none if none.is_empty() => Ok(()),
            found => {
                Err(Error::failed(format!("{wanted} is not in the project, which has {found}"))
                    .remedy(remedy))
            }
        }
    }

    fn last_words(&self, system: &System) -> Result<Vec<Line>> {
        let (inventory, remains) = (super::inventory(system)?, self.remains(system)?);
        let mut lines = match &remains {
            Some(remains) => remains.kept(system),
            None => self
                .orphans(system, &inventory)
                .into_iter()
                .chain(Dependents::untied(system, &inventory)?.notes())
                .collect(),
        };
        if lines.is_empty() {
            let of = self.folder.as_ref().map(|folder| folder.owner.cluster_name()).or(self.name.as_deref());
            lines.push(
                format!("The project holds nothing that upkeel created for {}.", of.unwrap_or("a cluster"))
                    .into(),
            );
        }
        let running = clusters(&inventory);
        lines.extend((!running.is_empty()).then(|| {
            Line::check(Tone::Warn, format!("Still in the project: {}.", list(running.values(), 8)))
        }));
        Ok(lines)
    }

    /// Buckets go last and carry no mark, so without the file an uninstall that broke off cannot claim them.
    fn orphans(&self, system: &System, inventory: &Inventory) -> Vec<Line> {
        let looks_ours = |bucket: &Item| {
            let mut parts =
                ["-ignition-", "-registry-"].into_iter().filter_map(|it| bucket.name.rsplit_once(it));
            parts.any(|(cluster, digest)| {
                digest.len() == 8
                    && digest.bytes().all(|byte| byte.is_ascii_hexdigit())
                    && self.name.as_deref().is_none_or(|name| name == cluster)
            })
        };
        let line = |bucket: Item| {
            let text = format!("{bucket}, which may be upkeel's. Uninstall with -f and the cluster's file.");
            priced(text, &bucket, inventory, system)
        };
        inventory.buckets.iter().map(Resource::item).filter(looks_ours).map(line).collect()
    }

    fn only_owner(&self, inventory: &Inventory) -> Result<Option<Owner>> {
        let mut owners = owners(inventory);
        owners.retain(|owner| self.name.as_ref().is_none_or(|name| owner.cluster_name() == name));
        if owners.len() > 1 {
            let names = list(owners.iter().map(Owner::cluster_name), 8);
            return Err(Error::usage(format!("upkeel has installed several clusters here: {names}"))
                .remedy("Choose one with --cluster NAME, or give its file with -f."));
        }
        Ok(owners.pop_first())
    }
}

/// The clusters that something is marked for.
fn owners(inventory: &Inventory) -> BTreeSet<Owner> {
    let marked = ORDER.concat().into_iter().flat_map(|kind| inventory.summaries(kind));
    let left = inventory.volumes.iter().filter_map(|volume| volume.labels.left_by());
    marked.filter_map(|found| found.item.owner).chain(left).collect()
}

fn has_parts(inventory: &Inventory, owner: &Owner) -> bool {
    let names = Names { owner: owner.clone() };
    let buckets = [names.bucket(&inventory.project), registry::bucket(&names, &inventory.project)];
    owners(inventory).contains(owner)
        || buckets.iter().any(|bucket| !inventory.in_slot(CloudKind::Bucket, bucket.name()).is_empty())
}

/// The clusters that have servers, in words.
fn clusters(inventory: &Inventory) -> BTreeMap<Owner, String> {
    let Inventory { records, balancers, servers, .. } = inventory;
    let all =
        stackit::Cluster::all(&Vec::from_iter(records), &Vec::from_iter(balancers), &Vec::from_iter(servers));
    let owner_of = |server: &Server| {
        let has_it = |cluster: &&stackit::Cluster| cluster.members.iter().any(|it| it.server.id == server.id);
        server.labels.owner().or_else(|| all.iter().find(has_it).map(stackit::Cluster::owner))
    };
    let mut sizes: BTreeMap<Owner, usize> = BTreeMap::new();
    for owner in servers.iter().filter(|it| !it.status.is_leaving()).filter_map(owner_of) {
        *sizes.entry(owner).or_default() += 1;
    }
    let domains = domains(inventory);
    let words = |(owner, size): (Owner, usize)| {
        let name =
            domains.iter().find(|it| Owner::of(it) == owner).map_or(owner.cluster_name(), String::as_str);
        let text = format!("{name} with {}", count(size, "server"));
        (owner, text)
    };
    sizes.into_iter().map(words).collect()
}

impl Job for Uninstall {
    fn plan(&self, system: &System) -> Result<Plan> {
        let remains = self.remains(system);
        // A `directory` of another cluster is a usage error, which the slip explains better.
        if !remains.as_ref().is_err_and(|error| error.exit != Exit::Usage || self.folder.is_none()) {
            self.refuse_a_slip(system, remains.as_ref().ok().and_then(Option::as_ref))?;
        }
        let Some(remains) = remains? else {
            return Ok(Plan::new("Uninstall OpenShift from STACKIT", Vec::new()));
        };
        let (name, project) = (remains.names.cluster(), &remains.inventory.project);
        let mut steps = remains.steps();
        let volumes =
            Some(remains.dependents.volumes.len()).filter(|&amount| self.deletes_volumes && amount > 0);
        let volumes = volumes.map(|amount| format!(" and {}", count(amount, "volume"))).unwrap_or_default();
        let images = if self.deletes_volumes && remains.images().is_some() {
            ", and its registry's images"
        } else {
            ""
        };
        let warning = format!(
            "This destroys {name} and all data on its servers{volumes}{images}. It cannot be undone."
        );
        // With nothing to do, the closing lines say what is kept.
        let notes = match steps.is_empty() {
            true => Vec::new(),
            false => [vec![Line::check(Tone::Bad, warning)], remains.kept(system)].concat(),
        };
        if !steps.is_empty() {
            let summary = format!("Remember the name {name}, so that the uninstall can be repeated");
            steps.insert(0, steps::write_file(summary, &self.marker(name), Hidden::new("\n")));
        }
        if remains.dependents.unread.is_some() && !steps.is_empty() {
            steps.push(steps::wait_phase("Look for its service accounts", ACCOUNTS));
        }
        Ok(Plan {
            notes,
            confirmation: Confirmation::TypeName(name.to_owned()),
            basis: vec![format!("{:?}", remains.stage)],
            owner: Some(remains.names.owner.clone()),
            lock: Some(remains.names.lock(project)),
            ..Plan::new(format!("Uninstall OpenShift cluster {name}"), steps)
        })
    }

    fn extra(&self, system: &System) -> Option<Extra> {
        let remains = self.remains(system).ok()?.filter(|_| !self.deletes_volumes)?;
        let mut lines: Vec<Line> =
            remains.data().into_iter().map(|(_, words)| format!("  {words}").into()).collect();
        (!lines.is_empty()).then(|| {
            lines.insert(0, "These hold the cluster's data. They are billed while they stay:".into());
            Extra { flag: DELETE_VOLUMES, lines, question: "Delete them too?" }
        })
    }

    /// The credentials group may be one that an earlier step has only just created, so it has no id at preview.
    fn next(&self, group: &str, system: &System) -> Result<Next> {
        if group == ACCOUNTS {
            return Err(Error::failed("they could not be read, so one may be left with a valid key").remedy(
                "Uninstall again with the cluster's file, and a login that may delete service accounts.",
            ));
        }
        let inventory = super::inventory(system)?;
        Ok(match inventory.in_slot(CloudKind::CredentialsGroup, group).first() {
            Some(found) => Next::Run(vec![inventory.project.delete(&found.item), wait_gone(&found.item)]),
            None => Next::Done,
        })
    }

    fn closing(&self, system: &System) -> Vec<Line> {
        self.last_words(system).unwrap_or_else(|error| {
            vec![Line::check(Tone::Warn, format!("Cannot tell what is left: {error}"))]
        })
    }

    fn diagnose(&self, system: &System) -> Vec<Line> {
        self.remains(system).ok().flatten().map(|remains| remains.kept(system)).unwrap_or_default()
    }

    /// No such file exists, so no step needs a cluster.
    fn cluster(&self) -> Cluster {
        Cluster::Own(PathBuf::new())
    }

    fn inputs_name_the_target(&self) -> bool {
        self.folder.is_some() && !self.is_of_platform
    }

    fn project(&self, _: &System) -> Option<ProjectChoice> {
        self.project.clone()
    }
}
