//! Lets a change through at once after a quiet spell, and spaces changes out in a burst.

use std::time::Duration;

use tokio::time::Instant;

/// In a burst, the rules run and the screen is drawn this far apart.
const GAP: Duration = Duration::from_millis(200);
/// One event often brings a few more, and those are no burst yet.
const FREE_TURNS: u32 = 6;

#[derive(Default)]
pub struct Pace {
    /// When the turns taken so far would have ended, had each lasted one gap.
    booked_until: Option<Instant>,
}

impl Pace {
    /// Counts a turn, and returns the earliest moment for the next.
    pub fn turn(&mut self, now: Instant) -> Instant {
        let booked_until = self.booked_until.map_or(now, |booked| booked.max(now)) + GAP;
        self.booked_until = Some(booked_until);
        now + (booked_until - now).saturating_sub(GAP * (FREE_TURNS - 1))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_burst_waits_and_a_quiet_spell_ends_that() {
        let (mut pace, mut now) = (Pace::default(), Instant::now());
        for _ in 0..2 {
            let waits = [(); 8].map(|()| {
                let before = now;
                now = pace.turn(before);
                (now - before).as_millis()
            });
            assert_eq!(waits, [0, 0, 0, 0, 0, 200, 200, 200]);
            now += Duration::from_secs(2);
        }
    }
}
