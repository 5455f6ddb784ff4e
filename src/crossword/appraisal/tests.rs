//! The shortcuts in preparing the network's inputs, against plain versions.

use fearless_simd::Level;

use super::lane::{self, Unseen};
use super::{appraise, contenders, encode};
use crate::crossword::movegen::{Grid, MoveGenerator};
use crate::crossword::net::{Net, PLANES};
use crate::crossword::testing::{config, every_move, game, outlandish};
use crate::crossword::{GameConfig, Lane, Rack};
use crate::random;
use crate::search::Deadline;

#[test]
fn shared_lanes_are_those_of_a_board_read_afresh() {
    let rng = &mut random::stream(5, 0);
    for config in [config("scrabble"), outlandish(rng)] {
        for (mut position, _) in game(&config, rng) {
            let (state, size) = (position.state, config.rules.size);
            let moves: Vec<_> =
                every_move(&config, &position).into_iter().step_by(7).take(12).collect();
            let input = encode(
                &mut MoveGenerator::new(&config, &position.board, Deadline::default()),
                &state,
                &moves,
            );
            position.state.racks[state.waiter()] = Rack::default();
            let unseen = &mut Unseen::new(
                &config,
                position.unseen(&config.rules),
                state.held[state.waiter()],
            );
            for (choice, numbers) in moves.iter().zip(input.lanes_of.chunks(2 * size)) {
                let mut board = position.board.clone();
                if let Some(play) = choice.action.play() {
                    board.place(play);
                }
                let grid = Grid::new(&config, &board);
                for (lane, &number) in Lane::all(size).zip(numbers) {
                    let mut planes = vec![[0; PLANES]; size];
                    lane::read(&grid, lane, unseen, &mut planes);
                    let plain = (grid.anchors(lane) != 0).then_some(planes.as_flattened());
                    assert_eq!(input.lanes.chunks(size * PLANES).nth(number.into()), plain);
                }
            }
        }
    }
}

#[test]
fn the_network_sees_no_hidden_tile_and_is_the_same_on_any_processor() {
    let config = config("scrabble");
    let config = config.with_net(Net::shipped(&config.rules).map(Into::into));
    let plain_config = GameConfig { vectors: Level::fallback(), ..config.clone() };
    let mut reordered = 0;
    for (position, _) in game(&config, &mut random::stream(1, 0)) {
        let (state, mut hidden) = (position.state, position.state);
        if state.bag > 0 {
            hidden.racks[state.waiter()] = Rack::default();
        }
        let [open, blind] = [(&config, state), (&plain_config, hidden)].map(|(config, state)| {
            let generator = &mut MoveGenerator::new(config, &position.board, Deadline::default());
            let moves = contenders(generator, &state);
            appraise(generator, &state, &moves, 100)
        });
        assert_eq!(open, blind);
        reordered += usize::from(!open.is_sorted_by(|a, b| a.choice >= b.choice));
    }
    assert!(reordered > 5);
}
