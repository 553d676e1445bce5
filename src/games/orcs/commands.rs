//! The game's commands.

use super::checks::{Days, Rating};
use super::creation::{Arcane, ROLL};
use super::items::Bonus;
use super::orc::{Attribute, Base, Buff, Flame, Orc, Size, Subrace, SubraceName};
use super::tables::TABLES;
use super::trade::Coins;
use super::{Orcs, fields, picks};
use crate::engine::command::Asked::First;
use crate::engine::command::Meant;
use crate::engine::command::param::{option, word};
use crate::engine::fight::{self, Fighting, Status, by, target};
use crate::engine::map::on_a_map;
use crate::engine::verbs::gear::{Charge, Several};
use crate::engine::wrap_up::WrapUpRules;
use crate::engine::{
    Character, Commands, Done, Name, Param, Prose, Rollable, Sought, Stop, Who, add, arguments, asset,
    commands, only_if,
};
use crate::geometry::Cell;

pub fn table() -> Commands<Orcs> {
    let verbs = [actions(), gear(), add::verbs(), marks()].into_iter().flatten().collect();
    fight::commands(verbs, fields::of_a_character(), fields::of_the_campaign())
        .with_house_rules(fields::house_rules())
        .with_gear()
        .with_wrap_up(WrapUpRules::of_a_turn_list(super::wrap_up::steps))
        .with_map()
        .with_ready_made(asset::built_in(include_str!("../../../assets/orcs/ready_made.ron")))
}

