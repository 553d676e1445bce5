//! A snapshot changes how soon a save opens, and nothing else.

use std::time::{Duration, SystemTime};

use itertools::Itertools;
use jiff::Timestamp;
use rand::RngExt;
use xxhash_rust::xxh64::xxh64;

use super::*;
use crate::campaign::testing::{Player, seeds};
use crate::campaign::{Campaign, Input, Log, Report};
use crate::engine::{Audience, Done, Game, Name};
use crate::games::WithGame;
use crate::save::Snapshots;
use crate::save::seen::Stamp;
use crate::save::snapshot::MOST;

const LONG: usize = 12;
const CHANGED: &str = "has been changed, moved or removed";
/// Put into a snapshot's list of altered entries, it shows in each campaign that comes of that snapshot.
const TRACER: &str = "from a snapshot";

/// A campaign, and a folder for its snapshots.
struct Cached {
    scratch: Scratch,
    snapshots: Snapshots,
}

impl Cached {
    fn holding(text: impl AsRef<[u8]>) -> Self {
        let scratch = Scratch::holding(text);
        let mut snapshots = Snapshots::within(scratch.beside("cache"));
        snapshots.long = LONG;
        Self { scratch, snapshots }
    }

    /// Twenty notes, with a traced snapshot that has the file's stamp.
    fn of_notes() -> Self {
        let notes = (1..=20).map(|number| format!("note n{number:02}")).collect_vec();
        let cached = Self::holding(text_after(&notes.iter().map(String::as_str).collect_vec()));
        cached.settle();
        cached.resume();
        cached.trace();
        cached
    }

    fn resume(&self) -> Save {
        Save::resume(&self.scratch.path, &self.snapshots).unwrap()
    }

    fn at_once(&self) -> Save {
        Save::resume_at_once(&self.scratch.path, &self.snapshots).unwrap()
    }

    fn snapshot(&self) -> PathBuf {
        self.snapshots.path_for(self.scratch.open().path()).unwrap()
    }

    fn stamp(&self) -> Stamp {
        Stamp::of(&fs::File::open(&self.scratch.path).unwrap()).unwrap()
    }

    fn settle(&self) {
        while !self.stamp().was_settled_by(SystemTime::now()) {
            std::thread::sleep(Duration::from_millis(5));
        }
    }

    fn fields(&self) -> serde_json::Value {
        serde_json::from_slice(&fs::read(self.snapshot()).unwrap()[8..]).unwrap()
    }

    fn covered(&self) -> usize {
        self.fields()["checkpoint"]["standing"].as_str().unwrap().len()
    }

    fn forge(&self, field: &str, value: impl Into<serde_json::Value>) {
        let mut fields = self.fields();
        fields[field] = value.into();
        let body = serde_json::to_vec(&fields).unwrap();
        let sum = xxh64(&body, self.snapshots.program).to_le_bytes();
        fs::write(self.snapshot(), [sum.as_slice(), &body].concat()).unwrap();
    }

    fn trace(&self) {
        self.forge("altered", [TRACER].as_slice());
    }

    /// As if time had passed, which is quicker than letting it.
    fn trust_the_stamp(&self) {
        self.forge("stamp", self.stamp().digest());
    }

    /// In place, and with its time put back.
    fn edit(&self, from: &str, to: &str) {
        let path = &self.scratch.path;
        let (text, time) = (fs::read_to_string(path).unwrap(), path.metadata().unwrap().modified().unwrap());
        assert!(text.contains(from));
        fs::write(path, text.replace(from, to)).unwrap();
        fs::File::options().write(true).open(path).unwrap().set_modified(time).unwrap();
    }

    #[track_caller]
    fn check_is_as_parsed(&self, save: &Save) {
        assert_eq!(picture(save.campaign()), picture(self.scratch.open().campaign()));
    }
}

fn is_traced(save: &Save) -> bool {
    save.altered.first().is_some_and(|first| first == TRACER)
}

