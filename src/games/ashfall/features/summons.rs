//! Characters that a feature makes from its own figures.

use super::scene::Scene;
use super::state::Holds;
use super::task::Run;
use crate::engine::map;
use crate::engine::{Done, Play, tell};
use crate::games::ashfall::Ashfall;
use crate::games::ashfall::arms::Delivery;
use crate::games::ashfall::book::effect::Summon;
use crate::games::ashfall::combat::Actions;
use crate::games::ashfall::encounter::StatBlock;
use crate::games::ashfall::gear::Humanity;
use crate::games::ashfall::measures::Range;
use crate::games::ashfall::sheet::Sheet;

impl Ashfall {
    /// It has one `share` of the HP.
    pub(super) fn summon(&mut self, run: &Run, summon: &Summon, share: i32, play: &mut Play<'_>) -> Done {
        let (who, name) = (&run.task.user, &run.task.usable.origin.name);
        let one = self.roster.get(who.id)?;
        let reading = run.reading(one);
        let figure = |figure, formula| one.figure(name, figure, reading.amount(formula), Scene::of(self));
        let hp = (figure("hp", &summon.hp).flat / share).max(1);
        let natural = summon.attack.as_ref().map(|(bonus, damage)| StatBlock {
            attack: figure("attack", bonus).flat.into(),
            damage: figure("damage", damage).dice(),
            delivery: if summon.ranged { Delivery::Ranged } else { Delivery::Melee },
            range: Some(reading.figure("reach").flat).filter(|feet| *feet > 0).map(Range::of),
            feature: None,
        });
        let own = (!summon.effects.is_empty())
            .then(|| (summon.name.clone(), reading.give(&summon.effects, run.task.dc)));
        let mut sheet = Sheet {
            hp: hp.into(),
            given_hp: Some(hp.into()),
            given_dv: Some(figure("dv", &summon.dv).flat.into()),
            natural,
            features: own.into_iter().collect(),
            humanity: Humanity::MAX,
            actions: Actions::MAX,
            ..Sheet::default()
        };
        sheet.live.lasting.push(self.lasting_for(run, summon.lasts, Holds::Summons, who.id));
        let label = self.roster.next_label(&summon.name)?;
        let summoned = self.roster.add(label, sheet)?;
        (summoned.npc, summoned.hidden) = (who.npc, who.hidden);
        let summoned = summoned.who();
        tell!(
            play,
            who,
            Result,
            Good,
            "brings on {summoned} {how_long}",
            summoned,
            how_long = summon.lasts.in_words()
        );
        match map::footprint(self, who.id) {
            Some(here) => map::put_near(self, &summoned, run.task.cell.unwrap_or(here.at)).map(drop),
            None => Ok(()),
        }
    }
}
