//! Choosing where someone moves, with the path, its price, what it provokes and the attack after it.

use itertools::Itertools;

use super::cursor::{contents, door_at, steered};
use super::vantage::{Vantage, closing_in, vantages};
use super::{
    Aiming, FollowUp, caption, chance_to_hit, enemies, help, name, panel, panel_width, refusal, usual_key,
    worth,
};
use crate::engine::map::verbs::{DoorSetting, Face, Put, SetDoor};
use crate::engine::map::{AimChoice, Band, MapView, Patch, Prospect, Reachable, Token, Trace};
use crate::engine::text::capital;
use crate::engine::{Asking, Draft, Id, Odds, Ordered, Rich, Tone};
use crate::geometry::{Cell, CellSet, DoorState, HalfCells, Terrain};
use crate::tui::input::{Button, Key};
use crate::tui::overlays::{self, Context, Overlay, Reply, Spaces, Submission};
use crate::tui::paint::{Canvas, packed};
use crate::tui::panes::map::Highlights;

/// The usual key of the attack that follows a move.
const ATTACK: char = 'a';

pub struct Moving {
    who: Id,
    cursor: Cell,
    gait: usize,
    reachable: Reachable,
    aim: Option<AimChoice>,
    vantages: Vec<Vantage>,
    /// The one that the cursor was sent to.
    vantage: Option<usize>,
    plan: Plan,
}

/// What would come of moving to the cursor.
#[derive(Default)]
struct Plan {
    draft: Option<Draft>,
    trace: Trace,
    odds: Option<Odds>,
    /// Against each enemy who could be attacked from there, the likeliest first.
    prospects: Vec<Prospect>,
    /// The whole odds of the first of those.
    attack: Option<Odds>,
    /// An enemy is in reach from there, but the move leaves too little to attack with.
    is_spent: bool,
}

impl Moving {
    /// With the cursor on a cell, or else on the mover.
    pub fn new(who: Id, cursor: Option<Cell>, context: &Context<'_>) -> Option<Self> {
        let map = context.map?;
        let own = map.token(who).or(map.tokens.first()).map(|token| token.footprint.at);
        let mut moving = Self {
            who,
            cursor: cursor.or(own).unwrap_or(map.middle()),
            gait: 0,
            reachable: Reachable::default(),
            aim: context.campaign.aims(who).into_iter().find(|aim| !aim.is_area),
            vantages: Vec::new(),
            vantage: None,
            plan: Plan::default(),
        };
        moving.survey(map, context);
        Some(moving)
    }

    /// For a click on an enemy: aims if they can be attacked from here, and else shows a way to them.
    pub fn toward(who: Id, enemy: Id, context: &Context<'_>) -> Option<Reply> {
        let (mut moving, map) = (Self::new(who, None, context)?, context.map?);
        let is_in_range = moving.plan.prospects.iter().any(|it| it.id == enemy);
        Some(match !is_in_range && moving.head_for(enemy, map, context) {
            true => Reply::Open(Box::new(moving)),
            false => Reply::Open(Box::new(Aiming::new(who, |_| true, Some(enemy), context)?)),
        })
    }

    /// Sends the cursor to the best place from which to attack an enemy, or else as near to them as
    /// this move gets. Says whether there was such a place.
    fn head_for(&mut self, enemy: Id, map: &MapView, context: &Context<'_>) -> bool {
        let nearest = || {
            let (mover, aim) = (map.token(self.who)?, self.aim.as_ref()?);
            let can_attack =
                context.campaign.prospect(self.who, aim, mover.footprint.at, enemy).ok()?.odds.is_ok();
            closing_in(context.campaign, map, mover, aim, &self.reachable, map.token(enemy)?)
                .filter(|_| !can_attack)
        };
        let best = self.vantages.iter().position(|it| it.target == enemy);
        let Some(at) = best.map(|best| self.vantages[best].at).or_else(nearest) else { return false };
        self.point(at, best, map, context);
        true
    }

