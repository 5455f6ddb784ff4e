//! Games between players who make their best static move.

use super::movegen::MoveGenerator;
use super::{Board, Deal, GameConfig, ScoredMove, appraisal};
use crate::common::{Outcome, SelfPlay};
use crate::random::Rng;
use crate::search::Deadline;

#[derive(Clone)]
pub struct SelfPlayer<'k> {
    generator: MoveGenerator<'k>,
}

impl<'k> SelfPlayer<'k> {
    pub fn new(config: &'k GameConfig) -> Self {
        Self {
            generator: MoveGenerator::new(config, &Board::new(&config.rules), Deadline::default()),
        }
    }

    /// Plays a game, and shows `watch` each position in which a move is due.
    pub(super) fn play_watched(
        &mut self,
        rng: &mut Rng,
        mut watch: impl FnMut(&mut MoveGenerator, &Deal, &mut Rng),
    ) -> Outcome {
        self.play_with(rng, |generator, deal, rng| {
            watch(generator, deal, rng);
            generator.best(&deal.state)
        })
    }

    /// Plays a game with the moves that `choose` makes.
    pub(super) fn play_with(
        &mut self,
        rng: &mut Rng,
        mut choose: impl FnMut(&mut MoveGenerator<'k>, &Deal, &mut Rng) -> ScoredMove,
    ) -> Outcome {
        let config = self.generator.config();
        let mut deal = Deal::shuffled(&config.rules, rng);
        let mut turns = 0;
        self.generator.rewind();
        while !deal.state.over {
            let choice = choose(&mut self.generator, &deal, rng);
            deal.play(&choice, config);
            self.generator.push(choice.action.play());
            turns += 1;
        }
        Outcome {
            turns,
            scores: deal.state.settled_scores(&config.rules)[..config.rules.seats].to_vec(),
        }
    }
}

impl SelfPlay for SelfPlayer<'_> {
    fn play(&mut self, rng: &mut Rng) -> Outcome {
        self.play_with(rng, |generator, deal, _| appraisal::choose(generator, &deal.state))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::crossword::setup::builtin::BUILTINS;
    use crate::crossword::{Pool, Position, Rack, referee, testing};
    use crate::random;

    /// Follows a game with the referee, who shares none of the fast path.
    fn follow_game(player: &mut SelfPlayer, config: &GameConfig, rng: &mut Rng) {
        let rules = &config.rules;
        let mut position = Position::new(rules);
        let outcome = player.play_with(rng, |generator, deal, _| {
            let mut tiles = Pool::default();
            let on_board = generator.grid().board().tiles().map(|(_, tile)| tile);
            let held = deal.state.racks.iter().flat_map(|rack: &Rack| rack.iter().copied());
            for tile in on_board.chain(held).chain(deal.bag.iter().copied()) {
                tiles.add(tile, 1);
            }
            assert_eq!(tiles, rules.tiles.all);
            position.state.racks = deal.state.racks;
            assert_eq!((&position.board, position.state), (generator.grid().board(), deal.state));

            let choice = generator.best(&deal.state);
            if let Some(play) = choice.action.play() {
                assert_eq!(referee::unknown_words(play, &position, config), [""; 0]);
            }
            position = position.after_move(choice.action, rules).unwrap();
            choice
        });
        assert!(position.state.over);
        // A game may stall on a turn that draws, and the referee has not seen those tiles.
        for (seat, scored) in position.state.scores.into_iter().enumerate().take(rules.seats) {
            let is_seen = position.state.racks[seat].len() == position.state.held(seat);
            assert!(outcome.scores[seat] == scored || !is_seen && outcome.scores[seat] < scored);
        }
    }

    fn follow_games(each: u64) {
        for builtin in &BUILTINS {
            for (seats, games) in [(2, each), (3, each / 4), (4, each / 4)] {
                let config = testing::config(builtin.name);
                let config = config.with_rules(config.rules.with_seats(seats).unwrap());
                let mut player = SelfPlayer::new(&config);
                for game in 0..games {
                    follow_game(&mut player, &config, &mut random::stream(0, game));
                }
            }
        }
    }

    #[test]
    fn tiles_are_conserved_and_scores_are_the_referees() {
        follow_games(20);
    }

    #[test]
    #[ignore = "takes minutes"]
    fn soak_in_150_000_games() {
        follow_games(20_000);
    }
}
