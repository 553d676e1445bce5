//! Pushing an enemy, and falling.

use super::Chronicles;
use super::conditions::LYING;
use super::mapped::length;
use super::plans::Moment;
use super::tables::TABLES;
use crate::dice::Dice;
use crate::engine::map::{self, Mapped};
use crate::engine::{Basis, Done, Play, Sum, Who, rule, tell};
use crate::geometry::{Barrier, Border, Footprint, PushEnd};

impl Chronicles {
    pub(super) fn push(&mut self, who: &Who, target: &Who, moment: Moment, play: &mut Play<'_>) -> Done {
        rule!(play, who.id != target.id, "{who} needs someone else to push.");
        if moment.resisted {
            self.react(target, Some(who), TABLES.counter_ap, "counter the push", play)?;
        }
        self.break_cover(&mut who.clone(), play)?;
        self.face(who, target)?;
        self.face(target, who)?;
        if moment.resisted {
            return Ok(());
        }
        let pushed = match map::footprint(self, who.id) {
            Some(from) => {
                self.break_window(target, from, play)?;
                map::push(self, target, from, length(TABLES.push_metres), play)?
            }
            None => None,
        };
        match pushed.map(|pushed| pushed.end) {
            Some(PushEnd::Fall { levels }) => return self.fall(target, levels, play),
            Some(_) => {}
            None => tell!(play, target, Result, Warn, "is pushed {metres} m", metres = TABLES.push_metres),
        }
        Ok(())
    }

    /// The rogue of the rules' example pushes a guard out of a window, so one that a push meets squarely
    /// gives way.
    fn break_window(&mut self, target: &Who, from: Footprint, play: &mut Play<'_>) -> Done {
        let Some(here) = map::footprint(self, target.id).filter(|here| here.size == 1) else { return Ok(()) };
        let others = map::placed(self).filter(|(one, _)| !one.hidden && !one.sheet.dead);
        let (taken, ground) =
            (others.flat_map(|(_, there)| there.cells()).collect(), &self.maps.needed()?.ground);
        let pushed =
            ground.push(self.metric(), here, from.offset_to(here), length(TABLES.push_metres), &taken);
        let ahead = from.direction_to(here).and_then(|direction| Border::of(pushed.at, direction));
        let is_window =
            |border: &Border| pushed.end == PushEnd::Wall && ground.barrier(*border) == Some(Barrier::Window);
        if let Some(window) = ahead.filter(is_window) {
            self.maps.current_mut()?.ground.set_barrier(window, None);
            play.cite("through the window");
            tell!(play, target, Result, Warn, "crashes through the window");
        }
        Ok(())
    }

    /// House: a d6 for each so many metres, through any armour, and they are left lying down.
    pub(super) fn fall(&mut self, who: &Who, metres: u32, play: &mut Play<'_>) -> Done {
        if metres < TABLES.map.fall_metres {
            return Ok(());
        }
        let dice = Dice::of((metres / TABLES.map.fall_metres).min(TABLES.map.most_fall_dice), 6);
        play.cite(format_args!("a fall of {metres} m: {dice}"));
        let thrown = play.roll(None, "the fall", &dice)?;
        tell!(
            play,
            who,
            Roll,
            Strong,
            "falls {metres} m, for {dice}: {damage}",
            metres,
            dice,
            damage = thrown
        );
        let sum = Sum::of(thrown.total(), "fall", Basis::House, "no armour stops it");
        self.hurt(who, &sum, true, " from the fall", play)?;
        self.afflict(who, LYING, play)
    }
}
