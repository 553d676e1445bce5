//! The dice on the table: typed faces where there are some, and the seeded streams otherwise.

use std::collections::VecDeque;
use std::fmt;
use std::sync::Arc;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::dice::{Dice, Generator, Seed, Stream};
use crate::engine::rules::dealer::{Call, Dealer, Judge};
use crate::engine::rules::faces::{as_whole_faces, can_total, read, roll};
use crate::engine::text::{all_of, counted};
use crate::engine::{Common, DiceSource, Done, Id, Name, Stop, Thrown};

/// A roll as the save keeps it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Roll {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub by: Option<Id>,
    pub dice: Arc<Dice>,
    /// Empty when only the total was typed.
    pub faces: Vec<i32>,
    pub total: i64,
    pub stream: Stream,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub typed: bool,
}

/// One number read off real dice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Typed {
    Face(i32),
    /// `=12`: the result of a whole roll.
    Total(i32),
}

impl Typed {
    pub fn read_all(text: &str) -> Done<Vec<Self>> {
        let read = |word: &str| match word.strip_prefix('=') {
            Some(total) => total.parse().map(Self::Total),
            None => word.parse().map(Self::Face),
        };
        let words = text
            .split(|letter: char| letter.is_whitespace() || letter == ',')
            .filter(|word| !word.is_empty());
        words
            .map(|word| {
                read(word).map_err(|_| {
                    Stop::Nonsense(format!("\"{word}\" is not the face of a die: give numbers."))
                })
            })
            .collect()
    }
}

impl fmt::Display for Typed {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Face(face) => face.fmt(out),
            Self::Total(total) => write!(out, "={total}"),
        }
    }
}

/// A roll that the table is waiting for.
#[derive(Clone, Debug, PartialEq)]
pub struct Ask {
    pub who: Option<Name>,
    pub purpose: String,
    pub dice: Dice,
    pub total_will_do: bool,
    /// To let the program roll this one is to let it roll all of theirs.
    pub is_their_first: bool,
}

impl Ask {
    /// Reads an answer as people type it at a prompt: `3 8`, `122366`, or just the total.
    pub fn read(&self, text: &str) -> Done<Vec<Typed>> {
        let text = text.trim();
        let dice = self.dice.first_dice();
        let one_number = !text.is_empty() && text.trim_start_matches('-').chars().all(|c| c.is_ascii_digit());
        // With one die, a number is its face if it can be, and otherwise the whole sum.
        if let ([(1, die)], Ok(number)) = (dice.as_slice(), text.parse())
            && die.face_read_as(number).is_none()
            && self.total_will_do
            && can_total(&self.dice, number)
        {
            return Ok(vec![Typed::Total(number)]);
        }
        if !one_number || count_of(&self.dice) < 2 {
            return Typed::read_all(text);
        }
        let is_lone_d66 = self.dice.with_whole_faces().is_some_and(|whole| count_of(&whole) == 1);
        if is_lone_d66 {
            let is_digits =
                text.len() == count_of(&self.dice) && text.chars().all(|c| ('1'..='6').contains(&c));
            return Typed::read_all(&text.chars().join(if is_digits { " " } else { "" }));
        }
        match text.parse() {
            Ok(total) if self.total_will_do && can_total(&self.dice, total) => Ok(vec![Typed::Total(total)]),
            _ if dice.iter().all(|(_, die)| *die.faces().end() < 10) => {
                Typed::read_all(&text.chars().join(" "))
            }
            _ => Typed::read_all(text),
        }
    }

    /// What these faces come to, once there are enough of them.
    pub fn sum_of(&self, typed: &[Typed]) -> Option<Thrown> {
        let call = Call { who: None, purpose: "", dice: &self.dice, stream: Stream::Public };
        let mut left = VecDeque::from(typed.to_vec());
        read(&call, self.total_will_do, &mut left).ok().filter(|_| left.is_empty())
    }
}

fn count_of(dice: &Dice) -> usize {
    dice.first_dice().iter().map(|(count, _)| *count as usize).sum()
}

