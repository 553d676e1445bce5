//! What distance, cover, height, light and allies do to an attack. The GM's word outranks the map.

use std::fmt;

use smallvec::SmallVec;

use super::Ashfall;
use super::arms::{Arms, Delivery};
use super::bonus::Source;
use super::book::effect::{Knack, Topics};
use super::commands::{Manner, Position};
use super::conditions::Effect;
use super::d20::{Cause, D20, Edge};
use super::features::{Hand, Scene};
use super::measures::{self, Feet, Range};
use super::sheet::Person;
use super::tables::TABLES;
use crate::engine::Value;
use crate::engine::fight::tactics::Angle;
use crate::engine::fight::{Fighting, Status};
use crate::engine::map::{self, Bearing, Light, Mapped};
use crate::engine::value::one_of;
use crate::geometry::{CoverGrade, HalfCells};

/// Cover that can be shot past.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cover {
    None,
    Partial,
    Heavy,
}

impl Cover {
    const ALL: [Self; 3] = [Self::Partial, Self::Heavy, Self::None];

    /// Total cover counts as heavy once the GM has let the attack through.
    pub fn of(grade: CoverGrade) -> Self {
        match grade {
            CoverGrade::None => Self::None,
            CoverGrade::Partial => Self::Partial,
            CoverGrade::Heavy | CoverGrade::Total => Self::Heavy,
        }
    }

    /// What it adds to DV, or to Reflex against an area.
    pub fn bonus(self) -> Option<(Source, i32)> {
        let [partial, heavy] = TABLES.combat.cover;
        match self {
            Self::None => None,
            Self::Partial => Some((Source::PartialCover, partial)),
            Self::Heavy => Some((Source::HeavyCover, heavy)),
        }
    }
}

/// It is typed as the share of the target that is covered, or by the map's words.
impl Value for Cover {
    fn read(word: &str) -> Result<Self, String> {
        match word.to_lowercase().as_str() {
            "partial" => Ok(Self::Partial),
            "heavy" => Ok(Self::Heavy),
            _ => one_of(word, &Self::ALL),
        }
    }

    fn show(&self) -> String {
        ["none", "half", "three-quarters"][*self as usize].to_owned()
    }

    fn options() -> Vec<String> {
        Self::ALL.iter().map(Self::show).collect()
    }
}

/// What lies between someone and what they aim at, as far as it is known.
#[derive(Clone, Copy)]
pub struct Gap {
    pub feet: Option<i32>,
    pub cover: Cover,
    in_sight: bool,
}

impl Gap {
    pub fn of(typed: Position, bearing: Option<&Bearing>) -> Self {
        Self::measured(typed, bearing.map(|bearing| (bearing.distance, bearing.cover)))
    }

    pub fn measured(typed: Position, on_the_map: Option<(HalfCells, CoverGrade)>) -> Self {
        let (distance, grade) = on_the_map.unzip();
        Self {
            feet: typed.distance.map(Feet::get).or(distance.map(measures::feet)),
            cover: typed.cover.or(grade.map(Cover::of)).unwrap_or(Cover::None),
            in_sight: typed.cover.is_some() || grade != Some(CoverGrade::Total),
        }
    }

    /// Every neighbouring square is within any reach.
    pub fn exceeds(self, limit: Feet) -> bool {
        self.feet.is_some_and(|feet| feet > limit.get().max(TABLES.space.reach))
    }

    /// Why `means` cannot get to the target, if it cannot.
    pub fn bar(self, target: &dyn fmt::Display, means: &str, range: Option<Range>) -> Option<String> {
        match self.feet.zip(range).filter(|(_, range)| self.exceeds(range.long)) {
            Some((feet, range)) => Some(format!(
                "{target} is {feet} ft away, and {means} {} {} ft.",
                map::reaches(means),
                range.long
            )),
            None => (!self.in_sight).then(|| format!("{target} is behind total cover.")),
        }
    }
}

/// What position adds to an attack, which the odds name.
pub enum Modifier {
    Bonus(Source, i32),
    Cover(Source, i32),
    Edge(Edge, &'static str),
}

impl fmt::Display for Modifier {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bonus(source, amount) => write!(out, "{} {amount:+}", source.label()),
            Self::Cover(source, amount) => write!(out, "{} {amount:+} DV", source.label()),
            Self::Edge(edge, cause) => write!(out, "{cause}: {edge}"),
        }
    }
}

