//! The least cost of getting to each cell round someone. A general search would spend most of its time
//! hashing, so costs are kept in a table.
//!
//! The table for an empty map is kept with the ground. Enemies change little of it: only the cells to which
//! every cheapest way led through one of them are searched again.

use std::cmp::Ordering;
use std::sync::Arc;

use smallvec::SmallVec;

use super::efforts::Efforts;
use super::movement::Node;
use super::{Cell, Compass, HalfCells, Metric, Mover, Rectangle};

pub(super) const UNREACHED: u32 = u32::MAX;
/// Budgets are rounded up to a multiple of this, so that one table serves for several.
const ROUNDING: u32 = 16;

/// It has a slot for each cell of a window, or where diagonals alternate two: after an even number of them and
/// after an odd one.
#[derive(Clone)]
pub(super) struct Costs {
    window: Rectangle,
    planes: usize,
    /// The slots in a row.
    row: usize,
    /// A slot at no cost cannot be bettered: a rim of them keeps the search inside, and out of enemies.
    best: Vec<u32>,
    /// How many steps lead into each slot at its best cost.
    ways: Vec<u8>,
}

/// Every place from which a creature of this size would fill a cell.
#[inline]
pub(super) fn places_filling(cell: Cell, size: u8) -> impl Iterator<Item = Cell> {
    let back = u16::from(size.saturating_sub(1));
    Rectangle::new(Cell::new(cell.x.saturating_sub(back), cell.y.saturating_sub(back)), cell).cells()
}

impl Costs {
    /// Costs past the budget are not to be trusted.
    pub fn of(mover: &Mover<'_>, budget: HalfCells) -> Arc<Self> {
        let ground = mover.ground;
        let rounded = HalfCells(budget.0.div_ceil(ROUNDING).saturating_mul(ROUNDING));
        let mut costs = if mover.passage.difficult.is_empty() {
            let key = (mover.walker(), mover.metric, mover.start(), rounded);
            let unopposed = || Arc::new(Self::unopposed(&mover.alone(), rounded));
            ground.worked_out().costs.get(ground.cell_count(), key, unopposed)
        } else {
            Arc::new(Self::unopposed(mover, budget))
        };
        let window = mover.window(budget);
        let held = mover.enemies.iter().filter(|cell| mover.is_held(*cell));
        let places = held.flat_map(|cell| places_filling(cell, mover.from.size));
        let mut barred = SmallVec::<[Cell; 16]>::new();
        places.filter(|at| window.contains(*at)).for_each(|at| barred.push(at));
        if !barred.is_empty() {
            Search::new(mover, Arc::make_mut(&mut costs), budget).keep_out_of(&barred);
        }
        costs
    }

    fn unopposed(mover: &Mover<'_>, budget: HalfCells) -> Self {
        let (window, planes) = (mover.window(budget), 1 + usize::from(mover.metric == Metric::Alternating));
        let (row, rows) = ((usize::from(window.width()) + 2) * planes, usize::from(window.height()));
        let mut best = vec![0; row * (rows + 2)];
        for y in 1..=rows {
            best[y * row + planes..(y + 1) * row - planes].fill(UNREACHED);
        }
        let mut costs = Self { window, planes, row, ways: vec![0; best.len()], best };
        if window.contains(mover.from.at) {
            let (start, slot) = (mover.start(), costs.slot(mover.start()));
            (costs.best[slot], costs.ways[slot]) = (0, 1);
            let mut search = Search::new(mover, &mut costs, budget);
            search.queue.push(0, start);
            search.spread();
        }
        costs
    }

    #[inline]
    fn slot(&self, (cell, odd): Node) -> usize {
        let first = self.window.first();
        let (across, down) = (usize::from(cell.x + 1 - first.x), usize::from(cell.y + 1 - first.y));
        down * self.row + across * self.planes + usize::from(odd)
    }

    fn nodes_at(&self, cell: Cell) -> impl Iterator<Item = Node> + use<> {
        [(cell, false), (cell, true)].into_iter().take(self.planes)
    }

    /// For each cell of a part of the window, in reading order. The start is given as unreached.
    pub fn least_in(&self, part: Rectangle, budget: HalfCells) -> Vec<u32> {
        let (first, width) = (part.first(), usize::from(part.width()));
        let within = |cost: u32| if cost.wrapping_sub(1) < budget.0 { cost } else { UNREACHED };
        let mut all = Vec::with_capacity(part.cell_count());
        for y in first.y..part.last().y + 1 {
            let row = &self.best[self.slot((Cell::new(first.x, y), false))..][..width * self.planes];
            match self.planes {
                1 => all.extend(row.iter().copied().map(within)),
                _ => all.extend(row.chunks(2).map(|pair| within(pair[0].min(pair[1])))),
            }
        }
        all
    }
}

/// Costs are small whole numbers, so a linked list for each serves as the queue.
#[derive(Default)]
struct Queue {
    /// One more than the index of the latest node at each cost, and in each node of the one before it.
    latest: Vec<u32>,
    nodes: Vec<(Node, u32)>,
}

