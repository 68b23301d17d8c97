//! How one cluster of the fleet stands.

use std::sync::Arc;

use crate::app::{Link, View};
use crate::client::kube::LOG_IN_AGAIN;
use crate::model::findings::finding::Severity;
use crate::model::findings::pane::Pane;
use crate::model::table::summary::Expiry;
use crate::model::text::error::{Error, Exit, Result};
use crate::model::world::target::Target;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum State {
    Connecting,
    Loading,
    Live,
    /// It answers, but not everything could be read.
    Incomplete(Error),
    NeedsLogin(Error),
    Unreachable(Error),
    /// Its entry in the kubeconfig is broken.
    Unusable(Error),
}

impl State {
    fn of(view: &View) -> Self {
        match &view.link {
            Link::Down(error) if error.remedy.as_deref() == Some(LOG_IN_AGAIN) => {
                Self::NeedsLogin(error.clone())
            }
            Link::Down(error) => Self::Unreachable(error.clone()),
            Link::Connecting => Self::Connecting,
            _ if !view.is_settled() => Self::Loading,
            _ => view.doubt(Pane::Findings).map_or(Self::Live, Self::Incomplete),
        }
    }

    pub fn problem(&self) -> Option<&Error> {
        match self {
            Self::Connecting | Self::Loading | Self::Live => None,
            Self::Incomplete(error)
            | Self::NeedsLogin(error)
            | Self::Unreachable(error)
            | Self::Unusable(error) => Some(error),
        }
    }

    /// Whether what is known of it is from before it stopped answering.
    pub fn is_cut_off(&self) -> bool {
        matches!(self, Self::NeedsLogin(_) | Self::Unreachable(_) | Self::Unusable(_))
    }
}

#[derive(Debug, Clone)]
pub struct Standing {
    pub target: Target,
    pub is_readonly: bool,
    pub state: State,
    /// An empty one until there is a session.
    pub view: Arc<View>,
}

impl Standing {
    pub(super) fn of(target: Target, is_readonly: bool, view: Option<Result<Arc<View>>>) -> Self {
        let (state, view) = match view {
            None => (State::Connecting, Arc::default()),
            Some(Ok(view)) => (State::of(&view), view),
            // Connecting sends no request, so what is no fault of the kubeconfig is the plugin's.
            Some(Err(error)) if error.exit == Exit::CannotTell => (State::NeedsLogin(error), Arc::default()),
            Some(Err(error)) => (State::Unusable(error), Arc::default()),
        };
        Self { target, is_readonly, state, view }
    }

    pub fn count(&self, severity: Severity) -> usize {
        self.view.findings().iter().filter(|finding| finding.severity == severity).count()
    }

    pub fn muted(&self) -> usize {
        self.view.all_findings().len() - self.view.findings().len()
    }

    pub fn pending_csrs(&self) -> usize {
        pending_csrs(&self.view)
    }

    pub fn next_expiry(&self) -> Option<&Expiry> {
        self.view.pane(Pane::Cluster).report.summary.expiries.first()
    }
}

fn pending_csrs(view: &View) -> usize {
    view.pane(Pane::Csr).report.badge.map_or(0, |(_, waiting)| waiting)
}

/// Whether the fleet screen would show the two differently. Most changes in a cluster do not reach it.
pub(super) fn differ(a: &View, b: &View) -> bool {
    State::of(a) != State::of(b)
        || a.all_findings() != b.all_findings()
        || a.pane(Pane::Findings).report.banner != b.pane(Pane::Findings).report.banner
        || a.platform != b.platform
        || pending_csrs(a) != pending_csrs(b)
        || a.pane(Pane::Cluster).report.summary != b.pane(Pane::Cluster).report.summary
}

/// The context's name. For one that `oc` made, as `shop/api-lab-example-com:6443/admin`, the cluster's domain.
pub fn short_name(target: &Target) -> &str {
    let place = target.server.rsplit("://").next().unwrap_or_default();
    let is_made = target.context.split('/').nth(1).is_some_and(|cluster| {
        cluster.trim_end_matches(":443") == place.trim_end_matches(":443").replace('.', "-")
    });
    if is_made { place.trim_start_matches("api.").trim_end_matches(":6443") } else { &target.context }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_name_that_oc_made_is_shortened() {
        for (context, server, name) in [
            (
                "shop/api-lab-example-com:6443/kube:admin",
                "https://api.lab.example.com:6443",
                "lab.example.com",
            ),
            ("shop/k8s-example-com:443/me", "https://k8s.example.com", "k8s.example.com"),
            ("shop/127-0-0-1:7443/me", "https://127.0.0.1:7443", "127.0.0.1:7443"),
            ("team/prod/eu", "https://api.lab.example.com:6443", "team/prod/eu"),
            ("lab", "", "lab"),
        ] {
            let target = Target { context: context.into(), server: server.into(), user: String::new() };
            assert_eq!(short_name(&target), name);
        }
    }
}
