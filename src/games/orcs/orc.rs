//! A character's sheet, and the numbers that follow from it.

use super::Orcs;
use super::derived::Derived;
use super::items::{Figure, Item, Jam, Piece, Trinket, Weapon};
use super::tables::TABLES;
use super::trade::Coins;
use super::turn::Spent;
use crate::engine::Basis::{Book, House, Ruling};
use crate::engine::fight::Status;
use crate::engine::text::capital;
use crate::engine::{
    Bounded, Character, Id, Inventory, Memo, Name, NoWords, SmallMap, Sum, SumTerms, Value, recorded, words,
};

pub type Base = Bounded<1, 5>;
pub type Level = Bounded<1, 8>;
pub type Buff = Bounded<-7, 7>;
pub type MaxHp = Bounded<1, 999>;

words! {
    pub enum Attribute {
        Brawn,
        Craft,
        Spirit,
        Agility,
        Senses,
        Arcane,
    }
}

words! {
    /// The five kinds of orc, then the peoples that only the GM plays.
    #[derive(Default)]
    pub enum Subrace {
        #[default]
        Mountain,
        Gray,
        Ogrillon,
        Ondon,
        Goblin,
        Human,
        Elf,
        Demon,
        Beast,
    }
}

impl Subrace {
    pub fn is_orc(self) -> bool {
        !matches!(self, Self::Human | Self::Elf | Self::Demon | Self::Beast)
    }

    pub fn title(self) -> String {
        capital(self) + if matches!(self, Self::Mountain | Self::Gray) { " orc" } else { "" }
    }
}

/// A subrace as it is typed: by its name, or by one of the book's nicknames.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SubraceName(pub Subrace);

impl Value for SubraceName {
    fn read(word: &str) -> Result<Self, String> {
        Subrace::read(word).or_else(|fault| TABLES.nicknamed(word).ok_or(fault)).map(Self)
    }

    fn show(&self) -> String {
        self.0.show()
    }

    fn options() -> Vec<String> {
        Subrace::options()
    }
}

words! {
    /// A mage's kind of fire. All but the first give up a point of damage for an effect.
    #[derive(Default)]
    pub enum Flame {
        #[default]
        Fire,
        Smoke,
        Magma,
        Cinder,
    }
}

words! {
    #[derive(Default)]
    pub enum Size {
        Large,
        #[default]
        Normal,
        Small,
        Tiny,
    }
}

recorded! {
    #[derive(Default)]
    pub struct Orc {
        pub subrace: Subrace,
        /// Given when it is not the subrace's own.
        pub size: Option<Size>,
        pub ash_name: Option<Name>,
        /// Everyone has all but Arcane.
        pub attributes: SmallMap<Attribute, Base>,
        pub buffs: SmallMap<Attribute, Buff>,
        pub hp: Bounded<0, 999>,
        /// What the GM has added to the most HP.
        pub extra_hp: Bounded<-999, 999>,
        /// What has come of being at 0 HP, once that is settled.
        pub fate: Option<Status>,
        pub spirit_checks: Figure,
        pub bleeding: bool,
        /// The inventory, under the name that saves give it.
        pub pack: Inventory<Item>,
        pub hands: Vec<Piece>,
        pub armor: Option<Name>,
        pub trinket: Option<Name>,
        /// Flat armour lost. An item is entered when it is put on, so each blow is a difference
        /// that can be reversed alone.
        pub wear: SmallMap<Name, Figure>,
        /// Explosives that are set and wait for the word.
        pub charges: Inventory<Item>,
        pub perks: Vec<Name>,
        pub scars: Vec<Name>,
        pub rank: Option<Name>,
        /// Days until they can be challenged.
        pub grace: Figure,
        pub jammed: Vec<Piece>,
        pub spent: Spent,
        /// They have failed to set an explosive in this scene.
        pub botched_charge: bool,
        #[serde(default)]
        pub flame: Flame,
        #[serde(default)]
        pub coins: Coins,
        /// The beast that they ride.
        #[serde(default)]
        pub mount: Option<Id>,
        /// Until a survivor wakes. Nothing, where the GM picks the time.
        #[serde(default)]
        pub hours_out: Bounded<0, 999>,
    }
    memo derived: Memo<Derived>;
}

