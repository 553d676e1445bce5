//! Where a creature can go, by which way, and at what cost.

use pathfinding::prelude::astar;

use super::efforts::Efforts;
use super::{Cell, CellSet, Compass, Footprint, Ground, HalfCells, Metric, Terrain};

/// What each level of a climb, after the first, multiplies a step's cost by.
const CLIMBING: u32 = 3;

/// In cells.
const USUAL_PATH: usize = 64;

/// One creature about to move. Start from [`Mover::new`], and fill in the rest.
#[derive(Debug, Clone)]
pub struct Mover<'a> {
    pub ground: &'a Ground,
    pub metric: Metric,
    pub from: Footprint,
    /// Cells that it cannot enter.
    pub enemies: CellSet,
    /// Cells that it can cross, and not stop in.
    pub allies: CellSet,
    /// Cells that it keeps out of when another way costs no more.
    pub avoided: CellSet,
    /// Whether this move has already taken an odd number of diagonals.
    pub odd_diagonals: bool,
    /// It crosses pits, and pays nothing for terrain or height.
    pub flies: bool,
    pub passage: Passage,
}

/// What sets one creature's way of moving apart.
#[derive(Debug, Clone, Default)]
pub struct Passage {
    pub flies: bool,
    /// It pays nothing for height.
    pub climbs: bool,
    /// It pays nothing for water.
    pub swims: bool,
    /// It can cross the cells of enemies.
    pub creatures: bool,
    /// It crosses what is solid at twice the cost, and cannot stop there.
    pub walls: bool,
    /// Cells that cost at least double.
    pub difficult: CellSet,
}

/// A path, without the cell that it starts from.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Walk {
    pub steps: Vec<PathStep>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct PathStep {
    /// The creature's top left cell after the step.
    pub at: Cell,
    /// Of the move so far.
    pub cost: HalfCells,
    /// For [`Mover::odd_diagonals`], if the move stops here and then goes on.
    pub odd_diagonals: bool,
}

impl Walk {
    pub fn cost(&self) -> HalfCells {
        self.steps.last().map_or(HalfCells(0), |step| step.cost)
    }

    pub fn end(&self) -> Option<Cell> {
        self.steps.last().map(|step| step.at)
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone {
        self.steps.iter().map(|step| step.at)
    }
}

/// A place in a search, with whether an odd number of diagonals led there.
pub(super) type Node = (Cell, bool);

impl<'a> Mover<'a> {
    pub fn new(ground: &'a Ground, metric: Metric, from: impl Into<Footprint>) -> Self {
        Self {
            ground,
            metric,
            from: from.into(),
            enemies: CellSet::new(),
            allies: CellSet::new(),
            avoided: CellSet::new(),
            odd_diagonals: false,
            flies: false,
            passage: Passage::default(),
        }
    }

    /// With nothing on the map but its tiles.
    pub(super) fn alone(&self) -> Self {
        let Self { flies, odd_diagonals, .. } = *self;
        let passage = Passage { difficult: CellSet::new(), ..self.passage };
        Self { flies, odd_diagonals, passage, ..Self::new(self.ground, self.metric, self.from) }
    }

    /// Whether a move may end with the creature's top left cell here.
    pub fn can_stop(&self, at: Cell) -> bool {
        let there = self.from.moved_to(at);
        at == self.from.at
            || (self.ground.fits(there) && self.entering(at).is_some() && self.may_end_in(there))
    }

    /// Allies' cells can be crossed and not stopped in, and so can pits and walls, by what crosses them.
    #[inline]
    pub(super) fn may_end_in(&self, there: Footprint) -> bool {
        !self.allies.meets(there)
            && (!(self.passage.flies || self.passage.walls) || self.ground.can_stand(there))
    }

