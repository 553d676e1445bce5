//! The quick ways agree with slow and plain ones.

use std::collections::BTreeMap;

use super::*;

/// The map at four points to a cell's side, with every wall as the points that it covers.
fn is_wall_point(ground: &Ground, x: i32, y: i32) -> bool {
    let touched = |n: i32| (n - 1).div_euclid(4)..=n.div_euclid(4);
    touched(x).any(|cx| {
        touched(y).any(|cy| {
            let tile = ground.tile_at(cx, cy);
            tile.terrain.is_solid()
                || (x == 4 * cx && tile.west.is_some_and(Barrier::blocks_sight))
                || (y == 4 * cy && tile.north.is_some_and(Barrier::blocks_sight))
        })
    })
}

/// Lays a thread along the line: it passes if the open points that lie next to the line join its ends.
fn line_is_clear(ground: &Ground, a: Cell, from: (i32, i32), b: Cell, to: (i32, i32)) -> bool {
    let (dx, dy) = (to.0 - from.0, to.1 - from.1);
    let side = |x: i32, y: i32| ((x - from.0) * dy - (y - from.1) * dx).signum();
    let spanned = |n: i32, a: i32, b: i32| (a.min(b)..=a.max(b)).contains(&n);
    let meets = |x, y| side(x, y) == 0 && spanned(x, from.0, to.0) && spanned(y, from.1, to.1);
    let crosses = |p: (i32, i32), q: (i32, i32)| {
        side(p.0, p.1) * side(q.0, q.1) < 0
            && [p, q].iter().all(|end| spanned(end.0, from.0, to.0) && spanned(end.1, from.1, to.1))
    };
    // The thread may go from a cell to the next through an open edge that the line crosses or touches.
    let onward = |&(x, y): &(i32, i32)| {
        let edges = [
            ((x, y - 1), (x, y), (x + 1, y)),
            ((x, y + 1), (x, y + 1), (x + 1, y + 1)),
            ((x - 1, y), (x, y), (x, y + 1)),
            ((x + 1, y), (x + 1, y), (x + 1, y + 1)),
        ];
        edges.into_iter().filter_map(|(next, p, q)| {
            let open = !is_wall_point(ground, 2 * (p.0 + q.0), 2 * (p.1 + q.1));
            (open && (meets(p.0, p.1) || meets(q.0, q.1) || crosses(p, q))).then_some(next)
        })
    };
    pathfinding::prelude::bfs_reach(a.xy(), onward).any(|cell| cell == b.xy())
}

fn corners(cell: Cell) -> [(i32, i32); 4] {
    let (x, y) = cell.xy();
    [(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)]
}

fn fewest_blocked(ground: &Ground, a: Cell, b: Cell) -> usize {
    let blocked = |from| corners(b).into_iter().filter(|&to| !line_is_clear(ground, a, from, b, to)).count();
    corners(a).into_iter().map(blocked).min().unwrap()
}

/// The cost of one step, from the rulings.
fn step_cost(mover: &Mover, from: Cell, (dx, dy): (i32, i32), diagonals: u32) -> Option<u32> {
    let (ground, to) = (mover.ground, from.offset(dx, dy)?);
    let open = |a: Cell, b: Cell| {
        let barrier = Border::between(a, b).and_then(|border| ground.barrier(border));
        !ground.terrain(a).is_solid()
            && !ground.terrain(b).is_solid()
            && !barrier.is_some_and(Barrier::blocks_movement)
    };
    let mut worst = 1;
    for cell in mover.from.moved_to(from).cells() {
        let (end, across, down) = (cell.offset(dx, dy)?, cell.offset(dx, 0)?, cell.offset(0, dy)?);
        let clear = open(cell, across) && open(across, end) && open(cell, down) && open(down, end);
        worst = worst.max(ground.terrain(end).cost().filter(|_| clear && !mover.enemies.contains(end))?);
    }
    let (before, after) = (mover.from.moved_to(from), mover.from.moved_to(to));
    if !after.cells().all(|a| after.cells().all(|b| open(a, b))) {
        return None;
    }
    let climbed = (ground.level(before) - ground.level(after)).unsigned_abs();
    let plain = match mover.metric {
        Metric::Straight if dx * dy != 0 => 3,
        Metric::Alternating if dx * dy != 0 && diagonals == 1 => 4,
        _ => 2,
    };
    Some(plain * if climbed > 1 { worst.max(3 * (climbed - 1)) } else { worst })
}

