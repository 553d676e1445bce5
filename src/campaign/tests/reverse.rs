//! `reverse` leaves a campaign as if the entry had never been made.

use strum::VariantArray;

use crate::campaign::testing::{Player, TestCampaign, header};
use crate::campaign::{Campaign, Log};
use crate::engine::{DiceSupply, Game};
use crate::games::{GameId, WithGame};

const TWELVE_HP: &str = "add Ana max-hp=12\ndamage Ana 5\ndamage Ana 9\n? Ana hp = 0";

#[test]
fn damage_that_was_cut_short_by_the_last_hit_point_counts_in_full() {
    let mut campaign = TestCampaign::after(GameId::Ashfall, TWELVE_HP);
    let told = campaign.said("reverse 2");
    assert!(told.contains("hp 0 → 3") && !told.contains("cannot stand"), "{told}");
    campaign.play("? Ana hp = 3\n? Ana status = up\nundo\n? Ana hp = 0");
}

#[test]
fn healing_that_was_cut_short_and_a_later_override_stand() {
    let hurt = "add Ana max-hp=12\ndamage Ana 5\n";
    TestCampaign::after(
        GameId::Chronicles,
        &format!("{hurt}heal Ana 9\ndamage Ana 2\nreverse 2\n? Ana hp = 10"),
    );
    TestCampaign::after(GameId::Chronicles, &format!("{hurt}set Ana hp 4\nreverse 2\n? Ana hp = 4"));
}

#[test]
fn reversals_add_up_in_any_order_and_can_be_reversed() {
    let mut campaign = TestCampaign::after(GameId::Ashfall, TWELVE_HP);
    campaign.play("reverse 3\n? Ana hp = 7\nreverse 2\n? Ana hp = 12\n! reverse 2 # reversed already");
    campaign.play("reverse 4\n? Ana hp = 3\nreverse 3\n? Ana hp = 12");
    campaign.play("note Dawn\n! reverse 8 # left nothing\n! reverse 9 # no entry 9");
}

#[test]
fn an_entry_that_cannot_stand_is_named() {
    let script = "add Ana max-hp=30\nnew item tonic heals=1d4\nset Ana hp 1\ngive Ana tonic\nnote Later\nuse tonic @ 3";
    let mut campaign = TestCampaign::after(GameId::Chronicles, script);
    let told = campaign.said("reverse 4");
    assert!(told.contains("Entry 6, `use tonic @ 3`, cannot stand") && !told.contains("Entry 5"), "{told}");
    campaign.play("? Ana hp = 4\n? Ana tonic = 0\nreverse 6\n? Ana hp = 1");
}

#[test]
fn later_entries_keep_their_characters() {
    let script = "add Gorm max-hp=9\nadd Gormak max-hp=9\nset Gorm name Bok\ndamage Bok 2\nscene add Trap damage Bok 3";
    TestCampaign::after(GameId::Chronicles, script)
        .play("reverse 3\n? Gorm hp = 7\nscene start Trap\n? Gorm hp = 4\n? Gormak hp = 9");

    let mut campaign =
        TestCampaign::after(GameId::Chronicles, "add Gorm\nadd Gormak max-hp=9\ndamage Gorm 2");
    assert!(campaign.said("reverse 1").contains("Entry 3, `damage Gorm 2`, cannot stand"));
    campaign.play("? Gormak hp = 9");
}

#[test]
fn later_rolls_keep_their_faces_and_the_dice_go_on() {
    let script = "add Ana max-hp=30\nnew item tonic heals=1d20\ngive Ana tonic\nset Ana hp 5\ndamage Ana 4\nuse tonic\nreplace 7";
    let [mut reversed, mut plain] = [(); 2].map(|()| TestCampaign::after(GameId::Chronicles, script));
    reversed.play("reverse 5\n? Ana hp = 12");
    assert_eq!(reversed.said("roll 9d20"), plain.said("roll 9d20"));
    assert!(reversed.0.audit().unwrap().forged.is_empty());
    plain.play("reverse 6\n? Ana hp = 1\n? Ana tonic = 1");
}

#[test]
fn a_blow_never_passes_to_whoever_would_have_had_the_turn() {
    let script = "add Ana\nadd Bo\nadd Rat npc max-hp=99\nfight Ana Bo Rat\nnext\nattack Rat\nnext";
    let mut campaign = TestCampaign::after(GameId::Ashfall, script);
    let before = ["get Ana attacks-made", "get Rat hp", "get turn"].map(|line| campaign.said(line));
    assert!(campaign.said("reverse 5").contains("Entry 6, `attack Rat`, cannot stand"));
    assert_eq!(["get Ana attacks-made", "get Rat hp", "get turn"].map(|line| campaign.said(line)), before);
}

/// The expected state is that of a second campaign, in which the entry was never made.
#[test]
fn an_entry_that_nothing_depends_on_leaves_no_trace_in_any_game() {
    struct Compare(GameId);
    impl WithGame for Compare {
        type Output = ();

        fn with<G: Game>(self) {
            let [mut with, mut without] = [(); 2].map(|()| Log::<G>::new(header(self.0, 5)));
            let run = |log: &mut Log<G>, line: &str| {
                let report =
                    log.run(&line.into(), DiceSupply::Program, Default::default(), &mut |_, _| Ok(()));
                format!("{:?}", report.unwrap())
            };
            let mut player = Player::new(5);
            run(&mut with, "clock start Doom 4");
            for _ in 0..150 {
                let line = without.line(&player.next_move(&without));
                [&mut with, &mut without].into_iter().for_each(|log| drop(run(log, &line)));
            }
            let told = run(&mut with, "reverse 1");
            assert!(!told.contains("cannot stand"), "{}: {told}", self.0);
            with.state.common.reversed.clear();
            assert!(with.state == without.state, "{}", self.0);
        }
    }
    GameId::VARIANTS.iter().for_each(|game| game.dispatch(Compare(*game)));
}

#[test]
fn a_foe_whose_death_is_reversed_is_not_cleared_away_by_the_next_fight() {
    let script = "add Ana\nadd Rat npc max-hp=9\nfight Ana Rat\ndamage Rat 50\nend\nadd Wolf npc\nfight";
    TestCampaign::after(GameId::Ashfall, script).play("reverse 4\n? Rat hp = 9");
}

#[test]
fn a_foes_arrival_does_not_depend_on_who_would_have_met_it() {
    let told = TestCampaign::after(GameId::Embers, "add Ana\nfoe Ghoul").said("reverse 1");
    assert!(!told.contains("cannot stand"), "{told}");
}
