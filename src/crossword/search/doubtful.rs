//! The plays with a doubtful word that would beat every sure move.

use super::Search;
use crate::common::{Candidate, DoubtfulMove};
use crate::crossword::movegen::MoveGenerator;
use crate::crossword::{POINT, referee};

/// A smaller gain is not worth the trouble of a try.
const LEAST_GAIN: i32 = POINT;
/// So many plays are offered, each for a different word, out of so many of the best.
const MOST_OFFERED: usize = 3;
const MOST_LISTED: usize = 24;

impl Search<'_> {
    pub(super) fn worth_a_try(&self) -> Vec<DoubtfulMove> {
        let Some(likely) = &self.config.opponents else { return Vec::new() };
        let position = self.position.for_static_values(&self.config.rules);
        let (board, state) = (&position.board, &position.state);
        let generator = |config| MoveGenerator::new(config, board, self.clock.deadline());
        let sure = generator(self.config).best(state).equity;
        let mut offers: Vec<DoubtfulMove> = Vec::new();
        for choice in generator(likely).top_above(state, MOST_LISTED, sure + LEAST_GAIN) {
            let Some(play) = choice.action.play() else { continue };
            let words = referee::doubtful_words(play, board, self.config);
            // If a better play's words are refused, so is any other play that needs them all.
            let is_new =
                offers.iter().all(|better| better.words.iter().any(|word| !words.contains(word)));
            if !words.is_empty() && is_new && offers.len() < MOST_OFFERED {
                let Candidate { action, score, leave, .. } = self.candidate(choice, 0, 0.0);
                let gain = f64::from(choice.equity - sure) / f64::from(POINT);
                offers.push(DoubtfulMove { action, words, score, leave, gain });
            }
        }
        offers
    }
}
