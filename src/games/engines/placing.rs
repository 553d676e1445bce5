//! Which dice fit on the Track.

use itertools::Itertools;

use crate::engine::{Bounded, Value};

/// The face of a d6, and so also a Speed.
pub type Face = Bounded<1, 6>;

/// One word of faces, which may be run together: `122` is `1 2 2`.
#[derive(Clone, Debug, PartialEq)]
pub struct Faces(pub Vec<Face>);

impl Faces {
    pub fn each(dice: &[Face]) -> impl Iterator<Item = Self> {
        dice.iter().map(|die| Self(vec![*die]))
    }
}

impl Value for Faces {
    fn read(word: &str) -> Result<Self, String> {
        let digits = word.chars().filter(|letter| *letter != ',').map(|digit| Face::read(&digit.to_string()));
        let faces = digits.collect::<Result<Vec<_>, _>>().ok().filter(|faces| !faces.is_empty());
        faces.map(Self).ok_or_else(|| format!("must be a number from 1 to 6, not \"{word}\""))
    }

    fn show(&self) -> String {
        self.0.iter().join("")
    }
}

/// One word of `place`.
#[derive(Clone, Debug, PartialEq)]
pub enum Laid {
    Most,
    These(Faces),
}

impl Value for Laid {
    fn read(word: &str) -> Result<Self, String> {
        if word.eq_ignore_ascii_case("max") { Ok(Self::Most) } else { Faces::read(word).map(Self::These) }
    }

    fn show(&self) -> String {
        match self {
            Self::Most => "max".to_owned(),
            Self::These(faces) => faces.show(),
        }
    }
}

/// How many of each face were rolled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Hand([usize; 6]);

/// Maintain Speed, or Gain Momentum.
pub fn follows(speed: Face, die: Face) -> bool {
    matches!(die.get() - speed.get(), 0 | 1)
}

pub fn shown(dice: &[Face]) -> String {
    dice.iter().join(" ")
}

impl Hand {
    pub fn of(dice: &[Face]) -> Self {
        let mut hand = Self::default();
        dice.iter().for_each(|die| hand.0[die.count() as usize - 1] += 1);
        hand
    }

    pub fn counted(counts: &[u32]) -> Self {
        Self(std::array::from_fn(|face| counts.get(face).map_or(0, |count| *count as usize)))
    }

    pub fn with(self, other: Self) -> Self {
        Self(std::array::from_fn(|face| self.0[face] + other.0[face]))
    }

    pub fn without(self, other: Self) -> Self {
        Self(std::array::from_fn(|face| self.0[face].saturating_sub(other.0[face])))
    }

    pub fn count(self, face: Face) -> usize {
        self.0[face.count() as usize - 1]
    }

    /// The first face of which `other` has more than this hand does.
    pub fn lacks(self, other: Self) -> Option<Face> {
        Face::RANGE.map(Face::new).find(|face| other.count(*face) > self.count(*face))
    }

    /// Every die that can be laid, lowest first. Cut short, it still ends at the lowest Speed.
    pub fn run(self, speed: Face) -> impl Iterator<Item = Face> {
        let (mut left, mut speed) = (self, speed);
        std::iter::from_fn(move || {
            speed = [speed, Face::new(speed.get() + 1)].into_iter().find(|face| left.count(*face) > 0)?;
            left.0[speed.count() as usize - 1] -= 1;
            Some(speed)
        })
    }

    /// One legal placement for each number of dice and final Speed, which is all that sets them
    /// apart. The fullest for each Speed come first, from the one that lays most.
    pub fn placements(self, speed: Face, spaces: usize) -> Vec<Placement> {
        let run = self.run(speed).collect_vec();
        let mut all = Vec::new();
        for end in run.iter().copied().dedup() {
            let mut dice = run.iter().copied().filter(|die| *die <= end).collect_vec();
            let most = dice.len().min(spaces);
            loop {
                if dice.len() <= spaces {
                    all.push(Placement { fullest: dice.len() == most, dice: dice.clone() });
                }
                // A die can be spared if it only Maintains Speed.
                let before = |index: usize| index.checked_sub(1).map_or(speed, |before| dice[before]);
                match (0..dice.len()).rfind(|index| dice[*index] == before(*index)) {
                    Some(spare) if dice.len() > 1 => drop(dice.remove(spare)),
                    _ => break,
                }
            }
        }
        in_order(all)
    }

    /// The same where it matters which die lies on which space: one for each thing that they might bring.
    pub fn placements_by<T: PartialEq>(
        self,
        speed: Face,
        spaces: usize,
        brings: impl Fn(&[Face]) -> T,
    ) -> Vec<Placement> {
        let (mut all, mut starts) = (Vec::new(), vec![Vec::new()]);
        for face in self.run(speed).dedup() {
            let longer = itertools::iproduct!(&starts, (1..=self.count(face)).rev())
                .map(|(start, count)| [start.as_slice(), &vec![face; count]].concat());
            starts = longer.filter(|dice| dice.len() <= spaces).collect();
            all.extend(starts.iter().map(|dice| (face, brings(dice), dice.clone())));
            // A run need not begin at the Speed.
            starts.extend((face == speed).then(Vec::new));
        }
        let mut placements = Vec::new();
        for (at, (end, brought, dice)) in all.iter().enumerate() {
            let mut alike =
                all.iter().enumerate().filter(|(_, other)| other.0 == *end && other.1 == *brought);
            if alike.clone().all(|(before, other)| before >= at || other.2.len() != dice.len()) {
                let fullest = alike.all(|(_, other)| other.2.len() <= dice.len());
                placements.push(Placement { dice: dice.clone(), fullest });
            }
        }
        in_order(placements)
    }
}

fn in_order(mut all: Vec<Placement>) -> Vec<Placement> {
    all.sort_by_key(|one| (!one.fullest, std::cmp::Reverse(one.dice.len()), one.dice.last().copied()));
    all
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Placement {
    pub dice: Vec<Face>,
    /// No placement that ends at this Speed, and brings the same, lays more.
    pub fullest: bool,
}
