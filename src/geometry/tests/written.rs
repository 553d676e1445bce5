//! Names, pictures and saved text.

use super::*;

#[test]
fn cells_are_named_as_in_a_spreadsheet() {
    assert_eq!(
        ["A1", "z9", "AA10", "IV256"].map(|name| cell(name).xy()),
        [(0, 0), (25, 8), (26, 9), (255, 255)]
    );
    for wrong in ["", "A", "7", "A0", "A-1", "A+1", "1A", "AAA1", "A1000", "é1", "A1 "] {
        assert_eq!(wrong.parse::<Cell>(), Err(GeometryError::NotACell(wrong.into())));
    }
    assert_eq!("d5:b2".parse::<Rectangle>().unwrap().to_string(), "B2:D5");
    assert_eq!("C3:s".parse::<Border>().unwrap().to_string(), "C4:north");
}

#[test]
fn a_map_has_a_largest_size() {
    assert_eq!(Ground::new(256, 256).unwrap().to_string(), "256x256 65536.");
    assert_eq!(Ground::new(257, 1), Err(GeometryError::Size { width: 257, height: 1 }));
    assert_eq!(Ground::new(5, 0), Err(GeometryError::Size { width: 5, height: 0 }));
}

#[test]
fn a_painted_rectangle_and_a_revealed_map_are_short() {
    let before = Ground::new(200, 200).unwrap();
    let mut after = before.clone();
    after.paint("B2:GA190".parse::<Rectangle>().unwrap(), Terrain::Rough);
    assert_eq!(GroundChange::between(&before, &after).unwrap().to_string(), "B2:GA190=.>,");
    assert!(before.bounds().cells().collect::<CellSet>().to_string().len() < 16);
}

#[test]
fn a_faulty_picture_is_refused_with_its_row() {
    let fault = |rows: &[&str], spaced| Ground::from_picture(rows, spaced).unwrap_err().to_string();
    assert_eq!(fault(&["...", ".."], false), "row 2 of the picture is 2 long, and the first is 3");
    assert!(fault(&["...", ".?."], false).starts_with("row 2 of the picture has `?` at place 2"));
    assert!(fault(&[". .", "   "], true).contains("odd number"));
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn a_ground_comes_back_from_text_and_from_its_picture(ground in any_ground(7, 5)) {
        prop_assert_eq!(&ground.to_string().parse::<Ground>().unwrap(), &ground);
        let flat = ground.mapped(|_, tile| Tile { height: 0, ..tile });
        prop_assert_eq!(Ground::from_picture(&ground.picture(true), true).unwrap(), flat);
    }

    #[test]
    fn a_change_goes_forwards_and_backwards(before in any_ground(7, 5), after in any_ground(7, 5)) {
        let change: GroundChange = GroundChange::between(&before, &after).unwrap().to_string().parse().unwrap();
        let mut ground = before.clone();
        change.apply(&mut ground).unwrap();
        prop_assert_eq!(&ground, &after);
        change.reversed().apply(&mut ground).unwrap();
        prop_assert_eq!(ground, before);
    }

    #[test]
    fn a_set_comes_back_from_text_and_from_rectangles(corners in prop::collection::vec((0..MAX_SIDE, 0..MAX_SIDE, 0..9u16), 0..9)) {
        let all = Ground::new(256, 256).unwrap().bounds();
        let set: CellSet = corners.iter().flat_map(|&(x, y, by)| Rectangle::from(Cell::new(x, y)).grown(by, all).cells()).collect();
        prop_assert_eq!(&set.to_string().parse::<CellSet>().unwrap(), &set);
        prop_assert_eq!(set.rectangles().into_iter().flat_map(Rectangle::cells).collect::<CellSet>(), set);
    }
}

#[test]
fn damaged_text_is_refused() {
    for text in ["2x2 3.", "2x2 5.", "2x2 4?", "2x2 99999999999999999999.", "0x0 ", "1x1 .(999)", "1x1 .^"] {
        assert_eq!(text.parse::<Ground>(), Err(GeometryError::Unreadable), "{text}");
    }
    for text in ["A", "7", "ZZZZZZZZZZa", "a65537", "a99999999999", "é"] {
        assert_eq!(text.parse::<CellSet>(), Err(GeometryError::Unreadable), "{text}");
    }
    assert_eq!(
        "C1=.>#".parse::<GroundChange>().unwrap().apply(&mut drawn(&[".."])),
        Err(GeometryError::Mismatch)
    );
}
