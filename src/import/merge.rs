//! Bringing what was read into a campaign. Whatever came from the same place before is updated.

use std::collections::HashSet;

use itertools::Itertools;

use super::exported::Signature;
use super::links::Places;
use super::summary::{Change, Summary};
use super::titles::{AreTwoFiles, Claim, Held, settle};
use super::{Batch, Note, NoteTable, Origin, file_name, folder};
use crate::engine::journal::{Page, Source};
use crate::engine::notebook::links::{Link, page_rewritten};
use crate::engine::tables::Table;
use crate::engine::text::fold;
use crate::engine::{Common, Name, Prose};

struct Merger<'a> {
    folder: Prose,
    campaign: Signature,
    places: Places,
    common: &'a mut Common,
}

pub fn merge(
    Batch { notes, left_out, folder }: Batch,
    campaign: Signature,
    are_two: AreTwoFiles<'_>,
    common: &mut Common,
) -> Summary {
    let mut merger = Merger { folder: folder.as_str().into(), campaign, places: Places::default(), common };
    let (page_titles, table_titles) = merger.titles(&notes, are_two);
    merger.note_places(&notes, &page_titles, &table_titles);
    let mut summary = Summary { left_out, ..Summary::default() };
    let (mut pages, mut tables) = (page_titles.iter(), table_titles.iter());
    for note in &notes {
        summary.remarks.extend(note.remarks.iter().map(|remark| format!("{}: {remark}", note.path)));
        if let Some((page, title)) = note.page.as_ref().and_then(|page| Some((page, pages.next()?))) {
            let change = merger.page(note, page, title);
            summary.pages.push((title.clone(), change));
            summary.retitled.extend(
                (change == Change::New && *title != note.title).then(|| format!("{} is {title}", note.path)),
            );
        }
        for (one, title) in note.tables.iter().zip(&mut tables) {
            summary.tables.push((title.clone(), merger.table(note, one, title)));
        }
    }
    merger.connect_earlier_blocks();
    summary
}

/// How a file stands to what the campaign has. `agreed` has their checksums at each time that they agreed.
fn change(agreed: [Option<(u32, u32)>; 2], file: u32, ours: u32, are_equal: bool) -> Change {
    let agreed = agreed.iter().flatten().collect_vec();
    match () {
        () if are_equal || agreed.iter().any(|(read, _)| *read == file) => Change::Same,
        () if agreed.iter().all(|(_, kept)| *kept != ours) => Change::Overwritten,
        () => Change::Updated,
    }
}

