//! The dice of one roll, with what they came to.

use itertools::Itertools;

use crate::campaign::DiceShown;
use crate::dice::Fallen;
use crate::engine::event::{Meaning, Sense};
use crate::engine::{EventKind, Name, Told, Verdict};

#[derive(Clone, Debug)]
pub struct Hand {
    pub who: Option<Name>,
    pub sense: Sense,
    /// The skill or the weapon.
    pub what: String,
    /// Empty if only the total was typed.
    pub dice: Vec<Fallen>,
    pub total: Option<i64>,
    /// "DV 14"
    pub against: String,
    pub verdict: Option<Verdict>,
    /// It is rolled against the first hand of its block.
    pub opposes: bool,
    /// Its sum was changed afterwards, as by a critical's doubling.
    pub is_adjusted: bool,
}

impl Hand {
    /// Takes the line's own roll out of those that are left. A roll that no line shows is never drawn.
    pub fn of(told: &Told, meaning: &Meaning<'_>, rolls: &mut Vec<&DiceShown>) -> Option<Self> {
        let (who, sense, verdict) = (told.who.clone(), meaning.sense, meaning.verdict);
        let bare = Self {
            who,
            sense,
            what: String::new(),
            dice: Vec::new(),
            total: None,
            against: String::new(),
            opposes: false,
            is_adjusted: false,
            verdict,
        };
        if let Some(faces) = meaning.gap("faces") {
            let die = |face: i64| {
                Some(Fallen { sides: 6, face: face.try_into().ok()?, is_kept: true, successes: None })
            };
            return Some(Self { dice: numbers(faces).filter_map(die).collect(), ..bare });
        }
        // Healing and the like have their dice among other words.
        let is_in_passing = sense == Sense::Plain && matches!(told.kind, EventKind::Roll | EventKind::Result);
        let sum = if is_in_passing { meaning.words } else { meaning.gap("sum")? };
        let (sum, against) =
            sum.rsplit_once(" vs ").unwrap_or((sum, meaning.gap("against").unwrap_or_default()));
        let faces = faces_in(sum);
        let is_shown = |roll: &&DiceShown| {
            !faces.is_empty() && roll.faces.iter().map(|face| i64::from(*face)).eq(faces.iter().copied())
        };
        let own = rolls.iter().position(|roll| is_shown(roll) && roll.by == told.who);
        let roll = own.or_else(|| rolls.iter().position(is_shown)).map(|at| rolls.remove(at));
        if is_in_passing {
            return roll.map(|roll| Self { dice: roll.fallen.clone(), total: Some(roll.total), ..bare });
        }
        let total = match (sum.rsplit_once("= "), roll) {
            (Some((_, total)), _) => numbers(total).last(),
            (None, Some(roll)) => {
                // What is counted may be only whether the die was high enough.
                let kept = roll.fallen.iter().filter(|die| die.is_kept);
                let is_counted = kept.clone().any(|die| die.successes.is_some());
                let added: i64 =
                    sum.rsplit_once(']').map_or(0, |(_, rest)| numbers(rest).fold(0, i64::saturating_add));
                Some(if is_counted {
                    kept.map(|die| i64::from(die.face)).fold(added, i64::saturating_add)
                } else {
                    roll.total
                })
            }
            (None, None) => numbers(sum).last(),
        };
        let words = sum.split('[').next().unwrap_or_default().split(' ');
        let is_a_word = |word: &&str| word.contains(char::is_alphabetic) && !is_a_die(word);
        let defence =
            meaning.aside.split_inclusive(' ').take_while_inclusive(|word| numbers(word).next().is_none());
        Some(Self {
            what: meaning.gap("what").map_or_else(|| words.take_while(is_a_word).join(" "), str::to_owned),
            dice: roll.map(|roll| roll.fallen.clone()).unwrap_or_default(),
            total,
            is_adjusted: sum.rsplit_once("= ").is_some_and(|(_, total)| numbers(total).count() > 1),
            against: match sense {
                Sense::Blow(_) => defence.collect::<String>().trim_end().to_owned(),
                _ => against.to_owned(),
            },
            ..bare
        })
    }

    /// Whether its total is a count of successes.
    pub fn is_counted(&self) -> bool {
        let successes = self.dice.iter().filter(|die| die.is_kept).map(|die| die.successes);
        !self.dice.is_empty() && successes.sum::<Option<i64>>().is_some_and(|sum| Some(sum) == self.total)
    }

    /// One die says it all.
    pub fn is_evident(&self) -> bool {
        let kept = self.dice.iter().filter(|die| die.is_kept).exactly_one();
        !self.is_counted() && kept.is_ok_and(|die| Some(die.face.into()) == self.total)
    }

    /// What is added to the dice that were kept.
    pub fn added(&self) -> i64 {
        let shown: i64 = self.dice.iter().filter(|die| die.is_kept).map(|die| i64::from(die.face)).sum();
        let total = self.total.filter(|_| !self.dice.is_empty() && !self.is_counted() && !self.is_adjusted);
        total.map_or(0, |total| total.saturating_sub(shown))
    }

    /// "21 vs DV 14", or "2 net at DC 6".
    pub fn score(&self) -> String {
        let total = self.total.map(|total| total.to_string()).unwrap_or_default();
        total + &self.after_the_total()
    }

    pub fn after_the_total(&self) -> String {
        match (self.is_counted(), self.against.as_str()) {
            (true, "") => " net".to_owned(),
            (true, against) => format!(" net at DC {against}"),
            (false, "") => String::new(),
            (false, against) => format!(" vs {against}"),
        }
    }
}

fn is_a_die(word: &str) -> bool {
    word.strip_prefix('d').is_some_and(|sides| sides.parse::<u32>().is_ok())
}

fn numbers(text: &str) -> impl Iterator<Item = i64> {
    text.split(|letter: char| !letter.is_ascii_digit() && letter != '-').filter_map(|word| word.parse().ok())
}

/// The faces that stand in square brackets, where `1→3` is a 1 that counts as 3.
fn faces_in(sum: &str) -> Vec<i64> {
    let groups = sum.split('[').skip(1).filter_map(|group| Some(group.split_once(']')?.0));
    groups.flat_map(|group| group.split(' ')).filter_map(|die| numbers(die).next()).collect()
}
