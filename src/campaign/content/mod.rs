//! Content files. A pack, a scenario and an exported character are all this one shape;
//! docs/content.md describes it.

pub mod files;
pub mod maps;
mod notes;
mod trial;

use std::collections::{BTreeMap, HashSet};
use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Header, Log};
use crate::dice::Seed;
use crate::engine::command::references::is_brought_in;
use crate::engine::journal::{Clock, Page};
use crate::engine::map::{MapFault, MapText};
use crate::engine::notebook::Contents;
use crate::engine::prepared::SceneText;
use crate::engine::record::{Recorded, Way};
use crate::engine::tables::TableText;
use crate::engine::text::{all_of, counted};
use crate::engine::verbs::values::HouseRule;
use crate::engine::{
    AddHero, Common, Done, Game, Name, Obeys, Play, Prose, ReadyMade, Sought, Stop, Titled, Who, asset,
    refuse, tell,
};
use crate::games::GameId;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Content {
    pub game: GameId,
    pub title: Name,
    #[serde(default, skip_serializing_if = "Prose::is_empty")]
    pub pitch: Prose,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seed: Option<Seed>,
    /// Gear, spells and house rules, as the game's own commands define them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    definitions: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    heroes: Vec<ReadyMade>,
    /// Heroes who join the party at once.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    join: Vec<Name>,
    /// Characters who are at the table at once, as they stood. They are not kept as ready-made ones.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    present: Vec<ReadyMade>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    foes: Vec<ReadyMade>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty", deserialize_with = "trial::each_once")]
    tables: BTreeMap<Name, TableText>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty", deserialize_with = "trial::each_once")]
    journal: BTreeMap<Name, Page>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty", deserialize_with = "trial::each_once")]
    clocks: BTreeMap<Name, Clock>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty", deserialize_with = "trial::each_once")]
    maps: BTreeMap<Name, MapText>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    scenes: Vec<SceneText>,
}

impl Content {
    pub fn built_in(game: GameId) -> Self {
        asset::built_in(game.scenario())
    }

    /// The length of its time plan.
    pub fn minutes(&self) -> i64 {
        self.scenes.iter().map(|scene| i64::from(scene.minutes.get())).sum()
    }

    /// For a fresh campaign that plays this as a scenario.
    pub fn header(&self) -> Header {
        Header { game: self.game, title: self.title.clone(), seed: self.seed.unwrap_or_else(Seed::random) }
    }

    /// What has the name of something already there replaces it.
    fn store_in(&self, common: &mut Common) {
        fn merge(old: &mut Arc<Vec<ReadyMade>>, new: &[ReadyMade]) {
            let old = Arc::make_mut(old);
            old.retain(|old| new.iter().all(|new| !new.name.is(old.name.as_str())));
            old.extend_from_slice(new);
        }
        let Common { prepared, journal, .. } = common;
        merge(&mut prepared.heroes, &self.heroes);
        merge(&mut prepared.foes, &self.foes);
        for scene in &self.scenes {
            prepared.scene_called(&scene.title).and_then(|old| prepared.scenes.remove(&old));
            prepared.scenes.push(scene.into());
        }
        self.tables.iter().for_each(|(title, text)| prepared.tables.replace(title.clone(), text.0.clone()));
        if !self.pitch.is_empty() {
            prepared.pitch = self.pitch.clone();
        }
        self.journal.iter().for_each(|(title, page)| journal.pages.replace(title.clone(), page.clone()));
        self.clocks.iter().for_each(|(title, clock)| journal.clocks.replace(title.clone(), clock.clone()));
    }

    /// They wait until a scene or the GM goes to one.
    fn store_maps_in<G: Game>(&self, game: &mut G) -> Result<(), (&Name, MapFault)> {
        let Some(first) = self.maps.keys().next() else { return Ok(()) };
        let plain = |cause: String| MapFault { trail: Vec::new(), cause };
        let mapped = game.as_mapped().ok_or_else(|| (first, plain(no_maps::<G>())))?;
        let mut maps = mapped.all_maps().clone();
        for (title, text) in &self.maps {
            let map = text.read(title, mapped.scale()).map_err(|fault| (title, fault))?;
            maps.store(map).map_err(|stop| (title, plain(stop.to_string())))?;
        }
        *game = mapped.with_maps(maps);
        Ok(())
    }