commands! {
    fn actions for [Orcs] in Play;

    Attack("attack", "Attack with a weapon or a gun", Orcs::attack).key('a').common().with_odds() {
        target: Who = target(word("Who is attacked")),
        weapon: Option<Sought> = after("with", "The readiest in hand if left out").picks(picks::weapons)
            .meant(Meant::Weapon(TABLES.unarmed.0.as_str())),
        by: Option<Who> = by(),
    }

    Cast("cast", "Attack with fire magic", Orcs::cast)
        .key('s')
        .with_odds()
        .when(|game| someone(game, |orc| orc.base(Attribute::Arcane).is_some(), "Nobody has Arcane."))
    {
        target: Who = target(word("Who is attacked")),
        by: Option<Who> = by(),
    }

    Unjam("unjam", "Clear a gun or a mechanical weapon", Orcs::unjam)
        .key('l')
        .with_odds()
        .when(|game| someone(game, |orc| !orc.jammed.is_empty(), "No weapon is jammed."))
    {
        weapon: Option<Sought> = word("The most useful if left out").picks(picks::jams),
        by: Option<Who> = doer("Whose weapon it is")
            .among(|_, one| !one.sheet.jammed.is_empty())
            .start(|game| game.jam_holder(None).map(|one| one.name.to_string())),
    }

    Aid("aid", "Give medical help, to stop bleeding", Orcs::aid)
        .key('b')
        .with_odds()
        .when(|game| someone(game, |orc| orc.bleeding, "Nobody is bleeding."))
    {
        name: Who = selected("Who is bleeding").among(|_, one| one.sheet.bleeding).involved().meant(Meant::Patient),
        by: Option<Who> = by(),
    }

    Recover("recover", "Take an action to stand, break free or put out fire", Orcs::recover).key('o').when(|game| {
        only_if(game.roster.iter().any(|one| one.recoverable().next().is_some()), "Nobody is prone, grappled or burning.")
    }) {
        name: Who = selected("Who recovers").among(|_, one| one.recoverable().next().is_some()).involved(),
        condition: Option<Sought> = word("From what; the first if left out").picks(picks::recoverable),
        by: Option<Who> = by(),
    }

    Mount("mount", "Ride a dire wolf", Orcs::mount)
        .when(|game| someone(game, |orc| orc.subrace == Subrace::Beast, "There is no beast to ride. `foe` has a dire wolf."))
    {
        name: Who = selected("Who rides").among(|_, one| one.sheet.subrace.is_orc()).involved().meant(Meant::Hero),
        beast: Who = word::<Orcs>("Which beast").among(|_, one| one.sheet.subrace == Subrace::Beast).involved(),
    }

    Dismount("dismount", "Get down from a mount", Orcs::dismount)
        .when(|game| someone(game, |orc| orc.mount.is_some(), "Nobody is riding."))
    {
        name: Who = selected("Who gets down").among(|_, one| one.sheet.mount.is_some()),
    }

    Move("move", "Walk to a cell of the map, at no cost", Orcs::walk).when(on_a_map).seldom() {
        cell: Cell = after("to", "Such as C4"),
        by: Option<Who> = by(),
    }

    Plant("plant", "Set an explosive, before the fight", Orcs::plant).key('p').with_odds().when(|game| {
        only_if(game.sapper(|orc| &orc.pack).is_some(), "Nobody carries an explosive. `give` someone one.")?;
        game.at_peace("An explosive must be set before the fight.")
    }) {
        cell: Option<Cell> = after("at", "On a map; where they stand, if left out"),
        by: Option<Who> = doer("Who sets it")
            .among(|_, one| one.sheet.pack.iter().any(|(_, item, _)| item.is_explosive()))
            .start(|game| game.sapper(|orc| &orc.pack).map(|one| one.name.to_string())),
    }

    Detonate("detonate", "Trigger an explosive that is set", Orcs::detonate).key('B').when(|game| {
        let is_set = game.sapper(|orc| &orc.charges).is_some();
        only_if(is_set, "No explosive is set. `plant` sets one, before the fight.")
    }) {
        /// Not `involved`: one hidden victim must not hide what the blast does to the others.
        target: Vec<Who> = words("Who is caught; on a map, leave it to the blast")
            .optional()
            .open()
            .selected().meant(Meant::Victim)
.picks(picks::victims),
        cell: Option<Cell> = after("at", "Which charge on the map; their first, if left out").picks(picks::charges).open(),
        by: Option<Who> = doer("Who set it").among(|_, one| one.sheet.charges.iter().next().is_some()),
    }

    Check("check", "Roll an attribute against a rating", Orcs::check).key('c').with_odds() {
        name: Who = selected("Who rolls").among(is_alive).meant(Meant::Hero),
        attribute: Attribute = word("What they roll").picks(picks::attributes(|form| form.named())),
        rating: Rating = after("vs", "Pick one, or type a number").picks(picks::ratings).open()
            .meant(Meant::Again("medium")),
        buff: Option<Buff> = option("Levels up or down, for this roll"),
    }

    Contest("contest", "Roll one character against another", Orcs::contest).key('C').with_odds() {
        name: Who = selected("Who starts it").among(is_alive).involved().meant(Meant::Hero),
        attribute: Attribute = word("What they roll")
            .picks(picks::attributes(|form| form.of::<Contest>().name)),
        rival: Who = word("Who resists, and holds on a tie").among(is_alive).involved().meant(Meant::Victim),
        against: Option<Attribute> = word("What the rival rolls, if not the same")
            .picks(picks::attributes(|form| form.of::<Contest>().rival)),
    }

    Challenge("challenge", "Contest another's rank", Orcs::challenge).key('K').with_odds() {
        name: Who = selected("Who challenges").among(is_alive).involved().meant(Meant::Hero),
        holder: Who = word("Who holds the rank").picks(picks::ranked).involved(),
        attribute: Attribute = word("What both roll")
            .picks(picks::attributes(|form| form.of::<Challenge>().name)),
    }

    GiveBuff("buff", "Raise or lower a level until a rest", Orcs::buff) {
        name: Vec<Who> = words("Who; Space picks several").among(is_alive).selected().meant(Meant::Hero),
        attribute: Attribute = word("Which attribute").picks(picks::attributes(|form| form.named())),
        levels: Buff = word("Up or down; 0 ends the buff"),
    }

    Survive("survive", "Make the Spirit check at 0 HP", Orcs::survive).key('S').with_odds().when(|game| {
        anyone_is(game, Status::Dying, "Nobody is dying: only a player's orc checks Spirit, once.")
    }) {
        name: Who = selected("Who is dying").among(|_, one| one.status() == Status::Dying),
    }

    Wake("wake", "Wake a survivor, with a scar", Orcs::wake)
        .key('W')
        .when(|game| anyone_is(game, Status::Down, "Nobody is down: only one who passed `survive` wakes."))
    {
        name: Who = selected("Who wakes").among(|_, one| one.status() == Status::Down),
        scar: Option<Name> = option("Drawn if left out"),
    }

    Rest("rest", "Rest in safety for a day, to full HP", Orcs::rest)
        .key('Z')
        .when(|game| game.at_peace("No rest is safe during a fight. `end` it first."))
    {
        name: Vec<Who> = words("The whole party if left out").optional().among(is_alive),
    }

    Wait("wait", "Let days pass", |game, wait, play| game.pass_days(wait.days.unwrap_or_default(), play))
        .when(|game| game.at_peace("Days cannot pass during a fight. `end` it first."))
    {
        days: Option<Days> = word("How many; one if left out"),
    }

    NewScene("new-scene", "Move on, and allow a new try at an explosive", Orcs::new_scene) {}
}

