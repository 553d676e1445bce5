//! A character's sheet as plain data, for the screen and the exports.

use crate::engine::{Done, Field, Game, Id, Name, Reading, Rich, Who};

#[derive(Clone, Debug)]
pub struct Sheet {
    pub who: Who,
    pub conditions: Vec<Name>,
    pub lines: Vec<Rich>,
    pub fields: Vec<SheetField>,
}

#[derive(Clone, Debug)]
pub struct SheetField {
    pub name: &'static str,
    pub help: &'static str,
    pub value: Reading,
    pub options: &'static [String],
    pub settable: bool,
    pub explained: bool,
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
            help: field.help,
            value: (field.get)(game, id).unwrap_or(Reading::Nothing),
            options: &field.options,
            settable: field.set.is_some(),
            explained: field.why.is_some(),
        };
        let fields = G::commands().fields.iter().filter(|field| field.is_listed_for(character));
        Ok(Self {
            who: character.who(),
            conditions: character.conditions.iter().map(|held| held.name.clone()).collect(),
            lines: game.sheet_lines(character),
            fields: fields.map(field).collect(),
        })
    }
}
