//! A server that rejects a Secret or a chart's values quotes them, and the provider copies that into its status.

use serde_json::Value;

use super::{HIDDEN, is_secret_name, query_tokens, sounds_secret};
use crate::model::text::json::items;
use crate::model::text::redact;

/// Shorter values, such as `1` or `yes`, would blank out parts of ordinary words.
const SHORTEST_SECRET: usize = 4;

/// Every spelling of the secrets that an object holds, longest first.
pub struct Secrets(Vec<String>);

impl Secrets {
    pub fn of(spec: &Value, status: &Value) -> Self {
        // A parent repeats its child's message.
        redact::remember_fields(spec);
        Self::spelled(held(spec, status))
    }

    /// Of the `helm` part of an Application's sources.
    pub fn of_helm<'a>(parts: impl IntoIterator<Item = &'a Value>) -> Self {
        let parts = parts.into_iter().inspect(|part| redact::remember_fields(part));
        Self::spelled(parts.flat_map(|part| named(part, true)).collect())
    }

    fn spelled(values: Vec<&str>) -> Self {
        let mut forms: Vec<String> = values.into_iter().flat_map(spellings).collect();
        forms.retain(|form| form.len() >= SHORTEST_SECRET);
        forms.sort_by(|a, b| b.len().cmp(&a.len()).then_with(|| a.cmp(b)));
        forms.dedup();
        Self(forms)
    }

    pub fn struck_from(&self, text: String) -> String {
        self.0.iter().fold(text, |text, secret| text.replace(secret, HIDDEN))
    }
}

/// The values of a wrapped Secret, the tokens in a chart's address, and whatever has a secret's name.
pub fn held<'a>(spec: &'a Value, status: &'a Value) -> Vec<&'a str> {
    let wanted = &spec["forProvider"];
    let manifests = [&wanted["manifest"], &status["atProvider"]["manifest"]];
    let secrets = manifests.into_iter().filter(|manifest| manifest["kind"] == "Secret");
    let data = secrets.flat_map(|secret| [&secret["data"], &secret["stringData"]]);
    let data = data.filter_map(Value::as_object).flat_map(|data| data.values()).filter_map(Value::as_str);
    let addresses = ["url", "repository"].into_iter().filter_map(|field| wanted["chart"][field].as_str());
    data.chain(addresses.flat_map(query_tokens)).chain(named(spec, false)).collect()
}

/// Strikes a wrapper's secrets from the messages of its own status.
pub fn strike(wrapper: &mut Value) {
    let secrets = Secrets::of(&wrapper["spec"], &wrapper["status"]);
    let conditions = 0..items(&wrapper["status"]["conditions"]).count();
    let messages = conditions.map(|index| format!("/status/conditions/{index}/message"));
    for place in messages
        .chain(["/status/atProvider/releaseDescription", "/status/operationState/message"].map(Into::into))
    {
        if let Some(Value::String(text)) = wrapper.pointer_mut(&place) {
            *text = secrets.struck_from(std::mem::take(text));
        }
    }
}

/// Outside a chart's values, a field called `secret` holds a Secret's name, which a message needs.
fn named(value: &Value, is_of_chart: bool) -> Vec<&str> {
    let is_secret = if is_of_chart { is_secret_name } else { sounds_secret };
    let is_pair = value["name"].as_str().is_some_and(is_secret);
    let fields = value.as_object().into_iter().flatten();
    let below = fields.flat_map(|(key, field)| match field {
        Value::String(text) if is_secret(key) || is_pair && key == "value" => vec![text.as_str()],
        Value::String(yaml) if key == "values" => yaml.lines().filter_map(secret_in_line).collect(),
        _ => named(field, is_of_chart || matches!(key.as_str(), "values" | "set" | "helm")),
    });
    let all = below.chain(items(value).flat_map(|item| named(item, is_of_chart)));
    all.filter(|text| !matches!(*text, "true" | "false")).collect()
}

fn secret_in_line(line: &str) -> Option<&str> {
    let (key, value) = line.split_once(": ")?;
    is_secret_name(key.trim_start_matches([' ', '-'])).then(|| value.trim().trim_matches(['"', '\'']))
}

fn spellings(value: &str) -> Vec<String> {
    [value].into_iter().chain(redact::decoded(value).as_deref()).flat_map(redact::spellings).collect()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_value_with_a_secrets_name_is_struck_wherever_it_stands() {
        let pair = json!([{"name": "DB_PASSWORD", "value": "hunter-two"}]);
        for spec in [
            json!({"parameters": {"adminPassword": "hunter-two"}}),
            json!({"forProvider": {"values": {"db": {"pass": "hunter-two"}}}}),
            json!({"forProvider": {"values": {"env": pair}}}),
            json!({"forProvider": {"manifest": {"spec": {"containers": [{"env": pair}]}}}}),
            json!({"forProvider": {"chart": {"url": "https://example.com/a.tgz?key=hunter-two"}}}),
            json!({"source": {"helm": {"parameters": pair}}}),
            json!({"sources": [{"helm": {"values": "db:\n  secret: 'hunter-two'\n"}}]}),
        ] {
            let message = "Invalid value: \"hunter-two\", aHVudGVyLXR3bw==".to_owned();
            assert_eq!(
                Secrets::of(&spec, &Value::Null).struck_from(message),
                "Invalid value: \"***\", ***",
                "{spec}"
            );
        }
        let names = json!({"secret": "db-login", "usePassword": "true"});
        assert_eq!(Secrets::of(&names, &Value::Null).struck_from("db-login true".into()), "db-login true");
    }
}
