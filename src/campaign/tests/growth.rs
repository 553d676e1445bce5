//! A fact holds what changed, so a save grows in step with the work done.

use crate::campaign::testing::TestCampaign;
use crate::games::GameId;

fn bytes(game: GameId, line: &str, times: usize) -> usize {
    let mut campaign = TestCampaign::after(game, "add Ana player=Kim");
    (0..times).for_each(|number| campaign.play(&line.replace('%', &format!("{number:04}"))));
    campaign.0.written().unwrap().iter().map(String::len).sum()
}

#[test]
fn ten_times_the_work_is_about_ten_times_the_bytes() {
    let cases = [
        (GameId::Orcs, "scene add One note Line %"),
        (GameId::Orcs, "scene add Scene% note A line"),
        (GameId::Orcs, "journal write Page% Some words"),
        (GameId::Orcs, "clock start Clock% 4"),
        (GameId::Orcs, "name-roll Roll% 2d6"),
        (GameId::Orcs, "add Orc% npc"),
        (GameId::Orcs, "condition Ana marked%"),
        (GameId::Chronicles, "new item tonic% heals=1d4\ngive Ana tonic%"),
        (GameId::Chronicles, "discover Kim Secret %"),
    ];
    for (game, line) in cases {
        let (few, many) = (bytes(game, line, 15), bytes(game, line, 150));
        assert!(many < 11 * few, "`{line}`: {few} bytes, then {many}");
    }
}
