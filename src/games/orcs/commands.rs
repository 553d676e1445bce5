//! The game's commands, and what their forms offer.

use itertools::Itertools;
use strum::VariantArray;

use super::checks::Days;
use super::creation::ROLL;
use super::items::Bonus;
use super::orc::{Attribute, Base, Buff, Orc, Size, Subrace};
use super::tables::TABLES;
use super::{Orcs, fields, view};
use crate::engine::command::Group;
use crate::engine::fight::{self, Fighting, Status, by, target};
use crate::engine::{
    Args, Carrying, Character, Commands, Done, Param, Pick, Stop, Verb, add, asset, refuse, tell,
};

pub fn commands() -> Commands<Orcs> {
    let verbs = [combat(), checks(), recovery(), gear(), people()].into_iter().flatten().collect();
    fight::commands(verbs, fields::of_a_character(), fields::of_the_campaign())
        .with_params("damage", [Param::flag("magic", "A nullifying orb dulls it")])
        .with_house_rules(fields::house_rules())
        .with_gear()
        .with_ready_made(asset::built_in(include_str!("../../../assets/orcs/ready_made.ron")))
}

fn combat() -> Vec<Verb<Orcs>> {
    let victim = || target(Param::word("target", "Who is attacked"));
    vec![
        Verb::new("attack", "Attack with a weapon or a gun", Orcs::attack)
            .key('a')
            .common()
            .with_odds()
            .params([
                victim(),
                Param::after("with", "weapon", "The readiest in hand if left out").optional().picks(weapons),
                by(),
            ]),
        Verb::new("cast", "Attack with fire magic", Orcs::cast)
            .key('s')
            .with_odds()
            .when(|game| {
                someone(game, |one| one.sheet.base(Attribute::Arcane).is_some(), "Nobody has Arcane.")
            })
            .params([victim(), by()]),
        Verb::new("unjam", "Clear a gun or a mechanical weapon", Orcs::unjam)
            .key('l')
            .with_odds()
            .when(|game| someone(game, |one| !one.sheet.jammed.is_empty(), "No weapon is jammed."))
            .params([
                Param::word("weapon", "The most useful if left out").optional().picks(jams),
                Param::<Orcs>::option("by", "Whose weapon it is")
                    .among(|_, one| !one.sheet.jammed.is_empty())
                    .start(|game| game.jam_holder(None).map(|one| one.name.to_string())),
            ]),
        Verb::new("aid", "Give medical help, to stop bleeding", Orcs::aid)
            .key('b')
            .with_odds()
            .when(|game| someone(game, |one| one.sheet.bleeding, "Nobody is bleeding."))
            .params([
                Param::<Orcs>::word("name", "Who is bleeding").among(|_, one| one.sheet.bleeding).selected(),
                by(),
            ]),
        Verb::new("plant", "Set an explosive, before the fight", Orcs::plant)
            .key('p')
            .with_odds()
            .when(|game| match game.sapper(|orc| &orc.pack) {
                Some(_) => game.at_peace("An explosive must be set before the fight."),
                None => refuse!("Nobody carries an explosive. `give` someone one."),
            })
            .param(
                Param::<Orcs>::option("by", "Who sets it")
                    .among(|_, one| one.sheet.pack.iter().any(|(_, item, _)| item.is_explosive()))
                    .start(|game| game.sapper(|orc| &orc.pack).map(|one| one.name.to_string())),
            ),
        Verb::new("detonate", "Trigger an explosive that is set", Orcs::detonate)
            .key('B')
            .when(|game| match game.sapper(|orc| &orc.charges) {
                Some(_) => Ok(()),
                None => refuse!("No explosive is set. `plant` sets one, before the fight."),
            })
            .params([
                Param::words("target", "Who is caught; Space picks several").selected().picks(
                    |game: &Orcs, _| {
                        let standing =
                            game.roster.iter().filter(|one| one.status() == Status::Up && !one.benched);
                        let standing = standing.sorted_by_key(|one| !one.npc);
                        standing.map(|one| Pick::new(&one.name, format!("{} HP", one.sheet.hp))).collect()
                    },
                ),
                Param::<Orcs>::option("by", "Who set it")
                    .among(|_, one| one.sheet.charges.iter().next().is_some()),
            ]),
    ]
}

