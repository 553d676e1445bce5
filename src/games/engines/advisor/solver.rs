//! The expected Turns to fill a Track with best play, by dynamic programming.
//!
//! Every Turn fills spaces, spends something or loses Structure, so the states form no cycle but
//! one: a falter that changes nothing, which is summed as a geometric series. A train is played as
//! one typical Engine that takes its share of each Setback. On the long line, what marks give and
//! take is counted in Turns too.

use std::rc::Rc;
use std::sync::LazyLock;

use itertools::iproduct;

use super::prices::{Horizon, Prices};
use super::runs::{Grid, POOLS, Runs};
use crate::games::engines::engine::{Colour, Structure};
use crate::games::engines::placing::Face;
use crate::games::engines::solo::{Good, HOUSE, Pay, Rules};
use crate::games::engines::tables::TABLES;

/// The most spaces left that are solved.
pub const LONGEST: usize = 60;
/// The most Powers, and the most deeds, that are planned for.
pub const PLANNED: usize = 3;

/// More dice for the next roll: a triumph's, and those that marks give or take.
type Extra = crate::engine::Bounded<-2, 4>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum DeedSupply {
    /// Those that [`Spot::deeds`] counts.
    Counted,
    Free,
    /// There is always one more, at the price of a last one or of a spare one.
    Scarce,
    Plenty,
}

/// What stays the same through a Problem.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Terms {
    pub engines: i32,
    pub rules: Rules,
    pub deeds: DeedSupply,
    pub derailing: bool,
    pub horizon: Horizon,
}

/// What changes from Turn to Turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Spot {
    pub left: usize,
    pub speed: Face,
    pub structure: Structure,
    pub extra: Extra,
    pub powers: usize,
    pub deeds: usize,
    pub boon: Option<Colour>,
    pub jack: bool,
}

/// Who rolls a Turn. For the first Turn it is the real Engine.
#[derive(Clone, Copy, Debug)]
pub struct Roller {
    pub pool: i32,
    pub structure: Structure,
    pub power: bool,
    pub boon: Option<Colour>,
    /// The GM is known to lengthen the Track if it falters.
    pub lengthens: bool,
}

/// What is declared before a roll.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Plan {
    pub power: bool,
    pub deed: bool,
    pub boon: bool,
}

impl Plan {
    /// Those that the rules allow, the plain roll first.
    pub fn all(speed: Face, roller: Roller, deeds: bool) -> impl Iterator<Item = Self> {
        let may = |open: bool| [false, true].into_iter().take(1 + usize::from(open));
        let violent = roller.boon == Some(Colour::Red) && speed == Face::MAX;
        let rolls = iproduct!(may(violent), may(deeds && TABLES.at(speed).deed_dice > 0), may(roller.power));
        let dependable =
            (roller.boon == Some(Colour::Green)).then_some(Self { boon: true, ..Self::default() });
        rolls.map(|(boon, deed, power)| Self { power, deed, boon }).chain(dependable)
    }
}

/// One way to end a Turn, and where it leaves the train.
struct Step {
    dice: usize,
    end: usize,
    price: f64,
    speed: Face,
    extra: Extra,
}

/// All that a Turn might lay, from one space at one Speed.
struct Moves {
    steps: Vec<Step>,
    /// What each die costs by its face.
    faces: Grid,
}

pub struct Solver {
    terms: Terms,
    pub prices: &'static Prices,
    /// By [`Spot::page`], then by [`Spot::place`]. Zero is not yet known.
    known: Vec<Vec<f64>>,
    moves: Vec<Option<Rc<Moves>>>,
    runs: Vec<Option<Runs>>,
}

impl Spot {
    /// A Setback may lengthen the longest Track once.
    const LEFTS: usize = LONGEST + 10;
    const PLACES: usize = 6 * Self::LEFTS;
    const PAGES: usize = 2 * 4 * (PLANNED + 1) * (PLANNED + 1) * 7 * 7;

    fn page(self) -> usize {
        let spare = usize::from(self.jack) * 4 + self.boon.map_or(3, |colour| colour as usize);
        let spare =
            (spare * (PLANNED + 1) + self.deeds.min(PLANNED)) * (PLANNED + 1) + self.powers.min(PLANNED);
        (spare * 7 + self.structure.get() as usize) * 7 + (self.extra.get() - Extra::MIN.get()) as usize
    }

    fn place(self) -> usize {
        self.left.min(Self::LEFTS - 1) * 6 + self.speed.get() as usize - 1
    }

