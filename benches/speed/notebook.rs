//! Importing a vault, and searching it as one types, at the usual size and at ten times that.

use std::fs::{self, File};
use std::hint::black_box;
use std::io::Write;
use std::path::Path;

use crossterm::event::KeyCode;
use firebox::bench::{Played, Sitting, Tried, run_in};
use itertools::Itertools;

use crate::clock::Samples;
use crate::screen::screen_of;

const SIZES: [usize; 2] = [2_000, 20_000];
const WORDS: [&str; 16] = [
    "ash", "bridge", "Mörk", "miller", "road", "the", "of", "lantern", "debt", "wolves", "under", "keep",
    "salt", "and", "ferry", "oath",
];
const TYPED: &str = "mork lantern 1234";

/// About 2 KB, with properties, ten links and a secret. One note in twenty has a random table.
fn note(number: usize, count: usize) -> String {
    let word = |at: usize| WORDS[(at + number).wrapping_mul(2_654_435_761) >> 9 & 15];
    let paragraph = |at: usize| {
        format!(
            "{} [[Note {}]].",
            (at * 30..at * 30 + 30).map(word).join(" "),
            (number * 7 + at * 131) % count
        )
    };
    let rows = (1..=20).map(|row| format!("| {row} | {} {} |", word(row), word(row + 40))).join("\n");
    let table = if number.is_multiple_of(20) {
        format!("\n\n## Rumours {number}\n\n| d20 | Rumour |\n|---|---|\n{rows}\n")
    } else {
        String::new()
    };
    format!(
        "---\ntags: [place]\n---\n# Note {number}\n\n{}\n\n%%{}%%{table}",
        (0..10).map(paragraph).join("\n\n"),
        word(0)
    )
}

pub fn write_vault(vault: &Path, count: usize) -> Tried<()> {
    for number in 0..count {
        let folder = vault.join(format!("Folder {}", number % 40));
        fs::create_dir_all(&folder)?;
        fs::write(folder.join(format!("Note {number}.md")), note(number, count))?;
    }
    Ok(())
}

/// The least that an import must do: read every file, and put its bytes on disk.
fn copy_all(vault: &Path, to: &Path) -> Tried<Vec<String>> {
    let files = fs::read_dir(vault)?.flat_map(|folder| fs::read_dir(folder?.path())).flatten();
    let texts: Vec<String> = files.map(|file| fs::read_to_string(file?.path())).try_collect()?;
    let mut file = File::create(to)?;
    file.write_all(texts.concat().as_bytes())?;
    file.sync_all()?;
    Ok(texts)
}

pub fn notebook(folder: &Path) -> Tried<()> {
    for count in SIZES {
        let home = tempfile::tempdir_in(folder)?;
        let (vault, path) = (home.path().join("vault"), home.path().join("notes.ron"));
        write_vault(&vault, count)?;
        let (mut ours, mut baseline, mut texts) = (Samples::default(), Samples::default(), Vec::new());
        for round in 0..3 {
            let path = if round == 2 { path.clone() } else { home.path().join(format!("{round}.ron")) };
            Played::after("orcs", &[])?.write(&path)?;
            ours.time(|| run_in(&path, &format!("import \"{}\"", vault.display())))?;
            texts = baseline.time(|| copy_all(&vault, &home.path().join("copy")))?;
        }
        let (ours, baseline, size) =
            (ours.percentile(50), baseline.percentile(50), texts.iter().map(String::len).sum::<usize>());
        println!("{count} notes, {:.1} MB", size as f64 / 1e6);
        println!("  import {ours:.0} ms, a synced copy {baseline:.0} ms, ratio {:.1}", ours / baseline);

        let (mut sitting, mut screen) = (Sitting::new(home.path(), Some(&path))?, screen_of(120, 36)?);
        let mut press = |key: KeyCode, samples: &mut Samples| {
            samples.time(|| {
                sitting.press(key);
                Ok(screen.draw(|frame| sitting.draw(frame)).map(drop)?)
            })
        };
        let [mut opening, mut keys, mut scan, mut other] = <[Samples; 4]>::default();
        for _ in 0..5 {
            press(KeyCode::Char('\\'), &mut opening)?;
            for (at, letter) in TYPED.char_indices() {
                press(KeyCode::Char(letter), &mut keys)?;
                let words = TYPED[..=at].split_whitespace().collect_vec();
                let holds_all = |text: &&String| {
                    Some(text.to_lowercase()).is_some_and(|text| words.iter().all(|word| text.contains(word)))
                };
                scan.time(|| Ok(black_box(texts.iter().filter(holds_all).count())))?;
            }
            press(KeyCode::Esc, &mut other)?;
        }
        let (median, worst, scan) = (keys.percentile(50), keys.percentile(99), scan.percentile(50));
        println!(
            "  search opens in {:.0} ms; key to frame {median:.1} ms, at worst {worst:.1}; a plain scan {scan:.1} ms",
            opening.percentile(50)
        );
    }
    Ok(())
}
