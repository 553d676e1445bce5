//! Which keys the GM is likeliest to want now. The footer has the first few, and the palette opens on them.

use super::PlayScreen;
use super::bindings::{Binding, Footer, KeyAction, bindings};
use crate::engine::command::Prominence;
use crate::engine::{Ordered, Stage, solo};
use crate::tui::input::Key;
use crate::tui::panes::footer::Hint;

/// By their words in the footer, likeliest first. A key that does not work now is passed over.
const A_FOES_TURN: &[&str] = &["foes", "propose", "move", "attack", "next", "damage", "cast"];
const A_HEROS_TURN: &[&str] = &["move", "attack", "next", "damage", "cast", "condition", "heal"];
const A_SOLO_TURN: &[&str] = &["propose", "move", "attack", "next", "cast", "edit"];
/// And all the time, in a game with no turns.
const BETWEEN_FIGHTS: &[&str] =
    &["check", "attack", "luck", "foe", "fight", "roll", "edit", "give", "scenes", "journal"];
const BEFORE_A_PARTY: &[&str] = &["builder", "add", "hero", "roll", "scenes", "journal"];
const ON_A_TRACK: &[&str] = &["advice", "roll", "say", "edit", "entries"];
const ON_A_ROUTE: &[&str] = &["propose", "edit", "say", "entries"];
/// They make a solo run count as assisted.
const THE_GMS_OWN: &[&str] = &["damage", "heal", "give"];

fn habits(screen: &PlayScreen, working: &[Binding]) -> &'static [&'static str] {
    let (campaign, view) = (screen.save.campaign(), &screen.view);
    let has = |word: &str| working.iter().any(|binding| binding.brief == word);
    match view.stage {
        _ if view.run.is_some() => ON_A_ROUTE,
        _ if view.party.is_empty() && view.active.is_none() => BEFORE_A_PARTY,
        Stage::Track(_) => ON_A_TRACK,
        _ if has("foes") => A_FOES_TURN,
        _ if solo::under_way(campaign.common()).is_some() => A_SOLO_TURN,
        _ if view.active.is_some() && has("next") => A_HEROS_TURN,
        Stage::Turns(_) => BETWEEN_FIGHTS,
    }
}

/// What answers the screen comes first. Then the commonest habits, what has just become
/// possible, and the other habits.
pub(super) fn likeliest_first(screen: &PlayScreen) -> Vec<Binding> {
    const COMMONEST: usize = 3;
    let is_solo = solo::under_way(screen.save.campaign().common()).is_some();
    let is_offered = |binding: &Binding| {
        binding.action.is_ok()
            && binding.footer != Footer::Never
            && binding.key != Key::Enter
            && !(is_solo && THE_GMS_OWN.contains(&binding.brief.as_str()))
    };
    let working: Vec<Binding> = bindings(screen).into_iter().filter(is_offered).collect();
    let habits = habits(screen, &working).iter().filter(|word| working.iter().any(|it| it.brief == **word));
    let habits: Vec<&str> = habits.copied().collect();
    let rank = |binding: &Binding| {
        let prominence = binding.usage.map_or(Prominence::Usual, |usage| usage.prominence);
        match (&binding.action, habits.iter().position(|word| *word == binding.brief)) {
            (Ok(KeyAction::Overrule | KeyAction::Toggle(_) | KeyAction::Take(_)), _) => (0, 0),
            (Ok(KeyAction::Zoom(_)), _) if screen.zoomed.is_some() => (0, 0),
            _ if binding.footer == Footer::Early => (0, 1),
            (_, Some(place)) if place < COMMONEST => (1, place),
            _ if binding.brief == "next" => (2, 0),
            (_, None) if prominence == Prominence::Early => (3, 0),
            (_, Some(place)) => (4, place),
            (_, None) => (5, prominence as usize),
        }
    };
    working.into_iter().ordered_by(rank).collect()
}

/// The few for the left of the footer, and those that always stand at its right.
pub fn hints(screen: &PlayScreen, width: u16) -> (Vec<Hint>, Vec<Hint>) {
    let few = if width < 108 { 4 } else { 5 };
    let hint = |binding: &Binding| (binding.name.clone(), binding.brief.clone());
    let is_arrows = |binding: &&Binding| binding.key == Key::Down;
    let (mut always, first): (Vec<_>, Vec<_>) =
        likeliest_first(screen).into_iter().partition(|binding| binding.footer == Footer::Always);
    always.sort_by_key(|binding| binding.usage.is_none());
    (
        first.iter().filter(|it| !is_arrows(it)).take(few).map(hint).collect(),
        always.iter().map(hint).collect(),
    )
}
