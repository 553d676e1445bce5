//! Damage, dying and healing.

use super::attributes::{Ability, Save, Skill};
use super::checks::SUCCESS;
use super::conditions::{BLEEDING, BURNING, Effect, WOUNDED};
use super::d20::{D20, Edge};
use super::exploration::{Exhaustion, within_a_day};
use super::gear::Kind;
use super::sheet::Sheet;
use super::tables::TABLES;
use super::{Ashfall, Lethality};
use crate::engine::fight::{self, Amount, Condition, Fighting, Status, Until};
use crate::engine::{
    Args, Basis, Bounded, Carrying, Done, Name, Outcome, Play, Sum, Tone, Verdict, Who, refuse, rule, tell,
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
    }
}

#[derive(Clone, Copy)]
pub struct Blow {
    pub amount: i32,
    /// Damage of no type passes reduction and resistance.
    pub kind: Option<DamageType>,
    pub critical: bool,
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

impl Ashfall {
    /// Reduction first, then resistance or vulnerability.
    fn after_defences(&self, who: &Who, blow: Blow) -> Done<Sum> {
        let person = self.roster.get(who.id)?;
        let dealt = Sum::of(blow.amount, "dealt", Basis::Book, "the blow");
        let Some(kind) = blow.kind else { return Ok(dealt) };
        let reduced =
            dealt.plus(-person.sheet.reduction.get().min(blow.amount), "reduction", Basis::Book, "first");
        let resists = person.sheet.resists.contains(&kind) || person.cause_of(&Effect::ResistsAll).is_some();
        let left = reduced.total();
        Ok(match (resists, person.sheet.vulnerable.contains(&kind)) {
            (true, false) => reduced.plus(left / 2 - left, "resistance", Basis::Book, "half, rounded down"),
            (false, true) => reduced.plus(left, "vulnerability", Basis::Book, "double"),
            _ => reduced,
        })
    }

    /// Gives the damage that got through, to temporary HP and real ones together.
    pub(super) fn wound(&mut self, who: &Who, blow: Blow, play: &mut Play<'_>) -> Done<i32> {
        let (taken, most) = (self.after_defences(who, blow)?, self.roster.get(who.id)?.max_hp().total());
        let sheet = self.roster.sheet_mut(who.id)?;
        let (through, before) = (taken.total(), sheet.hp);
        let absorbed = through.min(sheet.temp_hp.get());
        let lost = taken.plus(-absorbed, "temporary HP", Basis::Book, "they go first");
        sheet.temp_hp -= absorbed;
        sheet.hp -= lost.total();
        tell!(play, who, Bad, "takes {}", lost.total());
        let working = if lost.terms() > 1 { format!("{lost}; ") } else { String::new() };
        play.figures(who, format_args!("{working}HP {before} → {}", sheet.hp));
        match sheet.status {
            _ if lost.total() == 0 || sheet.hp > Hp::MIN => {}
            Status::Dead => {}
            _ if lost.total() - before.get() >= most => self.die(who, "is killed outright", play)?,
            Status::Up => self.fall(who, play)?,
            Status::Dying | Status::Down => {
                (sheet.status, sheet.wakes) = (Status::Dying, None);
                self.fail_death_saves(who, 1 + i32::from(blow.critical), play)?;
            }
        }
        Ok(through)
    }

    fn fall(&mut self, who: &Who, play: &mut Play<'_>) -> Done {
        if who.npc && !self.foes_make_death_saves {
            return self.die(who, "dies", play);
        }
        tell!(play, who, Bad, "falls, dying");
        self.roster.sheet_mut(who.id).map(|sheet| sheet.set_status(Status::Dying))
    }

    fn die(&mut self, who: &Who, how: &str, play: &mut Play<'_>) -> Done {
        tell!(play, who, Bad, "{how}");
        self.roster.sheet_mut(who.id).map(|sheet| sheet.set_status(Status::Dead))
    }

    fn stabilise(&mut self, who: &Who, play: &mut Play<'_>) -> Done {
        tell!(play, who, Good, "is stable, and wakes in {} hours", TABLES.combat.waking_hours);
        self.roster.sheet_mut(who.id).map(|sheet| sheet.set_status(Status::Down))
    }

    fn fail_death_saves(&mut self, who: &Who, count: i32, play: &mut Play<'_>) -> Done {
        let failures = &mut self.roster.sheet_mut(who.id)?.failures;
        *failures += count;
        tell!(play, who, Bad, "has failed {failures} of {} death saves", Marks::MAX);
        if *failures == Marks::MAX { self.die(who, "dies", play) } else { Ok(()) }
    }

