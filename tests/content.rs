//! Content files, the audit and `compare`, through the real binary.

#![cfg(test)]

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

const PACK: &str = include_str!("../docs/example-pack.ron");

/// Each game, with lines that define something, give it to Ana and leave a mark on her.
const GAMES: [(&str, &[&str]); 5] = [
    ("engines", &["rule problems 3", "add Ana type=steam colour=red", "set Ana structure 4"]),
    (
        "orcs",
        &[
            "trinket Fang boost=senses",
            "add Ana brawn=4",
            "equip Ana Fang",
            "damage Ana 1",
            "condition Ana Cursed",
        ],
    ),
    (
        "chronicles",
        &[
            "new weapon flail 1d8 ap=2",
            "new spell hail water damage=2d6",
            "add Ana class=mage",
            "equip Ana flail",
            "learn Ana hail",
            "damage Ana 3",
            "condition Ana Cursed",
        ],
    ),
    (
        "embers",
        &["invent gaff skill=melee", "add Ana stamina=3", "equip Ana gaff", "hurt Ana stamina", "award 4"],
    ),
    (
        "ashfall",
        &[
            "item zapper ranged dice=1d8",
            "add Ana chassis=heavy",
            "equip Ana zapper",
            "damage Ana 3",
            "condition Ana Poisoned",
        ],
    ),
];

struct Folder(tempfile::TempDir);

impl Folder {
    /// With an empty campaign in `a.ron`.
    fn with(game: &str) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.says(&["new", "a.ron", "--game", game, "--seed", "7"]);
        folder
    }

    fn path(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }

    fn text(&self, file: &str) -> String {
        fs::read_to_string(self.path(file)).unwrap()
    }

    fn write(&self, file: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.path(file), bytes).unwrap();
    }

    fn call(&self, args: &[&str]) -> Output {
        Command::new(env!("CARGO_BIN_EXE_firebox")).args(args).current_dir(&self.0).output().unwrap()
    }

    #[track_caller]
    fn says(&self, args: &[&str]) -> String {
        let done = self.call(args);
        assert!(done.status.success(), "{args:?}: {}", String::from_utf8_lossy(&done.stderr));
        String::from_utf8(done.stdout).unwrap().trim_end().to_owned()
    }

    #[track_caller]
    fn run(&self, file: &str, lines: &[&str]) -> String {
        self.says(&[&["run", file], lines].concat())
    }

    #[track_caller]
    fn refuses(&self, args: &[&str]) -> String {
        let done = self.call(args);
        assert_eq!(done.status.code(), Some(1), "{args:?}: {done:?}");
        String::from_utf8(done.stderr).unwrap()
    }
}

#[test]
fn the_example_pack_is_imported_and_then_no_longer_needed() {
    let folder = Folder::with("chronicles");
    folder.write("pack.ron", PACK);
    assert!(folder.says(&["check", "pack.ron"]).contains("1 hero, 1 foe, 2 definitions, 1 table, 1 scene"));
    folder.run("a.ron", &["import pack.ron", "import pack.ron"]);
    fs::remove_file(folder.path("pack.ron")).unwrap();
    folder.run("a.ron", &["hero Mirren", "scene start", "fight", "cast hail at \"Reed Cutter 1\""]);
    assert_eq!(
        folder.run("a.ron", &["get \"Reed Cutter 2\" hp", "get \"Reed Cutter 2\" eel-spear"]),
        "14\n1"
    );
    let weather = folder.run("a.ron", &["roll-table Marsh"]);
    assert!(PACK.contains(&format!("\"{}\"", weather.strip_prefix("Marsh weather: ").unwrap())));
}

