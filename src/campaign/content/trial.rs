//! Reading a content file. All of it is tried in a campaign of its own, so that a fault shows at
//! home, with its line, and not at the table.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::marker::PhantomData;

use itertools::Itertools;
use ron::error::SpannedError;
use serde::de::{Deserialize, Deserializer, Error, MapAccess, Visitor};

use super::{Content, add_hero};
use crate::campaign::log::entry::State;
use crate::dice::Seed;
use crate::engine::text::{either, fold};
use crate::engine::{
    AddFoe, DiceSupply, Done, Game, LiveDice, Name, Obeys, Play, Prose, ReadyMade, Runs, asset,
};
use crate::games::WithGame;

/// Of heroes, of foes, of scenes and of definitions.
const MOST_OF_EACH: usize = 1000;
/// How many of the heroes are at the table while the scenes are tried.
const TRIAL_PARTY: usize = 8;

/// A fault in a content file, with its place.
#[derive(Debug, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct Flaw {
    line: usize,
    pub(super) cause: String,
}

impl Flaw {
    fn of(text: &str, fault: &SpannedError) -> Self {
        const EXAMPLE: &str = "Content begins like this: (game: Orcs, title: \"My pack\")";
        let cause = match &fault.code {
            _ if text.trim().is_empty() => return Self { line: 1, cause: format!("It is empty. {EXAMPLE}") },
            ron::Error::NoSuchStructField { found, .. } if found == "format" => {
                "It is a saved campaign, not a pack or a scenario. `firebox play` opens it, and there \
                 `export-scenario` makes a scenario of it."
                    .to_owned()
            }
            _ if is_of_another_kind(text, fault) => format!("It is not a pack or a scenario. {EXAMPLE}"),
            _ => format!("{}.", asset::fault_in(text, fault)),
        };
        Self { line: fault.span.end.line, cause }
    }
}

/// It does not open as content does, or is whole and names no game.
fn is_of_another_kind(text: &str, fault: &SpannedError) -> bool {
    !opens_as_content(text) || !text.contains("game") && !asset::stops_short(text, fault)
}

fn opens_as_content(text: &str) -> bool {
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    let first = lines.find(|line| !line.starts_with("//") && !line.starts_with("#!")).unwrap_or("(");
    ["(", "/*", "Content"].iter().any(|opening| first.starts_with(opening))
}

/// A fault, and the way to it: a section, and then pieces of text that follow one another there.
struct Failed<'a> {
    section: &'static str,
    trail: Vec<Cow<'a, str>>,
    cause: String,
}

type Tried<'a, T = ()> = Result<T, Failed<'a>>;

fn failed<'a>(section: &'static str, trail: &[&'a str], cause: impl ToString) -> Failed<'a> {
    Failed { section, trail: trail.iter().copied().map(Cow::from).collect(), cause: cause.to_string() }
}

impl Failed<'_> {
    fn placed_in(self, text: &str) -> Flaw {
        let is_section = |at: &usize| {
            let line = text[..*at].rsplit('\n').next().unwrap_or_default();
            text[at + self.section.len()..].trim_start().starts_with(':')
                && !line.trim_start().starts_with("//")
        };
        let mut at = text.match_indices(self.section).map(|(at, _)| at).find(is_section).unwrap_or(0);
        for piece in self.trail {
            let spellings = [format!("{piece:?}"), piece.into_owned()];
            let end = |spelt: &String| Some(text[at..].find(spelt)? + spelt.len());
            at += spellings.iter().find_map(end).unwrap_or(0);
        }
        Flaw { line: text[..at].matches('\n').count() + 1, cause: self.cause }
    }
}