impl Orc {
    pub fn base(&self, attribute: Attribute) -> Option<Base> {
        self.attributes.get(&attribute).copied()
    }

    pub fn size(&self) -> Size {
        self.size.unwrap_or_else(|| TABLES.size(self.subrace))
    }

    /// What the ash-name adds to the given one: "'Dush".
    pub fn ash_suffix(&self) -> String {
        self.ash_name.as_ref().map(|ash| format!("'{ash}")).unwrap_or_default()
    }

    pub fn carried(&self, name: &Name) -> Option<&Item> {
        self.pack.get(name)
    }

    pub fn in_hand(&self) -> impl Iterator<Item = (&Piece, &Item)> {
        self.hands.iter().filter_map(|piece| Some((piece, self.carried(&piece.name)?)))
    }

    pub fn weapons(&self) -> impl Iterator<Item = (&Piece, Weapon)> {
        self.hands.iter().enumerate().filter_map(|(hand, piece)| {
            Some((piece, self.kept(|it| it.weapons.get(hand), || self.carried(&piece.name)?.weapon())?))
        })
    }

    /// Body armour and then the shield, which is the order in which they wear.
    pub fn protection(&self) -> impl Iterator<Item = (&Name, &Item)> {
        let names = self.armor.iter().chain(self.hands.iter().map(|piece| &piece.name));
        names.filter_map(|name| Some((name, self.carried(name)?))).filter(|(_, item)| item.flat() > 0)
    }

    pub fn wear_on(&self, name: &Name) -> i32 {
        self.wear.get(name).map_or(0, |wear| wear.get())
    }

    pub fn is_worn(&self) -> bool {
        self.wear.values().any(|wear| wear.get() > 0)
    }

    /// What the trinket gives of one effect, and its name for the arithmetic.
    pub fn charm(&self, effect: impl Fn(&Trinket) -> i32) -> (i32, Option<&Name>) {
        match self.trinket.as_ref().and_then(|name| Some((name, self.carried(name)?))) {
            Some((name, Item::Trinket(trinket))) => (effect(trinket), Some(name)),
            _ => (0, None),
        }
    }

    /// What is taken off magic, and by what.
    pub fn ward(&self) -> (i32, Option<&Name>) {
        self.charm(|trinket| trinket.ward.get())
    }

    /// The level whose dice are rolled, with a buff for this one roll. Nothing, without Arcane.
    pub fn level(&self, game: &Orcs, attribute: Attribute, once: i32) -> i32 {
        let (perks, dark) = (usize::from(game.perks), usize::from(game.dark));
        let level = || self.level_sum::<NoWords>(game, attribute, once).total();
        self.kept(|it| (once == 0).then(|| &it.levels[perks][dark][attribute as usize]), level)
    }

