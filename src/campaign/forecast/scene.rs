//! How hard a prepared scene is, found on a copy of the state without starting it.

use itertools::Itertools;

use super::Forecast;
use crate::campaign::{Log, State};
use crate::dice::Seed;
use crate::engine::book::{Place, Section, Summary};
use crate::engine::bots::ForecastDice;
use crate::engine::verbs::campaign::{AskForecast, RunCount};
use crate::engine::verbs::scenes::StartScene;
use crate::engine::{AddHero, Audience, Done, Focus, Game, Name, Obeys, Play, Sought, View};

/// How many of the ready-made characters stand in for a party.
const STAND_INS: usize = 4;

/// It holds a copy of the state, and can be called on any thread.
pub type SceneTrial = Box<dyn FnOnce() -> Done<TriedScene> + Send>;

pub struct TriedScene {
    /// There is no party, so ready-made characters are played.
    pub are_stand_ins: bool,
    /// Each kind that it brings in, and how many.
    pub foes: Vec<(String, usize)>,
    /// The table as the scene would leave it.
    pub view: View,
    /// In a game that has one.
    pub budget: Option<Summary>,
    /// Nothing, if the scene has nothing for the bots to play.
    pub forecast: Option<Forecast>,
}

impl<G: Game> Log<G> {
    pub(in crate::campaign) fn plan_scene_trial(&self, title: &Name, runs: Option<RunCount>) -> SceneTrial {
        let (state, title) = (self.state.clone(), title.clone());
        Box::new(move || state.try_scene(&title, runs))
    }
}

impl<G: Game> State<G> {
    /// Whatever is refused is left undone.
    fn attempt(&mut self, rules: &dyn Fn(&mut G, &mut Play<'_>) -> Done) -> Done {
        let mut after = self.clone();
        after.play_out(&mut ForecastDice::new(Seed(1), 0), rules).map(|_| *self = after)
    }

    fn start_scene(&mut self, title: &Name) -> Done {
        self.attempt(&|game, play| game.obey(&StartScene { scene: Some(Sought::new(title)) }, play))
    }

    /// As if the encounter at hand had been won.
    fn clear_the_field(&mut self) -> Done {
        self.attempt(&|game, play| {
            game.stand_down(play)?;
            let foes = game.roster().iter().filter(|one| one.npc).map(|one| one.id).collect_vec();
            foes.into_iter().for_each(|id| game.roster_mut().remove(id));
            Ok(())
        })
    }

    fn try_scene(mut self, title: &Name, runs: Option<RunCount>) -> Done<TriedScene> {
        let (prepared, are_stand_ins) =
            (self.common.prepared.clone(), self.game.roster().party().next().is_none());
        let cast =
            if prepared.heroes.is_empty() { &G::commands().ready_made.heroes } else { &*prepared.heroes };
        let hero = cast.iter().take(STAND_INS).map(|hero| Sought::new(&hero.name)).collect_vec();
        if are_stand_ins && !hero.is_empty() {
            self.attempt(&|game, play| game.obey(&AddHero { hero: hero.clone(), player: None }, play))?;
        }
        // The scenes between may raise the moon or change the map.
        let mut cleared = self.clone();
        let from = prepared.index(self.common.scene_now.as_ref()).map_or(0, |at| at + 1);
        let between = prepared.scenes.values().take(prepared.index(Some(title)).unwrap_or(0)).skip(from);
        for scene in between.filter(|scene| !scene.is_skipped()) {
            cleared.clear_the_field().and_then(|()| cleared.start_scene(&scene.title)).ok();
        }
        cleared.clear_the_field().ok();
        // It may name someone who is about already.
        let (mut before, mut started) = (cleared.clone(), cleared);
        if let Err(why) = started.start_scene(title) {
            (before, started) = (self.clone(), self);
            started.start_scene(title).map_err(|_| why)?;
        }
        let (roster, known) = (started.game.roster(), before.game.roster().last_id());
        let kinds = roster.iter().filter(|one| one.npc && one.id > known);
        let kinds = kinds.map(|one| one.name.kind().to_owned());
        let foes = kinds.dedup_with_count().map(|(count, kind)| (kind, count)).collect_vec();
        let book = started.game.as_book().filter(|_| !foes.is_empty());
        Ok(TriedScene {
            are_stand_ins,
            view: started.game.view(&Focus::default(), None).with_map(&started.game, Audience::Gm),
            budget: book.map(|book| book.summary(&Place::new(Section::Encounter, None))),
            foes,
            forecast: Forecast::of(
                before,
                &AskForecast { scene: Some(Sought::new(title)), runs, seed: None },
            )
            .ok(),
        })
    }
}