/// All that is made of the state and the entries.
fn picture(campaign: &dyn Campaign) -> String {
    let sheets = campaign.contents().people.iter().map(|who| campaign.sheet_form(who.id)).collect_vec();
    let whole = serde_json::to_value(campaign.checkpoint().unwrap()).unwrap();
    format!(
        "{} {} {} {sheets:?} {:?} {:?} {:?} {}",
        whole["state"],
        whole["standing"],
        whole["undone"],
        campaign.story(Audience::Players, Some(30)),
        campaign.summary_of_play(),
        campaign.written(),
        campaign.previously(),
    )
}

/// Random play with many corrections, and what each command gave in a log that was never closed.
struct Evening(GameId, u64);

impl WithGame for Evening {
    type Output = Vec<(Input, Done<Report>)>;

    fn with<G: Game>(self) -> Self::Output {
        let (mut log, mut player) = (Log::<G>::new(header(self.0, self.1)), Player::on_a_map(self.1));
        let mut played = Vec::new();
        while played.len() < 50 {
            let times = player.chance.random_range(1..6);
            let inputs: Vec<Input> = match player.chance.random_range(0..14) {
                _ if log.standing() < LONG => vec![player.next_move(&log).into()],
                0 => vec!["undo".into(); times],
                1 => [vec!["undo".into(); times], vec!["redo".into(); times]].concat(),
                2 => vec!["replace 1".into()],
                3 => vec![format!("reverse {}", log.standing() - times).as_str().into()],
                4 => vec!["session end".into(), "session start".into()],
                _ => vec![player.next_move(&log).into()],
            };
            for input in inputs {
                let report = log.run(&input, DiceSupply::Program, Timestamp::now(), &mut |_, _| Ok(()));
                played.push((input, report));
            }
        }
        played
    }
}

#[test]
fn play_goes_the_same_however_often_it_is_resumed() {
    for (game, seed) in itertools::iproduct!([GameId::Engines, GameId::Orcs], seeds(1)) {
        let cached = Cached::holding(crate::save::format::document(&header(game, seed), &[]));
        let (mut save, mut is_long) = (cached.resume(), false);
        for (step, (input, report)) in game.dispatch(Evening(game, seed)).into_iter().enumerate() {
            assert_eq!(save.run(input.clone(), DiceSupply::Program), report, "{game} {seed}: {input:?}");
            save.upkeep.finish();
            if !is_long && save.campaign().recorded() >= LONG {
                is_long = true;
                cached.trace();
            }
            if is_long && step % 2 == 0 {
                drop(save);
                save = cached.resume();
                assert!(is_traced(&save), "{game} {seed}: step {step}");
            }
            if step % 16 == 0 {
                cached.check_is_as_parsed(&save);
            }
        }
        assert!(is_long);
    }
}

#[test]
fn every_sample_opens_the_same_from_a_snapshot() {
    for sample in samples() {
        let cached = Cached::holding(sample);
        let parsed = cached.resume();
        cached.trust_the_stamp();
        let save = cached.at_once();
        assert!(save.presumed.is_some());
        assert_eq!(picture(save.campaign()), picture(parsed.campaign()));
    }
}

#[test]
fn a_foe_in_the_fog_stays_unseen_across_snapshots_and_undos() {
    let mut cached = Cached::holding(crate::save::format::document(&header(GameId::Orcs, 1), &[]));
    cached.snapshots.long = 1;
    let is_named_after = |lines: &str| {
        let mut save = cached.resume();
        lines.lines().for_each(|line| play(&mut save, line));
        save.upkeep.finish();
        let is_named = |save: &Save| {
            format!("{:?}", save.campaign().story(Audience::Players, Some(20)).unwrap()).contains("Lurker")
        };
        [is_named(&save), is_named(&cached.resume())]
    };
    let room =
        "add Ana\nadd Lurker npc\nmap new 12 5\npaint wall E1:E5\npaint door E3\nput Ana B3\nput Lurker H3";
    assert_eq!(is_named_after(room), [false; 2]);
    assert_eq!(is_named_after("door open E3\ndoor shut E3"), [true; 2]);
    assert_eq!(is_named_after("undo\nundo"), [false; 2]);
    assert_eq!(is_named_after("redo"), [true; 2]);
}