    /// A plain d20, which only the lethality setting bends.
    pub(super) fn death_save(&mut self, who: &Who, play: &mut Play<'_>) -> Done {
        let mut roll = D20::default();
        match self.lethality {
            Lethality::Low => roll.lean(Edge::Advantage, "low lethality"),
            Lethality::Standard => {}
            Lethality::High => roll.lean(Edge::Disadvantage, "high lethality"),
        }
        let thrown = play.roll(who, "death save", &roll.dice())?;
        let verdict = Verdict::of(thrown.total() >= TABLES.combat.death_dc);
        play.tell(who, verdict.tone(), format_args!("death save {}: {verdict}", thrown.dice()));
        roll.explain(who, play);
        play.latest(thrown.total(), verdict);
        match (thrown.total(), verdict) {
            (20, _) => self.restore(who, 1, "natural 20", play).map(drop)?,
            (1, _) => self.fail_death_saves(who, 2, play)?,
            (_, Verdict::Failure) => self.fail_death_saves(who, 1, play)?,
            _ => {
                let successes = &mut self.roster.sheet_mut(who.id)?.successes;
                *successes += 1;
                match *successes {
                    Marks::MAX => self.stabilise(who, play)?,
                    _ => tell!(play, who, Plain, "has passed {successes} of {} death saves", Marks::MAX),
                }
            }
        }
        play.chance(SUCCESS, verdict == Verdict::Success);
        play.chance(DIES, self.roster.sheet(who.id)?.status == Status::Dead);
        Ok(())
    }

    pub(super) fn death_save_as_typed(&mut self, args: &Args, play: &mut Play<'_>) -> Done {
        let who = args.who("name", &self.roster)?;
        match self.roster.sheet(who.id)?.status {
            Status::Dying => {}
            status => refuse!("{who} is {status}, and only the dying make death saves."),
        }
        rule!(play, !self.is_fighting(who.id), "In a fight, {who} rolls as their turn starts.");
        self.death_save(&who, play)
    }

    /// Gives the HP regained. Whoever gets up from 0 HP is Wounded.
    pub(super) fn restore(&mut self, who: &Who, amount: i32, cause: &str, play: &mut Play<'_>) -> Done<i32> {
        let person = self.roster.get_mut(who.id)?;
        let (most, sheet) = (person.max_hp().total(), &mut person.sheet);
        rule!(play, sheet.status != Status::Dead, "{who} is dead, and beyond healing.");
        let before = sheet.hp;
        let gain = amount.min(most - before.get()).max(0);
        sheet.hp += gain;
        tell!(
            play,
            who,
            Good,
            "heals {gain}{}",
            if cause.is_empty() { String::new() } else { format!(" ({cause})") }
        );
        play.figures(who, format_args!("HP {before} → {}", sheet.hp));
        if before == Hp::MIN && gain > 0 {
            sheet.set_status(Status::Up);
            fight::impose(self, who, lasting(WOUNDED), play)?;
        }
        Ok(gain)
    }

    pub(super) fn grant_temp_hp(&mut self, who: &Who, amount: i32, play: &mut Play<'_>) -> Done {
        let held = &mut self.roster.sheet_mut(who.id)?.temp_hp;
        let before = *held;
        *held = before.max(amount.into());
        tell!(
            play,
            who,
            Good,
            "{}",
            if before > Hp::MIN { "keeps the higher temporary HP" } else { "gains temporary HP" }
        );
        play.figures(who, format_args!("{before} → {held}"));
        Ok(())
    }

    pub(super) fn temp_hp(&mut self, args: &Args, play: &mut Play<'_>) -> Done {
        let amount = args.need::<Amount>("amount")?.get();
        args.everyone("name", &self.roster)?.iter().try_for_each(|who| self.grant_temp_hp(who, amount, play))
    }

    /// Gives a condition. Bleeding stacks.
    pub(super) fn inflict(&mut self, who: &Who, condition: &str, play: &mut Play<'_>) -> Done {
        let person = self.roster.get_mut(who.id)?;
        if !(condition.eq_ignore_ascii_case(BLEEDING) && person.has(BLEEDING)) {
            return fight::impose(self, who, lasting(condition), play);
        }
        person.sheet.more_bleeds += 1;
        tell!(play, who, Warn, "is Bleeding from {} wounds", person.sheet.more_bleeds.get() + 1);
        Ok(())
    }

    pub(super) fn bleed_and_burn(&mut self, who: &Who, play: &mut Play<'_>) -> Done {
        let (person, combat) = (self.roster.get(who.id)?, &TABLES.combat);
        let bleeds = if person.has(BLEEDING) { person.sheet.more_bleeds.count() as usize + 1 } else { 0 };
        let bleeding = std::iter::repeat_n((BLEEDING, &combat.bleeding, None), bleeds);
        let burning = person.has(BURNING).then_some((BURNING, &combat.burning, Some(DamageType::Fire)));
        for (cause, dice, kind) in bleeding.chain(burning) {
            let thrown = play.roll(who, cause, dice)?;
            tell!(play, who, Warn, "{cause} {}", thrown.dice());
            self.wound(who, Blow { amount: thrown.total(), kind, critical: false }, play)?;
            if self.roster.sheet(who.id)?.status == Status::Dead {
                return Ok(());
            }
        }
        let roll = self.roster.get(who.id)?.save(Save::Fortitude);
        if burning.is_some() && self.make_save(who, Save::Fortitude, &roll, combat.burning_dc, play)? {
            fight::clear(self, who, BURNING, play)?;
        }
        Ok(())
    }

