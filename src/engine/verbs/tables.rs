//! Making random tables, and drawing on them.

use itertools::{Itertools, chain};

use crate::dice::{Dice, NotationError};
use crate::engine::command::param::word;
use crate::engine::command::references::{before_removing, before_renaming};
use crate::engine::journal::{LONGEST_PAGE, in_lines};
use crate::engine::notebook::markdown::cells_of;
use crate::engine::notebook::{Contents, render};
use crate::engine::tables::{self, Asked, Loops, Review, Row, Table, Tables, Totals, built_in};
use crate::engine::{
    Bounded, Common, Done, Game, Kept, Name, Param, Pick, Play, Prose, Sought, Stop, Titled, commands, count,
    refuse, tell,
};

pub type DrawCount = Bounded<1, 20>;
pub type DrawBonus = Bounded<-1000, 1000>;

commands! {
    pub fn verbs for [G: Game] in Preparation;

    RollTable("roll-table", "Draw on a random table", |_, it, play| roll(it, built_in::<G>(), play)) {
        table: Sought = which(built_in::<G>),
        secret: bool = flag("For the GM's eyes only"),
        count: Option<DrawCount> = option("Several draws"),
        plus: Option<DrawBonus> = option("Added to the roll, which stops at the first and last rows"),
        column: Option<Sought> = option("Only this column"),
        each: bool = flag("Roll for each column by itself"),
    }

    ListTables("table list", "Open the random tables, or list them", |_, _, play| list(built_in::<G>(), play))
        .key('|')
        .seldom() {}

    ShowTable("table show", "Print a table, with the chance of each row", |game, it, play| {
        show(&Contents::of(game, play.common), &it.table).map(|text| play.answer(text))
    }) {
        table: Sought = which(built_in::<G>),
    }

    NewTable("table new", "Start a random table", |_, it, play| new(it, play)) {
        title: Name = word("What to call it"),
        dice: Option<Dice> = word("They follow from the rows, if left out"),
        secret: bool = flag("Its draws are for the GM alone"),
        once: bool = flag("No row is drawn twice"),
        columns: Option<Sought> = option("Several, as in: Name | Trade"),
    }

    AddRow("table row", "Add a row to a table", |game, it, play| {
        row(it, built_in::<G>(), play).map(|title| name_faults(&title, game, play))
    }) {
        table: Sought = which(built_in::<G>),
        range: Totals = word("The totals that give it"),
        text: Prose = text("[[2d6]] is rolled, and [[Title]] draws on that table"),
    }

    WriteTable("table write", "Make or change a table, with all its rows at once", |game, it, play| {
        write(it, built_in::<G>(), play).map(|title| name_faults(&title, game, play))
    })
    .takes_long_text() {
        title: Name = word("A new table, or one to change"),
        dice: Option<Sought> = option("`none` lets them follow from the rows").first(),
        columns: Option<Sought> = option("Several, as in: Name | Trade"),
        about: Option<Prose> = option("A line on when to roll it").first(),
        secret: Option<bool> = option("Its draws are for the GM alone"),
        once: Option<bool> = option("No row is drawn twice"),
        rows: Option<Sought> = text(r"\n starts a new row"),
    }

    ResetTable("table reset", "Put a table's drawn rows back", |_, it, play| reset(it, play)) {
        table: Sought = which_own(),
    }

    RenameTable("table rename", "Give a table another title, and mend the links to it", |game, it, play| {
        let (old, _) = own(&it.table, play.common)?;
        check_free(&it.title, Some(&old), play.common)?;
        before_renaming(Kept::Table, &old, &it.title, game, play.common);
        rename(&old, &it.title, play);
        Ok(())
    }) {
        table: Sought = which_own(),
        title: Name = word("What to call it"),
    }

    RemoveTable("table remove", "Remove a table, or one of its rows", |game, it, play| {
        let (title, table) = own(&it.table, play.common)?;
        if it.range.is_none() {
            before_removing(Kept::Table, &title, game, play.common);
        }
        remove(&title, table, it.range.as_ref(), play).map(|()| name_faults(&title, game, play))
    }) {
        table: Sought = which_own(),
        range: Option<Totals> = word("Only the rows that have these totals"),
    }
}

type BuiltIn = &'static Titled<Table>;

