//! Prepared lines are kept as text, so the names in them must follow whoever and whatever they mean.

use itertools::Itertools;

use super::{Given, Holds, Role, Slot};
use crate::engine::notebook::{Contents, Target, mend_links};
use crate::engine::prepared::{Prepared, Scene};
use crate::engine::record::Recorded;
use crate::engine::text::{find, fold};
use crate::engine::{Common, Done, Game, Id, Kept, Name, Roster, Who, only_if, refuse};

/// What a word of a line is.
#[derive(Clone, Copy, PartialEq)]
enum Naming {
    Character,
    /// Unless it is a player's name.
    MaybeCharacter,
    Newcomer,
    Title(Kept),
}

/// Gives each name in a line to `change`, and with it those of any line within. Gives the line
/// anew if one has changed.
fn rewritten<G: Game>(line: &str, change: &mut dyn FnMut(Naming, &str) -> Option<Name>) -> Option<String> {
    let original = G::commands().parse(line).ok()?;
    let (usage, mut draft) = (&G::commands().verb(original.verb).ok()?.usage, original.clone());
    for (at, given) in draft.values_mut() {
        let mut as_a = |naming| change(naming, given.as_str()).map(String::from);
        let new = match usage.slots.get(at)? {
            Slot { holds: Holds::Person, .. } => as_a(Naming::Character),
            Slot { role: Role::Newcomer, .. } => as_a(Naming::Newcomer),
            Slot { role: Role::Title(kept), .. } => as_a(Naming::Title(*kept)),
            slot if (slot.names_someone)(&original) => as_a(Naming::MaybeCharacter),
            Slot { holds: Holds::Line, .. } => rewritten::<G>(given.as_str(), change),
            _ => None,
        };
        new.into_iter().for_each(|new| *given = Given::Word(new));
    }
    (draft != original).then(|| usage.line(&draft))
}

fn names_in<G: Game>(line: &str, test: impl Fn(Naming) -> bool) -> Vec<String> {
    let mut names = Vec::new();
    rewritten::<G>(line, &mut |naming, word| {
        names.extend(test(naming).then(|| word.to_owned()));
        None
    });
    names
}

/// After a rename, lines that meant a character bear the new name. After a removal they bear the
/// whole of the old one, and mean nobody else.
pub fn follow<G: Game>(before: &Roster<G::Sheet>, after: &Roster<G::Sheet>, prepared: &mut Prepared) {
    if before.iter().all(|one| after.get(one.id).is_ok_and(|now| now.name == one.name)) {
        return;
    }
    for (at, scene) in prepared.scenes.clone().iter() {
        let followed = followed::<G>(scene, before, after);
        if followed != *scene {
            prepared.scenes.insert(*at, followed);
        }
    }
}

fn followed<G: Game>(scene: &Scene, before: &Roster<G::Sheet>, after: &Roster<G::Sheet>) -> Scene {
    let (mut followed, mut newcomers) = (scene.clone(), Vec::<String>::new());
    for (at, line) in scene.lines.iter() {
        let new = rewritten::<G>(line.as_str(), &mut |naming, word| {
            let is_a_player = || before.iter().flat_map(|one| &one.player).any(|player| player.is(word));
            if naming != Naming::Character && (naming != Naming::MaybeCharacter || is_a_player()) {
                return None;
            }
            let meant = meant(before, word, &scene.departed).ok()?;
            // Each time that the scene starts, it brings in a new one of that name.
            if newcomers.iter().any(|newcomer| brings_in(newcomer, &meant.name)) {
                return None;
            }
            match after.get(meant.id) {
                Ok(now) => (now.name != meant.name).then(|| now.name.clone()),
                Err(_) => {
                    followed.note_departure(&meant.name);
                    Some(meant.name)
                }
            }
        });
        new.into_iter().for_each(|new| followed.lines.insert(*at, new.as_str().into()));
        newcomers.extend(names_in::<G>(line.as_str(), |naming| naming == Naming::Newcomer));
    }
    followed
}

pub fn brings_anyone_in<G: Game>(line: &str) -> bool {
    !names_in::<G>(line, |naming| naming == Naming::Newcomer).is_empty()
}

/// Whether a scene brings in someone of this name each time that it starts.
pub fn is_brought_in<G: Game>(name: &Name, prepared: &Prepared) -> bool {
    let lines = prepared.scenes.values().flat_map(|scene| scene.lines.values());
    let mut newcomers =
        lines.flat_map(|line| names_in::<G>(line.as_str(), |naming| naming == Naming::Newcomer));
    newcomers.any(|word| brings_in(&word, name))
}

/// Whether `add WORD` or `foe WORD` gives this name, with or without a number.
fn brings_in(word: &str, name: &Name) -> bool {
    name.is(word) || fold(name.kind()) == fold(word)
}

fn meant<S: Recorded>(roster: &Roster<S>, word: &str, departed: &[Name]) -> Done<Who> {
    match departed.iter().find(|name| name.is(word) && roster.named(name).is_none()) {
        Some(gone) => refuse!("{gone} has left the campaign. Add {gone} again, or change the scene."),
        None => roster.find(word),
    }
}

