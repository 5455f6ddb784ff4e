//! Letters, sets of letters, and keys for their anagrams.

use std::ops::{Add, Sub};

use bytemuck::{Pod, Zeroable};
use derive_more::{BitAnd, BitAndAssign, BitOr, BitOrAssign};

use crate::{bits, random};

/// The most letters in an alphabet. With the blank, a game's tiles then fit a 64-bit set.
pub const MAX_LETTERS: usize = 63;

/// A place in an alphabet. It may be written with several characters, as the Spanish CH is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct Letter(u8);

impl Letter {
    pub const fn new(index: usize) -> Self {
        Self(index as u8)
    }

    /// Always below 64, which spares tables of that size their bounds checks.
    pub const fn index(self) -> usize {
        self.0 as usize % 64
    }
}

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    Pod,
    Zeroable,
    BitAnd,
    BitAndAssign,
    BitOr,
    BitOrAssign,
)]
#[repr(transparent)]
pub struct LetterSet(pub u64);

impl LetterSet {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(u64::MAX);

    pub const fn only(letter: Letter) -> Self {
        Self(1 << letter.index())
    }

    pub const fn before(letter: Letter) -> Self {
        Self((1 << letter.index()) - 1)
    }

    /// This letter and all later ones.
    pub const fn onward(letter: Letter) -> Self {
        Self(u64::MAX << letter.index())
    }

    pub const fn after(letter: Letter) -> Self {
        Self(Self::onward(letter).0 << 1)
    }

    pub const fn contains(self, letter: Letter) -> bool {
        self.0 >> letter.index() & 1 == 1
    }

    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub const fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn insert(&mut self, letter: Letter) {
        *self |= Self::only(letter);
    }

    pub fn iter(self) -> impl Iterator<Item = Letter> {
        bits::ones(self.0).map(Letter::new)
    }
}

impl FromIterator<Letter> for LetterSet {
    fn from_iter<I: IntoIterator<Item = Letter>>(letters: I) -> Self {
        letters.into_iter().fold(Self::NONE, |set, letter| set | Self::only(letter))
    }
}

/// Stands for some letters in any order: the sum of a random number for each.
///
/// Joining rack tiles to board tiles is then one addition. The lowest bits count the letters,
/// and two different sets of one length share a key with a chance of 2⁻⁵⁹.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable)]
#[repr(transparent)]
pub struct AnagramKey(pub u64);

impl AnagramKey {
    pub const LENGTHS: usize = 32;

    /// How many letters it stands for, modulo `LENGTHS`.
    #[inline(always)]
    pub fn length(self) -> usize {
        self.0 as usize % Self::LENGTHS
    }

    pub fn of(letters: &[Letter]) -> Self {
        letters.iter().fold(Self(0), |key, &letter| key + letter)
    }
}

impl From<Letter> for AnagramKey {
    #[inline]
    fn from(letter: Letter) -> Self {
        static KEYS: [u64; 64] = {
            let (mut keys, mut index) = ([0; 64], 0);
            while index < 64 {
                keys[index] = random::mix(random::mix(index as u64))
                    .wrapping_mul(AnagramKey::LENGTHS as u64)
                    + 1;
                index += 1;
            }
            keys
        };
        Self(KEYS[letter.index()])
    }
}

impl<T: Into<AnagramKey>> Add<T> for AnagramKey {
    type Output = Self;
    fn add(self, other: T) -> Self {
        Self(self.0.wrapping_add(other.into().0))
    }
}

impl<T: Into<AnagramKey>> Sub<T> for AnagramKey {
    type Output = Self;
    fn sub(self, other: T) -> Self {
        Self(self.0.wrapping_sub(other.into().0))
    }
}
