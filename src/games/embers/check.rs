//! The one roll of the game: a pool of d10s against a DC, read on a ladder of five outcomes.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::Embers;
use super::combat::Blow;
use super::commands::{Check, Extras};
use super::flight::Flight;
use super::ratings::{Rating, Skill};
use super::scrapper::{Physical, Sheet, is_alive};
use super::scrapping::Search;
use super::supplies::Aid;
use super::tables::{TABLES, house};
use crate::dice::Dice;
use crate::engine::record::Whole;
use crate::engine::text::counted;
use crate::engine::{
    Basis, Bounded, Character, Done, Name, NoWords, Outcome, Play, Sum, SumTerms, Verdict, Who, phrase,
    private, refuse, rule, tell,
};

pub type Dc = Bounded<1, 10>;
pub type ExtraDice = Bounded<-10, 10>;

pub fn outcome_of(net_successes: i32) -> Verdict {
    match net_successes {
        ..0 => Verdict::CriticalFailure,
        0 => Verdict::Failure,
        1 => Verdict::Partial,
        2 => Verdict::Success,
        3.. => Verdict::CriticalSuccess,
    }
}

pub fn dice_of(pool: i32, dc: Dc) -> Dice {
    Dice::hits(pool.unsigned_abs(), 10, dc.count())
}

pub fn label(outcome: Verdict) -> &'static str {
    match outcome {
        Verdict::CriticalFailure => "critical failure",
        Verdict::Failure => "failure",
        Verdict::Partial => "partial",
        Verdict::Success => "success",
        Verdict::CriticalSuccess => "critical success",
    }
}

/// A character's latest roll, recorded in one piece so that reversing an older one leaves it alone.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Latest(pub Option<Attempt>);

impl Whole for Latest {}

/// A roll and what it has caused, which luck or a debt may yet change.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Attempt {
    pub net: i32,
    pub outcome: Verdict,
    pub altered: bool,
    pub stake: Stake,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Stake {
    Check,
    Attack(Blow),
    Scrap(Search),
    Flight(Flight),
}

impl Stake {
    pub fn blow_mut(&mut self) -> Option<&mut Blow> {
        match self {
            Self::Attack(blow) | Self::Flight(Flight { blow, .. }) => Some(blow),
            Self::Check | Self::Scrap(_) => None,
        }
    }

    /// Whether it has caused a hit that waits to be paid for.
    pub fn has_hurt(&self) -> bool {
        match self {
            Self::Attack(blow) | Self::Flight(Flight { blow, .. }) => blow.unpaid() > 0,
            Self::Scrap(search) => search.danger,
            Self::Check => false,
        }
    }
}

/// The stat and skill of a roll.
#[derive(Clone, Copy)]
pub struct Pairing {
    stat: &'static Name,
    skill: Option<&'static Name>,
}

impl Pairing {
    /// A stat alone, or a skill with its usual stat.
    pub fn usual(name: &'static Name) -> Self {
        match TABLES.usual_stat(name) {
            Some(stat) => Self { stat, skill: Some(name) },
            None => Self { stat: name, skill: None },
        }
    }

    pub fn named(first: &'static Rating, skill: Option<Skill>) -> Done<Self> {
        match skill {
            None => Ok(Self::usual(&first.name)),
            Some(Skill(skill)) if first.is_stat() => Ok(Self { stat: &first.name, skill: Some(skill) }),
            Some(_) => refuse!("{} is a skill. Name a stat and then a skill, or a skill alone.", first.name),
        }
    }

    pub fn named_or(first: Option<&'static Rating>, skill: Option<Skill>, usual: Self) -> Done<Self> {
        first.map_or(Ok(usual), |first| Self::named(first, skill))
    }

    pub fn pool(self, sheet: &Sheet) -> Sum {
        self.pool_with(sheet, sheet.tool())
    }

    pub fn pool_with<T: SumTerms>(self, sheet: &Sheet, tool: Option<(&Name, &Aid)>) -> Sum<T> {
        const RULE: &str = "a die for each point of the stat and the skill";
        let wounds = Physical::named(self.stat).map_or(0, |stat| sheet.lost(stat));
        let mut pool = Sum::starting(sheet.full(self.stat), self.stat.as_str(), Basis::Book, RULE);
        pool = pool.plus(-wounds, "wounded", Basis::Ruling, "pools use what is left of a stat");
        if let Some(skill) = self.skill {
            pool = pool.plus(sheet.full(skill), skill.as_str(), Basis::Book, RULE);
        }
        pool = pool.plus(-sheet.hunger(), "hungry", Basis::House, "each missed meal costs a die");
        match tool.filter(|(_, aid)| Some(&aid.skill) == self.skill) {
            Some((name, aid)) => {
                pool.plus(aid.dice.get(), name, Basis::House, "the thing in hand aids its skill")
            }
            None => pool,
        }
    }
}

