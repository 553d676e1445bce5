//! One page of the notebook, to print for the players.

use maud::{Markup, PreEscaped, html};
use pulldown_cmark::{Event, Options, Parser, Tag};

use super::html::{page, text};
use crate::engine::Name;

/// Anything else, such as a link, leaves only its words.
fn element(tag: &Tag<'_>, heading: &'static str) -> &'static str {
    match tag {
        Tag::Paragraph => "p",
        Tag::Heading { .. } => heading,
        Tag::BlockQuote(_) => "blockquote",
        Tag::CodeBlock(_) => "pre",
        Tag::List(Some(_)) => "ol",
        Tag::List(None) => "ul",
        Tag::Item => "li",
        Tag::Table(_) => "table",
        Tag::TableHead | Tag::TableRow => "tr",
        Tag::TableCell => "td",
        Tag::Emphasis => "em",
        Tag::Strong => "strong",
        Tag::Strikethrough => "del",
        _ => "span",
    }
}

/// `markdown` holds no secret.
pub fn handout(title: &Name, markdown: &str) -> String {
    page(title, "story", &html! { h1 { (text(title)) } (formatted(markdown, "h2")) })
}

/// Any HTML in it stays text.
pub(super) fn formatted(markdown: &str, heading: &'static str) -> Markup {
    let (mut body, mut open) = (String::new(), Vec::new());
    for event in Parser::new_ext(markdown, Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH) {
        body += &match event {
            Event::Start(tag) => {
                open.push(element(&tag, heading));
                format!("<{}>", element(&tag, heading))
            }
            Event::End(_) => open.pop().map(|name| format!("</{name}>")).unwrap_or_default(),
            Event::Text(words) | Event::Code(words) | Event::Html(words) | Event::InlineHtml(words) => {
                html! { @for (at, line) in words.split('\n').enumerate() { @if at > 0 { br; } (text(line)) } }
                    .0
            }
            Event::SoftBreak | Event::HardBreak => "<br>".to_owned(),
            Event::Rule => "<hr>".to_owned(),
            _ => continue,
        };
    }
    PreEscaped(body)
}
