//! What comes next, with the odds of each choice.

use itertools::Itertools;

use super::commands::{
    Act, EndDescent, Lengthen, Parts, PlaceDice, PressOn, Rails, Reroll, RollTrain, SetProblem, Shed,
    TakeDamage, Turntable,
};
use super::descent::{Leg, Problem};
use super::engine::{Charge, Colour, Engine, USUAL_TRAIN};
use super::placing::{Face, Hand, Placement, shown};
use super::tables::TABLES;
use super::turn::{FALTER, SUCCESS, TRIUMPH};
use super::{Engines, Phase, advisor, solo};
use crate::engine::add::Add;
use crate::engine::text::counted;
use crate::engine::verbs::campaign::ReviewChoices;
use crate::engine::verbs::story::Note;
use crate::engine::{
    Character, Choice, Common, Done, Focus, Odds, Ordered, Outcome, Outlook, Play, Prompt, Rich, Sought,
    Toggle, Tone, explore,
};

const POWER: &str = "power";
const BOON: &str = "boon";

pub fn prompt(game: &Engines, focus: &Focus) -> Prompt {
    let mut prompt = solo::screen::prompt(game).unwrap_or_else(|| by_phase(game, focus));
    advisor::screen::advise(game, focus, &mut prompt);
    for choice in prompt.choices.iter_mut().filter(|choice| !choice.lays.is_empty()) {
        let dice = choice.lays.iter().copied().map(Face::new).collect_vec();
        choice.speed = game.problem().ok().map(|problem| speed_after(game, problem, &dice).get());
    }
    prompt
}

fn speed_after(game: &Engines, problem: &Problem, dice: &[Face]) -> Face {
    let pay = game.rules().pay(problem.spaces(), problem.speed, dice);
    Face::new(dice.last().unwrap_or(&problem.speed).get() + pay.get(solo::Good::Speed))
}

fn by_phase(game: &Engines, focus: &Focus) -> Prompt {
    match (game.phase(), game.problem().and_then(|problem| Ok((problem, game.active()?)))) {
        (Phase::Ready, Ok((_, engine))) => ready(game, engine, focus),
        (Phase::Placing, Ok((problem, engine))) => with_tough(placing(game, problem), problem, engine),
        (Phase::Setback, Ok((problem, engine))) => {
            let prompt =
                solo::screen::setback(game, &engine.name).unwrap_or_else(|| setback(problem, engine));
            with_tough(prompt, problem, engine)
        }
        _ if game.leg == Leg::Ended => ending(game),
        _ if game.rails.is_empty() => no_train(game),
        (Phase::Downtime, _) => downtime(game),
        _ => between(game),
    }
}

pub fn say(text: impl std::fmt::Display) -> Rich {
    Rich::new().plain(text)
}

pub fn named(name: &str, note: impl std::fmt::Display) -> Rich {
    say(name).pad_to(20).faint(note)
}

pub fn asking(lines: Vec<Rich>, choices: Vec<Choice>) -> Prompt {
    Prompt { lines, choices, ..Prompt::default() }
}

fn no_train(game: &Engines) -> Prompt {
    let mut choices = vec![
        Choice::run(
            "roll a train",
            named("Roll a whole train", format!("{USUAL_TRAIN} random Engines")),
            &RollTrain { engines: None },
        ),
        Choice::form::<Add<Parts>>("make one", named("Make an Engine", "pick or roll each part")),
        Choice::form::<RollTrain>("roll a train", named("Roll a train of…", "1 to 12 Engines")),
    ];
    if game.running().is_some() {
        let give_up = Choice::run("end", named("Give up", "and end the descent"), &EndDescent {});
        return asking(vec![say("No Engine is left on the rails.")], vec![give_up]);
    }
    if game.solo.is_none() && game.problem.is_none() {
        choices.extend(solo::screen::offers());
    }
    asking(vec![say("Hell is waiting, and the rails are empty.")], choices)
}

