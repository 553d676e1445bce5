//! Turn-based mode: teams on the shared turn list.

use itertools::Itertools;
use smallvec::SmallVec;

use super::Chronicles;
use super::commands::{DamageOptions, FightOptions};
use super::hiding::Cover;
use super::sheet::{Adventurer, Round, Turn};
use super::stats::Stat;
use super::{conditions, view};
use crate::engine::fight::{self, Fight, Fighting, Fights, Initiative, Next, Side, Start, Status};
use crate::engine::glance::Brief;
use crate::engine::text::capital;
use crate::engine::{Character, Done, Gauge, Id, Obeys, Phrase, Pick, Play, Who, refuse, rule, tell, words};

words! {
    pub enum Team {
        Party,
        Foes,
        Third,
    }
}

impl Team {
    pub fn of(character: &Character<Adventurer>) -> Self {
        character.sheet.team.unwrap_or(if character.npc { Self::Foes } else { Self::Party })
    }

    pub fn title(self) -> String {
        if self == Self::Third { "Third side".to_owned() } else { capital(self) }
    }
}

impl Chronicles {
    pub(super) fn round(&self) -> Round {
        self.fight().map_or(0, Fight::round).into()
    }

    /// Whether their actions cost AP.
    pub(super) fn is_timed(&self, id: Id) -> bool {
        self.is_fighting(id)
    }

    pub(super) fn fighters(&self) -> impl Iterator<Item = &Character<Adventurer>> {
        fight::tactics::fighters(self)
    }

    pub(super) fn team_of(&self, id: Id) -> Done<Team> {
        self.roster.get(id).map(Team::of)
    }

    pub(super) fn team_on_turn(&self) -> Option<Team> {
        self.team_of(self.fight()?.active()?).ok()
    }

    fn members(&self, team: Team) -> Vec<Who> {
        self.fighters().filter(|one| Team::of(one) == team).map(Character::who).collect()
    }

    /// Whom news of a team concerns: it is secret only if every member is hidden.
    fn most_visible(&self, team: Team) -> Option<Who> {
        self.fighters().filter(|one| Team::of(one) == team).min_by_key(|one| one.hidden).map(Character::who)
    }

    /// Who does something, in any team's turn.
    pub(super) fn doer(&mut self, by: Option<&Who>, target: Option<&Who>, play: &mut Play<'_>) -> Done<Who> {
        // The turn list would call a teammate out of turn. Here the whole team has the turn.
        let who = play.quietly(|play| fight::actor(self, by, target, play))?;
        self.check_up(&who, play).map(|()| who)
    }

    pub(super) fn check_up(&self, who: &Who, play: &mut Play<'_>) -> Done {
        let status = self.sheet(who)?.status();
        rule!(play, status == Status::Up, "{who} is {status}, and cannot act.");
        Ok(())
    }

    /// Who takes an ordinary action, which needs their team's turn.
    pub(super) fn actor(&mut self, by: Option<&Who>, target: Option<&Who>, play: &mut Play<'_>) -> Done<Who> {
        let who = self.doer(by, target, play)?;
        self.check_turn(&who, play).map(|()| who)
    }

    pub(super) fn has_the_turn(&self, id: Id) -> bool {
        !self.is_timed(id) || self.team_on_turn().is_none_or(|on_turn| self.team_of(id) == Ok(on_turn))
    }

    pub(super) fn check_turn(&self, who: &Who, play: &mut Play<'_>) -> Done {
        rule!(
            play,
            self.has_the_turn(who.id),
            "It is not the turn of {who}'s team: only a reaction or a prepared action will do."
        );
        rule!(
            play,
            !self.follows_own_will(who.id),
            "{who} follows its own will as its turn ends, unless its summoner pays for `control`."
        );
        Ok(())
    }

