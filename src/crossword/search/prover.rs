//! Turns the estimates of a pre-endgame into exact values, the best moves first.

use std::time::Duration;

use web_time::Instant;

use super::win_search::TINY;
use super::{Lookahead, Worlds};
use crate::crossword::ScoredMove;
use crate::search::{ByDraw, Clock, Deepening, Hidden, Value, share, weigh_draws};

/// A pass that searches the endgames.
#[derive(Clone, Copy)]
struct Pass {
    /// How many of the best moves it takes.
    breadth: usize,
    /// The plies and the width while tiles remain, and the plies of each endgame.
    depth: u32,
    width: usize,
    endgame_plies: u8,
}

const fn pass(breadth: usize, depth: u32, width: usize, endgame_plies: u8) -> Pass {
    Pass { breadth, depth, width, endgame_plies }
}

const PASSES: [Pass; 7] = [
    pass(4, 2, 2, 2),
    pass(12, 2, 4, 3),
    pass(4, 2, 4, u8::MAX),
    pass(24, 3, 8, u8::MAX),
    pass(100, 4, 24, u8::MAX),
    pass(1000, 6, 128, u8::MAX),
    pass(usize::MAX, 64, usize::MAX, u8::MAX),
];
/// An estimate may overrate a chance by so much, and yet name the right result for each draw.
const BLUR: f64 = 0.05;
/// A long pass reports about this often.
const PATIENCE: Duration = Duration::from_secs(1);

/// What is known of one move.
#[derive(Clone)]
pub struct Standing {
    pub choice: ScoredMove,
    pub is_pinned: bool,
    pub mean: Value,
    /// For each world that it has met, from the first.
    pub outcomes: Vec<ByDraw>,
    /// Whether its endings have been searched, and how many of the passes that solve it has had.
    pub is_searched: bool,
    passes: usize,
    /// Whether its mean is exact, or it is sure to be behind all the moves that are reported.
    pub is_exact: bool,
    pub is_beaten: bool,
}

impl Standing {
    pub fn new(choice: ScoredMove, is_pinned: bool, mean: Value, outcomes: &[ByDraw]) -> Self {
        Self {
            choice,
            is_pinned,
            mean,
            outcomes: outcomes.into(),
            is_searched: false,
            passes: 0,
            is_exact: false,
            is_beaten: false,
        }
    }
}

/// The standings, behind any `winner` of a deeper search for who wins. Only an exact value that wins as
/// often takes its place, or a smaller loss. An estimate that claims far more is left out unless it was
/// asked for.
pub fn led_by<'s>(
    winner: Option<&'s Standing>,
    standings: &'s [Standing],
) -> impl Iterator<Item = &'s Standing> {
    let chance = |one: &Standing| one.mean.winning_chance();
    let best = winner.map(|winner| {
        let solved = standings.iter().find(|one| one.choice == winner.choice && one.is_exact);
        let least = chance(solved.unwrap_or(winner));
        let suffices = |one: &&Standing| match one.is_exact {
            true => chance(one) > least - TINY,
            false => one.is_searched && !one.is_beaten && chance(one).max(least) < TINY,
        };
        standings.iter().find(suffices).unwrap_or(winner)
    });
    let follows = move |one: &&Standing| {
        best.is_none_or(|best| {
            one.choice != best.choice && (one.is_pinned || chance(one) < chance(best) + BLUR)
        })
    };
    best.into_iter().chain(standings.iter().filter(follows))
}

pub struct Prover<'a> {
    workers: Vec<Lookahead<'a>>,
    worlds: &'a Worlds,
    /// Best first.
    pub standings: Vec<Standing>,
    /// How many moves need their values, and the width that the user fixed.
    lines: usize,
    width: Option<usize>,
    pass: usize,
}

pub fn mean(outcomes: &[ByDraw], worlds: &Worlds) -> Value {
    let in_world = |(world, draws)| Value::mean(draws) * worlds.bag(world).1;
    outcomes.iter().enumerate().map(in_world).fold(Value::default(), |sum, part| sum + part)
}

impl<'a> Prover<'a> {
    pub fn new(
        workers: Vec<Lookahead<'a>>,
        worlds: &'a Worlds,
        standings: Vec<Standing>,
        lines: usize,
        width: Option<usize>,
    ) -> Self {
        Self { workers, worlds, standings, lines, width, pass: 0 }
    }

