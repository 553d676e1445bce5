//! The game's commands.

use strum::VariantArray;

use super::camp::{Comfort, Helpings};
use super::chores::Chore;
use super::coins::Coins;
use super::crafts::Batches;
use super::deeds::Cost;
use super::items::Pierce;
use super::magic::Potential;
use super::movement::Metres;
use super::sheet::{Adventurer, Ap, Level};
use super::stats::{Class, Stat};
use super::teams::{Cover, Team};
use super::{Chronicles, fields, homebrew, picks};
use crate::engine::command::Group;
use crate::engine::fight::{self, Fighting, by, in_a_fight, target};
use crate::engine::{Commands, Done, add, asset, only_if, tell};

type Verb = crate::engine::Verb<Chronicles>;
type Param = crate::engine::Param<Chronicles>;

pub fn commands() -> Commands<Chronicles> {
    let verbs = [actions(), timing(), magic(), rest(), characters(), gear(), homebrew::verbs()];
    let fight = [
        Param::flag("ambush", "The first team is unseen, with full AP"),
        Param::option("first", "The team that goes first, or ambushes").of::<Team>(),
    ];
    let damage = [
        Param::option("pierce", "Its armour piercing class; 0 if left out").of::<Pierce>(),
        Param::flag("magic", "Only magic reduction applies"),
    ];
    fight::commands(verbs.into_iter().flatten().collect(), fields::fields(), fields::settings())
        .with_params("fight", fight)
        .with_params("damage", damage.into_iter().chain(edges()))
        .with_house_rules(fields::house_rules())
        .with_gear()
        .with_ready_made(asset::built_in(include_str!("../../../assets/chronicles/ready_made.ron")))
}

fn edges() -> [Param; 3] {
    [
        Param::flag("block", "The target blocks: 2 AP, half damage"),
        Param::flag("advantage", "A flank or the like: piercing +1"),
        Param::flag("disadvantage", "Piercing -1"),
    ]
}

fn distance() -> Param {
    Param::option("distance", "Metres, to check against reach or range").of::<Metres>()
}

fn pay() -> Param {
    Param::option("pay", "Pay only this many AP now, the rest later").of::<Cost>()
}

fn at() -> Param {
    Param::after("at", "target", "At whom, or for whom").picks(picks::targets)
}

fn spice() -> Param {
    Param::option("spice", "Lifts Potential for this cast").picks(picks::spices)
}

fn countered() -> Param {
    Param::flag("countered", "The target counters a push, for 1 AP")
}

fn someone() -> Param {
    Param::word("name", "Who").someone()
}

fn several() -> Param {
    Param::words("name", "Who; Space picks several")
}

fn anyone(game: &Chronicles, test: fn(&Adventurer) -> bool, otherwise: &str) -> Done {
    only_if(game.roster.iter().any(|one| test(&one.sheet)), otherwise)
}

fn actions() -> Vec<Verb> {
    vec![
        Verb::new("attack", "Take a weapon action", Chronicles::attack)
            .key('a')
            .common()
            .with_odds()
            .param(target(Param::word("target", "Who is hit")))
            .param(
                Param::after("with", "action", "The first in hand if left out")
                    .optional()
                    .picks(picks::strikes),
            )
            .params(edges())
            .params([distance(), pay(), by()]),
        Verb::new("move", "Run, walk, sneak or jump a distance", Chronicles::travel)
            .key('v')
            .with_odds()
            .params([
                Param::word("metres", "Pick a distance, or type any").picks(picks::distances).open(),
                Param::word("gait", "Running if left out").optional().picks(picks::gaits),
                Param::option("into", "It sets off this one's prepared action")
                    .among(|_, one| one.sheet.turn.prepared.is_some()),
                by(),
            ]),
        Verb::new("do", "Take a generic action: push, search, stand up...", |game, args, play| {
            game.chore(args.need("action")?, args, play)
        })
        .key('o')
        .with_odds()
        .params([
            Param::word("action", "What they do").picks(picks::chores),
            at().optional(),
            Param::option("item", "With what").picks(picks::chore_items),
            countered(),
            pay(),
            by(),
        ]),
        Verb::new("use", "Drink a potion, throw a missile or switch weapon", Chronicles::use_item)
            .key('B')
            .with_odds()
            .params([Param::word("item", "What").picks(picks::usable), at().optional()])
            .params(edges())
            .params([distance(), pay(), by()]),
        Verb::new("reload", "Load the weapon in hand", |game, args, play| {
            game.chore(Chore::Reload, args, play)
        })
        .key('l')
        .at_once()
        .when(|game| anyone(game, |sheet| !sheet.unloaded.is_empty(), "No weapon is empty."))
        .params([pay(), by()]),
        Verb::new("bandage", "Give first aid to one open wound", |game, args, play| {
            game.chore(Chore::FirstAid, args, play)
        })
        .key('b')
        .with_odds()
        .params([
            Param::word("target", "Whose wound").picks(picks::wounded).selected(),
            pay(),
            by().start(picks::medic),
        ]),
    ]
}

