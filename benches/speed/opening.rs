//! The first frame of a long campaign, with its recap. Each opening has a process of its own, so that
//! nothing is warm but the system's copy of the file, and the peak of memory is that opening's alone.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use crossterm::event::KeyCode;
use firebox::bench::{Sitting, Tried, run_in};

use crate::campaigns::SCRIPTS;
use crate::clock::Samples;
use crate::screen::screen_of;

/// Names a folder for the second process to open the campaign in.
pub const HOME: &str = "FIREBOX_BENCH_HOME";
/// Set if it is to make a move there too.
const PLAYS: &str = "FIREBOX_BENCH_PLAYS";
const SAVE: &str = "played.ron";

/// Prints the milliseconds to the first frame, by the clock and on the core, those of the first move,
/// and the peak of memory in MB. The campaign is never closed, as after a kill.
pub fn sit_down(home: &Path) -> Tried<()> {
    let (mut screen, [mut by_the_clock, mut on_core, mut first_move]) =
        (screen_of(120, 36)?, <[Samples; 3]>::default());
    let first_frame = || {
        let mut sitting = Sitting::new(home, Some(&home.join(SAVE)))?;
        screen.draw(|frame| sitting.draw(frame))?;
        Ok(sitting)
    };
    let mut sitting = on_core.time_on_core(|| by_the_clock.time(first_frame))?;
    if std::env::var_os(PLAYS).is_some() {
        let before = home.join(SAVE).metadata()?.len();
        sitting.press(KeyCode::Esc);
        first_move.time(|| {
            sitting.press(KeyCode::Char('u'));
            Ok(())
        })?;
        if home.join(SAVE).metadata()?.len() == before {
            return Err("the move saved nothing".into());
        }
    }
    let status = fs::read_to_string("/proc/self/status")?;
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).ok_or("no VmHWM")?;
    let peak = peak.trim_end_matches("kB").trim().parse::<f64>()? * 1024.0 / 1e6;
    println!(
        "{} {} {} {peak}",
        by_the_clock.percentile(50),
        on_core.percentile(50),
        first_move.percentile(50)
    );
    std::process::exit(0)
}

/// The middle one of each of those figures.
fn medians(times: usize, home: &Path, plays: bool, prepare: impl Fn()) -> Tried<[f64; 4]> {
    let mut figures = [const { Vec::new() }; 4];
    for _ in 0..times {
        prepare();
        // A file that has only just been written is not known by its stamp.
        std::thread::sleep(Duration::from_millis(100));
        let mut second = Command::new(std::env::current_exe()?);
        let output = second.env(HOME, home).envs(plays.then_some((PLAYS, "yes"))).output()?;
        if !output.status.success() {
            return Err(String::from_utf8(output.stderr)?.into());
        }
        for (all, figure) in figures.iter_mut().zip(String::from_utf8(output.stdout)?.split_whitespace()) {
            all.push(figure.parse::<f64>()?);
        }
    }
    Ok(figures.map(|mut all| {
        all.sort_by(f64::total_cmp);
        all[all.len() / 2]
    }))
}

pub fn opening(folder: &Path) -> Tried<()> {
    for script in &SCRIPTS {
        for (entries, parses) in [(5_000, 3), (50_000, 3), (500_000, 1)] {
            let home = tempfile::tempdir_in(folder)?;
            let (home, path) = (home.path(), home.path().join(SAVE));
            let size = fs::copy(script.save(folder, entries)?, &path)? as f64 / 1e6;
            run_in(&path, "session end")?;
            println!("{} {entries} entries, {size:.1} MB", script.game);
            let show = |case: &str, [frame, on_core, _, peak]: [f64; 4]| {
                println!("  {case}: {frame:.1} ms, {on_core:.1} ms on the core, peak {peak:.0} MB");
            };
            let discard = || drop(fs::remove_dir_all(home.join("cache")));
            show("with no snapshot", medians(parses, home, false, discard)?);
            // The peak comes after the frame, once the file has been read.
            let [frame, on_core, ..] = medians(9, home, false, || {})?;
            let [.., first_move, peak] = medians(1, home, true, || {})?;
            show("with a snapshot", [frame, on_core, first_move, peak]);
            println!("  a move at once after that, with its backup: {first_move:.0} ms");
            show("after a kill", medians(3, home, true, || {})?);
        }
    }
    Ok(())
}
