//! Changes to a service account. It is addressed by name, since its address is only known once it exists.

use serde::{Deserialize, Serialize};

use crate::model::plans::op::describe::{added, removed};
use crate::model::text::Line;
use crate::model::world::object::ObjectRef;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "action", rename_all = "kebab-case")]
pub enum AccountChange {
    Create,
    Grant {
        role: String,
    },
    /// The Secret exists by then. The key goes straight into it, and nowhere else.
    IssueKey {
        secret: ObjectRef,
        field: String,
    },
    RevokeKey {
        id: String,
    },
    /// Takes the role away first. Refused if the account has a key, a token or another role by then.
    Delete {
        role: String,
    },
    /// Deletes the account with these roles and keys. Refused if it has gained another by then.
    DeleteWhole {
        email: String,
        roles: Vec<String>,
        keys: Vec<String>,
    },
}

impl AccountChange {
    pub fn is_irreversible(&self) -> bool {
        matches!(self, Self::RevokeKey { .. } | Self::Delete { .. } | Self::DeleteWhole { .. })
    }

    pub(super) fn diff(&self, name: &str) -> Vec<Line> {
        match self {
            Self::Create | Self::Grant { .. } => Vec::new(),
            Self::IssueKey { field, .. } => vec![added(format!("data.{field}: the new key"))],
            Self::RevokeKey { id } => vec![removed(format!("key {id}"))],
            Self::Delete { role } => vec![removed(format!("service account {name}, with its role {role}"))],
            Self::DeleteWhole { email, roles, keys } => [removed(format!("service account {email}"))]
                .into_iter()
                .chain(roles.iter().map(|role| removed(format!("role {role}"))))
                .chain(keys.iter().map(|id| removed(format!("key {id}"))))
                .collect(),
        }
    }

    /// The verb and arguments of the `stackit` command.
    pub(super) fn command(&self, name: &str) -> (&'static str, Vec<String>) {
        let email = format!("<email of {name}>");
        let (verb, args): (_, &[&str]) = match self {
            Self::Create => ("service-account create", &["--name", name]),
            Self::Grant { role } => ("project member add", &[&email, "--role", role]),
            Self::IssueKey { .. } => ("service-account key create", &["--email", &email]),
            Self::RevokeKey { id } => ("service-account key delete", &[id, "--email", &email]),
            Self::Delete { .. } => ("service-account delete", &[&email]),
            Self::DeleteWhole { email, .. } => ("service-account delete", &[email]),
        };
        (verb, args.iter().map(|&arg| arg.to_owned()).collect())
    }
}
