//! The tiles of Backwords, and what words score.

use std::ops::{Add, Sub};

use crate::lexicon::plain::LETTERS;
use crate::lexicon::{Letter, LetterSet};

pub const MAX_RACK: usize = 9;
pub const SHORTEST_WORD: usize = 3;

const VALUES: [u8; LETTERS] =
    [1, 3, 3, 2, 1, 4, 2, 4, 1, 8, 5, 1, 3, 1, 1, 3, 10, 1, 1, 1, 1, 4, 4, 8, 4, 10];
const COUNTS: [u8; LETTERS] =
    [9, 2, 2, 4, 12, 2, 3, 2, 9, 1, 1, 4, 2, 6, 8, 2, 1, 6, 4, 6, 4, 2, 2, 1, 2, 1];

/// The whole set and the size of the rack. Only tests have others than the default.
#[derive(Clone, Copy)]
pub struct Rules {
    pub tiles: Tiles,
    pub rack: usize,
}

impl Default for Rules {
    fn default() -> Self {
        let letters = (0..LETTERS)
            .flat_map(|index| std::iter::repeat_n(Letter::new(index), COUNTS[index].into()));
        Self { tiles: letters.fold(Tiles::default(), Tiles::with), rack: MAX_RACK }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Vowel,
    Consonant,
}

impl Kind {
    pub const BOTH: [Self; 2] = [Self::Vowel, Self::Consonant];

    pub const fn of(letter: Letter) -> Self {
        match b'A' + letter.index() as u8 {
            b'A' | b'E' | b'I' | b'O' | b'U' => Self::Vowel,
            _ => Self::Consonant,
        }
    }
}

/// What each letter of a word scores: its value, doubled for each letter before it.
pub fn points(word: &[Letter]) -> impl Iterator<Item = i32> {
    word.iter().enumerate().map(|(index, letter)| i32::from(VALUES[letter.index()]) << index)
}

/// So many of each letter, a byte for each. Eight are worked on at once, which is sound because
/// these are never more than the tiles of a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tiles([u64; 4]);

const EACH_BYTE: u64 = 0x0101_0101_0101_0101;

impl Tiles {
    const VOWELS: Self = {
        let (mut words, mut index) = ([0; 4], 0);
        while index < LETTERS {
            if matches!(Kind::of(Letter::new(index)), Kind::Vowel) {
                words[index / 8] |= 0xFF << (index % 8 * 8);
            }
            index += 1;
        }
        Self(words)
    };

    pub fn of(letters: &[Letter]) -> Self {
        letters.iter().fold(Self::default(), |tiles, &letter| tiles.with(letter))
    }

    #[inline]
    pub fn with(self, letter: Letter) -> Self {
        let word = letter.index() / 8;
        let one = 1 << (letter.index() % 8 * 8);
        self + Self(std::array::from_fn(|at| if at == word { one } else { 0 }))
    }

    #[inline]
    pub fn count(&self, letter: Letter) -> u8 {
        (self.0[letter.index() / 8 % 4] >> (letter.index() % 8 * 8)) as u8
    }

    /// The count of each letter.
    #[inline]
    pub fn bytes(self) -> [u8; 32] {
        bytemuck::cast(self.0.map(u64::to_le))
    }

    #[inline]
    pub fn len(&self) -> usize {
        (self.0.iter().sum::<u64>().wrapping_mul(EACH_BYTE) >> 56) as usize
    }

    /// Each letter that is here, with its count.
    #[inline]
    pub fn counts(self) -> impl Iterator<Item = (Letter, u8)> {
        let held = |word: u64| {
            ((word + 0x7F * EACH_BYTE) >> 7 & EACH_BYTE).wrapping_mul(0x0102_0408_1020_4080) >> 56
        };
        let letters = LetterSet(self.0.iter().rev().fold(0, |set, &word| set << 8 | held(word)));
        letters.iter().map(move |letter| (letter, self.count(letter)))
    }

    pub fn letters(self) -> Vec<Letter> {
        self.counts()
            .flat_map(|(letter, count)| std::iter::repeat_n(letter, count.into()))
            .collect()
    }

    #[inline]
    pub fn of_kind(self, kind: Kind) -> Self {
        let flip = if kind == Kind::Vowel { 0 } else { u64::MAX };
        Self(std::array::from_fn(|at| self.0[at] & (Self::VOWELS.0[at] ^ flip)))
    }

    /// The first of some letters that these tiles have too few of.
    pub fn lacking(mut self, letters: &[Letter]) -> Option<Letter> {
        letters.iter().copied().find(|&letter| {
            let is_lacking = self.count(letter) == 0;
            self = if is_lacking { self } else { self - Self::of(&[letter]) };
            is_lacking
        })
    }

    /// The letter of the tile at a place in alphabetical order.
    pub fn nth(self, place: usize) -> Letter {
        self.letters()[place]
    }
}

impl Add for Tiles {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self(std::array::from_fn(|at| self.0[at] + other.0[at]))
    }
}

/// Every tile that is taken must be there.
impl Sub for Tiles {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(std::array::from_fn(|at| self.0[at] - other.0[at]))
    }
}
