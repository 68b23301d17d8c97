//! Argo CD's Applications and repository credentials.

mod application;
mod failure;
mod repo_url;

pub use application::{APPLICATION, AppSource, Application, REFRESH, Role, applications};
pub use failure::{Failure, Fault};
pub use repo_url::RepoUrl;
