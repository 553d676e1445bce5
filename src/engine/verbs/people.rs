//! Looking after the roster.

use itertools::Itertools;

use crate::engine::command::param::words;
use crate::engine::sheet::Form;
use crate::engine::{
    Audience, Character, Done, Field, Focus, Game, Name, Param, Play, Who, aloud, commands, only_if, refuse,
    tell,
};

commands! {
    pub fn verbs for [G: Game] in Characters;

    Remove("remove", "Take characters out of the campaign", remove).for_the_gm().key('-').seldom() {
        name: Vec<Who> = names(|_, _| true),
    }

    Bench("bench", "Sit out a character whose player is away", |game, it, play| bench(game, &it.name, true, play)).for_the_gm() {
        name: Vec<Who> = names(|_, character| !character.benched),
    }

    Unbench("unbench", "Bring a benched character back", |game, it, play| bench(game, &it.name, false, play)) {
        name: Vec<Who> = names(|_, character| character.benched),
    }

    Hide("hide", "Hide characters from the players", |game, it, play| hide(game, &it.name, true, play)) {
        name: Vec<Who> = names(|_, character| !character.hidden),
    }

    Reveal("reveal", "Show hidden characters to the players", |game, it, play| hide(game, &it.name, false, play))
        .key('V')
        .seldom()
        .when(|game| only_if(game.roster().iter().any(|character| character.hidden), "Nobody is hidden."))
    {
        name: Vec<Who> = names(|_, character| character.hidden),
    }

    SetPlayer("player", "Say who plays a character", set_player) {
        name: Who = word("Whose player changes").a_hero(),
        player: Option<Name> = word("Nobody, if left out"),
    }

    PrintSheet("sheet", "Print a character's sheet", sheet) {
        name: Who = word("Whose").someone(),
        printed: bool = flag("As it would be handed to a player"),
    }

    Show("show", "Print the whole table, and what can be done next", show) {}
}

fn names<G: Game>(test: fn(&G, &Character<G::Sheet>) -> bool) -> Param<G> {
    words("Who; Space picks several").among(test).selected()
}

pub fn character_fields<G: Game>() -> [Field<G>; 5] {
    let flag = |name, help, get: fn(&Character<G::Sheet>) -> bool| {
        Field::<G>::shown(name, help, move |_, character| get(character))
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
        Field::shown("player", "Who plays them", |_, character| character.player.clone()).settable(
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

fn show<G: Game>(game: &mut G, _: &Show, play: &mut Play<'_>) -> Done {
    let view = game.view(&Focus::default(), None).with_map(game, Audience::Gm).with_run(game, play.common);
    play.answer(aloud(&view.in_words(|draft| G::commands().line(draft))));
    Ok(())
}

fn sheet<G: Game>(game: &mut G, PrintSheet { name: who, printed }: &PrintSheet, play: &mut Play<'_>) -> Done {
    if *printed {
        let form = Form::of(game, play.common, who.id, None)?;
        play.answer(form.to_string());
        return Ok(());
    }
    let character = game.roster().get(who.id)?;
    let field = |field: &Field<G>| Ok(format!("{}: {}", field.name, (field.get)(game, who.id)?));
    let listed = G::commands().fields.iter().filter(|field| field.is_listed_for(character));
    let fields: Vec<String> = listed.map(field).collect::<Done<_>>()?;
    let own = game
        .sheet_lines(character)
        .into_iter()
        .chain(character.story_loot_line())
        .map(|line| line.to_string());
    play.answer([who.to_string()].into_iter().chain(own).chain(fields).join("\n"));
    Ok(())
}

/// Who sits in a chair is no part of the game, so this is no override.
fn set_player<G: Game>(
    game: &mut G,
    SetPlayer { name: who, player }: &SetPlayer,
    play: &mut Play<'_>,
) -> Done {
    game.roster_mut().get_mut(who.id)?.player.clone_from(player);
    match player {
        Some(player) => tell!(play, who, Bookkeeping, Plain, "is played by {player}", player),
        None => tell!(play, who, Bookkeeping, Plain, "has no player"),
    }
    Ok(())
}

fn remove<G: Game>(game: &mut G, Remove { name: all }: &Remove, play: &mut Play<'_>) -> Done {
    for who in all {
        game.roster_mut().remove(who.id);
        tell!(play, who, Bookkeeping, Plain, "leaves the campaign");
    }
    Ok(())
}

fn bench<G: Game>(game: &mut G, all: &[Who], benched: bool, play: &mut Play<'_>) -> Done {
    for who in all {
        let character = game.roster_mut().get_mut(who.id)?;
        if std::mem::replace(&mut character.benched, benched) == benched {
            refuse!("{who} is {} benched.", if benched { "already" } else { "not" });
        }
        match benched {
            true => tell!(play, who, Bookkeeping, Plain, "is benched"),
            false => tell!(play, who, Bookkeeping, Plain, "is back at the table"),
        }
    }
    Ok(())
}

fn hide<G: Game>(game: &mut G, all: &[Who], hidden: bool, play: &mut Play<'_>) -> Done {
    for who in all {
        if who.hidden == hidden {
            refuse!("{who} is {} hidden.", if hidden { "already" } else { "not" });
        }
        game.roster_mut().get_mut(who.id)?.hidden = hidden;
        let who = Who { hidden, ..who.clone() };
        match hidden {
            true => tell!(play, &who, Bookkeeping, Accent, "is hidden"),
            false => tell!(play, &who, Result, Accent, "is revealed"),
        }
    }
    Ok(())
}
