//! Damage, dying and getting up again.

use std::fmt::Display;

use super::attributes::Save;
use super::book::effect::{Knack, Moment, Stat};
use super::checks::SUCCESS;
use super::commands::DeathSave;
use super::conditions::{BLEEDING, BURNING, Effect, WOUNDED};
use super::d20::{Cause, D20, Edge};
use super::exploration::Exhaustion;
use super::features::{Hand, Scene};
use super::sheet::{Person, Sheet};
use super::tables::TABLES;
use super::{Ashfall, Lethality};
use crate::engine::fight::{self, Condition, Fighting, Status, Until};
use crate::engine::{
    Basis, Bounded, Done, Name, Outcome, Play, Sum, Tone, Verdict, Who, figures, phrase, refuse, rule, tell,
    words,
};

pub type Hp = Bounded<0, 9999>;
/// Death saves passed, or failed.
pub type Marks = Bounded<0, 3>;
pub type Bleeds = Bounded<0, 9>;

const DIES: Outcome = Outcome::new("dies", Tone::Bad);

words! {
    #[derive(Default)]
    pub enum DamageType {
        #[default]
        Physical,
        Fire,
        Cold,
        Electric,
        Acid,
        Poison,
        Radiation,
        Psychic,
        Sonic,
        Force,
        Necrotic,
        Radiant,
        /// Only a defence against all damage meets it.
        Untyped,
    }
}

#[derive(Clone, Copy)]
pub struct Blow {
    pub amount: i32,
    /// Direct damage has none, and passes reduction and resistance.
    pub kind: Option<DamageType>,
    pub critical: bool,
}

impl Blow {
    pub fn halved_if(self, saved: bool, who: &Who, play: &mut Play<'_>) -> Self {
        if !saved {
            return self;
        }
        tell!(play, who, Result, Faint, "saves for half");
        Self { amount: self.amount / 2, ..self }
    }
}

impl Sheet {
    pub fn set_status(&mut self, status: Status) {
        (self.status, self.wakes) = (status, None);
        (self.successes, self.failures) = Default::default();
        self.hp = if status == Status::Up { self.hp.max(1.into()) } else { Hp::MIN };
    }
}

pub fn lasting(name: &str) -> Condition {
    Condition { name: Name::ours(name), until: Until::Cleared }
}

impl Person {
    fn healing_received(&self, amount: i32) -> i32 {
        let scene = Scene::default();
        if amount <= 0 || self.can(Knack::NoHealing, scene) {
            return 0;
        }
        let lost = self.effects().filter_map(|(_, effect)| match effect {
            Effect::HealingLost(percent) => Some(*percent),
            _ => None,
        });
        let percent = 100 + self.bonus(Stat::HealingTaken, scene) - lost.max().unwrap_or(0);
        // A gain rounds up, and a loss down.
        let rounding = if percent > 100 { 99 } else { 0 };
        (amount.saturating_mul(percent).saturating_add(rounding) / 100)
            .max(self.bonus(Stat::LeastHealing, scene))
            .max(1)
    }
}

impl Ashfall {
    /// Gives the damage that got through, to temporary HP and real ones together.
    pub(super) fn wound(&mut self, who: &Who, blow: Blow, play: &mut Play<'_>) -> Done<i32> {
        self.wound_by(who, vec![blow], None, &Hand::default(), play)
    }

    /// The same for damage that has met every defence.
    pub(super) fn lose(&mut self, who: &Who, taken: Sum, critical: bool, play: &mut Play<'_>) -> Done<i32> {
        let one = self.roster.get(who.id)?;
        let (most, status, vitals) = (one.max_hp(), one.sheet.status, self.vitals(who.id)?);
        let (through, before) = (taken.total(), *vitals.hp);
        let absorbed = through.min(vitals.temp_hp.get());
        let lost = taken.plus(-absorbed, "temporary HP", Basis::Book, "they go first");
        *vitals.temp_hp -= absorbed;
        *vitals.hp -= lost.total();
        let after = *vitals.hp;
        tell!(play, who, Result, Bad, "takes {damage}", damage = lost.total());
        figures!(
            play,
            who,
            "{working}HP {before} → {after}",
            working = (lost.terms() > 1).then(|| phrase!("{lost}; ", lost)),
            before,
            after
        );
        match status {
            _ if lost.total() == 0 || after > Hp::MIN => {}
            Status::Dead => {}
            _ if lost.total() - before.get() >= most => self.die(who, "is killed outright", play)?,
            Status::Up => self.fall(who, play)?,
            Status::Dying | Status::Down => {
                let sheet = self.roster.sheet_mut(who.id)?;
                (sheet.status, sheet.wakes) = (Status::Dying, None);
                self.fail_death_saves(who, 1 + i32::from(critical), play)?;
            }
        }
        Ok(through)
    }

