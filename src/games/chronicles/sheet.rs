//! A character's sheet, how one is made, and what must always hold of it.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::Chronicles;
use super::coins::Copper;
use super::commands::AddOptions;
use super::hiding::Cover;
use super::items::Item;
use super::magic::Spell;
use super::movement::Gait;
use super::payment::Task;
use super::plans::Plan;
use super::skills::Taken;
use super::stamina::Fatigue;
use super::stats::{Class, Figure, Stat};
use super::summons::Bond;
use super::tables::TABLES;
use super::teams::Team;
use crate::engine::add::{Add, add_characters};
use crate::engine::fight::{Amount, Status};
use crate::engine::{Bounded, Character, Done, Inventory, Name, Play, Prose, Who, recorded, tell};

pub type Ap = Bounded<0, 99>;
pub type Level = Bounded<1, 99>;
/// 0 stands for no round yet.
pub type Round = Bounded<0, 99_999>;
/// Metres along a side, on the map.
pub type Size = Bounded<1, 4>;
type Tally = Bounded<0, 999_999>;

recorded! {
    #[derive(Default)]
    pub struct Adventurer {
        pub class: Option<Class>,
        pub level: Level,
        pub goal: Prose,
        #[serde(default)]
        pub size: Size,
        pub base: BTreeMap<Stat, Figure>,
        pub skills: Vec<Taken>,
        /// Skill points from the GM, beyond those of their level.
        pub granted: Figure,
        pub spells: BTreeMap<Name, Spell>,

        pub hp: Bounded<-99_999, 9999>,
        pub dead: bool,
        /// What each open wound dealt.
        pub wounds: Vec<Amount>,

        pub pack: Inventory<Item>,
        pub worn: Vec<Name>,
        pub in_hand: Option<Name>,
        pub unloaded: Vec<Name>,
        pub quick: Vec<Name>,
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

impl Adventurer {
    /// Unhurt, with the default stats but for those given.
    pub fn new(class: Option<Class>, given: impl IntoIterator<Item = (Stat, i32)>) -> Self {
        let base = TABLES.base.clone().into_iter().chain(given).map(|(stat, base)| (stat, base.into()));
        let sheet = Self { class, base: base.collect(), ..Self::default() };
        Self { hp: sheet.stat(Stat::MaxHp).into(), ..sheet }
    }

    pub fn status(&self) -> Status {
        match self.hp.get() {
            _ if self.dead => Status::Dead,
            ..=0 => Status::Down,
            _ => Status::Up,
        }
    }

    /// Brings the rest into line with the stats and with what is held.
    fn square(&mut self) {
        self.worn.retain(|name| self.pack.count(name) > 0);
        self.quick.retain(|name| self.pack.count(name) > 0);
        self.in_hand = self.weapon().map(|(name, _)| name.clone());
        let max_hp = self.stat(Stat::MaxHp);
        self.hp = self.hp.min(max_hp.into());
        self.dead |= self.hp.get() <= -max_hp;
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

    pub(super) fn square_sheets(&mut self, play: &mut Play<'_>) -> Done {
        for who in self.roster.iter().map(Character::who).collect_vec() {
            let sheet = self.sheet_mut(&who)?;
            let was_dead = sheet.dead;
            sheet.square();
            if sheet.dead && !was_dead {
                tell!(play, &who, Result(Milestone), Bad, "dies");
            }
        }
        Ok(())
    }
}
