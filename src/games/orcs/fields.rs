//! What `get`, `set`, `why` and the sheet can reach.

use itertools::Itertools;

use super::Orcs;
use super::items::Figure;
use super::orc::{Attribute, Base, Buff, MaxHp, Orc, SubraceName};
use crate::engine::fight::Status;
use crate::engine::text::find;
use crate::engine::{Basis, Done, Field, Id, Name, Setting, Sum, Value, refuse, setting, stored};

/// Each attribute, with the names of its base, its level in play and its buff.
const ATTRIBUTES: [(Attribute, [&str; 3], &str); 6] = [
    (Attribute::Brawn, ["brawn", "brawn-now", "brawn-buff"], "Melee and HP"),
    (Attribute::Craft, ["craft", "craft-now", "craft-buff"], "Unjamming, repairs and medicine"),
    (Attribute::Spirit, ["spirit", "spirit-now", "spirit-buff"], "Will, and living through 0 HP"),
    (Attribute::Agility, ["agility", "agility-now", "agility-buff"], "Defence"),
    (Attribute::Senses, ["senses", "senses-now", "senses-buff"], "Shooting and initiative"),
    (Attribute::Arcane, ["arcane", "arcane-now", "arcane-buff"], "Fire magic"),
];

pub fn of_a_character() -> Vec<Field<Orcs>> {
    let bases = ATTRIBUTES.map(|(attribute, [name, ..], help)| base(attribute, name, help));
    let levels = ATTRIBUTES.map(|(attribute, [_, name, _], _)| {
        Field::<Orcs>::derived(name, "The level that is rolled", move |game, one| {
            one.sheet.level_sum(game, attribute, 0)
        })
    });
    let buffs = ATTRIBUTES.map(|(attribute, [.., name], _)| {
        Field::stored(
            name,
            "Levels up or down, until a rest",
            move |orc: &Orc| orc.buffs.get(&attribute).copied().unwrap_or_default(),
            move |orc: &mut Orc, buff: Buff| orc.buffs.extend([(attribute, buff)]),
        )
    });
    condition().into_iter().chain(bases).chain(standing()).chain(levels).chain(buffs).collect()
}

fn base(attribute: Attribute, name: &'static str, help: &'static str) -> Field<Orcs> {
    let shown = Field::<Orcs>::shown(name, help, move |_, one| one.sheet.base(attribute));
    shown.settable(move |game, id, base: Option<Base>| {
        let attributes = &mut game.roster.sheet_mut(id)?.attributes;
        match base {
            Some(base) => attributes.insert(attribute, base),
            None if attribute == Attribute::Arcane => drop(attributes.remove(&attribute)),
            None => refuse!("{name} must be {}: only Arcane can be none.", Base::hint()),
        }
        Ok(())
    })
}

fn condition() -> Vec<Field<Orcs>> {
    vec![
        Field::<Orcs>::ranged(
            "hp",
            "Hit points",
            |orc| orc.hp.get(),
            |_, one| 0..=one.max_hp(),
            |orc, hp| orc.hp = hp.into(),
        ),
        Field::<Orcs>::derived("max-hp", "Brawn, doubled for a player", |_, one| one.max_hp_sum()).settable(
            |game, id, most: MaxHp| {
                let character = game.roster.get_mut(id)?;
                character.sheet.extra_hp = 0.into();
                character.sheet.extra_hp = (most.get() - character.max_hp()).into();
                Ok(())
            },
        ),
        Field::<Orcs>::shown("status", "Up, dying, down or dead", |_, one| one.status()).settable(set_status),
        stored!(Orc, "bleeding", "Loses 1 HP as each turn starts", bleeding),
        Field::<Orcs>::derived("armor", "Flat armour, as worn down", |_, one| one.sheet.flat_armor_sum())
            .settable(set_armor),
        Field::<Orcs>::shown("jammed", "Weapons that need unjamming", |_, one| {
            Some(one.sheet.jammed.iter().join(", "))
                .filter(|all| !all.is_empty())
                .unwrap_or("none".to_owned())
        })
        .settable(set_jammed),
    ]
}

