//! How a player below the root compares moves without seeing the world that they are in.
//!
//! A search in the true world would let them pick the move that most hurts a rack that they cannot
//! see. So they search each move against guesses of their own, and only the best meets the true rack.

use smallvec::SmallVec;

use super::clock::OutOfTime;
use super::expectiminimax::{Chance, Expectiminimax};

/// A move's static value is as good as its mean over so many guesses.
const PRIOR_WEIGHT: f64 = 30.0;
/// One guess counts for no more than this between two moves. A lucky rack then decides nothing, and
/// the guesses that are left have a bound.
const MOST_PER_GUESS: f64 = 0.05;

impl<G: Chance> Expectiminimax<'_, G> {
    /// The best of some moves, which come best first by static value. The others are measured
    /// against the first, in the same guesses.
    pub(super) fn best_by_guesses(
        &mut self,
        moves: &[G::Move],
        guesses: usize,
    ) -> Result<G::Move, OutOfTime> {
        let (first, promised) = (moves[0], self.game.static_utility(moves[0]));
        let (mut best, mut alpha, mut of_first) = (first, 0.0, SmallVec::<[f64; 8]>::new());
        for &choice in &moves[1..] {
            let mut lead = PRIOR_WEIGHT * (self.game.static_utility(choice) - promised);
            for guess in 0..guesses {
                // Ballard's Star1: what this guess must bring, were the rest to go as well as they can.
                let need = alpha - lead - MOST_PER_GUESS * (guesses - guess - 1) as f64;
                if need >= MOST_PER_GUESS {
                    self.meter.count_cutoff();
                    break;
                }
                if guess == of_first.len() {
                    of_first.push(self.in_guess(guess, first, f64::NEG_INFINITY, f64::INFINITY)?);
                }
                let usual = of_first[guess];
                let (low, high) = (usual + need.max(-MOST_PER_GUESS), usual + MOST_PER_GUESS);
                let found = self.in_guess(guess, choice, low, high)?;
                lead += (found - usual).clamp(-MOST_PER_GUESS, MOST_PER_GUESS);
                if guess + 1 == guesses && lead > alpha {
                    (best, alpha) = (choice, lead);
                }
            }
        }
        Ok(best)
    }

    /// A move's utility once it has been answered, in the guess with this number.
    fn in_guess(
        &mut self,
        guess: usize,
        choice: G::Move,
        alpha: f64,
        beta: f64,
    ) -> Result<f64, OutOfTime> {
        let width = std::mem::replace(&mut self.width, 1);
        self.game.enter_guess(guess);
        let value = self.after(choice, 1, alpha, beta);
        self.game.leave_guess();
        self.width = width;
        Ok(value?.utility())
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;
    use smallvec::smallvec;

    use super::*;
    use crate::random;
    use crate::search::{Clock, Stop, Tree, Value};

    /// Each move has a static value, and in each guess a value after each of its answers.
    #[derive(Clone)]
    struct Tables {
        promised: Vec<f64>,
        answered: Vec<Vec<[f64; 3]>>,
        guess: usize,
        line: Vec<usize>,
    }

    impl Tree for Tables {
        type Move = usize;
        fn play(&mut self, choice: usize) {
            self.line.push(choice);
        }
        fn undo(&mut self) {
            self.line.pop();
        }
        fn is_over(&self) -> bool {
            false
        }
    }

    impl Chance for Tables {
        type Draw = ();
        fn best_moves(&mut self, _width: usize) -> SmallVec<[usize; 4]> {
            smallvec![0, 1, 2]
        }
        fn draws(&self) -> SmallVec<[((), f64); 1]> {
            smallvec![((), 1.0)]
        }
        fn draw(&mut self, (): &()) {}
        fn value(&mut self, _window: (f64, f64)) -> Value {
            Value { edge: self.answered[self.line[0]][self.guess][self.line[1]], gain: 0.0 }
        }
        fn static_utility(&mut self, choice: usize) -> f64 {
            self.promised[choice]
        }
        fn enter_guess(&mut self, number: usize) {
            self.guess = number;
        }
    }

    #[test]
    fn it_chooses_as_a_search_of_every_answer_in_every_guess_does() {
        let (clock, moves) = (Clock::start(None, None, Stop::default()), [0, 1, 2, 3]);
        let (mut overruled, mut plain_nodes) = (0, 0);
        for seed in 0..300 {
            let (rng, guesses) = (&mut random::stream(seed, 0), 1 + seed as usize % 8);
            let mut promised = Vec::from_iter(moves.map(|_| rng.random_range(0.0..0.01)));
            promised.sort_by(|a: &f64, b| b.total_cmp(a));
            let mut answers = || [(); 3].map(|()| rng.random_range(-0.1..0.1));
            let answered = moves.map(|_| Vec::from_iter((0..guesses).map(|_| answers()))).to_vec();

            let worst = |choice: usize, guess: usize| {
                answered[choice][guess].into_iter().fold(f64::MAX, f64::min)
            };
            let lead = |choice: usize| {
                let gaps = (0..guesses).map(|guess| worst(choice, guess) - worst(0, guess));
                let gaps = gaps.map(|gap| gap.clamp(-MOST_PER_GUESS, MOST_PER_GUESS));
                PRIOR_WEIGHT * promised[choice] + gaps.sum::<f64>()
            };
            let plain = moves.into_iter().max_by(|&a, &b| lead(a).total_cmp(&lead(b))).unwrap();

            let game = &mut Tables { promised, answered, guess: 0, line: Vec::new() };
            let mut search = Expectiminimax { game, meter: clock.meter(), width: 3, guesses };
            assert_eq!(search.best_by_guesses(&moves, guesses).unwrap(), plain, "seed {seed}");
            overruled += usize::from(plain != 0);
            plain_nodes += (moves.len() * guesses * 4) as u64;
        }
        let nodes = clock.progress(0, 0).nodes;
        assert!(overruled > 30 && 4 * nodes < 3 * plain_nodes, "{overruled}, {nodes}");
    }
}
