//! Talents, doctrines and mastery paths, at work. Vex is level 1 and +5 with a sword that deals
//! 1d10+3, with 12 HP and DV 10. The Raider has DV 12 and 40 HP, and is +2 with fists that deal 1.

use itertools::Itertools;

use super::{after, assert_says, duel};
use crate::campaign::testing::TestCampaign;
use crate::games::ashfall::book::character::{Need, PATHS, Slot, TALENTS};
use crate::games::ashfall::book::effect::Effect;
use crate::games::ashfall::building::Entry;

/// The entries have commas between them, and each may end in `/CHOICE`.
#[track_caller]
fn with(entries: &str, script: &str) -> TestCampaign {
    let mut takes = entries.split(", ").map(|entry| {
        let (title, choice) = entry.split_once('/').unwrap_or((entry, ""));
        format!("force take Vex \"{title}\" {choice}")
    });
    duel(&format!("{}\n{script}", takes.join("\n")))
}

/// At level 15, Vex is +8 with the sword and has 96 HP.
#[track_caller]
fn master(path: &str, script: &str) -> TestCampaign {
    after(&format!(
        "add Vex might=16 level=15\nadd Raider npc dv=12 max-hp=90\nequip Vex sword\nforce take Vex \"{path}\"
        fight Vex Raider\n{script}"
    ))
}

#[test]
fn the_counts_are_the_books() {
    let kinds = TALENTS.iter().enumerate().map(|(place, talent)| match (talent.kind, talent.needs.first()) {
        (Slot::Legendary, _) => "legendary",
        (_, Some(Need::Standing(..))) => "faction",
        (_, Some(Need::Invested(..))) if place >= 40 => "build",
        _ => "universal",
    });
    assert!(kinds.dedup_with_count().eq([
        (40, "universal"),
        (72, "build"),
        (17, "legendary"),
        (18, "faction")
    ]));
    assert_eq!(PATHS.len(), 15);
    for path in PATHS.iter() {
        let levels = path.grants.iter().map(|feature| feature.level.get()).dedup_with_count().collect_vec();
        assert!(matches!(levels[..], [(_, 11), (_, 13), (1, 15)]), "{}", path.name);
    }
}

#[test]
fn what_a_talent_changes_exists() {
    fn changed(effects: &[Effect]) -> Vec<&str> {
        let each = effects.iter().flat_map(|effect| match effect {
            Effect::Set(name, ..) | Effect::Add(name, ..) | Effect::Extend(name, _) => vec![name.as_str()],
            Effect::If(_, inner) => changed(inner),
            _ => Vec::new(),
        });
        each.collect()
    }
    let rules =
        ["spells", "cantrips", "slots", "augments", "load", "loot", "travel", "hazard", "Craft", "Repair"];
    let names = Entry::all().map(|entry| entry.name().as_str()).chain(rules).collect_vec();
    for entry in Entry::talents().chain(Entry::masteries()) {
        let missing = changed(entry.effects()).into_iter().find(|name| {
            !names.contains(name)
                && !name.split_once(": ").is_some_and(|(feature, _)| names.contains(&feature))
        });
        assert_eq!(missing, None, "{}", entry.name());
    }
}

#[test]
fn standing_talents_and_doctrines_change_the_sheet() {
    for (entries, expected) in [
        ("Tough", "max-hp = 14"),
        ("Alert", "initiative = 5"),
        ("Tactician", "initiative = 3"),
        ("Mobile", "speed = 40"),
        ("Legendary Resilience", "max-hp = 42"),
        ("Psi Shield", "dv = 11"),
        ("Weapon Specialization/light, Weapon Bond", "attack = 6"),
    ] {
        with(entries, &format!("? Vex {expected}"));
    }
    with("Berserker's Fury", "? Vex attack = 5\nset Vex hp 6\n? Vex attack = 7");
    with("Abjurer", "? Vex dv = 10\nset Vex temp-hp 1\n? Vex dv = 11");
    with("Precision Strikes, Master of Arms", "attack Raider @ 18 1\n? Raider hp = 32");
    with("Juggernaut/fire", "damage Vex 8 type=fire\n? Vex hp = 8");
}

