//! Settles one question about a position in which nothing is hidden: can the mover gain so much?
//!
//! A proof needs one move of the *attacker*, who seems able to, and every move of the *defender*.
//! So the depth is always such that the attacker moves last, and a move whose proof is short is
//! preferred to one that looks better. An attacker who cannot finish may still *wait*: a defender
//! with few plays left may fall short even against passes alone.

use smallvec::SmallVec;
use xxhash_rust::xxh3::xxh3_64;

use super::clock::{Clock, Meter, OutOfTime};
use super::killers::{Killers, SHORT_KILLERS};
use super::negamax::{Edge, INFINITE, Score, Solvable, estimate};
use super::table::{Entry, TranspositionTable};

/// The attacker's two turns and the defender's one between them: the shortest proof but a finish.
const SHORT: u8 = 3;
/// So many of the attacker's moves are tried for such a proof, before any is searched in full.
const SHORT_TRIES: usize = 48;
/// The attacker's moves that are tried at the last ply, unless all fail for certain. Each earlier
/// turn tries twice as many.
const LEAST_WIDTH: usize = 6;
/// Waiting is tried against a defender with up to so many plays left, and one more at the horizon.
const PLAYS_TO_WAIT_FOR: usize = 2;

/// What a proof asks of a game. It must have a pass that `pack` turns into 0, which is what the
/// table holds where no move succeeded.
pub trait Provable: Solvable {
    /// The gain of a move that ends the game and gains at least `least`, if there is one.
    fn finish(&mut self, least: i32) -> Option<i32>;
    /// How many of the moves that were listed last seem to let their player finish next turn.
    fn ways_out(&self) -> usize;
    /// The most plays that the mover and the opponent can make before the game ends.
    fn most_plays(&self) -> [usize; 2];
    /// Whether the mover gains less than `need` if the opponent only passes, where that takes no
    /// search. It may wrongly say that they do not.
    fn falls_short_alone(&mut self, need: i32) -> Option<bool>;
    /// A move from another position as it is in this one, if it is legal.
    fn revive(&mut self, choice: Self::Move) -> Option<Self::Move>;
    /// Those of the positions in which the same moves tend to be good as in this one.
    fn killers(&mut self) -> &mut Killers<Self::Move>;
}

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

impl<M> Node<M> {
    fn new(depth: u8, need: i32) -> Self {
        let score = Score { value: -INFINITE, proven: true };
        Self { depth, need, score, best: None, tried: SmallVec::new() }
    }
}