impl<G: Game> State<G> {
    fn tries(&mut self, rules: impl FnOnce(&mut G, &mut Play<'_>) -> Done) -> Done {
        self.play_out(&mut LiveDice::new(Seed(0), DiceSupply::Program), rules).map(drop)
    }

    fn run(&mut self, line: &str) -> Done {
        self.tries(|game, play| game.obey_line(line, play))
    }

    /// The same state, if the rules refuse.
    fn after(&self, rules: impl FnOnce(&mut G, &mut Play<'_>) -> Done) -> Self {
        let mut after = self.clone();
        if after.tries(rules).is_ok() { after } else { self.clone() }
    }
}

struct TryOut<'a>(&'a Content);

impl<'a> WithGame for TryOut<'a> {
    type Output = Tried<'a>;

    fn with<G: Game>(self) -> Tried<'a> {
        self.0.try_out::<G>()
    }
}

impl Content {
    fn try_out<'a, G: Game>(&'a self) -> Tried<'a> {
        self.check_shape()?;
        let mut state = State::<G>::default();
        self.store_in(&mut state.common);
        self.store_maps_in(&mut state.game).map_err(|(title, fault)| Failed {
            section: "maps",
            trail: [title.as_str().into()]
                .into_iter()
                .chain(fault.trail.into_iter().map(Cow::from))
                .collect(),
            cause: format!("{title}: {}", fault.cause),
        })?;
        self.try_definitions(&mut state)?;
        for one in &self.present {
            state
                .tries(|game, play| one.bring_in(game, play))
                .map_err(|stop| failed("present", &[one.name.as_str()], stop))?;
        }
        let make = |section, ready_made: &'a ReadyMade, add: &dyn Runs<G>| {
            state.clone().tries(|game, play| game.obey(add, play)).map_err(|stop| {
                let trail = [ready_made.name.as_str()].into_iter().chain(ready_made.culprit(&stop));
                failed(section, &trail.collect_vec(), stop)
            })
        };
        for foe in &self.foes {
            make("foes", foe, &AddFoe { kind: foe.name.clone(), crowd: Default::default(), name: None })?;
        }
        self.heroes.iter().try_for_each(|hero| make("heroes", hero, &add_hero(&hero.name)))?;
        for hero in self.heroes.iter().take(TRIAL_PARTY) {
            state = state.after(|game, play| game.obey(&add_hero(&hero.name), play));
        }
        self.try_scenes(&state.after(|game, play| game.obey_line("add Stand-in", play)))
    }

    /// Whether a text means to be content, sound or not.
    pub fn is_meant(text: &str) -> bool {
        opens_as_content(text) && text.contains("game:")
    }

    pub fn read(text: &str) -> Result<Self, Flaw> {
        // Text that runs over several lines must not keep an editor's carriage returns.
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let content: Self = asset::read(&text).map_err(|fault| Flaw::of(&text, &fault))?;
        content.game.dispatch(TryOut(&content)).map_err(|failed| failed.placed_in(&text))?;
        Ok(content)
    }

    fn check_shape(&self) -> Tried<'_> {
        let lists: [(_, Vec<&str>); 5] = [
            ("heroes", self.heroes.iter().map(|hero| hero.name.as_str()).collect()),
            ("join", self.join.iter().map(Name::as_str).collect()),
            ("foes", self.foes.iter().map(|foe| foe.name.as_str()).collect()),
            ("scenes", self.scenes.iter().map(|scene| scene.title.as_str()).collect()),
            ("definitions", self.definitions.iter().map(String::as_str).collect()),
        ];
        for (section, names) in lists {
            if names.len() > MOST_OF_EACH {
                return Err(failed(
                    section,
                    &[],
                    format!("A file holds at most {MOST_OF_EACH} in `{section}`."),
                ));
            }
            let twice =
                names.iter().duplicates_by(|name| fold(name)).next().filter(|_| section != "definitions");
            if let Some(name) = twice {
                let both =
                    names.iter().copied().filter(|other| fold(other) == fold(name)).take(2).collect_vec();
                return Err(failed(section, &both, format!("{name} stands twice in `{section}`.")));
            }
        }
        if let Some((name, _)) = self.tables.iter().find(|(_, table)| table.0.rows.is_empty()) {
            return Err(failed("tables", &[name.as_str()], format!("The table {name} has no rows.")));
        }
        if let Some((name, clock)) =
            self.clocks.iter().find(|(_, clock)| clock.filled.get() > clock.size.get())
        {
            let cause = format!("The clock {name} has {} filled, of only {}.", clock.filled, clock.size);
            return Err(failed("clocks", &[name.as_str()], cause));
        }
        match self.join.iter().find(|name| !self.heroes.iter().any(|hero| hero.name.is(name.as_str()))) {
            Some(name) => Err(failed(
                "join",
                &[name.as_str()],
                format!("{name} is to join, but is not among the heroes."),
            )),
            None => Ok(()),
        }
    }

    fn try_definitions<G: Game>(&self, state: &mut State<G>) -> Tried<'_> {
        self.definitions.iter().try_for_each(|line| {
            let fault = |cause: String| failed("definitions", &[line], format!("`{line}`: {cause}"));
            let verb = G::commands().parse_prepared(line).and_then(|draft| G::commands().verb(draft.verb));
            if !verb.map_err(|stop| fault(stop.to_string()))?.usage.defines {
                let defining = G::commands().usages().filter(|usage| usage.defines);
                let names = either(defining.map(|usage| format!("`{}`", usage.name)));
                return Err(fault(format!(
                    "A definition begins with {names}. Other commands go in a scene."
                )));
            }
            state.run(line).map_err(|stop| fault(stop.to_string()))
        })
    }

    /// A scene may build on the ones before it, with or without their fight, or stand alone.
    fn try_scenes<G: Game>(&self, fresh: &State<G>) -> Tried<'_> {
        let mut so_far = fresh.clone();
        for scene in &self.scenes {
            let play = |mut state: State<G>| {
                let mut lines = scene.lines.iter().enumerate();
                lines
                    .try_for_each(|(at, line)| state.run(line.as_str()).map_err(|stop| (at, stop)))
                    .map(|()| state)
            };
            let (works, faults): (Vec<_>, Vec<_>) =
                [so_far.clone(), so_far.after(|game, play| game.obey_line("end", play)), fresh.clone()]
                    .into_iter()
                    .map(play)
                    .partition_result();
            match (works.into_iter().next(), faults.into_iter().max_by_key(|(at, _)| *at)) {
                (Some(state), _) => so_far = state,
                (None, furthest) => {
                    let (at, cause) = furthest.map(|(at, stop)| (at, stop.to_string())).unwrap_or_default();
                    let lines = scene.lines.iter().take(at + 1).map(Prose::as_str);
                    let trail = [scene.title.as_str()].into_iter().chain(lines).collect_vec();
                    let line = trail.last().copied().unwrap_or_default();
                    return Err(failed("scenes", &trail, format!("{}, `{line}`: {cause}", scene.title)));
                }
            }
        }
        Ok(())
    }
}

/// A map in which a second entry of one name is a fault, where serde would drop the first.
pub fn each_once<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    from: D,
) -> Result<BTreeMap<Name, T>, D::Error> {
    struct Once<T>(PhantomData<T>);
    impl<'de, T: Deserialize<'de>> Visitor<'de> for Once<T> {
        type Value = BTreeMap<Name, T>;

        fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
            out.write_str("names with their values, in { }")
        }

        fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Self::Value, A::Error> {
            let (mut all, mut seen) = (BTreeMap::new(), BTreeSet::new());
            while let Some(name) = entries.next_key::<Name>()? {
                if !seen.insert(fold(name.as_str())) {
                    return Err(A::Error::custom(format!("{name} stands twice here")));
                }
                all.insert(name, entries.next_value()?);
            }
            Ok(all)
        }
    }
    from.deserialize_map(Once(PhantomData))
}
