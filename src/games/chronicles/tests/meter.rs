//! The meter, its preview, and the forms.

use itertools::Itertools;

use super::super::Chronicles;
use super::super::commands::Cast;
use super::{assert_has, pair_state, run, state_after};
use crate::engine::command::Named;
use crate::engine::{Common, Draft, Focus, Game, Sought};

#[track_caller]
fn meter(game: &Chronicles, next: Option<&str>) -> String {
    let next = next.map(|line| {
        let mut after = game.clone();
        run(&mut after, line);
        after
    });
    let lines = game.view(&Focus::default(), next.as_ref()).meter.lines;
    assert!(lines.len() <= 7 && lines.iter().all(|line| line.width() <= 46), "{}", lines.iter().join("\n"));
    lines.iter().join("\n")
}

#[test]
fn it_shows_ap_stamina_and_why_they_last_moved() {
    let shown = meter(&pair_state("fight\n move 6"), None);
    assert_has(&shown, "●●●○○○ 3 of 6  +3 next, 1 void");
    // Turn 10 ends on 0 and turn 11 starts there, so turn 12 is the first tired one.
    assert_has(&shown, "░░░░░░│█████░ 36/40 tired in 11");
    assert_has(&shown, "Last    -1 AP: run 6 m");
}

#[test]
fn stamina_below_zero_fills_the_other_side() {
    assert_has(
        meter(&pair_state("fight\n set Ada stamina -20"), None),
        "░░░███│░░░░░░ -20/40 exhausted in 7",
    );
}

#[test]
fn it_promises_no_ap_to_someone_who_knows_of_no_enemy() {
    assert_has(meter(&pair_state("fight ambush\n pass"), None), "4 of 6  none kept");
}

#[test]
fn it_previews_ap_and_potential() {
    let game = state_after("hero Isaude\n foe Bandit\n potential fire 4\n potential growth 1\n fight");
    let shown = meter(&game, Some("cast fireball at Bandit"));
    assert_has(&shown, "◌◌◌◌○○ 4→0 of 6  +4 next turn");
    assert_has(&shown, "Fire 4→2/4  Water 0  Growth 1/1  Death 0");
    assert_has(&shown, "Would   -4 AP: fireball at Bandit");
}

#[test]
fn it_tells_finishing_an_action_from_losing_it() {
    let game = pair_state("fight\n do first-aid\n next\n next");
    assert_has(meter(&game, None), "4 of 5 AP");
    assert_has(meter(&game, Some("continue")), "4→5 of 5 AP");
    assert_has(meter(&game, Some("move 6")), "4 AP would be lost");
}

#[test]
fn the_form_offers_a_caster_as_the_target_of_gentle_spells_only() {
    let game = state_after("hero Isaude\n foe Bandit\n fight");
    let cast = Chronicles::commands().verb(Cast::NAME).unwrap();
    let target = cast.usage.slots.iter().position(|slot| slot.key == "target").unwrap();
    let offered = |spell: Option<&str>| {
        let draft = Draft::begun::<Cast>(|form| form.spell = spell.map(Sought::new));
        cast.picks(&game, &Common::default(), target, &draft).into_iter().map(|pick| pick.value).join(" ")
    };
    assert_eq!([None, Some("fireball"), Some("mending")].map(offered), ["Bandit", "Bandit", "Bandit Isaude"]);
}
