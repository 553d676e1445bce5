//! The Sigil system, against the worked examples of the chapter Magic.

use itertools::Itertools;

use super::book_spells::{caster, faces};
use super::{after, assert_says};
use crate::campaign::testing::TestCampaign;
use crate::games::ashfall::book::character::SPELLS;
use crate::games::ashfall::book::sigils::SIGILS;

/// The line is forced, so Zi need not know the cantrips.
#[track_caller]
fn made(parts: &str, level: u8, script: &str) -> TestCampaign {
    let mut game = caster("");
    let kind = if level == 0 { "a cantrip".to_owned() } else { format!("a level {level} spell") };
    assert_says(&mut game, &format!("force sigil Zi Mine {parts}"), &kind);
    game.play(script);
    game
}

#[test]
fn the_counts_are_the_books() {
    let book = SIGILS.as_ref().unwrap();
    assert_eq!((book.forces.len(), book.forms.len(), book.modifiers.len()), (9, 11, 15));
    assert!(book.forces.iter().all(|force| SPELLS.iter().any(|it| it.name == force.name && it.level == 0)));
}

#[test]
fn the_worked_examples_have_their_levels_saves_and_dice() {
    for (parts, level, actions, said, count, sides) in [
        ("pyros touch", 0, 1, "hits", 3, 6),
        ("cryo ray", 0, 1, "hits", 3, 6),
        ("mentis ray amplify", 1, 2, "hits", 2, 8),
        ("pyros cone", 1, 2, "Reflex save", 2, 6),
        ("pyros cone quicken", 3, 1, "Reflex save", 4, 6),
        ("volta line widen amplify", 3, 2, "Reflex save", 4, 6),
        ("pyros burst amplify", 3, 2, "Reflex save", 4, 6),
        ("pyros burst amplify amplify", 4, 2, "Reflex save", 5, 6),
        ("mentis burst shock", 5, 2, "Stunned", 6, 8),
        ("pyros touch with=cryo", 1, 2, "hits", 2, 6),
        ("volta ray with=kinesis", 1, 2, "hits", 2, 6),
        ("mortis cone with=mentis", 2, 2, "Fortitude save", 3, 6),
        ("volta burst amplify with=pyros", 4, 2, "Reflex save", 5, 6),
        ("pyros ray with=cryo,volta", 2, 2, "hits", 3, 6),
    ] {
        let mut game = made(parts, level, "fight Zi Foe");
        assert_says(&mut game, &format!("cast Mine at Foe @ 5{}", faces(count, sides)), said);
        game.play(&format!("? Foe hp = {}\n? Zi actions = {}", 400 - count * sides - 3, 3 - actions));
    }
}

#[test]
fn a_higher_slot_gives_its_own_dice() {
    made("pyros ray amplify", 1, "cast Mine at Foe slot=3 @ 5 6 6 6 6\n? Foe hp = 373\n? Zi slots.3 = 2");
    made("cryo ray", 0, "set Zi level 1\ncast Mine at Foe @ 15 6\n? Foe hp = 391");
}

#[test]
fn the_first_force_of_a_fusion_takes_the_odd_die() {
    made(
        "mortis cone with=mentis",
        2,
        "set Foe resists necrotic\ncast Mine at Foe @ 5 6 5 4\n? Foe hp = 389",
    );
}

#[test]
fn vitae_heals_the_living_and_sears_the_undead() {
    let hurt = "set Zi hp 1\nset Foe hp 100";
    made(
        "vitae \"small burst\" selective",
        2,
        &format!("{hurt}\ncast Mine at Zi Foe @ 6 6 6\n? Zi hp = 22\n? Foe hp = 100"),
    );
    made(
        "vitae \"small burst\" selective with=mortis",
        3,
        &format!("{hurt}\ncast Mine at Zi Foe @ 6 6 5 1 1\n? Zi hp = 16\n? Foe hp = 95"),
    );
    made(
        "vitae touch amplify",
        1,
        "feature Dead [Tag(\"undead\")]\ngrant Foe Dead\ncast Mine at Foe @ 5 6 6\n? Foe hp = 385",
    );
}

#[test]
fn a_wall_and_an_aura_work_each_turn() {
    let cage = format!(
        "fight Zi Foe\ncast Mine at Foe Zi\n! dismiss Zi # not concentrating\nnext @ 5{}\n? Foe hp = 333\nnext",
        faces(8, 8)
    );
    made("kinesis wall persist selective amplify", 7, &cage);
    made(
        "pyros aura",
        2,
        "map new 9 9\nput Zi A1\nput Foe D1\nfight Zi Foe\nuse Mine slot=3\nnext @ 5 6 6 6 6\n? Foe hp = 373
        dismiss Zi\nnext\nnext\n? Foe hp = 373",
    );
}

