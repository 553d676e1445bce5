//! What must hold in every game, checked while it is played.

use itertools::Itertools;
use jiff::Timestamp;
use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};

use crate::campaign::testing::{Player, header, seeds};
use crate::campaign::{Campaign, Entry, Input, Log, MapPreviews, Report};
use crate::dice::Seed;
use crate::engine::command::{Named, Style, quoted};
use crate::engine::map::verbs::{Accept, Decline};
use crate::engine::{Action, DiceSupply, Done, Draft, Focus, Game, LiveDice, Odds, Play, Value};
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

macro_rules! map_suite {
    ($($module:ident: $game:ident,)*) => {$(
        mod $module {
            use super::*;
            suite!(@each $game, UndoOnAMap: undo_and_reopening_give_equal_states);
            suite!(@each $game, MeddlingOnAMap: any_command_is_done_or_refused_cleanly);
            suite!(@each $game, HonestPreviews: the_previews_agree_with_the_rules);
        }
    )*};
}

map_suite! {
    orcs_on_a_map: Orcs,
    chronicles_on_a_map: Chronicles,
    ashfall_on_a_map: Ashfall,
}

macro_rules! check {
    ($check:ident, $body:ident $(, $more:expr)*) => {
        struct $check(GameId);
        impl WithGame for $check {
            type Output = ();
            fn with<G: Game>(self) {
                $body::<G>(self.0 $(, $more)*);
            }
        }
    };
}
check!(UndoAndReopen, undo_and_reopen, Player::new, 2);
check!(UndoOnAMap, undo_and_reopen, Player::on_a_map, 1);
check!(Meddling, meddle, Player::new, 2);
check!(MeddlingOnAMap, meddle, Player::on_a_map, 1);
check!(HonestPreviews, honest_previews);
check!(Reachable, reachable);
check!(HonestOdds, honest_odds);
check!(ReadyMadeWork, ready_made_work);

/// A campaign, and a second that only ever reads what the first has written.
struct Mirrored<G: Game> {
    log: Log<G>,
    reopened: Log<G>,
    player: Player,
}

impl<G: Game> Mirrored<G> {
    fn new(game: GameId, seed: u64) -> Self {
        let [log, reopened] = [(); 2].map(|()| Log::new(header(game, seed)));
        Self { log, reopened, player: Player::new(seed) }
    }

    fn run(&mut self, input: impl Into<Input>) -> Done<Report> {
        let input = input.into();
        let line = input.line(&self.log);
        let (before, mut written) = (self.log.state.clone(), Vec::new());
        let report = self.log.run(&input, DiceSupply::Program, Timestamp::UNIX_EPOCH, &mut |_, text| {
            written.push(text.to_owned());
            Ok(())
        });
        assert!(!format!("{report:?}").contains("cannot be recorded"), "`{line}`: {report:?}");
        assert!(
            !written.is_empty() || self.log.state == before,
            "`{line}` changed the state without an entry"
        );
        for text in written {
            assert!(report.is_ok() && !text.contains('\n'), "`{line}` wrote {text}, then {report:?}");
            let entry = Entry::read(&text).unwrap_or_else(|fault| panic!("{text}: {fault}"));
            self.reopened.push(entry).unwrap();
        }
        assert!(self.log.state == self.reopened.state, "reopening after `{line}` gives another state");
        report
    }

    fn next_move(&mut self) -> Draft {
        self.player.next_move(&self.log)
    }

    fn run_and_undo(&mut self, draft: Draft) -> Done<Report> {
        let (before, line) = (self.log.state.clone(), self.log.line(&draft));
        // An entry keeps its command as a line, from which `replace` and `reverse` read it again.
        if let Ok(built) = G::commands().unwrapped(draft.clone()).and_then(|draft| before.read(&draft)) {
            let typed = self.log.parse(&line).and_then(|typed| before.read(&typed));
            assert_eq!(typed.map(|typed| typed.draft()), Ok(built.draft()), "`{line}`");
        }
        let (verb, standing) = (draft.verb, self.log.standing());
        let report = self.run(draft)?;
        if let Report::Told(_) = report {
            let (after, mut undos) = (self.log.state.clone(), 0);
            // `auto foes` makes an entry for each turn.
            while self.log.standing() > standing {
                self.run("undo").unwrap();
                undos += 1;
            }
            if [Accept::NAME, Decline::NAME].contains(&verb) || self.log.standing() < standing {
                assert!(!self.log.state.is_waiting(), "undoing `{line}` leaves its action waiting");
            } else {
                assert!(self.log.state == before, "undoing `{line}` gives another state");
            }
            (0..undos).for_each(|_| drop(self.run("redo").unwrap()));
            assert!(self.log.state == after, "redoing `{line}` gives another state");
        }
        Ok(report)
    }

