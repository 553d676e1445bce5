//! Dice as books print them, and as other rollers take them.

use super::{assert_close, dice, line, odds};
use crate::dice::{Dice, Die, Expression};

#[test]
fn printed_forms_are_read() {
    for (typed, printed) in [
        ("1d10 × 10", "1d10*10"),
        ("1d10x10", "1d10*10"),
        ("1d10 X 10", "1d10*10"),
        ("10×1d6", "10*1d6"),
        ("10x1d6", "10x 1d6"),
        ("6x 3d6x10", "6x 3d6*10"),
        ("d6xd6", "1d6*1d6"),
        ("2d20khx2", "2d20kh1*2"),
        ("4dFx(1d4+1)", "4dF*(1d4+1)"),
        ("2d6 × 1,000", "2d6*1000"),
        ("1d6–1 — 2 − 3", "1d6-1-2-3"),
        ("2d6÷2 vs –1", "2d6/2 vs -1"),
        ("MAX (1, 1d4 - 2)", "max(1,1d4-2)"),
        ("min(1,100,d%)", "min(1,100,1d100)"),
        ("Floor(3*(d6+1) / 2)", "floor(3*(1d6+1)/2)"),
        ("ceil(ceil(d6/2)/2)", "ceil(ceil(1d6/2)/2)"),
        ("{ d20+5, d20+5 } k", "{1d20+5,1d20+5}kh1"),
        ("1d6!{ ≥ 5 }>=5", "1d6!{>=5}>=5"),
        ("1d6!{=5}", "1d6!{5}"),
        ("1d6!{6}", "1d6!"),
        ("2d20klUNDER 12 # hide", "2d20kl1 under 12 # hide"),
        ("D66 + 1", "d66+1"),
        ("d666", "d666"),
        ("1d66", "1d66"),
        ("2d66", "2d66"),
        ("d66>=30", "1d66>=30"),
        ("d660", "1d660"),
    ] {
        assert_eq!(line(typed).to_string(), printed);
    }
    assert_eq!(dice("7x2"), dice("7*2"));
    assert!("200x1d6".parse::<Dice>().unwrap_err().message().contains("multiply with `*`"));
}

#[test]
fn what_is_not_supported_is_named_and_never_made_a_label() {
    for (text, reason) in [
        ("2^3", "powers are not supported"),
        ("2 ^ 3", "powers are not supported"),
        ("1d6**2", "powers are not supported"),
        ("5d6%2", "remainders"),
        ("(5d6 % 2)", "remainders"),
        ("7//2", "one `/`"),
        ("1d6!p", "penetrating dice are not supported"),
        ("5d6!!", "compounding dice are not supported"),
        ("1d6!5", "`1d6!{5}`"),
        ("1d6x", "`3d6!`"),
        ("1d6x>=5", "`3d6!{>=5}`"),
        ("1d6xo", "only once"),
        ("1d6ra1", "only once"),
        ("(1+1)d6", "cannot be worked out"),
        ("2d(3+3)", "cannot be worked out"),
        ("1d{1,3,5}", "faces of your own"),
        ("3dc", "coins"),
        ("8d6sd", "sorting"),
        ("6d6mt", "matching"),
        ("4d6pl1", "`dl1`"),
        ("3d6even", "even or odd"),
        ("3d6ms>10", "margin"),
        ("1t[loot]", "table"),
        ("3d6[fire]", "square brackets"),
        ("[[1d6]]", "square brackets"),
        ("1d20+@abilities.str.mod", "character sheet"),
        ("/r 1d20", "chat command"),
        ("round(1d6/2)", "`round` is not supported"),
        ("abs(1d6-3)", "`abs` is not supported"),
        ("sqrt(1d6)", "function is not supported"),
        ("(1d6,1d8)kh1", "`{1d6,1d8}kh1`"),
        ("{4d6+3d8}kh1", "two totals or more"),
        ("max(1d6)", "two totals or more"),
        ("{1d6,1d8}>3", "kept or dropped"),
        ("{1d6,1d8)", "add `}`"),
        ("max(1d6*1,000,5)", "thousands"),
        ("ceil(1d6/2+1)", "one division"),
        ("floor(1d6/2*3/2)", "one division"),
        ("ceil(1d6/0)", "zero"),
        ("1d6!{>=1}", "explode for ever"),
        ("1d6rr<3!{>2}", "explode for ever"),
        ("1d6!{5,6}", "one comparison"),
        ("3d6+1<=12", "`under`"),
        ("3d6 under", "`3d6 under 12`"),
        ("3d6 under 12 vs 3", "comes last"),
        ("2d6fire", "`fire` is not supported"),
        ("2d6 vs 8ish", "`ish` is not supported"),
        ("2d6&1", "`&1` is not supported"),
    ] {
        let error = text.parse::<Expression>().unwrap_err();
        assert!(error.message().contains(reason) && !error.message().contains("label"), "{error}");
    }
    for word in ["xp", "m", "underwater", "[fire]"] {
        let error = format!("2d6 {word}").parse::<Expression>().unwrap_err();
        assert!(error.message().contains(&format!("`# {word}`")), "{error}");
    }
}

