//! Alpha-beta for positions in which nothing is hidden. It knows when a value is proven.

use xxhash_rust::xxh3::xxh3_64;

use super::clock::{Clock, Meter, OutOfTime};
use super::table::{Entry, TranspositionTable};
use super::tree::Tree;

pub(super) const INFINITE: i32 = 1 << 29;

/// A move, with a limit that its value is known not to exceed.
#[derive(Clone, Copy, Debug)]
pub struct Edge<M> {
    pub choice: M,
    pub ceiling: i32,
}

impl<M> Edge<M> {
    pub fn unbounded(choice: M) -> Self {
        Self { choice, ceiling: INFINITE }
    }
}

/// A game of perfect information. A value is what the mover has yet to gain on the opponent.
pub trait Solvable: Tree {
    /// Whether `moves` makes use of `least`, so that a failure bounds the value no lower than that.
    const LEAVES_OUT_MOVES: bool = false;
    /// Whether an estimate costs so much that it is worth keeping, and sharing among threads.
    const KEEPS_ESTIMATES: bool = false;

    /// Equal for positions that have the same future.
    fn key(&self) -> u64;
    /// What the last move gained for its player, with any final adjustment.
    fn gain(&self) -> i32;
    /// A guess at the value, for the horizon.
    fn estimate(&mut self) -> i32;
    /// A move that is quick to find and often the best.
    fn quick_move(&mut self) -> Option<Self::Move>;
    /// Appends the moves to try with `depth` plies to go, likeliest first. Those whose
    /// ceiling is below `least` may be left out. Returns whether no other move was.
    fn moves(&mut self, depth: u8, least: i32, edges: &mut Vec<Edge<Self::Move>>) -> bool;
    /// Of the moves in one family, only the best is worth a line of its own.
    fn family(_choice: Self::Move) -> Option<u32> {
        None
    }
    fn pack(choice: Self::Move) -> u128;
    /// Undoes `pack`, in the position that the move was packed in.
    fn unpack(&self, packed: u128) -> Self::Move;
}

/// A value or, outside the window, a bound on it.
#[derive(Clone, Copy, Debug)]
pub struct Score {
    pub value: i32,
    /// Whether it rests on no estimate.
    pub proven: bool,
}

/// A position's value or a bound outside the window, after `plies` or once it is proven, and
/// whether it is.
pub fn solve<G: Solvable>(
    game: &mut G,
    table: &TranspositionTable,
    (alpha, beta): (i32, i32),
    plies: u8,
    clock: &Clock,
) -> Option<(i32, bool)> {
    let mut search = Negamax::new(game, table, clock.meter());
    let mut found =
        (1..=plies).map_while(|depth| Some((depth, search.search(depth, alpha, beta).ok()?)));
    found
        .find(|(depth, found)| found.proven || *depth == plies)
        .map(|(_, found)| (found.value, found.proven))
}

/// The game's guess at its value. `entry` is what the table has under the position's key.
pub(super) fn estimate<G: Solvable>(
    game: &mut G,
    (table, key, entry): (&TranspositionTable, u64, Option<Entry>),
    meter: &Meter,
) -> Result<Score, OutOfTime> {
    let value =
        entry.filter(|entry| entry.depth == 0).map_or_else(|| game.estimate(), |kept| kept.value);
    meter.check()?;
    if G::KEEPS_ESTIMATES && entry.is_none() {
        let (at_least, at_most, proven) = (true, true, false);
        table.put(key, Entry { value, at_least, at_most, proven, depth: 0, effort: 0, best: 0 });
    }
    Ok(Score { value, proven: false })
}

/// The state of the search in one position.
struct Node<M> {
    depth: u8,
    alpha: i32,
    beta: i32,
    found: Score,
    best: Option<M>,
}

/// Answers in place of a null window: whether the mover can gain so much, in about so many plies.
pub(super) type Scout<G> =
    fn(&mut G, &TranspositionTable, Meter, i32, u8) -> Result<Score, OutOfTime>;

pub(super) struct Negamax<'a, G: Solvable> {
    game: &'a mut G,
    table: &'a TranspositionTable,
    meter: Meter<'a>,
    edges: Vec<Edge<G::Move>>,
    /// The best line from the position searched last, last move first.
    pub line: Vec<G::Move>,
    pub width: usize,
    pub scout: Option<Scout<G>>,
}

impl<'a, G: Solvable> Negamax<'a, G> {
    pub fn new(game: &'a mut G, table: &'a TranspositionTable, meter: Meter<'a>) -> Self {
        Self { game, table, meter, edges: Vec::new(), line: Vec::new(), width: 0, scout: None }
    }

