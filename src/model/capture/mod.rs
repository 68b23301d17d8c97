//! Files that stand in for a cluster: where they came from, and the format of upkeel's own snapshots.

pub mod scrub;

use std::collections::{BTreeMap, BTreeSet};
use std::net::IpAddr;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::input::options::{ExpectedNode, Options};
use super::input::yaml::Problem;
use super::objects::k8s::discovery::ApiResource;
use super::text::utc;
use super::world::feed::Query;
use super::world::object::{Kind, ObjectRef};
use super::world::source::{Extent, SourceState};
use super::world::target::Target;

pub const INDEX_FILE: &str = "upkeel-snapshot.json";
/// As the path of `--from`.
pub const STANDARD_INPUT: &str = "-";
pub const VERSION: u32 = 1;
/// The field that marks a snapshot's lists, which hold only what the rules selected.
pub const PART_MARK: &str = "upkeelSnapshot";
pub const METADATA_MARK: &str = "metadataOnly";

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Form {
    Dump,
    /// Also what `oc adm inspect` writes.
    MustGather,
    Snapshot,
    #[strum(serialize = "Insights archive")]
    Insights,
}

/// What tells the time of capture.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum TimeSource {
    Recorded,
    FileTime,
    NewestObject,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Provenance {
    pub path: String,
    pub form: Form,
    pub captured: Timestamp,
    pub dated_by: TimeSource,
    pub skipped: Vec<Problem>,
    /// What was passed over in files that were read.
    pub notes: Vec<Problem>,
    /// The objects whose own status says that something is wrong.
    #[serde(skip)]
    pub failing: BTreeSet<ObjectRef>,
}

impl Provenance {
    pub fn summary(&self) -> String {
        let dating = match self.dated_by {
            TimeSource::Recorded => "",
            TimeSource::FileTime => " (the files' time)",
            TimeSource::NewestObject => " (the newest time in it)",
        };
        format!(
            "Offline and read-only: the {} {}, as of {}{dating}.",
            self.form,
            self.path,
            utc(self.captured)
        )
    }

    /// What the files cannot prove, and upkeel takes on trust.
    pub fn caveat(&self) -> Option<&'static str> {
        match self.form {
            Form::Dump => Some(
                "A list may have been selected by name or label, so an object that it lacks is named only \
                 as the cause of a failing status.",
            ),
            Form::Insights => Some(
                "It holds only a sample of the cluster, so it can show a fault but never that there is none.",
            ),
            Form::MustGather | Form::Snapshot => None,
        }
    }
}

/// A snapshot's index. The objects are in files beside it, one a kind.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Index {
    pub version: u32,
    pub captured: Timestamp,
    /// `None` if there was no cluster.
    pub target: Option<Target>,
    #[serde(default)]
    pub kubernetes_version: Option<String>,
    #[serde(default)]
    pub options: SavedOptions,
    pub listings: Vec<Listing>,
    /// Sources that are not Kubernetes lists, by name.
    pub sources: BTreeMap<String, SavedSource>,
    pub kinds: Vec<ApiResource>,
    /// Why `kinds` may lack some.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub kinds_gap: Option<Gap>,
}

/// One list that was asked of the cluster.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Listing {
    #[serde(flatten)]
    kind: Kind,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    namespace: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    labels: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    fields: Option<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    metadata_only: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub gap: Option<Gap>,
    /// It was answered from a dump's plain `List`.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub presumed: bool,
}

impl Listing {
    pub fn new(query: Query, gap: Option<Gap>, extent: Extent) -> Self {
        let Query { kind, namespace, labels, fields, metadata_only, .. } = query;
        Self { kind, namespace, labels, fields, metadata_only, gap, presumed: extent != Extent::Proven }
    }

    pub fn query(&self) -> Query {
        let Self { kind, namespace, labels, fields, metadata_only, .. } = self.clone();
        Query { namespace, labels, fields, metadata_only, ..Query::all(kind) }
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct SavedSource {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub gap: Option<Gap>,
    pub items: BTreeMap<String, Value>,
}

/// The state of a source that was not live.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "state", rename_all = "kebab-case")]
pub enum Gap {
    Stale { since: Timestamp, reason: String },
    Forbidden { reason: String },
    NotInstalled { reason: String },
    NotCollected { reason: String },
}

impl Gap {
    pub fn of(state: &SourceState) -> Option<Self> {
        let reason = super::text::redact::text(state.reason()).into_owned();
        Some(match state {
            SourceState::Live => return None,
            SourceState::Loading => Self::NotCollected { reason: "it was still loading".to_owned() },
            SourceState::Stale { since, .. } => Self::Stale { since: *since, reason },
            SourceState::Forbidden { .. } => Self::Forbidden { reason },
            SourceState::NotInstalled { .. } => Self::NotInstalled { reason },
            SourceState::NotCollected { .. } => Self::NotCollected { reason },
        })
    }

    pub fn state(gap: Option<&Self>) -> SourceState {
        match gap.cloned() {
            None => SourceState::Live,
            Some(Self::Stale { since, reason }) => SourceState::Stale { since, reason },
            Some(Self::Forbidden { reason }) => SourceState::Forbidden { reason },
            Some(Self::NotInstalled { reason }) => SourceState::NotInstalled { reason },
            Some(Self::NotCollected { reason }) => SourceState::NotCollected { reason },
        }
    }
}

/// The flags and settings that the findings depended on.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct SavedOptions {
    namespace: Option<String>,
    argocd_namespace: Option<String>,
    expected_nodes: Vec<(String, Option<IpAddr>)>,
    machine_networks: Vec<ipnet::IpNet>,
}

impl SavedOptions {
    pub fn of(options: &Options) -> Self {
        Self {
            namespace: options.namespace.clone(),
            argocd_namespace: options.argocd_namespace.clone(),
            expected_nodes: options.expected_nodes.iter().map(|node| (node.name.clone(), node.ip)).collect(),
            machine_networks: options.machine_networks.clone(),
        }
    }

    /// Today's flags win, or add to these.
    pub fn complete(&self, mut flags: Options) -> Options {
        let saved = self.clone();
        flags.namespace = flags.namespace.or(saved.namespace);
        flags.argocd_namespace = flags.argocd_namespace.or(saved.argocd_namespace);
        flags
            .expected_nodes
            .extend(saved.expected_nodes.into_iter().map(|(name, ip)| ExpectedNode { name, ip }));
        flags.machine_networks.extend(saved.machine_networks);
        flags
    }
}

/// Where a snapshot keeps a kind. Kinds come from the cluster, so they must not be able to change the path.
pub fn objects_file(kind: &Kind, metadata_only: bool) -> String {
    let name = format!("{}.{}", kind.kind, if kind.group.is_empty() { "core" } else { &kind.group });
    let name = name.replace(|c: char| !c.is_ascii_alphanumeric() && !".-".contains(c), "_");
    format!("{}/{name}.json", if metadata_only { "metadata" } else { "objects" })
}

/// The length that `oc adm inspect` has put in place of a Secret's value.
pub fn elided_length(value: &[u8]) -> Option<usize> {
    str::from_utf8(value).ok()?.strip_suffix(" bytes long")?.parse().ok()
}