    /// The best move that this pass has yet to solve.
    fn next(&self) -> Option<usize> {
        let breadth = PASSES[self.pass].breadth.max(self.lines);
        self.standings.iter().enumerate().position(|(rank, standing)| {
            (rank < breadth || standing.is_pinned)
                && standing.passes <= self.pass
                && !standing.is_exact
                && !standing.is_beaten
        })
    }

    /// Solves a move in each world, until it could not be reported even if it won in all the rest.
    fn solve(&mut self, index: usize, clock: &Clock) {
        let Pass { depth, width, endgame_plies, .. } = PASSES[self.pass];
        self.workers
            .iter_mut()
            .flat_map(|game| &mut game.finisher)
            .for_each(|finisher| finisher.plies = endgame_plies);
        let width = self.width.unwrap_or(width);
        let count = self.worlds.count().unwrap_or(0);
        let mut exact = self.standings.iter().filter(|standing| standing.is_exact);
        let to_beat = exact.nth(self.lines - 1).map_or(f64::MIN, |last| last.mean.utility());
        let standing = &mut self.standings[index];
        let mut solved = Vec::new();
        let mut is_exact = true;
        while solved.len() < count {
            let batch = solved.len()..count.min(solved.len() + 2 * self.workers.len() - 1);
            let results = share(&mut self.workers, batch.clone(), |game, world| {
                game.enter(world);
                Some((weigh_draws(game, standing.choice, depth, width, clock)?, game.is_exact()))
            });
            for (outcome, was_exact) in results.into_iter().map_while(|result| result) {
                solved.push(outcome);
                is_exact &= was_exact;
            }
            let rest: f64 = (solved.len()..count).map(|world| self.worlds.bag(world).1).sum();
            let ceiling = mean(&solved, self.worlds) + Value::UTMOST * rest;
            if solved.len() < batch.end {
                break;
            }
            if ceiling.utility() < to_beat && !standing.is_pinned && solved.len() < count {
                (standing.passes, standing.is_beaten) = (self.pass + 1, is_exact);
                standing.mean = if ceiling.utility() < standing.mean.utility() {
                    ceiling
                } else {
                    standing.mean
                };
                return;
            }
        }
        if solved.len() == count {
            (standing.passes, standing.is_exact) = (self.pass + 1, is_exact);
            standing.is_searched = true;
        }
        solved.extend(standing.outcomes.iter().skip(solved.len()).cloned());
        if solved.len() == count {
            standing.mean = mean(&solved, self.worlds);
            standing.outcomes = solved;
        }
    }

    pub fn is_proven(&self) -> bool {
        self.standings.iter().all(|standing| standing.is_exact || standing.is_beaten)
    }
}

impl Deepening for Prover<'_> {
    fn iterate(&mut self, clock: &Clock) -> Option<(u32, usize)> {
        let start = Instant::now();
        let Pass { depth, width, .. } = PASSES[self.pass];
        let mut is_new = false;
        while let Some(index) = self.next().filter(|_| start.elapsed() < PATIENCE && !clock.is_up())
        {
            self.solve(index, clock);
            self.standings.sort_by(|a, b| b.mean.utility().total_cmp(&a.mean.utility()));
            is_new = true;
        }
        self.pass += usize::from(self.next().is_none());
        let widest = self.workers.iter().map(Lookahead::widest).max().unwrap_or(0);
        is_new.then_some((depth, width.min(widest)))
    }

    fn is_done(&self) -> bool {
        self.pass == PASSES.len() || self.is_proven()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::crossword::Action;

    /// A move that is known by its score.
    fn standing(score: i32, chance: f64, is_searched: bool, is_exact: bool) -> Standing {
        let choice = ScoredMove { equity: score, score, action: Action::Pass, pick: 0 };
        Standing {
            is_searched,
            is_exact,
            ..Standing::new(choice, false, Value::new(chance, 0.0), &[])
        }
    }

    #[test]
    fn a_winner_gives_way_only_to_what_is_known_to_be_as_good() {
        let order = |claimed, standings: &[Standing]| {
            let winner = standing(1, claimed, true, false);
            Vec::from_iter(led_by(Some(&winner), standings).map(|one| one.choice.score))
        };
        let shallow = [
            standing(2, 0.9, true, false),
            standing(3, 0.7, true, true),
            standing(1, 0.5, true, false),
        ];
        assert_eq!(order(0.8, &shallow), [1, 3]);
        assert_eq!(
            order(0.8, &[standing(3, 0.7, true, true), standing(1, 0.5, true, true)]),
            [3, 1]
        );
        assert_eq!(
            order(0.0, &[standing(2, 0.01, false, false), standing(3, 0.0, false, false)]),
            [1, 2, 3]
        );
    }
}