    /// The cheapest way there. Among equals it enters the fewest avoided cells, and then looks the straightest.
    pub fn path_to(&self, goal: Cell) -> Option<Walk> {
        if !self.can_stop(goal) {
            return None;
        }
        let search =
            |it: &Self| it.search(goal.into(), |at| it.open_walk(at.into(), goal.into(), 0), |at| at == goal);
        if !self.passage.difficult.is_empty() {
            return search(self);
        }
        // Mostly nobody is in the way that would be best on an empty map, and that one is kept.
        let key = (self.walker(), self.metric, self.start(), goal);
        let unopposed = self.ground.worked_out().paths.get(USUAL_PATH, key, || search(&self.alone()))?;
        let is_hindered =
            |there: Footprint| there.greatest(|cell| self.is_held(cell)) || self.avoided.meets(there);
        if unopposed.cells().any(|at| is_hindered(self.from.moved_to(at))) {
            search(self)
        } else {
            Some(unopposed)
        }
    }

    /// The cheapest way to any place within `range` of the target from which the creature can see it.
    pub fn path_within(&self, target: Footprint, range: HalfCells) -> Option<Walk> {
        let there = |at| self.from.moved_to(at);
        self.search(
            target,
            |at| self.open_walk(there(at), target, range.whole_cells().into()),
            |at| {
                self.ground.reaches(self.metric, there(at), target, range)
                    && !there(at).overlaps(target)
                    && self.can_stop(at)
            },
        )
    }

    /// Straight there, as a sprint goes. `None` if anything is in the way.
    pub fn straight_to(&self, goal: Cell) -> Option<Walk> {
        let offset = Footprint::from(self.from.at).offset_to(goal.into());
        let (across, down) = Footprint::from(self.from.at).gap(goal.into());
        let cells = line_from(self.from.at, offset).take(across.max(down) as usize);
        self.follow(cells).filter(|walk| walk.end().unwrap_or(self.from.at) == goal && self.can_stop(goal))
    }

    /// Straight there through the air, with how many levels the way rises above where it starts.
    pub fn leap_to(&self, goal: Cell) -> Option<(Walk, i32)> {
        let level = |at| self.ground.level(self.from.moved_to(at));
        let way = Self { flies: true, ..self.clone() }.straight_to(goal)?;
        let rise = way.cells().map(level).max()? - level(self.from.at);
        self.ground.can_stand(self.from.moved_to(goal)).then_some((way, rise))
    }

    /// The cost of going by these cells, each next to the last. `None` if a step cannot be taken.
    pub fn follow(&self, cells: impl IntoIterator<Item = Cell>) -> Option<Walk> {
        let (mut node, mut cost) = (self.start(), HalfCells(0));
        let steps = cells.into_iter().map(|at| {
            let direction = Compass::ALL.into_iter().find(|&direction| node.0.step(direction) == Some(at))?;
            let (next, step) = self.step(node, direction)?;
            (node, cost) = (next, cost + HalfCells(step));
            Some(PathStep { at, cost, odd_diagonals: node.1 })
        });
        Some(Walk { steps: steps.collect::<Option<_>>()? })
    }

    fn search(
        &self,
        toward: Footprint,
        least_left: impl Fn(Cell) -> u32,
        arrived: impl Fn(Cell) -> bool,
    ) -> Option<Walk> {
        // One number ranks a path by cost, then avoided cells, then diagonals, then straying from the line.
        let rank = |cost: u32, avoided: bool, diagonal: bool, stray: u32| {
            u128::from(cost) << 96
                | u128::from(avoided) << 72
                | u128::from(diagonal) << 48
                | u128::from(stray)
        };
        let start = Footprint::from(self.from.at);
        let line = start.offset_to(toward);
        let efforts = &Efforts::of(self);
        let successors = |&(at, odd): &Node| {
            Compass::ALL.into_iter().zip(efforts.out_of(at)).filter_map(move |(direction, least)| {
                let (effort, (plain, odd)) =
                    (efforts.exact(at, direction, least)?, self.metric.step(direction, odd));
                let next = at
                    .step(direction)
                    .filter(|next| !self.from.moved_to(*next).greatest(|cell| self.is_held(cell)))?;
                let (next, cost) = ((next, odd), plain * effort);
                let (dx, dy) = start.offset_to(next.0.into());
                let stray = (dx * line.1 - dy * line.0).unsigned_abs();
                let avoided = self.avoided.meets(self.from.moved_to(next.0));
                Some((next, rank(cost, avoided, direction.is_diagonal(), stray)))
            })
        };
        let estimate = |node: &Node| rank(least_left(node.0), false, false, 0);
        let (nodes, _) = astar(&self.start(), successors, estimate, |node| arrived(node.0))?;
        self.follow(nodes.into_iter().skip(1).map(|(cell, _)| cell))
    }

