//! Readers of the formats that are no longer written. Each turns its entries into today's as they
//! are read, and no type of an older format is known outside its own folder.

pub mod v1;
