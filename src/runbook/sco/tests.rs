use serde_json::{Value, json};

use super::*;
use crate::domain::testing::World;
use crate::model::input::yaml::Document;
use crate::model::plans::inquiry::Inquiry;
use crate::model::plans::plan::{Confirmation, Plan};
use crate::runbook::form::{Answers, Entry};
use crate::runbook::testing::{documents, see};
use crate::runbook::{Next, PreflightCheck, PreflightResult};

const PASSWORD: &str = "hunter2-hunter2";
const KEY: &str = "MDEyMzQ1Njc4OTAxMjM0NTY3ODkwMTIzNDU2Nzg5MDE=";

type Authority = rcgen::CertifiedIssuer<'static, rcgen::KeyPair>;
static ROOT: std::sync::LazyLock<Authority> = std::sync::LazyLock::new(authority);

fn authority() -> Authority {
    Authority::self_signed(rcgen::CertificateParams::default(), rcgen::KeyPair::generate().unwrap()).unwrap()
}

fn inputs(text: &str, flags: &[&str]) -> Inputs {
    let flags = flags.iter().map(|flag| flag.split_once('=').unwrap_or((flag, "")));
    let flags = flags.map(|(long, value)| (long.to_owned(), value.to_owned())).collect();
    Inputs { documents: documents(text), flags, ..Inputs::default() }
}

fn joined(files: Vec<InputFile>) -> String {
    files.into_iter().map(|file| file.text).collect::<Vec<_>>().join("---\n")
}

fn templates(variant: &str) -> String {
    joined((RUNBOOK.templates)(&inputs("", &[&format!("variant={variant}"), "bootstrap=helm"])).unwrap())
}

/// What `init` writes, filled in.
fn filled(variant: &str) -> String {
    let values = [
        ("<cluster-slug>", "a"),
        ("<cluster-domain>", "a.example.com"),
        ("<cluster-issuer>", "ca"),
        ("<your-username>", "robot"),
        ("<your-token>", PASSWORD),
        ("<range-start>-<range-end>", "192.0.2.10-192.0.2.20"),
        ("<storage-class>", "fast"),
        ("<awskms-or-static>", "awskms"),
        ("<version>", "1.10"),
        ("<provider-chart>", "./provider"),
        ("<functions-chart>", "./functions"),
    ];
    values.iter().fold(templates(variant), |text, (placeholder, value)| text.replace(placeholder, value))
}

fn with_static_seal(text: &str, key: &str) -> String {
    let secret = format!(
        "secrets:\n  - {{name: openbao-unseal-key, namespace: stakater-openbao, data: {{current: {key}}}}}\n"
    );
    text.replace("type: awskms", "type: static\n    static: {currentKeyId: 1}").replace("secrets:\n", &secret)
}

fn problems(text: &str) -> Vec<String> {
    (RUNBOOK.validate)(&documents(text))
        .iter()
        .map(|problem| format!("{} {problem}", problem.severity))
        .collect()
}

#[test]
fn templates_have_nothing_wrong_but_their_placeholders() {
    for variant in VARIANTS {
        let found = problems(&templates(variant));
        assert!(
            found.len() > 10 && found.iter().all(|problem| problem.contains("<placeholder>")),
            "{found:#?}"
        );
        assert_eq!(problems(&filled(variant)), [""; 0]);
    }
    assert_eq!(problems(include_str!("../../../tests/samples/chart-plan-v1.yaml")), [""; 0]);
}