fn checks() -> Vec<Verb<Orcs>> {
    let name = |help| Param::word("name", help).among(is_alive).selected();
    let attribute = |help| Param::word("attribute", help).picks(|game, args| attributes(game, args, "name"));
    vec![
        Verb::new("check", "Roll an attribute against a rating", Orcs::check).key('c').with_odds().params([
            name("Who rolls"),
            attribute("What they roll"),
            Param::after("vs", "rating", "Pick one, or type a number")
                .picks(|_, _| {
                    TABLES
                        .ladder
                        .iter()
                        .map(|(name, rating)| Pick::new(name, format!("{rating:>2}")))
                        .collect()
                })
                .open(),
            Param::option("buff", "Levels up or down, for this roll").of::<Buff>(),
        ]),
        Verb::new("contest", "Roll one character against another", Orcs::contest)
            .key('C')
            .with_odds()
            .params([
                name("Who starts it"),
                attribute("What they roll"),
                Param::word("rival", "Who resists, and holds on a tie").among(is_alive),
                Param::<Orcs>::word("against", "What the rival rolls, if not the same")
                    .optional()
                    .picks(|game, args| attributes(game, args, "rival")),
            ]),
        Verb::new("challenge", "Contest another's rank", Orcs::challenge).key('K').with_odds().params([
            name("Who challenges"),
            Param::word("holder", "Who holds the rank").picks(|game: &Orcs, _| {
                let holders = game.roster.iter().filter(|one| is_alive(game, one));
                holders.filter_map(|one| Some(Pick::new(&one.name, view::rank(&one.sheet)?))).collect()
            }),
            attribute("What both roll"),
        ]),
        Verb::new("buff", "Raise or lower a level until a rest", Orcs::buff).params([
            Param::words("name", "Who; Space picks several").among(is_alive).selected(),
            attribute("Which attribute"),
            Param::word("levels", "Up or down; 0 ends the buff").of::<Buff>(),
        ]),
    ]
}

fn recovery() -> Vec<Verb<Orcs>> {
    vec![
        Verb::new("survive", "Make the Spirit check at 0 HP", Orcs::survive)
            .key('S')
            .with_odds()
            .when(|game| {
                anyone_is(game, Status::Dying, "Nobody is dying: only a player's orc checks Spirit, once.")
            })
            .param(
                Param::<Orcs>::word("name", "Who is dying")
                    .among(|_, one| one.status() == Status::Dying)
                    .selected(),
            ),
        Verb::new("wake", "Wake a survivor, with a scar", Orcs::wake_as_typed)
            .key('W')
            .when(|game| {
                anyone_is(game, Status::Down, "Nobody is down: only one who passed `survive` wakes.")
            })
            .params([
                Param::<Orcs>::word("name", "Who wakes")
                    .among(|_, one| one.status() == Status::Down)
                    .selected(),
                Param::option("scar", "Drawn if left out"),
            ]),
        Verb::new("rest", "Rest in safety for a day, to full HP", Orcs::rest)
            .key('Z')
            .when(|game| game.at_peace("No rest is safe during a fight. `end` it first."))
            .param(Param::words("name", "The whole party if left out").optional().among(is_alive)),
        Verb::new("wait", "Let days pass", |game: &mut Orcs, args, play| {
            game.pass_days(args.get("days")?.unwrap_or_default(), play)
        })
        .when(|game| game.at_peace("Days cannot pass during a fight. `end` it first."))
        .param(Param::word("days", "How many; one if left out").optional().of::<Days>()),
        Verb::new("new-scene", "Move on, and allow a new try at an explosive", |game: &mut Orcs, _, play| {
            tell!(play, None, Accent, "A new scene");
            game.new_scene()
        }),
    ]
}

fn gear() -> Vec<Verb<Orcs>> {
    let verb = |name, summary, rules| Verb::new(name, summary, rules).group(Group::Characters);
    let name = || Param::word("name", "Who").someone();
    let bonus = |key, help| Param::option(key, help).of::<Bonus>();
    vec![
        verb("equip", "Take up or put on an item, given if need be", Orcs::equip).key('i').params([
            name(),
            Param::word("item", "What they carry comes first").picks(equipment),
            Param::flag("swap", "Stow whatever is in the way"),
        ]),
        verb("stow", "Put away what is held or worn", Orcs::stow).key('P').params([
            name(),
            Param::word("item", "What").picks(|game, args| {
                let equipped = named(game, args, "name").into_iter().flat_map(Orc::equipped);
                equipped.unique().map(|name| Pick::new(name, "")).collect()
            }),
        ]),
        verb("repair", "Mend worn armour, out of combat", Orcs::repair)
            .key('M')
            .with_odds()
            .when(|game| {
                someone(game, |one| one.sheet.is_worn(), "Nobody's armour is worn.")?;
                game.at_peace("Armour is repaired out of combat. `end` the fight first.")
            })
            .params([
                Param::<Orcs>::word("name", "Whose armour").among(|_, one| one.sheet.is_worn()).selected(),
                Param::option("by", "Who mends it, if not its owner").among(is_alive),
            ]),
        verb("trinket", "Invent a trinket for this campaign", Orcs::invent_trinket).defines().params([
            Param::word("name", "What it is called"),
            Param::option("boost", "An attribute that it raises").of::<Attribute>(),
            bonus("levels", "By how many levels; one if left out"),
            bonus("armor", "More flat armour"),
            bonus("penetration", "More penetration"),
            bonus("smaller", "Sizes smaller when shot at"),
            bonus("unjam", "Ratings easier to unjam"),
            bonus("ward", "Less damage from magic"),
            Param::flag("shrapnel", "Ranged hits cause bleeding"),
            Param::option("perk", "Anything else, in words"),
        ]),
    ]
}

