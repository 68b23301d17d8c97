use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::{CCM, CSI, Settings, mirrored};
use crate::domain::testing::World;
use crate::model::objects::k8s::identity::{Identity, feed};
use crate::model::plans::inquiry::Inquiry;
use crate::model::plans::manifest::CREATED_BY;
use crate::model::plans::op::Op;
use crate::model::plans::op::install::InstallOp;
use crate::model::plans::plan::Plan;
use crate::model::text::error::Result;
use crate::model::world::object::Key;
use crate::runbook::PreflightResult;
use crate::runbook::inputs::Inputs;
use crate::runbook::testing::{documents, see};

const LOCAL: &str = "{kind: StackitCsi, manifests: copy}";
const CONFIG: &str = "# ours\nglobal: {projectId: p, region: eu02}\nblockStorage: {rescanOnResize: true}\n";

const MANIFESTS: &str = "
{apiVersion: apps/v1, kind: Deployment, metadata: {name: csi-stackit-controllerplugin}, spec: {template: {spec: {
  initContainers: [{name: a, image: registry.k8s.io/sidecar:v4}],
  containers: [{name: b, image: 'ghcr.io/x/stackit-csi-plugin:release-v1.34@sha256:00', env: [{name: STACKIT_REGION, value: eu01}]}]}}}}
---
{apiVersion: apps/v1, kind: DaemonSet, metadata: {name: csi-stackit-nodeplugin, namespace: kube-system},
  spec: {template: {spec: {serviceAccount: node, containers: [{name: b, image: ghcr.io/x/stackit-csi-plugin}]}}}}
---
{apiVersion: v1, kind: ServiceAccount, metadata: {name: node, namespace: kube-system}}
---
{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRoleBinding, metadata: {name: attacher, namespace: stray}, subjects: [
  {kind: ServiceAccount, name: node, namespace: kube-system}, {kind: ServiceAccount, name: metrics, namespace: monitoring}]}
---
{apiVersion: storage.k8s.io/v1, kind: CSIDriver, metadata: {name: block-storage.csi.stackit.cloud}}
---
{apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: fast}, provisioner: block-storage.csi.stackit.cloud}
";

/// A cluster whose controller manager was installed by hand, so that STACKIT is never asked.
fn cluster(kubernetes: &str, more: &[Value]) -> World {
    let meta = |name| json!({"name": name, "namespace": "kube-system"});
    let objects = [
        json!({"apiVersion": "v1", "kind": "Secret", "metadata": meta("stackit-cloud-secret"), "data": {"sa_key.json": "a2V5"}}),
        json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": meta("stackit-cloud-config"), "data": {"cloud.yaml": CONFIG}}),
    ];
    let version = Identity { user: None, kubernetes_version: Some(kubernetes.to_owned()) };
    World::new(objects.into_iter().chain(more.to_vec())).with_items(&feed(), [(Key::default(), version)])
}

fn review(world: &World, input: &str, index: &str, manifests: &str) -> (Vec<String>, Result<Plan>) {
    let job = (CSI.install)(&Inputs { documents: documents(input), ..Inputs::default() }).unwrap();
    let files = |inquiry: &Inquiry| match inquiry {
        Inquiry::File(path) if path.ends_with("copy/deploy/csi-plugin/kustomization.yaml") => {
            Some(Ok(index.into()))
        }
        Inquiry::File(path) if path.ends_with("copy/deploy/csi-plugin/all.yaml") => {
            Some(Ok(manifests.into()))
        }
        _ => None,
    };
    let (checks, plan) = see(world, files, |system| (job.checklist(system), job.plan(system)));
    (checks.into_iter().filter(|it| it.verdict != PreflightResult::Pass).map(|it| it.detail).collect(), plan)
}

fn plan(world: &World, input: &str) -> Result<Plan> {
    review(world, input, "resources: [all.yaml]", MANIFESTS).1
}

