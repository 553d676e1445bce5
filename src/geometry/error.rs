//! Why a place or a map was refused.

use super::{Cell, MAX_SIDE};

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum GeometryError {
    #[error("`{0}` is not a cell: write a column and a row, such as C4")]
    NotACell(String),
    #[error("`{0}` is not the edge of a cell: write one such as C4:north")]
    NotABorder(String),
    #[error("`{0}` is not a direction: write one such as north or sw")]
    NotADirection(String),
    #[error("{cell} is off the map, which ends at {last}")]
    OffTheMap { cell: Cell, last: Cell },
    #[error("a map is 1 to {MAX_SIDE} cells each way, and this is {width} by {height}")]
    Size { width: u64, height: u64 },
    #[error("row {row} of the picture is {found} long, and the first is {wanted}")]
    UnevenRow { row: usize, found: usize, wanted: usize },
    #[error("row {row} of the picture has `{symbol}` at place {column}, which is none of `{known}`")]
    UnknownSymbol { row: usize, column: usize, symbol: char, known: String },
    #[error("a spaced picture begins and ends with cells, so it has an odd number of rows and of columns")]
    NotSpaced,
    #[error("the recorded map cannot be read")]
    Unreadable,
    #[error("the recorded change does not fit the map")]
    Mismatch,
}
