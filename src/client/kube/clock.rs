//! The API server's time, from the `Date` of its replies. Its timestamps mean nothing by any other clock.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use http::{HeaderMap, header};
use jiff::fmt::rfc2822::DateTimeParser;
use jiff::{SignedDuration, Timestamp};

/// `Date` has whole seconds, so a smaller difference is no reason to make ages jump.
const TOLERANCE: SignedDuration = SignedDuration::from_secs(2);

/// This machine's time until the server has answered. From then on, setting this machine's clock has no effect.
#[derive(Debug, Clone, Default)]
pub struct Clock(Arc<Mutex<Option<(Timestamp, Instant)>>>);

impl Clock {
    pub fn now(&self) -> Timestamp {
        self.anchor().map_or_else(Timestamp::now, |(time, at)| time.checked_add(at.elapsed()).unwrap_or(time))
    }

    /// Takes in a reply to a request that was sent at `sent`. Its date lies anywhere between then and now.
    pub(super) fn observe(&self, headers: &HeaderMap, sent: Instant) {
        let date = headers.get(header::DATE).map(|date| DateTimeParser::new().parse_timestamp(date));
        // Rules add days and years to the time, which must not overflow.
        let is_plausible = |date: &Timestamp| (0..1 << 33).contains(&date.as_second());
        let Some(date) = date.and_then(Result::ok).filter(is_plausible) else { return };
        let now = self.now();
        let ahead = now.duration_since(date);
        let agrees = ahead >= -TOLERANCE
            && (ahead <= TOLERANCE || ahead.unsigned_abs() <= sent.elapsed() + TOLERANCE.unsigned_abs());
        let mut anchor = self.anchor();
        if !agrees || anchor.is_none() {
            *anchor = Some((if agrees { now } else { date }, Instant::now()));
        }
    }

    fn anchor(&self) -> MutexGuard<'_, Option<(Timestamp, Instant)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use jiff::fmt::rfc2822::DateTimePrinter;

    use super::*;

    /// By how many whole minutes the clock differs from this machine's after the reply.
    fn minutes_off(clock: &Clock, date: &str, waited: u64) -> i64 {
        let headers = HeaderMap::from_iter([(header::DATE, date.parse().unwrap())]);
        clock.observe(&headers, Instant::now() - Duration::from_secs(waited));
        (clock.now().duration_since(Timestamp::now()).as_secs_f64() / 60.0).round() as i64
    }

    #[test]
    fn it_follows_the_server_but_not_a_slow_or_senseless_reply() {
        let off = |minutes| {
            let time = Timestamp::now() + SignedDuration::from_mins(minutes);
            DateTimePrinter::new().timestamp_to_rfc9110_string(&time).unwrap()
        };
        let clock = Clock::default();
        assert_eq!(minutes_off(&clock, &off(60), 0), 60);
        assert_eq!(minutes_off(&clock, &off(59), 70), 60, "that reply was a minute on its way");
        assert_eq!(minutes_off(&clock, "soon", 0), 60);
        assert_eq!(minutes_off(&clock, "Thu, 30 Dec 9999 00:00:00 GMT", 0), 60);
        assert_eq!(minutes_off(&clock, &off(-60), 0), -60);
    }
}