    pub fn level_sum<T: SumTerms>(&self, game: &Orcs, attribute: Attribute, once: i32) -> Sum<T> {
        let Some(base) = self.base(attribute) else {
            return Sum::starting(0, "Arcane", Book, "of the orcs, only the Ondon have magic");
        };
        let buff = self.buffs.get(&attribute).map_or(0, |buff| buff.get()) + once;
        let (boost, trinket) = self.charm(|trinket| {
            trinket.boost.filter(|(boosted, _)| *boosted == attribute).map_or(0, |(_, levels)| levels.get())
        });
        let inborn = game.perks && TABLES.perk_raises(self.subrace, attribute);
        let unlit = game.dark && attribute == Attribute::Senses && self.subrace != Subrace::Gray;
        let maimings = if self.scars.is_empty() { &[][..] } else { &TABLES.maimings };
        let maimings = maimings.iter().filter(|(scar, of)| *of == attribute && self.scars.contains(scar));
        let mut level = Sum::starting(base.get(), "base", Book, "an attribute runs from 1 to 5")
            .plus(inborn.into(), "perk", House, "the subrace is gifted in it")
            .plus(
                if unlit { TABLES.dark_senses } else { 0 },
                "dark",
                House,
                "only a Gray orc sees well in it",
            )
            .plus(maimings.map(|_| -1).sum(), "maimed", House, "a maiming costs a level")
            .plus(buff, "buff", Book, "buffs reach the levels above 5")
            .plus(boost, trinket, Book, "a trinket may boost an attribute")
            .at_most(Level::MAX.get(), "over the top", Book, "the ladder ends at level 8");
        for (name, item) in self.protection().filter(|_| attribute == Attribute::Agility) {
            level = match item {
                Item::Armor { agility_cap, .. } => {
                    level.at_most(agility_cap.get(), name, Book, "armour caps every Agility check")
                }
                Item::Shield { agility_lost, .. } => {
                    level.plus(-agility_lost.get(), name, Ruling, "it costs a level, after the cap")
                }
                _ => level,
            };
        }
        level.at_least(Level::MIN.get(), "floor", House, "there are no dice below level 1")
    }

    pub fn flat_armor(&self) -> i32 {
        self.kept(|it| Some(&it.flat_armor), || self.flat_armor_sum::<NoWords>().total())
    }

    pub fn flat_armor_sum<T: SumTerms>(&self) -> Sum<T> {
        let body = self.armor.as_ref().and_then(|name| Some((name.as_str(), self.carried(name)?.flat())));
        let (name, flat) = body.unwrap_or(("unarmoured", 0));
        let shields = self.in_hand().map(|(_, item)| item.flat()).sum();
        let (charm, trinket) = self.charm(|trinket| trinket.armor.get());
        Sum::starting(flat, format_args!("{name}"), Book, "armour has a flat value")
            .plus(shields, "shield", Book, "a shield adds to it")
            .plus(charm, trinket, Book, "a trinket may add to it")
            .plus(-self.armor_lost(), "wear", House, "each blunt or mechanical miss takes a point")
    }

    /// The wear on what is being worn.
    pub fn armor_lost(&self) -> i32 {
        if !self.is_worn() {
            return 0;
        }
        self.protection().map(|(name, item)| self.wear_on(name).min(item.flat())).sum()
    }

    /// Wears down the body armour and then the shield, as far as they go. Says how far that is.
    pub fn wear_down(&mut self, points: i32) -> i32 {
        let left = self.protection().map(|(name, item)| (name.clone(), item.flat() - self.wear_on(name)));
        let mut worn = 0;
        for (name, left) in left.collect::<Vec<_>>() {
            let lost = (points - worn).min(left.max(0));
            *self.wear.get_or_insert(name, Default::default) += lost;
            worn += lost;
        }
        worn
    }

    /// What a shooter's Senses must beat.
    pub fn aim_rating(&self) -> i32 {
        self.aim_rating_sum::<NoWords>().total()
    }

    pub fn aim_rating_sum<T: SumTerms>(&self) -> Sum<T> {
        let (size, (smaller, trinket)) = (self.size(), self.charm(|trinket| trinket.smaller.get()));
        let (rating, basis) = (TABLES.aim(size), if size == Size::Normal { Book } else { House });
        let harder = TABLES.stepped(rating, smaller) - rating;
        Sum::starting(rating, format_args!("{size}"), basis, "smaller targets are harder to shoot").plus(
            harder,
            trinket,
            House,
            "a size smaller is the next rating up",
        )
    }

    pub fn penetration(&self, weapon: Weapon) -> Option<i32> {
        self.penetration_sum::<NoWords>(weapon).map(|sum| sum.total())
    }

