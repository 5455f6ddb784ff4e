//! Letterpress as the search sees it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use xxhash_rust::xxh3::xxh3_64;

use super::eval::{self, Evaluation};
use super::narrowing::Pools;
use super::position::{Ownership, Position};
use super::squares::{SQUARES, Squares};
use super::vocabulary::Vocabulary;
use crate::random;
use crate::search::{Deadline, Edge, Solvable, Tree};

/// Without narrowing, a position's list of moves is cut here, and its value is then not proven.
const MOST_MOVES: usize = 4_000_000;
/// Only so many of them are put in order.
const MOST_ORDERED: usize = 2000;

/// A word with the squares that change hands, which is all that tells its placements apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ply {
    word: u32,
    pub taken: Squares,
}

impl Ply {
    pub const PASS: Self = Self { word: u32::MAX, taken: Squares::NONE };

    pub fn new(word: usize, taken: Squares) -> Self {
        Self { word: word as u32, taken }
    }

    pub fn word(self) -> Option<usize> {
        (self != Self::PASS).then_some(self.word as usize)
    }
}

#[derive(Clone, Copy)]
pub struct Frame {
    pub ownership: Ownership,
    pub passes: u8,
    /// How many words have been played, and a key that stands for them.
    pub words: usize,
    words_key: u64,
    last: Ply,
}

impl Frame {
    fn after(self, ply: Ply) -> Self {
        let ownership = self.ownership.after(ply.taken);
        match ply.word() {
            None => Self { ownership, passes: self.passes + 1, last: ply, ..self },
            Some(word) => {
                let words_key = self.words_key ^ random::mix(word as u64);
                Self { ownership, passes: 0, words: self.words + 1, words_key, last: ply }
            }
        }
    }

    fn is_over(&self) -> bool {
        self.passes == 2 || self.ownership.unowned().is_empty()
    }
}

#[derive(Clone)]
pub struct Game<'a> {
    pub vocabulary: &'a Vocabulary,
    pub evaluation: &'a Evaluation,
    /// For each word, how many of those that were played begin with it.
    bans: Vec<u32>,
    frames: Vec<Frame>,
    /// The words that a narrowed search tries, and how many moves.
    pub narrowing: Option<(Pools, usize)>,
    pub deadline: Deadline,
}

impl<'a> Game<'a> {
    pub fn new(
        position: &Position,
        vocabulary: &'a Vocabulary,
        evaluation: &'a Evaluation,
        width: Option<usize>,
        deadline: Deadline,
    ) -> Self {
        let played: ahash::AHashSet<_> = position
            .played
            .iter()
            .flat_map(|old| (2..=old.len().min(SQUARES)).map(|end| &old[..end]))
            .collect();
        let bans: Vec<u32> = (0..vocabulary.len())
            .map(|word| played.contains(vocabulary.word(word)).into())
            .collect();
        let salt = xxh3_64(bytemuck::cast_slice(&position.grid))
            ^ random::mix(width.map_or(0, |width| !(width as u64)));
        let words_key = salt ^ xxh3_64(bytemuck::cast_slice(&bans));
        let Position { ownership, passes, .. } = *position;
        let frames = vec![Frame {
            ownership,
            passes,
            words: position.played.len(),
            words_key,
            last: Ply::PASS,
        }];
        let mut game = Self { vocabulary, evaluation, bans, frames, narrowing: None, deadline };
        game.narrowing = width.map(|width| (Pools::new(&game), width));
        game
    }

    pub fn frame(&self) -> &Frame {
        &self.frames[self.frames.len() - 1]
    }

    /// How many moves have been made since the first position.
    pub fn plies(&self) -> usize {
        self.frames.len() - 1
    }

    pub fn is_playable(&self, word: usize) -> bool {
        self.bans[word] == 0
    }

