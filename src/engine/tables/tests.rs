//! Tables through their commands. Chances are counted by hand from the dice.

use strum::VariantArray;

use super::{Loops, Review, Table, Totals, says_roll_again};
use crate::campaign::testing::TestCampaign;
use crate::engine::{Audience, Prose, Value};
use crate::games::GameId;

fn after(script: &str) -> TestCampaign {
    TestCampaign::after(GameId::Embers, script)
}

fn typed(rows: &str) -> Table {
    let mut table = Table::default();
    table.take_lines(rows).unwrap();
    table
}

fn chances(table: &Table) -> Vec<String> {
    Review::of(table).unwrap().chances.iter().map(|chance| format!("{chance:.2}")).collect()
}

#[test]
fn ranges_read_as_books_print_them() {
    for (printed, meant) in [
        ("6", "6"),
        ("01–05", "1-5"),
        ("91—00", "91-100"),
        ("00", "100"),
        ("00-09", "1-9,100"),
        ("9-0", "9-10"),
        ("3 to 5", "3-5"),
        ("12+", "12+"),
        ("13 or more", "13+"),
        ("≤2", "<=2"),
        ("<3", "<=2"),
        ("−2–0", "-2..0"),
        ("1, 2, 5", "1-2,5"),
        ("4.", "4"),
    ] {
        let totals = Totals::read(printed).unwrap();
        assert_eq!(totals.to_string(), meant);
        assert_eq!(Totals::read(meant), Ok(totals));
    }
    for wrong in ["", "5-1", "six", "1,000", "2000000", "é-3", "1-", "99999999999999999999"] {
        assert!(Totals::read(wrong).unwrap_err().contains("must be like 6, 1-5"), "{wrong}");
    }
}

#[test]
fn the_dice_follow_from_the_rows() {
    for (rows, dice) in [
        ("1-5 a\n6 b", "1d6"),
        ("2-6 a\n7-12 b", "2d6"),
        ("3-10 a\n11-18 b", "3d6"),
        ("11-36 a\n41-66 b", "d66"),
        ("01-50 a\n51-00 b", "1d100"),
        ("0-4 a\n5-9 b", "1d10-1"),
        ("a\nb\nc", "1d3"),
    ] {
        assert_eq!(typed(rows).dice().to_string(), dice, "{rows}");
    }
}

#[test]
fn each_row_has_its_exact_chance() {
    assert_eq!(chances(&typed("2 a\n3-6 b\n7 c\n8-12 d")), ["2.78%", "38.89%", "16.67%", "41.67%"]);
    assert_eq!(chances(&typed("11-16 a\n21-23 b\n24-66 c")), ["16.67%", "8.33%", "75.00%"]);
    // The 5 is rolled again, which leaves five faces.
    assert_eq!(chances(&typed("d6\n1-4 a\n6 b")), ["80.00%", "20.00%"]);
    let shown = after("table write Sky 1-5 fog\\n6 ash").said("chances roll-table Sky");
    assert!(shown.contains("83.3%  fog") && shown.contains("16.7%  ash"), "{shown}");
}

#[test]
fn draws_come_as_often_as_their_chances_say() {
    let mut game = after("table write Road 2-6 low\\n7 seven\\n8-12 high");
    let sevens: usize =
        (0..30).map(|_| game.said("roll-table Road count=20").matches("Road: seven").count()).sum();
    // 100 of 600 are expected, and three deviations are 27.
    assert!((73..=127).contains(&sevens), "{sevens}");
}