#[test]
fn talents_change_the_figures_of_abilities() {
    with("Second Wind, Relentless Second Wind", "set Vex hp 1\nuse Second @ 1 2 3\n? Vex hp = 8");
    with("Field Medic, Triage Expert", "set Vex hp 1\nuse Field @ 1 8\n? Vex hp = 10");
    with("Channel Energy, Divine Conduit, Healer's Light", "set Vex hp 1\nuse Heal @ 1 2\n? Vex hp = 6");
    with("Protective Injection, Preventive Care (talent)", "use Protective\n? Vex temp-hp = 2");
    with("Combat Stimulants, Adrenaline Surge (talent)", "use Combat @ 1\n? Vex speed = 40\n? Vex dv = 12");
    with("Sneak Attack, Perfect Killer", "attack Raider flanking @ 10 1 1 1 1\n? Raider hp = 33");
    with(
        "Overclock, Overclock Protocol",
        "use Armor\nend\npass 1 minutes\n? Vex dv = 12\npass 1 minutes\n? Vex dv = 10",
    );
    with("Fire Bolt, Evoker", "cast Fire at Raider @ 15 5\n? Raider hp = 34");
    with(
        "Fire Bolt, Focused Destruction/fire",
        "set Vex level 4\nset Raider resists fire\ncast Fire at Raider @ 15 5 5\n? Raider hp = 30",
    );
    with(
        "Salvage Dice, Makeshift Solution, Makeshift Specialist",
        "set Vex hp 1\nuse \"Makeshift Specialist\"\nuse Quick @ 2 3\n? Vex hp = 6\n? Vex actions = 3\nuse Quick @ 1 1\n? Vex actions = 2",
    );
}

#[test]
fn talents_are_set_off() {
    with("Riposte", "next\nattack Vex @ 2\nyes @ 10 1\n? Raider hp = 34");
    with("Unyielding Grit", "damage Vex 15\nyes\n? Vex hp = 1");
    with("Indomitable Will", "save Vex will vs 30 @ 2\nyes\n? outcome = success");
    with("Silver-Tongued Devil (talent)", "check Vex persuasion vs 14 @ 10\nyes\n? outcome = success");
    with(
        "Resolute Faith",
        "set Vex wisdom 16\nsave Vex will vs 15 @ 2\n? Vex temp-hp = 0\nsave Vex will vs 15 @ 14\n? Vex temp-hp = 3",
    );
    with(
        "Data Synthesis",
        "check Vex technology vs 10 @ 10\ncheck Vex investigation vs 20 @ 10\n? total = 12\ncheck Vex technology vs 20 @ 10\n? total = 10",
    );
    with("Suppressing Fire, Fire Bolt", "cast Fire at Raider @ 15 1\nnext\nattack Vex @ 5\n? total = 6");
    with("Dead Man's Hand", "equip Vex 9mm\nuse Dead at Raider @ 2\n? Raider hp = 24");
    with(
        "Reactive Guard",
        "add Ann\nset Raider own-damage 7\nend\nfight Raider Vex Ann\nattack Ann @ 19\nyes\n? Ann hp = 8\n? Vex hp = 9",
    );
}

#[test]
fn talents_bear_on_the_map() {
    let room = "map new 20 20\nput Vex C3\nput Raider D3";
    with(
        "Sentinel",
        &format!("{room}\nnext\nmove to H3\naccept @ 15 1\n? Raider at = D3\n? Raider speed = 0"),
    );
    with(
        "Polearm Sentinel",
        &format!("{room}\nput Raider H3\nnext\nmove to D3\naccept @ 15 1\n? Raider hp = 36"),
    );
    with("Mobile", &format!("{room}\nattack Raider @ 2\nmove to A8\n? Vex at = A8"));
    with(
        "Gun Kata",
        &format!(
            "{room}\nequip Vex 9mm\nset Raider reaction spent\nattack Raider @ 15 1\nyes\n? Raider at = F3"
        ),
    );
}

#[test]
fn a_circumstance_is_named_with_the_roll() {
    with(
        "Cyberpath",
        "check Vex technology vs 10 for=hacking @ 5\n? total = 7\ncheck Vex technology vs 10 @ 5\n? total = 5",
    );
    with("Trap Sense", "save Vex will vs 10 against=traps @ 2 15\n? total = 15");
    with(
        "Corporate Leverage",
        "set Vex intellect 16\ncheck Vex persuasion vs 10 for=business @ 5\n? total = 8",
    );
}

#[test]
fn talents_follow_manoeuvres_and_marks() {
    with("Community Bulwark", "add Ann\nuse Check at Ann\n? Ann dv = 11\n? Vex dv = 11");
    with(
        "Assess Target, Master Analyst",
        "use Assess at Raider\nattack Raider @ 2\n? total = 9\n*20 next\nattack Raider @ 1\n? total = 9",
    );
    with(
        "Assess Target, Intel Dice, Surgical Strike",
        "use Assess at Raider\n*6 next\nattack Raider @ 10 1 2 3\nyes\n? Raider hp = 31",
    );
    with(
        "Quick Draw (talent)",
        "rule book yes\nequip Vex 9mm\ngive Vex magazine\nattack Raider @ 2 2\nyes\nreload\n? Vex actions = 2",
    );
}

