//! Choosing whom or where to aim at, with the odds against everyone from here.

use std::cell::OnceCell;

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::cursor::steered;
use super::moving::provoked;
use super::{caption, help, name, panel, panel_width, refusal, usual_key, worth};
use crate::engine::command::Meant;
use crate::engine::fight::Status;
use crate::engine::map::{AimChoice, MapView, Prospect, Token, Trace};
use crate::engine::text::capital;
use crate::engine::{Asking, Done, Draft, Id, Odds, Ordered, Reorder, Rich, Stop, Tone};
use crate::geometry::{Cell, Compass, CoverGrade};
use crate::tui::input::{Button, Key};
use crate::tui::mouse::Target;
use crate::tui::overlays::{self, Context, Overlay, Reply, Spaces, Submission, in_words, likely};
use crate::tui::paint::{Canvas, cells, cut_top, name_in, packed, pointer, window};
use crate::tui::panes::map::Highlights;
use crate::tui::preview::{AWAITED, Later, Previewer};

const MOST_LISTED: usize = 6;
// Each place that is tried for an area costs a run of the rule, so these are few.
const CELLS_ASIDE: [usize; 3] = [1, 2, 4];
const ENEMIES_AIMED_BESIDE: usize = 2;

#[derive(Clone, Copy, PartialEq)]
enum Pointed {
    Someone(Id),
    Cell(Cell),
}

#[derive(Clone, Copy, PartialEq)]
enum Known {
    InPart,
    InFull,
}

pub struct Aiming {
    who: Id,
    aims: Vec<AimChoice>,
    at: usize,
    /// In the order that Tab takes them: enemies who can be hit, the likeliest first.
    prospects: Vec<Prospect>,
    pointed: Pointed,
    draft: Done<Draft>,
    /// Of that draft. Neither is needed to name an attack, so each waits to be looked at.
    odds: OnceCell<Later<Done<Option<Odds>>>>,
    trace: OnceCell<Trace>,
}

impl Aiming {
    /// With the likeliest aim that is `wanted`. Nothing, if they have none or are not on the map.
    pub fn new(
        who: Id,
        wanted: impl Fn(&AimChoice) -> bool,
        target: Option<Id>,
        context: &Context<'_>,
    ) -> Option<Self> {
        let (map, aims) = (context.map?, context.campaign.aims(who));
        let (own, at) = (map.token(who)?, aims.iter().position(&wanted)?);
        let mut aiming = Self {
            who,
            draft: Ok(aims[at].draft.clone()),
            aims,
            at,
            prospects: Vec::new(),
            pointed: Pointed::Someone(own.id),
            odds: OnceCell::new(),
            trace: OnceCell::new(),
        };
        let habit = aiming.habit(context).filter(|habit| wanted(&aiming.aims[*habit]));
        aiming.at = habit.unwrap_or(at);
        aiming.survey(map, context);
        let is_meant = |it: &Prospect| target.is_none_or(|target| target == it.id) && can_be_hit(it, map);
        if aiming.at != at && !aiming.prospects.iter().any(is_meant) {
            aiming.at = at;
            aiming.survey(map, context);
        }
        let listed = || aiming.prospects.iter().map(|it| it.id);
        let is_fit = |id: &Id| aiming.prospects.iter().any(|it| it.id == *id && can_be_hit(it, map));
        let last = || likely::last_target(Some(who), &is_fit, context).filter(|_| !aiming.aim().is_area);
        let first = listed().find(|id| Some(*id) == target).or_else(last).or(listed().next());
        // The likely one leads, so that Tab goes on to the best of the others.
        aiming.prospects.order_by(|it| Some(it.id) != first);
        aiming.point(aiming.sparing(Pointed::Someone(first.unwrap_or(who)), map, context), context);
        Some(aiming)
    }

    /// The aim that has the weapon or the spell that its form would start with.
    fn habit(&self, context: &Context<'_>) -> Option<usize> {
        let (draft, usage) = (&self.aim().draft, context.campaign.usage(&self.aim().draft)?);
        let at =
            usage.slots.iter().position(|slot| matches!(slot.meant, Meant::Weapon(_) | Meant::Again(_)))?;
        let likely = likely::value(usage, at, draft, context)?.values.pop()?;
        self.aims.iter().position(|aim| aim.name.is(&likely))
    }

