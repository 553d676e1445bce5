//! Which keys the GM is likeliest to want now. The footer has the first few, and the palette opens on them.

use super::bindings::{Binding, Footer, KeyAction, Purpose, bindings};
use super::{Own, PlayScreen};
use crate::engine::add::Add;
use crate::engine::bots::verbs::{AutoFoes, Propose};
use crate::engine::command::{Named, Prominence};
use crate::engine::fight::{Damage, GiveCondition, Heal, Next, StartFight};
use crate::engine::verbs::book::OpenBuilder;
use crate::engine::verbs::gear::Give;
use crate::engine::verbs::rolls::FreeRoll;
use crate::engine::verbs::story::Say;
use crate::engine::{AddFoe, AddHero, Reorder, Stage, solo};
use crate::tui::input::Key;
use crate::tui::overlays::map;
use crate::tui::panes::footer::Hint;

const fn of<C: Named>() -> Purpose {
    Purpose::Command(C::NAME)
}

// Each game that has one of these declares it for itself, so they have no one type.
const ADVICE: Purpose = Purpose::Command("advice");
const ATTACK: Purpose = Purpose::Command("attack");
const CAST: Purpose = Purpose::Command("cast");
const CHECK: Purpose = Purpose::Command("check");
const LUCK: Purpose = Purpose::Command("luck");
const MOVE: Purpose = Purpose::Command(map::MOVE);

const DAMAGE: Purpose = of::<Damage<()>>();
const EDIT: Purpose = Purpose::Own(Own::Edit);
const ENTRIES: Purpose = Purpose::Own(Own::Entries);
const JOURNAL: Purpose = Purpose::Own(Own::Journal);
const NEXT: Purpose = of::<Next>();
const ROLL: Purpose = of::<FreeRoll>();
const SCENES: Purpose = Purpose::Own(Own::Scenes);

/// Likeliest first. A key that does not work now is passed over.
const A_FOES_TURN: &[Purpose] = &[of::<AutoFoes>(), of::<Propose>(), MOVE, ATTACK, NEXT, DAMAGE, CAST];
const A_HEROS_TURN: &[Purpose] = &[MOVE, ATTACK, NEXT, DAMAGE, CAST, of::<GiveCondition>(), of::<Heal>()];
const A_SOLO_TURN: &[Purpose] = &[of::<Propose>(), MOVE, ATTACK, NEXT, CAST, EDIT];
/// And all the time, in a game with no turns.
const BETWEEN_FIGHTS: &[Purpose] =
    &[CHECK, ATTACK, LUCK, of::<AddFoe>(), of::<StartFight<()>>(), ROLL, EDIT, of::<Give>(), SCENES, JOURNAL];
const BEFORE_A_PARTY: &[Purpose] =
    &[of::<OpenBuilder>(), of::<Add<()>>(), of::<AddHero>(), ROLL, SCENES, JOURNAL];
const ON_A_TRACK: &[Purpose] = &[ADVICE, ROLL, of::<Say>(), EDIT, ENTRIES];
const ON_A_ROUTE: &[Purpose] = &[of::<Propose>(), EDIT, of::<Say>(), ENTRIES];
/// They make a solo run count as assisted.
const THE_GMS_OWN: &[Purpose] = &[DAMAGE, of::<Heal>(), of::<Give>()];

fn habits(screen: &PlayScreen, has: &dyn Fn(Purpose) -> bool) -> &'static [Purpose] {
    let (campaign, view) = (screen.save.campaign(), &screen.view);
    match view.stage {
        _ if view.run.is_some() => ON_A_ROUTE,
        _ if view.party.is_empty() && view.active.is_none() => BEFORE_A_PARTY,
        Stage::Track(_) => ON_A_TRACK,
        _ if has(of::<AutoFoes>()) => A_FOES_TURN,
        _ if solo::under_way(campaign.common()).is_some() => A_SOLO_TURN,
        _ if view.active.is_some() && has(NEXT) => A_HEROS_TURN,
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
            && !(is_solo && binding.purpose.is_some_and(|it| THE_GMS_OWN.contains(&it)))
    };
    let mut working = bindings(screen);
    working.retain(is_offered);
    let has = |purpose| working.iter().any(|binding| binding.purpose == Some(purpose));
    let habits: Vec<Purpose> = habits(screen, &has).iter().copied().filter(|habit| has(*habit)).collect();
    let rank = |binding: &Binding| {
        let prominence = binding.usage.map_or(Prominence::Usual, |usage| usage.prominence);
        match (&binding.action, habits.iter().position(|habit| Some(*habit) == binding.purpose)) {
            (Ok(KeyAction::Overrule | KeyAction::Toggle(_) | KeyAction::Take(_)), _) => (0, 0),
            (Ok(KeyAction::Zoom(_)), _) if screen.zoomed.is_some() => (0, 0),
            _ if binding.footer == Footer::Early => (0, 1),
            (_, Some(place)) if place < COMMONEST => (1, place),
            _ if binding.purpose == Some(NEXT) => (2, 0),
            (_, None) if prominence == Prominence::Early => (3, 0),
            (_, Some(place)) => (4, place),
            (_, None) => (5, prominence as usize),
        }
    };
    working.order_by_cached(rank);
    working
}

/// The few for the left of the footer, and those that always stand at its right.
pub fn hints(screen: &PlayScreen, width: u16) -> (Vec<Hint>, Vec<Hint>) {
    let few = if width < 108 { 4 } else { 5 };
    let hint = |binding: &Binding| (binding.name(), binding.brief.to_owned());
    let is_arrows = |binding: &&Binding| binding.key == Key::Down;
    let all = likeliest_first(screen);
    let (mut always, first): (Vec<_>, Vec<_>) =
        all.iter().partition(|binding| binding.footer == Footer::Always);
    always.sort_by_key(|binding| binding.usage.is_none());
    (
        first.into_iter().filter(|it| !is_arrows(it)).take(few).map(hint).collect(),
        always.into_iter().map(hint).collect(),
    )
}

#[cfg(test)]
mod tests {
    use strum::VariantArray;

    use super::*;
    use crate::campaign::{begin, testing::header};
    use crate::games::GameId;

    #[test]
    fn each_habit_that_goes_by_its_name_has_a_key_in_some_game() {
        let usages = GameId::VARIANTS.iter().flat_map(|game| begin(header(*game, 1)).usages());
        let keyed: Vec<_> =
            usages.filter(|it| it.key.is_some()).map(|it| Purpose::Command(it.name)).collect();
        for (place, habit) in [ADVICE, ATTACK, CAST, CHECK, LUCK, MOVE].iter().enumerate() {
            assert!(keyed.contains(habit), "no game has a key for habit {place}");
        }
    }
}
