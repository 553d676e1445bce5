//! An adventurer's sheet, and a foe's stat block.

use itertools::{Itertools, chain};

use super::Chronicles;
use super::commands::{Attack, Cast, Equip, Quick, Summon, TakeSkill, Unequip};
use super::items::{Bonus, Kind};
use super::plans::Act;
use super::sheet::Adventurer;
use super::stats::Stat;
use super::tables::TABLES;
use crate::engine::sheet::{Deed, Drawn, Fields, Figure, Item, Outline, Section, Shape};
use crate::engine::text::capital;
use crate::engine::{Basis, Character, Gauge, Name, Rich, Sought, Sum, Tone};

type One = Character<Adventurer>;

const LABELS: [(&str, &str); 6] = [
    ("owed", "AP owed on an action"),
    ("next-ap", "AP next turn"),
    ("lit-torch", "Holds a lit torch"),
    ("size", "Size in metres"),
    ("jump", "Metres jumped"),
    ("goal", "Personal goal"),
];

fn label(stat: Stat) -> String {
    match stat {
        Stat::MaxHp => "Hit Points".to_owned(),
        Stat::MaxAp => "Max AP".to_owned(),
        Stat::ApPerTurn => "AP a turn".to_owned(),
        Stat::MaxStamina => "Stamina".to_owned(),
        Stat::ArmorClass => "Armour class".to_owned(),
        _ => capital(stat),
    }
}

pub fn outline(game: &Chronicles, one: &One, fields: &Fields) -> Outline {
    let sheet = &one.sheet;
    let stat = |stat: Stat| fields.item(label(stat), stat.into());
    let boxes = vec![
        stat(Stat::ApPerTurn),
        Item::new("Movement").with(fields.figure("movement").in_unit(" m")),
        stat(Stat::ArmorClass).briefly("Armour"),
        stat(Stat::Reduction),
        stat(Stat::MagicReduction).briefly("Ward"),
    ];
    let bonuses =
        [Stat::Melee, Stat::Ranged].map(|it| Item::new(label(it)).with(fields.figure(it.into()).signed()));
    let arts = [Stat::Spellcasting, Stat::Summoning, Stat::Crafting, Stat::Alchemy].into_iter();
    let arts = arts.filter(|it| !one.npc || sheet.stat(*it) != 0).map(stat);
    let state = [("Status", "status"), ("Fatigue", "fatigue"), ("Open wounds", "wounds"), ("Cover", "cover")];
    let secrets = one.player.iter().flat_map(|player| game.secrets_of(player));
    let tree = if one.npc || sheet.bond.is_some() { Vec::new() } else { sheet.tree().split_off(1) };
    let sections = chain!(
        [
            Section::new("Reserves", Shape::Tracks, reserves(sheet, fields)),
            Section::new("Stats", Shape::Boxes, boxes),
            Section::new("Weapon actions", Shape::List, strikes(one)).headed(&["AP", "Dmg", "Pierce"]),
            Section::new("Spells", Shape::List, spells(one)).headed(&["Level"]),
            Section::new("Proficiencies", Shape::List, chain(bonuses, arts).collect()),
            Section::new("Character", Shape::List, character(one, fields)),
            Section::new("State", Shape::List, fields.with_conditions(&state)).unprinted(),
        ],
        gear(one),
        [
            Section::new("Skills", Shape::List, skills(one, fields)),
            Section::new(
                "Secrets",
                Shape::Entries,
                secrets.map(|it| Item::new("Secret").noted(it)).collect()
            )
            .unprinted(),
            Section { drawing: tree, ..Section::new("Skill tree", Shape::Drawing, Vec::new()) },
        ]
    );
    let calling = match sheet.class() {
        Some(class) => format!("Level {} {}", sheet.level, capital(class)),
        None => format!("Level {}", sheet.level),
    };
    let (title, calling) = (one.name.to_string(), Rich::new().plain(calling));
    Outline { title, calling, first: "hp", sections: sections.collect(), labels: &LABELS }
}

fn reserves(sheet: &Adventurer, fields: &Fields) -> Vec<Item> {
    let ap = Gauge { now: fields.number("ap"), most: fields.number("max-ap") };
    let mut stamina = fields.track("Stamina", "stamina", "max-stamina");
    if let Some(left) = stamina.figures.first_mut() {
        let pool =
            Sum::of(sheet.stat(Stat::MaxStamina), "pool", Basis::Book, "a rested character has it all");
        left.sum = Some(pool.plus(-sheet.turn.drained.get(), "drained", Basis::Book, "AP are drawn from it"));
    }
    vec![
        fields.track("HP", "hp", "max-hp"),
        stamina,
        fields.track("AP", "ap", "max-ap").drawn(Drawn::Pips(ap, Tone::Accent)),
    ]
}

fn character(one: &One, fields: &Fields) -> Vec<Item> {
    match one.npc {
        true => fields.notable(&[("Class", "class"), ("Team", "team")]),
        false => fields.items(&[
            ("Class", "class"),
            ("Level", "level"),
            ("Purse", "purse"),
            ("Player", "player"),
            ("Goal", "goal"),
        ]),
    }
}