/// A roll that is about to be made.
pub struct Terms<'a> {
    pub purpose: &'a str,
    pub pairing: Pairing,
    pub dice: Option<ExtraDice>,
    pub dc: Dc,
    /// Whose defence the DC is.
    pub foe: Option<&'a Who>,
}

impl Embers {
    pub(super) fn check(&mut self, check: &Check, play: &mut Play<'_>) -> Done {
        let Check { name: ref who, stat, dc, extras: Extras { skill, dice } } = *check;
        let (pairing, dc) = (Pairing::named(stat, skill)?, dc.unwrap_or(house!(self, dc)));
        let attempt = self.roll(who, Terms { purpose: "a check", pairing, dice, dc, foe: None }, play)?;
        self.conclude(who, attempt, play)
    }

    pub(super) fn check_able(&self, who: &Who, play: &mut Play<'_>) -> Done {
        let character = self.roster.get(who.id)?;
        let owed = character.sheet.owed.get();
        rule!(play, !who.npc, "{who} is the GM's, and only players act or roll. Name a player's character.");
        rule!(play, is_alive(character), "{who} is dead.");
        rule!(play, owed == 0, "{who} must first pay for {}: `hurt` picks the stat.", hits(owed));
        Ok(())
    }

    fn pool_of<T: SumTerms>(&self, sheet: &Sheet, pairing: Pairing, dice: Option<ExtraDice>) -> Sum<T> {
        let giver = if self.trip.is_some() { "here" } else { "GM" };
        (pairing.pool_with(sheet, sheet.tool()))
            .plus(dice.unwrap_or_default().get(), giver, Basis::House, "the GM may add or take dice")
            .at_least(1, "floor", Basis::House, "a pool has at least one die")
    }

    pub(super) fn roll(&self, who: &Who, terms: Terms<'_>, play: &mut Play<'_>) -> Done<Attempt> {
        let Terms { purpose, pairing, dice, dc, foe } = terms;
        self.check_able(who, play)?;
        let sheet = self.roster.sheet(who.id)?;
        let pool = self.pool_of::<NoWords>(sheet, pairing, dice);
        let versus = || foe.into_iter().fold(phrase!(" vs {dc}", dc), |versus, foe| private(foe, versus));
        tell!(
            play,
            who,
            Roll,
            Faint,
            "{pool}{versus}",
            pool = self.pool_of::<Vec<_>>(sheet, pairing, dice),
            versus = versus()
        );
        let thrown = play.roll(who, purpose, &dice_of(pool.total(), dc))?;
        let outcome = outcome_of(thrown.total());
        tell!(play, who, Roll, outcome.tone(), "{net}: {outcome}", net = thrown, outcome = label(outcome));
        for rung in Verdict::VARIANTS {
            play.chance(Outcome::new(label(*rung), rung.tone()), *rung == outcome);
        }
        Ok(Attempt { net: thrown.total(), outcome, altered: false, stake: Stake::Check })
    }

    /// What follows every roll, once its stake is known.
    pub(super) fn conclude(&mut self, who: &Who, attempt: Attempt, play: &mut Play<'_>) -> Done {
        self.rolls = self.rolls.saturating_add(1);
        self.roster.sheet_mut(who.id)?.acted_at = Some(self.rolls);
        let outcome = attempt.outcome;
        play.takes_a_turn(who);
        self.follow(who, attempt, play)?;
        // The program is the GM in a run and in a forecast, but odds are those of the dice alone.
        match self.trip.is_some() || !play.is_watched() {
            true if play.is_preview() => Ok(()),
            true => self.collect_if_it_hurts(who, play),
            false => self.remind_of_debt(who, outcome, play),
        }
    }

    /// The last roll that anyone made.
    pub(super) fn latest_roll(&self) -> Option<(&Character<Sheet>, &Attempt)> {
        let one = self.roster.iter().find(|one| one.sheet.acted_at == Some(self.rolls))?;
        Some((one, one.sheet.latest.0.as_ref()?))
    }

    /// In a run the terms of a roll are not the player's to set.
    pub(super) fn check_terms(&self, are_usual: bool, play: &mut Play<'_>) -> Done {
        rule!(play, are_usual || self.trip.is_none(), "In a solo run Firebox sets the pool and the DC.");
        Ok(())
    }

    /// Brings what a roll has caused into line with its outcome, and keeps it as the latest.
    pub(super) fn follow(&mut self, who: &Who, mut attempt: Attempt, play: &mut Play<'_>) -> Done {
        match &mut attempt.stake {
            Stake::Check => {}
            Stake::Attack(blow) => self.exchange(who, blow, attempt.outcome, play)?,
            Stake::Scrap(search) => self.turn_up(who, search, attempt.outcome, play)?,
            Stake::Flight(flight) => self.get_away(who, flight, attempt.outcome, play)?,
        }
        play.latest(attempt.net, attempt.outcome);
        self.roster.sheet_mut(who.id)?.latest = Latest(Some(attempt));
        Ok(())
    }
}

pub fn hits(count: i32) -> String {
    counted(count, "hit", "hits")
}
