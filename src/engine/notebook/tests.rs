//! Pages: their secrets, their links, how they look, and finding them.

use itertools::Itertools;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::markdown::dice_in;
use super::{render, secrets};
use crate::campaign::testing::TestCampaign;
use crate::engine::Audience;
use crate::engine::journal::on_one_line;
use crate::games::GameId;

fn after(script: &str) -> TestCampaign {
    TestCampaign::after(GameId::Orcs, script)
}

fn text_of(game: &TestCampaign, title: &str) -> String {
    game.0.common().journal.pages.titled(title).unwrap().1.text.to_string()
}

#[test]
fn secrets_are_removed_and_leave_no_gap() {
    for (page, open) in [
        ("a %%HUSH%% b", "a b"),
        ("a %%HUSH%%.", "a."),
        ("a\n%%\nHUSH\n\nHUSH\n%%\nb", "a\nb"),
        ("a\n\n<!-- HUSH -->\n\nb", "a\n\nb"),
        ("- a\n- %%HUSH%%\n- b", "- a\n- b"),
        ("a %%HUSH\n\nHUSH", "a"),
        ("a <!-- 50%% HUSH --> b", "a b"),
        ("a\n\n> [!secret] HUSH\n> HUSH\n>\n> HUSH\nHUSH\n\nb", "a\n\nb"),
        ("> a\n> > [!SECRET]- HUSH\n> > HUSH\n>\n> b", "> a\n>\n> b"),
        ("> a\n> [!secret]\n> HUSH\n# b", "> a\n# b"),
        ("- a\n\t>[!gm] HUSH\n\t> HUSH\n- b", "- a\n- b"),
        ("> [!note] a\n> b", "> [!note] a\n> b"),
        ("`%%` a %%HUSH%% b", "`%%` a b"),
        ("```\na %%HUSH%%\n```", "```\na\n```"),
        ("%%HUSH ` HUSH%% a %%HUSH ` HUSH%% b", "a b"),
        ("> [!secret] 5%% HUSH\n\n%%HUSH%%", ""),
    ] {
        assert_eq!(secrets::removed(page), open, "{page:?}");
    }
}

#[test]
fn nothing_secret_reaches_the_players_in_any_export() {
    let page = "---\ntrue-name: HUSH %%\n---\nOpen %%HUSH%% <!-- HUSH --> [[HUSH lair|the cave]] [[Stranger#HUSH]] ![[HUSH lair]] \
                ![[HUSH table]] ![[Sky]] [[HUSH/Gone]] [a](HUSH.md) [![c](HUSH.png) [d]](obsidian://HUSH) <img src=HUSH> [b][r]\n\n[r]: HUSH\n> [!secret]\n> HUSH";
    let game = after(&format!(
        "journal write \"HUSH lair\" secret=yes HUSH\njournal write Stranger secret=yes HUSH\ntable write \"HUSH table\" secret=yes HUSH
         table write Sky fog %%HUSH%% [[HUSH table]]\njournal write Inn secret=yes {} \\n\\nAsk [[Stranger]]\njournal show Inn
         journal rename Stranger \"HUSH king\"",
        on_one_line(page)
    ));
    let shown = game.0.story(Audience::Players, Some(10)).unwrap().shown.unwrap().text;
    for text in game.exports(Audience::Players).into_iter().chain([shown]) {
        assert!(!text.contains("HUSH"), "{text}");
        assert!(["Open", "the cave", "fog", "Ask Stranger"].iter().all(|open| text.contains(open)), "{text}");
    }
}

#[test]
fn a_page_leaves_the_players_screen_when_it_should() {
    for line in ["journal show", "journal write Inn secret=yes", "journal erase Inn", "scene start", "undo"] {
        let game = after(&format!("scene edit Dawn\njournal write Inn Warm\njournal show Inn\n{line}"));
        assert!(game.0.story(Audience::Players, Some(1)).unwrap().shown.is_none(), "{line}");
    }
    after("! journal show # No page is in front");
}

#[test]
fn renaming_mends_every_form_of_link_and_no_other_text() {
    let page = "[[mill]] [[Mill|it]] [[Mill#Loft]] ![[Mill]] [[Places/Mill.md]] [[Miller]] Mill `[[Mill]]`\n\n| [[Mill\\|x]] |\n|-|";
    let mut game = after(&format!(
        "journal write Mill\njournal write Miller\nadd Gorm\njournal write A {} [[Gorm]]",
        on_one_line(page)
    ));
    assert!(game.said("journal rename Mill \"Old Mill\"").contains("links mended in 1 place"));
    game.play("set Gorm name Grom\n! journal rename Miller \"old mill\" # already");
    let mended = "[[Old Mill]] [[Old Mill|it]] [[Old Mill#Loft]] ![[Old Mill]] [[Old Mill]] [[Miller]] Mill `[[Mill]]`\n\n| [[Old Mill\\|x]] |\n|-| [[Grom]]";
    assert_eq!(text_of(&game, "A"), mended);
    game.play("journal write B | [[Old Mill#Loft]] |\njournal write \"Old Mill\" secret=yes\njournal rename Old \"Room #3\"\njournal rename Room Cell");
    assert_eq!(text_of(&game, "B"), "| [[Cell#Loft\\|Old Mill]] |");
    game.play("*6 undo");
    assert!(text_of(&game, "A").starts_with(page));
}

