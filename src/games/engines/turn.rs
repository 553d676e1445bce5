//! One Engine's Turn: the roll, the Boons, laying dice, and Setbacks.

use itertools::Itertools;

use super::commands::{Act, PlaceDice, Reroll};
use super::descent::Problem;
use super::engine::{Charge, Colour, Engine, structure_change};
use super::placing::{Face, Hand, Laid, Placement, follows, shown};
use super::tables::TABLES;
use super::{Engines, Phase};
use crate::dice::Dice;
use crate::engine::text::{capital, counted, find};
use crate::engine::{
    Basis, Bounded, Character, Done, Outcome, Play, Sum, Tone, Verdict, Who, phrase, private, refuse, rule,
    tell,
};

pub const FALTER: Outcome = Outcome::new("falter", Tone::Bad);
pub const SUCCESS: Outcome = Outcome::new("success", Tone::Warn);
pub const TRIUMPH: Outcome = Outcome::new("triumph", Tone::Good);

pub type ExtraDice = Bounded<-10, 10>;

impl Act {
    fn claims_a_deed(&self) -> bool {
        self.deed || self.deed_name.is_some()
    }

    fn extra(&self) -> i32 {
        self.dice.map_or(0, ExtraDice::get)
    }
}

impl Engines {
    /// The pool with everything declared.
    pub(super) fn pool(&self, declared: &Act) -> Done<Sum> {
        let (engine, rules) = (&self.active()?.sheet, self.rules());
        let given = |claimed: bool, dice: i32| if claimed { dice } else { 0 };
        let (power, boon) = (TABLES.power(engine.kind).as_str(), TABLES.boon(engine.colour).as_str());
        let own = engine
            .pool()
            .plus(given(declared.power, rules.power_dice), power, Basis::Book, "the Power, once a Problem")
            .plus(
                given(declared.claims_a_deed(), rules.deed_dice(self.speed())),
                "deed",
                Basis::Book,
                "this Speed's bonus",
            )
            .plus(given(declared.boon, TABLES.violent_dice), boon, Basis::Book, "Red's Boon, once a game");
        Ok(self.with_the_tables_dice(own, rules.dice_at(self.speed()), self.kept_dice(), declared.extra()))
    }

    /// What an Engine would roll at this Speed, before the dice that it may choose to add.
    pub(super) fn pool_of(&self, engine: &Character<Engine>) -> Sum {
        let Ok(active) = self.active() else { return engine.sheet.pool() };
        let kept = if active.id == engine.id { self.kept_dice() } else { 0 };
        self.with_the_tables_dice(engine.sheet.pool(), self.rules().dice_at(self.speed()), kept, 0)
    }

    /// `changed` is what the twist and the finds give together.
    fn with_the_tables_dice(&self, mut pool: Sum, mut changed: i32, kept: i32, granted: i32) -> Sum {
        for (name, rules) in self.finds() {
            let dice: i32 = rules.map(|rule| rule.dice_at(self.speed())).sum();
            (pool, changed) = (pool.plus(dice, name, Basis::House, "a find, at this Speed"), changed - dice);
        }
        pool.plus(changed, "twist", Basis::House, "this solo Problem's twist")
            .plus(kept, "kept", Basis::House, "what a mark, a find or a place left for this roll")
            .plus(granted, "GM", Basis::House, "granted at the table")
            .at_least(1, "minimum", Basis::Book, "an Engine always rolls one die")
    }

