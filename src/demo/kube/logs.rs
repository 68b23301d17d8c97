//! A pod's log, as a kubelet serves it: what the scenario wrote, then a health check every few seconds.

use std::{convert::Infallible, sync::Arc, time::Duration};

use axum::{
    body::Body,
    response::{IntoResponse, Response},
};
use futures::{StreamExt, stream};
use jiff::{SignedDuration, Timestamp};
use serde_json::Value;

use super::{Failure, Request};
use crate::demo::{World, json::Fields};

const POLL: Duration = Duration::from_millis(200);
const BEAT_SECONDS: i64 = 3;
/// Health checks from before the request, so that a first screen is not empty.
const EARLIER_BEATS: i64 = 3;

struct Tail {
    world: Arc<World>,
    pod: Arc<Value>,
    has_times: bool,
    /// How many of the scenario's lines have been taken.
    taken: usize,
    last_beat: i64,
}

pub fn serve(world: Arc<World>, request: &Request) -> Result<Response, Failure> {
    let pod = (world.store.get("Pod", &request.namespace, &request.name))
        .ok_or_else(|| Failure::not_found("pods", &request.name))?;
    let (name, containers) = (request.parameter("container"), pod.items("/spec/containers"));
    if !name.is_empty()
        && !containers.iter().chain(pod.items("/spec/initContainers")).any(|own| own["name"] == name)
    {
        return Err(Failure::bad_request(format!("container {name} is not valid for pod {}", pod.name())));
    }
    if request.flag("previous") {
        let message = format!("previous terminated container \"{name}\" in pod \"{}\" not found", pod.name());
        return Err(Failure::bad_request(message));
    }
    let last_beat = Timestamp::now().as_second() / BEAT_SECONDS - EARLIER_BEATS;
    let mut tail = Tail { world, pod, has_times: request.flag("timestamps"), taken: 0, last_beat };
    let mut lines = tail.fresh();
    let since: Option<Timestamp> = request.parameter("sinceTime").parse().ok();
    lines.retain(|(at, _)| Some(*at) >= since);
    let wanted = request.parameter("tailLines").parse().unwrap_or(lines.len());
    let first = tail.text(&lines[lines.len().saturating_sub(wanted)..]);
    if !request.flag("follow") {
        return Ok(first.into_response());
    }
    let later = stream::unfold(tail, async |mut tail| tail.next().await.map(|text| (text, tail)));
    Ok(Body::from_stream(stream::iter([first]).chain(later).map(Ok::<_, Infallible>)).into_response())
}

impl Tail {
    async fn next(&mut self) -> Option<String> {
        while self.is_running() {
            tokio::time::sleep(POLL).await;
            self.pod = self.world.store.find(&self.pod)?;
            let lines = self.fresh();
            if !lines.is_empty() {
                return Some(self.text(&lines));
            }
        }
        None
    }

    fn is_running(&self) -> bool {
        self.pod["status"]["phase"] == "Running"
    }

    fn fresh(&mut self) -> Vec<(Timestamp, String)> {
        let (now, written) = (Timestamp::now(), self.world.log(self.pod.name()));
        let born = self
            .pod
            .text("/metadata/creationTimestamp")
            .parse()
            .unwrap_or(now - SignedDuration::from_hours(1));
        let is_first = self.taken == 0;
        let own_time = |line: &str| line.split([' ', '"']).find_map(|word| word.parse().ok());
        let time = |line: &str| if is_first { own_time(line).unwrap_or(born) } else { now };
        let mut lines: Vec<_> =
            written.lines().skip(self.taken).map(|line| (time(line), line.to_owned())).collect();
        self.taken += lines.len();

        let beat = now.as_second() / BEAT_SECONDS;
        let beats =
            (self.last_beat + 1..=beat).filter_map(|beat| Timestamp::from_second(beat * BEAT_SECONDS).ok());
        let beats = beats.filter(|at| self.is_running() && *at >= born);
        lines.extend(
            beats.map(|at| (at, format!("time=\"{at}\" level=debug msg=\"GET /healthz\" status=200"))),
        );
        self.last_beat = beat;
        lines
    }

    fn text(&self, lines: &[(Timestamp, String)]) -> String {
        let line = |(at, text): &(Timestamp, String)| match self.has_times {
            true => format!("{at:.9} {text}\n"),
            false => format!("{text}\n"),
        };
        lines.iter().map(line).collect()
    }
}
