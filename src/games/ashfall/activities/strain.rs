//! What the wastes leave on a sheet: radiation, Stress, hunger and thirst.

use super::results::roll_amount;
use crate::engine::fight::{self, Status};
use crate::engine::{Bounded, Done, Play, Tone, Who, figures, recorded, tell};
use crate::games::ashfall::Ashfall;
use crate::games::ashfall::book::effect::Amount;
use crate::games::ashfall::exploration::{DAY, GameTime, HOUR};
use crate::games::ashfall::harm::{Blow, DamageType};
use crate::games::ashfall::sheet::Small;

const TRAUMATIZED: &str = "Traumatized";
/// The Stress that is left when Traumatized ends.
const AFTER_TRAUMA: i32 = 3;
/// The last level of Irradiated that rest can cure.
const CURABLE: i32 = 2;
/// At the last level. Its Exhaustion has killed by then.
const FATAL_HOURS: i32 = 72;

pub type Radiation = Bounded<0, 4>;
pub type Stress = Bounded<0, 5>;

recorded! {
    #[derive(Default)]
    pub struct Strain {
        /// The level of Irradiated.
        pub radiation: Radiation,
        pub stress: Stress,
        /// Days on end without food.
        pub unfed: Small,
        /// They had no water yesterday.
        pub parched: bool,
        /// A fallen foe, who has nothing more to give.
        pub looted: bool,
    }
}

impl Strain {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Per cent of max HP.
    pub fn hp_lost(&self) -> i32 {
        [0, 0, 10, 25, 50][self.radiation.count() as usize]
    }

    pub fn in_words(&self) -> impl Iterator<Item = String> {
        let all = [
            ("Irradiated", self.radiation.get()),
            ("Stress", self.stress.get()),
            ("unfed", self.unfed.get()),
        ];
        all.into_iter().filter(|(_, level)| *level > 0).map(|(name, level)| format!("{name} {level}"))
    }
}

impl Ashfall {
    pub fn irradiate(&mut self, who: &Who, levels: i32, play: &mut Play<'_>) -> Done {
        if let Some(cause) = self.roster.get(who.id)?.immunity_to("Irradiated").filter(|_| levels > 0) {
            tell!(play, who, Result, Plain, "is immune to radiation");
            figures!(play, who, "{cause}", cause);
            return Ok(());
        }
        let radiation = &mut self.roster.sheet_mut(who.id)?.strain.radiation;
        let before = *radiation;
        *radiation += levels;
        let tone = if levels > 0 { Tone::Bad } else { Tone::Good };
        tell!(play, who, Result, tone, "Irradiated {before} → {after}", before, after = radiation);
        Ok(())
    }

    pub(super) fn stress(&mut self, who: &Who, points: i32, play: &mut Play<'_>) -> Done {
        let stress = &mut self.roster.sheet_mut(who.id)?.strain.stress;
        let before = *stress;
        let recovers = before == Stress::MAX && points < 0;
        *stress = if recovers { AFTER_TRAUMA } else { before.get() + points }.into();
        let (after, tone) = (*stress, if points > 0 { Tone::Bad } else { Tone::Good });
        tell!(play, who, Result, tone, "Stress {before} → {after}", before, after);
        match after == Stress::MAX {
            true => self.inflict(who, TRAUMATIZED, play),
            false if recovers => fight::clear(self, who, TRAUMATIZED, play),
            false => Ok(()),
        }
    }

    /// For the time since `start`. Level 3 tires each day, and level 4 twice a day and hurts each hour.
    pub fn sicken(&mut self, start: GameTime, play: &mut Play<'_>) -> Done {
        let now = self.clock.get();
        let periods = |length: i32| now / length - start.get() / length;
        for who in self.living_party() {
            let (levels, dice) = match self.roster.sheet(who.id)?.strain.radiation.get() {
                ..=CURABLE => continue,
                3 => (periods(DAY), 0),
                _ => (periods(DAY / 2), periods(HOUR).min(FATAL_HOURS)),
            };
            if levels > 0 {
                self.tire(&who, levels, play)?;
            }
            if dice > 0 && self.roster.sheet(who.id)?.status != Status::Dead {
                let amount = roll_amount(&who, "radiation sickness", &Amount::of(dice, 6), play)?;
                self.wound(&who, Blow { amount, kind: Some(DamageType::Necrotic), critical: false }, play)?;
            }
        }
        Ok(())
    }

    /// Days of downtime are clean and fed.
    pub fn recuperate(&mut self, who: &Who, days: i32, play: &mut Play<'_>) -> Done {
        let strain = &mut self.roster.sheet_mut(who.id)?.strain;
        (strain.unfed, strain.parched) = Default::default();
        if (1..=CURABLE).contains(&strain.radiation.get()) {
            self.irradiate(who, -days, play)
        } else {
            Ok(())
        }
    }

    /// For a long rest, which does nothing for the Traumatized.
    pub fn unwind(&mut self, who: &Who, play: &mut Play<'_>) -> Done {
        let sheet = self.roster.sheet_mut(who.id)?;
        sheet.labour.done.clear();
        if (1..Stress::MAX.get()).contains(&sheet.strain.stress.get()) {
            self.stress(who, -2, play)
        } else {
            Ok(())
        }
    }
}
