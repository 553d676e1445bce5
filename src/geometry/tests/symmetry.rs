//! No answer depends on which way up the map is.

use super::*;

/// One of the eight ways to turn and mirror a map.
#[derive(Clone, Copy)]
struct Turn {
    last: Cell,
    flip_x: bool,
    flip_y: bool,
    swap: bool,
}

impl Turn {
    fn all(ground: &Ground) -> impl Iterator<Item = Self> {
        let last = ground.bounds().last();
        (1..8).map(move |n| Self { last, flip_x: n & 1 > 0, flip_y: n & 2 > 0, swap: n & 4 > 0 })
    }

    fn cell(self, cell: Cell) -> Cell {
        let x = if self.flip_x { self.last.x - cell.x } else { cell.x };
        let y = if self.flip_y { self.last.y - cell.y } else { cell.y };
        if self.swap { Cell::new(y, x) } else { Cell::new(x, y) }
    }

    fn footprint(self, footprint: Footprint) -> Footprint {
        footprint.moved_to(footprint.cells().map(|cell| self.cell(cell)).min().unwrap())
    }

    fn set(self, cells: &CellSet) -> CellSet {
        cells.iter().map(|cell| self.cell(cell)).collect()
    }

    fn situation(self, old: &Situation) -> Situation {
        let (width, height) = (old.ground.width().into(), old.ground.height().into());
        let mut ground =
            if self.swap { Ground::new(height, width) } else { Ground::new(width, height) }.unwrap();
        for cell in old.ground.bounds().cells() {
            ground.set_tile(self.cell(cell), Tile { north: None, west: None, ..old.ground.tile(cell) });
        }
        for (border, barrier) in old.ground.barriers() {
            let turned = Border::between(self.cell(border.cell()), self.cell(border.other_cell().unwrap()));
            ground.set_barrier(turned.unwrap(), Some(barrier));
        }
        Situation { ground, creatures: old.creatures.map(|one| self.footprint(one)), ..*old }
    }
}

/// Asks of the situation as it is, and as each turn leaves it.
fn holds<T: PartialEq + std::fmt::Debug>(
    old: &Situation,
    ask: impl Fn(&Situation) -> T,
    turned: impl Fn(Turn, &T) -> T,
) {
    let answer = ask(old);
    for turn in Turn::all(&old.ground) {
        assert_eq!(ask(&turn.situation(old)), turned(turn, &answer));
    }
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn distance_cover_and_flanking(situation in any_situation()) {
        let ask = |Situation { ground, metric, creatures: [a, b, c], .. }: &Situation| {
            assert_eq!(ground.sees(*a, *b), ground.sees(*b, *a));
            assert_eq!(flanks(*a, *b, *c), flanks(*b, *a, *c));
            (metric.distance(*a, *b), ground.cover(*a, *b), flanks(*a, *b, *c))
        };
        holds(&situation, ask, |_, answer| *answer);
    }

    #[test]
    fn the_field_of_view(situation in any_situation()) {
        holds(&situation, |s| s.ground.field_of_view(s.creatures[0], s.metric, s.range), Turn::set);
    }

    #[test]
    fn the_flood(situation in any_situation()) {
        let own = situation.creatures[0];
        holds(&situation, |s| s.mover().flood(s.range).iter().collect::<Vec<_>>(), |turn, costs| {
            let mut costs: Vec<_> = costs.iter().map(|&(at, cost)| (turn.footprint(own.moved_to(at)).at, cost)).collect();
            costs.sort();
            costs
        });
    }

    #[test]
    fn areas(mut situation in any_situation(), kind in 0..4) {
        situation.creatures[1].size = 1;
        let ask = |s: &Situation| {
            let (from, toward, length) = (s.creatures[0], s.creatures[1].at, s.range);
            let template = match kind {
                0 => Template::Burst { centre: from, radius: length },
                1 => Template::Cone { from, toward, length },
                2 => Template::Line { from, toward, length, width: 1 },
                _ => Template::Cube { centre: toward, side: (length.whole_cells() / 2) | 1 },
            };
            template.cells(&s.ground, s.metric)
        };
        holds(&situation, ask, Turn::set);
    }

    #[test]
    fn pushes(situation in any_situation()) {
        let ask = |s: &Situation| {
            let [pusher, target, other] = s.creatures;
            let pushed = s.ground.push(s.metric, target, pusher.offset_to(target), s.range, &other.cells().collect());
            (target.moved_to(pushed.at), std::mem::discriminant(&pushed.end))
        };
        holds(&situation, ask, |turn, &(at, end)| (turn.footprint(at), end));
    }
}
