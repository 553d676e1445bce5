//! A scrapper's sheet, in rows of dots, and a foe's stat block.

use itertools::{Itertools, chain};

use super::Embers;
use super::check::Pairing;
use super::commands::{Buy, Check, Equip, UseUp};
use super::ratings::{Rating, RatingKind};
use super::scrapper::Sheet;
use super::tables::TABLES;
use crate::engine::sheet::{Deed, Drawn, Fields, Figure, Item, Outline, Section, Shape};
use crate::engine::text::capital;
use crate::engine::{Basis, Carrying, Character, Gauge, Name, Rich, Sought, Sum, Tone};

type One = Character<Sheet>;

const LABELS: [(&str, &str); 7] = [
    ("max-strength", "Strength unwounded"),
    ("max-dexterity", "Dexterity unwounded"),
    ("max-stamina", "Stamina unwounded"),
    ("stat-points", "Stat points to spend"),
    ("skill-points", "Skill points to spend"),
    ("unfed", "Hours since a meal"),
    ("horror", "Needs the moon"),
];

pub fn outline(game: &Embers, one: &One, fields: &Fields) -> Outline {
    let (calling, first, sections) = match one.npc {
        true => (if one.sheet.horror { "Horror" } else { "Foe" }, "hits", foe(one, fields)),
        false => ("Scrapper", "strength", scrapper(game, one, fields)),
    };
    Outline {
        title: one.name.to_string(),
        calling: Rich::new().plain(calling),
        first,
        sections,
        labels: &LABELS,
    }
}

fn foe(one: &One, fields: &Fields) -> Vec<Section> {
    let nature = fields.items(&[("Needs the moon", "horror")]);
    vec![
        Section::new("Health", Shape::Tracks, vec![fields.track("Hits", "hits", "max-hits")]),
        Section::new("Defence", Shape::Boxes, vec![fields.item("DC to hit", "dc")]),
        Section::new("Nature", Shape::List, nature),
        Section::new("Supplies", Shape::List, supplies(one)),
    ]
}

fn scrapper(game: &Embers, one: &One, fields: &Fields) -> Vec<Section> {
    let unhurt = Sheet { wounds: Vec::new(), ..one.sheet.clone() }.survivable_hits().total();
    let debts = game.debts_of(one).into_iter().fold(Sum::default(), |sum, (_, steps)| {
        sum.plus(steps.get(), "for luck", Basis::Book, "each step that luck raised a roll is owed")
    });
    let tracks = vec![
        fields.pips("Hits to spare", "survivable", unhurt, Tone::Good),
        fields.item("Luck", "luck"),
        Item::new("Debt").with(fields.figure("debt").summed("", debts)),
    ];
    let category = |stat: &Rating| {
        let (RatingKind::Stat(name) | RatingKind::Skill(name)) = &stat.kind;
        name.clone()
    };
    let category_of_skill = |skill: &Rating| TABLES.rating(&category(skill)).map(category);
    let categories: Vec<Name> = TABLES.stats().map(category).dedup().collect();
    let rated =
        |all: &mut dyn Iterator<Item = &'static Rating>| all.map(|it| rating(one, it, fields)).collect();
    let stats = categories.iter().map(|name| {
        Section::new(
            capital(name),
            Shape::Third,
            rated(&mut TABLES.stats().filter(|it| category(it) == *name)),
        )
    });
    let skills = categories.iter().map(|name| {
        let mut own = TABLES.skills().filter(|skill| category_of_skill(skill).as_ref() == Some(name));
        Section::new(format!("{} skills", capital(name)), Shape::Third, rated(&mut own))
    });
    let pool = |label, name| Item::new(label).with(fields.figure(name).in_unit("d"));
    let mut pools = vec![pool("Usual attack", "attack-pool"), pool("Scrapping", "scrap-pool")];
    pools.extend(fields.items(&[("XP", "xp"), ("Player", "player")]));
    pools.extend(
        fields.notable(&[("Stat points to spend", "stat-points"), ("Skill points to spend", "skill-points")]),
    );
    let state = [("Status", "status"), ("Hits to pay for", "owed"), ("Hours since a meal", "unfed")];
    let others = [
        Section::new("Supplies", Shape::List, supplies(one)).with_legend("● in hand"),
        Section::new("Scrapper", Shape::List, pools),
        Section::new("State", Shape::List, fields.items(&state)).unprinted(),
    ];
    chain!([Section::new("Life and luck", Shape::Tracks, tracks)], stats, skills, others).collect()
}

/// A skill has beside it the dice that it rolls with its usual stat.
fn rating(one: &One, rating: &'static Rating, fields: &Fields) -> Item {
    let (sheet, name, named) = (&one.sheet, &rating.name, || (Some(one.who()), Some(rating)));
    let item = (fields.item(capital(name), name.as_str()))
        .drawn(Drawn::Dots(Gauge { now: sheet.now(name), most: sheet.full(name) }))
        .doing(Deed::play::<Check>("c", "check", |it| (it.name, it.stat) = named()))
        .doing(Deed::form::<Buy>("b", "buy a Point", |it| (it.name, it.rating) = named()));
    let Some(stat) = TABLES.usual_stat(name) else { return item };
    let pool = Figure::of(
        Pairing::usual(name).pool(sheet),
        format!("The dice that it rolls with {}", capital(stat)),
    );
    let pool = if sheet.full(name) == 0 { pool.toned(Tone::Faint) } else { pool };
    item.with(pool.in_unit("d").named(format!("{} pool", capital(name))))
}

fn supplies(one: &One) -> Vec<Item> {
    let items = one.sheet.pack.iter().map(|(name, supply, count)| {
        let is_held = one.sheet.in_hand.as_ref() == Some(name);
        let (brief, held) = if is_held { ("put away", "none") } else { ("take in hand", name.as_str()) };
        let named = |item: &str| (Some(one.who()), Some(Sought::new(item)));
        let hold = Deed::run::<Equip>("i", brief, |it| (it.name, it.item) = named(held));
        Item::gear(&one.who(), name, count, is_held, Some(hold).filter(|_| is_held || supply.aids.is_some()))
            .noted(Embers::describe(supply))
            .doing(Deed::form::<UseUp>("o", "use", |it| (it.name, it.item) = named(name.as_str())))
    });
    items.collect()
}
