//! The first release's tactic, walk up and hit, which the player is measured against.

use super::Orcs;
use super::commands::{Attack, Cast, Unjam};
use super::orc::{Attribute, Orc};
use crate::engine::fight::tactics::PlainTactic;
use crate::engine::{Character, Runs, Sought};

impl PlainTactic for Orcs {
    fn ideas(&self, one: &Character<Orc>, target: &Character<Orc>) -> Vec<Box<dyn Runs<Self>>> {
        let (orc, by, target) = (&one.sheet, || Some(one.who()), target.who());
        if orc.base(Attribute::Arcane).is_some() && orc.base(Attribute::Arcane) >= orc.base(Attribute::Brawn)
        {
            return Vec::from_iter((!orc.spent.action).then(|| Box::new(Cast { target, by: by() }) as _));
        }
        let (mut is_armed, mut is_ready, mut jammed) = (false, false, None);
        for (piece, weapon) in orc.weapons() {
            (is_armed, is_ready) = (true, is_ready || orc.is_ready(piece));
            jammed = jammed.or(weapon.jam.filter(|jam| orc.may_unjam(piece, *jam)).map(|_| &piece.name));
        }
        let unjam = jammed.map(|name| Box::new(Unjam { weapon: Some(Sought::new(name)), by: by() }) as _);
        let can_attack = if is_armed { is_ready } else { !orc.spent.action };
        let attack = can_attack.then(|| Box::new(Attack { target, weapon: None, by: by() }) as _);
        attack.into_iter().chain(unjam).collect()
    }
}
