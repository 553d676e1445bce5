//! The solo run: a contract across the wastes. All of it is our house rules.

mod account;
mod foes;
mod loot;
mod party;

use std::sync::LazyLock;

use serde::Deserialize;

use foes::Encounter;

use super::Ashfall;
use super::book::effect::Effect;
use super::exploration::Rest;
use super::gear::Kind;
use crate::engine::bots::Ending;
use crate::engine::fight::Status;
use crate::engine::solo::{self, Content, NoOptions, Run, RunRules, Terms, fights};
use crate::engine::text::all_of;
use crate::engine::{Done, Name, Play, Rich, asset, tell};

/// The stocks that the rules know of.
const WATER: &str = "water";
const SCRIP: &str = "scrip";
const LEVELS: &str = "levels";

/// To careful play, for each place that is left to reach with no water. A share of the party's HP counts in per cent.
const THIRST: f64 = 2.5;
const POINTS_FOR_A_SURVIVOR: i32 = 40;

#[derive(Clone, Copy, PartialEq, Deserialize)]
pub enum Whom {
    Hero,
    Party,
    Foes,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Own {
    Fight(Encounter),
    /// In per cent of max HP. It never takes the last.
    Hurt(Whom, i32),
    /// The party, in per cent of max HP.
    Mend(i32),
    Rest(Rest),
    /// Everyone gains one, and spends it as `build` would.
    Level,
    /// A better one of up to this tier, for whoever gains most by it.
    Weapon(i32),
    Armor(i32),
    /// They bear these effects under this name until the fight ends.
    Lend(Whom, Name, Vec<Effect>),
}

impl RunRules for Ashfall {
    type Effect = Own;
    type RunOptions = NoOptions;

    fn content() -> &'static Content<Own> {
        static CONTENT: LazyLock<Content<Own>> = LazyLock::new(|| asset::tuned!("ashfall/run.ron"));
        &CONTENT
    }

    fn can_set_out(&self) -> Done {
        fights::can_set_out(self)
    }

    fn set_out(&mut self, _: &NoOptions, terms: Terms, play: &mut Play<'_>) -> Done {
        self.muster(terms, play)
    }

    fn work(&mut self, effect: &Own, play: &mut Play<'_>) -> Done {
        let run = solo::needed(play.common)?;
        match effect {
            Own::Fight(encounter) => self.start_encounter(encounter, play),
            Own::Hurt(whom, percent) => self.wear_down(&self.those(*whom, run), *percent, play),
            Own::Mend(percent) => self.patch_up(*percent, play),
            Own::Rest(rest) => self.rest_on_the_road(*rest, play),
            Own::Level => self.gain_a_level(play),
            Own::Weapon(tier) => self.hand_over(self.better_weapon(*tier, run), play),
            Own::Armor(tier) => self.hand_over(self.better_armor(*tier, run), play),
            Own::Lend(whom, name, effects) => self.lend(&self.those(*whom, run), name, effects),
        }
    }

    fn foretell(&self, effect: &Own, run: &Run) -> Rich {
        let words = Rich::new();
        match effect {
            Own::Fight(encounter) => self.describe_encounter(encounter, run),
            Own::Hurt(Whom::Party, percent) => words.warn(format!("all lose {percent}% of their HP")),
            Own::Hurt(Whom::Hero, percent) => words.warn(format!("one loses {percent}% of their HP")),
            Own::Hurt(Whom::Foes, percent) => words.good(format!("foes lose {percent}% of their HP")),
            Own::Mend(percent) => words.good(format!("all heal {percent}%")),
            Own::Rest(Rest::Short) => words.good("a short rest"),
            Own::Rest(Rest::Long) => words.good("a long rest: all HP, slots and uses"),
            Own::Level => words.good("a level"),
            Own::Weapon(tier) => loot::described(self.better_weapon(*tier, run)),
            Own::Armor(tier) => loot::described(self.better_armor(*tier, run)),
            Own::Lend(_, name, _) => words.plain(name),
        }
    }

    fn verdict(&self) -> Option<Ending> {
        fights::verdict(self)
    }

    fn wind_up(&mut self, ending: Ending, play: &mut Play<'_>) -> Done {
        if let Some(text) = self.account(ending, solo::needed(play.common)?).filter(|_| play.is_logging()) {
            tell!(play, None, Story, Story, "{text}", text);
        }
        fights::clear_the_field(self, ending, play)?;
        self.regroup(ending, play)
    }

    fn downfall(&self, run: &Run) -> Option<String> {
        let is_over = self.crew().all(|one| one.sheet.status != Status::Up);
        let (done, all) = run.progress();
        is_over
            .then(|| if done == all { "The contract stays open" } else { "Ash over the tracks" }.to_owned())
    }

    fn worth(&self, run: &Run) -> f64 {
        let (done, all) = run.progress();
        let (left, size) = (all.saturating_sub(done) as f64, self.crew().count().max(1) as f64);
        let living = self.crew().filter(|one| one.sheet.status != Status::Dead);
        let fitness: f64 = living.map(|one| one.fitness(0.4 + left / all.max(1) as f64)).sum();
        fitness / size - THIRST * (left - f64::from(run.stock(WATER))).max(0.0)
    }

    fn toll(&self, challenge: &Own, run: &Run) -> f64 {
        if let Own::Fight(encounter) = challenge { encounter.toll(self.share_of_hp(), run) } else { 0.0 }
    }

    fn gauges(&self, run: &Run) -> Vec<Rich> {
        let quarry = self
            .quarry(run)
            .map(|it| Rich::new().faint("Quarry ").strong(it.name).faint(format!(", CR {}", it.rating)));
        let held = |kind| self.crew().map(|one| one.sheet.carried(kind)).sum::<i32>();
        let pack = Rich::new()
            .faint("stims ")
            .strong(held(Kind::Stim))
            .faint("  grenades ")
            .strong(held(Kind::Grenade));
        let notes =
            ["4 lessons make a level", "2 or 4 leads ease the end"].map(|note| Rich::new().faint(note));
        quarry.into_iter().chain([pack]).chain(notes).collect()
    }

    fn word(&self, key: &str, run: &Run) -> Option<String> {
        let name = self.quarry(run)?.name;
        let name = name.strip_prefix("The ").unwrap_or(name);
        let article = if name.starts_with(['A', 'E', 'I', 'O', 'U']) { "an" } else { "a" };
        match key {
            "quarry" => Some(name.to_owned()),
            "a quarry" => Some(format!("{article} {name}")),
            _ => None,
        }
    }

    fn epilogue(&self, run: &Run) -> Vec<String> {
        let dead: Vec<_> =
            self.crew().filter(|one| one.sheet.status == Status::Dead).map(|one| &one.name).collect();
        let (is_won, whose) = (run.ending == Some(Ending::Won), all_of(&dead));
        let last = match (is_won, dead.len(), run.stock(SCRIP)) {
            (false, ..) => return Vec::new(),
            (true, 1.., _) => {
                format!("You divided the fee as if {whose} had come back, and nobody touched what was over.")
            }
            (true, 0, ..10) => "Everyone came back, and the fee just covered what you owed.".to_owned(),
            (true, 0, scrip) => {
                format!("Everyone came back, with {scrip} scrip besides the fee. It lasted nine days.")
            }
        };
        vec![last]
    }

    fn points_for(&self, run: &Run) -> i32 {
        let survivors =
            self.crew().filter(|one| one.sheet.status == Status::Up).map(|_| POINTS_FOR_A_SURVIVOR);
        survivors.sum::<i32>() + run.stock(SCRIP)
    }
}
