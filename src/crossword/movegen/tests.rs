//! Each fast way of finding moves against a plainer one.

use std::collections::{BTreeMap, BTreeSet};

use fearless_simd::Level;

use super::{Grid, MoveGenerator, Singles, Threats, pair_may_score};
use crate::bits;
use crate::crossword::Layout;
use crate::crossword::eval::Stage;
use crate::crossword::setup::builtin::BUILTINS;
use crate::crossword::testing::{config, every_move, game, outlandish, toy};
use crate::crossword::{
    Action, GameConfig, Lane, POINT, Play, Position, Rack, ScoredMove, State, Tile, notation,
    referee, scoring,
};
use crate::lexicon::Lexicon;
use crate::random;
use crate::search::Deadline;

/// Every way to put rack tiles in a lane, as far as the referee allows it.
fn plays_by_brute_force(config: &GameConfig, position: &Position) -> BTreeSet<Action> {
    fn grow(play: Play, rack: Rack, config: &GameConfig, found: &mut Vec<Play>) {
        for &tile in rack.iter() {
            let blanks = config.lexicon.letters().iter().map(Tile::blank_as).collect();
            for face in if tile.is_blank() { blanks } else { vec![tile] } {
                let mut longer = play;
                longer.push(face);
                found.push(longer);
                grow(longer, rack.without(&[tile]), config, found);
            }
        }
    }
    let (board, mut plays) = (&position.board, Vec::new());
    for lane in Lane::all(board.size()) {
        for first in bits::ones(board.vacant(lane)) {
            grow(Play::new(lane, first, &[]), position.state.rack(), config, &mut plays);
        }
    }
    plays.retain(|play| board.places(play).count_ones() as usize == play.tiles().len());
    let written =
        plays.into_iter().map(|play| notation::written(&Action::Play(play), board, &config.rules));
    written
        .filter_map(|action| referee::legal_move(&action, position, config, false).ok())
        .collect()
}

#[test]
fn the_trie_lists_each_legal_play_once() {
    let config = toy("out", 4);
    for (position, _) in (0..12).flat_map(|seed| game(&config, &mut random::stream(seed, 0))) {
        let mut listed: Vec<Action> =
            every_move(&config, &position).iter().map(|c| c.action).collect();
        listed.retain(|action| action.play().is_some());
        listed.sort();
        assert_eq!(listed, Vec::from_iter(plays_by_brute_force(&config, &position)));
    }
}

#[test]
fn listed_scores_and_leaves_equal_the_plain_sums() {
    for config in [config("scrabble"), outlandish(&mut random::stream(1, 0))] {
        let leaves = config.evaluation.leaves.clone().unwrap();
        for (Position { board, state }, _) in &game(&config, &mut random::stream(2, 0)) {
            let moves = every_move(&config, &Position { board: board.clone(), state: *state });
            for choice in moves.iter().step_by(1 + moves.len() / 100) {
                let score = choice
                    .action
                    .play()
                    .map_or(0, |play| scoring::score(board, play, &config.rules));
                assert_eq!(choice.score, score);
                if state.bag > 0 && choice.action != Action::Pass {
                    let leave = state.rack().without(choice.action.tiles());
                    assert_eq!(choice.equity, score * POINT + leaves.of(&leave));
                }
            }
        }
    }
}

