//! What must hold in every game, checked while its bot plays.

use itertools::Itertools;
use jiff::Timestamp;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::campaign::log::decide::{Command, play_out, usages};
use crate::campaign::testing::header;
use crate::campaign::{Campaign, Log, Report};
use crate::dice::Seed;
use crate::engine::command::{Style, quoted};
use crate::engine::{Action, Args, Done, Focus, Game, LiveDice, Supply, asset};
use crate::games::{GameId, WithGame};

const MOVES: usize = 300;

macro_rules! suite {
    ($($module:ident: $game:ident,)*) => {$(
        mod $module {
            use super::*;
            suite!(@each $game, UndoAndReopen: undo_and_reopening_give_equal_states);
            suite!(@each $game, Meddling: any_command_is_done_or_refused_cleanly);
            suite!(@each $game, Reachable: every_command_has_help_and_a_key_of_its_own);
            suite!(@each $game, HonestOdds: the_odds_agree_with_what_happens);
            suite!(@each $game, ReadyMadeWork: every_ready_made_character_and_foe_can_be_added);
        }
    )*};
    (@each $game:ident, $check:ident: $name:ident) => {
        #[test]
        fn $name() {
            GameId::$game.dispatch($check(GameId::$game));
        }
    };
}

suite! {
    engines: Engines,
    orcs: Orcs,
    chronicles: Chronicles,
    embers: Embers,
    ashfall: Ashfall,
}

macro_rules! check {
    ($check:ident, $body:ident) => {
        struct $check(GameId);
        impl WithGame for $check {
            type Output = ();
            fn with<G: Game>(self) {
                $body::<G>(self.0);
            }
        }
    };
}
check!(UndoAndReopen, undo_and_reopen);
check!(Meddling, meddle);
check!(Reachable, reachable);
check!(HonestOdds, honest_odds);
check!(ReadyMadeWork, ready_made_work);

/// A campaign, and a second that only ever reads what the first has written.
struct Mirrored<G: Game> {
    log: Log<G>,
    reopened: Log<G>,
    chance: ChaCha8Rng,
}

impl<G: Game> Mirrored<G> {
    fn new(game: GameId, seed: u64) -> Self {
        let [log, reopened] = [(); 2].map(|()| Log::new(header(game, seed)));
        Self { log, reopened, chance: ChaCha8Rng::seed_from_u64(seed) }
    }

    fn run(&mut self, line: &str) -> Done<Report> {
        let (before, mut written) = (self.log.state.clone(), None);
        let report = self.log.run(line, Supply::Program, Timestamp::UNIX_EPOCH, &mut |_, text| {
            written = Some(text.to_owned());
            Ok(())
        });
        match written {
            Some(text) => {
                assert!(report.is_ok() && !text.contains('\n'), "`{line}` wrote {text}, then {report:?}");
                let entry =
                    asset::dialect().from_str(&text).unwrap_or_else(|fault| panic!("{text}: {fault}"));
                self.reopened.push(entry).unwrap();
            }
            None if format!("{report:?}").contains("cannot be recorded") => panic!("`{line}`: {report:?}"),
            None => assert!(self.log.state == before, "`{line}` changed the state without an entry"),
        }
        assert!(self.log.state == self.reopened.state, "reopening after `{line}` gives another state");
        report
    }

    fn bot(&mut self) -> String {
        self.log.state.game.bot(&mut self.chance)
    }

    fn run_and_undo(&mut self, line: &str) -> Done<Report> {
        let before = self.log.state.clone();
        let report = self.run(line)?;
        if let Report::Told(_) = report {
            let after = self.log.state.clone();
            self.run("undo").unwrap();
            assert!(self.log.state == before, "undoing `{line}` gives another state");
            self.run("redo").unwrap();
            assert!(self.log.state == after, "redoing `{line}` gives another state");
        }
        Ok(report)
    }

    /// Any command at all, filled in as a form would allow.
    fn any_line(&mut self) -> String {
        const TYPED: [&str; 12] =
            ["0", "1", "2", "3", "6", "12", "-1", "9999", "2147483647", "1d6", "Zoë X", "yes"];
        let usage = *self.log.usages().choose(&mut self.chance).unwrap();
        let mut args = Args::default();
        for slot in &usage.slots {
            let picks = self.log.picks(usage, slot.key, &args).into_iter().map(|pick| pick.value);
            let offered = picks.chain(slot.options.iter().cloned()).collect_vec();
            let typed = TYPED.choose(&mut self.chance).unwrap().to_string();
            if slot.required || self.chance.random_bool(0.3) {
                args.push(slot.key, offered.choose(&mut self.chance).cloned().unwrap_or(typed));
            }
        }
        if usage.name == "forecast" {
            args.clear("runs");
            args.push("runs", "2");
        }
        let force = if self.chance.random_bool(0.3) { "force " } else { "" };
        format!("{force}{}", usage.line(&args))
    }

