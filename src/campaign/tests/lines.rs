//! Any text at all, as a command.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use strum::VariantArray;

use crate::campaign::testing::TestCampaign;
use crate::engine::text::is_control;
use crate::games::GameId;

fn rest_of_a_line() -> impl Strategy<Value = String> {
    prop_oneof![
        1 => any::<String>(),
        4 => "(Ana|by=|vs|npc|-?[0-9]{1,20}|[0-9]d[0-9]|[ =@#\"“”'\\\\$,]| | |é|火|\u{1b}|\u{202e}){0,8}",
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]
    #[test]
    fn a_line_is_done_or_refused_in_words(game in select(GameId::VARIANTS), verb: Index, rest in rest_of_a_line()) {
        let mut campaign = TestCampaign::after(game, "add Ana");
        let line = format!("{} {rest}", verb.get(&campaign.0.usages()).name);
        let before = campaign.0.written().unwrap();
        if let Err(stop) = campaign.run(&line) {
            prop_assert!(!stop.to_string().is_empty());
            prop_assert_eq!(campaign.0.written().unwrap(), before);
        }
        prop_assert!(!campaign.shown().contains(|letter| letter != '\n' && is_control(letter)));
    }
}

#[test]
fn several_heroes_each_take_a_player_from_a_list() {
    let mut campaign = TestCampaign::after(GameId::Orcs, "hero Gorza Snikkit Vashti player=\"Kim, Sam\"");
    campaign.play("? Gorza player = Kim\n? Snikkit player = Sam\n? Vashti player = none");
    campaign.play("undo\nhero Gorza Snikkit player=Kim\n? Snikkit player = Kim");
}
