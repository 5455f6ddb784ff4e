//! What a playout assumes, against what plain searches and plain means give.

use super::worlds::no_belief;
use super::{Endgame, Lookahead, Worlds, horizon};
use crate::crossword::eval::Expectation;
use crate::crossword::movegen::{BingoSpots, MoveGenerator};
use crate::crossword::testing::{config, every_move, game, outlandish};
use crate::crossword::{Deal, GameConfig, Net, Position, Rack, ScoredMove};
use crate::random;
use crate::search::{
    self, Chance, Clock, Deadline, Hidden, Stop, TranspositionTable, Tree, Value, weigh_draws,
};

fn positions(config: &GameConfig, games: u64) -> impl Iterator<Item = Position> {
    (0..games).flat_map(|seed| game(config, &mut random::stream(seed, 9))).map(|turn| turn.0)
}

fn mean_and_variance(values: &[f64]) -> (f64, f64) {
    let mean = values.iter().sum::<f64>() / values.len() as f64;
    (mean, values.iter().map(|x| (x - mean).powi(2)).sum::<f64>() / values.len() as f64)
}

#[test]
fn a_bingo_is_seen_just_where_the_trie_finds_one() {
    let mut bingos = 0;
    for config in
        [config("scrabble"), config("superscrabble"), outlandish(&mut random::stream(1, 0))]
    {
        let spots = &mut BingoSpots::default();
        for position in positions(&config, 3).filter(|one| one.state.rack().blanks() < 2) {
            let (rack, size) = (position.state.rack(), config.rules.rack);
            let is_bingo = |choice: &&ScoredMove| {
                let play = choice.action.play().filter(|play| play.tiles().len() == size);
                play.is_some_and(|play| {
                    let mut board = position.board.clone();
                    board.place(play);
                    board.extent(play.lane, play.first()).len() <= size + 1
                })
            };
            let best =
                every_move(&config, &position).iter().filter(is_bingo).map(|m| m.score).max();
            MoveGenerator::new(&config, &position.board, Deadline::default()).survey(0, spots);
            let found = spots.score(&rack, &config).filter(|_| rack.len() == size);
            assert_eq!(found.is_some(), best.is_some());
            assert!(
                found.zip(best).is_none_or(|(found, best)| 2 * found > best && found < 2 * best)
            );
            bingos += usize::from(best.is_some());
        }
    }
    assert!(bingos > 20);
}

/// In each world, each move's value and its luck.
fn playouts(
    config: &GameConfig,
    position: &Position,
    moves: &[ScoredMove],
    (worlds, width): (usize, Option<usize>),
) -> Vec<Vec<(Value, Value)>> {
    let mut position = position.clone();
    position.state.racks[position.state.waiter()] = Rack::default();
    let all = Worlds::sampled(&position, &config.rules, 0, no_belief());
    let game = &mut Lookahead::new(config, &position, &[], &all, Deadline::default());
    game.fixed_width = width;
    let clock = Clock::start(None, None, Stop::default());
    let in_world = |world| {
        game.enter(world);
        let play_out = |&choice| {
            let found = weigh_draws(game, choice, 2, width.unwrap_or(1), &clock).unwrap();
            (Value::mean(&found), game.take_luck())
        };
        moves.iter().map(play_out).collect()
    };
    (0..worlds).map(in_world).collect()
}

#[test]
fn luck_averages_zero_and_is_most_of_the_noise_between_two_moves() {
    let config = config("scrabble");
    let (mut lucks, mut plain, mut fair) = ([vec![], vec![]], 0.0, 0.0);
    for position in positions(&config, 1).filter(|position| position.state.bag > 0) {
        let moves = every_move(&config, &position);
        let other = moves.iter().find(|other| other.pick != moves[0].pick).unwrap();
        let worlds = playouts(&config, &position, &[moves[0], *other], (300, None));
        let gaps = |share: f64| {
            let gain = |(value, luck): (Value, Value)| value.gain - share * luck.gain;
            Vec::from_iter(worlds.iter().map(|both| gain(both[0]) - gain(both[1])))
        };
        plain += mean_and_variance(&gaps(0.0)).1;
        fair += mean_and_variance(&gaps(1.0)).1;
        lucks[0].extend(worlds.iter().map(|both| both[0].1.gain));
        lucks[1].extend(worlds.iter().map(|both| both[0].1.edge));
    }
    for luck in lucks {
        let (mean, variance) = mean_and_variance(&luck);
        assert!(mean.abs() < 3.0 * (variance / luck.len() as f64).sqrt(), "{mean}");
    }
    assert!(fair < 0.55 * plain, "{fair} against {plain}");
}

#[test]
fn a_move_keeps_its_value_as_the_search_widens() {
    let config = config("scrabble");
    let config = config.with_net(Net::shipped(&config.rules).map(Into::into));
    let mut gaps = Vec::new();
    for position in positions(&config, 1).filter(|position| position.state.bag > 25) {
        let best = &every_move(&config, &position)[..1];
        let [narrow, wide] =
            [2, 4].map(|width| playouts(&config, &position, best, (60, Some(width))));
        gaps.extend(
            narrow.iter().zip(wide).map(|(narrow, wide)| wide[0].0.gain - narrow[0].0.gain),
        );
    }
    // Replies that were chosen by the rack that they met cost over a point between these widths.
    assert!(mean_and_variance(&gaps).0.abs() < 0.7, "{:?}", mean_and_variance(&gaps));
}