fn people() -> Vec<Verb<Orcs>> {
    let verb = |name, summary, rules| Verb::new(name, summary, rules).group(Group::Characters);
    let name = || Param::word("name", "Who").someone();
    let level = |key, help| Param::option(key, help).of::<Base>();
    let subrace = |subrace: &Subrace| match subrace.is_orc() {
        true => Pick::new(subrace, TABLES.perks(*subrace).iter().join("; ")),
        false => Pick::new(subrace, "for the GM's characters"),
    };
    let sheet = vec![
        Param::option("subrace", "Mountain if left out")
            .picks(move |_, _| Subrace::VARIANTS.iter().map(subrace).collect()),
        level("brawn", "Melee and HP; each is 3 if left out"),
        level("craft", "Unjamming, repairs and medicine"),
        level("spirit", "Will, and living through 0 HP"),
        level("agility", "Defence"),
        level("senses", "Shooting and initiative"),
        level("arcane", "Fire magic; of the orcs, Ondon only"),
        Param::option("ashes", "The ancestor of the ash-name, or roll").start(|_| Some(ROLL.to_owned())),
        Param::option("size", "The subrace's own if left out").of::<Size>(),
        Param::option("rank", "A position that others can challenge"),
    ];
    vec![
        add::verb(Orcs::add, sheet),
        verb("baptise", "Give an ash-name", Orcs::baptise)
            .params([name(), Param::word("ancestor", "Whose ashes; rolled if left out").optional()]),
        verb("perk", "Grant a custom perk", Orcs::grant_perk)
            .params([name(), Param::text("perk", "In a few words")]),
        verb("scar", "Add a scar", Orcs::scar).params([name(), Param::text("scar", "In a few words")]),
        verb("erase", "Take away a custom perk or a scar", Orcs::erase).params([
            name(),
            Param::text("mark", "Which one").picks(|game, args| {
                let marks =
                    named(game, args, "name").into_iter().flat_map(|orc| orc.perks.iter().chain(&orc.scars));
                marks.map(|mark| Pick::new(mark, "")).collect()
            }),
        ]),
    ]
}

fn is_alive(_: &Orcs, character: &Character<Orc>) -> bool {
    character.status() != Status::Dead
}

fn someone(game: &Orcs, test: fn(&Character<Orc>) -> bool, otherwise: &str) -> Done {
    if game.roster.iter().any(|one| is_alive(game, one) && test(one)) {
        Ok(())
    } else {
        refuse!("{otherwise}")
    }
}

fn anyone_is(game: &Orcs, status: Status, otherwise: &str) -> Done {
    let found = game.roster.iter().any(|one| one.status() == status);
    if found { Ok(()) } else { Err(Stop::Rule(otherwise.to_owned())) }
}

fn named<'g>(game: &'g Orcs, args: &Args, key: &str) -> Option<&'g Orc> {
    args.who(key, &game.roster).and_then(|who| game.roster.sheet(who.id)).ok()
}

fn attributes(game: &Orcs, args: &Args, whose: &str) -> Vec<Pick> {
    let orc = named(game, args, whose);
    let pick = |attribute: &Attribute| match orc.map(|orc| orc.level(*attribute, 0).total()) {
        Some(0) => None,
        Some(level) => Some(Pick::new(attribute, format!("level {level}, d{}", TABLES.sides(level)))),
        None => Some(Pick::new(attribute, "")),
    };
    Attribute::VARIANTS.iter().filter_map(pick).collect()
}

fn weapons(game: &Orcs, args: &Args) -> Vec<Pick> {
    let orc = named(game, args, "by").or(fight::due_to_act(game).map(|one| &one.sheet));
    let held = orc.into_iter().flat_map(Orc::weapons).map(|(piece, weapon)| (&piece.name, weapon));
    let all = held.chain([(&TABLES.unarmed.0, TABLES.unarmed.1)]).unique_by(|(name, _)| *name);
    all.map(|(name, weapon)| Pick::new(name, weapon)).collect()
}

fn jams(game: &Orcs, args: &Args) -> Vec<Pick> {
    let Some(orc) = named(game, args, "by").or(game.jam_holder(None).map(|one| &one.sheet)) else {
        return Vec::new();
    };
    let jammed = orc.jammed.iter().map(|piece| &piece.name).unique();
    jammed
        .filter_map(|name| Some(Pick::new(name, view::jam_cost(orc, orc.carried(name)?.weapon()?.jam?))))
        .collect()
}

fn equipment(game: &Orcs, args: &Args) -> Vec<Pick> {
    let stowed = named(game, args, "name")
        .into_iter()
        .flat_map(view::stowed)
        .filter(|(_, item, _)| !item.is_explosive());
    let stowed = stowed.map(|(name, item, _)| Pick::new(name, format!("carried · {item}")));
    stowed.chain(game.offered(|item| !item.is_explosive())).unique_by(|pick| pick.value.clone()).collect()
}