fn between(game: &Engines) -> Prompt {
    let band = &TABLES.bands[game.band_due().count() as usize - 1];
    let spaces = band.lengths.first().into_iter().chain(band.lengths.last()).dedup().join(" to ");
    let mut choices = vec![
        Choice::run(
            "go down",
            named("Draw a Problem", format!("{spaces} spaces")),
            &SetProblem { title: None, length: None, band: None },
        ),
        Choice::form::<SetProblem>("write one", named("Write your own", "a title and a length")),
    ];
    let line = if game.problem.is_none() {
        choices
            .push(Choice::form::<Add<Parts>>("make one", named("Add an Engine", "pick or roll each part")));
        choices.extend(
            (game.rails.len() > 1)
                .then(|| Choice::form::<Rails>("reorder", named("Change the order", "who goes first"))),
        );
        if game.solo.is_none() && solo::SoloTrain::RANGE.contains(&(game.rails.len() as i32)) {
            choices.extend(solo::screen::offers().into_iter().take(1));
        }
        "The train is coupled up. What stands in its way?"
    } else {
        let end = Choice::run("end", named("End the descent", game.summary().for_gm()), &EndDescent {});
        choices.insert(if game.is_at_the_bottom() { 0 } else { choices.len() }, end);
        "The line runs on, and down."
    };
    Prompt { lull: game.solo.is_none(), ..asking(vec![say(line)], choices) }
}

fn downtime(game: &Engines) -> Prompt {
    let mut choices = vec![
        Choice::run("shed", named("Engine Shed", "each regains 1d6 Structure"), &Shed {}),
        Choice::form::<Turntable>("turntable", named("Turntable", "a new order on the rails")),
        Choice::run("press on", named("Press on", "no stop"), &PressOn {}),
    ];
    if game.is_at_the_bottom() {
        choices
            .insert(0, Choice::run("end", named("Claim the weapon", "and end the descent"), &EndDescent {}));
    }
    asking(vec![Rich::new().good("Overcome! ").plain("The train takes its Downtime.")], choices)
}

fn ending(game: &Engines) -> Prompt {
    let problems = game.overcome.iter().map(|problem| {
        let figures =
            format!("{:>3} spaces {:>9}  ", problem.length, counted(problem.turns, "Turn", "Turns"));
        Rich::new().faint(figures).plain(&problem.title)
    });
    let epilogue = Choice::form::<Note>("write it", named("Write an epilogue", "a last line for the log"));
    let title = Rich::new().accent("The descent is over: ").strong(game.summary().for_gm());
    asking([title, Rich::new()].into_iter().chain(problems).collect(), vec![epilogue, review()])
}

pub fn review() -> Choice {
    Choice::run("review", named("Review", "the choices that cost most"), &ReviewChoices {})
}

