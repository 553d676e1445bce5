//! The shapes of area effects.

use super::{Cell, CellSet, Footprint, Ground, HalfCells, Metric};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Template {
    /// Round a cell, or round a creature, whose own cells are inside.
    Burst { centre: Footprint, radius: HalfCells },
    /// As wide as it is long. Its maker is outside it.
    Cone { from: Footprint, toward: Cell, length: HalfCells },
    /// `width` is in cells. Its maker is outside it.
    Line { from: Footprint, toward: Cell, length: HalfCells, width: u16 },
    /// `side` cells each way. With an even side, `centre` is the top left of the middle four.
    Cube { centre: Cell, side: u16 },
}

impl Template {
    /// Where the effect comes from, and so what cover is judged from.
    pub fn origin(self) -> Footprint {
        match self {
            Self::Burst { centre: from, .. } | Self::Cone { from, .. } | Self::Line { from, .. } => from,
            Self::Cube { centre, .. } => centre.into(),
        }
    }

    /// The cells whose centres are inside, and to which the origin has a line. It reaches as far up and
    /// down as it does along the ground. [`CellSet::meets`] says who is hit.
    pub fn cells(self, ground: &Ground, metric: Metric) -> CellSet {
        ground.worked_out().areas.get(ground.cell_count(), (self, metric), || self.cells_anew(ground, metric))
    }

    fn cells_anew(self, ground: &Ground, metric: Metric) -> CellSet {
        let origin = self.origin();
        let (metric, range) = match self {
            Self::Burst { radius: range, .. }
            | Self::Cone { length: range, .. }
            | Self::Line { length: range, .. } => (metric, range),
            Self::Cube { side, .. } => (Metric::Square, HalfCells::cells((side / 2).into())),
        };
        let seen = ground.field_of_view(origin, metric, range);
        let is_level = |cell: Cell| origin.contains(cell) || ground.rise(origin, cell.into()) <= range;
        seen.iter()
            .filter(|&cell| !ground.terrain(cell).is_solid() && is_level(cell) && self.holds(cell))
            .collect()
    }

    /// Whether a cell that is in range lies in the shape.
    fn holds(self, cell: Cell) -> bool {
        // How far the cell is along the aim and to one side of it, each times the aim's length; and that length squared.
        let aimed = |from: Footprint, toward: Cell| {
            let wide = |(x, y): (i32, i32)| (i64::from(x), i64::from(y));
            let ((ax, ay), (x, y)) = (wide(from.offset_to(toward.into())), wide(from.offset_to(cell.into())));
            let along = ax * x + ay * y;
            (along > 0 && !from.contains(cell)).then_some((along, ax * y - ay * x, ax * ax + ay * ay))
        };
        match self {
            Self::Burst { .. } => true,
            Self::Cone { from, toward, .. } => {
                aimed(from, toward).is_some_and(|(along, aside, _)| 2 * aside.abs() <= along)
            }
            Self::Line { from, toward, width, .. } => aimed(from, toward).is_some_and(|(_, aside, aim)| {
                let edge = aim * i64::from(width).pow(2);
                // An even width takes the cells on one of its edges only.
                aside * aside < edge || aside * aside == edge && (aside > 0 || !width.is_multiple_of(2))
            }),
            Self::Cube { centre, side } => {
                let back = side.saturating_sub(1) / 2;
                side > 0 && cell.x >= centre.x.saturating_sub(back) && cell.y >= centre.y.saturating_sub(back)
            }
        }
    }
}
