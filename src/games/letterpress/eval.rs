//! What a position is worth to the mover, in hundredths of about a square.

use std::ops::Add;

use super::position::Ownership;
use super::squares::{SIDE, SQUARES, Squares, Sums};
use super::vocabulary::Vocabulary;

pub const POINT: i32 = 100;
/// The worth of a win, less a little for each word played, so that the sooner is the better.
const WIN: i32 = 1000 * POINT;
/// Every win is worth more than this, and no undecided position is.
pub const DECIDED: i32 = WIN / 2;

/// The value of a game that ended with this lead after so many words.
pub fn result(lead: i32, words: usize) -> i32 {
    lead.signum() * (WIN - POINT * words.min(400) as i32) + lead
}

/// A worth on an empty grid, and on a full one. In between it is a mix of the two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tapered(pub i32, pub i32);

impl Add for Tapered {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

/// For a square that is owned, more if it is defended, and more if its defenders are. Each row has
/// the worth in the middle, on a side and in a corner, and what a letter that every word has adds.
/// The last number is for being on turn.
pub type Weights = [Tapered; 13];

/// Lettercrush's: 1 for a square, and 2 if it is defended.
pub const COUNTING: Weights = {
    let (one, nil) = (Tapered(POINT, POINT), Tapered(0, 0));
    [one, one, one, nil, one, one, one, nil, nil, nil, nil, nil, nil]
};

/// Fitted to self-play by `training.rs`.
#[rustfmt::skip]
pub const FITTED: Weights = COUNTING;

#[derive(Clone)]
pub struct Evaluation {
    layers: [Sums<Tapered>; 3],
    tempo: Tapered,
}

impl Evaluation {
    pub fn new(vocabulary: &Vocabulary, weights: &Weights) -> Self {
        // How often the longer words need a letter, shared among its squares, in percent.
        let long = &vocabulary.slots[..vocabulary.len().div_ceil(4)];
        let mut demand = [0; SQUARES];
        for group in &vocabulary.groups {
            let uses: usize = long.iter().map(|&slots| group.count(slots)).sum();
            let percent = 100 * uses / (long.len() * group.squares.len()).max(1);
            group.squares.iter().for_each(|square| demand[square] = percent as i32);
        }
        let layer = |layer: usize| {
            let (row, on_edge) =
                (&weights[4 * layer..], |at: usize| usize::from(at == 0 || at == SIDE - 1));
            Sums::new(&std::array::from_fn(|square| {
                let share = |weight: i32| weight * demand[square] / 100;
                row[on_edge(square / SIDE) + on_edge(square % SIDE)]
                    + Tapered(share(row[3].0), share(row[3].1))
            }))
        };
        Self { layers: std::array::from_fn(layer), tempo: weights[12] }
    }

    #[inline]
    fn holding(&self, owned: Squares) -> Tapered {
        let ([plain, defended, deep], safe) = (&self.layers, owned.defended());
        plain.of(owned.0) + defended.of(safe.0) + deep.of(safe.defended().0)
    }

    #[inline]
    pub fn of(&self, ownership: Ownership) -> i32 {
        let (mine, theirs) =
            (self.holding(ownership.mine) + self.tempo, self.holding(ownership.theirs));
        let (open, all) = (ownership.unowned().len() as i32, SQUARES as i32);
        ((mine.0 - theirs.0) * open + (mine.1 - theirs.1) * (all - open)) / all
    }
}
