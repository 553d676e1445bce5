//! Where a creature can go, by which way, and at what cost.

use pathfinding::prelude::astar;

use super::{Cell, CellSet, Compass, Footprint, Ground, HalfCells, Metric, Rectangle, Terrain};

/// What each level of a climb, after the first, multiplies a step's cost by.
const CLIMBING: u32 = 3;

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

/// Every cell where a move within a budget can end, with its cost.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Flood {
    window: Rectangle,
    costs: Vec<u32>,
}

const UNREACHED: u32 = u32::MAX;

impl Flood {
    pub fn cost(&self, at: Cell) -> Option<HalfCells> {
        Some(self.costs[self.window.index(at)?]).filter(|&cost| cost != UNREACHED).map(HalfCells)
    }

    /// In reading order, with the starting cell at no cost.
    pub fn iter(&self) -> impl Iterator<Item = (Cell, HalfCells)> {
        let all = self.window.cells().zip(&self.costs);
        all.filter(|(_, cost)| **cost != UNREACHED).map(|(cell, &cost)| (cell, HalfCells(cost)))
    }
}

/// A place in a search, with whether an odd number of diagonals led there.
type Node = (Cell, bool);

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
        }
    }

    /// Whether a move may end with the creature's top left cell here.
    pub fn can_stop(&self, at: Cell) -> bool {
        let there = self.from.moved_to(at);
        at == self.from.at
            || (self.ground.fits(there) && self.entering(there).is_some() && !self.allies.meets(there))
    }

    pub fn flood(&self, budget: HalfCells) -> Flood {
        let window = Rectangle::from(self.from.at).grown(budget.whole_cells(), self.ground.bounds());
        let slot = |(cell, odd): Node| window.index(cell).map(|index| 2 * index + usize::from(odd));
        let mut best = vec![UNREACHED; 2 * window.cell_count()];
        // Costs are small whole numbers, so a list for each serves as the queue. This runs for every
        // frame, and a general search spends most of its time hashing.
        let mut at_cost = vec![vec![self.start()]];
        if let Some(start) = slot(self.start()) {
            best[start] = 0;
        }
        let (mut so_far, past_budget) = (0, budget.0.saturating_add(1));
        while let Some(nodes) = at_cost.get_mut(so_far as usize).map(std::mem::take) {
            for node in nodes {
                if slot(node).is_none_or(|slot| best[slot] < so_far) {
                    continue;
                }
                for direction in Compass::ALL {
                    let Some((next, plain)) = self.plain_step(node, direction) else { continue };
                    let Some(slot) = slot(next).filter(|&slot| so_far + plain < best[slot].min(past_budget))
                    else {
                        continue;
                    };
                    let Some(effort) = self.effort(node.0, next.0) else { continue };
                    let cost = so_far + plain * effort;
                    if cost < best[slot].min(past_budget) {
                        best[slot] = cost;
                        at_cost.resize_with(at_cost.len().max(cost as usize + 1), Vec::new);
                        at_cost[cost as usize].push(next);
                    }
                }
            }
            so_far += 1;
        }
        let costs = window.cells().zip(best.chunks_exact(2)).map(|(cell, pair)| {
            let cost = pair[0].min(pair[1]);
            let taken = || cell != self.from.at && self.allies.meets(self.from.moved_to(cell));
            if cost == UNREACHED || taken() { UNREACHED } else { cost }
        });
        Flood { window, costs: costs.collect() }
    }

    /// The cheapest way there. Among equals it enters the fewest avoided cells, and then looks the straightest.
    pub fn path_to(&self, goal: Cell) -> Option<Walk> {
        if !self.can_stop(goal) {
            return None;
        }
        self.search(goal.into(), |at| self.open_walk(at.into(), goal.into(), 0), |at| at == goal)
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
        let successors = |&node: &Node| {
            Compass::ALL.into_iter().filter_map(move |direction| {
                let (next, cost) = self.step(node, direction)?;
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

    fn start(&self) -> Node {
        (self.from.at, self.odd_diagonals && self.metric == Metric::Alternating)
    }

    fn step(&self, node: Node, direction: Compass) -> Option<(Node, u32)> {
        let (next, plain) = self.plain_step(node, direction)?;
        Some((next, plain * self.effort(node.0, next.0)?))
    }

    /// Where a step leads, and its cost over plain floor.
    #[inline]
    fn plain_step(&self, (at, odd): Node, direction: Compass) -> Option<(Node, u32)> {
        let next = at.step(direction)?;
        Some(if direction.is_diagonal() {
            ((next, !odd && self.metric == Metric::Alternating), self.metric.diagonal(odd))
        } else {
            ((next, odd), 2)
        })
    }

    /// How many times the plain cost a step takes. `None` if it is barred.
    fn effort(&self, from: Cell, to: Cell) -> Option<u32> {
        let (from, to) = (self.from.moved_to(from), self.from.moved_to(to));
        let terrain = self.entering(to)?;
        if !self.ground.can_shift(from, to) {
            return None;
        }
        let levels = if self.flies { 0 } else { self.ground.level(from).abs_diff(self.ground.level(to)) };
        Some(terrain.max(CLIMBING * levels.saturating_sub(1)))
    }

    /// The cost of the worst terrain there.
    fn entering(&self, there: Footprint) -> Option<u32> {
        let cost = |cell| match self.ground.terrain(cell) {
            _ if self.enemies.contains(cell) && !self.from.contains(cell) => None,
            terrain if self.flies => (terrain == Terrain::Pit || terrain.cost().is_some()).then_some(1),
            terrain => terrain.cost(),
        };
        match there.size {
            1 => cost(there.at),
            _ => there.cells().try_fold(1, |worst, cell| Some(worst.max(cost(cell)?))),
        }
    }
}

impl Ground {
    /// Whether no wall, door or wall's corner is in the way of one step.
    pub fn can_shift(&self, from: Footprint, to: Footprint) -> bool {
        let (a, b) = (from.rectangle(), to.rectangle());
        let first = Cell::new(a.first().x.min(b.first().x), a.first().y.min(b.first().y));
        let last = Cell::new(a.last().x.max(b.last().x), a.last().y.max(b.last().y));
        let swept = Rectangle::new(first, last);
        // Someone who has been walled in can still step out, though not through anything else.
        self.is_clear(swept, |_| false) || (self.is_clear(swept, |cell| a.contains(cell)) && self.fits(to))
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
