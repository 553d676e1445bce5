//! What the passing of turns, fights and rests does to features.

use itertools::Itertools;

use super::scene::Scene;
use super::state::{Ends, Holds, Lasting};
use super::twilight::FATIGUE;
use super::zones::Meeting;
use crate::engine::fight::{Fighting, Status};
use crate::engine::{Done, Id, Play, Who, tell};
use crate::games::ashfall::Ashfall;
use crate::games::ashfall::book::effect::{Moment, Per};
use crate::games::ashfall::combat::Actions;
use crate::games::ashfall::conditions::Effect;
use crate::games::ashfall::exploration::Rest;
use crate::games::ashfall::sheet::{Person, Small};

const IN_A_FIGHT: [Per; 4] = [Per::Turn, Per::Round, Per::Recharge(0), Per::Fight];

impl Ashfall {
    #[inline]
    pub fn moment(&mut self, moment: &Moment, who: &Who, play: &mut Play<'_>) -> Done {
        self.fire_again(moment, who, None, Scene::default().hand, play)
    }

    fn expire(&mut self, play: &mut Play<'_>) -> Done {
        let now = self.clock;
        self.end_everywhere(&|it| it.holds != Holds::Summons && it.by.is_some_and(|by| by <= now), play)
    }

    /// Before anything else of the turn.
    pub fn turn_comes(&mut self, who: &Who, play: &mut Play<'_>) -> Done {
        if !self.has_features() {
            return Ok(());
        }
        if self.traits().bears_more_than_auras {
            self.expire(play)?;
            self.end_everywhere(
                &|it| matches!(it.ends, Ends::Starts(of, left) if of == who.id && left.get() <= 1),
                play,
            )?;
        }
        let waits = |it: &Lasting| matches!(it.ends, Ends::Starts(of, _) | Ends::NextEnd(of) if of == who.id);
        let may_wait = self.traits().bears_more_than_auras;
        for other in self.ids_of(|one| may_wait || !one.sheet.live.counts.is_empty()) {
            self.regain(other, &[Per::Turn])?;
            if self.roster.sheet(other)?.live.lasting.iter().any(waits) {
                for it in self.roster.sheet_mut(other)?.live.lasting.iter_mut().filter(|it| waits(it)) {
                    it.ends = match it.ends {
                        Ends::Starts(of, left) => Ends::Starts(of, Small::new(left.get() - 1)),
                        _ => Ends::ThisEnd(who.id),
                    };
                }
            }
        }
        self.regain(who.id, &[Per::Round])?;
        self.spread_auras()
    }

    /// Once they have their actions.
    pub fn turn_has_started(&mut self, who: &Who, play: &mut Play<'_>) -> Done {
        if !self.has_features() {
            return Ok(());
        }
        self.let_lairs_act(who, play)?;
        self.recharge(who, play)?;
        self.meet_zones(who, Meeting::TurnStarts, play)?;
        self.moment(&Moment::TurnStarts, who, play)?;
        self.top_up(who.id)
    }

    /// A turn shows three actions at most, so any more come as those are spent.
    fn top_up(&mut self, id: Id) -> Done {
        let sheet = self.roster.sheet(id)?;
        let moved = sheet.live.spare_actions.get().min(Actions::MAX.get() - sheet.actions.get());
        if moved != 0 {
            let sheet = self.roster.sheet_mut(id)?;
            sheet.actions += moved;
            sheet.live.spare_actions -= moved;
        }
        Ok(())
    }

    pub fn turn_goes(&mut self, who: &Who, play: &mut Play<'_>) -> Done {
        if !self.has_features() {
            return Ok(());
        }
        if self.roster.sheet(who.id)?.live.spare_actions.get() != 0 {
            self.roster.sheet_mut(who.id)?.live.spare_actions = 0.into();
        }
        self.moment(&Moment::TurnEnds, who, play)?;
        if !self.traits().bears_more_than_auras {
            return Ok(());
        }
        let saves = self.roster.sheet(who.id)?.live.lasting.iter().filter(|it| it.save.is_some());
        for name in saves.map(|it| it.name.clone()).unique().collect_vec() {
            self.shake_off(who, &name, false, play)?;
        }
        self.end_everywhere(&|it| it.ends == Ends::ThisEnd(who.id), play)
    }

    pub fn fight_is_over_for(&mut self, who: &Who, play: &mut Play<'_>) -> Done {
        if self.roster.get(who.id)?.is_featured() {
            self.moment(&Moment::FightEnds, who, play)?;
            self.end_where(
                who,
                &|it| !matches!(it.ends, Ends::Rest | Ends::LongRest | Ends::Nearby | Ends::Never),
                play,
            )?;
        }
        let live = &mut self.roster.sheet_mut(who.id)?.live;
        (live.engaged, live.spare_actions) = Default::default();
        self.regain(who.id, &IN_A_FIGHT)
    }

