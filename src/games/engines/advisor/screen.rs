//! Advice in words, added to the prompt.

use super::solver::Plan;
use super::{Advice, Advisor, Rated};
use crate::engine::text::{all_of, capital, counted};
use crate::engine::{Action, Choice, Draft, Focus, Prompt, Rich, Sought, Tone};
use crate::games::engines::commands::{Act, Reroll};
use crate::games::engines::engine::Engine;
use crate::games::engines::placing::{Face, Placement};
use crate::games::engines::prompt::{laying, rolling, written};
use crate::games::engines::tables::TABLES;
use crate::games::engines::{Engines, Phase};

pub fn advise(game: &Engines, focus: &Focus, prompt: &mut Prompt) {
    if game.advice != Advice::On || game.active().is_err() {
        return;
    }
    match (Advisor::of(game), game.phase()) {
        (Err(why), _) => prompt.lines.push(Rich::new().faint(why)),
        (Ok(advisor), Phase::Ready) => advisor.before_the_roll(focus, prompt),
        (Ok(advisor), phase) => {
            if phase == Phase::Placing {
                advisor.rank_placements(prompt);
            }
            advisor.on_being_tough(prompt);
        }
    }
}

fn starred(text: impl std::fmt::Display) -> Rich {
    Rich::new().accent("★ ").plain(text)
}

/// "Flame and a deed"
pub fn declared(plan: Plan, engine: &Engine) -> String {
    let (power, boon) = (TABLES.power(engine.kind).as_str(), TABLES.boon(engine.colour).as_str());
    let parts = [(plan.power, power), (plan.boon, boon), (plan.deed, "a deed")];
    match all_of(parts.into_iter().filter(|(claimed, _)| *claimed).map(|(_, name)| name)) {
        none if none.is_empty() => "a plain roll".to_owned(),
        some => some,
    }
}

impl Plan {
    pub fn act(self, game: &Engines) -> Act {
        let deed_name = game.deed_on_offer().filter(|_| self.deed).map(Sought::new);
        Act { power: self.power, deed: self.deed, boon: self.boon, dice: None, deed_name }
    }
}

