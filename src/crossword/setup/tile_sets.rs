//! Sets of tiles: those that ship, and those of another program's table.

use std::collections::BTreeMap;

use crate::crossword::TileSet;
use crate::crossword::tile_table::{TileTable, TilesError};
use crate::files;

pub const LANGUAGES: [&str; 7] =
    ["english", "catalan", "dutch", "french", "german", "polish", "spanish"];

impl TileSet {
    /// The tiles of a language other than English.
    pub fn of_language(name: &str) -> Option<Self> {
        let mut sets: BTreeMap<String, TileTable> =
            toml::from_str(include_str!("../data/languages.toml")).ok()?;
        Self::from_table(sets.remove(&name.to_ascii_lowercase())?).ok()
    }

    /// Rows of a label, perhaps its lowercase, its count and its value, as Macondo and MAGPIE have.
    pub fn from_csv(text: &str) -> Result<Self, TilesError> {
        let row = |fields: &[&str]| {
            let (label, rest) = fields.split_first()?;
            let mut numbers = rest
                .iter()
                .skip(usize::from(
                    rest.first()?.parse::<f64>().is_err() || rest[0].contains(char::is_alphabetic),
                ))
                .map(|field| field.strip_suffix(".0").unwrap_or(field).parse().ok());
            // A longer label is a heading or a total.
            let label = Some(label.trim_matches(['[', ']']))
                .filter(|label| label.chars().count() <= 3 && !label.eq_ignore_ascii_case("sum"))?;
            Some((label.to_owned(), (numbers.next()??, numbers.next()??)))
        };
        Self::from_rows(
            files::read_rows(text, "a tile, its count and its value", row)?
                .into_iter()
                .map(|row| row.1)
                .collect(),
        )
    }
}
