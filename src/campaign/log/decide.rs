//! From a line to an entry. Nothing here changes the campaign.

use jiff::Timestamp;

use crate::campaign::log::entry::{Entry, State};
use crate::campaign::log::steps::Step;
use crate::campaign::{LONGEST_LINE, Log, Report};
use crate::dice::Seed;
use crate::engine::command::{Usage, which};
use crate::engine::record::Recorded;
use crate::engine::{
    Args, Done, Game, LiveDice, Odds, Play, Played, Roll, Stop, Supply, Verb, explore, refuse,
};

pub(in crate::campaign) enum Decision<G: Game> {
    Only(Report),
    Record(Entry<G>, Report),
}

/// A line, read against the command table.
pub(in crate::campaign) enum Command<G: Game> {
    Move(Move<G>),
    Step(Step, Args),
}

/// A command of the game's book.
pub(in crate::campaign) struct Move<G: Game> {
    verb: &'static Verb<G>,
    pub args: Args,
    forced: bool,
}

pub(in crate::campaign) fn usages<G: Game>() -> impl Iterator<Item = &'static Usage> + Clone {
    G::commands().verbs.iter().map(|verb| &verb.usage).chain(Step::all().iter().map(|(_, usage)| usage))
}

impl<G: Game> Command<G> {
    pub fn read(line: &str) -> Done<Self> {
        if line.len() > LONGEST_LINE {
            refuse!("A line holds at most {LONGEST_LINE} bytes.");
        }
        match Self::read_one(line)? {
            Self::Step(Step::Force, args) => match Self::read_one(args.word("line")?)? {
                Self::Move(inner) => Ok(Self::Move(Move { forced: true, ..inner })),
                Self::Step(..) => {
                    refuse!("No rule of the game stands in the way of that, so it cannot be forced.")
                }
            },
            command => Ok(command),
        }
    }

    fn read_one(line: &str) -> Done<Self> {
        let (index, rest) = which(line, usages::<G>())?;
        let verbs = &G::commands().verbs;
        match (verbs.get(index), Step::all().get(index.saturating_sub(verbs.len()))) {
            (Some(verb), _) => Ok(Self::Move(Move { verb, args: verb.usage.parse(rest)?, forced: false })),
            (None, Some((step, usage))) => Ok(Self::Step(*step, usage.parse(rest)?)),
            (None, None) => refuse!("No such command."),
        }
    }
}

impl<G: Game> Move<G> {
    pub fn run(&self, game: &mut G, play: &mut Play<'_>) -> Done {
        if self.forced {
            play.force();
        }
        self.verb.run(game, &self.args, play)?;
        if self.forced && !play.has_overruled() {
            play.tell_override(format_args!("GM ruling"));
        }
        Ok(())
    }
}

/// Runs some rules on a state, settles it, and checks that every typed face was used.
pub(in crate::campaign) fn play_out<G: Game>(
    state: &mut State<G>,
    mut dice: LiveDice,
    rules: impl FnOnce(&mut G, &mut Play<'_>) -> Done,
) -> Done<Played> {
    let mut play = Play::new(&mut state.common, &mut dice);
    rules(&mut state.game, &mut play)?;
    state.game.settle(&mut play)?;
    let played = play.finish();
    dice.check_spent(&played.rolls)?;
    Ok(played)
}

impl<G: Game> Log<G> {
    pub(in crate::campaign) fn decide(&self, line: &str, supply: Supply, at: Timestamp) -> Done<Decision<G>> {
        let line = line.trim();
        if line.is_empty() || line.starts_with('#') {
            return Ok(Decision::Only(Report::Nothing));
        }
        let blank = Entry::blank(at, line);
        match Command::<G>::read(line)? {
            Command::Step(step, args) => self.step(step, &args, blank),
            Command::Move(command) => {
                let supply = command.args.faces.clone().map_or(supply, |faces| Supply::Typed(faces.into()));
                let mut after = self.state.clone();
                let dice = LiveDice::new(self.header.seed, supply);
                let played = play_out(&mut after, dice, |game, play| {
                    play.now = at;
                    command.run(game, play)
                })?;
                Ok(self.record(blank, &after, played))
            }
        }
    }

    pub(in crate::campaign) fn record(
        &self,
        blank: Entry<G>,
        after: &State<G>,
        played: Played,
    ) -> Decision<G> {
        let Played { log, rolls, answer } = played;
        if let Some(answer) = answer {
            return Decision::Only(Report::Answer(answer));
        }
        let mut facts = Vec::new();
        self.state.facts(after, &mut |fact| facts.push(fact));
        Decision::Record(Entry { log: log.clone(), rolls, facts, ..blank }, Report::Told(log))
    }

    /// The game as a line might leave it. The dice are not the campaign's, so nothing is given away.
    pub(in crate::campaign) fn rehearse(&self, line: &str) -> Done<Option<(G, Vec<Roll>)>> {
        let Command::Move(command) = Command::<G>::read(line)? else { return Ok(None) };
        let supply = command.args.faces.clone().map_or(Supply::Program, |faces| Supply::Typed(faces.into()));
        let mut after = self.state.clone();
        let played = play_out(&mut after, LiveDice::new(Seed(!self.header.seed.0), supply), |game, play| {
            command.run(game, play)
        })?;
        Ok(Some((after.game, played.rolls)))
    }

    pub(in crate::campaign) fn odds(&self, line: &str) -> Done<Option<Odds>> {
        let command = match Command::<G>::read(line)? {
            Command::Move(command) if command.verb.usage.has_odds => command,
            _ => return self.rehearse(line).map(|_| None),
        };
        match explore(&self.state.common, |play| command.run(&mut self.state.game.clone(), play)) {
            Ok(odds) => Ok(Some(odds).filter(|odds| !odds.chances.is_empty() || !odds.spreads.is_empty())),
            Err(rule @ Stop::Rule(_)) => Err(rule),
            // Either the line is nonsense, or it only has too many dice to work through.
            Err(_) => self.rehearse(line).map(|_| None),
        }
    }
}
