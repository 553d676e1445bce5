//! An orc's sheet, and a foe's stat block.

use itertools::{Itertools, chain};
use strum::VariantArray;

use super::Orcs;
use super::commands::{Attack, Cast, Check, Equip, Stow};
use super::items::Weapon;
use super::orc::{Attribute, Orc};
use super::tables::TABLES;
use crate::engine::sheet::{Deed, Fields, Figure, Item, Outline, Section, Shape};
use crate::engine::text::capital;
use crate::engine::{Character, Name, Rich, Sought, Sum, Tone};

type One = Character<Orc>;

const LABELS: [(&str, &str); 12] = [
    ("brawn-buff", "Buff to Brawn"),
    ("craft-buff", "Buff to Craft"),
    ("spirit-buff", "Buff to Spirit"),
    ("agility-buff", "Buff to Agility"),
    ("senses-buff", "Buff to Senses"),
    ("arcane-buff", "Buff to Arcane"),
    ("arcane-now", "Arcane as rolled"),
    ("ash-name", "Ash-name"),
    ("falls", "Falls survived"),
    ("survival", "Spirit check to live"),
    ("grace", "Days of grace"),
    ("out-for", "Hours unconscious"),
];

pub fn outline(game: &Orcs, one: &One, fields: &Fields) -> Outline {
    let orc = &one.sheet;
    let health = vec![fields.track("Hit points", "hp", "max-hp"), fields.item("Flat armour", "armor")];
    let mut state = fields.with_conditions(&[("Status", "status"), ("Jammed", "jammed")]);
    let bleeding = fields.figure("bleeding").toned(if orc.bleeding { Tone::Bad } else { Tone::Faint });
    state.insert(1, Item::new("Bleeding").with(bleeding));
    let mut defence = vec![
        Item::new("Defence roll").with(die(game, orc, Attribute::Agility).named("Defence roll")),
        fields.item("To shoot them, beat", "aim-rating"),
    ];
    let mut standing = fields.items(&[("Subrace", "subrace"), ("Size", "size")]);
    if one.npc {
        standing.extend(fields.notable(&[("Rank", "rank"), ("Coins", "coins")]));
    } else {
        defence.push(fields.item("Spirit check to live", "survival"));
        let own = [("Ash-name", "ash-name"), ("Rank", "rank"), ("Coins", "coins"), ("Player", "player")];
        standing.extend(fields.items(&own));
    }

    let names = |all: &mut dyn Iterator<Item = &Name>| all.map(Item::new).collect();
    let charges = orc.charges.iter().map(|(name, item, count)| {
        Item::new(capital(name))
            .with(Figure::new(format!("×{count}"), "Set, and waiting for the word"))
            .noted(item)
    });
    let ratings = TABLES.ladder.iter().map(|(name, rating)| {
        Item::new(capital(name))
            .with(Figure::new(rating, "What a check of this rating must beat").toned(Tone::Plain))
    });
    Outline {
        title: one.full_name(),
        calling: Rich::new()
            .plain(chain([orc.subrace.title()], orc.rank.as_ref().map(Name::to_string)).join(", ")),
        first: "hp",
        sections: vec![
            Section::new("Health", Shape::Tracks, health),
            Section::new("Attributes", Shape::Boxes, attributes(game, one, fields))
                .with_legend("Roll two of the die, and keep the higher"),
            Section::new("Attacks", Shape::List, attacks(game, one)).headed(&["Roll", "Dmg", "Pen"]),
            Section::new("Defence", Shape::List, defence),
            Section::new("Gear", Shape::List, gear(one)).with_legend("● in use"),
            Section::new("State", Shape::List, state).unprinted(),
            Section::new("Standing", Shape::List, standing),
            Section::new("Perks", Shape::Entries, names(&mut chain(TABLES.perks(orc.subrace), &orc.perks))),
            Section::new("Scars", Shape::Entries, names(&mut orc.scars.iter())),
            Section::new("Ratings to beat", Shape::List, ratings.filter(|_| !one.npc).collect()),
            Section::new("Charges", Shape::List, charges.collect()).unprinted(),
        ],
        labels: &LABELS,
    }
}

