//! A marker is planted in each kind of secret, and looked for in all that the players are given.

use std::fs;
use std::path::Path;

use itertools::Itertools;

use crate::campaign::testing::TestCampaign;
use crate::engine::Audience;
use crate::engine::command::quoted;
use crate::games::GameId;
use crate::save::Disk;

/// The name and text of each file, at any depth.
fn written(path: &Path) -> String {
    let inside = match fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| written(&entry.unwrap().path())).join("\n"),
        Err(_) => fs::read_to_string(path).unwrap(),
    };
    format!("{}\n{inside}", path.file_name().unwrap().display())
}

/// `exports` are lines that write a file, each with `FILE` for it. `seen` must get through.
fn keeps_its_markers(game: GameId, script: &str, exports: &[&str], seen: &[&str]) {
    let (mut campaign, folder) = (TestCampaign::after(game, script), tempfile::tempdir().unwrap());
    campaign.0.connect(Disk::beside(&folder.path().join("a.ron")));
    for (number, line) in
        ["export-notebook FILE players", "export-sheets FILE"].iter().chain(exports).enumerate()
    {
        campaign.said(&line.replace("FILE", &quoted(folder.path().join(number.to_string()).display())));
    }
    // `watch` and `z` draw this and nothing else.
    let screen = format!("{:?}", campaign.0.story(Audience::Players, Some(usize::MAX)).unwrap());
    // Its last part is for the GM.
    let recap = campaign.0.previously().split("# Owed and open").take(1).join("");
    let given =
        [screen, recap, written(folder.path()), campaign.exports(Audience::Players).join("\n")].join("\n");
    let around = |at: usize| given[at..].chars().take(60).collect::<String>();
    assert_eq!(
        given.match_indices("Hush").map(|(at, _)| around(at)).unique().collect_vec(),
        [""; 0],
        "{game}"
    );
    seen.iter().for_each(|words| assert!(given.contains(words), "{game}: {words}"));
    assert!(campaign.exports(Audience::Gm).iter().all(|export| export.contains("Hush")));
}

#[test]
fn in_notes_links_and_tables() {
    let seen = ["Warm.", "the miller", "a stranger", "Dust", "the tale", "Fog.", "door"];
    keeps_its_markers(GameId::Orcs, include_str!("markers/notes.txt"), &["export-handout Inn FILE"], &seen);
}

#[test]
fn on_a_map_that_the_program_plays() {
    // In Cinders walls stop no attack, and an attack gives a foe away.
    for game in [GameId::Chronicles, GameId::Ashfall] {
        keeps_its_markers(game, include_str!("markers/map.txt"), &[], &["Spikes", "Rat", "<svg"]);
    }
}

#[test]
fn in_the_story_of_a_run() {
    let script = "solo\ntable write Hush1 secret=yes Hush2\ntable write Omen A crow %%Hush3%% [[Hush1]]
        roll-table Omen\noracle table=Hush1 Is it?\noracle table=Omen Is it?";
    keeps_its_markers(GameId::Engines, script, &["story FILE"], &["A crow"]);
}
