//! What is left of a cluster in its project: what goes, in which order, and what stays.

use super::dependents::{Dependents, describe, kept, priced};
use super::phases::empty_bucket;
use super::spec::Names;
use super::state::{Folder, Stage};
use super::uninstall::DELETE_VOLUMES;
use crate::model::objects::stackit::account::Account;
use crate::model::objects::stackit::{CloudKind, IMAGE_LABEL, Inventory, Item, Resource, Server};
use crate::model::plans::op::install::Effect;
use crate::model::plans::op::stackit::account::AccountChange;
use crate::model::plans::op::stackit::spec::ResourceSpec;
use crate::model::plans::op::stackit::{CloudChange, wait_gone};
use crate::model::plans::op::{Step, removed};
use crate::model::text::{Line, list};
use crate::runbook::platform::registry;
use crate::runbook::steps;
use crate::runbook::system::System;

/// Each group is gone before the next is touched. A record goes before its address can pass to a stranger.
pub const ORDER: [&[CloudKind]; 4] = [
    &[CloudKind::RecordSet],
    &[CloudKind::LoadBalancer],
    &[CloudKind::Server],
    &[CloudKind::PublicIp, CloudKind::SecurityGroup, CloudKind::Network, CloudKind::Zone, CloudKind::Image],
];

pub struct Remains {
    pub names: Names,
    pub folder: Folder,
    pub inventory: Inventory,
    pub stage: Option<Stage>,
    pub has_damaged_state: bool,
    pub dependents: Dependents,
    pub deletes_volumes: bool,
}

impl Remains {
    fn is_own(&self, item: &Item) -> bool {
        item.owner.as_ref() == Some(&self.names.owner)
            || self.dependents.balancers.iter().any(|it| it.item() == *item)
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

    /// The image registry's bucket. Its name holds a digest of the project and the cluster.
    pub fn images(&self) -> Option<Item> {
        let bucket = registry::bucket(&self.names, &self.inventory.project);
        self.inventory.in_slot(bucket.kind(), bucket.name()).pop().map(|found| found.item)
    }

    /// What goes only if the user says so, each in words.
    pub fn data(&self) -> Vec<(Item, String)> {
        let volumes = self.dependents.volumes.iter().map(|volume| (volume.item(), describe(volume)));
        volumes.chain(self.images().map(|it| (it.clone(), format!("{it} (the image registry's)")))).collect()
    }

    pub fn kept(&self, system: &System) -> Vec<Line> {
        let line = |item: &Item| {
            let tenants = Some(self.tenants(item)).filter(|tenants| !tenants.is_empty())?;
            let text = format!("{item}, for {}. Uninstall again when it is free.", list(tenants, 3));
            Some(priced(text, item, &self.inventory, system))
        };
        let mut lines: Vec<_> = self.own(&ORDER.concat()).iter().filter_map(line).collect();
        if !self.deletes_volumes {
            let why = format!("with its data. It is billed until an uninstall with --{DELETE_VOLUMES}.");
            let line = |(item, words)| priced(format!("{words}, {why}"), &item, &self.inventory, system);
            lines.extend(self.data().into_iter().map(line));
        }
        if self.has_damaged_state && self.stage.is_none() {
            let path = self.folder.path.display();
            lines.push(kept(format!(
                "the files in {path}. Their record is damaged, and they may be of another project."
            )));
        }
        [lines, self.dependents.notes()].concat()
    }

    pub fn steps(&self) -> Vec<Step> {
        let (project, folder) = (&self.inventory.project, &self.folder);
        let Dependents { accounts, volumes, .. } = &self.dependents;
        // The accounts go first, so that the cluster can make nothing new.
        let mut steps: Vec<_> = accounts.iter().map(|account| self.delete_account(account)).collect();
        let cluster = &self.names.owner;
        for volume in
            volumes.iter().filter(|it| it.labels.left_by().as_ref() != Some(cluster)).map(Resource::item)
        {
            let summary = format!("Label {volume} as left by {}", cluster.cluster_name());
            steps.push(project.step(summary, CloudChange::MarkVolume { volume, cluster: cluster.clone() }));
        }
        for kinds in ORDER {
            let mut items = self.own(kinds);
            items.retain(|item| self.tenants(item).is_empty());
            steps.extend(items.iter().map(|item| project.delete(item)).chain(items.iter().map(wait_gone)));
        }
        let doomed = volumes.iter().filter(|_| self.deletes_volumes).map(Resource::item);
        steps.extend(doomed.clone().map(|it| project.delete(&it)).chain(doomed.map(|it| wait_gone(&it))));
        steps.extend(self.registry());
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

    fn delete_account(&self, Account { email, roles, keys, .. }: &Account) -> Step {
        let name = Account::name_of(email).unwrap_or(email).to_owned();
        let keys = keys.iter().map(|key| key.id.clone()).collect();
        let action = AccountChange::DeleteWhole { email: email.clone(), roles: roles.clone(), keys };
        let summary = format!("Delete service account {name}, with its roles and keys");
        self.inventory.project.step(summary, CloudChange::ServiceAccount { name, action })
    }

    /// Its keys go even if its images stay, since they reach every bucket of the project.
    fn registry(&self) -> Vec<Step> {
        let (project, group) = (&self.inventory.project, registry::credentials_group(&self.names));
        let has_group = !self.inventory.in_slot(group.kind(), group.name()).is_empty();
        let doomed = self.images().filter(|_| self.deletes_volumes);
        let mut steps = Vec::new();
        if let Some(bucket) = &doomed {
            let create = || project.create(&self.names.owner, group.name(), ResourceSpec::CredentialsGroup);
            let change = CloudChange::EmptyBucket { bucket: bucket.name.clone(), group: group.clone() };
            steps.extend((!has_group).then(create));
            steps.push(project.step(format!("Delete the images in {bucket}"), change));
            // Before the keys go: a run that resumes in between would have to make new ones.
            steps.extend([project.delete(bucket), wait_gone(bucket)]);
        }
        if has_group || doomed.is_some() {
            let outline = vec![removed(format!("{group} and its S3 keys"))];
            steps.push(steps::phase(
                "Revoke the registry's S3 keys",
                group.name(),
                Effect::Irreversible,
                outline,
            ));
        }
        steps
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
            let outline = vec![removed(format!("{group} and its S3 keys"))];
            steps.push(steps::phase("Revoke the S3 keys", group.name(), Effect::Irreversible, outline));
        }
        for bucket in self.inventory.in_slot(CloudKind::Bucket, self.names.bucket(project).name()) {
            steps.extend([project.delete(&bucket.item), wait_gone(&bucket.item)]);
        }
        steps
    }
}
