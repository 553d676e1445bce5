//! What a use of some means is worth, and what a cell risks, in HP.

use std::cell::{OnceCell, RefCell};

use smallvec::SmallVec;

use super::knowledge::{place, quiet_rounds};
use super::means::MELEE;
use super::{Angle, Expected, FightTactics, Means, Menace, Peril, Working, fighters, temperament};
use crate::engine::bots::Leanings;
use crate::engine::fight::Status;
use crate::engine::map::{Trigger, bearing_between};
use crate::engine::{Character, Gauge};
use crate::geometry::{Apart, CellSet, Footprint, HalfCells, Metric, flanks};

/// How many of their turns it is worth to take someone out, or to bring them back.
const TURNS_OF_A_LIFE: f64 = 1.5;
/// Harm to a friend counts this much more than harm to an enemy.
const FRIENDLY_FIRE: f64 = 2.0;
/// What is left of a shot at someone behind each grade of cover. A wall can be walked round.
const PAST_COVER: [f64; 4] = [1.0, 0.8, 0.6, BEST_COVER];
pub const BEST_COVER: f64 = 0.5;
/// After this many rounds with nobody hurt they stop minding risks, or two careful sides would wait for ever.
const PATIENCE: f64 = 2.0;
/// The same comes on between these rounds, whoever is being hurt.
const LONG_FIGHT: (f64, f64) = (3.0, 8.0);
/// How much more eager they are, and less careful, when the enemy has the better of it from afar.
const OUTSHOT: f64 = 2.0;

/// From 1, while they can afford to wait for the enemy, down to 0.
pub(super) fn patience<G: FightTactics>(game: &G) -> f64 {
    let round = f64::from(game.fight().map_or(0, |fight| fight.round()));
    let late = (round - LONG_FIGHT.0) / (LONG_FIGHT.1 - LONG_FIGHT.0);
    (1.0 - late.max(f64::from(quiet_rounds(game)) / PATIENCE)).max(0.0)
}

/// A guard stays where it is until one of its side is hurt.
pub fn holds_ground<G: FightTactics>(game: &G, one: &Character<G::Sheet>) -> bool {
    let mut side = fighters(game).filter(|other| game.side(other) == game.side(one));
    temperament(game, one).leanings().eagerness == 0.0
        && side.all(|other| game.hp(other).now >= game.hp(other).most)
}

/// Of one use, of two in a row, and so on while each adds something.
pub type Worths = SmallVec<[f64; 4]>;

/// Those of one use as they were last worked out, since most cells promise the same of it.
#[derive(Default)]
pub struct LatestWorths(RefCell<Option<(Expected, Worths)>>);

/// A place, with how each enemy stands to it. Nothing, for whoever is off the map.
#[derive(Clone, Default)]
pub struct Vantage {
    pub at: Option<Footprint>,
    enemies: SmallVec<[Option<Apart>; 8]>,
}

/// Someone whom the one who acts knows of.
pub struct Known<'g, G: FightTactics> {
    pub one: &'g Character<G::Sheet>,
    /// Their place among the known.
    number: usize,
    pub place: Option<Footprint>,
    pub is_enemy: bool,
    pub is_up: bool,
    hp: Gauge,
    pub menace: Menace,
    /// What a point of damage to them is worth.
    weight: f64,
    /// The most that an enemy could do to any of the others.
    elsewhere: f64,
    /// The reach of a reaction that they have ready for a move, which would have to leave it or to enter it.
    on_leaving: Option<HalfCells>,
    on_entering: Option<HalfCells>,
    on_acting: Option<HalfCells>,
    view: OnceCell<CellSet>,
    pub blast: Option<HalfCells>,
}