    fn look(&mut self, next: &Draft) {
        let ids = self.log.state.game.roster().iter().map(|one| one.id).collect_vec();
        let selected = ids.choose(&mut self.player.chance).copied();
        let view = self.log.view(&Focus { selected, toggled: Vec::new() }, Some(next));
        selected.into_iter().for_each(|id| drop(self.log.sheet(id).unwrap()));
        for choice in &view.prompt.choices {
            match &choice.action {
                // A place shows the choices that the party cannot afford, too.
                Action::Run(draft) if draft.is::<crate::engine::solo::Choose>() => {}
                Action::Run(draft) => assert_eq!(self.log.rehearse(draft).err(), None, "{draft:?}"),
                Action::Form(draft) => assert!(G::commands().verb(draft.verb).is_ok(), "{draft:?}"),
            }
        }
    }
}

fn undo_and_reopen<G: Game>(game: GameId, player: fn(u64) -> Player, games: u64) {
    for seed in seeds(games) {
        let mut mirrored = Mirrored { player: player(seed), ..Mirrored::<G>::new(game, seed) };
        for _ in 0..MOVES {
            let draft = mirrored.next_move();
            mirrored.run_and_undo(draft).unwrap();
        }
        while mirrored.run("undo").is_ok() {}
        assert!(mirrored.log.state == Log::<G>::new(header(game, seed)).state);
    }
}

/// Removals, arrivals, overrides and nonsense at random, between ordinary moves.
fn meddle<G: Game>(game: GameId, player: fn(u64) -> Player, games: u64) {
    for seed in seeds(games) {
        let mut mirrored = Mirrored { player: player(seed), ..Mirrored::<G>::new(game, seed) };
        for step in 0..MOVES {
            let is_meddled = mirrored.player.chance.random_bool(0.6);
            let draft =
                if is_meddled { mirrored.player.any_command(&mirrored.log) } else { mirrored.next_move() };
            if step % 10 == 0 {
                mirrored.look(&draft);
            }
            if let Err(stop) = mirrored.run_and_undo(draft.clone()) {
                assert!(stop.to_string().len() > 10, "{draft:?} was refused without a reason");
            }
        }
    }
}

/// The menu lists every usage and opens its form, so a usage is all that keys need.
fn reachable<G: Game>(_: GameId) {
    assert_eq!(
        G::commands().usages().duplicates_by(|usage| usage.name).map(|usage| usage.name).collect_vec(),
        [""; 0]
    );
    assert_eq!(G::commands().usages().filter_map(|usage| usage.key).duplicates().collect::<String>(), "");
    assert_eq!(G::commands().fields.iter().map(|field| field.name).duplicates().collect_vec(), [""; 0]);
    for usage in G::commands().usages() {
        assert!(!usage.summary.is_empty() && usage.slots.iter().all(|slot| !slot.help.is_empty()), "{usage}");
        assert!(usage.slots.iter().map(|slot| &slot.key).all_unique(), "{usage}");
        assert!(
            crate::campaign::reports::manual::help::<G>(Some(usage.name)).unwrap().contains(usage.summary),
            "{usage}"
        );
        let mut draft = Draft::blank(usage.name);
        for (at, slot) in usage.slots.iter().enumerate() {
            draft.push(at, if slot.style == Style::Flag { true.show() } else { "two words".to_owned() });
        }
        let read = G::commands().parse(&usage.line(&draft)).unwrap_or_else(|stop| panic!("{stop}"));
        assert!((0..usage.slots.len()).all(|at| read.all(at).eq(draft.all(at))), "{usage}: {read:?}");
    }
}

