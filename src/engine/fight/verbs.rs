//! The commands and fields of every game with a turn list.

use itertools::Itertools;

use super::conditions::{self, Rounds};
use super::order::{self, Score};
use super::{Amount, Fighting, Status, current, current_mut, due_to_act, turns};
use crate::engine::command::Group;
use crate::engine::{
    Args, Bounded, Character, Commands, Done, Field, Param, Pick, Play, Rich, Setting, Value, Verb, refuse,
};

/// The game's own commands and fields, with those of the turn list. The game supplies the fields
/// `hp`, `max-hp` and `status`.
pub fn commands<G: Fighting>(
    mut verbs: Vec<Verb<G>>,
    mut fields: Vec<Field<G>>,
    mut settings: Vec<Setting<G>>,
) -> Commands<G> {
    let after_first = verbs.len().min(1);
    verbs.splice(after_first..after_first, passing().into_iter().chain(harm()));
    verbs.extend(ordering());
    fields.push(Field::shown("conditions", "What ails or aids them", |game: &G, character| {
        let held = character.conditions.iter().map(|held| held.described(game)).join("; ");
        if held.is_empty() { "none".to_owned() } else { held }
    }));
    settings.push(
        Setting::shown("turn", "Whose turn it is", |game: &G| {
            let active = game.fight().and_then(|fight| fight.active);
            Ok(active.and_then(|id| game.roster().who(id).ok()).map(|who| who.name).show())
        })
        .set_by("turn"),
    );
    settings.push(
        Setting::shown("round", "The round of this fight", |game: &G| {
            Ok(game.fight().map_or(0, |fight| fight.round()))
        })
        .settable(|game, (), round: Bounded<1, 99_999>| current_mut(game).map(|fight| fight.round = round)),
    );
    Commands::new(verbs, fields, settings)
}

/// For [`Verb::when`].
pub fn in_a_fight<G: Fighting>(game: &G) -> Done {
    current(game).map(drop)
}

fn out_of_a_fight<G: Fighting>(game: &G) -> Done {
    match game.fight() {
        Some(_) => refuse!("A fight is on. `end` it, or `park` it for later."),
        None => Ok(()),
    }
}

/// `by=NAME`, for an action whose rules call [`super::actor`].
pub fn by<G: Fighting>() -> Param<G> {
    Param::option("by", "Who does it")
        .among(|game: &G, one| is_about(game, one) && game.status(one) == Status::Up)
        .start(|game| due_to_act(game).map(|one| one.name.to_string()))
        .selected()
}

/// Offers an action's targets, the other side first, and of them the latest target. The key is `target`.
pub fn target<G: Fighting>(param: Param<G>) -> Param<G> {
    param.selected().picks(|game: &G, args| {
        let actor = args.who("by", game.roster()).ok().or(due_to_act(game).map(Character::who));
        let others = game.roster().iter().filter(|one| actor.as_ref().is_none_or(|actor| actor.id != one.id));
        let others = others.filter(|one| is_about(game, one));
        let own_side =
            actor.as_ref().and_then(|actor| game.roster().get(actor.id).ok()).map(|one| game.side(one));
        let same_side = |one| own_side == Some(game.side(one));
        let latest = actor.as_ref().and_then(|actor| game.fight()?.targets.get(&actor.id));
        let others = others
            .sorted_by_key(|one| (game.status(one) != Status::Up, same_side(one), latest != Some(&one.id)));
        others.map(|one| with_hp(game, one)).collect()
    })
}

/// Alive, and in the fight if there is one.
fn is_about<G: Fighting>(game: &G, character: &Character<G::Sheet>) -> bool {
    let here = game.fight().map_or(!character.benched, |fight| fight.includes(character.id));
    here && game.status(character) != Status::Dead
}

fn with_hp<G: Fighting>(game: &G, character: &Character<G::Sheet>) -> Pick {
    let hp = game.hp(character);
    Pick {
        value: character.name.to_string(),
        note: Rich::new().toned(hp.tone(), format!("{:>2} HP", hp.now)),
    }
}

fn in_fight<G: Fighting>(game: &G, character: &Character<G::Sheet>) -> bool {
    game.is_fighting(character.id)
}

