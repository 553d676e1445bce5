//! Which drawing a Problem gets.

use strum::VariantArray;

use crate::engine::Obstacle;

fn words(obstacle: Obstacle) -> &'static str {
    match obstacle {
        Obstacle::Demon => {
            "prince demon devil beast duke king angel throne inspector scrapman hound dragon cadre"
        }
        Obstacle::Horde => {
            "horde spearhead legion army horsemen swarm pack queue march dead damned funeral hearse eye"
        }
        Obstacle::Gate => {
            "gate bastion citadel wall barrier vault court bridge viaduct office tower brick door castle"
        }
        Obstacle::Lava => {
            "lava molten fire flame slag foundry furnace firing scalding volcano stokehold boiling"
        }
        Obstacle::Flood => "flood ford tide river water wave causeway fall leviathan lake wet drake",
        Obstacle::Thorns => "forest thorn palisade thicket tree wood root signal lever spine",
        Obstacle::Storm => "storm smoke rain cloud wind drift din thunder whistle",
        Obstacle::Ice => "ice glacier crevasse frozen frost snow slide mirror silence",
        Obstacle::Maw => "void chasm pit abyss tunnel gullet cough worm coil teeth maw mouth",
        Obstacle::Engine => "engine train express runaway collision mail rod spoke wheel",
    }
}

/// By the first word of its title that calls for one, and otherwise always the same for that title.
pub fn of(title: &str) -> Obstacle {
    let title = title.to_lowercase();
    let named = |word: &str| {
        let is_it = |known: &str| known == word || word.strip_suffix('s') == Some(known);
        Obstacle::VARIANTS.iter().copied().find(|obstacle| words(*obstacle).split(' ').any(is_it))
    };
    // "The Prince's Vault" is a vault.
    let mut all = title.split(|letter: char| !letter.is_alphabetic() && letter != '\'');
    all.find_map(named).unwrap_or_else(|| {
        Obstacle::VARIANTS[title.bytes().map(usize::from).sum::<usize>() % Obstacle::VARIANTS.len()]
    })
}