fn odds_of(game: &Engines, moves: impl Fn(&mut Engines, &mut Play<'_>) -> Done) -> Option<Odds> {
    explore(&Common::default(), |play| moves(&mut game.clone(), play)).ok()
}

fn percent(odds: Option<&Odds>, outcome: Outcome, width: usize) -> Rich {
    odds.map(|odds| Rich::new().toned(outcome.tone, format!("{:>width$}", odds.of(outcome))))
        .unwrap_or_default()
}

fn toggles(game: &Engines, character: &Character<Engine>) -> Vec<Toggle> {
    let (who, engine) = (&character.name, &character.sheet);
    let (power, boon) = (TABLES.power(engine.kind), TABLES.boon(engine.colour));
    let boon_barred = match engine.colour {
        _ if engine.boon == Charge::Spent => {
            Some(format!("{who} has been {boon} already, and a Boon is once a game."))
        }
        Colour::Red if game.speed() < Face::MAX => Some("Violent needs Speed 6.".to_owned()),
        Colour::Blue => Some("Tough is offered after the roll, once there is damage.".to_owned()),
        Colour::Red | Colour::Green => None,
    };
    let gain =
        if engine.colour == Colour::Red { format!(" +{}d6", TABLES.violent_dice) } else { String::new() };
    vec![
        Toggle {
            key: 'p',
            word: POWER,
            label: format!("{power} +{}d6", game.rules().power_dice),
            barred: game.power_barred(),
        },
        Toggle { key: 'b', word: BOON, label: format!("{boon}{gain}"), barred: boon_barred },
    ]
}

fn outlook(dice: usize, odds: Option<&Odds>) -> Outlook {
    let chances = odds.into_iter().flat_map(|odds| [FALTER, SUCCESS, TRIUMPH].map(|it| (it, odds.of(it))));
    Outlook { dice, chances: chances.collect() }
}

/// The pool and its odds: in the columns of the roll's heading, and as figures.
fn pool_and_odds(game: &Engines, declared: &Act) -> (Rich, Outlook) {
    let odds = odds_of(game, |game, play| game.act(declared, play));
    let is_green = game.active().is_ok_and(|engine| engine.sheet.colour == Colour::Green);
    let dice = game.pool(declared).ok().filter(|_| !(declared.boon && is_green)).map(|pool| pool.total());
    let pool = dice.map_or(" ".repeat(4), |dice| format!("{dice:>2}d6"));
    let columns = [(FALTER, 5), (SUCCESS, 8), (TRIUMPH, 8)].into_iter();
    let columns = columns.fold(Rich::new().strong(pool), |all, (outcome, width)| {
        all.then(percent(odds.as_ref(), outcome, width))
    });
    (columns, outlook(dice.unwrap_or(0).unsigned_abs() as usize, odds.as_ref()))
}

fn with_odds(choice: Choice, (columns, outlook): (Rich, Outlook)) -> Choice {
    Choice { label: choice.label.pad_to(22).then(columns), outlook, ..choice }
}

pub fn rolling(game: &Engines, brief: &'static str, label: Rich, declared: &Act) -> Choice {
    with_odds(Choice::run(brief, label, declared), pool_and_odds(game, declared))
}

pub fn written(dice: &[Face]) -> String {
    if dice.len() > 7 { dice.iter().join("") } else { shown(dice) }
}

fn ready(game: &Engines, character: &Character<Engine>, focus: &Focus) -> Prompt {
    let toggles = toggles(game, character);
    let is_on =
        |word| focus.toggled.contains(&word) && toggles.iter().any(|t| t.word == word && t.barred.is_none());
    let declared = Act { power: is_on(POWER), boon: is_on(BOON), ..Act::default() };
    let name = Rich::new().strong(&character.name);
    if declared.boon && character.sheet.colour == Colour::Green {
        let lays = vec![game.speed().get(); TABLES.dependable_dice];
        let dependable = Act { boon: true, ..Act::default() };
        let choice = Choice { lays, ..Choice::run("lay", say("Lay three dice at this Speed"), &dependable) };
        return Prompt {
            toggles,
            ..asking(vec![name.plain(" is Dependable, and needs no roll")], vec![choice])
        };
    }
    let deeds = match game.running() {
        Some(_) => game.deed_on_offer().into_iter().collect_vec(),
        None => TABLES.at(game.speed()).deeds.iter().collect(),
    };
    let with_deed = if deeds.is_empty() {
        Default::default()
    } else {
        pool_and_odds(game, &Act { deed: true, ..declared.clone() })
    };
    let plain = rolling(game, "roll", say("Roll"), &declared);
    let deeds = deeds.iter().map(|deed| {
        let act = Act { deed: true, deed_name: Some(Sought::new(deed)), ..declared.clone() };
        with_odds(Choice::run("roll", say(deed), &act), with_deed.clone())
    });
    let pool = game.pool(&declared).unwrap_or_default();
    let twist = game.twist().map(|twist| Rich::new().warn(twist));
    Prompt {
        lull: false,
        lines: twist.into_iter().chain([name.plain("'s pool: ").plain(pool)]).collect(),
        heading: Rich::new().pad_to(25).faint("falter success triumph"),
        choices: [plain].into_iter().chain(deeds).collect(),
        first: 0,
        toggles,
    }
}

pub fn laying(dice: &[Face], label: Rich) -> Choice {
    let lays = dice.iter().map(|die| die.get()).collect();
    Choice { lays, ..Choice::run("place", label, &PlaceDice::of(dice)) }
}

fn placing(game: &Engines, problem: &Problem) -> Prompt {
    let (placements, rules, is_marked) = (game.placements(problem), game.rules(), game.layout().is_some());
    // What the marks bring needs the room.
    let is_tight = is_marked && placements.iter().any(|one| one.dice.len() > 4);
    let written = |dice: &[Face]| if is_tight { dice.iter().join("") } else { written(dice) };
    let width = placements.iter().map(|one| written(&one.dice).len()).max().unwrap_or(0).max(7)
        + if is_marked { 1 } else { 2 };
    let choice = |Placement { dice, fullest }: &Placement| {
        let finishes = dice.len() == problem.spaces();
        let next = |game: &mut Engines, play: &mut Play<'_>| {
            game.place(&PlaceDice::of(dice), play)?;
            game.act(&Act::default(), play)
        };
        let odds = (!finishes).then(|| odds_of(game, next)).flatten();
        let laying = |label| Choice { outlook: outlook(0, odds.as_ref()), ..laying(dice, label) };
        let leaves = match finishes {
            true if is_marked => Rich::new().good("done"),
            true if dice.last() == Some(&Face::MAX) => Rich::new().good("overcome, +1d6 each"),
            true => Rich::new().good("overcome"),
            false => percent(odds.as_ref(), FALTER, 4),
        };
        let (is_triumph, end) = (dice.len() >= rules.triumph, speed_after(game, problem, dice));
        let label =
            Rich::new().toned(if *fullest { Tone::Strong } else { Tone::Faint }, written(dice)).pad_to(width);
        if is_marked {
            let pay = rules.pay(problem.spaces(), problem.speed, dice);
            let triumph = Rich::new().good(if is_triumph { "triumph" } else { "" });
            let brings =
                Rich::joined([pay.shown(), triumph].into_iter().filter(|part| !part.is_empty()), ", ");
            let label = label.plain(format!("{end:^5} "));
            return laying(label.then(leaves).pad_to(width + 13).then(brings));
        }
        let result = if is_triumph { Rich::new().good("triumph") } else { say("success") };
        laying(label.plain(format!("{end:^5}  ")).then(result).plain("  ").then(leaves))
    };
    let next = game.next_engine().map(|next| next.name.to_string()).unwrap_or_default();
    let columns = if is_marked {
        "Speed falter brings".to_owned()
    } else {
        format!("Speed           then {next} falters")
    };
    Prompt {
        heading: Rich::new().faint("lay").pad_to(width).faint(columns),
        choices: placements.iter().map(choice).collect(),
        ..Prompt::default()
    }
}

