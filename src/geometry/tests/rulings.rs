//! Cases worked by hand.

use super::*;

fn open() -> Ground {
    Ground::new(20, 20).unwrap()
}

fn path(mover: &Mover, goal: &str) -> String {
    let names: Vec<_> = mover.path_to(cell(goal)).unwrap().cells().map(|cell| cell.to_string()).collect();
    names.join(" ")
}

#[test]
fn each_metric_counts_diagonals_its_own_way() {
    let distances = |to| {
        [Metric::Square, Metric::Alternating, Metric::Straight].map(|m| m.distance(cell("H8"), cell(to)).0)
    };
    assert_eq!(distances("L12"), [8, 12, 11]);
    assert_eq!(distances("M3"), [10, 14, 14]);
    assert!(Metric::Straight.within(cell("A1"), cell("B2"), HalfCells::cells(1)));
    assert_eq!(Metric::Square.distance(Footprint::new(cell("A1"), 3), cell("E2")), HalfCells::cells(2));
}

#[test]
fn diagonals_alternate_through_a_move_that_was_interrupted() {
    let ground = open();
    let first = Mover::new(&ground, Metric::Alternating, cell("A1")).path_to(cell("B2")).unwrap();
    let rest = Mover {
        odd_diagonals: first.steps[0].odd_diagonals,
        ..Mover::new(&ground, Metric::Alternating, cell("B2"))
    };
    assert_eq!((first.cost(), rest.path_to(cell("C3")).unwrap().cost()), (HalfCells(2), HalfCells(4)));
}

#[test]
fn among_equal_paths_the_safest_and_then_the_straightest_is_taken() {
    let ground = open();
    let mover = Mover::new(&ground, Metric::Square, cell("B5"));
    assert_eq!(path(&mover, "F5"), "C5 D5 E5 F5");
    assert_eq!(path(&mover, "H7"), "C5 D6 E6 F6 G7 H7");
    assert!(!path(&Mover { avoided: cells("D5"), ..mover }, "F5").contains("D5"));
}

#[test]
fn a_path_passes_allies_and_no_enemy_or_corner() {
    let ground = drawn(&["...#", "##.#", "##.."]);
    let mover = Mover { allies: cells("B1"), ..Mover::new(&ground, Metric::Square, cell("A1")) };
    assert_eq!(path(&mover, "D3"), "B1 C1 C2 C3 D3");
    assert_eq!(mover.path_to(cell("B1")), None);
    assert_eq!(mover.straight_to(cell("C1")).map(|walk| walk.cost()), Some(HalfCells(4)));
    assert_eq!(mover.straight_to(cell("C3")), None);
    assert_eq!(Mover { enemies: cells("C2"), ..mover }.path_to(cell("D3")), None);
}

#[test]
fn a_flier_crosses_what_a_walker_cannot() {
    let ground = drawn(&[".;V."]);
    let walker = Mover::new(&ground, Metric::Square, cell("A1"));
    assert_eq!(
        walker.flood(HalfCells::UNLIMITED).iter().collect::<Vec<_>>(),
        [(cell("A1"), HalfCells(0)), (cell("B1"), HalfCells(6))]
    );
    assert_eq!(Mover { flies: true, ..walker }.path_to(cell("D1")).unwrap().cost(), HalfCells(6));
}

#[test]
fn someone_who_is_walled_in_can_step_out_but_not_through_a_barrier() {
    let ground = Ground::from_picture(&[". #|."], true).unwrap();
    let mover = Mover::new(&ground, Metric::Square, cell("B1"));
    assert_eq!(path(&mover, "A1"), "A1");
    assert_eq!(mover.path_to(cell("C1")), None);
}

#[test]
fn only_what_lies_between_gives_cover() {
    let cover = |rows: &[&str]| drawn(rows).cover(cell("A2"), cell("E2"));
    assert_eq!(cover(&["######", ".....#", "######"]), CoverGrade::None);
    assert_eq!(cover(&["......", "..#...", "......"]), CoverGrade::Partial);
    assert_eq!(cover(&["..#...", "..#...", "..#..."]), CoverGrade::Total);
    assert_eq!(cover(&["......", "...O..", "......"]), CoverGrade::Heavy);
    assert_eq!(cover(&["....O.", ".O...O", "......"]), CoverGrade::None);
    assert_eq!(cover(&["..#...", "../...", "..#..."]), CoverGrade::None);
}

