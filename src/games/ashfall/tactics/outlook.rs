//! What may come of a use, and what it costs later fights.

use std::cell::RefCell;

use crate::engine::Name;
use crate::engine::fight::tactics::{Angle, Expected};
use crate::engine::fight::{Fighting, Status};
use crate::games::ashfall::Ashfall;
use crate::games::ashfall::attributes::Scope;
use crate::games::ashfall::conditions::{self, BLEEDING, BURNING, CHARMED, Effect, PRONE};
use crate::games::ashfall::measures::{self, Range};
use crate::games::ashfall::sheet::Person;
use crate::games::ashfall::tables::TABLES;

/// What the penalty for a further attack takes off its chance.
pub const FURTHER_ATTACK: f64 = 0.15;
/// How far damage is taken to stray from its mean, as a share of it.
const SCATTER: f64 = 0.5;
/// Of standing to the targets of one means, in one plan.
const USUAL_WAYS: usize = 16;

#[derive(Clone, Copy, Default)]
pub struct Outlook {
    /// That anything comes of it.
    pub chance: f64,
    /// The HP dealt or healed, over every result.
    pub amount: f64,
    /// What else it does, in turns of the target's, over every result.
    pub besides: f64,
}

impl Outlook {
    pub fn sure(amount: f64, besides: f64) -> Self {
        Self { chance: f64::from(u8::from(amount != 0.0 || besides != 0.0)), amount, besides }
    }

    pub fn if_by(self, chance: f64) -> Self {
        Self { chance: self.chance * chance, ..self.times(chance) }
    }

    pub fn times(self, count: f64) -> Self {
        Self { amount: self.amount * count, besides: self.besides * count, ..self }
    }

    pub fn and(self, other: Self) -> Self {
        let chance = self.chance.max(other.chance);
        Self { chance, amount: self.amount + other.amount, besides: self.besides + other.besides }
    }

    /// For a save that fails by this chance.
    pub fn unless_saved(self, fails: f64, halves: bool) -> Self {
        let saved = Self::sure(if halves { self.amount / 2.0 * (1.0 - fails) } else { 0.0 }, 0.0);
        self.if_by(fails).and(saved)
    }

    pub fn expected(self) -> Option<Expected> {
        let Self { chance, amount, besides } = self;
        (chance > 0.0 && amount >= 0.0 && (amount > 0.0 || besides > 0.0)).then(|| Expected {
            chance,
            least: amount / chance * (1.0 - SCATTER),
            most: amount / chance * (1.0 + SCATTER),
            besides: besides / chance,
        })
    }
}

type Foresight<'g, T> = Box<dyn Fn(&Person, &Angle) -> T + 'g>;

/// Most cells stand alike to a target, so each way of standing is worked out once. `aimed` is the range of what
/// makes an attack roll; for anything else position does not matter.
pub fn remembering<'g>(
    aimed: Option<Option<Range>>,
    work: Foresight<'g, Outlook>,
) -> Foresight<'g, Option<Expected>> {
    let known = RefCell::new(Vec::new());
    Box::new(move |target, angle| {
        let standing = aimed.map(|range| {
            let normal = range.map_or(i32::MAX, |range| range.normal.get());
            let bearing = angle.bearing.map(|it| {
                let (feet, is_high) =
                    (measures::feet(it.distance), measures::height(it.above) >= TABLES.space.high_ground);
                (it.cover, feet > normal, 2 * feet > normal, is_high)
            });
            (bearing, angle.is_flanked, angle.is_engaged)
        });
        let key = (target.id, standing);
        let found = known.borrow().iter().find(|(other, _)| *other == key).map(|(_, expected)| *expected);
        found.unwrap_or_else(|| {
            let expected = work(target, angle).expected();
            let mut known = known.borrow_mut();
            let room = if known.is_empty() { USUAL_WAYS } else { 1 };
            known.reserve(room);
            known.push((key, expected));
            expected
        })
    })
}

/// The share of a turn that a condition takes from whoever has it.
pub fn hindrance(condition: &Name) -> f64 {
    let each = conditions::effects_of(condition).map(|effect| match effect {
        Effect::NoActions => 1.0,
        Effect::Disadvantage(Scope::Attacks) => 0.35,
        Effect::Advantage(Scope::Attacks) => -0.35,
        Effect::Exposed(_) | Effect::Helpless | Effect::MovesOrActs => 0.12,
        Effect::Elusive(_) => -0.12,
        Effect::Penalty(Scope::Attacks | Scope::Dv, amount) => 0.06 * f64::from(*amount),
        Effect::SpeedAtMost(_) | Effect::Immobile | Effect::HalfSpeed => 0.06,
        _ => 0.0,
    });
    match condition.as_str() {
        BLEEDING | BURNING | CHARMED | "Confused" => 0.25,
        _ => each.sum(),
    }
}

impl Person {
    /// The turns that they would lose to a condition that lasts so many.
    pub fn loss_to(&self, condition: &Name, turns: f64) -> f64 {
        match condition.as_str() {
            name if self.has(name) || self.immunity_to(name).is_some() => 0.0,
            // They get up for one action.
            PRONE => 0.3,
            _ => hindrance(condition) * turns,
        }
    }
}

/// What runs out, by how soon it comes back.
#[derive(Clone, Copy)]
pub enum Price {
    Nothing,
    UntilARest,
    Slot(i32),
    ForGood,
}

impl Ashfall {
    /// In HP. Foes have no later fight, and an outmatched party may not.
    pub fn waste(&self, one: &Person, price: Price) -> f64 {
        let worth = match price {
            _ if one.npc => return 0.0,
            Price::Nothing => return 0.0,
            Price::UntilARest => 1.5,
            Price::Slot(level) => 1.0 + 1.5 * f64::from(level),
            Price::ForGood => 3.5,
        };
        let up = self
            .roster
            .iter()
            .filter(|it| it.sheet.status == Status::Up && !it.hidden && self.is_fighting(it.id));
        let lead: i32 = up.map(|it| if it.npc { -it.sheet.hp.get() } else { it.sheet.hp.get() }).sum();
        if lead > 0 { worth } else { worth / 3.0 }
    }
}
