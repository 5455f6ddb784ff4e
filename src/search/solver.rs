//! Deepens an exact search over the moves at the root, and keeps the best few lines.

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use ahash::AHashSet;

use super::clock::Clock;
use super::deepening::Deepening;
use super::leaders::Leaders;
use super::negamax::{Edge, INFINITE, Negamax, Score, Scout, Solvable};
use super::proof::{self, Provable};
use super::sharing::share;
use super::table::TranspositionTable;

/// The share of its time that a search which is playing gives to all its lines.
const UNFOCUSED_SHARE: f64 = 0.08;

/// Proofs take over at this depth. The iterations before it find the value that they start from.
const FIRST_PROOFS: u8 = 3;
/// An analysis that has not proven its best move with this share of its limits, or with so many
/// nodes, turns to its other lines.
const FOCUSED_SHARE: f64 = 0.5;
const FOCUSED_NODES: u64 = 1_000_000;

/// The moves at the root are taken so many at a time, as there may be millions to skip when time is up.
const MOST_AT_ONCE: usize = 4096;

/// What is asked of the solver.
#[derive(Clone, Copy, Debug)]
pub struct Goal {
    /// How many of the best moves need their values.
    pub lines: usize,
    pub depth: Option<u32>,
    /// A value that is good enough: the first move proven to reach it ends the search.
    pub enough: Option<i32>,
    /// How many moves the root keeps after an iteration, by its depth and its best value. A search
    /// that has this proves nothing.
    pub narrowing: Option<fn(u8, i32) -> usize>,
    /// Whether the best move matters more than the values of the others. Those then stay as they
    /// are after the first part of the search, until the best is proven.
    pub is_playing: bool,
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
struct RootResult<M> {
    found: Score,
    /// Present if the move was good enough for its value to be settled.
    line: Option<Line<M>>,
    width: usize,
}

/// What an iteration found out about all the moves at the root.
struct Sweep {
    /// Whether every move got a result, and whether all results are proven.
    is_complete: bool,
    is_proven: bool,
    width: usize,
}

pub struct Solver<'a, G: Solvable> {
    workers: Vec<G>,
    table: &'a TranspositionTable,
    goal: Goal,
    roots: Vec<Root<G::Move>>,
    /// How many of them are still searched.
    breadth: usize,
    lines: Vec<Line<G::Move>>,
    depth: u8,
    /// Whether only the best line is being deepened.
    is_focused: bool,
    scout: Option<Scout<G>>,
    is_best_proven: bool,
    proven: bool,
    done: bool,
}

impl<'a, G: Solvable> Solver<'a, G> {
    /// `moves` are the likeliest first, each with whether its value is wanted in any case.
    pub fn new(
        game: G,
        moves: Vec<(Edge<G::Move>, bool)>,
        goal: Goal,
        table: &'a TranspositionTable,
        threads: usize,
    ) -> Self {
        let breadth = moves.len();
        let roots = moves.into_iter().map(|(edge, pinned)| Root { edge, pinned }).collect();
        let workers = vec![game; threads];
        let lines = Vec::new();
        Self {
            workers,
            table,
            goal,
            roots,
            breadth,
            lines,
            depth: 0,
            is_focused: false,
            scout: None,
            is_best_proven: false,
            proven: false,
            done: false,
        }
    }

    /// Has it refute moves by proofs, and prove its best line before the others. A proof looks
    /// further than its depth, so a search to a given depth stays as it is.
    pub fn with_proofs(self) -> Self
    where
        G: Provable,
    {
        let scout: Scout<G> = proof::scout;
        Self { scout: self.goal.depth.is_none().then_some(scout), ..self }
    }

    /// The best lines, best first. There are none if the clock ran out at once.
    pub fn lines(&self) -> &[Line<G::Move>] {
        &self.lines
    }

    /// The moves at the root, the likeliest first.
    pub fn moves(&self) -> impl Iterator<Item = G::Move> {
        self.roots.iter().map(|root| root.edge.choice)
    }

    /// Whether the lines are the best ones and their values exact.
    pub fn is_proven(&self) -> bool {
        self.proven
    }

