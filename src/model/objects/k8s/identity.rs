//! What the API server says of itself and of the user.

use crate::model::world::feed::Feed;

/// Who the server takes the user for, and its Kubernetes version. One item.
pub fn feed() -> Feed<Identity> {
    Feed::external("identity")
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Identity {
    pub user: Option<String>,
    pub kubernetes_version: Option<String>,
}