/// Improves every cost until none improves.
fn cheapest(mover: &Mover) -> BTreeMap<Cell, u32> {
    let mut best = BTreeMap::from([((mover.from.at, 0), 0)]);
    loop {
        let before = best.clone();
        for (&(at, diagonals), &cost) in &before {
            for direction in Compass::ALL {
                if let Some(step) = step_cost(mover, at, direction.offset(), diagonals) {
                    let next =
                        (at.step(direction).unwrap(), (diagonals + u32::from(direction.is_diagonal())) % 2);
                    best.entry(next).and_modify(|old| *old = (cost + step).min(*old)).or_insert(cost + step);
                }
            }
        }
        if best == before {
            let free =
                best.keys().map(|key| key.0).filter(|&at| !mover.allies.meets(mover.from.moved_to(at)));
            return free
                .map(|at| (at, *best.range((at, 0)..=(at, 1)).map(|(_, cost)| cost).min().unwrap()))
                .collect();
        }
    }
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn cover_counts_blocked_lines(Situation { ground, creatures, .. } in any_situation()) {
        use CoverGrade::*;
        let bare = ground.mapped(|_, tile| if tile.terrain.is_solid() { tile } else { Tile { terrain: Terrain::Floor, ..tile } });
        let attacker = creatures[0].at;
        for target in bare.bounds().cells().filter(|&cell| bare.fits(cell)) {
            let higher = bare.tile(attacker).height.max(bare.tile(target).height);
            let walled = bare.mapped(|_, tile| if tile.height >= higher + 2 { Tile { terrain: Terrain::Wall, ..tile } } else { tile });
            let expected = [None, Partial, Partial, Heavy, Total][fewest_blocked(&walled, attacker, target)];
            prop_assert_eq!(bare.cover(attacker, target), expected, "{} from {}", target, attacker);
        }
    }

    #[test]
    fn the_field_of_view_is_what_is_seen(Situation { ground, metric, creatures: [eye, other, _], range } in any_situation()) {
        let view = ground.field_of_view(eye, metric, range);
        for cell in ground.bounds().cells().filter(|&cell| ground.fits(cell)) {
            prop_assert_eq!(view.contains(cell), metric.within(eye, cell, range) && ground.sees(eye, cell), "{}", cell);
        }
        prop_assert_eq!(ground.sees(eye, other), ground.cover(eye, other) != CoverGrade::Total);
    }

    #[test]
    fn floods_and_paths_are_cheapest(situation in any_situation()) {
        let mover = situation.mover();
        let (expected, flood) = (cheapest(&mover), mover.flood(situation.range));
        for cell in situation.ground.bounds().cells() {
            let cost = expected.get(&cell).copied().map(HalfCells);
            prop_assert_eq!(flood.cost(cell), cost.filter(|&cost| cost <= situation.range), "{}", cell);
            if (cell.x + 2 * cell.y) % 5 == 0 {
                prop_assert_eq!(mover.path_to(cell).map(|walk| walk.cost()), cost, "{}", cell);
            }
        }
        let (target, reach) = (situation.creatures[1], HalfCells(situation.range.0 / 4));
        let arrivals = expected.iter().filter(|(at, _)| {
            let there = mover.from.moved_to(**at);
            let storeys = |one: crate::geometry::Footprint| mover.ground.level(one)..mover.ground.level(one) + i32::from(one.size);
            let rise = storeys(there).flat_map(|a| storeys(target).map(move |b| a.abs_diff(b))).min().unwrap();
            let is_near = mover.metric.within(there, target, reach) && 2 * rise <= reach.0;
            !there.overlaps(target) && is_near && mover.ground.sees(there, target)
        });
        prop_assert_eq!(mover.path_within(target, reach).map(|walk| walk.cost().0), arrivals.map(|(_, &cost)| cost).min());
    }

    #[test]
    fn a_flood_agrees_with_paths_for_any_way_of_moving(situation in any_situation(), ways in any::<[bool; 5]>()) {
        let [flies, climbs, swims, walls, is_hard] = ways;
        let difficult = situation.ground.bounds().cells().filter(|cell| is_hard && cell.x % 2 == 0).collect();
        let passage = Passage { flies, climbs, swims, walls, creatures: false, difficult };
        // What is kept from a plain walk must not serve for this one.
        situation.mover().flood(situation.range);
        let mover = Mover { flies, passage, ..situation.mover() };
        let flood = mover.flood_everywhere();
        for cell in situation.ground.bounds().cells().step_by(7) {
            prop_assert_eq!(flood.cost(cell), mover.path_to(cell).map(|walk| walk.cost()), "{}", cell);
        }
    }

    #[test]
    fn nothing_worked_out_outlives_a_change(Situation { mut ground, metric, creatures: [a, b, c], range } in any_situation()) {
        let answers = |ground: &Ground| {
            let walks = Mover::new(ground.opened(true), metric, a).flood_everywhere();
            (ground.sees(a, b), ground.cover(a, b), ground.field_of_view(a, metric, range), walks, ground.by_cover().clone())
        };
        answers(&ground);
        ground.paint(c.rectangle(), Terrain::Wall);
        prop_assert_eq!(answers(&ground), answers(&ground.to_string().parse().unwrap()));
    }

    #[test]
    fn straight_distance_is_the_nearest_half(x in 0..MAX_SIDE, y in 0..MAX_SIDE) {
        let expected = (2.0 * f64::from(x).hypot(f64::from(y))).round() as u32;
        prop_assert_eq!(Metric::Straight.distance(Cell::new(0, 0), Cell::new(x, y)), HalfCells(expected));
    }
}

/// Slopes are closest together on the largest map.
#[test]
fn a_long_view_is_exact() {
    let mut ground = Ground::new(256, 60).unwrap();
    cells("F3 T9 BA20 CZ7 EE41 GA33:GA34 HZ50").iter().for_each(|cell| ground.paint(cell, Terrain::Wall));
    let view = ground.field_of_view(cell("A1"), Metric::Square, HalfCells::UNLIMITED);
    for far in cells("IS1:IV60").iter() {
        assert_eq!(view.contains(far), ground.sees(cell("A1"), far), "{far}");
    }
}
