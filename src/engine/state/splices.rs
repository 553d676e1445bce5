//! How a list is recorded.

use std::ops::Range;

use super::record::{Mismatch, Recorded, Stored, Way};

/// Which stretches of an old list give way to which of a new one. It knows the items only by their
/// places, so that it is compiled once.
fn splices(old: usize, new: usize, same: &dyn Fn(usize, usize) -> bool) -> Vec<(Range<usize>, Range<usize>)> {
    /// Up to this many items, one splice is shorter than several.
    const FEW: usize = 8;
    /// Comparing takes the product of the two lengths.
    const MOST_PAIRS: usize = 4_000_000;
    enum Item<'a> {
        Old(usize, &'a dyn Fn(usize, usize) -> bool),
        New(usize),
    }
    impl PartialEq for Item<'_> {
        fn eq(&self, other: &Self) -> bool {
            match (self, other) {
                (Self::Old(old, same), Self::New(new)) | (Self::New(new), Self::Old(old, same)) => {
                    same(*old, *new)
                }
                _ => false,
            }
        }
    }
    let head = (0..old.min(new)).take_while(|at| same(*at, *at)).count();
    let tail = (1..=old.min(new) - head).take_while(|back| same(old - back, new - back)).count();
    let (went, came) = (head..old - tail, head..new - tail);
    if went.len().min(came.len()) <= FEW || went.len().saturating_mul(came.len()) > MOST_PAIRS {
        return vec![(went, came)];
    }
    let (went, came) =
        (Vec::from_iter(went.map(|at| Item::Old(at, same))), Vec::from_iter(came.map(Item::New)));
    let is_kept = |item: &diff::Result<&Item<'_>>| matches!(item, diff::Result::Both(..));
    let (mut old, mut new, mut all) = (head, head, Vec::new());
    for run in diff::slice(&went, &came).chunk_by(|one, next| is_kept(one) == is_kept(next)) {
        let from = (old, new);
        old += run.iter().filter(|item| !matches!(item, diff::Result::Right(_))).count();
        new += run.iter().filter(|item| !matches!(item, diff::Result::Left(_))).count();
        if !run.iter().any(is_kept) {
            all.push((from.0..old, from.1..new));
        }
    }
    all
}

/// A list's fact is a splice: where, what went and what came.
impl<T: Stored> Recorded for Vec<T> {
    type Fact = Box<(usize, Vec<T>, Vec<T>)>;

    fn facts(&self, after: &Self, out: &mut dyn FnMut(Self::Fact)) {
        if self == after {
            return;
        }
        for (went, came) in splices(self.len(), after.len(), &|old, new| self[old] == after[new]) {
            out(Box::new((came.start, self[went].to_vec(), after[came].to_vec())));
        }
    }

    fn apply(&mut self, fact: &Self::Fact, way: Way) -> Result<(), Mismatch> {
        let (at, went, came) = fact.as_ref();
        let (from, to) = way.ends(went, came);
        let span = *at..at.saturating_add(from.len());
        if self.get(span.clone()) != Some(from) {
            return Err(Mismatch);
        }
        // Not `splice`, which is much code to compile for each kind of list.
        let mut after = self.split_off(span.end);
        self.truncate(span.start);
        self.extend_from_slice(to);
        self.append(&mut after);
        Ok(())
    }

    fn carry(&mut self, fact: &Self::Fact) {
        if self.apply(fact, Way::Forward).is_ok() {
            return;
        }
        // The list differs, so items are matched by value. What would replace an item that is not
        // there is left out.
        let (at, went, came) = fact.as_ref();
        let mut all_found = true;
        for item in went.iter().filter(|item| !came.contains(item)) {
            match self.iter().position(|held| held == item) {
                Some(index) => drop(self.remove(index)),
                None => all_found = false,
            }
        }
        if all_found {
            let at = self.len().min(*at);
            let mut after = self.split_off(at);
            for item in came {
                if !went.contains(item) {
                    self.push(item.clone());
                }
            }
            self.append(&mut after);
        }
    }
}
