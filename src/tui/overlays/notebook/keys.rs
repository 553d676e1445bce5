//! What each key does in the notebook.

use tui_input::InputRequest;

use super::table_editor::TableEditor;
use super::{Jump, Notebook, PageEditor, Part, open, view};
use crate::engine::journal::{Page, PageKind};
use crate::engine::notebook::Target;
use crate::engine::notebook::render::Spot;
use crate::engine::tables::Table;
use crate::engine::value::FilePath;
use crate::engine::verbs::campaign::{ExportNotebook, Import, Redo, Search, Undo};
use crate::engine::verbs::journal::{ErasePage, RenamePage, ShowPage, WritePage};
use crate::engine::verbs::rolls::{FreeRoll, SecretRoll};
use crate::engine::verbs::tables::{RemoveTable, RenameTable, ResetTable, RollTable, WriteTable};
use crate::engine::{Asking, Audience, Draft, Name, Sought};
use crate::tui::input::{Key, TextLine};
use crate::tui::overlays::{Context, Overlay, Reader, Reply, Spaces, Submission, form};
use crate::tui::paint::Canvas;
use crate::tui::play::KeyAction;

const HELP: &str = "\
# Anywhere in the notebook
       ↑ ↓  Choose a page or a table; PgUp and PgDn scroll it
         t  Go between the pages and the tables
       Tab  Choose a link or dice; ⏎ follows or rolls; ← goes back
       / \\  Narrow the list; search everything
   n e r -  New, edit, rename, erase
         s  Secret (◆) or open; z shows what the players see
       i x  Import a file or a folder; export for Obsidian
       u U  Undo, redo
# Pages
         p  Show it to the players, or put it away
       c E  Close a thread; edit in $EDITOR
[[Title]] links to a page, a table, a character, a scene or a map, and ![[Title]] embeds a table. \
%%This%%, <!-- this -->, a > [!secret] callout and a section headed Secrets or GM only never reach the players.
# Tables
       ⏎ R  Draw; draw in secret
       @ D  Draw with real dice, as digits also do; draw with more options
         o  Draw without repeats, or put the rows back
In a row, [[2d6]] is rolled, [[Title]] draws on that table, {a|b} picks one, and Roll twice does.";

impl Notebook {
    /// The first step goes to a spot that is in view.
    fn step(&self, target: &Target, forward: bool, context: &Context<'_>) -> Reply {
        let rendered = self.rendered(target, context);
        let Some(last) = rendered.spots.len().checked_sub(1) else {
            return Reply::Say("It has no links or dice.".to_owned());
        };
        let in_view = rendered.lines.iter().skip(self.top.get()).flatten().find_map(|run| run.spot);
        let spot = match (self.spot.get(), forward) {
            (None, true) => in_view.unwrap_or(0),
            (Some(spot), true) => {
                if spot < last {
                    spot + 1
                } else {
                    0
                }
            }
            (spot, false) => spot.and_then(|spot| spot.checked_sub(1)).unwrap_or(last),
        };
        self.spot.set(Some(spot));
        Reply::Stay
    }

    fn take(&mut self, from: &Target, spot: usize, asking: Asking, context: &Context<'_>) -> Reply {
        self.spot.set(Some(spot));
        // What comes of a secret page or a secret part is a secret too.
        let is_secret =
            |audience: &Audience| *audience == Audience::Gm || !context.campaign.contents().is_open(from);
        match self.rendered(from, context).spots.get(spot) {
            Some(Spot::Link(target @ (Target::Page(_) | Target::Table(_)), section)) => {
                self.back.push((from.clone(), self.top.get()));
                self.go(target, section.clone().map(Jump::Heading));
                Reply::Stay
            }
            Some(Spot::Link(target, _)) => open(target, "", context),
            Some(Spot::Missing(title, audience)) => {
                self.back.push((from.clone(), self.top.get()));
                Reply::Open(Box::new(PageEditor::new(
                    Some(title),
                    &Page { secret: is_secret(audience), ..Page::default() },
                )))
            }
            Some(Spot::Dice(dice, audience)) => {
                let dice = Sought::new(dice);
                let roll = if is_secret(audience) {
                    Draft::of(&SecretRoll { dice, by: None })
                } else {
                    Draft::of(&FreeRoll { dice, by: None })
                };
                Reply::Run(Submission { asking, ..Submission::new(roll) })
            }
            Some(Spot::Draw(title, audience)) => {
                Reply::Run(Submission { asking, ..Submission::new(draw(title, is_secret(audience))) })
            }
            None => Reply::Stay,
        }
    }