    pub fn spending(self, plan: Plan) -> Self {
        Self {
            powers: self.powers.saturating_sub(plan.power.into()),
            deeds: self.deeds.saturating_sub(plan.deed.into()),
            boon: self.boon.filter(|_| !plan.boon),
            extra: Extra::new(0),
            ..self
        }
    }

    fn roller(self) -> Roller {
        let damage = Structure::MAX.get() - self.structure.get();
        Roller {
            pool: (TABLES.base_pool - damage).max(1) + self.extra.get(),
            structure: self.structure,
            power: self.powers > 0,
            boon: self.boon,
            lengthens: false,
        }
    }
}

impl Solver {
    pub fn new(terms: Terms) -> Self {
        let (known, moves) = (vec![Vec::new(); Spot::PAGES], vec![None; Spot::PLACES]);
        let runs = std::iter::repeat_with(|| None).take(6 * POOLS).collect();
        Self { prices: terms.horizon.prices(), terms, known, moves, runs }
    }

    pub fn turns(&mut self, spot: Spot) -> f64 {
        if spot.left == 0 {
            return 0.0;
        }
        let (page, place) = (spot.page(), spot.place());
        match self.known[page].get(place) {
            Some(turns) if *turns != 0.0 => *turns,
            _ => {
                let turns = self.solve(spot);
                self.known[page].resize(Spot::PLACES, 0.0);
                self.known[page][place] = turns;
                turns
            }
        }
    }

    fn solve(&mut self, spot: Spot) -> f64 {
        let roller = spot.roller();
        let each = Plan::all(spot.speed, roller, self.has_deeds(spot)).map(|plan| {
            let spent = spot.spending(plan);
            match self.turn(spent, roller, plan) {
                (turns, again) if spent == spot => turns / (1.0 - again),
                (turns, again) => self.settled(spent, turns, again),
            }
        });
        each.fold(f64::MAX, f64::min)
    }

    fn has_deeds(&self, spot: Spot) -> bool {
        self.terms.deeds != DeedSupply::Counted || spot.deeds > 0
    }

    fn settled(&mut self, spent: Spot, turns: f64, again: f64) -> f64 {
        if again > 0.0 { turns + again * self.turns(spent) } else { turns }
    }

    /// The Turns to go, if this Engine rolls first and declares what is best.
    pub fn turns_from(&mut self, spot: Spot, roller: Roller) -> f64 {
        if spot.left == 0 {
            return 0.0;
        }
        let plans = Plan::all(spot.speed, roller, self.has_deeds(spot));
        plans.map(|plan| self.turns_with(spot.spending(plan), roller, plan)).fold(f64::MAX, f64::min)
    }

    /// The Turns to go, if this Engine rolls first with a plan that has been paid for.
    pub fn turns_with(&mut self, spent: Spot, roller: Roller, plan: Plan) -> f64 {
        let (turns, again) = self.turn(spent, roller, plan);
        self.settled(spent, turns, again)
    }

    /// The Turns to go once this Engine has faltered.
    pub fn turns_after_a_falter(&mut self, spot: Spot, roller: Roller) -> f64 {
        let (turns, again) = self.setback(spot, roller);
        self.settled(spot, turns, again)
    }

    /// The price of what some dice bring, and where they leave the train.
    pub fn laying(&self, spot: Spot, dice: usize, end: Face, pay: Pay) -> (f64, Spot) {
        let (left, speed) = (spot.left.saturating_sub(dice), Face::new(end.get() + pay.get(Good::Speed)));
        let extra = Extra::new(i32::from(dice >= self.terms.rules.triumph) + pay.get(Good::Dice));
        let carried = if left == 0 { extra.get() + i32::from(end == Face::MAX) } else { 0 };
        let price = self.prices.of(pay.without(Good::Dice).with(Good::Dice, carried));
        (price, Spot { left, speed, extra, ..spot })
    }

    fn moves(&mut self, spot: Spot) -> Rc<Moves> {
        if let Some(moves) = &self.moves[spot.place()] {
            return moves.clone();
        }
        let (mut moves, rules) = (Moves { steps: Vec::new(), faces: [[0.0; POOLS]; 7] }, &self.terms.rules);
        for dice in 1..=spot.left.min(POOLS - 1) {
            for face in (spot.speed.get()..=Face::MAX.get()).take(dice + 1).map(Face::new) {
                let (end, pay) =
                    (face.get() as usize, rules.pay_for_a_turn(spot.left, dice, spot.speed, face));
                let (price, Spot { speed, extra, .. }) = self.laying(spot, dice, face, pay);
                moves.steps.push(Step { dice, end, price, speed, extra });
                moves.faces[end][dice] = self.prices.of(rules.pay_for_a_die(spot.left + 1 - dice, face));
            }
        }
        self.moves[spot.place()].insert(Rc::new(moves)).clone()
    }

