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
        let unarmed = orc.weapons().next().is_none() && !orc.spent.action;
        let ready = unarmed || orc.weapons().any(|(piece, _)| orc.is_ready(piece));
        let jam =
            orc.weapons().find(|(piece, weapon)| weapon.jam.is_some_and(|jam| orc.may_unjam(piece, jam)));
        let unjam =
            jam.map(|(piece, _)| Box::new(Unjam { weapon: Some(Sought::new(&piece.name)), by: by() }) as _);
        let attack = ready.then(|| Box::new(Attack { target, weapon: None, by: by() }) as _);
        attack.into_iter().chain(unjam).collect()
    }
}
