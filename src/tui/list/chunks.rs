//! A sequence that takes an item at any place by moving only its neighbours. imbl's `Vector` splits and joins
//! its tree for that, which is slower than moving a whole `Vec` and leaves most of its nodes empty.

use std::cmp::Ordering;

const LONGEST: usize = 128;

/// No chunk is empty.
pub struct Chunks<T> {
    chunks: Vec<Vec<T>>,
    len: usize,
}

impl<T> Default for Chunks<T> {
    fn default() -> Self {
        Self { chunks: Vec::new(), len: 0 }
    }
}

impl<T> Chunks<T> {
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.chunks.iter().flatten()
    }

    pub fn get(&self, at: usize) -> Option<&T> {
        self.locate(at).map(|(chunk, within)| &self.chunks[chunk][within])
    }

    /// A place past the end means the end.
    pub fn insert(&mut self, at: usize, item: T) {
        let Some((chunk, within)) = self.locate(at) else { return self.push(item) };
        let items = &mut self.chunks[chunk];
        if items.len() == items.capacity() {
            // Doubling would leave a quarter of a long list unused.
            items.reserve_exact(LONGEST / 8);
        }
        items.insert(within, item);
        self.len += 1;
        if items.len() > LONGEST {
            let second_half = items.split_off(LONGEST / 2);
            items.shrink_to_fit();
            self.chunks.insert(chunk + 1, second_half);
        }
    }

    pub fn remove(&mut self, at: usize) {
        let Some((chunk, within)) = self.locate(at) else { return };
        let items = &mut self.chunks[chunk];
        items.remove(within);
        self.len -= 1;
        if items.is_empty() {
            self.chunks.remove(chunk);
        } else if items.len() < items.capacity() / 4 {
            items.shrink_to_fit();
        }
    }

    /// As a slice's.
    pub fn binary_search_by(&self, compare: impl Fn(&T) -> Ordering) -> Result<usize, usize> {
        let is_before = |items: &Vec<T>| items.last().is_some_and(|last| compare(last).is_lt());
        let (before, rest) = self.chunks.split_at(self.chunks.partition_point(is_before));
        let start: usize = before.iter().map(Vec::len).sum();
        let found = rest.first().map_or(Err(0), |items| items.binary_search_by(compare));
        found.map(|within| start + within).map_err(|within| start + within)
    }

    fn push(&mut self, item: T) {
        match self.chunks.last_mut().filter(|items| items.len() < LONGEST) {
            Some(items) => items.push(item),
            None => self.chunks.push(vec![item]),
        }
        self.len += 1;
    }

    /// The chunk, and the place in it.
    fn locate(&self, mut at: usize) -> Option<(usize, usize)> {
        for (chunk, items) in self.chunks.iter().enumerate() {
            match at.checked_sub(items.len()) {
                Some(later) => at = later,
                None => return Some((chunk, at)),
            }
        }
        None
    }
}

impl<T> FromIterator<T> for Chunks<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let mut chunks = Self::default();
        items.into_iter().for_each(|item| chunks.push(item));
        chunks
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::model::seeded;

    proptest! {
        #![proptest_config(ProptestConfig { cases: 32, ..seeded() })]

        #[test]
        fn it_behaves_as_a_sorted_vec(start in 0..400_u16, toggled in prop::collection::vec(0..600_u16, 0..1500)) {
            let mut plain = Vec::from_iter((0..start).map(|number| number * 2));
            let mut chunks: Chunks<u16> = plain.iter().copied().collect();
            for number in toggled {
                let found = chunks.binary_search_by(|other| other.cmp(&number));
                prop_assert_eq!(found, plain.binary_search(&number));
                match found {
                    Ok(at) => { chunks.remove(at); plain.remove(at); }
                    Err(at) => { chunks.insert(at, number); plain.insert(at, number); }
                }
                prop_assert_eq!(chunks.get(number.into()), plain.get(usize::from(number)));
            }
            prop_assert!(chunks.len() == plain.len() && chunks.iter().eq(&plain));
            for _ in 0..plain.len() {
                chunks.remove(0);
            }
            prop_assert!(chunks.chunks.is_empty());
        }
    }
}
