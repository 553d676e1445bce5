//! What a reversal would change, in the words of the sheets.

use itertools::Itertools;

use crate::campaign::Campaign;
use crate::engine::sheet::{Form, Shape};
use crate::engine::{Event, Mark, Rich};
use crate::tui::panes::sheet::At;

/// A sheet folds these away with the bookkeeping, but they matter at the table.
const NOTABLE: [&str; 4] = ["at", "hidden", "npc", "xp"];

/// A line for each character and each warning. Bookkeeping is told only where nothing else changes.
pub(super) fn lines(events: &[Event], campaign: &dyn Campaign) -> Vec<Rich> {
    let events = events.iter().filter(|event| event.mark != Some(Mark::Override));
    let all = events.map(|event| (event.for_gm(), changes(event, campaign))).collect_vec();
    let any_matters = all.iter().flat_map(|(_, changes)| changes).any(|change| change.matters);
    let lines = all.into_iter().filter_map(|(told, changes)| {
        let Some(who) = &told.who else { return Some(Rich::new().warn("! ").plain(told.unmarked())) };
        let shown = changes.iter().filter(|it| it.matters || !any_matters).map(|it| &it.words).join(", ");
        (!shown.is_empty()).then(|| Rich::new().strong(who).plain(" ").plain(shown))
    });
    lines.collect()
}

struct Change {
    words: String,
    matters: bool,
}

/// From "hp 3 → 9, attacks-made 2 → 1", where a value may have commas of its own.
fn changes(event: &Event, campaign: &dyn Campaign) -> Vec<Change> {
    let form = event.who.as_ref().and_then(|who| campaign.sheet_form(who.0).ok());
    let field = |part: &str| field(form.as_ref()?, part.split(' ').next()?);
    let told = event.for_gm();
    let parts = told.meaning(&[]).aside.split(", ").map(String::from).coalesce(|so_far, part| {
        match so_far.contains('→') && (part.contains('→') || field(&part).is_some()) {
            true => Err((so_far, part)),
            false => Ok(format!("{so_far}, {part}")),
        }
    });
    let change = |part: String| match (field(&part), part.split_once(' ')) {
        (Some((label, matters)), Some((_, values))) => Change { words: format!("{label} {values}"), matters },
        // One who would come back has no sheet to ask.
        _ => Change { words: part, matters: form.is_none() },
    };
    parts.filter(|part| !part.is_empty()).map(change).collect()
}

/// Its label, and whether it is more than bookkeeping.
fn field<'f>(form: &'f Form, name: &str) -> Option<(&'f str, bool)> {
    let is_it = |at: &At| at.figure(form).and_then(|it| it.tie.as_ref()).is_some_and(|tie| tie.name == name);
    let at = At::all(form).find(is_it)?;
    Some((at.name(form), form.sections.get(at.section)?.shape != Shape::Rest || NOTABLE.contains(&name)))
}
