//! A list of any kind of object, in the columns that the API server chooses for it.

pub mod printer;

use jiff::{SignedDuration, Timestamp};
use serde::Deserialize;

use super::object::{Kind, Meta, ObjectRef};

/// Which objects to list.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Listing {
    pub kind: Kind,
    /// `None` for all of them.
    pub namespace: Option<String>,
    pub labels: Option<String>,
    pub fields: Option<String>,
}

const BY_NAME: &str = "metadata.name=";

impl Listing {
    pub fn all(kind: Kind, namespace: Option<String>) -> Self {
        Self { kind, namespace, labels: None, fields: None }
    }

    pub fn only(object: &ObjectRef) -> Self {
        let name = object.name.replace('\\', r"\\").replace(',', r"\,").replace('=', r"\=");
        Self::all(object.kind.clone(), object.namespace.clone()).fields(format!("{BY_NAME}{name}"))
    }

    pub fn labels(self, selector: impl Into<String>) -> Self {
        Self { labels: Some(selector.into()), ..self }
    }

    pub fn fields(self, selector: impl Into<String>) -> Self {
        Self { fields: Some(selector.into()), ..self }
    }

    /// The name, if it lists one object.
    pub fn name(&self) -> Option<&str> {
        self.fields.as_deref()?.strip_prefix(BY_NAME)
    }

    pub fn selector(&self) -> Option<&str> {
        self.labels.as_deref().or(self.fields.as_deref())
    }

    /// `Pods`, `Pod web-1`.
    pub fn title(&self) -> String {
        self.name().map_or_else(|| plural(&self.kind), |name| format!("{} {name}", self.kind))
    }
}

/// `Pods`, `Ingresses`, `NetworkPolicies`, `Endpoints`.
pub fn plural(kind: &Kind) -> String {
    let name = &*kind.kind;
    match name.strip_suffix('y') {
        Some(stem) if !stem.ends_with(['a', 'e', 'o']) => format!("{stem}ies"),
        _ if ["ss", "us", "x", "ch", "sh"].iter().any(|end| name.ends_with(end)) => format!("{name}es"),
        _ if name.ends_with('s') => name.to_owned(),
        _ => format!("{name}s"),
    }
}

/// In a list's source, the name under which its headings stand beside the rows. No object can have it.
pub const HEADINGS: &str = "/";

/// A column as the server defines it.
#[derive(Debug, Clone, Default, PartialEq, Eq, Deserialize)]
#[serde(default)]
pub struct Heading {
    pub name: String,
    pub r#type: String,
    /// Above 0 for what `oc get` shows only with `-o wide`.
    pub priority: i32,
}

/// One object's row.
#[derive(Debug, Clone)]
pub struct Listed {
    pub metadata: Meta,
    pub cells: Vec<String>,
    /// Set when the server sent the object and no table, so that [`printer`] made the cells.
    pub printed_as: Option<&'static [printer::Printed]>,
    /// The server writes times as ages, which count from here.
    pub received: Timestamp,
}

/// An age as Kubernetes writes it: `45s`, `5m30s`, `2y30d`.
pub fn parse_age(text: &str) -> Option<SignedDuration> {
    let mut seconds: i64 = 0;
    for part in text.split_inclusive(|c: char| !c.is_ascii_digit()) {
        let units = [('s', 1), ('m', 60), ('h', 3600), ('d', 86_400), ('y', 365 * 86_400)];
        let (number, unit) =
            units.into_iter().find_map(|(end, unit)| Some((part.strip_suffix(end)?, unit)))?;
        seconds = seconds.checked_add(number.parse::<i64>().ok()?.checked_mul(unit)?)?;
    }
    (!text.is_empty()).then(|| SignedDuration::from_secs(seconds))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ages_and_plurals() {
        let ages = ["45s", "5m30s", "2d3h", "", "5", "<unknown>", "99999999999999999y", "5界"];
        let seconds = ages.map(|text| parse_age(text).map(|age| age.as_secs()));
        assert_eq!(seconds, [Some(45), Some(330), Some(183_600), None, None, None, None, None]);
        let kinds = ["Pod", "Ingress", "NetworkPolicy", "Gateway", "Endpoints"];
        assert_eq!(
            kinds.map(|kind| plural(&Kind::new("", kind))),
            ["Pods", "Ingresses", "NetworkPolicies", "Gateways", "Endpoints"]
        );
    }
}