/// In each of these, whoever is off the map is in reach.
impl<G: FightTactics> Known<'_, G> {
    /// The harm of their reaction to a move that ends so far from them.
    #[inline]
    pub fn blow_for_moving(&self, apart: Option<Apart>) -> f64 {
        let reaches = |reach| apart.is_none_or(|apart| apart.is_within(reach));
        let is_set_off =
            self.on_leaving.is_some_and(|reach| !reaches(reach)) || self.on_entering.is_some_and(reaches);
        if is_set_off { self.menace.blow } else { 0.0 }
    }

    /// The same for an act that provokes.
    #[inline]
    pub fn blow_for_acting(&self, apart: Option<Apart>) -> f64 {
        let is_set_off = self.on_acting.is_some_and(|reach| apart.is_none_or(|apart| apart.is_within(reach)));
        if is_set_off { self.menace.blow } else { 0.0 }
    }

    /// The distances past which they threaten something else.
    pub fn limits(&self) -> SmallVec<[HalfCells; 24]> {
        let mut all = SmallVec::from_slice(&[Apart::NEIGHBOUR]);
        if self.is_enemy {
            self.menace.limits().for_each(|limit| all.push(limit));
            [self.on_leaving, self.on_entering, self.on_acting]
                .into_iter()
                .flatten()
                .for_each(|it| all.push(it));
        }
        all
    }
}

/// How things stand for the one who acts.
pub struct Scales<'g, G: FightTactics> {
    pub game: &'g G,
    pub one: &'g Character<G::Sheet>,
    pub here: Option<Footprint>,
    pub leanings: &'static Leanings,
    pub safety: f64,
    pub eagerness: f64,
    /// Their own, against the first enemy in sight.
    pub own: Menace,
    /// The enemies, and then the friends, themselves included.
    pub known: Vec<Known<'g, G>>,
    /// The share of the harm to them that they mind even when a friend would take it otherwise.
    self_regard: f64,
    pub metric: Metric,
    enemy_count: usize,
    /// How many of their side are up, and at least 1.
    band: f64,
}

impl<'g, G: FightTactics> Scales<'g, G> {
    pub fn new(game: &'g G, one: &'g Character<G::Sheet>, seen: &[&'g Character<G::Sheet>]) -> Self {
        let (side, leanings, hp) = (game.side(one), temperament(game, one).leanings(), game.hp(one));
        let friends =
            fighters(game).filter(|other| game.side(other) == side && game.status(other) != Status::Dead);
        let here = place(game, one.id);
        let metric = game.metric();
        let known = |(number, other): (usize, &'g Character<G::Sheet>)| {
            let (is_enemy, there) = (number < seen.len(), place(game, other.id));
            let threat = |trigger| {
                (is_enemy && here.is_some() && !one.hidden)
                    .then(|| Some(game.threat(other, one, trigger)?.reach))?
            };
            let reaches = |reach: &HalfCells| {
                here.zip(there).is_none_or(|(here, there)| metric.within(here, there, *reach))
            };
            Known {
                one: other,
                number,
                place: there,
                is_enemy,
                is_up: game.status(other) == Status::Up,
                hp: game.hp(other),
                menace: game.menace(other, if is_enemy { one } else { seen.first().copied().unwrap_or(one) }),
                weight: 1.0,
                elsewhere: 0.0,
                view: OnceCell::new(),
                blast: is_enemy.then(|| game.blast(other)).flatten(),
                on_leaving: threat(Trigger::Leaving).filter(reaches),
                on_entering: threat(Trigger::Entering).filter(|reach| !reaches(reach)),
                on_acting: threat(Trigger::Acting),
            }
        };
        let mut all = Vec::with_capacity(game.fight().map_or(0, |fight| fight.order.len()));
        all.extend(seen.iter().copied().chain(friends).enumerate().map(known));
        let (enemies, friends) = all.split_at_mut(seen.len());
        let danger = |it: &Known<'_, G>| (it.menace.harm + 1.0) / f64::from(it.hp.now.max(1));
        let usual = enemies.iter().map(danger).sum::<f64>() / enemies.len().max(1) as f64;
        let fire = |side: &[Known<'_, G>]| -> f64 {
            side.iter().filter(|it| it.is_up && it.menace.is_ranged()).map(|it| it.menace.harm).sum()
        };
        let haste = if fire(enemies) > 1.25 * fire(friends) { OUTSHOT } else { 1.0 };
        for enemy in enemies {
            enemy.weight = (danger(enemy) / usual).clamp(0.3, 3.0).powf(leanings.focus * 0.6);
            let others = friends.iter().filter(|friend| friend.is_up && friend.one.id != one.id);
            let distances =
                others.filter_map(|friend| Some(game.metric().distance(friend.place?, enemy.place?)));
            enemy.elsewhere = distances.min().map_or(0.0, |distance| enemy.menace.at(distance));
        }
        let own = friends.iter().find(|it| it.one.id == one.id).map(|it| it.menace).unwrap_or_default();
        let (patience, haste) = (patience(game), if own.is_ranged() { 1.0 } else { haste });
        let eagerness = if leanings.eagerness > 0.0 { leanings.eagerness } else { 0.5 };
        Self {
            own,
            safety: leanings.safety * patience / haste,
            eagerness: if holds_ground(game, one) { 0.0 } else { eagerness * haste },
            self_regard: 0.15 + 0.35 * (1.0 - f64::from(hp.now) / f64::from(hp.most.max(1))).clamp(0.0, 1.0),
            metric,
            enemy_count: seen.len(),
            band: all.iter().filter(|it| !it.is_enemy && it.is_up).count().max(1) as f64,
            known: all,
            game,
            one,
            here,
            leanings,
        }
    }

    pub fn enemies(&self) -> impl Iterator<Item = &Known<'g, G>> {
        self.known[..self.enemy_count].iter()
    }

