//! The book's spells, cast. Zi is level 13 with Intellect 16 and Wisdom 14: +3 to cast, +8 to hit and
//! a save DC of 16. Foe has DV 12 and 400 HP.

use super::{after, assert_says};
use crate::campaign::testing::TestCampaign;

#[track_caller]
pub(super) fn caster(script: &str) -> TestCampaign {
    after(&format!(
        "add Zi intellect=16 wisdom=14 level=13 credits=9000\nfeature Slots [Slots(Full, 7)]\ngrant Zi Slots
        add Foe npc dv=12 max-hp=400\n{script}"
    ))
}

#[track_caller]
fn knowing(spell: &str, script: &str) -> TestCampaign {
    caster(&format!("force take Zi \"{spell}\"\n{script}"))
}

/// Each die at its highest.
pub(super) fn faces(count: usize, sides: usize) -> String {
    format!(" {sides}").repeat(count)
}

#[test]
fn spells_with_a_save_deal_their_dice_and_half_on_a_success() {
    for (spell, save, actions, count, sides, flat) in [
        ("Sonus", "Fortitude", 1, 3, 6, 3),
        ("Burning Hands", "Reflex", 2, 3, 6, 0),
        ("Thunderwave", "Fortitude", 2, 2, 8, 0),
        ("Shatter", "Fortitude", 2, 3, 8, 0),
        ("Fireball", "Reflex", 2, 8, 6, 0),
        ("Lightning Bolt", "Reflex", 2, 8, 6, 0),
        ("Blight", "Fortitude", 1, 8, 8, 0),
        ("Cone of Cold", "Reflex", 2, 8, 8, 0),
        ("Chain Lightning", "Reflex", 2, 10, 8, 0),
    ] {
        for (roll, share) in [(2, 1), (19, 2)] {
            let mut game = knowing(spell, "fight Zi Foe");
            let line = format!("cast \"{spell}\" at Foe @ {roll}{}", faces(count, sides));
            assert_says(&mut game, &line, &format!("{save} save"));
            let left = 400 - (count * sides + flat) / share;
            game.play(&format!("? Foe hp = {left}\n? Zi actions = {}", 3 - actions));
        }
    }
}

#[test]
fn spell_attacks_deal_their_dice() {
    for (spell, count, sides, flat) in [
        ("Spark", 3, 10, 3),
        ("Fire Bolt", 3, 10, 3),
        ("Ray of Frost", 3, 8, 3),
        ("Shock", 3, 8, 3),
        ("Pyros", 3, 6, 3),
        ("Cryo", 3, 6, 3),
        ("Volta", 3, 6, 3),
        ("Mortis", 3, 6, 3),
        ("Disintegrate", 10, 6, 40),
    ] {
        let (dice, left) = (faces(count, sides), 400 - count * sides - flat);
        knowing(spell, &format!("cast \"{spell}\" at Foe @ 4{dice}\n? total = 12\n? Foe hp = {left}"));
    }
    knowing("Scorching Ray", "cast Scorching at Foe @ 10 6 6 2 10 1 1\n? Foe hp = 386\n? Zi slots.2 = 2");
    knowing(
        "Disintegrate",
        &format!("set Foe hp 50\ncast Disintegrate at Foe @ 4{}\n? Foe status = dead", faces(10, 1)),
    );
}

#[test]
fn a_cantrip_grows_with_levels_and_with_a_slot() {
    knowing(
        "Fire Bolt",
        "set Zi level 4\ncast Fire at Foe @ 15 10\n? Foe hp = 387\nset Zi level 5\ncast Fire at Foe @ 15 10 10\n? Foe hp = 364
        cast Fire at Foe slot=2 @ 15 10 10 10 10\n? Foe hp = 321\n? Zi slots.2 = 2",
    );
}

#[test]
fn healing_spells_heal_their_dice() {
    for (spell, count, sides, flat) in [
        ("Minor Heal", 3, 4, 0),
        ("Vitae: Heal", 1, 4, 3),
        ("Healing Touch", 1, 8, 2),
        ("Bind Wounds", 2, 8, 2),
        ("Mass Healing Word", 1, 8, 2),
        ("Revitalize", 4, 8, 2),
        ("Mass Healing", 5, 8, 2),
    ] {
        let (name, hp) = (spell.split(':').next().unwrap(), 1 + count * sides + flat);
        knowing(
            name,
            &format!("set Zi hp 1\ncast \"{spell}\" at Zi @{}\n? Zi hp = {hp}", faces(count, sides)),
        );
    }
    let patient = "add Ann max-hp=200\nset Ann hp 1";
    knowing(
        "Heal",
        &format!(
            "{patient}\ncast Heal at Ann by=Zi\n? Ann hp = 71\ncast Heal at Ann slot=7 by=Zi\n? Ann hp = 161"
        ),
    );
    knowing("Mend", "add Bot species=synthetic\nset Bot hp 1\ncast Mend at Bot by=Zi @ 4\n? Bot hp = 5");
}

