//! The lists that the forms offer.

use itertools::Itertools;
use strum::VariantArray;

use super::commands::{Recover, is_alive};
use super::orc::{Attribute, Orc, Subrace};
use super::tables::TABLES;
use super::{Orcs, view};
use crate::engine::fight::{self, Status};
use crate::engine::map::Feature;
use crate::engine::{Carrying, Ordered, Pick, SoFar, Tone, Who};

fn sheet(game: &Orcs, who: Option<Who>) -> Option<&Orc> {
    game.roster.sheet(who?.id).ok()
}

pub fn attributes(whose: fn(&SoFar<'_>) -> Option<Who>) -> impl Fn(&Orcs, &SoFar<'_>) -> Vec<Pick> {
    move |game, form| {
        let orc = sheet(game, whose(form));
        let pick = |attribute: &Attribute| match orc.map(|orc| orc.level(game, *attribute, 0)) {
            Some(0) => None,
            Some(level) => Some(Pick::new(attribute, format!("level {level}, d{}", TABLES.sides(level)))),
            None => Some(Pick::new(attribute, "")),
        };
        Attribute::VARIANTS.iter().filter_map(pick).collect()
    }
}

pub fn ratings(_: &Orcs, _: &SoFar<'_>) -> Vec<Pick> {
    TABLES.ladder.iter().map(|(name, rating)| Pick::new(name, format!("{rating:>2}"))).collect()
}

pub fn subraces(_: &Orcs, _: &SoFar<'_>) -> Vec<Pick> {
    let pick = |subrace: &Subrace| match subrace.is_orc() {
        true => Pick::new(subrace, TABLES.perks(*subrace).iter().join("; ")),
        false => Pick::new(subrace, "for the GM's characters"),
    };
    Subrace::VARIANTS.iter().map(pick).collect()
}

/// Foes first.
pub fn standing(game: &Orcs, _: &SoFar<'_>) -> Vec<Pick> {
    let standing = game.roster.iter().filter(|one| one.status() == Status::Up && !one.benched);
    let standing = standing.ordered_by(|one| !one.npc);
    standing.map(|one| Pick::new(&one.name, format!("{} HP", one.sheet.hp))).collect()
}

/// Nobody, where the map will say who is caught.
pub fn victims(game: &Orcs, so_far: &SoFar<'_>) -> Vec<Pick> {
    if charges(game, so_far).is_empty() { standing(game, so_far) } else { Vec::new() }
}

pub fn charges(game: &Orcs, _: &SoFar<'_>) -> Vec<Pick> {
    let pick = |(_, it): (_, &Feature)| Some(Pick::new(it.cells, &game.roster.get(it.owner?).ok()?.name));
    game.charges_on_the_map().filter_map(pick).collect()
}

pub fn ranked(game: &Orcs, _: &SoFar<'_>) -> Vec<Pick> {
    let living = game.roster.iter().filter(|one| is_alive(game, one));
    living.filter_map(|one| Some(Pick::new(&one.name, view::rank(&one.sheet)?))).collect()
}

/// The readiest in hand first. What is only carried comes after bare hands, which say so.
pub fn weapons(game: &Orcs, form: &SoFar<'_>) -> Vec<Pick> {
    let orc = sheet(game, form.actor()).or(fight::due_to_act(game).map(|one| &one.sheet));
    let readiest = orc.and_then(|orc| orc.best_weapon(|_| true)).map(|(piece, _)| piece);
    let held =
        orc.into_iter().flat_map(Orc::weapons).ordered_by(|(piece, _)| Some(*piece) != readiest.as_ref());
    // Of two of a kind, the one that would be used.
    let held =
        held.unique_by(|(piece, _)| piece.name.clone()).map(|(piece, weapon)| Pick::new(piece, weapon));
    let stowed = orc.into_iter().flat_map(view::stowed).filter(|(_, item, _)| item.weapon().is_some());
    let stowed = stowed.map(|(name, ..)| Pick::toned(name, Tone::Warn, "not in hand")).collect_vec();
    let (fists, unarmed) = &TABLES.unarmed;
    let bare = match stowed.first().filter(|_| readiest.is_none()) {
        Some(spare) => Pick::toned(fists, Tone::Warn, format!("the {} is stowed: `equip` it", spare.value)),
        None => Pick::new(fists, unarmed),
    };
    held.chain([bare]).chain(stowed).unique_by(|pick| pick.value.clone()).collect()
}

pub fn jams(game: &Orcs, form: &SoFar<'_>) -> Vec<Pick> {
    let Some(orc) = sheet(game, form.actor()).or(game.jam_holder(None).map(|one| &one.sheet)) else {
        return Vec::new();
    };
    let jammed = orc.jammed.iter().map(|piece| &piece.name).unique();
    jammed
        .filter_map(|name| Some(Pick::new(name, view::jam_cost(orc, orc.carried(name)?.weapon()?.jam?))))
        .collect()
}

pub fn equipment(game: &Orcs, form: &SoFar<'_>) -> Vec<Pick> {
    let stowed = sheet(game, form.named()).into_iter().flat_map(view::stowed);
    let stowed = stowed.filter(|(_, item, _)| !item.is_explosive());
    let stowed = stowed.map(|(name, item, _)| Pick::new(name, format!("carried · {item}")));
    stowed.chain(game.offered(|item| !item.is_explosive())).unique_by(|pick| pick.value.clone()).collect()
}

pub fn equipped(game: &Orcs, form: &SoFar<'_>) -> Vec<Pick> {
    let equipped = sheet(game, form.named()).into_iter().flat_map(Orc::equipped);
    equipped.unique().map(|name| Pick::new(name, "")).collect()
}

/// Custom perks and scars.
pub fn marks(game: &Orcs, form: &SoFar<'_>) -> Vec<Pick> {
    let marks = sheet(game, form.named()).into_iter().flat_map(|orc| orc.perks.iter().chain(&orc.scars));
    marks.map(|mark| Pick::new(mark, "")).collect()
}

pub fn wares(game: &Orcs, form: &SoFar<'_>) -> Vec<Pick> {
    let usual = Orc::default();
    let buyer = sheet(game, form.named()).unwrap_or(&usual);
    let pick =
        |(name, item)| Some(Pick::new(name, format!("{} coins · {item}", buyer.price(name, item)?.total())));
    game.catalogue().filter_map(pick).collect()
}

pub fn recoverable(game: &Orcs, form: &SoFar<'_>) -> Vec<Pick> {
    let one = form.of::<Recover>().name.and_then(|who| game.roster.get(who.id).ok());
    one.into_iter().flat_map(|one| one.recoverable()).map(|held| Pick::new(&held.name, "")).collect()
}
