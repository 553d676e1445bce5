//! Choosing where to stand and what to do there.
//!
//! Every cell in reach gets a rough score, which knows distances and no walls. The best are then scored in
//! full, until no rough score is left that could beat the best so far.

use itertools::Itertools;

use super::means::MELEE;
use super::seeking::{head_for, moving, walks_to};
use super::weighing::{Known, Scales};
use super::{Angle, Budget, FightTactics, Means, Peril, Stride, Working};
use crate::engine::bots::{Order, Plan, Tried};
use crate::engine::map::mover;
use crate::engine::{Character, Reorder};
use crate::geometry::{Compass, Flood, Footprint, Terrain};

/// The uses that are weighed from each cell, of those that look best at first.
const MOST_USES: usize = 14;
const USES_IN_FULL: usize = 3;
const CELLS_IN_FULL: (usize, usize) = (6, 48);
/// The rough score hopes for only this much of a shot to be left by cover.
const COVER: f64 = 0.7;
/// A point that is kept for next turn, beside one that is spent on an attack now.
const KEPT: f64 = 0.5;
/// A whole turn's move toward an enemy, beside a whole turn of attacks.
const PULL: f64 = 0.3;
/// Nobody moves for less than this, for each point that it costs.
const INERTIA: f64 = 0.05;
/// Whoever minds risks no more than this does not guard against what has not come yet.
const RECKLESS: f64 = 0.1;
/// The cost of staying in a fire or the like.
const HAZARD: f64 = 4.0;

/// Some means on one target, with the rough worth of each number of uses in a row.
struct Use<'a, 'g, G: FightTactics> {
    means: &'a Means<'g, G>,
    target: &'a Known<'g, G>,
    rough: Vec<f64>,
    /// The same from a flank or from behind. Nothing, for a shot or a help.
    with_an_edge: Vec<f64>,
}

/// A cell to end on. Off the map there is one, which is nowhere.
#[derive(Clone, Copy)]
struct Spot {
    at: Option<Footprint>,
    stride: Option<Stride>,
    is_hazard: bool,
}

#[derive(Clone, Copy)]
enum Act {
    Nothing,
    /// Which use and how often, and whether that is before the move.
    Use {
        which: usize,
        times: usize,
        before: bool,
    },
    Guard(usize),
}

struct Chooser<'a, 'g, G: FightTactics> {
    scales: &'a Scales<'g, G>,
    budget: Budget,
    means: &'a [Means<'g, G>],
    uses: Vec<Use<'a, 'g, G>>,
    /// The worths of the best uses from where they stand.
    from_here: Vec<(usize, Vec<f64>)>,
    /// Whom they close on, and the walk to them where a straight line would mislead.
    goal: Option<(&'a Known<'g, G>, Option<Flood>)>,
    sees_goal: bool,
    /// The worth of a point that is left for a later plan in this turn.
    spare: f64,
}

/// Nothing, if it is best to stay put and do nothing.
pub(super) fn best<G: FightTactics>(
    game: &G,
    one: &Character<G::Sheet>,
    seen: &[&Character<G::Sheet>],
    tried: &Tried,
) -> Option<Plan<G>> {
    let budget = game.budget(one);
    let mut means = game.means(one);
    means.retain(|means| means.price <= budget.points && !tried.has_used(one.id, &means.name));
    let mut strides = if tried.has_moved(one.id) { Vec::new() } else { game.strides(one) };
    strides.retain(|stride| stride.price <= budget.points);
    if means.is_empty() && strides.is_empty() {
        return None;
    }
    let scales = Scales::new(game, one, seen);
    let spots = spots(&scales, &strides);
    let chooser = Chooser::new(&scales, budget, &means, &spots);
    let mut rough = spots.iter().map(|spot| (chooser.score(spot, false).0, spot)).collect_vec();
    // Staying put is scored first, and so wins a tie.
    let mut best = (chooser.score(&spots[0], true), &spots[0]);
    rough[1..].sort_unstable_by(|a, b| {
        b.0.total_cmp(&a.0).then(a.1.at.map(|it| it.at).cmp(&b.1.at.map(|it| it.at)))
    });
    for (count, (hope, spot)) in rough[1..].iter().enumerate().take(CELLS_IN_FULL.1) {
        if count >= CELLS_IN_FULL.0 && *hope <= best.0.0 {
            break;
        }
        let score = chooser.score(spot, true);
        if score.0 > best.0.0 {
            best = (score, spot);
        }
    }
    let ((_, act), spot) = best;
    chooser.plan(spot, act).or_else(|| chooser.through_a_door().filter(|_| !strides.is_empty()))
}

