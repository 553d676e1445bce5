//! The games. This is the only place that knows which there are.

mod ashfall;
mod chronicles;
mod embers;
mod engines;
mod orcs;

#[cfg(feature = "bench")]
pub use engines::bench::{DIFFERENCE, Descent, placements};

use crate::engine::{About, Game, words};

words! {
    pub enum GameId {
        Engines,
        Orcs,
        Chronicles,
        Embers,
        Ashfall,
    }
}

/// Work that is written once for any game.
pub trait WithGame {
    type Output;

    fn with<G: Game>(self) -> Self::Output;
}

impl GameId {
    pub fn dispatch<W: WithGame>(self, work: W) -> W::Output {
        match self {
            Self::Engines => work.with::<engines::Engines>(),
            Self::Orcs => work.with::<orcs::Orcs>(),
            Self::Chronicles => work.with::<chronicles::Chronicles>(),
            Self::Embers => work.with::<embers::Embers>(),
            Self::Ashfall => work.with::<ashfall::Ashfall>(),
        }
    }

    /// A short convention scenario of our own, as the text of a content file.
    pub fn scenario(self) -> &'static str {
        match self {
            Self::Engines => include_str!("../../assets/engines/scenario.ron"),
            Self::Orcs => include_str!("../../assets/orcs/scenario.ron"),
            Self::Chronicles => include_str!("../../assets/chronicles/scenario.ron"),
            Self::Embers => include_str!("../../assets/embers/scenario.ron"),
            Self::Ashfall => include_str!("../../assets/ashfall/scenario.ron"),
        }
    }

    /// See [`Game::BOOK_LIMITS`].
    pub fn book_limits(self) -> Option<&'static str> {
        struct Limits;
        impl WithGame for Limits {
            type Output = Option<&'static str>;

            fn with<G: Game>(self) -> Self::Output {
                G::BOOK_LIMITS
            }
        }
        self.dispatch(Limits)
    }

    pub fn about(self) -> About {
        struct Describe;
        impl WithGame for Describe {
            type Output = About;

            fn with<G: Game>(self) -> About {
                G::ABOUT
            }
        }
        self.dispatch(Describe)
    }
}