    /// Copies it all into a campaign, which from then on has no need of the file.
    pub(super) fn adopt<G: Game>(&self, playing: GameId, game: &mut G, play: &mut Play<'_>) -> Done {
        if self.game != playing {
            refuse!(
                "It is for {}, and this campaign plays {}.",
                self.game.about().title,
                playing.about().title
            );
        }
        self.store_in(play.common);
        self.store_maps_in(game)
            .map_err(|(title, fault)| Stop::Nonsense(format!("{title}: {}", fault.cause)))?;
        let spelt_out = |line: &str, game: &G, common: &Common| {
            let draft = G::commands().parse_prepared(line)?;
            Done::Ok(G::commands().read(&draft, game, common).map_or(draft, |ready| ready.draft()))
        };
        let known = play.common.prepared.definitions.values();
        let known = known.filter_map(|line| spelt_out(line.as_str(), game, play.common).ok());
        let known: HashSet<_> = known.map(|draft| G::commands().line(&draft)).collect();
        for line in &self.definitions {
            let draft = spelt_out(line, game, play.common)?;
            // A switch may have been thrown back since it was first set.
            if draft.is::<HouseRule>() || !known.contains(&G::commands().line(&draft)) {
                play.quietly(|play| game.obey_line(line, play))
                    .map_err(|stop| stop.within(format_args!("`{line}`")))?;
            }
        }
        play.secretly(|play| tell!(play, None, Bookkeeping, Faint, "Brought in {content}", content = self));
        if !self.pitch.is_empty() {
            tell!(play, None, Story, Story, "{pitch}", pitch = self.pitch);
        }
        self.present.iter().try_for_each(|one| one.bring_in(game, play))?;
        self.join.iter().try_for_each(|name| game.obey(&add_hero(name), play))
    }

    /// Only what a campaign lacks, if it lacks anything.
    fn missing_from(mut self: Box<Self>, contents: &Contents<'_>) -> Option<Box<Self>> {
        let Common { prepared, journal, .. } = contents.common;
        let lacks =
            |held: &[ReadyMade], one: &ReadyMade| held.iter().all(|other| !other.name.is(one.name.as_str()));
        self.definitions.retain(|line| prepared.definitions.values().all(|held| held.as_str() != line));
        self.heroes.retain(|hero| lacks(&prepared.heroes, hero));
        self.foes.retain(|foe| lacks(&prepared.foes, foe));
        self.present.retain(|one| contents.people.iter().all(|who| !who.name.is(one.name.as_str())));
        self.clocks.retain(|title, _| journal.clocks.title(title.as_str()).is_none());
        self.maps.retain(|title, _| contents.maps.iter().all(|held| !held.is(title.as_str())));
        self.scenes.retain(|scene| prepared.scene_called(&scene.title).is_none());
        if !prepared.pitch.is_empty() {
            self.pitch = Prose::default();
        }
        let counts = [
            self.definitions.len(),
            self.heroes.len(),
            self.foes.len(),
            self.present.len(),
            self.clocks.len(),
            self.maps.len(),
            self.scenes.len(),
        ];
        (counts != [0; 7] || !self.pitch.is_empty()).then_some(self)
    }

    fn text(&self) -> Done<String> {
        // The same bytes on every system: RON would end lines with CRLF on Windows.
        let pretty = ron::ser::PrettyConfig::new().depth_limit(4).new_line("\n");
        let text = asset::dialect()
            .to_string_pretty(self, pretty)
            .map_err(|fault| Stop::Nonsense(fault.to_string()))?
            + "\n";
        match Self::read(&text) {
            Ok(_) => Ok(text),
            Err(flaw) => refuse!("That would not work in another campaign: {}", flaw.cause),
        }
    }
}

fn no_maps<G: Game>() -> String {
    format!("{} is played without a map.", G::ABOUT.title)
}

fn add_hero(name: &Name) -> AddHero {
    AddHero { hero: vec![Sought::new(name)], player: None }
}

fn as_map<V: Recorded>(titled: &Titled<V>) -> BTreeMap<Name, V> {
    titled.iter().map(|(title, value)| (title.clone(), value.clone())).collect()
}

/// "The Ash Road: 2 heroes and 3 scenes"
impl fmt::Display for Content {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = [
            (self.heroes.len(), "hero", "heroes"),
            (self.present.len(), "character", "characters"),
            (self.foes.len(), "foe", "foes"),
            (self.definitions.len(), "definition", "definitions"),
            (self.tables.len(), "table", "tables"),
            (self.maps.len(), "map", "maps"),
            (self.scenes.len(), "scene", "scenes"),
            (self.journal.len(), "page", "pages"),
            (self.clocks.len(), "clock", "clocks"),
        ];
        let parts = parts
            .into_iter()
            .filter(|(count, ..)| *count > 0)
            .map(|(count, one, many)| counted(count, one, many));
        write!(
            out,
            "{}: {}",
            self.title,
            Some(all_of(parts)).filter(|all| !all.is_empty()).unwrap_or("nothing".into())
        )
    }
}

