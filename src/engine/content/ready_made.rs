//! Ready-made characters and foes: built in, from a pack, or exported from another campaign.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::engine::add::{Add, Count, Crowd, add_characters, announce, players};
use crate::engine::command::{Named, quoted};
use crate::engine::fight::{Condition, Until};
use crate::engine::text::{either, find, fold, matching};
use crate::engine::verbs::gear::Several;
use crate::engine::verbs::rolls::FreeRoll;
use crate::engine::{
    Character, Commands, Common, Done, Game, Name, Obeys, Pick, Play, SoFar, Sought, Stop, Value, Who, asset,
    commands, only_if, tell,
};

/// It is made through the game's own commands, so it obeys the game's rules.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ReadyMade {
    pub name: Name,
    #[serde(default)]
    pub about: String,
    /// The options of its `add` line.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub add: String,
    /// Lines to run afterwards, in which `$` stands for the character.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub then: Vec<String>,
    /// A whole sheet in RON, in place of `add`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    sheet: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub player: Option<Name>,
    /// Those that last until they are cured.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    conditions: Vec<Name>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    story_loot: BTreeMap<Name, Several>,
}

impl ReadyMade {
    pub fn of<G: Game>(character: &Character<G::Sheet>) -> Done<Self> {
        let mut sheet = character.sheet.clone();
        G::pack_up(&mut sheet);
        let sheet = asset::written(&sheet).map_err(|fault| Stop::Nonsense(fault.to_string()))?;
        let lasting = character.conditions.iter().filter(|held| held.until == Until::Cleared);
        let conditions = lasting.map(|held| held.name.clone()).collect();
        let player = character.player.clone();
        let story_loot = character.story_loot().map(|(name, count)| (name.clone(), count.into())).collect();
        Ok(Self { sheet: Some(sheet), player, conditions, story_loot, ..Self::plain(character.name.clone()) })
    }

    /// The part of it that a refusal is about.
    pub fn culprit(&self, stop: &Stop) -> Option<&str> {
        let why = stop.to_string();
        let parts = self.then.iter().chain([&self.add]).filter(|part| !part.is_empty());
        parts.into_iter().find(|part| why.contains(&format!("`{part}`"))).map(String::as_str)
    }
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ReadyMades {
    pub heroes: Vec<ReadyMade>,
    pub foes: Vec<ReadyMade>,
}

/// The campaign's own come first, and stand in for built-in ones of the same name.
fn heroes<G: Game>(common: &Common) -> impl Iterator<Item = &ReadyMade> {
    common.prepared.heroes.iter().chain(&G::commands().ready_made.heroes).unique_by(|hero| &hero.name)
}

fn foes<G: Game>(common: &Common) -> impl Iterator<Item = &ReadyMade> {
    common.prepared.foes.iter().chain(&G::commands().ready_made.foes).unique_by(|foe| &foe.name)
}

fn picks<'a>(ready_made: impl Iterator<Item = &'a ReadyMade>) -> Vec<Pick> {
    ready_made.map(|ready_made| Pick::new(&ready_made.name, &ready_made.about)).collect()
}

commands! {
    pub fn hero_verbs for [G: Game] in Characters;

    AddHero("hero", "Add ready-made characters (house content)", hero).for_the_gm().key('H').seldom().needs(|_, common| {
        only_if(heroes::<G>(common).next().is_some(), "There are no ready-made characters here.")
    }) {
        hero: Vec<Sought> = words("Who joins; Space picks several").picks(free_heroes).newcomer(),
        player: Option<Name> = option("Who plays them; for several, a list with commas"),
    }
}

commands! {
    fn foe_verbs for [G: Game] in Characters;

    AddFoe("foe", "Add foes from the bestiary, or by name", foe).key('F') {
        kind: Name = word("Search, or type any name").picks(all_foes).open().newcomer(),
        crowd: Crowd,
        name: Option<Name> = option("Call them something else").newcomer(),
    }
}

fn all_foes<G: Game>(_: &G, so_far: &SoFar<'_>) -> Vec<Pick> {
    picks(foes::<G>(so_far.common).chain(G::bestiary()).unique_by(|foe| &foe.name))
}

/// Any other name makes a plain foe, so the first letters of a creature's are not enough.
fn in_bestiary<G: Game>(typed: &str) -> Option<&'static ReadyMade> {
    let bare =
        |name: &str| fold(name).trim_start_matches("the ").replace(|it: char| !it.is_alphanumeric(), "");
    let wanted = bare(typed);
    G::bestiary().iter().find(|foe| bare(foe.name.as_str()) == wanted)
}

fn free_heroes<G: Game>(game: &G, SoFar { common, .. }: &SoFar<'_>) -> Vec<Pick> {
    let is_free = |hero: &&ReadyMade| game.roster().named(&hero.name).is_none();
    // A scenario offers its own cast, for as long as that lasts.
    match picks(common.prepared.heroes.iter().filter(is_free)) {
        cast if !cast.is_empty() && !common.prepared.pitch.is_empty() => cast,
        _ => picks(heroes::<G>(common).filter(is_free)),
    }
}

impl<G: Game> Commands<G> {
    /// The game's built-in heroes and foes, and with them the command `foe`.
    pub fn with_ready_made(mut self, ready_made: ReadyMades) -> Self {
        if !ready_made.foes.is_empty() {
            self.insert(FreeRoll::NAME, foe_verbs());
        }
        self.ready_made = ready_made;
        self
    }
}

fn hero<G: Game>(game: &mut G, AddHero { hero: all, player }: &AddHero, play: &mut Play<'_>) -> Done {
    let players = players(player.as_ref(), all.len());
    all.iter().zip(players).try_for_each(|(typed, player)| {
        let named = heroes::<G>(play.common).map(|hero| (&hero.name, hero));
        let hero = find(typed, "ready-made character", named)?.clone();
        let mut add = hero.add_command(game)?;
        add.player = player.or(hero.player.clone()).or(add.player);
        hero.make(game, &add, play)
    })
}

