//! The cells that a turn could end on.

use super::weighing::Scales;
use super::{FightTactics, Stride};
use crate::geometry::{Footprint, Mover};

/// A cell to end on. Off the map there is one, which is nowhere.
#[derive(Clone, Copy)]
pub struct Spot<'s> {
    pub at: Option<Footprint>,
    pub stride: Option<&'s Stride>,
    pub is_hazard: bool,
}

impl Spot<'_> {
    pub fn price(&self) -> i32 {
        self.stride.map_or(0, |stride| stride.price)
    }
}

/// Visits each that some strides reach, with what is given for its stride.
pub fn spots<'s, G: FightTactics>(
    scales: &Scales<'_, G>,
    mover: Option<Mover<'_>>,
    strides: &[(&'s Stride, f64)],
    mut visit: impl FnMut(Spot<'s>, f64),
) {
    let Some((mut mover, furthest)) = mover.zip(strides.iter().map(|(stride, _)| stride.up_to).max()) else {
        return;
    };
    let (flood, is_all_clear) = (mover.flood(furthest), mover.avoided.is_empty());
    // A move takes the cheapest path, so a cell is out if that leads through a fire.
    let round_about = (!is_all_clear && !mover.avoided.meets(mover.from) && scales.safety > 0.0).then(|| {
        mover.enemies = mover.enemies.union(&mover.avoided);
        mover.flood(furthest)
    });
    flood.iter().filter(|(cell, _)| *cell != mover.from.at).for_each(|(cell, cost)| {
        let at = mover.from.moved_to(cell);
        let is_direct = || round_about.as_ref().is_none_or(|it| it.cost(cell) == Some(cost));
        if is_all_clear || !mover.avoided.meets(at) && is_direct() {
            for safe in [false, true] {
                if let Some((stride, given)) =
                    strides.iter().find(|(it, _)| it.is_safe == safe && cost <= it.up_to)
                {
                    visit(Spot { at: Some(at), stride: Some(stride), is_hazard: false }, *given);
                }
            }
        }
    });
}
