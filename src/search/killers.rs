//! What proofs have learnt from like positions: which moves succeed, and whether any does quickly.

/// How many moves are remembered that gave a short proof.
pub(super) const SHORT_KILLERS: usize = 4;
/// After so many positions without a short proof, one is looked for only once in so many.
const PATIENCE: u32 = 32;
const RETRY: u32 = 8;

#[derive(Clone)]
pub struct Killers<M> {
    /// The moves that last gave a short proof, the latest first.
    pub(super) short: [Option<M>; SHORT_KILLERS],
    /// The move that last succeeded in any way. To repeat it makes more lines transpose.
    pub(super) last: Option<M>,
    /// How many positions have been met since the last short proof.
    misses: u32,
}

impl<M> Default for Killers<M> {
    fn default() -> Self {
        Self { short: [const { None }; SHORT_KILLERS], last: None, misses: 0 }
    }
}

impl<M: Copy + PartialEq> Killers<M> {
    /// Whether to look for a short proof in one more position. With a stuck tile there is none.
    pub(super) fn is_hopeful(&mut self) -> bool {
        self.misses = self.misses.wrapping_add(1);
        self.misses <= PATIENCE || self.misses.is_multiple_of(RETRY)
    }

    pub(super) fn note_finish(&mut self) {
        self.misses = 0;
    }

    pub(super) fn note_short(&mut self, choice: M) {
        let at = self.short.iter().position(|&old| old == Some(choice));
        self.short[..=at.unwrap_or(SHORT_KILLERS - 1)].rotate_right(1);
        (self.short[0], self.misses) = (Some(choice), 0);
    }
}
