//! Files of the shapes that other programs write, brought into a saved campaign.

use std::fs;
use std::path::Path;

use itertools::Itertools;
use tempfile::TempDir;

use crate::campaign::testing::{TestCampaign, header};
use crate::engine::command::quoted;
use crate::engine::journal::{Page, on_one_line};
use crate::engine::notebook::links;
use crate::engine::tables::Table;
use crate::games::GameId;
use crate::save::Disk;

struct Desk {
    game: TestCampaign,
    folder: TempDir,
}

impl Desk {
    fn of(game: GameId) -> Self {
        let mut game = TestCampaign(crate::campaign::begin(header(game, 1)));
        let folder = tempfile::tempdir().unwrap();
        game.0.connect(Disk::beside(&folder.path().join("a.ron")));
        Self { game, folder }
    }

    fn new() -> Self {
        Self::of(GameId::Orcs)
    }

    fn put(&self, name: &str, text: impl AsRef<[u8]>) {
        let path = self.folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    fn path(&self, name: &str) -> String {
        quoted(self.folder.path().join(name).display())
    }

    fn import(&mut self, name: &str) -> String {
        self.game.said(&format!("import {}", self.path(name)))
    }

    fn take(&mut self, name: &str, text: &str) -> String {
        self.put(name, text);
        self.import(name)
    }

    fn table(&self, title: &str) -> &Table {
        let all = &self.game.0.common().prepared.tables;
        all.titled(title)
            .unwrap_or_else(|| panic!("no {title} in {:?}", all.iter().map(|it| it.0).collect_vec()))
            .1
    }

    fn page(&self, title: &str) -> &Page {
        self.game.0.common().journal.pages.titled(title).unwrap_or_else(|| panic!("no {title}")).1
    }
}

#[test]
fn a_notes_tables_are_lifted_out_and_embedded() {
    let mut desk = Desk::new();
    let said = desk.take(
        "Marsh.md",
        "---\r\ntype: location\r\n---\r\nWet.\r\n\r\n**Table 2: Trouble**\r\n\r\n| d100 | Effect (lasts 1d4 × 10 days) |\r\n|---|---|\r\n| 01–60 | Rot |\r\n| 61-00 | *Ague* |\r\n| | |\r\n\r\n\
         ## Folk\r\n\r\n|  |  |\r\n|-|-|\r\n| **d2** | **Name** |\r\n| **1** | Ada |\r\n| **2** | Bram |\r\n\r\n| d4 | Name | d4 | Name |\r\n|-|-|-|-|\r\n| 1 | A | 3 | C |\r\n| 2 | B | 4 | D |\r\n\r\n\
         ## Finds\r\n\r\n<table>\r\n<tr><th>1d6</th><th>Find</th></tr>\r\n\r\n<tr><td>1&ndash;5</td><td>Mud &amp; <b>reeds</b></td></tr><tr><td>6</td><td>A boat</td></tr></table>\r\n\r\n\
         ## Sounds (d2)\r\n1. Frogs\r\n2. Oars\r\n\r\n## Prices\r\n\r\n| Level | Cost |\r\n|-|-|\r\n| 1 | 5 |\r\n| 2 | 9 |\r\n",
    );
    assert!(said.contains("1 page and 5 tables new") && said.contains("1 table with no dice"), "{said}");
    assert_eq!(desk.table("Trouble").lines(), ["1-60: Rot", "61-100: Ague"]);
    assert_eq!(desk.table("Name").lines(), ["1: Ada", "2: Bram"]);
    assert_eq!(desk.table("Name 2").lines(), ["1: A", "2: B", "3: C", "4: D"]);
    assert_eq!(desk.table("Finds").lines(), ["1-5: Mud & reeds", "6: A boat"]);
    assert_eq!(desk.table("Sounds").lines(), ["1: Frogs", "2: Oars"]);
    let page = desk.page("Marsh");
    assert!(page.secret && desk.table("Finds").secret && page.label().starts_with("place"));
    assert!(
        page.text.as_str().contains("## Folk\n\n![[Name]]\n\n![[Name 2]]\n\n## Finds\n\n![[Finds]]\n"),
        "{}",
        page.text
    );
    assert!(page.text.as_str().ends_with("| 2 | 9 |"));
    desk.game.play("undo\n? tables = 0\n? pages = 0");
}

#[test]
fn the_dice_rollers_conventions_work_even_across_imports() {
    let mut desk = Desk::new();
    let said = desk.take(
        "tables.md",
        "| dice: 1d2 | Job |\n|-|-|\n|1|smith|\n|2|{gold|silver} thief|\n|2|cook|\n^job\n\n| dice: 1d% | Who |\n|-|-|\n\
         | 1-50 | `dice: [[Old name#^job]]` with `dice: 1d4\\|nodice` `dice: 2[[Beasts#^pet]]` |\n| 51-100 | `dice: #npc\\|link` |\n^who\n",
    );
    assert!(said.contains("numbers repeat (2)") && said.contains("[[2x Beasts#^pet]] yet"), "{said}");
    desk.take("Beasts.md", "Pets:\n\n- cat\n- rat\n^pet\n");
    desk.take("Miller.md", "Old. #npc/town");
    desk.take("Pair.md", "| dice: 1d6;1d6 | Result |\n|-|-|\n| 1-2;1-3 | [Low](oracle:x) |\n| 1-2;4-6 | High |\n| 3-6;1-6 | Rest |");
    desk.game.play(
        "roll-table Who @ 9 2 2 4 1 2\n? drawn = silver thief with 4 cat; rat\nroll-table Who @ 00 1\n? drawn = Miller
         roll-table Pair @ 2 3\n? drawn = Low\nroll-table Pair @ 1 4\n? drawn = High",
    );
}

#[test]
fn a_spreadsheet_reads_the_same_however_it_was_saved() {
    for (name, text) in [
        ("a.csv", "d6,Find,Worth\n1-5,\"Mud, wet\",0\n6,Boat,9\n"),
        ("a.csv", "\u{feff}Marsh finds;;\r\n;;\r\nRoll;Find;Worth\r\n1-5;Mud, wet;0\r\n;;\r\n6;Boat;9\r\n"),
        ("a.csv", "sep=|\n# made by hand\nFind|Worth|Roll\nMud, wet|0|1–5\nBoat|9|6"),
        ("a.csv", "d6,Find,Worth,,\n5-Jan,\"Mud,\nwet\",0,,\n6,Boat,9,,\n"),
        ("a.csv", "min,max,Find,Worth\n1,5,\"Mud, wet\",0\n6,6,Boat,9\n"),
        ("a.tsv", " d6 \tFind\tWorth\n1 - 5\tMud, wet\t0\n6\tBoat\t9\n"),
    ] {
        let mut desk = Desk::new();
        desk.take(name, text);
        assert_eq!(desk.table("a").lines(), ["1-5: Mud, wet | 0", "6: Boat | 9"], "{text}");
        assert_eq!(desk.table("a").columns.iter().join(" "), "Find Worth", "{text}");
    }
    let mut desk = Desk::new();
    desk.take("list.csv", "Ada\nBram\n");
    desk.take("cost.csv", "Cost,Item,GM notes\n5,Rope,cut\n5,Oil,\n");
    for (name, text, rows) in [
        ("open.tsv", "1\t\"Run\n2\tStay", vec!["1: \"Run", "2: Stay"]),
        ("prose.csv", "Wolves\nBears, two\nRats, many", vec!["1: Wolves", "2: Bears, two", "3: Rats, many"]),
        ("level.csv", "Level,Foe\n2,Rat\n3,Ogre", vec!["1: 2 | Rat", "2: 3 | Ogre"]),
        ("bare.csv", "1,A secret door\n2,A pit", vec!["1: A secret door", "2: A pit"]),
    ] {
        desk.take(name, text);
        assert_eq!(desk.table(super::stem(name)).lines(), rows);
    }
    assert_eq!(desk.table("list").lines(), ["1: Ada", "2: Bram"]);
    assert_eq!(desk.table("cost").lines(), ["1: 5 | Rope | %%cut%%", "2: 5 | Oil"]);
}

#[test]
fn rows_become_characters_by_their_columns() {
    let mut desk = Desk::of(GameId::Ashfall);
    desk.put("npcs.csv", "id,Name,STR,dex,HP,hat\n1,Old Tom,14,99,30,felt\n2,Rat,6,12,,\n3,,1,1,1,\n");
    let line = format!("import {} characters", desk.path("npcs.csv"));
    let said = desk.game.said(&line);
    for words in
        ["2 characters new", "STR as might", "1 value of dex", "id and hat", "A name cannot be empty"]
    {
        assert!(said.contains(words), "{said}");
    }
    desk.game.play(
        "? Old might = 14\n? Old agility = 10\n? Old max-hp = 30\n? Rat agility = 12\n? Rat hidden = yes",
    );
    desk.game.play(&format!("set Old might 9\n{line}\n? Old might = 9"));
    desk.put("npcs.csv", "Name,STR\nOld Tom,16\nRat,6\n");
    assert!(desk.game.said(&line).contains("1 character updated; 1 character unchanged"));
    desk.game.play("? Old might = 16");
    assert!(
        desk.game.refusal(&line.replace("characters", "party")).to_string().contains("has that name already")
    );
}

#[test]
fn foundrys_tables_keep_their_ranges_and_rolls() {
    let mut desk = Desk::new();
    desk.take(
        "t.json",
        r#"[{"name": "Wand", "formula": "1d10", "replacement": false, "results": [
            {"range": [10, 10], "name": "Pets", "description": "", "documentUuid": "RollTable.abc"},
            {"range": [1, 9], "weight": 1, "text": "<p>@UUID[Item.x]{Slow} &amp;Reference[Stunned] [[/r 1d4 * 10]]{gems}, [[/damage 1d6 fire]], [[/save con 15]] @ [x]</p><section class=\"secret\"><p>A</p><p>lie</p></section>"}]},
           {"name": "Pets", "formula": "", "results": [{"weight": 3, "text": "cat"}, {"text": "rat"}]}]"#,
    );
    desk.game.play("roll-table Wand @ 9 2 5\n? drawn = Slow Stunned 20, 5 fire, DC 15 Con @ [x] (secret: A lie)\nroll-table Wand @ 10 4\n? drawn = rat");
    desk.game.play("! roll-table Wand # has been drawn");
}

