//! What a run shows, as plain data.

use std::fmt;

use itertools::Itertools;

use super::describing::{described, filled};
use super::effects::{choices_at, place_of};
use super::verbs::ListRuns;
use super::{Choose, Go, GoSolo, Kind, Run};
use crate::engine::bots::verbs::{AutoFoes, foe_is_due};
use crate::engine::bots::{Ending, due};
use crate::engine::text::either;
use crate::engine::verbs::campaign::TellStory;
use crate::engine::{Choice, Common, Game, Name, Panel, Prompt, Rich, Sought, Stage, Tone, View, WayDown};

/// How a stop stands to the party.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum StopMark {
    Passed,
    Here,
    Ahead,
    OutOfReach,
}

#[derive(Clone, Debug)]
pub struct StopView {
    pub kind: Kind,
    pub mark: StopMark,
    pub next: Vec<usize>,
}

#[derive(Clone, Debug)]
pub struct RowView {
    pub stage: Name,
    pub stops: Vec<StopView>,
}

/// A row of the route, and a stop in it.
pub type StopAt = (usize, usize);

/// The run, while no challenge is being played.
#[derive(Clone, Debug)]
pub struct RunView {
    pub title: String,
    pub rows: Vec<RowView>,
    /// The game's word for each kind on the route.
    pub legend: Vec<(Kind, String)>,
    /// Over the prompt: the place, the fork or the ending.
    pub heading: String,
    /// For each choice of the prompt, what it would do, and the stop that it leads to.
    pub details: Vec<(Vec<Rich>, Option<StopAt>)>,
    /// What the party has to spend.
    pub kit: Panel,
    /// Each with its rule.
    pub finds: Vec<(Rich, String)>,
}

impl fmt::Display for RunView {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.kit.lines.iter().try_for_each(|line| writeln!(out, "  {line}"))?;
        self.finds.iter().try_for_each(|(name, about)| writeln!(out, "  {name}: {about}"))?;
        write!(out, "{}", self.heading)
    }
}

impl Kind {
    pub fn tone(self) -> Tone {
        match self {
            Self::Danger => Tone::Warn,
            Self::Peril | Self::Finale => Tone::Bad,
            Self::Event | Self::Sequel => Tone::Story,
            Self::Bargain => Tone::Accent,
            Self::Cache => Tone::Blue,
            Self::Rest => Tone::Good,
        }
    }

    pub fn sign(self) -> char {
        match self {
            Self::Danger => '!',
            Self::Peril => 'X',
            Self::Event | Self::Sequel => '?',
            Self::Bargain => '$',
            Self::Cache => '*',
            Self::Rest => '+',
            Self::Finale => '@',
        }
    }
}

fn rows(run: &Run) -> Vec<RowView> {
    let mut reachable: Vec<u32> =
        run.ways().iter().filter(|_| run.ending.is_none()).map(|(at, _)| *at).collect();
    let rows = run.route.iter().enumerate().map(|(depth, row)| {
        let mark = |at: u32| match run.taken.get(depth) {
            Some(taken) if *taken != at => StopMark::OutOfReach,
            Some(_) if depth + 1 == run.taken.len() => StopMark::Here,
            Some(_) => StopMark::Passed,
            None if reachable.contains(&at) => StopMark::Ahead,
            None => StopMark::OutOfReach,
        };
        let next = |stop: &super::RouteStop| stop.next.iter().map(|at| *at as usize).collect();
        let stops = (0..).zip(&row.stops).map(|(at, stop)| StopView {
            kind: stop.kind,
            mark: mark(at),
            next: next(stop),
        });
        let stops = stops.collect_vec();
        if depth >= run.taken.len() {
            let ahead = row.stops.iter().zip(&stops).filter(|(_, shown)| shown.mark == StopMark::Ahead);
            reachable = ahead.flat_map(|(stop, _)| stop.next.clone()).collect();
        }
        RowView { stage: row.stage.clone(), stops }
    });
    rows.collect()
}

fn stocks<G: Game>(run: &Run) -> Vec<Rich> {
    let each = G::content().stocks.iter().map(|stock| {
        let amount = run.stock(stock.name.as_str());
        Rich::new()
            .faint(format!("{} ", stock.name))
            .toned(if amount == 0 { Tone::Warn } else { Tone::Strong }, amount)
    });
    each.collect()
}

fn kit<G: Game>(game: &G, run: &Run) -> Panel {
    let stocks = Some(Rich::joined(stocks::<G>(run), "  ")).filter(|line| !line.is_empty());
    // A short pane keeps the first lines, so the stocks come straight after the chief gauge.
    let mut gauges = game.gauges(run).into_iter();
    let lines = gauges.next().into_iter().chain(stocks).chain(gauges).collect();
    Panel::in_words(format!("{} · seed {}", run.terms.difficulty, run.terms.seed), lines)
}

fn finds<G: Game>(run: &Run) -> Vec<(Rich, String)> {
    let held = run.finds.iter().filter_map(|name| G::content().find(name));
    held.map(|find| (Rich::new().toned(find.tone(), &find.name), find.about.clone())).collect()
}

type Offered = Vec<(Choice, Vec<Rich>, Option<StopAt>)>;