    fn gait(&self) -> Option<&'static str> {
        self.reachable.gaits.get(self.gait).copied()
    }

    /// Where moving has no limit, there is none to show.
    fn limited_bands(&self) -> impl Iterator<Item = &(Band, CellSet)> {
        self.reachable.bands.iter().filter(|(band, _)| band.up_to != HalfCells::UNLIMITED)
    }

    fn survey(&mut self, map: &MapView, context: &Context<'_>) {
        self.reachable = context.campaign.reachable(self.who, self.gait()).unwrap_or_default();
        let search = |(mover, aim)| vantages(context.campaign, map, mover, aim, &self.reachable, self.gait());
        self.vantages = map.token(self.who).zip(self.aim.as_ref()).map(search).unwrap_or_default();
        self.point(self.cursor, None, map, context);
    }

    fn point(&mut self, cursor: Cell, vantage: Option<usize>, map: &MapView, context: &Context<'_>) {
        let vantage = vantage.or(self.vantages.iter().position(|it| it.at == cursor));
        (self.cursor, self.vantage) = (cursor, vantage);
        let campaign = context.campaign;
        let stays = map.token(self.who).is_some_and(|token| token.footprint.at == cursor);
        let draft = campaign.move_draft(self.who, cursor, self.gait()).ok().filter(|_| !stays);
        let trace = draft.as_ref().map(|draft| campaign.trace(draft)).unwrap_or_default();
        let odds =
            draft.as_ref().filter(|_| trace.refusal.is_none()).and_then(|it| campaign.foresee(it).ok()?);
        let aim = self.aim.as_ref().filter(|_| stays || draft.is_some() && trace.refusal.is_none());
        let all =
            aim.and_then(|aim| campaign.prospects(self.who, aim, draft.as_ref()).ok()).unwrap_or_default();
        let meant = vantage.map(|at| self.vantages[at].target);
        let is_up = |it: &Prospect| map.token(it.id).is_some_and(Token::is_up);
        let (prospects, barred): (Vec<_>, Vec<_>) =
            all.into_iter().filter(|it| !it.is_ally && is_up(it)).partition(|it| it.odds.is_ok());
        let nearest = barred.into_iter().min_by_key(|it| it.distance).filter(|_| prospects.is_empty());
        let is_spent = aim.zip(nearest).is_some_and(|(aim, enemy)| {
            campaign.prospect(self.who, aim, cursor, enemy.id).is_ok_and(|it| it.odds.is_ok())
        });
        let order = |it: &Prospect| {
            let chance = it.odds.as_ref().ok().and_then(Option::as_ref).map_or(0, |odds| worth(odds).0);
            (Some(it.id) != meant, -chance, it.distance)
        };
        let prospects = prospects.into_iter().ordered_by(order).collect_vec();
        let attack = aim.zip(prospects.first()).and_then(|(aim, first)| {
            let attack = campaign.aimed_at_someone(&aim.draft, first.id).ok()?;
            campaign.foresee_from(draft.as_ref(), &attack).ok()?
        });
        self.plan = Plan { draft, trace, odds, prospects, attack, is_spent };
    }

    fn visit(&mut self, at: usize, map: &MapView, context: &Context<'_>) -> Reply {
        match self.vantages.get(at) {
            Some(vantage) => self.point(vantage.at, Some(at), map, context),
            None => return Reply::Say("No place within this move gives a better attack.".to_owned()),
        }
        Reply::Stay
    }

    fn go(&self, asking: Asking, then: Option<FollowUp>, map: &MapView, context: &Context<'_>) -> Reply {
        match (&self.plan.draft, then) {
            _ if self.is_at_a_shut_door(map) => self.work_door(map),
            (Some(draft), _) => Reply::Run(Submission { asking, then, ..Submission::new(draft.clone()) }),
            (None, Some(then)) => then.begin(context).instead(),
            (None, None) => Reply::Say("Choose a cell with the arrows or the mouse.".to_owned()),
        }
    }

    fn go_and_aim(&self, key: char, map: &MapView, context: &Context<'_>) -> Reply {
        let aims = context.campaign.aims(self.who);
        if aims.iter().all(|aim| usual_key(&aim.draft, context) != Some(key)) {
            return Reply::Say(format!("{key} does nothing here. ? lists the keys."));
        }
        let target = self.plan.prospects.first().map(|it| it.id);
        self.go(Asking::Newcomers, Some(FollowUp::Aim { who: self.who, key, target }), map, context)
    }

    fn is_at_a_shut_door(&self, map: &MapView) -> bool {
        map.ground.terrain(self.cursor) == Terrain::Door(DoorState::Shut)
    }

    fn work_door(&self, map: &MapView) -> Reply {
        let is_open = door_at(map, self.cursor) == Some(DoorState::Open);
        let state = if is_open { DoorSetting::Shut } else { DoorSetting::Open };
        let door = Draft::of(&SetDoor { state, cell: Patch::Cells(self.cursor.into()) });
        Reply::Run(Submission { then: Some(FollowUp::Move(self.who)), ..Submission::new(door) })
    }

    /// A click on an enemy picks a place for attacking them. Another goes there, and aims if it can.
    fn click(&mut self, cell: Cell, map: &MapView, context: &Context<'_>) -> Reply {
        let foes = map.token(self.who).map(|mover| enemies(map, mover)).unwrap_or_default();
        let Some(enemy) = foes.into_iter().find(|enemy| enemy.footprint.contains(cell)) else {
            if cell == self.cursor {
                return self.go(Asking::Newcomers, None, map, context);
            }
            self.point(cell, None, map, context);
            return Reply::Stay;
        };
        let is_meant = self.plan.prospects.first().is_some_and(|it| it.id == enemy.id)
            || self.vantage.is_some_and(|at| self.vantages[at].target == enemy.id);
        if is_meant && self.plan.draft.is_some() && !self.plan.prospects.is_empty() {
            return self.go_and_aim(ATTACK, map, context);
        }
        let before = self.cursor;
        match self.head_for(enemy.id, map, context) {
            true if self.cursor == before => self.go(Asking::Newcomers, None, map, context),
            true => Reply::Stay,
            false => Reply::open(Aiming::new(self.who, |_| true, Some(enemy.id), context)).instead(),
        }
    }

    fn route(&self, map: &MapView) -> Rich {
        let Plan { draft, trace, .. } = &self.plan;
        let band = self.reachable.bands.iter().find(|(_, cells)| cells.contains(self.cursor));
        let is_free = draft.as_ref().is_some_and(Draft::is::<Put>) && trace.refusal.is_none();
        let parts = [
            Some(Rich::new().strong(if draft.is_some() { "To " } else { "At " }).strong(self.cursor)),
            (!trace.path.is_empty()).then(|| Rich::new().strong(map.scale.written(trace.cost))),
            band.map(|(band, _)| Rich::new().accent(&band.price)),
            is_free.then(|| Rich::new().faint("at no cost")),
            Some(contents(map, self.cursor)),
        ];
        Rich::joined(parts.into_iter().flatten(), " · ")
    }

    fn lines(&self, map: &MapView, width: usize, context: &Context<'_>) -> Vec<Rich> {
        let Plan { draft, trace, odds, prospects, attack, is_spent } = &self.plan;
        let mut lines = vec![self.route(map)];
        if self.is_at_a_shut_door(map) {
            return [lines, vec![Rich::new().accent("⏎").plain(" opens the door")]].concat();
        }
        lines.extend(trace.refusal.as_ref().map(refusal));
        lines.extend(provoked(trace, context));
        lines.extend(trace.hazards.iter().map(|it| Rich::new().bad("! ").plain(capital(it))));
        lines.extend(trace.zones.iter().map(|it| Rich::new().bad("! ").plain(capital(it))));
        lines.extend(odds.as_ref().map(Odds::in_brief).filter(|line| !line.is_empty()));
        if draft.is_none() {
            let bands = self.limited_bands().map(|(band, _)| {
                Rich::new().accent(&band.price).faint(format!(" {}", map.scale.written(band.up_to)))
            });
            lines.extend(packed(bands.collect(), width).take(1));
        }
        if let Some((first, odds)) = prospects.first().zip(attack.as_ref()) {
            let lead = Rich::new().faint(if draft.is_some() { "Then " } else { "Now " });
            let named = odds.modifiers.iter().map(|modifier| Rich::new().accent(modifier));
            let parts = [lead.strong(name(first.id, context)), odds.in_brief()].into_iter().chain(named);
            lines.extend(packed(parts.collect(), width));
        }
        lines.extend(is_spent.then(|| Rich::new().warn("This move leaves no attack")));
        if draft.is_none() && self.vantages.iter().any(|it| it.is_better) {
            lines.push(Rich::new().good("◆").faint(" has better odds; ").accent("Tab").faint(" goes there"));
        }
        lines
    }
}

