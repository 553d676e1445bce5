//! Rolling a dice sum with faces that the caller supplies.

use std::cmp::Reverse;
use std::fmt;

use itertools::Itertools;
use smallvec::SmallVec;

use super::limits;
use super::pool::{Die, Keep, Pool, Reroll};
use super::tree::{Dice, Digits, Node, Operator, Style};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RollError<E> {
    /// The caller could not supply a face.
    #[error("{0}")]
    Face(E),
    #[error(transparent)]
    Fault(#[from] Fault),
}

/// Why an expression has no total.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("the roll divides by zero; use a divisor that cannot be 0")]
    DivisionByZero,
    #[error("the total is too large to hold; use smaller numbers")]
    Overflow,
    #[error(
        "rerolls and explosions went past {} dice; reroll fewer faces or roll fewer dice",
        limits::THROWS
    )]
    ExplosionLimit,
    #[error("a roll takes at most {} dice, each of 1 to {} sides", limits::DICE, limits::SIDES)]
    Size,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Fate {
    Kept,
    Dropped,
    Rerolled,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Throw {
    face: i32,
    /// Which group of dice it belongs to, counting from the left.
    pool: u32,
    fate: Fate,
    is_reroll: bool,
}

/// One die of a finished roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fallen {
    pub sides: u32,
    pub face: i32,
    /// It was neither dropped nor rerolled.
    pub is_kept: bool,
    /// 1, 0 or -1, where successes are counted.
    pub successes: Option<i64>,
}

/// A finished roll: every die and the total.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rolled {
    dice: Dice,
    throws: Vec<Throw>,
    total: i64,
}

impl Rolled {
    pub fn total(&self) -> i64 {
        self.total
    }

    /// Every face in the order it was asked for, so feeding them back repeats the roll.
    pub fn faces(&self) -> Vec<i32> {
        self.throws.iter().map(|throw| throw.face).collect()
    }

    /// Every die, in the order of [`Self::faces`].
    pub fn fallen(&self) -> Vec<Fallen> {
        let (mut fallen, mut groups) = (Vec::new(), self.throws.chunk_by(|one, next| one.pool == next.pool));
        self.dice.0.each_pool(&mut |pool| {
            let own = (pool.count > 0).then(|| groups.next()).flatten().unwrap_or_default();
            fallen.extend(own.iter().map(|throw| Fallen {
                sides: pool.die.sides(),
                face: throw.face,
                is_kept: throw.fate == Fate::Kept,
                successes: pool.tally.map(|_| pool.score(throw.face)),
            }));
        });
        fallen
    }

    /// The dice as they fell, and the arithmetic: `[2 4] + 1`.
    pub fn working(&self) -> String {
        self.dice.0.written(&mut AsFallen { throws: self.throws.iter(), pool: 0 })
    }
}

impl Dice {
    /// Asks `face` for each die: terms from left to right, and in each term the first dice,
    /// then one more for each reroll or explosion in the order that they fell.
    pub fn roll<E>(&self, face: &mut impl FnMut(Die) -> Result<i32, E>) -> Result<Rolled, RollError<E>> {
        let mut roller = Roller { throws: SmallVec::with_capacity(self.checked_size()?), face, pool: 0 };
        let total = roller.total(&self.0)?;
        Ok(Rolled { dice: self.clone(), throws: roller.throws.into_vec(), total })
    }

    /// The same roll, for someone who will not look at the dice.
    pub fn total<E>(&self, face: &mut impl FnMut(Die) -> Result<i32, E>) -> Result<i64, RollError<E>> {
        let size = self.checked_size()?;
        let simple = match &self.0 {
            Node::Pool(pool) => Some((pool, 0)),
            Node::Binary(left, Operator::Add, right) => match (&**left, &**right) {
                (Node::Pool(pool), Node::Number(more)) => Some((pool, *more)),
                _ => None,
            },
            _ => None,
        };
        match simple {
            // Most rolls need no list of their dice.
            Some((
                &Pool { die, keep, reroll: None, explode: None, min: None, max: None, tally: None, .. },
                more,
            )) if size > 0 && keep.is_none_or(|keep| keep.kept(size) == 1) => {
                let mut total = i64::from(face(die).map_err(RollError::Face)?);
                for _ in 1..size {
                    let face = i64::from(face(die).map_err(RollError::Face)?);
                    total = match keep {
                        None => total + face,
                        Some(keep) if keep.favours_high() => total.max(face),
                        Some(_) => total.min(face),
                    };
                }
                Ok(Operator::Add.apply(total, more)?)
            }
            _ => Roller { throws: SmallVec::with_capacity(size), face, pool: 0 }.total(&self.0),
        }
    }

    /// The number of first dice. The constructors take any size, so the limits are checked here.
    #[inline]
    pub(super) fn checked_size(&self) -> Result<usize, Fault> {
        let (mut dice, mut sides_fit) = (0_u32, true);
        let mut count = |pool: &Pool| {
            dice = dice.saturating_add(pool.count);
            sides_fit &= (1..=limits::SIDES).contains(&pool.die.sides());
        };
        match &self.0 {
            Node::Pool(pool) => count(pool),
            node => node.each_pool(&mut count),
        }
        let fits = sides_fit && dice <= limits::DICE;
        fits.then_some(dice as usize).ok_or(Fault::Size)
    }
}