impl fmt::Display for Ask {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let who = self.who.as_ref().map_or("The GM", Name::as_str);
        write!(out, "{who} rolls {} for {}", self.dice, self.purpose)
    }
}

/// Whose rolls the screen stops for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Asking {
    /// Those known to roll real dice.
    Known,
    /// Those too, and each player the first time.
    Newcomers,
    Everyone,
}

/// Where a command's dice come from.
#[derive(Clone, Debug)]
pub enum DiceSupply {
    Program,
    /// Exactly these, for all of the command's rolls.
    Typed(VecDeque<Typed>),
    /// These first, and the program for any roll after them.
    Opening(VecDeque<Typed>),
    /// One answer for each roll asked for so far. An empty answer lets the program roll.
    Asked(Asking, VecDeque<Vec<Typed>>),
}

impl DiceSupply {
    /// The same way of getting dice, without those that were given for the command at hand.
    pub fn for_a_later_command(&self) -> Self {
        match self {
            Self::Asked(asking, _) => Self::Asked(*asking, VecDeque::new()),
            Self::Program | Self::Typed(_) | Self::Opening(_) => Self::Program,
        }
    }
}

pub struct LiveDice {
    seed: Seed,
    is_rehearsal: bool,
    supply: DiceSupply,
    held_back: Option<DiceSupply>,
    rolls: Vec<Roll>,
}

impl LiveDice {
    pub fn new(seed: Seed, supply: DiceSupply) -> Self {
        Self { seed, is_rehearsal: false, supply, held_back: None, rolls: Vec::new() }
    }

    /// Dice that are neither the campaign's nor a run's, so that they give nothing away.
    pub fn for_a_rehearsal(self) -> Self {
        Self { seed: Seed(!self.seed.0), is_rehearsal: true, ..self }
    }

    fn deal(&mut self, call: &Call<'_>, total_will_do: bool, common: &mut Common) -> Done<Thrown> {
        let source = call.who.and_then(|who| common.dice_sources.get(&who.id));
        let typed = match &mut self.supply {
            _ if call.dice.first_dice().is_empty() => None,
            DiceSupply::Program => None,
            DiceSupply::Opening(faces) if faces.is_empty() => None,
            DiceSupply::Typed(faces) | DiceSupply::Opening(faces) => Some(read(call, total_will_do, faces)?),
            DiceSupply::Asked(asking, _) if !asks(*asking, call, source) => None,
            DiceSupply::Asked(asking, answers) => {
                let mut faces = VecDeque::from(answers.pop_front().ok_or_else(|| {
                    Stop::Needs(Box::new(Ask {
                        who: call.who.map(|who| who.name.clone()),
                        purpose: call.purpose.to_owned(),
                        dice: call.dice.clone(),
                        total_will_do,
                        is_their_first: *asking == Asking::Newcomers && source.is_none(),
                    }))
                })?);
                let thrown =
                    (!faces.is_empty()).then(|| read(call, total_will_do, &mut faces)).transpose()?;
                if !faces.is_empty() {
                    return Err(too_many(faces.len(), [call.dice]));
                }
                thrown
            }
        };
        let was_typed = typed.is_some();
        if was_typed || matches!(self.supply, DiceSupply::Asked(Asking::Newcomers, _)) {
            self.note_source(call, was_typed, common);
        }
        let thrown = typed.map_or_else(|| self.throw(call, common), Ok)?;
        self.rolls.push(Roll {
            by: call.who.map(|who| who.id),
            dice: Arc::new(call.dice.clone()),
            faces: thrown.rolled.as_ref().map(|rolled| rolled.faces()).unwrap_or_default(),
            total: thrown.total,
            stream: call.stream,
            typed: was_typed,
        });
        Ok(thrown)
    }

