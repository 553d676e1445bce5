//! Everything that can be seen from one place, by casting shadows from each of its corners.

use super::sight::{Junction, Point, QUADRANTS, Quadrants, Sight, anticlockwise, clockwise, corners, toward};
use super::{Cell, CellSet, Footprint, Ground, HalfCells, MAX_SIDE, Metric};

/// A slope as a whole number. No two slopes on a map share one, or have neighbouring ones.
fn slope(side: i32, depth: i32) -> i32 {
    const SCALE: i32 = 4 * MAX_SIDE as i32 * MAX_SIDE as i32;
    if depth == 0 { i32::MAX } else { side * SCALE / depth }
}

/// The slopes still lit in one eighth of the view, as rising, inclusive ranges.
struct Lit(Vec<(i32, i32)>);

impl Lit {
    fn contains(&self, slope: i32) -> bool {
        self.0.get(self.0.partition_point(|range| range.1 < slope)).is_some_and(|range| range.0 <= slope)
    }

    fn shade(&mut self, low: i32, high: i32) {
        let first = self.0.partition_point(|range| range.1 < low);
        let end = self.0.partition_point(|range| range.0 <= high);
        if first < end {
            let left = [(self.0[first].0, low - 1), (high + 1, self.0[end - 1].1)];
            self.0.splice(first..end, left.into_iter().filter(|range| range.0 <= range.1));
        }
    }

    /// The sides, at one depth, of the grid points in or next to the light.
    fn sides(&self, depth: i32, sides: &mut Vec<i32>) {
        sides.clear();
        for &(low, high) in &self.0 {
            let side = |slope_there: i32| slope_there * depth / slope(1, 1);
            let first = (side(low) - 1).max(sides.last().map_or(0, |last| last + 1));
            sides.extend(first..=(side(high) + 1).min(depth));
        }
    }
}

impl Ground {
    /// The cells within `range` that [`sees`](Self::sees) allows, and the walls and doors that face them.
    pub fn field_of_view(&self, from: impl Into<Footprint>, metric: Metric, range: HalfCells) -> CellSet {
        let from = from.into();
        self.worked_out()
            .views
            .get(self.cell_count(), (from, metric, range), || self.view_anew(from, metric, range))
    }

    fn view_anew(&self, from: Footprint, metric: Metric, range: HalfCells) -> CellSet {
        let cells = range.whole_cells().min(MAX_SIDE);
        let levels = self.levels_in(from.rectangle().grown(cells + 1, self.bounds()));
        // More is seen over on the way to a higher cell, so each such level has its own view.
        let (head, highest) = (self.head(from), levels.last().copied().unwrap_or(0));
        let over = |level: i32| head.max(level + 1).min(highest);
        let mut views: Vec<i32> = levels.into_iter().map(over).collect();
        views.dedup();
        let mut seen = CellSet::new();
        for view in views {
            let all =
                Sight { ground: self, over: view }.all_from(from, i32::from(cells) + i32::from(from.size));
            seen.extend(all.iter().filter(|&cell| {
                self.contains(cell) && over(self.level(cell)) == view && metric.within(from, cell, range)
            }));
        }
        seen
    }
}

impl Sight<'_> {
    /// To so many columns and rows.
    fn all_from(&self, from: Footprint, depth: i32) -> CellSet {
        let mut eyes: Vec<_> = from.rectangle().rim().flat_map(|cell| corners(cell.into())).collect();
        eyes.iter_mut().for_each(|(point, own)| *own = self.junction(*point).spread(*own));
        eyes.sort_unstable();
        eyes.dedup();

        let mut seen: CellSet = from.cells().collect();
        for (eye, open) in eyes {
            reveal(&mut seen, eye, self.junction(eye), open);
            for ahead in [(1, 0), (0, 1), (-1, 0), (0, -1)] {
                self.look_along_grid(&mut seen, eye, open, ahead, depth);
                for aside in [(ahead.1, ahead.0), (-ahead.1, -ahead.0)] {
                    if open & toward(ahead.0 + aside.0, ahead.1 + aside.1) != 0 {
                        self.look_over_eighth(&mut seen, eye, ahead, aside, depth);
                    }
                }
            }
        }
        seen
    }

    fn look_along_grid(&self, seen: &mut CellSet, eye: Point, mut open: Quadrants, ahead: Point, limit: i32) {
        for depth in 1..=limit {
            let flanks = [(ahead.1, ahead.0), (-ahead.1, -ahead.0)].into_iter();
            let arriving = flanks
                .filter(|side| open & toward(side.0 + ahead.0, side.1 + ahead.1) != 0)
                .map(|side| toward(side.0 - ahead.0, side.1 - ahead.1))
                .sum();
            if arriving == 0 {
                break;
            }
            let point = (eye.0 + depth * ahead.0, eye.1 + depth * ahead.1);
            let junction = self.junction(point);
            open = junction.spread(arriving);
            reveal(seen, point, junction, open);
        }
    }

    fn look_over_eighth(&self, seen: &mut CellSet, eye: Point, ahead: Point, aside: Point, limit: i32) {
        let quadrant = |a: i32, s: i32| toward(a * ahead.0 + s * aside.0, a * ahead.1 + s * aside.1);
        let (near, near_beside, far_beside) = (quadrant(-1, -1), quadrant(-1, 1), quadrant(1, 1));
        let mut lit = Lit(vec![(1, slope(1, 1))]);
        let (mut sides, mut walls) = (Vec::new(), Vec::new());
        for depth in 1..=limit.min(MAX_SIDE.into()) {
            lit.sides(depth, &mut sides);
            if sides.is_empty() {
                break;
            }
            walls.clear();
            for &side in &sides {
                let point =
                    (eye.0 + depth * ahead.0 + side * aside.0, eye.1 + depth * ahead.1 + side * aside.1);
                let (junction, here) = (self.junction(point), slope(side, depth));
                // An edge that leads up to this point shades only the points after it in this row.
                if side > 0 && side < depth && divides(junction, near, near_beside) {
                    lit.shade(here + 1, slope(side, depth - 1) - 1);
                }
                if lit.contains(here) {
                    let open = junction.spread(near);
                    reveal(seen, point, junction, open);
                    if open & far_beside == 0 {
                        walls.push((here, here));
                    }
                }
                if divides(junction, near_beside, far_beside) {
                    walls.push((here + 1, slope(side + 1, depth) - 1));
                }
            }
            walls.iter().for_each(|&(low, high)| lit.shade(low, high));
        }
    }
}

/// Whether sight is blocked between two cells that share an edge.
fn divides(junction: Junction, a: Quadrants, b: Quadrants) -> bool {
    let first = if clockwise(a) == b { a } else { b };
    junction.solid & (a | b) != 0 || junction.barred & first != 0
}

/// Marks the open cells at a point, the solid ones that face them, and the corner where two of those meet.
fn reveal(seen: &mut CellSet, point: Point, junction: Junction, open: Quadrants) {
    let beside = |cells| clockwise(cells & !junction.barred) | (anticlockwise(cells) & !junction.barred);
    let faces = beside(open) & junction.solid;
    let cells = open | faces | (clockwise(faces) & anticlockwise(faces) & junction.solid);
    for (bit, (dx, dy)) in QUADRANTS.into_iter().enumerate() {
        if cells >> bit & 1 == 1
            && let Some(cell) = Cell::at(point.0 + dx, point.1 + dy)
        {
            seen.insert(cell);
        }
    }
}
