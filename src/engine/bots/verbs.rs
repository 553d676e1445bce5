//! The commands that hand play to the program.

use super::{Temperament, due, propose, take_turn};
use crate::engine::fight::Fighting;
use crate::engine::{Common, Done, Game, Play, Who, commands, only_if, solo, tell};

commands! {
    pub fn verbs for [G: Game] in Play;

    Auto("auto", "Let Firebox play whoever must act or choose", auto).needs(someone_is_due).in_steps() {}

    Propose("propose", "Show what Firebox would do now, and why", |game, _, play| {
        play.answer(propose(game, play.common)?);
        Ok(())
    })
    .key('\'')
    .needs(someone_is_due)
    .meanwhile() {}
}

commands! {
    pub fn foe_verbs for [G: Fighting] in Fights;

    AutoFoes("auto foes", "Play all foes, until a player must act or choose", |game, _, play| {
        take_turn(game, play, &mut |_| {})
    })
    .key('"')
    .needs(foe_is_due)
    .in_steps()
    .common() {}

    SetTemperament("temperament", "Say how Firebox plays someone", set_temperament).meanwhile() {
        name: Vec<Who> = words("Who; Space picks several").among(|_, _| true).selected(),
        temperament: Temperament = word("Our house values").picks(|_, _| Temperament::picks()),
    }
}

fn someone_is_due<G: Game>(game: &G, common: &Common) -> Done {
    if solo::awaits_a_choice(common) { Ok(()) } else { due(game).map(drop) }
}

pub fn foe_is_due<G: Game>(game: &G, common: &Common) -> Done {
    only_if(!solo::awaits_a_choice(common), "The choice is yours, and no foe's.")?;
    let who = due(game)?.who().clone();
    only_if(game.ending().is_none(), "The fight is decided.")?;
    only_if(who.npc, &format!("It is for {who} to act or choose, and not for a foe."))
}

fn auto<G: Game>(game: &mut G, _: &Auto, play: &mut Play<'_>) -> Done {
    solo::note_help(foe_is_due(game, play.common).is_err(), play.common);
    if solo::awaits_a_choice(play.common) {
        return solo::choose_with_care(game, play);
    }
    take_turn(game, play, &mut |_| {})
}

fn set_temperament<G: Game>(game: &mut G, it: &SetTemperament, play: &mut Play<'_>) -> Done {
    for who in &it.name {
        game.roster_mut().get_mut(who.id)?.temperament = Some(it.temperament);
        play.secretly(|play| {
            tell!(play, who, Bookkeeping, Faint, "is played as: {kind}", kind = it.temperament)
        });
    }
    Ok(())
}
