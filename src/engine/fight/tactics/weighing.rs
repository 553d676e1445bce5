//! What a use of some means is worth, and what a cell risks, in HP.

use std::cell::OnceCell;

use smallvec::SmallVec;

use super::knowledge::{place, quiet_rounds};
use super::means::MELEE;
use super::{Angle, Expected, FightTactics, Means, Menace, Peril, Working, fighters, temperament};
use crate::engine::Character;
use crate::engine::bots::Leanings;
use crate::engine::fight::Status;
use crate::engine::map::{Trigger, bearing_from};
use crate::geometry::{Apart, CellSet, CoverGrade, Footprint, HalfCells, Metric, flanks};

/// How many of their turns it is worth to take someone out, or to bring them back.
const TURNS_OF_A_LIFE: f64 = 1.5;
/// Harm to a friend counts this much more than harm to an enemy.
const FRIENDLY_FIRE: f64 = 2.0;
/// What is left of a shot at someone behind each grade of cover. A wall can be walked round.
const PAST_COVER: [f64; 4] = [1.0, 0.8, 0.6, 0.5];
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

/// A place, with how each enemy stands to it. Nothing, for whoever is off the map.
#[derive(Clone, Default)]
pub struct Vantage {
    pub at: Option<Footprint>,
    enemies: Vec<Option<Apart>>,
}

/// Someone whom the one who acts knows of.
pub struct Known<'g, G: FightTactics> {
    pub one: &'g Character<G::Sheet>,
    /// Their place among the known.
    number: usize,
    pub place: Option<Footprint>,
    pub is_enemy: bool,
    pub is_up: bool,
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
    blast: Option<HalfCells>,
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
    metric: Metric,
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
        let danger = |it: &Known<'_, G>| (it.menace.harm + 1.0) / f64::from(game.hp(it.one).now.max(1));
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

    /// Hundreds of places are looked at for each plan, so they take turns with one vantage.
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
    fn friends(&self) -> impl Iterator<Item = &Known<'g, G>> {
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

    /// Nothing, if the target would be out of reach or out of sight.
    pub fn angle(&self, from: Option<Footprint>, target: &Known<'_, G>, reach: HalfCells) -> Option<Angle> {
        let from_afar = from.filter(|_| target.one.id != self.one.id && target.place.is_some());
        let bearing = from_afar.and_then(|from| bearing_from(self.game, from, target.one.id));
        let is_open = bearing.is_none_or(|it| it.is_within(reach) && it.cover != CoverGrade::Total);
        is_open.then(|| Angle {
            bearing,
            is_flanked: self.is_flanked(from, target),
            is_engaged: self.is_engaged(from),
        })
    }

    pub fn worths(
        &self,
        means: &Means<'_, G>,
        target: &Known<'_, G>,
        from: Option<Footprint>,
        angle: &Angle,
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
        let each: SmallVec<[_; 2]> = match &means.working {
            Working::Harm(expect) | Working::Help(expect) => {
                SmallVec::from_iter(expect(target.one, angle).map(|it| (target, it)))
            }
            Working::Area(expect, covers) => {
                let cells = from.zip(target.place).map(|(from, to)| covers(from, to).unwrap_or_default());
                let is_caught = |other: &&Known<'_, G>| match &cells {
                    Some(cells) if other.one.id == self.one.id => from.is_some_and(|at| cells.meets(at)),
                    Some(cells) => other.place.is_some_and(|there| cells.meets(there)),
                    None => other.one.id == target.one.id,
                };
                let caught = self.known.iter().filter(is_caught);
                caught.filter_map(|other| Some((other, expect(other.one, &Angle::default())?))).collect()
            }
            Working::Guard(_) => SmallVec::new(),
        };
        let mut all = Worths::new();
        for uses in 1..=means.uses.min(8) {
            match after(uses, &each) {
                worth if worth > all.last().copied().unwrap_or(0.0) => all.push(worth),
                _ => break,
            }
        }
        all
    }

    /// Damage is taken to be spread evenly between its ends, and that of several hits to be their sum.
    fn harm(&self, target: &Known<'_, G>, expected: &Expected, uses: i32, falloff: f64) -> f64 {
        let hp = f64::from(self.game.hp(target.one).now.max(1));
        let mut hits = [0.0; 9];
        hits[0] = 1.0;
        for earlier in 0..uses {
            let chance = (expected.chance - falloff * f64::from(earlier)).clamp(0.05 * expected.chance, 1.0);
            for count in (0..=earlier as usize).rev() {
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
        (1..=uses).zip(&hits[1..]).map(|(count, chance)| chance * after(count.into())).sum()
    }

    fn help(&self, friend: &Known<'_, G>, expected: &Expected, uses: i32) -> f64 {
        let hp = self.game.hp(friend.one);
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
        let (mut peril, mut minded, friends) = (Peril::default(), 0.0, self.band);
        for (enemy, apart) in self.enemies().zip(&from.enemies) {
            let Some((apart, there)) = apart.zip(enemy.place) else {
                peril.harm += enemy.menace.harm / friends;
                continue;
            };
            peril.is_engaged |= apart.touches;
            let mut harm = enemy.menace.at(apart.distance);
            if harm == 0.0 {
                continue;
            } else if enemy.menace.is_ranged() && !apart.touches {
                harm *= cover(there);
            }
            let is_crowded = |radius| self.friends().any(|it| self.reaches(from, it, radius));
            minded += if enemy.blast.is_some_and(is_crowded) { harm } else { 0.0 };
            let share = if harm > enemy.elsewhere { harm } else { harm / friends };
            peril.harm += share;
            peril.from_afar += if enemy.menace.is_ranged() { share } else { 0.0 };
            peril.is_charged |=
                harm > 0.0 && harm >= enemy.elsewhere && !enemy.menace.is_ranged() && !apart.touches;
            minded += (harm - enemy.elsewhere).max(0.0) * (1.0 - self.self_regard) + harm * self.self_regard;
        }
        (peril, minded)
    }

    pub fn past_cover(&self, from: Footprint, at: Footprint) -> f64 {
        self.game.maps().current().map_or(1.0, |map| PAST_COVER[map.ground.cover(from, at) as usize])
    }

    /// The harm of the reactions that going there would set off.
    #[inline]
    pub fn provoked_by_moving(&self, to: &Vantage) -> f64 {
        let is_set_off = |enemy: &&Known<'_, G>| {
            enemy.on_leaving.is_some_and(|reach| !self.reaches(to, enemy, reach))
                || enemy.on_entering.is_some_and(|reach| self.reaches(to, enemy, reach))
        };
        self.enemies().filter(is_set_off).map(|enemy| enemy.menace.blow).sum()
    }

    pub fn provoked_by_acting(&self, at: &Vantage) -> f64 {
        let is_set_off = |it: &&Known<'_, G>| it.on_acting.is_some_and(|reach| self.reaches(at, it, reach));
        self.enemies().filter(is_set_off).map(|enemy| enemy.menace.blow).sum()
    }
}