fn ways<G: Game>(game: &G, run: &Run) -> Offered {
    let content = G::content();
    let each = (1..).zip(run.ways()).map(|(number, (at, stop)): (usize, _)| {
        let label = Rich::new().toned(stop.kind.tone(), stop.kind.sign()).strong(format!(" {} ", stop.place));
        let label = label.toned(stop.kind.tone(), content.word_for(stop.kind).to_lowercase());
        let hint = content.place(&stop.place).map(|place| Rich::new().plain(filled(game, run, &place.hint)));
        let choice = Choice::run("go", label, &Go { place: Sought::new(number) });
        let further = run.route.get(run.taken.len() + 1).into_iter().flat_map(|row| (0..).zip(&row.stops));
        let further =
            further.filter(|(at, _)| stop.next.contains(at)).map(|(_, next)| &next.place).collect_vec();
        let further = (!further.is_empty()).then(|| Rich::new().faint(format!("On to {}", either(further))));
        (choice, hint.into_iter().chain(further).collect(), Some((run.taken.len(), at as usize)))
    });
    each.collect()
}

fn choices<G: Game>(game: &G, common: &Common, run: &Run) -> Offered {
    let all = place_of::<G>(run).map(|place| choices_at(game, run, place)).unwrap_or_default();
    let each = (1..).zip(all).map(|(number, (choice, bar)): (usize, _)| {
        let label = Rich::new()
            .toned(if bar.is_some() { Tone::Faint } else { Tone::Strong }, filled(game, run, &choice.label));
        let details = bar
            .map_or_else(|| described(game, common, run, &choice.does), |why| vec![Rich::new().faint(why)]);
        (Choice::run("choose", label, &Choose { choice: Sought::new(number) }), details, None)
    });
    each.collect()
}

fn afterwards<G: Game>(run: &Run) -> Offered {
    let named = |name: &str, note: &str| Rich::new().strong(name).pad_to(20).faint(note);
    let again = GoSolo::<G::RunOptions> { difficulty: Some(run.terms.difficulty), ..GoSolo::default() };
    let all = [
        Choice::run("story", named("Read the story", "as it would be told"), &TellStory { file: None }),
        Choice::run("again", named(&format!("Another {}", G::content().called), "on a new route"), &again),
        Choice::form::<GoSolo<G::RunOptions>>("again", named("Another, with…", "a difficulty or a seed")),
        Choice::run("runs", named("Past runs", "of this campaign"), &ListRuns {}),
    ];
    all.into_iter().map(|choice| (choice, Vec::new(), None)).collect()
}

impl View {
    /// Between challenges the run takes the prompt over. In one, Enter plays the foes when it is their turn.
    pub fn with_run<G: Game>(mut self, game: &G, common: &Common) -> Self {
        // Once the GM has gone on to something else, a run that has ended is left out.
        let has_a_map = game.as_mapped().is_some_and(|it| it.all_maps().current().is_some());
        let is_left = |run: &Run| {
            has_a_map
                || game.roster().last_id() > run.known
                || due(game).is_ok()
                || game.can_set_out().is_err()
        };
        let Some(run) = common.run.as_ref().filter(|run| run.ending.is_none() || !is_left(run)) else {
            return self;
        };
        let (content, (done, all)) = (G::content(), run.progress());
        let stage = run.route.get(done.saturating_sub(usize::from(run.place.is_some()))).or(run.route.last());
        let place = format!("{}, {done} of {all}", stage.map(|row| row.stage.as_str()).unwrap_or_default());
        if let Stage::Track(track) = &mut self.stage {
            let name = stage.map(|row| row.stage.to_string()).unwrap_or_default();
            track.depth =
                WayDown { name, level: run.stage() - 1, stops: all, passed: done.saturating_sub(1) };
        }
        if run.challenge.is_some() {
            self.status = [place, self.status].iter().filter(|part| !part.is_empty()).join(" · ");
            self.meter.urgent_note(Rich::joined(stocks::<G>(run), "  "));
            if foe_is_due(game, common).is_ok() {
                let choice = Choice::run("foes", Rich::new().plain("Let the foes play"), &AutoFoes {});
                self.prompt = Prompt { choices: vec![choice], ..Prompt::default() };
            }
            return self;
        }
        let story = |text: &str| {
            text.lines().map(|line| Rich::new().toned(Tone::Story, filled(game, run, line))).collect_vec()
        };
        let (heading, lines, mut offered) =
            match (common.past_runs.last().filter(|_| run.ending.is_some()), place_of::<G>(run)) {
                (Some(past), _) => {
                    let score = Rich::new()
                        .toned(if past.ending == Ending::Won { Tone::Good } else { Tone::Bad }, past.score());
                    (
                        past.headline.to_string(),
                        [vec![score], story(past.epilogue.as_str())].concat(),
                        afterwards::<G>(run),
                    )
                }
                (None, Some(place)) => {
                    (place.title.to_string(), story(&place.text), choices(game, common, run))
                }
                (None, None) => {
                    let opening =
                        content.premise(&run.premise).filter(|_| done == 0).map(|it| story(&it.opening));
                    ("Which way?".to_owned(), opening.unwrap_or_default(), ways(game, run))
                }
            };
        if done == 0 || run.ending.is_some() {
            offered.extend(game.offers(run).into_iter().map(|choice| (choice, Vec::new(), None)));
        }
        let first =
            super::open_choices(game, run).first().filter(|_| run.ending.is_none()).map_or(0, |it| it.0 - 1);
        let (choices, details) =
            offered.into_iter().map(|(choice, lines, stop)| (choice, (lines, stop))).unzip();
        let kinds = run.route.iter().flat_map(|row| &row.stops).map(|stop| stop.kind).unique();
        let legend =
            crate::engine::Ordered::ordered(kinds).map(|kind| (kind, content.word_for(kind))).collect();
        let run = RunView {
            title: run.premise.to_string(),
            rows: rows(run),
            legend,
            heading,
            details,
            kit: kit(game, run),
            finds: finds::<G>(run),
        };
        let prompt = Prompt { lines, choices, first, ..Prompt::default() };
        Self { status: place, prompt, run: Some(run), active: None, map: None, ..self }
    }
}
