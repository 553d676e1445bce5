//! What the figure under the cursor is, and how it came to be that.

use itertools::{Itertools, chain};

use crate::campaign::Change;
use crate::engine::sheet::{Figure, Form};
use crate::engine::text::{capital, either};
use crate::engine::{Rich, Sum, Term};
use crate::tui::paint::{fit, wrap};
use crate::tui::panes::sheet::At;

/// "0 to 10", or its options.
pub(super) fn takes(figure: &Figure) -> Option<String> {
    let tie = figure.tie.as_ref().filter(|tie| tie.is_settable)?;
    let takes =
        if tie.options.is_empty() { tie.takes.clone() } else { either(tie.options.iter().map(capital)) };
    (!takes.is_empty()).then_some(takes)
}

fn about(figure: &Figure) -> Option<String> {
    (!figure.about.eq_ignore_ascii_case(&figure.name)).then(|| figure.about.replace('`', ""))
}

/// "light armor", for "light-armor". A minus sign stays.
fn spelled(text: impl ToString) -> String {
    let text = text.to_string();
    let is_within_a_word = |at: usize| text[..at].ends_with(char::is_alphabetic);
    text.char_indices()
        .map(|(at, letter)| if letter == '-' && is_within_a_word(at) { ' ' } else { letter })
        .collect()
}

fn sum_of(figure: &Figure) -> Option<&Sum> {
    figure.sum.as_ref().filter(|sum| sum.terms() > 0)
}

/// `Defence Value 16 = 10 base + 2 Agility + 4 armour`
pub(super) fn in_a_line(at: At, form: &Form) -> Rich {
    let name = Rich::new().plain(at.name(form)).plain(" ");
    let Some(figure) = at.figure(form) else {
        return name.faint(at.item(form).map_or("", |item| &item.note));
    };
    let line = name.strong(&figure.text);
    match sum_of(figure) {
        Some(sum) if figure.sum_is.is_empty() => line.faint(" = ").plain(spelled(sum)),
        Some(sum) => line.faint(format!(" · {} {} = ", figure.sum_is, sum.total())).plain(spelled(sum)),
        None => line.faint(chain(about(figure), takes(figure)).map(|part| format!(" · {part}")).join("")),
    }
}

/// The sum as a column, with each term's rule beside it where there is room, and else under it.
fn worked(sum: &Sum, total: &str, width: usize) -> Vec<Rich> {
    let column = 7 + sum.each().iter().map(|term| term.label.len()).max().unwrap_or(0);
    let terms = sum.each().iter().enumerate().flat_map(|(at, Term { amount, label, rule, basis })| {
        let amount = if at == 0 { format!("{amount:4}") } else { format!("{amount:+4}") };
        let (term, rule) =
            (Rich::new().strong(amount).plain(format!(" {}", spelled(label))), format!("{rule} ({basis})"));
        match width >= column + 44 {
            true => wrap(&term.pad_to(column).faint(rule), width, column),
            false => chain([term], wrap(&Rich::new().faint(format!("     {rule}")), width, 5)).collect(),
        }
    });
    let total = [
        Rich::new().faint("────"),
        Rich::new().accent(format!("{:4}", sum.total())).plain(format!(" {total}")),
    ];
    chain(terms, total.into_iter().filter(|_| sum.terms() > 1)).collect()
}

/// Paragraphs: what it is, its sum, and what has changed it.
pub(super) fn in_full(at: At, form: &Form, changes: &[Change], width: usize) -> Vec<Vec<Rich>> {
    let wrapped = |line: Rich| if line.is_empty() { Vec::new() } else { wrap(&line, width, 0) };
    let note =
        wrapped(Rich::new().plain(
            at.item(form).map_or("The values that play seldom needs, and the GM's", |item| &item.note),
        ));
    let Some(figure) = at.figure(form) else { return vec![note] };
    let what = Rich::new().accent(&figure.text).plain("  ").plain(about(figure).unwrap_or_default());
    let takes = takes(figure).map(|takes| Rich::new().faint("Can be set: ").plain(takes)).unwrap_or_default();
    let total = if figure.sum_is.is_empty() { &figure.name } else { figure.sum_is };
    let change = |Change { said, before, after }: &Change| {
        fit(
            &Rich::new()
                .faint(format!("{before:>4} → "))
                .strong(format!("{after:<3}"))
                .plain(format!(" {said}")),
            width,
        )
    };
    let lately =
        chain(changes.first().map(|_| Rich::new().faint("Latest changes")), changes.iter().map(change));
    let parts = [
        [wrapped(what), wrapped(takes)].concat(),
        sum_of(figure).map(|sum| worked(sum, total, width)).unwrap_or_default(),
        lately.collect(),
    ];
    parts.into_iter().filter(|part| !part.is_empty()).collect()
}
