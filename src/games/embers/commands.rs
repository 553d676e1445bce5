//! The game's commands.

use super::camp::{Heading, Hours, Span};
use super::check::{Dc, ExtraDice};
use super::combat::MaxHits;
use super::luck::Steps;
use super::moon::Moon;
use super::points::Award;
use super::ratings::{Rating, Ratings, Skill};
use super::run::at_a_table;
use super::scrapper::{Physical, is_alive, is_scrapping};
use super::scrapping::Tier;
use super::supplies::Bonus;
use super::tables::TABLES;
use super::wounds::Amount;
use super::{Embers, fields, picks};
use crate::engine::command::Asked::First;
use crate::engine::command::Group;
use crate::engine::command::Meant;
use crate::engine::command::param::{option, word, words};
use crate::engine::{
    Commands, Name, Param, Prose, Rollable, Sought, Verb, Verdict, Who, add, arguments, asset, commands,
    only_if,
};

pub fn table() -> Commands<Embers> {
    // Nothing is rolled, but the odds are where a form shows the points that are left.
    let add = add::verbs().into_iter().map(Verb::with_odds).collect();
    let verbs = [rolls(), harm(), world(), time(), on_a_run(), supplies(), add, points()]
        .into_iter()
        .flatten()
        .collect();
    Commands::new(verbs, fields::fields(), fields::settings())
        .with_house_rules(fields::house_rules())
        .with_gear()
        .with_wrap_up(super::wrap_up::rules())
        .with_ready_made(asset::built_in(include_str!("../../../assets/embers/ready_made.ron")))
}

commands! {
    fn rolls for [Embers] in Play;

    Check("check", "Roll a stat and a skill against a DC", Embers::check).needs(at_a_table).key('c').with_odds() {
        name: Who = scrapper(),
        stat: &'static Rating = word("A stat, or a skill with its usual stat").picks(picks::pools),
        dc: Option<Dc> = after("vs", "The DC; the house default if left out"),
        extras: Extras,
    }

    // The footer has room for few keys, and these two matter straight after a check.
    UseLuck("luck", "Raise a player's latest roll, on credit", Embers::use_luck).key('l').when(|game| {
        let rolled = game.roster.iter().any(|one| one.sheet.latest.0.is_some());
        only_if(rolled, "Nobody has rolled yet. Luck raises a roll after it is seen.")
    }) {
        name: Who = word("Whose latest roll")
            .picks(picks::rollers)
            .start(|game| picks::last_to_roll(game, |_, _| true)),
        outcome: Verdict = word("What it becomes").picks(picks::better_outcomes),
    }

    Collect("collect", "Lower a debtor's latest roll", Embers::collect).needs(at_a_table).key('C').when(|game| {
        let in_debt = game.roster.iter().any(|one| !one.sheet.debts.is_empty());
        only_if(in_debt, "Nobody owes anything. A debt comes of using `luck`.")
    }) {
        name: Who = word("Whose latest roll")
            .picks(picks::debtors)
            .start(|game| picks::last_to_roll(game, Embers::can_collect)),
        debt: Option<Steps> = option("Which, in steps; else the oldest").picks(picks::debts),
    }

    Attack("attack", "Attack a foe; a failure hurts the attacker", Embers::attack)
        .group(Group::Fights)
        .key('a')
        .common()
        .with_odds()
        .when(|game| {
            let has_foes = game.roster.iter().any(|one| one.npc);
            only_if(has_foes, "There is nothing to attack. Add a `foe`, or draw one with `prowl`.")
        })
    {
        /// Not `involved`: an attack reveals a hidden foe, and is then rolled in the open.
        target: Who = word("Which foe").picks(picks::foes).selected().meant(Meant::Target),
        by: Option<Who> = option("Who; else whoever has waited longest")
            .actor()
            .among(|_, one| is_scrapping(one))
            .selected()
            .meant(Meant::Hero),
        stat: Option<&'static Rating> = word("The pool; else the weapon's in hand")
            .picks(picks::attack_pools)
            .meant(Meant::Weapon(TABLES.unarmed_skill.as_str())),
        dc: Option<Dc> = after("vs", "The DC; the foe's if left out"),
        extras: Extras,
    }

    Scrap("scrap", "Search the area for something", Embers::scrap).key('S').with_odds() {
        name: Who = scrapper(),
        thing: Name = word("Pick one, or type anything").picks(picks::things).open(),
        stat: Option<&'static Rating> = word("The pool; else perception + scavenging").picks(picks::pools),
        dc: Option<Dc> = after("vs", "The DC; the area's if left out"),
        extras: Extras,
    }
}

commands! {
    fn harm for [Embers] in Fights;

    Hurt("hurt", "Pay for one hit with a physical stat", Embers::hurt).key('W') {
        name: Who = scrapper(),
        stat: Physical = word("The player picks which pays").picks(picks::payers),
    }

    Flee("flee", "Lead the party away from its foes", Embers::flee)
        .key('f')
        .with_odds()
        .when(|game| only_if(game.threats().next().is_some(), "There is nothing to run from."))
        .seldom()
    {
        name: Who = scrapper(),
    }

    Damage("damage", "Deal hits to foes or scrappers", Embers::damage).key('d').common() {
        name: Vec<Who> = living().meant(Meant::Victim),
        amount: Rollable<Amount> = word("How many hits, or dice"),
    }

    Heal("heal", "Give back lost points, or a foe's hits", Embers::heal).key('h') {
        name: Vec<Who> = living().meant(Meant::Patient),
        amount: Rollable<Amount> = word("How many, or dice"),
        stat: Option<Physical> = mended_stat(),
    }
}

