//! What a choice cost beside the best on offer, read from the states before and after it.

use super::Advisor;
use super::screen::declared;
use super::solver::Plan;
use crate::engine::Regret;
use crate::games::engines::commands::Act;
use crate::games::engines::placing::shown;
use crate::games::engines::{Engines, Phase};

/// Less than this would be shown as nothing.
const NOTICED: f64 = 0.05;

pub fn regret(before: &Engines, after: &Engines) -> Option<Regret> {
    let (was, now, engine) = (before.problem().ok()?, after.problem.as_ref()?, before.active().ok()?);
    let (advisor, sheet) = (Advisor::of(before).ok()?, after.roster.sheet(engine.id).ok()?);
    let (passed, boon) = (now.turns.get() == was.turns.get() + 1, sheet.boon != engine.sheet.boon);
    let (cost, what) = match before.phase() {
        Phase::Ready if !now.hand.is_empty() || passed && boon => {
            let power = sheet.power != engine.sheet.power;
            let without_a_deed = before.pool(&Act { power, boon, ..Act::default() }).ok()?.total();
            let plan = Plan { power, boon, deed: now.hand.len() as i32 > without_a_deed };
            // In the printed game a deed is the GM's to grant, so it is not held against anyone.
            let open = advisor.plans().into_iter().map(|other| match before.running() {
                Some(_) => other.choice,
                None if other.choice.boon && now.hand.is_empty() => other.choice,
                None => Plan { deed: plan.deed, ..other.choice },
            });
            let rate = |plan| advisor.rate_plan(plan, advisor.roller(&engine.sheet));
            let best = open.map(rate).min_by(|a, b| a.cost().total_cmp(&b.cost()))?;
            let (chosen, better) = (declared(plan, &engine.sheet), declared(best.choice, &engine.sheet));
            (rate(plan).cost() - best.cost(), format!("chose {chosen}; {better} was better"))
        }
        Phase::Placing if passed => {
            let laid = now.laid.get(was.laid.len()..)?;
            let best = advisor.placements().into_iter().next()?;
            let turns = laid.last().map(|_| advisor.laying(laid))?;
            (turns - best.turns, format!("laid {}; {} was better", shown(laid), shown(&best.choice.dice)))
        }
        Phase::Setback if passed => {
            let reroll = advisor.reroll()?;
            (
                advisor.held() - reroll.cost(),
                format!("faltered; rerolling {} was better", shown(&reroll.choice)),
            )
        }
        Phase::Placing | Phase::Setback if boon && now.hand != was.hand => {
            (advisor.reroll()?.cost() - advisor.held(), "was Tough; keeping the Boon was better".to_owned())
        }
        _ => return None,
    };
    let when = format!(
        "Problem {}, Turn {}, at Speed {} with {} to go",
        before.overcome.len() + 1,
        was.turns.get() + 1,
        was.speed,
        was.spaces()
    );
    let told = format!("{cost:>4.1} Turns  {} {what}\n{:12}{when}", engine.name, "");
    (cost >= NOTICED).then_some(Regret { cost, told })
}
