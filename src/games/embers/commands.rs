//! The game's commands.

use super::check::{Dc, ExtraDice};
use super::combat::MaxHits;
use super::moon::Moon;
use super::points::{Award, Stat};
use super::scrapper::{Physical, Points, is_alive, is_scrapping};
use super::scrapping::Tier;
use super::supplies::Bonus;
use super::tables::TABLES;
use super::wounds::Amount;
use super::{Embers, fields, picks};
use crate::engine::command::Group;
use crate::engine::{Commands, Done, Param, Pick, Verb, add, asset, refuse};

pub fn commands() -> Commands<Embers> {
    let mut verbs: Vec<_> = [rolls(), harm(), world(), supplies(), points()].into_iter().flatten().collect();
    // The footer has room for few keys, and these two matter straight after a check.
    verbs.splice(1..1, luck());
    Commands::new(verbs, fields::fields(), fields::settings())
        .with_house_rules(fields::house_rules())
        .with_gear()
        .with_ready_made(asset::built_in(include_str!("../../../assets/embers/ready_made.ron")))
}

fn scrapper() -> Param<Embers> {
    Param::word("name", "Who").among(|_, one| is_scrapping(one)).selected()
}

fn rolls() -> Vec<Verb<Embers>> {
    let stat = |help| Param::word("stat", help).picks(picks::pools);
    let rest = |dc| {
        [
            Param::after("vs", "dc", dc).optional().of::<Dc>(),
            Param::word("skill", "Any skill, after a stat").optional().picks(picks::skills),
            Param::option("dice", "More or fewer dice, by the GM's leave").of::<ExtraDice>(),
        ]
    };
    vec![
        Verb::new("check", "Roll a stat and a skill against a DC", Embers::check)
            .key('c')
            .with_odds()
            .params([scrapper(), stat("A stat, or a skill with its usual stat")])
            .params(rest("The DC; the house default if left out")),
        Verb::new("attack", "Attack a foe; a failure hurts the attacker", Embers::attack)
            .group(Group::Fights)
            .key('a')
            .common()
            .when(|game| match game.roster.iter().any(|one| one.npc) {
                true => Ok(()),
                false => refuse!("There is nothing to attack. Add a `foe`, or draw one with `prowl`."),
            })
            .with_odds()
            .params([
                Param::word("target", "Which foe").picks(picks::foes).selected(),
                Param::option("by", "Who; else whoever has waited longest")
                    .among(|_, one| is_scrapping(one))
                    .selected(),
                stat("The pool; else the weapon's in hand").optional(),
            ])
            .params(rest("The DC; the foe's if left out")),
        Verb::new("scrap", "Search the area for something", Embers::scrap)
            .key('S')
            .with_odds()
            .params([
                scrapper(),
                Param::word("thing", "Pick one, or type anything").picks(picks::things).open(),
                stat("The pool; else perception + scavenging").optional(),
            ])
            .params(rest("The DC; the area's if left out")),
    ]
}

fn after_a_roll(game: &Embers) -> Done {
    match game.roster.iter().any(|one| one.sheet.latest.0.is_some()) {
        true => Ok(()),
        false => refuse!("Nobody has rolled yet. Luck raises a roll after it is seen."),
    }
}

fn in_debt(game: &Embers) -> Done {
    match game.roster.iter().any(|one| !one.sheet.debts.is_empty()) {
        true => Ok(()),
        false => refuse!("Nobody owes anything. A debt comes of using `luck`."),
    }
}

fn luck() -> Vec<Verb<Embers>> {
    vec![
        Verb::new("luck", "Raise a player's latest roll, on credit", Embers::luck)
            .key('l')
            .when(after_a_roll)
            .params([
                Param::word("name", "Whose latest roll")
                    .picks(picks::rollers)
                    .start(|game| picks::last_to_roll(game, |_, _| true)),
                Param::word("outcome", "What it becomes").picks(picks::better_outcomes),
            ]),
        Verb::new("collect", "Lower a debtor's latest roll", Embers::collect).key('C').when(in_debt).params(
            [
                Param::word("name", "Whose latest roll")
                    .picks(picks::debtors)
                    .start(|game| picks::last_to_roll(game, Embers::can_collect)),
                Param::option("debt", "Which, in steps; else the oldest").picks(picks::debts),
            ],
        ),
    ]
}

fn mended_stat() -> Param<Embers> {
    Param::option("stat", "Which to mend; else the lowest").of::<Physical>()
}

