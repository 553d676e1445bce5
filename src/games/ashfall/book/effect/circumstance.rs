//! The circumstances that an effect, an act or a step can depend on.

use serde::{Deserialize, Serialize};

use super::{Formula, Harm, Stat, Whom};
use crate::engine::Name;
use crate::games::ashfall::measures::Size;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Test {
    Melee,
    Ranged,
    Weapon,
    Spell,
    /// The name or a tag of the weapon or feature in use.
    With(Name),
    /// The type of the damage in hand.
    Type(Harm),
    /// The save is against this condition or type of damage.
    Against(Name),
    /// The table has named this circumstance of a check or a save.
    For(Name),
    Critical,
    Advantaged,
    Flanking,
    /// The d20 shows at most this.
    Natural(u8),
    /// The other party is within so many feet.
    Within(u16),
    /// An ally of the bearer's is within so many feet of the other party.
    AllyNear(u16),
    /// The other party is on the bearer's side.
    Ally,
    InFight,
    FirstRound,

    /// At half HP or less.
    Bloodied,
    HpAtMost(Formula),
    /// A condition, or what a feature or a named use gave.
    Has(Name),
    /// A species or a tag.
    Is(Name),
    /// Has the feature of this name.
    Knows(Name),
    /// Has such a sense, out to any distance.
    Senses(Stat),
    /// `Inure` has met the type of the damage in hand fewer times in this fight than the figure `times`, or 1.
    Fresh,
    Armored,
    HeavyArmor,
    Shield,
    /// Has had a turn in this fight.
    Acted,
    /// Has moved at least so many feet since their turn began.
    Moved(u16),
    Level(u8),
    /// At least this level of Irradiated.
    Irradiated(u8),
    /// At least so many sizes larger than the other party.
    Larger(u8),

    AtLeast(Formula, Formula),

    /// The save in hand was missed by at least this.
    FailedBy(u8),
    Area,
    /// In the skill that is being rolled.
    Trained,
    /// At most this.
    Size(Size),
    /// At least this.
    Score(Stat, u8),
    /// `Stack` has left at least so many under this name.
    Stacks(Name, u8),
    Holding,
    /// The name, a tag or a property of the weapon in hand, or `ranged`.
    Wields(Name),
    FreeHand,
    InShadow,
    /// From every enemy.
    InCover,
    /// A move of so many feet would give more cover from the area in hand.
    CoverNear(u16),
    OnMap,
    /// The attacker, or else the other party, is within the normal range of the bearer's weapon.
    InRange,
    Dead,
    /// At most so many minutes.
    DeadFor(u32),
    /// At least so many others within so many feet pass the tests.
    Count(u8, u16, Whom, Vec<Test>),
    /// The other party is held by the bearer.
    Held,
    /// The other party gave this to the bearer.
    Gave,
    /// The bearer can see the attacker, or else the other party.
    Sees,
    /// The other party's move ends farther from the bearer. With no map, any move does.
    Leaving,
    /// The test is of the other party.
    Target(Box<Test>),
    Not(Box<Test>),
    Any(Vec<Test>),
}
