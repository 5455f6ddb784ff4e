//! Tiles: one as a byte, and several together with the names of their letters.

use std::fmt::{self, Debug, Display};
use std::hash::{Hash, Hasher};
use std::sync::{Arc, LazyLock};

use smallvec::SmallVec;

use crate::lexicon::{Alphabet, Letter, LetterSet};

static PLAIN: LazyLock<Alphabet> = LazyLock::new(Alphabet::plain);

/// So many tiles need no memory of their own.
const INLINE: usize = 16;

/// A lettered tile, a blank on a rack, or a blank played as a letter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tile(pub(crate) u8);

impl Tile {
    pub const BLANK: Self = Self(0);
    const PLAYED_BLANK: u8 = 64;

    pub const fn of(letter: Letter) -> Self {
        Self(letter.index() as u8 + 1)
    }

    pub const fn blank_as(letter: Letter) -> Self {
        Self(Self::of(letter).0 | Self::PLAYED_BLANK)
    }

    pub const fn of_kind(kind: usize) -> Self {
        Self(kind as u8)
    }

    /// The tile as it was on the rack.
    pub const fn unplayed(self) -> Self {
        if self.0 < Self::PLAYED_BLANK { self } else { Self::BLANK }
    }

    pub const fn kind(self) -> usize {
        self.unplayed().0 as usize
    }

    pub const fn is_blank(self) -> bool {
        self.kind() == 0
    }

    /// The letter that it shows. A blank on a rack shows none that is in an alphabet.
    pub const fn letter(self) -> Letter {
        Letter::new(self.0.wrapping_sub(1) as usize % 64)
    }

    /// The letters that it can be when it is played.
    #[inline(always)]
    pub fn letters(self) -> LetterSet {
        if self.is_blank() { LetterSet::ALL } else { LetterSet::only(self.letter()) }
    }
}

/// A rack, a leave or the tiles of a word.
///
/// It displays as the protocol writes tiles: `?` is a blank on a rack, a lowercase letter is a blank
/// that has been played, and `[CH]` is one tile.
#[derive(Clone, derive_more::Debug)]
#[debug("Tiles({self})")]
pub struct Tiles {
    tiles: SmallVec<[Tile; INLINE]>,
    /// There is none for A to Z, which spares a long listing the counting of references.
    alphabet: Option<Arc<Alphabet>>,
}

impl Tiles {
    #[inline]
    pub(crate) fn new(tiles: &[Tile], alphabet: &Arc<Alphabet>) -> Self {
        invariant!(tiles.iter().all(|tile| tile.kind() <= alphabet.len()));
        Self::first_of(tiles, tiles.len(), alphabet)
    }

    /// The first `len` of some tiles. Enough of them are copied in one step, whatever `len` is.
    #[inline(always)]
    pub(crate) fn first_of(tiles: &[Tile], len: usize, alphabet: &Arc<Alphabet>) -> Self {
        let tiles = match tiles.first_chunk().filter(|_| len <= INLINE) {
            Some(&enough) => SmallVec::from_buf_and_len(enough, len),
            None => SmallVec::from_slice(&tiles[..len]),
        };
        Self { tiles, alphabet: (!alphabet.is_plain()).then(|| alphabet.clone()) }
    }

    fn alphabet(&self) -> &Alphabet {
        self.alphabet.as_deref().unwrap_or_else(|| &PLAIN)
    }

    /// Tiles with the letters A to Z.
    pub(crate) fn plain(letters: &[Letter]) -> Self {
        Self { tiles: letters.iter().copied().map(Tile::of).collect(), alphabet: None }
    }

    /// The tiles, unless they are those of a game with other letters.
    pub(crate) fn in_alphabet(&self, alphabet: &Arc<Alphabet>) -> Option<&[Tile]> {
        let is_same = self.alphabet.as_ref().map_or(alphabet.is_plain(), |own| own == alphabet);
        (self.is_empty() || is_same).then_some(&self.tiles)
    }

    /// Their letters, if they are from A to Z and none is a blank.
    pub(crate) fn plain_letters(&self) -> Option<Vec<Letter>> {
        let letter = |tile: &Tile| (!tile.is_blank()).then(|| tile.letter());
        let is_plain = self.is_empty() || self.alphabet.is_none();
        is_plain.then_some(&self.tiles)?.iter().map(letter).collect()
    }

    /// Does the work of `Display` without its indirection, on which a long listing would spend
    /// most of its time.
    pub(crate) fn write_to(&self, out: &mut impl fmt::Write) -> fmt::Result {
        self.labels().try_for_each(|label| match label.as_bytes() {
            &[byte] => out.write_char(char::from(byte % 128)),
            _ if label.chars().count() > 1 => write!(out, "[{label}]"),
            _ => out.write_str(label),
        })
    }

    /// How many tiles there are. `[CH]` counts once.
    pub fn len(&self) -> usize {
        self.tiles.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.tiles.is_empty()
    }

    /// Whether all of some other tiles are among these, each as often.
    pub(crate) fn contains(&self, other: &Self) -> bool {
        let count =
            |tiles: &Self, tile: &Tile| tiles.tiles.iter().filter(|&one| one == tile).count();
        other.tiles.iter().all(|tile| count(other, tile) <= count(self, tile))
    }

    /// How many of them are blanks.
    pub fn blanks(&self) -> usize {
        self.tiles.iter().filter(|tile| tile.is_blank()).count()
    }

    /// What each tile shows, without brackets: `A`, `CH`, `?`, or lowercase for a played blank.
    pub fn labels(&self) -> impl Iterator<Item = &str> {
        let alphabet = self.alphabet();
        self.tiles.iter().map(|&tile| match tile {
            Tile::BLANK => "?",
            _ if tile.is_blank() => alphabet.lower(tile.letter()),
            _ => alphabet.upper(tile.letter()),
        })
    }
}

/// The labels in a rack or a row of a board as text: each one sign, or several in brackets.
pub fn split_labels(text: &str) -> impl Iterator<Item = &str> {
    let mut is_open = false;
    text.split_inclusive(move |sign| {
        is_open = sign == '[' || is_open && sign != ']';
        !is_open
    })
}

impl Default for Tiles {
    fn default() -> Self {
        Self::plain(&[])
    }
}

impl PartialEq for Tiles {
    fn eq(&self, other: &Self) -> bool {
        self.tiles == other.tiles && (self.is_empty() || self.alphabet == other.alphabet)
    }
}

impl Eq for Tiles {}

impl Hash for Tiles {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.tiles.hash(state);
    }
}

impl Display for Tiles {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.write_to(f)
    }
}

impl serde::Serialize for Tiles {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
