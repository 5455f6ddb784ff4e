//! The set of tiles that a game is played with.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use unicode_normalization::UnicodeNormalization;
use xxhash_rust::xxh3::xxh3_64;

use super::{Pool, Rack};
pub use crate::common::Tile;
use crate::common::Tiles;
use crate::error::{Error, quoted};
use crate::lexicon::Alphabet;

/// How many kinds of tile there can be: the blank, and each letter.
pub const KINDS: usize = 64;

/// The vowels of the Latin, Greek and Cyrillic alphabets, without their accents.
const VOWELS: &str = "AEIOUÆØŒΑΕΗΙΟΥΩАЕИОУЫЭЮЯІЄ";

/// Which tiles a game has, how many, and what they score.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TileSet {
    pub alphabet: Arc<Alphabet>,
    pub all: Pool,
    pub values: [i32; KINDS],
}

/// Its letters are left out: a lexicon's fingerprint covers those.
impl Hash for TileSet {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.all, &self.values).hash(state);
    }
}

impl TileSet {
    pub fn kinds(&self) -> impl Iterator<Item = Tile> + use<> {
        (0..=self.alphabet.len()).map(Tile::of_kind)
    }

    #[inline]
    pub fn value(&self, tile: Tile) -> i32 {
        self.values[tile.kind()]
    }

    pub fn total(&self, tiles: &[Tile]) -> i32 {
        tiles.iter().map(|&tile| self.value(tile)).sum()
    }

    pub fn is_vowel(&self, tile: Tile) -> bool {
        let first = || self.alphabet.upper(tile.letter()).nfd().next();
        !tile.is_blank() && first().is_some_and(|c| VOWELS.contains(c))
    }

    /// Equal for sets of the same tiles.
    pub fn fingerprint(&self) -> u64 {
        let describe = |t| format!("{} {} {};", self.write(&[t]), self.all.count(t), self.value(t));
        xxh3_64(self.kinds().map(describe).collect::<String>().as_bytes())
    }

    /// Tiles as they are written: `?` for a blank, lowercase once it is played, and `[CH]`.
    pub fn write(&self, tiles: &[Tile]) -> String {
        self.named(tiles).to_string()
    }

    /// Tiles together with what their letters are called, for use outside this game's folder.
    pub fn named(&self, tiles: &[Tile]) -> Tiles {
        Tiles::new(tiles, &self.alphabet)
    }

    /// Undoes `named`, unless the tiles are those of a game with other letters.
    pub fn own<'t>(&self, tiles: &'t Tiles) -> Option<&'t [Tile]> {
        tiles.in_alphabet(&self.alphabet)
    }

    /// The first tile of a word or a board row, where lowercase is a blank.
    pub fn read_played<'t>(&self, text: &'t str) -> Result<(Tile, &'t str), Error> {
        let (letter, rest) = self.alphabet.first_of_tiles(text).ok_or_else(|| no_tile(text))?;
        let label = text[..text.len() - rest.len()].trim_matches(['[', ']']);
        let is_blank = label == self.alphabet.lower(letter) && label != self.alphabet.upper(letter);
        Ok((if is_blank { Tile::blank_as(letter) } else { Tile::of(letter) }, rest))
    }

    pub fn read_rack(&self, text: &str, most: usize) -> Result<Rack, Error> {
        Ok(Rack::from(&self.read_tiles(text, most, "a rack")?[..]))
    }

    /// Up to the `most` tiles of some `holder`, in either case, with `?` or `*` for a blank.
    pub fn read_tiles(&self, whole: &str, most: usize, holder: &str) -> Result<Vec<Tile>, Error> {
        let spelt = self.alphabet.respell(whole);
        let (mut tiles, mut text) = (Vec::new(), &*spelt);
        while !text.is_empty() {
            let lettered =
                || self.alphabet.first_of_tiles(text).map(|(l, rest)| (Tile::of(l), rest));
            let blank = text.strip_prefix(['?', '*']).map(|rest| (Tile::BLANK, rest));
            let (tile, rest) = blank.or_else(lettered).ok_or_else(|| no_tile(text))?;
            if tiles.len() == most {
                bail!(BadMove, "{} is more than the {most} tiles of {holder}", quoted(whole));
            }
            tiles.push(tile);
            text = rest;
        }
        Ok(tiles)
    }
}

fn no_tile(text: &str) -> Error {
    let bracketed = text.starts_with('[').then(|| text.split_inclusive(']').next()).flatten();
    let first: String = text.chars().take(1).collect();
    let tile = quoted(bracketed.unwrap_or(&first));
    refusal!(BadMove, "{tile} is not a tile of this game")
}
