//! Keeps one stream open for each chosen container, as pods come, go and restart.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use futures::stream::{self, AbortHandle, BoxStream, SelectAll, StreamExt};
use jiff::Timestamp;
use tokio::sync::watch;

use super::pods::{self, Container, State};
use crate::client::kube::{ApiResult, Cluster, Lines};
use crate::model::logs::{Entry, Log, LogRequest, Origin, Reader, Subject};
use crate::model::text::count;
use crate::model::text::error::Result;

const POD_POLL: Duration = Duration::from_secs(2);
const MOST_STREAMS: usize = 40;
/// Shared among the containers.
const FIRST_LINES: usize = 5000;

enum Event {
    Pods(Result<Vec<Container>>),
    /// From the stream with this number.
    Stream(u64, Piece),
}

enum Piece {
    Opened,
    Text(String),
    Ended(ApiResult<()>),
}

enum Link {
    Opening(u64, AbortHandle),
    Open(u64, AbortHandle),
    /// Read to its end. There is more only if the container runs, or has changed.
    Drained,
    Wanted,
}

struct Tail {
    /// As it was when the stream was last asked for.
    container: Container,
    /// As it was at the last look.
    seen: Container,
    reader: Reader,
    link: Link,
    is_listed: bool,
}

struct Follower {
    cluster: Cluster,
    request: LogRequest,
    log: watch::Sender<Log>,
    tails: BTreeMap<Arc<Origin>, Tail>,
    events: SelectAll<BoxStream<'static, Event>>,
    opened: u64,
}

pub async fn follow(cluster: Cluster, request: LogRequest, log: watch::Sender<Log>) {
    let events = stream::select_all([polls(cluster.clone(), request.subject.clone())]);
    let mut follower = Follower { cluster, request, log, tails: BTreeMap::new(), events, opened: 0 };
    while let Some(event) = follower.events.next().await {
        match event {
            Event::Pods(Ok(containers)) => follower.adopt(containers),
            Event::Pods(Err(error)) => follower.lose_sight(error.to_string()),
            Event::Stream(number, piece) => follower.receive(number, piece),
        }
        // A flood always has more ready, and the watchers share this thread.
        tokio::task::yield_now().await;
    }
}

fn polls(cluster: Cluster, subject: Subject) -> BoxStream<'static, Event> {
    let poll = async |(cluster, subject, pause): (Cluster, Subject, Duration)| {
        tokio::time::sleep(pause).await;
        Some((Event::Pods(pods::containers(&cluster, &subject).await), (cluster, subject, POD_POLL)))
    };
    stream::unfold((cluster, subject, Duration::ZERO), poll).boxed()
}

impl Follower {
    fn adopt(&mut self, containers: Vec<Container>) {
        let origins = containers.iter().map(|container| container.origin.clone()).collect();
        let mut chosen = containers;
        chosen.retain(|container| self.request.choice.includes(&container.origin));
        let all = chosen.len();
        chosen.retain(|container| !self.request.is_previous || container.restarts > 0);
        let trouble = match chosen.len() {
            0 if all == 0 => Some("there is no such pod now".to_owned()),
            0 => Some("no container here has restarted, so there is no previous run".to_owned()),
            n if n > MOST_STREAMS => {
                Some(format!("not read: {}. Choose one", count(n - MOST_STREAMS, "more container")))
            }
            _ => None,
        };
        chosen.truncate(MOST_STREAMS);

        // A pod that has gone keeps its stream until that ends, for its last words.
        for (origin, tail) in &mut self.tails {
            tail.is_listed = chosen.iter().any(|container| container.origin == *origin);
        }
        self.tails.retain(|_, tail| tail.is_listed || matches!(tail.link, Link::Open(..)));
        let lines = FIRST_LINES / chosen.len().max(1);
        chosen.into_iter().for_each(|container| self.attend(container, lines));
        self.edit(|log, tails| {
            log.containers = Some(origins);
            log.troubles.retain(|origin, _| origin.as_ref().is_some_and(|origin| tails.contains_key(origin)));
            log.troubles.extend(trouble.map(|trouble| (None, trouble)));
            let speakers = log.entries().iter().map(|entry| &entry.origin).chain(tails.keys());
            let speakers: std::collections::BTreeSet<_> = speakers.collect();
            log.speakers = speakers.into_iter().cloned().collect();
        });
    }

