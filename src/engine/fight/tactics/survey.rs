//! A rough look at every cell that a turn could end on. It knows distances and no walls.
//!
//! What one creature means for a cell changes at only a few distances from them. So it is worked out once for
//! each band of distance, and looked up for each of the hundreds of cells.

use std::ops::AddAssign;
use std::sync::Arc;

use smallvec::SmallVec;

use super::scoring::Chooser;
use super::weighing::Known;
use super::{FightTactics, Peril};
use crate::geometry::{Apart, Cell, CellSet, Footprint, Ground, HalfCells};

/// Beside cover, only this much of a shot is hoped to be left.
pub const COVER: f64 = 0.7;

/// What the others mean for someone in one cell.
#[derive(Clone, Copy, Default)]
pub struct Exposure {
    harm: f64,
    /// The part of the harm that their side would otherwise be spared.
    pub minded: f64,
    /// Of the reactions to going there, and to an act there that provokes.
    pub on_moving: f64,
    pub on_acting: f64,
    /// A bit for each of the uses whose target is in reach, and two more.
    flags: u32,
}

impl Exposure {
    const CHARGED: u32 = 1 << 30;
    const ENGAGED: u32 = 1 << 31;

    pub fn reaches(&self, which_use: usize) -> bool {
        self.flags >> which_use & 1 == 1
    }

    pub fn reaches_any(&self) -> bool {
        self.flags & !(Self::CHARGED | Self::ENGAGED) != 0
    }

    /// No guard asks where the harm comes from, so that is left out.
    pub fn peril(&self) -> Peril {
        let [is_charged, is_engaged] = [Self::CHARGED, Self::ENGAGED].map(|flag| self.flags & flag != 0);
        Peril { harm: self.harm, from_afar: 0.0, is_charged, is_engaged, is_sought: true }
    }
}

impl AddAssign<&Self> for Exposure {
    #[inline]
    fn add_assign(&mut self, more: &Self) {
        self.harm += more.harm;
        self.minded += more.minded;
        self.on_moving += more.on_moving;
        self.on_acting += more.on_acting;
        self.flags |= more.flags;
    }
}

/// Measures from the cells of one row to someone.
struct Ruler {
    /// The first and last columns, and rows, from which the mover would overlap them.
    columns: (i32, i32),
    rows: (i32, i32),
    /// Where the table of distances has those for the row at hand.
    start: usize,
}

impl Ruler {
    fn new(there: Footprint, mover: Footprint) -> Self {
        let span =
            |at: u16| (i32::from(at) + 1 - i32::from(mover.size), i32::from(at) + i32::from(there.size) - 1);
        Self { columns: span(there.at.x), rows: span(there.at.y), start: 0 }
    }

    #[inline]
    fn gap((first, last): (i32, i32), at: u16) -> usize {
        (first - i32::from(at)).max(i32::from(at) - last).max(0) as usize
    }

    #[inline]
    fn distance(&self, table: &[u16], x: u16) -> u16 {
        table.get(self.start + Self::gap(self.columns, x)).copied().unwrap_or(0)
    }
}

/// Someone on the map who bears on some cells.
struct Neighbour {
    ruler: Ruler,
    /// Where their part of the list of bands begins.
    bands: usize,
    /// A friend who is nearer than this would be caught in their blast too.
    crowded_below: u32,
}

pub struct Survey<'g> {
    distances: Arc<[u16]>,
    width: usize,
    by_cover: &'g CellSet,
    /// From oneself, and from whoever is off the map.
    everywhere: Exposure,
    neighbours: SmallVec<[Neighbour; 12]>,
    /// For each neighbour and each distance, the place of its exposures.
    bands: Vec<u16>,
    /// In the open, beside cover, and both again with a friend near.
    exposures: Vec<[Exposure; 4]>,
    /// Only where there is a blast to spread out against. Nothing, for one who is off the map.
    friends: Vec<Option<Ruler>>,
    goal: Option<Ruler>,
    /// The least that is minded in any cell, in the open and beside cover.
    least_minded: [f64; 2],
}