#[test]
fn each_mistake_is_one_error_that_quotes_no_credential() {
    let (valid, charts) = (with_static_seal(&filled("hosting"), KEY), "gitopsChartsUrl: ghcr.io/stakater");
    let bgp = "bgp:\n      enabled: true\n      myASN: 1\n      peerASN: 2\n      peerAddress: 192.0.2.1";
    for (from, to, expected) in [
        ("variant: hosting\n    server", "variant: scobasic\n    server", "variant scobasic differs"),
        (
            "variant: hosting\n  platform",
            "variant: scobasic\n  platform",
            "clusterDefaults.variant: the variant",
        ),
        (charts, &*format!("{charts}/registry"), "extends toward the charts"),
        (charts, &format!("{charts}/registry/charts/"), "extends toward the charts"),
        (charts, "gitopsChartsUrl: mirror.example.com/sco/registry/charts", "extends toward the charts"),
        (charts, "gitopsChartsUrl: oci://ghcr.io/stakater", "it has a scheme"),
        (charts, &format!("gitopsChartsUrl: robot:{PASSWORD}@ghcr.io/stakater"), "it holds a login"),
        ("  profile: distribution", "", "registry.profile: without `profile: distribution`"),
        ("profile: distribution", "profile: internal", "registry.profile"),
        ("domain: apps.a.", "domain: apps.b.", "baseDomain: it differs"),
        ("rhbkUrl: rhbk.", "rhbkUrl: https://rhbk.", "write rhbk.apps.a.example.com"),
        ("bgp:\n      enabled: false", bgp, "both MetalLB modes"),
        (
            "l2Advertisement:\n      enabled: true",
            "l2Advertisement:\n      enabled: false",
            "neither MetalLB mode",
        ),
        ("192.0.2.10-", "192.0.2.30-", "lower address first"),
        ("{currentKeyId: 1}", "{}", "currentKeyId: this field is missing"),
        ("type: static\n", "\n", "`static` is ignored"),
        (KEY, PASSWORD, "openssl rand"),
        ("podCIDR: 10.128.0.0/14", "podCIDR: 172.16.0.0/12", "it overlaps"),
        ("kind: KubeStackPlus", "kind: kubestackplus", "kind: write KubeStackPlus"),
        ("podCIDR", "podCidr", "Did you mean `podCIDR`"),
        ("release: crossplane\n", "release: --post-renderer\n", "charts[0].release"),
        ("provides: functions", "provides: function", "Did you mean `functions`"),
    ] {
        assert!(valid.contains(from), "{from}");
        let found = problems(&valid.replacen(from, to, 1));
        let is_right = found.len() == 1 && found[0].starts_with("error") && found[0].contains(expected);
        assert!(is_right && !found[0].contains(PASSWORD), "{to}: {found:#?}");
    }
}

#[test]
fn a_file_alone_is_checked_and_defaults_count() {
    let bgp = "{enabled: true, myASN: 1, peerASN: 2, peerAddress: 192.0.2.1}";
    let alone =
        format!("name: cluster-defaults\nclusterDefaults: {{baseDomain: apps.a.b, metallb: {{bgp: {bgp}}}}}");
    assert!(problems(&alone)[0].contains("both MetalLB modes"));
    let unnamed = filled("hosting").replacen("    variant: hosting ", "    # ", 1);
    assert!(problems(&unnamed).iter().any(|problem| problem.contains("has none and so means scobasic")));
    let odd_password = filled("hosting").replace(PASSWORD, "a<bc>d");
    assert_eq!(problems(&odd_password), [""; 0]);
}

fn object(api_version: &str, kind: &str, path: &str, rest: Value) -> Value {
    let (namespace, name) =
        path.split_once('/').map_or((None, path), |(namespace, name)| (Some(namespace), name));
    let mut object = rest;
    (object["apiVersion"], object["kind"]) = (api_version.into(), kind.into());
    object["metadata"]["name"] = name.into();
    if let Some(namespace) = namespace {
        object["metadata"]["namespace"] = namespace.into();
    }
    object
}

fn openshift() -> Vec<Value> {
    let network =
        json!({"spec": {"clusterNetwork": [{"cidr": "10.128.0.0/14"}], "serviceNetwork": ["172.30.0.0/16"]}});
    vec![
        object(
            "config.openshift.io/v1",
            "ClusterVersion",
            "version",
            json!({"status": {"desired": {"version": "4.21.3"}}}),
        ),
        object("config.openshift.io/v1", "Network", "cluster", network),
        object("storage.k8s.io/v1", "StorageClass", "fast", json!({})),
    ]
}

fn crossplane() -> Value {
    object(
        "apps/v1",
        "Deployment",
        "crossplane-system/crossplane",
        json!({"metadata": {"labels": {"app": "crossplane"}}}),
    )
}

