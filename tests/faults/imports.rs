//! kill -9 and a full disk, while an import, an upgrade, an export or a next table is being written.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::Stdio;
use std::time::Duration;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::home::{Home, SAVE, done};

const EXAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/save/tests/inputs");
const OLD: &str = "(format: 1, game: Orcs, title: \"Old\", seed: 1, entries: [\n\
    (at:\"2026-01-01T00:00:00Z\",said:\"scene add Dock note Fog\",\
    facts:[desk(shelf(scenes(0,[],[(title:\"Dock\",lines:[\"note Fog\"])])))]),\n])\n";
/// An import into the old save upgrades it too.
const LINES: [&str; 7] = [
    "import \"EXAMPLES\"",
    "export-notebook out",
    "next-table",
    "import \"EXAMPLES/foundry.json\"",
    "import \"EXAMPLES/maps.ron\"",
    "import \"EXAMPLES/mill.dd2vtt\"",
    "export html out",
];

fn holding(text: &str) -> Home {
    let home = Home::empty();
    fs::write(home.save(), text).unwrap();
    home
}

/// Each file that a user sees, with what it holds. A save is given by its log, which has no times.
fn files(home: &Home, folder: &Path) -> BTreeMap<String, String> {
    let mut all = BTreeMap::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_name().unwrap().to_str().unwrap().to_owned();
        if name.starts_with('.') || name.ends_with(".lock") || name == "backups" {
            continue;
        } else if path.is_dir() {
            all.insert(name, format!("{:?}", files(home, &path)));
        } else if name.ends_with(".ron") && folder == home.path() {
            all.insert(name.clone(), done(&home.firebox(&["run", &name, "log 9"]).output().unwrap()));
        } else {
            all.insert(name, fs::read_to_string(path).unwrap());
        }
    }
    all
}

fn has_kept_the_old_file(home: &Home) -> bool {
    let backups = fs::read_dir(home.path().join("backups").join(SAVE)).into_iter().flatten();
    home.text() == OLD || backups.flatten().any(|backup| fs::read(backup.path()).unwrap() == OLD.as_bytes())
}

/// Gives how many kills left the state before, and how many the state after.
fn kill(text: &str, line: &str, times: usize, chance: &mut ChaCha8Rng) -> [usize; 2] {
    let (line, model) = (line.replace("EXAMPLES", &EXAMPLES.replace('\\', "/")), holding(text));
    let before = files(&model, model.path());
    done(&model.run(&[&line]));
    let (ends, mut counts) = ([before, files(&model, model.path())], [0; 2]);
    for _ in 0..times {
        let home = holding(text);
        let mut child =
            home.firebox(&["run", SAVE, &line]).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        // A lock or a draft shows that the writing has begun.
        while fs::read_dir(home.path()).unwrap().count() == 1 && child.try_wait().unwrap().is_none() {
            std::thread::sleep(Duration::from_micros(100));
        }
        std::thread::sleep(Duration::from_secs_f64(0.02 * chance.random::<f64>().powi(3)));
        drop(child.kill());
        child.wait().unwrap();
        let found = files(&home, home.path());
        let end = ends.iter().position(|end| *end == found);
        counts[end.unwrap_or_else(|| panic!("`{line}` left {found:#?}"))] += 1;
        assert!(text != OLD || has_kept_the_old_file(&home), "{line}");
        done(&home.run(&["note later"]));
    }
    counts
}

#[test]
fn a_kill_leaves_the_state_before_or_after() {
    let chance = &mut ChaCha8Rng::seed_from_u64(1);
    for line in &LINES[..2] {
        kill(OLD, line, 2, chance);
    }
}

#[test]
#[ignore = "long: for the figures in docs/trust.md"]
fn many_kills_leave_the_state_before_or_after() {
    let (chance, upgraded) = (&mut ChaCha8Rng::seed_from_u64(2), holding(OLD));
    done(&upgraded.run(&["note one"]));
    for (text, line) in itertools::iproduct!([OLD.to_owned(), upgraded.text()], LINES) {
        println!("{:?} before and after `{line}`", kill(&text, line, 25, chance));
    }
}

#[test]
#[cfg(unix)]
fn a_limit_on_file_size_leaves_the_state_before() {
    for line in [LINES[0], LINES[1], LINES[2], LINES[6]] {
        let home = holding(OLD);
        let blocks = usize::from(line.starts_with("import"));
        let output = home.run_under(&format!("-f {blocks}"), &[line.replace("EXAMPLES", EXAMPLES)]);
        assert!(crate::home::refused(&output).contains("limit on the size"), "{output:?}");
        let names = fs::read_dir(home.path()).unwrap().map(|entry| entry.unwrap().file_name());
        let made: Vec<_> = names.filter(|name| name != SAVE && name != "backups").collect();
        assert_eq!((home.text().as_str(), made), (OLD, Vec::new()), "{line}");
    }
}