fn harm() -> Vec<Verb<Embers>> {
    let verb = |name, summary, rules| Verb::new(name, summary, rules).group(Group::Fights);
    let names = || Param::words("name", "Who; Space picks several").among(|_, one| is_alive(one)).selected();
    let amount = |help| Param::word("amount", help).of::<Amount>();
    vec![
        verb("hurt", "Pay for one hit with a physical stat", Embers::hurt)
            .key('W')
            .params([scrapper(), Param::word("stat", "The player picks which pays").picks(picks::payers)]),
        verb("damage", "Deal hits to foes or scrappers", Embers::damage)
            .key('d')
            .common()
            .params([names(), amount("How many hits")]),
        verb("heal", "Give back lost points, or a foe's hits", Embers::heal).key('h').params([
            names(),
            amount("How many"),
            mended_stat(),
        ]),
    ]
}

fn party() -> Param<Embers> {
    Param::words("name", "Leave empty for the whole party").optional().among(|_, one| is_scrapping(one))
}

fn world() -> Vec<Verb<Embers>> {
    vec![
        Verb::new("moon", "Raise or set the moon", Embers::move_moon)
            .key('M')
            .at_once()
            .param(Param::word("moon", "It changes if left out").optional().of::<Moon>()),
        Verb::new("prowl", "Draw a horror of this area's tier", Embers::prowl)
            .group(Group::Fights)
            .key('P')
            .at_once()
            .param(Param::flag("hidden", "The players cannot see it yet")),
        Verb::new("area", "Move to an area of some tier", Embers::go_to_area).key('v').params([
            Param::word("tier", "Higher is richer, and harder").picks(picks::tiers),
            Param::word("name", "What the place is called").optional(),
        ]),
        Verb::new("rest", "Rest in safety, and regain a point", Embers::rest).key('Z').params([
            party(),
            Param::flag("sheltered", "Safe, despite the moon or a foe"),
            mended_stat(),
        ]),
    ]
}

fn supplies() -> Vec<Verb<Embers>> {
    let verb = |name, summary, rules| Verb::new(name, summary, rules).group(Group::Characters);
    vec![
        verb("use", "Use up a supply", Embers::use_up).group(Group::Play).key('o').params([
            scrapper(),
            Param::word("item", "What").picks(picks::carried),
            Param::option("on", "Whom it mends; else its owner").among(|_, one| is_scrapping(one)),
            mended_stat(),
        ]),
        verb("equip", "Take a tool or weapon in hand", Embers::equip)
            .key('i')
            .params([scrapper(), Param::word("item", "It is given if not carried").picks(picks::tools)]),
        verb("invent", "Add a supply to the catalogue", Embers::invent).defines().params([
            Param::word("name", "What it is called"),
            Param::option("tier", "Where it is found; else this tier").of::<Tier>(),
            Param::option("skill", "What it aids while in hand")
                .picks(|_, _| TABLES.skills().map(|skill| Pick::new(&skill.name, &skill.about)).collect()),
            Param::option("dice", "How many it adds; else one").of::<Bonus>(),
            Param::option("mends", "Points that it gives back when used").of::<Bonus>(),
            Param::option("about", "A few words on it"),
        ]),
    ]
}

fn points() -> Vec<Verb<Embers>> {
    let verb = |name, summary, rules| Verb::new(name, summary, rules).group(Group::Characters);
    let ratings = TABLES.ratings.iter().map(|rating| {
        let param = Param::option(rating.name.as_str(), &rating.about);
        if rating.is_stat() { param.of::<Stat>() } else { param.of::<Points>() }
    });
    let foe = [
        Param::option("dc", "A foe's: what attacks must reach").of::<Dc>(),
        Param::option("hits", "A foe's: how many slay it").of::<MaxHits>(),
        Param::flag("horror", "A foe that needs the moon"),
    ];
    vec![
        // Nothing is rolled, but the odds are where a form shows the points that are left.
        add::verb(Embers::add, ratings.chain(foe).collect()).with_odds(),
        verb("build", "Spend points left from creation", Embers::build).key('B').params([
            scrapper().among(|_, one| is_scrapping(one) && one.sheet.has_points()),
            Param::words("rating", "A point in each; Space picks several").picks(picks::buildable),
        ]),
        verb("award", "Award XP", Embers::award)
            .key('A')
            .params([party(), Param::word("xp", "How much, to each").of::<Award>()]),
        verb("buy", "Buy a Point with XP", Embers::buy)
            .key('b')
            .params([scrapper(), Param::word("rating", "Which stat or skill").picks(picks::prices)]),
    ]
}
