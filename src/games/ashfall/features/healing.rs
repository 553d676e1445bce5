//! The steps that heal, or give temporary HP.

use super::scene::{Hand, Scene};
use super::task::Run;
use crate::engine::fight;
use crate::engine::{Done, Play, Who, tell};
use crate::games::ashfall::book::effect::{Formula, Knack, Moment, Stat, Step};
use crate::games::ashfall::{Ashfall, conditions};

impl Ashfall {
    /// For a spell that `learn` entered, by the book.
    pub fn shrugs_off_magic_healing(&self, target: &Who, play: &mut Play<'_>) -> Done<bool> {
        let patient = self.roster.get(target.id)?;
        let hand = Hand::of_a_spell(patient);
        let bar =
            patient.knack(Knack::NoHealing, Scene::facing(self, None, &hand)).filter(|_| self.by_the_book);
        if let Some(cause) = bar {
            tell!(play, target, Result, Warn, "cannot be healed: {cause}", cause);
        }
        Ok(bar.is_some())
    }

    pub(super) fn heal_step(
        &mut self,
        run: &mut Run,
        step: &Step,
        formula: &Formula,
        target: &Who,
        play: &mut Play<'_>,
    ) -> Done {
        let (user, patient) = (self.roster.get(run.task.user.id)?, self.roster.get(target.id)?);
        let (heals, scene) = (matches!(step, Step::Heal(_)), Scene::acting(self, Some(patient), &run.hand));
        let figure = if heals { "healing" } else { "temp-hp" };
        let own = user.figure(&run.task.usable.origin.name, figure, self.amount_of(run, formula)?, scene);
        let bonuses = user.bonuses(&[Stat::Healing], scene).into_iter().filter(|_| heals);
        let amount = bonuses.fold(own, |sum, (_, more)| sum.plus(&more));
        let bar = patient.knack(Knack::NoHealing, Scene::facing(self, Some(user), &run.hand)).cloned();
        let rolled = match run.rolled(step) {
            Some(rolled) => rolled,
            None if run.hand.maximized => amount.most(),
            None => self.roll_amount(run, &amount, play)?.max(0),
        };
        run.keep(step, rolled);
        run.amount = rolled;
        match bar {
            _ if !heals => {
                play.measure("temporary HP", rolled);
                self.grant_temp_hp(target, rolled, play)
            }
            Some(cause) => {
                tell!(play, target, Result, Warn, "cannot be healed: {cause}", cause);
                Ok(())
            }
            None => {
                let gain = self.restore(target, rolled, None, play)?;
                if run.task.usable.origin.feature.spell().is_some() {
                    fight::clear(self, target, conditions::BLEEDING, play)?;
                }
                play.measure("heals", gain);
                let mut hand = Hand { amount: gain, ..run.hand.again() };
                self.fire(&Moment::Heals, &run.task.user, Some(target), &mut hand, play)
            }
        }
    }
}
