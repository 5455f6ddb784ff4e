//! The shortcuts in preparing the network's inputs, against plain versions.

use bytemuck::Zeroable;
use fearless_simd::Level;

use super::lane::{self, FAIR, LaneReading, THREATS};
use super::unseen::Unseen;
use super::{Encoder, Evaluator, appraise, contenders};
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
fn an_evaluator_gives_the_same_whatever_it_has_met_before() {
    let config = config("scrabble");
    let config = config.with_net(Net::shipped(&config.rules).map(Into::into));
    let turns = game(&config, &mut random::stream(4, 0));
    let Position { board, state } = &turns[2].0;
    let generator = &mut MoveGenerator::new(&config, board, Deadline::default());
    let fresh = Evaluator::new(generator, state, state.rack()).unwrap();
    let mut used = fresh.clone();
    // These are enough moves to make it forget its lanes several times.
    for (Position { state, .. }, choice) in &turns[2..] {
        for tried in generator.top(state, 60).to_vec() {
            let [wanted, found] =
                [&mut fresh.clone(), &mut used].map(|one| one.expect(generator, state, &tried));
            assert_eq!(found, wanted);
        }
        generator.push(choice.action.play());
    }
}

#[test]
fn features_along_a_line_are_those_of_its_last_position() {
    let config = config("scrabble");
    for line in game(&config, &mut random::stream(4, 0)).windows(3) {
        for inputs in [Inputs::Letters, Inputs::Traits] {
            let [along, alone] = [line, &line[2..]].map(|line| {
                let (Position { board, state }, (last, choice)) =
                    (&line[0].0, &line[line.len() - 1]);
                let generator = &mut MoveGenerator::new(&config, board, Deadline::default());
                let mut encoder = Encoder::new(generator, state, state.rack(), inputs);
                line[..line.len() - 1].iter().for_each(|turn| generator.push(turn.1.action.play()));
                encoder.encode_move(generator, &last.state, choice);
                // The last two weigh hooks by the tiles that were unseen on the first board.
                encoder.rows[..encoder.rows.len() - 2].to_vec()
            });
            assert_eq!(along, alone);
        }
    }
}

#[test]
fn shared_lanes_are_those_of_a_board_read_afresh() {
    let rng = &mut random::stream(5, 0);
    for config in [config("scrabble"), outlandish(rng)] {
        for pair in game(&config, rng).windows(2) {
            let [(first, made), (position, _)] = pair else { continue };
            let (state, size) = (first.state, config.rules.size);
            let generator = &mut MoveGenerator::new(&config, &first.board, Deadline::default());
            let mut encoder = Encoder::new(generator, &state, state.rack(), Inputs::LATEST);
            generator.push(made.action.play());
            let moves: Vec<_> =
                every_move(&config, position).into_iter().step_by(7).take(12).collect();
            moves.iter().for_each(|choice| encoder.encode_move(generator, &position.state, choice));
            let mut first = first.clone();
            first.state.racks[state.waiter()] = Rack::default();
            let unseen =
                &mut Unseen::new(&config, first.unseen(&config.rules), state.held(state.waiter()));
            for (choice, numbers) in moves.iter().zip(encoder.numbers.chunks(2 * size)) {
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
                    assert_eq!(
                        encoder.lanes.planes().chunks(size * PLANES).nth(number.into()),
                        plain
                    );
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