    fn press_on_a_page(key: &Key, title: &Name, context: &Context<'_>) -> Reply {
        let journal = &context.campaign.common().journal;
        let (page, sought) = (journal.pages.get(title).cloned().unwrap_or_default(), Sought::new(title));
        let unchanged =
            WritePage { title: title.clone(), kind: None, secret: None, closed: None, text: None };
        match key {
            Key::Enter | Key::Char('e') => Reply::Open(Box::new(PageEditor::new(Some(title), &page))),
            Key::Char('E') => Reply::EditOutside(title.clone()),
            Key::Char('s') => Reply::run(&WritePage { secret: Some(!page.secret), ..unchanged }),
            Key::Char('c') if page.kind == PageKind::Thread => {
                Reply::run(&WritePage { closed: Some(!page.closed), ..unchanged })
            }
            Key::Char('c') => Reply::Say("Only a thread can be closed.".to_owned()),
            Key::Char('p') => {
                Reply::run(&ShowPage { page: (journal.shown.as_ref() != Some(title)).then_some(sought) })
            }
            Key::Char('r') => form(&Draft::begun::<RenamePage>(|it| it.page = Some(sought)), false, context),
            Key::Char('-') => Reply::run(&ErasePage { title: sought }),
            _ => Reply::Stay,
        }
    }

    fn press_on_a_table(key: &Key, title: &Name, context: &Context<'_>) -> Reply {
        let tables = context.campaign.contents().tables();
        let (table, sought) = (
            tables.get(title.as_str()).map(|(_, table)| table.clone()).unwrap_or_default(),
            Sought::new(title),
        );
        let unchanged = WriteTable {
            title: title.clone(),
            dice: None,
            columns: None,
            about: None,
            secret: None,
            once: None,
            rows: None,
        };
        let with_real_dice = |typed: String| {
            Reply::Run(Submission { asking: Asking::Everyone, typed, ..Submission::new(draw(title, false)) })
        };
        match key {
            Key::Enter | Key::Char('d' | 'R') => {
                Reply::Run(Submission::new(draw(title, *key == Key::Char('R'))))
            }
            Key::Char('@') => with_real_dice(String::new()),
            Key::Char(digit @ '0'..='9') => with_real_dice(digit.to_string()),
            Key::Char('D') => form(&draw(title, false), false, context),
            Key::Char('e') => Reply::Open(Box::new(TableEditor::new(Some(title), &table))),
            Key::Char('s') => Reply::run(&WriteTable { secret: Some(!table.secret), ..unchanged }),
            Key::Char('o') if !table.drawn.is_empty() => Reply::run(&ResetTable { table: sought }),
            Key::Char('o') => Reply::run(&WriteTable { once: Some(!table.once), ..unchanged }),
            Key::Char('r' | '-') if tables.is_built_in(title) => {
                Reply::Say("It is built in. e makes a copy that is the campaign's own.".to_owned())
            }
            Key::Char('r') => {
                form(&Draft::begun::<RenameTable>(|it| it.table = Some(sought)), false, context)
            }
            Key::Char('-') => Reply::run(&RemoveTable { table: sought, range: None }),
            _ => Reply::Stay,
        }
    }

    fn scroll(&self, lines: isize) {
        self.top.set(self.top.get().saturating_add_signed(lines));
        self.spot.set(None);
    }
}

fn draw(title: &Name, secret: bool) -> Draft {
    Draft::of(&RollTable {
        table: Sought::new(title),
        secret,
        count: None,
        plus: None,
        column: None,
        each: false,
    })
}