    /// Potential regrows, the counts of the last turn are closed, and every member draws AP.
    fn open_team_turn(&mut self, team: Team, play: &mut Play<'_>) -> Done {
        let round = self.round();
        if round.get() > 1 && self.fighters().all(|one| one.sheet.turn.refilled != round) {
            self.spread_fire(play)?;
        }
        self.stand_idle(play)?;
        if play.is_logging() {
            play.involving(&self.most_visible(team), |play| {
                tell!(play, None, Bookkeeping, Accent, "{team} to act", team = team.title());
            });
        }
        self.regrow(play);
        let is_open =
            |turn: &Turn| turn.battered.get() > 0 || turn.just_prepared || turn.cover == Cover::Striking;
        let open = self.fighters().filter(|one| is_open(&one.sheet.turn)).map(|one| one.id);
        for id in open.collect::<SmallVec<[Id; 8]>>() {
            let turn = &mut self.roster.sheet_mut(id)?.turn;
            (turn.battered, turn.just_prepared) = (0.into(), false);
            if turn.cover == Cover::Striking {
                turn.cover = Cover::Seen;
            }
        }
        self.members(team)
            .iter()
            .try_for_each(|who| self.draw_ap(who, play).and_then(|()| self.look_about(who, play)))
    }

    /// Once a round, for those who are on their feet.
    fn draw_ap(&mut self, who: &Who, play: &mut Play<'_>) -> Done {
        let round = self.round();
        let sheet = self.sheet(who)?;
        if sheet.status() != Status::Up || sheet.turn.refilled == round {
            return Ok(());
        }
        let (opens_in_full, sheet) = (sheet.turn.has_opening_ap(), self.sheet_mut(who)?);
        (sheet.turn.refilled, sheet.turn.braced) = (round, false);
        if let Some(bond) = &mut sheet.bond {
            bond.faded |= bond.rounds_left(round) < 0;
        }
        if !sheet.has_faded() && !opens_in_full {
            self.refill(who, play)?;
        }
        self.burn(who, play)
    }

    pub(super) fn pass(&mut self, play: &mut Play<'_>) -> Done {
        let start = (self.round(), self.team_on_turn());
        for _ in 0..self.fighters().count() {
            self.obey(&Next {}, play)?;
            if (self.round(), self.team_on_turn()) != start {
                break;
            }
        }
        Ok(())
    }

    /// Time passes outside turn-based mode.
    pub(super) fn pause(&mut self) -> Done {
        self.restore_potential();
        self.burn_out(|fire| fire.rounds.is_some())?;
        let resting =
            self.roster.iter().filter(|one| !self.is_timed(one.id)).map(Character::who).collect_vec();
        for who in resting {
            let sheet = self.sheet_mut(&who)?;
            sheet.set_stamina(sheet.stat(Stat::MaxStamina));
            sheet.turn.why = Default::default();
            sheet.fade();
        }
        Ok(())
    }
}

impl Fighting for Chronicles {
    type FightOptions = FightOptions;
    type DamageOptions = DamageOptions;

    fn fights(&self) -> &Fights {
        &self.fights
    }

    fn fights_mut(&mut self) -> &mut Fights {
        &mut self.fights
    }

    fn hp(&self, character: &Character<Adventurer>) -> Gauge {
        Gauge { now: character.sheet.hp.get(), most: character.sheet.stat(Stat::MaxHp) }
    }

    fn status(&self, character: &Character<Adventurer>) -> Status {
        character.sheet.status()
    }

    /// Nothing is rolled: the team that goes first outranks the rest, which keep their usual order.
    fn initiative(&mut self, who: &Who, start: &Start<Self>, _: &mut Play<'_>) -> Done<Initiative> {
        let under_way = self.team_on_turn().and(self.fighters().next().map(Team::of));
        let named = start.name.first().map(|first| self.team_of(first.id)).transpose()?;
        let first = start.own.first.or(under_way).or(named).unwrap_or(Team::Party);
        let score = match self.team_of(who.id)? {
            team if team == first => 4,
            Team::Party => 3,
            Team::Foes => 2,
            Team::Third => 1,
        };
        Ok(Initiative { score, tiebreak: 0 })
    }

