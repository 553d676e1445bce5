//! The forecast of the encounters in benches/encounters: how many commands the rules take in a second, and how
//! long the GM waits.

use std::path::Path;
use std::time::{Duration, Instant};

use firebox::bench::Tried;
use firebox::bench::forecast::{Progress, Tactic, forecast};

use crate::clock::{Samples, this_thread};

/// The first release's encounters, each with enough runs for about a second.
const MAPLESS: [(&str, &str, i32); 5] = [
    ("engines", include_str!("../encounters/engines.txt"), 50_000),
    ("orcs", include_str!("../encounters/orcs.txt"), 20_000),
    ("chronicles", include_str!("../encounters/chronicles.txt"), 5_000),
    ("embers", include_str!("../encounters/embers.txt"), 200_000),
    ("ashfall", include_str!("../encounters/ashfall.txt"), 5_000),
];

/// Four against six.
const ON_A_MAP: [(&str, &str); 3] = [
    ("orcs", include_str!("../encounters/orcs-map.txt")),
    ("chronicles", include_str!("../encounters/chronicles-map.txt")),
    ("ashfall", include_str!("../encounters/ashfall-map.txt")),
];

/// By the first release's tactic, on one thread.
pub fn rules(_: &Path) -> Tried<()> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build()?;
    for (game, script, runs) in MAPLESS {
        let rate = pool.install(|| {
            let forecast = forecast(game, script, Tactic::Plain, Some(runs))?;
            let start = this_thread()?;
            let commands = forecast.run(&Progress::default())?.commands() as f64;
            Tried::Ok(commands / (this_thread()? - start).as_secs_f64())
        })?;
        println!("{game}: {rate:.0} commands a second");
    }
    Ok(())
}

/// By the player, on every core, as `%` does it.
pub fn waiting(_: &Path) -> Tried<()> {
    for (game, script) in ON_A_MAP {
        let (mut first, mut close) = (Samples::default(), Samples::default());
        let mut reached = None;
        for _ in 0..3 {
            let (forecast, progress) = (forecast(game, script, Tactic::Player, None)?, Progress::default());
            let start = Instant::now();
            std::thread::scope(|threads| {
                let running = threads.spawn(|| forecast.run(&progress));
                let wait_for = |margin: f64| loop {
                    let has_ended = running.is_finished();
                    match progress.so_far().map(|outlook| outlook.figures()) {
                        Some(figures) if figures.margin <= margin || has_ended => break Some(figures),
                        None if has_ended => break None,
                        _ => std::thread::sleep(Duration::from_millis(2)),
                    }
                };
                wait_for(1.0);
                first.add(start.elapsed());
                reached = wait_for(0.02);
                close.add(start.elapsed());
                progress.cancel();
            });
        }
        let figures = reached.ok_or_else(|| format!("{game} gave no forecast"))?;
        println!(
            "{game}: first answer {:.0} ms; {:.1} ± {:.1}% from {} runs in {:.0} ms",
            first.percentile(50),
            100.0 * figures.won,
            100.0 * figures.margin,
            figures.runs,
            close.percentile(50)
        );
    }
    Ok(())
}
