//! Plays any game for the tests: with the forecast's bot, and with forms filled in at random.

use itertools::Itertools;
use jiff::Timestamp;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::campaign::log::decide::Decision;
use crate::campaign::log::entry::State;
use crate::campaign::{Campaign, Log};
use crate::dice::Seed;
use crate::engine::bots::ForecastDice;
use crate::engine::command::{Group, Holds, Style, Usage};
use crate::engine::map::verbs::Put;
use crate::engine::verbs::campaign::{AskForecast, RunCount};
use crate::engine::verbs::story::Note;
use crate::engine::{Action, AddFoe, AddHero, DiceSupply, Draft, Focus, Game, Play, Value};
use crate::geometry::Cell;

pub struct Player {
    pub chance: ChaCha8Rng,
    on_a_map: bool,
}

/// A room with something of everything. Column N is a gallery that can be seen, and not entered.
const ROOM: [&str; 8] = [
    "map new 14 9",
    "paint wall G1:G3 G5 G8:G9",
    "paint door G4",
    "paint window M1:M9:east",
    "paint rough C6:D8",
    "paint partial-cover E3 I7",
    "paint height 5 K1:L2",
    "feature add fire F9",
];

impl Player {
    pub fn new(seed: u64) -> Self {
        Self { chance: ChaCha8Rng::seed_from_u64(seed), on_a_map: false }
    }

    /// One who draws a map, and sets everyone down on it.
    pub fn on_a_map(seed: u64) -> Self {
        Self { on_a_map: true, ..Self::new(seed) }
    }

    fn any_cell(&mut self) -> Cell {
        Cell::new(self.chance.random_range(0..12), self.chance.random_range(0..9))
    }

    /// What the map still lacks.
    fn map_work<G: Game>(&mut self, log: &Log<G>) -> Option<Draft> {
        let game = &log.state.game;
        let maps = game.as_mapped().filter(|_| self.on_a_map && !log.state.is_waiting())?.all_maps();
        if let Some(line) = ROOM.get(log.standing()).or(ROOM.first().filter(|_| maps.current().is_none())) {
            return log.parse(line).ok();
        }
        let map = maps.current()?;
        let off = game.roster().iter().find(|one| !one.benched && map.stance(one.id).is_none())?;
        Some(Draft::of(&Put { name: vec![off.who()], cell: self.any_cell().into(), facing: None }))
    }

    /// A move that the rules allow: mostly the bot's, and otherwise whatever a form can give.
    pub fn next_move<G: Game>(&mut self, log: &Log<G>) -> Draft {
        let of_play = |usage: &&Usage| matches!(usage.group, Group::Play | Group::Fights | Group::Characters);
        let usages = G::commands().usages().filter(of_play).collect_vec();
        self.allowed(log, |player| match player.chance.random_bool(0.4) {
            true => usages
                .choose(&mut player.chance)
                .map(|usage| player.filled(log, Draft::blank(usage.name), 0.15)),
            false => player.ordinary(log),
        })
    }

    /// The same for a table that keeps no secrets, and does only what the bot or the screen suggests.
    pub fn next_open_move<G: Game>(&mut self, log: &Log<G>) -> Draft {
        self.allowed(log, |player| player.ordinary(log))
    }

    /// Any command at all, whether or not it makes sense.
    pub fn any_command<G: Game>(&mut self, log: &Log<G>) -> Draft {
        let usage = *log.usages().choose(&mut self.chance).unwrap();
        let draft = self.filled(log, Draft::blank(usage.name), 0.3);
        if draft.is::<AskForecast>() {
            return Draft::of(&AskForecast { scene: None, runs: Some(RunCount::new(2)), seed: None });
        }
        draft.forced_if(self.chance.random_bool(0.3))
    }

    /// Fills the slots that are needed, and each of the others with this chance.
    pub fn filled<G: Game>(&mut self, log: &Log<G>, mut draft: Draft, optional: f64) -> Draft {
        const TYPED: [&str; 12] =
            ["0", "1", "2", "3", "6", "12", "-1", "9999", "2147483647", "1d6", "Zoë X", "yes"];
        for (at, slot) in G::commands().verb(draft.verb).unwrap().usage.slots.iter().enumerate() {
            if draft.has(at) || !slot.required && !self.chance.random_bool(optional) {
                continue;
            }
            let mut offered = log.picks(&draft, at).into_iter().map(|pick| pick.value).collect_vec();
            offered.extend(slot.options.iter().cloned());
            if slot.style == Style::Flag {
                offered = vec![true.show()];
            } else if offered.is_empty() && slot.holds == Holds::Person {
                offered.extend(log.state.game.roster().iter().map(|one| one.name.to_string()));
            }
            if self.on_a_map && (slot.takes_cell || slot.hint.starts_with("a cell")) {
                offered.extend([(); 3].map(|()| self.any_cell().to_string()));
            }
            let typed = TYPED.choose(&mut self.chance).unwrap().to_string();
            draft.push(at, offered.choose(&mut self.chance).cloned().unwrap_or(typed));
        }
        draft
    }

    fn allowed<G: Game>(
        &mut self,
        log: &Log<G>,
        mut suggest: impl FnMut(&mut Self) -> Option<Draft>,
    ) -> Draft {
        let is_allowed = |draft: &Draft| {
            let decided = log.decide(&draft.clone().into(), DiceSupply::Program, Timestamp::UNIX_EPOCH);
            matches!(decided, Ok(Decision::Record(..)))
        };
        let when_all_is_over = || Draft::of(&Note { text: "Time passes".into() });
        let map_work = (0..5).find_map(|_| self.map_work(log).filter(is_allowed));
        if let Some(draft) = map_work {
            return draft;
        }
        (0..200).find_map(|_| suggest(self).filter(is_allowed)).unwrap_or_else(when_all_is_over)
    }

    fn ordinary<G: Game>(&mut self, log: &Log<G>) -> Option<Draft> {
        let game = &log.state.game;
        let standing =
            |npc| game.roster().iter().filter(|one| one.npc == npc && !game.has_fallen(one.id)).count();
        let has_foes = G::commands().usages().any(|usage| Draft::blank(usage.name).is::<AddFoe>());
        let draft = match self.chance.random_range(0..10) {
            0..8 if standing(false) < 2 => self.newcomer(log),
            0..5 if has_foes && standing(true) == 0 => Draft::begun::<AddFoe>(|_| {}),
            0..8 if game.active().is_some() && game.ending().is_none() => return self.bots_move(log),
            _ => {
                let choices = log.view(&Focus::default(), None).prompt.choices;
                let (Action::Run(draft) | Action::Form(draft)) =
                    choices.choose(&mut self.chance)?.action.clone();
                draft
            }
        };
        Some(self.filled(log, draft, 0.0))
    }

    fn newcomer<G: Game>(&mut self, log: &Log<G>) -> Draft {
        let hero = Draft::begun::<AddHero>(|_| {});
        match log.picks(&hero, 0).is_empty() {
            true => log.parse(&format!("add Extra{}x", log.standing())).unwrap(),
            false => hero,
        }
    }

    fn bots_move<G: Game>(&mut self, log: &Log<G>) -> Option<Draft> {
        let State { mut game, mut common } = log.state.clone();
        let mut dice = ForecastDice::new(Seed(self.chance.random()), 0);
        let mut play = Play::new(&mut common, &mut dice);
        game.play_on(&mut play).ok()?;
        play.obeyed
    }
}
