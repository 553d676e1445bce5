//! Two campaigns that differ only in their secrets look the same to the players.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use strum::VariantArray;

use crate::campaign::testing::{Player, TestCampaign, header};
use crate::campaign::{Campaign, Log, begin};
use crate::engine::command::quoted;
use crate::engine::{Audience, DiceSupply, Game};
use crate::games::{GameId, WithGame};

const SEEDS: u64 = 3;
const MOVES: usize = 100;

/// In these, `%` is a number that is new each time. Each secret holds the word Hush.
const SECRETS: [&str; 11] = [
    "secret 3d6 # Hush",
    "force secret 1d20",
    "secret 1d6 ; replace 4",
    "journal write Hush% kind=thread secret=yes Hush, it was the cook",
    "journal write Hush% secret=yes Hush ; journal erase Hush%",
    "journal write Hush% secret=yes Hush ; reverse latest",
    "clock start Hush% 2 secret ; clock tick Hush% ; clock tick Hush%",
    "clock start Hush% 4 secret ; clock stop Hush%",
    "scene add Hush% note Hush ; scene edit Hush% read=Hush notes=Hush minutes=5",
    "scene add Hush% note Hush ; scene remove Hush%",
    "secret 1d6 ; undo ; redo",
];

const HIDDEN_FOES: [&str; 4] = [
    "foe KIND name=Hush% hidden",
    "foe KIND name=Hush% count=2 shared hidden",
    "add Hush% npc hidden ; damage Hush% 1 ; say Hush% Hush ; roll by=Hush% 1d6",
    "foe KIND name=Hush% hidden ; remove Hush%",
];

/// The screen's part of what the players are shown.
fn screen(campaign: &TestCampaign) -> String {
    let story = campaign.0.story(Audience::Players, Some(usize::MAX)).unwrap();
    let lines = story.passages.iter().flat_map(|passage| &passage.lines).map(|line| format!("{line:?}\n"));
    format!("{:#?}\n{:?}\n{}", story.view, story.clocks, lines.collect::<String>())
}

fn all_shown(campaign: &TestCampaign) -> String {
    screen(campaign) + &campaign.exports(Audience::Players).join("\n").replace("><", ">\n<")
}

#[track_caller]
fn assert_same(expected: &str, shown: &str, when: &str) {
    let same = expected.lines().zip(shown.lines()).take_while(|(left, right)| left == right).count();
    let around =
        |text: &str| text.lines().skip(same.saturating_sub(4)).take(10).collect::<Vec<_>>().join("\n");
    assert!(
        expected == shown,
        "{when}, the players see\n{}\nin place of\n{}",
        around(shown),
        around(expected)
    );
}

/// What the game's bot does in a campaign with no secrets of its own.
struct OpenPlay(GameId, u64);

impl WithGame for OpenPlay {
    type Output = Vec<String>;

    fn with<G: Game>(self) -> Vec<String> {
        let (mut log, mut player) = (Log::<G>::new(header(self.0, self.1)), Player::new(self.1));
        let mut play = || {
            let draft = player.next_open_move(&log);
            log.run(&draft.clone().into(), DiceSupply::Program, Default::default(), &mut |_, _| Ok(()))
                .unwrap();
            log.line(&draft)
        };
        (0..MOVES).map(|_| play()).collect()
    }
}

fn is_hidden_turn(campaign: &TestCampaign) -> bool {
    let active = campaign.view().active.and_then(|id| campaign.0.name(id));
    active.is_some_and(|name| name.as_str().starts_with("Hush"))
}