    fn attend(&mut self, container: Container, first_lines: usize) {
        let origin = container.origin.clone();
        let tail = self.tails.entry(origin.clone()).or_insert_with(|| Tail {
            container: container.clone(),
            seen: container.clone(),
            reader: Reader::new(origin.clone()),
            link: Link::Wanted,
            is_listed: true,
        });
        if let Some(news) = container.news_since(&std::mem::replace(&mut tail.seen, container.clone())) {
            // An open stream may have reached the new run already.
            let remark = tail.reader.remark(news);
            let at = container.started.filter(|_| matches!(tail.link, Link::Open(..))).or(remark.at);
            self.log.send_modify(|log| log.add(vec![Entry { at, ..remark }]));
        }
        let (is_new_run, is_previous) =
            (container.news_since(&tail.container).is_some(), self.request.is_previous);
        match (&tail.link, &container.state) {
            (Link::Opening(..) | Link::Open(..), _) => return,
            (_, State::Waiting(reason)) if container.restarts == 0 => {
                let trouble = format!("not started: {reason}");
                return self.log.send_modify(|log| drop(log.troubles.insert(Some(origin), trouble)));
            }
            (Link::Drained, state) if !is_new_run && (is_previous || *state != State::Running) => return,
            _ => {}
        }
        let parameters = parameters(&origin, is_previous, tail.reader.resume(), first_lines);
        let (pieces, handle) = stream::abortable(pieces(self.cluster.clone(), container.clone(), parameters));
        self.opened += 1;
        let number = self.opened;
        (tail.container, tail.link) = (container, Link::Opening(number, handle));
        self.events.push(pieces.map(move |piece| Event::Stream(number, piece)).boxed());
    }

    /// A stream on a dead connection stays quiet, so each is opened again once the pods can be read.
    fn lose_sight(&mut self, trouble: String) {
        for tail in self.tails.values_mut() {
            if let Link::Opening(_, handle) | Link::Open(_, handle) = &tail.link {
                handle.abort();
                tail.link = Link::Wanted;
            }
        }
        self.edit(|log, _| log.troubles = [(None, trouble)].into());
    }

    fn receive(&mut self, number: u64, piece: Piece) {
        let found = self.tails.values_mut().find_map(|tail| match &tail.link {
            Link::Opening(own, handle) | Link::Open(own, handle) if *own == number => {
                Some((handle.clone(), tail))
            }
            _ => None,
        });
        let Some((handle, tail)) = found else { return };
        let (origin, trouble) = (
            Some(tail.container.origin.clone()),
            match piece {
                Piece::Text(text) => {
                    let entries = tail.reader.read(&text);
                    return self.log.send_modify(|log| log.add(entries));
                }
                Piece::Opened => {
                    tail.link = Link::Open(number, handle);
                    None
                }
                Piece::Ended(result) => {
                    tail.link = if result.is_ok() { Link::Drained } else { Link::Wanted };
                    result.err().map(|error| error.to_string())
                }
            },
        );
        self.edit(|log, _| match trouble {
            Some(trouble) => drop(log.troubles.insert(origin, trouble)),
            None => drop(log.troubles.remove(&origin)),
        });
    }

    fn edit(&self, edit: impl FnOnce(&mut Log, &BTreeMap<Arc<Origin>, Tail>)) {
        let is_open = |tail: &&Tail| matches!(tail.link, Link::Opening(..) | Link::Open(..));
        self.log.send_modify(|log| {
            edit(log, &self.tails);
            log.open_streams = self.tails.values().filter(is_open).count();
        });
    }
}

fn parameters(origin: &Origin, is_previous: bool, since: Option<Timestamp>, first_lines: usize) -> String {
    let mut pairs = url::form_urlencoded::Serializer::new(String::new());
    pairs.append_pair("container", &origin.container).append_pair("timestamps", "true");
    pairs.append_pair(if is_previous { "previous" } else { "follow" }, "true");
    match since {
        Some(since) => pairs.append_pair("sinceTime", &since.strftime("%Y-%m-%dT%H:%M:%SZ").to_string()),
        None => pairs.append_pair("tailLines", &first_lines.to_string()),
    };
    pairs.finish()
}

fn pieces(cluster: Cluster, container: Container, parameters: String) -> BoxStream<'static, Piece> {
    let open = async move {
        let path = format!("{}/log?{parameters}", cluster.path(&container.pod).await?);
        cluster.lines(&path, "*/*").await
    };
    let read = |opened: ApiResult<_>| match opened {
        Err(error) => stream::iter([Piece::Ended(Err(error))]).boxed(),
        Ok(lines) => stream::iter([Piece::Opened]).chain(stream::unfold(Some(lines), next_piece)).boxed(),
    };
    stream::once(open).flat_map(read).boxed()
}

async fn next_piece(lines: Option<Lines>) -> Option<(Piece, Option<Lines>)> {
    let mut lines = lines?;
    Some(match lines.next().await {
        Ok(Some(text)) => (Piece::Text(text), Some(lines)),
        end => (Piece::Ended(end.map(drop)), None),
    })
}
