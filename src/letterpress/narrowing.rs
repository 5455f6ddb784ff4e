//! The few moves that are worth searching, of up to millions.

use std::cmp::Reverse;
use std::sync::Arc;

use itertools::Itertools;

use super::eval::DECIDED;
use super::squares::Squares;
use super::tree::{Game, Ply};

/// A word is left out of a pool once so many others hold its letters, as some may get played.
const SPARES: u32 = 2;
/// How many placements of a word the root looks at closely, and how many it keeps.
const PLACEMENTS_LOOKED_AT: usize = 8;
const PLACEMENTS_KEPT: usize = 3;
/// How many words a greedy player thinks of, and how much more it counts to keep a square than to take it.
const BIG_WORDS: usize = 16;
const KEPT_OVER_TAKEN: i32 = 4;

/// The words that are tried below the root. A word that another holds can take no more than it.
#[derive(Clone)]
pub struct Pools {
    bold: Arc<[usize]>,
    /// Those that need no unowned square, and so bring the end no nearer.
    cautious: Arc<[usize]>,
}

impl Pools {
    pub fn new(game: &Game) -> Self {
        let vocabulary = game.vocabulary;
        let owned = vocabulary.slots_of(!game.frame().ownership.unowned());
        let cautious = game.playable().filter(|&word| vocabulary.slots[word] & !owned == 0);
        Self {
            bold: vocabulary.greatest(game.playable(), SPARES).into(),
            cautious: vocabulary.greatest(cautious, SPARES).into(),
        }
    }
}

fn best_first(moves: &mut [(i32, Ply)]) {
    moves.sort_by_key(|&(value, _)| Reverse(value));
}

