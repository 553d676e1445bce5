//! From a choice to its commands, and the reason that is given for it.

use itertools::Itertools;

use super::scoring::{Act, Chooser, Use};
use super::seeking::{head_for, moving};
use super::spots::Spot;
use super::weighing::{Scales, Vantage};
use super::{FightTactics, Means, Peril, Working};
use crate::engine::bots::{Order, Plan};

impl<G: FightTactics> Chooser<'_, '_, G> {
    pub fn plan(&self, spot: &Spot<'_>, act: Act) -> Option<Plan<G>> {
        let Scales { game, one, .. } = self.scales;
        let step =
            spot.at.zip(spot.stride).and_then(|(at, stride)| moving(*game, one.id, at.at, stride.gait));
        let orders = |means: &Means<'_, G>, target, times| {
            let commands = (0..times).flat_map(|_| (means.commands)(target));
            commands.map(|command| Order { command, moves_to: None }).collect_vec()
        };
        Some(match act {
            Act::Nothing => Plan { orders: vec![step?], ..self.reason_to_move(spot) },
            Act::Guard(which) => {
                let means = &self.means[which];
                let orders = step.into_iter().chain(orders(means, one, 1)).collect();
                let peril = self.scales.peril(&self.scales.vantage(spot.at), |_| 1.0).0;
                let why = match &means.working {
                    Working::Guard(worth) if worth(&peril) <= worth(&Peril::default()) => "",
                    _ if peril.is_engaged => "an enemy is beside them",
                    _ if peril.is_charged => "an enemy can reach them next turn",
                    _ => "they are open to attack",
                };
                Plan { orders, ..Plan::new(one.id, means.does).with(means.name.clone()).because(why) }
            }
            Act::Use { which, times, before } => {
                let Use { means, target, .. } = self.uses[which];
                let from = if before { self.scales.here } else { spot.at };
                let mut orders = orders(means, target.one, times);
                let at = if before { orders.len() } else { 0 };
                orders.splice(at..at, step);
                let plan = Plan::new(one.id, self.edge(from, &self.uses[which]).unwrap_or(means.does));
                Plan { orders, ..plan.at(target.one.id).with(means.name.clone()) }
            }
        })
    }

    fn reason_to_move(&self, spot: &Spot<'_>) -> Plan<G> {
        let (one, here, there) = (self.scales.one, &self.here, &self.scales.vantage(spot.at));
        let peril = |to: &Vantage| {
            self.scales.peril(to, |from| to.at.map_or(1.0, |at| self.scales.past_cover(from, at))).0
        };
        match &self.goal {
            Some((goal, _)) if self.pull(there.at) < self.pull(here.at) => {
                let why = if peril(there).harm > 0.0 {
                    "too far to strike this turn"
                } else {
                    "stops short of any blow"
                };
                Plan::new(one.id, format!("closes on {}", goal.one.name)).because(why)
            }
            _ if peril(there).from_afar < peril(here).from_afar => {
                Plan::new(one.id, "gets out of the line of fire")
            }
            _ => Plan::new(one.id, "falls back").because("fewer blows can land there"),
        }
    }

    /// For someone who can get no nearer, because the way is shut.
    pub fn through_a_door(&self) -> Option<Plan<G>> {
        let Scales { game, one, here, .. } = self.scales;
        game.maps().current().filter(|map| map.ground.has_a_shut_door())?;
        let goal = self.goal.as_ref().filter(|_| self.from_here.is_empty() && self.pull(*here) > 0.0)?.0;
        let order =
            head_for(*game, one, goal.place?.at).filter(|order| order.moves_to == here.map(|it| it.at))?;
        Some(Plan { orders: vec![order], ..Plan::new(one.id, "opens the door") })
    }
}