#[test]
fn a_short_save_has_none_and_one_that_grows_gets_one_that_keeps_up() {
    let cached = Cached::holding(text_after(&STORY));
    let before = cached.scratch.files();
    drop(cached.at_once());
    assert_eq!(cached.scratch.files(), before);

    let mut save = cached.at_once();
    for entries in STORY.len() + 1..=20 {
        play(&mut save, "roll 2d6");
        save.upkeep.finish();
        assert_eq!(cached.snapshot().exists(), entries >= LONG);
    }
    assert_eq!(cached.covered(), 18);
    cached.settle();
    drop(save);
    assert_eq!(cached.covered(), 20);
    assert!(cached.at_once().presumed.is_some());
}

#[test]
fn a_stamp_is_not_trusted_until_the_clock_has_ticked_on() {
    let cached = Cached::holding("");
    let (stamp, made) = (cached.stamp(), cached.scratch.path.metadata().unwrap().modified().unwrap());
    assert!(!stamp.was_settled_by(made) && stamp.was_settled_by(made + Duration::from_secs(60)));
}

#[test]
fn a_snapshot_that_is_cut_spoilt_foreign_or_another_builds_is_passed_over_and_made_again() {
    let (mut cached, other) = (Cached::of_notes(), Cached::holding(text_after(&["note other"; LONG])));
    other.resume();
    other.trace();
    let (path, sound) = (cached.snapshot(), fs::read(cached.snapshot()).unwrap());
    assert!(is_traced(&cached.at_once()));
    let places = || (0..sound.len()).step_by(sound.len() / 12);
    let flipped = places().map(|at| [&sound[..at], &[sound[at] ^ 1], &sound[at + 1..]].concat());
    let cut = places().map(|at| sound[..at].to_vec());
    let expected = said(&cached.scratch.open());
    for spoilt in flipped.chain(cut).chain([fs::read(other.snapshot()).unwrap()]) {
        fs::write(&path, spoilt).unwrap();
        let save = cached.at_once();
        assert!(save.altered.is_empty() && said(&save) == expected);
        assert!(cached.at_once().presumed.is_some());
    }
    fs::write(&path, sound).unwrap();
    cached.snapshots.program ^= 1;
    assert!(!is_traced(&cached.at_once()));
}

#[test]
#[cfg(unix)]
fn an_edit_of_the_same_length_is_seen_though_its_time_is_put_back() {
    let cached = Cached::of_notes();
    cached.edit("n02", "x02");
    for save in [cached.at_once(), cached.at_once()] {
        assert_eq!(said(&save)[1], "note x02");
        assert_eq!(save.altered, ["entry 2, `note x02`"]);
        cached.check_is_as_parsed(&save);
    }
}

#[test]
fn an_edit_that_leaves_the_stamp_as_it_was_stops_every_command_and_answer() {
    let cached = Cached::of_notes();
    cached.edit("n02", "x02");
    cached.trust_the_stamp();
    let (mut save, edited) = (cached.at_once(), cached.scratch.bytes());
    assert!(save.presumed.is_some());
    assert!(refusal(&mut save, "log").contains(CHANGED) && refusal(&mut save, "note more").contains(CHANGED));
    assert!(save.rename(Name::ours("Other")).unwrap_err().to_string().contains(CHANGED));
    let story = save.campaign().story(Audience::Gm, None).unwrap_err().to_string();
    let moved = save.move_to(&cached.scratch.beside("b.ron")).unwrap_err().to_string();
    assert!([story, moved, save.campaign().previously()].iter().all(|it| it.contains("cannot be read")));
    assert!(cached.scratch.bytes() == edited && !cached.snapshot().exists());
    save.reload().unwrap();
    play(&mut save, "note more");
    assert_eq!(said(&save)[1], "note x02");
}

#[test]
fn a_campaign_outlives_a_file_that_is_edited_or_removed_while_open() {
    let spoilers: [fn(&Cached); 2] =
        [|it| it.edit("n02", "n2"), |it| fs::remove_file(&it.scratch.path).unwrap()];
    for spoil in spoilers {
        let cached = Cached::of_notes();
        let mut save = cached.at_once();
        assert!(save.presumed.is_some());
        play(&mut save, "note last");
        let text = cached.scratch.bytes();
        spoil(&cached);
        assert!(refusal(&mut save, "note more").contains(CHANGED));
        save.move_to(&cached.scratch.beside("b.ron")).unwrap();
        assert_eq!(fs::read(save.path()).unwrap(), text);
    }
}