fn prerequisites() -> Vec<Value> {
    vec![
        crossplane(),
        object("pkg.crossplane.io/v1", "Provider", "provider-kubernetes", json!({})),
        object("pkg.crossplane.io/v1", "Function", "function-kcl", json!({})),
        object("v1", "Namespace", "ksp-system", json!({})),
    ]
}

fn claim(kind: &str, name: &str) -> Value {
    let spec = json!({"spec": {"parameters": {"name": "a", "variant": "scobasic"}}});
    object("cloud.stakater.com/v1alpha1", kind, &format!("ksp-system/{name}"), spec)
}

/// `ksp` is the version of the one on PATH, if any.
fn outside(ksp: Option<&str>) -> impl Fn(&Inquiry) -> Option<Result<Value>> {
    move |inquiry| match inquiry {
        Inquiry::File(path) if path.ends_with("roots.pem") => Some(Ok(ROOT.pem().into())),
        Inquiry::Modified(path) if path.ends_with("roots.pem") => Some(Ok("2026-01-01T00:00:00Z".into())),
        Inquiry::Served(_) => Some(Ok(true.into())),
        Inquiry::Program(name) => Some(Ok((name != "ksp" || ksp.is_some()).then_some(name.clone()).into())),
        Inquiry::Output(command) => {
            Some(Ok(ksp.filter(|_| command.program == "ksp").unwrap_or("v3.19.0").into()))
        }
        _ => None,
    }
}

fn review(text: &str, flags: &[&str], objects: Vec<Value>, ksp: Option<&str>) -> (Vec<String>, Plan) {
    let job = (RUNBOOK.install)(&inputs(text, flags)).unwrap();
    let world = World::new(openshift().into_iter().chain(objects));
    let (checks, plan) = see(&world, outside(ksp), |system| (job.checklist(system), job.plan(system)));
    let failed = checks.into_iter().filter(|check| check.verdict == PreflightResult::Fail);
    (failed.map(|PreflightCheck { name, detail, .. }| format!("{name}: {detail}")).collect(), plan.unwrap())
}

/// Which of the charts and claims a plan has, or else what stops it.
fn outcome(flags: &[&str], objects: Vec<Value>) -> String {
    let (failed, plan) = review(&filled("scobasic"), flags, objects, None);
    let has = |part: &&str| plan.steps.iter().any(|step| step.summary.contains(&format!(" {part} ")));
    let parts: Vec<_> = ["Crossplane (release", "ksp-system (release", "KubeStackConfig", "KubeStackPlus"]
        .into_iter()
        .filter(has)
        .collect();
    failed.into_iter().next().unwrap_or_else(|| parts.join(", ").replace(" (release", ""))
}

#[test]
fn the_brownfield_table_decides_the_plan() {
    let (config, plus) = (|| claim("KubeStackConfig", "a-config"), || claim("KubeStackPlus", "a-package"));
    let with = |claims: &[Value]| [prerequisites(), claims.to_vec()].concat();
    assert_eq!(outcome(&[], vec![]), "Crossplane, ksp-system, KubeStackConfig, KubeStackPlus");
    assert_eq!(outcome(&[], with(&[])), "KubeStackConfig, KubeStackPlus");
    assert_eq!(outcome(&[], with(&[config()])), "KubeStackPlus");
    assert_eq!(outcome(&[], with(&[config(), plus()])), "");
    assert!(outcome(&["force"], with(&[plus()])).contains("oc delete kubestackplus a-package"));
    assert!(outcome(&[], vec![crossplane()]).contains("has Crossplane but lacks provider-kubernetes"));
    assert_eq!(outcome(&["brownfield"], vec![crossplane()]), "ksp-system, KubeStackConfig, KubeStackPlus");
    assert_eq!(outcome(&["dev-mode"], vec![]), "Crossplane, ksp-system");
    assert_eq!(outcome(&["force"], with(&[config(), plus()])), "KubeStackConfig, KubeStackPlus");
    assert!(outcome(&["force"], with(&[claim("KubeStackConfig", "other")])).contains("would add a second"));

    let mut marker = survey::marker_manifest();
    marker["metadata"]["labels"] = json!({"upkeel/created-by": "sco"});
    assert_eq!(outcome(&[], vec![crossplane(), marker]), "ksp-system, KubeStackConfig, KubeStackPlus");
}

