//! Spells, summons and Potential.

use super::{Param, anyone, at, cover, distance, pay, several, someone, spice};
use crate::engine::command::param::word;
use crate::engine::command::{Group, Meant};
use crate::engine::fight::by;
use crate::engine::map::Target;
use crate::engine::{Name, Sought, Who, commands};
use crate::games::chronicles::advantage::TypedCover;
use crate::games::chronicles::movement::Metres;
use crate::games::chronicles::payment::Cost;
use crate::games::chronicles::potential::{Potential, School};
use crate::games::chronicles::{Chronicles, picks};
use crate::geometry::Cell;

commands! {
    pub fn magic for [Chronicles] in Play;

    Cast("cast", "Cast a spell, or begin a ritual", Chronicles::cast).key('s').with_odds() {
        spell: Sought = spell(false).meant(Meant::Again("")),
        target: Target = at().selected().meant(Meant::Target),
        spice: Option<Sought> = spice().first(),
        /// Not `involved`: one hidden victim must not hide what the spell does to the others.
        also: Vec<Who> = words("More targets of an area spell").optional().picks(picks::targets),
        distance: Option<Metres> = distance(),
        cover: Option<TypedCover> = cover(),
        pay: Option<Cost> = pay(),
        by: Option<Who> = by(),
    }

    Summon("summon", "Call up a creature", Chronicles::summon).key('S') {
        spell: Sought = spell(true),
        cell: Option<Cell> = after("at", "On a map; beside the summoner if left out"),
        spice: Option<Sought> = spice(),
        pay: Option<Cost> = pay(),
        by: Option<Who> = by(),
    }

    Control("control", "The summoner pays 1 AP to direct a creature", Chronicles::control)
        .key('O')
        .when(|game| anyone(game, |sheet| sheet.bond.is_some(), "Nothing has been summoned."))
    {
        name: Vec<Who> = several().among(|_, one| one.sheet.bond.is_some()),
    }

    SetPotential("potential", "Set the place's natural Potential", Chronicles::set_potential).key('Q') {
        school: School = word("Which school").picks(picks::schools),
        level: Potential = word("0 in a tomb, 1 by a small fire"),
    }

    Learn("learn", "Teach someone spells", Chronicles::learn).group(Group::Characters) {
        name: Who = someone(),
        spell: Vec<Sought> = words("Space picks several").picks(picks::unknown_spells),
    }

    Forget("forget", "Take a spell from someone", Chronicles::forget).group(Group::Characters) {
        name: Who = someone(),
        spell: Sought = word("Which one").picks(picks::known_spells),
    }
}

impl Cast {
    pub fn of(spell: &Name, spice: Option<&Name>, target: Who, by: Option<Who>) -> Self {
        let (spell, spice, also) = (Sought::new(spell), spice.map(Sought::new), Vec::new());
        Self { spell, target: target.into(), spice, also, distance: None, cover: None, pay: None, by }
    }
}

fn spell(summons: bool) -> Param {
    word("Its AP, and Potential needed/taken").picks(move |game, form| picks::spells(game, form, summons))
}
