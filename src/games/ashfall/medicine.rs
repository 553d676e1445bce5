//! Medicine and stims.

use super::Ashfall;
use super::attributes::{Ability, Skill};
use super::commands::{Position, Stim, Treat};
use super::conditions::BLEEDING;
use super::exploration::within_a_day;
use super::gear::Kind;
use super::measures::Range;
use super::position::Gap;
use super::sheet::Sheet;
use super::tables::TABLES;
use crate::engine::fight::{self, Fighting, Status};
use crate::engine::map;
use crate::engine::{Carrying, Done, Play, Verdict, Who, refuse, rule};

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

    pub(super) fn stim(&mut self, Stim { patient, stim, by }: &Stim, play: &mut Play<'_>) -> Done {
        let who = self.carer(patient, by.as_ref(), play)?;
        let (giver, taker) = (self.roster.sheet(who.id)?, self.roster.sheet(patient.id)?);
        let held = giver.pack.iter().chain(taker.pack.iter()).find(|(_, item, _)| item.kind == Kind::Stim);
        let typed = stim.as_deref().or(held.map(|(name, ..)| name.as_str())).unwrap_or("stim");
        let owner = if giver.pack.iter().any(|(name, ..)| name.is(typed)) { giver } else { taker };
        let (name, item) = self.item(owner, typed)?;
        let Some(dice) = item.dice.filter(|_| item.kind == Kind::Stim) else {
            refuse!("{name} is not a stim.")
        };
        let owner = if giver.pack.count(&name) > 0 { &who } else { patient };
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
        let gain =
            self.restore(patient, thrown.total(), Some(&format_args!("{name} {}", thrown.dice())), play)?;
        play.measure("heals", gain);
        Ok(())
    }
}