#[test]
fn wards_and_boons_last() {
    knowing(
        "Mage Armor (spell)",
        "add Ann agility=14\ncast Mage at Ann by=Zi\n? Ann dv = 15\npass 7\n? Ann dv = 15\npass 1\n? Ann dv = 12",
    );
    knowing("Swift Current", "cast Swift at Zi\n? Zi speed = 45\ndismiss Zi\n? Zi speed = 30");
    knowing("Guidance", "cast Guidance at Zi\ncheck Zi athletics vs 10 @ 5 4\n? total = 9");
    knowing("Stoneskin", "add Ann max-hp=30\ncast Stoneskin at Ann by=Zi\ndamage Ann 10\n? Ann hp = 25");
    knowing("Ward", "fight Foe Zi\nset Zi hp 9\nattack Zi @ 10\nyes\n? Zi hp = 9");
    knowing("Arcane Shield (spell)", "fight Foe Zi\nattack Zi @ 12\nyes\n? Zi dv = 15\n? Zi slots.1 = 3");
    knowing(
        "Mirror Double",
        "fight Zi Foe\nset Zi hp 9\ncast Mirror at Zi\nnext\nattack Zi @ 8 19\n? Zi hp = 9\nattack Zi @ 10 19\n? Zi hp = 8",
    );
}

#[test]
fn holds_end_on_a_save() {
    for spell in ["Hold Person", "Hold Monster"] {
        let mut game = knowing(spell, "fight Zi Foe");
        assert_says(&mut game, "cast Hold at Foe @ 2", "Paralyzed");
    }
    let mut game =
        knowing("Power Word Stun", "fight Zi Foe\n! cast Power at Foe # 150 HP or less\nset Foe hp 150");
    assert_says(&mut game, "cast Power at Foe", "Stunned");
    game.play("next");
    assert_says(&mut game, "next @ 19", "Power Word Stun ends");
}

#[test]
fn a_wall_lies_between_two_cells() {
    let mut game = knowing(
        "Wall of Fire",
        "map new 20 20\nput Zi A1\nput Foe H5\nfight Zi Foe\n! cast Wall at H2 to=H2 # another cell\ncast Wall at H5 to=H9",
    );
    game.play(&format!("next @ 2{}\n? Foe hp = 360", faces(5, 8)));
}

#[test]
fn a_ritual_takes_time_credits_and_a_check_in_place_of_a_slot() {
    let mut game = knowing(
        "Bind Wounds",
        "set Zi hp 1\n! cast Bind at Zi ritual # Ritual Casting\nforce take Zi \"Ritual Casting\"
        cast Bind at Zi ritual @ 6 1 1\n? Zi hp = 5\n? Zi slots.2 = 3\n? Zi credits = 8990\n? time = 08:30
        cast Bind at Zi ritual @ 2\n? Zi hp = 5\n? Zi burnout = 0\ncast Bind at Zi ritual @ 1\n? Zi burnout = 1\n? Zi credits = 8970
        ! cast Bind at Zi ritual slot=3 # leave out\nforce take Zi \"Ritual Master\"\ncast Bind at Zi ritual @ 6 1 1\n? time = 09:50
        fight Zi Foe\n! cast Bind at Zi ritual # A fight is on",
    );
    game.play("end\nforce take Zi \"Second Wind\"\n! use Second ritual # is no spell");
    knowing("Identify Magic", "use Identify @ 10\n? Zi credits = 8900\n? Zi slots.1 = 4\n? time = 08:20");
    knowing("Augury", "use Augury ritual @ 10\n? time = 08:10\nuse Augury\n? Zi slots.2 = 2");
    knowing(
        "Resurrection",
        "add Ann\nset Ann status dead\ncast Resurrection at Ann by=Zi @ 16\n? Ann hp = 1\n? Ann exhaustion = 3\n? Zi credits = 4000",
    );
}