    /// Who rolls real dice is learnt at the screen's prompts, from the players' rolls.
    fn note_source(&self, call: &Call<'_>, typed: bool, common: &mut Common) {
        let (DiceSupply::Asked(..), Some(who)) = (&self.supply, call.who.filter(|who| !who.npc)) else {
            return;
        };
        if typed {
            common.dice_sources.insert(who.id, DiceSource::Real);
        } else {
            common.dice_sources.entry(who.id).or_insert(DiceSource::Program);
        }
    }

    fn throw(&self, call: &Call<'_>, common: &mut Common) -> Done<Thrown> {
        let seed = if self.is_rehearsal { self.seed } else { common.seed_of_the_dice(self.seed) };
        let position = common.position(call.stream);
        let mut generator = Generator::new(seed, call.stream, *position);
        let thrown = roll(call.dice, &mut |die| Ok(generator.throw(die)))?;
        *position = generator.position();
        Ok(thrown)
    }
}

impl Dealer for LiveDice {
    fn total(&mut self, call: &Call<'_>, common: &mut Common) -> Done<Thrown> {
        self.deal(call, true, common)
    }

    fn hand(&mut self, call: &Call<'_>, _: Judge<'_>, common: &mut Common) -> Done<Vec<i32>> {
        Ok(self.deal(call, false, common)?.rolled.map(|rolled| rolled.faces()).unwrap_or_default())
    }

    fn is_watched(&self) -> bool {
        true
    }

    fn make_ready(&mut self, dice: &Dice, times: u32) {
        if let DiceSupply::Typed(faces) | DiceSupply::Opening(faces) = &mut self.supply
            && let Some(totals) = as_whole_faces(dice, times, faces)
        {
            *faces = totals;
        }
    }

    fn hold_back(&mut self, most: usize) {
        let DiceSupply::Typed(faces) = &self.supply else { return };
        let is_one_roll = faces.len() == 1 || faces.iter().all(|face| matches!(face, Typed::Face(_)));
        if faces.len() <= most && is_one_roll {
            self.held_back = Some(std::mem::replace(&mut self.supply, DiceSupply::Program));
        }
    }

    fn let_go(&mut self, wanted: bool) {
        if let Some(supply) = self.held_back.take().filter(|_| wanted) {
            self.supply = supply;
        }
    }

    fn set_faces_aside(&mut self) -> Vec<Typed> {
        match &mut self.supply {
            DiceSupply::Typed(faces) | DiceSupply::Opening(faces) => faces.drain(..).collect(),
            _ => Vec::new(),
        }
    }

    fn go_on_with(&mut self, faces: Vec<Typed>) {
        match &self.supply {
            DiceSupply::Typed(left) | DiceSupply::Opening(left) if !left.is_empty() => {}
            DiceSupply::Asked(..) if faces.is_empty() => {}
            _ => self.supply = DiceSupply::Opening(faces.into()),
        }
    }

    /// Refuses faces that the command had no dice for.
    fn take_rolls(&mut self) -> Done<Vec<Roll>> {
        match &self.supply {
            DiceSupply::Typed(left) | DiceSupply::Opening(left) if !left.is_empty() => {
                Err(too_many(left.len(), self.rolls.iter().map(|roll| &*roll.dice)))
            }
            _ => Ok(std::mem::take(&mut self.rolls)),
        }
    }
}

fn asks(asking: Asking, call: &Call<'_>, source: Option<&DiceSource>) -> bool {
    match (asking, source) {
        (Asking::Everyone, _) => true,
        _ if call.stream == Stream::Scene => false,
        (_, Some(source)) => *source == DiceSource::Real,
        (Asking::Newcomers, None) => call.who.is_some_and(|who| !who.npc),
        (Asking::Known, None) => false,
    }
}

fn too_many<'a>(extra: usize, rolled: impl IntoIterator<Item = &'a Dice>) -> Stop {
    Stop::Nonsense(match all_of(rolled) {
        rolled if rolled.is_empty() => "This rolls no dice, so it takes no faces.".to_owned(),
        rolled => format!("{} too many: this rolls {rolled}.", counted(extra, "face", "faces")),
    })
}
