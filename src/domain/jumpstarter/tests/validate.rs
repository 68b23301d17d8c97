use proptest::prelude::*;
use serde_json::{Value, json};

use crate::domain::jumpstarter::platform::{Class, Platform};
use crate::domain::jumpstarter::spec_faults::is_go_duration;
use crate::domain::jumpstarter::validate::validate;
use crate::model::input::yaml::{self, Document, Problem};
use crate::model::objects::jumpstarter::API_VERSION;
use crate::model::objects::k8s::crd::Fields;

const HEAD: &str =
    "apiVersion: operator.jumpstarter.dev/v1alpha1\nkind: Jumpstarter\nmetadata: {name: js}\nspec:\n";

fn check_on(platform: &Platform, spec: &str) -> Vec<Problem> {
    let indented: String = spec.lines().map(|line| format!("  {line}\n")).collect();
    validate(&yaml::read_one("js.yaml", format!("{HEAD}{indented}").as_bytes()).unwrap(), platform)
}

fn check(spec: &str) -> Vec<Problem> {
    check_on(&Platform::default(), spec)
}

fn grpc(endpoints: &str) -> String {
    format!("baseDomain: example.com\ncontroller: {{replicas: 1, grpc: {{endpoints: [{endpoints}]}}}}")
}

fn login(endpoint: &str) -> String {
    format!("certManager: {{enabled: true}}\ncontroller: {{replicas: 1, login: {{endpoints: [{endpoint}]}}}}")
}

fn routers(settings: &str) -> String {
    format!("controller: {{replicas: 1}}\nrouters: {{{settings}}}")
}

#[test]
fn every_misspelt_field_gets_its_line_and_a_suggestion() {
    let problems = check(
        "basedomain: example.com\ncontroller:\n  grpc:\n    endpoints:\n      - nodePort: {enabled: true}",
    );
    assert_eq!(
        problems.iter().map(Problem::to_string).collect::<Vec<_>>(),
        [
            "js.yaml:5: spec.basedomain: unknown field. Did you mean `baseDomain`?",
            "js.yaml:9: spec.controller.grpc.endpoints[0].nodePort: unknown field. Did you mean `nodeport`?",
        ]
    );
}

#[test]
fn what_the_api_server_refuses_is_an_error() {
    for (spec, said) in [
        ("baseDomain: Example.com".to_owned(), "lower-case"),
        ("controller: {replicas: 0}".to_owned(), "1 or more"),
        ("controller: {replicas: '1'}".to_owned(), "no quotes"),
        ("controller: {imagePullPolicy: always}".to_owned(), "Did you mean `Always`?"),
        ("controller: {resources: {limits: {memory: 1GB}}}".to_owned(), "quantity"),
        ("certManager: {enabled: 'true'}".to_owned(), "true or false"),
        ("certManager: {server: {issuerRef: {kind: Issuer}}}".to_owned(), "issuerRef.name: is required"),
        (
            "authentication: {jwt: [{issuer: {url: u, audiences: [a]}}]}".to_owned(),
            "claimMappings: is required",
        ),
        ("routers: {grpc: {endpoints: {address: a}}}".to_owned(), "must be a list"),
        (grpc("{address: 'https://grpc.example.com'}"), "no scheme"),
        (grpc("{nodeport: {port: 70000}}"), "1 to 65535"),
        (grpc("{ingress: {annotations: {a: true}}}"), "in quotes"),
    ] {
        let problems = check(&spec);
        assert!(
            matches!(&problems[..], [only] if only.is_error() && only.to_string().contains(said)),
            "{spec}: {problems:?}"
        );
    }
}

