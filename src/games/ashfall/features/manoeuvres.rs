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

fn uses_in((name, feature): &(Name, Feature)) -> impl Iterator<Item = Usable> {
    feature.effects().iter().filter_map(|effect| {
        let Effect::Use(act) = effect else { return None };
        let origin = Origin { name: name.clone(), feature: feature.clone(), via: Via::Own };
        Some(Usable { origin, act: act.clone(), is_trigger: false })
    })
}

pub fn manoeuvres() -> &'static [Usable] {
    static USES: LazyLock<Vec<Usable>> = LazyLock::new(|| MANOEUVRES.iter().flat_map(uses_in).collect());
    &USES
}

pub(super) fn manoeuvre(name: &str) -> Option<&'static Usable> {
    manoeuvres().iter().find(|it| it.origin.name.as_str() == name)
}

/// One goes on a sheet when `trigger` first names it. Otherwise every shot would stop for a question.
pub fn reactions() -> impl Iterator<Item = &'static (Name, Feature)> {
    MANOEUVRES.iter().filter(|(_, feature)| !Effect::triggers(feature.effects()).is_empty())
}