    /// Whether that holds for the first line.
    pub fn is_best_proven(&self) -> bool {
        self.is_best_proven
    }

    fn should_focus(&self, clock: &Clock) -> bool {
        let Goal { is_playing, lines, .. } = self.goal;
        let is_early =
            clock.share_used() < FOCUSED_SHARE && clock.progress(0, 0).nodes < FOCUSED_NODES;
        let is_due = match self.scout {
            Some(_) => is_playing || is_early,
            None => is_playing && clock.share_used() > UNFOCUSED_SHARE,
        };
        is_due && lines > 1 && self.depth > 1 && !self.is_best_proven
    }

    /// The results of the first root moves, with `None` where the search ended first.
    fn search_roots(&mut self, clock: &Clock) -> (Vec<Option<RootResult<G::Move>>>, Sweep) {
        let Self { workers, table, goal, roots, breadth, depth, scout, .. } = self;
        let proven_best = self.lines.first().filter(|_| self.is_best_proven && scout.is_some());
        let scout = scout.filter(|_| *depth >= FIRST_PROOFS);
        let plies = depth.saturating_add(scout.is_some().into());
        let beta = goal.enough.unwrap_or(INFINITE);
        let lines = if self.is_focused { 1 } else { goal.lines };
        let leaders = Leaders::new(lines);
        let is_done: Box<[AtomicBool]> = bytemuck::zeroed_slice_box(*breadth);
        // A helper only fills the table for the thread that has the move.
        let search = |game: &mut G, index: usize, is_helper: bool| {
            let Root { edge: Edge { choice, ceiling }, pinned } = roots[index];
            if leaders.reach(beta) {
                return None;
            }
            if let Some(best) = proven_best.filter(|best| best.moves[0] == choice && !is_helper) {
                leaders.add(G::family(choice), best.value);
                let found = Score { value: best.value, proven: true };
                return Some(RootResult { found, line: Some(best.clone()), width: 0 });
            }
            let to_beat = leaders.to_beat(G::family(choice)).filter(|_| !pinned);
            let alpha = to_beat.unwrap_or(-INFINITE).min(beta - 1);
            if ceiling <= alpha {
                let found = Score { value: ceiling, proven: true };
                return Some(RootResult { found, line: None, width: 0 });
            }
            let mut meter = clock.meter();
            meter.dismissal = is_helper.then_some(&is_done[index]);
            meter.check().ok()?;
            let mut search = Negamax::new(game, table, meter);
            search.scout = scout;
            let found = search.try_move(choice, plies, (alpha, beta), to_beat.is_none()).ok()?;
            // An estimate must not overtake a move that is proven to be the best.
            let found = Score {
                value: found.value.min(proven_best.map_or(INFINITE, |best| best.value)),
                ..found
            };
            let line = (found.value > alpha && !is_helper).then(|| {
                leaders.add(G::family(choice), found.value);
                let replies = search.line.iter().rev().copied();
                Line { value: found.value, moves: [choice].into_iter().chain(replies).collect() }
            });
            Some(RootResult { found, line, width: search.width })
        };
        let helpers = workers.len() - 1;
        let mut search_all = |moves: Range<usize>| {
            let mut results = share(workers, moves.start..moves.end + helpers, |game, job| {
                if moves.contains(&job) {
                    let result = search(game, job, false);
                    is_done[job].store(true, Relaxed);
                    return result;
                }
                let open = moves.clone().filter(|&index| {
                    *depth > 2 - u8::from(G::KEEPS_ESTIMATES) && !is_done[index].load(Relaxed)
                });
                clock.help(|| open.for_each(|index| drop(search(game, index, true))));
                None
            });
            results.truncate(moves.len());
            results
        };
        // The favourites go first, because their values make the rest quick to refute.
        let favourites = lines.min(*breadth);
        let (mut results, mut done) = (Vec::new(), 0);
        let mut sweep = Sweep { is_complete: true, is_proven: true, width: 0 };
        let mut promoted = Vec::new();
        while done < *breadth && (done == 0 || !clock.is_up()) {
            let end = if done < favourites { favourites } else { *breadth };
            let end = end.min(done + MOST_AT_ONCE);
            for (index, result) in (done..).zip(search_all(done..end)) {
                sweep.is_complete &= result.is_some();
                if let Some(RootResult { found, width, .. }) = result {
                    sweep.is_proven &= found.proven;
                    sweep.width = sweep.width.max(width);
                }
                // Of the later moves, only those that got a line are worth ranking.
                if index < favourites + MOST_AT_ONCE {
                    results.push(result);
                } else if result.as_ref().is_some_and(|result| result.line.is_some()) {
                    promoted.push((results.len(), index));
                    results.push(result);
                }
            }
            done = end;
        }
        sweep.is_complete &= done == *breadth;
        promoted.into_iter().for_each(|(to, from)| roots.swap(to, from));
        (results, sweep)
    }

