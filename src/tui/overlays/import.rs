//! What an import would bring in and leave out, before it does.

use super::scroll::Scroll;
use super::{Context, Overlay, Reply, Spaces, Submission};
use crate::engine::value::FilePath;
use crate::engine::verbs::campaign::Import;
use crate::engine::{Done, Draft, Event, Rich};
use crate::import::Format;
use crate::tui::input::Key;
use crate::tui::paint::{Canvas, wrap};

/// What the marks in a file mean here, by the line of the summary that lists its kind.
const MARKS: [(&str, &str); 2] = [
    (
        " pages: ",
        "A page that is shown keeps back %%comments%%, [!secret] callouts, and sections headed Secrets or GM only.",
    ),
    (" tables: ", "In a table's row, [[1d4]] is rolled with the draw. Dice without brackets stay text."),
];

/// Nothing, if there is nothing to show first.
pub fn import(asked: &Draft, context: &Context<'_>) -> Done<Option<Reply>> {
    let events = context.campaign.foresee_import(asked)?;
    Ok(events.map(|events| {
        Reply::Open(Box::new(Preview { asked: asked.clone(), events, scroll: Scroll::default() }))
    }))
}

struct Preview {
    asked: Draft,
    events: Vec<Event>,
    scroll: Scroll,
}

impl Preview {
    /// Only a spreadsheet can be read in more than one way.
    fn spreadsheet(&self) -> Option<FilePath> {
        let file = self.asked.all(0).next()?.as_str();
        (Format::of(file.trim_end_matches(['\'', '"'])) == Some(Format::Spreadsheet))
            .then(|| FilePath::new(file))
    }
}

impl Overlay for Preview {
    fn press(&mut self, key: &Key, context: &Context<'_>) -> Reply {
        match (key, self.spreadsheet()) {
            (Key::Esc | Key::Char('q'), _) => return Reply::Close,
            (Key::Enter, _) => {
                return Reply::Run(Submission { is_confirmed: true, ..Submission::new(self.asked.clone()) });
            }
            (Key::Char(way @ ('t' | 'c' | 'p')), Some(file)) => {
                let asked = Draft::of(&Import { file, characters: *way == 'c', party: *way == 'p' });
                return match import(&asked, context) {
                    Ok(reply) => reply.map_or(Reply::Stay, Reply::instead),
                    Err(why) => Reply::Say(why.to_string()),
                };
            }
            _ => self.scroll.press(key),
        }
        Reply::Stay
    }

    fn draw(&self, canvas: &mut Canvas<'_>, spaces: &Spaces<'_>, _: &Context<'_>) {
        let (width, mut lines) = (spaces.body.width.min(100), Vec::new());
        for told in self.events.iter().map(Event::for_gm) {
            let text = told.text.strip_prefix("(secret) ").unwrap_or(&told.text);
            lines.extend(wrap(&Rich::new().toned(told.tone, text), usize::from(width) - 4, 2));
        }
        let is_among = |kind: &str| self.events.iter().any(|event| event.for_gm().text.contains(kind));
        for (_, mark) in MARKS.iter().filter(|(kind, _)| is_among(kind)) {
            lines.extend(wrap(&Rich::new().faint(mark), usize::from(width) - 4, 2));
        }
        lines.insert(1.min(lines.len()), Rich::new());
        self.scroll.draw(
            canvas,
            spaces.body,
            width,
            "Import",
            Rich::new().faint("nothing has changed yet"),
            &lines,
        );
    }

    fn keys(&self) -> Vec<(&'static str, &'static str)> {
        let ways = self
            .spreadsheet()
            .map(|_| [("t", "as a table"), ("c", "as the GM's characters"), ("p", "as the party")]);
        [("⏎", "import"), ("Esc", "cancel")]
            .into_iter()
            .chain(ways.into_iter().flatten())
            .chain([("↑↓", "scroll")])
            .collect()
    }
}
