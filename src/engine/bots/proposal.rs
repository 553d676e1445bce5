//! What `auto` would do, worked out on a copy as far as the first roll that it depends on.

use std::fmt;

use itertools::Itertools;

use super::turn::in_words;
use super::{Due, ForecastDice, Plan, Tried, due};
use crate::dice::Seed;
use crate::engine::map::Trace;
use crate::engine::{
    Common, Done, Draft, Game, Id, Obeys, Odds, Outcome, Play, Runs, Tone, Who, explore, solo,
};

const DROPS: Outcome = Outcome::new("to drop them", Tone::Good);
const MOST_PLANS: usize = 12;

#[derive(Default)]
pub struct Proposal {
    pub who: Option<Who>,
    /// "flanks Vesna with sword: 65% to drop them"
    pub reason: String,
    /// What is rolled before any of it, such as morale.
    pub first: Option<String>,
    /// Each command with its line.
    pub commands: Vec<(Draft, String)>,
    pub target: Option<Id>,
    /// The first figure of the reason, to stand beside the target on a map.
    pub caption: String,
    pub trace: Trace,
    /// Taking it would mark a solo run as assisted.
    pub is_help: bool,
}

impl Proposal {
    fn add<G: Game>(&mut self, command: &dyn Runs<G>) {
        let draft = command.draft();
        self.commands.push((draft.clone(), G::commands().line(&draft)));
    }
}

impl fmt::Display for Proposal {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.first.iter().try_for_each(|first| writeln!(out, "{first}"))?;
        self.who.iter().try_for_each(|who| write!(out, "{who} "))?;
        write!(out, "{}", self.reason)?;
        self.commands.iter().try_for_each(|(_, line)| write!(out, "\n  {line}"))?;
        out.write_str(if self.is_help { "\n`auto` would mark this run as assisted." } else { "" })
    }
}

pub fn propose<G: Game>(game: &G, common: &Common) -> Done<Proposal> {
    let is_unaided = solo::score(game, common).is_some_and(|it| it.ending.is_none() && !it.assisted);
    let is_help = is_unaided && super::verbs::foe_is_due(game, common).is_err();
    let mut proposal = Proposal { is_help, ..Proposal::default() };
    if solo::awaits_a_choice(common) {
        let (command, reason) = solo::careful_choice(game, common)?;
        proposal.add(&*command);
        return Ok(Proposal { reason, ..proposal });
    }
    let due = due(game)?;
    proposal.who = Some(due.who().clone());
    match (due, game.paused()) {
        (_, Some(paused)) => {
            let taken = game.answer(&paused.offer).taken.and_then(|at| paused.offer.options.get(at as usize));
            proposal.reason = taken.map_or("lets the chance go by".to_owned(), |name| format!("uses {name}"));
        }
        (Due::Reaction(_), _) => {
            let answers = game.as_mapped().map(|map| map.bot_answers()).unwrap_or_default();
            let taken = answers.iter().position(|answer| game.allows_with(common.clone(), &**answer));
            answers.iter().skip(taken.unwrap_or(0)).take(1).for_each(|answer| proposal.add(&**answer));
            proposal.reason =
                if taken == Some(0) { "takes the reaction" } else { "lets it go by" }.to_owned();
        }
        _ => propose_turn(game.clone(), common, &mut proposal)?,
    }
    Ok(proposal)
}

