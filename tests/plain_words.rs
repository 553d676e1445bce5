//! Whatever is wrong with a file is said in the user's words, with its line.

#![cfg(test)]

use std::fs;
use std::process::Command;

use tempfile::TempDir;

const SAVE: &str = "#![enable(implicit_some, unwrap_variant_newtypes)]\n\
                    (format: 2, game: Orcs, title: \"Zoë's war\", seed: 1, entries: [\n\
                    (at:\"2026-01-01T00:00:00Z\",said:\"note x\",events:[(kind:Story,says:\"x\",secret:true)]),\n\
                    ])\n";
const PACK: &str = "(\n  game: Orcs,\n  title: \"Tusks\",\n  clocks: {\"Dawn\": (size: 4, secret: true)},\n  \
                    scenes: [(title: \"One\", lines: [\"note x\"])],\n)\n";

struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        fs::write(folder.0.path().join("sound.ron"), SAVE).unwrap();
        folder
    }

    /// Why a call on `a.ron`, which holds these bytes, is refused.
    #[track_caller]
    fn refusal(&self, bytes: impl AsRef<[u8]>, call: &[&str]) -> String {
        fs::write(self.0.path().join("a.ron"), bytes).unwrap();
        let mut firebox = Command::new(env!("CARGO_BIN_EXE_firebox"));
        let output =
            firebox.args(call).current_dir(&self.0).env("FIREBOX_HOME", self.0.path()).output().unwrap();
        let said = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(1), "{said}");
        let cause = said.split_once("a.ron: ").unwrap().1.trim_end().to_owned();
        let jargon = "struct identifier variant enum expected unexpected ron boolean integer string char i32 \
                      u32 u64 attribute extension parse stream";
        let mut words = cause.split(|letter: char| !letter.is_alphanumeric()).map(str::to_lowercase);
        assert!(words.all(|word| !jargon.split(' ').any(|bad| bad == word)), "{cause}");
        cause
    }
}

const OPEN: &[&str] = &["run", "a.ron", "show"];
const AS_CONTENT: [&[&str]; 2] =
    [&["run", "sound.ron", "import a.ron"], &["new", "b.ron", "--from", "a.ron"]];
const CHECK: &[&str] = &["check", "a.ron"];

#[test]
fn a_save_cut_anywhere_in_its_header_says_so() {
    let folder = Folder::new();
    assert!(folder.refusal("", OPEN).contains("it is empty"));
    for length in 1..SAVE.find("[\n(at").unwrap() + 1 {
        let cut = &SAVE.as_bytes()[..length];
        let (line, cause) = (cut.split(|byte| *byte == b'\n').count(), folder.refusal(cut, OPEN));
        assert!(cause.starts_with(&format!("line {line} ")), "{cause}");
        assert!(cause.contains("cut short inside its header"), "{length}: {cause}");
        folder.refusal(cut, CHECK);
    }
}

#[test]
fn a_pack_cut_anywhere_says_so() {
    let folder = Folder::new();
    for length in 1..PACK.len() - 1 {
        let cause = folder.refusal(&PACK[..length], CHECK);
        assert!(cause.starts_with("line ") && cause.contains("it stops short"), "{length}: {cause}");
    }
}

#[test]
fn a_file_of_another_kind_is_called_that() {
    let folder = Folder::new();
    for text in ["add Gorm\n", "# Notes\nThe game is on Tuesday.\n", "(theme: Ember)"] {
        assert!(folder.refusal(text, OPEN).contains("it names no `format`"), "{text}");
        for call in [CHECK, AS_CONTENT[0], AS_CONTENT[1]] {
            let cause = folder.refusal(text, call);
            assert!(cause.starts_with("line 1: It is not a pack or a scenario."), "{text}: {cause}");
        }
    }
    assert!(folder.refusal("[1, 2]", CHECK).starts_with("line 1: It is not a pack or a scenario."));
    assert!(folder.refusal("[1, 2]", AS_CONTENT[0]).starts_with("It holds no table of Foundry's"));
    assert!(folder.refusal(PACK, OPEN).contains("it names no `format`"));
    assert!(folder.refusal("{\"game\": 1}", OPEN).contains("it names no `format`"));
    assert!(folder.refusal("{\"game\": 1}", CHECK).starts_with("It is not a map that Firebox reads"));
    for call in AS_CONTENT {
        assert!(folder.refusal(SAVE, call).starts_with("line 2: It is a saved campaign"));
        assert!(folder.refusal(b"\x89PNG\r\n", call).starts_with("it is not UTF-8 text."));
    }
}

#[test]
fn a_slip_is_named_with_its_line() {
    let folder = Folder::new();
    for (text, good, bad, why) in [
        (PACK, "clocks:", "cloks:", "`cloks` is not known here. The nearest word is `clocks`"),
        (PACK, "Orcs", "Chess", "`Chess` is not known here. Use `"),
        (PACK, "Orcs", "\"Orcs\"", "a word belongs here, without quotes"),
        (PACK, "title: \"One\", ", "", "`title` is missing"),
        (PACK, "size: 4", "size: 4, size: 4", "`size` is given twice"),
        (PACK, "size: 4", "size: \"four\"", "a whole number belongs here"),
        (PACK, "size: 4", "size: 99999999999999999999999", "too large"),
        (PACK, "size: 4", "size 4", "a colon is missing"),
        (PACK, "4, secret", "4 secret", "a comma"),
        (PACK, "true", "yes", "`true` or `false` belongs here"),
        (PACK, "\"Tusks\"", "7", "text belongs here"),
        (PACK, "\"Tusks\"", "“Tusks”", "straight quotes"),
        (PACK, "\"Tusks\"", "\"C:\\games\"", "a backslash"),
        (PACK, "[\"note x\"]", "\"note x\"", "a list belongs here"),
        (PACK, "(size: 4, secret: true)", "4", "round brackets"),
        (PACK, "{\"Dawn\": (size: 4, secret: true)}", "[]", "curly brackets"),
        (SAVE, "seed: 1", "seed: -1", "number"),
        (SAVE, "seed: 1, ", "", "`seed` is missing"),
        (SAVE, "kind:Story", "kind:Storey", "The nearest word is `Story`"),
        (SAVE, "2026-01-01T00:00:00Z", "Tuesday", "a time is written like"),
        (SAVE, "2026-01-01T00:00:00Z", "2026-13-01T00:00:00Z", "a time is written like"),
        (SAVE, "2026-01-01T00:00:00Z", "2026-01-01T00:00:00", "a time is written like"),
        (SAVE, "2026-01-01T00:00:00Z", "2026-01-01T00:00:00Z!", "a time is written like"),
        (SAVE, "2026-01-01T00:00:00Z", "9999-12-31T23:59:59Z", "a time is written like"),
        (SAVE, "2026-01-01T00:00:00Z", "", "a time is written like"),
    ] {
        let line = text[..text.find(good).unwrap()].matches('\n').count() + 1;
        let cause = folder.refusal(text.replacen(good, bad, 1), CHECK);
        assert!(cause.starts_with(&format!("line {line}")) && cause.contains(why), "{bad}: {cause}");
    }
}