#[test]
fn the_preflight_stops_what_could_not_be_put_right() {
    let (valid, keyless) = (
        filled("scobasic"),
        filled("scobasic").replace("type: awskms", "{type: static, static: {currentKeyId: k}}"),
    );
    let sealed = with_static_seal(&valid, KEY);
    let environment = object(
        "apiextensions.crossplane.io/v1beta1",
        "EnvironmentConfig",
        "cluster-defaults",
        json!({"data": {}}),
    );
    for (text, objects, ksp, expected) in [
        (
            &valid.replace("10.128.0.0/14", "10.132.0.0/14"),
            vec![],
            None,
            "Network: podCIDR is 10.132.0.0/14, but",
        ),
        (&valid.replace(": fast", ": slow"), vec![], None, "Storage: there is no storage class slow"),
        (&valid.replace("# privateCA", "privateCA"), vec![], None, "Add --trusted-ca"),
        (&valid.replace("type: awskms", "{}"), vec![], None, "Unseal: set clusterDefaults.seal.type"),
        (&keyless, vec![], None, "Unseal: static unseal needs Secret stakater-openbao/openbao-unseal-key"),
        (&sealed, vec![environment], None, "Unseal: the cluster was set up for awskms"),
        (&sealed, vec![], Some("v2.3.3"), "ksp: 2.3.3 ignores static unseal"),
        (&valid, vec![], Some("ksp version v2.7.0"), "fail midway"),
    ] {
        let (failed, _) = review(text, &[], objects, ksp);
        assert!(failed.len() == 1 && failed[0].contains(expected), "{expected}: {failed:#?}");
    }
}

#[test]
fn no_plan_shows_a_secret_or_can_overwrite_the_unseal_key() {
    for ksp in [None, Some("v2.8.1")] {
        let (failed, plan) = review(&with_static_seal(&filled("scobasic"), KEY), &["force"], vec![], ksp);
        assert_eq!(failed, [""; 0]);
        let shown = format!("{} {plan:?} {:?}", json!(plan), plan.preview_lines(&[]));
        assert!(
            ![PASSWORD, KEY, "aHVudGVy", "cm9ib3Q6"].iter().any(|secret| shown.contains(secret)),
            "{shown}"
        );
        assert!(
            shown.contains("Create Secret stakater-openbao/openbao-unseal-key") && plan.is_irreversible()
        );
        assert_eq!(shown.contains("ksp up --no-prompt"), ksp.is_some());
    }
}

#[test]
fn a_stale_ready_is_not_success() {
    let next = |conditions: Value| {
        let mut claims = [claim("KubeStackConfig", "c"), claim("KubeStackPlus", "p")];
        claims[0]["status"] = json!({"conditions": [{"type": "Ready", "status": "True"}]});
        (claims[1]["status"], claims[1]["metadata"]["generation"]) =
            (json!({"conditions": conditions}), json!(2));
        see(&World::new(claims), |_| None, |system| verify::readiness(system, 1)).unwrap()
    };
    let mut leaving = claim("KubeStackPlus", "p");
    leaving["status"] = json!({"conditions": [{"type": "Ready", "status": "True"}]});
    leaving["metadata"]["deletionTimestamp"] = "2026-03-01T11:00:00Z".into();
    assert!(!verify::is_ready(&leaving));
    let ready = |generation: u8| json!({"type": "Ready", "status": "True", "observedGeneration": generation});
    assert_eq!(next(json!([ready(2)])), Next::Done);
    for conditions in [json!([]), json!([ready(1)]), json!([ready(2), {"type": "Synced", "status": "False"}])]
    {
        assert!(matches!(next(conditions), Next::Wait { .. }));
    }
}

