//! Reactions: an action stops for them, and goes on once each is accepted or declined.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::verbs::{Accept, Decline};
use super::walking::{go_on, halt};
use super::{Going, Mapped, Provoked, footprint, placed};
use crate::dice::Seed;
use crate::engine::bots::ForecastDice;
use crate::engine::command::Ready;
use crate::engine::fight::Status;
use crate::engine::record::Whole;
use crate::engine::{
    Choice, Common, Done, Id, Odds, Play, Prompt, Prose, Rich, Runs, Stop, Who, aside, explore, tell,
};
use crate::geometry::{Cell, Footprint, HalfCells};

/// What an enemy does to set off a reaction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Trigger {
    /// The reaction comes before the step that leaves its reach.
    Leaving,
    /// It comes after the step that enters its reach.
    Entering,
    /// It comes before an action, taken within its reach, whose rule calls [`provoke`].
    Acting,
}

impl Trigger {
    fn in_words(self) -> &'static str {
        match self {
            Self::Leaving => "is leaving their reach",
            Self::Entering => "has come within reach",
            Self::Acting => "is open to attack",
        }
    }
}

/// A reaction that someone has ready.
#[derive(Clone, Debug, PartialEq)]
pub struct Threat {
    /// Such as "attack of opportunity".
    pub name: Cow<'static, str>,
    pub reach: HalfCells,
    /// It is made at once, and nobody is asked.
    pub automatic: bool,
}

/// An action that has stopped.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Waiting {
    pub actor: Id,
    /// Who may react now.
    pub reactor: Id,
    pub trigger: Trigger,
    /// Who may after them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    queued: Vec<Id>,
    remainder: Remainder,
}

impl Whole for Waiting {}

/// What is left to do of an action.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Remainder {
    Steps {
        cells: Vec<Cell>,
        going: Going,
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        crawls: bool,
        offered: Vec<(Id, Trigger)>,
    },
    Line(Prose),
}

/// A reaction that has been set off.
pub(super) struct SetOff {
    reactor: Id,
    trigger: Trigger,
}

/// Everything that enemies have ready for one actor, as their action starts.
#[derive(Default)]
pub(super) struct Threats(SmallVec<[(Id, Trigger, HalfCells); 8]>);

impl Threats {
    /// Nobody reacts to someone hidden.
    pub fn to<G: Mapped>(game: &G, who: &Who, triggers: &[Trigger]) -> Done<Self> {
        let actor = game.roster().get(who.id)?;
        let enemies = placed(game).filter(|(one, _)| !actor.hidden && game.side(one) != game.side(actor));
        let all = enemies.flat_map(|(one, _)| triggers.iter().map(|trigger| (one.id, *trigger)));
        Ok(Self(
            all.filter_map(|(id, trigger)| Some((id, trigger, threat(game, id, who.id, trigger)?.reach)))
                .collect(),
        ))
    }

    /// Those that one step sets off, which are added to `offered` so that none comes twice.
    pub fn set_off<G: Mapped>(
        &self,
        game: &G,
        trigger: Trigger,
        from: Footprint,
        to: Footprint,
        offered: &mut Vec<(Id, Trigger)>,
    ) -> Vec<SetOff> {
        let mut all = Vec::new();
        for &(reactor, _, reach) in self.0.iter().filter(|(_, kind, _)| *kind == trigger) {
            let Some((map, there)) = game.maps().current().zip(footprint(game, reactor)) else { continue };
            let reaches = |place| map.ground.reaches(game.metric(), there, place, reach);
            let is_set_off = match trigger {
                Trigger::Leaving => reaches(from) && !reaches(to),
                Trigger::Entering => reaches(to) && !reaches(from),
                Trigger::Acting => reaches(from),
            };
            if is_set_off && !offered.contains(&(reactor, trigger)) {
                offered.push((reactor, trigger));
                all.push(SetOff { reactor, trigger });
            }
        }
        all
    }
}

/// The reaction as things stand now.
fn threat<G: Mapped>(game: &G, reactor: Id, actor: Id, trigger: Trigger) -> Option<Threat> {
    let (reactor, actor) = (game.roster().get(reactor).ok()?, game.roster().get(actor).ok()?);
    let are_up = game.status(reactor) == Status::Up && game.status(actor) == Status::Up;
    are_up.then(|| game.threat(reactor, actor, trigger))?.filter(|_| footprint(game, reactor.id).is_some())
}

fn react<G: Mapped>(game: &mut G, reactor: Id, actor: Id, trigger: Trigger, play: &mut Play<'_>) -> Done {
    let (reactor, actor) = (game.roster().who(reactor)?, game.roster().who(actor)?);
    game.react(&reactor, &actor, trigger, play)
}