    /// Who gives care: whoever acts, or with no fight on and nobody named, the patient if they can.
    fn carer(&mut self, patient: &Who, args: &Args, play: &mut Play<'_>) -> Done<Who> {
        let own =
            self.fight().is_none() && !args.has("by") && self.roster.sheet(patient.id)?.status == Status::Up;
        let who = if own { patient.clone() } else { fight::actor(self, args, play)? };
        self.pay(&who, 1, play)?;
        Ok(who)
    }

    /// Medicine stabilises the dying, or else stops bleeding.
    pub(super) fn treat(&mut self, args: &Args, play: &mut Play<'_>) -> Done {
        let patient = args.who("patient", &self.roster)?;
        let person = self.roster.get(patient.id)?;
        let dying = person.sheet.status == Status::Dying;
        if !dying && !person.has(BLEEDING) {
            refuse!("{patient} is neither dying nor Bleeding. A stim or a rest restores HP.");
        }
        let dc = if dying { TABLES.combat.stabilise_dc } else { TABLES.combat.bleeding_dc };
        let (who, medicine) = (self.carer(&patient, args, play)?, Ability::Skill(Skill::Medicine));
        let roll = self.roster.get(who.id)?.check(medicine, false).declared(args)?;
        match self.make_check(&who, medicine, &roll, dc, play)? >= Verdict::Success {
            true if dying => self.stabilise(&patient, play),
            true => fight::clear(self, &patient, BLEEDING, play),
            false => Ok(()),
        }
    }

    pub(super) fn stims_today(&self, sheet: &Sheet) -> usize {
        sheet.stims.iter().filter(|taken| within_a_day(**taken, self.clock).is_some()).count()
    }

    pub(super) fn stim(&mut self, args: &Args, play: &mut Play<'_>) -> Done {
        let patient = args.who("patient", &self.roster)?;
        let who = self.carer(&patient, args, play)?;
        let (giver, taker) = (self.roster.sheet(who.id)?, self.roster.sheet(patient.id)?);
        let held = giver.pack.iter().chain(taker.pack.iter()).find(|(_, item, _)| item.kind == Kind::Stim);
        let typed = args.text("stim").or(held.map(|(name, ..)| name.as_str())).unwrap_or("stim");
        let owner = if giver.pack.iter().any(|(name, ..)| name.is(typed)) { giver } else { taker };
        let (name, item) = self.item(owner, typed)?;
        let Some(dice) = item.dice.filter(|_| item.kind == Kind::Stim) else {
            refuse!("{name} is not a stim.")
        };
        let owner = if giver.pack.count(&name) > 0 { &who } else { &patient };
        rule!(
            play,
            self.roster.sheet(owner.id)?.pack.count(&name) > 0,
            "{who} has no {name}. `give` or `buy` one."
        );
        let most = TABLES.combat.stims_a_day;
        rule!(
            play,
            self.stims_today(taker) < most,
            "{patient} has had {most} stims in 24 hours, and must wait."
        );

        self.roster.sheet_mut(owner.id)?.pack.take(&name, 1);
        let (now, stims) = (self.clock, &mut self.roster.sheet_mut(patient.id)?.stims);
        stims.retain(|taken| within_a_day(*taken, now).is_some());
        stims.push(now);
        let thrown = play.roll(&who, name.as_str(), &dice)?;
        let gain = self.restore(&patient, thrown.total(), &format!("{name} {}", thrown.dice()), play)?;
        play.measure("heals", gain);
        Ok(())
    }

    /// Makes HP, status and Exhaustion agree, after a `set` or a `reverse` too.
    pub(super) fn settle_health(&mut self, who: &Who, play: &mut Play<'_>) -> Done {
        let person = self.roster.get(who.id)?;
        let (most, sheet) = (Hp::new(person.max_hp().total()), &person.sheet);
        let (hp, status, spent) = (sheet.hp, sheet.status, sheet.exhaustion == Exhaustion::MAX);
        let (passed, failed) = (sheet.successes == Marks::MAX, sheet.failures == Marks::MAX);
        if sheet.more_bleeds > Bleeds::MIN && !person.has(BLEEDING) {
            self.roster.sheet_mut(who.id)?.more_bleeds = Bleeds::MIN;
        }
        if hp > most {
            self.roster.sheet_mut(who.id)?.hp = most;
            tell!(play, who, Warn, "is held to their max HP");
            play.figures(who, format_args!("HP {hp} → {most}"));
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
