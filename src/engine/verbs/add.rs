//! Adding characters: the part of `add` that every game shares.

use crate::engine::command::Group;
use crate::engine::text::all_of;
use crate::engine::{Args, Bounded, Done, Game, Name, Param, Play, Verb, Who, tell};

pub(in crate::engine) type Count = Bounded<1, 100>;

/// `add NAME`, then the game's own options, then those that every game has.
pub fn verb<G: Game>(rules: fn(&mut G, &Args, &mut Play<'_>) -> Done, own: Vec<Param<G>>) -> Verb<G> {
    Verb::new("add", "Make a character", rules)
        .group(Group::Characters)
        .key('+')
        .param(Param::word("name", "What they are called"))
        .param(npc())
        .params(own)
        .params(standing())
}

pub fn npc<G>() -> Param<G> {
    Param::flag("npc", "One of the GM's characters")
}

pub fn standing<G>() -> [Param<G>; 4] {
    let [count, shared, hidden] = crowd();
    [player(), count, shared, hidden]
}

pub(in crate::engine) fn player<G>() -> Param<G> {
    Param::option("player", "Who plays them")
}

pub(in crate::engine) fn crowd<G>() -> [Param<G>; 3] {
    [
        Param::option("count", "Several at once, numbered").of::<Count>(),
        Param::flag("shared", "They all share one turn"),
        Param::flag("hidden", "The players cannot see them yet"),
    ]
}

/// Adds one character, or `count=` of them, each with a sheet of its own.
pub fn add_characters<G: Game>(
    game: &mut G,
    name: &Name,
    args: &Args,
    play: &mut Play<'_>,
    mut sheet: impl FnMut(&mut Play<'_>) -> Done<G::Sheet>,
) -> Done<Vec<Who>> {
    let count = args.get::<Count>("count")?;
    let player = args.get("player")?;
    let mut added: Vec<Who> = Vec::new();
    for _ in 0..count.unwrap_or_default().get() {
        let name = if count.is_some() { game.roster_mut().next_label(name)? } else { name.clone() };
        game.roster().check_free(&name)?;
        let sheet = if args.has("hidden") { play.secretly(&mut sheet) } else { sheet(play) }?;
        let character = game.roster_mut().add(name, sheet)?;
        character.player.clone_from(&player);
        character.npc = args.has("npc");
        character.hidden = args.has("hidden");
        character.band = args.has("shared").then(|| added.first().map_or(character.id, |first| first.id));
        added.push(character.who());
    }
    announce(&added, play);
    Ok(added)
}

pub(in crate::engine) fn announce(added: &[Who], play: &mut Play<'_>) {
    match added {
        [] => {}
        [one] => tell!(play, one, Plain, "{}", if one.npc { "appears" } else { "joins the party" }),
        [first, others @ ..] => tell!(play, first, Plain, "arrives with {}", all_of(others)),
    }
}
