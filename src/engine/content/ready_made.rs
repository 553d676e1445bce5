//! Ready-made characters and foes: built in, from a pack, or exported from another campaign.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::engine::add::{Count, add_characters, announce, crowd, player};
use crate::engine::command::{Group, quoted};
use crate::engine::fight::{Condition, Until};
use crate::engine::text::{find, matching};
use crate::engine::{
    Args, Character, Commands, Common, Done, Game, Id, Name, Param, Pick, Play, Stop, Value, Verb, Who,
    asset, only_if,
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
}

impl ReadyMade {
    pub fn of<G: Game>(character: &Character<G::Sheet>) -> Done<Self> {
        let mut sheet = character.sheet.clone();
        G::pack_up(&mut sheet);
        let sheet = asset::dialect().to_string(&sheet).map_err(|fault| Stop::Nonsense(fault.to_string()))?;
        let (about, add, then) = Default::default();
        let lasting = character.conditions.iter().filter(|held| held.until == Until::Cleared);
        let conditions = lasting.map(|held| held.name.clone()).collect();
        let (name, player) = (character.name.clone(), character.player.clone());
        Ok(Self { name, about, add, then, sheet: Some(sheet), player, conditions })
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

pub(in crate::engine) fn hero_verb<G: Game>() -> Verb<G> {
    Verb::new("hero", "Add ready-made characters (house content)", hero::<G>)
        .group(Group::Characters)
        .key('H')
        .seldom()
        .needs(|_, common| {
            only_if(heroes::<G>(common).next().is_some(), "There are no ready-made characters here.")
        })
        .param(Param::words("hero", "Who joins; Space picks several").common_picks(|game: &G, common, _| {
            let is_free = |hero: &&ReadyMade| game.roster().named(&hero.name).is_none();
            // A scenario offers its own cast, for as long as that lasts.
            match picks(common.prepared.heroes.iter().filter(is_free)) {
                cast if !cast.is_empty() && !common.prepared.pitch.is_empty() => cast,
                _ => picks(heroes::<G>(common).filter(is_free)),
            }
        }))
        .param(player())
}

impl<G: Game> Commands<G> {
    /// The game's built-in heroes and foes, and with them the command `foe`.
    pub fn with_ready_made(mut self, ready_made: ReadyMades) -> Self {
        let kind = Param::word("kind", "Search, or type any name")
            .common_picks(|_, common, _| picks(foes::<G>(common)));
        let foe = Verb::new("foe", "Add foes from the bestiary (house content), or by name", foe::<G>)
            .group(Group::Characters)
            .key('F')
            .param(kind.open())
            .params(crowd())
            .param(Param::option("name", "Call them something else"));
        let at = self.verbs.iter().position(|verb| verb.usage.name == "roll").unwrap_or(0);
        self.verbs.splice(at..at, (!ready_made.foes.is_empty()).then_some(foe));
        Self { ready_made, ..self }
    }
}

fn hero<G: Game>(game: &mut G, args: &Args, play: &mut Play<'_>) -> Done {
    args.all("hero").try_for_each(|typed| {
        let ready_made =
            find(typed, "ready-made character", heroes::<G>(play.common).map(|hero| (&hero.name, hero)))?
                .clone();
        let player = args.text("player").or(ready_made.player.as_ref().map(Name::as_str));
        let options = player.map(|player| format!("player={}", quoted(player))).unwrap_or_default();
        make(game, &ready_made.name, Some(&ready_made), &options, play)
    })
}

/// "6 goblins", as people type it into the search.
fn several(typed: &str, is_known: impl Fn(&str) -> bool) -> Option<(Count, &str)> {
    let (count, kind) = typed.split_once(' ')?;
    let singular = kind.strip_suffix('s').filter(|singular| is_known(singular));
    Some((Count::read(count).ok()?, singular.unwrap_or(kind)))
}

fn foe<G: Game>(game: &mut G, args: &Args, play: &mut Play<'_>) -> Done {
    let named = || foes::<G>(play.common).map(|foe| (&foe.name, foe));
    let is_known = |kind: &str| !matching(kind, named()).is_empty();
    let typed: Name = args.need("kind")?;
    let several = several(typed.as_str(), is_known).filter(|_| !is_known(typed.as_str()));
    let (number, kind) =
        several.map_or((None, typed.clone()), |(count, kind)| (Some(count), Name::ours(kind)));
    let ready_made =
        is_known(kind.as_str()).then(|| find(kind.as_str(), "foe", named())).transpose()?.cloned();
    let name =
        args.get("name")?.unwrap_or(ready_made.as_ref().map_or(kind, |ready_made| ready_made.name.clone()));
    let taken = game.roster().named(&name).is_some() || game.roster().has_labelled(&name);
    let count = args
        .get::<Count>("count")?
        .or(number)
        .or(taken.then_some(Count::MIN))
        .map(|count| format!("count={count}"));
    let flags = ["hidden", "shared"].into_iter().filter(|flag| args.has(flag)).map(str::to_owned);
    let options = flags.chain(count).chain(["npc".to_owned()]).join(" ");
    make(game, &name, ready_made.as_ref(), &options, play)
}

fn make<G: Game>(
    game: &mut G,
    name: &Name,
    ready_made: Option<&ReadyMade>,
    options: &str,
    play: &mut Play<'_>,
) -> Done {
    let before: Id = game.roster().last_id();
    let own = ready_made.map_or("", |ready_made| &ready_made.add);
    let add = format!("add {} {own} {options}", quoted(name));
    let in_part = |part: &str, stop: Stop| stop.within(format_args!("{name}, `{part}`"));
    let (_, args) = G::commands().read(&add).map_err(|stop| in_part(own, stop))?;
    // What is rolled in making a hidden foe must not move the public dice.
    let added = play.secretly_if(args.has("hidden"), |play| {
        play.quietly(|play| {
            if !args.has("count") {
                game.roster().check_free(name)?;
            }
            match ready_made.and_then(|ready_made| ready_made.sheet.as_ref()) {
                Some(sheet) => {
                    let sheet: G::Sheet = (asset::dialect().from_str(sheet)).map_err(|fault| {
                        Stop::Nonsense(format!("{name}'s sheet cannot be read: {}", fault.code))
                    })?;
                    add_characters(game, name, &args, play, |_| Ok(sheet.clone()))?;
                }
                None if own.is_empty() => G::commands().run(game, &add, play)?,
                None => G::commands().run(game, &add, play).map_err(|stop| in_part(own, stop))?,
            }
            let added: Vec<Who> =
                game.roster().iter().filter(|new| new.id > before).map(Character::who).collect();
            for (who, name) in added
                .iter()
                .cartesian_product(ready_made.map_or(&[][..], |ready_made| &ready_made.conditions))
            {
                let condition = Condition { name: name.clone(), until: Until::Cleared };
                game.roster_mut().get_mut(who.id)?.conditions.push(condition);
            }
            for (who, line) in
                added.iter().cartesian_product(ready_made.map_or(&[][..], |ready_made| &ready_made.then))
            {
                G::commands()
                    .run(game, &line.replace('$', &quoted(who)), play)
                    .map_err(|stop| in_part(line, stop))?;
            }
            Done::Ok(added)
        })
    })?;
    announce(&added, play);
    Ok(())
}