    /// The expected Turns over the ways that lead on, and the chance of being at `spent` again.
    fn turn(&mut self, spent: Spot, roller: Roller, plan: Plan) -> (f64, f64) {
        let rules = &self.terms.rules;
        if plan.boon && roller.boon == Some(Colour::Green) {
            let dice = vec![spent.speed; TABLES.dependable_dice.min(spent.left)];
            let pay = rules.pay(spent.left, spent.speed, &dice);
            let (price, after) = self.laying(spent, dice.len(), spent.speed, pay);
            return (1.0 + price + self.turns(after), 0.0);
        }
        let pool = roller.pool
            + rules.dice_at(spent.speed)
            + i32::from(plan.power) * rules.power_dice
            + i32::from(plan.deed) * rules.deed_dice(spent.speed)
            + i32::from(plan.boon) * TABLES.violent_dice;
        let (pool, moves) = (pool.clamp(1, POOLS as i32 - 1) as usize, self.moves(spent));
        let mut stops: Grid = [[f64::MAX; POOLS]; 7];
        for step in &moves.steps {
            if step.dice > pool {
                break;
            }
            let after = Spot { left: spent.left - step.dice, speed: step.speed, extra: step.extra, ..spent };
            stops[step.end][step.dice] = step.price + self.turns(after);
        }
        let (setback, again) = self.setback(spent, roller);
        let deed = match self.terms.deeds {
            DeedSupply::Scarce if plan.deed => self.prices.deed,
            DeedSupply::Plenty if plan.deed => self.prices.spare_deed,
            _ => 0.0,
        };
        let runs = self.runs[pool * 6 + spent.speed.get() as usize - 1].get_or_insert_with(|| {
            Runs::of(pool, spent.speed, self.terms.rules.read_all(&[1; 6], spent.speed))
        });
        (1.0 + deed + runs.least(&stops, &moves.faces) + runs.falter * setback, runs.falter * again)
    }

    /// As [`Self::turn`], for a falter.
    fn setback(&mut self, spot: Spot, roller: Roller) -> (f64, f64) {
        let (Terms { engines, derailing, .. }, rules) = (&self.terms, &self.terms.rules);
        let (engines, derailing, speed) = (*engines, *derailing, Face::new(spot.speed.get() - rules.slowing));
        let (mut turns, mut again) = (f64::from(rules.stall), 0.0);
        if roller.lengthens {
            let left = spot.left + TABLES.at(spot.speed).spaces.unsigned_abs() as usize;
            return (turns + self.turns(Spot { left, ..spot }), again);
        }
        for (rolled, chance) in damage_at(spot.speed) {
            let damage = self.terms.rules.damage(*rolled).min(roller.structure.get());
            if derailing && damage == roller.structure.get() {
                turns += chance * self.derailed(spot);
                continue;
            }
            turns += chance * self.prices.wear * f64::from(damage) / f64::from(engines);
            // A share that is not whole is rounded up or down by chance, which keeps its mean.
            let up = f64::from(damage % engines) / f64::from(engines);
            for (lost, share) in [(damage / engines, 1.0 - up), (damage / engines + 1, up)] {
                match (Spot { structure: Structure::new(spot.structure.get() - lost), speed, ..spot }) {
                    _ if share == 0.0 => {}
                    after if after == spot => again += chance * share,
                    after => turns += chance * share * self.turns(after),
                }
            }
        }
        (turns, again)
    }

    /// Only one jack is planned for, and nothing else is counted on afterwards.
    fn derailed(&mut self, spot: Spot) -> f64 {
        if !spot.jack {
            return self.prices.wreck + spot.left as f64;
        }
        let engines = self.terms.engines;
        let others = spot.structure.get() * (engines - 1);
        let structure = Structure::new((others + HOUSE.rerailed_structure + engines / 2) / engines);
        let after =
            Spot { speed: Face::MIN, structure, powers: 0, deeds: 0, boon: None, jack: false, ..spot };
        f64::from(HOUSE.derailing_turns) + self.prices.jack + self.turns(after)
    }
}

fn damage_at(speed: Face) -> &'static [(i32, f64)] {
    static ALL: LazyLock<Vec<Vec<(i32, f64)>>> = LazyLock::new(|| {
        let of = |speed| {
            let odds = TABLES.at(Face::new(speed)).damage.odds();
            odds.iter()
                .flat_map(|odds| odds.outcomes())
                .map(|(total, chance)| (total as i32, chance))
                .collect()
        };
        Face::RANGE.map(of).collect()
    });
    &ALL[speed.count() as usize - 1]
}
