//! A set of tiles from rows of a label, a count and a value, however a file gave those.

use std::collections::BTreeMap;

use serde::{Serialize, Serializer};
use toml::Spanned;

use super::tile::KINDS;
use super::{Pool, Tile, TileSet};
use crate::error::quoted;
use crate::files::{self, Fault, OutOfRange, TableError, within};
use crate::lexicon::{Alphabet, AlphabetError};

/// The most tiles in a game.
pub const MAX_TILES: u32 = 2000;

/// Each label's count and value, as TOML has them.
pub type TileTable = BTreeMap<String, Spanned<(u32, u32)>>;

/// Why a table is not a set of tiles.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TilesError {
    #[error(transparent)]
    Table(#[from] TableError),
    #[error(transparent)]
    Alphabet(#[from] AlphabetError),
    #[error(transparent)]
    Range(#[from] OutOfRange),
    #[error("the blank is given twice")]
    TwoBlanks,
}

impl Fault for TilesError {
    fn line(&self) -> Option<usize> {
        if let Self::Table(error) = self { error.line() } else { None }
    }
}

impl Serialize for TileSet {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.rows())
    }
}

impl TileSet {
    /// What `from_rows` reads as these tiles.
    pub fn rows(&self) -> impl Iterator<Item = (String, (u32, u32))> {
        let letters = (1..=u8::MAX).map_while(|number| self.alphabet.numbered(number));
        [Tile::BLANK].into_iter().chain(letters.map(Tile::of)).map(|tile| {
            let label = self.named(&[tile]).labels().collect();
            (label, (self.all.count(tile) as u32, self.value(tile) as u32))
        })
    }

    /// The set without the letters that only a blank can be. Some sets that ship once lacked those,
    /// and what was fitted to them then still serves.
    pub fn without_absent(&self) -> Self {
        let rows = self.rows().filter(|(label, (count, _))| *count > 0 || label == "?");
        Self::from_rows(rows.collect()).unwrap_or_else(|_| self.clone())
    }

    pub fn from_table(table: TileTable) -> Result<Self, TilesError> {
        let mut rows: Vec<_> = table.into_iter().collect();
        rows.sort_by_key(|(_, numbers)| numbers.span().start);
        Self::from_rows(
            rows.into_iter().map(|(label, numbers)| (label, numbers.into_inner())).collect(),
        )
    }

    /// The order of the rows is that of the letters' numbers in other programs' files.
    pub fn from_rows(rows: Vec<(String, (u32, u32))>) -> Result<Self, TilesError> {
        let capitals = |label: &String| {
            let has_capital = label.chars().any(char::is_uppercase);
            files::compose(if has_capital {
                label.clone()
            } else {
                label.chars().map(capital).collect()
            })
        };
        let alphabet = Alphabet::new(
            rows.iter().map(|row| &row.0).filter(|&label| label != "?").map(capitals),
        )?;
        if rows.len() > alphabet.len() + 1 {
            return Err(TilesError::TwoBlanks);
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
