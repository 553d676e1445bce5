//! Running a recorded command again, to see whether its facts are what the rules give.

use itertools::Itertools;

use super::differences::{self, Difference};
use crate::campaign::log::decide::Decision;
use crate::campaign::log::entry::{Entry, Kind, State};
use crate::campaign::{Checksum, Content, Input, Log};
use crate::engine::record::Way;
use crate::engine::verbs::campaign::{Import, Replace, Reverse};
use crate::engine::{Asking, DiceSupply, Done, Draft, Game, Reading, Roll, Typed, refuse};

/// More differences than this in one entry are only counted.
const MOST_NAMED: usize = 3;

pub enum Finding {
    Follows,
    /// It cannot be run again as it was then.
    Unchecked,
    /// Today's rules give something else, but older ones may have given this.
    Doubtful(String),
    Wrong(String),
}

/// An upgraded save does not say where format 1 ends in it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Age {
    MaybeFormat1,
    Newer,
}

impl Age {
    /// Format 1 kept only words, so it has ended by the first entry that keeps figures or people apart.
    pub fn at<G: Game>(self, next: &Entry<G>) -> Self {
        let is_newer = next.events.iter().any(|event| !event.figures.is_empty() || !event.people.is_empty());
        if is_newer { Self::Newer } else { self }
    }
}

impl<G: Game> Entry<G> {
    /// Typed dice come as the answers that they were, and the program's from the seed again. Format 1
    /// drew some from another stream, so there all are answers.
    fn dice(&self, age: Age) -> DiceSupply {
        let is_answered = |roll: &Roll| roll.typed || age == Age::MaybeFormat1;
        let answer = |roll: &Roll| match roll.faces.as_slice() {
            _ if !is_answered(roll) => Vec::new(),
            [] => roll.total.try_into().map(Typed::Total).into_iter().collect(),
            faces => faces.iter().copied().map(Typed::Face).collect(),
        };
        let thrown = self.rolls.iter().filter(|roll| !roll.dice.first_dice().is_empty());
        match self.rolls.iter().any(is_answered) {
            true => DiceSupply::Asked(Asking::Everyone, thrown.map(answer).collect()),
            false => DiceSupply::Program,
        }
    }

    /// Its lines that tell of something becoming this, as in `HP 5 → 3`.
    fn tells_of(&self, value: &Reading) -> Vec<String> {
        let ending = format!("→ {value}");
        let has_it =
            |line: &String| line.split(&ending).skip(1).any(|rest| !rest.starts_with(char::is_numeric));
        self.events.iter().map(|event| event.for_gm().unmarked().to_owned()).filter(has_it).collect()
    }

    /// An older rule would have told of its own result, and not of today's.
    fn contradicts_itself(&self, again: &Self, difference: &Difference) -> bool {
        let Difference::Field { recorded, expected, .. } = difference else { return false };
        let todays = again.tells_of(expected);
        self.tells_of(recorded).is_empty() && self.tells_of(expected).iter().any(|line| todays.contains(line))
    }
}

impl<G: Game> Log<G> {
    /// Judges the entry that comes next.
    pub(super) fn rerun(&self, entry: &Entry<G>, age: Age) -> Done<Finding> {
        if matches!(entry.kind, Kind::Undo | Kind::Redo) {
            return Ok(Finding::Follows);
        }
        let draft = G::commands().parse_whole(&entry.said).ok();
        // An import must match whole, since the file may have been any other.
        let age = if draft.as_ref().is_some_and(Draft::is::<Import>) { Age::Newer } else { age };
        let (found, is_sure) = match self.made_again(entry, age) {
            Ok(again) => {
                let found = self.differences(entry, &again, age)?;
                let is_sure = found.iter().any(|difference| match age {
                    Age::MaybeFormat1 => entry.contradicts_itself(&again, difference),
                    Age::Newer => difference.is_of_numbers(),
                });
                (in_words(&found), is_sure)
            }
            Err(why) => (Some(format!("the rules refuse it: {why}")), false),
        };
        Ok(match found {
            None => Finding::Follows,
            Some(_) if draft.is_some_and(|draft| may_not_run_again::<G>(&draft, age)) => Finding::Unchecked,
            Some(how) if is_sure || entry.sum != Checksum::Sound => Finding::Wrong(how),
            Some(how) => Finding::Doubtful(how),
        })
    }

    fn differences(&self, entry: &Entry<G>, again: &Entry<G>, age: Age) -> Done<Vec<Difference>> {
        let (recorded, mut expected) = (self.state_with(entry)?, self.state_with(again)?);
        // It is learnt from the screen's prompts, which the save does not hold.
        expected.common.dice_sources.clone_from(&recorded.common.dice_sources);
        if recorded == expected {
            return Ok(Vec::new());
        }
        // Ready-made characters have been corrected since format 1, though never in their HP.
        let is_compared = |id, field: &str| {
            let was_there = self.state.game.roster().get(id).is_ok() && !entry.is_replacement();
            age == Age::Newer || was_there || ["hp", "max-hp", "hits", "max-hits"].contains(&field)
        };
        let mut found = differences::in_fields(&recorded.game, &expected.game, &is_compared);
        match age {
            // All else has gained parts that it did not record.
            Age::MaybeFormat1 => found.retain(Difference::is_of_numbers),
            Age::Newer if found.is_empty() => found = differences::in_facts(&recorded, &expected),
            Age::Newer => {}
        }
        Ok(found)
    }

    fn state_with(&self, entry: &Entry<G>) -> Done<State<G>> {
        let mut state = self.state.clone();
        state.walk(entry, Way::Forward)?;
        Ok(state)
    }

    /// No file is read or written, whatever a save says.
    fn made_again(&self, entry: &Entry<G>, age: Age) -> Done<Entry<G>> {
        let draft = G::commands().parse_whole(&entry.said)?;
        let is_a_move = !G::commands().verb(draft.verb)?.usage.for_the_campaign;
        let decision = if draft.is::<Import>() {
            self.adopted(&Content::built_in(self.header.game), Entry::blank(entry.at, &entry.said))?
        } else if is_a_move || draft.is::<Replace>() || draft.is::<Reverse>() {
            self.decide(&Input::Typed(entry.said.clone()), entry.dice(age), entry.at)?
        } else {
            refuse!("It changes nothing.");
        };
        match decision {
            Decision::Record(again, _) => Ok(again),
            Decision::Only(_) => refuse!("It changes nothing."),
        }
    }
}

/// An import, a text that was too long to keep in its line, or a reversal by format 1's method.
fn may_not_run_again<G: Game>(draft: &Draft, age: Age) -> bool {
    let lacks_text = G::commands().verb(draft.verb).is_ok_and(|verb| verb.usage.lacks_long_text(draft));
    draft.is::<Import>() || lacks_text || age == Age::MaybeFormat1 && draft.is::<Reverse>()
}

fn in_words(found: &[Difference]) -> Option<String> {
    let rest =
        found.len().checked_sub(MOST_NAMED).filter(|rest| *rest > 0).map(|rest| format!("and {rest} more"));
    let named = found.iter().take(MOST_NAMED).map(ToString::to_string);
    Some(named.chain(rest).join("; ")).filter(|words| !words.is_empty())
}
