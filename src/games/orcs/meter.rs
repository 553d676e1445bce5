//! The meter: health, armour, what is in hand, and each attribute on the ladder of dice.

use std::cmp::Ordering;

use super::Orcs;
use super::items::Weapon;
use super::orc::{Attribute, Level, Orc};
use super::tables::TABLES;
use super::view::jam_cost;
use crate::engine::dial::{Arm, Dial, Ladder, Rated, Readiness};
use crate::engine::fight::{self, Fighting, Status};
use crate::engine::text::{capital, counted};
use crate::engine::{Character, Focus, Gauge, Name, Panel, Rich};

/// Where the values of a line begin.
pub const COLUMN: usize = 7;

pub fn meter(game: &Orcs, focus: &Focus) -> Panel {
    let Some(character) = fight::subject(game, focus) else {
        return Panel::in_words(
            "The squad",
            vec![Rich::new().faint("Nobody has come through the portal yet")],
        );
    };
    let (orc, ladder) = (&character.sheet, ladder(game, character));
    let title = format!("{} · {}", character.full_name(), orc.subrace.title());
    let mut panel = Panel::in_words(title, in_words(&ladder));
    let charges: i32 = orc.charges.iter().map(|(.., count)| count).sum();
    let charges = (charges > 0).then(|| counted(charges, "charge set", "charges set"));
    let trinket = orc.trinket.as_ref().map_or("", Name::as_str);
    panel.note(Rich::joined(
        [Rich::new().accent(charges.unwrap_or_default()), Rich::new().plain(trinket)],
        " · ",
    ));
    Panel { dial: Some(Dial::Ladder(ladder)), ..panel }
}

fn ladder(game: &Orcs, character: &Character<Orc>) -> Ladder {
    let orc = &character.sheet;
    let level = |attribute| orc.level(game, attribute, 0);
    let attributes = orc.attributes.iter().map(|(attribute, base)| Rated {
        name: capital(attribute),
        level: level(*attribute),
        base: base.get(),
    });
    let flat = orc.flat_armor();
    Ladder {
        rungs: Level::RANGE.map(|level| TABLES.sides(level)).collect(),
        attributes: attributes.collect(),
        health: game.hp(character),
        danger: danger(character),
        armour: Gauge { now: flat, most: flat + orc.armor_lost() },
        dodge: (capital(Attribute::Agility), TABLES.sides(level(Attribute::Agility))),
        aim: orc.aim_rating(),
        arms: weapons(orc).chain(flame(game, orc)).collect(),
    }
}

fn danger(character: &Character<Orc>) -> Rich {
    let (orc, line) = (&character.sheet, Rich::new());
    match character.status() {
        Status::Up if orc.bleeding => line.bad("bleeding"),
        Status::Up if character.npc || orc.spirit_checks.get() == 0 => line,
        Status::Up => line.faint(format!("next Spirit vs {}", orc.spirit_rating().total())),
        Status::Dying => line.bad(format!("dying: Spirit vs {}", orc.spirit_rating().total())),
        status => line.bad(status),
    }
}

fn weapons(orc: &Orc) -> impl Iterator<Item = Arm> {
    orc.weapons().map(|(piece, weapon)| {
        let penetration = orc.penetration(weapon).map(Into::into);
        let figures = Weapon { penetration, ..weapon }.to_string();
        let (readiness, detail) = match weapon.jam {
            Some(jam) if orc.jammed.contains(piece) => (Readiness::Jammed, jam_cost(orc, jam)),
            _ if !orc.may_strike(piece) => (Readiness::Used, figures),
            Some(_) => (Readiness::Loaded, figures),
            None => (Readiness::Ready, figures),
        };
        Arm { name: piece.to_string(), readiness, detail }
    })
}

fn flame(game: &Orcs, orc: &Orc) -> Option<Arm> {
    orc.base(Attribute::Arcane)?;
    let sides = TABLES.sides(orc.level(game, Attribute::Arcane, 0));
    Some(Arm {
        name: orc.flame.to_string(),
        readiness: if orc.spent.action { Readiness::Used } else { Readiness::Ready },
        detail: format!("Arcane d{sides}, up to {} dmg", TABLES.fire_damage(sides)),
    })
}

fn in_words(ladder: &Ladder) -> Vec<Rich> {
    let Ladder { health: hp, armour, dodge: (attribute, sides), aim, .. } = ladder;
    let labelled = |label: &str| Rich::new().faint(label).pad_to(COLUMN);
    let health = labelled("HP").bar(hp.tone(), hp.now, hp.most, hp.most.clamp(1, 10) as usize);
    let health = health.strong(format!(" {}", hp.now)).faint(format!(" of {}  ", hp.most));
    let flat = match armour.now == armour.most {
        true => labelled("Armour").strong(armour.now),
        false => labelled("Armour").warn(armour.now).faint(format!(" of {}", armour.most)),
    };
    let armour = flat.plain(format!(" + {attribute} d{sides}")).faint(format!("  shot at vs {aim}"));
    let arms = ladder.arms.iter().map(|arm| {
        let name = Rich::new().strong(&arm.name).plain(" ").pad_to(COLUMN);
        let state = match arm.readiness {
            Readiness::Ready | Readiness::Loaded => name.good(Readiness::Ready),
            Readiness::Used => name.faint(arm.readiness),
            Readiness::Jammed => name.bad(arm.readiness),
        };
        state.plain(format!(": {}", arm.detail))
    });
    // Arcane is told with the fire that it casts.
    let levels = ladder.attributes.iter().take(5).map(|Rated { name, level, base }| {
        let name = Rich::new().faint(name);
        match level.cmp(base) {
            Ordering::Less => name.warn(format!("↓{level}")),
            Ordering::Equal => name.plain(format!(" {level}")),
            Ordering::Greater => name.good(format!("↑{level}")),
        }
    });
    let first = [health.then(ladder.danger.clone()), armour];
    first.into_iter().chain(arms).chain([Rich::joined(levels, " ")]).collect()
}
