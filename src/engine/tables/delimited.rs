//! Cells with a delimiter between them, as a spreadsheet saves and copies them.

/// The first `most` rows. Quotes are read as a spreadsheet means them, unless one is never closed and would swallow the rest.
pub fn records(text: &str, delimiter: u8, most: usize) -> Vec<Vec<String>> {
    const END: &str = "\u{1}";
    let ended = format!("{text}\n{END}");
    let read = |quoting: bool| {
        let mut builder = csv::ReaderBuilder::new();
        let mut reader = builder
            .has_headers(false)
            .flexible(true)
            .quoting(quoting)
            .delimiter(delimiter)
            .from_reader(ended.as_bytes());
        let rows = reader.records().take(most).map_while(Result::ok);
        rows.map(|row| row.iter().map(|cell| cell.trim().to_owned()).collect()).collect::<Vec<Vec<String>>>()
    };
    let mut rows = read(true);
    if rows.last().is_some_and(|last| *last != [END] && last.last().is_some_and(|cell| cell.ends_with(END))) {
        rows = read(false);
    }
    rows.pop_if(|last| *last == [END]);
    rows
}
