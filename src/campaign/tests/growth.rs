//! A fact holds what changed, so a save grows in step with the work done.

use itertools::Itertools;

use crate::campaign::testing::TestCampaign;
use crate::games::GameId;
use crate::geometry::Cell;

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

#[test]
fn a_move_adds_well_under_a_kilobyte_whatever_the_size_of_the_map() {
    let pillars =
        (80..120).step_by(5).flat_map(|y| (80..120).step_by(5).map(move |x| Cell::new(x + y % 3, y)));
    let pillars = pillars.map(|cell| format!(" {cell}")).collect::<String>();
    for (game, ground) in
        [GameId::Chronicles, GameId::Ashfall].into_iter().cartesian_product(["A1", &pillars])
    {
        let script =
            format!("add Ana\nadd Rat npc\nmap new 200 200\npaint wall {ground}\nput Ana CU99\nput Rat A9");
        let mut campaign = TestCampaign::after(game, &format!("{script}\nfight Ana Rat"));
        assert!(campaign.0.written().unwrap()[2].len() < 600, "{game}: a new map");
        for cell in ["DA99", "DA105"] {
            campaign.play(&format!("move to {cell}"));
            let entry = campaign.0.written().unwrap().pop().unwrap();
            assert!(entry.contains("seen") && entry.len() < 800, "{game}, {} bytes: {entry}", entry.len());
        }
    }
}

#[test]
fn painting_records_only_the_cells_that_changed() {
    let script = "map generate cave 200 200 seed=1\npaint rough A1:GR100\npaint water C3";
    let mut campaign = TestCampaign::after(GameId::Orcs, script);
    campaign.play("paint rough A1:GR100");
    let entry = campaign.0.written().unwrap().pop().unwrap();
    assert!(entry.contains("Painted(\"C3=~>,\")") && entry.len() < 400, "{entry}");
}