    fn fall(&mut self, who: &Who, play: &mut Play<'_>) -> Done {
        if who.npc && !self.foes_make_death_saves {
            return self.die(who, "dies", play);
        }
        tell!(play, who, Result(Milestone), Bad, "falls, dying");
        self.roster.sheet_mut(who.id).map(|sheet| sheet.set_status(Status::Dying))
    }

    pub(super) fn die(&mut self, who: &Who, how: &str, play: &mut Play<'_>) -> Done {
        tell!(play, who, Result(Milestone), Bad, "{how}", how);
        self.roster.sheet_mut(who.id).map(|sheet| sheet.set_status(Status::Dead))
    }

    pub(super) fn stabilise(&mut self, who: &Who, play: &mut Play<'_>) -> Done {
        if let hp @ 1.. = self.roster.get(who.id)?.rule_figure("stabilized", "hp", 0) {
            return self.restore(who, hp, Some(&"on being stabilized"), play).map(drop);
        }
        tell!(
            play,
            who,
            Result,
            Good,
            "is stable, and wakes in {hours} hours",
            hours = TABLES.combat.waking_hours
        );
        self.roster.sheet_mut(who.id).map(|sheet| sheet.set_status(Status::Down))
    }

    fn fail_death_saves(&mut self, who: &Who, count: i32, play: &mut Play<'_>) -> Done {
        let failures = self.vitals(who.id)?.failures;
        *failures += count;
        tell!(
            play,
            who,
            Result,
            Bad,
            "has failed {failures} of {most} death saves",
            failures,
            most = Marks::MAX
        );
        if *failures == Marks::MAX { self.die(who, "dies", play) } else { Ok(()) }
    }

    /// A plain d20, which only features and the lethality setting bend.
    pub(super) fn death_save(&mut self, who: &Who, play: &mut Play<'_>) -> Done {
        let mut roll = D20::default();
        roll.stats.push(Stat::DeathSaves);
        let mut roll = roll.featured(self.roster.get(who.id)?, Scene::of(self));
        match self.lethality {
            Lethality::Low => roll.lean(Edge::Advantage, Cause::Plain("low lethality")),
            Lethality::Standard => {}
            Lethality::High => roll.lean(Edge::Disadvantage, Cause::Plain("high lethality")),
        }
        if let Some(cause) = self.roster.get(who.id)?.cause_of(&Effect::PoorDeathSaves) {
            roll.lean(Edge::Disadvantage, Cause::Plain(cause));
        }
        let (dc, latest) = (TABLES.combat.death_dc, self.roster.sheet(who.id)?.latest.clone());
        let mut throw = self.throw(who, "death save", &roll, play)?;
        if throw.total() < dc {
            throw = self.second_chance(who, &roll, throw, dc, play)?;
        }
        // `why` goes on explaining the latest roll that had a bonus.
        if throw.total() == throw.natural() {
            *self.counters(who.id)?.latest = latest;
        }
        let verdict = Verdict::of(throw.decided.unwrap_or(throw.total() >= dc));
        tell!(
            play,
            who,
            Roll,
            verdict.tone(),
            "death save {dice}: {verdict}",
            dice = throw.in_brief(),
            verdict
        );
        roll.explain(who, play);
        play.latest(throw.total(), verdict);
        match (throw.natural(), verdict) {
            (20, _) => self.restore(who, 1, Some(&"natural 20"), play).map(drop)?,
            (1, Verdict::Failure) => self.fail_death_saves(who, 2, play)?,
            (_, Verdict::Failure) => self.fail_death_saves(who, 1, play)?,
            _ => {
                let successes = self.vitals(who.id)?.successes;
                *successes += 1;
                match *successes {
                    Marks::MAX => self.stabilise(who, play)?,
                    _ => tell!(
                        play,
                        who,
                        Result,
                        Plain,
                        "has passed {successes} of {most} death saves",
                        successes,
                        most = Marks::MAX
                    ),
                }
            }
        }
        if verdict == Verdict::Success {
            self.has_passed(who, None, &roll, throw.total() - dc, play)?;
        }
        play.chance(SUCCESS, verdict == Verdict::Success);
        play.chance(DIES, self.roster.sheet(who.id)?.status == Status::Dead);
        Ok(())
    }