fn odds<G: Mapped>(game: &G, reactor: Id, actor: Id, trigger: Trigger) -> Option<Odds> {
    let odds = explore(&Common::default(), |play| react(&mut game.clone(), reactor, actor, trigger, play));
    odds.ok().filter(|odds| !odds.chances.is_empty() || !odds.spreads.is_empty())
}

/// Makes the automatic reactions, and says whether the action must wait for others.
pub(super) fn stop_for<G: Mapped>(
    game: &mut G,
    who: &Who,
    set_off: Vec<SetOff>,
    remainder: impl FnOnce(&mut Play<'_>) -> Remainder,
    play: &mut Play<'_>,
) -> Done<bool> {
    let mut asked = Vec::new();
    for SetOff { reactor, trigger } in set_off {
        let Some(Threat { name, automatic, .. }) = threat(game, reactor, who.id, trigger) else { continue };
        let other = game.roster().who(reactor)?;
        if play.is_preview() {
            if let Some((trace, here)) =
                play.trace.as_mut().zip(footprint(game, who.id)).filter(|_| !other.hidden)
            {
                let odds = odds(game, reactor, who.id, trigger);
                trace.provoked.push(Provoked { reactor, name: name.into(), trigger, at: here.at, odds });
            }
        } else if automatic {
            react(game, reactor, who.id, trigger, play)?;
        } else if other.hidden {
            // To stop for them would give them away.
            tell!(play, &other, Bookkeeping, Warn, "stays hidden, and lets a chance go by: {name}", name);
        } else {
            asked.push((reactor, trigger));
        }
    }
    let Some(&(_, trigger)) = asked.first() else { return Ok(false) };
    ask(game, who, trigger, asked.into_iter().map(|(id, _)| id).collect(), remainder(play), play)
}

/// Waits for the first of these who can still react, if any can.
fn ask<G: Mapped>(
    game: &mut G,
    who: &Who,
    trigger: Trigger,
    reactors: Vec<Id>,
    remainder: Remainder,
    play: &mut Play<'_>,
) -> Done<bool> {
    let mut able = reactors.into_iter().filter_map(|id| Some((id, offer(game, id, who.id, trigger)?)));
    let Some((reactor, Threat { name, .. })) = able.next() else { return Ok(false) };
    let (queued, other) = (able.map(|(id, _)| id).collect(), game.roster().who(reactor)?);
    tell!(
        play,
        &other,
        Bookkeeping,
        Warn,
        "may react, as {who} {does}: {name}",
        who,
        does = trigger.in_words(),
        name
    );
    aside!(play, "`accept` or `decline`");
    game.maps_mut().waiting = Some(Waiting { actor: who.id, reactor, trigger, queued, remainder });
    Ok(true)
}

/// A threat that can be waited for: between two who are on the map for all to see.
fn offer<G: Mapped>(game: &G, reactor: Id, actor: Id, trigger: Trigger) -> Option<Threat> {
    let is_seen = |id| game.roster().get(id).is_ok_and(|one| !one.hidden) && footprint(game, id).is_some();
    threat(game, reactor, actor, trigger).filter(|_| is_seen(reactor) && is_seen(actor))
}

/// For an action that provokes, such as a shot from within an enemy's reach. If this says that it
/// has stopped, the rule returns at once: `command` is given again later, and does not stop then.
/// An action that would be refused provokes nothing.
pub fn provoke<G: Mapped>(game: &mut G, who: &Who, command: &dyn Runs<G>, play: &mut Play<'_>) -> Done<bool> {
    let Some(here) = footprint(game, who.id).filter(|_| !play.has_provoked) else { return Ok(false) };
    let threats = Threats::to(game, who, &[Trigger::Acting])?;
    let set_off = threats.set_off(game, Trigger::Acting, here, here, &mut Vec::new());
    if set_off.is_empty() {
        return Ok(false);
    }
    let draft = command.draft().forced_if(play.is_forced());
    if !play.is_preview() {
        rehearse(game, &G::commands().read(&draft, game, play.common)?, play)?;
    }
    let line = |play: &mut Play<'_>| {
        let mut draft = draft.clone();
        draft.faces = Some(play.set_faces_aside()).filter(|faces| !faces.is_empty());
        Remainder::Line(G::commands().line(&draft).as_str().into())
    };
    let stopped = stop_for(game, who, set_off, line, play)?;
    Ok(stopped || game.status(game.roster().get(who.id)?) != Status::Up && !play.is_forced())
}