fn written(plan: &Plan, kind: &str) -> Value {
    let objects = plan.steps.iter().filter_map(|step| match &step.op {
        Op::Install(InstallOp::Apply { manifest, .. }) => Some(manifest.expose()),
        _ => None,
    });
    objects.into_iter().find(|object| object["kind"] == kind).cloned().unwrap_or_default()
}

#[test]
fn namespaces_subjects_images_and_the_region_are_set() {
    let input = "{kind: StackitCsi, manifests: copy, mirrors: {registry.k8s.io: m.example/k8s}}";
    let plan = plan(&cluster("v1.35.1+abc", &[]), input).unwrap();
    let (deployment, binding) = (written(&plan, "Deployment"), written(&plan, "ClusterRoleBinding"));
    let pod = &deployment["spec"]["template"]["spec"];
    assert_eq!(deployment["metadata"]["namespace"], "stackit-csi-driver");
    assert_eq!(pod["initContainers"][0]["image"], "m.example/k8s/sidecar:v4");
    assert_eq!(pod["containers"][0]["image"], "ghcr.io/x/stackit-csi-plugin:v1.35.6");
    assert_eq!(pod["containers"][0]["env"][0]["value"], "eu02");
    assert_eq!(binding["metadata"], json!({"name": "attacher"}));
    assert_eq!([0, 1].map(|at| &binding["subjects"][at]["namespace"]), ["stackit-csi-driver", "monitoring"]);
    assert_eq!(written(&plan, "RoleBinding")["subjects"][0]["name"], "node");
    assert_eq!(written(&plan, "ConfigMap")["data"]["cloud.yaml"], CONFIG);
    assert_eq!(written(&plan, "Secret")["data"]["sa_key.json"], "a2V5");
    assert!(!json!(plan).to_string().contains("a2V5"));
}

#[test]
fn a_mirror_replaces_whole_parts_of_a_name() {
    let pairs = [("ghcr.io", "a"), ("ghcr.io/x/", "b/"), ("quay.io/y", "c/z")];
    let mirrors: BTreeMap<_, _> = pairs.map(|(from, to)| (from.to_owned(), to.to_owned())).into();
    for (image, wanted) in [
        ("ghcr.io/x/y:1", "b/y:1"),
        ("ghcr.io/xy:1", "a/xy:1"),
        ("quay.io/y:1", "c/z:1"),
        ("ghcr.io.example/x", "ghcr.io.example/x"),
        ("ghcr.io:5000/x", "ghcr.io:5000/x"),
    ] {
        assert_eq!(mirrored(image, &mirrors), wanted);
    }
}

#[test]
fn manifests_that_cannot_be_followed_are_refused() {
    let (world, index) = (cluster("v1.34.2", &[]), "resources: [all.yaml]");
    let namespace = format!("{MANIFESTS}---\n{{apiVersion: v1, kind: Namespace, metadata: {{name: x}}}}");
    for (index, manifests, error) in [
        (
            "resources: [all.yaml]\npatches: []",
            MANIFESTS,
            "kustomization.yaml:2: patches: upkeel runs no kustomize",
        ),
        ("resources: [../../key.yaml]", MANIFESTS, "resources[0]: this is not a file beside it"),
        ("resources: [gone.yaml]", MANIFESTS, "gone.yaml does not exist"),
        (index, &namespace, "kind: this install takes no object of this kind"),
        (index, &MANIFESTS.replace("stackit-csi-plugin", "renamed"), "that runs stackit-csi-plugin"),
        (index, &MANIFESTS.replace("csi-stackit-nodeplugin", "other"), "no node plugin"),
    ] {
        let refusal = review(&world, LOCAL, index, manifests).1.unwrap_err().to_string();
        assert!(refusal.contains(error), "{refusal}");
    }
    let refusal = plan(&world, "{kind: StackitCsi, manifests: elsewhere}").unwrap_err();
    assert!(refusal.message.contains("elsewhere has no deploy/csi-plugin"), "{refusal}");
}

