//! The frame around steps: what they cost, how far they reach, and when they happen.

use serde::{Deserialize, Serialize};

use super::{Formula, Harm, Stat, Step, Test, is_default};
use crate::engine::{Name, Prose};

/// Something that is used, or that a moment sets off.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Act {
    /// Tells apart the uses of one feature.
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: Option<Name>,
    /// Left out, a use takes one and a trigger none.
    #[serde(default, skip_serializing_if = "is_default")]
    pub actions: Option<u8>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub reaction: bool,
    /// It takes this long, and so cannot be done in a fight.
    #[serde(default, skip_serializing_if = "is_default")]
    pub minutes: u16,
    /// Acts of one feature with the same period share their count.
    #[serde(default, skip_serializing_if = "is_default")]
    pub uses: Option<(Formula, Per)>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub spends: Option<(Name, Formula)>,
    /// It takes a spell slot, though its feature is no spell.
    #[serde(default, skip_serializing_if = "is_default")]
    pub slot: bool,
    /// It is a spell of this level, though its feature is none, and takes no slot.
    #[serde(default, skip_serializing_if = "is_default")]
    pub spell: Option<u8>,
    /// The trigger can set itself off.
    #[serde(default, skip_serializing_if = "is_default")]
    pub repeats: bool,
    /// A player is asked about it, though it costs nothing.
    #[serde(default, skip_serializing_if = "is_default")]
    pub asks: bool,
    /// It uses up the item.
    #[serde(default, skip_serializing_if = "is_default")]
    pub consumed: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub concentration: bool,
    /// In feet. Touch is 5.
    #[serde(default, skip_serializing_if = "is_default")]
    pub range: u16,
    #[serde(default, skip_serializing_if = "is_default")]
    pub area: Option<Area>,
    /// How many may be named. Left out, one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub targets: Option<Formula>,
    /// Whom a use may fall on, or whose moment sets a trigger off.
    #[serde(default, skip_serializing_if = "is_default")]
    pub whom: Option<Whom>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub only: Vec<Test>,
    /// Left out, `8+prof+cast`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub dc: Option<Formula>,
    /// A few words in place of a description of the steps, where those are bookkeeping.
    #[serde(default, skip_serializing_if = "is_default")]
    pub says: Option<Prose>,
    pub does: Vec<Step>,
}

impl Act {
    pub fn is_for_the_dead(&self) -> bool {
        self.only.iter().any(|test| matches!(test, Test::Target(test) if **test == Test::Dead))
    }

    /// `Combat Stance: Defensive`
    pub fn is_titled(&self, feature: &Name, title: &str) -> bool {
        let rest = title.strip_prefix(feature.as_str());
        match &self.name {
            Some(label) => rest.and_then(|rest| rest.strip_prefix(": ")) == Some(label.as_str()),
            None => rest == Some(""),
        }
    }

    pub fn title(&self, feature: &Name) -> Name {
        self.name.as_ref().map_or_else(|| feature.clone(), |label| Name::ours(format!("{feature}: {label}")))
    }
}

/// What brings uses back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Per {
    /// Anyone's turn.
    Turn,
    /// The start of the bearer's turn.
    Round,
    /// A d6 of at least this, as the bearer's turn starts.
    Recharge(u8),
    Fight,
    Short,
    Day,
    Long,
    Never,
}

/// In feet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Area {
    /// A radius around the user.
    Around(u16),
    /// A radius around a point in range.
    Burst(u16),
    Cone(u16),
    Line(u16),
    /// A line so long and so wide.
    Swath(u16, u16),
    Cube(u16),
}

impl Area {
    /// With another radius, length or side.
    #[must_use]
    pub fn resized(self, size: &dyn Fn(u16) -> u16) -> Self {
        match self {
            Self::Around(feet) => Self::Around(size(feet)),
            Self::Burst(feet) => Self::Burst(size(feet)),
            Self::Cone(feet) => Self::Cone(size(feet)),
            Self::Line(feet) => Self::Line(size(feet)),
            Self::Swath(feet, width) => Self::Swath(size(feet), width),
            Self::Cube(feet) => Self::Cube(size(feet)),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Whom {
    Me,
    Allies,
    /// The bearer and their allies.
    Party,
    Enemies,
    Others,
    Anyone,
    /// Those whom the bearer has summoned.
    Summons,
    /// A use is aimed at a cell, and its steps fall on the user.
    Thing,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, strum::EnumDiscriminants)]
#[strum_discriminants(name(MomentKind))]
pub enum Moment {
    FightStarts,
    FightEnds,
    /// Initiative 20 comes.
    LairTurn,
    TurnStarts,
    TurnEnds,
    /// Before their attack roll.
    Attacks,
    /// After their attack hits, and before its damage.
    Hits,
    Misses,
    /// They bring someone to 0 HP.
    Kills,
    /// An attack, a harmful feature or an area is aimed at them.
    Targeted,
    /// An attack roll would hit them.
    Attacked,
    /// An attack has hit them.
    Struck,
    Missed,
    /// Damage is about to land on them.
    Hurt,
    /// Damage has landed on them.
    Damaged,
    /// Damage has got past their defences, and is about to come off their HP.
    Takes,
    /// They have dealt damage of this type. With `"all"`, it is the whole blow.
    Deals(Harm),
    /// They are about to drop to 0 HP.
    Falls,
    /// They have dropped to 0 HP.
    Fallen,
    /// Before such a d20 roll of theirs.
    Rolls(Stat),
    /// Such a d20 roll of theirs is about to fail.
    Fails(Stat),
    /// Such a check or save of theirs has succeeded.
    Passes(Stat),
    Casts,
    Heals,
    Moves,
    Rests,
    Uses(Name),
    Gains(Name),
    /// A die that they spend from this pool shows its highest face.
    Tops(Name),
    /// What this feature gave them has run out.
    Ended(Name),
    Healed,
    Reacts,
    Suffers(Name),
    /// A repeated save has ended something.
    Recovers,
    /// An action has been spent on them, by the step `Tend`.
    Tended,
    /// A move has ended.
    Arrives,
    /// A move takes them through someone else's space.
    Crosses,
    /// Before their try at `escape`.
    Escapes,
    /// What `Give` gave runs out.
    Ends,
    /// For a reminder that has no moment, and stays on the sheet.
    Always,
}