/// Gives the number of hidden turns that it saw.
fn secrets_make_no_difference(game: GameId, seed: u64) -> usize {
    let [mut plain, mut secretive] = [(); 2].map(|()| TestCampaign(begin(header(game, seed))));
    let (mut chance, kinds) = (ChaCha8Rng::seed_from_u64(seed), plain.offered("foe"));
    let mut hidden_turns = 0;
    for (number, line) in game.dispatch(OpenPlay(game, seed)).iter().enumerate() {
        let when = format!("{game}, seed {seed}, move {number}, `{line}`");
        if chance.random_bool(0.3) {
            let kind = kinds.choose(&mut chance).filter(|_| chance.random_bool(0.25));
            let secret =
                if kind.is_some() { &HIDDEN_FOES[..] } else { &SECRETS }.choose(&mut chance).unwrap();
            let secret = secret
                .replace('%', &format!("{number}x"))
                .replace("KIND", &quoted(kind.map_or("", |kind| kind)));
            for step in secret.split(" ; ") {
                secretive.said(&step.replace("latest", &secretive.0.standing().to_string()));
                assert_same(&screen(&plain), &screen(&secretive), &format!("{when}, after `{step}`"));
            }
        }
        let before = all_shown_if(number, &plain);
        plain.said(line);
        secretive.said(line);
        for _ in 0..MOVES {
            if !is_hidden_turn(&secretive) {
                break;
            }
            hidden_turns += 1;
            assert_same(&before, &all_shown_if(number, &secretive), &format!("{when}, in a hidden turn"));
            secretive.said("next");
        }
        // Hidden foes who outlast all the others keep a fight going, which cannot be kept from anyone.
        if is_hidden_turn(&secretive) {
            return hidden_turns;
        }
        assert_same(&all_shown_if(number, &plain), &all_shown_if(number, &secretive), &when);
    }
    assert_same(&all_shown(&plain), &all_shown(&secretive), &format!("{game}, seed {seed}, at the end"));
    assert!(secretive.exports(Audience::Gm).iter().all(|export| export.contains("Hush")));
    assert!(!all_shown(&secretive).contains("(secret)"));
    hidden_turns
}

/// Exports replay the whole log, so they are compared only now and then.
fn all_shown_if(number: usize, campaign: &TestCampaign) -> String {
    if number.is_multiple_of(8) { all_shown(campaign) } else { screen(campaign) }
}

macro_rules! in_each_game {
    ($($name:ident: $game:ident, $has_turns:literal;)*) => {$(
        #[test]
        fn $name() {
            let hidden_turns: usize = (0..SEEDS).map(|seed| secrets_make_no_difference(GameId::$game, seed)).sum();
            assert_eq!(hidden_turns > 0, $has_turns);
        }
    )*};
}

in_each_game! {
    engines_keeps_its_secrets: Engines, false;
    orcs_keeps_its_secrets: Orcs, true;
    chronicles_keeps_its_secrets: Chronicles, true;
    embers_keeps_its_secrets: Embers, false;
    ashfall_keeps_its_secrets: Ashfall, true;
}

#[test]
fn a_foes_figures_are_kept_from_the_players() {
    let cases = [
        (GameId::Orcs, ["brawn=5 craft=1", "brawn=4 craft=5"], "fight Ana Ogre"),
        (GameId::Chronicles, ["max-hp=90", "max-hp=99 max-stamina=60"], "fight\nattack Ogre\nnext"),
        (GameId::Embers, ["hits=8", "hits=9"], "attack Ogre"),
        (GameId::Ashfall, ["threat=4 max-hp=90", "threat=4 max-hp=99"], "fight Ana Ogre\nattack Ogre\nnext"),
    ];
    for (game, figures, play) in cases {
        let [weak, strong] = figures.map(|figures| {
            TestCampaign::after(
                game,
                &format!("add Ana\nadd Ogre npc {figures}\ndamage Ogre 2\nheal Ogre 1\n{play}"),
            )
        });
        assert_same(&all_shown(&weak), &all_shown(&strong), &game.to_string());
        assert!(weak.exports(Audience::Players)[0].contains("**Ogre**: hurt"), "{game}");
        assert_ne!(weak.exports(Audience::Gm), strong.exports(Audience::Gm));
    }
}

