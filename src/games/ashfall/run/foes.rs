//! Picking a contract's foes from the bestiary, by the party's budget and the run's seed.

use std::sync::LazyLock;

use itertools::Itertools;
use serde::Deserialize;

use super::{LEVELS, Own, Whom};
use crate::engine::command::quoted;
use crate::engine::fight::Start;
use crate::engine::solo::{self, Effect, Kind, Run, RunRules, fights};
use crate::engine::text::all_of;
use crate::engine::{Done, Game, Name, Obeys, Play, Rich};
use crate::games::ashfall::Ashfall;
use crate::games::ashfall::book::creatures::{CREATURES, Creature, Rating};
use crate::games::ashfall::combat::Ambushed;
use crate::games::ashfall::commands::FightOptions;
use crate::games::ashfall::measures::Size;
use crate::games::ashfall::tables::TABLES;
use crate::geometry::Landscape;

const USUAL_PARTY: f64 = 4.0;
const MOST_FOES: i32 = 8;
/// On easy, normal and hard.
const BUDGETS: (f64, f64, f64) = (0.84, 1.0, 1.25);
/// The quarry's rating, for each level that the party set out with.
const QUARRY: f64 = 0.62;
/// The levels that a party is expected to have gained by the finale. More are its advantage.
const EXPECTED_LEVELS: f64 = 2.0;
/// How far from its budget a band may be for the sake of variety, and to have a foe more or less.
const WHIM: f64 = 0.12;
const ANOTHER_BODY: f64 = 0.3;

/// For a Firebox without the book. They are frailer than its creatures, and count for less than their threat.
const READY_MADE: [(&str, &str, i32); 8] = [
    ("Raider", "humanoid", 2),
    ("Scrap Gunner", "humanoid", 2),
    ("Ash Hound", "beast", 2),
    ("Sentry Drone", "construct", 4),
    ("Rust Prophet", "humanoid", 4),
    ("Glass Stalker", "beast", 8),
    ("Slag Brute", "aberration", 16),
    ("Hull Warden", "construct", 20),
];

#[derive(Clone, Copy, Default, Deserialize)]
enum Ground {
    #[default]
    Open,
    Ruin,
    Cave,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Encounter {
    tag: Name,
    /// Against a party of four.
    count: i32,
    /// Their threat, in per cent of the party's levels.
    budget: i32,
    #[serde(default)]
    on: Ground,
    #[serde(default)]
    surprised: Option<Ambushed>,
    /// The per cent of their HP that they have lost already.
    #[serde(default)]
    hurt: i32,
    /// It leads them.
    #[serde(default)]
    quarry: bool,
}

pub struct Foe {
    pub name: &'static str,
    pub rating: Rating,
    tags: Vec<&'static str>,
    size: Size,
}

/// Those that can come to the party and strike it, and that plain weapons can hurt.
fn is_fit(creature: &&Creature) -> bool {
    let is_elusive = creature.tags.iter().any(|tag| tag.is("swarm") || tag.is("incorporeal"));
    !is_elusive && creature.profile.speed() >= 20 && creature.usual_attack().is_some()
}

static FOES: LazyLock<Vec<Foe>> = LazyLock::new(|| {
    let of_the_book = |it: &'static Creature| Foe {
        name: it.name.as_str(),
        rating: it.profile.cr,
        tags: it.tags.iter().map(Name::as_str).collect(),
        size: it.size,
    };
    let ours = |(name, tag, quarters)| Foe {
        name,
        rating: Rating::in_quarters(quarters),
        tags: vec![tag],
        size: Size::Medium,
    };
    match CREATURES.is_empty() {
        true => READY_MADE.map(ours).into(),
        false => CREATURES.iter().filter(is_fit).map(of_the_book).collect(),
    }
});

/// With few of that tag, any will do.
fn tagged(tag: &Name, largest: Size) -> Vec<&'static Foe> {
    let all = || FOES.iter().filter(|it| it.size <= largest);
    let own = all().filter(|it| it.tags.contains(&tag.as_str())).collect_vec();
    if own.len() > 1 { own } else { all().collect() }
}

fn threat(foe: &Foe) -> f64 {
    f64::from(foe.rating.quarters()) / 4.0
}

fn whim(number: u64) -> f64 {
    WHIM * (number % 100) as f64 / 100.0
}

impl Encounter {
    /// For a party with this share of its HP: what it should lose, and the risk that this is all.
    pub fn toll(&self, health: f64, run: &Run) -> f64 {
        let start = self.surprised.map_or(1.0, |side| if side == Ambushed::Foes { 0.65 } else { 1.35 });
        let loss =
            f64::from(self.budget * (100 - self.hurt)) / 10_000.0 * start * run.terms.difficulty.of(BUDGETS);
        let risk = (loss / health.max(0.05)).powi(3);
        // Nothing is worth keeping past the finale.
        if self.quarry { 1_000.0 * risk.min(1.0) + 400.0 * loss } else { 50.0 * loss + 200.0 * risk.min(5.0) }
    }
}

impl Ashfall {
    /// The party's number and its levels as it set out, the dead included.
    fn as_they_set_out(&self, run: &Run) -> (f64, f64) {
        let levels = self.crew().map(|one| one.sheet.level.get());
        let (size, gained) = (self.crew().count() as f64, f64::from(run.stock(LEVELS)));
        (size, size * (f64::from(levels.max().unwrap_or(1)) - gained).max(1.0))
    }

