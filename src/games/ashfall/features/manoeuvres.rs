//! What anyone can do without a feature for it.

use std::sync::LazyLock;

use super::frame::Usable;
use super::standing::{Origin, Via};
use crate::engine::Name;
use crate::games::ashfall::book::book_file;
use crate::games::ashfall::book::effect::{Effect, Feature};

pub static MANOEUVRES: LazyLock<Vec<(Name, Feature)>> = LazyLock::new(|| {
    let rows: Vec<(Name, Vec<Effect>)> = book_file!("manoeuvres.ron");
    rows.into_iter().map(|(name, effects)| (name, Feature::new(&effects))).collect()
});

pub fn manoeuvres() -> Vec<Usable> {
    let each = MANOEUVRES.iter().flat_map(|(name, feature)| {
        feature.effects().iter().filter_map(|effect| {
            let Effect::Use(act) = effect else { return None };
            let origin = Origin { name: name.clone(), feature: feature.clone(), via: Via::Own };
            Some(Usable { origin, act: act.clone(), is_trigger: false })
        })
    });
    each.collect()
}

/// One goes on a sheet when `trigger` first names it. Otherwise every shot would stop for a question.
pub fn reactions() -> impl Iterator<Item = &'static (Name, Feature)> {
    MANOEUVRES.iter().filter(|(_, feature)| !Effect::triggers(feature.effects()).is_empty())
}
