//! Seeded mutations of everything else that Firebox reads. Nothing may panic, a refusal writes nothing,
//! and whatever is taken in must be usable, open again and pass the audit.

use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

use itertools::Itertools;
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use strum::VariantArray;

use super::*;
use crate::campaign::testing::{mutated, seeds};
use crate::engine::Audience;
use crate::engine::command::quoted;
use crate::engine::notebook::render;
use crate::engine::verbs::campaign::Format;

const NOTES: &str = "add Ada\ntable write Sky 1-5 fog\\n6 ash\njournal write Miller Old. #npc";
const ON_A_MAP: &str = "map switch Toll\nmap start\nmap\nmove to C2 by=Ada\nfight\nauto";
const IN_A_SCENE: &str = "scene start\nshow";
const WITH_EFFECTS: &str = "add Ana level=3\nadd Rat npc\nfight Ana Rat";

/// What is mutated.
#[derive(Clone, Copy)]
enum Given {
    /// A file's path and text, and what follows its path in `import`.
    File((&'static str, &'static str), &'static str),
    /// Any one of these lines.
    Line(&'static str),
    /// A line of this script, after those before it.
    Script(&'static str),
}

struct Target {
    game: GameId,
    given: Given,
    before: &'static str,
    /// Lines that use what came in. They may be refused.
    after: &'static str,
}

fn targets() -> Vec<(&'static str, Target)> {
    use GameId::*;
    macro_rules! example {
        ($name:literal) => {
            ($name, include_str!(concat!("inputs/", $name)))
        };
    }
    macro_rules! in_the_checkout {
        ($path:literal) => {
            ($path, include_str!(concat!("../../../", $path)))
        };
    }
    let file = |game, file, after| Target { game, given: Given::File(file, ""), before: NOTES, after };
    let line = |game, lines, before, after| Target { game, given: Given::Line(lines), before, after };
    let script =
        |game, (_, text): (&str, _)| Target { game, given: Given::Script(text), before: "", after: "show" };
    let characters = Given::File(example!("folk.csv"), "characters");
    let effects = include_str!("../../../tests/frozen/format-2/scripts/effects-ashfall.txt");
    let effects = effects.lines().filter(|line| line.starts_with("feature "));
    let effects =
        effects.filter_map(|line| Some(format!("feature F {}", line.splitn(3, ' ').nth(2)?))).join("\n");
    let use_it = "grant Ana F\nuse F at Rat by=Ana\nattack Rat\ndamage Ana 2\nyes\nnext\nsheet Ana";
    vec![
        ("dice", line(Orcs, include_str!("inputs/dice.txt"), "", "")),
        ("tables and links", line(Orcs, include_str!("inputs/tables.txt"), NOTES, "table rename Sky Air")),
        ("effects", line(Ashfall, effects.leak(), WITH_EFFECTS, use_it)),
        ("Markdown", file(Orcs, example!("note.md"), "journal show note\njournal rename note N\nsearch wet")),
        ("CSV", file(Orcs, example!("finds.csv"), "")),
        ("CSV of characters", Target { game: Ashfall, given: characters, before: "", after: "show" }),
        ("Foundry", file(Orcs, example!("foundry.json"), "")),
        ("Datasworn", file(Orcs, example!("datasworn.json"), "")),
        ("Universal VTT", file(Orcs, example!("mill.dd2vtt"), "put Ada A1\nmap\nmove to D2 by=Ada")),
        ("Watabou", file(Orcs, example!("watabou.json"), ON_A_MAP)),
        ("written maps", file(Orcs, example!("maps.ron"), ON_A_MAP)),
        (
            "a pack",
            file(
                Chronicles,
                in_the_checkout!("docs/example-pack.ron"),
                "hero Mirren\nscene start\nfight\nauto",
            ),
        ),
        (
            "a scenario",
            file(Engines, in_the_checkout!("tests/frozen/format-1/content/engines.scenario.ron"), IN_A_SCENE),
        ),
        (
            "a character",
            file(Embers, in_the_checkout!("tests/frozen/format-1/content/embers.character.ron"), "show"),
        ),
        ("commands of orcs", script(Orcs, in_the_checkout!("tests/scripts/orcs.txt"))),
        ("commands of engines", script(Engines, in_the_checkout!("tests/scripts/engines.txt"))),
        ("commands of embers", script(Embers, in_the_checkout!("tests/scripts/embers.txt"))),
        ("commands of chronicles", script(Chronicles, in_the_checkout!("tests/scripts/chronicles.txt"))),
        ("commands of ashfall", script(Ashfall, in_the_checkout!("tests/scripts/ashfall.txt"))),
    ]
}

/// Sets each page, and shows and draws on each table.
fn use_the_notebook(save: &mut Save) {
    let contents = save.campaign().contents();
    for (_, page) in contents.common.journal.pages.iter() {
        render::page(page.text.as_str(), Some(&contents), 30);
        contents.whole_for_players(page.text.as_str());
    }
    let tables = contents.common.prepared.tables.iter().map(|(title, _)| quoted(title)).take(8).collect_vec();
    for (verb, title) in ["table show", "roll-table"].iter().cartesian_product(tables) {
        drop(save.run(format!("{verb} {title}").as_str(), DiceSupply::Program));
    }
}

impl Target {
    /// The lines that come first, and the one to try.
    fn lines(&self, scratch: &Scratch, chance: &mut ChaCha8Rng) -> (Vec<String>, String) {
        let before = self.before.lines().map(str::to_owned).collect();
        let typed = |line: &str, all: &str, chance: &mut ChaCha8Rng| {
            String::from_utf8_lossy(&mutated(line, all, chance)).into_owned()
        };
        match self.given {
            Given::File((path, text), options) => {
                let file = scratch.beside(path.rsplit('/').next().unwrap());
                fs::write(&file, mutated(text, text, chance)).unwrap();
                (before, format!("import {} {options}", quoted(file.display())))
            }
            Given::Line(all) => {
                (before, typed(all.lines().collect_vec().choose(chance).unwrap(), all, chance))
            }
            Given::Script(all) => {
                let lines = all.lines().filter(|line| !line.starts_with('#')).enumerate().collect_vec();
                let (at, line) = *lines.choose(chance).unwrap();
                (lines[..at].iter().map(|(_, line)| (*line).to_owned()).collect(), typed(line, all, chance))
            }
        }
    }

    /// The mutant, or the first line of it that differs.
    fn shown(&self, seed: u64) -> String {
        let scratch = Scratch::holding("");
        let line = self.lines(&scratch, &mut ChaCha8Rng::seed_from_u64(seed)).1;
        let Given::File((_, text), _) = self.given else { return format!("seed {seed}, {line:.200}") };
        let mutant = mutated(text, text, &mut ChaCha8Rng::seed_from_u64(seed));
        let mutant = String::from_utf8_lossy(&mutant);
        format!("seed {seed}, {:.200}", mutant.lines().find(|line| !text.contains(line)).unwrap_or_default())
    }

    /// Whether the mutant was taken.
    fn try_one(&self, seed: u64) -> bool {
        let scratch = Scratch::holding(crate::save::format::document(&header(self.game, seed), &[]));
        let (before, line) = self.lines(&scratch, &mut ChaCha8Rng::seed_from_u64(seed));
        let mut save = scratch.open();
        before.iter().for_each(|line| drop(save.run(line.as_str(), DiceSupply::Program)));
        let bytes = scratch.bytes();
        if let Err(why) = save.run(line.as_str(), DiceSupply::Program) {
            assert!(
                !why.to_string().contains("cannot be recorded") && scratch.bytes() == bytes,
                "{line}: {why}"
            );
            return false;
        }
        self.after.lines().for_each(|line| drop(save.run(line, DiceSupply::Program)));
        use_the_notebook(&mut save);
        let story = save.campaign().story(Audience::Players, None).unwrap();
        Format::VARIANTS.iter().for_each(|format| drop(story.written(*format)));
        let again = scratch.open();
        assert_eq!((again.notice(), again.campaign().common()), (None, save.campaign().common()), "{line}");
        let audit = again.campaign().audit().unwrap();
        assert_eq!((audit.failure(), audit.doubtful), (None, Vec::new()), "{line}");
        true
    }
}

/// Gives how many of each target's mutants were taken.
fn fuzz(seeds: &Range<u64>) -> Vec<usize> {
    let (mut failed, mut counts) = (Vec::new(), Vec::new());
    for (name, target) in targets() {
        let (mut taken, mut slowest) = (0, (Duration::ZERO, 0));
        for seed in seeds.clone() {
            let start = Instant::now();
            match catch_unwind(AssertUnwindSafe(|| target.try_one(seed))) {
                Ok(is_taken) => taken += usize::from(is_taken),
                Err(_) => failed.push((name, target.shown(seed))),
            }
            slowest = slowest.max((start.elapsed(), seed));
        }
        let (count, (time, seed)) = (seeds.clone().count(), slowest);
        println!("{name}: {taken} of {count} taken. The slowest took {time:.1?}: {}", target.shown(seed));
        counts.push(taken);
    }
    assert_eq!(failed, []);
    counts
}

#[test]
fn mutated_inputs_never_panic() {
    assert!(fuzz(&seeds(1)).iter().sum::<usize>() > 5, "too few are taken");
}

#[test]
#[ignore = "long: for the figures in docs/trust.md"]
fn many_mutated_inputs_never_panic() {
    assert!(fuzz(&seeds(100)).iter().all(|taken| *taken > 2), "too few are taken");
}