commands! {
    fn world for [Embers] in Play;

    MoveMoon("moon", "Raise or set the moon", Embers::move_moon).needs(at_a_table).key('M').at_once() {
        moon: Option<Moon> = word("It changes if left out"),
    }

    Prowl("prowl", "Draw a horror of this area's tier", Embers::prowl)
        .needs(at_a_table)
        .group(Group::Fights)
        .key('P')
        .at_once()
    {
        hidden: bool = flag("The players cannot see it yet"),
    }

    GoToArea("area", "Move to an area of some tier", Embers::go_to_area).needs(at_a_table).key('v') {
        tier: Tier = word("Higher is richer, and harder").picks(picks::tiers),
        name: Option<Name> = word("What the place is called"),
    }

    Rest("rest", "Rest in safety, and regain a point", Embers::rest).needs(at_a_table).key('Z') {
        name: Vec<Who> = party(),
        sheltered: bool = flag("Safe, despite the moon or a foe"),
        stat: Option<Physical> = mended_stat(),
    }
}

commands! {
    fn time for [Embers] in Play;

    SetClock("moon-clock", "Set the hours until the moon rises or sets", Embers::set_clock)
        .needs(at_a_table)
        .key('O')
        .seldom()
    {
        hours: Hours = word("From now; 0 stops the clock"),
        dark: Option<Span> = option("How long it stays down afterwards"),
        night: Option<Span> = option("How long it stays up"),
    }

    SetCamp("camp", "Set how far off the refuge camp is", Embers::set_camp).needs(at_a_table).key('K').seldom() {
        hours: Option<Hours> = word("On foot; 0 puts the party in it"),
        name: Option<Name> = word("What the camp is called"),
        gone: bool = flag("There is no camp any more"),
    }

    Travel("travel", "Walk home to the camp, or further out", Embers::travel)
        .needs(at_a_table)
        .key('[')
        .when(|game| only_if(game.camp.is_some(), "There is no camp to walk to or from. `camp 0` sets one."))
    {
        heading: Heading = word("Which way"),
        hours: Option<Span> = word("Else all the way home, or one hour out"),
    }

    PassTime("pass", "Let hours go by", Embers::pass_time)
        .needs(at_a_table)
        .key('p')
        .when(|game| only_if(game.keeps_time(), "No time is kept until `camp` or `moon-clock` is set."))
    {
        hours: Span = word("How many"),
        sheltered: bool = flag("Out of the moonlight"),
    }
}

commands! {
    fn on_a_run for [Embers] in Play;

    TryIt("try", "Solo: make the roll that a place asks for", Embers::try_it).with_odds().when(Embers::can_try) {
        name: Who = scrapper(),
    }

    MoveOn("move-on", "Solo: let a failure stand, or stop searching", Embers::move_on).when(Embers::can_move_on) {}
}

commands! {
    fn supplies for [Embers] in Characters;

    UseUp("use", "Use up a supply", Embers::use_up).group(Group::Play).key('o') {
        name: Who = scrapper(),
        item: Sought = word("What").picks(picks::carried),
        on: Option<Who> = option("Whom it mends; else its owner")
            .among(|_, one| is_scrapping(one))
            .involved(),
        stat: Option<Physical> = mended_stat(),
    }

    Equip("equip", "Take a tool or weapon in hand", Embers::equip).needs(at_a_table).key('i') {
        name: Who = scrapper(),
        item: Sought = word("It is given if not carried").picks(picks::tools).meant(Meant::TakenUp),
    }

    Invent("invent", "Add a supply to the catalogue", Embers::invent).defines() {
        name: Name = word("What it is called"),
        tier: Option<Tier> = option("Where it is found; else this tier"),
        skill: Option<Skill> = option("What it aids while in hand").picks(picks::described_skills),
        dice: Option<Bonus> = option("How many it adds; else one"),
        mends: Option<Bonus> = option("Points that it gives back when used"),
        about: Option<Prose> = option("A few words on it"),
    }
}

commands! {
    fn points for [Embers] in Characters;

    Build("build", "Spend points left from creation", Embers::build).key('B') {
        name: Who = scrapper().among(|_, one| is_scrapping(one) && one.sheet.has_points()),
        rating: Vec<&'static Rating> = words("A point in each; Space picks several").picks(picks::buildable),
    }

    AwardXp("award", "Award XP", Embers::award).key('A') {
        name: Vec<Who> = party(),
        xp: Rollable<Award> = word("How much to each, or dice"),
    }

    Buy("buy", "Buy a Point with XP", Embers::buy).key('b') {
        name: Who = scrapper(),
        rating: &'static Rating = word("Which stat or skill").picks(picks::prices),
    }
}

arguments! {
    /// What any roll may add to its stat.
    #[derive(Copy, Default)]
    pub struct Extras for [Embers] {
        skill: Option<Skill> = word("Any skill, after a stat").picks(picks::skills),
        dice: Option<ExtraDice> = option("More or fewer dice, by the GM's leave"),
    }
}

arguments! {
    pub struct AddOptions for [Embers] {
        ratings: Ratings,
        dc: Option<Dc> = option("A foe's: what attacks must reach").of_foes(First),
        hits: Option<MaxHits> = option("A foe's: how many slay it").of_foes(First),
        horror: bool = flag("A foe that needs the moon").of_foes(First),
    }
}

fn scrapper() -> Param<Embers> {
    word("Who").among(|_, one| is_scrapping(one)).selected().meant(Meant::Hero)
}

fn living() -> Param<Embers> {
    words("Who; Space picks several").among(|_, one| is_alive(one)).selected()
}

fn party() -> Param<Embers> {
    words("Leave empty for the whole party").optional().among(|_, one| is_scrapping(one))
}

fn mended_stat() -> Param<Embers> {
    option("Which to mend; else the lowest")
}