#[test]
fn the_preflight_names_a_wrong_version_and_another_drivers_binding() {
    let doubts = |world: &World, input| review(world, input, "resources: [all.yaml]", MANIFESTS).0.join("\n");
    assert_eq!(doubts(&cluster("v1.34.2", &[]), LOCAL), "");
    assert!(doubts(&cluster("v1.50.0", &[]), LOCAL).contains("no release for Kubernetes 1.50"));
    let newer = "{kind: StackitCsi, manifests: copy, release: v1.36.0}";
    assert!(doubts(&cluster("v1.34.2", &[]), newer).contains("v1.36.0 is not for Kubernetes 1.34"));
    let binding = json!({"apiVersion": "rbac.authorization.k8s.io/v1", "kind": "ClusterRoleBinding",
        "metadata": {"name": "attacher"}, "subjects": [{"name": "cinder", "namespace": "kube-system"}]});
    assert!(doubts(&cluster("v1.34.2", &[binding]), LOCAL).contains("serves kube-system/cinder"));
}

#[test]
fn the_class_becomes_the_default_only_where_there_is_none() {
    let is_default = |world: &World, input| {
        written(&plan(world, input).unwrap(), "StorageClass")["metadata"]["annotations"].is_object()
    };
    let other = json!({"apiVersion": "storage.k8s.io/v1", "kind": "StorageClass",
        "metadata": {"name": "lvm", "annotations": {"storageclass.kubernetes.io/is-default-class": "true"}}});
    let (bare, taken) = (cluster("v1.34.2", &[]), cluster("v1.34.2", &[other]));
    assert!(is_default(&bare, LOCAL) && !is_default(&taken, LOCAL));
    assert!(!is_default(&bare, "{kind: StackitCsi, manifests: copy, defaultClass: false}"));
    let refusal = plan(&taken, "{kind: StackitCsi, manifests: copy, defaultClass: true}").unwrap_err();
    assert!(refusal.message.contains("lvm is the default"));
}

#[test]
fn input_files_are_checked() {
    for runbook in [&CCM, &CSI] {
        let template = (runbook.templates)(&Inputs::default()).unwrap().remove(0).text;
        let (head, options) = template.split_once("\n\n").unwrap();
        let uncommented: String = options.lines().map(|line| format!("{}\n", &line[2..])).collect();
        for text in [template.clone(), format!("{head}\n{uncommented}")] {
            let documents = documents(&text);
            assert!(
                (runbook.recognises)(&documents[0]) && (runbook.validate)(&documents).is_empty(),
                "{text}"
            );
        }
    }
    for (text, field) in [
        ("{kind: StackitCcm, release: main}", "release"),
        ("{kind: StackitCcm, release: v1.34.1/../../x}", "release"),
        ("{kind: StackitCcm, version: 2}", "version"),
        ("{kind: StackitCcm, manifests: 'https://example.com/a'}", "manifests"),
        ("{kind: StackitCcm, mirrors: {ghcr: 'https://m'}}", "mirrors.ghcr"),
        ("{kind: StackitCcm, defaultClass: true}", "defaultClass"),
        ("{kind: StackitCcm, relaese: v1.34.1}", "relaese"),
        ("global: {projectId: <project id>, region: eu01}", "global.projectId"),
        ("global: {projectId: mine}", "global.projectId"),
    ] {
        let fields: Vec<_> =
            (CCM.validate)(&documents(text)).into_iter().map(|problem| problem.field).collect();
        assert_eq!(fields, [field], "{text}");
    }
}

