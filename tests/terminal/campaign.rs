//! The GM's week: preparing, an evening's play with a second screen, and coming back.

use std::fs;

use crate::pty::{ENTER, Pty, firebox};

const ESC: &str = "\x1b";
const SECRETS: [&str; 5] = ["Arbalist", "bribed", "Miller", "sold them", "Treason"];

impl Pty {
    /// Waits for the screen to lose this, which also keeps an Esc apart from the next key.
    #[track_caller]
    pub fn loses(&mut self, text: &str) -> &mut Self {
        self.until(&format!("\"{text}\" to go"), |pty| !pty.screen().contains(text))
    }

    #[track_caller]
    fn shows_no_secret(&mut self) -> &mut Self {
        let screen = self.screen();
        assert!(SECRETS.iter().all(|secret| !screen.contains(secret)), "{screen}");
        self
    }
}

#[test]
fn a_gm_prepares_plays_packs_up_and_returns() {
    let home = tempfile::tempdir().unwrap();
    let mut gm = Pty::start(home.path(), &[]);
    gm.sees("New campaign").keys("n").sees("Which game?").keys("j\rRed Ford\r").sees("Pick ready-made");

    // Midweek. A scene is made from the usual forms, and nobody appears on the table.
    gm.keys("/n")
        .keys("The toll bridge\tA chain bars the road.\tThey can be bribed.\r")
        .sees("f foes  a any command")
        .sees("For the GM")
        .sees("They can be bribed.");
    gm.keys("afoe\r").sees("Preparing The toll bridge").keys("Militia\t2\r").sees("  foe Militia count=2");
    gm.keys("afoe\rArbalist\t\t\ty\r").sees("  foe Arbalist hidden").keys("q").sees("Nobody yet");
    gm.keys("JnMiller\t \t \tHe sold them out.\rTwice.").keys(ESC).sees("person, secret").sees("Twice.");
    gm.keys("nWho has the key\t   \t\tIt was not on the body.").keys(ESC).sees("open thread");
    gm.keys("/sold\r").loses("Who has the key  ").sees("He sold them out.").keys("q");
    gm.keys("mclock start\rAlarm\t4\r").sees("A clock starts: Alarm");
    gm.keys("mclock start\rTreason\t6\ty\r").sees("Treason (secret)");

    // The evening. The players' screen follows the file.
    let mut players = Pty::start(home.path(), &["watch", "red-ford.ron"]);
    players.sees("players' view").sees("Alarm").shows_no_secret();
    gm.keys("H  \r").sees("Snikkit").keys("]").sees("Arbalist");
    players.sees("A chain bars the road.").sees("Militia 2").sees("unhurt").shows_no_secret();
    gm.keys(":fight Gorza Arbalist Snikkit \"Militia 1\" \"Militia 2\"\r").sees("Round 1");
    players.sees("Round 1");
    gm.keys("n").sees("(secret) Arbalist takes the turn").keys("#\r").sees("Alarm: 0 → 1 of 4");
    players.sees("Alarm: 0 → 1 of 4").sees("▶ Gorza · Round 1").shows_no_secret();
    gm.keys("z").sees("back to the GM's view").shows_no_secret().keys("z").sees("Arbalist");
    gm.keys("n").keys(":damage Militia1 2\r").keys("V\r");
    players.sees("Militia 1 is killed").loses("Militia 1 unhurt").sees("Arbalist is revealed");
    gm.keys("E")
        .sees("Story loot")
        .keys("q")
        .keys("NThe bridge is theirs.\r")
        .keys("msession end\r")
        .sees("The session's recap")
        .keys("q")
        .sees("Play session 1 ends")
        .keys("qq")
        .ends();
    players.sees("Play session 1 ends").keys("q").ends();

    // A week on.
    let mut gm = Pty::start(home.path(), &[]);
    gm.sees("Continue").keys(ENTER).sees("Welcome back").sees("The bridge is theirs.");
    gm.sees("Who has the key (open thread)").sees("Alarm: 1 of 4").keys("q").loses("Welcome back");
    gm.keys("msession start\r").sees("Play session 2 begins");
    gm.keys(":export md story.md players\r").sees("Written to");
    let story = fs::read_to_string(home.path().join("story.md")).unwrap();
    assert!(story.contains("## The toll bridge\n\n> A chain bars the road."), "{story}");
    assert!(
        story.contains("It was not on the body.")
            && SECRETS[1..].iter().all(|secret| !story.contains(secret))
    );

    gm.keys("q").sees("Continue").keys("rBlack Ford\r").sees("It is now called Black Ford");
    gm.keys("c")
        .sees("Copy of Black Ford")
        .keys("a")
        .sees("Moved to")
        .loses("Copy of Black Ford")
        .keys("q")
        .ends();
    for file in ["red-ford.ron", "archive/copy-of-black-ford.ron"] {
        assert_eq!(firebox(home.path(), &["run", file, "get session"]), "2");
    }
}
