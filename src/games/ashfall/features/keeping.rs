//! What is kept of a character follows every change to them. A copy keeps nothing, and so is the check.

use super::Scene;
use super::every_entry::{person, playing};
use super::standing::may_hold;
use crate::engine::bots::{Tactics, take_turn};
use crate::engine::record::{Recorded, Way};
use crate::engine::{Game, Obeys};
use crate::games::ashfall::Ashfall;
use crate::games::ashfall::book::coverage::Part;
use crate::games::ashfall::book::effect::{Effect, Topics, Whom};
use crate::games::ashfall::sheet::Person;

fn after(script: &str) -> Ashfall {
    let mut game = Ashfall::default();
    for line in script.lines() {
        playing(|play| game.obey_line(line, play).and_then(|()| game.settle(play))).unwrap();
    }
    game
}

/// Exhaustion takes a quarter of max HP at level 3, and half at level 4.
#[test]
fn a_figure_that_is_read_in_the_middle_of_a_change_is_not_kept() {
    let mut game = after("add Vex max-hp=40");
    assert_eq!(person(&game, "Vex").max_hp(), 40);
    let id = person(&game, "Vex").id;
    let vex = game.roster.get_mut(id).unwrap();
    vex.sheet.exhaustion = 3.into();
    assert_eq!(vex.max_hp(), 30);
    vex.sheet.exhaustion = 4.into();
    assert_eq!((vex.max_hp(), person(&game, "Vex").max_hp()), (20, 20));
}

/// The Frightened lose 2 DV.
#[test]
fn figures_follow_a_fact_either_way() {
    let (mut game, mut facts) = (after("add Vex dv=15"), Vec::new());
    game.facts(&after("add Vex dv=15\ncondition Vex frightened"), &mut |fact| facts.push(fact));
    assert_eq!(person(&game, "Vex").dv(), 15);
    for (way, dv) in [(Way::Forward, 13), (Way::Back, 15)] {
        facts.iter().for_each(|fact| game.apply(fact, way).unwrap());
        assert_eq!(person(&game, "Vex").dv(), dv);
    }
}

#[test]
fn all_through_a_fight_what_is_kept_is_what_a_copy_works_out() {
    let figures = |one: &Person| {
        let causes: Vec<_> = one.effects().map(|(cause, _)| cause).collect();
        let effects = one.held(Topics::ANY, Scene::default(), &|_| true).len();
        let harm = one.best_routine().usual_harm();
        (one.max_hp(), one.dv(), one.book_speed(), one.darkvision(), one.slots(1), causes, effects, harm)
    };
    let mut game = after(
        "rule book yes\nadd Ada build=warrior level=5\nadd Cy build=mystic level=5\nhero Issith\n\
         foe \"Venom Maw\"\nfoe \"Breach Cult Priest\"\nfoe Ghoul\nfight",
    );
    let mut commands = 0;
    playing(|play| {
        while commands < 60 && game.ending().is_none() {
            let mut check = |game: &Ashfall| {
                commands += 1;
                game.roster.iter().for_each(|one| assert_eq!(figures(one), figures(&one.clone())));
            };
            take_turn(&mut game, play, &mut check).unwrap();
        }
    });
    assert!(commands >= 15, "only {commands} commands");
}

#[test]
fn every_entry_has_the_topics_of_its_deepest_effects() {
    for (_, name, feature) in
        [Part::Trees, Part::Talents, Part::Origins, Part::Gear].into_iter().flat_map(Part::entries)
    {
        let is_left_out = |effect: &Effect| {
            let topics = match effect {
                Effect::Bonus(stat, _) | Effect::Advantage(stat) => Topics::stat(*stat),
                Effect::Can(knack) => Topics::knack(*knack),
                Effect::On(moment, act) => Topics::moment(moment, act.whom.unwrap_or(Whom::Me) == Whom::Me),
                Effect::Add(_, figure, _) => Topics::figure(&figure.as_str().to_uppercase()),
                _ => Topics::kind(effect.into()),
            };
            !feature.topics().meets(&topics)
        };
        assert!(!feature.effects().iter().any(|it| may_hold(it, &is_left_out)), "{name}");
    }
}
