//! Creatures of the bestiary that join a fight, and the moment for lair actions.

use itertools::Itertools;

use super::state::Holds;
use super::task::Run;
use crate::engine::fight::{Fighting, Status};
use crate::engine::{Done, Id, Name, Play, Who, map, tell};
use crate::games::ashfall::Ashfall;
use crate::games::ashfall::book::creatures::Creature;
use crate::games::ashfall::book::effect::{Lasts, Moment, Topics};
use crate::games::ashfall::sheet::Sheet;

const RAISED: &str = "Raised";

/// The initiative on which a lair acts. It loses ties.
const LAIR_COUNT: i32 = 20;

impl Ashfall {
    /// One that is called until ended is a foe like any other, and outlives its caller.
    pub(super) fn call(
        &mut self,
        run: &Run,
        name: &Name,
        lasts: Lasts,
        beside: &Who,
        play: &mut Play<'_>,
    ) -> Done {
        let who = &run.task.user;
        let picked = run.task.usable.origin.feature.picks().first();
        let name = picked.filter(|_| name.is("chosen")).unwrap_or(name);
        let Some(creature) = Creature::called(name) else {
            tell!(play, who, Result, Warn, "calls {name}, which this Firebox does not have", name);
            return Ok(());
        };
        let mut sheet = creature.sheet();
        if lasts != Lasts::Cleared {
            sheet.live.lasting.push(self.lasting_for(run, lasts, Holds::Summons, who.id));
        }
        self.bring_on([who, beside], &creature.name, sheet, play).map(drop)
    }

    /// The sheet of whoever died stays, so that nothing is lost, and is marked so that it rises once.
    pub(super) fn raise(&mut self, run: &Run, name: &Name, corpse: &Who, play: &mut Play<'_>) -> Done {
        if self.roster.get(corpse.id)?.has(RAISED) {
            tell!(play, corpse, Result, Faint, "has been raised already");
            return Ok(());
        }
        self.inflict(corpse, RAISED, play)?;
        self.call(run, name, Lasts::Cleared, corpse, play)
    }

    /// Each half has half of the HP that are left, rounded down.
    pub(super) fn split(&mut self, who: &Who, play: &mut Play<'_>) -> Done {
        let one = self.roster.get(who.id)?;
        let (name, hp) = (one.name.clone(), one.sheet.hp.get() / 2);
        let half = Sheet { hp: hp.into(), ..one.sheet.clone() };
        if hp > 0 && self.bring_on([who, who], &name, half, play)? {
            self.roster.sheet_mut(who.id)?.hp = hp.into();
            tell!(play, who, Result, Plain, "splits, and each half has {hp} HP", hp);
        }
        Ok(())
    }

    /// Says whether they came. It refuses nothing, as it can happen while a turn passes.
    fn bring_on(
        &mut self,
        [caller, beside]: [&Who; 2],
        name: &Name,
        sheet: Sheet,
        play: &mut Play<'_>,
    ) -> Done<bool> {
        let Ok(added) = self.roster.next_label(name).and_then(|label| self.roster.add(label, sheet)) else {
            tell!(play, caller, Result, Warn, "finds no room in the campaign for {name}", name);
            return Ok(false);
        };
        (added.npc, added.hidden) = (caller.npc, caller.hidden);
        let called = added.who();
        tell!(play, caller, Result, Good, "brings on {called}", called);
        if map::footprint(self, beside.id).is_some_and(|here| map::put_near(self, &called, here.at).is_err())
        {
            tell!(play, &called, Bookkeeping, Warn, "finds no room, and is off the map");
        }
        Ok(true)
    }

    /// Lairs act as the first turn below their count starts, or the last turn if there is none below.
    pub(super) fn let_lairs_act(&mut self, starting: &Who, play: &mut Play<'_>) -> Done {
        let lairs = Topics::moment(&Moment::LairTurn, true);
        let Some(fight) = self.fight().filter(|_| self.anyone_may_have(lairs)) else {
            return Ok(());
        };
        let is_up = |id: &Id| self.roster.sheet(*id).is_ok_and(|sheet| sheet.status == Status::Up);
        let standing = fight.fighters().filter(is_up).collect_vec();
        let below = standing.iter().find(|id| fight.score_of(**id).is_none_or(|score| score < LAIR_COUNT));
        if below.or(standing.last()) != Some(&starting.id) {
            return Ok(());
        }
        for id in standing {
            let who = self.roster.who(id)?;
            play.secretly_if(who.npc, |play| self.moment(&Moment::LairTurn, &who, play))?;
        }
        Ok(())
    }
}
