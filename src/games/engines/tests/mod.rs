mod advisor;
mod odds;
mod rulings;
mod simulation;
mod solo;

use crate::campaign::testing::TestCampaign;
use crate::games::GameId;

/// Red Ada, Blue Bo and Green Cy, on a Track of this length, after a script.
fn train(length: u32, script: &str) -> TestCampaign {
    let start =
        "add Ada type=steam colour=red\nadd Bo type=diesel colour=blue\nadd Cy type=electric colour=green";
    TestCampaign::after(GameId::Engines, &format!("{start}\nproblem Thorns length={length}\n{script}"))
}