#[test]
fn an_uninstall_waits_for_composites_whose_claim_has_gone() {
    let (group, to) = (
        "cloud.stakater.com/v1alpha1",
        |name| json!({"apiVersion": "cloud.stakater.com/v1alpha1", "kind": "XPlus", "name": name}),
    );
    let names = json!({"spec": {"group": "cloud.stakater.com", "names": {"kind": "XPlus"}, "claimNames": {"kind": "KubeStackPlus"}}});
    let world = World::new([
        object("apiextensions.crossplane.io/v1", "CompositeResourceDefinition", "x", names),
        object(
            group,
            "XPlus",
            "outer",
            json!({"spec": {"claimRef": {"namespace": "ksp-system"}, "resourceRefs": [to("inner")]}}),
        ),
        object(group, "XPlus", "inner", json!({"spec": {"resourceRefs": [to("outer")]}})),
        claim("KubeStackConfig", "c"),
        object("v1", "Namespace", "ksp-system", json!({})),
    ]);
    let plan = see(&world, |_| None, |system| (RUNBOOK.uninstall)(&Inputs::default()).unwrap().plan(system))
        .unwrap();
    let expected = [
        "Wait until XPlus outer is gone",
        "Wait until XPlus inner is gone",
        "Delete KubeStackConfig ksp-system/c",
        "Wait until KubeStackConfig ksp-system/c is gone",
        "Delete Namespace ksp-system",
        "Wait until Namespace ksp-system is gone",
    ];
    assert_eq!(plan.steps.iter().map(|step| &step.summary).collect::<Vec<_>>(), expected);
    assert_eq!(plan.confirmation, Confirmation::TypeName("a".into()));
}

fn uninstall(objects: Vec<Value>) -> (Vec<String>, Vec<String>) {
    let job = (RUNBOOK.uninstall)(&Inputs::default()).unwrap();
    let (checks, plan) =
        see(&World::new(objects), |_| None, |system| (job.checklist(system), job.plan(system)));
    let steps = plan.unwrap().steps.into_iter().map(|step| step.summary);
    (checks.into_iter().map(|check| check.detail).collect(), steps.collect())
}

#[test]
fn an_uninstall_waits_for_composed_resources_and_refuses_what_it_could_not_finish() {
    let (group, wrappers) = ("cloud.stakater.com/v1alpha1", "kubernetes.crossplane.io/v1alpha2");
    let wrapper = |name, metadata| object(wrappers, "Object", name, json!({"metadata": metadata}));
    let mut plus = claim("KubeStackPlus", "p");
    plus["spec"]["resourceRef"] = json!({"apiVersion": group, "kind": "XPlus", "name": "x"});
    let spec = json!({"resourceRefs": [{"apiVersion": wrappers, "kind": "Object", "name": "held"}]});
    let labels = json!({"crossplane.io/claim-namespace": "ksp-system"});
    let mut objects = vec![
        object(group, "XPlus", "x", json!({"metadata": {"uid": "1"}, "spec": spec})),
        plus,
        claim("KubeStackConfig", "c"),
        wrapper("held", json!({"finalizers": ["f"], "ownerReferences": [{"uid": "1"}]})),
        wrapper("foreign", json!({"finalizers": ["f"], "ownerReferences": [{"uid": "2"}]})),
        wrapper("orphan", json!({"labels": labels, "deletionTimestamp": "2026-03-01T11:00:00Z"})),
    ];
    let (refusals, steps) = uninstall(objects.clone());
    assert_eq!(refusals, [""; 0]);
    let expected = [
        "Wait until Object held is gone",
        "Wait until Object orphan is gone",
        "Delete KubeStackConfig ksp-system/c",
        "Wait until KubeStackConfig ksp-system/c is gone",
    ];
    assert_eq!(steps[3..], expected);

    objects[0]["metadata"]["annotations"] = json!({"crossplane.io/paused": "true"});
    objects[2]["metadata"]["namespace"] = "default".into();
    let (refusals, _) = uninstall(objects);
    assert!(refusals[0].contains("default/c is outside") && refusals[1].contains("XPlus x is paused"));
}

