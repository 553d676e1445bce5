//! Everywhere that a move can end. A general search would spend most of its time hashing, so costs
//! are kept in a table.

use super::{Cell, Compass, HalfCells, Mover, Rectangle};

const UNREACHED: u32 = u32::MAX;

/// Every cell where a move within a budget can end, with its cost.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Flood {
    /// In reading order.
    ends: Vec<(Cell, HalfCells)>,
}

impl Flood {
    pub fn cost(&self, at: Cell) -> Option<HalfCells> {
        self.ends.binary_search_by_key(&at, |end| end.0).ok().map(|index| self.ends[index].1)
    }

    /// In reading order, with the starting cell at no cost.
    pub fn iter(&self) -> impl Iterator<Item = (Cell, HalfCells)> {
        self.ends.iter().copied()
    }
}

/// The least cost found so far for each cell of a window, after an even number of diagonals and after
/// an odd one. A rim of cells that cannot be bettered keeps the search inside.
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
            for (x, pair) in (first.x..last.x + 1).zip(&costs.best[costs.slot(Cell::new(first.x, y))..]) {
                let (cell, cost) = (Cell::new(x, y), pair[0].min(pair[1]));
                if cost != UNREACHED && (cost == 0 || self.may_end_in(self.from.moved_to(cell))) {
                    ends.push((cell, HalfCells(cost)));
                }
            }
        }
        Flood { ends }
    }

    fn spread(&self, costs: &mut Costs, too_much: u32) {
        let steps = [false, true].map(|odd| {
            Compass::ALL.map(|direction| {
                let ((dx, dy), (plain, odd)) = (direction.offset(), self.metric.step(direction, odd));
                (direction, dy as isize * costs.row as isize + dx as isize, plain, odd)
            })
        });
        let start = self.start();
        let slot = costs.slot(start.0);
        costs.best[slot][usize::from(start.1)] = 0;
        // Costs are small whole numbers, so a list for each serves as the queue.
        let (mut at_cost, mut so_far) = (vec![vec![start]], 0);
        while let Some(nodes) = at_cost.get_mut(so_far as usize).map(std::mem::take) {
            for (cell, odd) in nodes {
                let slot = costs.slot(cell);
                if costs.best[slot][usize::from(odd)] < so_far {
                    continue;
                }
                for &(direction, apart, plain, odd) in &steps[usize::from(odd)] {
                    let best = &mut costs.best[slot.wrapping_add_signed(apart)][usize::from(odd)];
                    let is_better = |effort: &u32| so_far + plain * effort < too_much.min(*best);
                    // Each test costs more than the last, so a step is dropped as soon as it can be.
                    if is_better(&1)
                        && let Some(next) = cell.step(direction)
                        && let Some(terrain) = self.entering(next).filter(is_better)
                        && let Some(climbing) = self.climbing(cell, next).filter(is_better)
                    {
                        *best = so_far + plain * terrain.max(climbing);
                        if at_cost.len() <= *best as usize {
                            at_cost.resize_with(*best as usize + 1, Vec::new);
                        }
                        let list = &mut at_cost[*best as usize];
                        if list.is_empty() {
                            list.reserve(2 * costs.row);
                        }
                        list.push((next, odd));
                    }
                }
            }
            so_far += 1;
        }
    }
}