fn die(game: &Orcs, orc: &Orc, attribute: Attribute) -> Figure {
    let level: Sum = orc.level_sum(game, attribute, 0);
    let sides = TABLES.sides(level.total());
    let about = format!("Roll two d{sides} for {}, and keep the higher", capital(attribute));
    let figure = Figure::new(format!("d{sides}"), about);
    match level.total().cmp(&orc.base(attribute).map_or(0, |base| base.get())) {
        std::cmp::Ordering::Less => figure.toned(Tone::Warn),
        std::cmp::Ordering::Equal => figure,
        std::cmp::Ordering::Greater => figure.toned(Tone::Good),
    }
    .summed("level", level)
}

/// The die that is rolled, over the level that it comes from.
fn attributes(game: &Orcs, one: &One, fields: &Fields) -> Vec<Item> {
    let held = Attribute::VARIANTS.iter().filter(|attribute| one.sheet.base(**attribute).is_some());
    let items = held.map(|&attribute| {
        let (label, tie) = (capital(attribute), fields.figure(&format!("{attribute}-now")).tie);
        let check = Deed::play::<Check>("c", "check", |it| {
            (it.name, it.attribute) = (Some(one.who()), Some(attribute))
        });
        Item::new(&label)
            .with(Figure { tie, ..die(game, &one.sheet, attribute) }.named(format!("{label} die")))
            .with(fields.figure(&attribute.to_string()).after("level"))
            .doing(check)
    });
    items.collect()
}

fn attacks(game: &Orcs, one: &One) -> Vec<Item> {
    let orc = &one.sheet;
    let row = |name: String, weapon: Weapon, is_jammed: bool| {
        let (label, penetration) = (capital(&name), orc.penetration_sum(weapon));
        let attribute = if penetration.is_some() { Attribute::Senses } else { Attribute::Brawn };
        let notes = [
            is_jammed.then(|| "jammed".to_owned()),
            orc.draws_blood(weapon).then(|| "bleeds".to_owned()),
            weapon.wears.then(|| "wears armour".to_owned()),
            weapon.jam.map(|jam| format!("unjam vs {}", orc.unjam_rating(jam))),
        ];
        let attack = Deed::play::<Attack>("a", "attack", |it| {
            (it.weapon, it.by) = (Some(Sought::new(&name)), Some(one.who()));
        });
        let item = Item::new(&label)
            .with(die(game, orc, attribute).named(format!("{label} roll")))
            .with(Figure::new(weapon.damage, "What a full hit deals").named(format!("{label} damage")))
            .noted(notes.into_iter().flatten().join(", "))
            .doing(attack);
        let pierces = penetration.map(|sum| Figure::of(sum, "What a shot sets against armour"));
        pierces.into_iter().fold(item, |item, figure| item.with(figure.named(format!("{label} penetration"))))
    };
    let held =
        orc.weapons().map(|(piece, weapon)| row(piece.to_string(), weapon, orc.jammed.contains(piece)));
    let fire = orc.base(Attribute::Arcane).map(|_| {
        let most = TABLES.fire_damage(TABLES.sides(orc.level(game, Attribute::Arcane, 0)));
        Item::new(capital(orc.flame))
            .with(die(game, orc, Attribute::Arcane).named("Fire roll"))
            .with(Figure::new(most, "At most: it grows with the roll").named("Fire damage"))
            .doing(Deed::play::<Cast>("s", "cast", |it| it.by = Some(one.who())))
    });
    let (fists, unarmed) = &TABLES.unarmed;
    let fists = orc.weapons().next().is_none().then(|| row(fists.to_string(), *unarmed, false));
    chain!(held, fire, fists).collect()
}

fn gear(one: &One) -> Vec<Item> {
    let items = one.sheet.pack.iter().map(|(name, item, count)| {
        let is_in_use = one.sheet.equipped().contains(name);
        let named = (Some(one.who()), Some(Sought::new(name)));
        let worn = match is_in_use {
            true => Deed::run::<Stow>("i", "stow", |it| (it.name, it.item) = named),
            false => Deed::run::<Equip>("i", "equip", |it| (it.name, it.item) = named),
        };
        Item::gear(&one.who(), name, count, is_in_use, Some(worn).filter(|_| !item.is_explosive()))
            .noted(item)
    });
    items.collect()
}
