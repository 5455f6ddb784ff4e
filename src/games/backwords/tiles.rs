//! The tiles of Backwords, and what words score.

use std::ops::{Add, Index, IndexMut, Sub};

use crate::lexicon::Letter;
use crate::lexicon::plain::LETTERS;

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
        Self { tiles: Tiles(COUNTS), rack: MAX_RACK }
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

    pub fn name(self) -> &'static str {
        if self == Self::Vowel { "vowel" } else { "consonant" }
    }
}

/// What each letter of a word scores: its value, doubled for each letter before it.
pub fn points(word: &[Letter]) -> impl Iterator<Item = i32> {
    word.iter().enumerate().map(|(index, letter)| i32::from(VALUES[letter.index()]) << index)
}

/// So many of each letter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tiles(pub [u8; LETTERS]);

impl Tiles {
    pub fn of(letters: &[Letter]) -> Self {
        letters.iter().fold(Self::default(), |tiles, &letter| tiles.with(letter))
    }

    pub fn with(mut self, letter: Letter) -> Self {
        self[letter] = self[letter].saturating_add(1);
        self
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|&count| usize::from(count)).sum()
    }

    /// Each letter that is here, with its count.
    pub fn counts(self) -> impl Iterator<Item = (Letter, u8)> + Clone {
        (0..LETTERS)
            .map(move |index| (Letter::new(index), self.0[index]))
            .filter(|&(_, count)| count > 0)
    }

    pub fn letters(self) -> Vec<Letter> {
        self.counts()
            .flat_map(|(letter, count)| std::iter::repeat_n(letter, count.into()))
            .collect()
    }

    pub fn of_kind(self, kind: Kind) -> Self {
        Self(std::array::from_fn(|index| {
            if Kind::of(Letter::new(index)) == kind { self.0[index] } else { 0 }
        }))
    }

    /// A letter of which there are more here than there.
    pub fn excess(self, there: Self) -> Option<Letter> {
        self.counts().find(|&(letter, count)| count > there[letter]).map(|(letter, _)| letter)
    }

    /// The letter of the tile at a place in alphabetical order.
    pub fn nth(self, place: usize) -> Letter {
        self.letters()[place]
    }
}

impl Index<Letter> for Tiles {
    type Output = u8;
    fn index(&self, letter: Letter) -> &u8 {
        &self.0[letter.index()]
    }
}

impl IndexMut<Letter> for Tiles {
    fn index_mut(&mut self, letter: Letter) -> &mut u8 {
        &mut self.0[letter.index()]
    }
}

impl Add for Tiles {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index].saturating_add(other.0[index])))
    }
}

impl Sub for Tiles {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index].saturating_sub(other.0[index])))
    }
}
