//! Keys and frames. A frame is drawn, compared with the last and turned into escape codes, which
//! are then thrown away.

use std::fs::{self, File};
use std::io::{self, Sink, Write};
use std::path::{Path, PathBuf};

use crossterm::event::KeyCode;
use firebox::bench::{Sitting, Tried};
use ratatui::backend::CrosstermBackend;
use ratatui::layout::Rect;
use ratatui::widgets::{Block, Paragraph};
use ratatui::{Terminal, TerminalOptions, Viewport};

use crate::campaigns::{SCRIPTS, Script};
use crate::clock::Samples;

const UNDO: KeyCode = KeyCode::Char('u');

type Screen = Terminal<CrosstermBackend<Sink>>;

fn screen() -> Tried<Screen> {
    screen_of(80, 24)
}

pub fn screen_of(columns: u16, rows: u16) -> Tried<Screen> {
    let options = TerminalOptions { viewport: Viewport::Fixed(Rect::new(0, 0, columns, rows)) };
    Ok(Terminal::with_options(CrosstermBackend::new(io::sink()), options)?)
}

/// Someone at the table, with a copy of a campaign.
struct Player {
    sitting: Sitting,
    screen: Screen,
    path: PathBuf,
}

impl Player {
    fn new(folder: &Path, script: &Script, entries: usize) -> Tried<Self> {
        let home = tempfile::tempdir_in(folder)?.keep();
        let path = home.join("played.ron");
        fs::copy(script.save(folder, entries)?, &path)?;
        let mut player = Self { sitting: Sitting::new(&home, Some(&path))?, screen: screen()?, path };
        // The first write after opening takes a backup.
        player.keys(&[script.key, UNDO], &mut Samples::default())?;
        Ok(player)
    }

    /// Times some keys and then a frame. Keys that saved nothing would be timed as very quick.
    fn keys(&mut self, keys: &[KeyCode], samples: &mut Samples) -> Tried<()> {
        let before = self.path.metadata()?.len();
        samples.time(|| {
            keys.iter().for_each(|key| self.sitting.press(*key));
            Ok(self.screen.draw(|frame| self.sitting.draw(frame)).map(drop)?)
        })?;
        if self.path.metadata()?.len() == before {
            return Err(format!("{keys:?} saved nothing").into());
        }
        Ok(())
    }
}

pub fn keys(folder: &Path) -> Tried<()> {
    for script in &SCRIPTS {
        let mut player = Player::new(folder, script, 500)?;
        let (mut bare, mut file) = (screen()?, File::create(folder.join("appended"))?);
        let (mut ours, mut baseline) = (Samples::default(), Samples::default());
        let keys = [[script.key; 4], [UNDO; 4]].concat().into_iter().cycle();
        for (count, key) in keys.take(4_000).enumerate() {
            player.keys(&[key], &mut ours)?;
            baseline.time(|| {
                file.write_all(&[b'x'; 300])?;
                file.sync_data()?;
                let text = Paragraph::new(format!("Key {count}")).block(Block::bordered());
                Ok(bare.draw(|frame| frame.render_widget(text, frame.area())).map(drop)?)
            })?;
        }
        for percent in [50, 99] {
            let (ours, baseline) = (ours.percentile(percent), baseline.percentile(percent));
            let ratio = ours / baseline;
            println!("{} p{percent}: {ours:.3} ms, bare {baseline:.3} ms, ratio {ratio:.2}", script.game);
        }
    }
    Ok(())
}

pub fn length(folder: &Path) -> Tried<()> {
    for script in &SCRIPTS {
        let (mut long, mut short) = (Player::new(folder, script, 50_000)?, Player::new(folder, script, 500)?);
        let (mut at_length, mut baseline) = (Samples::default(), Samples::default());
        // Few enough that the short campaign stays short: an undo is an entry too.
        for _ in 0..200 {
            long.keys(&[script.key, UNDO], &mut at_length)?;
            short.keys(&[script.key, UNDO], &mut baseline)?;
        }
        let (long, short) = (at_length.percentile(50), baseline.percentile(50));
        println!("{}: {long:.3} ms at 50,000, {short:.3} ms at 500, ratio {:.2}", script.game, long / short);
    }
    Ok(())
}

pub fn home(folder: &Path) -> Tried<()> {
    let [script, _] = &SCRIPTS;
    let mut homes = Vec::new();
    for entries in [50_000, 1] {
        let (home, save) = (tempfile::tempdir_in(folder)?, script.save(folder, entries)?);
        (0..100).try_for_each(|number| fs::hard_link(&save, home.path().join(format!("{number}.ron"))))?;
        homes.push((entries, home, Samples::default()));
    }
    for _ in 0..50 {
        for (_, home, samples) in &mut homes {
            samples.time(|| {
                let mut sitting = Sitting::new(home.path(), None)?;
                Ok(screen()?.draw(|frame| sitting.draw(frame)).map(drop)?)
            })?;
        }
    }
    for (entries, _, samples) in &mut homes {
        println!("100 campaigns, {entries} or more entries each: {:.2} ms", samples.percentile(50));
    }
    Ok(())
}
