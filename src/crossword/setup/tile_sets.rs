//! Sets of tiles: from a rules file, from those that ship, or from another program's table.

use std::collections::BTreeMap;

use toml::Spanned;

use crate::crossword::rules::{MAX_TILES, within};
use crate::crossword::tile::KINDS;
use crate::crossword::{Pool, Tile, TileSet};
use crate::error::quoted;
use crate::files;
use crate::lexicon::Alphabet;

pub const LANGUAGES: [&str; 7] =
    ["english", "catalan", "dutch", "french", "german", "polish", "spanish"];

/// Each label's count and value, as TOML has them.
pub type TileTable = BTreeMap<String, Spanned<(u32, u32)>>;

impl TileSet {
    pub fn from_table(table: TileTable) -> Result<Self, String> {
        let mut rows: Vec<_> = table.into_iter().collect();
        rows.sort_by_key(|(_, numbers)| numbers.span().start);
        Self::from_rows(
            rows.into_iter().map(|(label, numbers)| (label, numbers.into_inner())).collect(),
        )
    }

    /// The tiles of a language other than English.
    pub fn of_language(name: &str) -> Option<Self> {
        let mut sets: BTreeMap<String, TileTable> =
            toml::from_str(include_str!("../data/languages.toml")).ok()?;
        Self::from_table(sets.remove(&name.to_ascii_lowercase())?).ok()
    }

    /// Rows of a label, perhaps its lowercase, its count and its value, as Macondo and MAGPIE have.
    pub fn from_csv(text: &str) -> Result<Self, String> {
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

    fn from_rows(rows: Vec<(String, (u32, u32))>) -> Result<Self, String> {
        let capitals = |label: &String| {
            if label.chars().any(char::is_uppercase) {
                label.clone()
            } else {
                label.chars().map(capital).collect()
            }
        };
        let alphabet = Alphabet::new(
            rows.iter().map(|row| &row.0).filter(|&label| label != "?").map(capitals),
        )?;
        if rows.len() > alphabet.len() + 1 {
            return Err("the blank is given twice".into());
        }
        let (mut all, mut values) = (Pool::default(), [0; KINDS]);
        for (label, (count, value)) in &rows {
            let letter =
                alphabet.letters().find(|&letter| alphabet.upper(letter) == capitals(label));
            let tile = letter.map_or(Tile::BLANK, Tile::of);
            all.add(
                tile,
                within(&format!("the count of {}", quoted(label)), *count, 0..=MAX_TILES)? as u16,
            );
            values[tile.kind()] =
                within(&format!("the value of {}", quoted(label)), *value, 0..=1000)? as i32;
        }
        Ok(Self { alphabet: alphabet.into(), all, values })
    }
}

/// A letter whose capital is two letters, as that of ß is, stays as it is.
fn capital(letter: char) -> char {
    let mut capitals = letter.to_uppercase();
    if capitals.len() == 1 { capitals.next().unwrap_or(letter) } else { letter }
}
