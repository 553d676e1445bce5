//! What the map shows before and after a roll. tests/scenarios/chronicles-map.txt has its rules.

use itertools::Itertools;

use super::{assert_has, pair, state_after};
use crate::campaign::testing::TestCampaign;
use crate::dice::Seed;
use crate::engine::bots::{ForecastDice, Tactics};
use crate::engine::{Action, Audience, Common, Game, Id, Play};
use crate::geometry::Rectangle;

/// Ada is west of the Guard, and it is her turn.
fn facing_off(script: &str) -> TestCampaign {
    pair(&format!("add Bram\n map new 30 9\n put Ada D5\n put Guard E5\n put Bram A1\n fight\n{script}"))
}

fn active(campaign: &TestCampaign) -> Id {
    campaign.view().active.unwrap()
}

#[test]
fn each_modifier_is_named_in_the_odds_and_in_the_arithmetic() {
    let cases = [
        ("put Bram F5", "flanking: piercing +1", "1 piercing + 1 flanking"),
        ("face Guard east", "backstab: piercing +1", "1 piercing + 1 backstab"),
        ("put Bram F5\n face Guard east", "flanking, backstab: piercing +1", "+ 1 flanking, backstab"),
        ("map light dark", "dark: piercing -1", "1 piercing - 1 dark"),
        ("put Guard F5\n paint partial-cover E5", "partial cover: damage -2", "9 hit - 2 partial cover"),
        ("put Guard F5\n paint heavy-cover E5", "heavy cover: damage -4", "9 hit - 4 heavy cover"),
    ];
    for (script, before, after) in cases {
        let mut campaign = facing_off(script);
        assert_eq!(campaign.odds("attack Guard with lunge").modifiers, [before]);
        assert_has(campaign.said("attack Guard with lunge @ 4 4"), after);
    }
}

#[test]
fn a_hidden_ally_gives_no_flank() {
    assert_eq!(facing_off("put Bram F5\n hide Bram").odds("attack Guard").modifiers, [""; 0]);
}

#[test]
fn the_odds_allow_for_a_prepared_blow_that_comes_first() {
    // Ada's 1d8+1, less 1, fells a Guard of 5 HP on 5 to 8. His own, less 1, has a mean of 4.5.
    let mut campaign = facing_off("prepare cut\n pass\n set Guard hp 5");
    let odds = campaign.odds("attack Ada");
    assert_eq!(odds.modifiers, ["Ada's prepared short sword cut strikes first"]);
    assert!((odds.spreads[0].mean() - 0.5 * 4.5).abs() < 1e-9);
    campaign.play("put Guard J5");
    let trace = campaign.0.trace(&campaign.0.parse("move to E5").unwrap());
    let provoked = trace.provoked.iter().map(|it| format!("{} at {}", it.name, it.at)).collect_vec();
    assert_eq!(provoked, ["prepared short sword cut at E5"]);
    campaign.play("hide Ada");
    assert!(campaign.0.trace(&campaign.0.parse("move to E5").unwrap()).provoked.is_empty());
}

#[test]
fn the_odds_of_a_sneak_say_where_it_is_spotted() {
    let campaign = pair("map new 30 9\n put Ada A5\n put Guard P5 facing=west\n fight ambush");
    assert!(campaign.chance("move to C5 sneak", "spotted") < 1e-9);
    assert!(campaign.chance("move to F5 sneak", "spotted") > 1.0 - 1e-9);
    assert_eq!(campaign.odds("move to F5 sneak").modifiers, ["seen by Guard at D5"]);
}

#[test]
fn a_hidden_foe_spots_nobody_and_is_not_given_away() {
    pair(
        "map new 9 9\n put Ada A5\n put Guard E5 facing=west\n hide Guard\n fight ambush\n move to D5
         pass\n pass\n ? Ada cover = unseen\n ? Guard hidden = yes",
    );
}

#[test]
fn a_foes_trap_is_not_on_the_players_map_or_in_their_log() {
    let campaign = facing_off("give Guard jaw-trap\n pass\n do arm-trap at F6");
    let story = campaign.0.story(Audience::Players, None).unwrap();
    assert!(!format!("{story:?}").contains("F6"));
}

