//! The map's keys and signs, for `?`.

use itertools::Itertools;

use super::tools::SHELVES;
use crate::tui::overlays::{Context, Reader, Reply};
use crate::tui::panes::map::legend;

const CURSOR: &str = "       ←↑↓→  Move the cursor (also h j k l); with Shift, five cells";

pub const MOVING: &str = "        Tab  The next best place to attack from: ◆ marks a flank or the like
          ⏎  Move there; @ does it with real dice
       a, s  Move there, and then aim an attack or a spell
          g  Another gait
          d  Open or shut the door at the cursor
          f  Turn to face the cursor, at no cost
          p  Put them there, at no cost
      Space  Move someone else
          m  The command's form, with all its options
      click  Show the move; again, make it. On an enemy: the best place; again, go and aim";

pub const AIMING: &str = "    Tab, ↑↓  Another target. The arrows move an area by cells
       w, W  The next or the last weapon, action or spell; a and s keep to their kind
          ⏎  Do it; @ or digits do it with real dice
          m  The command's form, where your word outranks the map
          v  Move first
      click  Aim there; again, do it";

const DRAWING: &str = "          ⏎  Use the tool at the cursor; . opens its form first
      Space  Mark a corner, and stretch a rectangle from it
        Tab  Another side for an edge, or someone else to put
          m  New, generated, imported and other maps; light; fog
       u, U  Undo and redo a stroke
      mouse  Click a cell or drag a rectangle. With put, drag a token";

const AT_THE_TABLE: &str =
    "      click  A cell: move there. An enemy: aim. Anyone else: select. Tokens can be dragged
  ▲ ◀ ▶ ▼ 2  On the frame: more map lies that way, with 2 creatures. A click scrolls";

pub fn drawing() -> String {
    let shelves = SHELVES
        .iter()
        .map(|it| format!("{:>11}  {}", it.key, it.tools.iter().map(|(name, _)| name).join(", ")));
    format!("{DRAWING}\n# Tools: the same key again takes the next\n{}", { shelves }.join("\n"))
}

pub fn reader(title: &str, keys: &str, context: &Context<'_>) -> Reply {
    let keys = format!("{CURSOR}\n{keys}\n          z  Zoom in or out\n        Esc  Back");
    let pages = vec![(title.to_owned(), keys), ("Signs".to_owned(), legend(context.config.ascii))];
    Reply::Open(Box::new(Reader::with_pages(pages)))
}

/// All of it, for the play screen's help.
pub fn page(ascii: bool) -> String {
    format!(
        "{AT_THE_TABLE}\n# Moving\n{CURSOR}\n{MOVING}\n# Aiming\n{AIMING}\n# Drawing\n{}\n# Signs\n{}",
        drawing(),
        legend(ascii)
    )
}