fn titles<'a, G: Game>(kept: Kept, game: &'a G, common: &'a Common) -> Vec<&'a Name> {
    match kept {
        Kept::Scene => common.prepared.scenes.values().map(|scene| &scene.title).collect(),
        Kept::Page => common.journal.pages.iter().map(|(title, _)| title).collect(),
        Kept::Table => common.prepared.tables.iter().map(|(title, _)| title).collect(),
        Kept::Clock => common.journal.clocks.iter().map(|(title, _)| title).collect(),
        Kept::Roll => common.named_rolls.iter().map(|(title, _)| title).collect(),
        Kept::Map => {
            game.as_mapped().into_iter().flat_map(|it| it.all_maps().iter()).map(|map| &map.title).collect()
        }
    }
}

/// To be called just before something with a title is removed.
pub fn before_removing<G: Game>(kept: Kept, title: &Name, game: &G, common: &mut Common) {
    follow_title(kept, title, None, game, common);
}

/// To be called just before something is given another title. Gives the number of pages, tables and
/// scenes whose links were mended.
pub fn before_renaming<G: Game>(kept: Kept, old: &Name, new: &Name, game: &G, common: &mut Common) -> usize {
    follow_title(kept, old, Some(new), game, common);
    let target = match kept {
        Kept::Page => Target::Page(old.clone()),
        Kept::Table => Target::Table(old.clone()),
        Kept::Map => Target::Map(old.clone()),
        Kept::Scene => Target::Scene(old.clone()),
        Kept::Clock | Kept::Roll => return 0,
    };
    mend_links(&Contents::of(game, &common.clone()), &target, new, common)
}

/// After a character's rename, the links to them bear the new name.
pub fn follow_in_links<G: Game>(before: &Roster<G::Sheet>, game: &G, common: &mut Common) {
    for one in before.iter() {
        if let Some(now) = game.roster().get(one.id).ok().filter(|now| now.name != one.name) {
            let earlier = common.clone();
            let contents = Contents { people: vec![one.who()], ..Contents::of(game, &earlier) };
            mend_links(&contents, &Target::Person(one.who()), &now.name, common);
        }
    }
}

fn follow_title<G: Game>(kept: Kept, title: &Name, renamed: Option<&Name>, game: &G, common: &mut Common) {
    for (at, scene) in common.prepared.scenes.clone().iter() {
        let mut followed = scene.clone();
        for (at, line) in scene.lines.iter() {
            let new = rewritten::<G>(line.as_str(), &mut |naming, word| {
                let titles = (naming == Naming::Title(kept)).then(|| titles(kept, game, common))?;
                find(word, "one", titles.into_iter().map(|one| (one, one)))
                    .ok()
                    .filter(|meant| *meant == title)?;
                if renamed.is_none() {
                    followed.note_departure(title);
                }
                Some(renamed.unwrap_or(title).clone())
            });
            new.into_iter().for_each(|new| followed.lines.insert(*at, new.as_str().into()));
        }
        if followed != *scene {
            common.prepared.scenes.insert(*at, followed);
        }
    }
}

/// Refuses a line that names someone or something that has gone.
pub fn check_present<G: Game>(game: &G, common: &Common, line: &str, departed: &[Name]) -> Done {
    let mut checked = Ok(());
    rewritten::<G>(line, &mut |naming, word| {
        let gone = departed.iter().find(|name| name.is(word) && checked.is_ok())?;
        checked = match naming {
            Naming::Character | Naming::MaybeCharacter => meant(game.roster(), word, departed).map(drop),
            Naming::Title(kept) => only_if(
                titles(kept, game, common).iter().any(|title| title.is(word)),
                &format!("The {kept} {gone} has been removed. Make it again, or change the scene."),
            ),
            Naming::Newcomer => Ok(()),
        };
        None
    });
    checked
}

/// Those whom a scene has brought in since it started, under the word that called them.
#[derive(Default)]
pub struct Arrivals(Vec<(String, Name)>);

impl Arrivals {
    pub fn note<G: Game>(&mut self, line: &str, game: &G, last_before: Id) {
        let words = names_in::<G>(line, |naming| naming == Naming::Newcomer);
        for one in game.roster().iter().filter(|one| one.id > last_before) {
            let word = words.iter().find(|word| brings_in(word, &one.name));
            self.0.extend(word.map(|word| (fold(word), one.name.clone())));
        }
    }

    /// "Boss" is this start's Boss, and "Goblin 2" its second Goblin, whatever numbers they got.
    pub fn meant_in<G: Game>(&self, line: &str) -> Option<String> {
        rewritten::<G>(line, &mut |naming, word| {
            let stem = word.trim_end_matches(char::is_numeric);
            let (number, stem) = (word[stem.len()..].parse::<usize>().ok(), fold(stem.trim_end()));
            let mut called = self.0.iter().filter(|(word, _)| naming == Naming::Character && *word == stem);
            let meant = match number {
                Some(number) => called.nth(number.checked_sub(1)?),
                None => called.exactly_one().ok(),
            };
            meant.map(|(_, name)| name.clone())
        })
    }
}