fn setback(problem: &Problem, character: &Character<Engine>) -> Prompt {
    let row = TABLES.at(problem.speed);
    let damage = format!("{}, from Structure {}", row.damage, character.sheet.structure);
    let longer = format!("+{}, to {} spaces", row.spaces, problem.length.get() + row.spaces);
    let choices = vec![
        Choice::run("take it", named("Take damage", damage), &TakeDamage {}),
        Choice::run("take it", named("Lengthen the Track", longer), &Lengthen {}),
    ];
    asking(vec![Rich::new().bad(format!("{} falters. ", character.name)).plain("Pick the Setback:")], choices)
}

/// Offers Blue's Boon, starting from the dice that do not fit.
fn with_tough(mut prompt: Prompt, problem: &Problem, character: &Character<Engine>) -> Prompt {
    let engine = &character.sheet;
    if engine.colour == Colour::Blue && engine.boon == Charge::Ready && engine.tough_dice() > 0 {
        let fitting = Hand::of(&problem.hand).run(problem.speed).collect_vec();
        let misfits = problem.hand.iter().copied().filter(|die| !fitting.contains(die));
        let misfits = misfits.ordered_by(|die| *die >= problem.speed).take(engine.tough_dice()).collect_vec();
        let label = Rich::new()
            .toned(Tone::Blue, "Be Tough")
            .pad_to(20)
            .faint(format!("reroll up to {}", engine.tough_dice()));
        let choice = Choice::begun::<Reroll>("reroll", label, |form| form.face = Reroll::of(&misfits).face);
        prompt.choices.insert(prompt.choices.len().min(2), choice);
    }
    prompt
}