fn timing() -> Vec<Verb> {
    let holder = || {
        Param::option("by", "Whose action it is")
            .among(|_, one| one.sheet.turn.prepared.is_some())
            .start(|game| game.holders().next().map(|one| one.name.to_string()))
    };
    vec![
        Verb::new("continue", "Pay on for the action under way", Chronicles::pay_on)
            .key('C')
            .with_odds()
            .when(|game| anyone(game, |sheet| sheet.turn.task.is_some(), "No action is under way."))
            .params([pay(), at().optional(), spice(), countered()])
            .params(edges())
            .params([distance(), by()]),
        Verb::new("prepare", "Pay now for an action in the enemy's turn", Chronicles::prepare)
            .key('p')
            .params([
                Param::word("action", "It will have advantage").picks(picks::preparable),
                Param::option("item", "The item or spice for it").picks(picks::carried),
                by(),
            ]),
        Verb::new("release", "Carry out a prepared action", Chronicles::release)
            .key('y')
            .with_odds()
            .when(|game| only_if(game.holders().next().is_some(), "Nothing is prepared."))
            .params([Param::word("target", "At whom").picks(picks::targets).selected(), spice(), countered()])
            .params(edges())
            .params([distance(), holder()]),
        Verb::new("cancel", "Give up an action that is prepared or under way", Chronicles::cancel)
            .when(|game| anyone(game, Adventurer::is_busy, "Nothing is prepared or under way."))
            .param(Param::word("name", "Whose").among(|_, one| one.sheet.is_busy()).selected()),
        Verb::new("pass", "End the whole team's turn", Chronicles::pass)
            .key('P')
            .when(in_a_fight)
            .group(Group::Fights),
        Verb::new("spend", "Spend AP on anything else, or on a reaction", Chronicles::spend)
            .key('W')
            .params([Param::word("ap", "How many").of::<Ap>(), Param::option("on", "What for"), by()]),
        Verb::new("lurk", "The enemy loses sight of someone", |game, args, play| {
            game.set_cover(args, Cover::Unseen, play)
        })
        .group(Group::Fights)
        .param(several().among(|_, one| one.sheet.turn.cover != Cover::Unseen).selected()),
        Verb::new("spot", "The enemy finds someone who was unseen", |game, args, play| {
            game.set_cover(args, Cover::Seen, play)
        })
        .group(Group::Fights)
        .param(several().among(|_, one| one.sheet.turn.cover != Cover::Seen).selected()),
    ]
}

fn magic() -> Vec<Verb> {
    vec![
        Verb::new("cast", "Cast a spell, or begin a ritual", Chronicles::cast).key('s').with_odds().params([
            Param::word("spell", "Its AP, and Potential needed/taken")
                .picks(|game, args| picks::spells(game, args, false)),
            at().selected(),
            spice(),
            Param::words("also", "More targets of an area spell").optional().picks(picks::targets),
            distance(),
            pay(),
            by(),
        ]),
        Verb::new("summon", "Call up a creature", Chronicles::cast).key('S').params([
            Param::word("spell", "Its AP, and Potential needed/taken")
                .picks(|game, args| picks::spells(game, args, true)),
            spice(),
            pay(),
            by(),
        ]),
        Verb::new("control", "The summoner pays 1 AP to direct a creature", Chronicles::control)
            .key('O')
            .when(|game| anyone(game, |sheet| sheet.bond.is_some(), "Nothing has been summoned."))
            .param(several().among(|_, one| one.sheet.bond.is_some()).selected()),
        Verb::new("potential", "Set the place's natural Potential", Chronicles::set_potential)
            .key('Q')
            .params([
                Param::word("school", "Which school").picks(picks::schools),
                Param::word("level", "0 in a tomb, 1 by a small fire").of::<Potential>(),
            ]),
        Verb::new("learn", "Teach someone spells", Chronicles::learn)
            .group(Group::Characters)
            .params([someone(), Param::words("spell", "Space picks several").picks(picks::unknown_spells)]),
        Verb::new("forget", "Take a spell from someone", Chronicles::forget)
            .group(Group::Characters)
            .params([someone(), Param::word("spell", "Which one").picks(picks::known_spells)]),
    ]
}

