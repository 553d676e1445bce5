//! People's text stays text in every export.

use strum::VariantArray;

use crate::campaign::testing::{TestCampaign, header};
use crate::campaign::{Header, begin};
use crate::engine::command::quoted;
use crate::engine::{Audience, Name};
use crate::games::GameId;

const NAME: &str = "<img src=x onerror='a()'> **b** [c](d) `e` &amp;";
const NOTE: &str = "# <script>f()</script> \u{1b}[2J \u{9b}31m \u{202e} ![g](h) | ~~i~~";

fn scrawled(game: GameId) -> TestCampaign {
    let mut campaign = TestCampaign(begin(Header { title: Name::ours(NAME), ..header(game, 1) }));
    let name = quoted(NAME);
    campaign.play(&format!(
        "add {name} player={name}\nsay {name} {NOTE}\nnote {NOTE}\nclock start {name} 4\n\
         journal write {name} {NOTE}\\n---\\n1. one\\n    <b>two\nscene edit {name} read={}\nscene start",
        quoted(NOTE)
    ));
    campaign
}

#[test]
fn markup_and_escape_codes_stay_text() {
    for (game, audience) in itertools::iproduct!(GameId::VARIANTS, [Audience::Gm, Audience::Players]) {
        let campaign = scrawled(*game);
        let [markdown, html, json] = campaign.exports(audience).try_into().unwrap();
        let sheets = campaign.0.sheets(false).unwrap();
        for export in [&markdown, &html, &json, &sheets] {
            assert!(!export.contains(['\u{1b}', '\u{9b}', '\u{202e}']), "{game}");
        }

        for page in [&html, &sheets] {
            assert!(["<img", "<script", "<b>two"].iter().all(|tag| !page.contains(tag)), "{game}");
            assert!(page.contains("&lt;img src=x onerror='a()'&gt; **b** [c](d) `e` &amp;amp;"), "{game}");
        }

        assert!(
            markdown.starts_with(r"# &lt;img src=x onerror='a()'&gt; \*\*b\*\* \[c\](d) \`e\` &amp;amp;")
        );
        for live in ["<", "**b", "[c]", "![", " `e", "~~", " | ", "> # ", "\n---", "\n1. "] {
            assert!(!markdown.contains(live), "{game}: {live} in {markdown}");
        }

        let read: serde_json::Value = serde_json::from_str(&json).unwrap();
        assert_eq!(read["party"][0]["name"], NAME);
        assert!(read["story"].as_array().unwrap().iter().any(|passage| passage["lines"][0]["text"] == NOTE));
    }
}
