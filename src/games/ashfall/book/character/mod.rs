//! What characters are built from. `ashfall/building/` has the rules for taking it.

mod builds;
mod origins;
mod spells;
mod talents;
mod trees;

pub use builds::{BUILDS, Build};
pub use origins::{BACKGROUNDS, Background, KITS, Kit, SPECIES, Subtype, Trait, WEAPON_TRAINING};
use serde::Deserialize;
pub use spells::{Purpose, SPELLS, Spell};
pub use talents::{DOCTRINES, PATHS, Slot, TALENTS, Talent};
pub use trees::{Milestone, TRAINING, TREES, Training, Tree, TreeAbility};

use crate::engine::{Name, Prose};
use crate::games::ashfall::advancement::Level;
use crate::games::ashfall::attributes::{Attribute, Save, Skill};
use crate::games::ashfall::gear::Kind;

/// A prerequisite, besides those of an ability's tier.
#[derive(Debug, Deserialize)]
pub enum Need {
    Level(Level),
    Has(Name),
    /// An ability in any of these trees.
    Entered(Vec<Name>),
    /// Character Points in a tree.
    Invested(Name, i32),
    /// With a faction. Firebox keeps no standing, so the GM forces it.
    Standing(Name, i32),
    Wears(Kind),
    /// Nobody pays for what their chassis gives.
    CannotWear(Kind),
    UntrainedIn(Save),
    /// At least this.
    Score(Attribute, i32),
    HumanityAtMost(i32),
    /// In so many of these.
    Trained(usize, Vec<Skill>),
    /// Spell slots of any level.
    Slots,
    /// A deed or a proficiency that no sheet holds. It locks nothing.
    Judged(Prose),
    Any(Vec<Need>),
}
