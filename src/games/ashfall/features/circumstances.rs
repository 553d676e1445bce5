//! Circumstances of a check or a save that only the table knows, and names with `for=` or `against=`.

use itertools::Itertools;

use super::{Hand, Scene};
use crate::engine::text::either;
use crate::engine::{Name, Play, figures, tell};
use crate::games::ashfall::Ashfall;
use crate::games::ashfall::book::effect::{Effect, Test};
use crate::games::ashfall::d20::D20;
use crate::games::ashfall::sheet::Person;

/// Makes someone's roll in a scene.
pub type Roller<'a> = &'a dyn Fn(&Person, Scene<'_>) -> D20;

fn named_by(test: &Test) -> Vec<&Name> {
    match test {
        Test::For(name) | Test::Against(name) => vec![name],
        Test::Any(tests) => tests.iter().flat_map(named_by).collect(),
        _ => Vec::new(),
    }
}

fn named_in(effect: &Effect) -> Vec<&Name> {
    match effect {
        Effect::If(tests, inner) => {
            tests.iter().flat_map(named_by).chain(inner.iter().flat_map(named_in)).collect()
        }
        Effect::Choose(_, options) => options.values().flatten().flat_map(named_in).collect(),
        _ => Vec::new(),
    }
}

impl Ashfall {
    pub fn roll_in(&self, one: &Person, circumstance: Option<&Name>, roll: Roller<'_>) -> D20 {
        let hand = Hand { against: circumstance.into_iter().cloned().collect(), ..Hand::default() };
        roll(one, Scene::facing(self, None, &hand))
    }

    /// Those that would change this roll.
    pub fn circumstances<'p>(&self, one: &'p Person, roll: Roller<'_>) -> Vec<&'p Name> {
        let shape = |name| {
            let roll = self.roll_in(one, name, roll);
            (roll.bonus.total(), roll.edge())
        };
        let named = one.origins().flat_map(|(_, feature, _)| feature.effects()).flat_map(named_in);
        named.unique().filter(|name| shape(Some(name)) != shape(None)).collect()
    }

    /// For a roll that names no circumstance. `key` is the option that would.
    pub fn suggest_circumstances(&self, one: &Person, key: &str, roll: Roller<'_>, play: &mut Play<'_>) {
        let names = if play.is_logging() { self.circumstances(one, roll) } else { Vec::new() };
        if !names.is_empty() {
            let who = &one.who();
            play.secretly_if(who.npc, |play| {
                tell!(play, who, Bookkeeping, Faint, "would roll differently");
                figures!(play, who, "{key}={names}", key, names = either(names));
            });
        }
    }
}
