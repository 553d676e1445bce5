//! What is kept of everyone together, so that a rule which concerns nobody asks no sheet.

use std::sync::{Arc, OnceLock};

use super::auras::Nearness;
use super::state::Ends;
use crate::games::ashfall::Ashfall;
use crate::games::ashfall::book::effect::Topics;
use crate::games::ashfall::sheet::Person;

/// It is emptied whenever more than somebody's counters may change.
#[derive(Clone, Default)]
pub struct Company {
    traits: OnceLock<Traits>,
    /// Who was near whom when the auras were last found to be in order.
    pub(super) auras_in_order: Option<Arc<[Nearness]>>,
}

/// Each holds if it does of anyone.
#[derive(Clone, Default)]
pub struct Traits {
    pub topics: Topics,
    has_own_features: bool,
    /// Without it there is no zone, hold, summons or spell to keep up.
    pub bears_more_than_auras: bool,
    pub has_raised_scores: bool,
}

impl Person {
    pub(super) fn bears_more_than_auras(&self) -> bool {
        self.sheet.live.lasting.iter().any(|it| it.ends != Ends::Nearby)
    }
}

impl Ashfall {
    #[inline]
    pub fn traits(&self) -> &Traits {
        self.roster.memo.traits.get_or_init(|| {
            self.roster.iter().fold(Traits::default(), |all, one| Traits {
                topics: all.topics | one.topics(),
                has_own_features: all.has_own_features || one.has_own_features(),
                bears_more_than_auras: all.bears_more_than_auras || one.bears_more_than_auras(),
                has_raised_scores: all.has_raised_scores || !one.sheet.live.raised.is_empty(),
            })
        })
    }

    #[inline]
    pub fn anyone_may_have(&self, topics: Topics) -> bool {
        self.traits().topics.meets(&topics)
    }

    /// A campaign with none pays for none of this.
    #[inline]
    pub fn has_features(&self) -> bool {
        self.traits().has_own_features
            || self.anyone_may_have(Topics::ANY) && self.roster.iter().any(Person::is_featured)
    }
}
