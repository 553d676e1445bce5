//! The audit raises no false alarm, however a campaign was played.

use std::collections::VecDeque;

use jiff::Timestamp;
use rand::RngExt;
use rand::seq::IndexedRandom;
use strum::VariantArray;

use crate::campaign::testing::{Player, TestCampaign, header, seeds};
use crate::campaign::{Audit, Campaign, Content, Input, Log, begin};
use crate::engine::{Asking, DiceSupply, Draft, Game, Stop, Typed};
use crate::games::{GameId, WithGame};

const OTHER_LINES: [&str; 10] =
    ["undo", "undo", "redo", "replace 2", "replace 3 4", "auto", "auto", "auto foes", "timer 30", "solo"];

/// The game, a seed and a number of moves.
struct AnyPlay(GameId, u64, usize);

impl WithGame for AnyPlay {
    type Output = Audit;

    fn with<G: Game>(self) -> Audit {
        let Self(game, seed, moves) = self;
        let mut log = Log::<G>::new(header(game, seed));
        let mut player = if seed.is_multiple_of(2) { Player::on_a_map(seed) } else { Player::new(seed) };
        for number in 0..moves {
            let input: Input = match player.chance.random_range(0..10) {
                0 => player.any_command(&log).into(),
                1 | 2 if number > 12 => (*OTHER_LINES.choose(&mut player.chance).unwrap()).into(),
                3 if number % 4 == 0 => {
                    format!("reverse {}", log.standing().saturating_sub(2)).as_str().into()
                }
                _ => player.next_move(&log).into(),
            };
            let asking =
                *[Asking::Known, Asking::Newcomers, Asking::Everyone].choose(&mut player.chance).unwrap();
            let (at, mut answers) = (Timestamp::from_second(45 * number as i64).unwrap(), VecDeque::new());
            while let Err(Stop::Needs(ask)) =
                log.run(&input, DiceSupply::Asked(asking, answers.clone()), at, &mut |_, _| Ok(()))
            {
                let rolled = ask.dice.roll(&mut |die| Ok::<_, ()>(player.chance.random_range(die.faces())));
                answers.push_back(match (rolled, player.chance.random_range(0..3)) {
                    (Ok(rolled), 0) if ask.total_will_do => vec![Typed::Total(rolled.total() as i32)],
                    (Ok(rolled), 1) => rolled.faces().into_iter().map(Typed::Face).collect(),
                    _ => Vec::new(),
                });
            }
        }
        log.audit().unwrap()
    }
}

fn play_and_audit(seeds: &std::ops::Range<u64>, moves: usize) {
    let (mut entries, mut typed, mut alarms) = (0, 0, Vec::new());
    for (game, seed) in itertools::iproduct!(GameId::VARIANTS, seeds.clone()) {
        let audit = game.dispatch(AnyPlay(*game, seed, moves));
        (entries, typed) = (entries + audit.entries, typed + audit.typed.len());
        let all = [audit.forged, audit.wrong, audit.doubtful].concat();
        alarms.extend(all.iter().map(|alarm| format!("{game}, seed {seed}, {alarm}")));
    }
    println!("{entries} entries, with {typed} typed rolls");
    assert!(alarms.is_empty() && typed > 0, "{}", alarms.join("\n"));
}

#[test]
fn random_play_follows_from_the_rules() {
    play_and_audit(&seeds(1), 30);
}

#[test]
#[ignore = "long: for the figures in docs/trust.md"]
fn much_random_play_follows_from_the_rules() {
    play_and_audit(&seeds(10), 150);
}

#[test]
fn text_from_the_editor_follows_or_is_said_to_be_unchecked() {
    let mut campaign = TestCampaign::after(GameId::Orcs, "roll 1d6");
    for text in ["  a \"b\" \\n\n\n\t# c @ 3 kind=place  ".to_owned(), "long ".repeat(5_000)] {
        let mut draft = Draft::blank("journal write");
        draft.push(0, "Inn");
        draft.push(4, crate::engine::journal::on_one_line(&text));
        campaign
            .0
            .run(&draft.into(), DiceSupply::Program, Timestamp::UNIX_EPOCH, &mut |_, _| Ok(()))
            .unwrap();
    }
    let audit = campaign.0.audit().unwrap();
    assert_eq!((audit.failure(), audit.unchecked), (None, vec!["entry 3, `journal write Inn`".to_owned()]));
}

#[test]
fn only_a_built_in_scenario_can_be_taken_in_again() {
    let unchecked = |content: &Content| {
        let mut campaign = begin(header(GameId::Orcs, 1));
        campaign.adopt(content, Timestamp::UNIX_EPOCH, &mut |_, _| Ok(())).unwrap();
        campaign.audit().unwrap().unchecked
    };
    assert_eq!(unchecked(&Content::built_in(GameId::Orcs)), [""; 0]);
    let pack = Content::read("(game: Orcs, title: \"Mine\", pitch: \"Go\")").unwrap();
    assert_eq!(unchecked(&pack), ["entry 1, `import Mine`"]);
}