/// A line for each reaction that an action would set off.
pub(super) fn provoked(trace: &Trace, context: &Context<'_>) -> Vec<Rich> {
    let lines = trace.provoked.iter().map(|it| {
        let odds = it.odds.as_ref().and_then(|odds| {
            let figure = caption(odds)?.1;
            Some(if chance_to_hit(odds).is_some() {
                format!(", hits {figure}")
            } else {
                format!(", deals {figure}")
            })
        });
        let who = Rich::new().bad(format!("! {}", name(it.reactor, context)));
        who.plain(format!(": {}{}", it.name, odds.unwrap_or_default()))
    });
    lines.collect()
}

impl Overlay for Moving {
    fn press(&mut self, key: &Key, context: &Context<'_>) -> Reply {
        let Some(map) = context.map else { return Reply::Close };
        if let Some(cell) = steered(self.cursor, key, map) {
            self.point(cell, None, map, context);
            return Reply::Stay;
        }
        let another = |id| Reply::open(Self::new(id, None, context)).instead();
        let (who, count) = (context.campaign.who(self.who).into_iter().collect(), self.vantages.len());
        match key {
            Key::Esc => return Reply::Close,
            Key::Enter => return self.go(Asking::Newcomers, None, map, context),
            Key::Char('@') => return self.go(Asking::Everyone, None, map, context),
            Key::Tab => {
                return self.visit(
                    self.vantage.and_then(|at| Key::Down.moved(at, count)).unwrap_or(0),
                    map,
                    context,
                );
            }
            Key::BackTab => {
                return self.visit(
                    Key::Up.moved(self.vantage.unwrap_or(0), count).unwrap_or(0),
                    map,
                    context,
                );
            }
            Key::Point(Button::Pressed, spot) => return self.click(spot.cell, map, context),
            Key::Point(Button::Dragged, spot) => self.point(spot.cell, None, map, context),
            Key::Select(id) => return another(*id),
            Key::Char(' ') => {
                let mut after = context.everyone.iter().skip_while(|id| **id != self.who).skip(1);
                return after.next().or(context.everyone.first()).map_or(Reply::Stay, |id| another(*id));
            }
            Key::Char('g') => {
                self.gait = Key::Down.moved(self.gait, self.reachable.gaits.len()).unwrap_or(0);
                self.survey(map, context);
            }
            Key::Char('d') => return self.work_door(map),
            Key::Char('p') => return Reply::run(&Put { name: who, cell: self.cursor.into(), facing: None }),
            Key::Char('f') => {
                return match map.token(self.who).and_then(|it| it.footprint.direction_to(self.cursor.into()))
                {
                    Some(direction) => Reply::run(&Face { name: who, direction }),
                    None => Reply::Say("Move the cursor the way that they are to face.".to_owned()),
                };
            }
            Key::Char('m') => {
                let blank = || Draft::blank(if self.gait().is_some() { super::MOVE } else { "put" });
                let given = self.plan.draft.clone().unwrap_or_else(blank);
                return overlays::form(&given, false, context).instead();
            }
            Key::Char('z') => return Reply::ZoomMap,
            Key::Char('?') => return help::reader("Moving", help::MOVING, context),
            Key::Char(letter) => return self.go_and_aim(*letter, map, context),
            _ => {}
        }
        Reply::Stay
    }