#[test]
fn bad_content_is_refused_with_file_line_and_cause_and_nothing_changes() {
    // What is replaced, by what, and a word of the cause. The fault is on the line that is changed.
    let faults = [
        ("game: Chronicles", "game: Chess", "Chess"),
        ("title: \"The Salt Marsh\"", "title: “The Salt Marsh”", "straight quotes"),
        ("title: \"The Salt Marsh\"", "title: \"\"", "empty"),
        ("    foes: [", "    fiends: [", "fiends"),
        ("about: \"14 HP, eel-spear\",", "about: \"14 HP\" \"eel-spear\",", "comma"),
        ("eel-spear 1d8 ap=2", "eel-spear 1d8 ap=lots", "lots"),
        ("new weapon eel-spear 1d8 ap=2 pierce=2", "note Hello", "`new weapon`"),
        ("class=mage", "class=wizard", "wizard"),
        ("learn $ hail", "learn $ hale", "hale"),
        ("max-hp=14", "max-hp=-14", "-14"),
        ("equip $ eel-spear", "equip $ eel-spoon", "eel-spoon"),
        ("    ],\n    foes:", "    (name: \"mirren\")],\n    foes:", "twice"),
        ("\"Marsh weather\": [", "\"Bare\": [], \"Marsh weather\": [", "no rows"),
        ("(size: 4)}", "(size: 4), \"High tide\": (size: 6)}", "twice"),
        ("(size: 4)", "(size: 40)", "40"),
        ("(size: 4)", "(size: 4, filled: 5)", "5 filled"),
        ("kind: Place", "kind: Palace", "Palace"),
        ("    clocks:", "    join: [\"Reed Cutter\"], clocks:", "not among the heroes"),
        ("potential water 3", "potentail water 3", "potentail"),
        ("potential water 3", "scene start Boardwalk", "Boardwalk"),
        ("potential water 3", "scene start The", "without end"),
        ("potential water 3", "roll 1d6 @ 6", "faces"),
    ];
    let folder = Folder::with("chronicles");
    let before = folder.text("a.ron");
    for (good, bad, cause) in faults {
        let line = PACK[..PACK.find(good).unwrap()].matches('\n').count() + 1;
        folder.write("bad.ron", PACK.replacen(good, bad, 1));
        let calls: [&[&str]; 3] = [
            &["check", "bad.ron"],
            &["run", "a.ron", "import bad.ron"],
            &["new", "b.ron", "--from", "bad.ron"],
        ];
        for refusal in calls.map(|call| folder.refuses(call)) {
            assert!(
                refusal.contains(&format!("bad.ron: line {line}: ")) && refusal.contains(cause),
                "{bad}: {refusal}"
            );
        }
    }
    folder.write("bad.ron", "(game: Orcs, title: \"Tusks\")");
    assert!(folder.refuses(&["run", "a.ron", "import bad.ron"]).contains("bad.ron: It is for Cinders,"));
    folder.write("bad.ron", "");
    assert!(folder.refuses(&["run", "a.ron", "import bad.ron"]).contains("empty"));
    assert!(folder.refuses(&["run", "a.ron", "import gone.ron"]).contains("gone.ron"));
    assert!(folder.text("a.ron") == before && !folder.path("b.ron").exists());
}

#[test]
fn a_pack_reads_the_same_however_it_was_saved() {
    let clean = PACK.replace("their takings", "their\ncafé takings");
    let windows = clean.replace('\n', "\r\n");
    let utf16 = format!("\u{feff}{windows}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let files: [Vec<u8>; 5] = [
        clean.clone().into(),
        format!("\u{feff}{clean}").into(),
        clean.replace('\n', "\r").into(),
        windows.into(),
        utf16,
    ];
    let prepared = files.map(|bytes| {
        let folder = Folder::with("chronicles");
        folder.write("pack.ron", bytes);
        folder.run("a.ron", &["import pack.ron", "export-scenario again.ron"]);
        folder.text("again.ron")
    });
    assert!(prepared[0].contains("café") && prepared.iter().all(|text| *text == prepared[0]));
}

#[test]
fn an_exported_character_arrives_whole() {
    for (game, lines) in GAMES {
        let folder = Folder::with(game);
        folder.run("a.ron", lines);
        folder.run("a.ron", &["set Ana player Kim", "export-character Ana ana.ron"]);
        folder.says(&["new", "b.ron", "--game", game]);
        folder.run("b.ron", &["add Bok", "import ana.ron"]);
        assert_eq!(folder.run("b.ron", &["sheet Ana"]), folder.run("a.ron", &["sheet Ana"]), "{game}");
        assert!(folder.refuses(&["run", "b.ron", "import ana.ron"]).contains("already in use"));
        folder.refuses(&["run", "a.ron", "export-character Ana b.ron"]);
    }
}

