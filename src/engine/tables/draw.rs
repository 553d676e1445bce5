//! Drawing on a table, and on whatever its row calls for.

use itertools::Itertools;

use super::markup::{Meaning, Piece, pieces};
use super::{Review, Row, Table, Tables, says_roll_again};
use crate::dice::Dice;
use crate::engine::command::LONGEST_LINE;
use crate::engine::notebook::links::Link;
use crate::engine::notebook::{front_matter, secrets};
use crate::engine::text::all_of;
use crate::engine::{Done, Name, Phrase, Play, Stop, Titled, refuse, tell};

/// Tables within tables.
const DEEPEST: usize = 20;
const MOST_ROLLS: usize = 500;
/// After this many rolls that give no row, the program picks among those that are left.
const MOST_TRIES: usize = 10;

/// What is wanted of a table.
#[derive(Clone, Copy, Default)]
pub struct Asked {
    pub column: Option<usize>,
    /// Each column gets a roll of its own.
    pub each: bool,
    pub plus: i64,
}

struct Drawing<'d, 'p> {
    play: &'d mut Play<'p>,
    built_in: &'static Titled<Table>,
    /// The tables that are being drawn on, each with whether it is a built-in one.
    way: Vec<(Name, bool)>,
    /// The result so far, in stretches, each with whether it is for the GM alone.
    text: Vec<(String, bool)>,
    length: usize,
    is_secret: bool,
    /// Each roll in words.
    working: Vec<String>,
    /// The secret tables that an open one drew on.
    withheld: Vec<Name>,
}

/// Draws once, and tells the result.
pub fn draw(
    title: &Name,
    asked: Asked,
    built_in: &'static Titled<Table>,
    play: &mut Play<'_>,
) -> Done<String> {
    let tables = Tables { own: &play.common.prepared.tables, built_in };
    let (is_built_in, (_, table)) = (tables.is_built_in(title), tables.find(title.as_str())?);
    // A plain list is rolled with a die that nobody owns, so its roll says nothing.
    let is_a_list = table.dice.is_none() && table.rows.iter().all(|row| row.on.is_one());
    play.secretly_if(table.secret, |play| {
        let mut drawing = Drawing::new(built_in, play);
        drawing.table(title, is_built_in, asked)?;
        if is_a_list && drawing.working.len() == 1 {
            drawing.working.clear();
        }
        let row = drawing.finish();
        tell!(play, None, Story, Story, "{name}: {row}", name = title, row);
        Ok(row.for_gm())
    })
}

/// Any text, with its dice rolled and its tables drawn on.
pub fn filled(text: &str, built_in: &'static Titled<Table>, play: &mut Play<'_>) -> Done<Phrase> {
    if !text.contains("[[") && secrets::stretches(text).is_empty() {
        return Ok(Phrase::words(text));
    }
    let mut drawing = Drawing::new(built_in, play);
    drawing.cell(text)?;
    Ok(drawing.finish())
}

impl<'d, 'p> Drawing<'d, 'p> {
    fn new(built_in: &'static Titled<Table>, play: &'d mut Play<'p>) -> Self {
        let (way, text, length, is_secret, working, withheld) = Default::default();
        Self { play, built_in, way, text, length, is_secret, working, withheld }
    }

    /// Tells the rolls, and gives the result.
    fn finish(self) -> Phrase {
        let (working, withheld) = (
            self.working.iter().filter(|roll| !roll.is_empty()).join(" · "),
            all_of(self.withheld.iter().unique()),
        );
        let has_secrets = self.text.iter().any(|(_, is_secret)| *is_secret) || !withheld.is_empty();
        self.play.secretly_if(has_secrets, |play| {
            if !working.is_empty() {
                tell!(play, None, Bookkeeping, Faint, "{working}", working);
            }
            if !withheld.is_empty() {
                tell!(
                    play,
                    None,
                    Bookkeeping,
                    Warn,
                    "The players do not see what comes from {withheld}",
                    withheld
                );
            }
        });
        Phrase::joined(
            self.text.iter().map(|(words, is_secret)| Phrase::words(words).aside_if(*is_secret)),
            "",
        )
    }