    /// What Enter would run, and with what.
    pub fn into_aim(self) -> (Draft, Option<String>) {
        let AimChoice { name, draft, .. } = self.aim().clone();
        (self.draft.unwrap_or(draft), Some(name.to_string()))
    }

    fn aim(&self) -> &AimChoice {
        &self.aims[self.at]
    }

    fn survey(&mut self, map: &MapView, context: &Context<'_>) {
        self.prospects = context.campaign.prospects(self.who, self.aim(), None).unwrap_or_default();
        self.prospects.order_by(|it| {
            let chance = it.odds.as_ref().ok().and_then(Option::as_ref).map_or(0, |odds| worth(odds).0);
            (it.is_ally, !map.token(it.id).is_some_and(Token::is_up), it.odds.is_err(), -chance, it.distance)
        });
    }

    fn aimed(&self, pointed: Pointed, context: &Context<'_>) -> Done<Draft> {
        match pointed {
            Pointed::Someone(id) => context.campaign.aimed_at_someone(&self.aim().draft, id),
            Pointed::Cell(cell) => context.campaign.aimed_at_cell(&self.aim().draft, cell),
        }
    }

    /// In place of an area that catches both sides, one at or beside an enemy that catches the most
    /// enemies and no friend, if there is one.
    fn sparing(&self, usual: Pointed, map: &MapView, context: &Context<'_>) -> Pointed {
        let caught = |pointed| {
            let trace = context.campaign.trace(&self.aimed(pointed, context).ok()?);
            let friends = trace.caught.iter().filter(|id| self.is_friend(**id, map)).count();
            let up = trace.caught.iter().filter(|id| map.token(**id).is_some_and(Token::is_up));
            trace.refusal.is_none().then(|| (friends, up.filter(|id| !self.is_friend(**id, map)).count()))
        };
        if !self.aim().is_area || !matches!(caught(usual), Some((1.., 1..))) {
            return usual;
        }
        let enemies = self.prospects.iter().filter(|it| !it.is_ally).filter_map(|it| map.token(it.id));
        let enemies = enemies.filter(|it| it.is_up()).take(MOST_LISTED).collect_vec();
        let ways = enemies.iter().take(ENEMIES_AIMED_BESIDE).cartesian_product(Compass::ALL);
        let beside = CELLS_ASIDE.into_iter().cartesian_product(ways).filter_map(|(cells, (enemy, way))| {
            (0..cells).try_fold(enemy.footprint.at, |cell, _| cell.step(way))
        });
        let beside = beside.filter(|cell| map.ground.check(*cell).is_ok()).map(Pointed::Cell);
        let places = enemies.iter().map(|it| Pointed::Someone(it.id)).chain(beside);
        let sparing = places.filter_map(|pointed| match caught(pointed)? {
            (0, enemies @ 1..) => Some((pointed, enemies)),
            _ => None,
        });
        sparing.min_by_key(|(_, enemies)| std::cmp::Reverse(*enemies)).map_or(usual, |(pointed, _)| pointed)
    }

    fn point(&mut self, pointed: Pointed, context: &Context<'_>) {
        (self.pointed, self.draft) = (pointed, self.aimed(pointed, context));
        (self.odds, self.trace) = Default::default();
    }

    fn trace(&self, context: &Context<'_>) -> &Trace {
        self.trace
            .get_or_init(|| self.draft.as_ref().map(|it| context.campaign.trace(it)).unwrap_or_default())
    }

    /// Until they are known in full, those of the list stand in.
    fn odds(&self, previewer: &Previewer, context: &Context<'_>) -> (Done<Option<Odds>>, Known) {
        let draft = match &self.draft {
            Ok(draft) => draft,
            Err(why) => return (Err(why.clone()), Known::InFull),
        };
        let whole = self.odds.get_or_init(|| previewer.start(context.campaign.odds_for_later(draft)));
        let listed = || self.prospects.iter().find(|it| Some(it.id) == self.target());
        match whole.now() {
            Some(odds) => (odds.clone(), Known::InFull),
            None => (listed().map_or(Ok(None), |it| it.odds.clone()), Known::InPart),
        }
    }

