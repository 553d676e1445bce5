//! How the forecast's bots fight.

use super::Orcs;
use super::orc::{Attribute, Orc};
use crate::engine::Character;
use crate::engine::bots::Order;
use crate::engine::fight::FightTactics;

impl FightTactics for Orcs {
    const TURN_SECONDS: u32 = 40;
    const TACTICS: &'static str = "The party attacks the weakest foe, and foes pick at random. All use \
        the weapons in hand and clear their jams, or cast fire if Arcane is at least their Brawn. Nobody \
        flees, gives aid or uses explosives.";

    fn ideas(&self, one: &Character<Orc>, target: &Character<Orc>) -> Vec<Order> {
        let orc = &one.sheet;
        let at_target = |verb| Order::new(verb).with("target", &target.name);
        if orc.base(Attribute::Arcane).is_some() && orc.base(Attribute::Arcane) >= orc.base(Attribute::Brawn)
        {
            return Vec::from_iter((!orc.spent.action).then(|| at_target("cast")));
        }
        let unarmed = orc.weapons().next().is_none() && !orc.spent.action;
        let ready = unarmed || orc.weapons().any(|(piece, _)| orc.is_ready(piece));
        let jam =
            orc.weapons().find(|(piece, weapon)| weapon.jam.is_some_and(|jam| orc.may_unjam(piece, jam)));
        let unjam = jam.map(|(piece, _)| Order::new("unjam").with("weapon", &piece.name));
        ready.then(|| at_target("attack")).into_iter().chain(unjam).collect()
    }
}
