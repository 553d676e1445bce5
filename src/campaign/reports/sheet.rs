//! A character's sheet as its fields and lines, for the exports and the search.

use crate::engine::{Done, Field, Game, Id, Name, Reading, Rich, Who};

#[derive(Clone, Debug)]
pub struct Sheet {
    pub who: Who,
    pub conditions: Vec<Name>,
    pub lines: Vec<Rich>,
    pub story_loot: Vec<(Name, i32)>,
    pub fields: Vec<SheetField>,
}

#[derive(Clone, Debug)]
pub struct SheetField {
    pub name: &'static str,
    pub value: Reading,
}

impl SheetField {
    pub(in crate::campaign) fn is_for_the_gm(&self) -> bool {
        matches!(self.name, "name" | "npc" | "hidden" | "benched")
    }
}

impl Sheet {
    pub(in crate::campaign) fn of<G: Game>(game: &G, id: Id) -> Done<Self> {
        let character = game.roster().get(id)?;
        let field = |field: &'static Field<G>| SheetField {
            name: field.name,
            value: (field.get)(game, id).unwrap_or(Reading::Nothing),
        };
        let fields = G::commands().fields.iter().filter(|field| field.is_listed_for(character));
        Ok(Self {
            who: character.who(),
            conditions: character.conditions.iter().map(|held| held.name.clone()).collect(),
            lines: game.sheet_lines(character).into_iter().chain(character.story_loot_line()).collect(),
            story_loot: character.story_loot().map(|(name, count)| (name.clone(), count)).collect(),
            fields: fields.map(field).collect(),
        })
    }
}