#[test]
fn datasworns_oracles_keep_their_further_rolls_and_their_credit() {
    let mut desk = Desk::new();
    let said = desk.take(
        "o.json",
        r#"{"datasworn_version": "0.0.10", "title": "Book", "authors": [{"name": "A"}], "license": "CC", "moves": {"m": {}},
        "oracles": {"c": {"name": "Town", "contents": {
          "a": {"_id": "x/a", "name": "Kind", "dice": "1d4", "rows": [
            {"min": 1, "max": 2, "text": "__A [port](id:p).__", "oracle_rolls": [{"oracle": "x/b", "number_of_rolls": 1}]},
            {"min": 3, "max": 3, "text": "Both", "template": {"text": "{{text>x/b}} of {{text>x/b}}"}},
            {"min": 4, "max": 4, "text": "Roll twice", "oracle_rolls": [{"oracle": null, "number_of_rolls": 2}]},
            {"min": null, "max": null, "text": "Never"}]},
          "b": {"_id": "x/b", "name": "Start", "oracle_type": "column_text", "dice": "1d2",
            "rows": [{"roll": {"min": 1, "max": 1}, "text": "Ash"}, {"roll": {"min": 2, "max": 2}, "text": "Elm"}]}}}}}"#,
    );
    assert!(said.contains("1 row is left out") && said.contains("not its moves"), "{said}");
    assert_eq!(desk.table("Town: Start").about.as_str(), "(Book, A, CC)");
    desk.game.play("roll-table Kind @ 4 1 2 3 1 2\n? drawn = A port. → Elm; Ash of Elm");
}

