use super::super::Embers;
use super::super::ratings::RatingKind;
use super::super::scrapper::Physical;
use super::super::tables::TABLES;
use super::with_ash;
use crate::campaign::testing::TestCampaign;
use crate::engine::{Game, Stop};
use crate::games::GameId;

#[test]
fn the_odds_of_the_five_outcomes_match_the_worked_table() {
    let campaign = TestCampaign::after(GameId::Embers, "add Ash dexterity=2 stamina=5 survival=5");
    let pools = ["strength", "dexterity", "stamina", "stamina survival"];
    let rows = [
        (6, [[10, 40, 50, 0, 0], [9, 26, 40, 25, 0], [5, 10, 20, 26, 39], [2, 3, 7, 11, 77]]),
        (8, [[10, 60, 30, 0, 0], [13, 42, 36, 9, 0], [13, 22, 29, 23, 13], [9, 12, 18, 21, 40]]),
        (10, [[10, 80, 10, 0, 0], [17, 66, 16, 1, 0], [28, 43, 22, 5, 1], [35, 29, 22, 10, 4]]),
    ];
    for (dc, row) in rows {
        for (pool, expected) in pools.into_iter().zip(row) {
            let odds = campaign.odds(&format!("check Ash {pool} vs {dc}"));
            let shown: Vec<_> =
                odds.chances.iter().map(|(_, chance)| (chance.value() * 100.0).round() as i32).collect();
            assert_eq!(shown, expected, "{pool} vs {dc}");
        }
    }
}

#[test]
fn every_roll_shows_five_exclusive_outcomes_worst_first() {
    let campaign = super::in_a_fight("");
    for line in ["check Ash wits", "attack Ghoul", "scrap Ash rope"] {
        let odds = campaign.odds(line);
        let labels: Vec<_> = odds.chances.iter().map(|(outcome, _)| outcome.label).collect();
        assert_eq!(labels, ["critical failure", "failure", "partial", "success", "critical success"]);
        assert!(odds.exclusive, "{line}");
    }
}

#[test]
fn a_one_only_subtracts_even_at_dc_one() {
    let campaign = with_ash("check Ash stamina vs 1 @ 1 2\n? total = 0");
    assert_eq!(
        campaign.odds("check Ash survival vs 1").in_full(),
        campaign.odds("check Ash survival vs 2").in_full()
    );
}

#[test]
fn tens_do_not_explode_and_a_net_below_zero_is_critical() {
    with_ash("check Ash stamina survival @ 10 10 1 1 1\n? total = -1\n? outcome = critical-failure");
}

#[test]
fn the_default_dc_is_six() {
    with_ash("check Ash stamina @ 5 6\n? total = 1\nrule default-dc 7\ncheck Ash stamina @ 5 6\n? total = 0");
}

#[test]
fn there_are_nine_stats_in_three_categories_and_eighteen_skills() {
    for category in ["physical", "mental", "social"] {
        assert_eq!(
            TABLES
                .stats()
                .filter(|stat| matches!(&stat.kind, RatingKind::Stat(of) if of.is(category)))
                .count(),
            3
        );
    }
    assert_eq!((TABLES.stats().count(), TABLES.skills().count()), (9, 18));
    let is_stat = |name| TABLES.stats().any(|stat| stat.name == name);
    assert!(Physical::all().all(|stat| is_stat(stat.name().clone())));
    assert!(TABLES.skills().all(|skill| is_stat(TABLES.usual_stat(&skill.name).unwrap().clone())));
}

#[test]
fn the_tables_name_only_what_exists() {
    let aided = TABLES.supplies.values().flat_map(|supply| &supply.aids).map(|aid| &aid.skill);
    for skill in aided.chain(&TABLES.weapon_skills).chain([&TABLES.unarmed_skill, &TABLES.scrapping_skill]) {
        assert!(TABLES.usual_stat(skill).is_some(), "{skill}");
    }
    assert!(TABLES.supplies.contains_key(&TABLES.ration));
    for area in [1, 2, 3].map(|tier| TABLES.area(tier.into())) {
        assert!(TABLES.supplies.contains_key(&area.poor_find));
        assert!(
            area.horrors.iter().all(|name| Embers::commands()
                .ready_made
                .foes
                .iter()
                .any(|foe| foe.name == *name))
        );
    }
}

#[test]
fn a_pool_is_any_stat_plus_any_skill() {
    with_ash(
        "check Ash wits survival @ 6 6 6 6
         check Ash survival @ 6 6 6 6 6
         check Ash stamina lore @ 6 6
         check Ash stamina dice=-5 @ 6
         ! check Ash stamina strength # strength is a stat
         ! check Ash survival stamina # stamina is a stat
         ! check Ash survival lore # survival is a skill
         ! check Ash physical # No stat or skill is called",
    );
}

#[test]
fn ranges_refuse_and_budgets_warn() {
    let mut campaign = with_ash(
        "! add Bo wits=0 # wits must be 1 to 5\n! add Bo lore=6 # lore must be 0 to 5\n! set Ash wits 0 # wits must be 1 to 5\n! add Bo dc=7 # only for a foe",
    );
    assert!(campaign.refusal("add Bo strength=6").to_string().contains("1 to 5"));
    assert!(campaign.refusal("check Ash wits vs 0").to_string().contains("1 to 10"));
    let said = campaign.said("add Bo strength=5 dexterity=4 stamina=4 lore=4 melee=4 brawl=4");
    for warning in ["1 stat point over", "2 skill points over", "above 4 in strength"] {
        assert!(said.contains(warning), "{said}");
    }
}

#[test]
fn creation_has_nine_stat_points_ten_skill_points_and_a_cap_of_four() {
    let mut campaign = with_ash(
        "add Bo
         ? Bo stat-points = 9
         ? Bo skill-points = 10
         build Bo wits wits wits lore
         ? Bo wits = 4
         ? Bo skill-points = 9
         ! build Bo wits # Nothing starts above 4
         *3 build Bo guile resolve",
    );
    assert!(matches!(campaign.refusal("build Bo strength"), Stop::Rule(why) if why.contains("points left")));
}

#[test]
fn the_ready_made_scrappers_spend_their_budgets_exactly() {
    for hero in &Embers::commands().ready_made.heroes {
        assert_eq!(
            with_ash("").said(&format!("add Bo {}", hero.add)),
            "Bo: joins the party\n",
            "{}",
            hero.name
        );
    }
}

#[test]
fn a_point_costs_three_or_two_times_the_new_rating_up_to_five() {
    with_ash(
        "award 8
         ! buy Ash stamina # costs 9 XP
         buy Ash survival
         ? Ash survival = 4
         ? Ash xp = 0
         award Ash 20
         hurt Ash stamina
         buy Ash stamina
         ? Ash max-stamina = 3
         ? Ash stamina = 2
         buy Ash survival
         ? Ash xp = 1
         ! force buy Ash survival # no rating goes higher",
    );
}

#[test]
fn cards_classes_flashbacks_and_hit_points_are_left_out() {
    with_ash(
        "! add Bo class=scout # no option class=\n! get Ash hp # No field of a character\n! flashback Ash # No command is called\n! draw Ash # No command is called",
    );
}