    pub(super) fn act(&mut self, declared: &Act, play: &mut Play<'_>) -> Done {
        let (who, speed) = (self.active()?.who(), self.speed());
        let deeds = TABLES.at(speed).deeds.iter().map(|deed| (deed, deed));
        let deed =
            declared.deed_name.as_ref().map(|typed| find(typed, "deed at this Speed", deeds)).transpose()?;
        if declared.boon {
            match self.roster.sheet(who.id)?.colour {
                Colour::Green => return self.dependable(&who, declared, play),
                Colour::Red => {
                    rule!(play, speed == Face::MAX, "Violent needs Speed 6, and the Speed is {speed}.")
                }
                Colour::Blue => {
                    refuse!("Tough comes after the roll: `act`, then `reroll` the dice to throw again.")
                }
            }
            self.spend_boon(&who, play)?;
        }
        if declared.claims_a_deed() {
            rule!(
                play,
                TABLES.at(speed).deed_dice > 0,
                "Deeds earn no dice at Speed {speed}; they start at Speed 3."
            );
            self.spend_deed(play)?;
        }
        if self.running().is_some() {
            rule!(play, declared.extra() == 0, "In a solo descent no GM grants extra dice.");
        }
        let pool = self.pool(declared)?;
        let power_barred = declared.power.then(|| self.power_barred()).flatten();
        let engine = self.roster.sheet_mut(who.id)?;
        if declared.power {
            rule!(play, power_barred.is_none(), "{}", power_barred.unwrap_or_default());
            engine.power = Charge::Spent;
        }
        (engine.triumphant, engine.full_speed) = (false, false);
        self.long_line_mut().into_iter().for_each(|line| line.dice = 0.into());
        if let Some(deed) = deed {
            tell!(play, &who, Action, Story, "sets out to {deed}", deed);
        }
        let dice = self.throw(&who, "Turn", pool.total().unsigned_abs(), &[], play)?;
        let working = || (pool.terms() > 1).then(|| private(&who, phrase!(" ({pool})", pool)));
        tell!(play, &who, Roll, Plain, "rolls {dice}{working}", dice = shown(&dice), working = working());
        self.hold(&who, dice, play)
    }

    /// Why the Engine whose Turn it is cannot use its Power.
    pub(super) fn power_barred(&self) -> Option<String> {
        let engine = self.active().ok().filter(|engine| engine.sheet.power == Charge::Spent)?;
        let (who, power) = (&engine.name, TABLES.power(engine.sheet.kind));
        Some(match self.rules().has_powers {
            false => "This Problem's twist allows no Powers.".to_owned(),
            true => format!("{who} has used {power}, and a Power is once a Problem."),
        })
    }

    /// Rolls some dice, and gives them in order with those that were `kept`.
    fn throw(
        &self,
        who: &Who,
        purpose: &str,
        count: u32,
        kept: &[Face],
        play: &mut Play<'_>,
    ) -> Done<Vec<Face>> {
        let (speed, kept_hand, rules) = (self.speed(), Hand::of(kept), self.rules());
        let fitting = |counts: &[u32]| {
            kept_hand.with(rules.read_all(counts, speed)).run(speed).take(rules.triumph).count() as u32
        };
        let rolled =
            play.hand(who, purpose, &Dice::of(count, 6), &fitting)?.into_iter().map(Face::new).collect_vec();
        let mut dice = rolled.iter().map(|face| rules.read(*face, speed)).collect_vec();
        if dice != rolled {
            let (from, to): (Vec<Face>, Vec<Face>) =
                rolled.into_iter().zip(dice.clone()).filter(|(from, to)| from != to).unzip();
            tell!(play, who, Roll, Faint, "turns {from} to {to}", from = shown(&from), to = shown(&to));
        }
        dice.extend(kept);
        dice.sort_unstable();
        Ok(dice)
    }

    fn hold(&mut self, who: &Who, dice: Vec<Face>, play: &mut Play<'_>) -> Done {
        let problem = self.problem_mut()?;
        problem.hand = dice;
        let most = problem.longest_run().count();
        report(most, self.rules().triumph, play);
        play.latest(most as i64, Verdict::of(most > 0));
        if most == 0 {
            tell!(play, who, Result, Bad, "falters: no die fits at Speed {speed}", speed = self.speed());
        }
        Ok(())
    }

    /// The most dice that can be laid, ending at the lowest Speed that allows it.
    pub(super) fn longest_run(&self) -> Vec<Face> {
        self.problem.as_ref().map(|problem| problem.longest_run().collect()).unwrap_or_default()
    }

