//! How the forecast's bots take a Problem.

use super::commands::{Act, PlaceDice, TakeDamage};
use super::descent::Leg;
use super::engine::{Charge, Structure};
use super::solo::{Falter, Fate};
use super::tables::TABLES;
use super::{Engines, Phase};
use crate::dice::Dice;
use crate::engine::bots::{BotNotes, Ending, Tactics, TurnState};
use crate::engine::{Done, Id, Obeys, Play, refuse};

/// Below this Speed a falter costs little, so a Power is kept.
const POWER_FROM: i32 = 3;

impl Engines {
    /// A solo descent's Setbacks follow from its seed. Each run draws another seed, so that the
    /// forecast knows only the one Setback that the screen has announced.
    fn reshuffle(&mut self, play: &mut Play<'_>) -> Done {
        let Some(announced) = self.next_setback() else { return Ok(()) };
        loop {
            let seed = play.roll(None, "a seed", &Dice::of(1, 1000))?.total();
            self.solo.iter_mut().for_each(|solo| solo.seed = seed.into());
            if self.next_setback() == Some(announced) {
                return Ok(());
            }
        }
    }
}

impl Tactics for Engines {
    fn bot_notes(&self) -> BotNotes {
        BotNotes {
            encounter: "Problem",
            rounds: "Turns",
            longest: 10_000,
            turn: "Turn",
            turn_seconds: 45,
            falling: "reaching 0 Structure",
            tactics: match (self.running(), self.counts_on_deeds) {
                (Some(_), _) => {
                    "Each Engine lays its longest run, spends its Power on its first roll from \
                    Speed 3, claims deeds while any are left and keeps its Boon. To be caught or wrecked is a loss."
                }
                (None, true) => {
                    "Each Engine lays its longest run, spends its Power on its first roll from \
                    Speed 3, claims every deed, takes Setbacks as damage and keeps its Boon."
                }
                (None, false) => {
                    "Each Engine lays its longest run, spends its Power on its first roll from \
                    Speed 3, and takes Setbacks as damage. It claims no deed and keeps its Boon."
                }
            },
        }
    }

    fn engage(&mut self, play: &mut Play<'_>) -> Done {
        if self.leg != Leg::Problem {
            refuse!("No Problem is under way. Set the next one, or name a prepared scene.");
        }
        self.active()?;
        self.reshuffle(play)
    }

    fn stand_down(&mut self, _: &mut Play<'_>) -> Done {
        self.leg = Leg::Between;
        Ok(())
    }

    fn cast(&self) -> Vec<Id> {
        self.rails.clone()
    }

    fn play_on(&mut self, play: &mut Play<'_>) -> Done<TurnState> {
        match self.phase() {
            Phase::Placing => self.obey(&PlaceDice::most(), play)?,
            Phase::Setback if self.running().is_some() => self.obey(&Falter {}, play)?,
            Phase::Setback => self.obey(&TakeDamage {}, play)?,
            Phase::Ready | Phase::Idle | Phase::Downtime => {
                let power = self.speed().get() >= POWER_FROM && self.active()?.sheet.power == Charge::Ready;
                let deed = (self.running().is_some() || self.counts_on_deeds)
                    && TABLES.at(self.speed()).deed_dice > 0
                    && self.deeds_barred().is_none();
                self.obey(&Act { power, deed, ..Act::default() }, play)?;
                return Ok(TurnState::SameTurn);
            }
        }
        Ok(TurnState::TurnOver)
    }

    fn has_fallen(&self, id: Id) -> bool {
        self.roster.sheet(id).is_ok_and(|engine| engine.structure == Structure::MIN)
    }

    fn ending(&self) -> Option<Ending> {
        match (self.leg, self.solo.as_ref().and_then(|solo| solo.fate)) {
            (Leg::Problem, _) => None,
            (Leg::Ended, Some(Fate::Caught | Fate::Wrecked)) => Some(Ending::Lost),
            _ => Some(Ending::Won),
        }
    }
}