#[test]
fn a_vault_keeps_its_links_and_importing_again_updates() {
    let mut desk = Desk::new();
    desk.game.play("journal write Inn Mine");
    desk.put("v/Index.md", "[[People/Tom|him]] [[Tom]] [[Dead/Tom]] [the inn](Inn.md) [[Inn]] [[Gone]]");
    desk.put("v/Inn.md", "Theirs");
    desk.put("v/People/Tom.md", "Alive");
    desk.put("v/People/Dead/Tom.md", "Dead 🕯");
    desk.put("v/map.png", [0x89, 0]);
    desk.put("v/bad.md", [0xe9, b'a']);
    desk.put("v/.obsidian/Hidden.md", "x");
    let said = desk.import("v");
    assert!(
        said.contains("4 pages new")
            && said.contains("1 file that is no note or table (.png)")
            && said.contains("bad.md: it is not UTF-8"),
        "{said}"
    );
    assert_eq!(
        desk.page("Index").text.as_str(),
        "[[Tom|him]] [[Tom]] [[Tom (Dead)|Tom]] [[Inn (v)|the inn]] [[Inn (v)|Inn]] [[Gone]]"
    );
    assert_eq!(desk.page("Inn").text.as_str(), "Mine");

    desk.game.play("journal rename Tom Thomas\njournal show Thomas\njournal add Index Kept\njournal add \"Inn (v)\" Lost");
    desk.put("v/Inn.md", "Changed");
    desk.put("v/People/Tom.md", "Ill");
    let said = desk.import("v");
    assert!(
        said.contains("2 pages updated; 2 pages unchanged")
            && said.contains("keeps your edits), pages: Inn (v)"),
        "{said}"
    );
    assert!(desk.page("Index").text.as_str().ends_with("Kept"));
    assert!(
        desk.page("Thomas").secret
            && desk.page("Thomas").text.as_str() == "Ill"
            && desk.game.0.common().journal.shown.is_none()
    );
    assert!(desk.import("v/Inn.md").contains("1 page unchanged"));
    desk.game.play("? pages = 5");
}

