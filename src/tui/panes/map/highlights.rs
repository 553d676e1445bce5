//! What is shown on the map of an action that is still being chosen.

use crate::engine::map::{MapView, Trace};
use crate::engine::{Id, Tone};
use crate::geometry::{Cell, CellSet, Compass, Rectangle};

#[derive(Clone, Debug, Default)]
pub struct Highlights {
    pub cursor: Option<Rectangle>,
    /// Of a cursor that is being stretched. The map follows it.
    pub moving_corner: Option<Cell>,
    /// The side of the cursor that is meant, and not its cells.
    pub edge: Option<Compass>,
    /// Where a move can end, for each price in turn.
    pub reach: Vec<CellSet>,
    /// Each from the cell where it starts.
    pub paths: Vec<Vec<Cell>>,
    pub area: CellSet,
    /// Places from which the mover would have better odds, such as a flank.
    pub better: Vec<Cell>,
    /// Places where the mover would be attacked or hurt.
    pub dangers: Vec<Cell>,
    /// What the players do not know is darkened.
    pub shows_fog: bool,
    pub actor: Option<Id>,
    pub target: Option<Id>,
    /// A few characters beside a token, such as the chance to hit it. The first get the best places.
    pub captions: Vec<(Id, Tone, String)>,
}

impl Highlights {
    /// The paths and the area of a command, with the actor's friends in it marked.
    pub fn of(trace: &Trace, actor: Option<Id>, map: &MapView) -> Self {
        let side = |id| map.token(id).map(|token| token.side);
        let from = |id: Id, path: &[Cell]| {
            map.token(id).map(|token| token.footprint.at).into_iter().chain(path.iter().copied()).collect()
        };
        let pushes = trace.pushed.iter().map(|(id, path)| from(*id, path));
        let friends = trace.caught.iter().filter(|id| side(**id) == actor.and_then(side));
        let warned =
            friends.map(|id| (*id, "ally!")).chain(trace.provoked.iter().map(|it| (it.reactor, "!")));
        Self {
            paths: actor.map(|id| from(id, &trace.path)).into_iter().chain(pushes).collect(),
            area: trace.area.clone(),
            actor,
            captions: warned.map(|(id, text)| (id, Tone::Bad, text.to_owned())).collect(),
            ..Self::default()
        }
    }
}
