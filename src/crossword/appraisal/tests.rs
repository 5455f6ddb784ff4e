//! The shortcuts in preparing the network's inputs, against plain versions.

use bytemuck::Zeroable;
use fearless_simd::Level;

use super::lane::{self, FAIR, LaneReading, THREATS};
use super::unseen::Unseen;
use super::{appraise, contenders, encode};
use crate::crossword::movegen::{Grid, MoveGenerator};
use crate::crossword::net::odds::{self, LONGEST};
use crate::crossword::net::{Inputs, Net, PLANES};
use crate::crossword::testing::{config, every_move, game, outlandish};
use crate::crossword::{GameConfig, Lane, Position, Rack};
use crate::random;
use crate::search::Deadline;

/// The threats from one square, a word at a time.
fn plain_threats(
    grid: &Grid,
    lane: Lane,
    start: usize,
    reading: &LaneReading,
    unseen: &Unseen,
) -> [f32; THREATS] {
    let (board, rack) = (grid.board(), grid.config.rules.rack);
    let is_filled = |place: usize| place < board.size() && board.get(lane, place).is_some();
    let mut sums = [0.0; THREATS];
    for length in 1..=LONGEST.min(board.size() - start) {
        let word = || start..start + length;
        let placed = word().filter(|&place| !is_filled(place)).count();
        let is_whole = !is_filled(start.wrapping_sub(1)) && !is_filled(start + length);
        if !is_whole || placed > rack || word().all(|place| grid.anchors(lane) >> place & 1 == 0) {
            continue;
        }
        let score = reading.word_factor[word()].iter().product::<f32>()
            * reading.inside[word()].iter().sum::<f32>()
            + reading.across[word()].iter().sum::<f32>();
        let odds = word().map(|place| reading.odds[odds::spot(place - start, length)][place]);
        let orders = (0..placed).map(|tile| unseen.held.saturating_sub(tile) as f32);
        let words = unseen.odds.of_length[length] * odds.chain(orders).product::<f32>();
        if placed == rack {
            sums[3] += words;
            sums[4] += words * score / 30.0;
        } else {
            for (sum, (least, most)) in sums.iter_mut().zip([(1.0, 1.0), (2.0, 1.0), (3.0, 4.0)]) {
                *sum += words / (words + 3.0) * (score / FAIR - least).clamp(0.0, most);
            }
        }
    }
    sums
}

#[test]
fn features_are_the_same_for_a_move_alone_and_among_others() {
    let config = config("scrabble");
    for (Position { board, state }, _) in game(&config, &mut random::stream(4, 0)) {
        let generator = &mut MoveGenerator::new(&config, &board, Deadline::default());
        let moves = generator.top(&state, 40).to_vec();
        for inputs in [Inputs::Letters, Inputs::Traits] {
            let mut features = |moves: &[_]| encode(generator, &state, moves, inputs).features;
            let alone = Vec::from_iter(moves.chunks(1).flat_map(&mut features));
            assert_eq!(alone, features(&moves));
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
            let input = encode(
                &mut MoveGenerator::new(&config, &position.board, Deadline::default()),
                &state,
                &moves,
                Inputs::LATEST,
            );
            position.state.racks[state.waiter()] = Rack::default();
            let unseen = &mut Unseen::new(
                &config,
                position.unseen(&config.rules),
                state.held(state.waiter()),
            );
            for (choice, numbers) in moves.iter().zip(input.lanes_of.chunks(2 * size)) {
                let mut board = position.board.clone();
                if let Some(play) = choice.action.play() {
                    board.place(play);
                }
                let grid = Grid::new(&config, &board);
                for (lane, &number) in Lane::all(size).zip(numbers) {
                    let mut reading = LaneReading::zeroed();
                    reading.update(&grid, lane, (1 << size) - 1, unseen);
                    let planes = &reading.planes[..size];
                    for (start, planes) in planes.iter().enumerate() {
                        let wanted = plain_threats(&grid, lane, start, &reading, unseen);
                        for (&found, sum) in planes[PLANES - THREATS..].iter().zip(wanted) {
                            assert!(found.abs_diff(lane::byte(sum.sqrt())) <= 1);
                        }
                    }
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
