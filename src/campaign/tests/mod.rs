//! Corrections, scenarios, secrets and exports, in every game.

mod amounts;
mod audit;
mod auto;
mod conformance;
mod corrections;
mod dice;
mod growth;
mod hidden_arguments;
mod lines;
mod map;
mod map_exports;
mod map_scenes;
mod map_secrets;
mod markers;
mod markup;
mod references;
mod reverse;
mod scenarios;
mod secrets;
mod solo;
mod story;

use strum::VariantArray;

use super::testing::TestCampaign;
use crate::engine::verbs::campaign::Format;
use crate::engine::{Audience, Draft};

impl TestCampaign {
    pub fn exports(&self, audience: Audience) -> Vec<String> {
        let story = self.0.story(audience, None).unwrap();
        Format::VARIANTS.iter().map(|format| story.written(*format)).collect()
    }

    /// The values that the form of a command offers first.
    fn offered(&self, verb: &'static str) -> Vec<String> {
        self.0.picks(&Draft::blank(verb), 0).into_iter().map(|pick| pick.value).collect()
    }
}
