//! Corrections, scenarios, secrets and exports, in every game.

mod conformance;
mod corrections;
mod dice;
mod lines;
mod markup;
mod scenarios;
mod secrets;

use strum::VariantArray;

use super::testing::TestCampaign;
use super::{Audience, Format};

impl TestCampaign {
    fn exports(&self, audience: Audience) -> Vec<String> {
        let story = self.0.story(audience, None).unwrap();
        Format::VARIANTS.iter().map(|format| story.written(*format)).collect()
    }

    /// The values that the form of a command offers first.
    fn offered(&self, verb: &str, key: &str) -> Vec<String> {
        let usage = self.0.usages().into_iter().find(|usage| usage.name == verb);
        let picks = usage.map(|usage| self.0.picks(usage, key, &Default::default()));
        picks.into_iter().flatten().map(|pick| pick.value).collect()
    }
}
