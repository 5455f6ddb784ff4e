//! The best few moves found so far.

use crate::crossword::{POINT, ScoredMove};

/// A list that is to hold more than this is sorted once at the end, not as it grows.
const KEPT_SORTED: usize = 32;

#[derive(Clone, Default)]
pub struct Shortlist {
    moves: Vec<ScoredMove>,
    keep: usize,
    floor: i32,
    /// A move that is further than this behind the best is not wanted.
    reach: Option<i32>,
}

impl Shortlist {
    /// Starts again, to keep the best `keep` moves of those whose equity reaches `floor`.
    pub fn reset(&mut self, keep: usize, floor: i32) {
        self.moves.clear();
        (self.keep, self.floor, self.reach) = (keep, floor, None);
    }

    /// Keeps only the moves that are no further than this behind the best.
    pub fn set_reach(&mut self, reach: Option<i32>) {
        self.reach = reach;
    }

    /// No move of less equity gets in.
    #[inline]
    pub fn floor(&self) -> i32 {
        self.floor
    }

    /// The floor in whole points, as the bounds of spans are.
    #[inline]
    pub fn least_bound(&self) -> i16 {
        (self.floor.max(-15_000 * POINT) + POINT - 1).div_euclid(POINT).min(32_000) as i16
    }

    /// Whether the floor can never rise.
    pub fn keeps_all(&self) -> bool {
        self.keep == usize::MAX
    }

    /// The moves so far. If all are kept, they are in the order offered.
    pub fn moves(&self) -> &[ScoredMove] {
        &self.moves
    }

    #[inline]
    pub fn offer(&mut self, candidate: ScoredMove) {
        if candidate.equity < self.floor {
            return;
        }
        if let Some(reach) = self.reach {
            self.floor = self.floor.max(candidate.equity.saturating_sub(reach));
        }
        if self.keep > KEPT_SORTED {
            self.moves.push(candidate);
            if self.moves.len() / 2 >= self.keep {
                self.ranked();
            }
            return;
        }
        let rank = self.moves.iter().take_while(|&better| *better > candidate).count();
        self.moves.insert(rank, candidate);
        self.trim();
    }

    fn trim(&mut self) {
        self.moves.truncate(self.keep);
        while self.moves.pop_if(|last| last.equity < self.floor).is_some() {}
        if let Some(last) = self.moves.last().filter(|_| self.moves.len() == self.keep) {
            self.floor = last.equity;
        }
    }

    pub fn merged(mut self, other: Self) -> Self {
        other.moves.into_iter().for_each(|candidate| self.offer(candidate));
        self
    }

    pub fn into_ranked(mut self) -> Vec<ScoredMove> {
        self.ranked();
        self.moves
    }

    /// The moves, best first.
    pub fn ranked(&mut self) -> &[ScoredMove] {
        if self.keep > KEPT_SORTED {
            sort(&mut self.moves);
            self.trim();
        }
        &self.moves
    }
}

/// Puts the best first. Numbers sort far faster than moves, and leave few moves equal.
fn sort(moves: &mut Vec<ScoredMove>) {
    let numbered = moves.iter().zip(0u32..);
    let mut keys: Vec<u128> =
        numbered.map(|(one, at)| !one.rough_order() << 32 | u128::from(at)).collect();
    keys.sort_unstable();
    *moves = keys.iter().map(|&key| moves[key as u32 as usize]).collect();
    let mut rest = &mut moves[..];
    for equals in keys.chunk_by(|a, b| a >> 32 == b >> 32) {
        let (first, later) = rest.split_at_mut(equals.len());
        first.sort_unstable_by(|a, b| b.cmp(a));
        rest = later;
    }
}