impl<G: Game> Log<G> {
    fn blank(&self, title: &Name) -> Content {
        let (pitch, seed, definitions, heroes, join, foes, tables, journal, clocks, maps, scenes) =
            Default::default();
        let (game, title) = (self.header.game, title.clone());
        Content {
            game,
            title,
            pitch,
            seed,
            definitions,
            heroes,
            join,
            present: Vec::new(),
            foes,
            tables,
            journal,
            clocks,
            maps,
            scenes,
        }
    }

    pub(super) fn character_file(&self, who: &Who) -> Done<String> {
        let heroes = vec![ReadyMade::of::<G>(self.state.game.roster().get(who.id)?)?];
        Content { heroes, join: vec![who.name.clone()], ..self.blank(&who.name) }.text()
    }

    /// All but the pages and tables, which a notebook's folder has as notes.
    pub(super) fn campaign_file(&self) -> Done<String> {
        let prepared = &self.state.common.prepared;
        let mut present = Vec::new();
        for one in self.state.game.roster().iter() {
            let mut made = ReadyMade::of::<G>(one)?;
            made.add = [if one.npc { "npc" } else { "" }, if one.hidden { "hidden" } else { "" }]
                .join(" ")
                .trim()
                .to_owned();
            present.push(made);
        }
        let (heroes, foes) = (prepared.heroes.to_vec(), prepared.foes.to_vec());
        let (seed, tables, journal) = Default::default();
        Content { seed, heroes, foes, present, tables, journal, ..self.scenario()? }.text()
    }

    pub(super) fn scenario_file(&self) -> Done<String> {
        self.scenario()?.text()
    }

    /// The scenario as it stood before its first scene, with the scenes as they have been mended since.
    pub(super) fn scenario_unplayed(&self) -> Done<Content> {
        let mut earlier = Self::new(self.header.clone());
        earlier.state = self.state.clone();
        for entry in self.done().rev() {
            if earlier.state.common.scene_now.is_none() {
                break;
            }
            earlier.state.walk(entry, Way::Back)?;
        }
        let scenario = earlier.scenario()?;
        let scenes = self.state.common.prepared.scenes.values().map(SceneText::from).collect();
        let mended = Content { scenes, ..scenario.clone() };
        Ok(if mended.text().is_ok() { mended } else { scenario })
    }

    /// Everything prepared, with the characters as they stand now for ready-made ones.
    fn scenario(&self) -> Done<Content> {
        let (roster, Common { prepared, journal, .. }) = (self.state.game.roster(), &self.state.common);
        let built_in = &G::commands().ready_made;
        let (mut heroes, mut foes) = (prepared.heroes.to_vec(), prepared.foes.to_vec());
        for one in roster.iter() {
            let live = ReadyMade::of::<G>(one)?;
            if one.npc {
                // A wounded Goblin must not become the pattern for every Goblin that a scene calls up.
                let kind = one.name.kind();
                let is_known =
                    foes.iter().chain(&built_in.foes).any(|foe| foe.name.is(kind) || foe.name == one.name);
                // Nor may Rat 1 and Rat 2 leave a scene's `foe Rat` in doubt.
                let is_of_a_crowd = !one.name.is(kind) && is_brought_in::<G>(&one.name, prepared);
                foes.extend((!is_known && !is_of_a_crowd).then_some(live));
                continue;
            }
            let mut hero = live;
            hero.player = None;
            let pattern =
                heroes.iter().chain(&built_in.heroes).find(|other| other.name.is(one.name.as_str()));
            hero.about = pattern.map(|pattern| pattern.about.clone()).unwrap_or_default();
            match heroes.iter_mut().find(|other| other.name.is(one.name.as_str())) {
                Some(place) => *place = hero,
                None => heroes.push(hero),
            }
        }
        Ok(Content {
            pitch: prepared.pitch.clone(),
            seed: Some(self.header.seed),
            definitions: prepared.definitions.values().map(Prose::to_string).collect(),
            heroes,
            foes,
            tables: prepared
                .tables
                .iter()
                .filter(|(_, table)| !table.rows.is_empty())
                .map(|(title, table)| (title.clone(), TableText(table.clone())))
                .collect(),
            journal: journal
                .pages
                .iter()
                .map(|(title, page)| (title.clone(), Page { source: None, ..page.clone() }))
                .collect(),
            clocks: as_map(&journal.clocks),
            maps: self.state.game.as_mapped().map(|mapped| mapped.written_maps()).unwrap_or_default(),
            scenes: prepared.scenes.values().map(SceneText::from).collect(),
            ..self.blank(&self.header.title)
        })
    }
}
