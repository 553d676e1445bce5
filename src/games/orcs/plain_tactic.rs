//! The first release's tactic, walk up and hit, which the player is measured against.

use super::Orcs;
use super::commands::{Attack, Cast, Unjam};
use super::orc::{Attribute, Orc};
use crate::engine::Character;
use crate::engine::fight::tactics::{Ideas, PlainTactic};

impl PlainTactic for Orcs {
    fn ideas(&self, one: &Character<Orc>, target: &Character<Orc>) -> Ideas<Self> {
        let (orc, by) = (&one.sheet, || Some(one.who()));
        let mut all = Ideas::new();
        if orc.base(Attribute::Arcane).is_some_and(|arcane| Some(arcane) >= orc.base(Attribute::Brawn)) {
            if !orc.spent.action {
                all.push(Box::new(Cast { target: target.who(), by: by() }));
            }
            return all;
        }
        let (mut is_armed, mut is_ready, mut jammed) = (false, false, None);
        for (piece, weapon) in orc.weapons() {
            (is_armed, is_ready) = (true, is_ready || orc.is_ready(piece));
            jammed = jammed.or(weapon.jam.filter(|jam| orc.may_unjam(piece, *jam)).map(|_| &piece.name));
        }
        if is_ready || !is_armed && !orc.spent.action {
            all.push(Box::new(Attack { target: target.who(), weapon: None, by: by() }));
        }
        if let Some(name) = jammed {
            all.push(Box::new(Unjam { weapon: Some(name.into()), by: by() }));
        }
        all
    }
}
