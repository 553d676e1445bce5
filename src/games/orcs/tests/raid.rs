//! The solo raid. Its figures are our own, from `raid.ron` and `run.ron`.

use super::{Table, after, assert_has, assert_rule};
use crate::engine::solo::under_way;
use crate::engine::{Game, Name};

impl Table {
    /// At a place of our choosing, with so much powder and glory.
    fn at(party: &str, place: &str, powder: i32, glory: i32) -> Self {
        let mut table = Self::after(&format!("{party}\nsolo seed=1\ngo 1"));
        let run = table.common.run.as_mut().unwrap();
        run.place = Some(Name::ours(place));
        run.spend("Powder", run.stock("Powder") - powder);
        run.spend("Glory", run.stock("Glory") - glory);
        table
    }

    fn stock(&self, name: &str) -> i32 {
        self.common.run.as_ref().unwrap().stock(name)
    }

    fn foes(&self) -> Vec<String> {
        self.game.roster().iter().filter(|one| one.npc).map(|one| format!("\"{}\"", one.name)).collect()
    }

    fn sheet(&self, name: &str) -> &crate::games::orcs::Orc {
        &self.game.roster().named(&Name::ours(name)).unwrap().sheet
    }

    #[track_caller]
    fn refuses(&mut self, line: &str, reason: &str) {
        assert_has(self.run(line).unwrap_err(), reason);
    }
}

#[test]
fn a_shot_uses_powder_and_none_is_fired_without() {
    let mut table = Table::at("hero Snikkit\nhero Gorza", "The Watchtower", 1, 0);
    table.play("choose 1");
    let foe = table.foes().remove(0);
    table.play(&format!("set {foe} max-hp 50\nheal {foe} 50\nattack {foe}"));
    assert_eq!(table.stock("Powder"), 0);
    table.refuses(&format!("attack {foe}"), "The revolver takes 1 powder, and the raid has 0");
    table.play("auto");
    assert_eq!(table.sheet("Snikkit").spent.struck.len(), 1, "the player knows that it is gone");
}

/// Against 4 armour and 2d6, penetration 7 gets through one time in nine.
#[test]
fn a_poor_shot_is_saved_while_powder_is_short() {
    let spent = |powder| {
        let mut table = Table::at("hero Snikkit\nhero Gorza", "The Watchtower", powder, 0);
        table.play("choose 1");
        let foes = table.foes().join(" ");
        table.play(&format!("foe Soldier name=Wall\nremove {foes}\nauto"));
        powder - table.stock("Powder")
    };
    assert_eq!((spent(4), spent(400)), (0, 2));
}

#[test]
fn a_raid_has_no_time_for_resting_where_one_likes() {
    let mut campaign = after("hero Gorza\nsolo seed=1");
    assert_rule(&mut campaign, "rest", "only where a place offers it");
    campaign.play("give-up\ndamage Gorza 3\nrest\n? Gorza hp = 10");
}

#[test]
fn a_charge_needs_powder_and_a_sapper_and_catches_two() {
    Table::at("hero Durgan", "The Toll Bridge", 3, 0).refuses("choose 2", "It takes 4 Powder");
    Table::at("hero Vashti", "The Toll Bridge", 9, 0).refuses("choose 2", "Nobody can set a charge");
    let mut table = Table::at("hero Durgan Gorza Ulmog Vashti", "The Toll Bridge", 9, 0);
    table.play("rule ties succeed\nbuff Durgan craft 4\nchoose 2");
    assert_eq!(table.stock("Powder"), 5);
    table.refuses(&format!("detonate {}", table.foes().join(" ")), "catches 2 at most");
}

#[test]
fn more_orcs_meet_more_foes() {
    let foes = |party| {
        let mut table = Table::at(party, "The Toll Bridge", 0, 0);
        table.play("choose 1");
        table.foes().len()
    };
    let (two, six) = (foes("add Orc count=2"), foes("add Orc count=6"));
    assert!(two >= 1 && six >= 2 * two, "{two} and {six}");
}

#[test]
fn rank_is_won_by_the_games_own_challenge_and_costs_glory() {
    Table::at("hero Gorza", "The Moot at the Mill", 0, 3).refuses("choose 1", "It takes 4 Glory");
    let mut table = Table::at("hero Gorza", "The Moot at the Mill", 0, 4);
    table.play("buff Gorza brawn 3\nchoose 1\nchoose 1");
    let gorza = table.sheet("Gorza");
    assert_eq!((gorza.rank.clone(), gorza.grace.get()), (Some(Name::ours("Gang boss")), 7));
    assert_eq!(["Rank", "Glory", "Powder"].map(|stock| table.stock(stock)), [2, 0, 1]);
    assert_eq!(table.foes(), [""; 0]);
    table.play("give-up");
    assert_has(&table.common.past_runs[0].epilogue, "Gorza'Krag had got as far as Gang boss");
}

#[test]
fn the_fallen_wake_and_a_recruit_takes_the_name_of_the_dead() {
    Table::at("hero Gorza", "The Wolf Lines", 0, 0).refuses("choose 3", "ashes of one of your own");
    let mut table = Table::at("hero Gorza Ulmog Vashti", "The Watchtower", 0, 0);
    table.play("choose 1\nset Vashti status dead\nset Ulmog status down");
    table.play(&format!("damage {} 99", table.foes().join(" ")));
    assert_eq!((table.sheet("Ulmog").hp.get(), table.sheet("Ulmog").scars.len()), (2, 1));
    table.common.run.as_mut().unwrap().place = Some(Name::ours("The Wolf Lines"));
    table.play("choose 3");
    assert_eq!(table.game.roster().iter().last().unwrap().sheet.ash_name, Some(Name::ours("Vash")));
}

#[test]
fn a_stalemate_costs_half_of_everyones_hp_and_a_defeat_the_raid() {
    let mut table = Table::at("hero Gorza", "The Watchtower", 0, 0);
    table.play("choose 1\nset round 21");
    assert!(table.sheet("Gorza").hp.get() == 5 && under_way(&table.common).is_some());
    let mut table = Table::at("hero Gorza", "The Watchtower", 0, 0);
    table.play("choose 1\ndamage Gorza 10");
    assert_eq!(table.common.past_runs[0].headline.as_str(), "The warband has fallen");
}
