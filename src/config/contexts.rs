//! The settings of a context, or of every context whose name fits a pattern.

use ipnet::IpNet;
use serde::Deserialize;

use super::StackitSettings;
use crate::model::input::options::ExpectedNode;

const COLOURS: [&str; 6] = ["red", "yellow", "green", "cyan", "blue", "magenta"];

/// What is true of one cluster must not leak to another, so these have no global form.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct ContextSettings {
    pub readonly: bool,
    #[serde(alias = "color")]
    pub colour: Option<Colour>,
    pub argocd_namespace: Option<String>,
    pub expect_nodes: Vec<ExpectedNode>,
    pub machine_networks: Vec<IpNet>,
    pub stackit: Option<StackitSettings>,
}

impl ContextSettings {
    /// Whether it says something that can hold for one cluster only.
    pub fn describes_a_cluster(&self) -> bool {
        self.argocd_namespace.is_some() || !self.expect_nodes.is_empty() || !self.machine_networks.is_empty()
    }
}

#[derive(Debug, Clone, Deserialize)]
#[serde(try_from = "serde_json::Value")]
pub struct Colour(pub String);

impl TryFrom<serde_json::Value> for Colour {
    type Error = String;

    fn try_from(value: serde_json::Value) -> Result<Self, String> {
        let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        let is_rgb =
            |digits: &str| digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
        if COLOURS.contains(&text.as_str())
            || text.parse::<u8>().is_ok()
            || text.strip_prefix('#').is_some_and(is_rgb)
        {
            return Ok(Self(text));
        }
        Err(format!("this is not a colour. Write {}, 0 to 255, or \"#rrggbb\" in quotes", COLOURS.join(", ")))
    }
}

/// `*` stands for any text. `oc project` makes a context for each namespace, so one name is seldom enough.
pub fn fits(pattern: &str, name: &str) -> bool {
    let Some((start, pattern)) = pattern.split_once('*') else { return pattern == name };
    let (middle, end) = pattern.rsplit_once('*').unwrap_or(("", pattern));
    let inside = name.strip_prefix(start).and_then(|rest| rest.strip_suffix(end));
    inside
        .and_then(|rest| middle.split('*').try_fold(rest, |rest, part| Some(rest.split_once(part)?.1)))
        .is_some()
}

/// For what holds for a whole cluster. A name that `oc` made begins with a namespace, which tells nothing of that:
/// `lab*` must not reach production by way of `lab-tools/api-prod:6443/me`.
pub fn fits_cluster(pattern: &str, context: &str) -> bool {
    let is_made = context.split('/').nth(1).is_some_and(|cluster| cluster.contains(':'));
    let start = context.find('/').filter(|_| is_made && !pattern.contains('/')).unwrap_or(0);
    fits(pattern, &context[start..])
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::model::seeded;

    #[test]
    fn a_namespace_in_a_name_says_nothing_of_the_cluster() {
        let patterns = ["*", "*prod*", "*/api-prod:6443/*", "lab-tools/api-prod:6443/me", "lab*", "*lab*"];
        let found = patterns.map(|pattern| fits_cluster(pattern, "lab-tools/api-prod:6443/me"));
        assert_eq!(found, [true, true, true, true, false, false]);
        assert!(fits_cluster("lab*", "lab/eu"));
    }

    proptest! {
        #![proptest_config(seeded())]
        #[test]
        fn a_pattern_fits_what_its_expression_matches(pattern in "[ab*]{0,6}", name in "[ab]{0,6}") {
            let expression = regex_lite::Regex::new(&format!("^{}$", pattern.replace('*', ".*"))).unwrap();
            prop_assert_eq!(fits(&pattern, &name), expression.is_match(&name));
        }
    }
}
