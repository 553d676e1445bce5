//! How the forecast's bots fight.

use itertools::Itertools;

use super::Ashfall;
use super::commands::{Attack, Cast, Manner};
use super::powers::{Power, Working};
use super::sheet::Person;
use crate::engine::bots::typical;
use crate::engine::fight::{FightTactics, Fighting, Status};
use crate::engine::{Runs, Sought};

impl FightTactics for Ashfall {
    const TURN_SECONDS: u32 = 60;
    const TACTICS: &'static str = "The party attacks the weakest foe, and foes pick at random. Each action \
        goes on a spell that heals a dying ally, or else on the weapon in hand or the power that deals most \
        for its actions. Nobody moves, reacts, takes cover, flees or uses a stim.";

    fn ideas(&self, one: &Person, target: &Person) -> Vec<Box<dyn Runs<Self>>> {
        let sheet = &one.sheet;
        let actions = sheet.actions.get();
        if actions == 0 {
            return Vec::new();
        }
        // A power that costs no action could be used without end.
        let usable = sheet.powers.iter().filter(|(_, power)| {
            (1..=actions).contains(&power.actions.get()) && power.uses_left() != Some(0)
        });
        let (manner, by) = (Manner::default(), || Some(one.who()));
        let cast = |name, at: &Person| {
            let Manner { position, situation, .. } = manner;
            Box::new(Cast { spell: Sought::new(name), target: at.who(), position, situation, by: by() }) as _
        };

        let is_dying_ally = |other: &&Person| {
            other.npc == one.npc && other.sheet.status == Status::Dying && self.is_fighting(other.id)
        };
        let patient = self.roster.iter().find(is_dying_ally);
        let cures = usable.clone().filter(|(_, power)| power.working == Some(Working::Heal));
        let cures = cures.filter_map(|(name, _)| Some(cast(name, patient?)));

        let arms = sheet.arms();
        let blow = typical(&arms.dice) + f64::from(sheet.damage_bonus(&arms).total());
        let worth = |power: &Power| power.dice.as_ref().map_or(0.0, typical) / f64::from(power.actions.get());
        let stronger = usable.filter(|(_, power)| power.is_hostile() && worth(power) >= blow);
        let stronger = stronger.sorted_by(|(_, a), (_, b)| worth(b).total_cmp(&worth(a)));

        let attack = Box::new(Attack { target: target.who(), weapon: None, manner, by: by() }) as _;
        cures.chain(stronger.map(|(name, _)| cast(name, target))).chain([attack]).collect()
    }
}
