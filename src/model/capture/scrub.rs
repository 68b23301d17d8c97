//! Makes objects fit to leave the site. A name says little about what is secret, so every place that
//! takes free text is emptied, but for what the rules read. Shapes and keys stay.

mod stored;

use std::collections::{BTreeMap, BTreeSet};

use base64::prelude::{BASE64_STANDARD, Engine};
use jiff::Timestamp;
use serde_json::{Map, Value, json};

use crate::model::objects::argocd::RepoUrl;
use crate::model::text::redact::{
    HIDDEN, is_secret_name, query_tokens, quoted, sounds_secret, text, without_query_tokens,
};
use crate::model::world::mask::{holds_a_document, mask};

/// Fields in which controllers explain themselves. They are the evidence, so only secrets go.
const MESSAGES: &[&str] = &["message", "reason", "releaseDescription", "statusMessage", "note"];
const FREE_FORM: &[&str] = &[
    "data",
    "stringData",
    "binaryData",
    "helm",
    "plugin",
    "kustomize",
    "jsonnet",
    "passwords",
    "tokens",
    "providerSpec",
    "valuesObject",
];
const PLAIN_ANNOTATIONS: &[&str] = &[
    "crossplane.io/",
    "cert-manager.io/",
    "meta.helm.sh/",
    "volume.kubernetes.io/",
    "volume.beta.kubernetes.io/",
    "argocd.argoproj.io/tracking-id",
    "argocd.argoproj.io/refresh",
    "nginx.ingress.kubernetes.io/backend-protocol",
    "machineconfiguration.openshift.io/",
    "openshift.io/scc",
    "deployment.kubernetes.io/revision",
    "storageclass.kubernetes.io/",
];
const PLAIN_IN_WRITE: [&str; 3] = ["manager", "time", "subresource"];
const PLAIN_FLAGS: &[&str] = &["--controller-class"];
const KEY_PATH: &str = "STACKIT_SERVICE_ACCOUNT_KEY_PATH";
/// What a trace reads of a provider's part of a managed resource.
const PLAIN_IN_PROVIDER: &[&str] = &["manifest", "chart", "namespace", "state", "releaseDescription"];
const PLAIN_IN_MANIFEST: &[&str] = &["apiVersion", "kind", "metadata", "spec", "status"];
const PLAIN_IN_WRAPPED_SPEC: &[&str] = &[
    "resourceRef",
    "resourceRefs",
    "claimRef",
    "crossplane",
    "providerConfigRef",
    "package",
    "selector",
    "replicas",
    "type",
    "storageClassName",
    "project",
    "source",
    "sources",
    "sourceHydrator",
];
/// Crossplane adds some of these to the spec of each claim and composite.
const CLAIM_MARKS: &[&str] = &[
    "resourceRef",
    "resourceRefs",
    "crossplane",
    "compositeDeletePolicy",
    "compositionRef",
    "compositionSelector",
    "compositionUpdatePolicy",
];
const PLAIN_IN_CLAIM: &[&str] =
    &["claimRef", "compositionRevisionRef", "providerConfigRef", "writeConnectionSecretToRef"];
/// What the rules compare with the cluster.
const PLAIN_IN_STACK_CONFIG: [&str; 4] = [
    "/spec/parameters/name",
    "/spec/parameters/openshiftCluster/public/baseUrl",
    "/spec/parameters/network/podCIDR",
    "/spec/parameters/network/serviceCIDR",
];
/// A shorter value would blank out parts of ordinary words.
const SHORTEST_QUOTED: usize = 8;

#[derive(Default)]
pub struct Scrubber {
    /// Secrets seen so far, which a later message may quote.
    known: BTreeSet<String>,
    /// Argo CD compares URLs with their passwords, so equal ones get equal stand-ins.
    stand_ins: BTreeMap<String, usize>,
}

impl Scrubber {
    pub fn object(&mut self, object: &mut Value) {
        quoted::held(&object["spec"], &object["status"]).into_iter().for_each(|it| self.remember(it));
        quoted::strike(object);
        let data = stored::plain_data(object, self).or_else(|| self.pod_template(object));
        self.fields(object);
        parameters(object);
        self.messages(object);
        if let Some(data) = data {
            object["data"] = data;
        }
    }

