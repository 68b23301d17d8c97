//! Removes what an install created. It goes by their label, so it needs no manifests.

use serde_json::Value;

use super::manifests::is_workload;
use super::{Component, Settings};
use crate::model::objects::cloud_provider::{CLOUD_CONFIG, CLOUD_SECRET};
use crate::model::objects::k8s::{
    CLUSTER_ROLE, CLUSTER_ROLE_BINDING, CONFIG_MAP, CSI_DRIVER_KIND, DAEMON_SET, DEPLOYMENT,
    DISRUPTION_BUDGET, ROLE, ROLE_BINDING, SECRET, SERVICE, SERVICE_ACCOUNT, STORAGE_CLASS,
};
use crate::model::plans::manifest::{CREATED_BY, created_by, reference};
use crate::model::plans::plan::Plan;
use crate::model::text::error::Result;
use crate::model::text::{Line, list};
use crate::model::world::object::{Kind, ObjectRef};
use crate::runbook::system::System;
use crate::runbook::{leftovers, steps};

pub const GONE_SECONDS: u64 = 300;

/// The kinds that the manifests may hold, in the order of their removal, and whether each has a namespace.
pub const KINDS: [(Kind, bool); 12] = [
    (STORAGE_CLASS, false),
    (DEPLOYMENT, true),
    (DAEMON_SET, true),
    (DISRUPTION_BUDGET, true),
    (SERVICE, true),
    (CSI_DRIVER_KIND, false),
    (CLUSTER_ROLE_BINDING, false),
    (CLUSTER_ROLE, false),
    (ROLE_BINDING, true),
    (ROLE, true),
    (SERVICE_ACCOUNT, true),
    (CONFIG_MAP, true),
];

impl Component {
    /// Why nothing is removed, if the Deployment is somebody else's.
    pub fn hand_made(&self, system: &System) -> Result<Option<Line>> {
        let deployment = system.object(&DEPLOYMENT.at(self.namespace, self.deployment))?;
        let foreign = deployment.filter(|live| created_by(live) != Some(self.name)).map(reference);
        Ok(foreign
            .map(|it| format!("upkeel did not create {it}, so it stays, with all that it uses.").into()))
    }

    pub fn remove(&self, settings: &Settings, system: &System, plan: &mut Plan) -> Result<()> {
        let label = format!("{CREATED_BY}={}", self.name);
        let of_kind = |(kind, is_namespaced): &(Kind, bool)| {
            system.list(kind, if *is_namespaced { self.namespace } else { "" }, &label)
        };
        let lists: Vec<_> = KINDS.iter().map(of_kind).collect();
        let own: Vec<&Value> = lists.into_iter().collect::<Result<Vec<_>>>()?.into_iter().flatten().collect();
        let others = self.other_users(system)?;
        let users_of = |object: &ObjectRef| {
            let users = others.iter().filter(|other| uses(other, object));
            Some(list(users.map(|other| reference(other)), 3)).filter(|users| !users.is_empty())
        };
        let mut stays = Vec::new();
        for live in &own {
            match users_of(&reference(live)) {
                Some(users) => stays.push((reference(live), users)),
                None => plan.steps.push(steps::delete(live)),
            }
            if is_workload(live) {
                plan.steps.push(steps::wait_gone(reference(live), GONE_SECONDS));
            }
        }
        let secret = SECRET.at(self.namespace, CLOUD_SECRET);
        match users_of(&secret) {
            Some(users) => stays.push((secret, users)),
            None => {
                let removal = self.credential(settings).removal(system, self.name)?;
                plan.steps.extend(removal.steps);
                plan.notes.extend(removal.notes);
            }
        }
        let namespace = leftovers::namespace(system, self.name, self.namespace)?;
        if stays.iter().all(|(object, _)| object.namespace.is_none()) {
            plan.steps.extend(namespace.steps);
        }
        plan.notes.extend(namespace.notes);
        plan.notes.extend(stays.iter().map(|(object, users)| format!("{object} stays for {users}.").into()));
        // The plan is made again at its confirmation, so whatever has come to need these since stops it.
        plan.basis = plan.steps.iter().map(|step| step.summary.clone()).collect();
        Ok(())
    }

    /// The workloads beside ours, and the bindings that somebody else made.
    fn other_users<'a>(&self, system: &System<'a>) -> Result<Vec<&'a Value>> {
        let workloads = leftovers::workloads(system, self.namespace);
        let bindings = system.list_kinds(&[CLUSTER_ROLE_BINDING, ROLE_BINDING], "");

        let all = workloads?.into_iter().chain(bindings?);
        Ok(all.filter(|it| created_by(it) != Some(self.name)).collect())
    }
}

fn uses(user: &Value, object: &ObjectRef) -> bool {
    if user["roleRef"].is_object() {
        return object.kind == CLUSTER_ROLE && user["roleRef"]["name"] == *object.name;
    }
    let is_shared =
        [CLOUD_SECRET, CLOUD_CONFIG].contains(&object.name.as_str()) || object.kind == SERVICE_ACCOUNT;
    is_shared && leftovers::mentions(&user["spec"], &object.name)
}
