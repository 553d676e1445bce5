use super::{assert_holds, assert_says, party, told_to_the_players};

#[test]
fn the_fallen_are_looted_once_by_their_rating() {
    let mut campaign = party("! loot # No fallen foe\nadd Guard npc threat=2\ndamage Guard 99");
    let odds = campaign.odds("loot");
    assert!((odds.spreads[0].mean() - 11.0).abs() < 1e-9);
    // 2d10 credits, no gear on 51, and a stim on 50.
    campaign.play("loot @ 7 8 51 50\n? Ana credits = 1008\n? Bo credits = 7\n! loot # No fallen foe");
    assert_holds(&mut campaign, "Ana", &[("salvage", 1), ("basic-stim", 1)]);
    assert!(!told_to_the_players(&campaign).contains("CR 1"));
    campaign.play("undo\n? Bo credits = 0\nloot");
}

#[test]
fn the_tables_means_are_the_books() {
    let campaign = party("");
    let rows = [(1, 11.0), (3, 42.0), (8, 83.0), (9, 144.0), (16, 255.0), (20, 466.0)];
    for (rating, mean) in rows {
        let odds = campaign.odds(&format!("loot cr={rating}"));
        assert!((odds.spreads[0].mean() - mean).abs() < 1e-6, "CR {rating}");
    }
    assert!((campaign.odds("loot Corporate cr=3").spreads[0].mean() - 84.0).abs() < 1e-6);
}

#[test]
fn the_type_of_enemy_decides_what_is_found() {
    let mut campaign = party("loot Beasts cr=7\n? Ana credits = 1000\nloot Constructs cr=7 @ 12 2 99");
    assert_holds(&mut campaign, "Ana", &[("salvage", 3), ("tech", 4)]);
    campaign.play("loot Corporate cr=1 to=Bo @ 5 5 99 99 99\n? Bo credits = 10");
    assert_holds(&mut campaign, "Bo", &[("salvage", 0), ("data-core", 1)]);
    campaign.play("activity Bo Decode @ 13\nactivity Bo Decode @ 14\nfoe \"Raider Grunt\"\ndamage Raider 99");
    assert_holds(&mut campaign, "Bo", &[("tech", 1), ("data-core", 0)]);
    assert_says(&mut campaign, "loot", "Raiders");
}

#[test]
fn an_award_is_for_each_character() {
    let mut campaign = party("loot \"Hard Award\" capital=influence");
    assert_holds(&mut campaign, "Ana", &[("influence", 2)]);
    assert_holds(&mut campaign, "Bo", &[("influence", 2)]);
}

#[test]
fn the_xp_of_a_fight_is_offered_once() {
    // A Raider Veteran is CR 2, and worth 200 XP.
    let mut campaign = party("rule book yes\nfoe \"Raider Veteran\"\nfight\ndamage Raider 99\nend");
    assert!(campaign.shown().contains("Loot the fallen  `loot`"), "{}", campaign.shown());
    assert_says(&mut campaign, "wrap-up", "100 each");
    campaign.play("! loot \"Deep Vault\" xp # no XP\nloot xp\n? Ana xp = 100\n? Bo xp = 100");
    assert_says(&mut campaign, "wrap-up", "100 each, of 200 for CR 2. done");
}