/// Follows a game forward and back, so the cross-checks are updated both ways.
fn assert_finds_the_top(config: &GameConfig, seed: u64) {
    let turns = game(config, &mut random::stream(seed, 0));
    let lists: Vec<_> = turns.iter().map(|(position, _)| every_move(config, position)).collect();
    for vectors in [Level::new(), Level::fallback()] {
        let config = GameConfig { vectors, ..config.clone() };
        let mut generator = MoveGenerator::new(&config, &turns[0].0.board, Deadline::default());
        let compare = |generator: &mut MoveGenerator, turn: usize, keep: usize| {
            let state = &turns[turn].0.state;
            let list = &lists[turn];
            assert_eq!(generator.top(state, keep), &list[..keep.min(list.len())], "turn {turn}");
            let near = list.iter().take(keep).take_while(|it| it.equity + 600 >= list[0].equity);
            assert!(generator.top_within(state, keep, i32::MIN, Some(600)).iter().eq(near));
        };
        for (turn, (_, choice)) in turns.iter().enumerate() {
            compare(&mut generator, turn, 1);
            generator.push(choice.action.play());
        }
        for turn in (0..turns.len()).rev() {
            generator.pop();
            compare(&mut generator, turn, [3, 40, usize::MAX][turn % 3]);
        }
    }
}

#[test]
fn the_finder_gives_the_top_of_the_list_in_every_game() {
    for (seed, builtin) in (0..).zip(&BUILTINS) {
        let mut config = config(builtin.name);
        assert!(config.fits_vectors, "{} misses the fast path", builtin.name);
        (0..3).for_each(|number| assert_finds_the_top(&config, 10 * seed + number));
        config.evaluation.leaves = None;
        assert_finds_the_top(&config, 100 + seed);
    }
}

#[test]
fn the_finder_gives_the_top_of_the_list_under_odd_rules() {
    for seed in 0..6 {
        let config = outlandish(&mut random::stream(seed, 1));
        assert!(config.fits_vectors);
        assert_finds_the_top(&config, seed);
        assert_finds_the_top(&toy("last-turns", 4), seed);
    }
}

#[test]
fn the_finder_copes_with_many_blanks() {
    let config = config("scrabble");
    let (mut position, _) = game(&config, &mut random::stream(3, 0)).swap_remove(12);
    for rack in ["??EQRSV", "???AERS", "????Z"] {
        position.state.racks[position.state.mover] = config.rules.tiles.read_rack(rack, 7).unwrap();
        let mut generator = MoveGenerator::new(&config, &position.board, Deadline::default());
        assert_eq!(generator.top(&position.state, 5), &every_move(&config, &position)[..5]);
    }
}

#[test]
fn shared_replies_are_those_of_a_board_searched_afresh() {
    let rng = &mut random::stream(7, 0);
    let toys = std::iter::repeat_with(|| toy("out", 4)).take(20);
    for config in [config("scrabble"), config("wwf"), outlandish(rng)].into_iter().chain(toys) {
        for (turn, (position, _)) in game(&config, rng).into_iter().enumerate() {
            let mut plain = MoveGenerator::new(&config, &position.board, Deadline::default());
            let mut sharing = plain.clone();
            sharing.share_replies(0);
            let moves = plain.top(&position.state, 60).to_vec();
            let state = State { mover: position.state.waiter(), ..position.state };
            for (number, choice) in moves.iter().step_by(5).enumerate() {
                let keep = [1, 1, 4, 50][(turn + number / 4) % 4];
                let [found, wanted] = [&mut sharing, &mut plain].map(|generator| {
                    generator.push(choice.action.play());
                    let replies = generator.top(&state, keep).to_vec();
                    generator.pop();
                    replies
                });
                assert_eq!(found, wanted);
            }
        }
    }
}

#[test]
fn moves_after_like_lines_are_those_of_a_board_searched_afresh() {
    let rng = &mut random::stream(8, 0);
    let toys = std::iter::repeat_with(|| toy("out", 4)).take(20);
    for config in [config("scrabble"), config("wwf"), outlandish(rng)].into_iter().chain(toys) {
        for (turn, (Position { board, state }, _)) in game(&config, rng).into_iter().enumerate() {
            let mut plain = MoveGenerator::new(&config, &board, Deadline::default());
            let mut sharing = plain.clone();
            sharing.share_replies(state.waiter());
            let (keep, reach) = [(1, None), (3, Some(6 * POINT))][turn % 2];
            // Each rack comes back after its move, so that the lines have the same racks.
            let moves = plain.top(&state, 12).to_vec();
            for first in moves.iter().chain(&moves[..1]) {
                let [found, wanted] = [&mut sharing, &mut plain].map(|generator| {
                    let (mut state, mut tops) = (state, vec![vec![*first]]);
                    for ply in 0..4 {
                        generator.push(tops[ply][0].action.play());
                        state.mover = state.waiter();
                        tops.push(generator.top_within(&state, keep, i32::MIN, reach).to_vec());
                    }
                    generator.rewind();
                    tops
                });
                assert_eq!(found, wanted);
            }
        }
    }
}

