//! Medicine and stims.

use super::Ashfall;
use super::attributes::{Ability, Save, Skill};
use super::book::effect::{Effect, Moment};
use super::commands::{Position, Stim, Treat};
use super::conditions::BLEEDING;
use super::exploration::within_a_day;
use super::features::Hand;
use super::gear::Kind;
use super::measures::Range;
use super::position::Gap;
use super::sheet::{Person, Sheet};
use super::tables::TABLES;
use crate::engine::fight::{self, Fighting, Status};
use crate::engine::map;
use crate::engine::{Carrying, Done, Play, Verdict, Who, refuse, rule, tell};

impl Ashfall {
    /// Who gives care: whoever acts, or with no fight on and nobody named, the patient if they can.
    fn carer(&mut self, patient: &Who, by: Option<&Who>, play: &mut Play<'_>) -> Done<Who> {
        let own =
            self.fight().is_none() && by.is_none() && self.roster.sheet(patient.id)?.status == Status::Up;
        let who = if own { patient.clone() } else { fight::actor(self, by, None, play)? };
        self.pay(&who, 1, play)?;
        let bearing = map::bearing(self, who.id, patient.id).filter(|_| self.is_fighting(who.id));
        let touch = Some(Range::of(TABLES.space.reach));
        let bar = Gap::of(Position::default(), bearing.as_ref()).bar(patient, "a touch", touch);
        bar.map_or(Ok(()), |why| play.breach(why))?;
        Ok(who)
    }

    /// Medicine stabilises the dying, or else stops bleeding.
    pub(super) fn treat(&mut self, Treat { patient, by, situation }: &Treat, play: &mut Play<'_>) -> Done {
        let person = self.roster.get(patient.id)?;
        let dying = person.sheet.status == Status::Dying;
        if !dying && !person.has(BLEEDING) {
            refuse!("{patient} is neither dying nor Bleeding. A stim or a rest restores HP.");
        }
        let dc = if dying { TABLES.combat.stabilise_dc } else { TABLES.combat.bleeding_dc };
        let (who, medicine) = (self.carer(patient, by.as_ref(), play)?, Ability::Skill(Skill::Medicine));
        let roll = self.roster.get(who.id)?.check(medicine, false).declared(*situation, None);
        match self.make_check(&who, medicine, &roll, dc, play)? >= Verdict::Success {
            true if dying => self.stabilise(patient, play),
            true => fight::clear(self, patient, BLEEDING, play),
            false => Ok(()),
        }
    }

    pub(super) fn stims_today(&self, sheet: &Sheet) -> usize {
        sheet.stims.iter().filter(|taken| within_a_day(**taken, self.clock).is_some()).count()
    }

    pub(super) fn bar_to_a_dose(&self, one: &Person) -> Option<String> {
        let (who, most) = (&one.name, TABLES.combat.stims_a_day);
        (self.stims_today(&one.sheet) >= most)
            .then(|| format!("{who} has had {most} stims in 24 hours, and must wait."))
    }

    /// Counts a stim of any kind against the day's limit.
    pub(super) fn take_dose(&mut self, who: &Who) -> Done {
        let (now, stims) = (self.clock, &mut self.roster.sheet_mut(who.id)?.stims);
        stims.retain(|taken| within_a_day(*taken, now).is_some());
        stims.push(now);
        Ok(())
    }

    fn overdose(&mut self, who: &Who, play: &mut Play<'_>) -> Done {
        tell!(play, who, Result, Warn, "has had too many stims, and is not healed");
        let roll = self.roster.get(who.id)?.save(Save::Fortitude);
        let saved = self.make_save(who, Save::Fortitude, &roll, TABLES.gear.overdose_dc, None, play)?;
        if saved { Ok(()) } else { self.tire(who, 1, play) }
    }

    pub(super) fn stim(&mut self, Stim { patient, stim, by }: &Stim, play: &mut Play<'_>) -> Done {
        let who = self.carer(patient, by.as_ref(), play)?;
        let (giver, taker) = (self.roster.sheet(who.id)?, self.roster.sheet(patient.id)?);
        let held = giver
            .pack
            .iter()
            .chain(taker.pack.iter())
            .find(|(_, item, _)| item.kind == Kind::Stim && item.dice.is_some());
        let typed = stim.as_deref().or(held.map(|(name, ..)| name.as_str())).unwrap_or("stim");
        let owner = if giver.pack.iter().any(|(name, ..)| name.is(typed)) { giver } else { taker };
        let (name, item) = self.item(owner, typed)?;
        if item.kind == Kind::Stim && item.dice.is_none() {
            refuse!("{name} does not heal, and is for whoever holds it: `use` it.");
        }
        let Some(dice) = item.dice.clone().filter(|_| item.kind == Kind::Stim) else {
            refuse!("{name} is not a stim.")
        };
        let owner = if giver.pack.count(&name) > 0 { &who } else { patient };
        rule!(
            play,
            self.roster.sheet(owner.id)?.pack.count(&name) > 0,
            "{who} has no {name}. `give` or `buy` one."
        );
        self.roster.sheet_mut(owner.id)?.pack.take(&name, 1);
        match self.bar_to_a_dose(self.roster.get(patient.id)?) {
            Some(_) if self.by_the_book => return self.overdose(patient, play),
            Some(why) => play.breach(why)?,
            None => {}
        }
        self.take_dose(patient)?;
        let thrown = play.roll(&who, name.as_str(), &dice)?;
        let gain =
            self.restore(patient, thrown.total(), Some(&format_args!("{name} {}", thrown.dice())), play)?;
        play.measure("heals", gain);
        for effect in item.feature.iter().flat_map(|it| it.effects()) {
            if let Effect::Extend(_, steps) = effect {
                self.befall(patient, (&name, None), steps, play)?;
            }
        }
        self.fire(
            &Moment::Heals,
            &who,
            Some(patient),
            &mut Hand { amount: gain, ..Hand::of_cause("stim", &[]) },
            play,
        )
    }
}
