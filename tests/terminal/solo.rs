//! A solo evening, from the home screen to the review.

use crate::pty::{DOWN, ENTER, Pty, firebox};

/// Takes whatever is highlighted, a move at a time, until the screen shows this.
fn play_until(pty: &mut Pty, text: &str) {
    for _ in 0..400 {
        // The message of an unbound key shows that every key before it has been dealt with.
        pty.keys("ø").sees("ø does nothing here");
        if pty.screen().contains(text) {
            return;
        }
        pty.keys(ENTER).until("the move", |pty| !pty.screen().contains("ø does nothing here"));
    }
    pty.sees(text);
}

#[test]
fn a_solo_evening_is_played_by_keys_from_a_shared_seed_to_the_review() {
    let home = tempfile::tempdir().unwrap();
    let mut pty = Pty::start(home.path(), &[]);
    pty.sees("New campaign").keys("j\r").sees("Which game?").keys(ENTER).keys("Alone\r");
    pty.sees("Go solo with").keys(&DOWN.repeat(4)).keys(ENTER).sees("Difficulty");
    pty.keys("e\t2\t4471\r").sees("easy · seed 4471").sees("Which way?");
    pty.keys(&DOWN.repeat(3)).keys(ENTER).sees("The line forks").sees("Deeds");
    pty.keys(DOWN).keys(ENTER).sees("Problem 1 of 5").sees("━━◉──○");
    pty.keys("tI was built to haul gravel.\r").sees("I was built to haul gravel.");
    pty.keys("yIs anyone watching?").sees("yes 50%").keys(ENTER).sees("Oracle: ");
    pty.keys("A").sees("would mark this run as assisted");
    pty.keys("A").sees("counts as assisted").sees("★");
    pty.keys("A").sees("Advice is off");
    pty.kill();

    let mut pty = Pty::start(home.path(), &[]);
    pty.sees("Continue").sees("Alone").keys(ENTER).sees("Problem 1 of 5");
    play_until(&mut pty, "Read the story");
    pty.sees("Score ").sees("seed 4471").sees("Assisted");
    // Enter alone never uses a Power, so there is something to regret.
    pty.keys(&DOWN.repeat(2)).keys(ENTER).sees("was better").keys("\x03").ends();
    let fate = firebox(home.path(), &["run", "alone.ron", "get fate"]);
    assert!(["victory", "caught", "wrecked"].contains(&fate.as_str()), "{fate}");
}

#[test]
fn a_run_is_started_from_the_home_screen_and_goes_on_after_a_kill() {
    let home = tempfile::tempdir().unwrap();
    let mut pty = Pty::start(home.path(), &[]);
    pty.sees("Go solo").keys("s").keys(DOWN).sees("A warband's raid").keys(ENTER).sees("Which way?");
    pty.keys(ENTER).sees(", 1 of ");
    pty.kill();

    let mut pty = Pty::start(home.path(), &[]);
    pty.sees("Continue").keys(ENTER).sees(", 1 of ").keys("'").sees("marks this run as assisted");
    pty.keys(ENTER).until("the move", |pty| !pty.screen().contains("Firebox would play"));
    pty.sees("assisted");
}
