//! A character's sheet, how one is made, and what must always hold of it.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Chronicles;
use super::coins::Copper;
use super::commands::AddOptions;
use super::derived::Derived;
use super::hiding::Cover;
use super::items::Item;
use super::movement::Gait;
use super::payment::Task;
use super::plans::Plan;
use super::skills::Taken;
use super::spells::Spell;
use super::stamina::Fatigue;
use super::stats::{Class, Figure, Stat};
use super::summons::Bond;
use super::tables::TABLES;
use super::teams::Team;
use crate::engine::add::{Add, add_characters};
use crate::engine::fight::{Amount, Status};
use crate::engine::{Bounded, Done, Inventory, Name, Play, Prose, Who, recorded, tell};

pub type Ap = Bounded<0, 99>;
pub type Level = Bounded<1, 99>;
/// 0 stands for no round yet.
pub type Round = Bounded<0, 99_999>;
/// Metres along a side, on the map.
pub type Size = Bounded<1, 4>;
type Tally = Bounded<0, 999_999>;

recorded! {
    /// The private fields are all that [`Derived`] is worked out from. Whatever can change one forgets it.
    #[derive(Default)]
    pub struct Adventurer {
        class: Option<Class>,
        pub level: Level,
        pub goal: Prose,
        #[serde(default)]
        pub size: Size,
        base: Arc<BTreeMap<Stat, Figure>>,
        skills: Arc<Vec<Taken>>,
        /// Skill points from the GM, beyond those of their level.
        pub granted: Figure,
        spells: Arc<BTreeMap<Name, Spell>>,

        pub hp: Bounded<-99_999, 9999>,
        pub dead: bool,
        /// What each open wound dealt.
        pub wounds: Vec<Amount>,

        pack: Inventory<Item>,
        worn: Arc<Vec<Name>>,
        in_hand: Option<Name>,
        pub unloaded: Vec<Name>,
        quick: Arc<Vec<Name>>,
        pub purse: Copper,
        /// They hold a lit one.
        #[serde(default)]
        pub torch: bool,
        /// Armour that an overkill destroyed, and a crafting pack can mend.
        #[serde(default)]
        pub ruined: Vec<Name>,

        /// Left out, it follows from whether the GM plays them.
        pub team: Option<Team>,
        pub bond: Option<Bond>,
        pub turn: Turn,
    }
    unrecorded derived: Derived;
}

recorded! {
    /// What turn-based mode keeps for a character. The default is someone at rest.
    #[derive(Default)]
    pub struct Turn {
        pub ap: Ap,
        /// How far Stamina is below its pool, so that a change of pool leaves a rested character rested.
        pub drained: Tally,
        /// As found at the start of their turn.
        pub fatigue: Fatigue,
        /// The round for which they last drew AP.
        pub refilled: Round,
        /// They came into the fight unseen, and no enemy has noticed them since.
        pub primed: bool,
        pub cover: Cover,
        /// The gait of a move that began unseen, while its steps are taken.
        #[serde(default)]
        pub stealing: Option<Gait>,
        pub task: Option<Task>,
        /// How many begun actions were broken off, by which a preview tells that from finishing one.
        pub dropped: Tally,
        pub prepared: Option<Plan>,
        /// It was prepared in this team's turn, and so must wait.
        #[serde(default)]
        pub just_prepared: bool,
        /// They block what they can until their team's next turn.
        #[serde(default)]
        pub braced: bool,
        /// Damage taken in this team's turn, towards overkill.
        pub battered: Tally,
        /// Why AP or Stamina last moved.
        pub why: Prose,
    }
}

macro_rules! shared_parts {
    ($($part:ident, $part_mut:ident: $kind:ty;)*) => {
        impl Adventurer {$(
            pub fn $part(&self) -> &$kind {
                &self.$part
            }

            pub fn $part_mut(&mut self) -> &mut $kind {
                Arc::make_mut(&mut self.changing().$part)
            }
        )*}
    };
}

shared_parts! {
    base, base_mut: BTreeMap<Stat, Figure>;
    skills, skills_mut: Vec<Taken>;
    spells, spells_mut: BTreeMap<Name, Spell>;
    worn, worn_mut: Vec<Name>;
    quick, quick_mut: Vec<Name>;
}