    pub fn vantage(&self, at: Option<Footprint>) -> Vantage {
        let mut vantage = Vantage::default();
        self.shift(&mut vantage, at);
        vantage
    }

    /// Many places are looked at for each plan, so they take turns with one vantage.
    #[inline]
    pub fn shift(&self, vantage: &mut Vantage, at: Option<Footprint>) {
        vantage.at = at;
        vantage.enemies.resize(self.enemy_count, None);
        for (apart, enemy) in vantage.enemies.iter_mut().zip(self.enemies()) {
            *apart = at.zip(enemy.place).map(|(at, there)| self.metric.apart(at, there));
        }
    }

    #[inline]
    fn apart(&self, from: &Vantage, other: &Known<'_, G>) -> Option<Apart> {
        let of_a_friend = || from.at.zip(other.place).map(|(at, there)| self.metric.apart(at, there));
        from.enemies.get(other.number).copied().unwrap_or_else(of_a_friend)
    }

    /// With no regard to walls.
    #[inline]
    pub fn reaches(&self, from: &Vantage, other: &Known<'_, G>, reach: HalfCells) -> bool {
        self.apart(from, other).is_none_or(|apart| apart.is_within(reach))
    }

    /// The others of their side who are up.
    pub fn friends(&self) -> impl Iterator<Item = &Known<'g, G>> {
        self.known[self.enemy_count..].iter().filter(|it| it.is_up && it.one.id != self.one.id)
    }

    /// With no regard to walls.
    fn is_within(&self, from: Option<Footprint>, to: Option<Footprint>, reach: HalfCells) -> bool {
        from.zip(to).is_none_or(|(from, to)| self.metric.within(from, to, reach))
    }

    pub fn is_flanked(&self, from: Option<Footprint>, target: &Known<'_, G>) -> bool {
        let Some((from, to)) = from.zip(target.place).filter(|(from, to)| from.touches(*to)) else {
            return false;
        };
        self.friends().filter_map(|it| it.place).any(|there| there.touches(to) && flanks(from, there, to))
    }

    /// In a game where people face some way, and near enough for a blow.
    pub fn is_behind(&self, from: Option<Footprint>, target: &Known<'_, G>) -> bool {
        let off_facing = || {
            let (from, to) = from.zip(target.place)?;
            let facing = self.game.maps().current()?.stance(target.one.id)?.facing;
            Some(to.direction_to(from)?.eighths_to(facing))
        };
        G::HAS_FACING && self.is_within(from, target.place, MELEE) && off_facing() >= Some(3)
    }

    /// It costs a whole field of view, the first time that it is asked of someone.
    pub fn is_in_view(&self, from: Option<Footprint>, target: &Known<'_, G>) -> bool {
        let Some(((from, to), map)) = from.zip(target.place).zip(self.game.maps().current()) else {
            return true;
        };
        target
            .view
            .get_or_init(|| map.ground.field_of_view(to, self.game.metric(), HalfCells::UNLIMITED))
            .meets(from)
    }

    fn is_engaged(&self, at: Option<Footprint>) -> bool {
        self.enemies().any(|enemy| at.zip(enemy.place).is_some_and(|(at, there)| at.touches(there)))
    }

    pub fn angle(&self, from: Option<Footprint>, target: &Known<'_, G>) -> Angle {
        let ends = from.zip(target.place).filter(|_| target.one.id != self.one.id);
        Angle {
            bearing: ends.and_then(|ends| bearing_between(self.game, ends, target.one.id)),
            is_flanked: self.is_flanked(from, target),
            is_engaged: self.is_engaged(from),
        }
    }

    pub fn worths(
        &self,
        means: &Means<'_, G>,
        target: &Known<'_, G>,
        from: Option<Footprint>,
        angle: &Angle,
        latest: &LatestWorths,
    ) -> Worths {
        let after = |uses: i32, each: &[(&Known<'_, G>, Expected)]| -> f64 {
            let worth = |(other, expected): &(&Known<'_, G>, Expected)| match (&means.working, other.is_enemy)
            {
                (Working::Help(_), _) => self.help(other, expected, uses),
                (_, true) => self.harm(other, expected, uses, means.falloff),
                (_, false) => -FRIENDLY_FIRE * self.harm(other, expected, uses, 0.0),
            };
            each.iter().map(worth).sum::<f64>() - means.waste * f64::from(uses)
        };
        let in_a_row = |each: &[(&Known<'_, G>, Expected)]| {
            let mut all = Worths::new();
            for uses in 1..means.uses.min(8) + 1 {
                match after(uses, each) {
                    worth if worth > all.last().copied().unwrap_or(0.0) => all.push(worth),
                    _ => break,
                }
            }
            all
        };
        match &means.working {
            Working::Harm(expect) | Working::Help(expect) => {
                let (Some(expected), mut latest) = (expect(target.one, angle), latest.0.borrow_mut()) else {
                    return Worths::new();
                };
                latest.take_if(|(earlier, _)| *earlier != expected);
                Worths::from_slice(
                    &latest.get_or_insert_with(|| (expected, in_a_row(&[(target, expected)]))).1,
                )
            }
            Working::Area(expect, covers) => {
                let cells = from.zip(target.place).map(|(from, to)| covers(from, to).unwrap_or_default());
                let is_caught = |other: &&Known<'_, G>| match &cells {
                    Some(cells) if other.one.id == self.one.id => from.is_some_and(|at| cells.meets(at)),
                    Some(cells) => other.place.is_some_and(|there| cells.meets(there)),
                    None => other.one.id == target.one.id,
                };
                let caught = self.known.iter().filter(is_caught);
                let each = caught.filter_map(|other| Some((other, expect(other.one, &Angle::default())?)));
                in_a_row(&each.collect::<SmallVec<[_; 4]>>())
            }
            Working::Guard(_) => Worths::new(),
        }
    }

    /// Damage is taken to be spread evenly between its ends, and that of several hits to be their sum.
    fn harm(&self, target: &Known<'_, G>, expected: &Expected, uses: i32, falloff: f64) -> f64 {
        let hp = f64::from(target.hp.now.max(1));
        let mut hits = [0.0; 9];
        hits[0] = 1.0;
        for earlier in 0..uses {
            let chance = (expected.chance - falloff * f64::from(earlier)).clamp(0.05 * expected.chance, 1.0);
            for count in (0..earlier as usize + 1).rev() {
                hits[count + 1] += hits[count] * chance;
                hits[count] *= 1.0 - chance;
            }
        }
        let after = |count: f64| {
            let (mean, spread) = (
                count * (expected.least + expected.most) / 2.0,
                count.sqrt() * (expected.most - expected.least + 1.0),
            );
            let drops = ((mean - hp + 0.5) / spread + 0.5).clamp(0.0, 1.0);
            let turns = drops * TURNS_OF_A_LIFE * (0.3 + 0.7 * self.leanings.focus)
                + (1.0 - drops) * expected.besides;
            mean.clamp(0.0, hp) * target.weight + turns * target.menace.harm.max(1.0)
        };
        (1..uses + 1).zip(&hits[1..]).map(|(count, chance)| chance * after(count.into())).sum()
    }

    fn help(&self, friend: &Known<'_, G>, expected: &Expected, uses: i32) -> f64 {
        let hp = friend.hp;
        let missing = f64::from(hp.most) - f64::from(hp.now.max(0));
        let healed = (f64::from(uses) * (expected.least + expected.most) / 2.0).clamp(0.0, missing.max(0.0));
        let raised = if !friend.is_up && healed > 0.0 { TURNS_OF_A_LIFE } else { 0.0 };
        let need = 0.2 + (missing / f64::from(hp.most.max(1))).powi(2);
        self.leanings.care
            * expected.chance
            * (healed * need + (raised + expected.besides) * friend.menace.harm.max(1.0))
    }

    /// What they would suffer there, and how much of that their side would be spared otherwise. `cover` gives
    /// what is left of a shot from a place.
    #[inline]
    pub fn peril(&self, from: &Vantage, cover: impl Fn(Footprint) -> f64) -> (Peril, f64) {
        let (mut all, mut minded) = (Peril::default(), 0.0);
        let is_crowded = |radius| self.friends().any(|it| self.reaches(from, it, radius));
        for (enemy, apart) in self.enemies().zip(&from.enemies) {
            let (peril, more) = self.peril_from(enemy, *apart, &cover, is_crowded);
            (all.harm, all.from_afar, minded) =
                (all.harm + peril.harm, all.from_afar + peril.from_afar, minded + more);
            all.is_charged |= peril.is_charged;
            all.is_engaged |= peril.is_engaged;
        }
        (all, minded)
    }

    /// The same from one enemy. `is_crowded` says whether a friend is within a radius.
    #[inline]
    pub fn peril_from(
        &self,
        enemy: &Known<'_, G>,
        apart: Option<Apart>,
        cover: impl FnOnce(Footprint) -> f64,
        is_crowded: impl FnOnce(HalfCells) -> bool,
    ) -> (Peril, f64) {
        let Some((apart, there)) = apart.zip(enemy.place) else {
            return (Peril { harm: enemy.menace.harm / self.band, ..Peril::default() }, 0.0);
        };
        let (mut harm, is_ranged) = (enemy.menace.at(apart.distance), enemy.menace.is_ranged());
        if harm == 0.0 {
            return (Peril { is_engaged: apart.touches, ..Peril::default() }, 0.0);
        } else if is_ranged && !apart.touches {
            harm *= cover(there);
        }
        let share = if harm > enemy.elsewhere { harm } else { harm / self.band };
        let peril = Peril {
            harm: share,
            from_afar: if is_ranged { share } else { 0.0 },
            is_charged: harm >= enemy.elsewhere && !is_ranged && !apart.touches,
            is_sought: false,
            is_engaged: apart.touches,
        };
        let shared = if enemy.blast.is_some_and(is_crowded) { harm } else { 0.0 };
        (
            peril,
            shared + (harm - enemy.elsewhere).max(0.0) * (1.0 - self.self_regard) + harm * self.self_regard,
        )
    }

    pub fn past_cover(&self, from: Footprint, at: Footprint) -> f64 {
        self.game.maps().current().map_or(1.0, |map| PAST_COVER[map.ground.cover(from, at) as usize])
    }

    /// The harm of the reactions that going there would set off.
    #[inline]
    pub fn provoked_by_moving(&self, to: &Vantage) -> f64 {
        self.enemies().zip(&to.enemies).map(|(enemy, apart)| enemy.blow_for_moving(*apart)).sum()
    }

    pub fn provoked_by_acting(&self, at: &Vantage) -> f64 {
        self.enemies().zip(&at.enemies).map(|(enemy, apart)| enemy.blow_for_acting(*apart)).sum()
    }
}