#[test]
fn nothing_is_seen_between_corners_that_touch_or_through_a_shut_door() {
    assert!(!drawn(&[".#", "#."]).sees(cell("A1"), cell("B2")));
    let across =
        |edge| Ground::from_picture(&[format!(".{edge}.")], true).unwrap().sees(cell("A1"), cell("B1"));
    assert_eq!(['|', '+', 'S', '/', ':'].map(across), [false, false, false, true, true]);
}

#[test]
fn a_room_is_seen_with_its_walls_and_nothing_beyond() {
    let ground = drawn(&["#####..", "#...+..", "#...#..", "#####..", "#####.."]);
    assert_eq!(ground.field_of_view(cell("B2"), Metric::Square, HalfCells::UNLIMITED), cells("A1:E4"));
}

#[test]
fn flanking_needs_a_line_through_the_target() {
    let flankers = cells("B2:D4")
        .iter()
        .filter(|&ally| ally != cell("C3") && flanks(cell("B3"), ally, cell("C3")))
        .collect::<CellSet>();
    assert_eq!(flankers, cells("D2:D4"));
    assert!(flanks(cell("B3"), cell("E4"), Footprint::new(cell("C3"), 2)));
    assert!(!flanks(cell("B2"), cell("E2"), Footprint::new(cell("C3"), 2)));
}

#[test]
fn areas_have_their_shapes_and_stop_at_walls() {
    let (from, toward, length) = (cell("E5").into(), cell("J5"), HalfCells::cells(3));
    let inside = |template: Template| template.cells(&open(), Metric::Square);
    assert_eq!(inside(Template::Cone { from, toward, length }), cells("F5 G4:H6"));
    assert_eq!(inside(Template::Line { from, toward, length, width: 1 }), cells("F5:H5"));
    assert_eq!(inside(Template::Cube { centre: toward, side: 2 }), cells("J5:K6"));
    assert_eq!(inside(Template::Cube { centre: toward, side: 3 }), cells("I4:K6"));
    let burst = Template::Burst { centre: from, radius: HalfCells::cells(2) };
    assert_eq!(burst.cells(&open(), Metric::Straight), cells("E3 D4:F6 C5 G5 E7 D3 F3 C4 G4 C6 G6 D7 F7"));
    let mut walled = open();
    walled.paint("F1:F20".parse::<Rectangle>().unwrap(), Terrain::Wall);
    assert_eq!(burst.cells(&walled, Metric::Square), cells("C3:E7"));
}

#[test]
fn a_push_ends_at_a_wall_a_creature_or_a_fall() {
    let push = |ground: &Ground, others| {
        let pushed =
            ground.push(Metric::Straight, cell("A1").into(), (1, 0), HalfCells::cells(3), &cells(others));
        (pushed.at.to_string(), pushed.end)
    };
    assert_eq!(push(&drawn(&["....."]), "A1"), ("D1".into(), PushEnd::Spent));
    assert_eq!(push(&drawn(&["..+.."]), ""), ("B1".into(), PushEnd::Wall));
    assert_eq!(push(&drawn(&["....."]), "D1"), ("C1".into(), PushEnd::Creature(cell("D1"))));
    assert_eq!(push(&drawn(&["..V.."]), ""), ("C1".into(), PushEnd::Fall { levels: 2 }));
    let mut cliff = drawn(&["....."]);
    cliff.set_level(cell("A1"), 4);
    assert_eq!(push(&cliff, ""), ("B1".into(), PushEnd::Fall { levels: 4 }));
}

#[test]
fn ground_above_both_heads_stops_sight() {
    let sees_over = |levels: [i8; 3]| {
        let mut ground = drawn(&["....."]);
        for (name, level) in ["A1", "C1", "E1"].into_iter().zip(levels) {
            ground.set_level(cell(name), level);
        }
        ground.sees(cell("A1"), cell("E1"))
    };
    let all = [[0, 1, 0], [0, 2, 0], [1, 2, 0], [0, 9, 8], [-2, 0, -2]];
    assert_eq!(all.map(sees_over), [true, false, true, true, false]);
}

#[test]
fn an_area_reaches_as_far_up_and_down_as_along() {
    let mut ground = drawn(&["....."]);
    ground.set_level(cell("A1"), -2);
    ground.set_level(cell("B1"), -3);
    ground.set_level(cell("E1"), 3);
    let burst = Template::Burst { centre: cell("C1").into(), radius: HalfCells::cells(2) };
    assert_eq!(burst.cells(&ground, Metric::Square), cells("A1 C1 D1"));
}
