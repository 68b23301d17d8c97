//! What a log viewer asks for, and the bounded log that it gets.

mod reader;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, VecDeque};
use std::fmt;
use std::sync::Arc;

use jiff::Timestamp;

pub use self::reader::Reader;
use super::objects::k8s::pod::LogQuery;
use super::world::object::{Kind, ObjectRef};

pub const MOST_LINES: usize = 20_000;
pub const MOST_BYTES: usize = 8 << 20;

/// Whether objects of this kind are pods, or select some.
pub fn has_logs(kind: &Kind) -> bool {
    matches!(
        (&*kind.group, &*kind.kind),
        ("", "Pod" | "Service" | "ReplicationController")
            | ("apps", "Deployment" | "DaemonSet" | "StatefulSet" | "ReplicaSet")
            | ("batch", "Job")
            | ("apps.openshift.io", "DeploymentConfig")
    )
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Subject {
    Labels(LogQuery),
    /// One of a kind that [`has_logs`].
    Object(ObjectRef),
}

impl From<LogQuery> for Subject {
    fn from(query: LogQuery) -> Self {
        Self::Labels(query)
    }
}

impl From<ObjectRef> for Subject {
    fn from(object: ObjectRef) -> Self {
        Self::Object(object)
    }
}

impl fmt::Display for Subject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Labels(query) => write!(f, "{} in {}", query.labels, query.namespace),
            Self::Object(object) => object.fmt(f),
        }
    }
}

/// Which of the subject's containers to read.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub enum Choice {
    #[default]
    All,
    /// The container of this name in every pod.
    Container(String),
    Pod(String),
}

impl Choice {
    pub fn includes(&self, origin: &Origin) -> bool {
        match self {
            Self::All => true,
            Self::Container(name) => *name == origin.container,
            Self::Pod(name) => *name == origin.pod,
        }
    }
}

impl fmt::Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::All => f.write_str("all containers"),
            Self::Container(name) => write!(f, "container {name}"),
            Self::Pod(name) => write!(f, "pod {name}"),
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct LogRequest {
    pub subject: Subject,
    pub choice: Choice,
    /// The run before each container's last restart.
    pub is_previous: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Origin {
    pub pod: String,
    pub container: String,
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.pod, self.container)
    }
}

#[derive(Debug, PartialEq, Eq)]
pub struct Entry {
    pub origin: Arc<Origin>,
    /// It never goes back within one container, so sorting by it keeps each container's order.
    pub at: Option<Timestamp>,
    /// Redacted, and free of control characters.
    pub text: String,
    /// upkeel's own remark, such as that the container restarted.
    pub is_remark: bool,
}

/// The newest lines of several containers, in the order of their times.
#[derive(Debug, Clone, Default)]
pub struct Log {
    entries: VecDeque<Arc<Entry>>,
    bytes: usize,
    /// How many lines have arrived, dropped ones included.
    pub received: usize,
    /// Every container of the subject, chosen or not. `None` until the pods are known.
    pub containers: Option<Vec<Arc<Origin>>>,
    /// The containers that lines have come from, or may.
    pub speakers: Vec<Arc<Origin>>,
    /// Why something is not being read. The key is `None` for what concerns the whole log.
    pub troubles: BTreeMap<Option<Arc<Origin>>, String>,
    pub open_streams: usize,
}

impl Log {
    pub fn entries(&self) -> &VecDeque<Arc<Entry>> {
        &self.entries
    }

    pub fn dropped(&self) -> usize {
        self.received - self.entries.len()
    }

    /// `batch` is from one container.
    pub fn add(&mut self, batch: Vec<Entry>) {
        let Some(first) = batch.first() else { return };
        let place = self.entries.partition_point(|entry| entry.at <= first.at);
        let is_late = place < self.entries.len();
        self.received += batch.len();
        self.bytes += batch.iter().map(|entry| entry.text.len()).sum::<usize>();
        self.entries.extend(batch.into_iter().map(Arc::new));
        if is_late {
            self.entries.make_contiguous()[place..].sort_by_key(|entry| entry.at);
        }
        while self.entries.len() > MOST_LINES || self.bytes > MOST_BYTES {
            self.bytes -= self.entries.pop_front().map_or(self.bytes, |oldest| oldest.text.len());
        }
    }

    /// Every container, then each container's name, then each pod, where there is more than one.
    pub fn choices(&self) -> Vec<Choice> {
        let distinct = |choice: fn(&Origin) -> Choice| {
            let mut choices = Vec::new();
            for choice in self.containers.iter().flatten().map(|origin| choice(origin)) {
                if !choices.contains(&choice) {
                    choices.push(choice);
                }
            }
            if choices.len() > 1 { choices } else { Vec::new() }
        };
        let containers = distinct(|origin| Choice::Container(origin.container.clone()));
        [vec![Choice::All], containers, distinct(|origin| Choice::Pod(origin.pod.clone()))].concat()
    }
}