#[test]
fn a_later_row_of_the_table_still_gets_the_unseal_method_and_the_login() {
    let sealed = with_static_seal(&filled("scobasic"), KEY);
    let has = |more: Value, summary: &str| {
        let (_, plan) = review(&sealed, &[], [prerequisites(), vec![more]].concat(), None);
        plan.steps.iter().any(|step| step.summary.starts_with(summary))
    };
    assert!(has(claim("KubeStackConfig", "a-config"), "Create EnvironmentConfig cluster-defaults"));
    let credential = |url: &str| {
        let labels = json!({"argocd.argoproj.io/secret-type": "repository"});
        object(
            "v1",
            "Secret",
            "openshift-gitops/own",
            json!({"metadata": {"labels": labels}, "data": {"url": url}}),
        )
    };
    let create = "Create Secret openshift-gitops/ksp-up-registry-auth";
    assert!(has(credential("b3RoZXI="), create) && !has(credential("Z2hjci5pby9zdGFrYXRlcg=="), create));

    let mut elsewhere = claim("KubeStackPlus", "p");
    elsewhere["metadata"]["namespace"] = "default".into();
    assert!(outcome(&[], vec![elsewhere]).contains("oc delete kubestackplus p -n default"));
}

#[test]
fn a_mistyped_charts_url_is_a_warning() {
    let found = problems(&filled("hosting").replace("Url: ghcr.io/stakater", "Url: ghcr.io/stakatr"));
    assert!(found.len() == 1 && found[0].starts_with("warning") && found[0].contains("exactly"), "{found:?}");
}

#[test]
fn every_way_through_the_form_gives_valid_files() {
    let questions = see(&World::new(openshift()), |_| None, |system| (RUNBOOK.form)(system));
    for (variant, metallb, seal) in
        [("scobasic", "", "static"), ("hosting", "layer2", "awskms"), ("hosting", "bgp", "static")]
    {
        let answers = Answers::to(&questions, |question| {
            let answer = match question.key {
                "variant" => variant,
                "metallb" => metallb,
                "seal" => seal,
                "argocd" => "own",
                "key" => KEY,
                "domain" => "apps.a.example.com",
                "addresses" => "192.0.2.0/28",
                "peer" => "192.0.2.1",
                _ if question.entry == Entry::Secret || question.default.is_empty() => "007",
                _ => return None,
            };
            Some(answer.to_owned())
        });
        let text = joined((RUNBOOK.fill)(&answers));
        assert_eq!(problems(&text), [""; 0]);
        assert!(text.contains("gitopsNamespace: own") && text.contains(argocd::OPERATOR_ADDON));
        assert_eq!(Files::sort(&documents(&text)).login().unwrap().password.expose(), "007");
    }
}

#[test]
fn any_field_of_any_shape_is_refused_or_planned() {
    fn pointers(value: &Value, at: String) -> Vec<String> {
        let fields = value.as_object().into_iter().flatten().map(|(key, field)| (key.clone(), field));
        let items =
            value.as_array().into_iter().flatten().enumerate().map(|(index, item)| (index.to_string(), item));
        fields
            .chain(items)
            .flat_map(|(key, below)| pointers(below, format!("{at}/{key}")))
            .chain([at.clone()])
            .collect()
    }
    let valid = documents(&with_static_seal(&filled("hosting"), KEY));
    let (world, mut refused, mut planned) = (World::new(openshift()), 0, 0);
    for (index, document) in valid.iter().enumerate() {
        for pointer in pointers(document.value(), String::new()) {
            for odd in [json!(null), json!(7), json!([["x"]]), json!({"é": {}})] {
                let (mut documents, mut value) = (valid.clone(), document.value().clone());
                *value.pointer_mut(&pointer).unwrap() = odd;
                documents[index] = Document::of("odd.yaml", value);
                let is_valid = !crate::model::input::yaml::has_errors(&(RUNBOOK.validate)(&documents));
                match is_valid.then(|| (RUNBOOK.install)(&Inputs { documents, ..Inputs::default() })) {
                    Some(Ok(job)) => {
                        planned += usize::from(see(&world, outside(None), |system| job.plan(system)).is_ok())
                    }
                    _ => refused += 1,
                }
            }
        }
    }
    assert!(refused > planned && planned > 0, "{refused} refused, {planned} planned");
}

