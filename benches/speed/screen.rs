//! Keys and frames. A frame is drawn, compared with the last and turned into escape codes, which
//! are then thrown away.

use std::fs::{self, File};
use std::io::{self, Sink, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use crossterm::event::KeyCode;
use firebox::bench::{Sitting, Tried};
use ratatui::backend::CrosstermBackend;
use ratatui::layout::Rect;
use ratatui::widgets::{Block, Paragraph};
use ratatui::{Terminal, TerminalOptions, Viewport};

use crate::campaigns::{SCRIPTS, Script};
use crate::clock::Samples;

pub const UNDO: KeyCode = KeyCode::Char('u');

type Screen = Terminal<CrosstermBackend<Sink>>;

fn screen() -> Tried<Screen> {
    screen_of(80, 24)
}

pub fn screen_of(columns: u16, rows: u16) -> Tried<Screen> {
    let options = TerminalOptions { viewport: Viewport::Fixed(Rect::new(0, 0, columns, rows)) };
    Ok(Terminal::with_options(CrosstermBackend::new(io::sink()), options)?)
}

/// Someone at the table, with a copy of a campaign.
pub struct Player {
    pub sitting: Sitting,
    screen: Screen,
    path: PathBuf,
}

/// What came of some keys.
pub struct Pressed {
    pub to_frame: Duration,
    /// Until the frame with the odds, if the first had them on their way.
    pub to_odds: Option<Duration>,
    pub is_saved: bool,
}

impl Player {
    pub fn at(folder: &Path, save: &Path) -> Tried<Self> {
        let home = tempfile::tempdir_in(folder)?.keep();
        let path = home.join("played.ron");
        fs::copy(save, &path)?;
        Ok(Self { sitting: Sitting::new(&home, Some(&path))?, screen: screen()?, path })
    }

    fn new(folder: &Path, script: &Script, entries: usize) -> Tried<Self> {
        let mut player = Self::at(folder, &script.save(folder, entries)?)?;
        // The first write after opening takes a backup.
        player.saving(&[script.key, UNDO])?;
        Ok(player)
    }

    /// Some keys and then a frame. It waits for any odds, lest their work slow what is timed next.
    pub fn keys(&mut self, keys: &[KeyCode]) -> Tried<Pressed> {
        let (before, start) = (self.path.metadata()?.len(), Instant::now());
        keys.iter().for_each(|key| self.sitting.press(*key));
        let mut frame = self.screen.draw(|frame| self.sitting.draw(frame))?;
        let (to_frame, mut to_odds) = (start.elapsed(), None);
        while Sitting::awaits_odds(frame.buffer) {
            self.sitting.wait()?;
            frame = self.screen.draw(|frame| self.sitting.draw(frame))?;
            to_odds = Some(start.elapsed());
        }
        Ok(Pressed { to_frame, to_odds, is_saved: self.path.metadata()?.len() != before })
    }

    /// Keys that saved nothing would be timed as very quick.
    fn saving(&mut self, keys: &[KeyCode]) -> Tried<Pressed> {
        let pressed = self.keys(keys)?;
        if pressed.is_saved { Ok(pressed) } else { Err(format!("{keys:?} saved nothing").into()) }
    }
}

/// Keys that saved, each beside the least that one must do: a synced append and a bare frame.
pub struct Race {
    bare: Screen,
    file: File,
    floor: Samples,
    pub ours: Samples,
    to_odds: Samples,
}

impl Race {
    pub fn new(folder: &Path) -> Tried<Self> {
        let [floor, ours, to_odds] = Default::default();
        Ok(Self { bare: screen()?, file: File::create(folder.join("appended"))?, floor, ours, to_odds })
    }

    pub fn add(&mut self, pressed: &Pressed) -> Tried<()> {
        self.ours.add(pressed.to_frame);
        pressed.to_odds.into_iter().for_each(|time| self.to_odds.add(time));
        self.floor.time(|| {
            self.file.write_all(&[b'x'; 300])?;
            self.file.sync_data()?;
            let text = Paragraph::new(format!("Key {}", self.ours.count())).block(Block::bordered());
            Ok(self.bare.draw(|frame| frame.render_widget(text, frame.area())).map(drop)?)
        })
    }

    pub fn report(&mut self, game: &str) {
        for percent in [50, 99] {
            let (ours, floor) = (self.ours.percentile(percent), self.floor.percentile(percent));
            println!("{game} p{percent}: {ours:.3} ms, bare {floor:.3} ms, ratio {:.2}", ours / floor);
        }
        report("to the odds that follow in a second frame", &mut self.to_odds);
    }
}

pub fn report(what: &str, samples: &mut Samples) {
    let (count, median, slow) = (samples.count(), samples.percentile(50), samples.percentile(99));
    if count > 0 {
        println!("  {what}, {count} keys: p50 {median:.3} ms, p99 {slow:.3} ms");
    }
}

pub fn keys(folder: &Path) -> Tried<()> {
    for script in &SCRIPTS {
        let (mut player, mut race) = (Player::new(folder, script, 500)?, Race::new(folder)?);
        for key in [[script.key; 4], [UNDO; 4]].concat().into_iter().cycle().take(4_000) {
            race.add(&player.saving(&[key])?)?;
        }
        race.report(script.game);
    }
    Ok(())
}

pub fn length(folder: &Path) -> Tried<()> {
    for script in &SCRIPTS {
        let (mut long, mut short) = (Player::new(folder, script, 50_000)?, Player::new(folder, script, 500)?);
        let (mut at_length, mut baseline) = (Samples::default(), Samples::default());
        // Few enough that the short campaign stays short: an undo is an entry too.
        for _ in 0..200 {
            at_length.add(long.saving(&[script.key, UNDO])?.to_frame);
            baseline.add(short.saving(&[script.key, UNDO])?.to_frame);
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