impl Game<'_> {
    /// The best `count` of some words at a glance, each placed greedily and not on `shunned`.
    /// With `merge`, one word stands for all that take the same squares.
    fn skim(
        &self,
        words: &[usize],
        shunned: Squares,
        count: usize,
        merge: bool,
    ) -> Vec<(Ply, Squares)> {
        let takeable = self.frame().ownership.takeable();
        let placer = self.vocabulary.placer(|square| {
            if shunned.contains(square) {
                -4 * DECIDED
            } else {
                self.glance(Squares::only(square) & takeable)
            }
        });
        let mut best = Vec::<(i32, Ply, Squares)>::new();
        let mut floor = i32::MIN;
        for &word in words {
            let used = Squares(placer.of(self.vocabulary.slots[word]));
            let taken = used & takeable;
            let value = self.glance(used & takeable);
            if value > floor
                && (used & shunned).is_empty()
                && self.is_playable(word)
                && !(merge && best.iter().any(|kept| kept.1.taken == taken))
            {
                best.insert(
                    best.partition_point(|kept| kept.0 >= value),
                    (value, Ply::new(word, taken), used),
                );
                best.truncate(count);
                floor = if best.len() == count { best[count - 1].0 } else { floor };
            }
        }
        best.into_iter().map(|(_, ply, used)| (ply, used)).collect()
    }

    /// Moves letters to their other squares for as long as that helps.
    fn polish(&self, (mut ply, mut used): (Ply, Squares), shunned: Squares) -> (Ply, Squares) {
        let takeable = self.frame().ownership.takeable();
        loop {
            let mut best = (self.glance(used & takeable), used);
            for group in &self.vocabulary.groups {
                for to in (group.squares & !(used | shunned)).iter() {
                    for from in (group.squares & used).iter() {
                        let moved = used ^ Squares::only(from) ^ Squares::only(to);
                        let value = self.glance(moved & takeable);
                        best = if value > best.0 { (value, moved) } else { best };
                    }
                }
            }
            if best.1 == used {
                ply.taken = used & takeable;
                return (ply, used);
            }
            used = best.1;
        }
    }

    /// The best `count` moves that win on the spot.
    fn wins(&self, count: usize) -> Vec<Ply> {
        let ownership = self.frame().ownership;
        let mut words: Vec<_> = self.finishers(ownership).collect();
        if words.is_empty() {
            return Vec::new();
        }
        words.sort_by_key(|&(_, lead)| -lead);
        let unowned = ownership.unowned();
        let takeable = ownership.takeable();
        let placer = self.vocabulary.placer(|square| {
            i32::from(unowned.contains(square)) + i32::from(takeable.contains(square))
        });
        let place =
            |(word, _)| Ply::new(word, Squares(placer.of(self.vocabulary.slots[word])) & takeable);
        words.into_iter().take(count).map(place).collect()
    }

    /// Good moves from two lists of words, with their values, best first. The second list serves
    /// only if a move from the first lets the opponent win.
    fn shortlist(
        &mut self,
        [bold, cautious]: [&[usize]; 2],
        count: usize,
        merge: bool,
    ) -> Vec<(i32, Ply)> {
        let mut moves = vec![(self.look(Ply::PASS), Ply::PASS)];
        for (words, shunned) in
            [(bold, Squares::NONE), (cautious, self.frame().ownership.unowned())]
        {
            let mut is_safe = true;
            for found in self.skim(words, shunned, count, merge) {
                let (ply, _) = self.polish(found, shunned);
                if !moves.iter().any(|&(_, kept)| {
                    kept == ply || merge && kept != Ply::PASS && kept.taken == ply.taken
                }) {
                    moves.push((self.look(ply), ply));
                    is_safe &= moves[moves.len() - 1].0 > -DECIDED;
                }
            }
            if is_safe {
                break;
            }
        }
        // Of a word and a pass that are worth the same, the word keeps the game going.
        moves.rotate_left(1);
        best_first(&mut moves);
        moves
    }

    /// The `width` most promising moves below the root, or one that wins on the spot.
    pub fn promising(&mut self, width: usize) -> Vec<Ply> {
        let frame = *self.frame();
        let wins = self.wins(1);
        if frame.passes == 1 && frame.ownership.lead() > 0 {
            return vec![Ply::PASS];
        }
        let Some((Pools { bold, cautious }, _)) =
            self.narrowing.clone().filter(|_| wins.is_empty())
        else {
            return wins;
        };
        let moves = self.shortlist([&bold, &cautious], 2 * width + 4, true);
        moves.into_iter().take(width).map(|(_, ply)| ply).collect()
    }

    /// The `count` moves that look best to a player who expects the same big words in return.
    pub fn greedy(&self, count: usize) -> Vec<Ply> {
        let Some((Pools { bold, .. }, _)) = &self.narrowing else { return Vec::new() };
        let found = self.skim(bold, Squares::NONE, BIG_WORDS, true).into_iter();
        let polished: Vec<_> = found.map(|found| self.polish(found, Squares::NONE)).collect();
        let value = |ply: Ply| {
            let next = self.frame().ownership.after(ply.taken);
            let answers = polished.iter().filter(|(other, _)| other.word() != ply.word());
            let after = |used: Squares| self.evaluation.of(next.after(used & next.takeable()));
            let kept = answers.map(|&(_, used)| after(used)).min().unwrap_or(0);
            self.glance(ply.taken) + KEPT_OVER_TAKEN * kept
        };
        let mut moves: Vec<_> = polished.iter().map(|&(ply, _)| (value(ply), ply)).collect();
        best_first(&mut moves);
        moves.into_iter().map(|(_, ply)| ply).unique_by(|ply| ply.taken.0).take(count).collect()
    }

    /// The best few placements of about `count` of all the words, best first.
    pub fn candidates(&mut self, count: usize) -> Vec<Ply> {
        let words = self.playable().collect::<Vec<_>>();
        let takeable = self.frame().ownership.takeable();
        let mut moves = self.shortlist([&words; 2], count, false);
        for ply in self.wins(count) {
            moves.push((self.look(ply), ply));
        }
        best_first(&mut moves);
        for word in moves.iter().take(count).filter_map(|(_, ply)| ply.word()).collect::<Vec<_>>() {
            if self.deadline.has_passed() {
                break;
            }
            let mut placed = Vec::<(i32, Ply)>::new();
            self.vocabulary.placements(word, takeable, &mut |taken| {
                let value = self.glance(taken);
                placed.insert(
                    placed.partition_point(|kept| kept.0 >= value),
                    (value, Ply::new(word, taken)),
                );
                placed.truncate(PLACEMENTS_LOOKED_AT);
            });
            placed.iter_mut().for_each(|(value, ply)| *value = self.look(*ply));
            best_first(&mut placed);
            moves.extend(placed.into_iter().take(PLACEMENTS_KEPT));
        }
        best_first(&mut moves);
        let mut seen = std::collections::BTreeSet::new();
        moves.into_iter().map(|(_, ply)| ply).filter(|&ply| seen.insert(ply)).collect()
    }
}