#[test]
fn a_blow_from_a_hidden_foe_shows_but_the_foe_does_not() {
    for game in [GameId::Orcs, GameId::Chronicles, GameId::Ashfall] {
        let mut campaign =
            TestCampaign::after(game, "add Ana\nadd Rat npc\nadd Hush npc hidden\nfight Ana Hush Rat\nnext");
        assert!(is_hidden_turn(&campaign));
        campaign.play("damage Ana 1\ncondition Ana marked end=Hush");
        let (theirs, gms) = (campaign.0.story(Audience::Players, None).unwrap().view, campaign.view());
        assert_eq!(theirs.party[0].gauge, gms.party[0].gauge);
        assert_eq!(theirs.active, Some(theirs.party[0].id));
        assert!(!all_shown(&campaign).contains("Hush"), "{game}");
        // In some games, to strike is to be seen.
        if !campaign.said("force attack Ana").contains("from hiding") {
            let is_revealed = campaign.said("get Hush hidden") == "no";
            assert_eq!(all_shown(&campaign).contains("Hush"), is_revealed, "{game}");
        }
    }
}

#[test]
fn a_blow_at_a_hidden_foe_does_not_name_them() {
    for game in [GameId::Orcs, GameId::Chronicles, GameId::Ashfall] {
        let campaign = TestCampaign::after(game, "add Ana\nadd Hush npc hidden\nfight Ana Hush\nattack Hush");
        let shown = all_shown(&campaign);
        assert_eq!(shown.lines().find(|line| line.contains("Hush")), None, "{game}");
    }
}

#[test]
fn a_foe_who_hides_in_their_own_turn_is_gone_at_once() {
    let campaign = TestCampaign::after(GameId::Orcs, "add Ana\nadd Imp npc\nfight Imp Ana\nhide Imp");
    let view = campaign.0.story(Audience::Players, None).unwrap().view;
    assert!(!format!("{view:?}").contains("Imp") && view.active.is_none(), "{view:?}");
}

#[test]
fn reminders_and_notes_for_the_gm_stay_with_the_gm() {
    let debtor = "add Ana stamina=3\ncheck Ana stamina survival @ 2 2 2\nluck Ana success\ncheck Ana stamina survival @ 9 9 9";
    let mut campaigns = vec![TestCampaign::after(GameId::Embers, debtor)];
    campaigns
        .push(TestCampaign::after(GameId::Chronicles, "add Ana player=Kim\ndiscover Kim The guide lied"));
    let scene = "scene edit Dock read=Fog notes=Smugglers\nscene start";
    campaigns.extend(GameId::VARIANTS.iter().map(|game| TestCampaign::after(*game, scene)));
    for campaign in campaigns {
        let latest = campaign.0.entry(campaign.0.standing()).unwrap();
        let secret = latest.events.iter().find(|event| event.is_secret()).expect("a line for the GM");
        assert!(
            !all_shown(&campaign).contains(secret.for_gm().text.trim_start_matches("(secret) ")),
            "{secret}"
        );
    }
}

#[test]
fn a_foes_defence_is_left_out_of_an_open_roll() {
    let cases = [
        (GameId::Ashfall, ["dv=11", "dv=12"], "fight Ana Ogre\nattack Ogre @ 2"),
        (GameId::Embers, ["dc=7", "dc=8"], "attack Ogre @ 9 9"),
    ];
    for (game, defences, play) in cases {
        let [weak, strong] = defences.map(|defence| {
            let stats = if game == GameId::Embers { "strength=2 dexterity=2" } else { "" };
            TestCampaign::after(game, &format!("add Ana {stats}\nadd Ogre npc {defence}\n{play}"))
        });
        assert_same(&all_shown(&weak), &all_shown(&strong), &game.to_string());
        assert_ne!(weak.exports(Audience::Gm), strong.exports(Audience::Gm));
    }
}

#[test]
fn a_hidden_foe_leaves_no_gap_in_the_numbers() {
    let blow = |campaign: &mut TestCampaign, name| campaign.play(&format!("damage \"{name}\" 1"));
    let mut plain = TestCampaign::after(GameId::Orcs, "add Ana\nfoe Goblin count=1\nfoe Goblin");
    let mut secretive =
        TestCampaign::after(GameId::Orcs, "add Ana\nfoe Goblin count=1\nfoe Goblin hidden\nfoe Goblin");
    blow(&mut plain, "Goblin 2");
    blow(&mut secretive, "Goblin 3");
    assert_same(&all_shown(&plain), &all_shown(&secretive), "with Goblin 2 hidden");
    secretive.play("reveal \"Goblin 2\"");
    assert!(screen(&secretive).contains("Goblin 3"));
}
