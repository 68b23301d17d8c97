use serde_json::{Value, json};

use super::*;
use crate::domain::testing::World;
use crate::model::objects::stackit::samples::Sample;
use crate::runbook::testing::see;

const PROJECT: &str = "5f1c7a52-9d3e-4b86-a0c4-2e7d61b9f083";

/// Two clusters built by hand. The current one's workers booted from `rhcos`.
fn inventory(sample: Sample) -> Value {
    let mut inventory = json!(Inventory::default());
    let volume =
        |server: &str, image: &str| json!({"id": image, "serverId": server, "source": {"id": image}});
    inventory["volumes"] = json!([
        volume("id-b-worker-0-10.0.1.20", "other"),
        volume("id-cluster-a-worker-1-10.0.0.21", "rhcos")
    ]);
    inventory["images"] =
        json!(["other", "rhcos"].map(|id| json!({"id": id, "name": "image", "status": "AVAILABLE"})));
    inventory["networks"] =
        json!(["spare", "net"].map(|id| json!({"id": id, "name": id, "status": "CREATED"})));
    (inventory["servers"], inventory["balancers"], inventory["records"]) =
        (json!(sample.servers), json!(sample.balancers), json!(sample.records));
    inventory
}

fn found(world: &World, sample: Sample, settings: &SiteSettings) -> [String; 3] {
    let inventory = inventory(sample.with_cluster("b", "example.com", 1));
    see(
        world,
        |inquiry| (*inquiry == Inquiry::StackitInventory).then(|| Ok(inventory.clone())),
        |system| {
            let Ok(site) = Site::find(settings, system) else { return Default::default() };
            [site.domain(), site.network().map(|it| it.id), site.image().map(|it| it.id)]
                .map(|part| part.unwrap_or_else(|error| error.to_string()))
        },
    )
}

#[test]
fn a_cluster_built_by_hand_is_found_by_its_records_or_its_nodes() {
    let (nothing, expected) = (SiteSettings::default(), ["cluster-a.example.com", "net", "rhcos"]);
    assert_eq!(found(&World::new([]), Sample::guide(), &nothing), expected);

    let elsewhere = Sample { records: Vec::new(), ..Sample::guide() };
    assert!(found(&World::new([]), elsewhere.clone(), &nothing)[1].contains("Set stackit.network"));
    let node = json!({"apiVersion": "v1", "kind": "Node", "metadata": {"name": "worker-1"},
        "status": {"addresses": [{"type": "InternalIP", "address": "10.0.0.21"}]}});
    assert_eq!(found(&World::new([node]), elsewhere, &nothing), expected);
}

#[test]
fn the_file_wins_unless_it_is_ambiguous_or_names_another_cluster() {
    let named = |text: &str| Some(text.to_owned());
    let settings = SiteSettings {
        domain: named("b.example.com"),
        network: named("spare"),
        image: named("image"),
        ..Default::default()
    };
    let [domain, network, image] = found(&World::new([]), Sample::guide(), &settings);
    assert!(domain.contains("but this cluster is cluster-a.example.com"), "{domain}");
    assert_eq!(
        (network.as_str(), image.as_str()),
        ("spare", "stackit.image: 2 images are named image. Give the id.")
    );
}

#[test]
fn the_cluster_names_its_project_only_as_a_fallback_and_never_by_a_placeholder() {
    let chosen = |id: &str| {
        let solver = json!({"dns01": {"webhook": {"config": {"projectId": id}}}});
        let issuer = json!({"apiVersion": "cert-manager.io/v1", "kind": "ClusterIssuer", "metadata": {"name": "a"},
            "spec": {"acme": {"solvers": [solver]}}});
        see(&World::new([issuer]), |_| None, |system| project(&SiteSettings::default(), system))
    };
    assert_eq!(
        chosen(PROJECT),
        Some(ProjectChoice { id: Some(PROJECT.to_owned()), region: None, is_fallback: true })
    );
    assert_eq!(chosen("<STACKIT_PROJECT_ID>"), None);
}
