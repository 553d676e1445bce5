//! Zones as the battle map shows them.

use itertools::Itertools;

use super::frame::{harms, holds_step};
use super::state::Lasting;
use super::zones::{Meeting, Zone};
use crate::engine::fight::Status;
use crate::engine::map::{self, ZoneKind};
use crate::engine::{Done, Id, Play, Who, refuse};
use crate::games::ashfall::Ashfall;
use crate::games::ashfall::book::effect::{Effect, Knack, Lasts, Step};
use crate::games::ashfall::sheet::Person;
use crate::geometry::{Cell, Rectangle};

/// It lies in wait: it goes off once, or stays for good and works on whoever walks in.
pub(super) fn is_a_trap(step: &Step) -> bool {
    let Step::Place(place) = step else { return false };
    place.once || place.lasts == Lasts::Cleared && !(place.enters.is_empty() && place.moves.is_empty())
}

impl Zone<'_> {
    fn kind(&self) -> ZoneKind {
        let gives = |knack| self.place().is_some_and(|place| place.inside.contains(&Effect::Can(knack)));
        let hurts = |steps: &[Step]| holds_step(steps, &harms);
        let is_harmful = match self.place() {
            Some(place) => hurts(&place.starts) || hurts(&place.enters) || hurts(&place.moves),
            None => hurts(&self.act.does),
        };
        let kinds = [
            (self.act.does.iter().any(is_a_trap), ZoneKind::Trap),
            (is_harmful, ZoneKind::Hazard),
            (gives(Knack::Obscured), ZoneKind::Smoke),
            (gives(Knack::OnDifficultGround), ZoneKind::Difficult),
        ];
        kinds.into_iter().find(|(holds, _)| *holds).map_or(ZoneKind::Other, |(_, kind)| kind)
    }

    /// The players' game has no hidden characters, and so none of their zones.
    fn shown(&self, game: &Ashfall) -> Option<map::Zone> {
        let hidden = self.maker.hidden || self.lasting.site.is_some_and(|site| site.hidden);
        let cells = self.cells(game).filter(|cells| !cells.is_empty())?;
        Some(map::Zone { name: self.lasting.title(), kind: self.kind(), cells, hidden })
    }
}

impl Ashfall {
    pub fn zones_on_the_map(&self, felt_by: Option<&Person>) -> Vec<map::Zone> {
        let felt = self.laid_zones().filter(|zone| felt_by.is_none_or(|one| zone.admits(one)));
        felt.filter_map(|zone| zone.shown(self)).collect()
    }

    pub fn hide_traps(&mut self, cells: Rectangle, hidden: bool) -> Done<Vec<map::Zone>> {
        let traps =
            self.laid_zones().filter(|zone| zone.lasting.site.is_some_and(|site| site.hidden != hidden));
        let traps = traps.filter_map(|zone| {
            let shown = zone.shown(self).filter(|it| it.kind == ZoneKind::Trap && it.touches(cells))?;
            Some((zone.maker.who(), zone.lasting.clone(), shown))
        });
        let mut changed = Vec::new();
        for (maker, lasting, shown) in traps.collect_vec() {
            if maker.hidden && !hidden {
                refuse!("The {shown} is hidden for as long as {maker} is. `reveal` them first.");
            }
            self.set_hidden(maker.id, &lasting, hidden);
            changed.push(shown);
        }
        Ok(changed)
    }

    pub(super) fn set_hidden(&mut self, maker: Id, zone: &Lasting, hidden: bool) {
        let all = self.roster.sheet_mut(maker).into_iter().flat_map(|sheet| &mut sheet.live.lasting);
        all.filter(|it| *it == zone).flat_map(|it| &mut it.site).for_each(|site| site.hidden = hidden);
    }

    /// For someone who has been pushed by these cells, and is in the last of them.
    pub fn pass_through_zones(&mut self, who: &Who, path: &[Cell], play: &mut Play<'_>) -> Done {
        if self.laid_zones().next().is_none() {
            return Ok(());
        }
        for &cell in path {
            self.maps.current_mut()?.set_down(who.id, cell);
            if self.roster.sheet(who.id)?.status != Status::Dead {
                self.meet_zones(who, Meeting::Moves, play)?;
            }
            // A zone has thrown them elsewhere.
            if map::footprint(self, who.id).is_none_or(|here| here.at != cell) {
                break;
            }
        }
        Ok(())
    }
}