#[test]
fn a_prepared_campaign_becomes_a_scenario_that_sets_the_same_table() {
    for (game, lines) in GAMES {
        let folder = Folder::with(game);
        folder.run("a.ron", lines);
        folder.run(
            "a.ron",
            &[
                "pitch A \"quiet\" night.",
                r"journal write Cook kind=person secret=yes Two\nlines",
                "clock start Dawn 6",
                "scene edit Dock read=Fog notes=Smugglers minutes=20",
                "scene add Dock roll 3d6",
                "export-scenario night.ron",
            ],
        );
        folder.says(&["new", "b.ron", "--from", "night.ron"]);
        folder.run("b.ron", &["hero Ana", "export-scenario again.ron"]);
        assert_eq!(folder.text("again.ron"), folder.text("night.ron"), "{game}");
        assert!(folder.text("night.ron").contains(lines[0].split(' ').next().unwrap()), "{game}");
        let look = ["sheet Ana", "journal read", "scene list"];
        assert_eq!(folder.run("b.ron", &look), folder.run("a.ron", &look), "{game}");
    }
}

#[test]
fn a_scenario_keeps_the_last_house_rule_and_unhurt_foes() {
    let folder = Folder::with("orcs");
    let play = ["rule ties succeed", "rule ties fail", "rule ties succeed", "foe Knight", "damage Knight 2"];
    folder.run("a.ron", &[&play[..], &["add Troll npc brawn=4", "export-scenario s.ron"]].concat());
    folder.says(&["new", "b.ron", "--from", "s.ron"]);
    folder.run("b.ron", &["foe Knight", "foe Troll"]);
    assert_eq!(folder.run("b.ron", &["get ties", "get Knight hp", "get Troll hp"]), "succeed\n5\n4");
}

#[test]
fn check_lists_where_people_stepped_in_and_catches_a_forged_roll() {
    let folder = Folder::with("orcs");
    let lines = [
        "add Ana ashes=Ur",
        "roll 2d6 @ 6 6",
        "set Ana hp 1",
        "secret 1d6",
        "undo",
        "roll 1d1000",
        "replace 5",
    ];
    folder.run("a.ron", &lines[..6]);
    let total = folder.run("a.ron", &["get total"]);
    folder.run("a.ron", &lines[6..]);
    let audit = folder.says(&["check", "a.ron"]);
    for part in [
        "7 entries, 1 undo, 2 rolls by the program. Every one follows from the seed.",
        "Typed dice (2):\n  entry 2, `roll 2d6 @ 6 6`: 2d6 [6, 6] = 12",
        "Overrides (2):\n  entry 3, `set Ana hp 1`\n  entry 7, `replace 5`",
    ] {
        assert!(audit.contains(part), "{audit}");
    }

    let forged = folder.text("a.ron").replace(&format!("[{total}],total:{total}"), "[1000],total:1000");
    assert_ne!(forged, folder.text("a.ron"));
    folder.write("b.ron", forged);
    assert!(folder.refuses(&["check", "b.ron"]).contains("b.ron: the dice of entry 6, `roll 1d1000`"));

    let table = folder.says(&["compare", "a.ron", "b.ron"]);
    let row = |label: &str| {
        table.lines().find_map(|row| row.strip_prefix(label)).unwrap().split_whitespace().collect::<Vec<_>>()
    };
    assert_eq!(
        [row("File"), row("Typed dice"), row("Audit")],
        [["a.ron", "b.ron"], ["2", "2"], ["passes", "FAILS"]]
    );
}

/// The example in the manual, as a pack for Cinders, whose cells are 5 ft.
fn toll_house() -> String {
    let manual = include_str!("../docs/content.md").replace("\r\n", "\n");
    let example = manual.split("```ron\n").find(|part| part.starts_with("maps:")).unwrap();
    let example = example.split("```").next().unwrap().replace("{2:", "{10:");
    format!("(game: Orcs, title: \"Toll\",\n{example})")
}

