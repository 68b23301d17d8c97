//! The small Ignition configs that go into a server's user data.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

/// Every OpenShift since 4.6 reads it, and it may merge a config of a later version.
const VERSION: &str = "3.2.0";
const CORE_HOME: &str = "/home/core";

pub fn data_url(content: &[u8]) -> String {
    format!("data:;base64,{}", BASE64_STANDARD.encode(content))
}

fn file(path: &str, source: String, mode: u32) -> Value {
    json!({"path": path, "overwrite": true, "contents": {"source": source}, "mode": mode})
}

fn hostname_file(hostname: &str) -> Value {
    file("/etc/hostname", format!("data:,{hostname}"), 0o644)
}

/// The installer's config at `source`, plus a host name.
pub fn node(hostname: &str, source: &str) -> Value {
    json!({
        "ignition": {"version": VERSION, "config": {"merge": [{"source": source}]}},
        "storage": {"files": [hostname_file(hostname)]},
    })
}

/// The cluster's own config for a new node, in a version that the image of its install knows. An upgrade raises
/// that version, and the config server answers in whichever is asked. One with parts that 3.2.0 may lack stays.
pub fn for_any_image(mut config: Value) -> Value {
    let is_unused = |part: &Value| part.is_null() || *part == json!({});
    let is_later = config["ignition"]["version"]
        .as_str()
        .is_some_and(|it| it.starts_with("3.") && !["3.0.0", "3.1.0"].contains(&it));
    if is_later && is_unused(&config["kernelArguments"]) && is_unused(&config["storage"]) {
        config["ignition"]["version"] = VERSION.into();
        config.as_object_mut().map(|parts| parts.shift_remove("kernelArguments"));
    }
    config
}

/// A machine that joins no cluster. It has no password.
pub fn helper(hostname: &str, public_keys: &str, private_key: Option<&str>) -> Value {
    let for_core = |mut entry: Value| {
        entry["user"] = json!({"name": "core"});
        entry["group"] = json!({"name": "core"});
        entry
    };
    let keys: Vec<_> = public_keys.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
    let pair = private_key.into_iter().flat_map(|private| [("", private), (".pub", public_keys)]);
    let pair = pair.map(|(suffix, content)| {
        for_core(file(&format!("{CORE_HOME}/.ssh/id_ed25519{suffix}"), data_url(content.as_bytes()), 0o600))
    });
    let files: Vec<_> = [hostname_file(hostname)].into_iter().chain(pair).collect();
    json!({
        "ignition": {"version": VERSION},
        "passwd": {"users": [{"name": "core", "sshAuthorizedKeys": keys}]},
        "storage": {
            "directories": [for_core(json!({"path": format!("{CORE_HOME}/.ssh"), "mode": 0o700}))],
            "files": files,
        },
    })
}

#[cfg(test)]
#[test]
fn a_later_version_is_lowered_unless_something_would_be_lost() {
    let config = |version: &str, arguments: Value| {
        let security = json!({"tls": {"certificateAuthorities": [{"source": "data:,ca"}]}});
        json!({"ignition": {"version": version, "security": security}, "storage": {}, "kernelArguments": arguments})
    };
    let lowered = for_any_image(config("3.5.0", json!({})));
    assert_eq!(lowered, json!({"ignition": config("3.2.0", json!({}))["ignition"], "storage": {}}));
    for kept in [config("3.1.0", json!({})), config("3.4.0", json!({"shouldExist": ["nosmt"]}))] {
        assert_eq!(for_any_image(kept.clone()), kept);
    }
}