    fn draw(&self, canvas: &mut Canvas<'_>, spaces: &Spaces<'_>, context: &Context<'_>) {
        let Some(map) = context.map else { return };
        let title = format!("{}: {}", name(self.who, context), self.gait().unwrap_or("put"));
        let others = self
            .reachable
            .gaits
            .iter()
            .cycle()
            .skip(self.gait + 1)
            .take(self.reachable.gaits.len().max(1) - 1);
        let note = match { others }.join(" ") {
            others if others.is_empty() => Rich::new(),
            others => Rich::new().accent("g ").faint(others),
        };
        panel(canvas, spaces, (&title, &note), &self.lines(map, panel_width(spaces), context), 0);
    }

    fn keys(&self) -> Vec<(&'static str, &'static str)> {
        let places = (!self.vantages.is_empty()).then_some(("Tab", "best place"));
        let attack = self.aim.is_some().then_some(("a", "move and attack"));
        let gait = (self.reachable.gaits.len() > 1).then_some(("g", "gait"));
        let rest = [("d", "door"), ("p", "put"), ("Space", "someone else"), ("m", "form"), ("z", "zoom")];
        [("⏎", "move"), ("←↑↓→", "cell")]
            .into_iter()
            .chain(places)
            .chain(attack)
            .chain(gait)
            .chain(rest)
            .collect()
    }

    fn highlighted_command(&self) -> Option<Draft> {
        self.plan.draft.clone()
    }

    fn highlights(&self, context: &Context<'_>) -> Option<Highlights> {
        let (Plan { trace, prospects, .. }, map) = (&self.plan, context.map?);
        let body = map.token(self.who).map(|token| token.footprint);
        let path = body.map(|body| body.at).into_iter().chain(trace.path.iter().copied()).collect_vec();
        let is_hazard = |cell: &Cell| {
            trace.hazards.iter().any(|it| it.cells.contains(*cell))
                || trace.zones.iter().any(|it| it.cells.contains(*cell))
        };
        let chances = prospects.iter().filter_map(|it| {
            let (tone, text) = caption(it.odds.as_ref().ok()?.as_ref()?)?;
            Some((it.id, tone, text))
        });
        Some(Highlights {
            cursor: Some(body.map_or(self.cursor.into(), |body| body.moved_to(self.cursor).rectangle())),
            reach: self.limited_bands().map(|(_, cells)| cells.clone()).collect(),
            better: self.vantages.iter().filter(|it| it.is_better).map(|it| it.at).collect(),
            dangers: trace
                .provoked
                .iter()
                .map(|it| it.at)
                .chain(trace.path.iter().copied().filter(is_hazard))
                .collect(),
            paths: vec![path],
            actor: Some(self.who),
            captions: trace
                .provoked
                .iter()
                .map(|it| (it.reactor, Tone::Bad, "!".to_owned()))
                .chain(chances)
                .collect(),
            ..Highlights::default()
        })
    }

    fn is_on_the_map(&self) -> bool {
        true
    }
}
