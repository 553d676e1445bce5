//! Keys with everything in: four against six on a map, and a notebook of 2,000 pages. A round is
//! played as the screen offers it, and undone a key at a time, over and over.

use std::collections::BTreeMap;
use std::path::Path;

use crossterm::event::KeyCode;
use firebox::bench::{Played, Tried, run_in};

use crate::clock::Samples;
use crate::notebook::write_vault;
use crate::screen::{Player, Race, UNDO, report};

const PAGES: usize = 2_000;
const SAVED_KEYS: usize = 4_000;
const FIGHTERS: usize = 10;
/// Enter aims, attacks, moves or answers, whichever is due.
const A_TURN: [KeyCode; 6] =
    [KeyCode::Enter, KeyCode::Enter, KeyCode::Enter, KeyCode::Enter, KeyCode::Esc, KeyCode::Char('n')];

const FIGHTS: [(&str, &str); 2] = [
    ("ashfall", include_str!("../encounters/ashfall-book.txt")),
    ("chronicles", include_str!("../encounters/chronicles-map.txt")),
];

/// A round into the fight, so that the sides have met.
fn begun(folder: &Path, game: &str, script: &str) -> Tried<Player> {
    let (path, vault) = (folder.join(format!("{game}-fight.ron")), folder.join("vault"));
    Played::after(game, &[])?.write(&path)?;
    write_vault(&vault, PAGES)?;
    let import = format!("import \"{}\"", vault.display());
    let lines: Vec<&str> = script.lines().chain(["auto"; FIGHTERS + 1]).chain([import.as_str()]).collect();
    lines.into_iter().try_for_each(|line| run_in(&path, line))?;
    Player::at(folder, &path)
}

fn latest(player: &Player) -> Tried<(usize, &str)> {
    Ok(player.sitting.latest().ok_or("the table has been left")?)
}

pub fn fights(folder: &Path) -> Tried<()> {
    for (game, script) in FIGHTS {
        let (mut player, mut race) = (begun(folder, game, script)?, Race::new(folder)?);
        let (start, mut kinds) = (latest(&player)?.0, BTreeMap::<String, Samples>::new());
        while race.ours.count() < SAVED_KEYS {
            let mut round = A_TURN.repeat(FIGHTERS).into_iter();
            while let Some(key) = round.next().or((latest(&player)?.0 > start).then_some(UNDO)) {
                let pressed = player.keys(&[key])?;
                let kind = match (pressed.is_saved, key) {
                    (true, UNDO) => "undo",
                    (true, _) => latest(&player)?.1.split(' ').next().unwrap_or_default(),
                    (false, UNDO) => return Err("an undo was refused".into()),
                    (false, KeyCode::Enter) => "(Enter that only opens something)",
                    (false, _) => continue,
                };
                kinds.entry(kind.to_owned()).or_default().add(pressed.to_frame);
                if pressed.is_saved {
                    race.add(&pressed)?;
                }
            }
            if let Some(lacking) = ["attack", "next"].iter().find(|kind| !kinds.contains_key(**kind)) {
                return Err(format!("{game}: a round was played with no `{lacking}`").into());
            }
        }
        race.report(game);
        kinds.iter_mut().for_each(|(kind, samples)| report(kind, samples));
    }
    Ok(())
}
