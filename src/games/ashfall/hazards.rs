//! The map's fires and traps.

use itertools::Itertools;

use super::Ashfall;
use super::attributes::Save;
use super::features::Hand;
use super::harm::{Blow, DamageType};
use super::tables::TABLES;
use crate::engine::map::{self, Feature, FeatureKind};
use crate::engine::{Done, Play, Who, tell};

impl Ashfall {
    /// A fire just burns. A trap allows a Reflex save for half.
    pub(super) fn suffer(&mut self, who: &Who, hazard: &Feature, play: &mut Play<'_>) -> Done {
        let space = &TABLES.space;
        let (usual, kind, saved) = match hazard.kind {
            FeatureKind::Fire => (&space.fire, DamageType::Fire, false),
            _ => {
                let roll = self.roster.get(who.id)?.save(Save::Reflex);
                let dc = hazard.rating.map_or(space.trap_dc, |dc| dc.get());
                (&space.trap, DamageType::Physical, self.make_save(who, Save::Reflex, &roll, dc, None, play)?)
            }
        };
        let thrown = play.roll(who, &hazard.kind.to_string(), hazard.damage.as_ref().unwrap_or(usual))?;
        tell!(play, who, Roll, Warn, "{hazard} {dice}", hazard = hazard.kind, dice = thrown.dice());
        let blow = Blow { amount: thrown.total().max(0), kind: Some(kind), critical: false };
        let blow = blow.halved_if(saved, who, play);
        let hand = Hand { area: hazard.kind != FeatureKind::Fire, ..Hand::default() };
        self.wound_by(who, vec![blow], None, &hand, play).map(drop)
    }

    /// For the start of a turn. Fires that overlap burn once.
    pub(super) fn stand_in_fire(&mut self, who: &Who, play: &mut Play<'_>) -> Done {
        let fire = self.maps.current().zip(map::footprint(self, who.id)).and_then(|(map, here)| {
            map.features.values().find(|it| it.kind == FeatureKind::Fire && it.is_under(here)).cloned()
        });
        fire.map_or(Ok(()), |fire| self.suffer(who, &fire, play))
    }

    /// For the end of a round. A fire that was given no rounds burns on.
    pub(super) fn burn_down(&mut self, play: &mut Play<'_>) -> Done {
        let features = self.maps.current().into_iter().flat_map(|map| map.features.iter());
        let timed = features.filter(|(_, it)| it.kind == FeatureKind::Fire);
        let timed = timed.filter_map(|(at, it)| Some((*at, it.rounds?.get() - 1))).collect_vec();
        for (at, left) in timed {
            let features = &mut self.maps.current_mut()?.features;
            if left > 0 {
                features.get_mut(&at).into_iter().for_each(|fire| fire.rounds = Some(left.into()));
            } else if let Some(fire) = features.remove(&at) {
                play.secretly(|play| tell!(play, None, Bookkeeping, Faint, "The {fire} goes out", fire));
            }
        }
        Ok(())
    }
}