impl<'g> Survey<'g> {
    /// For the cells within a walk from `here`.
    pub fn new<G: FightTactics>(
        chooser: &Chooser<'_, '_, G>,
        ground: &'g Ground,
        here: Footprint,
        walk: HalfCells,
    ) -> Self {
        let scales = chooser.scales;
        let (distances, ruler) = (ground.distances(scales.metric), |there| Ruler::new(there, here));
        let furthest = distances.last().map_or(0, |it| u32::from(*it));
        let minds_blasts = scales.enemies().any(|enemy| enemy.blast.is_some());
        let mut survey = Self {
            distances,
            width: ground.width().into(),
            by_cover: ground.by_cover(),
            everywhere: Exposure::default(),
            neighbours: SmallVec::new(),
            bands: Vec::with_capacity(scales.known.len() * (furthest as usize + 1)),
            exposures: Vec::with_capacity(48),
            friends: scales.friends().filter(|_| minds_blasts).map(|it| it.place.map(ruler)).collect(),
            goal: chooser.goal.as_ref().and_then(|(goal, _)| goal.place).map(ruler),
            least_minded: [0.0; 2],
        };
        for other in &scales.known {
            let uses = chooser.uses.iter().enumerate().filter(|(_, it)| it.target.one.id == other.one.id);
            let uses: SmallVec<[_; 8]> = uses.map(|(which, it)| (which, it.means.reach)).collect();
            let exposures = |apart| exposures_to(chooser, other, &uses, apart);
            match other.place.filter(|_| other.one.id != scales.one.id) {
                _ if uses.is_empty() && !other.is_enemy => {}
                None => survey.everywhere += &exposures(None)[0],
                Some(there) => {
                    let crowded_below =
                        other.blast.map_or(0, |it| Apart::furthest_within(it).0.saturating_add(1));
                    let bands = survey.bands.len();
                    survey.neighbours.push(Neighbour { ruler: ruler(there), bands, crowded_below });
                    let mut limits = other.limits();
                    uses.iter().for_each(|(_, reach)| limits.push(*reach));
                    // A walk is never more than a cell shorter than the straight line.
                    let (now, slack) = (scales.metric.distance(here, there), walk + HalfCells::cells(1));
                    limits.retain(|limit| (now - slack..now + slack).contains(limit) && limit.0 < furthest);
                    limits.sort_unstable();
                    limits.dedup();
                    let last = (HalfCells(furthest).min(now + slack), furthest);
                    let mut least = [f64::MAX; 2];
                    for (distance, end) in limits.iter().map(|limit| (*limit, limit.0)).chain([last]) {
                        let all = exposures(Some(Apart::at(distance)));
                        least = [least[0].min(all[0].minded), least[1].min(all[1].minded)];
                        survey.bands.resize(bands + end as usize + 1, survey.exposures.len() as u16);
                        survey.exposures.push(all);
                    }
                    survey.least_minded = [0, 1].map(|cover| survey.least_minded[cover] + least[cover]);
                }
            }
        }
        survey
    }

    #[inline]
    pub fn is_by_cover(&self, at: Cell) -> bool {
        self.by_cover.contains(at)
    }

    #[inline]
    pub fn least_minded(&self, is_by_cover: bool) -> f64 {
        self.least_minded[usize::from(is_by_cover)]
    }

    /// Cells are asked about a row at a time.
    pub fn begin_row(&mut self, y: u16) {
        let neighbours = self.neighbours.iter_mut().map(|it| &mut it.ruler);
        for ruler in neighbours.chain(self.friends.iter_mut().flatten()).chain(&mut self.goal) {
            ruler.start = Ruler::gap(ruler.rows, y) * self.width;
        }
    }

    /// In a straight line.
    #[inline]
    pub fn to_the_goal(&self, at: Cell) -> HalfCells {
        HalfCells(self.goal.as_ref().map_or(0, |goal| goal.distance(&self.distances, at.x).into()))
    }

    #[inline]
    pub fn exposure(&self, at: Cell, is_by_cover: bool) -> Exposure {
        let (table, mut all) = (&*self.distances, self.everywhere);
        let friends = self.friends.iter().map(|it| it.as_ref().map_or(0, |it| it.distance(table, at.x)));
        let nearest = u32::from(friends.fold(u16::MAX, u16::min));
        let cover = usize::from(is_by_cover);
        for Neighbour { ruler, bands, crowded_below } in &self.neighbours {
            let band = self.bands[bands + usize::from(ruler.distance(table, at.x))];
            all += &self.exposures[usize::from(band)][cover + 2 * usize::from(nearest < *crowded_below)];
        }
        all
    }
}

fn exposures_to<G: FightTactics>(
    chooser: &Chooser<'_, '_, G>,
    other: &Known<'_, G>,
    uses: &[(usize, HalfCells)],
    apart: Option<Apart>,
) -> [Exposure; 4] {
    let in_reach = uses.iter().filter(|(_, reach)| apart.is_none_or(|apart| apart.is_within(*reach)));
    let uses = in_reach.fold(0, |flags, (which, _)| flags | 1 << which);
    if !other.is_enemy {
        return [Exposure { flags: uses, ..Exposure::default() }; 4];
    }
    let (on_moving, on_acting) = (other.blow_for_moving(apart), other.blow_for_acting(apart));
    let exposure = |left: f64, is_crowded: bool| {
        let (peril, minded) = chooser.scales.peril_from(other, apart, |_| left, |_| is_crowded);
        let charged = if peril.is_charged { Exposure::CHARGED } else { 0 };
        let engaged = if peril.is_engaged { Exposure::ENGAGED } else { 0 };
        Exposure { harm: peril.harm, minded, on_moving, on_acting, flags: uses | charged | engaged }
    };
    let pair = |is_crowded| {
        let open = exposure(1.0, is_crowded);
        [open, if other.menace.is_ranged() { exposure(COVER, is_crowded) } else { open }]
    };
    let alone = pair(false);
    let crowded = if other.blast.is_some() { pair(true) } else { alone };
    [alone[0], alone[1], crowded[0], crowded[1]]
}