fn verb<G: Fighting>(
    name: &'static str,
    summary: &'static str,
    rules: fn(&mut G, &Args, &mut Play<'_>) -> Done,
) -> Verb<G> {
    Verb::new(name, summary, rules).group(Group::Fights)
}

fn passing<G: Fighting>() -> [Verb<G>; 2] {
    [
        verb("next", "Pass the turn", turns::next).key('n').when(in_a_fight),
        verb("fight", "Start a fight", order::start).key('f').when(out_of_a_fight).param(
            Param::words("name", "Leave empty for everyone, or pick an order with Space")
                .optional()
                .among(order::is_available),
        ),
    ]
}

fn harm<G: Fighting>() -> [Verb<G>; 4] {
    let names = || {
        Param::words("name", "Who; Space picks several").selected().picks(|game: &G, _| {
            let living = game.roster().iter().filter(|one| game.status(one) != Status::Dead);
            living.map(|one| with_hp(game, one)).collect()
        })
    };
    let amount = || Param::word("amount", "How many points").of::<Amount>();
    let anchor = |key, help| Param::option(key, help).among(in_fight);
    [
        verb("damage", "Deal damage to one or many", |game: &mut G, args, play| {
            let amount = args.need::<Amount>("amount")?.get();
            args.everyone("name", game.roster())?
                .iter()
                .try_for_each(|who| game.damage(who, amount, args, play))
        })
        .key('d')
        .common()
        .params([names(), amount()]),
        verb("heal", "Heal one or many", |game: &mut G, args, play| {
            let amount = args.need::<Amount>("amount")?.get();
            args.everyone("name", game.roster())?.iter().try_for_each(|who| game.heal(who, amount, play))
        })
        .key('h')
        .params([names(), amount()]),
        verb("condition", "Give a condition to one or many", conditions::give).key('x').params([
            names(),
            Param::word("condition", "Pick one, or type any").picks(|_, _| G::conditions()).open(),
            Param::option("rounds", "It lasts this many of their turns").of::<Rounds>(),
            anchor("start", "It ends as this character's next turn starts"),
            anchor("end", "It ends as this character's next turn ends"),
        ]),
        verb("cure", "End a condition", conditions::cure).key('X').seldom().params([
            Param::words("name", "Who; Space picks several")
                .among(|_, one| !one.conditions.is_empty())
                .selected(),
            Param::word("condition", "Which one").picks(|game: &G, args| {
                let all = args.everyone("name", game.roster()).unwrap_or_default();
                let held = all
                    .iter()
                    .filter_map(|who| game.roster().get(who.id).ok())
                    .flat_map(|one| &one.conditions);
                held.map(|held| &held.name).unique().map(|name| Pick::new(name, "")).collect()
            }),
        ]),
    ]
}

fn ordering<G: Fighting>() -> [Verb<G>; 9] {
    let fighter = || Param::word("name", "Who").among(in_fight).selected();
    let during = |name, summary, rules| verb(name, summary, rules).when(in_a_fight);
    [
        during("end", "End the fight", order::end::<G>).key('E').seldom(),
        during("turn", "Hand the turn to someone", turns::hand_to)
            .key('T')
            .seldom()
            .at_once()
            .param(fighter()),
        during("earlier", "Move someone up the order", |game, args, play| {
            order::shift(game, args, play, true)
        })
        .key('<')
        .seldom()
        .at_once()
        .param(fighter()),
        during("later", "Move someone down the order", |game, args, play| {
            order::shift(game, args, play, false)
        })
        .key('>')
        .seldom()
        .at_once()
        .param(fighter()),
        during("initiative", "Type someone's initiative", order::set_initiative)
            .key('I')
            .seldom()
            .params([fighter(), Param::word("score", "Highest goes first").of::<Score>()]),
        during("join", "Bring others into the fight", order::join).params([
            Param::words("name", "Who; Space picks several")
                .among(|game, one| !one.benched && !in_fight(game, one))
                .selected(),
            Param::option("initiative", "Typed, in place of a roll").of::<Score>(),
        ]),
        during("leave", "Take someone out of the fight", order::leave).param(fighter()),
        during("park", "Set this fight aside for another", order::park)
            .param(Param::word("title", "What to call it").optional()),
        verb("resume", "Go back to a parked fight", order::resume)
            .when(|game: &G| match order::parked(game).next() {
                Some(_) => out_of_a_fight(game),
                None => refuse!("No fight is parked."),
            })
            .param(Param::word("title", "Which; the latest if left out").optional().picks(|game: &G, _| {
                order::parked(game)
                    .map(|(title, fight)| Pick::new(title, format!("round {}", fight.round)))
                    .collect()
            })),
    ]
}