/// Most rolls have no more dice than this.
const FEW: usize = 12;

struct Roller<F> {
    face: F,
    throws: SmallVec<[Throw; FEW]>,
    pool: u32,
}

impl<E, F: FnMut(Die) -> Result<i32, E>> Roller<F> {
    fn total(&mut self, node: &Node) -> Result<i64, RollError<E>> {
        Ok(match node {
            Node::Number(number) => *number,
            Node::Pool(pool) => self.roll_pool(pool)?,
            Node::Digits(digits) => {
                let first = self.throws.len();
                self.roll_pool(&digits.pool())?;
                self.throws.iter().skip(first).fold(0, |number, throw| number * 10 + i64::from(throw.face))
            }
            Node::Rounded(left, rounding, right) => rounding.divide(self.total(left)?, self.total(right)?)?,
            Node::Among(totals, choice) => {
                let totals = totals.iter().map(|total| self.total(total).map(i128::from)).try_collect()?;
                i64::try_from(choice.keep().sum(totals)).or(Err(Fault::Overflow))?
            }
            Node::Negate(inner) => Operator::Subtract.apply(0, self.total(inner)?)?,
            Node::Binary(left, operator, right) => operator.apply(self.total(left)?, self.total(right)?)?,
        })
    }

    fn roll_pool(&mut self, pool: &Pool) -> Result<i64, RollError<E>> {
        let first = self.throws.len();
        for _ in 0..pool.count {
            self.throw(pool.die, false)?;
        }
        if pool.reroll.is_some() || pool.explode.is_some() {
            self.follow_up(pool, first)?;
        }
        self.pool += 1;
        let throws = self.throws.get_mut(first..).unwrap_or_default();
        if let Some(keep) = pool.keep {
            drop_dice(throws, keep);
        }
        let kept = throws.iter().filter(|throw| throw.fate == Fate::Kept);
        Ok(kept.map(|throw| pool.score(throw.face)).sum())
    }

    /// Throws the rerolls and explosions, which join the queue and may call for more.
    fn follow_up(&mut self, pool: &Pool, mut next: usize) -> Result<(), RollError<E>> {
        while let Some(throw) = self.throws.get_mut(next) {
            next += 1;
            let again = match pool.reroll {
                Some(Reroll::Once(test)) => !throw.is_reroll && test.passes(throw.face.into()),
                Some(Reroll::UntilClear(test)) => test.passes(throw.face.into()),
                None => false,
            };
            if again {
                throw.fate = Fate::Rerolled;
                self.throw(pool.die, true)?;
            } else if pool.explodes_on(throw.face) {
                self.throw(pool.die, false)?;
            }
        }
        Ok(())
    }

    fn throw(&mut self, die: Die, is_reroll: bool) -> Result<(), RollError<E>> {
        if self.throws.len() >= limits::THROWS {
            return Err(Fault::ExplosionLimit.into());
        }
        self.throws.push(Throw {
            face: (self.face)(die).map_err(RollError::Face)?,
            pool: self.pool,
            fate: Fate::Kept,
            is_reroll,
        });
        Ok(())
    }
}

/// Of equal dice, the later one is dropped.
fn drop_dice(throws: &mut [Throw], keep: Keep) {
    let on_table = throws.iter_mut().filter(|throw| throw.fate == Fate::Kept);
    let mut ranked: SmallVec<[_; FEW]> = on_table.collect();
    if keep.favours_high() {
        ranked.sort_by_key(|throw| Reverse(throw.face));
    } else {
        ranked.sort_by_key(|throw| throw.face);
    }
    let kept = keep.kept(ranked.len());
    for throw in ranked.into_iter().skip(kept) {
        throw.fate = Fate::Dropped;
    }
}

struct AsFallen<'a> {
    throws: std::slice::Iter<'a, Throw>,
    pool: u32,
}

impl Style for AsFallen<'_> {
    fn pool(&mut self, pool: &Pool, out: &mut String) {
        let own = (self.throws).take_while_ref(|throw| throw.pool == self.pool);
        let dice = own.map(|throw| marked(throw, pool)).join(" ");
        out.push_str(&format!("[{dice}]"));
        self.pool += 1;
    }

    fn digits(&mut self, digits: Digits, out: &mut String) {
        self.pool(&digits.pool(), out);
    }

    fn operator(operator: Operator, out: &mut String) {
        out.push_str(&format!(" {operator} "));
    }
}

fn marked(throw: &Throw, pool: &Pool) -> String {
    let mut die = throw.face.to_string();
    if throw.fate == Fate::Rerolled {
        return format!("({die}r)");
    }
    if pool.explodes_on(throw.face) {
        die.push('!');
    }
    let value = pool.clamped(throw.face);
    if value != i64::from(throw.face) {
        die += &format!("→{value}");
    }
    match (throw.fate, pool.tally.map(|_| pool.score(throw.face))) {
        (Fate::Dropped, _) => format!("({die})"),
        (_, Some(1)) => die + "*",
        (_, Some(-1)) => die + "f",
        _ => die,
    }
}

impl fmt::Display for Rolled {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Node::Number(number) = self.dice.0 {
            return write!(f, "{number}");
        }
        write!(f, "{} = {}", self.working(), self.total)
    }
}
