//! The network's shortcuts against plain versions.

use fearless_simd::Level;
use rand::RngExt;

use super::lane::{self, Unseen};
use super::layer::{Layer, Rows};
use super::{Net, NetInput, PLANES, appraise, contenders};
use crate::crossword::movegen::{Grid, MoveGenerator};
use crate::crossword::testing::{config, every_move, game, outlandish};
use crate::crossword::{GameConfig, Lane, Rack};
use crate::random;
use crate::search::Deadline;

#[test]
fn a_layer_is_a_plain_convolution_to_the_last_bit() {
    for seed in 0..40 {
        let rng = &mut random::stream(seed, 0);
        let [taps, inputs, outputs, len] = [3, 20, 40, 18].map(|most| rng.random_range(1..most));
        let taps = 2 * taps - 1;
        let mut numbers =
            |count| Vec::from_iter((0..count).map(|_| rng.random_range(-1.0..1.0f32)));
        let weights = numbers(outputs * taps * inputs);
        let biases = numbers(outputs);
        let values = numbers(len * inputs);
        let layer = Layer::new(taps, &weights, &biases, true);
        for level in [Level::new(), Level::fallback()] {
            let found = layer.apply(&Rows::of(values.chunks(inputs), inputs), level);
            for (row, (output, weights)) in (0..len)
                .flat_map(|row| weights.chunks(taps * inputs).enumerate().map(move |w| (row, w)))
            {
                let input = |at: usize| {
                    (row * inputs + at).checked_sub(taps / 2 * inputs).and_then(|at| values.get(at))
                };
                let add = |sum: f32, (at, weight): (usize, &f32)| {
                    sum + weight * input(at).unwrap_or(&0.0)
                };
                assert_eq!(
                    found.row(row)[output],
                    weights.iter().enumerate().fold(biases[output], add).max(0.0)
                );
            }
        }
    }
}

#[test]
fn shared_lanes_are_those_of_a_board_read_afresh() {
    let rng = &mut random::stream(5, 0);
    for config in [config("scrabble"), outlandish(rng)] {
        for (mut position, _) in game(&config, rng) {
            let (state, size) = (position.state, config.rules.size);
            let moves: Vec<_> =
                every_move(&config, &position).into_iter().step_by(7).take(12).collect();
            let input = NetInput::of(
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
    let plain_kit = GameConfig { vectors: Level::fallback(), ..config.clone() };
    let mut reordered = 0;
    for (position, _) in game(&config, &mut random::stream(1, 0)) {
        let (state, mut hidden) = (position.state, position.state);
        if state.bag > 0 {
            hidden.racks[state.waiter()] = Rack::default();
        }
        let [open, blind] = [(&config, state), (&plain_kit, hidden)].map(|(config, state)| {
            let generator = &mut MoveGenerator::new(config, &position.board, Deadline::default());
            let moves = contenders(generator, &state);
            appraise(generator, &state, &moves, 100)
        });
        assert_eq!(open, blind);
        reordered += usize::from(!open.is_sorted_by(|a, b| a.choice >= b.choice));
    }
    assert!(reordered > 5);
}
