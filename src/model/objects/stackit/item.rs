//! What all kinds of STACKIT resource have in common.

use std::fmt;
use std::net::IpAddr;

use serde::{Deserialize, Serialize};

use super::{
    Balancer, Bucket, CredentialsGroup, Image, NAME_LABEL, Network, Owner, PublicIp, RecordSet,
    SecurityGroup, Server, State, Volume, Zone,
};
use crate::model::world::object::{Kind, ObjectRef};

pub(super) const GROUP: &str = "stackit.cloud";

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::IntoStaticStr,
)]
pub enum CloudKind {
    Server,
    LoadBalancer,
    RecordSet,
    Zone,
    #[serde(rename = "PublicIP")]
    #[strum(serialize = "PublicIP")]
    PublicIp,
    Network,
    SecurityGroup,
    Image,
    Volume,
    Bucket,
    CredentialsGroup,
}

impl CloudKind {
    pub fn named(self, name: &str) -> ObjectRef {
        Kind::new(GROUP, self.into()).named(name)
    }

    /// Buckets and credentials groups take neither a label nor a note, so a digest in the name marks ours.
    pub fn is_marked(self) -> bool {
        !matches!(self, Self::Bucket | Self::CredentialsGroup)
    }

    /// The kind in a sentence.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Server => "server",
            Self::LoadBalancer => "load balancer",
            Self::RecordSet => "record set",
            Self::Zone => "zone",
            Self::PublicIp => "public IP",
            Self::Network => "network",
            Self::SecurityGroup => "security group",
            Self::Image => "image",
            Self::Volume => "volume",
            Self::Bucket => "bucket",
            Self::CredentialsGroup => "credentials group",
        }
    }
}

/// The very resource that was seen, not a later one of the same name.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Item {
    pub kind: CloudKind,
    pub name: String,
    /// Balancers and buckets have only their names.
    pub id: String,
    /// A record set's zone.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub zone: String,
    /// The cluster that upkeel created it for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub owner: Option<Owner>,
}

impl fmt::Display for Item {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.kind.noun(), self.name)
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Summary {
    pub item: Item,
    /// The name under which an install would create it. `None` for what could never be in its way.
    pub slot: Option<String>,
    /// `None` for kinds that are ready as soon as they exist.
    pub state: Option<State>,
    pub faults: Vec<String>,
    /// Whether the faults are only those of [`Balancer::has_silent_targets`].
    pub has_silent_targets: bool,
    pub address: Option<IpAddr>,
}

impl Summary {
    fn new(kind: CloudKind, name: &str, id: &str, owner: Option<Owner>) -> Self {
        let item = Item { kind, name: name.to_owned(), id: id.to_owned(), zone: String::new(), owner };
        Self {
            item,
            slot: Some(name.to_owned()),
            state: None,
            faults: Vec::new(),
            has_silent_targets: false,
            address: None,
        }
    }

    /// An old error message can outlast the failure, so it counts only beside a failed state.
    fn in_state(self, state: &State, error: &str) -> Self {
        let fault = state.has_failed().then(|| if error.is_empty() { &state.0 } else { error }.to_owned());
        Self { state: Some(state.clone()), faults: fault.into_iter().collect(), ..self }
    }

    /// The faults of the resource itself.
    pub fn failures(&self) -> &[String] {
        if self.has_silent_targets { &[] } else { &self.faults }
    }

    /// A balancer's targets cannot answer before the records that lead to it exist, so it is ready without them.
    pub fn is_ready(&self) -> bool {
        if self.has_silent_targets {
            return self.address.is_some() && !self.is_leaving();
        }
        self.faults.is_empty() && self.state.as_ref().is_none_or(State::is_ready)
    }

    pub fn is_leaving(&self) -> bool {
        self.state.as_ref().is_some_and(State::is_leaving)
    }

    pub fn state_name(&self) -> &str {
        self.state.as_ref().map_or("", |state| &state.0)
    }
}

pub trait Resource {
    fn summary(&self) -> Summary;

    fn item(&self) -> Item {
        self.summary().item
    }

    fn reference(&self) -> ObjectRef {
        let item = self.item();
        item.kind.named(&item.name)
    }
}

impl Resource for Server {
    fn summary(&self) -> Summary {
        let summary = Summary::new(CloudKind::Server, &self.name, &self.id, self.labels.owner());
        Summary {
            address: self.ips().first().copied(),
            ..summary.in_state(&self.status, &self.error_message)
        }
    }
}

impl Resource for Balancer {
    fn summary(&self) -> Summary {
        let summary = Summary::new(CloudKind::LoadBalancer, &self.name, &self.name, self.labels.owner());
        let mut summary = Summary { address: self.address(), ..summary.in_state(&self.status, "") };
        if !self.errors.is_empty() {
            (summary.faults, summary.has_silent_targets) = (self.error_texts(), self.has_silent_targets());
        }
        summary
    }
}

impl Resource for RecordSet {
    fn summary(&self) -> Summary {
        let summary =
            Summary::new(CloudKind::RecordSet, &self.host(), &self.id, Owner::from_note(&self.comment));
        let mut summary = summary.in_state(&self.state, &self.error);
        summary.item.zone.clone_from(&self.zone_id);
        summary.slot.take_if(|_| !matches!(self.r#type.as_str(), "A" | "CNAME"));
        summary
    }
}

impl Resource for Zone {
    fn summary(&self) -> Summary {
        Summary::new(CloudKind::Zone, &self.domain(), &self.id, Owner::from_note(&self.description))
            .in_state(&self.state, &self.error)
    }
}

impl Resource for PublicIp {
    fn summary(&self) -> Summary {
        let summary = Summary::new(CloudKind::PublicIp, &self.name(), &self.id, self.labels.owner());
        Summary { slot: self.labels.get(NAME_LABEL).map(str::to_owned), address: self.ip, ..summary }
    }
}

impl Resource for Network {
    fn summary(&self) -> Summary {
        Summary::new(CloudKind::Network, &self.name, &self.id, self.labels.owner()).in_state(&self.status, "")
    }
}

impl Resource for SecurityGroup {
    fn summary(&self) -> Summary {
        Summary::new(CloudKind::SecurityGroup, &self.name, &self.id, self.labels.owner())
    }
}

impl Resource for Image {
    fn summary(&self) -> Summary {
        Summary::new(CloudKind::Image, &self.name, &self.id, self.labels.owner()).in_state(&self.status, "")
    }
}

impl Resource for Volume {
    fn summary(&self) -> Summary {
        let name = if self.name.is_empty() { &self.id } else { &self.name };
        Summary::new(CloudKind::Volume, name, &self.id, self.labels.owner()).in_state(&self.status, "")
    }
}

impl Resource for Bucket {
    fn summary(&self) -> Summary {
        Summary::new(CloudKind::Bucket, &self.name, &self.name, None)
    }
}

impl Resource for CredentialsGroup {
    fn summary(&self) -> Summary {
        Summary::new(CloudKind::CredentialsGroup, &self.display_name, &self.credentials_group_id, None)
    }
}