#[test]
fn the_last_tiles_score_what_every_order_of_their_plays_does() {
    let rng = &mut random::stream(9, 0);
    let toys = std::iter::repeat_with(|| toy("out", 4)).take(30);
    let mut pairs = 0;
    for config in [config("scrabble"), config("wwf"), outlandish(rng)].into_iter().chain(toys) {
        for (Position { board, state }, _) in game(&config, rng) {
            let (&[one, .., other], false) = (&state.rack()[..], board.is_empty()) else {
                continue;
            };
            let (rack, grid) = (Rack::from(&[one, other][..]), &Grid::new(&config, &board));
            let generator = &mut MoveGenerator::new(&config, &board, Deadline::default());
            let (singles, mut both, mut alone) = (Singles::new(grid, rack), None, [None; 2]);
            for first in generator.above(rack, Stage::LastTurn, 0, usize::MAX, i32::MIN).to_vec() {
                let (Some(play), kept) = (first.action.play(), rack.leave(first.pick)) else {
                    continue;
                };
                let mut later = Some(0);
                if let Some(slot) = rack.iter().rposition(|tile| kept.contains(tile)) {
                    alone[1 - slot] = alone[1 - slot].max(Some(first.score));
                    generator.push(Some(play));
                    later =
                        generator.above(kept, Stage::GoingOut, 0, 1, 0).first().map(|l| l.score);
                    generator.pop();
                    assert!(singles.after(grid, play, slot) >= later);
                }
                both = both.max(later.map(|later| first.score + later));
            }
            assert_eq!(singles.now(0), alone[0]);
            let most = alone.into_iter().flatten().sum::<i32>().max(both.unwrap_or(0));
            let may_score =
                |least, least_alone| pair_may_score(grid, [one, other], least, least_alone);
            assert!(both.is_none_or(|both| may_score(both, 9999)));
            // A blank is let be one letter alone, and another in the word of both.
            assert!(one == other || one.is_blank() || !may_score(most + 1, 9999));
            let kept = config.rules.tiles.value(other);
            assert!(alone[0].is_none_or(|score| may_score(9999, score - kept)));
            pairs += usize::from(both.is_some());
        }
    }
    assert!(pairs > 80, "{pairs}");
}

#[test]
fn each_seat_gets_the_moves_of_its_own_words() {
    let sure = GameConfig { lexicon: Lexicon::american().into(), ..config("crossplay") };
    let (advised, mut differing) = (sure.for_advice(), 0);
    let likely = advised.of_opponents();
    for seed in 0..3 {
        let turns = game(likely, &mut random::stream(seed, 0));
        let mut generator = MoveGenerator::advising(&advised, &turns[0].0, Deadline::default());
        for (position, choice) in &turns {
            let [own, theirs] = [&sure, likely].map(|config| every_move(config, position));
            differing += usize::from(own != theirs);
            let wanted = if position.state.mover == 0 { own } else { theirs };
            assert_eq!(generator.top(&position.state, 300), &wanted[..wanted.len().min(300)]);
            generator.share_replies(position.state.waiter());
            generator.push(choice.action.play());
        }
    }
    assert!(differing > 20);
}

