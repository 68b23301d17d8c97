//! Removes what carries the cluster's mark, and nothing else, in the order of its dependencies.

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::phases::empty_bucket;
use super::spec::{Names, Spec};
use super::state::{Folder, Stage};
use crate::model::error::{Error, Result};
use crate::model::objects::stackit::{CloudKind, IMAGE_LABEL, Inventory, Item, Owner, Resource, Server};
use crate::model::op::setup::Effect;
use crate::model::op::stackit::wait_gone;
use crate::model::plan::{Confirmation, Plan, Step};
use crate::model::text::{Line, Tone, list};
use crate::runbook::inputs::Inputs;
use crate::runbook::scene::Scene;
use crate::runbook::{Cluster, Job, Next, steps};

/// Each group is gone before the next is touched. A record goes before its address can pass to a stranger.
const ORDER: [&[CloudKind]; 4] = [
    &[CloudKind::RecordSet],
    &[CloudKind::LoadBalancer],
    &[CloudKind::Server],
    &[CloudKind::PublicIp, CloudKind::SecurityGroup, CloudKind::Network, CloudKind::Zone, CloudKind::Image],
];

pub struct Uninstall {
    /// From the input file, if there is one.
    folder: Option<Folder>,
    name: Option<String>,
    state_dir: PathBuf,
}

struct Remains {
    names: Names,
    folder: Folder,
    inventory: Inventory,
    stage: Option<Stage>,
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
        Ok(Self { folder, name, state_dir: inputs.state_dir.clone() })
    }

    /// `None` if no file names a cluster and the project has none.
    fn remains(&self, scene: &Scene) -> Result<Option<Remains>> {
        let inventory = super::inventory(scene)?;
        let folder = match &self.folder {
            Some(folder) => folder.clone(),
            None => match self.only_owner(&inventory)? {
                Some(owner) => Folder::new(None, &self.state_dir, &owner),
                None => return Ok(None),
            },
        };
        let stage = folder.stage(scene, &inventory.project)?;
        Ok(Some(Remains { names: Names { owner: folder.owner.clone() }, folder, inventory, stage }))
    }

    /// Buckets go last and carry no mark, so without the file an uninstall that broke off cannot claim them.
    fn orphans(&self, inventory: &Inventory) -> Option<Line> {
        let looks_ours = |name: &&String| {
            name.rsplit_once("-ignition-").is_some_and(|(cluster, digest)| {
                digest.len() == 8
                    && digest.bytes().all(|byte| byte.is_ascii_hexdigit())
                    && self.name.as_deref().is_none_or(|name| name == cluster)
            })
        };
        let names: Vec<_> = inventory.buckets.iter().map(|bucket| &bucket.name).filter(looks_ours).collect();
        (!names.is_empty()).then(|| {
            let names = list(&names, 3);
            let text = format!(
                "Kept: bucket {names}, which may be upkeel's. Uninstall with -f and the cluster's file."
            );
            Line::check(Tone::Warn, text)
        })
    }

    fn only_owner(&self, inventory: &Inventory) -> Result<Option<Owner>> {
        let marked = ORDER.concat().into_iter().flat_map(|kind| inventory.summaries(kind));
        let mut owners: BTreeSet<Owner> = marked.filter_map(|found| found.item.owner).collect();
        owners.retain(|owner| self.name.as_ref().is_none_or(|name| owner.cluster_name() == name));
        if owners.len() > 1 {
            let names = list(owners.iter().map(Owner::cluster_name), 8);
            return Err(Error::usage(format!("upkeel has installed several clusters here: {names}"))
                .remedy("Choose one with --cluster NAME, or give its file with -f."));
        }
        Ok(owners.pop_first())
    }
}