    pub fn has_rested(&mut self, who: &Who, rest: Rest, play: &mut Play<'_>) -> Done {
        self.expire(play)?;
        self.end_where(
            who,
            &|it| {
                matches!(it.ends, Ends::Fight | Ends::Rest)
                    || it.ends == Ends::LongRest && matches!(rest, Rest::Long)
            },
            play,
        )?;
        let (periods, burnout): (&[Per], _) = match rest {
            Rest::Short => (&[Per::Short], -1),
            Rest::Long => (&[Per::Short, Per::Day, Per::Long], -Small::MAX.get()),
        };
        self.regain(who.id, periods)?;
        self.recover_slots(who, play)?;
        self.dress_wounds(who, play)?;
        self.burn_out(who, burnout, play)?;
        self.moment(&Moment::Rests, who, play)
    }

    fn note_death(&mut self, id: Id) -> Done {
        let sheet = self.roster.sheet(id)?;
        if (sheet.status == Status::Dead) != sheet.live.died.is_some() {
            self.roster.sheet_mut(id)?.live.died = sheet.live.died.is_none().then_some(self.clock);
        }
        Ok(())
    }

    /// Last of all, as who is up and who is in the fight may just have changed.
    pub fn settle_auras(&mut self) -> Done {
        if self.has_features() { self.spread_auras() } else { Ok(()) }
    }

    pub fn day_has_passed(&mut self) -> Done {
        self.ids().into_iter().try_for_each(|id| self.regain(id, &[Per::Day]))
    }

    pub fn settle_features(&mut self, play: &mut Play<'_>) -> Done {
        if !self.has_features() {
            return self.settle_scores(play);
        }
        if self.traits().bears_more_than_auras {
            self.expire(play)?;
            self.end_what_nobody_keeps_up(play)?;
        }
        // The end of one effect can change anyone.
        let everyone = self.traits().bears_more_than_auras;
        let is_unsettled = |Person { id, sheet, .. }: &Person| {
            (sheet.status == Status::Dead) != sheet.live.died.is_some()
                || sheet.live.spare_actions.get() != 0
                || !sheet.live.counts.is_empty() && !self.is_fighting(*id)
        };
        for id in self.ids_of(|one| everyone || is_unsettled(one)) {
            let one = self.roster.get(id)?;
            if one.bears_more_than_auras() && !self.settle_what_lasts(&one.who(), play)? {
                continue;
            }
            self.note_death(id)?;
            match self.fight() {
                Some(fight) if fight.is_turn_of(id) && fight.includes(id) => self.top_up(id)?,
                Some(fight) if fight.includes(id) => {}
                _ => self.regain(id, &IN_A_FIGHT)?,
            }
        }
        self.spread_auras()?;
        self.settle_scores(play)
    }

    fn end_what_nobody_keeps_up(&mut self, play: &mut Play<'_>) -> Done {
        let here = self.ids();
        if self.roster.iter().flat_map(|one| &one.sheet.live.lasting).any(|it| it.concentration) {
            for id in &here {
                let one = self.roster.get(*id)?;
                let is_unable = one.sheet.status != Status::Up
                    || one.cause_of(&Effect::NoActions).is_some()
                    || one.cause_of(&Effect::NoConcentration).is_some();
                if is_unable {
                    self.stop_concentrating(&one.who(), play)?;
                }
            }
        }
        self.end_everywhere(
            &|it| (it.concentration || it.holds == Holds::Summons) && !here.contains(&it.from),
            play,
        )
    }

    /// Says whether they are still here.
    fn settle_what_lasts(&mut self, who: &Who, play: &mut Play<'_>) -> Done<bool> {
        let one = self.roster.get(who.id)?;
        let is_over =
            |it: &Lasting| one.sheet.status != Status::Up || it.by.is_some_and(|by| by <= self.clock);
        if one.sheet.live.lasting.iter().any(|it| it.holds == Holds::Summons && is_over(it)) {
            tell!(play, who, Result, Plain, "is gone");
            self.roster.remove(who.id);
            return Ok(false);
        }
        let is_cured = |it: &&Lasting| matches!(&it.holds, Holds::Condition(name) if !one.has(name.as_str()));
        let cured = one.sheet.live.lasting.iter().filter(is_cured).cloned().collect_vec();
        self.end_where(who, &|it| cured.contains(it), play)?;
        if !self.roster.sheet(who.id)?.has_a_little_burnout() {
            self.end_where(who, &|it| it.name.is(FATIGUE), play)?;
        }
        self.settle_holds(who, play).map(|()| true)
    }
}