fn at_peace(game: &Chronicles) -> Done {
    game.at_peace("Nobody can rest while a fight is on. `end` it first.")
}

fn rest() -> Vec<Verb> {
    let night = |rations: Param| {
        [
            rations,
            Param::option("water", "Each; as the rations if left out").of::<Helpings>(),
            Param::option("comfort", "From the party's kits if left out").of::<Comfort>(),
            Param::flag("inn", "Full board and comfort 3, for a price"),
            Param::option("price", "The inn's, a head; 40 copper if left out").of::<Coins>(),
        ]
    };
    let rations = || Param::option("rations", "Each; 1 if left out, or 3 at an inn");
    vec![
        // The odds would run through every mix of the sleepers' dice, so its list shows the table's row.
        Verb::new("camp", "A night for the whole party, in camp or at an inn", Chronicles::camp)
            .key('Z')
            .when(at_peace)
            .params(night(rations().picks(picks::helpings).open())),
        Verb::new("sleep", "A night for one character", Chronicles::sleep)
            .with_odds()
            .when(at_peace)
            .param(someone())
            .params(night(rations().of::<Helpings>())),
        Verb::new("pause", "Let Stamina and Potential come back in full", |game, _, play| {
            tell!(play, None, Plain, "A pause: Stamina and Potential are back in full");
            game.pause()
        })
        .when(at_peace),
    ]
}

fn characters() -> Vec<Verb> {
    let verb = |name, summary, rules| Verb::new(name, summary, rules).group(Group::Characters);
    let base = Stat::VARIANTS.iter().map(|stat| {
        let mut param = Param::option(stat.into(), stat.help());
        param.slot.hint = format!("{} to {}", stat.range().start(), stat.range().end());
        param
    });
    let own = [
        Param::option("class", "Its modifiers go on top of the base").picks(picks::classes).of::<Class>(),
        Param::option("goal", "Their personal goal"),
        Param::option("team", "Party, or foes for an npc, if left out").of::<Team>(),
        Param::option("level", "Each gives 3 skill points").of::<Level>(),
        Param::option("purse", "Their money").of::<Coins>(),
    ];
    vec![
        add::verb(Chronicles::add, own.into_iter().chain(base).collect()),
        verb("level-up", "Gain a level, and its skill points", Chronicles::level_up)
            .key('A')
            .param(several().among(|_, one| !one.sheet.dead && one.sheet.bond.is_none()).selected()),
        verb("skill", "Pick a skill or a drawback in the tree", Chronicles::take_skill)
            .key('K')
            .params([someone(), Param::word("skill", "Those within reach come first").picks(picks::skills)]),
        verb("tree", "Draw someone's skill tree", |game, args, play| {
            let tree = game.sheet(&args.who("name", &game.roster)?)?.tree();
            play.answer(itertools::join(tree, "\n"));
            Ok(())
        })
        .key('Y')
        .at_once()
        .param(someone()),
        verb("reassign", "Give back every skill, to pick afresh", Chronicles::reassign).param(someone()),
        Verb::new("discover", "Record a secret, which stays with the player", Chronicles::discover)
            .group(Group::Story)
            .params([
                Param::word("who", "A player, their character, or party").picks(picks::players),
                Param::text("secret", "What was found out"),
            ]),
        Verb::new("secrets", "List the secrets that have been discovered", Chronicles::list_secrets)
            .group(Group::Story),
    ]
}

fn gear() -> Vec<Verb> {
    let verb = |name, summary, rules| Verb::new(name, summary, rules).group(Group::Characters);
    let amount = || Param::word("amount", "Copper, unless marked s or g").of::<Coins>();
    vec![
        verb("equip", "Wield or wear an item, at no cost in AP", Chronicles::equip)
            .key('i')
            .params([someone(), Param::word("item", "What").picks(picks::equipment)]),
        verb("unequip", "Put away a weapon or armour", Chronicles::unequip)
            .params([someone(), Param::word("item", "What").picks(picks::equipped)]),
        verb("quick", "Move an item to or from the quick slots", Chronicles::quick)
            .params([someone(), Param::word("item", "What").picks(picks::carried)]),
        verb("craft", "Craft, brew, or process a spice", Chronicles::craft).key('M').params([
            someone(),
            Param::word("item", "What they can make comes first").picks(picks::recipes),
            Param::word("batches", "How many times; once if left out").optional().of::<Batches>(),
        ]),
        verb("earn", "Give coins to one or many", Chronicles::earn).params([several().someone(), amount()]),
        verb("pay", "Take coins from someone", Chronicles::pay_coins).params([
            someone(),
            amount(),
            Param::option("to", "Who gets them").among(|_, _| true),
        ]),
    ]
}
