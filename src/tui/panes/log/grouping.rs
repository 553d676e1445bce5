//! Which lines of a passage belong to one action.

use super::hand::Hand;
use crate::campaign::Passage;
use crate::engine::event::{Meaning, Saying, Sense};
use crate::engine::{EventKind, Mark, Name, Told, Verdict};

pub struct Item<'p> {
    pub told: &'p Told,
    pub meaning: Meaning<'p>,
    pub hand: Option<Hand>,
}

impl Item<'_> {
    pub fn is(&self, sense: Sense) -> bool {
        self.meaning.sense == sense
    }

    pub fn is_judged(&self) -> bool {
        matches!(self.meaning.sense, Sense::Test | Sense::Blow(_))
    }

    pub fn is_a_heading(&self) -> bool {
        matches!(self.told.mark, Some(Mark::Chapter | Mark::Round | Mark::SessionStart | Mark::SessionEnd))
    }

    fn stands_apart(&self) -> bool {
        self.is_a_heading() || self.told.kind == EventKind::Story
    }

    /// It neither begins an action nor is part of what came of one.
    pub fn is_upkeep(&self) -> bool {
        let is_bookkeeping = self.told.kind == EventKind::Bookkeeping && !self.is(Sense::Terms);
        !self.stands_apart() && (is_bookkeeping || self.is(Sense::Detail))
    }
}

#[derive(Default)]
pub struct Group<'p>(pub Vec<Item<'p>>);

impl<'p> Group<'p> {
    pub fn first(&self) -> Option<&Item<'p>> {
        self.0.iter().find(|item| !item.is_upkeep())
    }

    pub fn actor(&self) -> Option<&'p Name> {
        self.first()?.told.who.as_ref()
    }

    pub fn find(&self, sense: Sense) -> Option<&Item<'p>> {
        self.0.iter().find(|item| item.is(sense))
    }

    fn has(&self, sense: Sense) -> bool {
        self.find(sense).is_some()
    }

    /// The actor's own roll that has a verdict.
    pub fn test(&self) -> Option<&Item<'p>> {
        self.0.iter().find(|item| item.is_judged() && item.told.who.as_ref() == self.actor())
    }

    fn takes(&self, item: &Item<'_>) -> bool {
        let Some(first) = self.first() else { return !item.stands_apart() };
        if item.is_upkeep() {
            // A remark after some story is no part of it, and must not be folded into it.
            return !first.stands_apart() || item.is(Sense::Detail) || item.is(Sense::Turn);
        }
        let has_passed = self.0.iter().skip_while(|item| item.is_upkeep()).any(|item| item.is(Sense::Turn));
        if has_passed || first.stands_apart() || item.stands_apart() || item.told.kind == EventKind::Action {
            return false;
        }
        let is_own = item.told.who.as_ref() == self.actor();
        let is_tried = self.has(Sense::Attempt);
        let awaits_a_test = (is_tried || self.has(Sense::Terms)) && self.test().is_none();
        let is_a_blow = matches!(first.meaning.sense, Sense::Blow(_));
        match item.meaning.sense {
            Sense::Terms | Sense::Blow(_) => {
                is_own && is_tried && self.0.iter().all(|item| item.hand.is_none())
            }
            Sense::Test if is_own => awaits_a_test,
            Sense::Test => is_tried || is_a_blow,
            Sense::Amount if self.has(Sense::Harm) => false,
            Sense::Amount if is_own => is_tried || is_a_blow || awaits_a_test,
            Sense::Amount => is_tried && (self.test().is_none() || self.is_aimed_at(item.told.who.as_ref())),
            Sense::Hand | Sense::Triumph => false,
            _ => true,
        }
    }

    fn is_aimed_at(&self, who: Option<&Name>) -> bool {
        self.find(Sense::Attempt).and_then(|attempt| attempt.meaning.gap("target")) == who.map(Name::as_str)
    }

    /// Someone's roll, from which nothing has followed.
    fn is_a_bare_roll(&self) -> bool {
        self.0.iter().all(|item| item.is_upkeep() || item.told.kind == EventKind::Roll)
            && self.first().is_some()
    }

    fn awaits_damage_from(&self, who: Option<&Name>) -> bool {
        let has_hit = self
            .test()
            .is_some_and(|test| matches!(test.meaning.sense, Sense::Blow(it) if it >= Verdict::Success));
        has_hit && self.actor() == who && !self.has(Sense::Amount)
    }
}

pub fn groups<'p>(passage: &'p Passage, sayings: &[Saying]) -> Vec<Group<'p>> {
    let (mut groups, mut open) = (Vec::<Group<'p>>::new(), 0);
    let mut rolls = passage.dice.iter().collect();
    for told in &passage.lines {
        let mut meaning = told.meaning(sayings);
        // A line that goes on after its dice says more than their total would.
        if meaning.sense == Sense::Amount
            && !meaning.words.ends_with(|last: char| last.is_ascii_digit() || last == ']')
        {
            meaning.sense = Sense::Plain;
        }
        let item = Item { told, hand: Hand::of(told, &meaning, &mut rolls), meaning };
        // A reaction can come between a hit and its damage.
        if item.is(Sense::Amount) && open > 0 && groups[open - 1].awaits_damage_from(told.who.as_ref()) {
            open -= 1;
        }
        if !groups.get(open).is_some_and(|group| group.takes(&item)) {
            open = groups.len();
            groups.push(Group::default());
        }
        if item.is(Sense::Outcome) && told.kind == EventKind::Result {
            while open > 0 && groups[open - 1].is_a_bare_roll() && groups[open].is_a_bare_roll() {
                let later = groups.remove(open);
                open -= 1;
                groups[open].0.extend(later.0);
            }
        }
        groups[open].0.push(item);
    }
    groups
}