    /// The data of a workload's ControllerRevision, which is as plain as the workload itself.
    fn pod_template(&mut self, object: &Value) -> Option<Value> {
        let mut template = object["data"]["spec"]["template"].clone();
        (object["kind"] == "ControllerRevision" && template["spec"]["containers"].is_array()).then(|| {
            self.fields(&mut template);
            json!({"spec": {"template": template}})
        })
    }

    fn remember(&mut self, secret: &str) {
        let secret = secret.trim();
        if secret.len() >= SHORTEST_QUOTED {
            self.known.extend([secret.to_owned(), BASE64_STANDARD.encode(secret)]);
        }
    }

    fn fields(&mut self, value: &mut Value) {
        match value {
            Value::Object(fields) => {
                // Environment variables, parameters and headers are `{name, value}` pairs.
                let name = fields.get("name").and_then(Value::as_str).map(is_secret_name);
                let is_path = fields.get("name").is_some_and(|name| name == KEY_PATH);
                for (key, field) in fields {
                    match (key.as_str(), name) {
                        ("value", _) if is_path && field.as_str().is_some_and(|it| it.starts_with('/')) => {}
                        ("value", Some(true)) => self.hide_secret(field),
                        ("value", Some(false)) => mask(field),
                        (key, _) => self.field(key, field),
                    }
                }
            }
            Value::Array(items) => items.iter_mut().for_each(|item| self.fields(item)),
            Value::String(string) if holds_a_document(string) || string.starts_with("data:") => {
                *string = stored::certificates(string).unwrap_or_else(|| HIDDEN.to_owned());
            }
            Value::String(string) => *string = self.plain(string),
            _ => {}
        }
    }

    fn field(&mut self, key: &str, field: &mut Value) {
        let lower = key.to_lowercase().replace(['_', '-'], "");
        match key {
            "labels" | "matchLabels" => crate::model::text::redact::strings(field),
            _ if MESSAGES.contains(&key) && field.is_string() => {}
            "managedFields" => each_object(field)
                .for_each(|write| write.retain(|key, _| PLAIN_IN_WRITE.contains(&key.as_str()))),
            "annotations" => self.annotations(field),
            "command" | "args" => flags(field),
            "env" if field.is_object() || field.get(0).is_some_and(Value::is_string) => mask(field),
            "request" if field.is_string() => stored::drop_private_key(field),
            "forProvider" | "initProvider" | "atProvider" => self.only(PLAIN_IN_PROVIDER, field),
            "manifest" if field.is_object() => {
                field.get_mut("spec").into_iter().for_each(|spec| keep_only(PLAIN_IN_WRAPPED_SPEC, spec));
                self.only(PLAIN_IN_MANIFEST, field);
            }
            _ if FREE_FORM.contains(&key) || lower.contains("userdata") || lower.contains("cloudinit") => {
                mask(field)
            }
            // A list of `values` belongs to a label selector.
            _ if lower.ends_with("values") && !field.is_array() => mask(field),
            _ if is_secret_name(key) && !field.is_object() => self.hide_secret(field),
            _ => self.fields(field),
        }
    }

    fn hide_secret(&mut self, value: &mut Value) {
        self.remember(value.as_str().unwrap_or_default());
        mask(value);
    }

    fn only(&mut self, plain: &[&str], value: &mut Value) {
        keep_only(plain, value);
        self.fields(value);
    }

    fn annotations(&mut self, annotations: &mut Value) {
        let Value::Object(annotations) = annotations else { return mask(annotations) };
        for (key, value) in annotations {
            let is_known = PLAIN_ANNOTATIONS.iter().any(|plain| key.starts_with(plain));
            let is_plain = is_known || value.as_str().is_some_and(is_harmless);
            if is_plain && !sounds_secret(key) { self.fields(value) } else { mask(value) }
        }
    }

