//! A standing order to block, for a target whom nobody asks: our house rule.

use super::Chronicles;
use super::commands::Brace;
use super::items::Strike;
use super::plans::Moment;
use super::sheet::Adventurer;
use super::tables::TABLES;
use crate::engine::bots::typical;
use crate::engine::fight::Status;
use crate::engine::{Done, Play, Who, refuse, tell};

impl Adventurer {
    /// A block would cost them what they have prepared or begun, so the order then lapses.
    pub fn can_block_unasked(&self) -> bool {
        self.turn.braced
            && self.turn.ap.get() >= TABLES.block_ap
            && !self.is_busy()
            && self.status() == Status::Up
    }
}

impl Chronicles {
    pub(super) fn brace(&mut self, Brace { by }: &Brace, play: &mut Play<'_>) -> Done {
        let who = self.actor(by.as_ref(), None, play)?;
        let sheet = self.sheet_mut(&who)?;
        if sheet.is_busy() {
            refuse!(
                "{who} has an action prepared or under way, which a block would lose. `cancel` it first."
            );
        } else if sheet.turn.ap.get() < TABLES.block_ap {
            refuse!("A block costs {} AP, and {who} has {}.", TABLES.block_ap, sheet.turn.ap);
        } else if std::mem::replace(&mut sheet.turn.braced, true) {
            refuse!("{who} is braced already.");
        }
        tell!(play, &who, Action, Plain, "braces, to block with the AP that are left");
        Ok(())
    }

    /// They spend nothing on a blow that would not get through on a middling roll.
    pub(super) fn is_braced_for(
        &self,
        who: &Who,
        strike: &Strike,
        target: &Who,
        moment: Moment,
    ) -> Done<bool> {
        let sheet = self.sheet(target)?;
        if !sheet.can_block_unasked() || strike.magic || self.is_unknown(who.id) {
            return Ok(false);
        }
        let advantage = self.advantage(who, strike, target, moment)?;
        let stopped = sheet.takes_off(advantage.piercing(strike), advantage.cover, self.over_pierce);
        Ok(typical(&strike.dice) > f64::from(stopped - self.sheet(who)?.bonus(strike)))
    }
}