#[test]
fn new_brackets_are_held_to_the_limits() {
    for (piece, reason) in [("{", "inside one another"), ("max(", "inside one another"), ("1,", "terms")] {
        let error = format!("min({}", piece.repeat(100_000)).parse::<Expression>().unwrap_err();
        assert!(error.message().contains(reason), "{}", error.message());
    }
}

#[test]
fn a_roll_shows_its_working() {
    for (text, faces, shown) in [
        ("d66+1d4", &[3, 5, 2][..], "[3 5] + [2] = 37"),
        ("max(1,1d4-2)", &[1], "max(1, [1] - 2) = 1"),
        ("ceil(1d6/3)", &[4], "ceil([4] / 3) = 2"),
        ("{1d20+5,1d20+3}kh1", &[4, 9], "{[4] + 5, [9] + 3}kh1 = 12"),
        ("1d6!{>=5}", &[5, 6, 2], "[5! 6! 2] = 13"),
        ("1d6!>=5", &[5], "[5*] = 1"),
    ] {
        let mut given = faces.iter().copied();
        assert_eq!(dice(text).roll(&mut |_| given.next().ok_or(())).unwrap().to_string(), shown);
    }
}

#[test]
fn d66_is_two_dice() {
    assert_eq!(dice("d66").first_dice(), [(2, Die::Sides(6))]);
    assert_eq!(dice("d66").plain(), None);
    assert_eq!(dice("max(d66,d666)").with_whole_faces(), Some(dice("max(1d66,1d666)")));
    assert_eq!(dice("1d66").with_whole_faces(), None);
    assert_eq!(dice("d66*2+ceil(1d6/2)").doubled(), dice("(d66+d66)*2+ceil(2d6/2)"));
}

#[test]
fn under_tests_the_total_and_a_count_says_so() {
    // 160 of the 216 rolls are 12 or less.
    assert_close(line("3d6 under 12").target.unwrap().chance(&odds("3d6")).value(), 160.0 / 216.0);
    assert!(line("3d6 under 12").in_words().ends_with("12 or less"));
    for (text, offer) in [
        ("3d6<=12", "`3d6 under 12` tests the total"),
        ("3d6<12", "`3d6 under 11` tests the total"),
        ("2d6=7", "`2d6 vs 7` or `2d6 under 7` tests the total"),
        ("1d6!>=5", "`1d6! vs 5` tests the total, and `1d6!{>=5}` explodes on 5 or more"),
        ("1d6!>=1", "`1d6! vs 1` tests the total"),
    ] {
        assert_eq!(line(text).hint().unwrap(), format!("`{text}` counts dice; {offer}"));
    }
}