impl Queue {
    #[inline]
    fn push(&mut self, cost: u32, node: Node) {
        if self.latest.len() <= cost as usize {
            self.latest.resize(cost as usize + 64, 0);
            self.nodes.reserve(128);
        }
        let latest = &mut self.latest[cost as usize];
        self.nodes.push((node, *latest));
        *latest = self.nodes.len() as u32;
    }

    #[inline]
    fn pop(&mut self, cost: u32) -> Option<Node> {
        let latest = self.latest.get_mut(cost as usize)?;
        let (node, before) = self.nodes[latest.checked_sub(1)? as usize];
        *latest = before;
        Some(node)
    }
}

/// One way of the compass: how many slots it goes, its cost over plain floor, and how the diagonals then stand.
type Step = (Compass, isize, u32, bool);

struct Search<'s> {
    costs: &'s mut Costs,
    efforts: Efforts<'s>,
    /// After an even number of diagonals, and after an odd one.
    steps: [[Step; 8]; 2],
    budget: u32,
    queue: Queue,
}

impl<'s> Search<'s> {
    fn new(mover: &'s Mover<'s>, costs: &'s mut Costs, budget: HalfCells) -> Self {
        let steps = [false, true].map(|was_odd| {
            Compass::ALL.map(|direction| {
                let ((dx, dy), (plain, odd)) = (direction.offset(), mover.metric.step(direction, was_odd));
                let apart = dy as isize * costs.row as isize + dx as isize * costs.planes as isize;
                (direction, apart + isize::from(odd) - isize::from(was_odd), plain, odd)
            })
        });
        let budget = budget.0.min(UNREACHED - 1);
        Self { costs, efforts: Efforts::of(mover), steps, budget, queue: Queue::default() }
    }

    /// Visits each step out of a node that is within the budget, and no worse than the best way known there.
    #[inline]
    fn each_step(&mut self, from: Node, so_far: u32, mut visit: impl FnMut(&mut Self, Node, usize, u32)) {
        let ((cell, odd), slot) = (from, self.costs.slot(from));
        for (way, least) in self.efforts.out_of(cell).into_iter().enumerate() {
            let (direction, apart, plain, odd) = self.steps[usize::from(odd)][way];
            let slot = slot.wrapping_add_signed(apart);
            let most = self.budget.min(self.costs.best[slot]);
            let will_do = |effort: &u32| so_far + plain * effort <= most;
            if will_do(&least.into())
                && let Some(effort) = self.efforts.exact(cell, direction, least).filter(will_do)
                && let Some(next) = cell.step(direction)
            {
                visit(self, (next, odd), slot, so_far + plain * effort);
            }
        }
    }

    /// Goes on from what is queued.
    fn spread(&mut self) {
        let mut so_far = 0;
        while (so_far as usize) < self.queue.latest.len() && so_far < self.budget {
            while let Some(node) = self.queue.pop(so_far) {
                if self.costs.best[self.costs.slot(node)] < so_far {
                    continue;
                }
                self.each_step(node, so_far, |Self { costs, queue, .. }, next, slot, cost| {
                    match cost.cmp(&costs.best[slot]) {
                        Ordering::Less => {
                            (costs.best[slot], costs.ways[slot]) = (cost, 1);
                            queue.push(cost, next);
                        }
                        _ => costs.ways[slot] += 1,
                    }
                });
            }
            so_far += 1;
        }
    }

    fn keep_out_of(&mut self, barred: &[Cell]) {
        let mut lost: Vec<(Node, u32)> = Vec::with_capacity(64);
        for cell in barred {
            for node in self.costs.nodes_at(*cell) {
                let slot = self.costs.slot(node);
                let cost = std::mem::take(&mut self.costs.best[slot]);
                self.costs.ways[slot] = 0;
                lost.extend((cost > 0 && cost <= self.budget).then_some((node, cost)));
            }
        }
        let (shut, mut next) = (lost.len(), 0);
        while let Some(&(node, so_far)) = lost.get(next) {
            next += 1;
            self.each_step(node, so_far, |Self { costs, .. }, node, slot, cost| {
                if cost == costs.best[slot] {
                    costs.ways[slot] -= 1;
                    if costs.ways[slot] == 0 {
                        costs.best[slot] = UNREACHED;
                        lost.push((node, cost));
                    }
                }
            });
        }
        for ((cell, _), _) in &lost[shut..] {
            for neighbour in cell.neighbours() {
                for node in self.costs.nodes_at(neighbour) {
                    let slot = self.costs.slot(node);
                    // Its count of ways has served, and now keeps it from being queued twice.
                    if self.costs.best[slot] < self.budget && std::mem::take(&mut self.costs.ways[slot]) > 0 {
                        self.queue.push(self.costs.best[slot], node);
                    }
                }
            }
        }
        self.spread();
    }
}