    /// The least that it can cost to come within `slack` columns and rows.
    fn open_walk(&self, from: Footprint, to: Footprint, slack: u32) -> u32 {
        let (across, down) = from.gap(to);
        self.metric.open_walk(across.saturating_sub(slack), down.saturating_sub(slack)).0
    }

    pub(super) fn start(&self) -> Node {
        (self.from.at, self.odd_diagonals && self.metric == Metric::Alternating)
    }

    fn step(&self, (at, odd): Node, direction: Compass) -> Option<(Node, u32)> {
        let (next, (plain, odd)) = (at.step(direction)?, self.metric.step(direction, odd));
        Some(((next, odd), plain * self.effort(at, direction)?))
    }

    /// How many times the plain cost a step takes.
    pub(super) fn effort(&self, at: Cell, direction: Compass) -> Option<u32> {
        let next = at.step(direction)?;
        Some(self.entering(next)?.max(self.climbing(at, next)?))
    }

    /// By an enemy.
    #[inline]
    pub(super) fn is_held(&self, cell: Cell) -> bool {
        self.enemies.contains(cell) && !self.from.contains(cell)
    }

    /// How many times the plain cost a step takes for its height. `None` if something is in its way.
    #[inline]
    fn climbing(&self, from: Cell, to: Cell) -> Option<u32> {
        let (from, to) = (self.from.moved_to(from), self.from.moved_to(to));
        let levels = if self.flies || self.passage.climbs {
            0
        } else {
            self.ground.level(from).abs_diff(self.ground.level(to))
        };
        (self.passage.walls || self.ground.can_shift(from, to)).then_some(CLIMBING * levels.saturating_sub(1))
    }

    /// How many times the plain cost a step takes for the worst terrain there. `None` if it is barred.
    #[inline]
    fn entering(&self, at: Cell) -> Option<u32> {
        const BARRED: u32 = u32::MAX;
        let worst = self.from.moved_to(at).greatest(|cell| match self.ground.terrain(cell) {
            _ if self.is_held(cell) => BARRED,
            terrain if self.passage.walls && terrain.is_solid() && self.ground.bounds().contains(cell) => 2,
            terrain if self.flies && (terrain == Terrain::Pit || terrain.cost().is_some()) => 1,
            Terrain::Water | Terrain::DeepWater if self.passage.swims => 1,
            terrain if self.passage.difficult.contains(cell) => terrain.cost().unwrap_or(BARRED).max(2),
            terrain => terrain.cost().unwrap_or(BARRED),
        });
        (worst != BARRED).then_some(worst)
    }
}

impl Ground {
    /// Whether no wall, door or wall's corner is in the way of one step.
    pub fn can_shift(&self, from: Footprint, to: Footprint) -> bool {
        let swept = from.rectangle().joined(to.rectangle());
        // Someone who has been walled in can still step out, though not through anything else.
        self.is_clear(swept, |_| false) || (self.is_clear(swept, |cell| from.contains(cell)) && self.fits(to))
    }
}

/// The cells after `start` along a direction, each next to the last, as far as any map goes.
pub(super) fn line_from(start: Cell, (dx, dy): (i32, i32)) -> impl Iterator<Item = Cell> {
    let longer = dx.abs().max(dy.abs());
    let along =
        move |part: i32, steps: i32| part.signum() * ((2 * steps * part.abs() + longer) / (2 * longer));
    (1..)
        .take_while(move |_| longer > 0)
        .map_while(move |steps| start.offset(along(dx, steps), along(dy, steps)))
}