    pub(super) fn death_save_as_typed(
        &mut self,
        DeathSave { name: who }: &DeathSave,
        play: &mut Play<'_>,
    ) -> Done {
        match self.roster.sheet(who.id)?.status {
            Status::Dying => {}
            status => refuse!("{who} is {status}, and only the dying make death saves."),
        }
        rule!(play, !self.is_fighting(who.id), "In a fight, {who} rolls as their turn starts.");
        self.death_save(who, play)
    }

    /// Gives the HP regained. Whoever gets up from 0 HP is Wounded.
    pub(super) fn restore(
        &mut self,
        who: &Who,
        amount: i32,
        cause: Option<&dyn Display>,
        play: &mut Play<'_>,
    ) -> Done<i32> {
        let person = self.roster.get(who.id)?;
        let (amount, most) = (person.healing_received(amount), person.max_hp());
        let sheet = self.roster.sheet_mut(who.id)?;
        rule!(play, sheet.status != Status::Dead, "{who} is dead, and beyond healing.");
        let before = sheet.hp;
        let gain = amount.min(most - before.get()).max(0);
        sheet.hp += gain;
        tell!(
            play,
            who,
            Result,
            Good,
            "heals {healed}{cause}",
            healed = gain,
            cause = cause.map(|cause| phrase!(" ({cause})", cause))
        );
        figures!(play, who, "HP {before} → {after}", before, after = sheet.hp);
        if before == Hp::MIN && gain > 0 {
            sheet.set_status(Status::Up);
            fight::impose(self, who, lasting(WOUNDED), play)?;
        }
        if gain > 0 {
            self.fire(&Moment::Healed, who, None, &mut Hand::of_amount(gain), play)?;
        }
        Ok(gain)
    }

    pub(super) fn grant_temp_hp(&mut self, who: &Who, amount: i32, play: &mut Play<'_>) -> Done {
        if let Some(cause) = self.roster.get(who.id)?.cause_of(&Effect::NoTempHp) {
            tell!(play, who, Result, Warn, "can have no temporary HP: {cause}", cause);
            return Ok(());
        }
        let held = &mut self.roster.sheet_mut(who.id)?.temp_hp;
        let before = *held;
        *held = before.max(amount.into());
        let gains = if before > Hp::MIN { "keeps the higher" } else { "gains" };
        tell!(play, who, Result, Good, "{gains} temporary HP", gains);
        figures!(play, who, "{before} → {after}", before, after = held);
        Ok(())
    }

    /// Gives a condition. Bleeding stacks.
    pub(super) fn inflict(&mut self, who: &Who, condition: &str, play: &mut Play<'_>) -> Done {
        let person = self.roster.get_mut(who.id)?;
        if let Some(cause) = person.immunity_to(condition) {
            tell!(play, who, Result, Good, "cannot be {condition}: {cause}", condition, cause);
            return Ok(());
        }
        if !person.has(condition) {
            fight::impose(self, who, lasting(condition), play)?;
            return self.moment(&Moment::Suffers(Name::ours(condition)), who, play);
        } else if condition.eq_ignore_ascii_case("Fatigue") && person.sheet.by_the_book {
            fight::clear(self, who, condition, play)?;
            return self.tire(who, 1, play);
        } else if !condition.eq_ignore_ascii_case(BLEEDING) {
            return fight::impose(self, who, lasting(condition), play);
        }
        person.sheet.more_bleeds += 1;
        tell!(
            play,
            who,
            Result,
            Warn,
            "is Bleeding from {wounds} wounds",
            wounds = person.sheet.more_bleeds.get() + 1
        );
        Ok(())
    }