#[test]
fn a_file_that_cannot_be_taken_says_what_can_and_changes_nothing() {
    let mut desk = Desk::new();
    desk.put("none/a.png", "x");
    for (name, text, why) in [
        ("a.pdf", &b"%PDF-1.4"[..], "Firebox takes Markdown"),
        ("a.xlsx", &[0x50, 0xff, 0x81], "Firebox takes Markdown"),
        ("a.json", b"{\"name\": 1}", "Firebox takes Markdown"),
        ("b.json", b"[1, 2]", "no table of Foundry's"),
        ("c.json", b"{\"name\": \"a\", \"results\": [", "ends too soon"),
        ("a.md", b" \n", "It is empty"),
        ("b.md", &[b'a'; (1 << 20) + 1], "at most 1 MB"),
        ("a.csv", b"d6,Find\n", "no rows"),
        ("b.csv", "a\n".repeat(50_002).as_bytes(), "at most 50000 rows"),
    ] {
        desk.put(name, text);
        let refusal = desk.game.refusal(&format!("import {}", desk.path(name))).to_string();
        assert!(refusal.contains(why), "{name}: {refusal}");
    }
    assert!(
        desk.game.refusal(&format!("import {}", desk.path("none"))).to_string().contains("holds no notes")
    );
    assert_eq!(desk.game.0.standing(), 0);
}

fn files_in(folder: &Path) -> Vec<(String, String)> {
    let files =
        walkdir::WalkDir::new(folder).into_iter().flatten().filter(|entry| entry.file_type().is_file());
    files
        .map(|file| {
            (file.file_name().to_string_lossy().into_owned(), fs::read_to_string(file.path()).unwrap())
        })
        .collect()
}

