//! Everywhere that a move can end. A general search would spend most of its time hashing, so costs
//! are kept in a table.

use std::sync::Arc;

use super::efforts::Efforts;
use super::{Cell, Compass, HalfCells, Mover, Rectangle};

const UNREACHED: u32 = u32::MAX;

/// Every cell where a move within a budget can end, with its cost.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Flood {
    window: Rectangle,
    /// For each of its cells, in reading order.
    costs: Arc<[u32]>,
}

impl Flood {
    #[inline]
    pub fn cost(&self, at: Cell) -> Option<HalfCells> {
        self.costs.get(self.window.index(at)?).filter(|cost| **cost != UNREACHED).map(|cost| HalfCells(*cost))
    }

    /// In reading order, with the starting cell at no cost.
    pub fn iter(&self) -> impl Iterator<Item = (Cell, HalfCells)> {
        let first = self.window.first();
        let rows = (first.y..).zip(self.costs.chunks(self.window.width().into()));
        let cells = rows
            .flat_map(move |(y, row)| (first.x..).zip(row).map(move |(x, cost)| (Cell::new(x, y), *cost)));
        cells.filter(|(_, cost)| *cost != UNREACHED).map(|(cell, cost)| (cell, HalfCells(cost)))
    }
}

/// The least cost found so far for each cell of a window, after an even number of diagonals and after
/// an odd one. Cells at no cost cannot be bettered: a rim of them keeps the search inside, and out of enemies.
struct Costs {
    window: Rectangle,
    row: usize,
    best: Vec<[u32; 2]>,
}

impl Costs {
    fn new(window: Rectangle) -> Self {
        let (row, rows) = (usize::from(window.width()) + 2, usize::from(window.height()));
        let mut best = vec![[0; 2]; row * (rows + 2)];
        for y in 1..=rows {
            best[y * row + 1..(y + 1) * row - 1].fill([UNREACHED; 2]);
        }
        Self { window, row, best }
    }

    fn slot(&self, cell: Cell) -> usize {
        let first = self.window.first();
        usize::from(cell.y - first.y + 1) * self.row + usize::from(cell.x - first.x + 1)
    }

    /// Shuts every place from which a creature of this size would fill a cell.
    fn shut(&mut self, cell: Cell, size: u8) {
        let back = u16::from(size.saturating_sub(1));
        let first = Cell::new(cell.x.saturating_sub(back), cell.y.saturating_sub(back));
        for at in Rectangle::new(first, cell).cells().filter(|at| self.window.contains(*at)) {
            let slot = self.slot(at);
            self.best[slot] = [0; 2];
        }
    }
}

/// Costs are small whole numbers, so a linked list for each serves as the queue.
#[derive(Default)]
struct Queue {
    /// One more than the index of the latest node at each cost, and in each node of the one before it.
    latest: Vec<u32>,
    nodes: Vec<(Cell, bool, u32)>,
}

impl Queue {
    #[inline]
    fn push(&mut self, cost: u32, cell: Cell, odd: bool) {
        if self.latest.len() <= cost as usize {
            self.latest.resize(cost as usize + 32, 0);
        }
        let latest = &mut self.latest[cost as usize];
        self.nodes.push((cell, odd, *latest));
        *latest = self.nodes.len() as u32;
    }

    #[inline]
    fn pop(&mut self, cost: u32) -> Option<(Cell, bool)> {
        let latest = self.latest.get_mut(cost as usize)?;
        let (cell, odd, before) = self.nodes[latest.checked_sub(1)? as usize];
        *latest = before;
        Some((cell, odd))
    }
}

impl Mover<'_> {
    pub fn flood(&self, budget: HalfCells) -> Flood {
        let window = Rectangle::from(self.from.at).grown(budget.whole_cells(), self.ground.bounds());
        let mut costs = Costs::new(window);
        if window.contains(self.from.at) {
            self.spread(&mut costs, budget.0.saturating_add(1));
        }
        let (first, last) = (window.first(), window.last());
        let mut ends = Vec::with_capacity(window.cell_count());
        for y in first.y..last.y + 1 {
            let row = (first.x..last.x + 1).zip(&costs.best[costs.slot(Cell::new(first.x, y))..]);
            ends.extend(row.map(|(x, pair)| match (Cell::new(x, y), pair[0].min(pair[1])) {
                (cell, _) if cell == self.from.at => 0,
                (_, 0 | UNREACHED) => UNREACHED,
                (cell, cost) if self.may_end_in(self.from.moved_to(cell)) => cost,
                _ => UNREACHED,
            }));
        }
        Flood { window, costs: ends.into() }
    }

    /// The whole map.
    pub fn flood_everywhere(&self) -> Flood {
        let flood = || self.flood(HalfCells::cells(10_000));
        let is_alone = self.enemies.is_empty() && self.allies.is_empty() && self.passage.difficult.is_empty();
        match is_alone && !self.odd_diagonals {
            true => self.ground.worked_out().walks.get(
                self.ground,
                (self.walker(), self.metric, self.from.at),
                flood,
            ),
            false => flood(),
        }
    }

    fn spread(&self, costs: &mut Costs, too_much: u32) {
        let steps = [false, true].map(|odd| {
            Compass::ALL.map(|direction| {
                let ((dx, dy), (plain, odd)) = (direction.offset(), self.metric.step(direction, odd));
                (direction, dy as isize * costs.row as isize + dx as isize, plain, odd)
            })
        });
        let efforts = Efforts::of(self);
        for cell in self.enemies.iter().filter(|cell| self.is_held(*cell)) {
            costs.shut(cell, self.from.size);
        }
        let (start, mut queue) = (self.start(), Queue::default());
        let slot = costs.slot(start.0);
        costs.best[slot][usize::from(start.1)] = 0;
        queue.nodes.reserve(2 * costs.best.len());
        queue.push(0, start.0, start.1);
        let mut so_far = 0;
        while (so_far as usize) < queue.latest.len() {
            while let Some((cell, odd)) = queue.pop(so_far) {
                let slot = costs.slot(cell);
                if costs.best[slot][usize::from(odd)] < so_far {
                    continue;
                }
                let ways = steps[usize::from(odd)].iter().zip(efforts.out_of(cell));
                for (&(direction, apart, plain, odd), least) in ways {
                    let best = &mut costs.best[slot.wrapping_add_signed(apart)][usize::from(odd)];
                    let is_better = |effort: &u32| so_far + plain * effort < too_much.min(*best);
                    if is_better(&least.into())
                        && let Some(effort) = efforts.exact(cell, direction, least).filter(is_better)
                        && let Some(next) = cell.step(direction)
                    {
                        *best = so_far + plain * effort;
                        queue.push(*best, next, odd);
                    }
                }
            }
            so_far += 1;
        }
    }
}