    fn damage(&mut self, who: &Who, amount: i32, options: &DamageOptions, play: &mut Play<'_>) -> Done {
        self.deal(who, amount, options, play)
    }

    fn heal(&mut self, who: &Who, amount: i32, play: &mut Play<'_>) -> Done {
        self.check_alive(who, play)?;
        self.restore(who, amount, || Phrase::words("healing"), play)
    }

    fn can_act(&self, character: &Character<Adventurer>) -> bool {
        character.sheet.turn.ap.get() > 0 && character.sheet.turn.prepared.is_none()
    }

    fn brief(&self, character: &Character<Adventurer>) -> Brief {
        view::brief(self, character)
    }

    fn takes_turns(&self, character: &Character<Adventurer>) -> bool {
        character.sheet.status() == Status::Up && !character.sheet.has_faded()
    }

    fn side(&self, one: &Character<Adventurer>) -> Side {
        match Team::of(one) {
            Team::Party => Side::Party,
            Team::Foes => Side::Foes,
            Team::Third => Side::Third,
        }
    }

    fn team(&self, character: &Character<Adventurer>) -> Option<String> {
        Some(Team::of(character).title())
    }

    fn conditions() -> Vec<Pick> {
        conditions::listed()
    }

    fn joins(&mut self, who: &Who, _: &Start<Self>, _: &mut Play<'_>) -> Done {
        let (round, primed) = (self.round(), self.is_unknown(who.id));
        let sheet = self.sheet_mut(who)?;
        let Turn { drained, fatigue, cover, .. } = sheet.turn;
        sheet.turn =
            Turn { drained, fatigue, cover, primed, prepared: sheet.turn.prepared.take(), ..Turn::default() };
        sheet.bond.iter_mut().for_each(|bond| bond.directed = round);
        Ok(())
    }

    fn fight_starts(&mut self, start: &Start<Self>, play: &mut Play<'_>) -> Done {
        self.restore_potential();
        let Some(first) = self.fighters().next().map(Team::of) else { return Ok(()) };
        if let Some(wanted) = start.own.first.filter(|wanted| *wanted != first) {
            refuse!("first={wanted} needs someone of that team in the fight.");
        }
        for who in start.own.full_ap.map(|team| self.members(team)).unwrap_or_default() {
            let sheet = self.sheet_mut(&who)?;
            sheet.turn.ap = sheet.stat(Stat::MaxAp).into();
            tell!(play, &who, Bookkeeping, Faint, "had time to get ready, and opens with full AP");
        }
        if start.own.ambush {
            play.involving(&self.most_visible(first), |play| {
                tell!(
                    play,
                    None,
                    Result,
                    Accent,
                    "Ambush! {team}: unseen, with full AP",
                    team = first.title()
                );
            });
            for who in self.members(first) {
                let sheet = self.sheet_mut(&who)?;
                sheet.turn.ap = sheet.stat(Stat::MaxAp).into();
                (sheet.turn.primed, sheet.turn.cover) = (true, Cover::Unseen);
                sheet.turn.why = "an ambush opens with full AP".into();
            }
        }
        self.face_the_enemy()
    }

    fn turn_comes(&mut self, who: &Who, play: &mut Play<'_>) -> Done {
        let (team, round) = (self.team_of(who.id)?, self.round());
        if self.fighters().any(|one| Team::of(one) == team && one.sheet.turn.refilled == round) {
            self.draw_ap(who, play)
        } else {
            self.open_team_turn(team, play)
        }
    }

    fn turn_ends(&mut self, who: &Who, play: &mut Play<'_>) -> Done {
        self.act_at_will(who, play)
    }

    fn leaves(&mut self, who: &Who, play: &mut Play<'_>) -> Done {
        if self.fight().is_none() {
            self.restore_potential();
        }
        self.lose_task(who, play)?;
        let sheet = self.sheet_mut(who)?;
        sheet.turn = Turn::default();
        sheet.fade();
        Ok(())
    }
}