/// The first is where they stand.
fn spots<G: FightTactics>(scales: &Scales<'_, G>, strides: &[Stride]) -> Vec<Spot> {
    let mut all = vec![Spot { at: scales.here, stride: None, is_hazard: false }];
    let furthest = strides.iter().map(|stride| stride.up_to).max().filter(|_| scales.here.is_some());
    let Some((mut mover, furthest)) =
        furthest.and_then(|it| Some((mover(scales.game, &scales.one.who()).ok()?, it)))
    else {
        return all;
    };
    let flood = mover.flood(furthest);
    all[0].is_hazard = mover.avoided.meets(mover.from);
    // A move takes the cheapest path, so a cell is out if that leads through a fire.
    let round_about = (!mover.avoided.is_empty() && !all[0].is_hazard && scales.safety > 0.0).then(|| {
        mover.enemies = mover.enemies.union(&mover.avoided);
        mover.flood(furthest)
    });
    for (cell, cost) in flood.iter().filter(|(cell, _)| *cell != mover.from.at) {
        let at = mover.from.moved_to(cell);
        let ways = [false, true].map(|safe| strides.iter().find(|it| it.is_safe == safe && cost <= it.up_to));
        if !mover.avoided.meets(at) && round_about.as_ref().is_none_or(|it| it.cost(cell) == Some(cost)) {
            let by = |stride: &Stride| Spot { at: Some(at), stride: Some(*stride), is_hazard: false };
            all.extend(ways.into_iter().flatten().map(by));
        }
    }
    all
}

