//! `check --watch`: a line for each finding that opens or closes.

use futures::future::join_all;
use jiff::SignedDuration;

use super::checked::name_of;
use crate::app::events::{Event, Tracker, Turn};
use crate::app::fleet::RETRY;
use crate::app::{Link, Session, Setup, View};
use crate::cli::output::Output;
use crate::model::findings::pane::Pane;
use crate::model::text::error::{Error, Exit, Result};
use crate::model::text::{Line, Tone};
use crate::model::world::source::SourceState;

/// How much can be read. Sources go stale and come back one by one, which is worth no line for each.
#[derive(PartialEq)]
enum Sight {
    Down,
    Stale,
    /// The sources that are forbidden, for instance.
    Lacking(Vec<String>),
}

impl Sight {
    fn of(view: &View) -> Self {
        let gaps = || view.pane(Pane::Findings).gaps();
        match view.link {
            Link::Down(_) => Self::Down,
            _ if gaps().any(|it| matches!(it.state, SourceState::Stale { .. })) => Self::Stale,
            _ => Self::Lacking(gaps().map(|it| it.name.clone()).collect()),
        }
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
        let has_no_target = super::has_no_target(&view) || view.options.needs_project && !view.has_project();
        if let Some(mistake) =
            doubt.clone().filter(|it| said.is_none() && (it.exit == Exit::Usage || has_no_target))
        {
            return Err(mistake);
        }
        let banner = view.pane(Pane::Findings).report.banner.clone();
        let state = (Sight::of(&view), banner.clone());
        if said.as_ref() != Some(&state) {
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