#[test]
fn talents_bear_on_spells() {
    let blast = r#"feature Blast spell=0 [Use(area: Cone(15), does: [Reflex(half: true, fail: [Damage(6, "fire")])])]"#;
    with(
        "Quick Reflexes",
        &format!("{blast}\ngrant Raider Blast\nnext\nuse Blast at Vex @ 19\n? Vex hp = 12"),
    );
    with(
        "Transmuter",
        &format!(
            "{blast}\ngrant Vex Blast\nadd Ann\nadd Bo\nuse Blast at Ann Bo Raider @ 1 1\n? Ann hp = 12\n? Bo hp = 6"
        ),
    );
    let scare = r#"feature Scare [Use(range: 30, does: [Will(fail: [Inflict("Frightened", Fight)])])]"#;
    with(
        "Psychic Armor",
        &format!("{scare}\ngrant Raider Scare\nnext\nuse Scare at Vex distance=20 @ 19\n? Raider hp = 38"),
    );
    let strain = "feature Strain [Use(actions: 0, does: [Gain(\"burnout\", 3)])]\ngrant Vex Strain";
    with("Arcane Battery", &format!("{strain}\nuse Strain\nyes\n? Vex burnout = 2"));
    with(
        "Veil Mastery",
        &format!("{strain}\nuse Veil\nuse Strain\n? Vex burnout = 1\nuse Strain\n? Vex burnout = 4"),
    );
    with(
        "Spell Crafting (Basic), Arcane Recovery, Spell Battery",
        "end\nset Vex level 3\nset Vex slots.1 0\nrest short\n? Vex slots.1 = 3",
    );
}

#[test]
fn prerequisites_are_the_books() {
    after(
        "add Vex level=19 skills=science\n! take Vex \"Iron Grip\" # needs Might 13\n! take Vex \"Ambush Predator\" # training in Stealth
        ! take Vex \"Pattern Recognition\" # training in 2 of Investigation\ntake Vex \"Field Analyst\"
        ! take Vex \"Arcane Supremacy\" # needs spell slots\n! take Vex \"Undying Vanguard\" # needs Unbreakable
        ! take Vex \"Battlefield Presence\" # needs Commanding Presence or needs Rally Cry
        ! take Vex Deathdealer # needs Agility 15 or needs Might 15\n! take Vex Cyberlord # Humanity of 6 or less",
    );
}

#[test]
fn a_talent_that_repeats_uses_a_pick_each_time() {
    after(
        "add Vex level=4 skills=stealth,insight,science\n! take Vex Reliable arcana # No choice of Reliable\ntake Vex Reliable stealth
        ! take Vex Reliable stealth # already\ntake Vex Reliable insight\n! take Vex Reliable science # the next comes at level 7
        check Vex stealth vs 10 @ 2\n? total = 12\ncheck Vex insight vs 10 @ 9\n? total = 12\ncheck Vex science vs 10 @ 9\n? total = 11",
    );
}

#[test]
fn a_path_is_taken_once_and_gives_its_features_by_level() {
    let mut game = after(
        "add Vex agility=16 level=10\n! take Vex Deathdealer # the next comes at level 11\nlevel-up Vex",
    );
    assert_says(&mut game, "take Vex Deathdealer", "gains Killing Machine");
    game.play(
        "? Vex cp = 120\n! take Vex \"Ghost (path)\" # all are used\n! take Vex \"Flurry of Death\" # with Deathdealer at level 13
        ! forget Vex \"Killing Machine\" # comes by itself\nlevel-up Vex",
    );
    assert_says(&mut game, "level-up Vex", "gains Flurry of Death");
    game.play("forget Vex Deathdealer\ntake Vex \"Ghost (path)\"");
    assert!(!game.said("sheet Vex").contains("Killing Machine"));
}

#[test]
fn the_features_of_paths_run() {
    master(
        "Wasteland Knight",
        "take Vex Consecrated sword\nattack Raider @ 10 1 6\n? Raider hp = 80\nuse Bastion\n? Vex speed = 0\n? Raider speed = 20
        end\npass 1 minutes\n? Vex exhaustion = 2",
    );
    master("Deathdealer", "use Flurry at Raider @ 2 2 2 2 2 2\n? total = 2\n? Vex actions = 2");
    master("Lifebringer", "force take Vex \"Field Medic\"\nset Vex hp 1\nuse Field @ 3 3 3\n? Vex hp = 14");
    master("Arsenal", "use Defense\n? Vex dv = 12\n! use Power # no use");
    master("Warden", "use Apex\n? Vex dv = 18\n? Vex speed = 60");
    master("Aberrant (path)", "use Predatory\n? Vex attack = 10\n? Vex speed = 40");
    master(
        "Arcanist",
        "take Vex Metamagic quicken twin\nforce take Vex Fireball\nfeature Slots [Slots(Full, 3)]\ngrant Vex Slots\nuse Quicken
        cast Fireball at Raider @ 2 1 1 1 1 1 1 1 1\n? Vex actions = 2\ncast Fireball at Raider\n? Vex actions = 0",
    );
}