pub type Modifiers = SmallVec<[Modifier; 3]>;

/// What an attack that is about to be rolled is up against.
pub struct Attempt {
    /// With any cover.
    pub dv: i32,
    pub cover: Cover,
    /// Any hit is critical.
    pub helpless: bool,
    pub named: Modifiers,
}

/// All of an attack that does not depend on its target, until an attempt adds the rest.
#[derive(Clone)]
pub struct Readied {
    pub roll: D20,
    pub hand: Hand,
    /// It is a shot, with an enemy beside the shooter.
    is_crowded: bool,
}

impl Readied {
    /// Wherever they may stand.
    pub fn of(one: &Person, arms: &Arms) -> Self {
        Self { roll: one.bare_attack_roll(arms), hand: Hand::of_attack(one, arms), is_crowded: false }
    }

    /// For another attempt, with the roll as it was before any.
    pub fn reset_to(&mut self, roll: &D20) {
        self.roll.reset_to(roll);
        (self.hand.flanking, self.hand.advantaged) = (false, false);
    }
}

impl Ashfall {
    pub(super) fn readied(&self, one: &Person, arms: &Arms) -> Readied {
        let is_crowded = arms.delivery == Delivery::Ranged && self.has_an_enemy_beside(one);
        Readied { is_crowded, ..Readied::of(one, arms) }
    }

    /// As if they stood elsewhere.
    pub(super) fn attempt_from(
        &self,
        angle: &Angle,
        [one, target]: [&Person; 2],
        arms: &Arms,
        readied: &mut Readied,
        power: bool,
    ) -> Attempt {
        let melee = arms.delivery == Delivery::Melee;
        let flanking = melee && angle.is_flanked && !TABLES.species(target.sheet.species).never_flanked;
        let manner = Manner { flanking, no_flanking: true, power, ..Manner::default() };
        readied.is_crowded = !melee && angle.is_engaged;
        self.attempt_with(readied, one, target, arms, manner, angle.bearing.as_ref())
    }

    pub(super) fn attempt_with(
        &self,
        &mut Readied { ref mut roll, ref mut hand, is_crowded }: &mut Readied,
        one: &Person,
        target: &Person,
        arms: &Arms,
        manner: Manner,
        bearing: Option<&Bearing>,
    ) -> Attempt {
        let Manner { position, situation, .. } = manner;
        let (combat, melee) = (&TABLES.combat, arms.delivery == Delivery::Melee);
        let (mut gap, mut named) = (Gap::of(position, bearing), Modifiers::new());
        roll.declare(situation, None);
        hand.feet = gap.feet;
        gap.cover = target.cover_with(gap.cover, Scene::facing(self, Some(one), hand));
        if one.can(Knack::IgnoreCover, Scene::acting(self, Some(target), hand)) {
            gap.cover = Cover::None;
        }

        let flanks = || melee && !manner.no_flanking && bearing.is_some() && self.flanks(one, target);
        let is_high = |bearing: &Bearing| measures::height(bearing.above) >= TABLES.space.high_ground;
        let is_high = !melee && !position.no_high_ground && bearing.is_some_and(is_high);
        // A typed flank has always counted against a Xylar, so only the book's rule ends that.
        let is_overruled =
            || manner.flanking && !self.by_the_book && TABLES.species(target.sheet.species).never_flanked;
        hand.flanking = (manner.flanking || flanks())
            && (!target.can(Knack::NoFlanking, Scene::of(self)) || is_overruled());
        let mut add = |source: Source, amount| {
            named.push(Modifier::Bonus(source.clone(), amount));
            roll.bonus.add(source, amount);
        };
        if hand.flanking {
            add(Source::Flanking, combat.flanking);
        }
        if position.high_ground || is_high {
            add(Source::HighGround, combat.high_ground);
        }
        roll.bonus.add(Source::PowerStrike, -i32::from(manner.power) * combat.power_penalty);
        let cover = gap.cover.bonus();
        if let Some((source, amount)) = cover.clone() {
            named.push(Modifier::Cover(source, amount));
        }

        if !situation.advantage && !situation.disadvantage && (gap.feet.is_some() || bearing.is_some()) {
            for (edge, cause) in self.edges_of_position(one, target, arms, gap, bearing.is_some(), is_crowded)
            {
                named.push(Modifier::Edge(edge, cause));
                roll.lean(edge, Cause::Plain(cause));
            }
        }
        for (effect, edge) in [
            (Effect::Exposed(arms.delivery), Edge::Advantage),
            (Effect::Elusive(arms.delivery), Edge::Disadvantage),
        ] {
            target.cause_of(&effect).into_iter().for_each(|cause| roll.lean(edge, Cause::Target(cause)));
        }
        self.apply_senses(roll, &mut named, [one, target], hand, bearing);
        self.feature_attack(roll, one, target, hand);
        let skips_armor = one.can(Knack::IgnoreArmor, Scene::acting(self, Some(target), hand));
        let armor = target.sheet.worn().filter(|(_, item)| item.kind.is_armor());
        let armor: i32 = if skips_armor { armor.map(|(_, item)| item.dv.get()).sum() } else { 0 };
        Attempt {
            dv: target.dv_in(Scene::facing(self, Some(one), hand)) - armor
                + cover.map_or(0, |(_, amount)| amount),
            cover: gap.cover,
            helpless: melee && !gap.exceeds(Feet::MIN) && target.cause_of(&Effect::Helpless).is_some(),
            named,
        }
    }

