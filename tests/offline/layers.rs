//! The import directions that docs/architecture.md describes.

use std::path::{Path, PathBuf};

const LAYERS: &[(&str, &[&str])] = &[
    ("model", &[]),
    ("domain", &["model"]),
    ("runbook", &["model", "domain"]),
    ("client", &["model"]),
    ("collect", &["model", "client"]),
    ("engine", &["model", "client"]),
    ("config", &["model"]),
    ("app", &["model", "domain", "runbook", "client", "collect", "engine", "config"]),
    ("tui", &["model", "config", "app"]),
    ("cli", &["model", "config", "app", "tui", "demo"]),
    ("demo", &["model"]),
];
const PURE: &[&str] = &["model", "domain", "runbook"];
const IMPURE: &[&str] =
    &["std::fs", "std::env", "std::process", "tokio", "reqwest", "Timestamp::now", "Instant::now"];

fn sources(dir: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(dir).unwrap().map(|entry| entry.unwrap().path());
    let is_test = |path: &PathBuf| {
        ["tests", "testing", "conformance"].iter().any(|stem| path.file_stem().unwrap() == *stem)
    };
    entries
        .filter(|path| !is_test(path))
        .flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] })
        .collect()
}

fn names_after<'a>(code: &'a str, prefix: &'a str) -> impl Iterator<Item = &'a str> {
    code.split(prefix)
        .skip(1)
        .filter_map(|rest| rest.split(|c: char| !c.is_alphanumeric() && c != '_').next())
}

#[test]
fn layers_import_only_downwards() {
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut faults = Vec::new();
    for path in
        sources(&src).iter().filter(|path| path.parent() != Some(&src) && path.extension().unwrap() == "rs")
    {
        let parts: Vec<_> =
            path.strip_prefix(&src).unwrap().iter().map(|part| part.to_str().unwrap()).collect();
        let (layer, allowed) = LAYERS.iter().find(|(layer, _)| *layer == parts[0]).unwrap();
        let text = std::fs::read_to_string(path).unwrap();
        let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();

        let imports = names_after(code, "crate::").filter(|name| name != layer && !allowed.contains(name));
        let siblings = names_after(code, "crate::domain::").filter(|name| {
            *layer == "domain" && !["", parts[1]].contains(name) && src.join("domain").join(name).is_dir()
        });
        let impure = IMPURE.iter().copied().filter(|name| PURE.contains(layer) && code.contains(name));
        let drawing = names_after(code, "use ").filter(|name| *name == "ratatui" && *layer != "tui");
        faults.extend(
            imports
                .chain(siblings)
                .chain(impure)
                .chain(drawing)
                .map(|name| format!("{} uses {name:?}", parts.join("/"))),
        );
    }
    assert_eq!(faults, [""; 0]);
}

/// Each group of the model imports only those before it.
const MODEL: [&str; 11] = [
    "text", "input", "world", "objects", "capture", "logs", "rule", "plans", "requests", "findings", "table",
];

#[test]
fn the_model_has_no_imports_in_a_circle() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/model");
    let mut edges = std::collections::BTreeSet::new();
    let is_code = |path: &&PathBuf| **path != root.join("mod.rs") && !path.ends_with("tests.rs");
    for path in sources(&root).iter().filter(is_code) {
        let own = path.strip_prefix(&root).unwrap().with_extension("");
        let own: Vec<_> =
            own.iter().map(|part| part.to_str().unwrap()).filter(|part| *part != "mod").collect();
        let text = std::fs::read_to_string(path).unwrap();
        let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        let place = |group| MODEL.iter().position(|known| *known == group).unwrap();
        for other in names_after(code, "crate::model::").filter(|name| MODEL.contains(name)) {
            assert!(place(other) <= place(own[0]), "{} imports {other}", path.display());
        }
        // Within a group, and within each of its folders.
        for depth in 1..own.len() {
            let parent = own[..depth].join("::");
            let (absolute, relative) =
                (format!("crate::model::{parent}::"), format!("use {}", "super::".repeat(own.len() - depth)));
            let siblings = names_after(code, &absolute)
                .chain(names_after(code, &relative))
                .filter(|it| *it != own[depth]);
            edges.extend(
                siblings.map(|other| (format!("{parent}::{}", own[depth]), format!("{parent}::{other}"))),
            );
        }
    }
    // What imports nothing that is left cannot be part of a circle.
    while let Some(edge) = edges.iter().find(|(_, to)| !edges.iter().any(|(from, _)| from == to)).cloned() {
        edges.remove(&edge);
    }
    assert_eq!(edges, [].into());
}