impl Job for Uninstall {
    fn plan(&self, scene: &Scene) -> Result<Plan> {
        let Some(remains) = self.remains(scene)? else {
            return Ok(Plan::new("Uninstall OpenShift from STACKIT", Vec::new()));
        };
        let (name, project) = (remains.names.cluster(), &remains.inventory.project);
        let steps = remains.steps();
        let warning = format!("This destroys {name} and all data on its servers. It cannot be undone.");
        Ok(Plan {
            notes: (!steps.is_empty())
                .then(|| Line::check(Tone::Bad, warning))
                .into_iter()
                .chain(remains.kept())
                .collect(),
            confirmation: Confirmation::TypeName(name.to_owned()),
            basis: vec![format!("{:?}", remains.stage)],
            owner: Some(remains.names.owner.clone()),
            lock: Some(remains.names.lock(project)),
            ..Plan::new(format!("Uninstall OpenShift cluster {name}"), steps)
        })
    }

    /// The credentials group may be one that an earlier step has only just created, so it has no id at preview.
    fn next(&self, group: &str, scene: &Scene) -> Result<Next> {
        let inventory = super::inventory(scene)?;
        Ok(match inventory.in_slot(CloudKind::CredentialsGroup, group).first() {
            Some(found) => Next::Run(vec![inventory.project.delete(&found.item), wait_gone(&found.item)]),
            None => Next::Done,
        })
    }

    fn closing(&self, scene: &Scene) -> Vec<Line> {
        if let (Ok(None), Ok(inventory)) = (self.remains(scene), super::inventory(scene))
            && let Some(line) = self.orphans(&inventory)
        {
            return vec![line];
        }
        match self.remains(scene).map(|remains| remains.map(|remains| remains.kept()).unwrap_or_default()) {
            Ok(kept) if kept.is_empty() => {
                let of =
                    self.folder.as_ref().map(|folder| folder.owner.cluster_name()).or(self.name.as_deref());
                vec![
                    format!(
                        "The project holds nothing that upkeel created for {}.",
                        of.unwrap_or("a cluster")
                    )
                    .into(),
                ]
            }
            kept => kept.unwrap_or_default(),
        }
    }

    /// No such file exists, so no cluster is contacted.
    fn cluster(&self) -> Cluster {
        Cluster::Own(PathBuf::new())
    }

    fn inputs_name_the_target(&self) -> bool {
        self.folder.is_some()
    }
}

impl Remains {
    fn is_own(&self, item: &Item) -> bool {
        item.owner.as_ref() == Some(&self.names.owner)
    }

    fn own(&self, kinds: &[CloudKind]) -> Vec<Item> {
        let all = kinds.iter().flat_map(|&kind| self.inventory.summaries(kind));
        all.map(|found| found.item).filter(|item| self.is_own(item)).collect()
    }

    /// Somebody else's entries in a resource of ours.
    fn tenants(&self, item: &Item) -> Vec<String> {
        let Inventory { servers, balancers, records, volumes, interfaces, public_ips, .. } = &self.inventory;
        let (own_servers, others): (Vec<_>, Vec<_>) =
            servers.iter().partition(|server| self.is_own(&server.item()));
        let on_servers = |uses: &dyn Fn(&Server) -> bool| -> Vec<Item> {
            others.iter().filter(|server| uses(server)).map(|server| server.item()).collect()
        };
        let mut loose = Vec::new();
        let users = match item.kind {
            CloudKind::Zone => {
                let entries = records
                    .iter()
                    .filter(|set| set.zone_id == item.id && !set.belongs_to_zone_itself(&item.name));
                entries.filter(|set| !set.state.is_leaving()).map(Resource::item).collect()
            }
            CloudKind::Network => {
                let is_ours = |ip| {
                    balancers.iter().any(|it| it.has_address(ip))
                        || servers.iter().any(|it| it.ips().contains(&ip))
                };
                let unattached = interfaces.iter().filter(|it| it.network_id == item.id && it.is_loose());
                loose.extend(
                    unattached
                        .filter(|it| !it.ipv4.is_some_and(is_ours))
                        .map(|it| format!("interface {}", it.id)),
                );
                let fronts = balancers.iter().filter(|balancer| balancer.is_on(&item.id)).map(Resource::item);
                fronts.chain(on_servers(&|server| server.is_on(&item.id))).collect()
            }
            CloudKind::SecurityGroup => {
                on_servers(&|it| it.nics.iter().any(|nic| nic.security_groups.contains(&item.id)))
            }
            CloudKind::PublicIp => {
                let ip = public_ips.iter().find(|ip| ip.id == item.id).and_then(|found| found.ip);
                let fronts = balancers
                    .iter()
                    .filter(|it| ip.is_some() && it.external_address == ip)
                    .map(Resource::item);
                let names = records
                    .iter()
                    .filter(|set| ip.is_some_and(|ip| set.ips().contains(&ip)))
                    .map(Resource::item);
                fronts
                    .chain(names)
                    .chain(on_servers(&|it| it.nics.iter().any(|nic| ip.is_some() && nic.public_ip == ip)))
                    .collect()
            }
            CloudKind::Image => {
                let mut users = on_servers(&|server| server.labels.get(IMAGE_LABEL) == Some(&item.id));
                let clones =
                    volumes.iter().filter(|volume| volume.source.id == item.id && volume.server_id.is_some());
                let is_ours =
                    |id: &Option<String>| own_servers.iter().any(|server| Some(&server.id) == id.as_ref());
                let clones: Vec<_> =
                    clones.filter(|volume| !is_ours(&volume.server_id)).map(Resource::item).collect();
                if users.is_empty() {
                    users = clones;
                }
                users
            }
            _ => Vec::new(),
        };
        users.iter().filter(|user| !self.is_own(user)).map(Item::to_string).chain(loose).collect()
    }

