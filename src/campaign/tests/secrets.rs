//! Two campaigns that differ only in their secrets look the same to the players.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use strum::VariantArray;

use crate::campaign::testing::{Player, TestCampaign, header, seeds};
use crate::campaign::{Campaign, Log, begin};
use crate::engine::command::quoted;
use crate::engine::{Audience, DiceSupply, Game};
use crate::games::{GameId, WithGame};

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

/// For the room of [`Player::on_a_map`]. What is met or sprung is no secret, so these keep to its gallery.
const ON_THE_MAP: [&str; 6] = [
    "add Hush% npc hidden ; put Hush% N1:N9 ; torch Hush% ; face Hush% west",
    "add Hush% npc hidden ; put Hush% N1:N9 ; lift Hush%",
    "feature add trap N4 Hush",
    "feature add note A1:F6 Hush ; feature add light B2 hidden=yes Hush",
    "paint secret-door G2",
    "map rename Hush%",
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
struct OpenPlay(GameId, u64, Player);

impl WithGame for OpenPlay {
    type Output = Vec<String>;

    fn with<G: Game>(self) -> Vec<String> {
        let (mut log, mut player) = (Log::<G>::new(header(self.0, self.1)), self.2);
        let mut play = || {
            // In a solo run the GM is the player, and a secret override marks it as assisted.
            let mut moves = std::iter::repeat_with(|| player.next_open_move(&log));
            let draft = moves.find(|draft| draft.verb != "solo").unwrap();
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
fn secrets_make_no_difference(game: GameId, seed: u64, player: Player) -> usize {
    let [mut plain, mut secretive] = [(); 2].map(|()| TestCampaign(begin(header(game, seed))));
    let (mut chance, kinds) = (ChaCha8Rng::seed_from_u64(seed), plain.offered("foe"));
    let mut hidden_turns = 0;
    for (number, line) in game.dispatch(OpenPlay(game, seed, player)).iter().enumerate() {
        let when = format!("{game}, seed {seed}, move {number}, `{line}`");
        if chance.random_bool(0.3) {
            let kind = kinds.choose(&mut chance).filter(|_| chance.random_bool(0.25));
            let is_drawn =
                plain.view().map.is_some_and(|map| map.waiting.is_none() && !map.features.is_empty());
            let secrets = match kind {
                _ if is_drawn && chance.random_bool(0.5) => &ON_THE_MAP[..],
                Some(_) => &HIDDEN_FOES,
                None => &SECRETS,
            };
            let secret = secrets.choose(&mut chance).unwrap();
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
    if number.is_multiple_of(16) { all_shown(campaign) } else { screen(campaign) }
}

macro_rules! in_each_game {
    ($($name:ident: $game:ident, $player:ident, $seeds:literal, $has_turns:literal;)*) => {$(
        #[test]
        fn $name() {
            let play = |seed| secrets_make_no_difference(GameId::$game, seed, Player::$player(seed));
            let hidden_turns: usize = seeds($seeds).map(play).sum();
            assert_eq!(hidden_turns > 0, $has_turns);
        }
    )*};
}

in_each_game! {
    engines_keeps_its_secrets: Engines, new, 2, false;
    orcs_keeps_its_secrets: Orcs, new, 2, true;
    chronicles_keeps_its_secrets: Chronicles, new, 2, true;
    embers_keeps_its_secrets: Embers, new, 2, false;
    ashfall_keeps_its_secrets: Ashfall, new, 2, true;
    orcs_keeps_its_secrets_on_a_map: Orcs, on_a_map, 1, true;
    chronicles_keeps_its_secrets_on_a_map: Chronicles, on_a_map, 1, true;
    ashfall_keeps_its_secrets_on_a_map: Ashfall, on_a_map, 1, true;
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

const YARD: &str = "add Ana\nadd Rat npc\nmap new 12 7\npaint wall G1:G5\nput Ana B3\nput Rat E1";

/// All that the screen shows Ana's player before they confirm a move or an aim.
fn previews(campaign: &TestCampaign) -> String {
    let (campaign, map) = (&campaign.0, campaign.view().map.unwrap());
    let ana = map.tokens[0].id;
    let moves = map.ground.bounds().cells().map(|cell| campaign.move_draft(ana, cell, None).unwrap());
    let moves = moves.map(|draft| format!("{:?} {:?}\n", campaign.trace(&draft), campaign.foresee(&draft)));
    let aims =
        campaign.aims(ana).into_iter().map(|aim| format!("{:?}\n", campaign.prospects(ana, &aim, None)));
    moves.chain(aims).chain([format!("{:?}", campaign.reachable(ana, None))]).collect()
}

#[test]
fn the_hidden_shape_no_path_cost_odds_or_refusal() {
    let secrets = "add Hush npc hidden\nadd Hushed npc hidden\nput Hush C3\nput Hushed D5\n\
        feature add trap B4:C4 Hush\npaint secret-door G3";
    for game in [GameId::Chronicles, GameId::Ashfall] {
        let plain = TestCampaign::after(game, &format!("{YARD}\nfight Ana Rat"));
        let secretive = TestCampaign::after(game, &format!("{YARD}\n{secrets}\nfight Ana Rat Hush Hushed"));
        assert!(previews(&plain).contains("path: [C3, D3]"), "{game}");
        assert_same(&previews(&plain), &previews(&secretive), &game.to_string());
        assert_same(&all_shown(&plain), &all_shown(&secretive), &game.to_string());
    }
}

#[test]
fn walking_into_someone_hidden_stops_the_move_and_tells_only_the_gm() {
    for game in [GameId::Chronicles, GameId::Ashfall] {
        let mut campaign = TestCampaign::after(game, &format!("{YARD}\nadd Hush npc hidden\nput Hush D3"));
        assert!(campaign.said("move to F3 by=Ana").contains("(secret) runs into Hush at D3"), "{game}");
        campaign.play("? Ana at = C3");
        assert!(
            screen(&campaign).contains("stops at C3") && !all_shown(&campaign).contains("Hush"),
            "{game}"
        );
    }
}

#[test]
fn what_lies_in_the_fog_makes_no_difference() {
    let sealed = format!("{YARD}\nadd Imp npc\nlift Ana\npaint wall G6:G7\nfog reset\nput Ana B3");
    let beyond =
        "paint water H1:J4\npaint height 5 K5:L7\nput Imp J6\nfeature add light K2\npaint wall I2:north";
    for game in [GameId::Orcs, GameId::Chronicles, GameId::Ashfall] {
        let plain = TestCampaign::after(game, &format!("{sealed}\npaint door G3"));
        let mut other = TestCampaign::after(game, &format!("{sealed}\npaint locked-door G3\n{beyond}"));
        assert_same(&all_shown(&plain), &all_shown(&other), &game.to_string());
        other.play("fog reveal H1:L7");
        let map = other.0.story(Audience::Players, Some(0)).unwrap().view.map.unwrap();
        assert_eq!((map.tokens.len(), map.features.len()), (3, 1), "{game}");
    }
}

#[test]
fn a_blast_that_catches_someone_hidden_looks_like_one_that_does_not() {
    let blast = |more: &str| {
        let set = "give Ana explosive\nset Ana craft 5\nplant at E2 by=Ana @ 9 9";
        TestCampaign::after(GameId::Orcs, &format!("{YARD}\n{set}\n{more}\ndetonate"))
    };
    let mut secretive = blast("add Hush npc hidden brawn=5\nput Hush F3");
    assert_same(&all_shown(&blast("")), &all_shown(&secretive), "after the blast");
    assert_ne!(secretive.said("get Hush hp"), secretive.said("get Hush max-hp"));
}
