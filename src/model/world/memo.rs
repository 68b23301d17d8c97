//! Keeps a part of a rule's work for as long as what it read stays the same.

use super::context::{Context, Inputs};

#[derive(Debug, Default)]
pub struct Memo<T>(Option<(T, Inputs)>);

impl<T> Memo<T> {
    /// `work` may depend on nothing but its context. Its reads count as the caller's, also when it is not run.
    pub fn get(&mut self, cx: &Context, work: impl FnOnce(&Context) -> T) -> &T {
        self.0.take_if(|(_, inputs)| cx.differs_from(inputs));
        let (value, inputs) = self.0.get_or_insert_with(|| {
            let inner = cx.apart();
            (work(&inner), inner.into_inputs())
        });
        cx.depend_on(inputs);
        value
    }
}

#[cfg(test)]
mod tests {
    use jiff::{SignedDuration, Timestamp};

    use super::*;
    use crate::model::world::context::Need;
    use crate::model::world::feed::Feed;
    use crate::model::world::object::Key;
    use crate::model::world::snapshot::Snapshot;

    #[test]
    fn work_is_repeated_only_for_its_own_sources_and_deadlines_and_always_declared() {
        let (own, other) = (Feed::<u8>::external("own"), Feed::<u8>::external("other"));
        let (mut snapshot, mut memo, mut runs) = (Snapshot::default(), Memo::default(), 0);
        let (options, target) = Default::default();
        let deadline = Timestamp::UNIX_EPOCH + SignedDuration::from_secs(9);
        let mut ask = |snapshot: &Snapshot, now| {
            let cx = Context::new(snapshot, &options, &target, now);
            cx.hint(&own);
            memo.get(&cx, |cx| {
                runs += 1;
                (cx.read(&own).iter().count(), cx.has_passed(deadline))
            });
            let inputs = cx.into_inputs();
            assert_eq!(inputs.reads["own"].need, Need::Required);
            assert_eq!(inputs.expires, Some(deadline).filter(|_| now < deadline));
            runs
        };
        assert_eq!(ask(&snapshot, Timestamp::UNIX_EPOCH), 1);
        snapshot.fill(&other, [(Key::default(), 1)]);
        assert_eq!(ask(&snapshot, Timestamp::UNIX_EPOCH), 1);
        snapshot.fill(&own, [(Key::default(), 1)]);
        assert_eq!(ask(&snapshot, Timestamp::UNIX_EPOCH), 2);
        assert_eq!(ask(&snapshot, deadline), 3);
    }
}
