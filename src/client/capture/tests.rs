use std::io::Write;
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::write::GzEncoder;
use proptest::prelude::*;
use serde_json::{Value, json};
use tempfile::TempDir;

use super::dump::Dump;
use super::files::Limits;
use super::logs::LogName;
use super::{layout, *};
use crate::model::capture::{Form, TimeSource};
use crate::model::objects::k8s::{NAMESPACE, NODE, POD, SECRET};
use crate::model::seeded;
use crate::model::text::error::Exit;

type Files<'a> = &'a [(&'a str, String)];

fn object(kind: &str, namespace: &str, name: &str) -> Value {
    json!({"apiVersion": "v1", "kind": kind, "metadata": {"name": name, "namespace": namespace}})
}

fn list(kind: &str, items: &[Value]) -> String {
    yaml(&json!({"apiVersion": "v1", "items": items, "kind": format!("{kind}List")}))
}

fn yaml(value: &Value) -> String {
    serde_saphyr::to_string(value).unwrap()
}

fn folder(files: Files) -> TempDir {
    let dir = TempDir::new().unwrap();
    for (name, text) in files {
        std::fs::create_dir_all(dir.path().join(name).parent().unwrap()).unwrap();
        std::fs::write(dir.path().join(name), text).unwrap();
    }
    dir
}

fn open(files: Files) -> Capture {
    Capture::open(folder(files).path()).unwrap()
}

/// The names go into the headers unchecked.
fn header(name: &str, size: u64, kind: tar::EntryType) -> tar::Header {
    let mut header = tar::Header::new_gnu();
    header.as_old_mut().name[..name.len()].copy_from_slice(name.as_bytes());
    header.set_size(size);
    header.set_entry_type(kind);
    header.set_cksum();
    header
}

fn tar(files: Files) -> Vec<u8> {
    let mut archive = tar::Builder::new(Vec::new());
    for (name, text) in files {
        archive.append(&header(name, text.len() as u64, tar::EntryType::Regular), text.as_bytes()).unwrap();
    }
    archive.into_inner().unwrap()
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn saved(dir: &Path, bytes: &[u8]) -> PathBuf {
    std::fs::write(dir.join("given"), bytes).unwrap();
    dir.join("given")
}

/// The state and the number of objects.
fn seen(capture: &Capture, kind: Kind, namespace: &str) -> (&'static str, usize) {
    let namespace = (!namespace.is_empty()).then(|| namespace.to_owned());
    let selected = capture.select(&Query { namespace, ..Query::all(kind) });
    (selected.state.name(), selected.objects.len())
}

fn skipped(capture: &Capture) -> Vec<&str> {
    capture.provenance.skipped.iter().map(|problem| &*problem.file).collect()
}

#[test]
fn a_list_in_one_namespace_says_nothing_of_the_others() {
    let capture = open(&[("a.yaml", list("", &[object("Secret", "a", "x"), object("Node", "", "n")]))]);
    assert_eq!(seen(&capture, SECRET, "a"), ("live", 1));
    assert_eq!(seen(&capture, SECRET, "b"), ("not-collected", 0));
    assert_eq!(seen(&capture, SECRET, ""), ("not-collected", 1));
    assert_eq!(seen(&capture, NODE, ""), ("live", 1));
    assert_eq!(seen(&capture, POD, "a"), ("not-collected", 0));
    assert_eq!(seen(&capture, Kind::new("example.com", "Shop"), ""), ("not-collected", 0));
}

#[test]
fn only_one_list_across_namespaces_stands_for_all_of_them() {
    let (secret, pod) = (object("Secret", "a", "x"), object("Pod", "b", "y"));
    let together = open(&[("a.yaml", list("", &[secret.clone(), pod.clone()]))]);
    assert_eq!(seen(&together, SECRET, "c"), ("live", 0));
    let apart = open(&[("a.yaml", format!("{}---\n{}", list("", &[secret]), list("", &[pod])))]);
    assert_eq!(seen(&apart, SECRET, "b"), ("not-collected", 0));
}

#[test]
fn one_object_or_one_page_proves_only_itself() {
    let page = json!({"apiVersion": "v1", "kind": "NodeList", "metadata": {"continue": "x"},
                      "items": [{"metadata": {"name": "n"}}]});
    let capture = open(&[
        ("a.yaml", yaml(&object("Secret", "a", "x"))),
        ("b.json", page.to_string()),
        ("c.yaml", list("", &[object("Namespace", "", "a")])),
    ]);
    assert_eq!([SECRET, NODE, NAMESPACE].map(|kind| seen(&capture, kind, "a")), [("not-collected", 1); 3]);
    let named = |name: &str| {
        let (namespace, fields) = (Some("a".to_owned()), Some(format!("metadata.name={name}")));
        capture.select(&Query { namespace, fields, ..Query::all(SECRET) }).state.name()
    };
    assert_eq!([named("x"), named("y")], ["live", "not-collected"]);
}

#[test]
fn a_folder_of_a_must_gather_is_whole_until_it_loses_a_file() {
    let mut files = vec![
        ("namespaces/a/core/pods.yaml", list("Pod", &[])),
        ("namespaces/a/core/secrets/x.yaml", yaml(&object("Secret", "a", "x"))),
        ("namespaces/a/core/secrets/y.yaml", yaml(&object("Secret", "a", "y"))),
        ("monitoring/alerts.json", json!({"status": "success"}).to_string()),
        ("cluster-scoped-resources/core/nodes/m.yaml", yaml(&object("Node", "", "m"))),
    ];
    assert_eq!(seen(&open(&files), NODE, ""), ("not-collected", 1));
    files.push(("version", "openshift/must-gather".to_owned()));
    let capture = open(&files);
    assert_eq!((capture.provenance.form, skipped(&capture)), (Form::MustGather, vec![]));
    assert_eq!(seen(&capture, NODE, ""), ("live", 1));
    assert_eq!(seen(&capture, POD, "a"), ("live", 0));
    assert_eq!(seen(&capture, SECRET, "a"), ("not-collected", 2));
    for damage in ["", "a: [", "apiVersion: v1\n"] {
        let lost = ("cluster-scoped-resources/core/nodes/n.yaml", damage.to_owned());
        let capture = open(&[files.clone(), vec![lost.clone()]].concat());
        assert_eq!((seen(&capture, NODE, ""), skipped(&capture)), (("not-collected", 1), vec![lost.0]));
    }
}

#[test]
fn every_spelling_of_a_dump_reads_alike() {
    let mut secret = object("Secret", "a", "x");
    secret["note"] = "“quoted”".into();
    let whole = json!({"apiVersion": "v1", "items": [secret], "kind": "List"});
    let text = yaml(&whole).replace("\"“quoted”\"", "“quoted”");
    let wide = |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let spellings: [Vec<u8>; 8] = [
        format!("\u{feff}# note\n---\n{text}---\n---\n").into(),
        text.replace('\n', "\r\n").into(),
        wide(&text),
        wide(&whole.to_string()),
        format!("{whole:#}\n{whole}").into(),
        whole["items"].to_string().into(),
        gzip(text.as_bytes()),
        gzip(&tar(&[("./a b/c.yml", text.clone())])),
    ];
    for (number, bytes) in spellings.iter().enumerate() {
        let capture = Capture::open(&saved(TempDir::new().unwrap().path(), bytes)).unwrap();
        assert_eq!(seen(&capture, SECRET, "a"), ("live", 1), "{number}");
        assert_eq!(capture.store.values(&SECRET).next().as_ref(), Some(&secret), "{number}");
    }
}

#[test]
fn the_newer_copy_wins_and_a_length_is_no_value() {
    let secret = |version: &str, url: &str| {
        let mut secret = object("Secret", "a", "x");
        (secret["metadata"]["resourceVersion"], secret["data"]) = (version.into(), json!({"url": url}));
        yaml(&secret)
    };
    let kept = |files: Files| {
        let capture = open(files);
        let (_, object) = capture.store.of(&SECRET, None).next().unwrap();
        (object.is_elided, object.value()["data"]["url"].take())
    };
    assert_eq!(
        kept(&[("a.yaml", secret("10", "bmV3")), ("b.yaml", secret("9", "b2xk"))]),
        (false, "bmV3".into())
    );
    assert!(kept(&[("a.yaml", secret("1", "OSBieXRlcyBsb25n"))]).0);
    assert_eq!(kept(&[("a.yaml", secret("1", "MCBieXRlcyBsb25n"))]), (false, "".into()));
}

fn versioned(namespace: &str, name: &str, version: u32) -> Value {
    let mut secret = object("Secret", namespace, name);
    secret["metadata"]["resourceVersion"] = version.to_string().into();
    secret
}

/// Each file is a minute younger than the one before it.
fn open_in_order(files: Files) -> Capture {
    let dir = folder(files);
    for ((name, _), minute) in files.iter().zip(1..) {
        let time = std::time::UNIX_EPOCH + std::time::Duration::from_secs(60 * minute);
        std::fs::File::open(dir.path().join(name)).unwrap().set_modified(time).unwrap();
    }
    Capture::open(dir.path()).unwrap()
}

#[test]
fn the_newest_whole_list_says_which_objects_there_are() {
    let names = |files: Files| {
        String::from_iter(open_in_order(files).store.of(&SECRET, None).map(|(key, _)| key.name.clone()))
    };
    let old = ("z.yaml", list("", &[versioned("a", "x", 1), versioned("a", "y", 9), versioned("b", "z", 3)]));
    let new = |items: &[Value]| ("a.yaml", list("", items));
    assert_eq!(names(&[old.clone(), new(&[versioned("a", "x", 1)])]), "xz");
    assert_eq!(names(&[old.clone(), new(&[versioned("a", "x", 1), versioned("c", "w", 2)])]), "xw");
    // The old file was copied last, but it has an older form of x.
    assert_eq!(names(&[new(&[versioned("a", "x", 2)]), old.clone()]), "xz");
    let single = ("m.yaml", yaml(&versioned("a", "v", 4)));
    assert_eq!(names(&[old.clone(), single.clone()]), "vxyz");
    assert_eq!(names(&[single, old]), "xyz");

    let node = |(path, name): (&'static str, &str)| (path, yaml(&object("Node", "", name)));
    let gathered = [
        ("old/cluster-scoped-resources/core/nodes/m.yaml", "m"),
        ("old/cluster-scoped-resources/core/nodes/n.yaml", "n"),
        ("new/cluster-scoped-resources/core/nodes/m.yaml", "m"),
        ("new/cluster-scoped-resources/core/nodes/o.yaml", "o"),
    ];
    assert_eq!(seen(&open_in_order(&gathered.map(node)), NODE, ""), ("live", 2));
}

#[test]
fn only_a_plain_list_is_presumed() {
    let is_presumed = |kind: &str| {
        open(&[("a.yaml", list(kind, &[object("Node", "", "n")]))]).select(&Query::all(NODE)).is_presumed
    };
    assert_eq!([is_presumed(""), is_presumed("Node")], [true, false]);
}

const TERMINAL_LINES: [&str; 12] = [
    "Warning: v1 Endpoints is deprecated in v1.33+; use discovery.k8s.io/v1 EndpointSlice",
    "I0102 05:00:00.123456    4711 request.go:697] Waited for 1.1s due to client-side throttling",
    "E0102 05:00:00.123456    4711 memcache.go:287] \"Unhandled Error\" err=\"couldn't get: x\"",
    "error: the server doesn't have a resource type \"shops\"",
    "$ kubectl get nodes -o yaml",
    "bob@laptop:~/work$ oc get nodes -o yaml",
    "[root@bastion ~]# oc get nodes -o yaml",
    "bob@laptop work % ",
    "PS C:\\Users\\bob> oc get nodes -o yaml",
    "C:\\Users\\bob>oc get nodes -o yaml",
    "➜  work git:(main) k get no -oyaml",
    "+ kubectl get nodes -o yaml",
];

#[test]
fn a_terminals_lines_are_passed_over_with_a_note_but_not_inside_an_object() {
    for line in TERMINAL_LINES {
        let mut node = object("Node", "", "n");
        node["note"] = format!("a\n{line}\nError from server: no\n").into();
        let whole = json!({"apiVersion": "v1", "items": [node], "kind": "List"});
        for text in
            [yaml(&whole), format!("{whole:#}\n"), format!("{whole}\n"), format!("{}\n", whole["items"])]
        {
            let capture = open(&[("a.yaml", format!("{line}\n{text}{line}"))]);
            assert_eq!(seen(&capture, NODE, ""), ("live", 1), "{line}");
            assert_eq!(capture.store.values(&NODE).next().as_ref(), Some(&node), "{line}");
            let notes = Vec::from_iter(capture.provenance.notes.iter().map(ToString::to_string));
            assert_eq!(notes, ["a.yaml:1: passed over 2 lines of warnings, logs or prompts"]);
        }
    }
    let (nodes, pods) = (list("", &nodes()), list("", &[object("Pod", "a", "p")]));
    let entry = "I0102 05:00:00.1 47 helpers.go:246] server response object: [{\n  \"code\": 403\n}]\n";
    assert_eq!(seen(&open(&[("a.yaml", format!("{nodes}{entry}"))]), NODE, ""), ("live", 3));
    let two = open(&[("a.yaml", format!("$ oc get no\n{nodes}$ oc get po\n{pods}$"))]);
    assert_eq!([seen(&two, NODE, ""), seen(&two, POD, "a")], [("live", 3), ("live", 1)]);
}

#[test]
fn an_error_from_the_server_leaves_its_kind_not_collected_until_a_later_list() {
    let both = list("", &[object("Secret", "a", "x"), object("Node", "", "n")]);
    for (line, secrets, nodes) in [
        (
            r#" (Forbidden): secrets is forbidden: User "b" cannot list resource "secrets""#,
            "not-collected",
            "live",
        ),
        (r#" (Forbidden): secrets is forbidden: cannot list it in the namespace "b""#, "live", "live"),
        (r#" (NotFound): nodes "m" not found"#, "live", "not-collected"),
        (" (ServiceUnavailable): unable to handle the request (get nodes.metrics.k8s.io)", "live", "live"),
        (": etcdserver: request timed out", "not-collected", "not-collected"),
    ] {
        let failed = ("a.yaml", format!("{both}Error from server{line}\n"));
        let states = |capture: Capture| [seen(&capture, SECRET, "a").0, seen(&capture, NODE, "").0];
        assert_eq!(states(open(std::slice::from_ref(&failed))), [secrets, nodes], "{line}");
        assert_eq!(states(open_in_order(&[failed, ("b.yaml", both.clone())])), ["live"; 2], "{line}");
    }
}

#[test]
fn a_copied_dump_is_dated_by_its_heartbeats() {
    let mut node = object("Node", "", "n");
    assert_eq!(open(&[("a.yaml", yaml(&node))]).provenance.dated_by, TimeSource::FileTime);
    let beat = "2020-01-01T00:00:00Z";
    node["status"] = json!({"conditions": [{"type": "Ready", "status": "True", "lastHeartbeatTime": beat}]});
    assert_eq!(open(&[("a.yaml", yaml(&node))]).provenance.captured.to_string(), beat);
}

#[test]
fn an_archive_is_never_unpacked_and_no_link_is_followed() {
    let (dir, node) = (folder(&[("in/kept.yaml", list("", &[]))]), yaml(&object("Node", "", "n")));
    let outside = dir.path().join("outside.yaml").to_string_lossy().into_owned();
    let mut archive = header("link.yaml", 0, tar::EntryType::Symlink).as_bytes().to_vec();
    archive.extend(tar(&[("../up.yaml", node.clone()), (&outside, node.clone()), ("a.yaml", list("", &[]))]));
    let capture = Capture::open(&saved(&dir.path().join("in"), &gzip(&archive))).unwrap();
    assert_eq!(skipped(&capture), ["link.yaml", "../up.yaml", &outside]);
    assert_eq!((seen(&capture, NODE, "").1, std::fs::read_dir(dir.path()).unwrap().count()), (0, 1));

    std::fs::write(&outside, node).unwrap();
    std::os::unix::fs::symlink(&outside, dir.path().join("in/link.yaml")).unwrap();
    let capture = Capture::open(&dir.path().join("in")).unwrap();
    assert_eq!((seen(&capture, NODE, "").1, skipped(&capture)), (0, vec!["link.yaml"]));
}

#[test]
fn what_is_past_a_limit_is_refused_before_it_is_read() {
    let dir = TempDir::new().unwrap();
    let refusal = |bytes: &[u8], limits| {
        let error = Capture::open_within(&saved(dir.path(), &gzip(bytes)), limits).err().unwrap();
        assert_eq!(error.exit, Exit::Usage);
        error.message
    };
    let claiming = |name, size, kind| [header(name, size, kind).as_bytes(), &[b'a'; 70_000][..]].concat();
    let (file, long_name) = (tar::EntryType::Regular, tar::EntryType::GNULongName);
    let nodes = tar(&["a.yaml", "b.yaml"].map(|name| (name, yaml(&object("Node", "", name)))));
    for (bytes, limits, reason) in [
        (claiming("a.log", 33 << 30, file), Limits::STATED, "expands to more than 32 GiB"),
        (claiming("a.yaml", 257 << 20, file), Limits::STATED, "a.yaml: it is larger than 256 MiB"),
        (claiming("a", 1 << 30, long_name), Limits::STATED, "oversized header"),
        (nodes.clone(), Limits { entries: 1, ..Limits::STATED }, "more than 1 files"),
        (nodes, Limits { objects: 500, ..Limits::STATED }, "its objects take more"),
        (vec![b' '; 2000], Limits { file: 1000, ..Limits::STATED }, "it is larger"),
        (format!("{{\"a\":[{}0]}}", "0,".repeat(500_000)).into(), Limits::STATED, "too large"),
        (format!("items:\n- a:\n{}", "  - 0\n".repeat(500_000)).into(), Limits::STATED, "too large"),
        (
            format!("{}{}", "[".repeat(500), "]".repeat(500)).into(),
            Limits::STATED,
            "nested more than 100 deep",
        ),
    ] {
        let message = refusal(&bytes, limits);
        assert!(message.contains(reason), "{message}");
    }
}

#[test]
fn a_log_is_found_again_in_its_archive() {
    let dir = TempDir::new().unwrap();
    let logs = "namespaces/a/pods/p/c/c/logs";
    let archive = tar(&[
        (&format!("{logs}/current.log"), String::new()),
        (&format!("{logs}/current.insecure.log"), "now\n".to_owned()),
        ("namespaces/a/core/pods.yaml", list("Pod", &[])),
    ]);
    let capture = Capture::open(&saved(dir.path(), &gzip(&archive))).unwrap();
    let read = |is_previous| {
        let [namespace, pod, container] = ["a", "p", "c"].map(str::to_owned);
        capture.logs.read(&LogName { namespace, pod, container, is_previous }).map(Result::unwrap)
    };
    assert_eq!([read(false), read(true)], [Some("now\n".to_owned()), None]);
}

fn nodes() -> Vec<Value> {
    ["a", "b", "c"].map(|name| object("Node", "", name)).into()
}

proptest! {
    #![proptest_config(seeded())]
    #[test]
    fn a_list_that_is_cut_short_is_never_whole(is_json: bool, cut in any::<prop::sample::Index>()) {
        let whole = json!({"apiVersion": "v1", "items": nodes(), "kind": "List"});
        let text = if is_json { whole.to_string() } else { yaml(&whole) };
        let dump = Dump::read("a", &text.as_bytes()[..cut.index(text.len())]);
        prop_assert!(dump.is_err() || dump.unwrap().lists.iter().all(|list| list.objects.len() == 3));
    }

    #[test]
    fn a_damaged_archive_is_never_whole(at in any::<prop::sample::Index>(), flip in prop::option::of(1..=255u8)) {
        let names = ["a", "b", "c"].map(|name| format!("cluster-scoped-resources/core/nodes/{name}.yaml"));
        let files: Vec<_> = names.iter().map(|name| &**name).zip(nodes().iter().map(yaml)).collect();
        let mut bytes = gzip(&tar(&files));
        let at = at.index(bytes.len());
        match flip {
            Some(bits) => bytes[at] ^= bits,
            None => bytes.truncate(at),
        }
        if let Ok(capture) = Capture::open(&saved(TempDir::new().unwrap().path(), &bytes)) {
            let is_intact = capture.store.values(&NODE).eq(nodes());
            prop_assert!(is_intact || seen(&capture, NODE, "").0 == "not-collected" && !skipped(&capture).is_empty());
        }
    }

    #[test]
    fn no_text_breaks_a_parser_or_is_quoted(
        text in r#"(items: ?|kind: (List|Secret)\n|apiVersion: v1\n|"items":|metadata: ?|name: a|data: ?|hunter2|Error from server|Warning: |\$ |namespaces/|pods/|logs/|2020-01-01 |[-\[\]{},:"&*|> \n/]){0,30}"#
    ) {
        let _ = (layout::place(&text), layout::recorded_time(&text));
        match Dump::read("a", text.as_bytes()) {
            Ok(dump) => prop_assert!(dump.loose.iter().all(|object| object.kind.is_some())),
            Err(problem) => prop_assert!(!problem.message.contains("hunter2"), "{problem}"),
        }
    }
}