commands! {
    fn gear for [Orcs] in Characters;

    Equip("equip", "Take up or put on an item, given if need be", Orcs::equip).key('i') {
        name: Who = word("Who").someone(),
        item: Sought = word("What they carry comes first").picks(picks::equipment).meant(Meant::TakenUp),
        swap: bool = flag("Stow whatever is in the way"),
        cost: Option<Charge> = Charge::param(),
    }

    Stow("stow", "Put away what is held or worn", Orcs::stow).key('P') {
        name: Who = word("Who").someone(),
        item: Sought = word("What").picks(picks::equipped),
    }

    Repair("repair", "Mend worn armour, out of combat", Orcs::repair).key('M').with_odds().when(|game| {
        someone(game, Orc::is_worn, "Nobody's armour is worn.")?;
        game.at_peace("Armour is repaired out of combat. `end` the fight first.")
    }) {
        name: Who = selected("Whose armour").among(|_, one| one.sheet.is_worn()).involved().meant(Meant::Hero),
        by: Option<Who> = doer("Who mends it, if not its owner").among(is_alive),
    }

    Earn("earn", "Give coins to one or many", Orcs::earn) {
        name: Vec<Who> = words("Who; Space picks several").a_hero(),
        coins: Rollable<Coins> = word("How many each, or dice"),
    }

    Buy("buy", "Buy gear, at our prices", Orcs::buy).when(|game| game.at_peace("Nobody trades during a fight.")) {
        name: Who = word("Who").a_hero(),
        item: Sought = word("What").picks(picks::wares),
        count: Option<Several> = word("How many; one if left out"),
    }

    MakeExplosive("craft", "Spend a day making an explosive", Orcs::make_explosive)
        .with_odds()
        .when(|game| game.at_peace("An explosive takes a day to make. `end` the fight first."))
    {
        name: Who = selected("Who makes it").among(is_alive).involved().meant(Meant::Hero),
    }

    InventTrinket("trinket", "Invent a trinket for this campaign", Orcs::invent_trinket).defines() {
        name: Name = word("What it is called"),
        boost: Option<Attribute> = option("An attribute that it raises").first(),
        levels: Option<Bonus> = option("By how many levels; one if left out").first(),
        armor: Option<Bonus> = option("More flat armour"),
        penetration: Option<Bonus> = option("More penetration"),
        smaller: Option<Bonus> = option("Sizes smaller when shot at"),
        unjam: Option<Bonus> = option("Ratings easier to unjam"),
        ward: Option<Bonus> = option("Less damage from magic"),
        shrapnel: bool = flag("Ranged hits cause bleeding"),
        perk: Option<Prose> = option("Anything else, in words").first(),
    }
}

commands! {
    fn marks for [Orcs] in Characters;

    Baptise("baptise", "Give an ash-name", Orcs::baptise) {
        name: Who = word("Who").a_hero(),
        ancestor: Option<Name> = word("Whose ashes; rolled if left out"),
    }

    GrantPerk("perk", "Grant a custom perk", Orcs::grant_perk) {
        name: Who = word("Who").a_hero(),
        perk: Name = text("In a few words"),
    }

    Scar("scar", "Add a scar", |game, it, play| game.scar(&it.name, it.scar.clone(), play)) {
        name: Who = word("Who").a_hero(),
        scar: Name = text("In a few words"),
    }

    Erase("erase", "Take away a custom perk or a scar", Orcs::erase) {
        name: Who = word("Who").someone(),
        mark: Sought = text("Which one").picks(picks::marks),
    }
}

arguments! {
    pub struct AddOptions for [Orcs] {
        subrace: Option<SubraceName> = option("Mountain if left out").picks(picks::subraces).first(),
        brawn: Option<Base> = option("Melee and HP; each is 3 if left out").first(),
        craft: Option<Base> = option("Unjamming, repairs and medicine").first(),
        spirit: Option<Base> = option("Will, and living through 0 HP").first(),
        agility: Option<Base> = option("Defence").first(),
        senses: Option<Base> = option("Shooting and initiative").first(),
        arcane: Option<Arcane> = option("Fire magic; of the orcs, Ondon only"),
        flame: Option<Flame> = option("A mage's kind of fire"),
        ashes: Option<Name> = option("The ancestor of the ash-name, or roll")
            .start(|_| Some(ROLL.to_owned()))
            .of_heroes(First),
        size: Option<Size> = option("The subrace's own if left out"),
        rank: Option<Name> = option("A position that others can challenge"),
    }
}

arguments! {
    pub struct DamageOptions for [Orcs] {
        magic: bool = flag("A nullifying orb dulls it"),
    }
}

fn selected(help: &'static str) -> Param<Orcs> {
    word(help).selected()
}

/// `by=NAME`, where the usual one to act is not whoever has the turn.
fn doer(help: &'static str) -> Param<Orcs> {
    option(help).actor()
}

pub fn is_alive(_: &Orcs, character: &Character<Orc>) -> bool {
    character.status() != Status::Dead
}

fn someone(game: &Orcs, test: fn(&Orc) -> bool, otherwise: &str) -> Done {
    only_if(game.roster.iter().any(|one| is_alive(game, one) && test(&one.sheet)), otherwise)
}

fn anyone_is(game: &Orcs, status: Status, otherwise: &str) -> Done {
    let found = game.roster.iter().any(|one| one.status() == status);
    if found { Ok(()) } else { Err(Stop::Rule(otherwise.to_owned())) }
}