#[test]
fn writing_says_that_it_replaces_and_adding_adds() {
    let mut game =
        after("journal add List \\n\t- a\\n\t\t- b\njournal add List > [!secret] c\njournal add list d");
    assert_eq!(text_of(&game, "List"), "\t- a\n\t\t- b\n> [!secret] c\n\nd");
    assert!(game.said("journal write List e").contains("replaced its text"));
    assert!(!game.said("journal write List secret=yes").contains("replaced"));
    game.play("? pages = 1");
}

fn drawn(game: &TestCampaign, text: &str, width: usize) -> String {
    let rendered = render::page(text, Some(&game.0.contents()), width);
    (0..rendered.lines.len())
        .map(|line| rendered.rich(line, None).to_string().trim_end().to_owned())
        .join("\n")
}

#[test]
fn a_page_is_set_as_markdown() {
    let game = after("add Gorm\ntable write Sky 1-3 fog\\n4 ash");
    let page = "---\nsee: \"[[Gorm]]\"\n---\n# Inn\n**Warm**, &amp; `dry`. %%Not *safe*%%\n[[Gorm|He]] has 2d6+1 and [[Rope]].\n\n1. one\n\t- a long line that must wrap\n\
                2. [x] two\n\n> [!secret] Truth\n> <b>None</b> <name>\n\n| a | b |\n|-|-|\n| 1 | [[Sky\\|s]] |\n\n![[Sky]]";
    let set = "Inn\n\nWarm, & dry. (secret: Not\nsafe)\n[He] has ‹2d6+1› and\n[Rope?].\n\n1. one\n   ▪ a long line that must\n     wrap\n2. ■ two\n\n\
               │ Secret: Truth\n│ None <name>\n\na  b\n──────\n1  [s]\n\n‹Sky›  1d4, 2 rows\n1d4  chance\n────────────────\n1-3   75.0%  fog\n4     25.0%  ash\n\n\
               ── Properties\nsee: \"[Gorm]\"";
    assert_eq!(drawn(&game, page, 28), set);
}

#[test]
fn dice_are_found_in_running_text() {
    let text = "Take 1d10 × 10 gold, d20 or 2d6+1d4-1; not add6, 2d, d6x or 3d6th.";
    assert_eq!(
        dice_in(text).into_iter().map(|span| &text[span]).collect_vec(),
        ["1d10 × 10", "d20", "2d6+1d4-1"]
    );
}

#[test]
fn one_search_finds_everything_whatever_its_case_and_accents() {
    let mut game = after(
        "journal write Road Past MÖRK keep\njournal write \"Mörk Keep\" Dark\ntable write Sky Mørk fog\nadd Mórk\nnote To Mo\u{308}rk!\nscene edit Mork",
    );
    let found = game.said("search mork");
    for kind in [
        "Mörk Keep (page)",
        "Road (page): Past MÖRK keep",
        "Sky (table)",
        "Mórk (character)",
        "Mork (scene)",
        "(log)",
    ] {
        assert!(found.contains(kind), "{kind} in {found}");
    }
    assert!(found.find("Mörk Keep (page)") < found.find("Road (page)"));
    assert!(game.said("search precepts").contains("(rules)"));
    assert!(game.said("journal read mork dark").contains("# Mörk Keep"));
    game.play("! search # Say what to look for");
}

fn scribble() -> impl Strategy<Value = String> {
    let pieces = [
        "%%",
        "<!--",
        "-->",
        "> ",
        "[!secret]",
        "\n",
        "\n\n",
        "`",
        "```",
        "[[",
        "]]",
        "![[",
        "|",
        "\\",
        "- ",
        "\t",
        "é",
        "三",
        " ",
        "#",
        "^a",
        "---\n",
        "a: b",
        "2d6",
        "x ",
        "{",
        "}",
        "<table><tr><td>",
        "*",
        "Sky",
        "|-|",
    ];
    prop::collection::vec(prop::sample::select(pieces.to_vec()), 0..24).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 400, ..ProptestConfig::default() })]
    #[test]
    fn any_text_can_be_set_drawn_on_and_imported(text in scribble(), width in 1..30_usize) {
        let mut game = after("table write Sky fog");
        drawn(&game, &text, width);
        let open = game.0.contents().whole_for_players(&format!("{text}\n\n> [!secret]\n> HUSH"));
        prop_assert!(!open.contains("HUSH"), "{open}");
        if game.run(&format!("table write Other {}", on_one_line(&text))).is_ok() {
            drop(game.run("roll-table Other"));
        }
        for name in ["a.md", "a.csv", "a.json"] {
            drop(crate::import::Batch::of_file(name, &text).map(|batch| crate::import::merge(batch, crate::import::exported::Signature(1), &|_, _| false, &mut game.0.common().clone())));
        }
    }
}
