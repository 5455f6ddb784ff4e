//! The figures of the playouts, against plain sampling with the plain list of moves.

use std::sync::Arc;

use rand::seq::SliceRandom;

use super::*;
use crate::crossword::{Position, Tile, testing};
use crate::random;

const WORLDS: usize = 250;

fn crossword(config: &GameConfig, position: Position) -> Crossword {
    Crossword { position, ..Crossword::new(Arc::new(config.clone()), None, "").unwrap() }
}

fn sampling(worlds: usize, threads: usize) -> Sampling<'static> {
    Sampling { worlds, deadline: Deadline::default(), seed: 5, threads, inferred: &[] }
}

/// A position in the middle of a game, with only the mover's rack known, and its best two moves.
fn middle_game(config: &GameConfig) -> (Position, [ScoredMove; 2]) {
    let (mut position, _) = testing::game(config, &mut random::stream(3, 0)).swap_remove(6);
    position.know_racks(&[position.state.rack()], &config.rules).unwrap();
    let moves = testing::every_move(config, &position);
    (position, [moves[0], moves[1]])
}

#[test]
fn the_figures_are_those_of_plain_sampling() {
    let config = testing::config("scrabble");
    let (position, [choice, _]) = middle_game(&config);
    let action = notation::written(&choice.action, &position.board, &config.rules);
    let found = crossword(&config, position.clone()).play_out(&[action], &sampling(4000, 1));
    let found = found.unwrap().remove(0);

    let rng = &mut random::stream(8, 0);
    let mut unseen: Vec<Tile> = position.unseen(&config.rules).tiles().collect();
    let (mut turns, mut heat) = ([Vec::new(), Vec::new()], [[0.0; 15]; 15]);
    for _ in 0..WORLDS {
        unseen.shuffle(rng);
        let (mut deal, mut board) = (Deal::new(position.state, &unseen, 0), position.board.clone());
        let mut last = choice;
        for (ply, turns) in turns.iter_mut().enumerate() {
            deal.play(&last, &config);
            last.action.play().map(|play| board.place(play));
            let now = Position { board: board.clone(), state: deal.state };
            last = testing::every_move(&config, &now)[0];
            turns.push(last);
            for play in last.action.play().filter(|_| ply == 0).iter() {
                for square in bits::ones(board.places(play)).map(|at| play.lane.square(at)) {
                    heat[square.row][square.column] += 1.0 / WORLDS as f64;
                }
            }
        }
    }
    // Four standard errors of the smaller sample.
    let agrees = |share: f64, plain: f64| {
        (share - plain).abs() < 4.0 * ((share + 0.005) * (1.0 - share) / WORLDS as f64).sqrt()
    };
    let plain = |turns: &[ScoredMove], figure: &dyn Fn(&ScoredMove) -> f64| {
        turns.iter().map(figure).sum::<f64>() / WORLDS as f64
    };
    for (ply, turns) in found.plies.iter().zip(&turns) {
        let error = ply.score_error * (found.worlds as f64 / WORLDS as f64).sqrt();
        assert!((ply.score - plain(turns, &|turn| turn.score.into())).abs() < 4.0 * error);
        assert!(error < 2.5, "{error}");
        assert!(agrees(ply.bingo, plain(turns, &|turn| (turn.action.placed() == 7).into())));
    }
    let mut squares = found.heat.iter().flatten().zip(heat.iter().flatten());
    assert!(squares.all(|(&share, &plain)| agrees(share, plain)));
    assert!(found.heat.iter().flatten().sum::<f64>() > 3.0);

    let after = position.after_move(choice.action, &config.rules).unwrap().board;
    for (reply, _, share) in &found.replies {
        let is_it = |turn: &ScoredMove| {
            notation::written(&turn.action, &after, &config.rules).to_string() == *reply
        };
        assert!(agrees(*share, plain(&turns[0], &|turn| is_it(turn).into())), "{reply}");
    }
}

#[test]
fn a_move_meets_the_same_worlds_in_any_company_and_on_any_threads() {
    let config = testing::config("scrabble");
    let (position, moves) = middle_game(&config);
    let moves = moves.map(|one| notation::written(&one.action, &position.board, &config.rules));
    let crossword = crossword(&config, position);
    let both = crossword.play_out(&moves, &sampling(200, 2)).unwrap();
    let alone = crossword.play_out(&moves[1..], &sampling(200, 1)).unwrap();
    assert_eq!(Playouts { hot_spot: None, lead_error: None, ..both[1].clone() }, alone[0]);
}

#[test]
fn the_luck_of_fair_draws_averages_nothing() {
    let config = testing::config("scrabble");
    let (mut position, _) = middle_game(&config);
    let kept = Rack::from(&position.state.rack()[..3]);
    let mut pool: Vec<Tile> = position.unseen(&config.rules).tiles().collect();
    pool.extend(&position.state.rack()[3..]);
    let rng = &mut random::stream(1, 0);
    let luck = |seed| {
        let rack = kept.with(pool.partial_shuffle(rng, 4).0);
        position.know_racks(&[rack], &config.rules).unwrap();
        let kept = config.rules.tiles.named(&kept);
        crossword(&config, position.clone()).luck_of_draw(&kept, seed).unwrap()
    };
    let lucks: Vec<f64> = (0..100).map(luck).collect();
    let mean = lucks.iter().sum::<f64>() / 100.0;
    let std_dev = (lucks.iter().map(|luck| (luck - mean).powi(2)).sum::<f64>() / 99.0).sqrt();
    assert!(std_dev > 8.0 && mean.abs() < 0.35 * std_dev, "{mean} {std_dev}");
}