    fn kept(&self) -> Vec<Line> {
        let line = |item: &Item| {
            let tenants = Some(self.tenants(item)).filter(|tenants| !tenants.is_empty())?;
            let text = format!("Kept: {item}, for {}. Uninstall again when it is free.", list(tenants, 3));
            Some(Line::check(Tone::Warn, text))
        };
        self.own(&ORDER.concat()).iter().filter_map(line).collect()
    }

    fn steps(&self) -> Vec<Step> {
        let (project, folder) = (&self.inventory.project, &self.folder);
        let mut steps = Vec::new();
        for kinds in ORDER {
            let mut items = self.own(kinds);
            items.retain(|item| self.tenants(item).is_empty());
            steps.extend(items.iter().map(|item| project.delete(item)).chain(items.iter().map(wait_gone)));
        }
        // A bucket carries no mark, so its name counts only beside other signs of this install.
        if self.stage.is_none() && self.own(&ORDER.concat()).is_empty() {
            return steps;
        }
        let storage = self.storage();
        if steps.is_empty() && storage.is_empty() && self.stage.is_none() {
            return steps;
        }
        let mut files = vec![folder.s3_keys()];
        if self.stage.is_some() {
            let key = [folder.ssh_key(), folder.ssh_key().with_extension("pub")];
            files.extend(folder.installer_files().into_iter().chain(key));
            files.extend([folder.joining_kubeconfig(), folder.image_cache()]);
        }
        files.push(folder.state_file());
        let begin = self.stage.map(|_| folder.record(project, Stage::Uninstalling));
        let end =
            steps::remove_files(format!("Remove the cluster's files from {}", folder.path.display()), files);
        begin.into_iter().chain(steps).chain(storage).chain([end]).collect()
    }

    fn storage(&self) -> Vec<Step> {
        let (project, group) = (&self.inventory.project, self.names.credentials_group());
        let has_group = !self.inventory.in_slot(group.kind(), group.name()).is_empty();
        // The group outlives the object, unless somebody has deleted it by hand.
        let may_hold_object =
            has_group || matches!(self.stage, Some(Stage::Configured | Stage::Booted | Stage::Bootstrapped));
        let mut steps = if may_hold_object {
            empty_bucket(&self.names, &self.folder, &self.inventory)
        } else {
            Vec::new()
        };
        if has_group || !steps.is_empty() {
            let outline = vec![Line::toned(Tone::Bad, format!("- {group} and its S3 keys"))];
            steps.push(steps::phase("Revoke the S3 keys", group.name(), Effect::Irreversible, outline));
        }
        for bucket in self.inventory.in_slot(CloudKind::Bucket, self.names.bucket(project).name()) {
            steps.extend([project.delete(&bucket.item), wait_gone(&bucket.item)]);
        }
        steps
    }
}