#[test]
fn the_samples_of_version_1_are_read() {
    for (runbook, text, default_class) in [
        (&CCM, include_str!("../../../tests/samples/ccm-v1.yaml"), None),
        (&CSI, include_str!("../../../tests/samples/csi-v1.yaml"), Some(false)),
    ] {
        let documents = documents(text);
        assert!((runbook.recognises)(&documents[0]) && (runbook.validate)(&documents).is_empty(), "{text}");
        let settings = Settings::read(&Inputs { documents, ..Inputs::default() }).unwrap();
        assert_eq!(settings.release.as_deref(), Some("v1.34.11"));
        assert_eq!(settings.stackit.network.as_deref(), Some("lab"));
        assert_eq!(settings.mirrors["ghcr.io"], "mirror.internal/ghcr");
        assert_eq!(settings.default_class, default_class);
    }
}

#[test]
fn an_uninstall_keeps_what_another_operator_or_a_role_binding_uses() {
    const RBAC: &str = "rbac.authorization.k8s.io/v1";
    let deleted = |other: Option<Value>| {
        let own = |name: &str| json!({"name": name, "labels": {CREATED_BY: "csi"}});
        let objects = [
            json!({"apiVersion": "v1", "kind": "Namespace", "metadata": own("stackit-csi-driver")}),
            json!({"apiVersion": RBAC, "kind": "ClusterRole", "metadata": own("attacher")}),
        ];
        let job = (CSI.uninstall)(&Inputs::default()).unwrap();
        let plan = see(&World::new(objects.into_iter().chain(other)), |_| None, |system| job.plan(system));
        let steps = plan.unwrap().steps;
        ["Delete ClusterRole", "Delete Namespace"]
            .map(|start| steps.iter().any(|it| it.summary.starts_with(start)))
    };
    let owned_by = |api: &str| {
        json!({"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "backup", "namespace": "stackit-csi-driver",
            "ownerReferences": [{"apiVersion": api, "kind": "Owner", "name": "a", "uid": "1"}]}})
    };
    let binding = json!({"apiVersion": RBAC, "kind": "RoleBinding", "metadata": {"name": "a", "namespace": "shop"},
        "roleRef": {"kind": "ClusterRole", "name": "attacher"}});
    assert_eq!(deleted(None), [true, true]);
    assert_eq!(deleted(Some(owned_by("v1"))), [true, true]);
    assert_eq!(deleted(Some(owned_by("backup.example.com/v1"))), [true, false]);
    assert_eq!(deleted(Some(binding)), [false, true]);
}

#[test]
fn the_restart_for_a_new_key_outlives_the_run_that_stored_it() {
    let summaries = |has_key: bool, owed: &str, restarted: &str| {
        let meta = |name| json!({"name": name, "namespace": "stackit-csi-driver"});
        let mut deployment = json!({"apiVersion": "apps/v1", "kind": "Deployment", "metadata": meta("csi-stackit-controllerplugin"),
            "spec": {"template": {"metadata": {"annotations": {"kubectl.kubernetes.io/restartedAt": restarted}}}}});
        deployment["metadata"]["annotations"] = json!({super::RESTART_OWED: owed});
        let secret = json!({"apiVersion": "v1", "kind": "Secret", "metadata": meta("stackit-cloud-secret"), "data": {"sa_key.json": "a2V5"}});
        let objects = Vec::from_iter([deployment].into_iter().chain(has_key.then_some(secret)));
        let steps = plan(&cluster("v1.34.2", &objects), LOCAL).unwrap().steps;
        let verbs = steps.iter().map(|step| step.summary.split(' ').next().unwrap().to_owned());
        verbs.filter(|verb| verb == "Note" || verb == "Restart").collect::<Vec<_>>()
    };
    let (earlier, later) = ("2026-01-01T00:00:00Z", "2026-01-02T00:00:00Z");
    assert_eq!(summaries(false, "", ""), ["Note", "Restart"]);
    assert_eq!(summaries(true, later, ""), ["Restart"]);
    assert_eq!(summaries(true, later, earlier), ["Restart"]);
    assert_eq!(summaries(true, later, later), [""; 0]);
    assert_eq!(summaries(true, "", ""), [""; 0]);
}
