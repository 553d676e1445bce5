//! The GM's own weapons, armour, items and spells. One made again under the same name replaces
//! the old, for those who hold it too.

use std::sync::Arc;

use itertools::Itertools;

use super::Chronicles;
use super::deeds::Cost;
use super::items::{
    Armor, ArmorClass, Bonus, Hands, Item, Kind, Kit, Pierce, Reach, Stack, Stops, Strike, Weapon, Weight,
};
use super::magic::{Effect, Lift, Potential, School, Spell, SpellLevel, SummonHp};
use super::sheet::{Adventurer, Ap};
use crate::dice::Dice;
use crate::engine::command::Group;
use crate::engine::fight::{Amount, Fighting};
use crate::engine::{Args, Carrying, Character, Done, Name, Param, Play, Value, Verb, refuse, tell};

const USUAL_AP: Cost = Cost::new(2);
const USUAL_RANGE: Reach = Reach::new(20);

pub fn verbs() -> Vec<Verb<Chronicles>> {
    let verb = |name, summary, rules| {
        Verb::new(name, summary, rules)
            .group(Group::Gm)
            .defines()
            .param(Param::word("name", "What it is called"))
    };
    vec![
        verb("new weapon", "Make a weapon, or give one another action", Chronicles::new_weapon).params([
            Param::word("dice", "Its damage").of::<Dice>(),
            option::<Cost>("ap", "What the action costs; 2 if left out"),
            option::<Pierce>("pierce", "Its armour piercing class"),
            option::<Bonus>("bonus", "Which bonus it adds; melee if left out"),
            option::<Reach>("reach", "Its reach or range, in metres"),
            option::<Hands>("hands", "One if left out"),
            Param::option("ammo", "The item that each attack uses up")
                .picks(|game: &Chronicles, _| game.offered(|item| item.pack == Some(Kit::Ammunition))),
            option::<Ap>("reload", "AP to load it after each attack"),
            Param::option("action", "The action's name; a new one is added"),
            Param::flag("magic", "Its damage is magical"),
        ]),
        verb("new armor", "Make a layer of armour", Chronicles::new_armor).params([
            Param::word("class", "Its armour class").of::<ArmorClass>(),
            Param::word("reduction", "Physical damage stopped").of::<Stops>(),
            option::<Stops>("magic", "Magical damage stopped"),
            option::<Weight>("weight", "Light if left out"),
        ]),
        verb("new spell", "Make a spell, ritual or summons", Chronicles::new_spell).params([
            Param::word("school", "Whose Potential it takes").of::<School>(),
            option::<SpellLevel>("level", "The level needed; 1 if left out"),
            option::<Potential>("minimum", "Potential needed; its level if left out"),
            option::<Potential>("cost", "Potential taken; 1 if left out"),
            option::<Cost>("ap", "What it costs; 2 if left out"),
            option::<Dice>("damage", "Its damage, or its creature's"),
            option::<Dice>("binds", "It closes a wound, for this many HP"),
            option::<Amount>("drains", "Stamina that it takes"),
            option::<SummonHp>("summons", "It calls a creature with this many HP"),
            Param::option("leaves", "A condition for its targets")
                .picks(|_, _| Chronicles::conditions())
                .open(),
            option::<Reach>("range", "In metres; 20 if left out"),
            Param::flag("area", "It can have several targets"),
            Param::flag("ritual", "It is paid across turns"),
        ]),
        verb("new item", "Make goods, a potion, a missile or a spice", Chronicles::new_item).params([
            Param::option("about", "What it is"),
            option::<Stack>("stack", "How many fit one slot"),
            option::<Kit>("pack", "The special pack that holds it"),
            option::<Dice>("heals", "A potion: the HP that it restores"),
            option::<Amount>("stamina", "A potion: the Stamina that it restores"),
            option::<Dice>("dice", "A missile: its damage"),
            option::<Cost>("ap", "A missile: the cost of a throw"),
            option::<Pierce>("pierce", "A missile: its armour piercing class"),
            option::<School>("school", "A spice: its school"),
            option::<Potential>("adds", "A spice: the levels that it adds"),
            option::<Potential>("up-to", "A spice: the highest level it reaches"),
        ]),
    ]
}

fn option<T: Value>(key: &'static str, help: &'static str) -> Param<Chronicles> {
    Param::option(key, help).of::<T>()
}

fn strike(args: &Args, name: &str, bonus: Bonus) -> Done<Strike> {
    let bonus = args.get("bonus")?.unwrap_or(bonus);
    Ok(Strike {
        name: args.get("action")?.unwrap_or(Name::ours(name)),
        ap: args.get("ap")?.unwrap_or(USUAL_AP),
        dice: args.need("dice")?,
        pierce: args.get("pierce")?.unwrap_or_default(),
        bonus,
        reach: args.get("reach")?.unwrap_or(if bonus == Bonus::Melee { Reach::MIN } else { USUAL_RANGE }),
        magic: args.has("magic"),
    })
}

impl Chronicles {
    fn listed(&self, name: &Name) -> Option<(&Name, &Item)> {
        self.catalogue().find(|(listed, _)| listed.is(name.as_str()))
    }