#[test]
fn every_play_that_survives_the_threats_is_found() {
    let config = config("scrabble");
    let mut left_out = 0;
    for (position, _) in (0..12).flat_map(|seed| game(&config, &mut random::stream(seed, 0))) {
        let (Position { board, state }, mut threats) = (&position, Threats::default());
        if state.bag > 0 {
            continue;
        }
        let generator = &mut MoveGenerator::new(&config, board, Deadline::default());
        let theirs = state.racks[state.waiter()];
        threats.set(generator.above(theirs, Stage::GoingOut, 0, 100, 0).iter(), board);
        let stage = Stage::Settling(config.rules.tiles.total(&theirs));
        let all = generator.above(state.rack(), stage, 0, usize::MAX, i32::MIN).to_vec();
        for choice in all.iter().step_by(9) {
            // A threat that stands can still be played, for no fewer points.
            let Some(reply) = threats.after(choice.action.play(), board) else { continue };
            generator.push(choice.action.play());
            assert!(generator.above(theirs, Stage::GoingOut, 0, 1, 0)[0].score >= reply);
            generator.pop();
        }
        for least in [-40, -10, 15] {
            let found = BTreeSet::from_iter(generator.surviving(state, stage, &threats, least));
            for choice in all.iter().filter(|choice| !found.contains(choice)) {
                let reply = threats.after(choice.action.play(), board);
                let reply = if choice.pick == state.rack().whole() { 0 } else { reply.unwrap() };
                assert!(choice.equity / POINT - reply < least);
                left_out += 1;
            }
        }
    }
    assert!(left_out > 1000);
}

#[test]
fn a_play_from_another_board_is_scored_if_and_only_if_it_is_legal() {
    let config = config("scrabble");
    let turns = game(&config, &mut random::stream(8, 0));
    for pair in turns.windows(2) {
        let (before, mut after) = (&pair[0].0, pair[1].0.clone());
        after.state.racks[after.state.mover] = before.state.rack();
        let legal = every_move(&config, &after);
        let legal: BTreeMap<_, _> =
            legal.iter().map(|choice| (choice.action, choice.score)).collect();
        let grid = Grid::new(&config, &after.board);
        for ScoredMove { action, .. } in every_move(&config, before) {
            // One tile may be written in either lane.
            if let Some(play) = action.play().filter(|play| play.tiles().len() > 1) {
                assert_eq!(grid.score(play), legal.get(&action).copied());
            }
        }
    }
}

/// The same game on a board that is not square, with premiums that have no mark.
fn oblong(config: &GameConfig, layout: &str) -> GameConfig {
    config.with_rules(config.rules.with_layout(Layout::parse(layout).unwrap()).unwrap())
}

#[test]
fn a_board_that_is_not_square_has_just_the_referees_plays() {
    for layout in ["D.[5L]..t./.d.D.../T....[2L2W].", "D./.t/../[5W]./.d/.."] {
        let config = oblong(&toy("out", 4), layout);
        for (position, _) in (0..6).flat_map(|seed| game(&config, &mut random::stream(seed, 0))) {
            let mut listed: Vec<Action> =
                every_move(&config, &position).iter().map(|c| c.action).collect();
            listed.retain(|action| action.play().is_some());
            listed.sort();
            assert_eq!(listed, Vec::from_iter(plays_by_brute_force(&config, &position)));
        }
    }
}

#[test]
fn the_finder_gives_the_top_of_the_list_on_a_board_that_is_not_square() {
    let wide = "T2d[7L]3d9T/19/2D7[5W]8/19/3t7[2L2W]7/19/d17D".to_owned();
    let tall = ["T2d3[6L]1", "9", "2D3t2", "4[5W]4"].repeat(4)[..15].join("/");
    for (seed, layout) in [(1, &wide), (2, &tall), (3, &wide), (4, &tall)] {
        let config = oblong(&config("scrabble"), layout);
        assert!(config.fits_vectors);
        assert_finds_the_top(&config, seed);
    }
}