fn standing() -> Vec<Field<Orcs>> {
    vec![
        stored!(Orc, "falls", "Spirit checks made at 0 HP", spirit_checks),
        Field::<Orcs>::derived("survival", "What the next Spirit check must beat", |_, one| {
            one.sheet.spirit_rating()
        }),
        Field::stored(
            "subrace",
            "Gives the perks and the size",
            |orc: &Orc| SubraceName(orc.subrace),
            |orc: &mut Orc, typed| orc.subrace = typed.0,
        ),
        Field::stored("size", "Smaller is harder to shoot", Orc::size, |orc: &mut Orc, size| {
            orc.size = Some(size)
        }),
        Field::<Orcs>::derived("aim-rating", "What a shooter's Senses must beat", |_, one| {
            one.sheet.aim_rating_sum()
        }),
        Field::<Orcs>::derived("penetration", "Of the gun in hand", |_, one| {
            let gun = one.sheet.weapons().find_map(|(_, weapon)| one.sheet.penetration_sum(weapon));
            gun.unwrap_or(Sum::of(0, "no gun", Basis::Book, "only ranged weapons have any"))
        }),
        Field::<Orcs>::derived("unjam-rating", "Of the weapon in hand", |_, one| {
            let rating =
                one.sheet.weapons().find_map(|(_, weapon)| Some(one.sheet.unjam_rating_sum(weapon.jam?)));
            rating.unwrap_or(Sum::of(0, "nothing to jam", Basis::Book, "only guns and machines jam"))
        }),
        stored!(Orc, "ash-name", "From the ashes of their baptism", ash_name),
        stored!(Orc, "rank", "A position that others can challenge", rank),
        stored!(Orc, "grace", "Days until they can be challenged", grace),
        stored!(Orc, "kind-of-fire", "Smoke, magma and cinder trade 1 damage for an effect", flame),
        stored!(Orc, "coins", "Their money", coins),
        stored!(Orc, "out-for", "Hours until a survivor wakes", hours_out),
    ]
}

fn set_status(game: &mut Orcs, id: Id, status: Status) -> Done {
    let orc = game.roster.sheet_mut(id)?;
    (orc.hp, orc.fate) = match status {
        Status::Up => (orc.hp.max(1.into()), None),
        fallen => (0.into(), Some(fallen)),
    };
    Ok(())
}

/// Flat armour is set by changing its wear.
fn set_armor(game: &mut Orcs, id: Id, flat: Figure) -> Done {
    let orc = game.roster.sheet_mut(id)?;
    let worn: Vec<Name> = orc.protection().map(|(name, _)| name.clone()).collect();
    orc.wear.extend(worn.into_iter().map(|name| (name, Figure::MIN)));
    let (least, most) = (orc.charm(|trinket| trinket.armor.get()).0, orc.flat_armor());
    if !(least..=most).contains(&flat.get()) {
        refuse!("armor must be {least} to {most} with what is worn, not {flat}. `equip` changes that.");
    }
    orc.wear_down(most - flat.get());
    Ok(())
}

/// `none` clears every jam, and a weapon's name adds one.
fn set_jammed(game: &mut Orcs, id: Id, weapon: Option<Name>) -> Done {
    let orc = game.roster.sheet_mut(id)?;
    let Some(weapon) = weapon else {
        orc.jammed.clear();
        return Ok(());
    };
    let clear = orc.weapons().filter(|(piece, weapon)| weapon.jam.is_some() && !orc.jammed.contains(piece));
    let clear = clear.map(|(piece, _)| (piece, piece.clone()));
    let piece = find(weapon.as_str(), "weapon in hand that could jam", clear)?;
    orc.jammed.push(piece);
    Ok(())
}

pub fn of_the_campaign() -> Vec<Setting<Orcs>> {
    vec![
        setting!(Orcs, "day", "Days since the portal", day),
        setting!(Orcs, "unlit", "It is dark: Senses -1, but for Gray orcs", dark),
    ]
}

pub fn house_rules() -> Vec<Setting<Orcs>> {
    let help = "A roll that equals a challenge rating";
    vec![
        setting!(Orcs, "ties", help, ties),
        setting!(Orcs, "book", "Enforce conditions, gear changes, bleeding and maiming", book),
        setting!(Orcs, "perks", "Each subrace's perk raises a level", perks),
    ]
}
