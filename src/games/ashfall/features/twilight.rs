//! The first two points of Burnout, and the Twilight Event of an overcast that fails badly.

use std::sync::{Arc, LazyLock};

use super::frame::{Usable, holds_step};
use super::rolls::ATTACKS;
use super::state::{Ends, Holds, Lasting};
use crate::engine::fight::Status;
use crate::engine::{Done, Name, Play, Who};
use crate::games::ashfall::Ashfall;
use crate::games::ashfall::book::book_file;
use crate::games::ashfall::book::effect::{Act, Effect, Feature, Stat, Step, Test};

pub(super) const FATIGUE: &str = "Magical Fatigue";

static EVENT: LazyLock<Vec<Step>> = LazyLock::new(|| book_file!("twilight.ron"));

impl Ashfall {
    /// Ruling: it falls on whichever comes first, a spell attack or a spell's save.
    pub(super) fn tire_magically(&mut self, who: &Who, play: &mut Play<'_>) -> Done {
        let effects = [Effect::If(
            vec![Test::Spell],
            vec![Effect::Disadvantage(ATTACKS), Effect::Bonus(Stat::Dc, (-2).into())],
        )];
        let fatigue =
            Lasting::of(Name::ours(FATIGUE), who.id, Holds::Effects(Feature::new(&effects)), Ends::Never);
        self.leave_on(who, fatigue, "until a spell of theirs attacks or forces a save", play)
    }

    pub(super) fn ease_burnout(&mut self, who: &Who, spell: &Usable, play: &mut Play<'_>) -> Done {
        let bore_it =
            holds_step(&spell.act.does, &|step| step.saving().is_some() || matches!(step, Step::Attack(_)));
        self.end_where(who, &|it| bore_it && it.name.is(FATIGUE), play)
    }

    pub fn twilight_event(&mut self, who: &Who, play: &mut Play<'_>) -> Done {
        if play.is_preview() || self.roster.sheet(who.id)?.status == Status::Dead {
            return Ok(());
        }
        let act = Arc::new(Act { does: EVENT.clone(), ..Act::default() });
        self.take_effect(who, &Name::ours("Twilight Event"), &Feature::default(), &act, (who, None), play)
    }
}
