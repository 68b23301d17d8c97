//! Asks whether a plan should do what it leaves undone by default.

use crate::app::install::Review;
use crate::cli::args::WriteFlags;
use crate::cli::output::Output;
use crate::cli::write::{can_ask, confirmed};
use crate::model::plans::plan::Confirmation;

/// The switch that the user has asked for. `--yes` answers no.
pub async fn wanted(review: &Review, flags: &WriteFlags, out: Output) -> Option<&'static str> {
    let extra = review.extra.as_ref().filter(|_| can_ask() && !flags.yes && !flags.dry_run)?;
    out.say(extra.lines.clone());
    confirmed(extra.question, &Confirmation::Key, out).await.then_some(extra.flag)
}