    fn look(&mut self, next: &str) {
        let ids = self.log.state.game.roster().iter().map(|one| one.id).collect_vec();
        let selected = ids.choose(&mut self.chance).copied();
        let view = self.log.view(&Focus { selected, toggled: Vec::new() }, Some(next));
        selected.into_iter().for_each(|id| drop(self.log.sheet(id).unwrap()));
        for choice in &view.prompt.choices {
            match &choice.action {
                Action::Run(line) => {
                    drop(self.log.rehearse(line).unwrap_or_else(|stop| panic!("`{line}`: {stop}")))
                }
                Action::Form(verb, _) => {
                    assert!(usages::<G>().any(|usage| usage.name == *verb), "no `{verb}`")
                }
            }
        }
    }
}

fn undo_and_reopen<G: Game>(game: GameId) {
    for seed in 0..4 {
        let mut table = Mirrored::<G>::new(game, seed);
        for _ in 0..MOVES {
            let line = table.bot();
            table
                .run_and_undo(&line)
                .unwrap_or_else(|stop| panic!("seed {seed}: the bot's `{line}`: {stop}"));
        }
        while table.run("undo").is_ok() {}
        assert!(table.log.state == Log::<G>::new(header(game, seed)).state);
    }
}

/// Removals, arrivals, overrides and nonsense at random, between the bot's moves.
fn meddle<G: Game>(game: GameId) {
    for seed in 0..4 {
        let mut table = Mirrored::<G>::new(game, seed);
        for step in 0..MOVES {
            let line = if table.chance.random_bool(0.6) { table.any_line() } else { table.bot() };
            if step % 10 == 0 {
                table.look(&line);
            }
            if let Err(stop) = table.run_and_undo(&line) {
                assert!(stop.to_string().len() > 10, "`{line}` was refused without a reason");
            }
        }
    }
}

/// The menu lists every usage and opens its form, so a usage is all that keys need.
fn reachable<G: Game>(_: GameId) {
    assert_eq!(
        usages::<G>().duplicates_by(|usage| usage.name).map(|usage| usage.name).collect_vec(),
        [""; 0]
    );
    assert_eq!(usages::<G>().filter_map(|usage| usage.key).duplicates().collect::<String>(), "");
    assert_eq!(G::commands().fields.iter().map(|field| field.name).duplicates().collect_vec(), [""; 0]);
    for usage in usages::<G>() {
        assert!(!usage.summary.is_empty() && usage.slots.iter().all(|slot| !slot.help.is_empty()), "{usage}");
        assert!(usage.slots.iter().map(|slot| slot.key).all_unique(), "{usage}");
        assert!(
            crate::campaign::reports::manual::help::<G>(Some(usage.name)).unwrap().contains(usage.summary),
            "{usage}"
        );
        let mut args = Args::default();
        for slot in &usage.slots {
            args.push(slot.key, if slot.style == Style::Flag { slot.key } else { "two words" });
        }
        let read =
            usage.parse(&usage.line(&args)[usage.name.len()..]).unwrap_or_else(|stop| panic!("{stop}"));
        assert!(
            usage.slots.iter().all(|slot| read.all(slot.key).eq(args.all(slot.key))),
            "{usage}: {read:?}"
        );
    }
}

/// Each action that shows odds is played many times with real dice streams, and counted.
fn honest_odds<G: Game>(game: GameId) {
    const TRIES: u64 = 600;
    let mut table = Mirrored::<G>::new(game, 9);
    let mut checked = Vec::new();
    for _ in 0..MOVES {
        let line = table.bot();
        let verb = line.split(' ').next().unwrap().to_owned();
        let due = checked.iter().filter(|done| **done == verb).count() < 3;
        if let Some(odds) = due.then(|| table.log.odds(&line).unwrap()).flatten() {
            let Command::Move(command) = Command::<G>::read(&line).unwrap() else { unreachable!() };
            let mut came = Vec::new();
            for seed in 0..TRIES {
                play_out(
                    &mut table.log.state.clone(),
                    LiveDice::new(Seed(seed), Supply::Program),
                    |game, play| {
                        command.run(game, play)?;
                        came.extend(play.came_about());
                        Ok(())
                    },
                )
                .unwrap();
            }
            for (outcome, chance) in odds.chances {
                let seen = came.iter().filter(|one| **one == outcome).count() as f64 / TRIES as f64;
                let margin = 4.5 * (chance.value() * (1.0 - chance.value()) / TRIES as f64).sqrt() + 0.003;
                assert!(
                    (seen - chance.value()).abs() <= margin,
                    "`{line}`: {outcome:?} {chance:.1}, but seen {seen}"
                );
            }
            checked.push(verb);
        }
        table.run(&line).unwrap();
    }
    assert!(!checked.is_empty(), "the bot did nothing that has odds");
}

fn ready_made_work<G: Game>(game: GameId) {
    let ready_made = &G::commands().ready_made;
    let mut table = Mirrored::<G>::new(game, 1);
    for (verb, all) in [("hero", &ready_made.heroes), ("foe", &ready_made.foes)] {
        for ready_made in all {
            table
                .run(&format!("{verb} {}", quoted(&ready_made.name)))
                .unwrap_or_else(|stop| panic!("{ready_made:?}: {stop}"));
        }
    }
    assert_eq!(table.log.state.game.roster().iter().count(), ready_made.heroes.len() + ready_made.foes.len());
}