/// "6 goblins", as people type it into the search.
fn several(typed: &str, is_known: impl Fn(&str) -> bool) -> Option<(Count, &str)> {
    let (count, kind) = typed.split_once(' ')?;
    let singular = kind.strip_suffix('s').filter(|singular| is_known(singular));
    Some((Count::read(count).ok()?, singular.unwrap_or(kind)))
}

fn foe<G: Game>(game: &mut G, AddFoe { kind, crowd, name }: &AddFoe, play: &mut Play<'_>) -> Done {
    let named = || foes::<G>(play.common).map(|foe| (&foe.name, foe));
    let is_ready_made = |kind: &str| !matching(kind, named()).is_empty();
    let is_known = |kind: &str| is_ready_made(kind) || in_bestiary::<G>(kind).is_some();
    let several = several(kind.as_str(), is_known).filter(|_| !is_known(kind.as_str()));
    let (number, kind) =
        several.map_or((None, kind.clone()), |(count, kind)| (Some(count), Name::ours(kind)));
    let is_plain = !is_known(kind.as_str());
    let mut foe = match is_ready_made(kind.as_str()) {
        true => find(kind.as_str(), "foe", named())?.clone(),
        false => in_bestiary::<G>(kind.as_str()).cloned().unwrap_or_else(|| ReadyMade::plain(kind.clone())),
    };
    foe.name = name.clone().unwrap_or(foe.name);
    let taken = game.roster().named(&foe.name).is_some() || game.roster().has_labelled(&foe.name);
    let mut add = foe.add_command(game)?;
    add.npc = true;
    add.crowd = Crowd {
        count: crowd.count.or(number).or(add.crowd.count).or(taken.then_some(Count::MIN)),
        shared: crowd.shared || add.crowd.shared,
        hidden: crowd.hidden || add.crowd.hidden,
        temperament: crowd.temperament.or(add.crowd.temperament),
    };
    foe.make(game, &add, play)?;
    let alike = || matching(kind.as_str(), G::bestiary().iter().map(|foe| (&foe.name, ())));
    if let Some(alike) = is_plain.then(alike).filter(|alike| !alike.is_empty()) {
        let names = either(alike.into_iter().map(|(name, ())| name));
        play.secretly(|play| {
            tell!(
                play,
                None,
                Bookkeeping,
                Warn,
                "That is a plain foe. For {names}, type the whole name",
                names
            );
        });
    }
    Ok(())
}

impl ReadyMade {
    /// `add` holds the options of its `add` line.
    pub fn by_line(name: &Name, about: String, add: String) -> Self {
        Self { about, add, ..Self::plain(name.clone()) }
    }

    /// Under its own name, and with its own player.
    pub fn bring_in<G: Game>(&self, game: &mut G, play: &mut Play<'_>) -> Done {
        let mut add = self.add_command(game)?;
        add.player = self.player.clone().or(add.player);
        self.make(game, &add, play)
    }

    fn plain(name: Name) -> Self {
        let (about, add, then, sheet, player, conditions, story_loot) = Default::default();
        Self { name, about, add, then, sheet, player, conditions, story_loot }
    }

    fn in_part(&self, part: &str, stop: Stop) -> Stop {
        if part.is_empty() { stop } else { stop.within(format_args!("{}, `{part}`", self.name)) }
    }

    fn add_command<G: Game>(&self, game: &G) -> Done<Add<G::AddOptions>> {
        let line = format!("add {} {}", quoted(&self.name), self.add);
        G::commands().parse_as(&line, game).map_err(|stop| self.in_part(&self.add, stop))
    }

    fn make<G: Game>(&self, game: &mut G, add: &Add<G::AddOptions>, play: &mut Play<'_>) -> Done {
        if add.crowd.count.is_none() {
            game.roster().check_free(&self.name)?;
        }
        // What is rolled in making a hidden foe must not move the public dice.
        let added =
            play.secretly_if(add.crowd.hidden, |play| play.quietly(|play| self.build(game, add, play)))?;
        announce(&added, play);
        Ok(())
    }

    fn build<G: Game>(&self, game: &mut G, add: &Add<G::AddOptions>, play: &mut Play<'_>) -> Done<Vec<Who>> {
        let before = game.roster().last_id();
        match &self.sheet {
            Some(sheet) => {
                let sheet: G::Sheet = asset::read(sheet).map_err(|fault| {
                    Stop::Nonsense(format!(
                        "{}'s sheet cannot be read: {}",
                        self.name,
                        asset::in_plain_words(&fault.code)
                    ))
                })?;
                add_characters(game, add, play, |_| Ok(sheet.clone()))?;
            }
            None => game.obey(add, play).map_err(|stop| self.in_part(&self.add, stop))?,
        }
        let added = game.roster().iter().filter(|new| new.id > before).map(Character::who).collect_vec();
        for (who, name) in added.iter().cartesian_product(&self.conditions) {
            let condition = Condition { name: name.clone(), until: Until::Cleared };
            game.roster_mut().get_mut(who.id)?.conditions.push(condition);
        }
        for (who, (name, count)) in added.iter().cartesian_product(&self.story_loot) {
            game.roster_mut().get_mut(who.id)?.story_loot.insert(name.clone(), count.get().into());
        }
        for (who, line) in added.iter().cartesian_product(&self.then) {
            game.obey_line(&line.replace('$', &quoted(who)), play)
                .map_err(|stop| self.in_part(line, stop))?;
        }
        Ok(added)
    }
}