fn awkward() -> Desk {
    let mut desk = Desk::new();
    let page = "---\ntags: [a]\n---\n\t- [[Who? a/b: c]] [[Con|x]] [[Gorm]] [[Boss]] [[Dawn]] [[Cave]] ![[Sky]] [[Sky]] [[Loot]] %%HUSH%%\n\n| d2 | a |\n|-|-|\n| 1 | b |";
    desk.game.play(&format!(
        "add Gorm player=Kim\nadd Boss npc hidden\nscene edit Dawn notes=HUSH\nmap new 3 3 Cave\nclock start Alarm 4
         journal write \"Who? a/b: c\" kind=thread closed=yes secret=yes HUSH\njournal write Con ---\\nplain\\n---\njournal write Sky kind=place {}
         table write Sky once=yes about=\"a: \"\"b\"\"\" <=2 *fog* <b> & `x` \\\\ | {{a|b}} [[1d4*2]] %%HUSH%%\\n3,5 [[2x A/B]] [[A/B#Trade]] [[Con|c]] [[Loot]]\\n6+ 1. x
         table write A/B dice=2d6 secret=yes columns=\"Name | Trade\" 2-12 HUSH \\\\| a | \ntable new Empty\nroll-table Sky @ 5",
        on_one_line(page)
    ));
    desk
}

#[test]
fn an_export_has_no_broken_link_and_imports_back_the_same() {
    let mut first = awkward();
    let vault = first.path("vault");
    first.game.play(&format!("export-notebook {vault}\n! export-notebook {vault} # exists already"));
    let files = files_in(&first.folder.path().join("vault"));
    for (name, text) in files.iter().filter(|(name, _)| name.ends_with(".md")) {
        assert!(!name.contains([':', '?']) && name != "Con.md", "{name}");
        for link in links::live(text) {
            let file = format!("{}.md", link.parts(&|_| false).title);
            assert_eq!(
                files.iter().filter(|(name, _)| name.eq_ignore_ascii_case(&file)).count(),
                1,
                "{file} from {name}"
            );
        }
    }
    let mut second = Desk::new();
    second.game.play(&format!("import {vault}\n? Gorm player = Kim\n? Boss hidden = yes\nscene start Dawn\nmap switch Cave\nclock tick Alarm"));
    let (was, is) = (first.game.0.common(), second.game.0.common());
    let pages = |all: &crate::engine::Common| {
        all.journal
            .pages
            .iter()
            .map(|(title, page)| (title.clone(), Page { source: None, ..page.clone() }))
            .collect_vec()
    };
    let tables = |all: &crate::engine::Common| {
        all.prepared
            .tables
            .iter()
            .map(|(title, table)| (title.clone(), Table { source: None, ..table.clone() }))
            .collect_vec()
    };
    assert_eq!(pages(is), pages(was));
    assert_eq!(tables(is), tables(was));
    let said = first.import("vault");
    assert!(said.contains(": 3 pages and 3 tables unchanged.") && !said.contains("Also"), "{said}");
}

#[test]
fn the_players_folder_holds_no_secret_and_tables_go_to_another_game() {
    let mut desk = awkward();
    desk.game.play(&format!(
        "export-notebook {} players\nexport-notebook {} tables",
        desk.path("open"),
        desk.path("tables")
    ));
    let files = files_in(&desk.folder.path().join("open"));
    assert!(files.iter().any(|(name, _)| name == "Sky.md"));
    for (name, text) in files {
        assert!(
            ["HUSH", "Trade", "Campaign", "tags"].iter().all(|secret| !text.contains(secret))
                && !name.contains("Boss"),
            "{name}: {text}"
        );
    }
    let mut other = Desk::of(GameId::Engines);
    other.game.play(&format!("import {}\n? tables = 3\n? pages = 0", desk.path("tables")));
}

