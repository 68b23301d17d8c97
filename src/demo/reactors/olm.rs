//! The Operator Lifecycle Manager: a Subscription becomes an InstallPlan, and that a running operator.

use std::time::Duration;

use serde_json::{Value, json};

use crate::demo::{
    World,
    json::{Fields, owner_reference, suffix, timestamp},
};

const API: &str = "operators.coreos.com/v1alpha1";
const RESOLVING: Duration = Duration::from_millis(500);

struct Package {
    name: &'static str,
    version: &'static str,
    /// The file and section that install it, given `namespace` and `csv`.
    section: (&'static str, &'static str),
}

const CATALOG: &[Package] = &[
    Package { name: "jumpstarter-operator", version: "0.8.1", section: ("jumpstarter", "operator") },
    Package {
        name: "openshift-cert-manager-operator",
        version: "1.19.0",
        section: ("ingress-tls", "operator"),
    },
    Package { name: "nfd", version: "4.21.0", section: ("gpu", "nfd-operator") },
    Package { name: "gpu-operator-certified", version: "25.10.1", section: ("gpu", "gpu-operator") },
];

impl Package {
    /// How the names of its ClusterServiceVersion and its Deployment begin.
    fn stem(&self) -> &str {
        self.name.trim_start_matches("openshift-")
    }
}

pub fn react(world: &World) {
    for subscription in world.store.list("Subscription.operators.coreos.com") {
        let package = CATALOG.iter().find(|package| subscription["spec"]["name"] == package.name);
        if let Some(package) =
            package.filter(|_| world.after(format!("resolve {}", subscription.uid()), RESOLVING))
        {
            install(world, &subscription, package);
        }
    }
}

fn ensure(world: &World, object: Value) -> Option<(std::sync::Arc<Value>, bool)> {
    world
        .store
        .find(&object)
        .map(|found| (found, false))
        .or_else(|| Some((world.store.apply(&object).ok()?, true)))
}

fn install(world: &World, subscription: &Value, package: &Package) -> Option<()> {
    let (store, namespace) = (&world.store, subscription.namespace());
    let version = format!("{}.v{}", package.stem(), package.version);
    let is_manual = subscription["spec"]["installPlanApproval"] == "Manual";
    let (plan, is_new) = ensure(
        world,
        json!({
            "apiVersion": API, "kind": "InstallPlan",
            "metadata": {"name": format!("install-{}", suffix(subscription.uid(), 5)), "namespace": namespace,
                "ownerReferences": [owner_reference(subscription)]},
            "spec": {"approval": if is_manual { "Manual" } else { "Automatic" }, "approved": !is_manual,
                "clusterServiceVersionNames": [version]},
            "status": {"phase": "RequiresApproval", "catalogSources": []},
        }),
    )?;
    if is_new {
        let status = json!({"currentCSV": version, "state": "UpgradePending", "lastUpdated": timestamp(store.now()),
            "installPlanRef": {"name": plan.name(), "namespace": namespace}});
        store.patch(subscription, &json!({"status": status}));
    }
    (plan["spec"]["approved"] == true).then_some(())?;

    let (csv, is_new) = ensure(
        world,
        json!({
            "apiVersion": API, "kind": "ClusterServiceVersion", "metadata": {"name": version, "namespace": namespace},
            "spec": {"displayName": package.name, "version": package.version, "install": {"strategy": "deployment"}},
            "status": {"phase": "Installing", "message": "waiting for the deployment to become ready"},
        }),
    )?;
    if is_new {
        world
            .play(package.section.0, package.section.1, &json!({"namespace": namespace, "csv": version}))
            .ok()?;
        store.patch(&plan, &json!({"status": {"phase": "Complete"}}));
        store.patch(subscription, &json!({"status": {"installedCSV": version, "state": "AtLatestKnown"}}));
    }
    let deployments = store.list("Deployment.apps");
    let operator = deployments.iter().find(|it| {
        it.namespace() == namespace && it.name().starts_with(package.stem().trim_end_matches("-certified"))
    })?;
    if !operator.is_owned_by(&csv) {
        store.patch(operator, &json!({"metadata": {"ownerReferences": [owner_reference(&csv)]}}));
    }
    if operator.is("Available") && csv["status"]["phase"] != "Succeeded" {
        store.patch(&csv, &json!({"status": {"phase": "Succeeded", "message": "the operator is installed"}}));
    }
    Some(())
}
