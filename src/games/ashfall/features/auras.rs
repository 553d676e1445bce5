//! What auras and places give to those in their reach.

use super::scene::Scene;
use super::standing::{Held, Via};
use super::state::{Ends, Holds, Lasting};
use crate::engine::fight::Status;
use crate::engine::{Done, Id};
use crate::games::ashfall::book::effect::{Effect, EffectKind, Topics};
use crate::games::ashfall::{Ashfall, Ids};

/// What one effect of a feature gives.
#[derive(Clone)]
pub struct Aura {
    /// The effect's address.
    effect: usize,
    gift: Lasting,
}

impl Aura {
    fn of(held: &Held<'_>) -> Option<Self> {
        let Effect::Aura(.., effects) = held.effect else { return None };
        let dc = held.feature.giver().map_or_else(|| held.one.sheet.feature_dc(), |giver| giver.dc);
        let holds = Holds::Effects(held.reading().give(effects, dc));
        let gift = Lasting::of(held.name.clone(), held.one.id, holds, Ends::Nearby);
        Some(Self { effect: std::ptr::from_ref(held.effect).addr(), gift })
    }

    fn is_of(&self, held: &Held<'_>) -> bool {
        self.effect == std::ptr::from_ref(held.effect).addr() && self.gift.name == *held.name
    }
}

/// Each gift, with those who are due it.
type Gifts = Vec<(Lasting, Ids)>;

fn due(gifts: &Gifts, id: Id) -> impl Iterator<Item = &Lasting> {
    gifts.iter().filter(move |(_, bearers)| bearers.contains(&id)).map(|(gift, _)| gift)
}

impl Ashfall {
    fn gifts_of_auras(&self) -> Gifts {
        let (mut all, auras) = (Gifts::new(), Topics::kind(EffectKind::Aura));
        for one in
            self.roster.iter().filter(|it| it.may_have(auras) && it.sheet.status == Status::Up && !it.benched)
        {
            let held = one.held_of(EffectKind::Aura, Scene::of(self));
            // Which of them hold can depend on others, but what each gives cannot.
            let known = one.kept(|it| &it.auras, || held.iter().filter_map(Aura::of).collect());
            for held in held.iter().filter(|held| held.via != Via::Aura) {
                let aura = known.iter().find(|it| it.is_of(held)).cloned().or_else(|| Aura::of(held));
                let (Some(Aura { gift, .. }), Effect::Aura(feet, whom, _)) = (aura, held.effect) else {
                    continue;
                };
                let has_its_twin = |id| due(&all, id).any(|it| it.name == gift.name && it.from != one.id);
                // Anyone who felt it would know of someone hidden.
                let near =
                    self.all_near(one, (*feet).into(), one, *whom).filter(|it| it.hidden || !one.hidden);
                let bearers = near.map(|it| it.id).filter(|id| !has_its_twin(*id)).collect();
                all.push((gift, bearers));
            }
        }
        all
    }

    /// Even an empty gift marks those inside as having entered.
    fn gifts_of_places(&self) -> Gifts {
        let mut all = Gifts::new();
        for zone in self.laid_zones() {
            let Some((place, giver)) = zone.place().zip(zone.feature.giver()) else { continue };
            let (cells, feature) = (zone.cells(self), zone.feature.given(&place.inside, giver.clone()));
            let gift =
                Lasting::of(zone.lasting.name.clone(), zone.maker.id, Holds::Effects(feature), Ends::Nearby);
            let inside = self.roster.iter().filter(|one| {
                (one.hidden || !zone.maker.hidden)
                    && due(&all, one.id).all(|it| it.name != gift.name)
                    && zone.holds(self, cells.as_ref(), one)
            });
            let bearers = inside.map(|one| one.id).collect();
            all.push((gift, bearers));
        }
        all
    }

    /// Gives everyone the auras that reach them now, and no others.
    pub(super) fn spread_auras(&mut self) -> Done {
        let mut gifts = self.gifts_of_auras();
        gifts.append(&mut self.gifts_of_places());
        let outdated = self.roster.iter().filter(|one| {
            !one.sheet.live.lasting.iter().filter(|it| it.ends == Ends::Nearby).eq(due(&gifts, one.id))
        });
        for id in outdated.map(|one| one.id).collect::<Ids>() {
            let lasting = &mut self.roster.sheet_mut(id)?.live.lasting;
            lasting.retain(|it| it.ends != Ends::Nearby);
            lasting.extend(due(&gifts, id).cloned());
        }
        Ok(())
    }
}