    pub fn playable(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.bans.len()).filter(|&word| self.is_playable(word))
    }

    /// The words with which the mover fills the grid and wins, and by how much.
    pub fn finishers(&self, ownership: Ownership) -> impl Iterator<Item = (usize, i32)> {
        let unowned = ownership.unowned();
        let owned = ownership.mine.len();
        let lacking = (SQUARES / 2 + 1).saturating_sub(owned);
        let words = self.vocabulary.as_long_as(lacking.max(unowned.len()));
        let [needed, takeable] = [unowned, ownership.takeable()]
            .map(|squares| if words.is_empty() { 0 } else { self.vocabulary.slots_of(squares) });
        // Few words have all the letters, and a whole chunk is ruled out with vector code.
        let chunks = (0..).step_by(64).zip(words.chunks(64));
        let hopeful = chunks.filter(move |(_, chunk)| {
            chunk.iter().fold(false, |any, slots| any | (needed & !slots == 0))
        });
        hopeful.flat_map(|(first, chunk)| (first..).zip(chunk)).filter_map(move |(word, &slots)| {
            let lead = 2 * (owned as i32 + (slots & takeable).count_ones() as i32) - SQUARES as i32;
            (needed & !slots == 0 && lead > 0 && self.is_playable(word)).then_some((word, lead))
        })
    }

    /// What taking these squares is worth at a glance.
    #[inline]
    pub fn glance(&self, taken: Squares) -> i32 {
        let Frame { ownership, words, .. } = self.frame();
        let next = ownership.after(taken);
        -if next.unowned().is_empty() {
            eval::result(next.lead(), words + 1)
        } else {
            self.evaluation.of(next)
        }
    }

    /// The same for a move, seeing whether the opponent then wins on the spot.
    pub fn look(&mut self, ply: Ply) -> i32 {
        self.outcome(ply).0
    }

    /// The same, and whether it ends the game.
    #[inline]
    pub fn outcome(&mut self, ply: Ply) -> (i32, bool) {
        self.play(ply);
        let is_over = self.is_over();
        let value = if is_over { self.gain() } else { -self.estimate() };
        self.undo();
        (value, is_over)
    }

    /// Appends every move, as `wrap` makes it, with the best at a glance first. Returns whether limits
    /// allowed that. There may be millions, so no step after the last look at the clock passes over them.
    pub fn every_move<T>(&self, moves: &mut Vec<T>, wrap: impl Fn(Ply) -> T) -> bool {
        let start = moves.len();
        let mut best = BinaryHeap::new();
        let mut add = |ply: Ply, moves: &mut Vec<T>| {
            let entry = Reverse((self.glance(ply.taken), ply));
            if best.len() < MOST_ORDERED {
                best.push(entry);
            } else if let Some(mut worst) = best.peek_mut() {
                let Reverse((_, ply)) =
                    if entry < *worst { std::mem::replace(&mut *worst, entry) } else { entry };
                moves.push(wrap(ply));
            }
        };
        add(Ply::PASS, moves);
        let takeable = self.frame().ownership.takeable();
        let is_whole = self.playable().all(|word| {
            self.vocabulary
                .placements(word, takeable, &mut |taken| add(Ply::new(word, taken), moves));
            moves.len() - start < MOST_MOVES && !self.deadline.has_passed()
        });
        let rest = moves.len() - start;
        let ordered = best.len();
        moves.extend(best.into_sorted_vec().into_iter().map(|Reverse((_, ply))| wrap(ply)));
        for at in start..start + ordered {
            moves.swap(at, at + rest);
        }
        is_whole
    }
}

impl Tree for Game<'_> {
    type Move = Ply;

    fn play(&mut self, ply: Ply) {
        self.frames.push(self.frame().after(ply));
        for word in ply.word().into_iter().flat_map(|word| self.vocabulary.prefixes(word)) {
            self.bans[word] += 1;
        }
    }

    fn undo(&mut self) {
        let last = self.frames.pop().and_then(|frame| frame.last.word());
        for word in last.into_iter().flat_map(|word| self.vocabulary.prefixes(word)) {
            self.bans[word] -= 1;
        }
    }

    fn is_over(&self) -> bool {
        self.frame().is_over()
    }
}

impl Solvable for Game<'_> {
    fn key(&self) -> u64 {
        let Frame { ownership: Ownership { mine, theirs }, passes, words, words_key, .. } =
            *self.frame();
        let squares = u64::from(mine.0) << 32 | u64::from(theirs.0) << 2 | u64::from(passes);
        random::mix(random::mix(words_key ^ squares) ^ words as u64)
    }

    fn gain(&self) -> i32 {
        let frame = self.frame();
        if frame.is_over() { -eval::result(frame.ownership.lead(), frame.words) } else { 0 }
    }

    fn estimate(&mut self) -> i32 {
        let Frame { ownership, passes, words, .. } = *self.frame();
        if passes == 1 && ownership.lead() > 0 {
            return eval::result(ownership.lead(), words);
        }
        let finish = self.finishers(ownership).next();
        finish.map_or_else(
            || self.evaluation.of(ownership),
            |(_, lead)| eval::result(lead, words + 1),
        )
    }

    fn quick_move(&mut self) -> Option<Ply> {
        None
    }

    fn moves(&mut self, depth: u8, _least: i32, edges: &mut Vec<Edge<Ply>>) -> bool {
        let Some((_, width)) = self.narrowing else {
            return self.every_move(edges, Edge::unbounded);
        };
        let moves = self.promising(if depth == 1 { 1 } else { width });
        edges.extend(moves.into_iter().map(Edge::unbounded));
        false
    }

    fn family(ply: Ply) -> Option<u32> {
        Some(ply.word)
    }

    fn pack(ply: Ply) -> u128 {
        u128::from(ply.word) << 32 | u128::from(ply.taken.0)
    }

    fn unpack(&self, packed: u128) -> Ply {
        Ply { word: (packed >> 32) as u32, taken: Squares(packed as u32) }
    }
}
