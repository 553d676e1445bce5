//! Saves of format 1, as the release that wrote them left them.

use itertools::Itertools;

use super::*;
use crate::engine::verbs::campaign::Format;
use crate::engine::{Audience, Name};
use crate::save::format::{self, CLOSER};

const UPGRADED: &str = "Upgraded to save format 2. The old file is kept in the backups folder.";

fn released(name: &str) -> String {
    fs::read_to_string(format!("{}/tests/frozen/format-1/{name}.ron", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// A save whose entries hold these fields.
fn holding(entries: &[&str]) -> String {
    let entries =
        entries.iter().map(|fields| format!("(at:\"2026-01-01T00:00:00Z\",said:\"x\",{fields}),\n"));
    format!("(format: 1, game: Orcs, title: \"Old\", seed: 1, entries: [\n{}])\n", entries.format(""))
}

fn is_format_2(save: &Save) -> bool {
    fs::read_to_string(save.path()).unwrap().contains("(format: 2, ")
}

fn headings(name: &str) -> Vec<String> {
    let story = Scratch::holding(released(name)).open().campaign().story(Audience::Gm, None).unwrap();
    story.written(Format::Md).lines().filter(|line| line.starts_with("##")).map(str::to_owned).collect()
}

#[test]
fn the_first_write_keeps_the_old_file_and_says_so_once() {
    let old = released("engines");
    let scratch = Scratch::holding(&old);
    let mut save = scratch.open();
    play(&mut save, "show");
    assert!(refusal(&mut save, "bench Nobody").contains("Nobody"));
    assert_eq!((save.notice(), scratch.bytes(), scratch.backups()), (None, old.clone().into(), vec![]));

    for line in ["note one", "note two"] {
        play(&mut save, line);
        assert_eq!(save.notice().unwrap(), UPGRADED);
    }
    assert_eq!(scratch.backups(), [old.as_bytes()]);
    assert!(scratch.beside("backups/a.ron/0001-kept.ron").exists() && is_format_2(&save));
    assert_eq!((scratch.open().notice(), said(&scratch.open())), (None, said(&save)));
}

/// That release read `d66` as one die, and wrote it as `1d66` everywhere but in `said`.
#[test]
fn an_old_d66_is_still_one_die() {
    // Seed 0 begins with the word 0x2fef003e: see the test of the published keystream.
    let face = 0x2fef_003e % 66 + 1;
    let scratch = Scratch::holding(format!(
        r#"#![enable(implicit_some, unwrap_variant_newtypes)]
(format: 1, game: Orcs, title: "Old", seed: 0, entries: [
(at:"2026-01-01T00:00:00Z",said:"name-roll loot d66",facts:[desk(named_rolls("loot",Now("1d66")))]),
(at:"2026-01-01T00:00:00Z",said:"roll d66",rolls:[(dice:"1d66",faces:[{face}],total:{face},stream:Public)],facts:[desk(public(0,1)),desk(total(Now({face}))),desk(last_roll(Now("1d66")))]),
(at:"2026-01-01T00:00:00Z",said:"roll d66 @ 7",rolls:[(dice:"1d66",faces:[7],total:7,stream:Public,typed:true)],facts:[desk(total(In({face},7)))]),
])
"#
    ));
    let mut save = scratch.open();
    for (line, total) in [("replace 9", 9), ("roll loot @ 20", 20), ("reverse 2", 20)] {
        play(&mut save, line);
        assert_eq!(save.campaign().common().total, Some(total), "{line}");
    }
    assert!(refusal(&mut save, "roll loot @ 3 5").contains("1 face too many: this rolls 1d66"));
    play(&mut save, "roll d66");
    let audit = scratch.open().campaign().audit().unwrap();
    assert_eq!((audit.rolls, audit.forged), (2, vec![]));
}

#[test]
fn without_a_backup_there_is_no_upgrade() {
    let scratch = Scratch::holding(released("engines"));
    fs::write(scratch.beside("backups"), "").unwrap();
    assert!(refusal(&mut scratch.open(), "note one").contains("no copy could be put in the backups folder"));
    assert_eq!(scratch.bytes(), released("engines").as_bytes());
}

#[test]
fn a_cut_at_any_byte_keeps_the_whole_entries() {
    let text = released("engines").split_inclusive('\n').take(4).join("") + CLOSER;
    let ends = text.match_indices("),\n").map(|(at, _)| at + 1).collect_vec();
    for length in text.find("(at:").unwrap()..text.len() {
        let read = format::read_recovering(&text.as_bytes()[..length]).unwrap();
        assert_eq!(read.campaign.standing(), ends.iter().filter(|end| **end <= length).count(), "{length}");
    }
    let scratch = Scratch::holding(&text[..text.len() - 20]);
    let mut save = scratch.open();
    assert!(save.is_torn());
    play(&mut save, "note on");
    assert_eq!(said(&scratch.open()), ["add Thomas type=steam colour=blue", "note on"]);
}

#[test]
fn it_is_listed_restored_recovered_and_renamed() {
    let old = released("engines");
    let header = format::read_header(&old.as_bytes()[..200]).unwrap();
    assert_eq!(header.title.as_str(), "The Long Descent");

    let scratch = Scratch::holding(&old);
    let restored = Save::restore(&scratch.path, &scratch.beside("b.ron")).unwrap();
    assert!(is_format_2(&restored) && said(&restored) == said(&scratch.open()));

    let damaged = Scratch::holding(old.replacen("said:\"add Gordon", "sad:\"add Gordon", 1));
    assert!(matches!(damaged.fault(), Fault::Damaged { line: 4, .. }));
    let recovered = Save::recover(&damaged.path, &damaged.beside("b.ron")).unwrap();
    assert!(is_format_2(&recovered) && said(&recovered) == ["add Thomas type=steam colour=blue"]);

    let mut save = scratch.open();
    save.rename(Name::ours("New")).unwrap();
    assert_eq!((save.notice().unwrap(), scratch.backups()), (UPGRADED.to_owned(), vec![old.into_bytes()]));
    assert!(is_format_2(&save) && said(&scratch.open()) == said(&restored));
}

#[test]
fn hand_edits_open_as_they_did() {
    let old = released("engines");
    let edited = [
        old.replace('\n', "\r\n"),
        old.replace("\n(at:", "\n// a remark\n(\n  at: ").replace(",log:[", ",\n  log: ["),
        old.replace("Thomas", "Tom"),
        old.replace("text:\"joins the party\"", "text:\"joins {@} {[}\""),
    ];
    for text in edited {
        let save = Scratch::holding(&text).open();
        assert_eq!((save.notice(), said(&save).len()), (None, said(&Scratch::holding(&old).open()).len()));
    }
}

#[test]
fn a_list_of_scenes_keeps_its_order_through_every_kind_of_splice() {
    let splice = |at: usize, went: &str, came: &str| {
        let [went, came] =
            [went, came].map(|titles| titles.chars().map(|title| format!("(title:\"{title}\")")).join(","));
        format!("facts:[desk(shelf(scenes({at},[{went}],[{came}])))]")
    };
    let titles = |entries: &[&str]| {
        let read = format::read(holding(entries).as_bytes())?;
        Ok(read.campaign.common().prepared.scenes.values().map(|scene| &scene.title).join(""))
    };
    let start = splice(0, "", "ABCDE");
    for (at, went, came, after) in [
        (5, "", "F", "ABCDEF"),
        (0, "", "XY", "XYABCDE"),
        (1, "BC", "X", "AXDE"),
        (2, "CD", "XYZ", "ABXYZE"),
        (3, "DE", "", "ABC"),
    ] {
        let change = splice(at, went, came);
        assert_eq!(titles(&[&start, &change]).unwrap(), after);
        assert_eq!(titles(&[&start, &change, "kind:Undo"]).unwrap(), "ABCDE");
    }
    for (at, went) in [(1, "A"), (6, ""), (4, "EF"), (usize::MAX, "A")] {
        let fault: Fault = titles(&[&start, &splice(at, went, "X")]).unwrap_err();
        assert!(fault.to_string().contains("does not follow"), "{fault}");
    }
}

#[test]
fn bookkeeping_and_the_oracle_are_no_headings() {
    let chronicles = headings("full-chronicles");
    assert!(chronicles.contains(&"## A fight begins".into()) && chronicles.contains(&"### Round 1".into()));
    let all =
        [chronicles, headings("solo-given-up"), headings("solo-won"), headings("full-engines")].concat();
    for heading in all {
        let wrong = ["Potential", "to act", "Oracle", "Advice"];
        assert!(!wrong.iter().any(|words| heading.contains(words)), "{heading}");
    }
}

#[test]
fn the_recap_holds_deaths_levels_and_loot() {
    let lines = [
        "(text:\"Fire Potential 4 → 2\",tone:Accent)",
        "(text:\"Party to act\",tone:Accent)",
        "(who:\"Rat\",text:\"takes 4\",tone:Bad)",
        "(who:\"Rat\",text:\"dies\",aside:\"HP 4 → 0\",tone:Bad)",
        "(who:\"Hush\",text:\"dies\",tone:Bad,secret:true)",
        "(who:\"Ana\",text:\"gains XP: 0 → 300\")",
        "(who:\"Ana\",text:\"reaches level 2: +6 HP, +5 CP\",tone:Good)",
        "(who:\"Ana\",text:\"gains rope: 0 → 1\")",
    ];
    let save = Scratch::holding(holding(&[&format!("log:[{}]", lines.join(","))])).open();
    let recap = "# Previously\nRat: dies\nAna: gains XP: 0 → 300\nAna: reaches level 2: +6 HP, +5 CP\n\
                 Ana: gains rope: 0 → 1";
    assert_eq!(save.campaign().previously().split("\n\n").next().unwrap(), recap);
}

#[test]
fn a_line_is_of_the_character_who_had_its_name_then() {
    for name in ["full-orcs", "full-chronicles", "full-ashfall", "full-embers", "full-engines"] {
        let text = released(name);
        let save = Scratch::holding(&text).open();
        let entries = (1..).map_while(|number| save.campaign().entry(number));
        for person in entries.flat_map(|entry| entry.events).filter_map(|event| event.who.as_ref()) {
            let (id, called) = (ron::to_string(&person.0).unwrap(), &person.1);
            let arrived = format!("id:{id},name:\"{called}\"");
            let is_renamed = text
                .split(&format!("of({id},In(name("))
                .skip(1)
                .any(|rest| rest.split(')').next().unwrap().contains(&format!("\"{called}\"")));
            assert!(text.contains(&arrived) || is_renamed, "{name}: {person:?}");
        }
    }
}
