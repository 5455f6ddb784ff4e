//! Sets of squares on the 5×5 grid.

use std::ops::{Add, Not};

use crate::bits;

pub const SIDE: usize = 5;
pub const SQUARES: usize = SIDE * SIDE;

/// A bit for each square, row by row from the top.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    derive_more::BitAnd,
    derive_more::BitOr,
    derive_more::BitXor,
)]
pub struct Squares(pub u32);

impl Squares {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self((1 << SQUARES) - 1);
    const TOP: u32 = 0b11111;
    const LEFT: u32 = 0b00001_00001_00001_00001_00001;

    pub const fn only(square: usize) -> Self {
        Self(1 << square)
    }

    pub const fn contains(self, square: usize) -> bool {
        self.0 >> square & 1 == 1
    }

    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn iter(self) -> impl Iterator<Item = usize> {
        bits::ones(self.0)
    }

    /// Those whose neighbours across and down are all in the set too.
    #[inline]
    pub const fn defended(self) -> Self {
        let above = self.0 << SIDE | Self::TOP;
        let below = self.0 >> SIDE | Self::TOP << (SQUARES - SIDE);
        let left = self.0 << 1 | Self::LEFT;
        let right = self.0 >> 1 | Self::LEFT << (SIDE - 1);
        Self(self.0 & above & below & left & right)
    }
}

impl FromIterator<usize> for Squares {
    fn from_iter<I: IntoIterator<Item = usize>>(squares: I) -> Self {
        squares.into_iter().fold(Self::NONE, |set, square| set | Self::only(square))
    }
}

impl Not for Squares {
    type Output = Self;
    fn not(self) -> Self {
        self ^ Self::ALL
    }
}

/// Adds up a term for each of 25 bits, in three look-ups.
#[derive(Clone)]
pub struct Sums<T>([T; 512], [T; 256], [T; 256]);

impl<T: Copy + Default + Add<Output = T>> Sums<T> {
    pub fn new(terms: &[T; SQUARES]) -> Self {
        fn table<T: Copy + Default + Add<Output = T>, const N: usize>(terms: &[T]) -> [T; N] {
            let mut sums = [T::default(); N];
            for (bit, &term) in terms.iter().enumerate() {
                let (without, with) = sums.split_at_mut(1 << bit);
                with.iter_mut().zip(without).for_each(|(with, without)| *with = *without + term);
            }
            sums
        }
        Self(table(&terms[..9]), table(&terms[9..17]), table(&terms[17..]))
    }

    #[inline]
    pub fn of(&self, bits: u32) -> T {
        let bits = bits as usize;
        self.0[bits % 512] + self.1[(bits >> 9) % 256] + self.2[(bits >> 17) % 256]
    }
}