impl<'a, 'g, G: FightTactics> Chooser<'a, 'g, G> {
    fn new(scales: &'a Scales<'g, G>, budget: Budget, means: &'a [Means<'g, G>], spots: &[Spot]) -> Self {
        let mut uses = Vec::new();
        for (means, target) in means.iter().cartesian_product(&scales.known) {
            let is_for = match means.working {
                Working::Harm(_) | Working::Area(..) => target.is_enemy,
                Working::Help(_) => !target.is_enemy,
                Working::Guard(_) => false,
            };
            let is_near = |spot: &Spot| {
                spot.price() + means.price <= budget.points
                    && scales.is_within(spot.at, target.place, means.reach)
            };
            if is_for && spots.iter().any(is_near) {
                let rough = scales.worths(means, target, scales.here, &Angle::default());
                let with_an_edge = match means.working {
                    Working::Harm(_) if means.reach <= MELEE && scales.here.is_some() => scales.worths(
                        means,
                        target,
                        scales.here,
                        &Angle { is_flanked: true, ..Angle::default() },
                    ),
                    _ => Vec::new(),
                };
                if !rough.is_empty() || !with_an_edge.is_empty() {
                    uses.push(Use { means, target, rough, with_an_edge });
                }
            }
        }
        let most = |it: &Use<'_, '_, G>| {
            let paid_for =
                |worths: &[f64]| worths[..Self::times(it.means, worths, budget.points)].last().copied();
            paid_for(&it.with_an_edge).or(paid_for(&it.rough)).unwrap_or(0.0)
        };
        uses.order_by(|it| std::cmp::Reverse((most(it) * 1000.0) as i64));
        uses.truncate(MOST_USES);
        let mut chooser = Self {
            scales,
            budget,
            means,
            uses,
            from_here: Vec::new(),
            goal: None,
            sees_goal: true,
            spare: 0.0,
        };
        chooser.from_here = chooser.in_full(scales.here, budget.points);
        let each = chooser.from_here.iter().map(|(which, worths)| (chooser.uses[*which].means, worths[0]));
        let repeatable = each.filter(|(means, _)| means.uses > 1 && means.price == 1);
        chooser.spare = G::SPARE_POINT * repeatable.map(|(_, worth)| worth).fold(0.0, f64::max);
        let distance =
            |it: &&Known<'_, G>| scales.here.zip(it.place).map(|(a, b)| scales.game.metric().distance(a, b));
        if let Some((goal, there)) =
            scales.enemies().min_by_key(distance).and_then(|it| Some((it, it.place?)))
        {
            let ground = scales.game.maps().current().map(|map| &map.ground);
            chooser.sees_goal = ground.zip(scales.here).is_none_or(|(ground, here)| ground.sees(here, there));
            let needs_a_way = chooser.from_here.is_empty() && spots.len() > 1;
            chooser.goal =
                Some((goal, needs_a_way.then(|| walks_to(scales.game, scales.one, there.at)).flatten()));
        }
        chooser
    }

    fn times(means: &Means<'_, G>, worths: &[f64], points: i32) -> usize {
        usize::try_from(points.checked_div(means.price).unwrap_or(i32::MAX)).unwrap_or(0).min(worths.len())
    }

    fn in_reach(&self, at: Option<Footprint>, points: i32) -> impl Iterator<Item = (usize, &Use<'a, 'g, G>)> {
        self.uses.iter().enumerate().filter(move |(_, it)| {
            let is_own = it.target.one.id == self.scales.one.id;
            let is_open = || self.sees_goal || self.scales.is_in_view(at, it.target);
            it.means.price <= points
                && (is_own || self.scales.is_within(at, it.target.place, it.means.reach) && is_open())
        })
    }

    fn in_full(&self, at: Option<Footprint>, points: i32) -> Vec<(usize, Vec<f64>)> {
        let worths = self.in_reach(at, points).filter_map(|(which, it)| {
            let angle = self.scales.angle(at, it.target, it.means.reach)?;
            let is_as_first_seen = angle.bearing.is_none() && at == self.scales.here;
            let worths = if is_as_first_seen {
                it.rough.clone()
            } else {
                self.scales.worths(it.means, it.target, at, &angle)
            };
            (!worths.is_empty()).then_some((which, worths))
        });
        worths.take(if at == self.scales.here { MOST_USES } else { USES_IN_FULL }).collect()
    }

    /// What a blow from there is called, if it has an edge.
    fn edge(&self, from: Option<Footprint>, it: &Use<'_, '_, G>) -> Option<&'static str> {
        match it.with_an_edge.is_empty() {
            false if self.scales.is_flanked(from, it.target) => Some("flanks"),
            false if self.scales.is_behind(from, it.target) => Some("backstabs"),
            _ => None,
        }
    }

    /// What it is worth to be left with so many points, having spent the rest.
    fn left_with(&self, points: i32) -> f64 {
        let own = &self.scales.own;
        let kept = f64::from(points.min(self.budget.kept)) * KEPT * own.harm / f64::from(own.points.max(1));
        kept - f64::from(self.budget.points - points) * self.budget.strain
    }

    /// A plan holds one kind of act, and the next plan can spend what it leaves.
    fn left_after_acting(&self, points: i32) -> f64 {
        self.left_with(points) + f64::from(points) * self.spare
    }

    /// The best act with so many points, after a move.
    fn best_act(&self, at: Option<Footprint>, points: i32, peril: &Peril, is_full: bool) -> (f64, Act) {
        let mut best = (self.left_with(points), Act::Nothing);
        let mut weigh = |which: usize, worths: &[f64], from: Option<Footprint>, before: bool| {
            let means = self.uses[which].means;
            let risk =
                if means.provokes { self.scales.provoked_by_acting(from) * self.scales.safety } else { 0.0 };
            for (times, worth) in (1..=Self::times(means, worths, points)).zip(worths) {
                let score = worth - risk + self.left_after_acting(points - means.price * times as i32);
                if score > best.0 {
                    best = (score, Act::Use { which, times, before });
                }
            }
        };
        self.from_here.iter().for_each(|(which, worths)| weigh(*which, worths, self.scales.here, true));
        match is_full {
            _ if at == self.scales.here => {}
            true => {
                self.in_full(at, points).iter().for_each(|(which, worths)| weigh(*which, worths, at, false))
            }
            false => self.in_reach(at, points).for_each(|(which, it)| {
                let has_an_edge = self.edge(at, it).is_some();
                weigh(which, if has_an_edge { &it.with_an_edge } else { &it.rough }, at, false);
            }),
        }
        let peril = if self.scales.safety > RECKLESS || peril.is_engaged { peril } else { &Peril::default() };
        for (which, means) in self.means.iter().enumerate().filter(|(_, means)| means.price <= points) {
            let Working::Guard(worth) = &means.working else { continue };
            let worth = worth(peril) - means.waste;
            let score = worth + self.left_after_acting(points - means.price);
            if worth > 0.0 && score > best.0 {
                best = (score, Act::Guard(which));
            }
        }
        best
    }

    /// The cost of being as far as this from where they could attack.
    fn pull(&self, at: Option<Footprint>) -> f64 {
        let Scales { game, own, eagerness, .. } = self.scales;
        let Some((at, (goal, walks))) = at.zip(self.goal.as_ref()) else { return 0.0 };
        let straight = goal.place.map(|there| game.metric().distance(at, there)).unwrap_or_default();
        let walk = walks.as_ref().and_then(|walks| walks.cost(at.at)).unwrap_or(straight);
        let gap = walk.0.saturating_sub(if self.sees_goal { own.reach.0 } else { 0 });
        let pace = f64::from(own.stride.0.max(1)) * f64::from(own.points.max(1));
        // What a point would be worth if it were kept must not hold them back for ever.
        let is_restless = self.scales.safety == 0.0 || self.budget.kept == 0;
        let pull = if is_restless { PULL + KEPT } else { PULL } * own.harm.max(1.0);
        eagerness * (pull + self.budget.strain * f64::from(own.points)) * f64::from(gap) / pace
    }

    fn is_by_cover(&self, at: Footprint) -> bool {
        let Some(map) = self.scales.game.maps().current() else { return false };
        let gives_cover = |terrain| {
            matches!(terrain, Terrain::PartialCover | Terrain::HeavyCover | Terrain::Wall | Terrain::Tree)
        };
        let mut beside = [Compass::North, Compass::East, Compass::South, Compass::West]
            .into_iter()
            .filter_map(|way| at.at.step(way));
        beside.any(|cell| map.ground.contains(cell) && gives_cover(map.ground.terrain(cell)))
    }

    fn score(&self, spot: &Spot, is_full: bool) -> (f64, Act) {
        let scales = self.scales;
        let (peril, minded) = scales.peril(spot.at, &|from| match spot.at {
            Some(at) if is_full => scales.past_cover(from, at),
            Some(at) if self.is_by_cover(at) => COVER,
            _ => 1.0,
        });
        let provoked =
            spot.stride.filter(|it| !it.is_safe).map_or(0.0, |_| scales.provoked_by_moving(spot.at));
        let peril = Peril { is_sought: spot.stride.is_some(), ..peril };
        let (gain, act) = self.best_act(spot.at, self.budget.points - spot.price(), &peril, is_full);
        let inertia = spot.stride.map_or(0.0, |stride| INERTIA * f64::from(stride.price.max(1)));
        let hazard = if spot.is_hazard { HAZARD } else { 0.0 };
        (gain - scales.safety * (minded + provoked) - self.pull(spot.at) - inertia - hazard, act)
    }

    fn plan(&self, spot: &Spot, act: Act) -> Option<Plan<G>> {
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
                let peril = self.scales.peril(spot.at, &|_| 1.0).0;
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

    fn reason_to_move(&self, spot: &Spot) -> Plan<G> {
        let Scales { one, here, .. } = self.scales;
        let peril = |at: Option<Footprint>| {
            self.scales.peril(at, &|from| at.map_or(1.0, |at| self.scales.past_cover(from, at))).0
        };
        match &self.goal {
            Some((goal, _)) if self.pull(spot.at) < self.pull(*here) => {
                let why = if peril(spot.at).harm > 0.0 {
                    "too far to strike this turn"
                } else {
                    "stops short of any blow"
                };
                Plan::new(one.id, format!("closes on {}", goal.one.name)).because(why)
            }
            _ if peril(spot.at).from_afar < peril(*here).from_afar => {
                Plan::new(one.id, "gets out of the line of fire")
            }
            _ => Plan::new(one.id, "falls back").because("fewer blows can land there"),
        }
    }

    /// For someone who can get no nearer, because the way is shut.
    fn through_a_door(&self) -> Option<Plan<G>> {
        let Scales { game, one, here, .. } = self.scales;
        let goal = self.goal.as_ref().filter(|_| self.from_here.is_empty() && self.pull(*here) > 0.0)?.0;
        let order =
            head_for(*game, one, goal.place?.at).filter(|order| order.moves_to == here.map(|it| it.at))?;
        Some(Plan { orders: vec![order], ..Plan::new(one.id, "opens the door") })
    }
}

impl Spot {
    fn price(&self) -> i32 {
        self.stride.map_or(0, |stride| stride.price)
    }
}