    /// The value of a move. Unless `is_favourite`, a null window first tries to refute it.
    pub fn try_move(
        &mut self,
        choice: G::Move,
        depth: u8,
        (alpha, beta): (i32, i32),
        is_favourite: bool,
    ) -> Result<Score, OutOfTime> {
        self.game.play(choice);
        let gain = self.game.gain();
        let mut within = |beta: i32| {
            let reply = self.search(depth - 1, gain - beta, gain - alpha)?;
            Ok(Score { value: gain - reply.value, ..reply })
        };
        let scout = if is_favourite { beta } else { alpha + 1 };
        let found = within(scout).and_then(|found: Score| match found.value {
            value if (scout..beta).contains(&value) => within(beta),
            _ => Ok(found),
        });
        self.game.undo();
        found
    }

    fn search(&mut self, depth: u8, alpha: i32, beta: i32) -> Result<Score, OutOfTime> {
        invariant!(alpha < beta);
        self.meter.count_node();
        self.line.clear();
        if self.game.is_over() {
            return Ok(Score { value: 0, proven: true });
        }
        if let Some(scout) = self.scout.filter(|_| beta - alpha == 1) {
            return scout(self.game, self.table, self.meter.fork(), beta, depth);
        }
        let (key, nodes) = (self.game.key(), self.meter.nodes());
        let entry = self.table.get(key);
        // The main line is always searched, so that it runs to the end of the game.
        if let Some(entry) = entry.filter(|e| beta - alpha == 1 && (e.proven || e.depth >= depth))
            && entry.decides(beta)
        {
            return Ok(Score { value: entry.value, proven: entry.proven });
        }
        if depth == 0 {
            return estimate(self.game, (self.table, key, entry), &self.meter);
        }

        let entry = entry.filter(|entry| entry.depth > 0);
        let found = Score { value: -INFINITE, proven: true };
        let mut node = Node { depth, alpha, beta, found, best: None };
        let first =
            entry.map(|entry| self.game.unpack(entry.best)).or_else(|| self.game.quick_move());
        self.meter.check()?;
        self.line = self.try_moves(&mut node, first)?;

        let Score { value, proven } = node.found;
        if let Some(best) = first.filter(|_| value <= alpha).or(node.best) {
            let effort = (self.meter.nodes() - nodes + 1).ilog2() as u8;
            let at_least = value > alpha;
            let at_most = value < beta;
            let best = G::pack(best);
            self.table.put(key, Entry { value, at_least, at_most, proven, depth, effort, best });
        }
        Ok(node.found)
    }

    /// Tries `first` before listing the rest, which a cutoff then spares. Returns the best line.
    fn try_moves(
        &mut self,
        node: &mut Node<G::Move>,
        first: Option<G::Move>,
    ) -> Result<Vec<G::Move>, OutOfTime> {
        let mut line = Vec::new();
        if let Some(choice) = first
            && self.cuts_off(node, Edge::unbounded(choice), &mut line)?
        {
            return Ok(line);
        }
        let start = self.edges.len();
        // The first line lists every move, so that the width reported is a whole position's.
        let least = if node.beta > INFINITE / 2 { -INFINITE } else { node.alpha + 1 };
        node.found.proven &= self.game.moves(node.depth, least, &mut self.edges);
        self.meter.check()?;
        self.width = self.width.max(self.edges.len() - start);
        // A move that another thread is on goes to the back, where its answer is likely to be known.
        let listed = self.edges.len();
        let key = self.game.key();
        let mut index = start;
        while let Some(&edge) = self.edges.get(index) {
            index += 1;
            let is_shared = index <= listed
                && node.best.is_some()
                && (node.depth > 1 || G::KEEPS_ESTIMATES)
                && edge.ceiling > node.alpha
                && self.meter.has_company();
            let claim = is_shared.then(|| key ^ xxh3_64(&G::pack(edge.choice).to_ne_bytes()));
            if Some(edge.choice) == first {
                continue;
            }
            if claim.is_some_and(|claim| !self.table.claim(claim)) {
                self.edges.push(edge);
                continue;
            }
            let is_cut = self.cuts_off(node, edge, &mut line);
            if let Some(claim) = claim {
                self.table.release(claim);
            }
            if is_cut? {
                break;
            }
        }
        self.edges.truncate(start);
        if G::LEAVES_OUT_MOVES {
            node.found.value = node.found.value.max(node.alpha);
        }
        Ok(line)
    }

    fn cuts_off(
        &mut self,
        node: &mut Node<G::Move>,
        Edge { choice, ceiling }: Edge<G::Move>,
        line: &mut Vec<G::Move>,
    ) -> Result<bool, OutOfTime> {
        let found = if ceiling <= node.alpha {
            Score { value: ceiling, proven: true }
        } else {
            self.try_move(choice, node.depth, (node.alpha, node.beta), node.best.is_none())?
        };
        node.found.proven &= found.proven;
        if found.value > node.found.value {
            (node.found.value, node.best) = (found.value, Some(choice));
        }
        if found.value >= node.beta {
            node.found = found;
            self.meter.count_cutoff();
            return Ok(true);
        }
        if found.value > node.alpha {
            node.alpha = found.value;
            std::mem::swap(line, &mut self.line);
            line.push(choice);
        }
        Ok(false)
    }
}
