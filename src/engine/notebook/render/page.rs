//! A page's Markdown. A line break stays one, as it does in Obsidian.

use std::ops::Range;

use itertools::Itertools;
use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, Tag, TagEnd};

use super::layout::{Cells, grid, width_of, wrapped};
use super::words::{SECRET, Words, audience};
use super::{Rendered, Run, Spot};
use crate::engine::notebook::links::{self, Link};
use crate::engine::notebook::markdown::{self, around, dice_roller, is_formatting, is_line_break};
use crate::engine::notebook::{Contents, Target, front_matter, html, secrets};
use crate::engine::text::capital;
use crate::engine::{Reorder, Tone};

/// With no contents, as for the players, nothing in it can be followed or rolled.
pub fn page(text: &str, contents: Option<&Contents<'_>>, width: usize) -> Rendered {
    let (properties, body) = front_matter::split(text);
    let (words, mut marks) = (Words { contents, in_a_row: false }, Vec::new());
    let code = markdown::code_in(body);
    let links = links::all(body).filter(|link| around(&code, link.span.start).is_none());
    marks.extend(links.map(|link| (link.span.clone(), Mark::Link(link))));
    for comment in secrets::comments(body) {
        marks.push((comment.whole.start..comment.inside.start, Mark::Words("(secret: ")));
        marks.push((comment.inside.end..comment.whole.end, Mark::Words(")")));
    }
    marks.order_by(|(span, _)| span.start);
    let parsed = markdown::masked(body, &marks.iter().map(|(span, _)| span.clone()).collect_vec());
    let (out, line, tones, containers, cells) = Default::default();
    let secrets = secrets::stretches(body);
    let mut setter = Setter {
        source: body,
        marks,
        secrets,
        words,
        width,
        out,
        line,
        tones,
        containers,
        cells,
        skip_to: 0,
    };
    markdown::events(&parsed).for_each(|(event, span)| setter.take(event, span, &parsed));
    setter.end_line();
    let mut out = setter.out;
    if let Some(properties) = properties {
        out.gap();
        out.lines.push(vec![Run::new(Tone::Faint, "── Properties")]);
        for line in properties.lines().filter(|line| !line.trim().is_empty()) {
            let runs = words.with_links(line, Tone::Faint, &mut out);
            out.paragraph(&runs, width);
        }
    }
    out.lines.pop_if(|last| last.is_empty());
    out
}

