//! The commands of the three modes.

use super::{name, names, names_or_party, picks};
use crate::engine::command::Group;
use crate::engine::fight::{self, Amount, Status};
use crate::engine::{Done, Param, Verb, refuse};
use crate::games::ashfall::Ashfall;
use crate::games::ashfall::attack::Cover;
use crate::games::ashfall::combat::{Cost, Feet};
use crate::games::ashfall::conditions::BLEEDING;
use crate::games::ashfall::downtime::{Pursuit, Stretch};
use crate::games::ashfall::exploration::{Levels, Rest, Span, Unit, out_of_combat};
use crate::games::ashfall::gear::Credits;
use crate::games::ashfall::sheet::{Person, Small};

type Verbs = Vec<Verb<Ashfall>>;

/// What the GM may declare on any d20 roll.
fn situation() -> [Param<Ashfall>; 4] {
    [
        Param::flag("advantage", "Keep the higher of two dice"),
        Param::flag("disadvantage", "Keep the lower of two dice"),
        Param::option("bonus", "Buffs and the like, under the ceiling").of::<Small>(),
        Param::option("penalty", "Comes off after the caps").of::<Small>(),
    ]
}

fn gear() -> Param<Ashfall> {
    Param::option("gear", "Equipment bonus; over 3 is lost").of::<Small>()
}

fn trained() -> Param<Ashfall> {
    Param::flag("trained", "Add proficiency, whatever the sheet says")
}

fn ability(key: &'static str, of: &'static str) -> Param<Ashfall> {
    Param::word(key, "An attribute or a skill").picks(picks::abilities(of))
}

fn dc() -> Param<Ashfall> {
    Param::after("vs", "dc", "Pick a difficulty, or type a DC").picks(picks::ladder).open()
}

fn limits() -> [Param<Ashfall>; 2] {
    [
        Param::flag("impossible", "Not even a natural 20 succeeds"),
        Param::flag("allowed", "A mortal may try DC 35 or more"),
    ]
}

fn cover() -> Param<Ashfall> {
    Param::option("cover", "+2 or +5 to the target's DV").of::<Cover>()
}

fn high_ground() -> Param<Ashfall> {
    Param::flag("high-ground", "+2 at range")
}

pub fn rolls() -> Verbs {
    let rolled = |name, summary, rules, key| Verb::new(name, summary, rules).key(key).with_odds();
    vec![
        rolled("attack", "Attack: one action, or out of turn the reaction", Ashfall::attack, 'a')
            .params([
                fight::target(Param::word("target", "Whom to attack")),
                Param::after("with", "weapon", "The one in hand, if left out")
                    .optional()
                    .picks(picks::weapons),
                Param::flag("flanking", "+2 in melee"),
                high_ground(),
                cover(),
                Param::flag("power", "Two actions: -2 to hit, +4 damage"),
            ])
            .params(situation())
            .param(fight::by()),
        rolled("check", "Check an attribute or a skill against a DC", Ashfall::check, 'c')
            .params([name(), ability("ability", "name"), dc()])
            .params(situation())
            .params([trained(), gear(), Param::option("aid", "A helper gives advantage").among(|_, _| true)])
            .params(limits()),
        rolled("cast", "Cast a spell, or use a feature", Ashfall::cast, 's')
            .params([
                Param::word("spell", "Which; `learn` enters more").picks(picks::usable_powers),
                Param::after("at", "target", "On whom").picks(picks::spell_targets),
                high_ground(),
                cover(),
            ])
            .params(situation())
            .param(fight::by()),
        rolled("save", "Make a saving throw", Ashfall::save, 'S')
            .params([name(), Param::word("save", "Which save").picks(picks::saves), dc()])
            .params(situation())
            .param(gear()),
        rolled("group", "A group check: at least half must pass", Ashfall::group_check, 'C')
            .params([ability("ability", "nobody"), dc(), names_or_party()])
            .params(situation())
            .params(limits()),
        rolled("contest", "Oppose two checks; a tie goes to the defender", Ashfall::contest, 'K')
            .params([
                name(),
                ability("ability", "name"),
                Param::word("defender", "Who resists")
                    .among(|_, one: &Person| one.sheet.status == Status::Up),
                ability("against", "defender"),
                Param::flag("no-defender", "A tie changes nothing"),
            ])
            .params(situation())
            .params([trained(), gear()]),
    ]
}