    fn say(&mut self, words: &str) -> Done {
        self.length += words.len();
        if self.length > LONGEST_LINE && !self.working.is_empty() && self.text.len() > 1 {
            refuse!("A draw holds at most {LONGEST_LINE} bytes of text, and this one grows past that.");
        }
        self.text.extend((!words.is_empty()).then(|| (words.to_owned(), self.is_secret)));
        Ok(())
    }

    fn secretly_if(&mut self, is_secret: bool, work: &mut dyn FnMut(&mut Self) -> Done) -> Done {
        let before = self.is_secret;
        self.is_secret |= is_secret;
        let done = work(self);
        self.is_secret = before;
        done
    }

    fn roll(&mut self, purpose: &str, dice: &Dice) -> Done<i64> {
        if self.working.len() >= MOST_ROLLS {
            return Err(self.endless(format!("takes more than {MOST_ROLLS} rolls")));
        }
        let total =
            self.play.secretly_if(self.is_secret, |play| play.roll_for_scenery(purpose, dice))?.exact_total();
        self.working.push(format!("{dice}: {total}"));
        Ok(total)
    }

    fn note(&mut self, remark: &str) {
        self.working.last_mut().into_iter().for_each(|last| *last += remark);
    }

    fn endless(&self, how: String) -> Stop {
        let titles = self.way.iter().map(|(title, _)| title).collect_vec();
        let again = titles
            .iter()
            .enumerate()
            .find_map(|(at, title)| Some((titles[..at].iter().position(|it| it == title)?, at)));
        Stop::Nonsense(match again {
            Some((first, again)) => {
                format!(
                    "That draw {how}, in a loop: {}. Give it a row that leads out.",
                    titles[first..=again].iter().join(" → ")
                )
            }
            None => format!("That draw {how}."),
        })
    }

