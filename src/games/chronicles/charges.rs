//! Powder kegs on the map, and the chain reactions that the rules warn of. The figures are ours.

use super::Chronicles;
use super::harm::Blow;
use super::plans::Moment;
use super::tables::TABLES;
use crate::engine::map::{self, Feature, FeatureKind};
use crate::engine::{Done, Play, tell};
use crate::geometry::CellSet;

impl Chronicles {
    /// Sets off each charge in these cells, and then each that its blast reaches. The odds only name
    /// the first ones: there would be too many dice to work through.
    pub(super) fn set_off_charges(&mut self, mut cells: CellSet, play: &mut Play<'_>) -> Done {
        let is_in = |it: &Feature, cells: &CellSet| {
            it.kind == FeatureKind::Charge && it.cells.cells().any(|cell| cells.contains(cell))
        };
        if play.is_preview() {
            let known = self.maps.needed()?.features.values().filter(|it| is_in(it, &cells) && !it.hidden);
            known.for_each(|charge| play.cite(format_args!("sets off the {charge}")));
            return Ok(());
        }
        loop {
            let next = self.maps.needed()?.features.iter().find(|(_, it)| is_in(it, &cells));
            let Some((at, charge)) = next.map(|(at, charge)| (*at, charge.clone())) else { return Ok(()) };
            self.maps.current_mut()?.features.remove(&at);
            cells = cells.union(&self.explode(&charge, play)?);
        }
    }

    /// Its rating is its piercing class. Gives the cells that its blast reaches.
    fn explode(&mut self, charge: &Feature, play: &mut Play<'_>) -> Done<CellSet> {
        let dice = charge.damage.as_ref().unwrap_or(&TABLES.map.charge);
        let thrown = play.roll(None, "the explosion", dice)?;
        tell!(
            play,
            None,
            Roll,
            Strong,
            "The {charge} explodes, for {dice}: {damage}",
            charge,
            dice,
            damage = thrown
        );
        let pierce = Some(charge.rating.map_or(TABLES.map.trap_pierce, |rating| rating.get()));
        let (centre, radius) =
            (charge.cells.first().into(), charge.radius.map_or(TABLES.map.area, |it| it.get()));
        let caught = self.burst(centre, radius, play)?;
        map::each_caught(self, &caught.all, play, |game, who, play| {
            let cover = game.cover_from(Some(centre), who, Moment::default());
            game.land(who, Blow { pierce, cover, ..Blow::of(thrown.total()) }, play)
        })?;
        self.ignite(&caught.cells)?;
        Ok(caught.cells)
    }
}