    pub fn penetration_sum<T: SumTerms>(&self, weapon: Weapon) -> Option<Sum<T>> {
        let (more, trinket) = self.charm(|trinket| trinket.penetration.get());
        let own = Sum::starting(weapon.penetration?.get(), "penetration", Book, "each gun has its own");
        Some(own.plus(more, trinket, Book, "it adds to every ranged attack"))
    }

    pub fn unjam_rating(&self, jam: Jam) -> i32 {
        self.unjam_rating_sum::<NoWords>(jam).total()
    }

    pub fn unjam_rating_sum<T: SumTerms>(&self, jam: Jam) -> Sum<T> {
        let (rating, (rungs, trinket)) = (jam.rating.get(), self.charm(|trinket| trinket.unjam.get()));
        let easier = TABLES.stepped(rating, -rungs) - rating;
        Sum::starting(rating, "to unjam", Book, "each weapon has its own rating").plus(
            easier,
            trinket,
            Book,
            "unjamming is a rating easier",
        )
    }

    /// What the next Spirit check at 0 HP must beat.
    pub fn spirit_rating(&self) -> Sum {
        let first = TABLES.first_spirit_check;
        let harder = TABLES.stepped(first, self.spirit_checks.get()) - first;
        Sum::of(first, "easy", Book, "the first check is easy").plus(
            harder,
            "for earlier checks",
            Ruling,
            "each is one rating harder, for life",
        )
    }
}

impl Character<Orc> {
    pub fn max_hp(&self) -> i32 {
        self.max_hp_sum::<NoWords>().total()
    }

    pub fn max_hp_sum<T: SumTerms>(&self) -> Sum<T> {
        let brawn = self.sheet.base(Attribute::Brawn).unwrap_or_default().get();
        Sum::starting(brawn, "Brawn", Book, "HP is base Brawn, without buffs")
            .plus(if self.npc { 0 } else { brawn }, "Brawn again", Book, "a player's orc has double")
            .plus(self.sheet.extra_hp.get(), "from the GM", House, "the GM has set the most HP")
            .at_least(MaxHp::MIN.get(), "floor", House, "everyone has a hit point")
    }

    pub fn status(&self) -> Status {
        match self.sheet.hp.get() {
            0 => self.sheet.fate.unwrap_or(if self.npc { Status::Dead } else { Status::Dying }),
            _ => Status::Up,
        }
    }

    /// "Zugorim'Dush"
    pub fn full_name(&self) -> String {
        format!("{}{}", self.name, self.sheet.ash_suffix())
    }

    /// Brings its numbers into agreement, and takes out of use what is no longer carried.
    pub fn tidy(&mut self) {
        let (most, orc) = (self.max_hp(), &mut self.sheet);
        orc.hp = orc.hp.min(most.into());
        orc.bleeding &= orc.hp.get() > 0;
        orc.fate.take_if(|_| orc.hp.get() > 0);
        if orc.fate != Some(Status::Down) {
            orc.hours_out = 0.into();
        }
        orc.drop_what_is_gone();
    }
}

impl Orc {
    fn drop_what_is_gone(&mut self) {
        let inventory = &self.pack;
        self.armor.take_if(|name| inventory.count(name) == 0);
        self.trinket.take_if(|name| inventory.count(name) == 0);
        let worn = self.wear.iter_mut().filter(|(name, wear)| wear.get() > 0 && inventory.count(name) == 0);
        worn.for_each(|(_, wear)| *wear = Figure::MIN);
        let is_carried = |piece: &Piece| piece.copy.get() <= inventory.count(&piece.name);
        self.jammed.retain(is_carried);
        self.hands.retain(is_carried);
        if self.hands.len() < 2 {
            return;
        }
        // Reversing an old `stow` can put back more than two hands hold.
        for piece in std::mem::take(&mut self.hands) {
            if self.carried(&piece.name).is_some_and(|item| self.has_room_for(item))
                && !self.hands.contains(&piece)
            {
                self.hands.push(piece);
            }
        }
    }
}