    /// Every placement that differs from the rest in what it does.
    pub(super) fn placements(&self, problem: &Problem) -> Vec<Placement> {
        let (hand, speed, spaces) = (Hand::of(&problem.hand), problem.speed, problem.spaces());
        if self.layout().is_none() {
            return hand.placements(speed, spaces);
        }
        let rules = self.rules();
        hand.placements_by(speed, spaces, |dice| rules.pay(spaces, speed, dice))
    }

    fn spend_boon(&mut self, who: &Who, play: &mut Play<'_>) -> Done {
        let engine = self.roster.sheet_mut(who.id)?;
        let boon = TABLES.boon(engine.colour);
        rule!(
            play,
            engine.boon == Charge::Ready,
            "{who} has been {boon} already, and a Boon is once a game."
        );
        engine.boon = Charge::Spent;
        Ok(())
    }

    /// Green's Boon.
    fn dependable(&mut self, who: &Who, declared: &Act, play: &mut Play<'_>) -> Done {
        if declared.power || declared.claims_a_deed() || declared.extra() != 0 {
            refuse!(
                "Dependable takes the place of the roll, so extra dice would be wasted. Use `act boon` alone."
            );
        }
        self.spend_boon(who, play)?;
        let dice = vec![self.speed(); TABLES.dependable_dice.min(self.problem()?.spaces())];
        tell!(play, who, Action, Accent, "is Dependable, and needs no roll");
        report(dice.len(), self.rules().triumph, play);
        self.lay(who, &dice, play)
    }

    /// Blue's Boon.
    pub(super) fn tough(&mut self, Reroll { face }: &Reroll, play: &mut Play<'_>) -> Done {
        let again = &face.iter().flat_map(|word| &word.0).copied().collect_vec();
        let (who, engine) = (self.active()?.who(), &self.active()?.sheet);
        let mut kept = self.in_hand(again)?.to_vec();
        let (most, damage) = (engine.tough_dice(), engine.damage());
        rule!(
            play,
            engine.colour == Colour::Blue,
            "Only Blue Engines reroll, and {who} is {}.",
            capital(engine.colour)
        );
        rule!(play, damage > 0, "Tough rerolls 2 dice for each point of damage, and {who} has none.");
        rule!(
            play,
            again.len() <= most || damage == 0,
            "With {damage} damage, Tough rerolls at most {most} dice."
        );
        self.spend_boon(&who, play)?;
        for die in again {
            kept.iter().position(|held| held == die).map(|index| kept.remove(index));
        }
        let dice = self.throw(&who, "reroll", again.len() as u32, &kept, play)?;
        tell!(
            play,
            &who,
            Roll,
            Accent,
            "is Tough: rerolls {again} and now has {dice}",
            again = shown(again),
            dice = shown(&dice)
        );
        self.hold(&who, dice, play)
    }

    /// The dice in hand, if these are among them.
    fn in_hand(&self, dice: &[Face]) -> Done<&[Face]> {
        let hand = &self.problem()?.hand;
        match Hand::of(hand).lacks(Hand::of(dice)) {
            Some(face) if hand.contains(&face) => {
                refuse!("That is more {face}s than were rolled: {}.", shown(hand))
            }
            Some(face) => refuse!("No {face} was rolled: the dice are {}.", shown(hand)),
            None => Ok(hand),
        }
    }

    fn meant(&self, words: &[Laid]) -> Done<Vec<Face>> {
        let mut dice = Vec::new();
        for word in words {
            match word {
                Laid::These(faces) => dice.extend(&faces.0),
                Laid::Most if words.iter().all_equal() => return Ok(self.longest_run()),
                Laid::Most => refuse!("Give faces or max, not both."),
            }
        }
        Ok(dice)
    }

    pub(super) fn place(&mut self, PlaceDice { face }: &PlaceDice, play: &mut Play<'_>) -> Done {
        let dice = &self.meant(face)?;
        let (who, spaces) = (self.active()?.who(), self.problem()?.spaces());
        let advice = || match self.longest_run().is_empty() {
            true => format!("No die fits: take {}.", self.setback_commands()),
            false => format!("`place {}` would do.", shown(&self.longest_run())),
        };
        if dice.is_empty() {
            refuse!("{}", advice());
        }
        self.in_hand(dice)?;
        if dice.len() > spaces {
            refuse!("The Track has only {} left. {}", counted(spaces, "space", "spaces"), advice());
        }
        for (speed, die) in std::iter::once(&self.speed()).chain(dice).tuple_windows() {
            rule!(
                play,
                follows(*speed, *die),
                "A {die} cannot follow Speed {speed}: a die is equal or one higher. {}",
                advice()
            );
        }
        self.lay(&who, dice, play)
    }