#[test]
fn a_row_rolls_dice_draws_on_tables_and_picks() {
    after(
        "table write Sky 1-5 fog\\n6 ash for [[1d4+1]] days
         table write Folk columns=\"Name | Trade\" Ada | smith\\nBram | thief
         table write Road dice=d66 11-16 [[2x Sky]]\\n21-26 a [[Folk#Trade]] in {red|blue}\\n31-56 [[1d2x Folk]]\\n61-66 Roll twice
         roll-table Road @ 1 1 2 6 3
         ? drawn = fog; ash for 4 days
         roll-table Road @ 2 6 2 1
         ? drawn = a thief in red
         roll-table Road @ 3 1 2 1 2
         ? drawn = Ada, smith; Bram, thief
         roll-table Road @ 6 1 6 6 2 1 1 2 1 1 1 1
         ? drawn = a smith in blue; fog; fog
         table write On Roll twice on the Sky table.
         roll-table On @ 1 1 1
         ? drawn = fog; fog
         roll-table Folk @ 2
         ? drawn = Name: Bram; Trade: thief
         roll-table Folk each @ 2 1
         ? drawn = Name: Bram; Trade: smith
         roll-table Folk column=trade @ 1
         ? drawn = smith
         roll-table Sky plus=9 @ 1 1
         ? drawn = ash for 2 days
         ! roll-table Road @ 7 # since 7 has no row
         ! roll-table Sky @ 6 # 1d4+1 for a row of Sky
         ! roll-table Folk column=age # No column",
    );
}

#[test]
fn only_a_row_about_its_own_table_rolls_again() {
    let times = |text| says_roll_again(text).map(|again| (again.times, again.is_bare));
    assert_eq!(times("Roll twice"), Some((2, true)));
    assert_eq!(times("Roll three more times on this table, ignoring 20"), Some((3, true)));
    for row in [
        "Roll twice, ignoring this result hereafter",
        "Roll twice on this table, rerolling 6s",
        "Roll twice %%hard%%",
    ] {
        assert_eq!(times(row), Some((2, false)), "{row}");
    }
    assert_eq!(times("Re-roll"), Some((1, true)));
    assert_eq!(times("Roll twice. The second is a lie"), Some((2, false)));
    for other in [
        "Roll twice for damage",
        "Roll twice, keep the best: you are lucky",
        "Roll twice on the loot table",
        "Rolling hills",
        "Roll",
        "Draw steel",
        "You roll twice",
    ] {
        assert_eq!(times(other), None, "{other}");
    }
}

#[test]
fn gaps_overlaps_and_loops_are_named() {
    let mut game = after("table new Sky d8\ntable row Sky 1-2 fog\ntable write B [[Sky]]");
    let said = game.said("table row Sky 5-9 see [[B]] and [[Nobody]]");
    for fault in ["no row has 3-4", "A loop: Sky → B → Sky", "behind [[Nobody]]"] {
        assert!(said.contains(fault), "{said}");
    }
    assert!(game.said("table row Sky 10 never").contains("1d8 cannot come to 10"));
    assert!(game.said("table write Two 1-3 a\\n3-4 b").contains("several rows have 3"));
    game.play(
        "! table row Sky 2-3 rain # overlaps the row 1-2
         roll-table Two @ 3
         ? drawn = a; b
         roll-table Sky @ 3 4 1
         ? drawn = fog
         table write Loop again [[Loop]]
         ! roll-table Loop # Loop → Loop
         table write Again Roll twice
         roll-table Again
         ? drawn = Roll twice
         table write Wide [[100x Wider]]
         table write Wider [[100x Two]]
         ! roll-table Wide # more than 500 rolls
         table new Empty
         ! roll-table Empty # no rows
         ! table new sky # already
         ! table new Huge 9999d999 # too much for a table",
    );
}

#[test]
fn no_row_comes_twice_until_they_are_put_back() {
    let mut game = after("table write Deck once=yes 1-97 a\\n98 b\\n99 c\\n100 d\nroll-table Deck @ 5");
    assert!(game.said("table show Deck").contains("33.3%  b"));
    game.play("! roll-table Deck @ 5 # 5 is drawn already\nroll-table Deck count=3");
    let mut rest: Vec<_> = game.said("get drawn").split("; ").map(str::to_owned).collect();
    rest.sort();
    assert_eq!(rest, ["b", "c", "d"]);
    game.play("! roll-table Deck # Every row of Deck has been drawn\ntable reset Deck\nroll-table Deck @ 5\n? drawn = a");
    assert!(game.0.audit().unwrap().forged.is_empty());
}

#[test]
fn the_players_hear_no_secret_draw_or_part_of_one() {
    let game = after(
        "table write Hush secret=yes hush one
         table write Open wolves %%hush two%% and [[Hush]]
         table write Plain hush three
         table write Cells columns=\"A %%hush%% | Hush notes\" Ada %%hush | hush%% {b %%hush%%|b} | %%hush%%
         roll-table Cells
         roll-table Hush\nroll-table Open\nroll-table Plain secret
         scene edit Camp read=\"[[Open]] for [[1d1+2]] days\" notes=\"[[Plain]]\"\nscene start",
    );
    for export in game.exports(Audience::Players) {
        assert!(!export.to_lowercase().contains("hush"), "{export}");
        assert!(export.contains("Open: wolves") && export.contains("for 3 days"), "{export}");
    }
    assert!(game.exports(Audience::Gm)[0].contains("wolves (secret: hush two) and hush one"));
}

#[test]
fn pasted_rows_are_read_whatever_they_came_from() {
    for pasted in [
        "1-2 Wolves at the ford\n3 Rain\n4 Nothing",
        "d4 Trouble\n1–2. Wolves at\nthe ford\n3. Rain\n4. Nothing\n",
        "1-2: Wolves at the ford\n3 - Rain\nNothing",
        "Roll\tResult\n1-2\tWolves at the ford\n3\tRain\n\n4\tNothing",
        "| d4 | Result |\n|:-:|---|\n| **1-2** | Wolves at the ford |\n| 3 | Rain |\n| 4 | *Nothing* |\n^trouble",
    ] {
        assert_eq!(typed(pasted).lines(), ["1-2: Wolves at the ford", "3: Rain", "4: Nothing"], "{pasted}");
    }
    assert_eq!(typed("10 arrows\n3 rats\n- a hat").lines(), ["1: 10 arrows", "2: 3 rats", "3: a hat"]);
    assert_eq!(
        typed("d3\n1 A col-\nlapsed well,\n30 feet deep\n2 Rain\n3 A\nhat").lines(),
        ["1: A collapsed well, 30 feet deep", "2: Rain", "3: A hat"]
    );
    let mut wide = typed("d2\tName\tTrade\n1\t\tsmith\n2\t\"- Bram\nBell\"\tthief");
    let before = wide.clone();
    wide.take_lines(&before.lines().join("\n")).unwrap();
    assert_eq!(
        (wide.lines(), &wide),
        (vec!["1:  | smith".to_owned(), "2: - Bram Bell | thief".to_owned()], &before)
    );
    assert_eq!(typed("d10\n1-8 a\n9 b\n0 c").lines()[2], "10: c");
}

#[test]
fn a_packs_list_is_ranged_only_when_it_plainly_is() {
    let lines =
        |list: &[&str]| Table::of_list(&list.iter().map(|row| Prose::from(*row)).collect::<Vec<_>>()).lines();
    assert_eq!(lines(&["1-5 nothing", "6 dragon"]), ["1-5: nothing", "6: dragon"]);
    assert_eq!(lines(&["1 coin", "2 rats"]), ["1: 1 coin", "2: 2 rats"]);
    assert_eq!(lines(&["1-4 goblins", "2-8 rats"]), ["1: 1-4 goblins", "2: 2-8 rats"]);
}

#[test]
fn renaming_a_table_mends_rows_pages_and_scenes() {
    let mut game = after(
        "table write Sky fog\ntable write Road [[2x sky]]\njournal write Camp ![[Sky]]\nscene add Dawn roll-table Sky
         table rename Sky Air\nroll-table Road\n? drawn = fog; fog\nscene start Dawn\n? drawn = fog
         ! table rename Air Road # already\ntable remove Air\n! scene start Dawn # has been removed\n? tables = 1",
    );
    assert!(game.said("journal read Camp").contains("![[Air]]"));
}

#[test]
fn every_game_ships_sound_tables_and_the_oracle_can_use_one() {
    for game in GameId::VARIANTS {
        let mut campaign = TestCampaign::after(*game, "? tables = 0");
        let contents = campaign.0.contents();
        let all: Vec<_> = contents.built_in.iter().collect();
        for (title, table) in &all {
            assert_eq!(table.faults(title, &contents, &mut Loops::default()), [""; 0], "{game}: {title}");
        }
        for title in ["Names", "Places", "Complications", "Loot", "Weather"] {
            assert!(all.iter().any(|(own, table)| own.is(title) && table.rows.len() > 10), "{game}: {title}");
        }
        for (title, _) in all {
            campaign.play(&format!("roll-table \"{title}\" count=10"));
            assert!(!campaign.said("get drawn").contains(['[', '{']), "{game}: {title}");
        }
    }
    TestCampaign::after(
        GameId::Engines,
        "solo\ntable write Signs a crow\noracle table=Signs Is it safe?\n? drawn = a crow",
    );
}

#[test]
fn a_campaigns_own_table_stands_in_for_a_built_in_one_but_not_within_it() {
    let mut game = after(
        "table write Names secret=yes Xyzzy\ntable write Weathered old\nroll-table Names\n? drawn = Xyzzy",
    );
    game.play("roll-table Weath\n? drawn = old");
    let titles: Vec<_> = game
        .0
        .contents()
        .built_in
        .iter()
        .map(|(title, _)| title.clone())
        .filter(|title| !title.is("Names") && !title.is("Weather"))
        .collect();
    for title in titles {
        assert!(!game.said(&format!("roll-table \"{title}\" count=20")).contains("Xyzzy"), "{title}");
    }
}
