//! Zones, traps and smoke on the map. Vex is at C3, and the Raider, who has 40 HP, at D3.

use super::assert_says;
use super::effects::{ROOM, assert_refused, with};
use crate::campaign::testing::TestCampaign;
use crate::engine::Audience;

const SMOKE: &str =
    "[Use(range: 60, area: Burst(5), does: [Place(lasts: Minutes(1), inside: [Can(Obscured)])])]";
const MINE: &str = r#"[Use(range: 30, area: Cube(5), does: [Place(lasts: Cleared, once: true, enters: [Damage(5, "physical")])])]"#;
const WEB: &str =
    r#"[Use(range: 30, area: Cube(5), does: [Place(lasts: Cleared, moves: [Damage(1, "physical")])])]"#;

fn zones(campaign: &TestCampaign, audience: Audience) -> Vec<String> {
    let map = campaign.0.story(audience, Some(0)).unwrap().view.map.unwrap();
    map.zones.iter().map(ToString::to_string).collect()
}

/// The Raider has laid it at C5, and it is Vex's turn again.
fn laid_by_the_raider(effects: &str) -> TestCampaign {
    with(effects, &format!("{ROOM}\nput Raider F5\ngrant Raider Gift\nnext\nuse Gift at C5\nnext"))
}

#[test]
fn smoke_is_shown_described_and_kept_to_its_own_map() {
    let mut campaign = with(SMOKE, &format!("{ROOM}\nuse Gift at G3"));
    assert_eq!(zones(&campaign, Audience::Players), ["smoke at F2:H4 (Gift)"]);
    assert_says(&mut campaign, "map", "Smoke, \"Gift\", at F2 to H4.");
    assert_says(&mut campaign, "map Vex", "Smoke, \"Gift\", is 15 feet to the east, at F3.");
    campaign.play("put Raider G3");
    assert_says(&mut campaign, "map Vex", "at G3, in smoke, \"Gift\".");
    assert_refused(&mut campaign, "feature remove G3", "`dismiss` ends");
    campaign.play("paint wall E1:E20");
    assert!(zones(&campaign, Audience::Players).is_empty());
    campaign.play("map new 20 20");
    assert!(zones(&campaign, Audience::Gm).is_empty());
}

#[test]
fn a_foes_trap_is_secret_and_shapes_no_path_until_it_is_found() {
    let mut campaign = laid_by_the_raider(MINE);
    let crosses_it = |campaign: &TestCampaign| {
        let trace = campaign.0.trace(&campaign.0.parse("move to C7").unwrap());
        assert!(trace.zones.is_empty());
        trace.path.contains(&"C5".parse().unwrap())
    };
    assert_eq!(zones(&campaign, Audience::Gm), ["trap at C5 (Gift)"]);
    assert!(zones(&campaign, Audience::Players).is_empty() && crosses_it(&campaign));
    let story = campaign.0.story(Audience::Players, None).unwrap();
    assert!(!format!("{:?}", story.passages.iter().rev().take(2).collect::<Vec<_>>()).contains("Gift"));
    assert_says(&mut campaign, "feature reveal C5", "Found: trap at C5 (Gift)");
    assert!(zones(&campaign, Audience::Players).len() == 1 && !crosses_it(&campaign));
    assert_eq!(campaign.0.trace(&campaign.0.parse("move to C5").unwrap()).zones.len(), 1);
}

#[test]
fn a_trap_that_stays_is_found_by_walking_into_it() {
    let mut campaign = laid_by_the_raider(WEB);
    campaign.play("move to C5\n? Vex hp = 11");
    assert_eq!(zones(&campaign, Audience::Players), ["trap at C5 (Gift)"]);
}

#[test]
fn a_shove_onto_a_mine_sets_it_off() {
    let mut campaign = with(MINE, &format!("{ROOM}\nuse Gift at E3"));
    assert_eq!(zones(&campaign, Audience::Players), ["trap at E3 (Gift)"]);
    campaign.play("shove Raider @ 20 1\n? Raider at = E3\n? Raider hp = 35");
    assert!(zones(&campaign, Audience::Gm).is_empty());
}
