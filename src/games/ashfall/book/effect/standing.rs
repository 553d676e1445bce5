//! What a feature is made of. Each effect holds for as long as its bearer has it.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Act, Formula, Harm, Moment, Per, Stat, Step, Test, Whom, is_default};
use crate::engine::{Name, Prose};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, strum::EnumDiscriminants)]
#[strum_discriminants(name(EffectKind))]
pub enum Effect {
    Bonus(Stat, Formula),
    /// The figure before bonuses, where this is better than the usual one.
    Base(Stat, Formula),
    Advantage(Stat),
    Disadvantage(Stat),
    Trained(Stat),
    Expert(Stat),
    /// A lower d20 counts as this.
    Floor(Stat, u8),
    /// More damage on a hit, of a type of its own.
    Extra(Formula, Harm),
    Reduce(Formula, Harm),
    Resist(Harm),
    Immune(Harm),
    Vulnerable(Harm),
    /// Immunity to these conditions.
    Never(Vec<Name>),
    /// The bearer can have these conditions, and they do nothing.
    Ignore(Vec<Name>),
    /// The d20 is not rolled, and counts as this.
    Shows(Stat, Formula),
    /// A tag for the bearer's attacks.
    Imbue(Name),
    /// All that this feature left on the bearer ends at that moment.
    Until(Moment),
    Can(Knack),
    /// What the bearer or the weapon is, for `Is` and `With`.
    Tag(Name),
    If(Vec<Test>, Vec<Effect>),
    /// Those within so many feet have these effects.
    Aura(u16, Whom, Vec<Effect>),
    Use(Arc<Act>),
    On(Moment, Arc<Act>),
    Pool(Pool),
    /// Spell slots up to this level.
    Slots(Caster, u8),
    /// A figure that this feature's formulas call `$name`.
    Figure(Name, Formula),
    /// Replaces a figure of a feature or a pool.
    Set(Name, Name, Formula),
    /// Adds to a figure of a feature or a pool.
    Add(Name, Name, Formula),
    /// More steps after those of another feature.
    Extend(Name, Vec<Step>),
    /// So many of these are picked when the feature is taken.
    Choose(u8, BTreeMap<Name, Vec<Effect>>),
    /// So many are picked when the feature is taken, and `"chosen"` stands for them.
    Pick(u8, Pickable),
    /// A rule that the table applies.
    Remind(Moment, Prose),
    /// Story or information, with no rule to apply.
    Note(Prose),
}

/// An exception to a rule of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Knack {
    Evasion,
    /// A Reflex save for half against an area takes none.
    Sidestep,
    /// Entering their reach provokes an attack.
    GuardsReach,
    FreeReload,
    FreeDraw,
    NoJams,
    IgnoreCover,
    IgnoreResistance,
    IgnoreTerrain,
    NoProvoking,
    NoSurprise,
    NoFlanking,
    Immovable,
    PointBlank,
    /// A critical hit on the bearer is a plain one.
    NoCriticals,
    HalfSpeed,
    NoSpeed,
    NoReactions,
    NoActions,
    NoAttacks,
    NoSpells,
    NoHealing,
    Flies,
    Climbs,
    Swims,
    PassesCreatures,
    PassesWalls,
    OnDifficultGround,
    NoTeleport,
    KeepsAway,
    KeepsNear,
    Obscured,
    Sheltered,
    StaysHidden,
    Dominated,
    FreeAmmo,
    ThroughCover,
    IgnoreArmor,
    NoModifier,
    TwoWeapons,
    NoAdvantage,
    NoDisadvantage,
    NoConditions,
    NoCountering,
    KeepsConcentration,
    SeesInDimLight,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Pickable {
    Skill,
    DamageType,
    Weapon,
    /// Of the book's, from one level to another.
    Spell(u8, u8),
    /// It can then be taken, whichever tree teaches it.
    AnySpell,
    /// Of the bestiary's, up to a CR of a third of their level, or of this if it is more.
    Beast(u8),
}

/// Which table gives the slots.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Caster {
    Full,
    Half,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pool {
    pub name: Name,
    pub size: Formula,
    pub per: Per,
    /// The sides of its dice, if it is of dice.
    #[serde(default, skip_serializing_if = "is_default")]
    pub die: u8,
    /// It starts at nothing, and goes back to nothing.
    #[serde(default, skip_serializing_if = "is_default")]
    pub empty: bool,
}