impl Adventurer {
    /// Unhurt, with the default stats but for those given.
    pub fn new(class: Option<Class>, given: impl IntoIterator<Item = (Stat, i32)>) -> Self {
        let base = TABLES.base.clone().into_iter().chain(given).map(|(stat, base)| (stat, base.into()));
        let mut sheet = Self { class, base: Arc::new(base.collect()), ..Self::default() };
        sheet.hp = sheet.stat(Stat::MaxHp).into();
        sheet
    }

    pub fn derived(&self) -> &Derived {
        &self.derived
    }

    fn changing(&mut self) -> &mut Self {
        self.derived = Derived::default();
        self
    }

    pub fn class(&self) -> Option<Class> {
        self.class
    }

    pub fn set_class(&mut self, class: Option<Class>) {
        self.changing().class = class;
    }

    pub fn in_hand(&self) -> Option<&Name> {
        self.in_hand.as_ref()
    }

    pub fn set_in_hand(&mut self, weapon: Option<Name>) {
        self.changing().in_hand = weapon;
    }

    pub fn pack(&self) -> &Inventory<Item> {
        &self.pack
    }

    pub fn pack_mut(&mut self) -> &mut Inventory<Item> {
        &mut self.changing().pack
    }

    /// Nothing derived depends on how many there are, so only the last arrow counts as a change.
    pub fn use_up(&mut self, name: &Name, count: i32) {
        let was_held = self.held(name).is_some();
        self.pack.take(name, count);
        if self.held(name).is_some() != was_held {
            self.changing();
        }
    }

    pub fn status(&self) -> Status {
        match self.hp.get() {
            _ if self.dead => Status::Dead,
            ..=0 => Status::Down,
            _ => Status::Up,
        }
    }

    pub fn is_past_saving(&self) -> bool {
        self.hp.get() <= -self.stat(Stat::MaxHp)
    }

    /// Brings the rest into line with the stats and with what is held.
    fn square(&mut self) {
        if !self.holds_all_in_use() {
            let (pack, weapon) = (self.pack.clone(), self.weapon().map(|(name, _)| name.clone()));
            self.worn_mut().retain(|name| pack.count(name) > 0);
            self.quick_mut().retain(|name| pack.count(name) > 0);
            self.set_in_hand(weapon);
        }
        self.hp = self.hp.min(self.stat(Stat::MaxHp).into());
        self.dead |= self.is_past_saving();
        self.turn.ap = self.turn.ap.min(self.stat(Stat::MaxAp).into());
        if self.status() != Status::Up {
            (self.turn.task, self.turn.prepared) = (None, None);
        }
    }
}

impl Chronicles {
    pub(super) fn create(&mut self, add: &Add<AddOptions>, play: &mut Play<'_>) -> Done {
        let AddOptions { class, goal, team, level, purse, size, base } = &add.own;
        let sheet = Adventurer {
            level: level.unwrap_or_default(),
            goal: goal.clone().unwrap_or_default(),
            team: *team,
            size: size.unwrap_or_default(),
            purse: purse.unwrap_or_default().0,
            ..Adventurer::new(*class, base.given())
        };
        for who in add_characters(self, add, play, |_| Ok(sheet.clone()))? {
            if !who.npc && sheet.goal.as_str().is_empty() {
                tell!(play, &who, Bookkeeping, Faint, "has no personal goal yet");
            }
        }
        Ok(())
    }

    pub(super) fn sheet(&self, who: &Who) -> Done<&Adventurer> {
        self.roster.sheet(who.id)
    }

    pub(super) fn sheet_mut(&mut self, who: &Who) -> Done<&mut Adventurer> {
        self.roster.sheet_mut(who.id)
    }

    pub(super) fn square_sheets(&mut self, play: &mut Play<'_>) {
        if play.is_logging() {
            for one in self.roster.iter().filter(|one| !one.sheet.dead && one.sheet.is_past_saving()) {
                tell!(play, &one.who(), Result(Milestone), Bad, "dies");
            }
        }
        let changed = self.roster.take_changed(play);
        self.roster.tidy(changed, |one| {
            one.sheet.square();
            // Once noticed, someone stays known of for the rest of the fight, even out of sight.
            one.sheet.turn.primed &= one.is_unknown();
        });
    }
}
