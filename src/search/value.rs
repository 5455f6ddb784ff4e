//! What a position is worth when luck has a say: a chance of winning, and spread.

use std::ops::{Add, Mul, Neg, Sub};

use smallvec::SmallVec;

/// What a point of spread is worth beside a whole win: enough to play a decided game well.
const UTILITY_PER_POINT: f64 = 0.0004;
/// No utility lies beyond this, which lets a chance node stop early.
pub(super) const MAX_UTILITY: f64 = 1.0;

/// What a position promises one player.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Value {
    /// The chance of winning less one half, so that the opponent's is its negative.
    pub edge: f64,
    /// The spread gained from the root to the end of the game.
    pub gain: f64,
}

impl Value {
    /// The best value that there is: a certain win by the widest margin that counts.
    pub const UTMOST: Self = Self { edge: 0.5, gain: (MAX_UTILITY - 0.5) / UTILITY_PER_POINT };

    pub fn new(winning_chance: f64, gain: f64) -> Self {
        let most = Self::UTMOST.gain;
        Self { edge: winning_chance - 0.5, gain: gain.clamp(-most, most) }
    }

    pub fn winning_chance(self) -> f64 {
        (self.edge + 0.5).clamp(0.0, 1.0)
    }

    /// The expected value over some draws.
    pub fn mean(draws: &ByDraw) -> Self {
        draws.iter().fold(Self::default(), |sum, &(value, chance)| sum + value * chance)
    }

    /// What the search maximises.
    pub fn utility(self) -> f64 {
        self.edge + UTILITY_PER_POINT * self.gain
    }
}

impl Add for Value {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self { edge: self.edge + other.edge, gain: self.gain + other.gain }
    }
}

impl Mul<f64> for Value {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        Self { edge: self.edge * factor, gain: self.gain * factor }
    }
}

impl Neg for Value {
    type Output = Self;
    fn neg(self) -> Self {
        self * -1.0
    }
}

impl Sub for Value {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

/// The mover's value after each draw that may follow a move, with the chance of that draw.
pub type ByDraw = SmallVec<[(Value, f64); 1]>;
