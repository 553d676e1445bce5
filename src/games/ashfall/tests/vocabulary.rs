//! How few kinds of effect and step say most of the book. `--nocapture` prints the figures of
//! `docs/ashfall-effects.md`.

use std::collections::BTreeSet;

use itertools::Itertools;
use strum::VariantArray;

use crate::games::ashfall::book::coverage::Part;
use crate::games::ashfall::book::effect::{Effect, Running, Step};

type Kinds = BTreeSet<String>;

fn kind(word: &dyn std::fmt::Debug) -> String {
    let name: String = format!("{word:?}").chars().take_while(char::is_ascii_alphabetic).collect();
    if ["Fortitude", "Reflex", "Will"].contains(&name.as_str()) { "a save".to_owned() } else { name }
}

fn gather_steps(steps: &[Step], kinds: &mut Kinds) {
    for step in steps.iter().flat_map(Step::with_all_within) {
        kinds.insert(kind(step));
        gather(step.effects(), kinds);
    }
}

fn gather(effects: &[Effect], kinds: &mut Kinds) {
    for effect in effects {
        kinds.insert(kind(effect));
        match effect {
            Effect::If(_, inner) | Effect::Aura(_, _, inner) => gather(inner, kinds),
            Effect::Choose(_, options) => options.values().for_each(|inner| gather(inner, kinds)),
            Effect::Use(act) | Effect::On(_, act) => gather_steps(&act.does, kinds),
            Effect::Extend(_, steps) => gather_steps(steps, kinds),
            _ => {}
        }
    }
    kinds.remove("Note");
}

#[test]
fn the_commonest_kinds_say_most_of_what_runs() {
    let mut entries = Vec::new();
    for (.., feature) in Part::VARIANTS.iter().flat_map(|part| part.entries()) {
        if Running::of(feature.effects()) == Running::Wholly {
            entries.push(Kinds::new());
            gather(feature.effects(), entries.last_mut().unwrap());
        }
    }
    let counts = entries.iter().flatten().counts();
    let ranked =
        counts.keys().copied().sorted_by_key(|kind| (usize::MAX - counts[kind], *kind)).collect_vec();
    let share = |count: usize| {
        let is_said = |entry: &&Kinds| entry.iter().all(|kind| ranked[..count].contains(&kind));
        100 * entries.iter().filter(is_said).count() / entries.len()
    };
    println!("{} entries, in which kinds appear {} times", entries.len(), counts.values().sum::<usize>());
    for (at, kind) in ranked.iter().enumerate() {
        println!("{:>3} {kind:<12} in {:>4}: {}%", at + 1, counts[kind], share(at + 1));
    }
    assert!(share(55) >= 80);
}
