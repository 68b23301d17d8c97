//! `check --watch`: a line for each finding that opens or closes.

use futures::future::join_all;
use jiff::SignedDuration;

use super::checked::name_of;
use crate::app::events::{Event, Tracker, Turn};
use crate::app::fleet::RETRY;
use crate::app::{Link, Session, Setup};
use crate::cli::output::Output;
use crate::model::findings::pane::Pane;
use crate::model::text::error::{Error, Exit, Result};
use crate::model::text::{Line, Tone};

/// What was last said of how much can be read.
struct Said {
    gaps: Vec<String>,
    is_down: bool,
    banner: Vec<Line>,
}

impl Said {
    /// In an outage the sources go and come back one by one, which is worth a line at each end only.
    fn is_news(&self, before: &Self) -> bool {
        let has_more_gaps = self.is_down || self.gaps.iter().any(|gap| !before.gaps.contains(gap));
        self.banner != before.banner
            || self.gaps.is_empty() != before.gaps.is_empty()
            || has_more_gaps && !before.is_down
    }
}

pub async fn one(setup: &Setup, out: Output) -> Result<Exit> {
    follow(setup, &mut Tracker::default(), out).await
}

async fn follow(setup: &Setup, tracker: &mut Tracker, out: Output) -> Result<Exit> {
    let session = Session::start(&Setup { keeps_notifying: true, ..setup.clone() }, Pane::Findings).await?;
    let (mut views, mut said) = (session.views(), None);
    loop {
        views.mark_unchanged();
        let view = session.settled().await;
        let doubt = view.doubt(Pane::Findings);
        if let Some(mistake) = doubt
            .clone()
            .filter(|it| said.is_none() && (it.exit == Exit::Usage || super::has_no_target(&view)))
        {
            return Err(mistake);
        }
        let gaps: Vec<_> = view.pane(Pane::Findings).gaps().map(|it| it.name.clone()).collect();
        let banner = view.pane(Pane::Findings).report.banner.clone();
        let state = Said { gaps, is_down: matches!(view.link, Link::Down(_)), banner: banner.clone() };
        if said.as_ref().is_none_or(|said| state.is_news(said)) {
            let name = name_of(&view.target);
            let line = match doubt {
                Some(doubt) => Line::check(Tone::Warn, format!("{name}: cannot tell: {doubt}")),
                None => Line::toned(Tone::Dim, format!("Watching {name}. Everything can be read.")),
            };
            out.say([line].into_iter().chain(banner));
            said = Some(state);
        }
        for event in tracker.take(&view, SignedDuration::ZERO) {
            out.record(event.json(), line(&event));
        }
        views.changed().await.map_err(|_| Error::failed("the watch has ended"))?;
    }
}

pub async fn many(setups: Vec<Setup>, out: Output) -> Result<Exit> {
    let watch = async |setup: Setup| {
        let mut tracker = Tracker::default();
        while let Err(error) = follow(&setup, &mut tracker, out).await {
            let view = setup.view_of_failure(error);
            for event in tracker.take(&view, SignedDuration::ZERO) {
                out.record(event.json(), line(&event));
            }
            out.say(setup.notify_once(&view).await);
            tokio::time::sleep(RETRY).await;
        }
    };
    join_all(setups.into_iter().map(|setup| Box::pin(watch(setup)))).await;
    Ok(Exit::Done)
}

fn line(event: &Event) -> Line {
    let tone = if event.turn == Turn::Closed { Tone::Good } else { event.told.severity.tone() };
    Line::toned(Tone::Dim, format!("{:.0} {} ", event.time, event.context))
        .and(tone, format!("{} {}", event.turn, event.told.severity))
        .join(format!(" {}: {}", event.id, event.summary()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_outage_is_said_at_its_ends_and_a_new_gap_when_it_opens() {
        let states =
            [("", false), ("a", true), ("ab", true), ("b", false), ("", false), ("a", false), ("ab", false)];
        let states = states.map(|(gaps, is_down)| Said {
            gaps: gaps.chars().map(String::from).collect(),
            is_down,
            banner: Vec::new(),
        });
        let news: Vec<_> = states.windows(2).map(|pair| pair[1].is_news(&pair[0])).collect();
        assert_eq!(news, [true, false, false, true, true, true]);
    }
}
