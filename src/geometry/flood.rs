//! Everywhere that a move can end.

use super::costs::{Costs, UNREACHED, places_filling};
use super::{Cell, HalfCells, Mover, Rectangle};

/// Every cell where a move within a budget can end, with its cost.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Flood {
    window: Rectangle,
    /// For each of its cells, in reading order.
    costs: Vec<u32>,
}

impl Flood {
    #[inline]
    pub fn cost(&self, at: Cell) -> Option<HalfCells> {
        self.costs.get(self.window.index(at)?).filter(|cost| **cost != UNREACHED).map(|cost| HalfCells(*cost))
    }

    /// In reading order, with the starting cell at no cost.
    pub fn iter(&self) -> impl Iterator<Item = (Cell, HalfCells)> {
        self.rows().flat_map(|(_, row)| row)
    }

    /// The same, a row at a time.
    #[inline]
    pub fn rows(&self) -> impl Iterator<Item = (u16, impl Iterator<Item = (Cell, HalfCells)>)> {
        let first = self.window.first();
        (first.y..).zip(self.costs.chunks(self.window.width().into())).map(move |(y, row)| {
            let reached = row.iter().zip(first.x..).filter(|(cost, _)| **cost != UNREACHED);
            (y, reached.map(move |(cost, x)| (Cell::new(x, y), HalfCells(*cost))))
        })
    }

    fn set(&mut self, at: Cell, cost: u32) {
        if let Some(index) = self.window.index(at) {
            self.costs[index] = cost;
        }
    }
}

impl Mover<'_> {
    pub fn flood(&self, budget: HalfCells) -> Flood {
        let window = self.window(budget);
        let mut flood = Flood { window, costs: Costs::of(self, budget).least_in(window, budget) };
        let taken = self.allies.iter().flat_map(|cell| places_filling(cell, self.from.size));
        taken.for_each(|at| flood.set(at, UNREACHED));
        if self.passage.flies || self.passage.walls {
            let unfit = window.cells().filter(|at| !self.may_end_in(self.from.moved_to(*at)));
            unfit.for_each(|at| flood.set(at, UNREACHED));
        }
        flood.set(self.from.at, 0);
        flood
    }

    /// The whole map.
    pub fn flood_everywhere(&self) -> Flood {
        self.flood(HalfCells::cells(10_000))
    }

    /// The cells that a move of this length could touch.
    pub(super) fn window(&self, budget: HalfCells) -> Rectangle {
        Rectangle::from(self.from.at).grown(budget.whole_cells(), self.ground.bounds())
    }
}
