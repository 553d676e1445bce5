//! The commands that roll a d20.

use super::{Extras, hero, name, names_or_party, picks};
use crate::engine::command::Meant;
use crate::engine::command::param::{after, flag, option, word};
use crate::engine::fight::{Status, by, target};
use crate::engine::map::Target;
use crate::engine::{Name, Param, SoFar, Sought, Who, arguments, commands};
use crate::games::ashfall::Ashfall;
use crate::games::ashfall::arms::FISTS;
use crate::games::ashfall::attributes::{Ability, Save};
use crate::games::ashfall::checks::Dc;
use crate::games::ashfall::measures::Feet;
use crate::games::ashfall::position::Cover;
use crate::games::ashfall::sheet::{Person, Small};

commands! {
    pub fn rolls for [Ashfall] in Play;

    Attack("attack", "Attack: one action, or out of turn the reaction", Ashfall::attack)
        .key('a')
        .with_odds()
    {
        target: Who = target(word("Whom to attack")),
        weapon: Option<Sought> = after("with", "The one in hand, if left out").picks(picks::weapons)
            .meant(Meant::Weapon(FISTS)),
        manner: Manner,
        by: Option<Who> = by(),
    }

    Check("check", "Check an attribute or a skill against a DC", Ashfall::check).key('c').with_odds() {
        name: Who = hero(),
        ability: Ability = ability(|form| form.named()),
        dc: Dc = dc(),
        situation: Situation,
        trained: bool = trained(),
        gear: Option<Small> = gear(),
        r#for: Option<Name> = option("A circumstance that a feature names").picks(picks::circumstances).open(),
        aid: Option<Who> = option("A helper gives advantage").among(|_, _| true).involved(),
        limits: Limits,
    }

    Cast("cast", "Cast a spell, or use a feature", Ashfall::cast).key('s').with_odds() {
        spell: Sought = word("Which; `learn` enters more").picks(picks::usable_powers).meant(Meant::Again("")),
        target: Target = after("at", "On whom, or for an area a cell").picks(picks::spell_targets).involved()
            .selected().meant(Meant::Target),
        extras: Extras,
        position: Position,
        situation: Situation,
        by: Option<Who> = by(),
    }

    SavingThrow("save", "Make a saving throw", Ashfall::save).key('S').with_odds() {
        name: Who = name().meant(Meant::Victim),
        save: Save = word("Which save").picks(picks::saves),
        dc: Dc = dc(),
        against: Option<Name> = option("A condition, a type of damage or a circumstance").picks(picks::circumstances).open(),
        situation: Situation,
        gear: Option<Small> = gear(),
    }

    GroupCheck("group", "A group check: at least half must pass", Ashfall::group_check).key('C').with_odds() {
        ability: Ability = ability(|_| None),
        dc: Dc = dc(),
        name: Vec<Who> = names_or_party().involved(),
        situation: Situation,
        limits: Limits,
    }

    Contest("contest", "Oppose two checks; a tie goes to the defender", Ashfall::contest)
        .key('K')
        .with_odds()
    {
        name: Who = hero().involved(),
        ability: Ability = ability(|form| form.of::<Contest>().name),
        defender: Who = word("Who resists")
            .among(|_, one: &Person| one.sheet.status == Status::Up)
            .involved()
            .meant(Meant::Victim),
        against: Ability = ability(|form| form.of::<Contest>().defender),
        no_defender: bool = flag("A tie changes nothing"),
        situation: Situation,
        trained: bool = trained(),
        gear: Option<Small> = gear(),
        their_advantage: bool = flag("The defender has advantage").shown_last_if(true),
        their_disadvantage: bool = flag("The defender has disadvantage").shown_last_if(true),
        their_bonus: Option<Small> = option("Added to the defender's roll").shown_last_if(true),
        their_penalty: Option<Small> = option("Taken off the defender's roll").shown_last_if(true),
        their_trained: bool = flag("The defender adds proficiency").shown_last_if(true),
        their_gear: Option<Small> = option("The defender's equipment bonus").shown_last_if(true),
    }
}

arguments! {
    /// What the GM may declare on any d20 roll.
    #[derive(Copy, Default, PartialEq)]
    pub struct Situation for [Ashfall] {
        advantage: bool = flag("Keep the higher of two dice").first(),
        disadvantage: bool = flag("Keep the lower of two dice").first(),
        bonus: Option<Small> = option("Buffs and the like, under the ceiling"),
        penalty: Option<Small> = option("Comes off after the caps"),
    }
}

arguments! {
    /// Whether a check can succeed at all.
    #[derive(Copy)]
    pub struct Limits for [Ashfall] {
        impossible: bool = flag("Not even a natural 20 succeeds"),
        allowed: bool = flag("A mortal may try DC 35 or more"),
    }
}

arguments! {
    /// What bears on a spell's attack as much as on a weapon's.
    #[derive(Copy, Default, PartialEq)]
    pub struct Position for [Ashfall] {
        high_ground: bool = flag("+2 at range"),
        cover: Option<Cover> = option("+2 or +5 to the target's DV"),
        distance: Option<Feet> = option("Feet, in place of the map's").shown_last_if(true),
        no_high_ground: bool = flag("Whatever the map says").shown_last_if(true),
    }
}

arguments! {
    /// How an attack is made.
    #[derive(Copy, Default, PartialEq)]
    pub struct Manner for [Ashfall] {
        flanking: bool = flag("+2 in melee").first(),
        no_flanking: bool = flag("Whatever the map says").shown_last_if(true),
        position: Position,
        power: bool = flag("Two actions: -2 to hit, +4 damage"),
        situation: Situation,
    }
}

fn gear() -> Param<Ashfall> {
    option("Equipment bonus; over 3 is lost")
}

fn trained() -> Param<Ashfall> {
    flag("Add proficiency, whatever the sheet says")
}

fn ability(whose: fn(&SoFar<'_>) -> Option<Who>) -> Param<Ashfall> {
    word("An attribute or a skill").picks(picks::abilities(whose))
}

fn dc() -> Param<Ashfall> {
    after("vs", "Pick a difficulty, or type a DC").picks(picks::ladder).open().meant(Meant::Again("moderate"))
}