/// Each action that shows odds is played many times with real dice streams, and counted.
fn honest_odds<G: Game>(game: GameId) {
    const TRIES: u64 = 600;
    let mut mirrored = Mirrored::<G>::new(game, 9);
    let mut checked = Vec::new();
    for _ in 0..MOVES {
        let draft = mirrored.next_move();
        let (line, verb) = (mirrored.log.line(&draft), draft.verb);
        let due = checked.iter().filter(|done| **done == verb).count() < 3;
        let odds = due.then(|| mirrored.log.odds(&draft).unwrap()).flatten();
        // Of several attacks, the odds say that they are for the first, and this counts them all.
        if let Some(odds) = odds.filter(|odds| !odds.modifiers.iter().any(|it| it.contains("first attack"))) {
            let (command, mut came) = (mirrored.log.state.read(&draft).unwrap(), Vec::new());
            for seed in 0..TRIES {
                let dice = &mut LiveDice::new(Seed(seed), DiceSupply::Program);
                let rules = |game: &mut G, play: &mut Play<'_>| {
                    command.run(game, play).map(|()| came.extend(play.came_about()))
                };
                let mut state = mirrored.log.state.clone();
                // A solo run has dice of its own, which would fall the same way each time.
                state.common.run_dice = None;
                state.play_out(dice, rules).unwrap();
            }
            // Such odds are of one attack or one target among several, and say so.
            let is_of_one =
                odds.modifiers.iter().any(|it| it.contains("first attack") || it.contains(": fails "));
            for (outcome, chance) in odds.chances.into_iter().filter(|_| !is_of_one) {
                let seen = came.iter().filter(|one| **one == outcome).count() as f64 / TRIES as f64;
                let margin = 4.5 * (chance.value() * (1.0 - chance.value()) / TRIES as f64).sqrt() + 0.003;
                assert!(
                    (seen - chance.value()).abs() <= margin,
                    "`{line}`: {outcome:?} {chance:.1}, but seen {seen}"
                );
            }
            checked.push(verb);
        }
        mirrored.run(draft).unwrap();
    }
    assert!(!checked.is_empty(), "nothing was done that has odds");
}

/// Each cell in reach can be moved to, by the path that was traced, and each target's odds are the rule's.
fn honest_previews<G: Game>(game: GameId) {
    let mut mirrored = Mirrored { player: Player::on_a_map(5), ..Mirrored::<G>::new(game, 5) };
    let mut compared = 0;
    for step in 0..MOVES / 2 {
        let draft = mirrored.player.next_open_move(&mirrored.log);
        mirrored.run(draft).unwrap();
        let log = &mirrored.log;
        let is_free = !log.state.is_waiting() && log.state.game.paused().is_none();
        let due = log.state.game.active().filter(|_| step % 3 == 0 && is_free);
        let Some((id, reach)) = due.and_then(|id| Some((id, log.reachable(id, None).ok()?))) else {
            continue;
        };
        for (band, cells) in &reach.bands {
            let Some(cell) = cells.iter().choose(&mut mirrored.player.chance) else { continue };
            let draft = log.move_draft(id, cell, None).unwrap();
            let (trace, line) = (log.trace(&draft), log.line(&draft));
            assert_eq!((trace.refusal, trace.path.last()), (None, Some(&cell)), "`{line}`");
            assert!(trace.cost <= band.up_to && log.foresee(&draft).is_ok(), "`{line}`");
        }
        for aim in log.aims(id).iter().take(2) {
            for prospect in log.prospects(id, aim, None).unwrap() {
                let draft = log.aimed_at_someone(&aim.draft, prospect.id).unwrap();
                let first = |odds: Done<Option<Odds>>| odds.ok().map(|odds| odds?.chances.first().copied());
                match (first(prospect.odds), first(log.foresee(&draft))) {
                    (Some(Some((quick, chance))), Some(Some((full, exact)))) if quick == full => {
                        assert!((chance.value() - exact.value()).abs() < 1e-9, "`{}`", log.line(&draft));
                    }
                    (quick, full) => assert_eq!(quick.is_some(), full.is_some(), "`{}`", log.line(&draft)),
                }
                compared += 1;
            }
        }
    }
    assert!(compared > 0, "nothing was aimed");
}

fn ready_made_work<G: Game>(game: GameId) {
    let ready_made = &G::commands().ready_made;
    let mut mirrored = Mirrored::<G>::new(game, 1);
    for (verb, all) in [("hero", &ready_made.heroes), ("foe", &ready_made.foes)] {
        for ready_made in all {
            mirrored
                .run(format!("{verb} {}", quoted(&ready_made.name)).as_str())
                .unwrap_or_else(|stop| panic!("{ready_made:?}: {stop}"));
        }
    }
    assert_eq!(
        mirrored.log.state.game.roster().iter().count(),
        ready_made.heroes.len() + ready_made.foes.len()
    );
}
