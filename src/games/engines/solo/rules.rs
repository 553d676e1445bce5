//! The rules of a Problem, as its twist, its marks and the train's finds have changed them. Play and the
//! advisor both read them from here.

use std::fmt;

use serde::Deserialize;

use super::signs::{Good, Pay, Shape, Sign, When};
use super::twist::Effect;
use crate::games::engines::placing::{Face, Hand};
use crate::games::engines::tables::TABLES;

#[derive(Clone, Copy, Debug, Deserialize)]
pub enum Rule {
    Twist(Effect),
    /// From one Speed to another, so many more dice.
    DiceAt(Face, Face, i32),
    /// This face is turned to the Speed.
    Wild(Face),
    /// The first face is turned to the second, unless it is the Speed.
    Turns(Face, Face),
    PowerDice(i32),
    DeedDice(i32),
    MostDamage(i32),
    /// A falter loses so much more Speed.
    Slowing(i32),
    /// Each mark or rule that gives this gives 1 more.
    Richer(Good),
    /// Each that takes it takes 1 less.
    Softer(Good),
    Each(Shape, Good, i32),
}

impl Rule {
    pub fn dice_at(self, speed: Face) -> i32 {
        Rules::new(Vec::new(), &[self]).dice_at(speed)
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Twist(effect) => effect.fmt(out),
            Self::DiceAt(from, to, dice) => write!(out, "{dice:+}d6 at Speeds {from} to {to}"),
            Self::Wild(face) => write!(out, "{face}s turn to the Speed"),
            Self::Turns(face, to) => write!(out, "{face}s turn to {to}s"),
            Self::PowerDice(dice) => write!(out, "Powers give {dice:+}d6"),
            Self::DeedDice(dice) => write!(out, "deeds give {dice:+}d6"),
            Self::MostDamage(most) => write!(out, "Setbacks do at most {most} damage"),
            Self::Slowing(more) => write!(out, "a falter loses {more:+} Speed"),
            Self::Richer(good) => write!(out, "gifts of {good} are 1 greater"),
            Self::Softer(good) => write!(out, "marks take 1 less {good}"),
            Self::Each(shape, good, amount) => write!(out, "{shape}: {}", good.worded(amount)),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Deeds {
    Usual,
    Free,
    Barred,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    /// More dice, by Speed.
    dice: [i32; 6],
    wild: [bool; 6],
    turned: [Face; 6],
    pub start: Face,
    pub triumph: usize,
    pub power_dice: i32,
    more_deed_dice: i32,
    pub has_powers: bool,
    pub deeds: Deeds,
    pub more_damage: i32,
    most_damage: i32,
    /// The lead and the Speed that a falter loses.
    pub stall: i32,
    pub slowing: i32,
    each_turn: Vec<(Shape, Good, i32)>,
    /// From the Track's last space backwards.
    signs: Vec<Option<Sign>>,
}

fn at(face: Face) -> usize {
    face.count() as usize - 1
}

impl Rules {
    pub fn new(signs: Vec<Option<Sign>>, changes: &[Rule]) -> Self {
        let mut rules = Self {
            dice: [0; 6],
            wild: [false; 6],
            turned: [1, 2, 3, 4, 5, 6].map(Face::new),
            start: Face::MIN,
            triumph: TABLES.dice_for_a_triumph,
            power_dice: TABLES.power_dice,
            more_deed_dice: 0,
            has_powers: true,
            deeds: Deeds::Usual,
            more_damage: 0,
            most_damage: i32::MAX,
            stall: 0,
            slowing: 0,
            each_turn: Vec::new(),
            signs,
        };
        changes.iter().for_each(|change| rules.change(*change));
        let marks = rules.signs.iter_mut().flatten().map(|Sign(_, good, amount)| (*good, amount));
        for (own, amount) in marks.chain(rules.each_turn.iter_mut().map(|(_, good, amount)| (*good, amount)))
        {
            for change in changes {
                match *change {
                    Rule::Richer(good) if good == own && *amount > 0 => *amount += 1,
                    Rule::Softer(good) if good == own && *amount < 0 => *amount += 1,
                    _ => {}
                }
            }
        }
        rules
    }

    fn change(&mut self, rule: Rule) {
        match rule {
            Rule::Twist(Effect::Dice(dice)) => self.change(Rule::DiceAt(Face::MIN, Face::MAX, dice.get())),
            Rule::Twist(Effect::Damage(more)) => self.more_damage += more.get(),
            Rule::Twist(Effect::Speed(speed)) => self.start = self.start.max(speed),
            Rule::Twist(Effect::Triumph(dice)) => {
                self.triumph =
                    (self.triumph + dice.count() as usize).saturating_sub(TABLES.dice_for_a_triumph).max(1);
            }
            Rule::Twist(Effect::NoPowers) => self.has_powers = false,
            Rule::Twist(Effect::FreeDeeds) if self.deeds == Deeds::Usual => self.deeds = Deeds::Free,
            Rule::Twist(Effect::NoDeeds) => self.deeds = Deeds::Barred,
            Rule::Twist(Effect::Stalling) => self.stall += 1,
            Rule::DiceAt(from, to, more) => {
                self.dice.iter_mut().take(at(to) + 1).skip(at(from)).for_each(|dice| *dice += more)
            }
            Rule::Wild(face) => self.wild[at(face)] = true,
            Rule::Turns(face, to) => self.turned[at(face)] = to,
            Rule::PowerDice(more) => self.power_dice += more,
            Rule::DeedDice(more) => self.more_deed_dice += more,
            Rule::MostDamage(most) => self.most_damage = self.most_damage.min(most),
            Rule::Slowing(more) => self.slowing = (self.slowing + more).max(0),
            Rule::Each(shape, good, amount) => self.each_turn.push((shape, good, amount)),
            Rule::Twist(Effect::Lengthening | Effect::FreeDeeds) | Rule::Richer(_) | Rule::Softer(_) => {}
        }
    }

    pub fn dice_at(&self, speed: Face) -> i32 {
        self.dice[at(speed)]
    }

    pub fn deed_dice(&self, speed: Face) -> i32 {
        match TABLES.at(speed).deed_dice {
            0 => 0,
            dice => dice + self.more_deed_dice,
        }
    }

    /// What a die that was rolled at this Speed counts as.
    pub fn read(&self, rolled: Face, speed: Face) -> Face {
        let turned = self.turned[at(rolled)];
        if rolled == speed || self.wild[at(rolled)] || self.wild[at(turned)] { speed } else { turned }
    }

    /// The same for a roll, given as how many show each face.
    pub fn read_all(&self, counts: &[u32], speed: Face) -> Hand {
        let mut read = [0; 6];
        (1..=6).zip(counts).for_each(|(face, count)| read[at(self.read(Face::new(face), speed))] += count);
        Hand::counted(&read)
    }

    pub fn damage(&self, rolled: i32) -> i32 {
        (rolled + self.more_damage).min(self.most_damage)
    }

    pub fn most_damage(&self) -> Option<i32> {
        Some(self.most_damage).filter(|most| *most < i32::MAX)
    }

    /// The mark on the next space, when so many are left.
    pub fn sign(&self, left: usize) -> Option<Sign> {
        self.signs.get(left.checked_sub(1)?).copied().flatten().filter(|sign| sign.2 != 0)
    }

    /// What one die brings by its face.
    pub fn pay_for_a_die(&self, left: usize, face: Face) -> Pay {
        let met = self.sign(left).filter(|sign| sign.0.is_met_by(face));
        met.map_or(Pay::default(), |Sign(_, good, amount)| Pay::of(good, amount))
    }

    /// What a Turn brings by how many dice it lays, and the Speed that they reach.
    pub fn pay_for_a_turn(&self, left: usize, dice: usize, from: Face, to: Face) -> Pay {
        let mut pay = Pay::default();
        for laid in 0..dice.min(left) {
            let wanted = if laid + 1 == dice { When::Stop } else { When::Pass };
            if let Some(Sign(_, good, amount)) = self.sign(left - laid).filter(|sign| sign.0 == wanted) {
                pay = pay.with(good, amount);
            }
        }
        let met = self.each_turn.iter().filter(|(shape, ..)| shape.is_met_by(dice, from, to));
        pay = met.fold(pay, |pay, (_, good, amount)| pay.with(*good, *amount));
        // Neither outlasts the Problem.
        if dice >= left { pay.without(Good::Speed).without(Good::Power) } else { pay }
    }

    /// All that it brings to lay these dice.
    pub fn pay(&self, left: usize, from: Face, dice: &[Face]) -> Pay {
        let turn = self.pay_for_a_turn(left, dice.len(), from, dice.last().copied().unwrap_or(from));
        (1..=left).rev().zip(dice).fold(turn, |pay, (left, face)| pay.and(self.pay_for_a_die(left, *face)))
    }
}
