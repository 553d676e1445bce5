//! The book's equipment, each item against its printed figures.

use std::panic::{AssertUnwindSafe, catch_unwind};

use itertools::{Itertools, chain};

use super::{after, assert_says};
use crate::campaign::testing::TestCampaign;
use crate::dice::Dice;
use crate::engine::{Name, Value};
use crate::games::ashfall::book::effect::Effect;
use crate::games::ashfall::book::equipment::{self, ARMOR, AUGMENTS, CONSUMABLES, GEAR, WEAPONS};
use crate::games::ashfall::gear::{Item, Kind};
use crate::games::ashfall::weapons::Property;

const TABLE: &str = "rule book yes
add Ana chassis=heavy might=16 max-hp=50
add Bo max-hp=50
add Foe npc dv=10 max-hp=50
equip Foe makeshift-club
give Foe 9mm-pistol
give Ana 9mm-pistol";

/// What the step `MAP` stands for.
const MAP: &str = "map new 20 6\nput Ana A1\nput Foe G1\nfight Ana Foe";

fn lines_of(file: &str) -> Vec<String> {
    let text = std::fs::read_to_string(format!("assets/ashfall-book/{file}"));
    text.unwrap()
        .lines()
        .filter(|line| !line.is_empty() && !line.starts_with('#'))
        .map(str::to_owned)
        .collect()
}

fn item(name: &str) -> &'static Item {
    equipment::all().find(|(own, _)| own.is(name)).unwrap_or_else(|| panic!("no {name}")).1
}

/// Tries them all, so that one fault does not hide the next.
fn assert_each(lines: &[String], check: impl Fn(&str)) {
    let fails = |line: &&String| catch_unwind(AssertUnwindSafe(|| check(line))).is_err();
    let failed = lines.iter().filter(fails).collect_vec();
    assert!(failed.is_empty(), "{} failed:\n{}", failed.len(), failed.iter().join("\n"));
}

fn number(campaign: &mut TestCampaign, field: &str) -> i32 {
    campaign.said(&format!("get {field}")).trim().parse().unwrap()
}

#[test]
fn the_counts_are_the_books() {
    let melee = WEAPONS.iter().filter(|(_, it)| it.kind == Kind::Melee).count();
    assert_eq!((WEAPONS.len(), melee), (69, 31));
    assert_eq!(ARMOR.len(), 21 + 5 + 4 + 7 + 8);
    assert_eq!(CONSUMABLES.len(), 11 + 12 + 11 + 17);
    assert_eq!((GEAR.len(), AUGMENTS.len()), (66, 78));
    assert_eq!(lines_of("gear-check.txt").len(), 69 + 45 + 51 + 66 + 78);
    assert!(equipment::all().map(|(name, _)| name).all_unique());
    for (name, feature) in equipment::all().filter_map(|(name, it)| Some((name, it.feature.as_ref()?))) {
        assert_eq!(Effect::faults(feature.effects()), [""; 0], "{name}");
    }
}

/// A hit deals the most that its dice can. An area's dice are rolled, against a save that fails.
fn assert_wounds(name: &str, dice: &str) {
    let mut campaign = after(&format!(
        "rule book yes\nadd Ana might=14 agility=14\nadd Post npc dv=1 max-hp=999\nequip Ana {name}\n\
         feature Sure [Shows(\"attacks\", 10), Bonus(\"their-saves\", -99), On(Hits, (does: [Maximize]))]\n\
         grant Ana Sure\nattack Post by=Ana"
    ));
    let (dealt, odds) = (999 - number(&mut campaign, "Post hp"), Dice::read(dice).unwrap().odds().unwrap());
    let least = if item(name).is(Property::Area) { odds.min() } else { odds.max() };
    assert!((least..=odds.max()).contains(&dealt.into()), "{name} dealt {dealt}");
}

#[test]
fn every_item_has_its_printed_figures_and_every_weapon_deals_its_dice() {
    assert_each(&lines_of("gear-check.txt"), |line| {
        let row = line.split(" | ").collect_vec();
        let [name, price, tier, ref more @ ..] = row[..] else { panic!("{line}") };
        let (item, figures) = (item(name), item(name).figures());
        assert_eq!([item.price.to_string(), item.tier.to_string()], [price, tier], "{name}");
        assert!(more.last().is_none_or(|it| *it == "-" || figures.contains(it)), "{name}: {figures}");
        if let [dice, _] = more
            && *dice != "-"
        {
            assert_wounds(name, dice);
        }
    });
}

#[test]
fn every_item_with_a_rule_does_what_the_book_says() {
    let cases = lines_of("gear-cases.txt");
    let has_a_case = |name: &Name| cases.iter().any(|case| case.starts_with(&format!("{name}: ")));
    let all = chain(CONSUMABLES.iter(), AUGMENTS.iter()).map(|(name, _)| name);
    assert_eq!(all.filter(|name| !has_a_case(name)).join(", "), "");
    assert_each(&cases, |case| {
        let (name, steps) = case.split_once(": ").unwrap();
        let is_worn = item(name).kind.can_be_equipped();
        let mut campaign = after(&format!("{TABLE}\n{} Ana {name}", if is_worn { "equip" } else { "give" }));
        for step in steps.split(" | ") {
            if let Some((field, change)) = step.strip_prefix("~ ").and_then(|it| it.rsplit_once(' ')) {
                let expected = number(&mut after(TABLE), field) + change.parse::<i32>().unwrap();
                assert_eq!(number(&mut campaign, field), expected, "{name}: {field}");
            } else if let Some((line, words)) = step.split_once(" -> ") {
                assert_says(&mut campaign, line, words);
            } else {
                campaign.play(if step == "MAP" { MAP } else { step });
            }
        }
        assert!(campaign.run("no").is_err(), "{name}: an offer is left waiting");
        if !is_worn {
            campaign.play(&format!("? Ana {name} = 0"));
        }
    });
}

#[test]
fn a_tenth_of_a_pound_adds_up() {
    after("add Ana\ngive Ana smoke-pellet 9\n? Ana load = 0\ngive Ana smoke-pellet\n? Ana load = 1");
}

#[test]
fn every_augment_costs_its_tier_in_humanity_unless_the_book_says_less() {
    let cheaper = [
        ("resonance-dampener", 1),
        ("biotech-symbiont", 2),
        ("resonance-amplifier", 2),
        ("xylar-graft", 3),
        ("lifeweb-node", 3),
        ("veil-walker-substrate", 3),
        ("kethara-convergence", 4),
    ];
    for (name, item) in AUGMENTS.iter() {
        let cost = cheaper.iter().find(|(it, _)| name.is(it)).map_or(item.tier.get(), |(_, cost)| *cost);
        after(&format!("add Ana\nequip Ana {name}\n? Ana humanity = {}", 10 - cost));
    }
}
