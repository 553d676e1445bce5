//! The dice of a pool, as they are spent.

use super::counts::Reserve;
use super::scene::{Hand, Scene};
use crate::dice::Dice;
use crate::engine::{Done, Play, Who, tell};
use crate::games::ashfall::Ashfall;
use crate::games::ashfall::book::effect::Moment;

impl Ashfall {
    /// Ruling: many uses roll no die, so each is rolled apart from what it buys, if its face can matter.
    pub(super) fn roll_spent(&mut self, who: &Who, pool: &Reserve, count: i32, play: &mut Play<'_>) -> Done {
        let tops = Moment::Tops(pool.name.clone());

        let is_moot = || self.roster.get(who.id).is_ok_and(|one| !one.minds(&tops, Scene::of(self)));
        if pool.die < 2 || play.is_preview() || is_moot() {
            return Ok(());
        }
        for _ in 0..count {
            let face =
                play.roll(who, pool.name.as_str(), &Dice::of(1, pool.die.unsigned_abs().min(100)))?.total();
            tell!(play, who, Roll, Faint, "spends one of {pool}: it shows {face}", pool = pool.name, face);
            if face == pool.die {
                self.fire(&tops, who, None, &mut Hand::default(), play)?;
            }
        }
        Ok(())
    }
}
