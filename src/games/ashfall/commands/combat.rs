//! The commands of Combat mode, besides attacks.

use super::{Situation, damage_type, name, names, picks};
use crate::engine::command::Meant;
use crate::engine::fight::{Amount, Status, by, in_a_fight, target};
use crate::engine::map::{Target, on_a_map};
use crate::engine::{Rollable, Sought, Who, arguments, commands, only_if};
use crate::games::ashfall::book::creatures::Rating;
use crate::games::ashfall::combat::{Ambushed, Cost};
use crate::games::ashfall::conditions::BLEEDING;
use crate::games::ashfall::harm::DamageType;
use crate::games::ashfall::measures::Feet;
use crate::games::ashfall::movement::Gait;
use crate::games::ashfall::sheet::Person;
use crate::games::ashfall::tables::ActionRow;
use crate::games::ashfall::{Ashfall, bestiary};
use crate::geometry::Cell;

commands! {
    pub fn combat for [Ashfall] in Fights;

    Stride("move", "Stride: an action for each full speed", Ashfall::stride).key('v').when(in_a_fight) {
        feet: Option<Feet> = word("One Stride, if left out"),
        by: Option<Who> = by(),
    }

    MoveTo("move to", "Move across the map by the cheapest way", Ashfall::move_to).when(on_a_map) {
        cell: Cell = word("Where the top left square ends up"),
        gait: Option<Gait> = word("As many Strides as it takes, if left out"),
        by: Option<Who> = by(),
    }

    Shove("shove", "Push someone 5 ft, or knock them Prone", Ashfall::shove).with_odds() {
        target: Who = target(word("Whom to shove")),
        prone: bool = flag("Knock them down instead").first(),
        situation: Situation,
        by: Option<Who> = by(),
    }

    ThrowGrenade("throw", "Throw a grenade: all in its burst save for half", Ashfall::throw_grenade).with_odds() {
        grenade: Sought = word("Which").picks(picks::grenades),
        target: Target = target(after("at", "Someone, or a cell")),
        distance: Option<Feet> = option("Feet, in place of the map's"),
        by: Option<Who> = by(),
    }

    Fall("fall", "Deal a fall: 1d6 for each 10 ft", Ashfall::fall_as_typed).with_odds() {
        name: Who = name().meant(Meant::Victim),
        feet: Feet = word("How far"),
    }

    TakeAction("do", "Aim, stand, dodge, step, sprint or ready", Ashfall::take_action).key('o') {
        action: &'static ActionRow = word("Which; a dot is an action").picks(picks::actions),
        by: Option<Who> = by(),
    }

    Spend("spend", "Spend actions on anything else", Ashfall::spend).when(in_a_fight) {
        actions: Cost = word("How many"),
        by: Option<Who> = by(),
    }

    React("react", "Spend someone's reaction", Ashfall::react_as_typed).key('y').when(in_a_fight) {
        name: Who = name().meant(Meant::Victim),
    }

    Stim("stim", "Heal with a stim: two in 24 hours", Ashfall::stim).key('Y').with_odds() {
        patient: Who = word("Who gets it").picks(picks::patients).involved().selected().meant(Meant::Patient),
        stim: Option<Sought> = after("with", "The first held, if left out").picks(picks::stims),
        by: Option<Who> = by(),
    }

    Treat("treat", "Medicine: stabilise, or stop bleeding", Ashfall::treat).key('M').with_odds().when(|game| {
        let is_needed = game.roster.iter().any(|one| picks::needs_medicine(game, one));
        only_if(is_needed, "Nobody is dying or Bleeding.")
    }) {
        patient: Who = word("Who needs it").among(picks::needs_medicine).involved().selected().meant(Meant::Patient),
        by: Option<Who> = by(),
        situation: Situation,
    }

    DeathSave("death-save", "Roll for someone dying outside a fight", Ashfall::death_save_as_typed)
        .with_odds()
    {
        name: Who = word("Who").among(|_, one: &Person| one.sheet.status == Status::Dying).selected(),
    }

    TempHp("temp-hp", "Give temporary HP; the higher stands", |game, it, play| {
        let amount = it.amount.roll("temporary HP", &it.name, play)?;
        it.name.iter().try_for_each(|who| game.grant_temp_hp(who, amount, play))
    }) {
        name: Vec<Who> = names().meant(Meant::Patient),
        amount: Rollable<Amount> = word("How many points, or dice"),
    }

    Bleed("bleed", "Open a Bleeding wound; they stack", |game, it, play| {
        it.name.iter().try_for_each(|who| game.inflict(who, BLEEDING, play))
    }) {
        name: Vec<Who> = names().meant(Meant::Victim),
    }

    TestMorale("morale", "See whether foes fight on, fall back or run", Ashfall::test_morale).when(in_a_fight) {
        name: Vec<Who> = words("The first rolls for all; Space picks several").among(|_, one| one.npc).involved(),
        leader: bool = flag("Their leader is down"),
        situation: Situation,
    }

    Escape("escape", "Break a creature's hold or a net: one action", Ashfall::escape).with_odds() {
        situation: Situation,
        by: Option<Who> = by(),
    }

    Reload("reload", "Reload, unjam or vent a weapon", Ashfall::reload).key('_') {
        weapon: Option<Sought> = word("The one in hand, if left out").picks(picks::guns),
        by: Option<Who> = by(),
    }

    ShowBestiary("bestiary", "List creatures, or print a stat block", |_, it, play| {
        bestiary::look_up(it).map(|text| play.answer(text))
    }) {
        kind: Option<Sought> = word("Whose stat block; else a list").picks(|_, _| bestiary::picks()),
        group: Option<Sought> = option("List only this part").picks(|_, _| bestiary::groups()),
        from: Option<Rating> = option("The lowest challenge rating listed"),
        to: Option<Rating> = option("The highest"),
    }

    Encounter("encounter", "Show the budgets, and how hard the foes are", |game, _, play| {
        play.answer(game.budgets());
        Ok(())
    })
    .key('B') {}
}

arguments! {
    #[derive(Default)]
    pub struct FightOptions for [Ashfall] {
        surprised: Option<Ambushed> = option("That side loses round one"),
    }
}

arguments! {
    pub struct DamageOptions for [Ashfall] {
        kind: Option<DamageType> = damage_type(),
        critical: bool = flag("Two failed death saves, if dying"),
        direct: bool = flag("Past reduction and resistance"),
    }
}