fn strikes(one: &One) -> Vec<Item> {
    let sheet = &one.sheet;
    let items = sheet.strikes().into_iter().filter_map(|act| {
        let Act::Strike { weapon, strike } = &act else { return None };
        let label = capital(act.name());
        let price = Figure::of(sheet.strike_price_sum(weapon.as_ref(), strike), "What it costs now");
        let damage = Figure::new(
            strike.dice.plus(sheet.bonus(strike)),
            format!("Its own {}, and their bonus", strike.dice),
        );
        let damage = match strike.bonus {
            Bonus::Melee => damage.summed("Melee", sheet.sum(Stat::Melee)),
            Bonus::Ranged => damage.summed("Ranged", sheet.sum(Stat::Ranged)),
            Bonus::Flat => Figure::new(&strike.dice, "No bonus is added to it"),
        };
        let pierce = match strike.magic {
            true => Figure::new("magic", "Only magic reduction stops it"),
            false => Figure::new(strike.pierce, "What it sets against armour class"),
        };
        let is_empty = weapon.as_ref().is_some_and(|name| sheet.unloaded.contains(name));
        let notes = [
            (strike.reach.get() > 1).then(|| format!("{} m", strike.reach)),
            is_empty.then(|| "empty".to_owned()),
        ];
        let attack = Deed::play::<Attack>("a", "attack", |it| {
            (it.action, it.by) = (Some(Sought::new(act.name())), Some(one.who()));
        });
        let item = (Item::new(&label).with(price.named(format!("{label}, AP"))))
            .with(damage.named(format!("{label} damage")))
            .with(pierce.named(format!("{label} piercing")));
        Some(
            item.ticked(weapon.as_ref() == sheet.in_hand())
                .noted(notes.into_iter().flatten().join(", "))
                .doing(attack),
        )
    });
    items.collect()
}

fn spells(one: &One) -> Vec<Item> {
    let items = one.sheet.spells().iter().map(|(name, spell)| {
        let named = (Some(Sought::new(name)), Some(one.who()));
        let cast = match spell.is_summons() {
            true => Deed::play::<Summon>("s", "summon", |it| (it.spell, it.by) = named),
            false => Deed::play::<Cast>("s", "cast", |it| (it.spell, it.by) = named),
        };
        let level = Figure::new(spell.level, format!("The {} that it needs", label(spell.art())));
        Item::new(capital(name)).with(level).noted(spell.describe()).doing(cast)
    });
    items.collect()
}

/// What is equipped, and then each pack with its slots.
fn gear(one: &One) -> Vec<Section> {
    let sheet = &one.sheet;
    let lot = |name: &Name, count: i32, is_in_use: bool| {
        let (item, named) = (sheet.held(name)?, || (Some(one.who()), Some(Sought::new(name))));
        let worn = match is_in_use {
            true => Deed::run::<Unequip>("i", "unequip", |it| (it.name, it.item) = named()),
            false => Deed::run::<Equip>("i", "equip", |it| (it.name, it.item) = named()),
        };
        let lot = Item::gear(&one.who(), name, count, is_in_use, item.kind.is_equipment().then_some(worn));
        let quick = Deed::run::<Quick>("Q", "quick slot", |it| (it.name, it.item) = named());
        Some(Item { tick: None, ..lot }.noted(item.describe()).doing(quick))
    };
    let equipped = sheet.equipped().filter_map(|name| lot(name, 1, true)).collect();
    let packs = sheet.stowage().into_iter().map(|pack| {
        let lots = pack.lots.iter().filter_map(|(name, count)| lot(name, *count, false)).collect();
        Section::new(&pack.title, Shape::List, lots)
            .with_legend(format!("{} of {} slots", pack.used, pack.slots))
    });
    let kits = sheet.pack().iter().filter(|(_, item, _)| matches!(item.kind, Kind::Kit(_)));
    let kits = kits.filter_map(|(name, _, count)| lot(name, count, false)).collect();
    chain!(
        [Section::new("Equipped", Shape::List, equipped)],
        packs,
        [Section::new("Packs", Shape::List, kits)]
    )
    .collect()
}

fn skills(one: &One, fields: &Fields) -> Vec<Item> {
    let sheet = &one.sheet;
    let taken = sheet.skills().iter().map(|taken| &taken.skill).map(|skill| {
        let by =
            Figure::new(format!("{:+}", skill.by.get()), format!("What it adds to {}", label(skill.stat)));
        Item::new(capital(&skill.name)).with(by.in_unit(&format!(" {}", label(skill.stat))))
    });
    let bonus = sheet.class().map_or(0, |_| TABLES.class_points);
    let own = Sum::of(bonus, "class", Basis::Book, "a class gives points for its own branch");
    let own = own.plus(sheet.class_points() - bonus, "spent", Basis::Ruling, "its skills take these first");
    let points = [
        fields.item("Points to spend", "points"),
        Item::new("For the class's branch").with(fields.figure("class-points").summed("", own)),
    ];
    let pick = Deed::form::<TakeSkill>("K", "pick a skill", |it| it.name = Some(one.who()));
    chain(taken, points.into_iter().filter(|_| !one.npc)).map(|item| item.doing(pick.clone())).collect()
}