    pub(super) fn inflict_on_the_living(&mut self, who: &Who, condition: &str, play: &mut Play<'_>) -> Done {
        let is_dead = self.roster.sheet(who.id)?.status == Status::Dead;
        if is_dead { Ok(()) } else { self.inflict(who, condition, play) }
    }

    pub(super) fn bleed_and_burn(&mut self, who: &Who, play: &mut Play<'_>) -> Done {
        let (person, combat) = (self.roster.get(who.id)?, &TABLES.combat);
        if person.conditions.is_empty() {
            return Ok(());
        }
        let bleeds = if person.has(BLEEDING) { person.sheet.more_bleeds.count() as usize + 1 } else { 0 };
        let bleeding = std::iter::repeat_n((BLEEDING, &combat.bleeding, None), bleeds);
        let burning = person.has(BURNING).then_some((BURNING, &combat.burning, Some(DamageType::Fire)));
        for (cause, dice, kind) in bleeding.chain(burning) {
            let thrown = play.roll(who, cause, dice)?;
            tell!(play, who, Roll, Warn, "{cause} {dice}", cause, dice = thrown.dice());
            self.wound(who, Blow { amount: thrown.total(), kind, critical: false }, play)?;
            if self.roster.sheet(who.id)?.status == Status::Dead {
                return Ok(());
            }
        }
        if self.by_the_book { Ok(()) } else { self.save_against_burning(who, play) }
    }

    /// By the book it comes as the turn ends, and otherwise as it starts.
    pub(super) fn save_against_burning(&mut self, who: &Who, play: &mut Play<'_>) -> Done {
        let one = self.roster.get(who.id)?;
        if !one.has(BURNING) || one.sheet.status == Status::Dead {
            return Ok(());
        }
        let hand = Hand { against: vec![Name::ours(BURNING)], ..Hand::default() };
        let roll = one.save_in(Save::Fortitude, Scene::facing(self, None, &hand));
        if self.make_save(who, Save::Fortitude, &roll, TABLES.combat.burning_dc, None, play)? {
            fight::clear(self, who, BURNING, play)?;
        }
        Ok(())
    }

    /// Makes HP, status and Exhaustion agree, after a `set` or a `reverse` too.
    pub(super) fn settle_health(&mut self, who: &Who, play: &mut Play<'_>) -> Done {
        let person = self.roster.get(who.id)?;
        let (most, sheet) = (Hp::new(person.max_hp()), &person.sheet);
        let (hp, status, spent) = (sheet.hp, sheet.status, sheet.exhaustion == Exhaustion::MAX);
        let (passed, failed) = (sheet.successes == Marks::MAX, sheet.failures == Marks::MAX);
        if sheet.more_bleeds > Bleeds::MIN && !person.has(BLEEDING) {
            self.roster.sheet_mut(who.id)?.more_bleeds = Bleeds::MIN;
        }
        if hp > most {
            self.roster.sheet_mut(who.id)?.hp = most;
            tell!(play, who, Result, Warn, "is held to their max HP");
            figures!(play, who, "HP {before} → {after}", before = hp, after = most);
        }
        match (hp > Hp::MIN, status) {
            (false, Status::Dead) => Ok(()),
            _ if spent => self.die(who, "dies of Exhaustion", play),
            (true, Status::Up) => Ok(()),
            (true, _) => self.roster.sheet_mut(who.id).map(|sheet| sheet.set_status(Status::Up)),
            (false, Status::Up) => self.fall(who, play),
            (false, Status::Dying) if failed => self.die(who, "dies", play),
            (false, Status::Dying) if passed => self.stabilise(who, play),
            (false, _) => Ok(()),
        }
    }
}