#[test]
fn a_wary_finish_is_nearer_to_a_search_than_a_greedy_one_that_meets_a_bingo() {
    let config = config("scrabble");
    let (table, clock) = (TranspositionTable::new(1), Clock::start(None, None, Stop::default()));
    let (mut errors, mut blocked) = ([0.0; 2], 0);
    for seed in 0..400 {
        let rng = &mut random::stream(seed, 0);
        let mut first = None;
        crate::crossword::SelfPlayer::new(&config).play_watched(rng, |generator, deal, _| {
            let board = generator.grid().board();
            if deal.state.bag == 0 && first.is_none() {
                first = Some(Position { board: board.clone(), state: deal.state });
            }
        });
        let Some(position) = first else { continue };
        let generator = &mut MoveGenerator::new(&config, &position.board, Deadline::default());
        let deal = &Deal::new(position.state, &[], 0);
        let leads =
            [horizon::finish_greedily, horizon::finish_warily].map(|f| f(generator, deal).lead);
        if leads[1] > leads[0] + 30.0 {
            let game = &mut Endgame::new(&config, &position, Deadline::default());
            let gain = search::solve(game, &table, (-1000, 1000), 2, &clock).unwrap().0;
            for (error, lead) in errors.iter_mut().zip(leads) {
                *error += (f64::from(position.state.spread() + gain) - lead).abs();
            }
            blocked += 1;
        }
    }
    assert!(blocked >= 5 && errors[1] < errors[0] / 3.0, "{errors:?} in {blocked}");
}

/// The same position to the opponent, in which the move keeps other tiles.
fn with_other_leave(config: &GameConfig, position: &Position, choice: &ScoredMove) -> Position {
    let (leave, mut other) = (position.state.rack().leave(choice.pick), position.clone());
    let spare = Vec::from_iter(position.unseen(&config.rules).tiles().take(leave.len()));
    other.state.racks[position.state.mover] = Rack::from(choice.action.tiles()).with(&spare);
    other
}

#[test]
fn a_reply_does_not_depend_on_the_rack_that_it_answers() {
    let config = config("scrabble");
    let config = config.with_net(Net::shipped(&config.rules).map(Into::into));
    let mut overruled = 0;
    for position in positions(&config, 3).filter(|position| position.state.bag > 14) {
        let choice = every_move(&config, &position)[0];
        let other = with_other_leave(&config, &position, &choice);
        let [[by_leaves, reply], [_, other_reply]] = [position, other].map(|position| {
            let worlds = Worlds::sampled(&position, &config.rules, 0, no_belief());
            let game = &mut Lookahead::new(&config, &position, &[], &worlds, Deadline::default());
            game.play(choice);
            game.draw(&None);
            [1, 3].map(|width| game.best_moves(width)[0])
        });
        assert_eq!(reply, other_reply);
        overruled += usize::from(reply != by_leaves);
    }
    assert!(overruled > 3);
}

#[test]
fn a_search_of_a_close_ending_is_nearer_to_the_solver_than_its_finish() {
    let (config, clock) = (config("scrabble"), Clock::start(None, None, Stop::default()));
    let is_small = |one: &Position| one.is_endgame() && one.state.held.iter().sum::<u8>() <= 9;
    let mut errors = [0.0; 2];
    for position in positions(&config, 20).filter(is_small) {
        let game = &mut Endgame::new(&config, &position, Deadline::default());
        let gain =
            search::solve(game, &TranspositionTable::new(1), (-999, 999), 4, &clock).unwrap().0;
        let generator = &mut MoveGenerator::new(&config, &position.board, Deadline::default());
        let finish = horizon::finish_greedily(generator, &Deal::new(position.state, &[], 0));
        let close = Expectation { std_dev: f64::MAX, ..finish };
        let searched = horizon::search_if_close(game, (&[], position.state), close);
        for (error, found) in errors.iter_mut().zip([finish, searched]) {
            *error += (f64::from(position.state.spread() + gain) - found.lead).abs();
        }
    }
    assert!(errors[1] < errors[0] / 2.0, "{errors:?}");
}

#[test]
fn a_guess_does_not_depend_on_the_true_rack_and_leaves_the_world_as_it_was() {
    let config = config("scrabble");
    let config = config.with_net(Net::shipped(&config.rules).map(Into::into));
    for position in positions(&config, 2).filter(|position| position.state.bag > 14) {
        let choice = every_move(&config, &position)[0];
        let answer = |game: &mut Lookahead, reply| {
            game.play(reply);
            game.draw(&None);
            let answer = game.best_moves(1)[0];
            game.play(answer);
            game.draw(&None);
            let value = game.value((f64::MIN, f64::MAX));
            (0..2).for_each(|_| game.undo());
            (answer, value, game.take_luck())
        };
        let other = with_other_leave(&config, &position, &choice);
        let [guessed, with_other] = [position, other].map(|position| {
            let worlds = Worlds::sampled(&position, &config.rules, 0, no_belief());
            let game = &mut Lookahead::new(&config, &position, &[], &worlds, Deadline::default());
            game.play(choice);
            game.draw(&None);
            let reply = game.best_moves(1)[0];
            game.take_luck();
            let before = answer(game, reply);
            let guessed = [0, 1].map(|number| {
                game.enter_guess(number);
                let found = answer(game, reply);
                game.leave_guess();
                found
            });
            assert_eq!(answer(game, reply), before);
            guessed
        });
        assert!(guessed == with_other && guessed[0] != guessed[1]);
        assert!(guessed.iter().all(|(.., luck)| *luck == Value::default()));
    }
}
