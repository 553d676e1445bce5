//! The GM's own weapons, armour, items and spells. One made again under the same name replaces
//! the old, for those who hold it too.

use std::sync::Arc;

use itertools::Itertools;

use super::Chronicles;
use super::items::{
    Armor, ArmorClass, Bonus, Hands, Item, Kind, Kit, Pierce, Radius, Reach, Stack, Stops, Strike, Weapon,
    Weight,
};
use super::payment::Cost;
use super::potential::{Lift, Potential, School};
use super::sheet::{Adventurer, Ap};
use super::spells::{Effect, Spell, SpellLevel, SummonHp};
use crate::dice::Dice;
use crate::engine::command::param::word;
use crate::engine::fight::{Amount, Fighting};
use crate::engine::{
    Carrying, Character, Done, Name, Param, Play, Prose, Sought, Stop, commands, refuse, tell,
};

const USUAL_AP: Cost = Cost::new(2);
const USUAL_RANGE: Reach = Reach::new(20);

commands! {
    pub fn verbs for [Chronicles] in Gm;

    NewWeapon("new weapon", "Make a weapon, or give one another action", Chronicles::new_weapon).defines() {
        name: Name = called(),
        dice: Dice = word("Its damage"),
        ap: Option<Cost> = option("What the action costs; 2 if left out").first(),
        pierce: Option<Pierce> = option("Its armour piercing class").first(),
        bonus: Option<Bonus> = option("Which bonus it adds; melee if left out").first(),
        reach: Option<Reach> = option("Its reach or range, in metres"),
        hands: Option<Hands> = option("One if left out"),
        ammo: Option<Sought> = option("The item that each attack uses up")
            .picks(|game: &Chronicles, _| game.offered(|item| item.pack == Some(Kit::Ammunition))),
        reload: Option<Ap> = option("AP to load it after each attack"),
        action: Option<Name> = option("The action's name; a new one is added"),
        magic: bool = flag("Its damage is magical"),
    }

    NewArmor("new armor", "Make a layer of armour", Chronicles::new_armor).defines() {
        name: Name = called(),
        class: ArmorClass = word("Its armour class"),
        reduction: Stops = word("Physical damage stopped"),
        magic: Option<Stops> = option("Magical damage stopped"),
        weight: Option<Weight> = option("Light if left out"),
    }

    NewSpell("new spell", "Make a spell, ritual or summons", Chronicles::new_spell).defines() {
        name: Name = called(),
        school: School = word("Whose Potential it takes"),
        level: Option<SpellLevel> = option("The level needed; 1 if left out").first(),
        minimum: Option<Potential> = option("Potential needed; its level if left out"),
        cost: Option<Potential> = option("Potential taken; 1 if left out"),
        ap: Option<Cost> = option("What it costs; 2 if left out").first(),
        damage: Option<Dice> = option("Its damage, or its creature's").first(),
        binds: Option<Dice> = option("It closes a wound, for this many HP"),
        drains: Option<Amount> = option("Stamina that it takes"),
        summons: Option<SummonHp> = option("It calls a creature with this many HP"),
        leaves: Option<Name> = option("A condition for its targets")
            .picks(|_, _| Chronicles::conditions())
            .open(),
        range: Option<Reach> = option("In metres; 20 if left out"),
        area: bool = flag("It can have several targets"),
        radius: Option<Radius> = option("Of its area on a map; 3 m if left out"),
        ritual: bool = flag("It is paid across turns"),
    }

    NewItem("new item", "Make goods, a potion, a missile or a spice", Chronicles::new_item).defines() {
        name: Name = called(),
        about: Option<Prose> = option("What it is").first(),
        stack: Option<Stack> = option("How many fit one slot"),
        pack: Option<Kit> = option("The special pack that holds it"),
        heals: Option<Dice> = option("A potion: the HP that it restores").first(),
        stamina: Option<Amount> = option("A potion: the Stamina that it restores"),
        dice: Option<Dice> = option("A missile: its damage").first(),
        ap: Option<Cost> = option("A missile: the cost of a throw"),
        pierce: Option<Pierce> = option("A missile: its armour piercing class"),
        blast: Option<Radius> = option("A missile: the radius of its blast on a map"),
        school: Option<School> = option("A spice: its school"),
        adds: Option<Potential> = option("A spice: the levels that it adds"),
        up_to: Option<Potential> = option("A spice: the highest level it reaches"),
    }
}

fn called() -> Param<Chronicles> {
    word("What it is called")
}

/// An option that one kind of item cannot do without.
fn needed<T>(value: Option<T>, key: &str) -> Done<T> {
    value.ok_or_else(|| Stop::Nonsense(format!("The {key} is missing.")))
}

fn strike(name: &str, dice: Dice, ap: Option<Cost>, pierce: Option<Pierce>, bonus: Bonus) -> Strike {
    Strike {
        name: Name::ours(name),
        ap: ap.unwrap_or(USUAL_AP),
        dice,
        pierce: pierce.unwrap_or_default(),
        bonus,
        reach: if bonus == Bonus::Melee { Reach::MIN } else { USUAL_RANGE },
        magic: false,
        blast: None,
    }
}

impl Chronicles {
    fn listed(&self, name: &Name) -> Option<(&Name, &Item)> {
        self.catalogue().find(|(listed, _)| listed.is(name.as_str()))
    }