    /// A string that is no message. A secret in a URL becomes a stand-in, which the rules still take for one.
    fn plain(&mut self, raw: &str) -> String {
        let is_url = raw.contains("://") && raw.contains('@');
        let shown = if is_url { RepoUrl::new(raw).to_string() } else { text(raw).into_owned() };
        let shown = without_query_tokens(&shown);
        query_tokens(raw).into_iter().for_each(|token| self.remember(token));
        let Some((before, after)) = shown.split_once(HIDDEN).filter(|_| shown != raw) else { return shown };
        let after = after.split(HIDDEN).next().unwrap_or_default();
        let rest = raw.strip_prefix(before).unwrap_or(raw);
        let secret = rest.rsplit_once(after).map_or(rest, |(secret, _)| secret);
        if after.starts_with('@') {
            self.remember(secret);
        }
        let next = self.stand_ins.len() + 1;
        let number = self.stand_ins.entry(secret.to_owned()).or_insert(next);
        shown.replace(HIDDEN, &format!("redacted-{number:08}"))
    }

    /// Worth repeating once all objects are seen, since a parent may quote its child's secret.
    pub fn messages(&self, value: &mut Value) {
        match value {
            Value::Array(items) => items.iter_mut().for_each(|item| self.messages(item)),
            Value::Object(fields) => {
                for (key, field) in fields {
                    match field {
                        Value::String(message) if MESSAGES.contains(&key.as_str()) => {
                            *message = self.message(message)
                        }
                        _ => self.messages(field),
                    }
                }
            }
            _ => {}
        }
    }

    pub fn message(&self, message: &str) -> String {
        // A secret that starts with another one sorts after it.
        let quoted = self.known.iter().rev().filter(|secret| message.contains(*secret));
        let struck = quoted.fold(message.to_owned(), |message, secret| message.replace(secret, HIDDEN));
        text(&struck).into_owned()
    }
}

/// A claim's author names its fields, so any may be a secret, and a composition may copy it to the status.
fn parameters(object: &mut Value) {
    let is_config = object["kind"] == "KubeStackConfig";
    let kept = PLAIN_IN_STACK_CONFIG.map(|place| object.pointer(place).filter(|_| is_config).cloned());
    if CLAIM_MARKS.iter().any(|mark| !object["spec"][*mark].is_null()) {
        keep_only(&[CLAIM_MARKS, PLAIN_IN_CLAIM].concat(), &mut object["spec"]);
        if let Some(status) = object.get_mut("status") {
            keep_only(&["conditions", "phase"], status);
        }
    } else if let Some(unbound) = object.pointer_mut("/spec/parameters") {
        mask(unbound);
    }
    for (place, value) in PLAIN_IN_STACK_CONFIG.into_iter().zip(kept) {
        if let (Some(field), Some(value)) = (object.pointer_mut(place), value) {
            *field = value;
        }
    }
}

fn keep_only(plain: &[&str], value: &mut Value) {
    let Value::Object(fields) = value else { return mask(value) };
    fields.iter_mut().filter(|(key, _)| !plain.contains(&key.as_str())).for_each(|(_, field)| mask(field));
}

fn each_object(list: &mut Value) -> impl Iterator<Item = &mut Map<String, Value>> {
    list.as_array_mut().into_iter().flatten().filter_map(Value::as_object_mut)
}

/// A switch, a small number or a time.
fn is_harmless(value: &str) -> bool {
    matches!(value, "" | "true" | "True" | "false" | "False")
        || value.len() <= 3 && value.parse::<u16>().is_ok()
        || value.parse::<Timestamp>().is_ok()
}

/// Of a command line, the names of the flags stay. A shell's script is one argument of many words.
fn flags(arguments: &mut Value) {
    let is_flag = |name: &str| {
        let letters = name.strip_prefix("--").or(name.strip_prefix('-').filter(|letter| letter.len() == 1));
        letters.is_some_and(|letters| letters.chars().all(|c| c.is_ascii_lowercase() || c == '-'))
    };
    let shown = |word: &str| match word.split_once('=').unwrap_or((word, "")) {
        (name, _) if !is_flag(name) => HIDDEN.to_owned(),
        (name, value) if is_harmless(value) || PLAIN_FLAGS.contains(&name) => word.to_owned(),
        (name, _) => format!("{name}={HIDDEN}"),
    };
    match arguments {
        Value::Array(arguments) => arguments.iter_mut().for_each(flags),
        Value::String(line) => *line = line.split_whitespace().map(shown).collect::<Vec<_>>().join(" "),
        other => mask(other),
    }
}

#[cfg(test)]
mod tests;
