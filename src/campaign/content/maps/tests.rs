use serde_json::{Value, json};

use super::*;
use crate::geometry::{Metric, Mover};

fn read(file: &Value) -> Result<ImportedMap, ImportFault> {
    ImportedMap::read(Path::new("maps/Old mill.dd2vtt"), &file.to_string())
}

fn line(points: &[(f64, f64)]) -> Value {
    points.iter().map(|(x, y)| json!({"x": x, "y": y})).collect()
}

fn vtt(width: u32, height: u32, walls: &[Value]) -> Value {
    json!({"format": 0.3, "resolution": {"map_size": {"x": width, "y": height}}, "line_of_sight": walls})
}

#[test]
fn universal_vtt_gives_walls_doors_objects_and_lights_from_its_origin() {
    let mut file =
        vtt(4, 3, &[line(&[(12.0, 20.0), (12.0, 20.5)]), line(&[(12.0, 21.5), (12.0, 22.0), (14.0, 22.0)])]);
    file["resolution"]["map_origin"] = json!({"x": 10, "y": 20});
    file["portals"] = json!([
        {"bounds": line(&[(12.0, 20.5), (12.0, 21.5)]), "closed": true},
        {"bounds": line(&[(12.6, 22.0), (13.4, 22.0)]), "closed": false},
    ]);
    let square = |x: f64, y: f64, side: f64| {
        line(&[(x, y), (x + side, y), (x + side, y + side), (x, y + side), (x, y)])
    };
    file["objects_line_of_sight"] =
        json!([square(10.1, 20.1, 0.8), square(10.7, 21.8, 0.7), square(13.1, 20.1, 0.1)]);
    file["lights"] =
        json!([{"position": {"x": 13.5, "y": 21.2}, "range": 4}, {"position": {"x": 0, "y": 0}, "range": 4}]);
    file["environment"] = json!({"ambient_light": "ff202030"});
    let map = read(&file).unwrap();
    assert_eq!(map.ground.picture(true), ["# .|. .", "   |   ", ". .+. .", "   *--/", ". o . ."]);
    assert_eq!(map.to_string(), "Old mill: 4 by 3, with 2 doors and 1 light");
    let map = map.in_scale(Scale::FIVE_FEET);
    let lamp = map.features.values().next().unwrap();
    assert_eq!((map.light, lamp.cells.to_string(), lamp.radius), (Light::Dark, "D2".into(), Some(10.into())));
}

#[test]
fn a_round_tower_stays_closed_wherever_it_stands() {
    for shift in 0..20 {
        let centre = (7.0 + f64::from(shift) / 20.0, 7.0 + f64::from(shift % 4) / 4.0);
        let point = |step: i32| (f64::from(step % 24) * 15.0).to_radians().sin_cos();
        let circle: Vec<_> =
            (0..=24).map(point).map(|(y, x)| (centre.0 + 4.5 * x, centre.1 + 4.5 * y)).collect();
        let ground = read(&vtt(15, 15, &[line(&circle)])).unwrap().ground;
        let inside = Mover::new(&ground, Metric::Square, Cell::new(7, 7)).flood(HalfCells::UNLIMITED);
        // The circle's area is 63.6.
        assert!((58..=69).contains(&inside.iter().count()), "{shift}: {}", inside.iter().count());
        assert!(!ground.sees(Cell::new(7, 7), Cell::new(0, 0)));
    }
}

#[test]
fn watabou_gives_rooms_doors_water_columns_and_notes() {
    let one = |x: i32, y: i32| json!({"x": x, "y": y, "w": 1, "h": 1});
    let map = read(&json!({
        "title": "Halls of\nAsh", "story": "Long shut.",
        "rects": [{"x": -2, "y": -5, "w": 5, "h": 5, "rotunda": true}, {"x": 4, "y": -4, "w": 3, "h": 3}, one(0, 0), one(3, -3), one(5, -1)],
        "doors": [{"x": 0, "y": 0, "type": 3}, {"x": 3, "y": -3, "type": 6}, {"x": 5, "y": -1, "type": 1}],
        "notes": [{"text": "An altar.", "ref": "1", "pos": {"x": 5.5, "y": -2.5}}],
        "columns": [{"x": 2, "y": -3}], "water": [{"x": 4, "y": -4}],
    }))
    .unwrap();
    let rows = [
        "###########",
        "##...######",
        "#.....#~..#",
        "#...o.S...#",
        "#.....#...#",
        "##...###+##",
        "###.#######",
        "###########",
    ];
    assert_eq!(map.ground.picture(false), rows);
    let map = map.in_scale(Scale::ONE_METRE);
    let notes: Vec<_> = map.features.values().filter(|note| note.hidden).map(ToString::to_string).collect();
    assert_eq!(notes, ["note at D7 (Long shut.)", "note at D7 (Stairs up)", "note at I4 (1. An altar.)"]);
    assert_eq!(map.title.as_str(), "Halls of Ash");
}

#[test]
fn each_type_of_watabou_door_has_its_meaning() {
    let doors: Vec<_> =
        (0..10).map(|kind| json!({"x": kind, "y": 0, "dir": {"x": 1, "y": 0}, "type": kind})).collect();
    let map = read(&json!({"rects": [{"x": 0, "y": 0, "w": 10, "h": 1}], "doors": doors})).unwrap();
    assert_eq!(map.ground.picture(false)[1], "#.+..LLSL..#");
    assert_eq!(map.entrance, Some(Cell::new(4, 1)));
}

#[test]
fn the_largest_map_comes_in_whole() {
    let map = read(&vtt(256, 256, &[line(&[(255.0, 0.0), (255.0, 256.0)])])).unwrap();
    assert_eq!((map.summary().as_str(), map.ground.barriers().count()), ("256 by 256", 256));
}

#[test]
fn wrong_and_oversized_files_are_refused_with_the_cause() {
    let room = |x: i64, w: i64| json!({"rects": [{"x": 0, "y": 0, "w": 1, "h": 1}, {"x": x, "y": 0, "w": w, "h": 1}]});
    let cases = [
        (json!({"name": "A table"}), "not a map that Firebox reads"),
        (json!([1]), "not a map that Firebox reads"),
        (json!({"resolution": {}}), "missing field `map_size`"),
        (vtt(257, 10, &[]), "1 to 256 cells each way, and this is 257 by 10"),
        (vtt(0, 10, &[]), "this is 0 by 10"),
        (vtt(9, 9, &[line(&[(0.0, 0.0), (1e300, 3.0)])]), "more wall than"),
        (json!({"rects": []}), "no rooms"),
        (room(2_000_000_000, 1), "this is 2000000003 by 3"),
        (room(0, -4), "invalid value"),
    ];
    for (file, cause) in cases {
        let fault = read(&file).unwrap_err().to_string();
        assert!(fault.contains(cause), "{fault}");
    }
    let cut = ImportedMap::read(Path::new("a.uvtt"), r#"{"resolution": {}, "image": "iVBOR"#);
    assert_eq!(cut.unwrap_err(), ImportFault::CutShort);
}
