//! Settles one question about a position in which nothing is hidden: can the mover gain so much?
//!
//! A proof needs one move of the *attacker*, who seems able to, and every move of the *defender*.
//! So the depth is always such that the attacker moves last, and a move whose proof is short is
//! preferred to one that looks better.

use ahash::AHashMap;
use smallvec::SmallVec;
use xxhash_rust::xxh3::xxh3_64;

use super::clock::{Clock, Meter, OutOfTime};
use super::negamax::{Edge, INFINITE, Score, Solvable, estimate};
use super::table::{Entry, TranspositionTable};

/// The attacker's two turns and the defender's one between them: the shortest proof but a finish.
const SHORT: u8 = 3;
/// So many of the attacker's moves are tried for such a proof, before any is searched in full.
const SHORT_TRIES: usize = 48;
/// The attacker's moves that are tried at the last ply, unless all fail for certain. Each earlier
/// turn tries twice as many.
const LEAST_WIDTH: usize = 6;
/// How many moves are remembered for like positions.
const KILLERS: usize = 4;

/// What a proof asks of a game. It must have a pass that `pack` turns into 0, which is what the
/// table holds where no move succeeded.
pub trait Provable: Solvable {
    /// The gain of a move that ends the game and gains at least `least`, if there is one.
    fn finish(&mut self, least: i32) -> Option<i32>;
    /// Equal for positions in which the same moves tend to be good.
    fn likeness(&self) -> u64;
    /// A move from another position as it is in this one, if it is legal.
    fn revive(&mut self, choice: Self::Move) -> Option<Self::Move>;
    /// Where proofs remember their moves.
    fn killers(&mut self) -> &mut Killers<Self::Move>;
}

/// The moves that last succeeded in like positions, the latest first.
pub type Killers<M> = AHashMap<u64, [Option<M>; KILLERS]>;

/// A bound on the mover's gain that says whether it reaches `need`: a proven one, or else that of a
/// search of up to `plies`. `is_likely` is a guess at the answer.
pub fn prove<G: Provable>(
    game: &mut G,
    table: &TranspositionTable,
    (need, is_likely): (i32, bool),
    plies: u8,
    clock: &Clock,
) -> Option<Score> {
    deepen(Proof { game, table, meter: clock.meter(), edges: Vec::new() }, need, is_likely, plies)
        .ok()
}

/// The same as a [`Scout`](super::negamax::Scout), which expects the mover to reach `need`.
pub(super) fn scout<G: Provable>(
    game: &mut G,
    table: &TranspositionTable,
    meter: Meter,
    need: i32,
    plies: u8,
) -> Result<Score, OutOfTime> {
    deepen(Proof { game, table, meter, edges: Vec::new() }, need, true, plies)
}

fn deepen<G: Provable>(
    mut proof: Proof<G>,
    need: i32,
    is_likely: bool,
    plies: u8,
) -> Result<Score, OutOfTime> {
    let mut depth = if is_likely { SHORT } else { SHORT + 1 };
    loop {
        let score = proof.search(depth, need)?;
        let was_right = (score.value >= need) == is_attacking(depth);
        depth = depth.saturating_add(if was_right { 2 } else { 1 });
        if score.proven || depth > plies || depth == u8::MAX {
            return Ok(score);
        }
    }
}

fn is_attacking(depth: u8) -> bool {
    depth % 2 == 1
}

struct Proof<'a, G: Provable> {
    game: &'a mut G,
    table: &'a TranspositionTable,
    meter: Meter<'a>,
    /// The moves of each position on the way here.
    edges: Vec<Edge<G::Move>>,
}

/// The state of the search in one position.
struct Node<M> {
    depth: u8,
    need: i32,
    score: Score,
    /// The move that reaches `need`, and those that were tried before the listing.
    best: Option<M>,
    tried: SmallVec<[M; 6]>,
}