#[test]
fn a_scenario_carries_every_kind_of_table() {
    let mut desk = awkward();
    desk.game
        .play(&format!("table reset Sky\ntable write List a\\nb\nexport-scenario {}", desk.path("s.ron")));
    let mut other = Desk::new();
    other.game.play(&format!("import {}", desk.path("s.ron")));
    for title in ["Sky", "A/B", "List"] {
        assert_eq!(other.table(title), desk.table(title));
    }
}

#[test]
fn another_file_of_the_same_name_is_new_and_a_moved_or_retitled_one_is_not() {
    let mut desk = Desk::new();
    desk.take("forest/Foes.csv", "Wolf\nBear");
    assert!(desk.take("desert/Foes.csv", "Snake\nHawk").contains("Foes (desert)"));
    fs::remove_file(desk.folder.path().join("forest/Foes.csv")).unwrap();
    assert!(desk.take("wood/Foes.csv", "Wolf\nBoar").contains("Updated tables: Foes (1d2"));
    desk.take("Town.md", "Talk.\n## Rumors (d2)\n- a\n- b");
    desk.take("Town.md", "Talk.\n## Rumours (d2)\n- a\n- b");
    desk.take("t.json", r#"{"name": "Pets", "results": [{"text": "cat"}]}"#);
    desk.take("t (1).json", r#"{"name": "Pets", "results": [{"text": "rat"}]}"#);
    desk.game.play("? tables = 4");
    (0..25).for_each(|number| desk.put(&format!("v/{number}/Index.md"), format!("Room {number}")));
    desk.import("v");
    fs::rename(desk.folder.path().join("v"), desk.folder.path().join("w")).unwrap();
    assert!(desk.import("w").contains("From w: 25 pages unchanged"));
}

#[test]
fn lifting_a_table_loses_no_text_and_opens_no_secret() {
    let mut desk = Desk::new();
    desk.take("A.md", "| d2 | Who | GM notes |\n|-|-|-|\n| 1 | [Tom](Old%20Tom.md) | spy |\n| 2 | ~~x~~ y | |\n| * | At night | |");
    assert_eq!(desk.table("Who").lines(), ["1: [[Old Tom|Tom]] | %%spy%%", "2: ~~x~~ y | "]);
    assert_eq!(desk.page("A").text.as_str(), "![[Who]]\n* At night");
    for text in [
        "## Talk (d2)\n- a\n- b %% c\n\nd %%\n\ne",
        "| # | Date | What |\n|-|-|-|\n| 1 | May | met |\n| 2 | June | fought |",
    ] {
        desk.take("B.md", text);
        assert_eq!(desk.page("B").text.as_str(), text);
    }
    assert!(desk.game.said("journal show A").contains("they do not see Who"));
}

#[test]
fn an_export_that_comes_back_brings_only_its_own_changes() {
    let mut desk = Desk::new();
    desk.game.play(&format!(
        "journal write Miller old\njournal write Keep dark\njournal write Inn warm\nexport-notebook {}
         journal write Miller secret=yes new\njournal rename Keep Fort",
        desk.path("out")
    ));
    let inn = fs::read_to_string(desk.folder.path().join("out/Notes/Inn.md")).unwrap();
    desk.put("out/Notes/Inn.md", inn.replace("warm", "cold"));
    assert!(desk.import("out").contains("1 page updated; 2 pages unchanged"));
    assert_eq!(
        ["Miller", "Fort", "Inn"].map(|title| desk.page(title).text.to_string()),
        ["new", "dark", "cold"]
    );
    assert!(desk.page("Miller").secret);
    desk.game.play("journal add Inn mine\njournal erase Fort");
    desk.import("out");
    assert!(desk.page("Inn").text.as_str() == "cold\nmine" && desk.page("Keep").secret);

    let mut other = TestCampaign(crate::campaign::begin(header(GameId::Orcs, 1)));
    other.0.connect(Disk::beside(Path::new("b.ron")));
    other.play(&format!("journal write Miller mine\nimport {0}\nimport {0}\n? pages = 4", desk.path("out")));
}
