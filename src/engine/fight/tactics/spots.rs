//! The cells that a turn could end on, and which of them are worth scoring in full.

use smallvec::SmallVec;

use super::scoring::{Ceiling, Chooser};
use super::survey::{COVER, Survey};
use super::weighing::BEST_COVER;
use super::{FightTactics, Stride};
use crate::geometry::{Cell, Footprint, HalfCells, Mover};

/// So many cells are scored in full if they may beat staying put, and the first few even if they may not.
pub const FEWEST_IN_FULL: usize = 4;
const MOST_IN_FULL: usize = 24;
/// Scores that differ by less are equal, but for rounding.
const TIE: f64 = 1e-9;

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

/// The cells with the best rough scores so far.
struct Shortlist<'s> {
    staying: f64,
    /// In the order met, with equals. A score no better than `bar` could not be kept.
    all: Vec<(f64, Cell, &'s Stride)>,
    bar: f64,
}

impl<'s> Shortlist<'s> {
    #[inline]
    fn offer(&mut self, hope: f64, at: Cell, stride: &'s Stride) {
        if hope > self.bar {
            self.all.push((hope, at, stride));
            if self.all.len() >= 2 * MOST_IN_FULL {
                self.cut();
            }
        }
    }

    /// Equals come in reading order.
    fn order(a: &(f64, Cell, &Stride), b: &(f64, Cell, &Stride)) -> std::cmp::Ordering {
        b.0.total_cmp(&a.0).then_with(|| (a.1, a.2.is_safe).cmp(&(b.1, b.2.is_safe)))
    }

    fn cut(&mut self) {
        let hopeful = self.all.iter().filter(|(hope, ..)| *hope > self.staying).count();
        let kept = hopeful.clamp(FEWEST_IN_FULL, MOST_IN_FULL);
        if self.all.len() > kept {
            let last = self.all.select_nth_unstable_by(kept - 1, Self::order).1.0;
            self.bar = if kept == MOST_IN_FULL { last } else { last.min(self.staying) };
            self.all.truncate(kept);
        }
    }
}

/// The strides that reach a cell.
#[derive(Clone, Copy)]
struct Ways<'a, 'c, 's> {
    /// Of those that provoke, and of those that are safe.
    cheapest: [Option<&'a Ceiling<'c, 's>>; 2],
    /// The higher of their ceilings.
    most: f64,
}

/// For each cost of a cell, given both kinds of stride with the cheapest first.
fn ways_by_cost<'a, 'c, 's>(kinds: [&'a [Ceiling<'c, 's>]; 2], furthest: HalfCells) -> Vec<Ways<'a, 'c, 's>> {
    let mut all = Vec::with_capacity(furthest.0 as usize + 1);
    while all.len() <= furthest.0 as usize {
        let cheapest = kinds.map(|kind| kind.iter().find(|it| it.stride.up_to.0 as usize >= all.len()));
        let both = || cheapest.into_iter().flatten();
        let last = both().map(|it| it.stride.up_to).min().unwrap_or(furthest);
        all.resize(
            last.0 as usize + 1,
            Ways { cheapest, most: both().map(|it| it.most).fold(f64::MIN, f64::max) },
        );
    }
    all
}

/// The cells that look best of those that some strides reach, with their rough scores, the best first.
pub fn likeliest<'s, G: FightTactics>(
    chooser: &Chooser<'_, '_, G>,
    mut mover: Mover<'_>,
    strides: &'s [Stride],
    staying: f64,
) -> Vec<(f64, Spot<'s>)> {
    let ceilings = strides.iter().filter_map(|stride| chooser.ceiling(stride)).filter(|it| it.most > staying);
    let (mut safe, mut open): (SmallVec<[Ceiling<'_, 's>; 8]>, SmallVec<_>) =
        ceilings.partition(|it| it.stride.is_safe);
    let Some(furthest) = open.iter().chain(&safe).map(|it| it.stride.up_to).max() else { return Vec::new() };
    let (here, safety) = (mover.from, chooser.scales.safety);
    let mut survey = Survey::new(chooser, mover.ground, here, furthest);
    // Cover may prove better than the rough look hopes, so the cells that could then beat staying put are kept.
    let beaten = staying + safety * survey.least_minded(true) * BEST_COVER / COVER;
    [&mut open, &mut safe].into_iter().for_each(|all| all.retain(|it| it.most > beaten));
    let Some(furthest) = open.iter().chain(&safe).map(|it| it.stride.up_to).max() else { return Vec::new() };
    let (flood, is_all_clear) = (mover.flood(furthest), mover.avoided.is_empty());
    // A move takes the cheapest path, so a cell is out if that leads through a fire.
    let round_about = (!is_all_clear && !mover.avoided.meets(here) && safety > 0.0).then(|| {
        mover.enemies = mover.enemies.union(&mover.avoided);
        mover.flood(furthest)
    });
    let is_clear = |at: Cell, cost: HalfCells| {
        !mover.avoided.meets(here.moved_to(at))
            && round_about.as_ref().is_none_or(|it| it.cost(at) == Some(cost))
    };
    let all_ways = ways_by_cost([&open, &safe], furthest);
    let least_risks = [false, true].map(|is_by_cover| safety * survey.least_minded(is_by_cover) + TIE);
    let mut best = Shortlist { staying, all: Vec::with_capacity(2 * MOST_IN_FULL), bar: f64::MIN };
    for (y, row) in flood.rows() {
        survey.begin_row(y);
        for (at, cost) in row {
            let Some(ways) = all_ways.get(cost.0 as usize).filter(|it| it.most > best.bar + least_risks[1])
            else {
                continue;
            };
            let pull = chooser.pull_from(at, || survey.to_the_goal(at));
            if ways.most - pull <= beaten.max(best.bar + least_risks[1]) {
                continue;
            }
            let is_by_cover = survey.is_by_cover(at);
            let needed = pull + beaten.max(best.bar + least_risks[usize::from(is_by_cover)]);
            if ways.most <= needed || at == here.at || !is_all_clear && !is_clear(at, cost) {
                continue;
            }
            let exposure = survey.exposure(at, is_by_cover);
            for ceiling in ways.cheapest.into_iter().flatten().filter(|it| it.most > needed) {
                best.offer(
                    chooser.hope(here.moved_to(at), ceiling, &exposure, pull, best.bar),
                    at,
                    ceiling.stride,
                );
            }
        }
    }
    best.cut();
    best.all.sort_unstable_by(Shortlist::order);
    let spot = |at, stride| Spot { at: Some(here.moved_to(at)), stride: Some(stride), is_hazard: false };
    best.all.into_iter().map(|(hope, at, stride)| (hope, spot(at, stride))).collect()
}