    /// Takes the lines from an iteration, and puts the moves in order for the next.
    fn rank(&mut self, results: Vec<Option<RootResult<G::Move>>>) {
        let mut ranked: Vec<_> = self.roots.iter().copied().zip(results).collect();
        // A move that was only refuted has a bound, which orders it well enough to narrow by.
        let by_bound = self.goal.narrowing.is_some();
        ranked.sort_by_key(|(_, result)| {
            let result = result.as_ref().filter(|result| by_bound || result.line.is_some());
            Reverse(result.map(|result| (result.found.value, result.line.is_some())))
        });
        let earlier = std::mem::take(&mut self.lines);
        let mut first = Vec::new();
        let mut rest = Vec::new();
        let mut families = AHashSet::new();
        for (root, result) in ranked {
            let mut is_new =
                || G::family(root.edge.choice).is_none_or(|family| families.insert(family));
            let line = result.and_then(|result| result.line);
            let line =
                line.filter(|_| self.lines.len() < self.goal.lines && is_new() || root.pinned);
            if line.is_some() || root.pinned { &mut first } else { &mut rest }.push(root);
            self.lines.extend(line);
        }
        // The other lines keep their older values, but are known to be no better than the last new one.
        let ceiling = self.lines.last().map_or(INFINITE, |line| line.value);
        for line in earlier.into_iter().filter(|_| self.is_focused) {
            let is_known = self.lines.iter().any(|new| new.moves[0] == line.moves[0]);
            if self.lines.len() < self.goal.lines
                && !is_known
                && G::family(line.moves[0]).is_none_or(|family| families.insert(family))
            {
                self.lines.push(Line { value: line.value.min(ceiling), ..line });
            }
        }
        let least = first.len();
        self.roots.iter_mut().zip(first.into_iter().chain(rest)).for_each(|(to, root)| *to = root);
        if let (Some(breadth), Some(best)) = (self.goal.narrowing, self.lines.first()) {
            self.breadth = breadth(self.depth, best.value).max(least).min(self.roots.len());
        }
    }
}

impl<G: Solvable> Deepening for Solver<'_, G> {
    fn iterate(&mut self, clock: &Clock) -> Option<(u32, usize)> {
        self.depth += 1;
        self.is_focused = self.should_focus(clock);
        let (results, sweep) = self.search_roots(clock);
        let suffices = |result: &&RootResult<_>| {
            self.goal.enough.is_some_and(|enough| result.found.value >= enough)
        };
        let sufficient = results.iter().flatten().find(suffices);
        let is_settled = sweep.is_complete && sweep.is_proven && sufficient.is_none();
        self.is_best_proven |= is_settled;
        self.proven = is_settled && self.goal.narrowing.is_none() && !self.is_focused;
        self.done = self.proven
            || sufficient.is_some_and(|result| result.found.proven)
            || u32::from(self.depth) >= self.goal.depth.unwrap_or(u32::MAX).min(u8::MAX.into());

        // An iteration that was cut short still counts, if it got through the earlier best moves.
        let needed = if sufficient.is_some() {
            0
        } else if self.is_focused {
            1
        } else {
            self.lines.len().max(1)
        };
        if results.get(..needed).is_none_or(|first| first.iter().any(Option::is_none)) {
            return None;
        }
        self.rank(results);
        Some((self.depth.into(), sweep.width))
    }

    fn is_done(&self) -> bool {
        self.done
    }
}
