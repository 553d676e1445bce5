//! A hidden character is put in every argument of every command, and the players never hear of them.

use std::collections::BTreeSet;

use itertools::Itertools;
use jiff::Timestamp;

use crate::campaign::log::decide::Decision;
use crate::campaign::testing::{Player, header};
use crate::campaign::{Campaign, Entry, Input, Log};
use crate::engine::command::{Given, Holds, Usage};
use crate::engine::record::Recorded;
use crate::engine::{Audience, DiceSupply, Draft, Game, Id, Name};
use crate::games::{GameId, WithGame};

/// Only its beginning is ever typed, so the whole name can only come from the character.
const NAME: &str = "Hushabye";
const TYPED: &str = "Hush";
const TRIES: usize = 3;

/// These only ask, or refuse whoever is hidden already, so they make no entry to look at.
const NO_ENTRY: [&str; 7] = ["builder", "get", "hide", "map", "sheet", "tree", "why"];

type Slots = BTreeSet<(&'static str, usize)>;

fn run<G: Game>(log: &mut Log<G>, input: impl Into<Input>) -> bool {
    log.run(&input.into(), DiceSupply::Program, Timestamp::UNIX_EPOCH, &mut |_, _| Ok(())).is_ok()
}

/// A campaign that begins where this one stands, but with one character hidden.
fn hiding<G: Game>(log: &Log<G>, id: Id) -> Log<G> {
    let (mut copy, mut state) = (Log::<G>::new(log.header.clone()), log.state.clone());
    let one = state.game.roster_mut().get_mut(id).unwrap();
    (one.name, one.hidden) = (Name::ours(NAME), true);
    let mut opening = Entry::blank(Timestamp::UNIX_EPOCH, "");
    copy.state.facts(&state, &mut |fact| opening.facts.push(fact));
    copy.push(opening).unwrap();
    copy
}

/// Gives a command with the hidden one in a slot. Says whether it made an entry.
fn leaves_no_trace<G: Game>(mut log: Log<G>, mut draft: Draft, slot: usize) -> bool {
    let hidden = log.state.game.roster().find(NAME).unwrap().id;
    if !draft.all(slot).any(|given| matches!(given, Given::Person(who) if who.id == hidden)) {
        draft.clear(slot);
        draft.push(slot, TYPED);
    }
    let (line, input) = (log.line(&draft), Input::from(draft));
    if !matches!(log.decide(&input, DiceSupply::Program, Timestamp::UNIX_EPOCH), Ok(Decision::Record(..))) {
        return false;
    }
    assert!(run(&mut log, input));
    // Some commands bring a character into the open.
    if log.state.game.roster().find(NAME).ok().is_none_or(|who| who.hidden) {
        let (story, recap) = (log.story(Audience::Players, Some(1)).unwrap(), log.previously());
        let shown = format!("{story:?}\n{}", recap.split("# Owed").next().unwrap_or_default());
        assert_eq!(shown.split_once(NAME).map(|(before, _)| before), None, "after `{line}`");
    }
    true
}

fn slots<G: Game>() -> Vec<(&'static Usage, usize)> {
    let moves = G::commands().usages().filter(|usage| !usage.for_the_campaign);
    moves.flat_map(|usage| (0..usage.slots.len()).map(move |at| (usage, at))).collect()
}

/// Every slot of every command, whatever it holds, with the rest of the form filled in at random.
fn at_random<G: Game>(game: GameId, reached: &mut Slots) {
    let (mut log, mut player) = (Log::<G>::new(header(game, 1)), Player::new(1));
    for round in 0..2 {
        for _ in 0..12 {
            let next = player.next_open_move(&log);
            assert!(run(&mut log, next));
        }
        let hidden = log.state.game.roster().iter().min_by_key(|one| one.npc == (round == 0)).unwrap().id;
        for (usage, at) in slots::<G>() {
            let is_reached = (0..TRIES).any(|attempt| {
                let log = hiding(&log, hidden);
                let draft = player.filled(&log, Draft::blank(usage.name), 0.1).forced_if(attempt > 0);
                leaves_no_trace(log, draft, at)
            });
            reached.extend(is_reached.then_some((usage.name, at)));
        }
    }
}

/// Commands that need some setting up, with each character hidden in each of their slots for one.
fn scripted<G: Game>(game: GameId, script: &str, reached: &mut Slots) {
    let mut log = Log::<G>::new(header(game, 1));
    for line in script.lines() {
        let command = log.parse(line).and_then(|draft| log.state.read(&draft));
        let command = command.unwrap_or_else(|stop| panic!("`{line}`: {stop}"));
        let (usage, everyone) =
            (command.usage(), log.state.game.roster().iter().map(|one| one.id).collect_vec());
        let of_people = usage.slots.iter().positions(|slot| slot.holds == Holds::Person);
        for (at, id) in of_people.cartesian_product(everyone) {
            let is_reached = leaves_no_trace(hiding(&log, id), command.draft().forced_if(true), at);
            reached.extend(is_reached.then_some((usage.name, at)));
        }
        let ran = log.run(&line.into(), DiceSupply::Program, Timestamp::UNIX_EPOCH, &mut |_, _| Ok(()));
        ran.unwrap_or_else(|stop| panic!("`{line}`: {stop}"));
    }
}

struct EveryArgument(GameId, &'static str);

impl WithGame for EveryArgument {
    type Output = ();

    fn with<G: Game>(self) {
        let mut reached = Slots::new();
        at_random::<G>(self.0, &mut reached);
        scripted::<G>(self.0, self.1, &mut reached);
        if G::default().as_mapped().is_some() {
            scripted::<G>(self.0, include_str!("hidden_arguments/map.txt"), &mut reached);
        }
        let missed = slots::<G>().into_iter().filter(|(usage, at)| {
            usage.slots[*at].holds == Holds::Person
                && !NO_ENTRY.contains(&usage.name)
                && !reached.contains(&(usage.name, *at))
        });
        let missed =
            missed.map(|(usage, at)| format!("{} {}", usage.name, usage.slots[at].key)).collect_vec();
        assert!(missed.is_empty(), "give these a line in hidden_arguments/{}.txt: {missed:?}", self.0);
    }
}

macro_rules! in_each_game {
    ($($name:ident: $game:ident;)*) => {$(
        #[test]
        fn $name() {
            let script = include_str!(concat!("hidden_arguments/", stringify!($name), ".txt"));
            GameId::$game.dispatch(EveryArgument(GameId::$game, script));
        }
    )*};
}

in_each_game! {
    engines: Engines;
    orcs: Orcs;
    chronicles: Chronicles;
    embers: Embers;
    ashfall: Ashfall;
}
