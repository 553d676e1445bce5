//! Each stated limit at and past its edge, and small files that would grow, under a cap on memory.

use std::fs;

use itertools::Itertools;

use crate::home::{Home, SAVE, done, refused};

/// Of address space, in kB.
const CAP: &str = "-v 1048576";
const MB: usize = 1 << 20;

/// What is tried: files to import, and then lines. `Err` has words of the refusal.
fn tried(files: &[(String, String)], lines: &[String], expected: Result<(), &str>) {
    let home = Home::empty();
    done(&home.firebox(&["new", SAVE, "--game", "orcs", "--seed", "1"]).output().unwrap());
    for (name, text) in files {
        let path = home.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    let import = files.first().map(|(name, _)| format!("import {}", name.split('/').next().unwrap()));
    let lines = if lines.is_empty() { import.into_iter().collect() } else { lines.to_vec() };
    let start = std::time::Instant::now();
    let output = home.run_under(CAP, &lines);
    println!("{:.1?} `{:.30}` {expected:?}", start.elapsed(), lines[lines.len() - 1]);
    match expected {
        Ok(()) => drop(done(&output)),
        Err(words) => assert!(refused(&output).contains(words), "{words}: {:.300}", refused(&output)),
    }
}

fn file(name: &str, text: String, expected: Result<(), &str>) {
    tried(&[(name.to_owned(), text)], &[], expected);
}

fn numbered(count: usize, each: &str) -> String {
    (0..count).map(|number| each.replace('%', &number.to_string())).join("")
}

fn vault(count: usize, ending: &str, text: &str) -> Vec<(String, String)> {
    (0..count).map(|number| (format!("v/n{number}.{ending}"), text.to_owned())).collect()
}

fn pack(part: &str) -> String {
    format!("(game: Orcs, title: \"A\", {part})")
}

fn vtt(side: usize, lights: usize, more: &str) -> String {
    let lights = vec![r#"{"position":{"x":1,"y":1},"range":2}"#; lights].join(",");
    format!(r#"{{"resolution":{{"map_size":{{"x":{side},"y":{side}}}}},"lights":[{lights}]{more}}}"#)
}

/// A limit, whether it is quick to try, what its refusal says, and how to try a number.
type Limit = (usize, bool, &'static str, fn(usize, Result<(), &str>));

fn line(line: String, expected: Result<(), &str>) {
    tried(&[], &[line], expected);
}

const LIMITS: [Limit; 29] = [
    (20_000, true, "20000 bytes", |n, end| line(format!("note {}", "a".repeat(n - 5)), end)),
    (80, true, "80", |n, end| line(format!("add {}", "a".repeat(n)), end)),
    (100, false, "100", |n, end| line(format!("foe Rat count={n}"), end)),
    (10_000, false, "10", |n, end| line(format!("roll {n}d6"), end)),
    (1_000_000, true, "sides", |n, end| line(format!("roll 1d{n}"), end)),
    (100, true, "100", |n, end| line(format!("roll {}", vec!["1d6"; n].join("+")), end)),
    (20, true, "20", |n, end| line(format!("roll {}1d6{}", "(".repeat(n), ")".repeat(n)), end)),
    (100, false, "100", |n, end| line(format!("roll {n}x 1d6"), end)),
    (1_000, false, "dice", |n, end| line(format!("odds {n}d2"), end)),
    (256, false, "256", |n, end| line(format!("map new {n} {n}"), end)),
    (200, false, "200 maps", |n, end| tried(&[], &vec!["map new 2 2".to_owned(); n], end)),
    (20, true, "20 tables deep", |n, end| {
        let tables = (1..=n).map(|at| format!("table write T{at} [[T{}]]", at - 1));
        tried(&[], &tables.chain([format!("roll-table T{n}")]).collect_vec(), end);
    }),
    (500, false, "500 rolls", |n, end| {
        tried(&[], &[format!("table write T {}", "[[1d6]]".repeat(n - 1)), "roll-table T".to_owned()], end);
    }),
    (MB, false, "1 MB", |n, end| file("a.md", "a".repeat(n), end)),
    (4 * MB, false, "4 MB", |n, end| {
        file("pack.ron", format!("{}{}", pack(""), " ".repeat(n - pack("").len())), end)
    }),
    (50_000, false, "50000 rows", |n, end| file("a.csv", "a\n".repeat(n), end)),
    (100, true, "100 columns", |n, end| {
        file(
            "a.csv",
            ["h", "x", "y"].map(|row| format!("{row}{}\n", numbered(n - 1, &format!(",{row}%")))).concat(),
            end,
        )
    }),
    (500, false, "500 characters", |n, end| {
        let rows = ("a.csv".to_owned(), format!("name\n{}", numbered(n, "x%x\n")));
        tried(&[rows], &["import a.csv characters".to_owned()], end);
    }),
    (16 * MB, false, "16 MB", |n, end| {
        let table = r#"[{"name":"a","results":[{"text":"b"}]}]"#;
        file("a.json", format!("{table}{}", " ".repeat(n - table.len())), end);
    }),
    (250_000, false, "objects and lists", |n, end| {
        file(
            "a.json",
            format!(r#"{{"name":"a","results":[{{}}],"z":[{}0]}}"#, r#"{"":0},"#.repeat(n - 4)),
            end,
        );
    }),
    (25_000, false, "25000 tables", |n, end| {
        file("a.json", numbered(n, r#"{"name":"a%","results":[{}]}"#), end)
    }),
    (500_000, false, "500000 cells", |n, end| {
        let mut files = vault(10, "csv", &format!("d1,a,b,c,d,e\n{}", numbered(10_000, "%,a,a,a,a,a\n")));
        files.extend((n > 500_000).then(|| ("v/one.csv".to_owned(), "a\n".to_owned())));
        tried(&files, &[], end);
    }),
    (25_000, false, "25000 notes", |n, end| tried(&vault(n, "md", "a"), &[], end)),
    (64, false, "64 MB", |n, end| tried(&vault(n, "md", &"a".repeat(MB)), &[], end)),
    (256, false, "256 cells", |n, end| file("a.uvtt", vtt(n, 0, ""), end)),
    (2_000, false, "lights and notes", |n, end| file("a.uvtt", vtt(4, n, ""), end)),
    (200 * MB, false, "200 MB", |n, end| {
        let image = "A".repeat(n - vtt(4, 0, r#","image":"""#).len());
        file("a.uvtt", vtt(4, 0, &format!(r#","image":"{image}""#)), end);
    }),
    (1_000, false, "at most 1000", |n, end| {
        file("pack.ron", pack(&format!("scenes: [{}]", numbered(n, "(title: \"s%\"),"))), end);
    }),
    (2_000, false, "2000 features", |n, end| {
        let features = "(kind: Trap, cells: \"A1\"),".repeat(n);
        file("pack.ron", pack(&format!("maps: {{\"m\": (picture: [\"..\"], features: [{features}])}}")), end);
    }),
];

fn try_limits(are_quick: bool) {
    for (most, _, words, try_it) in LIMITS.into_iter().filter(|limit| limit.1 == are_quick) {
        try_it(most, Ok(()));
        try_it(most + 1, Err(words));
    }
}

#[test]
fn a_small_limit_holds_at_its_edge() {
    try_limits(true);
}

#[test]
#[ignore = "long: for the figures in docs/trust.md"]
fn a_large_limit_holds_at_its_edge() {
    try_limits(false);
}

#[test]
fn nesting_and_aliases_do_not_grow() {
    let aliases = (1..40)
        .map(|at| format!("k{at}: &k{at} [{}]\n", vec![format!("*k{}", at - 1); 9].join(",")))
        .join("");
    file("a.md", format!("---\nk0: &k0 [a]\n{aliases}---\nText"), Ok(()));
    file("a.json", r#"{"results":"#.repeat(5_000), Err("recursion limit"));
    line(format!("roll {}", "(".repeat(19_000)), Err("20"));
    let lines = ["table write A [[B]] [[B]]", "table write B [[99999999999x A]]", "roll-table A"];
    tried(&[], &lines.map(str::to_owned), Err("A → B → A"));
}

#[test]
#[ignore = "long: for the figures in docs/trust.md"]
fn what_is_repeated_does_not_grow() {
    let (long, oracle) = ("x".repeat(MB), r#"{"name":"a%","rows":[{"min":1,"max":1,"text":"a"}]},"#);
    file(
        "a.json",
        format!(r#"{{"title":"{long}","name":"{long}","oracles":[{}0]}}"#, numbered(2_000, oracle)),
        Ok(()),
    );
    file("a.json", format!(r#"{{"results":[{}0]}}"#, r#"{"":0},"#.repeat(2 * MB)), Err("objects and lists"));
    file("a.json", numbered(300, r#"{"name":"a%","formula":"100d100+%","results":[{}]}"#), Ok(()));
    file("a.md", format!("# {long}\n\n{}", numbered(2_000, "- a\n^b%\n\nText\n\n")), Ok(()));
    file("a.md", format!("---\n{}: [{}]\n---\nText", &long[..1_000], "a,".repeat(400_000)), Ok(()));
    file("a.md", format!("{}a", ">".repeat(100_000)), Ok(()));
    file("a.md", "[a](b.md)".repeat(100_000), Ok(()));
    file("a.csv", format!("{}\n{}", "d2,a,".repeat(50_000), "1,b\n".repeat(10_000)), Err("100 columns"));
    tried(&vault(300, "csv", &"a\n".repeat(49_000)), &[], Err("500000 cells"));
}