#[test]
fn each_ap_is_a_band_of_the_gaits_metres() {
    let mut campaign = facing_off("spend 1");
    let bands = |campaign: &TestCampaign, gait| {
        let bands = campaign.0.reachable(active(campaign), gait).unwrap().bands;
        bands.iter().map(|(band, _)| format!("{} {}", band.price, band.up_to.0 / 2)).join(", ")
    };
    assert_eq!(bands(&campaign, None), "1 AP 6, 2 AP 12, 3 AP 18");
    assert_eq!(bands(&campaign, Some("sneak")), "1 AP 3, 2 AP 6, 3 AP 9");
    assert_eq!(bands(&campaign, Some("jump")), "1 AP 4");
    campaign.play("set Ada stamina -41");
    assert_eq!(bands(&campaign, None), "1 AP 3, 2 AP 6, 3 AP 9");
    campaign.play("condition Ada Entangled");
    assert_eq!(bands(&campaign, None), "");
}

#[test]
fn a_jump_reaches_across_a_pit_and_not_round_a_wall() {
    let campaign = facing_off("paint pit A4:AD4\n paint wall C6:E6\n paint height 5 B5");
    let reach = campaign.0.reachable(active(&campaign), Some("jump")).unwrap().bands.remove(0).1;
    assert!(reach.contains("D1".parse().unwrap()) && !reach.contains("D7".parse().unwrap()));
    for cell in "A1:I9".parse::<Rectangle>().unwrap().cells() {
        let refusal = campaign.0.trace(&campaign.0.parse(&format!("move to {cell} jump")).unwrap()).refusal;
        assert_eq!(reach.contains(cell), refusal.is_none(), "{cell}: {refusal:?}");
    }
}

#[test]
fn the_quick_odds_of_every_aim_are_the_rules_own() {
    let setting = "set Ada spellcasting 3\n learn Ada ember fireball\n potential fire 3\n equip Ada spear
        give Ada throwing-knife\n add Wolf npc max-hp=6 magic-reduction=-2\n put Wolf G7\n paint heavy-cover F6
        add Far npc\n put Far AD1\n put Bram F5\n damage Guard 20\n set Bram hp -22";
    for more in ["", "map light dark", "spend 3", "lurk Ada"] {
        let campaign = facing_off(&format!("{setting}\n{more}"));
        let ada = active(&campaign);
        for aim in campaign.0.aims(ada) {
            for prospect in campaign.0.prospects(ada, &aim, None).unwrap() {
                let draft = campaign.0.aimed_at_someone(&aim.draft, prospect.id).unwrap();
                let [quick, full] = [prospect.odds, campaign.0.foresee(&draft)]
                    .map(|odds| odds.map(|odds| odds.map(|odds| odds.in_full())));
                assert_eq!(quick, full, "`{}` after `{more}`", campaign.0.line(&draft));
            }
        }
    }
}

#[test]
fn enter_closes_in_and_then_attacks() {
    let mut campaign = facing_off("put Guard N5");
    let offer = |campaign: &TestCampaign| {
        let (Action::Run(draft) | Action::Form(draft)) = &campaign.view().prompt.choices[0].action;
        campaign.0.line(draft)
    };
    assert_eq!(offer(&campaign), "move to M5 run by=Ada");
    campaign.play("move to M5");
    assert_eq!(offer(&campaign), "attack Guard");
}

#[test]
fn bots_decide_a_fight_on_a_map() {
    let start = state_after(
        "hero Bram Vesna Wren Isaude Odo\n foe Guard count=3\n foe Pyromancer\n foe Bear\n potential fire 4
         map generate ruin 30 20 seed=2\n map start\n fight ambush",
    );
    for run in 0..3 {
        let (mut game, mut common, mut dice) =
            (start.clone(), Common::default(), ForecastDice::new(Seed(0), run));
        let play = &mut Play::new(&mut common, &mut dice);
        let is_decided = (0..1500).any(|_| {
            game.play_on(play).unwrap();
            game.settle(play).unwrap();
            game.ending().is_some()
        });
        assert!(is_decided, "run {run} was never decided");
    }
}
