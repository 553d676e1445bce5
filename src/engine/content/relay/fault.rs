//! How a fault crosses between the two sides unchanged.

use std::fmt::Display;

use ron::Error;
use serde::de::{self, Expected, Unexpected};

use super::{Names, Read};

#[derive(Debug, thiserror::Error)]
pub(super) enum Fault {
    /// The reader's own, which waits in a [`Lent`].
    #[error("another kind of value belongs here")]
    Held,
    /// What one of our types refused.
    #[error("{0}")]
    Raised(Box<Error>),
}

impl Fault {
    fn raised(fault: Error) -> Self {
        Self::Raised(Box::new(fault))
    }

    /// Raises it again, as it would have been raised without the relay.
    fn again<E: de::Error>(self) -> E {
        let Self::Raised(fault) = self else { return E::custom(self) };
        match *fault {
            Error::InvalidValueForType { expected, found } => {
                E::invalid_value(Unexpected::Other(&found), &expected.as_str())
            }
            Error::ExpectedDifferentLength { expected, found } => {
                E::invalid_length(found, &expected.as_str())
            }
            Error::NoSuchEnumVariant { expected, found, .. } => E::unknown_variant(&found, expected),
            Error::NoSuchStructField { expected, found, .. } => E::unknown_field(&found, expected),
            Error::MissingStructField { field, .. } => E::missing_field(field),
            Error::DuplicateStructField { field, .. } => E::duplicate_field(field),
            message => E::custom(message),
        }
    }
}

impl de::Error for Fault {
    fn custom<T: Display>(message: T) -> Self {
        Self::raised(Error::custom(message))
    }

    fn invalid_type(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        Self::raised(Error::invalid_type(found, expected))
    }

    fn invalid_value(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        Self::raised(Error::invalid_value(found, expected))
    }

    fn invalid_length(found: usize, expected: &dyn Expected) -> Self {
        Self::raised(Error::invalid_length(found, expected))
    }

    fn unknown_variant(found: &str, expected: Names) -> Self {
        Self::raised(Error::unknown_variant(found, expected))
    }

    fn unknown_field(found: &str, expected: Names) -> Self {
        Self::raised(Error::unknown_field(found, expected))
    }

    fn missing_field(field: &'static str) -> Self {
        Self::raised(Error::missing_field(field))
    }

    fn duplicate_field(field: &'static str) -> Self {
        Self::raised(Error::duplicate_field(field))
    }
}

/// A part of the reader while a type uses it, with the fault that it has given, if any.
pub(super) struct Lent<P, E> {
    pub part: P,
    fault: Option<E>,
}

impl<P, E: de::Error> Lent<P, E> {
    pub fn new(part: P) -> Self {
        Self { part, fault: None }
    }

    pub fn hold<T>(&mut self, read: Result<T, E>) -> Read<T> {
        match read {
            Ok(value) => Ok(value),
            Err(fault) => {
                self.fault = Some(fault);
                Err(Fault::Held)
            }
        }
    }

    pub fn end<T>(&mut self, read: Read<T>) -> Result<T, E> {
        match read {
            Ok(value) => Ok(value),
            Err(Fault::Held) => Err(self.fault.take().unwrap_or_else(|| Fault::Held.again())),
            Err(raised) => Err(raised.again()),
        }
    }
}
