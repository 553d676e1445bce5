//! The commands and fields of every game with a turn list.

use itertools::Itertools;

use super::conditions::{self, Rounds};
use super::order::{self, Score};
use super::{Amount, Fighting, Status, current, current_mut, due_to_act, turns};
use crate::engine::command::Meant;
use crate::engine::command::param::{option, word, words};
use crate::engine::{
    Bounded, Character, Commands, Done, Field, Name, Obeys, Ordered, Param, Pick, Play, Rich, Rollable,
    Setting, SoFar, Sought, Verb, Who, bots, refuse, rule, solo,
};

/// The game's own commands and fields, with those of the turn list. The game supplies the fields
/// `hp`, `max-hp` and `status`.
pub fn commands<G: Fighting>(
    mut verbs: Vec<Verb<G>>,
    mut fields: Vec<Field<G>>,
    mut settings: Vec<Setting<G>>,
) -> Commands<G> {
    let after_first = verbs.len().min(1);
    verbs.splice(after_first..after_first, most_used());
    verbs.extend(ordering());
    verbs.extend(bots::verbs::foe_verbs());
    fields.push(Field::shown("conditions", "What ails or aids them", |game: &G, character| {
        let held = character.conditions.iter().map(|held| held.described(game)).join("; ");
        if held.is_empty() { "none".to_owned() } else { held }
    }));
    settings.push(
        Setting::shown("turn", "Whose turn it is", |game: &G| {
            let active = game.fight().and_then(|fight| fight.active);
            Ok(active.and_then(|id| game.roster().who(id).ok()))
        })
        .naming_someone()
        .set_by(|game, typed, play| {
            in_a_fight(game)?;
            game.obey(&HandTurn { name: game.roster().find(typed)? }, play)
        }),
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
    option("Who does it")
        .actor()
        .among(|game: &G, one| is_about(game, one) && game.status(one) == Status::Up)
        .start(|game| due_to_act(game).map(|one| one.name.to_string()))
        .selected()
        .meant(Meant::Hero)
}

/// Offers an action's targets, the other side first, and of them the latest target.
pub fn target<G: Fighting>(param: Param<G>) -> Param<G> {
    param.involved().selected().meant(Meant::Target).picks(|game: &G, so_far| {
        let actor = so_far.actor().or(due_to_act(game).map(Character::who));
        let others = game.roster().iter().filter(|one| actor.as_ref().is_none_or(|actor| actor.id != one.id));
        let others = others.filter(|one| is_about(game, one));
        let own_side =
            actor.as_ref().and_then(|actor| game.roster().get(actor.id).ok()).map(|one| game.side(one));
        let same_side = |one| own_side == Some(game.side(one));
        let latest = actor.as_ref().and_then(|actor| game.fight()?.targets.get(&actor.id));
        let others = others
            .ordered_by(|one| (game.status(one) != Status::Up, same_side(one), latest != Some(&one.id)));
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

fn living<G: Fighting>() -> Param<G> {
    words("Who; Space picks several").selected().picks(|game: &G, _| {
        let living = game.roster().iter().filter(|one| game.status(one) != Status::Dead);
        living.map(|one| with_hp(game, one)).collect()
    })
}

fn fighter<G: Fighting>() -> Param<G> {
    word("Who").among(in_fight).selected()
}

fn held_conditions<G: Fighting>(game: &G, so_far: &SoFar<'_>) -> Vec<Pick> {
    let all = so_far.of::<Cure>().name;
    let held = all.iter().filter_map(|who| game.roster().get(who.id).ok()).flat_map(|one| &one.conditions);
    held.map(|held| &held.name).unique().map(|name| Pick::new(name, "")).collect()
}

fn damage<G: Fighting>(game: &mut G, damage: &Damage<G::DamageOptions>, play: &mut Play<'_>) -> Done {
    let amount = damage.amount.roll("damage", &damage.name, play)?;
    damage.name.iter().try_for_each(|who| game.damage(who, amount, &damage.own, play))
}

fn end<G: Fighting>(game: &mut G, _: &EndFight, play: &mut Play<'_>) -> Done {
    let is_owed = solo::is_in_a_challenge(play.common) && game.verdict().is_none();
    rule!(play, !is_owed, "In a solo run a fight goes on until it is decided.");
    order::end(game, play)
}

fn heal<G: Fighting>(game: &mut G, Heal { name: all, amount }: &Heal, play: &mut Play<'_>) -> Done {
    let amount = amount.roll("healing", all, play)?;
    all.iter().try_for_each(|who| game.heal(who, amount, play))
}

crate::engine::commands! {
    fn most_used for [G: Fighting] in Fights;

    Next("next", "Pass the turn", |game, _, play| turns::next(game, play)).key('n').when(in_a_fight) {}

    #[derive(Default)]
    StartFight<O = G::FightOptions>("fight", "Start a fight", order::start).key('f').when(out_of_a_fight) {
        name: Vec<Who> = words("Leave empty for everyone, or pick an order with Space")
            .optional()
            .among(order::is_available),
        own: O,
    }

    Damage<O = G::DamageOptions>("damage", "Deal damage to one or many", damage).for_the_gm().key('d').common().meanwhile() {
        name: Vec<Who> = living().meant(Meant::Victim),
        amount: Rollable<Amount> = word("How many points, or dice"),
        own: O,
    }

    Heal("heal", "Heal one or many", heal).for_the_gm().key('h').meanwhile() {
        name: Vec<Who> = living().meant(Meant::Patient),
        amount: Rollable<Amount> = word("How many points, or dice"),
    }

    GiveCondition("condition", "Give a condition to one or many", conditions::give).for_the_gm().key('x').meanwhile() {
        name: Vec<Who> = living().meant(Meant::Victim),
        condition: Name = word("Pick one, or type any").picks(|_, _| G::conditions()).open(),
        rounds: Option<Rounds> = option("It lasts this many of their turns"),
        start: Option<Who> = option("It ends as this character's next turn starts").among(in_fight),
        end: Option<Who> = option("It ends as this character's next turn ends").among(in_fight),
    }

    Cure("cure", "End a condition", conditions::cure).for_the_gm().key('X').seldom().meanwhile() {
        name: Vec<Who> = words("Who; Space picks several").among(|_, one| !one.conditions.is_empty()).selected()
            .meant(Meant::Patient),
        condition: Sought = word("Which one").picks(held_conditions),
    }
}

crate::engine::commands! {
    fn ordering for [G: Fighting] in Fights;

    EndFight("end", "End the fight", end).when(in_a_fight).key('E').seldom() {}

    HandTurn("turn", "Hand the turn to someone", turns::hand_to).for_the_gm().when(in_a_fight).key('T').seldom().at_once() {
        name: Who = fighter(),
    }

    Earlier("earlier", "Move someone up the order", |game, it, play| order::shift(game, &it.name, true, play))
        .when(in_a_fight)
        .key('<')
        .seldom()
        .at_once()
    {
        name: Who = fighter(),
    }

    Later("later", "Move someone down the order", |game, it, play| order::shift(game, &it.name, false, play))
        .when(in_a_fight)
        .key('>')
        .seldom()
        .at_once()
    {
        name: Who = fighter(),
    }

    SetInitiative("initiative", "Type someone's initiative", order::set_initiative).for_the_gm()
        .when(in_a_fight)
        .key('I')
        .seldom()
    {
        name: Who = fighter(),
        score: Score = word("Highest goes first"),
    }

    Join("join", "Bring others into the fight", order::join).when(in_a_fight) {
        name: Vec<Who> = words("Who; Space picks several")
            .among(|game, one| !one.benched && !in_fight(game, one))
            .selected(),
        initiative: Option<Score> = option("Typed, in place of a roll"),
    }

    Leave("leave", "Take someone out of the fight", order::leave).for_the_gm().when(in_a_fight) {
        name: Who = fighter(),
    }

    Park("park", "Set this fight aside for another", order::park).when(in_a_fight) {
        title: Option<Name> = word("What to call it"),
    }

    Resume("resume", "Go back to a parked fight", order::resume).when(|game| match order::parked(game).next() {
        Some(_) => out_of_a_fight(game),
        None => refuse!("No fight is parked."),
    }) {
        title: Option<Sought> = word("Which; the latest if left out").picks(|game: &G, _| {
            order::parked(game).map(|(title, fight)| Pick::new(title, format!("round {}", fight.round))).collect()
        }),
    }
}