pub fn picks(tables: Tables<'_>) -> Vec<Pick> {
    tables.all().into_iter().map(|(title, table)| Pick::new(title, tables.label(title, table))).collect()
}

fn which<G>(built_in: fn() -> BuiltIn) -> Param<G> {
    let param = word("Which table").title_of(Kept::Table);
    param.picks(move |_, so_far| picks(Tables { own: &so_far.common.prepared.tables, built_in: built_in() }))
}

fn which_own<G>() -> Param<G> {
    let param = word("Which of the campaign's own").title_of(Kept::Table);
    param.picks(|_, so_far| {
        picks(Tables { own: &so_far.common.prepared.tables, built_in: &Titled::default() })
    })
}

fn own(typed: &str, common: &Common) -> Done<(Name, Table)> {
    let title = common.prepared.tables.find(typed, "table of this campaign's own")?;
    Ok((title.clone(), common.prepared.tables.get(&title).cloned().unwrap_or_default()))
}

fn check_free(title: &Name, own_title: Option<&Name>, common: &Common) -> Done {
    match common.prepared.tables.title(title.as_str()).filter(|held| Some(*held) != own_title) {
        Some(held) => {
            refuse!("There is a table called {held} already. `table row` and `table write` change it.")
        }
        None => Ok(()),
    }
}

fn roll(asked: &RollTable, built_in: BuiltIn, play: &mut Play<'_>) -> Done {
    let (title, table) = Tables { own: &play.common.prepared.tables, built_in }.find(&asked.table)?;
    let column = asked.column.as_ref().map(|column| table.column(column)).transpose()?;
    let (title, plus) = (title.clone(), asked.plus.map_or(0, |plus| plus.get().into()));
    let mut drawn = Vec::new();
    for _ in 0..asked.count.unwrap_or_default().get() {
        let wanted = Asked { column, each: asked.each && column.is_none(), plus };
        drawn.push(play.secretly_if(asked.secret, |play| tables::draw(&title, wanted, built_in, play))?);
    }
    play.common.drawn = drawn.join("; ").as_str().into();
    Ok(())
}

fn list(built_in: BuiltIn, play: &mut Play<'_>) -> Done {
    let all = picks(Tables { own: &play.common.prepared.tables, built_in });
    play.answer(all.into_iter().map(|pick| format!("{} ({})", pick.value, pick.note)).join("\n"));
    Ok(())
}

pub fn show(contents: &Contents<'_>, table: &str) -> Done<String> {
    const WIDTH: usize = 1000;
    let (title, table) = contents.tables().find(table)?;
    let rendered = render::table(title, table, contents, WIDTH);
    let lines = (0..rendered.lines.len())
        .map(|line| rendered.rich(line, None).to_string())
        .filter(|line| !line.starts_with('─'));
    Ok(chain([format!("# {title} ({})", contents.tables().label(title, table))], lines).join("\n"))
}

/// Keeps it, if its dice can be worked out. Preparation is the GM's secret.
fn keep(title: &Name, table: Table, play: &mut Play<'_>) -> Done {
    Review::of(&table)?;
    play.secretly(|play| {
        tell!(play, None, Bookkeeping, Faint, "Table: {title} ({label})", title, label = table.label())
    });
    play.common.prepared.tables.insert(title.clone(), table);
    Ok(())
}

fn warn(title: &Name, sentences: Vec<String>, play: &mut Play<'_>) {
    for sentence in sentences.into_iter().take(10) {
        play.secretly(|play| tell!(play, None, Bookkeeping, Warn, "{title}: {sentence}", title, sentence));
    }
}

fn name_faults<G: Game>(title: &Name, game: &G, play: &mut Play<'_>) {
    if let Some(table) = play.common.prepared.tables.get(title) {
        warn(title, table.faults(title, &Contents::of(game, play.common), &mut Loops::default()), play);
    }
}

fn columns_of(typed: &str) -> Vec<Prose> {
    cells_of(typed).into_iter().map(Prose::from).collect()
}

fn new(NewTable { title, dice, secret, once, columns }: &NewTable, play: &mut Play<'_>) -> Done {
    check_free(title, None, play.common)?;
    let mut table = Table { dice: dice.clone(), secret: *secret, once: *once, ..Table::default() };
    table.set_columns(columns.as_deref().map(columns_of).unwrap_or_default());
    keep(title, table, play)
}

