//! Ten times the work, against the work itself.

use std::path::Path;
use std::time::Instant;

use firebox::bench::{Played, Tried};

/// `%` is a number that is new each time.
const LINES: [&str; 4] = [
    "scene add One note Line %",
    "journal write Page% Some words",
    "clock start Clock% 4",
    "name-roll Roll% 2d6",
];

/// Milliseconds and kilobytes.
fn cost(folder: &Path, line: &str, times: usize) -> Tried<(f64, f64)> {
    let (mut played, began) = (Played::after("orcs", &[])?, Instant::now());
    (0..times).try_for_each(|number| played.run(&line.replace('%', &format!("{number:04}"))))?;
    let (time, path) = (began.elapsed(), folder.join("growth.ron"));
    played.write(&path)?;
    let bytes = path.metadata()?.len();
    std::fs::remove_file(path)?;
    Ok((time.as_secs_f64() * 1e3, bytes as f64 / 1e3))
}

pub fn growth(folder: &Path) -> Tried<()> {
    for line in LINES {
        let ((time, size), (more_time, more_size)) = (cost(folder, line, 200)?, cost(folder, line, 2_000)?);
        println!(
            "`{line}` 200 times: {time:.1} ms, {size:.0} kB; 2,000 times: {more_time:.1} ms ({:.1}x), {more_size:.0} kB ({:.1}x)",
            more_time / time,
            more_size / size
        );
    }
    Ok(())
}