    /// Whom the contract is for. It is the same from the first step to the last.
    pub(super) fn quarry(&self, run: &Run) -> Option<&'static Foe> {
        let finale = Self::content()
            .places
            .iter()
            .find(|it| it.kind == Kind::Finale && it.premise.as_ref() == Some(&run.premise))?;
        let encounter = finale.choices.iter().flat_map(|it| &it.does).find_map(|effect| match effect {
            Effect::Challenge { of: Own::Fight(encounter), .. } => Some(encounter),
            _ => None,
        })?;
        let wanted = QUARRY * self.as_they_set_out(run).1;
        let miss = |foe: &Foe| (threat(foe) / wanted).ln().abs() + 3.0 * whim(run.terms.number(foe.name));
        tagged(&encounter.tag, Size::Huge).into_iter().min_by(|a, b| miss(a).total_cmp(&miss(b)))
    }

    /// A leader and followers of one kind, as near to the budget and the number as the bestiary allows.
    fn band(&self, encounter: &Encounter, run: &Run) -> Vec<(&'static Foe, i32)> {
        let quarry = encounter.quarry.then(|| self.quarry(run)).flatten();
        let (size, levels) = match (quarry, self.as_they_set_out(run)) {
            (Some(_), (size, levels)) => (size, levels + size * EXPECTED_LEVELS),
            (None, _) => (self.living_party().len() as f64, f64::from(self.party_levels())),
        };
        let budget = levels.max(1.0) * f64::from(encounter.budget) / 100.0 * run.terms.difficulty.of(BUDGETS);
        let wanted = (f64::from(encounter.count) * size / USUAL_PARTY).round().max(1.0);
        let pool = tagged(&encounter.tag, Size::Large)
            .into_iter()
            .map(|it| (it, whim(run.number(it.name))))
            .collect_vec();
        let mut best = (f64::MAX, Vec::new());
        for &(leader, whim) in &quarry.map_or_else(|| pool.clone(), |it| vec![(it, 0.0)]) {
            let followers = pool.iter().filter(|(it, _)| it.rating <= leader.rating).copied();
            for ((follower, more), count) in
                followers.chain([(leader, 2.0 * WHIM)]).cartesian_product(1..=MOST_FOES)
            {
                let crowd =
                    TABLES.crowds.iter().rfind(|(least, _)| count as usize >= *least).map_or(10, |it| it.1);
                let total =
                    (threat(leader) + threat(follower) * f64::from(count - 1)) * f64::from(crowd) / 10.0;
                let miss = (total / budget).ln().abs()
                    + ANOTHER_BODY * (f64::from(count) - wanted).abs()
                    + whim
                    + more;
                let is_a_twin = leader.name == follower.name;
                if miss < best.0 && !(is_a_twin && quarry.is_some() && count > 1) {
                    best = (
                        miss,
                        if is_a_twin {
                            vec![(leader, count)]
                        } else {
                            vec![(leader, 1), (follower, count - 1)]
                        },
                    );
                }
            }
        }
        best.1.into_iter().filter(|(_, count)| *count > 0).collect()
    }

    pub(super) fn describe_encounter(&self, encounter: &Encounter, run: &Run) -> Rich {
        let each = self.band(encounter, run).into_iter().map(|(foe, count)| match count {
            1 => format!("{} (CR {})", foe.name, foe.rating),
            _ => format!("{count} × {} (CR {})", foe.name, foe.rating),
        });
        let foes = Rich::new().bad(format!("fight {}", all_of(each)));
        let foes = if encounter.hurt > 0 { foes.good(format!(", {}% hurt", encounter.hurt)) } else { foes };
        match encounter.surprised {
            Some(Ambushed::Foes) => foes.good(", who are Surprised"),
            Some(Ambushed::Party) => foes.warn(", and you are Surprised"),
            None => foes,
        }
    }

    pub(super) fn start_encounter(&mut self, encounter: &Encounter, play: &mut Play<'_>) -> Done {
        for (foe, count) in self.band(encounter, solo::needed(play.common)?) {
            let count = if count > 1 { format!(" count={count}") } else { String::new() };
            self.obey_line(&format!("foe {}{count}", quoted(foe.name)), play)?;
        }
        self.settle(play)?;
        let foes = self.those(Whom::Foes, solo::needed(play.common)?);
        self.wear_down(&foes, encounter.hurt, play)?;
        // Rooms and tunnels may have no place for the Large, and no way out for them.
        let is_large = self.roster.iter().any(|one| !one.benched && one.sheet.size >= Size::Large);
        let (landscape, size) = match if is_large { Ground::Open } else { encounter.on } {
            Ground::Open => (Landscape::Wilderness, (20, 12)),
            Ground::Ruin => (Landscape::Ruin, (16, 11)),
            Ground::Cave => (Landscape::Cave, (18, 12)),
        };
        fights::lay_out_a_map(self, landscape, size, play)?;
        let own = FightOptions { surprised: encounter.surprised };
        self.obey(&Start::<Self> { own, ..Default::default() }, play)
    }
}
