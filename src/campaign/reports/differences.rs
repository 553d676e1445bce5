//! Saying how a recorded state differs from the one that the rules give.

use std::fmt;

use crate::campaign::State;
use crate::engine::record::Recorded;
use crate::engine::{Game, Id, Reading, asset};

pub enum Difference {
    /// In something that `get` prints.
    Field { what: String, recorded: Reading, expected: Reading },
    /// The fact that would lead from the expected state to the recorded one, as a save writes it.
    Fact(String),
}

impl Difference {
    pub fn is_of_numbers(&self) -> bool {
        matches!(self, Self::Field { recorded: Reading::Number(_), expected: Reading::Number(_), .. })
    }
}

/// Those that can be set come first, since the others follow from them.
pub fn in_fields<G: Game>(
    recorded: &G,
    expected: &G,
    is_compared: &dyn Fn(Id, &str) -> bool,
) -> Vec<Difference> {
    let (commands, mut stored, mut derived) = (G::commands(), Vec::new(), Vec::new());
    let mut compare = |what: fmt::Arguments<'_>, is_stored, readings: [Option<Reading>; 2]| {
        if let [Some(recorded), Some(expected)] = readings
            && recorded != expected
        {
            let list = if is_stored { &mut stored } else { &mut derived };
            list.push(Difference::Field { what: what.to_string(), recorded, expected });
        }
    };
    for one in recorded.roster().iter().filter(|one| expected.roster().get(one.id) != Ok(*one)) {
        for field in commands.fields.iter().filter(|field| is_compared(one.id, field.name)) {
            let readings = [recorded, expected].map(|game| (field.get)(game, one.id).ok());
            compare(format_args!("{}'s {}", one.name, field.name), field.set.is_some(), readings);
        }
    }
    for setting in commands.settings.iter().chain(&commands.house_rules) {
        let readings = [recorded, expected].map(|game| (setting.get)(game, ()).ok());
        compare(format_args!("{}", setting.name), setting.set.is_some(), readings);
    }
    stored.append(&mut derived);
    stored
}

pub fn in_facts<G: Game>(recorded: &State<G>, expected: &State<G>) -> Vec<Difference> {
    let mut found = Vec::new();
    expected
        .facts(recorded, &mut |fact| found.push(Difference::Fact(asset::written(&fact).unwrap_or_default())));
    found
}

impl fmt::Display for Difference {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        const LONGEST: usize = 120;
        match self {
            Self::Field { what, recorded, expected } => {
                write!(out, "{what} is recorded as {recorded}, and the rules give {expected}")
            }
            Self::Fact(fact) => {
                let more = if fact.chars().count() > LONGEST { "…" } else { "" };
                write!(out, "beyond what the rules give, it records {fact:.LONGEST$}{more}")
            }
        }
    }
}
