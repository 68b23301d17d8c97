//! When the bell is due: a new CSR waits, or an install has ended.

use jiff::{SignedDuration, Timestamp};

use super::jobs::Reply;
use super::model::Msg;
use super::screens::install::work::Answer;
use crate::model::findings::pane::Pane;

/// Nodes join in waves, and one ring is enough for a wave.
const QUIET: SignedDuration = SignedDuration::from_secs(5);

#[derive(Default)]
pub struct Bell {
    /// Unknown until the CSRs have loaded, since what waited before the start is no news.
    waiting: Option<usize>,
    rung: Option<Timestamp>,
}

impl Bell {
    pub fn is_due(&mut self, message: &Msg, now: Timestamp) -> bool {
        match message {
            Msg::View(view) => {
                let csrs = view.pane(Pane::Csr);
                if self.waiting.is_none() && (csrs.sources.is_empty() || csrs.is_loading()) {
                    return false;
                }
                let waiting = csrs.report.badge.map_or(0, |(_, waiting)| waiting);
                let is_due = self.waiting.replace(waiting).is_some_and(|before| waiting > before)
                    && self.rung.is_none_or(|rung| now.duration_since(rung) >= QUIET);
                self.rung = is_due.then_some(now).or(self.rung);
                is_due
            }
            Msg::Reply(_, reply) => matches!(reply, Reply::Install(Answer::Ended(_))),
            _ => false,
        }
    }
}