impl<G: Provable> Proof<'_, G> {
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
        let [own, theirs] = self.game.most_plays();
        let is_attacker = is_attacking(depth);
        if is_attacker && theirs <= PLAYS_TO_WAIT_FOR && self.gains_by_waiting(need)? {
            return Ok(Score { value: need, proven: true });
        }
        let has_few = own <= PLAYS_TO_WAIT_FOR + usize::from(depth == 0);
        if !is_attacker && has_few && self.falls_short_alone(need)? {
            return Ok(Score { value: need - 1, proven: true });
        }
        if depth == 0 {
            return estimate(self.game, (self.table, key, entry), &self.meter);
        }
        let is_hopeful = is_attacker && self.game.killers().is_hopeful();
        if is_hopeful && let Some(value) = self.game.finish(need) {
            self.game.killers().note_finish();
            return Ok(Score { value, proven: true });
        }
        self.meter.check()?;

        let mut node = Node::new(depth, need);
        let start = self.edges.len();
        // A move that only an estimate has shown to succeed may have a long proof.
        let is_new = is_attacker && entry.is_none_or(|entry| entry.depth < SHORT);
        let known = entry
            .filter(|entry| entry.at_least && entry.depth > 0 && !is_new)
            .map(|entry| self.game.unpack(entry.best));
        let result = self.try_moves(&mut node, known, is_hopeful && is_new);
        self.edges.truncate(start);
        result?;

        if let Some(best) = node.best {
            self.meter.count_cutoff();
            self.game.killers().last = Some(best);
        }
        self.remember((key, nodes), &node);
        Ok(node.score)
    }

    /// Stores what was found under a key, since the meter stood at so many nodes.
    fn remember(&self, (key, nodes): (u64, u64), node: &Node<G::Move>) {
        let &Node { depth, need, score: Score { value, proven }, .. } = node;
        let effort = (self.meter.nodes() - nodes + 1).ilog2() as u8;
        let (at_least, best) = (value >= need, node.best.map_or(0, G::pack));
        let entry = Entry { value, at_least, at_most: !at_least, proven, depth, effort, best };
        self.table.put(key, entry);
    }

    /// Tries moves until one succeeds, after any search for a short proof.
    fn try_moves(
        &mut self,
        node: &mut Node<G::Move>,
        known: Option<G::Move>,
        looks_for_short: bool,
    ) -> Result<(), OutOfTime> {
        let is_attacker = is_attacking(node.depth);
        let Killers { short, last, .. } = *self.game.killers();
        let start = self.edges.len();
        let mut is_whole = None;

        if looks_for_short {
            let killers: SmallVec<[_; SHORT_KILLERS]> =
                short.iter().filter_map(|&killer| self.game.revive(killer?)).collect();
            for &choice in &killers {
                if self.proves_shortly(node, choice)? {
                    return Ok(());
                }
            }
            is_whole = Some(self.game.moves(node.depth, node.need, &mut self.edges));
            let tries = SHORT_TRIES.min(2 * self.game.ways_out() + 2);
            for index in (start..self.edges.len()).take(tries) {
                let choice = self.edges[index].choice;
                if !killers.contains(&choice) && self.proves_shortly(node, choice)? {
                    return Ok(());
                }
            }
        }
        let quick = looks_for_short.then(|| self.game.quick_move()).flatten();
        let hinted = last.and_then(|killer| self.game.revive(killer));
        for choice in [known, quick, hinted].into_iter().flatten() {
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
            let is_shared = index <= listed && !is_attacker && self.meter.has_company();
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

    /// Whether the mover gains `need` by passing from now on.
    fn gains_by_waiting(&mut self, need: i32) -> Result<bool, OutOfTime> {
        self.game.play(self.game.unpack(0));
        let need = self.game.gain() - need + 1;
        let gains = if self.game.is_over() { Ok(need > 0) } else { self.falls_short_alone(need) };
        self.game.undo();
        gains
    }

    /// Whether the mover gains less than `need` even if the opponent only passes.
    fn falls_short_alone(&mut self, need: i32) -> Result<bool, OutOfTime> {
        self.meter.count_node();
        if let Some(falls_short) = self.game.falls_short_alone(need) {
            return Ok(falls_short);
        }
        let (key, nodes) = (self.game.key(), self.meter.nodes());
        if let Some(entry) = self.table.get(key).filter(|e| e.proven && e.decides(need)) {
            return Ok(entry.value < need);
        }
        let start = self.edges.len();
        let mut falls_short = Ok(self.game.moves(1, need, &mut self.edges));
        for index in start..self.edges.len() {
            self.game.play(self.edges[index].choice);
            let rest = self.game.gain() - need + 1;
            falls_short =
                if self.game.is_over() { Ok(rest <= 0) } else { self.gains_by_waiting(rest) };
            self.game.undo();
            if !matches!(falls_short, Ok(true)) {
                break;
            }
        }
        self.edges.truncate(start);
        self.meter.check()?;
        if matches!(falls_short, Ok(true)) {
            let score = Score { value: need - 1, proven: true };
            self.remember((key, nodes), &Node { score, ..Node::new(SHORT - 1, need) });
        }
        falls_short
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
            self.game.killers().note_short(choice);
        }
        Ok(is_proven)
    }

    /// Whether every move falls short of `need`, by itself or once the opponent has finished.
    fn all_replies_lose(&mut self, need: i32) -> bool {
        if self.game.falls_short_alone(need) == Some(true) {
            return true;
        }
        let killer = self.game.killers().last.and_then(|killer| self.game.revive(killer));
        if killer.is_some_and(|killer| !self.loses_at_once(killer, need)) {
            return false;
        }
        let start = self.edges.len();
        if !self.game.moves(SHORT - 1, need, &mut self.edges) {
            return false;
        }
        for index in start..self.edges.len() {
            let choice = self.edges[index].choice;
            if !self.loses_at_once(choice, need) {
                self.game.killers().last = Some(choice);
                return false;
            }
        }
        true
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