    fn edges_of_position(
        &self,
        one: &Person,
        target: &Person,
        arms: &Arms,
        gap: Gap,
        on_the_map: bool,
        is_crowded: bool,
    ) -> impl Iterator<Item = (Edge, &'static str)> {
        let is_shot = arms.delivery == Delivery::Ranged;
        let normal = arms.range.filter(|_| is_shot).map(|range| range.normal);
        let is_close = gap.feet.zip(normal).is_some_and(|(feet, normal)| 2 * feet <= normal.get());
        let is_unhindered = || {
            one.may_have(Topics::knack(Knack::PointBlank))
                && one.can(Knack::PointBlank, Scene::acting(self, Some(target), &Hand::of_attack(one, arms)))
        };
        let hindrances = [
            normal.is_some_and(|normal| gap.exceeds(normal)).then_some("long range"),
            (on_the_map && is_crowded && !is_unhindered()).then_some("enemy within 5 ft"),
            on_the_map.then(|| self.gloom(one, target, gap)).flatten(),
        ];
        let spread = (arms.spread && is_close).then_some((Edge::Advantage, "spread"));
        spread.into_iter().chain(hindrances.into_iter().flatten().map(|cause| (Edge::Disadvantage, cause)))
    }

    fn flanks(&self, one: &Person, target: &Person) -> bool {
        let reach = |ally: &Person| {
            let is_hindered =
                [Effect::NoFlanking, Effect::NoActions].iter().any(|it| ally.cause_of(it).is_some());
            let reach = ally.kept_arms().reach().map_or(TABLES.space.reach, Feet::get);
            (!is_hindered).then(|| measures::length(reach))
        };
        !TABLES.species(target.sheet.species).never_flanked
            && map::flanker(self, one.id, target.id, reach).is_some()
    }

    fn has_an_enemy_beside(&self, one: &Person) -> bool {
        let Some((map, here)) = self.maps().current().zip(map::footprint(self, one.id)) else { return false };
        map::placed(self).filter(|(_, there)| there.touches(here)).any(|(other, there)| {
            !other.hidden
                && self.side(other) != self.side(one)
                && other.sheet.status == Status::Up
                && other.cause_of(&Effect::NoActions).is_none()
                && map.ground.reaches(self.metric(), there, here, HalfCells::cells(1))
        })
    }

    /// The poor light that hides the target. Two who are both blind in the dark are even.
    fn gloom(&self, one: &Person, target: &Person, gap: Gap) -> Option<&'static str> {
        let sees = |who: &Person| who.darkvision().is_some_and(|range| !gap.exceeds(range));
        match map::light_on(self, target.id) {
            Light::Bright => None,
            _ if sees(one) => None,
            Light::Dim => Some("dim light"),
            Light::Dark => (sees(target) || map::light_on(self, one.id) != Light::Dark).then_some("darkness"),
        }
    }
}