    fn new_weapon(&mut self, args: &Args, play: &mut Play<'_>) -> Done {
        let mut weapon = match self.listed(&args.need("name")?).map(|(_, item)| &item.kind) {
            Some(Kind::Weapon(old)) if args.has("action") => old.clone(),
            _ => Weapon { hands: Hands::One, ammo: None, reload: Ap::MIN, actions: Vec::new() },
        };
        if let Some(typed) = args.text("ammo") {
            weapon.ammo = Some(self.item(&Adventurer::default(), typed)?.0);
        }
        weapon.hands = args.get("hands")?.unwrap_or(weapon.hands);
        weapon.reload = args.get("reload")?.unwrap_or(weapon.reload);
        let strike =
            strike(args, "attack", if weapon.ammo.is_some() { Bonus::Ranged } else { Bonus::Melee })?;
        weapon.actions.retain(|old| !old.name.is(strike.name.as_str()));
        weapon.actions.push(strike);
        self.stock_item(Item::of(Kind::Weapon(weapon)), args, play)
    }

    fn new_armor(&mut self, args: &Args, play: &mut Play<'_>) -> Done {
        let armor = Armor {
            class: args.need("class")?,
            reduction: args.need("reduction")?,
            magic: args.get("magic")?.unwrap_or_default(),
            weight: args.get("weight")?.unwrap_or(Weight::Light),
        };
        self.stock_item(Item::of(Kind::Armor(armor)), args, play)
    }

    fn new_item(&mut self, args: &Args, play: &mut Play<'_>) -> Done {
        let any = |keys: &[&str]| keys.iter().any(|key| args.has(key));
        let kind = match (
            any(&["heals", "stamina"]),
            any(&["dice", "ap", "pierce"]),
            any(&["school", "adds", "up-to"]),
        ) {
            (false, false, false) => Kind::Goods,
            (true, false, false) => {
                Kind::Potion { heals: args.get("heals")?, stamina: args.get("stamina")?.unwrap_or_default() }
            }
            (false, true, false) => Kind::Missile(strike(args, "throw", Bonus::Ranged)?),
            (false, false, true) => Kind::Spice {
                school: args.need("school")?,
                lift: Lift { adds: args.need("adds")?, up_to: args.need("up-to")? },
            },
            _ => refuse!("An item is a potion, a missile or a spice: give the figures of just one."),
        };
        let (stack, about) = (args.get("stack")?.unwrap_or_default(), args.get("about")?.unwrap_or_default());
        self.stock_item(Item { kind, pack: args.get("pack")?, stack, about }, args, play)
    }

    fn stock_item(&mut self, item: Item, args: &Args, play: &mut Play<'_>) -> Done {
        let typed: Name = args.need("name")?;
        let name = self.listed(&typed).map_or(typed.clone(), |(name, _)| name.clone());
        let holders = self.roster.iter().filter(|one| one.sheet.held(&name).is_some());
        for who in holders.map(Character::who).collect_vec() {
            let pack = &mut self.sheet_mut(&who)?.pack;
            for (held, old, count) in std::mem::take(pack).iter() {
                pack.give(held, if *held == name { &item } else { old }, count);
            }
        }
        play.secretly(|play| tell!(play, None, Plain, "New item {name}: {}", item.describe()));
        Arc::make_mut(&mut self.items).insert(name, item);
        Ok(())
    }

    fn new_spell(&mut self, args: &Args, play: &mut Play<'_>) -> Done {
        let effect =
            match (args.get("damage")?, args.get("binds")?, args.get("drains")?, args.get("summons")?) {
                (None, None, None, None) => Effect::Told,
                (Some(dice), None, None, None) => Effect::Harm(dice),
                (None, Some(dice), None, None) => Effect::Bind(dice),
                (None, None, Some(stamina), None) => Effect::Drain(stamina),
                (Some(attack), None, None, Some(hp)) => Effect::Summon { hp, attack },
                _ => refuse!(
                    "Give one of damage=, binds= and drains=, or summons= with its creature's damage=."
                ),
            };
        let level = args.get("level")?.unwrap_or(SpellLevel::new(1));
        let spell = Spell {
            school: args.need("school")?,
            level,
            minimum: args.get("minimum")?.unwrap_or(level),
            cost: args.get("cost")?.unwrap_or(Potential::new(1)),
            ap: args.get("ap")?.unwrap_or(USUAL_AP),
            range: args.get("range")?.unwrap_or(USUAL_RANGE),
            effect,
            leaves: args.get("leaves")?,
            area: args.has("area"),
            ritual: args.has("ritual"),
        };
        let typed: Name = args.need("name")?;
        let name = self
            .grimoire()
            .map(|(name, _)| name)
            .find(|name| name.is(typed.as_str()))
            .unwrap_or(&typed)
            .clone();
        let knowers = self.roster.iter().filter(|one| one.sheet.spells.contains_key(&name));
        for who in knowers.map(Character::who).collect_vec() {
            self.sheet_mut(&who)?.spells.insert(name.clone(), spell.clone());
        }
        play.secretly(|play| tell!(play, None, Plain, "New spell {name}: {}", spell.describe()));
        Arc::make_mut(&mut self.spells).insert(name, spell);
        Ok(())
    }
}