#[test]
fn each_placeholder_is_an_error_even_if_it_is_the_last() {
    for variant in VARIANTS {
        let (blank, done) = (templates(variant), filled(variant));
        let lines: Vec<_> = blank.lines().zip(done.lines()).collect();
        for at in
            (0..lines.len()).filter(|&at| lines[at].0 != lines[at].1 && !lines[at].0.trim().starts_with('#'))
        {
            let text: Vec<_> =
                lines.iter().enumerate().map(|(n, line)| if n == at { line.0 } else { line.1 }).collect();
            let found = problems(&text.join("\n"));
            assert!(
                found.iter().any(|it| it.starts_with("error") && it.contains("<placeholder>")),
                "{}",
                lines[at].0
            );
        }
        assert!(
            !blank.contains("example.com") && !blank.contains("192.0.2.") && !blank.contains("type: awskms")
        );
    }
}

#[test]
fn ksp_applies_each_claim_that_is_due_and_the_plan_says_what_will_change() {
    let only_config = [prerequisites(), vec![claim("KubeStackConfig", "a-config")]].concat();
    for objects in [vec![], prerequisites(), only_config] {
        let (_, plan) = review(&filled("scobasic"), &[], objects, Some("v2.8.1"));
        let shown = format!("{:?}", plan.preview_lines(&[]));
        assert!(
            shown.contains("ksp up") && !shown.contains("--dev-mode") && !shown.contains("Apply KubeStack")
        );
        assert!(
            plan.is_irreversible()
                && plan.notes.iter().any(|it| it.to_string().contains("switch the API server"))
        );
    }
}

#[test]
fn private_roots_are_delivered_or_the_install_stops() {
    let private = filled("scobasic").replace("# privateCA", "privateCA");
    let stop = |text: &str, flags: &[&str], more: Vec<Value>, ksp| {
        let flags = [&["trusted-ca=roots.pem"], flags].concat();
        review(text, &flags, [prerequisites(), more].concat(), ksp).0.join("\n")
    };
    assert_eq!(stop(&private, &[], vec![], Some("v2.8.1")), "");
    assert!(stop(&private, &[], vec![], None).contains("no chart that takes roots.pem is left"));
    let bundle = vec![
        object("config.openshift.io/v1", "Proxy", "cluster", json!({"spec": {"trustedCA": {"name": "own"}}})),
        object("v1", "ConfigMap", "openshift-config/own", json!({"data": {"ca-bundle.crt": ROOT.pem()}})),
    ];
    assert_eq!(stop(&private, &[], bundle, None), "");
    let public = vec![claim("KubeStackConfig", "a-config")];
    assert!(stop(&private, &["force"], public, Some("v2.8.1")).contains("cannot be turned on later"));

    let by_chart = private.replace("# values: {}", "trustedCaValue: roots");
    let (failed, plan) = review(&by_chart, &["trusted-ca=roots.pem", "dev-mode"], vec![], None);
    let mut marker =
        json!(plan.steps.iter().find(|step| step.summary.starts_with("Note")).map(|step| match &step.op {
            crate::model::plans::op::Op::Install(crate::model::plans::op::install::InstallOp::Apply {
                manifest,
                ..
            }) => manifest.expose(),
            _ => panic!(),
        }));
    (marker["metadata"]["labels"], marker["data"]["prerequisites"]) =
        (json!({"upkeel/created-by": "sco"}), "done".into());
    assert_eq!((failed.len(), stop(&by_chart, &[], vec![marker], None)), (0, String::new()));

    let by_files = private.replace("clusterIssuer: ca", "");
    let names = ["*.apps.a.example.com", "*.public.a.example.com", "api.a.example.com"];
    let secrets = |names: &[&str], until, issuer: &Authority| {
        use base64::prelude::{BASE64_STANDARD, Engine};
        let mut params =
            rcgen::CertificateParams::new(Vec::from_iter(names.iter().map(|it| it.to_string()))).unwrap();
        params.distinguished_name.push(rcgen::DnType::CommonName, "server");
        params.not_after = rcgen::date_time_ymd(until, 1, 1);
        let pem = params.signed_by(&rcgen::KeyPair::generate().unwrap(), issuer).unwrap().pem();
        let rest = json!({"type": "kubernetes.io/tls", "data": {"tls.crt": BASE64_STANDARD.encode(pem), "tls.key": "a2V5"}});
        let secret =
            |namespace| object("v1", "Secret", &format!("{namespace}/cluster-certificate"), rest.clone());
        vec![secret("openshift-ingress"), secret("openshift-config")]
    };
    assert_eq!(stop(&by_files, &[], secrets(&names, 2030, &ROOT), Some("v2.9.0")), "");
    for (objects, ksp, said) in [
        (secrets(&names, 2030, &ROOT), "v2.8.1", "install 2.9.0"),
        (
            secrets(&names, 2030, &ROOT)[..1].to_vec(),
            "v2.9.0",
            "openshift-config/cluster-certificate does not exist",
        ),
        (secrets(&names[..2], 2030, &ROOT), "v2.9.0", "does not cover api.a.example.com"),
        (secrets(&["*.a.example.com"], 2030, &ROOT), "v2.9.0", "does not cover *.apps.a.example.com"),
        (secrets(&names, 2030, &authority()), "v2.9.0", "does not chain"),
        (secrets(&names, 2026, &ROOT), "v2.9.0", "expired"),
    ] {
        let found = stop(&by_files, &[], objects, Some(ksp));
        assert!(found.contains(said), "{said}: {found}");
    }
}