    fn target(&self) -> Option<Id> {
        match self.pointed {
            Pointed::Someone(id) => Some(id),
            Pointed::Cell(_) => None,
        }
    }

    fn cell(&self, map: &MapView) -> Cell {
        match self.pointed {
            Pointed::Someone(id) => map.token(id).map_or(map.middle(), |token| token.footprint.at),
            Pointed::Cell(cell) => cell,
        }
    }

    /// Through everyone else, and last of all the one who aims.
    fn step(&mut self, key: &Key, context: &Context<'_>) {
        let all = self.prospects.iter().map(|it| it.id).chain([self.who]).collect_vec();
        let at = all.iter().position(|id| Some(*id) == self.target());
        self.point(Pointed::Someone(all[at.and_then(|at| key.moved(at, all.len())).unwrap_or(0)]), context);
    }

    fn take_up(&mut self, at: usize, map: &MapView, context: &Context<'_>) {
        self.at = at;
        self.survey(map, context);
        let first = Pointed::Someone(self.prospects.first().map_or(self.who, |it| it.id));
        let usual = if self.target().is_some() || self.aim().is_area { self.pointed } else { first };
        self.point(self.sparing(usual, map, context), context);
    }

    fn fire(&self, asking: Asking, typed: String) -> Reply {
        match &self.draft {
            Ok(draft) => Reply::Run(Submission { asking, typed, ..Submission::new(draft.clone()) }),
            Err(why) => Reply::Say(why.to_string()),
        }
    }

    /// The first click shows the odds, and another on the same place takes them.
    fn click(&mut self, pointed: Pointed, context: &Context<'_>) -> Reply {
        if pointed == self.pointed {
            return self.fire(Asking::Newcomers, String::new());
        }
        self.point(pointed, context);
        Reply::Stay
    }

    fn is_friend(&self, id: Id, map: &MapView) -> bool {
        map.token(id).map(|it| it.side) == map.token(self.who).map(|it| it.side)
    }

    fn heading(&self, map: &MapView, odds: &Done<Option<Odds>>, context: &Context<'_>) -> Rich {
        let own = map.token(self.who).map(|token| token.footprint);
        let (what, distance, cover) = match self.pointed {
            Pointed::Someone(id) => {
                let prospect = self.prospects.iter().find(|it| it.id == id);
                (name(id, context), prospect.map(|it| it.distance), prospect.map(|it| it.cover))
            }
            Pointed::Cell(cell) => (cell.to_string(), own.map(|own| map.metric.distance(own, cell)), None),
        };
        // The odds name the cover where it counts.
        let is_named = matches!(odds, Ok(Some(odds)) if odds.modifiers.iter().any(|it| it.contains("cover")));
        let cover = cover.filter(|cover| *cover != CoverGrade::None && !is_named);
        let parts = [
            Some(Rich::new().faint("At ").strong(what)),
            self.target().filter(|id| self.is_friend(*id, map)).map(|_| Rich::new().bad("a friend")),
            distance.map(|distance| Rich::new().plain(map.scale.written(distance))),
            cover.map(|cover| Rich::new().warn(format!("{cover} cover"))),
            Some(Rich::new().faint(&self.aim().note)),
        ];
        Rich::joined(parts.into_iter().flatten(), " · ")
    }