/// Whether the rules allow a command, by dice that are not the campaign's.
fn rehearse<G: Mapped>(game: &G, command: &Ready<G>, play: &Play<'_>) -> Done {
    let (mut common, mut dice) = (play.common.clone(), ForecastDice::new(Seed(0), 0));
    let play = &mut Play::new(&mut common, &mut dice);
    play.has_provoked = true;
    command.run(&mut game.clone(), play)
}

pub(super) fn needed<G: Mapped>(game: &G) -> Done<&Waiting> {
    game.maps().waiting().ok_or_else(|| Stop::Nonsense("Nothing is waiting for a reaction.".to_owned()))
}

/// The rule of `accept` and of `decline`.
pub(super) fn answer<G: Mapped>(game: &mut G, accepted: bool, play: &mut Play<'_>) -> Done {
    let waiting = needed(game)?.clone();
    game.maps_mut().waiting = None;
    if accepted {
        react(game, waiting.reactor, waiting.actor, waiting.trigger, play)?;
    } else {
        tell!(play, &game.roster().who(waiting.reactor)?, Bookkeeping, Faint, "does not react");
    }
    // The odds of `accept` are those of the reaction alone.
    if play.is_preview() { Ok(()) } else { resume(game, waiting, play) }
}

fn resume<G: Mapped>(game: &mut G, waiting: Waiting, play: &mut Play<'_>) -> Done {
    let Waiting { actor, trigger, queued, remainder, .. } = waiting;
    let Ok(one) = game.roster().get(actor) else { return Ok(()) };
    let who = one.who();
    let can_go_on = game.can_go_on(one) || play.is_forced() && game.status(one) == Status::Up;
    if ask(game, &who, trigger, queued, remainder.clone(), play)? {
        return Ok(());
    }
    match remainder {
        Remainder::Steps { cells, going, crawls, offered } => {
            play.go_on_with(Vec::new());
            let is_on_course = |here: Footprint| {
                cells.first().is_none_or(|next| Footprint::from(here.at).touches((*next).into()))
            };
            match footprint(game, actor) {
                Some(here) if is_on_course(here) && (can_go_on || cells.is_empty()) => {
                    go_on(game, &who, &cells, going, crawls, offered, play)
                }
                _ => halt(game, &who, play),
            }
        }
        Remainder::Line(line) => {
            let allowed = G::commands().parse_whole(line.as_str()).and_then(|draft| {
                let command = G::commands().read(&draft, game, play.common)?;
                rehearse(game, &command, play).map(|()| (command, draft.faces))
            });
            match allowed {
                Ok((command, faces)) => {
                    play.go_on_with(faces.unwrap_or_default());
                    play.has_provoked = true;
                    let done = command.run(game, play);
                    play.has_provoked = false;
                    done
                }
                Err(why) => {
                    tell!(play, &who, Result, Warn, "cannot go on with the action");
                    aside!(play, "{why}", why);
                    Ok(())
                }
            }
        }
    }
}

/// A reaction that can no longer be made is passed over, and the action goes on.
pub(super) fn settle<G: Mapped>(game: &mut G, play: &mut Play<'_>) -> Done {
    let has_lapsed = |it: &&Waiting| offer(game, it.reactor, it.actor, it.trigger).is_none();
    let Some(lapsed) = game.maps().waiting().filter(has_lapsed).cloned() else { return Ok(()) };
    game.maps_mut().waiting = None;
    resume(game, lapsed, play)
}

/// Why other actions must wait.
pub(super) fn hold_up<G: Mapped>(game: &G) -> Done {
    let Some(waiting) = game.maps().waiting() else { return Ok(()) };
    let (reactor, actor) = (game.roster().who(waiting.reactor)?, game.roster().who(waiting.actor)?);
    Err(Stop::Rule(format!("{reactor} may react to {actor} first: `accept` or `decline`.")))
}

pub(super) fn prompt<G: Mapped>(game: &G) -> Option<Prompt> {
    let &Waiting { actor, reactor, trigger, .. } = game.maps().waiting()?;
    let name = threat(game, reactor, actor, trigger)?.name;
    let odds = odds(game, reactor, actor, trigger).map(|odds| odds.in_brief());
    let (actor, reactor) = (game.roster().who(actor).ok()?, game.roster().who(reactor).ok()?);
    let line =
        Rich::new().strong(&reactor).warn(" may react").plain(format!(": {actor} {}", trigger.in_words()));
    let accept =
        Rich::joined([Rich::new().plain(crate::engine::text::capital(name))].into_iter().chain(odds), "  ");
    let choices = vec![
        Choice::run("accept", accept, &Accept {}),
        Choice::run("decline", Rich::new().plain(format!("Let {actor} go on")), &Decline {}),
    ];
    Some(Prompt { lines: vec![line], choices, ..Prompt::default() })
}