#[test]
fn an_existing_argo_cd_needs_the_exclusion_and_the_whole_cluster() {
    let argocd = |namespace: &str| {
        let labels = json!({"metadata": {"labels": {"app.kubernetes.io/part-of": "argocd"}}});
        object("apps/v1", "Deployment", &format!("{namespace}/server"), labels)
    };
    let operator = |namespaces: &str| {
        let env = json!([{"name": "ARGOCD_CLUSTER_CONFIG_NAMESPACES", "value": namespaces}]);
        let spec = json!({"spec": {"name": "openshift-gitops-operator", "config": {"env": env}}});
        object("operators.coreos.com/v1alpha1", "Subscription", "operators/gitops", spec)
    };
    let stop = |text: &str, objects| review(text, &["brownfield"], objects, Some("v2.8.1")).0.join("\n");
    let plain = filled("scobasic");
    let excluded = plain.replace("excludedAddons: []", "excludedAddons: [rh-openshift-gitops-operator]");
    let moved = excluded.replace("# gitopsNamespace: openshift-gitops", "gitopsNamespace: own");
    assert!(stop(&plain, vec![argocd("openshift-gitops")]).contains("Add rh-openshift-gitops-operator"));
    assert_eq!(stop(&excluded, vec![argocd("openshift-gitops")]), "");
    assert!(stop(&excluded, vec![argocd("own")]).contains("gitopsNamespace"));
    assert!(
        stop(&moved, vec![argocd("own"), operator("other")]).contains("ARGOCD_CLUSTER_CONFIG_NAMESPACES")
    );
    assert_eq!(stop(&moved, vec![argocd("own"), operator("other, own")]), "");

    let mut marker = survey::marker_manifest();
    (marker["metadata"]["labels"], marker["data"]["argocd"]) =
        (json!({"upkeel/created-by": "sco"}), "own".into());
    assert_eq!(stop(&plain, vec![argocd("openshift-gitops"), marker]), "");

    let mut world = World::new(openshift());
    world.options.argocd_namespace = Some("own".to_owned());
    let checks = see(&world, outside(None), |system| {
        (RUNBOOK.install)(&inputs(&plain, &[])).unwrap().checklist(system)
    });
    assert!(
        checks.iter().any(
            |it| it.verdict == PreflightResult::Fail && it.detail.contains("equal to --argocd-namespace")
        )
    );
}

#[test]
fn the_timeout_for_a_chart_never_shortens_the_wait_for_the_claims() {
    let limit = |timeout, flags| {
        (RUNBOOK.install)(&Inputs { timeout, ..inputs(&filled("scobasic"), flags) })
            .map(|job| job.limit("ready"))
    };
    assert_eq!(limit(Some(900), &[]), Ok(Some(3600)));
    assert_eq!(limit(Some(7200), &[]), Ok(Some(7200)));
    assert_eq!(limit(Some(900), &["claim-timeout=2m"]), Ok(Some(120)));
    assert!(limit(None, &["claim-timeout=-2m"]).is_err());
}