impl Overlay for Notebook {
    fn press(&mut self, key: &Key, context: &Context<'_>) -> Reply {
        let (here, part) = (self.here(context), self.part.get());
        let page = isize::try_from(self.room.get().1.saturating_sub(2).max(1)).unwrap_or(1);
        match (if self.is_filtering { key } else { key.or_vim() }, &here) {
            (Key::PageUp, _) => self.scroll(-page),
            (Key::PageDown, _) => self.scroll(page),
            (Key::Wheel { up }, _) => self.scroll(if *up { -3 } else { 3 }),
            (key @ (Key::Up | Key::Down), Some((_, at))) => {
                let listed = self.listed(context);
                self.choose(part, key.moved(*at, listed.len()).and_then(|at| listed.get(at).cloned()));
            }
            (Key::Enter, _) if self.is_filtering => self.is_filtering = false,
            (Key::Esc, _)
                if self.is_filtering || !self.filter.text().is_empty() && self.spot.get().is_none() =>
            {
                self.is_filtering = false;
                here.iter().for_each(|(target, _)| self.go(target, None));
                (self.filter, self.listed) = Default::default();
            }
            (key, _) if self.is_filtering => {
                if self.filter.press(key) {
                    self.chosen.get_mut()[part as usize] = None;
                    (self.listed, self.place, self.top, self.spot) = Default::default();
                }
            }
            (Key::Esc, _) if self.spot.get().is_some() => self.spot.set(None),
            (Key::Esc | Key::Char('q' | 'J' | '|'), _) => return Reply::Close,
            (Key::Char(' '), _) => self.scroll(page),
            (Key::Edit(InputRequest::GoToStart), _) => self.scroll(isize::MIN),
            (Key::Edit(InputRequest::GoToEnd), _) => self.scroll(isize::MAX / 2),
            (Key::Char('/'), _) => self.is_filtering = true,
            (Key::Char('\\') | Key::Control('f'), _) => return Reply::run(&Search { words: None }),
            (Key::Char('t'), _) => {
                self.filter = TextLine::default();
                self.choose(if part == Part::Pages { Part::Tables } else { Part::Pages }, None);
            }
            (Key::Left | Key::Edit(InputRequest::DeletePrevChar), _) => {
                if let Some((target, top)) = self.back.pop() {
                    self.go(&target, None);
                    self.top.set(top);
                }
            }
            (Key::Char('n'), _) | (Key::Enter, None) if part == Part::Pages => {
                return Reply::Open(Box::new(PageEditor::new(None, &Page::default())));
            }
            (Key::Char('n'), _) | (Key::Enter, None) => {
                return Reply::Open(Box::new(TableEditor::new(None, &Table::default())));
            }
            (Key::Paste(text), _) if part == Part::Tables => {
                let mut editor = TableEditor::new(None, &Table::default());
                editor.paste(text);
                return Reply::Open(Box::new(editor));
            }
            (Key::Char('i'), _) => return form(&Draft::begun::<Import>(|_| {}), false, context),
            (Key::Char('x'), _) => {
                return form(
                    &Draft::begun::<ExportNotebook>(|it| {
                        it.folder = Some(FilePath::new(format!("{} notes", context.campaign.header().title)))
                    }),
                    false,
                    context,
                );
            }
            (Key::Char('z'), _) => return Reply::Perform(KeyAction::PlayersView),
            (Key::Char('u'), _) => return Reply::run(&Undo {}),
            (Key::Char('U'), _) => return Reply::run(&Redo {}),
            (Key::Char('?'), _) => {
                return Reply::Open(Box::new(Reader::new("The notebook", HELP.to_owned())));
            }
            (Key::Tab | Key::BackTab, Some((target, _))) => {
                return self.step(target, *key == Key::Tab, context);
            }
            (Key::Row(spot), Some((target, _))) => {
                return self.take(target, *spot, Asking::Newcomers, context);
            }
            (Key::Enter | Key::Right | Key::Char('@'), Some((target, _))) if self.spot.get().is_some() => {
                let asking = if *key == Key::Char('@') { Asking::Everyone } else { Asking::Newcomers };
                return self.take(target, self.spot.get().unwrap_or(0), asking, context);
            }
            (key, Some((Target::Page(title), _))) => return Self::press_on_a_page(key, title, context),
            (key, Some((target, _))) => return Self::press_on_a_table(key, target.title(), context),
            (_, None) => {}
        }
        Reply::Stay
    }

    fn draw(&self, canvas: &mut Canvas<'_>, spaces: &Spaces<'_>, context: &Context<'_>) {
        view::draw(self, canvas, spaces, context);
    }

    fn keys(&self) -> Vec<(&'static str, &'static str)> {
        let rendered = self.rendered.borrow();
        let spots = rendered.as_ref().map_or(&[][..], |(.., rendered)| &rendered.spots);
        let back = (!self.back.is_empty()).then_some(("←", "back"));
        let own = match (self.spot.get().and_then(|spot| spots.get(spot)), self.part.get()) {
            _ if self.is_filtering => {
                return vec![("⏎", "keep these"), ("↑↓", "choose"), ("Esc", "show all")];
            }
            (Some(Spot::Link(..)), _) => vec![("⏎", "follow"), ("Tab", "next")],
            (Some(Spot::Missing(..)), _) => vec![("⏎", "write it"), ("Tab", "next")],
            (Some(Spot::Dice(..) | Spot::Draw(..)), _) => {
                vec![("⏎", "roll"), ("@", "real dice"), ("Tab", "next")]
            }
            (None, Part::Pages) if self.listed.borrow().as_ref().is_none_or(|all| all.is_empty()) => {
                vec![("n", "new"), ("i", "import"), ("t", "tables")]
            }
            (None, Part::Pages) => {
                let links = (!spots.is_empty()).then_some(("Tab", "links"));
                let rest = [
                    ("n", "new"),
                    ("p", "show"),
                    ("t", "tables"),
                    ("/", "find"),
                    ("s", "secret"),
                    ("i", "import"),
                    ("r", "rename"),
                    ("-", "erase"),
                ];
                [("⏎", "edit")].into_iter().chain(links).chain(rest).collect()
            }
            (None, Part::Tables) => {
                vec![
                    ("⏎", "draw"),
                    ("R", "in secret"),
                    ("n", "new"),
                    ("e", "edit"),
                    ("t", "pages"),
                    ("/", "find"),
                    ("@", "real dice"),
                    ("i", "import"),
                ]
            }
        };
        back.into_iter().chain(own).collect()
    }

    fn has_help(&self) -> bool {
        !self.is_filtering
    }

    fn stays_in_view(&self) -> bool {
        true
    }

    fn outlasts_a_command(&self) -> bool {
        true
    }

    fn moved_on(&mut self) {
        // A link may now reach a character or a scene.
        self.rendered.take();
    }
}
