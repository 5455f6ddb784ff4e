//! Deepens an exact search over the moves at the root, and keeps the best few lines.

use std::cmp::Reverse;
use std::sync::{Mutex, PoisonError};

use super::negamax::{Found, INFINITE, Negamax};
use super::{Clock, Deepening, Edge, Solvable, Table, share};

/// What is asked of the solver.
#[derive(Clone, Copy, Debug)]
pub struct Goal {
    /// How many of the best moves need their values.
    pub lines: usize,
    pub depth: Option<u32>,
    /// A value that is good enough: the first move proven to reach it ends the search.
    pub enough: Option<i32>,
}

#[derive(Clone, Debug)]
pub struct Line<M> {
    pub value: i32,
    pub moves: Vec<M>,
}

#[derive(Clone, Copy)]
struct Root<M> {
    edge: Edge<M>,
    /// Whether its value is wanted even if it is not among the best.
    pinned: bool,
}

/// What an iteration found out about one move at the root.
struct Verdict<M> {
    found: Found,
    /// Present if the move was good enough for its value to be settled.
    line: Option<Line<M>>,
    width: usize,
}

pub struct Solver<'a, G: Solvable> {
    workers: Vec<G>,
    table: &'a Table,
    goal: Goal,
    roots: Vec<Root<G::Move>>,
    lines: Vec<Line<G::Move>>,
    depth: u8,
    proven: bool,
    done: bool,
}

impl<'a, G: Solvable> Solver<'a, G> {
    /// `moves` are the likeliest first, each with whether its value is wanted in any case.
    pub fn new(
        game: G,
        moves: Vec<(Edge<G::Move>, bool)>,
        goal: Goal,
        table: &'a Table,
        threads: usize,
    ) -> Self {
        let roots = moves.into_iter().map(|(edge, pinned)| Root { edge, pinned }).collect();
        let (workers, lines) = (vec![game; threads], Vec::new());
        Self { workers, table, goal, roots, lines, depth: 0, proven: false, done: false }
    }

    /// The best lines, best first. There are none if the clock ran out at once.
    pub fn lines(&self) -> &[Line<G::Move>] {
        &self.lines
    }

    /// Whether the lines are the best ones and their values exact.
    pub fn is_proven(&self) -> bool {
        self.proven
    }

    /// A verdict on each root move, or `None` where the search ended first.
    fn judge_roots(&mut self, clock: &Clock) -> Vec<Option<Verdict<G::Move>>> {
        let Self { workers, table, goal, roots, depth, .. } = self;
        let beta = goal.enough.unwrap_or(INFINITE);
        let best_values = Mutex::new(Vec::<i32>::new());
        let values = || best_values.lock().unwrap_or_else(PoisonError::into_inner);
        let judge = |game: &mut G, index: usize| {
            let Root { edge: Edge { choice, ceiling }, pinned } = roots[index];
            if values().first().is_some_and(|&best| best >= beta) {
                return None;
            }
            let to_beat = values().get(goal.lines - 1).copied().filter(|_| !pinned);
            let alpha = to_beat.unwrap_or(-INFINITE).min(beta - 1);
            if ceiling <= alpha {
                let found = Found { value: ceiling, proven: true };
                return Some(Verdict { found, line: None, width: 0 });
            }
            let meter = clock.meter();
            meter.check().ok()?;
            let mut search = Negamax::new(game, table, meter);
            let found = search.try_move(choice, *depth, (alpha, beta), to_beat.is_none()).ok()?;
            let line = (found.value > alpha).then(|| {
                let mut values = values();
                let place = values.partition_point(|&value| value >= found.value);
                values.insert(place, found.value);
                let replies = search.line.iter().rev().copied();
                Line { value: found.value, moves: [choice].into_iter().chain(replies).collect() }
            });
            Some(Verdict { found, line, width: search.width })
        };
        // The favourites go first, because their values make the rest quick to refute.
        let favourites = goal.lines.min(roots.len());
        let mut verdicts = share(workers, 0..favourites, judge);
        verdicts.extend(share(workers, favourites..roots.len(), judge));
        verdicts
    }
}

impl<G: Solvable> Deepening for Solver<'_, G> {
    fn iterate(&mut self, clock: &Clock) -> Option<(u32, usize)> {
        self.depth += 1;
        let verdicts = self.judge_roots(clock);
        let judged = || verdicts.iter().flatten();
        let suffices = |verdict: &&Verdict<_>| {
            self.goal.enough.is_some_and(|enough| verdict.found.value >= enough)
        };
        let sufficient = judged().find(suffices);
        let complete = verdicts.iter().all(Option::is_some);
        self.proven = complete && sufficient.is_none() && judged().all(|v| v.found.proven);
        self.done = self.proven
            || sufficient.is_some_and(|verdict| verdict.found.proven)
            || u32::from(self.depth) >= self.goal.depth.unwrap_or(u32::MAX).min(u8::MAX.into());
        let width = judged().map(|verdict| verdict.width).max().unwrap_or(0);

        // An iteration that was cut short still counts, if it got through the earlier best moves.
        let needed = if sufficient.is_some() { 0 } else { self.lines.len().max(1) };
        if verdicts[..needed].iter().any(Option::is_none) {
            return None;
        }
        let line_of = |verdict: Option<Verdict<_>>| verdict.and_then(|verdict| verdict.line);
        let mut ranked: Vec<_> =
            self.roots.drain(..).zip(verdicts.into_iter().map(line_of)).collect();
        ranked.sort_by_key(|(_, line)| Reverse(line.as_ref().map(|line| line.value)));
        let wanted = |rank: usize, root: &Root<_>| rank < self.goal.lines || root.pinned;
        self.lines.clear();
        for (rank, (root, line)) in ranked.into_iter().enumerate() {
            let line = line.filter(|_| wanted(rank, &root));
            self.roots.insert(if line.is_some() { self.lines.len() } else { rank }, root);
            self.lines.extend(line);
        }
        Some((self.depth.into(), width))
    }

    fn is_done(&self) -> bool {
        self.done
    }
}
