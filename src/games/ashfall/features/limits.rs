//! How many bearers, zones and summons a feature keeps up at once, and how far apart its targets may be.

use itertools::Itertools;

use super::frame::Usable;
use super::state::{Ends, Holds, Lasting};
use super::task::Task;
use crate::engine::map::{self, Mapped};
use crate::engine::{Done, Play, Reorder, Who, rule};
use crate::games::ashfall::Ashfall;
use crate::games::ashfall::measures::{Feet, feet};
use crate::games::ashfall::sheet::Person;

impl Usable {
    /// Nothing, unless the feature or another has set it.
    pub(super) fn limit(&self, one: &Person, figure: &str) -> Option<usize> {
        usize::try_from(self.reading(one).figure(figure).flat).ok().filter(|most| *most > 0)
    }
}

impl Ashfall {
    /// Ends the oldest of what is over a limit. What has just fallen on `latest` is the newest.
    pub(super) fn keep_to_limits(
        &mut self,
        who: &Who,
        usable: &Usable,
        latest: &[Who],
        play: &mut Play<'_>,
    ) -> Done {
        for figure in ["bearers", "zones", "summons"] {
            let Some(most) = usable.limit(self.roster.get(who.id)?, figure) else { continue };
            let counts = |it: &Lasting| {
                let kind = match it.holds {
                    Holds::Zone(..) => "zones",
                    Holds::Summons => "summons",
                    _ => "bearers",
                };
                kind == figure
                    && it.from == who.id
                    && it.name == usable.origin.name
                    && it.ends != Ends::Nearby
            };
            let mut all = Vec::new();
            for one in self.roster.iter() {
                let own = one.sheet.live.lasting.iter().filter(|it| counts(it));
                let own = own.take(if figure == "zones" { usize::MAX } else { 1 });
                all.extend(own.map(|it| (one.who(), it.clone())));
            }
            if figure == "bearers" {
                all.order_by(|(bearer, it)| (latest.contains(bearer), it.by));
            }
            for (bearer, oldest) in &all[..all.len().saturating_sub(most)] {
                self.end_where(
                    bearer,
                    &|it| if figure == "zones" { it == oldest } else { counts(it) },
                    play,
                )?;
            }
        }
        Ok(())
    }

    /// Whether an area is aimed beyond its feature's figure `normal`.
    pub(super) fn is_thrown_far(&self, task: &Task, user: &Person) -> bool {
        let here = map::footprint(self, user.id);
        let laid = here.zip(task.laid).map(|(here, (_, to))| feet(self.metric().distance(here, to)));
        let far = task.manner.position.distance.map(Feet::get).or(laid);
        far.zip(task.usable.limit(user, "normal"))
            .is_some_and(|(far, normal)| far.unsigned_abs() as usize > normal)
    }

    /// With no map, the table knows whether they are near enough.
    pub(super) fn check_spread(
        &self,
        one: &Person,
        usable: &Usable,
        named: &[Who],
        play: &mut Play<'_>,
    ) -> Done {
        let all = named.iter().filter_map(|who| self.roster.get(who.id).ok()).collect_vec();
        let (Some(feet), [first, others @ ..]) = (usable.limit(one, "spread"), &all[..]) else {
            return Ok(());
        };
        for other in others.iter().filter(|other| self.places(first, other).is_some()) {
            let is_near = self.is_within(first, other, feet.try_into().unwrap_or(i32::MAX));
            rule!(play, is_near, "{} is not within {feet} ft of {}.", other.name, first.name);
        }
        Ok(())
    }
}
