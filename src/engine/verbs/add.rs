//! Adding characters: the part of `add` that every game shares.

use itertools::Itertools;

use crate::engine::bots::Temperament;
use crate::engine::command::Asked::{First, Foremost, Later};
use crate::engine::{Bounded, Done, Game, Name, Play, Value, Who, arguments, commands, refuse, tell};

pub type Count = Bounded<1, 100>;

commands! {
    pub fn verbs for [G: Game] in Characters;

    Add<O = G::AddOptions>("add", "Make a character", G::add).key('+') {
        name: Option<Name> = word("What they are called").newcomer().needed_unless(G::DRAWS_NAMES)
            .asked(Foremost, Foremost),
        npc: bool = flag("One of the GM's characters")
            .shown_last_if(!G::HAS_FOES)
            .asked(if G::HAS_FOES { Foremost } else { Later }, Foremost),
        own: O,
        player: Option<Name> = option("Who plays them").of_heroes(Foremost),
        crowd: Crowd,
    }
}

arguments! {
    #[derive(Default)]
    pub struct Crowd for [G: Game] {
        count: Option<Count> = option("Several at once, numbered").asked(Later, First),
        shared: bool = flag("They all share one turn").of_foes(Later),
        hidden: bool = flag("The players cannot see them yet"),
        temperament: Option<Temperament> = option("How `auto` plays them")
            .picks(|_, _| Temperament::picks())
            .shown_last_if(true),
    }
}

/// Several characters take the names of a list in order. Anything else is one player's name.
pub fn players(typed: Option<&Name>, characters: usize) -> Vec<Option<Name>> {
    let names = typed.iter().flat_map(|typed| typed.as_str().split(',')).map(str::trim).collect_vec();
    if characters < 2 || names.len() < 2 {
        return vec![typed.cloned(); characters];
    }
    let each = names.into_iter().map(|name| Name::read(name).ok()).chain(std::iter::repeat(None));
    each.take(characters).collect()
}

/// Adds one character, or `count=` of them, each with a sheet of its own.
pub fn add_characters<G: Game>(
    game: &mut G,
    add: &Add<G::AddOptions>,
    play: &mut Play<'_>,
    mut sheet: impl FnMut(&mut Play<'_>) -> Done<G::Sheet>,
) -> Done<Vec<Who>> {
    let Crowd { count, shared, hidden, temperament } = add.crowd;
    let Some(stem) = &add.name else { refuse!("The name is missing.") };
    let mut added: Vec<Who> = Vec::new();
    for player in players(add.player.as_ref(), count.unwrap_or_default().count() as usize) {
        let name = if count.is_some() { game.roster_mut().next_label(stem)? } else { stem.clone() };
        game.roster().check_free(&name)?;
        let sheet = play.secretly_if(hidden, &mut sheet)?;
        let character = game.roster_mut().add(name, sheet)?;
        character.player = player;
        character.npc = add.npc;
        character.hidden = hidden;
        character.temperament = temperament;
        character.band = shared.then(|| added.first().map_or(character.id, |first| first.id));
        added.push(character.who());
    }
    announce(&added, play);
    Ok(added)
}

pub(in crate::engine) fn announce(added: &[Who], play: &mut Play<'_>) {
    match added {
        [] => {}
        [one] if one.npc => tell!(play, one, Result, Plain, "appears"),
        [one] => tell!(play, one, Result, Plain, "joins the party"),
        [first, others @ ..] => tell!(play, first, Result, Plain, "arrives with {others}", others),
    }
}