    fn lay(&mut self, who: &Who, dice: &[Face], play: &mut Play<'_>) -> Done {
        let rules = self.rules();
        let (triumph, pay) =
            (dice.len() >= rules.triumph, rules.pay(self.problem()?.spaces(), self.speed(), dice));
        let engine = self.roster.sheet_mut(who.id)?;
        engine.triumphant = triumph;
        engine.triumphs += triumph.into();
        engine.dice_laid += dice.len() as i32;
        let problem = self.problem_mut()?;
        let before = problem.speed;
        problem.speed = dice.last().copied().unwrap_or(before);
        problem.laid.extend(dice);
        let after = problem.speed;
        let speed = || match after == before {
            true => phrase!("Speed stays {speed}", speed = after),
            false => phrase!("Speed {before} → {after}", before, after),
        };
        let (tone, outcome) = if triumph { (Tone::Good, "triumph!") } else { (Tone::Plain, "success.") };
        tell!(
            play,
            who,
            Result,
            tone,
            "lays {dice}: a {outcome} {speed}",
            dice = shown(dice),
            outcome,
            speed = speed()
        );
        self.receive(pay, Some(who), play)?;
        play.involving([who], |play| self.remark_on(dice.len(), play));
        play.takes_a_turn(who);
        self.pass_turn()
    }

    pub(super) fn setback_commands(&self) -> &'static str {
        match self.running() {
            Some(_) => "the Setback with `falter`",
            None => "`setback damage` or `setback track`",
        }
    }

    fn falter(&mut self, play: &mut Play<'_>) -> Done<Who> {
        let who = self.active()?.who();
        rule!(
            play,
            self.phase() == Phase::Setback,
            "A die that fits must be laid: `place {}`.",
            shown(&self.longest_run())
        );
        self.roster.sheet_mut(who.id)?.setbacks += 1;
        play.takes_a_turn(&who);
        Ok(who)
    }

    pub(super) fn setback_damage(&mut self, play: &mut Play<'_>) -> Done {
        let (who, dice) = (self.falter(play)?, &TABLES.at(self.speed()).damage);
        let rolled = play.roll(&who, "Setback damage", dice)?.total();
        let damage = self.rules().damage(rolled);
        let structure = &mut self.roster.sheet_mut(who.id)?.structure;
        let before = *structure;
        *structure -= damage;
        play.measure("damage", damage);
        play.latest(damage, None);
        tell!(
            play,
            &who,
            Result,
            Bad,
            "Setback: {damage} damage{rolled}{twist}{structure}",
            damage,
            rolled = (!dice.first_dice().is_empty()).then(|| phrase!(" on {dice}", dice)),
            twist = match damage - rolled {
                0 => "",
                1.. => " with the twist",
                _ => " with the find",
            },
            structure = structure_change(&who, before, *structure),
        );
        self.pass_turn()
    }

    pub(super) fn setback_track(&mut self, play: &mut Play<'_>) -> Done {
        let (who, spaces) = (self.falter(play)?, TABLES.at(self.speed()).spaces);
        let length = &mut self.problem_mut()?.length;
        let before = *length;
        *length += spaces;
        if *length == before {
            refuse!("The Track cannot grow past {before} spaces. Take `setback damage`.");
        }
        tell!(
            play,
            &who,
            Result,
            Bad,
            "Setback: the Track grows {before} → {after}",
            before,
            after = *length
        );
        self.pass_turn()
    }
}

/// The best that the dice allow.
fn report(most: usize, triumph: usize, play: &mut Play<'_>) {
    play.chance(FALTER, most == 0);
    play.chance(SUCCESS, (1..triumph).contains(&most));
    play.chance(TRIUMPH, most >= triumph);
}