pub fn combat() -> Verbs {
    let verb = |name, summary, rules| Verb::new(name, summary, rules).group(Group::Fights);
    vec![
        verb("move", "Stride: an action for each full speed", Ashfall::stride)
            .key('v')
            .when(fight::in_a_fight)
            .params([Param::word("feet", "One Stride, if left out").optional().of::<Feet>(), fight::by()]),
        verb("do", "Aim, stand, step, sprint or ready", Ashfall::take_action)
            .key('o')
            .params([Param::word("action", "Which; a dot is an action").picks(picks::actions), fight::by()]),
        verb("spend", "Spend actions on anything else", Ashfall::spend)
            .when(fight::in_a_fight)
            .params([Param::word("actions", "How many").of::<Cost>(), fight::by()]),
        verb("react", "Spend someone's reaction", Ashfall::react)
            .key('y')
            .when(fight::in_a_fight)
            .param(name()),
        verb("stim", "Heal with a stim: two in 24 hours", Ashfall::stim).key('Y').with_odds().params([
            Param::word("patient", "Who gets it").picks(picks::patients),
            Param::after("with", "stim", "The first held, if left out").optional().picks(picks::stims),
            fight::by(),
        ]),
        verb("treat", "Medicine: stabilise, or stop bleeding", Ashfall::treat)
            .key('M')
            .with_odds()
            .when(|game| match game.roster.iter().any(|one| picks::needs_medicine(game, one)) {
                true => Ok(()),
                false => refuse!("Nobody is dying or Bleeding."),
            })
            .params([Param::word("patient", "Who needs it").among(picks::needs_medicine), fight::by()])
            .params(situation()),
        verb("death-save", "Roll for someone dying outside a fight", Ashfall::death_save_as_typed)
            .with_odds()
            .param(
                Param::word("name", "Who")
                    .among(|_, one: &Person| one.sheet.status == Status::Dying)
                    .selected(),
            ),
        verb("temp-hp", "Give temporary HP; the higher stands", Ashfall::temp_hp)
            .params([names(), Param::word("amount", "How many points").of::<Amount>()]),
        verb("bleed", "Open a Bleeding wound; they stack", |game, args, play| {
            args.everyone("name", &game.roster)?.iter().try_for_each(|who| game.inflict(who, BLEEDING, play))
        })
        .param(names()),
        verb("encounter", "Show the budgets, and how hard the foes are", |game, _, play| {
            play.answer(game.budgets());
            Ok(())
        })
        .key('B'),
    ]
}

fn has_projects(game: &Ashfall) -> Done {
    if game.projects.is_empty() {
        refuse!("No project is under way. Start one with `project`.");
    }
    out_of_combat(game)
}

pub fn time() -> Verbs {
    let verb = |name, summary, rules| Verb::new(name, summary, rules).when(out_of_combat);
    let amount = || Param::word("amount", "How many").of::<Span>();
    let project = || Param::word("project", "Which project").picks(picks::projects);
    vec![
        verb("pass", "Let minutes, hours or days go by", Ashfall::pass)
            .key('p')
            .params([amount(), Param::word("unit", "Hours, if left out").optional().of::<Unit>()]),
        verb("rest", "A short rest of 8 hours, or a long rest of a week", Ashfall::rest)
            .key('Z')
            .with_odds()
            .params([
                Param::word("length", "Short is 8 hours; long is 7 days").of::<Rest>(),
                names_or_party(),
            ]),
        verb("downtime", "Spend days or weeks on recovery and projects", Ashfall::take_downtime)
            .key('W')
            .params([amount(), Param::word("unit", "Days, if left out").optional().of::<Stretch>()]),
        verb("project", "Start to train, craft, research or build (house rules)", Ashfall::start_project)
            .key('P')
            .params([
                name(),
                Param::word("kind", "What sort of work").of::<Pursuit>(),
                Param::word("subject", "A skill, an item, a question or a room")
                    .picks(picks::subjects)
                    .open(),
                Param::option("days", "Of work, in place of the house value").of::<Span>(),
                Param::option("cost", "In credits, paid now").of::<Credits>(),
                Param::option("dc", "Of the check that finishes it").picks(picks::ladder).open(),
            ]),
        verb("work", "Put more hands to a project", Ashfall::work)
            .when(has_projects)
            .params([names(), project()]),
        verb("finish", "Make the check that ends a project", Ashfall::finish)
            .when(has_projects)
            .with_odds()
            .param(project())
            .params(situation()),
        verb("abandon", "Give up a project", Ashfall::abandon).when(has_projects).param(project()),
        Verb::new("exhaust", "Add a level of Exhaustion", Ashfall::exhaust).key('O').params([
            names(),
            Param::option("levels", "More than one, or below 0 to ease it").of::<Levels>(),
        ]),
    ]
}