#[test]
fn veils_and_sights_grow_with_the_level() {
    for (parts, expected) in [
        ("pyros veil", &["level 1", "5 ft cube", "for 1 minute"][..]),
        ("materia veil amplify", &["level 2", "10 ft cube", "DC +2", "for 10 minutes"]),
        ("mentis veil selective amplify", &["level 3", "15 ft cube", "DC +4"]),
        ("mentis veil amplify amplify silent still", &["level 5", "30 ft cube", "DC +5"]),
        ("pyros sight", &["level 1", "heat within 30 ft"]),
        ("mentis veil", &["DC +2", "does not fool Synthetics"]),
        ("pyros sight widen", &["level 2", "heat within 120 ft"]),
        ("pyros sight amplify", &["level 2", "within 60 ft: where, and roughly what"]),
        ("vitae sight chain", &["life and one more kind"]),
        ("volta ray chain", &["within 15 ft of the first"]),
        ("volta line widen", &["60 ft line, 10 ft wide"]),
        ("vitae sight sustain", &["level 2", "life within 60 ft", "for 1 minute"]),
        ("volta sight persist extend amplify", &["level 5", "within 10560 ft", "for 10 minutes"]),
    ] {
        let said = caster("").said(&format!("force sigil Zi Mine {parts}"));
        assert!(expected.iter().all(|words| said.contains(words)), "{parts}: {said}");
    }
}

#[test]
fn parts_that_do_not_go_together_are_refused() {
    caster(
        "! force sigil Zi Mine pyros wall bind amplify # comes to level 8
        ! force sigil Zi Mine pyros ray widen # Ray has no area
        ! force sigil Zi Mine pyros cone extend # Cone has no range
        ! force sigil Zi Mine pyros burst chain # has no single target
        ! force sigil Zi Mine pyros veil sustain # sustained already
        ! force sigil Zi Mine pyros sight shock # strikes nobody
        ! force sigil Zi Mine pyros cone sustain persist # and not both
        ! force sigil Zi Mine pyros cone widen widen # Widen can go into a spell only once
        ! force sigil Zi Mine pyros ray with=pyros # Pyros can go into a spell only once
        ! force sigil Zi Mine pyros ray with=cryo,volta,mortis # At most 3 cantrips
        ! force sigil Zi Mine vitae burst with=mortis # must be Selective
        ! force sigil Zi Mine pyros ray daze # Deafened or Slowed
        ! force sigil Zi Mine pyros ray condition=slowed # has a choice of condition
        ! force sigil Zi Mine pyros spiral # No form is called
        ! force sigil Zi fireball pyros burst # is a name in the book
        force sigil Zi Mine pyros ray daze condition=slowed\n! force sigil Zi mine cryo ray # knows mine already",
    );
}

#[test]
fn a_spell_takes_the_ability_the_cantrip_slots_time_and_credits() {
    after(
        "add Zi chassis=adept intellect=16 level=3 credits=450\n! sigil Zi Flare pyros cone # `take` Spell Crafting (Basic)
        take Zi \"Spell Crafting (Basic)\"\n! sigil Zi Flare pyros cone # `take` Pyros\ntake Zi Cantrips\ntake Zi Pyros
        ! sigil Zi Flare pyros burst # no slots of that level\ntake Zi \"Spell Slots (Expanded)\"
        sigil Zi Flare pyros burst\n? Zi credits = 50\n? time = 10:00\n! sigil Zi Fan pyros cone # costs 100 credits
        sigil Zi Dart pyros ray\n? Zi credits = 50\nforget Zi Dart\nfight Zi\n! sigil Zi Dart pyros ray # A fight is on",
    );
}

/// Each form with each modifier, and the forces in turn.
#[test]
fn whatever_can_be_made_can_be_cast() {
    let book = SIGILS.as_ref().unwrap();
    let pairs =
        book.forms.iter().cartesian_product(&book.modifiers).filter(|(form, it)| form.bars(it).is_none());
    let mut game = caster("set Zi credits 99999");
    for ((form, modifier), force) in pairs.zip(book.forces.iter().cycle()) {
        let choice = if modifier.name.is("Daze") { "condition=slowed" } else { "" };
        game.play(&format!(
            "force sigil Zi Mine {} \"{}\" \"{}\" {choice}",
            force.name, form.name, modifier.name
        ));
        let lines = ["cast Mine at Foe", "use Mine"];
        assert!(
            lines.iter().any(|line| game.run(line).is_ok()),
            "{} {} {}",
            force.name,
            form.name,
            modifier.name
        );
        game.play("undo\nundo");
    }
}