    fn lines(&self, map: &MapView, spaces: &Spaces<'_>, context: &Context<'_>) -> Vec<Rich> {
        let ((odds, known), trace) = (self.odds(spaces.previewer, context), self.trace(context));
        let mut lines = vec![self.heading(map, &odds, context)];
        if !trace.area.is_empty() {
            let caught = trace.caught.iter().ordered_by(|id| !self.is_friend(**id, map));
            let caught = caught.map(|id| match self.is_friend(*id, map) {
                true => Rich::new().bad(format!("{} (friend)", name(*id, context))),
                false => Rich::new().plain(name(*id, context)),
            });
            // A trace holds nothing hidden, and the GM's map does.
            let is_inside = |it: &&Token| it.status != Status::Dead && trace.area.meets(it.footprint);
            let hidden = map.tokens.iter().filter(|it| it.hidden).filter(is_inside).count();
            let hidden = (hidden > 0).then(|| Rich::new().accent(format!("{hidden} hidden")));
            let all = Rich::joined(caught.chain(hidden), ", ");
            lines.push(
                Rich::new().faint(if all.is_empty() { "Catches nobody" } else { "Catches " }).then(all),
            );
        }
        lines.extend(provoked(trace, context));
        let awaited = (known == Known::InPart).then(|| Rich::new().faint(AWAITED));
        match (&odds, &trace.refusal) {
            (Ok(odds), _) => {
                let parts = odds.iter().flat_map(Odds::summary).chain(awaited);
                lines.extend(packed(parts.collect(), panel_width(spaces)))
            }
            // Odds may be too many to work out, which refuses nothing.
            (Err(Stop::Nonsense(why)), None) if self.draft.is_ok() => lines.push(Rich::new().faint(why)),
            (Err(why), _) => lines.push(refusal(why)),
        }
        lines
    }

    /// Every enemy's odds and then the other aims, where there is room for them.
    fn lists(&self, map: &MapView, context: &Context<'_>) -> [Vec<(Key, Rich)>; 2] {
        let enemies = self.prospects.iter().filter(|it| !it.is_ally && !self.aim().is_area).collect_vec();
        let column = enemies.iter().map(|it| name(it.id, context).width()).max().unwrap_or(0).min(16);
        let at = enemies.iter().position(|it| Some(it.id) == self.target()).unwrap_or(0);
        let targets = enemies[window(enemies.len(), at, MOST_LISTED)].iter().map(|it| {
            let odds = match &it.odds {
                Ok(odds) => odds.as_ref().map(Odds::in_brief).unwrap_or_default(),
                Err(why) => Rich::new().faint(why),
            };
            let named = pointer(Some(it.id) == self.target()).then(name_in(
                &name(it.id, context),
                Tone::Plain,
                column,
            ));
            (Key::Select(it.id), named.faint(format!(" {:>6}  ", map.scale.written(it.distance))).then(odds))
        });
        let aims = window(self.aims.len(), self.at, MOST_LISTED).filter(|_| self.aims.len() > 1).map(|at| {
            let AimChoice { name, note, .. } = &self.aims[at];
            (Key::Row(at), pointer(at == self.at).plain(in_words(name.as_str())).faint(format!("  {note}")))
        });
        [targets.collect(), aims.collect()]
    }
}

fn can_be_hit(it: &Prospect, map: &MapView) -> bool {
    !it.is_ally && it.odds.is_ok() && map.token(it.id).is_some_and(Token::is_up)
}

