//! A table as a content file has it.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Row, Table, Totals};
use crate::dice::Dice;
use crate::engine::{Name, Prose, Titled, asset};

/// A plain list of rows, or `(dice: "2d6", rows: ["2-6 fog", "7-12 ash"])`.
#[derive(Clone, Debug)]
pub struct TableText(pub Table);

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename = "Table")]
struct InFull {
    #[serde(skip_serializing_if = "Option::is_none")]
    dice: Option<Dice>,
    #[serde(skip_serializing_if = "Prose::is_empty")]
    about: Prose,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    columns: Vec<Prose>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    secret: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    once: bool,
    rows: Vec<String>,
}

impl Serialize for TableText {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let list = self.0.as_list();
        if Table::of_list(&list) == (Table { source: None, ..self.0.clone() }) {
            return list.serialize(out);
        }
        let Table { dice, about, columns, secret, once, .. } = self.0.clone();
        InFull { dice, about, columns, secret, once, rows: self.0.lines() }.serialize(out)
    }
}

impl<'de> Deserialize<'de> for TableText {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(EitherForm).map(Self)
    }
}

struct EitherForm;

impl<'de> Visitor<'de> for EitherForm {
    type Value = Table;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("a list of rows in [ ], or (rows: [ ])")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, rows: A) -> Result<Table, A::Error> {
        Ok(Table::of_list(&Vec::deserialize(SeqAccessDeserializer::new(rows))?))
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<Table, A::Error> {
        let InFull { dice, about, columns, secret, once, rows } =
            InFull::deserialize(MapAccessDeserializer::new(fields))?;
        let mut table = Table { dice, about, secret, once, ..Table::default() };
        table.set_columns(columns);
        let row = |line: &String| {
            let no_range = || {
                A::Error::custom(format!("the row \"{line}\" must start with its range, such as 6 or 1-5"))
            };
            Totals::leading(line).map(|(on, text)| Row { on, cells: table.cells(text) }).ok_or_else(no_range)
        };
        let rows = rows.iter().map(row).collect::<Result<_, _>>()?;
        table.set_rows(rows);
        Ok(table)
    }
}

pub(super) fn read_built_in(text: &'static str) -> Titled<Table> {
    let mut all = Titled::default();
    asset::built_in::<BTreeMap<Name, TableText>>(text)
        .into_iter()
        .for_each(|(title, text)| all.insert(title, text.0));
    all
}
