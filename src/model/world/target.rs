//! The cluster that a session, a plan or a capture is about.

use serde::{Deserialize, Serialize};

/// Where a plan runs, and as whom. Empty fields mean that there is no cluster.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Target {
    pub context: String,
    pub server: String,
    pub user: String,
}
