//! An Engine's sheet.

use itertools::Itertools;

use super::engine::{Charge, Colour, Engine, Structure, Type};
use super::placing::Face;
use super::tables::TABLES;
use crate::engine::sheet::{Fields, Figure, Item, Outline, Section, Shape};
use crate::engine::text::capital;
use crate::engine::{Character, Rich, Tone};

pub fn outline(one: &Character<Engine>, fields: &Fields) -> Outline {
    let engine = &one.sheet;
    let tally = |label: &str, count: i32, about: &str| Item::new(label).with(Figure::new(count, about));
    let boxes = vec![
        Item::new("Next roll").with(fields.figure("pool").reading(format!("{}d6", fields.number("pool")))),
        tally("Dice laid", engine.dice_laid.get(), "On every Track so far"),
        tally("Triumphs", engine.triumphs.get(), "Turns that laid three dice or more"),
        tally("Setbacks", engine.setbacks.get(), "Turns on which no die fitted"),
    ];
    let structure = fields.pips("Structure", "structure", Structure::MAX.get(), Tone::Good);
    let make = [("Type", "type"), ("Colour", "colour"), ("Player", "player")];
    let bonus = [("From a triumph", "triumph"), ("From a finish at Speed 6", "full-speed")];
    let tone = match engine.colour {
        Colour::Green => Tone::Green,
        Colour::Red => Tone::Red,
        Colour::Blue => Tone::Blue,
    };
    Outline {
        title: one.name.to_string(),
        calling: Rich::new()
            .toned(tone, capital(engine.colour))
            .plain(format!(" {} Engine", capital(engine.kind))),
        first: "structure",
        sections: vec![
            Section::new("Body", Shape::Tracks, vec![structure]),
            Section::new("Record", Shape::Boxes, boxes),
            Section::new("Power and Boon", Shape::List, gifts(engine, fields)),
            Section::new("Engine", Shape::List, fields.items(&make)),
            Section::new("Extra dice", Shape::List, fields.items(&bonus)).unprinted(),
            Section::new("At each Speed", Shape::Wide, speeds()).headed(&["Deed", "Damage", "Spaces"]),
        ],
        labels: &[],
    }
}

fn gifts(engine: &Engine, fields: &Fields) -> Vec<Item> {
    let look = match engine.kind {
        Type::Electric => "Lightning plays over you",
        Type::Diesel => "Smoke rolls off you",
        Type::Steam => "Your boiler rages",
    };
    let boon = match engine.colour {
        Colour::Green => format!("Lay {} dice at this Speed without rolling", TABLES.dependable_dice),
        Colour::Red => format!("Roll {} more dice at Speed 6", TABLES.violent_dice),
        Colour::Blue => format!("Reroll {} dice for each point of damage", TABLES.tough_dice_for_each_damage),
    };
    let power = format!("{look}: {} more dice, once a Problem", TABLES.power_dice);
    let gift = |name, field, charge| fields.item(name, field).ticked(charge == Charge::Ready);
    vec![
        gift(TABLES.power(engine.kind), "power", engine.power).noted(power),
        gift(TABLES.boon(engine.colour), "boon", engine.boon).noted(format!("{boon}, once a game")),
    ]
}

/// Speeds that are alike share a row.
fn speeds() -> Vec<Item> {
    let all = Face::RANGE.collect_vec();
    let row = |speed: &i32| TABLES.at(Face::new(*speed));
    let alike = all.chunk_by(|one, next| row(one).deeds == row(next).deeds);
    let items = alike.filter_map(|speeds| {
        let (label, row) = (format!("Speed {}", speeds.iter().join(" or ")), row(speeds.first()?));
        let deed = if row.deeds.is_empty() { "none".to_owned() } else { format!("+{}d6", row.deed_dice) };
        let figures = [
            Figure::new(deed, "What you add to your roll for doing one of its deeds"),
            Figure::new(&row.damage, "The Structure that a Setback costs, if it is taken as damage"),
            Figure::new(format!("+{}", row.spaces), "What a Setback adds to the Track, if it is not damage"),
        ];
        Some(figures.into_iter().fold(Item::new(label), Item::with).noted(row.deeds.iter().join(", ")))
    });
    items.collect()
}
