mod counted;
mod generate;
mod notation;
mod odds;
mod printed;
mod properties;
mod rolls;
mod showing;

use super::{Dice, Distribution, Expression};

fn dice(text: &str) -> Dice {
    text.parse().unwrap()
}

fn line(text: &str) -> Expression {
    text.parse().unwrap()
}

fn odds(text: &str) -> Distribution {
    dice(text).odds().unwrap()
}

/// Equal to twelve significant figures, however small.
#[track_caller]
fn assert_close(found: f64, expected: f64) {
    let close = (found - expected).abs() <= expected.abs() * 1e-12;
    assert!(close, "found {found:e}, expected {expected:e}");
}
