//! Sums and series of probabilities that keep their precision at both ends.

/// The chance given to anything possible but rarer than this, so that it never rounds to zero.
/// One face's chance (1e-12 at least) times this is still a normal `f64`.
pub const TINY: f64 = 1e-290;

/// The chance of two possible things together.
pub fn both(a: f64, b: f64) -> f64 {
    (a * b).max(TINY)
}

/// A compensated (Kahan) sum: a million plain additions would drift by more than 1e-12.
#[derive(Clone, Copy, Default)]
pub struct Total {
    sum: f64,
    excess: f64,
}

impl Total {
    pub fn add(&mut self, term: f64) {
        let term = term - self.excess;
        let sum = self.sum + term;
        self.excess = (sum - self.sum) - term;
        self.sum = sum;
    }

    pub fn value(self) -> f64 {
        self.sum
    }
}

impl FromIterator<f64> for Total {
    fn from_iter<I: IntoIterator<Item = f64>>(terms: I) -> Self {
        let mut total = Self::default();
        terms.into_iter().for_each(|term| total.add(term));
        total
    }
}

/// Leaves each total once, in ascending order. Every chance is above zero.
pub fn merge(outcomes: &mut Vec<(i64, f64)>) {
    if outcomes.is_sorted_by(|a, b| a.0 < b.0) {
        return;
    }
    let (low, high) =
        outcomes.iter().fold((i64::MAX, i64::MIN), |(low, high), it| (low.min(it.0), high.max(it.0)));
    if high.abs_diff(low) < outcomes.len() as u64 {
        // They lie so close together that a slot for each is quicker than a sort.
        let mut slots = vec![Total::default(); high.abs_diff(low) as usize + 1];
        outcomes.drain(..).for_each(|(value, chance)| slots[value.abs_diff(low) as usize].add(chance));
        let all = (low..=high).zip(slots.into_iter().map(Total::value));
        return outcomes.extend(all.filter(|&(_, chance)| chance > 0.0));
    }
    outcomes.sort_by_key(|&(value, _)| value);
    let merged = outcomes.chunk_by(|a, b| a.0 == b.0).filter_map(|same| {
        let total: Total = same.iter().map(|&(_, chance)| chance).collect();
        Some((same.first()?.0, total.value()))
    });
    *outcomes = merged.collect();
}

/// A probability of `value × STEP^steps`. A series can start far below what an `f64` holds and
/// still climb to terms that matter.
#[derive(Clone, Copy)]
struct Wide {
    value: f64,
    steps: u32,
}

impl Wide {
    /// 2^-332, about 1e-100. Scaling by a power of two is exact.
    const STEP: f64 = f64::from_bits((1023 - 332) << 52);

    fn new(value: f64, steps: u32) -> Self {
        let (value, steps) = if value < Self::STEP {
            (value / Self::STEP, steps + 1)
        } else if steps > 0 && value >= 1.0 {
            (value * Self::STEP, steps - 1)
        } else {
            (value, steps)
        };
        Self { value, steps }
    }

    fn power(base: f64, exponent: usize) -> Self {
        let bits = (0..usize::BITS - exponent.leading_zeros()).rev();
        bits.fold(Self::new(1.0, 0), |half, bit| {
            let square = Self::new(half.value * half.value, half.steps * 2);
            if exponent >> bit & 1 == 1 { square.times(base) } else { square }
        })
    }

    fn times(self, factor: f64) -> Self {
        Self::new(self.value * factor, self.steps)
    }

    fn chance(self) -> f64 {
        match self.steps {
            0 => self.value,
            1 => self.value * Self::STEP,
            2 => both(self.value, Self::STEP * Self::STEP),
            _ => TINY,
        }
    }
}

/// The chance of 0, 1, 2… hits in `tries`, from the weights of a hit and a miss, both above zero.
pub fn binomial(tries: usize, hit: f64, miss: f64) -> impl Iterator<Item = f64> {
    let odds = hit / miss;
    let mut term = Wide::power(miss / (hit + miss), tries);
    (0..=tries).map(move |hits| {
        let chance = term.chance();
        term = term.times(odds * (tries - hits) as f64 / (hits + 1) as f64);
        chance
    })
}

/// How many hits come before a set number of misses: the negative binomial distribution.
#[derive(Clone, Copy)]
pub struct Streak {
    /// At least one.
    pub misses: usize,
    /// The weights of a hit, which is above zero, and of a miss.
    pub hit: f64,
    pub miss: f64,
}

impl Streak {
    /// Fills `chances` for 0 to `cap` hits, the last entry standing for `cap` or more.
    /// With no weight on a miss, the others are zero.
    pub fn capped(self, cap: usize, chances: &mut Vec<f64>) {
        chances.clear();
        if self.miss == 0.0 || cap == 0 {
            chances.resize(cap, 0.0);
            return chances.push(1.0);
        }
        let mut term = self.first();
        chances.extend((0..cap).map(|hits| {
            let chance = term.chance();
            term = term.times(self.ratio(hits));
            chance
        }));
        // Reaching the cap is `cap` or more hits in `tries`: a finite sum, with no subtraction.
        let (tries, odds) = (self.misses + cap - 1, self.hit / self.miss);
        term = term.times(1.0 + odds);
        let mut rest = 0.0;
        for hits in cap..=tries {
            rest += term.chance();
            term = term.times(odds * (tries - hits) as f64 / (hits + 1) as f64);
        }
        chances.push(rest);
    }

    /// The chances of 0, 1, 2… hits until all the rest come to less than `cut_off`.
    /// A miss must be possible.
    pub fn until(self, cut_off: f64) -> Vec<f64> {
        let (mut chances, mut term) = (Vec::new(), self.first());
        loop {
            let ratio = self.ratio(chances.len());
            chances.push(term.chance());
            term = term.times(ratio);
            // The ratio never rises, so a geometric series bounds the rest.
            if term.chance() < cut_off * (1.0 - ratio) {
                return chances;
            }
        }
    }

    fn first(self) -> Wide {
        Wide::power(self.miss / (self.hit + self.miss), self.misses)
    }

    fn ratio(self, hits: usize) -> f64 {
        self.hit / (self.hit + self.miss) * (self.misses + hits) as f64 / (hits + 1) as f64
    }
}
