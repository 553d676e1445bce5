//! The scenario language, for tests in memory and of the binary alike.
//!
//! `LINE` must work. `! LINE # WORDS` must be refused, with those words in the reason.
//! `? FIELD = VALUE` is what `get FIELD` must print, and `*N LINE ; LINE` repeats.

/// Gives what a line prints, or why it was refused.
pub type Run<'a> = &'a mut dyn FnMut(&str) -> Result<String, String>;

/// Says what went wrong, if anything did.
pub fn step(step: &str, run: Run<'_>) -> Result<(), String> {
    let step = step.trim();
    if let Some(refused) = step.strip_prefix("! ") {
        let (line, reason) = refused.rsplit_once(" # ").ok_or(format!("`{step}` must name its reason"))?;
        match run(line.trim()) {
            Err(why) if why.contains(reason) => Ok(()),
            Err(why) => Err(format!("`{line}` was not refused with \"{reason}\", but with: {why}")),
            Ok(told) => Err(format!("`{line}` was not refused: {told}")),
        }
    } else if let Some((field, value)) = step.strip_prefix("? ").and_then(|check| check.split_once(" = ")) {
        match run(&format!("get {field}")) {
            Ok(got) if got.trim() == value => Ok(()),
            Ok(got) | Err(got) => Err(format!("{field} is not {value}: {got}")),
        }
    } else if let Some((times, steps)) = step.strip_prefix('*').and_then(|repeat| repeat.split_once(' ')) {
        let times = times.parse().map_err(|_| format!("`{step}` has no count"))?;
        std::iter::repeat_n(steps.split(" ; "), times).flatten().try_for_each(|one| self::step(one, run))
    } else if step.is_empty() || step.starts_with('#') {
        Ok(())
    } else {
        run(step).map(drop).map_err(|why| format!("`{step}` was refused: {why}"))
    }
}
