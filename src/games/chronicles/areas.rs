//! Whom a spell or a blast catches on the map, and what a spell does to the ground.

use super::Chronicles;
use super::mapped::length;
use super::plans::{Moment, Plan};
use super::potential::School;
use super::spells::Spell;
use crate::engine::map::{self, Mapped};
use crate::engine::{Done, Play, Who, count, tell};
use crate::geometry::{CellSet, CoverGrade, Footprint, Template};

/// Who is affected, and how they stand to it.
pub struct Caught {
    pub all: Vec<Who>,
    /// Where it comes from: the middle of an area, or else its maker.
    pub origin: Option<Footprint>,
    /// None of them, unless it covers an area.
    pub cells: CellSet,
}

impl Chronicles {
    /// Everyone within a radius of a place, friends included.
    pub(super) fn burst(&self, centre: Footprint, metres: i32, play: &mut Play<'_>) -> Done<Caught> {
        let area = Template::Burst { centre, radius: length(metres) };
        let cells = area.cells(&self.maps.needed()?.ground, self.metric());
        Ok(Caught { all: map::catch(self, area, play)?, origin: Some(centre), cells })
    }

    /// Several targets that the GM has named outrank the map.
    pub(super) fn caught_by(
        &self,
        who: &Who,
        spell: &Spell,
        plan: &Plan,
        play: &mut Play<'_>,
    ) -> Done<Caught> {
        let named: Vec<Who> = plan.targets.iter().map(|id| self.roster.who(*id)).collect::<Done<_>>()?;
        let caster = map::footprint(self, who.id);
        let is_listed = named.len() > usize::from(plan.cell.is_none());
        Ok(match (self.place_of(plan)?, spell.radius()) {
            (Some(centre), Some(radius)) if is_listed => {
                let area = Template::Burst { centre, radius: length(radius) };
                Caught {
                    all: named,
                    origin: Some(centre),
                    cells: area.cells(&self.maps.needed()?.ground, self.metric()),
                }
            }
            (Some(centre), Some(radius)) => self.burst(centre, radius, play)?,
            (Some(cell), None) if named.is_empty() => Caught { origin: caster, ..self.burst(cell, 0, play)? },
            _ => Caught { all: named, origin: caster, cells: CellSet::new() },
        })
    }

    pub(super) fn cover_from(&self, origin: Option<Footprint>, target: &Who, moment: Moment) -> CoverGrade {
        let on_the_map = || {
            let (from, to) = (origin?, map::footprint(self, target.id)?);
            (!from.overlaps(to)).then_some(self.maps.current()?.ground.cover(from, to))
        };
        moment.cover.or_else(on_the_map).unwrap_or_default()
    }

    /// Fire sets fuel alight and charges off, and Water puts fire out.
    pub(super) fn touch_the_ground(&mut self, spell: &Spell, cells: CellSet, play: &mut Play<'_>) -> Done {
        let (changed, does) = match spell.school {
            _ if cells.is_empty() => return Ok(()),
            School::Fire if spell.is_hostile() => (self.ignite(&cells)?, "catches"),
            School::Water => (self.douse(&cells)?, "is put out"),
            _ => return Ok(()),
        };
        if changed > 0 {
            let cells = count(changed, "cell", "cells");
            play.cite(format_args!("fire {does}"));
            tell!(play, None, Result, Warn, "Fire {does} in {cells}", does, cells);
        }
        if spell.school == School::Fire { self.set_off_charges(cells, play) } else { Ok(()) }
    }
}