    /// A built-in table draws only on other built-in ones, whatever the campaign calls its own.
    fn tables(&self) -> Tables<'_> {
        let is_built_in = self.way.last().is_some_and(|(_, is_built_in)| *is_built_in);
        Tables {
            own: if is_built_in { self.built_in } else { &self.play.common.prepared.tables },
            built_in: self.built_in,
        }
    }

    fn kept(&self, title: &Name, is_built_in: bool) -> Table {
        let tables = if is_built_in { self.built_in } else { &self.play.common.prepared.tables };
        tables.get(title).cloned().unwrap_or_default()
    }

    fn table(&mut self, title: &Name, is_built_in: bool, asked: Asked) -> Done {
        if self.way.len() >= DEEPEST {
            return Err(self.endless(format!("goes more than {DEEPEST} tables deep")));
        }
        let table = self.kept(title, is_built_in);
        let is_withheld = table.secret && self.play.is_in_the_open() && !self.is_secret;
        self.withheld.extend(is_withheld.then(|| title.clone()));
        self.way.push((title.clone(), is_built_in));
        self.secretly_if(is_withheld, &mut |this| {
            if !asked.each || table.columns.len() < 2 {
                return this.rows(asked, true);
            }
            table.columns.iter().enumerate().try_for_each(|(at, column)| {
                let is_secret = table
                    .rows
                    .iter()
                    .filter_map(|row| row.cells.get(at))
                    .all(|cell| secrets::removed(cell.as_str()).is_empty());
                let label =
                    format!("{}{}: ", if at == 0 { "" } else { "; " }, secrets::removed(column.as_str()));
                this.secretly_if(is_secret, &mut |this| this.say(&label))?;
                this.rows(Asked { column: Some(at), ..asked }, true)
            })
        })?;
        self.way.pop();
        Ok(())
    }

    /// One roll on the table in hand. A row that says to roll again counts only if it `may_repeat`.
    fn rows(&mut self, asked: Asked, may_repeat: bool) -> Done {
        let Some((title, is_built_in)) = self.way.last().cloned() else { return Ok(()) };
        let table = self.kept(&title, is_built_in);
        let cell = |row: &Row| row.cells.get(asked.column.unwrap_or(0)).cloned().unwrap_or_default();
        // With no other row to go on to, it is only words.
        let has_others = table.rows.iter().any(|row| says_roll_again(cell(row).as_str()).is_none());
        let again = |row: &Row| says_roll_again(cell(row).as_str()).filter(|_| has_others);
        let spent = table.spent();
        let rows = self.pick(&title, &table, asked.plus, &|row| {
            !spent.contains(&row.on) && (may_repeat || again(row).is_none())
        })?;
        if table.once {
            let mut after = table.clone();
            after.drawn.extend(rows.iter().filter(|row| again(row).is_none()).map(|row| row.on.clone()));
            self.play.common.prepared.tables.insert(title, after);
        }
        for (at, row) in rows.iter().enumerate() {
            self.say(if at == 0 { "" } else { "; " })?;
            match (again(row), asked.column) {
                (Some(again), _) => {
                    self.note(", and again");
                    if asked.column.is_none() && row.cells.iter().skip(1).any(|cell| !cell.is_empty()) {
                        self.columns(&table, row)?;
                        self.say(" → ")?;
                    } else if !again.is_bare {
                        self.cell(cell(row).as_str())?;
                        self.say(" → ")?;
                    }
                    for time in 0..again.times {
                        self.say(if time == 0 { "" } else { "; " })?;
                        self.rows(asked, false)?;
                    }
                }
                (None, None) if row.cells.len() > 1 => self.columns(&table, row)?,
                (None, _) => self.cell(&self.tables().with_links(cell(row).as_str()))?,
            }
        }
        Ok(())
    }

    fn columns(&mut self, table: &Table, row: &Row) -> Done {
        // Within another row's words, the names of columns would be in the way.
        let (is_within, mut gap) = (self.way.len() > 1, "");
        for (at, cell) in row.cells.iter().enumerate().filter(|(_, cell)| !cell.is_empty()) {
            // That a row has a secret is one too.
            let is_secret = secrets::removed(cell.as_str()).is_empty();
            let column = table.columns.get(at).filter(|column| !column.is_empty() && !is_within);
            let label =
                column.map(|column| format!("{}: ", secrets::removed(column.as_str()))).unwrap_or_default();
            self.secretly_if(is_secret, &mut |this| this.say(&format!("{gap}{label}")))?;
            self.cell(cell.as_str())?;
            match (is_secret && gap.is_empty(), if is_within { ", " } else { "; " }) {
                (true, next) => self.secretly_if(true, &mut |this| this.say(next))?,
                (false, next) => gap = next,
            }
        }
        Ok(())
    }

    fn pick(
        &mut self,
        title: &Name,
        table: &Table,
        plus: i64,
        is_open: &dyn Fn(&Row) -> bool,
    ) -> Done<Vec<Row>> {
        /// The faces of the die that picks among the rows that are left.
        const FACES: u32 = 1_000_000;
        if table.rows.is_empty() {
            refuse!("{title} has no rows yet. `table row` adds one.");
        } else if !table.rows.iter().any(is_open) {
            refuse!(
                "Every row of {title} has been drawn. `table reset`, or o among the tables, puts them back."
            );
        }
        let (dice, total_for, mut purpose) = (table.dice(), table.total_for(plus), title.to_string());
        for _ in 0..MOST_TRIES {
            let total = total_for(self.roll(&purpose, &dice)?);
            self.working.last_mut().into_iter().for_each(|last| last.insert_str(0, &format!("{title} ")));
            self.note(&if plus == 0 { String::new() } else { format!(" {plus:+} → {total}") });
            let (open, shut): (Vec<_>, Vec<_>) =
                table.rows.iter().filter(|row| row.on.contains(total)).cloned().partition(is_open);
            if !open.is_empty() {
                return Ok(open);
            }
            let why = match shut.first() {
                Some(row) if table.spent().contains(&row.on) => "is drawn already",
                Some(_) => "would repeat",
                None => "has no row",
            };
            // Near the end of a deck there are many of these, and they tell nobody anything.
            match table.once {
                true => self.working.last_mut().into_iter().for_each(String::clear),
                false => self.note(&format!(", which {why}")),
            }
            purpose = format!("{title} again, since {total} {why}");
        }
        let chances =
            Review::among(table, plus, is_open)?.chances.iter().map(|chance| chance.value()).collect_vec();
        let face = self.roll(&format!("the rows left of {title}"), &Dice::of(1, FACES))?;
        self.working.last_mut().into_iter().for_each(|last| *last = format!("{title}: one of the rows left"));
        let mut left = (face as f64 - 0.5) / f64::from(FACES) * chances.iter().sum::<f64>();
        let picked =
            table.rows.iter().zip(chances).filter(|(_, chance)| *chance > 0.0).find_or_last(|(_, chance)| {
                left -= chance;
                left < 0.0
            });
        let none = || Stop::Nonsense(format!("{dice} cannot come to any row that is left of {title}."));
        picked.map(|(row, _)| vec![row.clone()]).ok_or_else(none)
    }

    fn cell(&mut self, text: &str) -> Done {
        pieces(text).into_iter().try_for_each(|piece| match piece {
            Piece::Words(words) => self.say(words),
            Piece::Link(link) => self.link(&link),
            Piece::Choice(options) => {
                let option = self.one_of(&options.join(" or "), options.len())?;
                self.cell(options.get(option).copied().unwrap_or_default())
            }
            Piece::Secret(inside) => self.secretly_if(true, &mut |this| {
                this.say("(secret: ")
                    .and_then(|()| {
                        this.cell(&inside.trim().replace("%%", "").replace("<!--", "").replace("[!", "["))
                    })
                    .and_then(|()| this.say(")"))
            }),
        })
    }

    fn one_of(&mut self, purpose: &str, count: usize) -> Done<usize> {
        let face = self.roll(purpose, &Dice::of(1, u32::try_from(count).unwrap_or(u32::MAX)))?;
        Ok(usize::try_from(face - 1).unwrap_or(0))
    }

    fn link(&mut self, link: &Link<'_>) -> Done {
        let purpose = self.way.last().map_or("the text".to_owned(), |(title, _)| format!("a row of {title}"));
        match self.tables().meaning(link) {
            Meaning::Words(words) => self.say(&words),
            Meaning::Dice(dice) => {
                let total = self.roll(&purpose, &dice)?;
                self.say(&total.to_string())
            }
            Meaning::Tagged(tag) => {
                let pages = self
                    .play
                    .common
                    .journal
                    .pages
                    .iter()
                    .filter(|(_, page)| front_matter::has_tag(page.text.as_str(), tag));
                let pages = pages
                    .map(|(title, page)| {
                        (
                            title.clone(),
                            page.secret
                                || !front_matter::has_tag(
                                    front_matter::split(&secrets::removed(page.text.as_str())).1,
                                    tag,
                                ),
                        )
                    })
                    .collect_vec();
                if pages.is_empty() {
                    return self.say(&format!("(a page tagged #{tag})"));
                }
                // Even how many there are would tell the players something.
                self.secretly_if(pages.iter().any(|(_, is_secret)| *is_secret), &mut |this| {
                    let at = this.one_of(&format!("a page tagged #{tag}"), pages.len())?;
                    pages.get(at).map_or(Ok(()), |(title, _)| this.say(title.as_str()))
                })
            }
            Meaning::Draw { title, times, column } => {
                let is_built_in =
                    self.way.last().is_some_and(|last| last.1) || self.tables().is_built_in(&title);
                let column = column.map(|column| self.kept(&title, is_built_in).column(column)).transpose();
                let column = column.map_err(|stop| stop.within(format_args!("[[{}]]", link.inner)))?;
                let times = match times {
                    Some(dice) if dice.first_dice().is_empty() => dice.odds().map_or(0, |odds| odds.min()),
                    Some(dice) => self.roll(&purpose, &dice)?,
                    None => 1,
                };
                if times < 1 {
                    return self.say("nothing");
                }
                (0..times).try_for_each(|time| {
                    self.say(if time == 0 { "" } else { "; " })?;
                    self.table(&title, is_built_in, Asked { column, ..Asked::default() })
                })
            }
        }
    }
}
