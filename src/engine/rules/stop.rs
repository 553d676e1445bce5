//! Why a command did not finish. Whichever it is, nothing has changed.

use crate::engine::Ask;

pub type Done<T = ()> = Result<T, Stop>;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Stop {
    /// The line makes no sense here, and nobody can overrule that.
    #[error("{0}")]
    Nonsense(String),
    /// A rule of the game forbids it; the GM can `force` it.
    #[error("{0}")]
    Rule(String),
    /// Someone has real dice to roll first.
    #[error("{0}")]
    Needs(Box<Ask>),
    /// The entry could not be put on disk.
    #[error("{0}")]
    Unsaved(String),
}

/// For [`crate::engine::Verb::when`]: nonsense unless something is so.
pub fn only_if(holds: bool, otherwise: &str) -> Done {
    if holds { Ok(()) } else { Err(Stop::Nonsense(otherwise.to_owned())) }
}

impl Stop {
    /// Says where in some prepared content the refusal came.
    pub fn within(self, place: std::fmt::Arguments<'_>) -> Self {
        match self {
            Self::Nonsense(why) => Self::Nonsense(format!("{place}: {why}")),
            Self::Rule(why) => Self::Rule(format!("{place}: {why}")),
            other => other,
        }
    }
}

/// Returns from the function with a refusal that cannot be overruled.
macro_rules! refuse {
    ($($text:tt)+) => {
        return Err($crate::engine::Stop::Nonsense(format!($($text)+)))
    };
}
pub(crate) use refuse;
