//! One run: from a copy of the state to the encounter's end.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering};

use smallvec::{SmallVec, smallvec};

use super::{Progress, Tally};
use crate::campaign::log::entry::State;
use crate::dice::Seed;
use crate::engine::bots::{BotNotes, Ending, ForecastDice, TakeTurn};
use crate::engine::verbs::scenes::StartScene;
use crate::engine::{Attempts, Done, Game, Id, Name, Obeys, Play, Sought, asset, refuse};

/// The work of one run grows with the square of this.
pub const LARGEST_CAST: usize = 60;
const MOST_TURNS: u32 = 20_000;
/// With more than about one run in so many spoilt, copying from the start is quicker.
const FEW_SPOILT: u32 = 4;

/// What is being forecast, for the report.
#[derive(Clone)]
pub struct Subject {
    pub bot_notes: BotNotes,
    pub scene: Option<Name>,
    /// The encounter at hand stood in the scene's way, and was put aside.
    pub stood_down: bool,
    pub is_on_a_map: bool,
    pub seed: Seed,
    /// The players' characters who take part, and are on their feet at the start.
    pub party: Vec<Name>,
}

pub struct Trial<G: Game> {
    start: State<G>,
    /// The game of `start` for each thread. Copies of one state share its characters, and cores
    /// that all count references to the same ones spend their time waiting for one another.
    own_games: Vec<OnceLock<Option<G>>>,
    /// Given anew in each run, since a scene may roll for its foes or its Track.
    opening: Option<StartScene>,
    seed: Seed,
    party: Vec<Id>,
    /// How many runs have had to be played again.
    spoilt: AtomicU32,
}

impl<G: Game> Trial<G> {
    /// Refuses at once if there is nothing to play, or too much.
    pub fn new(start: State<G>, scene: Option<&str>, seed: Seed) -> Done<(Self, Subject)> {
        let scene = scene.map(|typed| start.common.prepared.find_scene(typed)).transpose()?;
        let scene = scene.map(|(_, scene)| scene.title.clone());
        let opening = scene.as_ref().map(|title| StartScene { scene: Some(Sought::new(title)) });
        let mut trial =
            Self { start, own_games: Vec::new(), opening, seed, party: Vec::new(), spoilt: 0.into() };
        let stood_down = scene.is_some() && trial.rehearse().is_err();
        if stood_down {
            let State { game, common } = &mut trial.start;
            game.stand_down(&mut Play::new(common, &mut ForecastDice::new(seed, 0)))?;
        }
        let game = trial.rehearse()?;
        trial.own_games.resize_with(rayon::current_num_threads(), OnceLock::new);
        let cast = game.cast();
        if cast.len() > LARGEST_CAST {
            refuse!("A forecast plays at most {LARGEST_CAST} characters, and {} take part.", cast.len());
        }
        let party = cast.iter().filter_map(|id| game.roster().get(*id).ok()).filter(|one| !one.npc);
        let party = party.filter(|one| !game.has_fallen(one.id));
        trial.party = party.clone().map(|one| one.id).collect();
        let party = party.map(|one| one.name.clone()).collect();
        let is_on_a_map = game.as_mapped().is_some_and(|it| it.all_maps().current().is_some());
        Ok((trial, Subject { bot_notes: game.bot_notes(), scene, stood_down, is_on_a_map, seed, party }))
    }

    fn rehearse(&self) -> Done<G> {
        self.open(&mut Play::new(&mut self.start.common.clone(), &mut ForecastDice::new(self.seed, 0)))
    }

    fn own_game(&self) -> Option<&G> {
        let unshared = || {
            let mut game: G = asset::read(&asset::written(&self.start.game).ok()?).ok()?;
            // What has been worked out from a map's ground is worth sharing.
            if let Some((own, first)) = game.as_mapped().zip(self.start.game.as_mapped()) {
                game = own.with_maps(first.all_maps().clone());
            }
            if self.opening.is_none() {
                // From here on, only those who change need be settled again.
                let (mut common, mut dice) = (self.start.common.clone(), ForecastDice::new(self.seed, 0));
                let play = &mut Play::new(&mut common, &mut dice);
                play.start_trial(Attempts::OnACopy);
                game.settle(play).ok()?;
            }
            Some(game)
        };
        self.own_games.get(rayon::current_thread_index()?)?.get_or_init(unshared).as_ref()
    }