impl Overlay for Aiming {
    fn press(&mut self, key: &Key, context: &Context<'_>) -> Reply {
        let Some(map) = context.map else { return Reply::Close };
        if let Some(cell) = steered(self.cell(map), key, map).filter(|_| self.aim().is_area) {
            self.point(Pointed::Cell(cell), context);
            return Reply::Stay;
        }
        let count = self.aims.len();
        match key.or_vim() {
            Key::Esc => return Reply::Close,
            Key::Enter => return self.fire(Asking::Newcomers, String::new()),
            Key::Char('@') => return self.fire(Asking::Everyone, String::new()),
            Key::Char(digit @ '0'..='9') => return self.fire(Asking::Everyone, digit.to_string()),
            Key::Tab | Key::Down | Key::Right => self.step(&Key::Down, context),
            Key::BackTab | Key::Up | Key::Left => self.step(&Key::Up, context),
            Key::Select(id) => return self.click(Pointed::Someone(*id), context),
            Key::Point(Button::Pressed, spot) => {
                return match map.token_at(spot.cell) {
                    _ if self.aim().is_area && self.cell(map) == spot.cell => {
                        self.click(self.pointed, context)
                    }
                    _ if self.aim().is_area => self.click(Pointed::Cell(spot.cell), context),
                    Some(token) => self.click(Pointed::Someone(token.id), context),
                    None => Reply::open(super::Moving::new(self.who, Some(spot.cell), context)).instead(),
                };
            }
            Key::Point(Button::Dragged, spot) if self.aim().is_area => {
                self.point(Pointed::Cell(spot.cell), context)
            }
            Key::Row(at) if *at < count => self.take_up(*at, map, context),
            Key::Char('w') => self.take_up((self.at + 1) % count, map, context),
            Key::Char('W') => self.take_up((self.at + count - 1) % count, map, context),
            Key::Char('v') => return super::FollowUp::Move(self.who).begin(context).instead(),
            Key::Char('m') => {
                let given = self.draft.as_ref().unwrap_or(&self.aim().draft);
                return overlays::form(given, false, context).instead();
            }
            Key::Char('z') => return Reply::ZoomMap,
            Key::Char('?') => return help::reader("Aiming", help::AIMING, context),
            Key::Char(letter) => {
                let mut later = (1..=count).map(|step| (self.at + step) % count);
                match later.find(|at| usual_key(&self.aims[*at].draft, context) == Some(*letter)) {
                    Some(at) => self.take_up(at, map, context),
                    None => return Reply::Say(format!("{letter} does nothing here. ? lists the keys.")),
                }
            }
            _ => {}
        }
        Reply::Stay
    }

    fn draw(&self, canvas: &mut Canvas<'_>, spaces: &Spaces<'_>, context: &Context<'_>) {
        let Some(map) = context.map else { return };
        let title = format!("{}: {}", name(self.who, context), capital(in_words(self.aim().name.as_str())));
        let note = match self.aims.len() {
            1 => Rich::new(),
            count => Rich::new().accent("w ").faint(format!("{} of {count}", self.at + 1)),
        };
        let lists = self.lists(map, context).into_iter().filter(|list| !list.is_empty()).collect_vec();
        let more_rows = lists.iter().map(|list| list.len() + 1).sum();
        let lines = self.lines(map, spaces, context);
        let mut rest = panel(canvas, spaces, (&title, &note), &lines, more_rows);
        for list in lists {
            if rest.height <= cells(list.len()) {
                break;
            }
            cut_top(&mut rest, 1);
            for (key, line) in list {
                let row = cut_top(&mut rest, 1);
                canvas.line(row, &line);
                if key == Key::Row(self.at) || self.target().is_some_and(|id| key == Key::Select(id)) {
                    canvas.raise(row);
                }
                canvas.targets.add(row, Target::Press(key));
            }
        }
    }

    fn keys(&self) -> Vec<(&'static str, &'static str)> {
        let cell = self.aim().is_area.then_some(("←↑↓→", "cell"));
        let other = (self.aims.len() > 1).then_some(("w", "with"));
        let rest = [("@", "real dice"), ("m", "form"), ("v", "move"), ("z", "zoom")];
        [("⏎", "do it")].into_iter().chain(cell).chain([("Tab", "target")]).chain(other).chain(rest).collect()
    }

    fn highlighted_command(&self) -> Option<Draft> {
        self.draft.clone().ok()
    }

    fn highlights(&self, context: &Context<'_>) -> Option<Highlights> {
        let map = context.map?;
        let traced = Highlights::of(self.trace(context), Some(self.who), map);
        let chances = self.prospects.iter().filter(|it| !it.is_ally || Some(it.id) == self.target());
        let chances = chances.ordered_by(|it| Some(it.id) != self.target()).filter_map(|it| {
            let (tone, text) = caption(it.odds.as_ref().ok()?.as_ref()?)?;
            Some((it.id, tone, text))
        });
        let chances = chances.filter(|_| !self.aim().is_area).collect_vec();
        Some(Highlights {
            cursor: self.target().is_none().then(|| self.cell(map).into()),
            target: self.target(),
            captions: [traced.captions.clone(), chances].concat(),
            ..traced
        })
    }

    fn is_on_the_map(&self) -> bool {
        true
    }
}