#[test]
fn what_is_accepted_but_wrong_is_a_warning_that_says_what_happens() {
    let one = "controller: {replicas: 1}";
    for (spec, said) in [
        ("baseDomain: example.com".to_owned(), "2 controller replicas run by default"),
        (
            routers("grpc: {endpoints: [{address: 'r.example.com:443', route: {enabled: true}}]}"),
            "r-$(replica).example.com:443",
        ),
        (
            routers(
                "grpc: {endpoints: [{address: 'n.example.com:30020', nodeport: {enabled: true, port: 30020}}]}",
            ),
            "all are advertised",
        ),
        (
            routers("grpc: {endpoints: [{address: n-$(replica), nodeport: {enabled: true, port: 32766}}]}"),
            "router-2 gets NodePort 32768",
        ),
        (routers("grpc: {keepalive: {timeout: 60s}}"), "never reads"),
        (
            grpc("{address: g.example.com, ingress: {enabled: true, class: nginx}}"),
            "--enable-ssl-passthrough",
        ),
        (
            grpc(
                "{address: g.example.com, ingress: {enabled: true, annotations: {haproxy.org/ssl-passthrough: 'true'}}}",
            ),
            "literally `default`",
        ),
        (grpc("{address: '[2001:db8::1]:443', route: {enabled: true}}"), "silently skipped"),
        (grpc("{address: 192.0.2.1, route: {enabled: true}}"), "never serves an IP address"),
        (grpc("{address: g-$(replica).example.com, route: {enabled: true}}"), "only replaced for routers"),
        (
            grpc(
                "{address: g.example.com, clusterIP: {enabled: true}, nodeport: {enabled: true, port: 30010}}",
            ),
            "rejects it",
        ),
        (grpc("{address: g.example.com, nodeport: {enabled: true, port: 8082}}"), "30000-32767"),
        (
            grpc(
                "{address: a.example.com, route: {enabled: true}}, {address: b.example.com, route: {enabled: true}}",
            ),
            "overwrites",
        ),
        (grpc("{address: g.example.com, loadBalancer: {enabled: true, port: 443}}"), "never reads"),
        (
            login("{address: login.example.com, ingress: {enabled: true, class: nginx}}"),
            "nothing issues the Secret login-tls",
        ),
        (login("{address: login.js.apps.example.com, route: {enabled: true}}"), "covers one label"),
        (
            format!("{one}\ncertManager: {{enabled: true, server: {{selfSigned: {{certDuration: 30d}}}}}}"),
            "Write 720h",
        ),
        (
            format!("{one}\ncertManager: {{enabled: true, server: {{selfSigned: {{enabled: false}}}}}}"),
            "no certificate is issued",
        ),
        (format!("{one}\ncertManager: {{server: {{issuerRef: {{name: ca}}}}}}"), "never used"),
        ("controller: {replicas: 1, exporterOptions: {offlineTimeout: 60s}}".to_owned(), "never reads"),
        ("controller: {replicas: 1, restApi: {}}".to_owned(), "never reads"),
        (
            "certManager: {enabled: true}\ncontroller: {replicas: 1, grpc: {tls: {certSecret: own}}}"
                .to_owned(),
            "its certificate wins",
        ),
    ] {
        let problems = check(&spec);
        assert!(
            matches!(&problems[..], [only] if !only.is_error() && only.message.contains(said)),
            "{spec}: {problems:?}"
        );
    }
}

#[test]
fn router_node_ports_overlap_after_their_shift() {
    let spec =
        "controller: {replicas: 1, grpc: {endpoints: [{address: a, nodeport: {enabled: true, port: 30011}}]}}
routers: {replicas: 2, grpc: {endpoints: [{address: b-$(replica), nodeport: {enabled: true, port: 30010}}]}}";
    assert!(check(spec)[0].message.starts_with("router-1 gets NodePort 30011, which controller has too"));
}

#[test]
fn sound_specs_raise_nothing() {
    for spec in [
        login("{address: login.apps.c.example.com, route: {enabled: true}}"),
        login(
            "{address: l.example.com, ingress: {enabled: true, class: c, annotations: {cert-manager.io/cluster-issuer: le}}}",
        ),
        login("{address: l.example.com, clusterIP: {enabled: true}, nodeport: {enabled: true, port: 30012}}"),
        routers(
            "replicas: 1, resources: {requests: {cpu: 1, memory: 1.5Gi}}, grpc: {endpoints: [{address: r.example.com}]}",
        ),
        "controller:\n  replicas: 1\n  grpc:\nrouters:".to_owned(),
    ] {
        assert_eq!(check(&spec), [], "{spec}");
    }
}