impl<G: Provable> Proof<'_, G> {
    fn killers(&mut self) -> &mut [Option<G::Move>; KILLERS] {
        let likeness = self.game.likeness();
        self.game.killers().entry(likeness).or_insert([None; KILLERS])
    }

    fn search(&mut self, depth: u8, need: i32) -> Result<Score, OutOfTime> {
        self.meter.count_node();
        if self.game.is_over() {
            return Ok(Score { value: 0, proven: true });
        }
        let (key, nodes) = (self.game.key(), self.meter.nodes());
        let entry = self.table.get(key);
        if let Some(entry) = entry.filter(|e| (e.proven || e.depth >= depth) && e.decides(need)) {
            return Ok(Score { value: entry.value, proven: entry.proven });
        }
        if depth == 0 {
            return estimate(self.game, (self.table, key, entry), &self.meter);
        }
        if is_attacking(depth)
            && let Some(value) = self.game.finish(need)
        {
            return Ok(Score { value, proven: true });
        }
        self.meter.check()?;

        let score = Score { value: -INFINITE, proven: true };
        let mut node = Node { depth, need, score, best: None, tried: SmallVec::new() };
        let known = entry
            .filter(|entry| entry.at_least && entry.depth > 0)
            .map(|entry| self.game.unpack(entry.best));
        let start = self.edges.len();
        let is_new = entry.is_none_or(|entry| entry.depth < SHORT);
        let result = self.try_moves(&mut node, known, is_new);
        self.edges.truncate(start);
        result?;

        if let Some(best) = node.best {
            self.meter.count_cutoff();
            let killers = self.killers();
            let at = killers.iter().position(|&old| old == Some(best)).unwrap_or(KILLERS - 1);
            killers[..=at].rotate_right(1);
            killers[0] = Some(best);
        }
        let Score { value, proven } = node.score;
        let effort = (self.meter.nodes() - nodes + 1).ilog2() as u8;
        let (at_least, best) = (value >= need, node.best.map_or(0, G::pack));
        let entry = Entry { value, at_least, at_most: !at_least, proven, depth, effort, best };
        self.table.put(key, entry);
        Ok(node.score)
    }

    /// Tries moves until one succeeds. `is_new` says that no short proof has been looked for here.
    fn try_moves(
        &mut self,
        node: &mut Node<G::Move>,
        known: Option<G::Move>,
        is_new: bool,
    ) -> Result<(), OutOfTime> {
        let is_attacker = is_attacking(node.depth);
        let remembered = *self.killers();
        let count = if is_attacker { KILLERS } else { 1 };
        let killers: SmallVec<[_; KILLERS]> =
            remembered[..count].iter().filter_map(|&killer| self.game.revive(killer?)).collect();
        let start = self.edges.len();
        let mut is_whole = None;

        if is_attacker && node.depth >= SHORT && is_new {
            for &choice in &killers {
                if self.proves_shortly(node, choice)? {
                    return Ok(());
                }
            }
            is_whole = Some(self.game.moves(node.depth, node.need, &mut self.edges));
            for index in (start..self.edges.len()).take(SHORT_TRIES) {
                let choice = self.edges[index].choice;
                if !killers.contains(&choice) && self.proves_shortly(node, choice)? {
                    return Ok(());
                }
            }
        }
        let quick = if node.depth == 1 && known.is_none() { self.game.quick_move() } else { None };
        let hinted = killers.first().copied();
        for choice in known.filter(|_| is_whole.is_none()).into_iter().chain(quick).chain(hinted) {
            if !node.tried.contains(&choice) {
                node.tried.push(choice);
                if self.succeeds(node, choice)? {
                    return Ok(());
                }
            }
        }

        let is_whole =
            is_whole.unwrap_or_else(|| self.game.moves(node.depth, node.need, &mut self.edges));
        self.meter.check()?;
        node.score.proven &= is_whole;
        node.score.value = node.score.value.max(node.need - 1);
        let (listed, key) = (self.edges.len(), self.game.key());
        let width = LEAST_WIDTH << (node.depth / 2).min(20);
        let mut index = start;
        while let Some(&edge @ Edge { choice, .. }) = self.edges.get(index) {
            index += 1;
            // An attacker whose likeliest moves all fail is probably the defender.
            if is_attacker && !node.score.proven && index - start > width {
                break;
            }
            if node.tried.contains(&choice) {
                continue;
            }
            // A move that another thread is on goes to the back, where its answer may be known.
            let is_shared = index <= listed && !is_attacker;
            let claim = is_shared.then(|| key ^ xxh3_64(&G::pack(choice).to_ne_bytes()));
            if claim.is_some_and(|claim| !self.table.claim(claim)) {
                self.edges.push(edge);
                continue;
            }
            let succeeds = self.succeeds(node, choice);
            if let Some(claim) = claim {
                self.table.release(claim);
            }
            if succeeds? {
                break;
            }
        }
        Ok(())
    }

    fn succeeds(&mut self, node: &mut Node<G::Move>, choice: G::Move) -> Result<bool, OutOfTime> {
        self.game.play(choice);
        let gain = self.game.gain();
        let reply = self.search(node.depth - 1, gain - node.need + 1);
        self.game.undo();
        let Score { value, proven } = reply?;
        let value = gain - value;
        if value >= node.need {
            (node.score, node.best) = (Score { value, proven }, Some(choice));
        } else {
            node.score =
                Score { value: value.max(node.score.value), proven: proven && node.score.proven };
        }
        Ok(value >= node.need)
    }

    /// Whether a move succeeds because every reply lets its player finish.
    fn proves_shortly(
        &mut self,
        node: &mut Node<G::Move>,
        choice: G::Move,
    ) -> Result<bool, OutOfTime> {
        self.meter.count_node();
        self.game.play(choice);
        let need = self.game.gain() - node.need + 1;
        let start = self.edges.len();
        let is_proven = if self.game.is_over() { need > 0 } else { self.all_replies_lose(need) };
        self.edges.truncate(start);
        self.game.undo();
        self.meter.check()?;
        if is_proven {
            (node.score, node.best) = (Score { value: node.need, proven: true }, Some(choice));
        }
        Ok(is_proven)
    }

    /// Whether every move falls short of `need`, by itself or once the opponent has finished.
    fn all_replies_lose(&mut self, need: i32) -> bool {
        let killer = self.killers()[0].and_then(|killer| self.game.revive(killer));
        if killer.is_some_and(|killer| !self.loses_at_once(killer, need)) {
            return false;
        }
        let start = self.edges.len();
        self.game.moves(SHORT - 1, need, &mut self.edges)
            && (start..self.edges.len())
                .all(|index| self.loses_at_once(self.edges[index].choice, need))
    }

    fn loses_at_once(&mut self, choice: G::Move, need: i32) -> bool {
        self.meter.count_node();
        self.game.play(choice);
        let least = self.game.gain() - need + 1;
        let loses =
            if self.game.is_over() { least <= 0 } else { self.game.finish(least).is_some() };
        self.game.undo();
        loses && self.meter.check().is_ok()
    }
}
