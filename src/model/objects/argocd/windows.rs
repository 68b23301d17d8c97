//! An AppProject's sync windows. A write to the Application bypasses the Argo CD server that checks them.

use jiff::{SignedDuration, Timestamp};
use serde::Deserialize;

use super::{AppProject, Application};
use crate::model::input::schedule;
use crate::model::world::object::or_default;

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct SyncWindow {
    kind: WindowKind,
    schedule: String,
    duration: String,
    time_zone: String,
    manual_sync: bool,
    and_operator: bool,
    #[serde(deserialize_with = "or_default")]
    applications: Vec<String>,
    #[serde(deserialize_with = "or_default")]
    namespaces: Vec<String>,
    #[serde(deserialize_with = "or_default")]
    clusters: Vec<String>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum WindowKind {
    Allow,
    Deny,
    #[default]
    #[serde(other)]
    Other,
}

impl AppProject {
    /// Why its windows forbid a manual sync now, if they do. Like Argo CD, a window that does not parse forbids it.
    pub fn forbids_sync(&self, app: &Application, now: Timestamp) -> Option<String> {
        let project = &self.metadata.name;
        let mut windows = Vec::new();
        for window in self.spec.sync_windows.iter().filter(|window| window.covers(app)) {
            let Some(is_open) = window.is_open(now) else {
                return Some(format!("the sync window {window} of project {project} cannot be understood"));
            };
            windows.push((window, is_open));
        }
        let of = |kind, is_open| {
            let alike =
                windows.iter().filter(move |(window, state)| (window.kind, *state) == (kind, is_open));
            alike.map(|(window, _)| window)
        };
        if of(WindowKind::Deny, true).chain(of(WindowKind::Allow, true)).next().is_some() {
            let window = of(WindowKind::Deny, true).find(|window| !window.manual_sync)?;
            return Some(format!("the sync window {window} of project {project} denies it"));
        }
        let window = of(WindowKind::Allow, false).find(|window| !window.manual_sync)?;
        Some(format!("it is outside the sync window {window} of project {project}"))
    }
}

impl SyncWindow {
    fn covers(&self, app: &Application) -> bool {
        let to = &app.destination;
        let selectors: [(_, &[&String]); 3] = [
            (&self.applications, &[&app.metadata.name]),
            (&self.namespaces, &[&to.namespace]),
            (&self.clusters, &[&to.server, &to.name]),
        ];
        let fits = |pattern: &String, names: &[&String]| {
            let is_match =
                |regex: regex_lite::Regex| names.iter().any(|name| !name.is_empty() && regex.is_match(name));
            pattern == "*" || regex_lite::Regex::new(&glob(pattern)).is_ok_and(is_match)
        };
        let given = selectors.iter().filter(|(patterns, _)| !patterns.is_empty());
        let answers: Vec<_> =
            given.map(|(patterns, names)| patterns.iter().any(|it| fits(it, names))).collect();
        answers.contains(&true) && !(self.and_operator && answers.contains(&false))
    }

    /// Argo CD takes an unknown zone for UTC, and counts the duration on the zone's wall clock.
    fn is_open(&self, now: Timestamp) -> Option<bool> {
        let earliest = now.checked_sub(self.duration.parse::<SignedDuration>().ok()?).ok()?;
        Some(schedule::next(&self.schedule, &self.time_zone, earliest)? <= now)
    }
}

impl std::fmt::Display for SyncWindow {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "\"{}\" for {}", self.schedule, self.duration)
    }
}

/// One of Argo CD's patterns as a regular expression. Its `*` also matches a slash.
pub(super) fn glob(pattern: &str) -> String {
    let plain = regex_lite::escape(pattern);
    let comma = if pattern.contains('{') { "|" } else { "," };
    #[rustfmt::skip]
    let signs = [
        (r"\*", ".*"), (r"\?", "."), (r"\[!", "[^"), (r"\[", "["), (r"\]", "]"), (r"\-", "-"),
        (r"\{", "("), (r"\}", ")"), (",", comma),
    ];
    format!("^{}$", signs.iter().fold(plain, |text, (sign, meaning)| text.replace(sign, meaning)))
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    /// At noon UTC on a Sunday in winter.
    fn forbids(windows: &[Value]) -> bool {
        let project = json!({"metadata": {"name": "p"}, "spec": {"syncWindows": windows}});
        let destination = json!({"server": "https://kubernetes.default.svc", "namespace": "shop"});
        let app = json!({"metadata": {"name": "web-1"}, "spec": {"destination": destination}});
        let (project, app) =
            (AppProject::deserialize(project).unwrap(), Application::deserialize(app).unwrap());
        project.forbids_sync(&app, "2026-03-01T12:00:00Z".parse().unwrap()).is_some()
    }

    fn window(kind: &str, schedule: &str, rest: Value) -> Value {
        let mut window =
            json!({"kind": kind, "schedule": schedule, "duration": "1h30m", "applications": ["*"]});
        window.as_object_mut().unwrap().extend(rest.as_object().cloned().unwrap_or_default());
        window
    }

    #[test]
    fn a_window_is_open_from_its_schedule_for_its_duration_in_its_zone() {
        for (schedule, zone, is_open) in [
            ("0 11 * * *", "", true),
            ("30 10 * * *", "", false),
            ("1 12 * * *", "", false),
            ("0 13 * * *", "Europe/Berlin", true),
            ("0 11 * * *", "Europe/Berlin", false),
            ("0 11 * * *", "Nowhere/Town", true),
            ("0 11 * * 1-5", "", false),
            ("0 11 ? * SUN", "", true),
            ("0 11 15 * 0", "", true),
            ("0 3/4 * * *", "", true),
        ] {
            let of = |kind| forbids(&[window(kind, schedule, json!({"timeZone": zone}))]);
            assert_eq!((of("deny"), of("allow")), (is_open, !is_open), "{schedule} {zone}");
        }
    }

    #[test]
    fn a_deny_wins_and_only_its_own_manual_sync_lifts_it() {
        let (open, shut, manual) = ("0 11 * * *", "0 3 * * *", || json!({"manualSync": true}));
        let plain = |kind, schedule| window(kind, schedule, Value::Null);
        assert!(forbids(&[plain("allow", open), plain("deny", open)]));
        assert!(forbids(&[window("deny", open, manual()), plain("deny", open)]));
        assert!(!forbids(&[window("deny", open, manual()), plain("allow", shut)]));
        assert!(!forbids(&[plain("allow", open), plain("allow", shut)]));
        assert!(!forbids(&[window("allow", shut, manual())]) && !forbids(&[]));
        assert!(forbids(&[plain("deny", "sometimes")]) && forbids(&[plain("allow", "sometimes")]));
    }

    #[test]
    fn a_window_covers_what_its_patterns_select() {
        for (selectors, covers) in [
            (json!({"applications": ["web-?"]}), true),
            (json!({"applications": ["{db,web}-[0-4]"]}), true),
            (json!({"applications": ["web-[!1]", "web", "web.1"]}), false),
            (json!({"applications": []}), false),
            (json!({"applications": ["db"], "namespaces": ["sh*"]}), true),
            (json!({"applications": ["db"], "namespaces": ["sh*"], "andOperator": true}), false),
            (json!({"clusters": ["https:*.svc"], "andOperator": true}), true),
        ] {
            assert_eq!(forbids(&[window("deny", "* * * * *", selectors.clone())]), covers, "{selectors}");
        }
    }
}
