//! A server that rejects a Secret or a chart's values quotes them, and the provider copies that into its status.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::Value;

use super::items;
use crate::model::redact::{HIDDEN, sounds_secret};

/// Shorter values, such as `1` or `yes`, would blank out parts of ordinary words.
const SHORTEST_SECRET: usize = 4;
const SHORTEST_LINE: usize = 8;

/// Every spelling of the secrets that a wrapper holds, longest first.
pub struct Secrets(Vec<String>);

impl Secrets {
    pub fn of(spec: &Value, status: &Value) -> Self {
        let wanted = &spec["forProvider"];
        let manifests = [&wanted["manifest"], &status["atProvider"]["manifest"]];
        let secrets = manifests.into_iter().filter(|manifest| manifest["kind"] == "Secret");
        let data = secrets.flat_map(|secret| [&secret["data"], &secret["stringData"]]);
        let data = data.filter_map(Value::as_object).flat_map(|data| data.values());
        let set = items(&wanted["set"]).filter(|pair| pair["name"].as_str().is_some_and(sounds_secret));
        let values = data.chain(set.map(|pair| &pair["value"])).chain(secret_fields(&wanted["values"]));
        let mut forms: Vec<String> = values.filter_map(Value::as_str).flat_map(spellings).collect();
        forms.retain(|form| form.len() >= SHORTEST_SECRET);
        forms.sort_by(|a, b| b.len().cmp(&a.len()).then_with(|| a.cmp(b)));
        forms.dedup();
        Self(forms)
    }

    pub fn struck_from(&self, text: String) -> String {
        self.0.iter().fold(text, |text, secret| text.replace(secret, HIDDEN))
    }
}

/// Strikes a wrapper's secrets from the messages of its own status.
pub fn strike(wrapper: &mut Value) {
    let secrets = Secrets::of(&wrapper["spec"], &wrapper["status"]);
    let conditions = 0..items(&wrapper["status"]["conditions"]).count();
    let messages = conditions.map(|index| format!("/status/conditions/{index}/message"));
    for place in messages.chain(["/status/atProvider/releaseDescription".to_owned()]) {
        if let Some(Value::String(text)) = wrapper.pointer_mut(&place) {
            *text = secrets.struck_from(std::mem::take(text));
        }
    }
}

fn secret_fields(values: &Value) -> Vec<&Value> {
    let fields = values.as_object().into_iter().flatten();
    let below = fields.flat_map(|(key, field)| match field {
        Value::String(_) if sounds_secret(key) => vec![field],
        _ => secret_fields(field),
    });
    below.chain(items(values).flat_map(secret_fields)).collect()
}

fn spellings(value: &str) -> Vec<String> {
    let decoded = BASE64_STANDARD.decode(value).ok().and_then(|bytes| String::from_utf8(bytes).ok());
    let mut forms = vec![BASE64_STANDARD.encode(value)];
    for text in [value].into_iter().chain(decoded.as_deref()) {
        // Go's JSON also escapes these three, and an error can quote that JSON once more.
        let json = escaped(text).replace('<', "\\u003c").replace('>', "\\u003e").replace('&', "\\u0026");
        forms.extend([text.trim().to_owned(), escaped(text), escaped(&escaped(text)), escaped(&json), json]);
        forms.extend(text.lines().map(str::trim).filter(|line| line.len() >= SHORTEST_LINE).map(Into::into));
    }
    forms
}

fn escaped(text: &str) -> String {
    let quoted = Value::from(text).to_string();
    quoted[1..quoted.len() - 1].to_owned()
}