    fn open(&self, play: &mut Play<'_>) -> Done<G> {
        let mut game = self.own_game().unwrap_or(&self.start.game).clone();
        self.opening.iter().try_for_each(|opening| game.obey(opening, play))?;
        // With no map to search, the bots would never find a foe whom the GM means to reveal.
        if self.opening.is_some() && game.as_mapped().is_some_and(|it| it.all_maps().current().is_none()) {
            let hidden: Vec<Id> = game.roster().iter().filter(|one| one.hidden).map(|one| one.id).collect();
            hidden
                .into_iter()
                .try_for_each(|id| game.roster_mut().get_mut(id).map(|one| one.hidden = false))?;
        }
        play.start_trial(Attempts::OnACopy);
        game.engage(play)?;
        game.settle(play)?;
        Ok(game)
    }

    /// A run gives its commands in place, and is played again on copies if one is refused. It comes to the same either way.
    pub fn play(&self, run: u32, take_turn: TakeTurn<G>, progress: &Progress, tally: &mut Tally) -> Done {
        let is_worth_trying = self.spoilt.load(Ordering::Relaxed) <= FEW_SPOILT + run / FEW_SPOILT;
        let mut attempts = if is_worth_trying { Attempts::InPlace } else { Attempts::OnACopy };
        loop {
            let (mut common, mut dice) = (self.start.common.clone(), ForecastDice::new(self.seed, run));
            let play = &mut Play::new(&mut common, &mut dice);
            let game = self.open(play)?;
            play.start_trial(attempts);
            let played = self.play_out(game, play, take_turn, progress, tally);
            if play.attempts != Attempts::Spoilt {
                return played;
            }
            self.spoilt.fetch_add(1, Ordering::Relaxed);
            attempts = Attempts::OnACopy;
        }
    }

    fn play_out(
        &self,
        mut game: G,
        play: &mut Play<'_>,
        take_turn: TakeTurn<G>,
        progress: &Progress,
        tally: &mut Tally,
    ) -> Done {
        let (longest, first_round) = (game.bot_notes().longest, game.round_now());
        let mut fallen: SmallVec<[bool; 16]> = smallvec![false; self.party.len()];
        let mut note_falls = |game: &G| {
            self.party
                .iter()
                .zip(&mut fallen)
                .for_each(|(id, fallen)| *fallen = *fallen || game.has_fallen(*id))
        };
        let (mut commands, mut turns, mut rounds) = (0, 0, 0);
        let ending = loop {
            progress.go_on()?;
            if let Some(ending) = game.ending() {
                break ending;
            }
            let round =
                game.round_now().zip(first_round).map_or(turns, |(now, first)| now.abs_diff(first)) + 1;
            if round > longest || turns >= MOST_TURNS {
                break Ending::Stalemate;
            }
            take_turn(&mut game, play, &mut |game| {
                note_falls(game);
                commands += 1;
            })?;
            if play.attempts == Attempts::Spoilt {
                return Ok(());
            }
            (rounds, turns) = (round, turns + 1);
        };
        note_falls(&game);
        tally.add(ending, rounds, turns, &fallen);
        tally.commands += commands;
        Ok(())
    }
}

#[cfg(test)]
impl<G: Game> Trial<G> {
    /// The same run with no short cut: every command on a copy, and everyone settled after each.
    pub(super) fn play_in_full(&self, run: u32, take_turn: TakeTurn<G>, tally: &mut Tally) -> Done {
        let (mut common, mut dice) = (self.start.common.clone(), ForecastDice::new(self.seed, run));
        let game = self.open(&mut Play::new(&mut common, &mut dice))?;
        self.play_out(game, &mut Play::new(&mut common, &mut dice), take_turn, &Progress::default(), tally)
    }
}