#[test]
fn what_follows_a_snapshot_is_read_as_a_whole_parse_would_read_it() {
    let cached = Cached::of_notes();
    play(&mut cached.scratch.open(), "note late");
    let text = String::from_utf8(cached.scratch.bytes()).unwrap();
    cached.edit("late", "LATE");
    assert_eq!(cached.at_once().altered, [TRACER, "entry 21, `note LATE`"]);

    fs::write(&cached.scratch.path, text.replace("said:\"note late\"", "sad:1")).unwrap();
    let damaged = Save::resume_at_once(&cached.scratch.path, &cached.snapshots).err().unwrap();
    assert!(matches!(damaged.fault, Fault::Damaged { line: 23, .. }), "{damaged}");

    fs::write(&cached.scratch.path, &text[..text.len() - 20]).unwrap();
    let mut torn = cached.at_once();
    assert!(torn.is_torn() && said(&torn).len() == 20);
    play(&mut torn, "note again");
    cached.check_is_as_parsed(&cached.at_once());
}

#[test]
fn a_layout_by_hand_has_a_snapshot_only_if_each_line_is_one_entry() {
    let text = text_after(&["roll 2d6"; LONG + 1]);
    let layouts = [
        (text.replacen("\n(at:", "\r\n\n  // Mine\n (at:", 6), true),
        (format!("\u{feff}{text}"), true),
        (text.replacen("),\n(at:", "),(at:", 1), false),
        (text.replacen(",said:", ",\nsaid:", 1), false),
        (text.replacen("),\n", "), // (so),\n", 1), false),
        (text.replacen("\n(at:", "\n/*\n(at:x),\n*/\n(at:", 1), false),
    ];
    for (layout, has_one) in layouts {
        let cached = Cached::holding(&layout);
        cached.resume();
        assert_eq!(cached.snapshot().exists(), has_one, "{layout}");
        cached.check_is_as_parsed(&cached.at_once());
    }
}

#[test]
fn format_1_has_none_until_it_is_upgraded() {
    let entries = "(at:\"2026-01-01T00:00:00Z\",said:\"x\"),\n".repeat(LONG);
    let cached = Cached::holding(format!(
        "(format: 1, game: Orcs, title: \"Old\", seed: 1, entries: [\n{entries}])\n"
    ));
    let mut save = cached.at_once();
    assert!(!cached.snapshot().exists());
    play(&mut save, "note new");
    save.upkeep.finish();
    assert_eq!(cached.covered(), LONG + 1);
}

#[test]
fn a_cache_that_cannot_be_written_is_done_without() {
    let cached = Cached::holding(text_after(&["note old"; LONG]));
    fs::write(cached.scratch.beside("cache"), "A file is in the way").unwrap();
    let mut save = cached.at_once();
    (0..4).for_each(|_| play(&mut save, "note new"));
    assert_eq!(save.notice(), None);
    assert_eq!(said(&cached.at_once()).len(), LONG + 4);
}

#[test]
fn snapshots_are_private_and_few() {
    let cached = Cached::of_notes();
    let (folder, long_ago) = (cached.scratch.beside("cache"), SystemTime::now() - Duration::from_secs(60));
    for name in (0..MOST + 5).map(|number| format!("{number}.snapshot")).chain(["theirs.txt".to_owned()]) {
        fs::File::create(folder.join(name)).unwrap().set_modified(long_ago).unwrap();
    }
    fs::remove_file(cached.snapshot()).unwrap();
    cached.resume();
    assert_eq!(folder.read_dir().unwrap().count(), MOST + 1);
    assert!(cached.snapshot().exists() && folder.join("theirs.txt").exists());
    #[cfg(unix)]
    for path in [folder, cached.snapshot()] {
        assert_eq!(std::os::unix::fs::MetadataExt::mode(&path.metadata().unwrap()) & 0o077, 0);
    }
}