#[test]
fn a_cluster_adds_what_a_file_cannot_know() {
    let class = Class { name: "traefik".to_owned(), controller: String::new(), is_default: true };
    let plain = Platform {
        routes: Some(false),
        ingresses: Some(true),
        ingress_classes: Some(vec![class]),
        ..Platform::default()
    };
    let said =
        |spec: &str| check_on(&plain, spec).iter().map(|problem| problem.message.clone()).collect::<String>();
    assert!(said(&grpc("{address: g.example.com, route: {enabled: true}}")).contains("no Route API"));
    assert!(
        said(&grpc("{address: g.example.com, ingress: {enabled: true, class: nginx}}"))
            .contains("Use traefik")
    );
    assert!(said("controller: {replicas: 1}").contains("get no Service"));
}

#[test]
fn the_clusters_crd_decides_which_fields_exist() {
    let spec = json!({"properties": {"controller": {}, "future": {"properties": {"knob": {}}}}});
    let schema = json!({"properties": {"apiVersion": {}, "kind": {}, "metadata": {}, "spec": spec}});
    let platform = Platform { fields: Some(Fields::of(&schema)), ..Platform::default() };
    assert_eq!(check_on(&platform, "controller: {replicas: 1}\nfuture: {knob: 1}"), []);
    assert!(check_on(&platform, "future: {nob: 1}")[0].message.contains("Did you mean `knob`?"));
    assert!(check_on(&platform, "leasePolicy: {}")[0].message.contains("CRD has no such field"));
}

#[test]
fn durations_are_read_as_go_reads_them() {
    for good in ["0", "1h30m", "1.5h", "500ms", "-2s", ".5s"] {
        assert!(is_go_duration(good), "{good}");
    }
    for bad in ["", "30d", "10", "1 h", "h", "1H", "1y"] {
        assert!(!is_go_duration(bad), "{bad}");
    }
}

/// Every leaf of the real CRD, so that the table cannot drift from it unnoticed.
#[test]
#[ignore = "needs UPKEEL_UPSTREAM"]
fn the_table_knows_exactly_the_fields_of_the_real_crd() {
    use crate::model::objects::k8s::shape::Shape;
    fn names(shape: &Shape) -> Fields {
        match shape {
            Shape::List(item) => names(item),
            Shape::Object(members) => Fields(Some(
                members.iter().map(|(name, shape)| (name.replace('!', ""), names(shape))).collect(),
            )),
            _ => Fields(None),
        }
    }
    let upstream = std::env::var_os("UPKEEL_UPSTREAM").unwrap();
    let path =
        std::path::Path::new(&upstream).join("crds/jumpstarter/operator.jumpstarter.dev_jumpstarters.yaml");
    let crd = yaml::read_one("crd", &std::fs::read(path).unwrap()).unwrap();
    let real = Fields::of(crd.at("spec.versions[0].schema.openAPIV3Schema.properties.spec").value());
    assert_eq!(names(&crate::domain::jumpstarter::schema::MANIFEST).0.unwrap()["spec"], real);
}

fn any_spec() -> impl Strategy<Value = Value> {
    let key = prop::sample::select(vec![
        "controller",
        "routers",
        "grpc",
        "login",
        "endpoints",
        "address",
        "nodeport",
        "enabled",
        "port",
        "replicas",
    ]);
    let leaf = prop_oneof![
        any::<bool>().prop_map(Value::from),
        any::<i32>().prop_map(Value::from),
        "[a-z:$().\\[\\]é]{0,8}".prop_map(Value::from)
    ];
    leaf.prop_recursive(6, 24, 3, move |inner| {
        let mapping = prop::collection::vec((key.clone(), inner.clone()), 0..3).prop_map(Value::from_iter);
        prop_oneof![4 => mapping, 1 => prop::collection::vec(inner, 0..2).prop_map(Value::from)]
    })
}

proptest! {
    #![proptest_config(crate::model::seeded())]

    #[test]
    fn whatever_passes_the_table_can_be_read_as_a_spec(spec in any_spec()) {
        let manifest = json!({"apiVersion": API_VERSION, "kind": "Jumpstarter", "metadata": {"name": "js"}, "spec": spec});
        let problems = validate(&Document::of("js.yaml", manifest), &Platform::default());
        prop_assert!(problems.iter().all(|problem| !problem.message.contains("invalid type")), "{problems:?}");
    }
}
