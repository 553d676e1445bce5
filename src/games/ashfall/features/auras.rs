//! What auras and places give to those in their reach.

use std::borrow::{Borrow, Cow};

use super::scene::Scene;
use super::standing::{Held, Via};
use super::state::{Ends, Holds, Lasting};
use crate::engine::fight::Status;
use crate::engine::{Done, Id};
use crate::games::ashfall::book::effect::{Effect, EffectKind, Topics, Whom};
use crate::games::ashfall::derived::with_whether_it_lasts;
use crate::games::ashfall::{Ashfall, Ids};

/// What one effect of a feature gives.
#[derive(Clone, PartialEq)]
pub struct Aura {
    feet: u16,
    whom: Whom,
    gift: Lasting,
}

impl Aura {
    fn of(held: &Held<'_>) -> Option<Self> {
        let &Effect::Aura(feet, whom, ref effects) = held.effect else { return None };
        let dc = held.feature.giver().map_or_else(|| held.one.sheet.feature_dc(), |giver| giver.dc);
        let holds = Holds::Effects(held.reading().give(effects, dc));
        Some(Self { feet, whom, gift: Lasting::of(held.name.clone(), held.one.id, holds, Ends::Nearby) })
    }
}

/// Whether an aura's bearer and someone else are within its feet. Only that can change while their sheets do not.
#[derive(Clone, Copy)]
pub struct Nearness {
    both: (Id, Id),
    feet: i32,
    holds: bool,
}

/// Each gift, with those who are due it.
type Gifts<G> = Vec<(G, Ids)>;

fn due<G: Borrow<Lasting>>(gifts: &Gifts<G>, id: Id) -> impl Iterator<Item = &Lasting> {
    gifts.iter().filter(move |(_, bearers)| id.is_in(bearers)).map(|(gift, _)| gift.borrow())
}

impl Ashfall {
    fn gifts_of_auras<'g>(&'g self, asked: &mut Vec<Nearness>) -> Gifts<Cow<'g, Lasting>> {
        let (mut all, auras) = (Gifts::new(), Topics::kind(EffectKind::Aura));
        for one in
            self.roster.iter().filter(|it| it.may_have(auras) && it.sheet.status == Status::Up && !it.benched)
        {
            let mut give = |Aura { feet, whom, .. }: &Aura, gift: Cow<'g, Lasting>| {
                let has_its_twin = |id| due(&all, id).any(|it| it.name == gift.name && it.from != one.id);
                // Anyone who felt it would know of someone hidden.
                let open = self.all_open_to(one, *whom).filter(|it| it.hidden || !one.hidden);
                let (mut bearers, feet) = (Ids::new(), i32::from(*feet));
                for other in open {
                    let holds = self.is_within(one, other, feet);
                    asked.push(Nearness { both: (one.id, other.id), feet, holds });
                    if holds && !has_its_twin(other.id) {
                        bearers.push(other.id);
                    }
                }
                all.push((gift, bearers));
            };
            let own = || {
                let held = one.held_of(EffectKind::Aura, Scene::of(self));
                held.iter().filter(|held| held.via != Via::Aura).filter_map(Aura::of).collect()
            };
            match one.kept(|it| &it.auras, own) {
                Cow::Borrowed(kept) => kept.iter().for_each(|it| give(it, Cow::Borrowed(&it.gift))),
                Cow::Owned(own) => own.iter().for_each(|it| give(it, Cow::Owned(it.gift.clone()))),
            }
        }
        all
    }

    /// Even an empty gift marks those inside as having entered.
    fn gifts_of_places(&self) -> Gifts<Lasting> {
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

    fn is_unchanged(&self, &Nearness { both: (one, other), feet, holds }: &Nearness) -> bool {
        let both = self.roster.get(one).ok().zip(self.roster.get(other).ok());
        both.is_some_and(|(one, other)| self.is_within(one, other, feet) == holds)
    }

    /// Gives everyone the auras that reach them now, and no others.
    pub(super) fn spread_auras(&mut self) -> Done {
        let known = self.roster.memo.auras_in_order.as_ref();
        let was_in_order = known.is_some_and(|all| all.iter().all(|it| self.is_unchanged(it)));
        if was_in_order && !cfg!(test) {
            return Ok(());
        }
        let mut asked = Vec::with_capacity(32);
        let (mut gifts, lasts) = with_whether_it_lasts(|| self.gifts_of_auras(&mut asked));
        let has_zones = self.laid_zones().next().is_some();
        if has_zones {
            gifts.extend(
                self.gifts_of_places().into_iter().map(|(gift, bearers)| (Cow::Owned(gift), bearers)),
            );
        }
        let outdated = self.ids_of(|one| {
            !one.sheet.live.lasting.iter().filter(|it| it.ends == Ends::Nearby).eq(due(&gifts, one.id))
        });
        let renewed: Vec<(Id, Vec<Lasting>)> =
            outdated.into_iter().map(|id| (id, due(&gifts, id).cloned().collect())).collect();
        drop(gifts);
        assert!(!was_in_order || renewed.is_empty(), "the auras were thought to be in order");
        // A zone's cells depend on the ground too.
        let is_in_order = renewed.is_empty() && lasts && !has_zones;
        self.roster.memo.auras_in_order = is_in_order.then(|| asked.into());
        for (id, gifts) in renewed {
            let lasting = &mut self.roster.sheet_mut(id)?.live.lasting;
            lasting.retain(|it| it.ends != Ends::Nearby);
            lasting.extend(gifts);
        }
        Ok(())
    }
}