#[test]
fn a_scene_sets_everyone_down_on_its_map_and_the_map_survives_an_export() {
    let folder = Folder::with("orcs");
    folder.write("pack.ron", toll_house());
    assert!(folder.says(&["check", "pack.ron"]).contains("1 map and 1 scene"));
    folder.run("a.ron", &["import pack.ron", "add Ana", "add Bo", "scene start"]);
    let places = ["get Ana at", "get Bo at", "get \"Bandit 1\" at", "get \"Bandit 2\" at"];
    assert_eq!(folder.run("a.ron", &places), "A3\nB3\nL2\nP3");

    let more =
        ["paint window C1:east", "paint locked-door D4:south", "feature add fire A1 rounds=3", "fog off"];
    folder.run("a.ron", &more);
    folder.run("a.ron", &["export-scenario out.ron"]);
    assert!(folder.text("out.ron").contains("\"T T ,:. . . ~ ~ . # # # # # # # #\",\n"));
    folder.says(&["new", "b.ron", "--from", "out.ron"]);
    folder.run("b.ron", &["hero Ana", "hero Bo", "scene start"]);
    assert_eq!(folder.run("b.ron", &["map"]), folder.run("a.ron", &["map"]));
}

#[test]
fn a_faulty_map_in_a_pack_is_refused_with_its_line() {
    let faults = [
        (".........+......#", ".........+.....#", "row 3 of the picture is 16 long"),
        ("L2 P3", "L2 west north", "`north` is not a cell"),
        (",..O..~~", ",..X..~~", "`X` at place 4"),
        ("{10:", "{7:", "steps of 5 ft"),
        ("\"I3\"", "\"I30\"", "I30 is off the map"),
        ("\"I3\"", "\"3I\"", "not a cell"),
        ("L2 P3", "L1 P3", "nobody can stand at L1"),
        ("map start \\\"The Toll", "map start \\\"The Troll", "Troll"),
    ];
    let (folder, pack) = (Folder::with("orcs"), toll_house());
    for (old, new, cause) in faults {
        let line = pack[..pack.find(old).unwrap()].matches('\n').count() + 1;
        folder.write("pack.ron", pack.replace(old, new));
        let said = folder.refuses(&["check", "pack.ron"]).to_lowercase();
        assert!(said.contains(&format!("line {line}:")) && said.contains(&cause.to_lowercase()), "{said}");
    }
    folder.write("pack.ron", pack.replace("Orcs", "Embers"));
    assert!(folder.refuses(&["check", "pack.ron"]).contains("played without a map"));
}

#[test]
fn a_map_with_a_large_image_is_imported_as_one_step_and_a_wrong_one_changes_nothing() {
    let file = |width: u32| {
        format!(
            "\u{feff}{{\"image\": \"{}\",\r\n\"resolution\": {{\"map_size\": {{\"x\": {width}, \"y\": 4}}}}}}",
            "QUJD".repeat(5 << 18)
        )
    };
    let folder = Folder::with("orcs");
    folder.write("Inn.dd2vtt", file(9));
    assert_eq!(folder.says(&["check", "Inn.dd2vtt"]), "A sound map. Inn: 9 by 4");
    folder.run("a.ron", &["import Inn.dd2vtt"]);
    assert_eq!(folder.run("a.ron", &["get map", "get map-width"]), "Inn\n9");
    let saved = folder.text("a.ron");
    assert!(saved.len() < 2000);

    folder.write("wide.uvtt", file(300));
    folder.write("picture.uvtt", "GIF89a");
    fs::File::create(folder.path("huge.uvtt")).unwrap().set_len(201 << 20).unwrap();
    for (file, cause) in [("wide.uvtt", "300 by 4"), ("picture.uvtt", "not a map"), ("huge.uvtt", "200 MB")] {
        assert!(folder.refuses(&["run", "a.ron", &format!("import {file}")]).contains(cause), "{file}");
        assert!(folder.refuses(&["check", file]).contains(cause), "{file}");
    }
    assert_eq!(folder.text("a.ron"), saved);
    assert!(folder.run("a.ron", &["undo", "get map-width"]).ends_with("\n0"));
}

#[test]
fn a_map_is_read_however_it_was_saved_and_named() {
    let file = "{\r\n\"title\": \"Åsh-pit\",\r\n\"rects\": [{\"x\": -2, \"y\": -1, \"w\": 3, \"h\": 2}]\r\n}";
    let wide: Vec<u8> = format!("\u{feff}{file}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let folder = Folder::with("orcs");
    for (name, bytes) in [("A.JSON", file.as_bytes()), ("b.json", &wide), ("c.txt", file.as_bytes())] {
        folder.write(name, bytes);
        assert_eq!(folder.says(&["check", name]), "A sound map. Åsh-pit: 5 by 4");
    }
    folder.write("D.UVTT", "GIF89a");
    assert!(folder.refuses(&["check", "D.UVTT"]).contains("not a map"));
}