/// What the parser was kept from seeing.
#[derive(Clone)]
enum Mark<'a> {
    Link(Link<'a>),
    Words(&'static str),
}

enum Container {
    Quote(Tone),
    /// With the number of its next item.
    List(Option<u64>),
    /// Its bullet, which turns to spaces once it has been set.
    Item(String),
    Indent,
}

struct Setter<'a> {
    source: &'a str,
    marks: Vec<(Range<usize>, Mark<'a>)>,
    secrets: Vec<Range<usize>>,
    words: Words<'a>,
    width: usize,
    out: Rendered,
    line: Vec<Run>,
    tones: Vec<Tone>,
    containers: Vec<Container>,
    /// Those of a pipe table that is being read.
    cells: Option<Vec<Cells>>,
    /// The source before this has been set already.
    skip_to: usize,
}

impl Setter<'_> {
    fn tone(&self, at: usize) -> Tone {
        around(&self.secrets, at).map_or(self.tones.last().copied().unwrap_or_default(), |_| SECRET)
    }

    fn margin(&mut self) -> Vec<Run> {
        let mut margin = Vec::new();
        for container in &mut self.containers {
            let run = match container {
                Container::Quote(tone) => Run::new(*tone, "│ "),
                Container::Item(bullet) => {
                    Run::new(Tone::Accent, &std::mem::replace(bullet, " ".repeat(bullet.chars().count())))
                }
                Container::Indent => Run::new(Tone::Plain, "  "),
                Container::List(_) => continue,
            };
            if width_of(&margin) > self.width / 2 {
                break;
            }
            margin.push(run);
        }
        margin
    }

    /// `lines` is given the room that the margin leaves.
    fn set(&mut self, lines: &dyn Fn(usize, &mut Rendered) -> Vec<Vec<Run>>) {
        let mut margin = self.margin();
        for line in lines(self.width.saturating_sub(width_of(&margin)), &mut self.out) {
            self.out.lines.push([margin, line].concat());
            margin = self.margin();
        }
    }

    fn end_line(&mut self) {
        let line = std::mem::take(&mut self.line);
        if width_of(&line) > 0 {
            self.set(&|room, _| wrapped(&line, room));
        }
    }

    fn start_block(&mut self) {
        self.end_line();
        if self.containers.is_empty() {
            self.out.gap();
        }
    }

    fn push(&mut self, text: &str, at: usize) {
        let runs = self.words.plain(&text.replace('\t', "    "), self.tone(at), &mut self.out);
        self.line.extend(runs);
    }

    /// A stretch of the source, with its links and its line breaks.
    fn push_source(&mut self, span: Range<usize>) {
        let mut from = span.start.max(self.skip_to);
        let first = self.marks.partition_point(|(mark, _)| mark.start < from);
        let marks =
            self.marks[first..].iter().take_while(|(mark, _)| mark.start < span.end).cloned().collect_vec();
        for (mark, what) in marks {
            if mark.start < from {
                continue;
            }
            self.push_lines(from..mark.start);
            match what {
                Mark::Words(words) => self.line.push(Run::new(SECRET, words)),
                Mark::Link(link) => self.push_link(&link),
            }
            from = mark.end;
        }
        self.push_lines(from..span.end);
    }

    fn push_lines(&mut self, span: Range<usize>) {
        for line in self.source.get(span.clone()).unwrap_or_default().split_inclusive('\n') {
            let words = line.trim_end_matches(['\n', '\r']);
            // A block's id is for links, and not for reading.
            self.push(if markdown::block_id(words).is_some() { "" } else { words }, span.start);
            if line.ends_with('\n') {
                self.end_line();
            }
        }
    }

    fn push_link(&mut self, link: &Link<'_>) {
        let embedded =
            self.words.contents.filter(|_| link.is_embed && self.cells.is_none()).and_then(|contents| {
                let Target::Table(title) = contents.follow(link, false).1? else { return None };
                Some((contents, contents.tables().get(title.as_str())?))
            });
        let Some((contents, (title, table))) = embedded else {
            let run = self.words.link(link, self.tone(link.span.start), &mut self.out);
            return self.line.push(run);
        };
        self.end_line();
        let head = self.out.spot(
            Tone::Green,
            &format!("‹{title}›"),
            Spot::Draw(title.clone(), audience(self.tone(link.span.start))),
        );
        self.line.extend([head, Run::new(Tone::Faint, &format!("  {}", table.label()))]);
        self.end_line();
        self.set(&|room, out| super::table::rows(table, contents, room, out));
    }

    fn push_html_tables(&mut self, span: Range<usize>) {
        let html = html::read(&self.source[span.clone()]);
        self.skip_to = span.end;
        for table in html.tables {
            let (words, tone) = (self.words, self.tone(span.start));
            let mut cells = |row: &Vec<String>| {
                row.iter().map(|cell| words.with_links(cell, tone, &mut self.out)).collect_vec()
            };
            let rows = table.rows.iter().map(&mut cells).collect_vec();
            self.set(&|room, _| grid(&rows, room));
        }
        self.push(&html.text, span.start);
    }

    fn take(&mut self, event: Event<'_>, span: Range<usize>, parsed: &str) {
        let written = self.source.get(span.clone()).unwrap_or_default();
        match event {
            Event::Start(tag) => self.start(&tag, span),
            Event::End(tag) => self.end(tag),
            _ if span.end <= self.skip_to => {}
            Event::Text(text) if parsed.get(span.clone()) != Some(&text) => self.push(&text, span.start),
            Event::Code(_) => {
                let (code, tone) = (written.trim_matches('`').trim(), self.tone(span.start));
                let run = match dice_roller(&code.replace("\\|", "|")) {
                    Some(inner) => self.words.rolled(&inner, tone, &mut self.out),
                    None => Run::new(if tone == SECRET { tone } else { Tone::Warn }, code),
                };
                self.line.push(run);
            }
            Event::InlineHtml(tag) if is_line_break(&tag) && self.cells.is_some() => {
                self.push(" ", span.start)
            }
            Event::InlineHtml(tag) if is_line_break(&tag) => self.end_line(),
            Event::InlineHtml(tag) if is_formatting(&tag) => {}
            Event::SoftBreak | Event::HardBreak => {
                self.end_line();
                let next = &self.source[span.end..];
                let indent = &next[..next.len() - next.trim_start_matches([' ', '\t']).len()];
                self.push(if self.containers.is_empty() { indent } else { "" }, span.end);
            }
            Event::Rule => {
                self.start_block();
                self.set(&|room, _| vec![vec![Run::new(Tone::Faint, &"─".repeat(room))]]);
            }
            Event::TaskListMarker(is_done) => {
                self.line.push(Run::new(Tone::Accent, if is_done { "■ " } else { "□ " }))
            }
            _ => self.push_source(span),
        }
    }

    fn start(&mut self, tag: &Tag<'_>, span: Range<usize>) {
        let written = self.source.get(span.clone()).unwrap_or_default();
        match tag {
            Tag::Paragraph => self.start_block(),
            Tag::Heading { level, .. } => {
                self.start_block();
                self.tones.push(if *level <= HeadingLevel::H2 { Tone::Accent } else { Tone::Strong });
            }
            Tag::BlockQuote(_) => {
                self.start_block();
                let first = written.lines().next().unwrap_or_default();
                let callout = secrets::callout(first.trim_start().trim_start_matches('>').trim_start());
                let tone = around(&self.secrets, span.start).map_or(Tone::Faint, |_| SECRET);
                self.containers.push(Container::Quote(tone));
                self.tones.push(if callout.is_some() { Tone::Plain } else { Tone::Story });
                if let Some((kind, title)) = callout {
                    let head = [capital(kind), title.trim().to_owned()]
                        .into_iter()
                        .filter(|part| !part.is_empty())
                        .join(": ");
                    self.line = self.words.with_links(
                        &head,
                        if tone == SECRET { Tone::Red } else { Tone::Accent },
                        &mut self.out,
                    );
                    self.skip_to = span.start + first.len() + 1;
                }
            }
            Tag::CodeBlock(kind) => {
                self.start_block();
                self.containers.push(Container::Indent);
                self.tones.push(if *kind == CodeBlockKind::Indented { Tone::Plain } else { Tone::Faint });
            }
            Tag::HtmlBlock => {
                self.start_block();
                if written.to_lowercase().contains("<table") {
                    self.push_html_tables(span);
                }
            }
            Tag::List(first) => {
                self.start_block();
                self.containers.push(Container::List(*first));
            }
            Tag::Item => {
                self.end_line();
                let bullet = match self.containers.last_mut() {
                    Some(Container::List(Some(next))) => {
                        format!("{}. ", std::mem::replace(next, next.saturating_add(1)))
                    }
                    _ => "▪ ".to_owned(),
                };
                self.containers.push(Container::Item(bullet));
            }
            Tag::Table(_) => {
                self.start_block();
                self.cells = Some(Vec::new());
            }
            Tag::TableHead | Tag::TableRow => {
                self.cells.iter_mut().for_each(|rows| rows.push(Vec::new()));
                self.tones.push(if *tag == Tag::TableHead { Tone::Strong } else { Tone::Plain });
            }
            Tag::Strong => self.tones.push(Tone::Strong),
            Tag::Emphasis => self.tones.push(Tone::Story),
            Tag::Strikethrough | Tag::Image { .. } => self.tones.push(Tone::Faint),
            _ => {}
        }
    }

    fn end(&mut self, tag: TagEnd) {
        match tag {
            TagEnd::Heading(_) => {
                self.out
                    .headings
                    .push((self.line.iter().map(|run| &run.text).join(""), self.out.lines.len()));
                self.end_line();
                self.tones.pop();
            }
            TagEnd::BlockQuote(_) | TagEnd::CodeBlock => {
                self.end_line();
                self.containers.pop();
                self.tones.pop();
            }
            TagEnd::List(_) | TagEnd::Item => {
                self.end_line();
                self.containers.pop();
            }
            TagEnd::TableCell => {
                let cell = std::mem::take(&mut self.line);
                self.cells.iter_mut().flat_map(|rows| rows.last_mut()).for_each(|row| row.push(cell.clone()));
            }
            TagEnd::Table => {
                let rows = self.cells.take().unwrap_or_default();
                let is_blank = |row: &Cells| row.iter().all(|cell| width_of(cell) == 0);
                let rows = rows.into_iter().filter(|row| !is_blank(row)).collect_vec();
                self.set(&|room, _| grid(&rows, room));
            }
            TagEnd::TableHead
            | TagEnd::TableRow
            | TagEnd::Strong
            | TagEnd::Emphasis
            | TagEnd::Strikethrough
            | TagEnd::Image => {
                self.tones.pop();
            }
            _ => {}
        }
    }
}
