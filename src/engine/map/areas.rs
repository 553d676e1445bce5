//! Who is in an area.

use itertools::Itertools;

use super::{Mapped, placed};
use crate::engine::fight::Status;
use crate::engine::{Done, Ordered, Play, Who};
use crate::geometry::Template;

/// The living who have a cell inside, once each, the hidden last. The odds and previews leave the
/// hidden out. The list may be empty, and that must be no reason to refuse.
pub fn catch<G: Mapped>(game: &G, template: Template, play: &mut Play<'_>) -> Done<Vec<Who>> {
    let cells = template.cells(&game.maps().needed()?.ground, game.metric());
    let inside = placed(game).filter(|(one, there)| cells.meets(*there) && game.status(one) != Status::Dead);
    let caught = inside.map(|(one, _)| one.who()).filter(|who| !who.hidden || !play.is_preview());
    let caught = caught.ordered_by(|who| who.hidden).collect_vec();
    if let Some(trace) = &mut play.trace {
        trace.area = trace.area.union(&cells);
        trace.caught.extend(caught.iter().map(|who| who.id));
    }
    Ok(caught)
}

/// Works on each in turn. All that is rolled and told for someone hidden stays secret, so what is
/// rolled once for everyone must be rolled outside this, even if nobody is caught.
pub fn each_caught<G>(
    game: &mut G,
    caught: &[Who],
    play: &mut Play<'_>,
    mut work: impl FnMut(&mut G, &Who, &mut Play<'_>) -> Done,
) -> Done {
    caught.iter().try_for_each(|who| play.involving([who], |play| work(game, who, play)))
}
