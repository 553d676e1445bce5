//! The keys for the commonest things, as docs/keys.md counts them.

use super::{GameId, Screen};

/// What the GM does; keys that lead up to it, a `|`, and its own; and the line that the save then ends with.
type Case = (&'static str, &'static str, &'static str);

fn check(game: GameId, set_up: &str, cases: &[Case]) {
    let (start, page) = (Screen::after(game, set_up), include_str!("../../../docs/keys.md"));
    for (what, keys, line) in cases {
        let mut screen = start.copy();
        screen.keys(&keys.replace('|', ""));
        assert_eq!(screen.last_line(), *line, "{game}: {what}\n{}", screen.text());
        let own = keys.rsplit('|').next().unwrap();
        let cell = format!("`{}` {} |", own.replace(' ', "␣"), own.chars().count());
        let is_there = page.lines().any(|row| row.starts_with(&format!("| {what} |")) && row.contains(&cell));
        assert!(is_there, "docs/keys.md lacks {cell} for {what}");
    }
}

#[test]
fn in_cinders_and_ashes() {
    let set_up = "add Thomas type=steam colour=blue\nadd Gordon type=diesel colour=red\n\
                  problem Thorns length=10\nact @ 1 2 2 3 6 6\nplace 1 2 2";
    check(
        GameId::Engines,
        set_up,
        &[
            ("Roll", "⏎", "act"),
            ("Roll with the Power", "p⏎", "act power"),
            ("Roll real dice", "233566⏎", "act"),
            ("Lay the most dice", "233566⏎|⏎", "place 2 3 3"),
            ("Lay other dice", "233566⏎|↓⏎", "place 2"),
            ("Take a Setback", "111111⏎|⏎", "setback damage"),
            ("Stop at the Engine Shed", "p23333344⏎⏎:dice Gordon program⏎|⏎", "downtime shed"),
            ("Draw the next Problem", "p23333344⏎⏎⏎⏎|⏎", "problem"),
            ("Correct the last roll", "⏎|=233566⏎", "replace 2 3 3 5 6 6"),
            ("Correct Structure", "e4⏎", "set Gordon structure 4"),
            ("Undo", "u", "act @ 1 2 2 3 6 6"),
        ],
    );
}

#[test]
fn in_cinders() {
    let set_up = "hero Gorza Snikkit Ulmog\nfoe Knight count=2\ndamage Snikkit 1\ndice Gorza Snikkit Ulmog program\n\
                  fight Ulmog Gorza knight1 Snikkit knight2\nattack knight2\nnext";
    check(
        GameId::Orcs,
        set_up,
        &[
            ("Attack the last target", "a⏎", "attack \"Knight 2\" with greataxe by=Gorza"),
            ("Attack another", "a↓⏎", "attack \"Knight 1\" with greataxe by=Gorza"),
            ("Attack with real dice", "a@8⏎⏎", "attack \"Knight 2\" with greataxe by=Gorza"),
            ("Damage the last one hit", "d2⏎", "damage \"Knight 2\" 2"),
            ("Heal the worst hurt", "h1⏎", "heal Snikkit 1"),
            ("Give the last one hit a condition", "x⏎", "condition \"Knight 2\" Prone"),
            ("Call for a check", "cag8⏎", "check Gorza agility vs 8"),
            ("Pass the turn", "n", "next"),
            ("Play the foes", "n|\"", "auto foes"),
            ("Add three foes", "Fsol3⏎", "foe Soldier count=3"),
            ("Give loot, on a foe's turn", "n|gda⏎", "give Ulmog dagger"),
            ("Correct the last roll", "a⏎|=9⏎", "replace \"=9\""),
            ("Correct HP", "e7⏎", "set Gorza hp 7"),
            ("Undo", "u", "attack knight2"),
        ],
    );
}

const GUARDS: &str = "hero Bram Vesna Wren\nfoe Guard count=2\ndamage Wren 8\ndice Bram Vesna Wren program";

#[test]
fn in_chronicles() {
    let fight = "fight first=party\nattack guard2";
    let [last, other] =
        ["attack \"Guard 2\" with spear-jab by=Bram", "attack \"Guard 1\" with spear-jab by=Bram"];
    check(
        GameId::Chronicles,
        &format!("{GUARDS}\n{fight}"),
        &[
            ("Attack the last target", "a⏎", last),
            ("Attack another", "a↓⏎", other),
            ("Attack with real dice", "a@5⏎", last),
            ("Damage the last one hit", "d6⏎", "damage \"Guard 2\" 6"),
            ("Heal the worst hurt", "h3⏎", "heal Wren 3"),
            ("Give the last one hit a condition", "x⏎", "condition \"Guard 2\" \"Lying down\""),
            ("Move", "v⏎", "move 3 by=Bram"),
            ("Pass the turn", "n", "next"),
            ("Play the foes", "P|\"", "auto foes"),
            ("Add three foes", "Fwol3⏎", "foe Wolf count=3"),
            ("Give loot, on a foe's turn", "P|gdag⏎", "give Bram dagger"),
            ("Correct the last roll", "=10⏎", "replace \"=10\""),
            ("Correct HP", "e7⏎", "set Bram hp 7"),
            ("Undo", "u", "fight first=party"),
        ],
    );
    let map = "map new 14 8 Yard\nput Bram E4\nput Vesna B2\nput Wren B6\nput guard1 F4 facing=west\n\
               put guard2 F5 facing=west";
    check(
        GameId::Chronicles,
        &format!("{GUARDS}\n{map}\n{fight}"),
        &[
            ("On a map, attack the last target", "a⏎", last),
            ("On a map, attack another", "a⇥⏎", other),
            ("On a map, attack with real dice", "a5⏎", last),
        ],
    );
}

#[test]
fn in_trails_of_embers() {
    let set_up = "hero Marrow Wick Odile\nfoe Congregation count=2\nmoon up\ndamage Marrow 1\nhurt Marrow stamina\n\
                  dice Marrow Wick Odile program\nattack congregation2 by=Marrow @ 8 8 1 2 3 4 5 6";
    let last = "attack \"Congregation 2\" shooting by=Wick";
    check(
        GameId::Embers,
        set_up,
        &[
            ("Attack the last target", "a⏎", last),
            ("Attack another", "a↓⏎", "attack \"Congregation 1\" shooting by=Wick"),
            ("Attack with real dice", "a@2⏎", last),
            ("Damage the last one hit", "d1⏎", "damage \"Congregation 2\" 1"),
            ("Heal the worst hurt", "h1⏎", "heal Marrow 1"),
            ("Call for a check", "cste⏎", "check Wick stealth"),
            ("Use luck", "l⏎", "luck Marrow success"),
            ("Scrap", "S⏎", "scrap Wick bandages"),
            ("Raise or set the moon", "M", "moon"),
            ("Add three foes", "Frai3⏎", "foe Raider count=3"),
            ("Give loot", "gban⏎", "give Wick bandages"),
            ("Correct the last roll", "=3⏎", "replace \"=3\""),
            ("Undo", "u", "dice Marrow Wick Odile program"),
        ],
    );
}

const BRUTES: &str =
    "hero Brakka Juno Tock\nfoe \"Slag Brute\" count=2\ndamage Tock 3\ndice Brakka Juno Tock program";

#[test]
fn in_ashfall() {
    let fight = "fight Brakka slagbrute1 Juno Tock slagbrute2\nattack slagbrute2";
    let last = "attack \"Slag Brute 2\" with sword by=Brakka";
    check(
        GameId::Ashfall,
        &format!("{BRUTES}\n{fight}"),
        &[
            ("Attack the last target", "a⏎", last),
            ("Attack another", "a↓⏎", "attack \"Slag Brute 1\" with sword by=Brakka"),
            ("Attack with real dice", "a@2⏎", last),
            ("Damage the last one hit", "d6⏎", "damage \"Slag Brute 2\" 6"),
            ("Heal the worst hurt", "h3⏎", "heal Tock 3"),
            ("Give the last one hit a condition", "xpr⏎", "condition \"Slag Brute 2\" Prone"),
            ("Call for a check", "cste15⏎", "check Brakka stealth vs 15"),
            ("Pass the turn", "n", "next"),
            ("Play the foes", "n|\"", "auto foes"),
            ("Add three foes", "Frai3⏎", "foe Raider count=3"),
            ("Give loot, on a foe's turn", "n|gsti⏎", "give Brakka stim"),
            ("Correct the last roll", "=17⏎", "replace 17"),
            ("Correct HP", "e7⏎", "set Brakka hp 7"),
            ("Undo", "u", "fight Brakka slagbrute1 Juno Tock slagbrute2"),
        ],
    );
    let map =
        "map new 14 8 Yard\nput Brakka E4\nput Juno B2\nput Tock B6\nput slagbrute1 F3\nput slagbrute2 F5";
    check(
        GameId::Ashfall,
        &format!("{BRUTES}\n{map}\n{fight}"),
        &[
            ("On a map, attack the last target", "a⏎", "attack \"Slag Brute 2\" by=Brakka"),
            ("On a map, attack another", "a⇥⏎", "attack \"Slag Brute 1\" by=Brakka"),
            ("On a map, attack with real dice", "a2⏎", "attack \"Slag Brute 2\" by=Brakka"),
        ],
    );
}
