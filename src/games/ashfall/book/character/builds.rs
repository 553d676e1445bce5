//! The recommended builds, which `build` follows.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::engine::{Name, Prose};
use crate::games::ashfall::attributes::{Attribute, Skill};
use crate::games::ashfall::book::book_file;
use crate::games::ashfall::sheet::Chassis;

pub static BUILDS: LazyLock<Vec<Build>> = LazyLock::new(|| book_file!("builds.ron"));

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Build {
    pub name: Name,
    /// How it plays, in our words.
    pub pitch: Prose,
    pub chassis: Chassis,
    pub background: Name,
    pub kit: Name,
    /// Each list begins with what matters most.
    pub scores: Vec<Attribute>,
    pub skills: Vec<Skill>,
    pub takes: Vec<Name>,
    /// What it prefers where an entry asks for a choice.
    #[serde(default)]
    pub picks: BTreeMap<Name, Vec<Name>>,
}