/// A built-in table becomes the campaign's own when it is changed.
fn row(AddRow { table, range, text }: &AddRow, built_in: BuiltIn, play: &mut Play<'_>) -> Done<Name> {
    let (title, table) = Tables { own: &play.common.prepared.tables, built_in }.find(table)?;
    let (title, mut table) = (title.clone(), table.clone());
    let mut rows = table.rows.to_vec();
    if let Some(held) = rows.iter().find(|row| row.on.overlaps(range)) {
        refuse!("{range} overlaps the row {} of {title}. `table remove` takes a row out.", held.on);
    } else if rows.len() >= Table::MOST_ROWS {
        refuse!("A table holds at most {} rows.", Table::MOST_ROWS);
    }
    let at = rows.iter().position(|row| row.on.low() > range.low()).unwrap_or(rows.len());
    rows.insert(at, Row { on: range.clone(), cells: table.cells(text.as_str()) });
    table.set_rows(rows);
    keep(&title, table, play).map(|()| title)
}

impl WriteTable {
    /// What it would make of a table, and what it mended on the way.
    pub fn applied_to(&self, mut table: Table) -> Done<(Table, Vec<String>)> {
        table.dice = match self.dice.as_deref().map(str::trim) {
            Some(typed) if typed.is_empty() || typed.eq_ignore_ascii_case("none") => None,
            Some(typed) => Some(typed.parse().map_err(|fault: NotationError| {
                Stop::Nonsense(format!("The dice must be such as 2d6 or d66: {}", fault.message()))
            })?),
            None => table.dice,
        };
        self.columns.iter().for_each(|typed| table.set_columns(columns_of(typed)));
        table.about = self.about.clone().unwrap_or(table.about);
        (table.secret, table.once) = (self.secret.unwrap_or(table.secret), self.once.unwrap_or(table.once));
        table.drawn.retain(|_| table.once);
        let remarks = match &self.rows {
            Some(rows) if rows.len() > 4 * LONGEST_PAGE => {
                refuse!("A table's rows hold at most {} MB.", (4 * LONGEST_PAGE) >> 20)
            }
            Some(rows) => table.take_lines(&in_lines(rows))?,
            None => Vec::new(),
        };
        Ok((table, remarks))
    }
}

fn write(written: &WriteTable, built_in: BuiltIn, play: &mut Play<'_>) -> Done<Name> {
    let tables = Tables { own: &play.common.prepared.tables, built_in };
    // New rows under a built-in title make a new table, which owes nothing to the other.
    let held = tables
        .get(written.title.as_str())
        .filter(|(title, _)| written.rows.is_none() || !tables.is_built_in(title));
    let (title, before) = held
        .map_or((written.title.clone(), Table::default()), |(title, table)| (title.clone(), table.clone()));
    let (table, remarks) = written.applied_to(before)?;
    keep(&title, table, play)?;
    warn(&title, remarks, play);
    Ok(title)
}

fn reset(ResetTable { table }: &ResetTable, play: &mut Play<'_>) -> Done {
    let (title, table) = own(table, play.common)?;
    if table.drawn.is_empty() {
        refuse!("No row of {title} is set aside.");
    }
    keep(&title, Table { drawn: Vec::new(), ..table }, play)
}

fn rename(old: &Name, new: &Name, play: &mut Play<'_>) {
    let tables = &mut play.common.prepared.tables;
    tables.remove(old).into_iter().for_each(|table| tables.insert(new.clone(), table));
    play.secretly(|play| tell!(play, None, Bookkeeping, Faint, "Table: {old} is now {new}", old, new));
}

fn remove(title: &Name, mut table: Table, range: Option<&Totals>, play: &mut Play<'_>) -> Done {
    let Some(range) = range else {
        play.common.prepared.tables.remove(title);
        let rows = count(table.rows.len(), "row", "rows");
        play.secretly(|play| {
            tell!(play, None, Bookkeeping, Faint, "Table: {title} is removed, with its {rows}", title, rows)
        });
        return Ok(());
    };
    let rows = table.rows.iter().filter(|row| !row.on.overlaps(range)).cloned().collect_vec();
    if rows.len() == table.rows.len() {
        refuse!("No row of {title} has {range}.");
    }
    table.set_rows(rows);
    keep(title, table, play)
}