fn propose_turn<G: Game>(mut game: G, common: &Common, proposal: &mut Proposal) -> Done {
    game.look_about();
    let heart =
        explore(common, |play| game.clone().take_heart(play)).ok().filter(|it| !it.chances.is_empty());
    proposal.first = heart.map(|odds| format!("First a check of morale: {}", odds.in_brief()));
    let (mut common, mut dice, mut tried) = (common.clone(), ForecastDice::new(Seed(0), 0), Tried::default());
    if proposal.first.is_none() {
        game.take_heart(&mut Play::new(&mut common, &mut dice))?;
    }
    if proposal.who.as_ref().is_some_and(|who| !game.has_the_turn(who.id)) {
        "flees the fight".clone_into(&mut proposal.reason);
        return Ok(());
    }
    let mut reasons = Vec::new();
    'planning: for _ in 0..MOST_PLANS {
        let plan = game.plan(&tried)?;
        if plan.orders.is_empty() {
            tried.note_finished(plan.who);
            continue;
        }
        if !reasons.is_empty()
            && (plan.ends_turn && plan.target.is_none() || plan.who != proposal.who.as_ref().map(|it| it.id))
        {
            break;
        }
        proposal.who = plan.who.and_then(|id| game.roster().who(id).ok()).or(proposal.who.take());
        let (mut odds, mut has_rolled) = (None, false);
        for order in &plan.orders {
            // What follows a roll depends on it, so it is listed and not tried.
            if !has_rolled {
                let (before, mut play) = (game.clone(), Play::new(&mut common, &mut dice));
                play.start_trace();
                if !game.attempt(&*order.command, &mut play) {
                    tried.note_refusal(&plan, order);
                    continue 'planning;
                }
                let is_last = plan.orders.last().is_some_and(|last| std::ptr::eq(last, order));
                has_rolled =
                    order.moves_to.is_none() && (play.rolls_made() > 0 || is_last && plan.target.is_some());
                proposal.trace.go_on(play.take_trace());
                odds = has_rolled.then(|| odds_of(&before, &common, &plan, &*order.command)).flatten();
            }
            proposal.add(&*order.command);
        }
        let (caption, odds) = odds.map(|odds| worded(&odds)).unwrap_or_default();
        let is_repeated = proposal.commands.iter().tuple_windows().any(|(one, next)| one == next);
        let odds = if is_repeated && !odds.is_empty() { format!("{odds} (first roll)") } else { odds };
        let why = if plan.because.is_empty() { odds } else { plan.because.to_string() };
        reasons.push([in_words(&game, &plan), why].iter().filter(|part| !part.is_empty()).join(": "));
        (proposal.target, proposal.caption) = (plan.target, caption);
        // What follows a search depends on what it finds.
        let is_a_search = !plan.because.is_empty() && plan.orders.iter().all(|it| it.moves_to.is_some());
        if has_rolled || plan.ends_turn || is_a_search {
            break;
        }
        game.look_about();
    }
    // What leads up to an attack shows in its commands.
    let skipped = if proposal.target.is_some() { reasons.len().saturating_sub(1) } else { 0 };
    proposal.reason = reasons.into_iter().skip(skipped).dedup().join(", then ");
    Ok(())
}

fn odds_of<G: Game>(game: &G, common: &Common, plan: &Plan<G>, command: &dyn Runs<G>) -> Option<Odds> {
    let target = plan.target.filter(|id| !game.has_fallen(*id));
    let odds = explore(common, |play| {
        let mut after = game.clone();
        after.obey(command, play)?;
        play.chance(DROPS, target.is_some_and(|id| after.has_fallen(id)));
        Ok(())
    });
    odds.ok()
}

/// The figure that matters most, and the same in a few words.
fn worded(odds: &Odds) -> (String, String) {
    let drops = odds.of(DROPS);
    if drops.value() >= 0.1 {
        return (drops.to_string(), format!("{drops} {}", DROPS.label));
    }
    let chance = odds.chances.iter().find(|(outcome, chance)| *outcome != DROPS && !chance.is_impossible());
    let mean = odds.spreads.first().map(|spread| (format!("{:.1}", spread.mean()), spread.what));
    let parts = [
        chance.map(|(outcome, chance)| format!("{} {chance}", outcome.label)),
        mean.as_ref().map(|(mean, what)| format!("{mean} {what} on average")),
    ];
    let caption = chance.map(|(_, chance)| chance.to_string()).or(mean.map(|(mean, _)| mean));
    (caption.unwrap_or_default(), parts.into_iter().flatten().join(", "))
}
