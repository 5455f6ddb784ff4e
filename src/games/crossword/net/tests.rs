//! The network's shortcuts against plain versions.

use fearless_simd::Level;
use rand::RngExt;

use super::lane::{self, Unseen};
use super::layer::{Layer, Rows};
use super::{Net, PLANES, Sight, appraise, contenders};
use crate::games::crossword::movegen::{Explorer, Grid};
use crate::games::crossword::testing::{every_move, game, kit, outlandish};
use crate::games::crossword::{Kit, Lane, Rack};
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
    for kit in [kit("scrabble"), outlandish(rng)] {
        for (mut position, _) in game(&kit, rng) {
            let (state, size) = (position.state, kit.rules.size);
            let moves: Vec<_> =
                every_move(&kit, &position).into_iter().step_by(7).take(12).collect();
            let sight = Sight::of(
                &mut Explorer::new(&kit, &position.board, Deadline::default()),
                &state,
                &moves,
            );
            position.state.racks[state.waiter()] = Rack::default();
            let unseen =
                &mut Unseen::new(&kit, position.unseen(&kit.rules), state.held[state.waiter()]);
            for (choice, numbers) in moves.iter().zip(sight.lanes_of.chunks(2 * size)) {
                let mut board = position.board.clone();
                if let Some(play) = choice.action.play() {
                    board.place(play);
                }
                let grid = Grid::new(&kit, &board);
                for (lane, &number) in Lane::all(size).zip(numbers) {
                    let mut planes = vec![[0; PLANES]; size];
                    lane::read(&grid, lane, unseen, &mut planes);
                    let plain = (grid.anchors(lane) != 0).then_some(planes.as_flattened());
                    assert_eq!(sight.lanes.chunks(size * PLANES).nth(number.into()), plain);
                }
            }
        }
    }
}

#[test]
fn the_network_sees_no_hidden_tile_and_is_the_same_on_any_processor() {
    let kit = kit("scrabble");
    let kit = kit.with_net(Net::shipped(&kit.rules).map(Into::into));
    let plain_kit = Kit { vectors: Level::fallback(), ..kit.clone() };
    let mut reordered = 0;
    for (position, _) in game(&kit, &mut random::stream(1, 0)) {
        let (state, mut hidden) = (position.state, position.state);
        if state.bag > 0 {
            hidden.racks[state.waiter()] = Rack::default();
        }
        let [open, blind] = [(&kit, state), (&plain_kit, hidden)].map(|(kit, state)| {
            let explorer = &mut Explorer::new(kit, &position.board, Deadline::default());
            let moves = contenders(explorer, &state);
            appraise(explorer, &state, &moves, 100)
        });
        assert_eq!(open, blind);
        reordered += usize::from(!open.is_sorted_by(|a, b| a.choice >= b.choice));
    }
    assert!(reordered > 5);
}
