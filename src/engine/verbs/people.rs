//! Looking after the roster.

use itertools::Itertools;

use crate::engine::command::Group;
use crate::engine::{
    Args, Character, Done, Field, Focus, Game, Name, Param, Play, Value, Verb, Who, aloud, refuse, tell,
};

pub fn verbs<G: Game>() -> Vec<Verb<G>> {
    let verb = |name, summary, rules| Verb::new(name, summary, rules).group(Group::Characters);
    let names = |test| Param::words("name", "Who; Space picks several").among(test).selected();
    vec![
        verb("remove", "Take characters out of the campaign", remove::<G>)
            .key('-')
            .seldom()
            .param(names(|_, _| true)),
        verb("bench", "Sit out a character whose player is away", |game, args, play| {
            bench(game, args, play, true)
        })
        .param(names(|_, character| !character.benched)),
        verb("unbench", "Bring a benched character back", |game, args, play| bench(game, args, play, false))
            .param(names(|_, character| character.benched)),
        verb("hide", "Hide characters from the players", |game, args, play| hide(game, args, play, true))
            .param(names(|_, character| !character.hidden)),
        verb("reveal", "Show hidden characters to the players", |game, args, play| {
            hide(game, args, play, false)
        })
        .key('V')
        .seldom()
        .when(|game| match game.roster().iter().any(|character| character.hidden) {
            true => Ok(()),
            false => refuse!("Nobody is hidden."),
        })
        .param(names(|_, character| character.hidden)),
        verb("sheet", "Print a character's sheet", |game, args, play| {
            play.answer(sheet_text(game, game.roster().get(args.who("name", game.roster())?.id)?)?);
            Ok(())
        })
        .param(Param::word("name", "Whose").someone()),
        verb("show", "Print the whole table, and what can be done next", |game, _, play| {
            play.answer(aloud(&game.view(&Focus::default(), None).to_string()));
            Ok(())
        }),
    ]
}

pub fn character_fields<G: Game>() -> [Field<G>; 5] {
    let flag = |name, help, get: fn(&Character<G::Sheet>) -> bool| {
        Field::<G>::shown(name, help, move |_, character| get(character).show())
    };
    [
        Field::shown("name", "What they are called", |_, character| character.name.clone()).settable(
            |game: &mut G, id, name: Name| {
                if game.roster().named(&name).is_some_and(|other| other.id != id) {
                    game.roster().check_free(&name)?;
                }
                game.roster_mut().get_mut(id)?.name = name;
                Ok(())
            },
        ),
        Field::shown("player", "Who plays them", |_, character| character.player.show()).settable(
            |game: &mut G, id, player: Option<Name>| {
                game.roster_mut().get_mut(id).map(|one| one.player = player)
            },
        ),
        flag("npc", "One of the GM's characters", |character| character.npc)
            .settable(|game, id, npc: bool| game.roster_mut().get_mut(id).map(|one| one.npc = npc)),
        flag("hidden", "The players cannot see them", |character| character.hidden)
            .settable(|game, id, hidden: bool| game.roster_mut().get_mut(id).map(|one| one.hidden = hidden)),
        flag("benched", "Their player is away", |character| character.benched).settable(
            |game, id, benched: bool| game.roster_mut().get_mut(id).map(|one| one.benched = benched),
        ),
    ]
}

fn sheet_text<G: Game>(game: &G, character: &Character<G::Sheet>) -> Done<String> {
    let field = |field: &Field<G>| Ok(format!("{}: {}", field.name, (field.get)(game, character.id)?));
    let fields: Vec<String> = G::commands()
        .fields
        .iter()
        .filter(|field| field.is_listed_for(character))
        .map(field)
        .collect::<Done<_>>()?;
    let own = game.sheet_lines(character).into_iter().map(|line| line.to_string());
    Ok([character.name.to_string()].into_iter().chain(own).chain(fields).join("\n"))
}

fn remove<G: Game>(game: &mut G, args: &Args, play: &mut Play<'_>) -> Done {
    for who in args.everyone("name", game.roster())? {
        game.roster_mut().remove(who.id);
        tell!(play, &who, Plain, "leaves the campaign");
    }
    Ok(())
}

fn bench<G: Game>(game: &mut G, args: &Args, play: &mut Play<'_>, benched: bool) -> Done {
    for who in args.everyone("name", game.roster())? {
        let character = game.roster_mut().get_mut(who.id)?;
        if std::mem::replace(&mut character.benched, benched) == benched {
            refuse!("{who} is {} benched.", if benched { "already" } else { "not" });
        }
        tell!(play, &who, Plain, "{}", if benched { "is benched" } else { "is back at the table" });
    }
    Ok(())
}

fn hide<G: Game>(game: &mut G, args: &Args, play: &mut Play<'_>, hidden: bool) -> Done {
    for who in args.everyone("name", game.roster())? {
        if who.hidden == hidden {
            refuse!("{who} is {} hidden.", if hidden { "already" } else { "not" });
        }
        game.roster_mut().get_mut(who.id)?.hidden = hidden;
        tell!(play, &Who { hidden, ..who }, Accent, "{}", if hidden { "is hidden" } else { "is revealed" });
    }
    Ok(())
}
