//! What a path means in the folders that `oc adm inspect`, must-gather and the Insights operator write.

use jiff::Timestamp;

use super::logs::LogName;
use crate::model::world::object::Kind;

const CLUSTER_SCOPED: &str = "cluster-scoped-resources";

/// One kind's place. The namespace is empty at cluster scope.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Folder {
    pub namespace: String,
    group: String,
    plural: String,
}

impl Folder {
    /// Any folder may happen to be called `namespaces`.
    pub fn fits(&self, kind: &Kind) -> bool {
        self.group == kind.group || self.group == "core" && kind.group.is_empty()
    }
}

#[derive(Debug, PartialEq, Eq)]
pub enum Place {
    List(Folder),
    Object(Folder),
    Log(LogName),
    Alerts,
    Timestamp,
    /// The file in which a must-gather image names itself.
    Version,
    Elsewhere,
}

pub fn place(path: &str) -> Place {
    let folder = |namespace: &str, group: &str, plural: &str| Folder {
        namespace: namespace.to_owned(),
        group: group.to_owned(),
        plural: plural.to_owned(),
    };
    match path.split('/').collect::<Vec<_>>()[..] {
        [.., "namespaces", namespace, "pods", pod, container, _, "logs", file] => {
            let is_previous = match file {
                "current.log" | "current.insecure.log" => false,
                "previous.log" | "previous.insecure.log" => true,
                _ => return Place::Elsewhere,
            };
            let [namespace, pod, container] = [namespace, pod, container].map(str::to_owned);
            Place::Log(LogName { namespace, pod, container, is_previous })
        }
        [.., "config", "pod", namespace, "logs", pod, file] => {
            let Some((container, run @ ("current.log" | "previous.log"))) = file.rsplit_once('_') else {
                return Place::Elsewhere;
            };
            let [namespace, pod, container] = [namespace, pod, container].map(str::to_owned);
            Place::Log(LogName { namespace, pod, container, is_previous: run == "previous.log" })
        }
        [.., "monitoring", "prometheus", "rules.json"] | [.., "monitoring" | "config", "alerts.json"] => {
            Place::Alerts
        }
        [.., "timestamp"] => Place::Timestamp,
        [.., "version"] => Place::Version,
        [.., CLUSTER_SCOPED, group, file] => Place::List(folder("", group, file)),
        [.., CLUSTER_SCOPED, group, plural, _] => Place::Object(folder("", group, plural)),
        [.., "namespaces", namespace, group, file] => Place::List(folder(namespace, group, file)),
        [.., "namespaces", namespace, group, plural, _] => Place::Object(folder(namespace, group, plural)),
        _ => Place::Elsewhere,
    }
}

/// The last time in a `timestamp` file, whose lines read `2026-03-01 12:00:00.5 +0100 CET m=+0.2`.
pub fn recorded_time(text: &str) -> Option<Timestamp> {
    let time = |line: &str| match line.split_whitespace().collect::<Vec<_>>()[..] {
        [day, time, offset, ..] => format!("{day}T{time}{offset}").parse().ok(),
        _ => line.trim().parse().ok(),
    };
    text.lines().filter_map(time).max()
}