impl Advisor<'_> {
    fn before_the_roll(&self, focus: &Focus, prompt: &mut Prompt) {
        let plans = self.plans();
        let plain = plans.iter().find(|plan| plan.choice == Plan::default());
        let Some((best, plain)) = plans.first().zip(plain) else { return };
        let advice = match plans.get(1) {
            _ if best.choice != Plan::default() => {
                format!(
                    "Use {}: {:.1} Turns, not {:.1}",
                    declared(best.choice, self.engine),
                    best.turns,
                    plain.turns
                )
            }
            Some(next) => {
                format!(
                    "Keep {} for later: {:.1} Turns to go",
                    declared(next.choice, self.engine),
                    best.turns
                )
            }
            None => format!("Roll: {:.1} Turns to go", best.turns),
        };
        // There is room for two lines. The pool's sum gives way, since the log has it too.
        if prompt.lines.len() > 1 {
            prompt.lines.pop();
        }
        prompt.lines.push(starred(advice));
        if !focus.toggled.is_empty() {
            return;
        }
        let act = best.choice.act(self.game);
        match prompt.choices.iter().position(|choice| choice.action == Action::Run(Draft::of(&act))) {
            Some(listed) => prompt.first = listed,
            None => prompt.choices.insert(0, rolling(self.game, "do it", starred("As advised"), &act)),
        }
    }

    fn rank_placements(&self, prompt: &mut Prompt) {
        let all = self.placements();
        let Some(best) = all.first() else { return };
        let width = all.iter().map(|one| written(&one.choice.dice).len()).max().unwrap_or(0).max(4) + 1;
        let row = |(rank, one): (usize, &Rated<Placement>)| {
            let (dice, tone) = (&one.choice.dice, if rank == 0 { Tone::Strong } else { Tone::Plain });
            let label = Rich::new().toned(tone, written(dice)).pad_to(width);
            let label = label.toned(tone, format!("{:>5.1}  ", one.turns - 1.0));
            let label =
                label.toned(if rank == 0 { Tone::Good } else { Tone::Faint }, self.why(one, best, &all));
            let choice = laying(dice, label);
            let unranked = prompt.choices.iter().find(|it| it.lays == choice.lays);
            Choice { outlook: unranked.map(|it| it.outlook.clone()).unwrap_or_default(), ..choice }
        };
        let ranked = all.iter().enumerate().map(row).collect();
        let unranked = std::mem::replace(&mut prompt.choices, ranked);
        let tough = unranked.into_iter().find(|choice| matches!(choice.action, Action::Form(..)));
        if let Some(tough) = tough {
            prompt.choices.insert(prompt.choices.len().min(2), tough);
        }
        let unit =
            if self.game.layout().is_some() { "Turns, net of marks" } else { "Turns to go, on average" };
        prompt.heading = Rich::new().faint("lay").pad_to(width).faint(format!("{unit}; best first"));
    }

    pub fn why(&self, one: &Rated<Placement>, best: &Rated<Placement>, all: &[Rated<Placement>]) -> String {
        let end = |one: &Rated<Placement>| one.choice.dice.last().copied().unwrap_or(self.spot.speed);
        let (speed, laid, best_laid) = (end(one), one.choice.dice.len(), best.choice.dice.len());
        let fastest = all.iter().map(end).max().unwrap_or(speed);
        let triumphs = |dice| dice >= self.terms.rules.triumph;
        let brings = |one: &Rated<Placement>| {
            self.terms.rules.pay(self.spot.left, self.spot.speed, &one.choice.dice).shown()
        };
        let is_marked = self.game.layout().is_some();
        match self.spot.left - laid {
            0 if !brings(one).is_empty() => format!("finishes, {}", brings(one)),
            _ if !brings(one).is_empty() => brings(one).to_string(),
            1.. if is_marked && all.len() > 1 && one.choice != best.choice && !brings(best).is_empty() => {
                "sets off no mark".to_owned()
            }
            1.. if is_marked
                && one.choice == best.choice
                && all.iter().any(|other| other.choice.dice.len() > laid) =>
            {
                "stops short, for later".to_owned()
            }
            0 if speed == Face::MAX => "finishes, and earns a die".to_owned(),
            0 => "finishes the Problem".to_owned(),
            _ if all.len() == 1 => "all that fits".to_owned(),
            left if one.choice == best.choice => match speed {
                _ if speed < fastest => {
                    let verb = if speed == self.spot.speed { "stay" } else { "stop" };
                    match is_costly(fastest) {
                        true => format!("{verb} at {speed}: a falter at {fastest} hurts"),
                        false => format!("{verb} at {speed}: more room to climb"),
                    }
                }
                _ if all.iter().all(|other| end(other) == speed) => "the most that fits".to_owned(),
                _ if left <= TABLES.dice_for_a_triumph => format!("only {left} to go: hurry"),
                _ if triumphs(laid) => format!("a triumph is worth Speed {speed}"),
                _ => format!("the dice are worth Speed {speed}"),
            },
            _ if best_laid == self.spot.left => "does not finish".to_owned(),
            _ if !one.choice.fullest => "leaves out dice that fit".to_owned(),
            _ if speed > end(best) && is_costly(speed) => format!("faltering at {speed} is costly"),
            _ if speed > end(best) => "leaves less room to climb".to_owned(),
            _ if triumphs(best_laid) && !triumphs(laid) => "gives up a triumph".to_owned(),
            _ => format!("safer, but {} fewer", counted(best_laid.saturating_sub(laid), "die", "dice")),
        }
    }

    fn on_being_tough(&self, prompt: &mut Prompt) {
        let Some(reroll) = self.reroll() else { return };
        let (saved, boon) = (self.held() - reroll.turns, capital(TABLES.boon(self.engine.colour)));
        if self.is_worth(&reroll) {
            let label = starred(format!("Reroll {}", written(&reroll.choice))).pad_to(20);
            let label = label.good(format!(" saves {saved:.1} Turns"));
            prompt.choices.insert(0, Choice::run("reroll", label, &Reroll::of(&reroll.choice)));
        } else if saved >= 0.05 {
            prompt.lines.push(starred(format!("Keep {boon}: a reroll saves only {saved:.1} Turns")));
        } else {
            prompt.lines.push(starred(format!("Keep {boon}: a reroll gains nothing")));
        }
    }
}

/// From Speed 5 a Setback's damage is rolled.
fn is_costly(speed: Face) -> bool {
    !TABLES.at(speed).damage.first_dice().is_empty()
}