    fn new_weapon(&mut self, typed: &NewWeapon, play: &mut Play<'_>) -> Done {
        let mut weapon = match self.listed(&typed.name).map(|(_, item)| &item.kind) {
            Some(Kind::Weapon(old)) if typed.action.is_some() => old.clone(),
            _ => Weapon { hands: Hands::One, ammo: None, reload: Ap::MIN, actions: Arc::default() },
        };
        if let Some(ammo) = &typed.ammo {
            weapon.ammo = Some(self.item(&Adventurer::default(), ammo)?.0);
        }
        weapon.hands = typed.hands.unwrap_or(weapon.hands);
        weapon.reload = typed.reload.unwrap_or(weapon.reload);
        let bonus = typed.bonus.unwrap_or(if weapon.ammo.is_some() { Bonus::Ranged } else { Bonus::Melee });
        let name = typed.action.as_ref().map_or("attack", Name::as_str);
        let usual = strike(name, typed.dice.clone(), typed.ap, typed.pierce, bonus);
        let actions = Arc::make_mut(&mut weapon.actions);
        actions.retain(|old| !old.name.is(name));
        actions.push(Strike { reach: typed.reach.unwrap_or(usual.reach), magic: typed.magic, ..usual });
        self.stock_item(&typed.name, Item::of(Kind::Weapon(weapon)), play)
    }

    fn new_armor(&mut self, typed: &NewArmor, play: &mut Play<'_>) -> Done {
        let armor = Armor {
            class: typed.class,
            reduction: typed.reduction,
            magic: typed.magic.unwrap_or_default(),
            weight: typed.weight.unwrap_or(Weight::Light),
        };
        self.stock_item(&typed.name, Item::of(Kind::Armor(armor)), play)
    }

    fn new_item(&mut self, typed: &NewItem, play: &mut Play<'_>) -> Done {
        let NewItem {
            name,
            about,
            stack,
            pack,
            heals,
            stamina,
            dice,
            ap,
            pierce,
            blast,
            school,
            adds,
            up_to,
        } = typed.clone();
        let is_potion = heals.is_some() || stamina.is_some();
        let is_missile = dice.is_some() || ap.is_some() || pierce.is_some() || blast.is_some();
        let is_spice = school.is_some() || adds.is_some() || up_to.is_some();
        let kind = match (is_potion, is_missile, is_spice) {
            (false, false, false) => Kind::Goods,
            (true, false, false) => Kind::Potion { heals, stamina: stamina.unwrap_or_default() },
            (false, true, false) => Kind::Missile(Strike {
                blast,
                ..strike("throw", needed(dice, "dice")?, ap, pierce, Bonus::Ranged)
            }),
            (false, false, true) => Kind::Spice {
                school: needed(school, "school")?,
                lift: Lift { adds: needed(adds, "adds")?, up_to: needed(up_to, "up-to")? },
            },
            _ => refuse!("An item is a potion, a missile or a spice: give the figures of just one."),
        };
        let (stack, about) = (stack.unwrap_or_default(), about.unwrap_or_default());
        self.stock_item(&name, Item { kind, pack, stack, about }, play)
    }

    fn stock_item(&mut self, typed: &Name, item: Item, play: &mut Play<'_>) -> Done {
        let name = self.listed(typed).map_or(typed, |(name, _)| name).clone();
        let holders = self.roster.iter().filter(|one| one.sheet.held(&name).is_some());
        for who in holders.map(Character::who).collect_vec() {
            let pack = self.sheet_mut(&who)?.pack_mut();
            for (held, old, count) in std::mem::take(pack).iter() {
                pack.give(held, if *held == name { &item } else { old }, count);
            }
        }
        play.secretly(|play| {
            tell!(play, None, Bookkeeping, Plain, "New item {name}: {item}", name, item = item.describe())
        });
        Arc::make_mut(&mut self.items).insert(name, item);
        Ok(())
    }

    fn new_spell(&mut self, typed: &NewSpell, play: &mut Play<'_>) -> Done {
        let effect = match (typed.damage.clone(), typed.binds.clone(), typed.drains, typed.summons) {
            (None, None, None, None) => Effect::Told,
            (Some(dice), None, None, None) => Effect::Harm(dice),
            (None, Some(dice), None, None) => Effect::Bind(dice),
            (None, None, Some(stamina), None) => Effect::Drain(stamina),
            (Some(attack), None, None, Some(hp)) => Effect::Summon { hp, attack },
            _ => refuse!("Give one of damage=, binds= and drains=, or summons= with its creature's damage=."),
        };
        let level = typed.level.unwrap_or(SpellLevel::new(1));
        let spell = Spell {
            school: typed.school,
            level,
            minimum: typed.minimum.unwrap_or(level),
            cost: typed.cost.unwrap_or(Potential::new(1)),
            ap: typed.ap.unwrap_or(USUAL_AP),
            range: typed.range.unwrap_or(USUAL_RANGE),
            effect,
            leaves: typed.leaves.clone(),
            area: typed.area || typed.radius.is_some(),
            radius: typed.radius,
            ritual: typed.ritual,
        };
        let listed = self.grimoire().map(|(name, _)| name).find(|name| name.is(typed.name.as_str()));
        let name = listed.unwrap_or(&typed.name).clone();
        let knowers = self.roster.iter().filter(|one| one.sheet.spells().contains_key(&name));
        for who in knowers.map(Character::who).collect_vec() {
            self.sheet_mut(&who)?.spells_mut().insert(name.clone(), spell.clone());
        }
        play.secretly(|play| {
            tell!(play, None, Bookkeeping, Plain, "New spell {name}: {spell}", name, spell = spell.describe())
        });
        Arc::make_mut(&mut self.spells).insert(name, spell);
        Ok(())
    }
}
