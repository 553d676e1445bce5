//! The book's creatures, each against its printed figures.

use itertools::Itertools;

use super::{after, assert_says};
use crate::campaign::forecast::Progress;
use crate::campaign::testing::TestCampaign;
use crate::games::ashfall::book::creatures::{CREATURES, MINIONS, Rating};
use crate::games::ashfall::book::effect::{Effect, Step};
use crate::games::ashfall::features::MANOEUVRES;

const PRINTED: &str = include_str!("../../../../assets/ashfall-book/creatures-check.txt");

fn printed() -> impl Iterator<Item = Vec<&'static str>> {
    PRINTED.lines().filter(|line| !line.starts_with('#')).map(|line| line.split(" | ").collect())
}

fn forecast(campaign: &TestCampaign) -> String {
    let asked = campaign.0.parse("forecast runs=1").unwrap();
    campaign.0.forecast(&asked).unwrap().run(&Progress::default()).unwrap().to_string()
}

#[test]
fn the_counts_are_the_books() {
    let groups = CREATURES.iter().map(|it| &it.group).dedup_with_count().map(|(count, _)| count);
    assert_eq!(groups.collect_vec(), [15, 10, 12, 12, 10, 12, 15, 15, 8, 7]);
    assert_eq!((CREATURES.len(), printed().count()), (116, 116));
    assert_eq!(CREATURES.iter().filter(|it| it.profile.cr <= Rating::of(3)).count(), 58);
}

#[test]
fn every_effect_can_run_and_performs_what_there_is() {
    for creature in CREATURES.iter().chain(MINIONS.iter()) {
        for (name, effects) in &creature.features {
            assert_eq!(Effect::faults(effects), [""; 0], "{}'s {name}", creature.name);
            let acts = effects.iter().filter_map(|effect| match effect {
                Effect::Use(act) | Effect::On(_, act) => Some(act),
                _ => None,
            });
            for step in acts.flat_map(|act| &act.does).flat_map(Step::with_all_within) {
                let Step::Perform(other) = step else { continue };
                let mut known =
                    creature.features.iter().map(|it| &it.0).chain(MANOEUVRES.iter().map(|it| &it.0));
                assert!(known.any(|it| it == other), "{}: {other}", creature.name);
            }
        }
    }
}

#[test]
fn every_creature_makes_its_printed_attack() {
    for row in printed() {
        let [name, hp, dv, attack, roll, ref dice @ ..] = row[..] else { panic!("{row:?}") };
        // Its Root Network gives 2 more while it is rooted.
        let uprooted = if name == "Snare Vine" { "condition It Uprooted" } else { "" };
        let mut campaign = after(&format!(
            "add Dummy dv=1 max-hp=999\nfoe \"{name}\" name=It\n{uprooted}\n? It hp = {hp}\n? It dv = {dv}\n\
             condition Dummy unconscious"
        ));
        let said = campaign.said(&format!("use \"{attack}\" at Dummy by=It"));
        let Some(dice) = dice.first() else {
            assert!(said.contains(&format!("vs {roll}")), "{name}: {said}");
            continue;
        };
        assert!(said.contains(&format!("] {roll} = ")), "{name}: {said}");
        let (count, rest) = dice.split_once('d').unwrap();
        let flat = rest.split_once('+').map_or(0, |(_, flat)| flat.parse().unwrap());
        let left: i32 = campaign.said("get Dummy hp").trim().parse().unwrap();
        assert!(999 - left >= count.parse::<i32>().unwrap() + flat, "{name}: {said}");
        assert_says(&mut campaign, &format!("bestiary \"{name}\""), &format!("hit: {dice} "));
    }
}

#[test]
fn the_bots_play_every_creature_that_can_wound_on_a_map_and_off_it() {
    const HARMLESS: [&str; 4] = ["Gloom Cap Colony", "Ash Lotus", "Vyr Nomad", "Brain Worm"];
    let able = CREATURES.iter().filter(|it| !HARMLESS.contains(&it.name.as_str()));
    for (creature, map) in able.zip(["", "map new 24 9\nput It A1\nput Ana N3"].into_iter().cycle()) {
        let name = &creature.name;
        let said = forecast(&after(&format!(
            "add Ana max-hp=5 dv=1 temperament=mindless\nfoe \"{name}\" name=It\n{map}"
        )));
        assert!(said.lines().any(|line| line.contains("Loss") && line.contains(" 100% ")), "{name}: {said}");
    }
}

#[test]
fn a_bot_reloads() {
    let campaign = after(
        "rule book yes\nadd Ana agility=20 max-hp=999\nequip Ana hunting-rifle\nadd Post npc dv=1 max-hp=40 might=1",
    );
    let said = forecast(&campaign);
    assert!(said.lines().any(|line| line.contains("Win") && line.contains(" 100% ")), "{said}");
}

#[test]
fn the_encounter_gives_the_multiplier_and_the_xp() {
    let mut campaign = after("add Hero level=5 count=4\nadd Soldier threat=2 count=6");
    assert_says(&mut campaign, "encounter", "comes to 12, × 1.3 for their number = 15.6: medium");
    campaign.play("foe Blighthound\ndamage Blighthound 99");
    assert_says(&mut campaign, "encounter", "The fallen are worth 50 XP, which is 12 each");
}

#[test]
fn the_first_letters_of_a_creature_make_a_plain_foe_and_say_so() {
    assert_says(&mut after(""), "foe Gulp", "For Gulper, type the whole name");
}

#[test]
fn a_stat_block_has_the_lesser_figures_too() {
    let block = after("").said("bestiary archivist");
    let printed = [
        "155 HP (20d8+60)",
        "INT +11, WIS +9, PRE +10",
        "History +16",
        "passive Perception 14",
        "telepathy 120 ft",
    ];
    assert!(printed.iter().all(|it| block.contains(it)), "{block}");
}

#[test]
fn foes_of_one_kind_print_as_one_stat_block_and_never_among_the_party() {
    let campaign = after("add Ana\nfoe Razorback count=3\nfoe Gulper hidden");
    let [party, foes] = [false, true].map(|of_foes| campaign.0.sheets(of_foes).unwrap());
    assert_eq!((foes.matches("<article>").count(), foes.matches("Bony Slam").count()), (2, 1), "{foes}");
    assert!(foes.contains("Razorback 3") && foes.contains("Tongue Lash") && !party.contains("Gulper"));
    assert!(after("add Ana").0.sheets(true).unwrap_err().to_string().contains("no foes to print"));
}