impl Merger<'_> {
    fn source(&self, path: &str, read: u32) -> Source {
        Source { folder: self.folder.clone(), path: path.into(), read, kept: read }
    }

    fn table_source(&self, note: &Note, one: &NoteTable) -> Source {
        self.source(&format!("{}#{}", note.path, one.key.replace(['/', '#'], " ")), one.table.sum())
    }

    /// For a note that this campaign exported: the checksums of the file and of the campaign's own, as they were then.
    fn stamp(&self, note: &Note) -> Option<(u32, u32)> {
        note.stamp.filter(|stamp| stamp.campaign == self.campaign).map(|stamp| (stamp.file, stamp.ours))
    }

    /// The titles of each note's page, and of all the tables in order.
    fn titles(&self, notes: &[Note], are_two: AreTwoFiles<'_>) -> (Vec<Name>, Vec<Name>) {
        let (pages, tables) = (&self.common.journal.pages, &self.common.prepared.tables);
        let mut claims = Vec::new();
        for (note, page) in notes.iter().filter_map(|note| Some((note, note.page.as_ref()?))) {
            let (source, exported_as) =
                (self.source(&note.path, page.sum()), self.stamp(note).map(|(_, ours)| ours));
            let qualifier = file_name(
                Some(folder(&note.path)).filter(|it| !it.is_empty()).unwrap_or(self.folder.as_str()),
            );
            claims.push(Claim { source, wanted: &note.title, qualifier, exported_as, may_share: true });
        }
        let held = pages
            .iter()
            .map(|(title, page)| Held { title, source: page.source.as_ref(), sum: page.sum() })
            .collect_vec();
        let page_titles = settle(&claims, &held, &HashSet::new(), are_two);

        // In a link, a page would hide a table of the same title.
        let taken = page_titles
            .iter()
            .chain(pages.iter().map(|(title, _)| title))
            .map(|title| fold(title.as_str()))
            .collect();
        claims.clear();
        for (note, one) in notes.iter().flat_map(|note| note.tables.iter().map(move |one| (note, one))) {
            let qualifier = match one.title == note.title {
                true if note.page.is_some() => "table",
                true => file_name(
                    Some(folder(&note.path)).filter(|it| !it.is_empty()).unwrap_or(self.folder.as_str()),
                ),
                false => &one.qualifier,
            };
            let exported_as = self.stamp(note).filter(|_| note.is_an_exported_table()).map(|(_, ours)| ours);
            let may_share = note.is_an_exported_table();
            claims.push(Claim {
                source: self.table_source(note, one),
                wanted: &one.title,
                qualifier,
                exported_as,
                may_share,
            });
        }
        let held = tables
            .iter()
            .map(|(title, table)| Held { title, source: table.source.as_ref(), sum: table.sum() })
            .collect_vec();
        (page_titles, settle(&claims, &held, &taken, are_two))
    }

    fn note_places(&mut self, notes: &[Note], page_titles: &[Name], table_titles: &[Name]) {
        let (mut pages, mut tables, places) = (page_titles.iter(), table_titles.iter(), &mut self.places);
        for note in notes {
            let own = note.tables.iter().zip(&mut tables).collect_vec();
            own.iter().for_each(|(one, title)| places.add_block(&note.path, &one.key, title));
            match (note.page.as_ref().and_then(|_| pages.next()), own.as_slice()) {
                (Some(title), _) => places.add_file(&note.path, title, false),
                (None, [(_, title)]) => places.add_file(&note.path, title, true),
                (None, _) if note.origin == Origin::Written => places.add_file(&note.path, &note.title, true),
                (None, _) => {}
            }
        }
        let arriving: HashSet<&Name> = table_titles.iter().collect();
        for (title, table) in
            self.common.prepared.tables.iter().filter(|(title, _)| !arriving.contains(title))
        {
            let place = table.source.as_ref().and_then(|source| source.path.as_str().rsplit_once('#'));
            place.into_iter().for_each(|(path, id)| places.add_block(path, id, title));
        }
    }

    fn page(&mut self, note: &Note, page: &Page, title: &Name) -> Change {
        let new = Page { source: Some(self.source(&note.path, page.sum())), ..page.clone() };
        let linked =
            page_rewritten(page.text.as_str(), &mut |link| self.places.settled(link, &note.path, false));
        let mut new = linked.map_or_else(|| new.clone(), |text| new.relinked(&text));
        let (stamp, journal) = (self.stamp(note), &mut self.common.journal);
        let change = journal.pages.get(title).map_or(Change::New, |held| {
            let last = [stamp, held.source.as_ref().map(|source| (source.read, source.kept))];
            (new.kind, new.closed, new.secret) = (held.kind, held.closed, new.secret || held.secret);
            change(last, page.sum(), held.sum(), held.text == new.text)
        });
        // It has been erased or hidden here since it was exported.
        new.secret |= change == Change::New && stamp.is_some();
        if change != Change::Same {
            journal.shown.take_if(|shown| new.secret && shown == title);
            journal.pages.insert(title.clone(), new);
        }
        change
    }

    fn table(&mut self, note: &Note, one: &NoteTable, title: &Name) -> Change {
        let (secret, source) =
            (one.table.secret || !note.is_an_exported_table(), Some(self.table_source(note, one)));
        let new = Table { secret, source, ..one.table.clone() };
        let mut new = new.relinked(&mut |link| self.places.settled(link, &note.path, true)).unwrap_or(new);
        let (stamp, tables) =
            (self.stamp(note).filter(|_| note.is_an_exported_table()), &mut self.common.prepared.tables);
        let change = tables.get(title).map_or(Change::New, |held| {
            let last = [stamp, held.source.as_ref().map(|source| (source.read, source.kept))];
            (new.once, new.secret) = (new.once || held.once, new.secret || held.secret);
            change(last, one.table.sum(), held.sum(), held.sum() == new.sum())
        });
        new.secret |= change == Change::New && stamp.is_some();
        if change != Change::Same {
            tables.insert(title.clone(), new);
        }
        change
    }

    /// What was imported earlier may roll on a block that has only now come in.
    fn connect_earlier_blocks(&mut self) {
        let Self { places, common, .. } = self;
        let settled = |link: &Link<'_>, source: &Option<Source>, in_a_row| {
            let from =
                source.as_ref().filter(|_| link.inner.contains("#^"))?.path.as_str().split('#').next()?;
            places.settled(link, from, in_a_row)
        };
        for (title, table) in common.prepared.tables.clone().iter() {
            let table = table.relinked(&mut |link| settled(link, &table.source, true));
            table.into_iter().for_each(|table| common.prepared.tables.insert(title.clone(), table));
        }
        for (title, page) in
            common.journal.pages.clone().iter().filter(|(_, page)| page.text.as_str().contains("#^"))
        {
            let text = page_rewritten(page.text.as_str(), &mut |link| settled(link, &page.source, false));
            text.into_iter()
                .for_each(|text| common.journal.pages.insert(title.clone(), page.relinked(&text)));
        }
    }
}
