//! The forecast for more than two seats, and the search's strength among static players.

use std::sync::OnceLock;

use rand::RngExt;
use rand::seq::SliceRandom;

use super::*;
use crate::common::{Analysis, Job, Limits, SearchOptions};
use crate::crossword::{Board, Rack, notation, search, testing};
use crate::random::{self, Rng};
use crate::search::{Clock, Stop, weigh_draws};

fn config(seats: usize) -> GameConfig {
    let config = testing::config("scrabble");
    config.with_rules(config.rules.with_seats(seats).unwrap())
}

#[test]
fn the_chances_of_all_seats_make_one_win() {
    let state = State::new(&config(4).rules);
    let chances = |scores, std_dev| {
        let chance =
            |mover| Forecast { scores, std_dev }.value(&State { mover, ..state }).winning_chance();
        [0, 1, 2, 3].map(chance)
    };
    let open = chances([310.0, 280.0, 295.0, 120.0], 40.0);
    assert!(
        (open.iter().sum::<f64>() - 1.0).abs() < 1e-9 && open[0] > open[2] && open[2] > open[1]
    );
    assert_eq!(chances([300.0, 299.0, 300.0, 0.0], 0.0), [0.5, 0.0, 0.5, 0.0]);
}

#[test]
fn luck_averages_zero_and_is_much_of_the_noise_between_two_moves() {
    let (config, clock) = (config(4), Clock::start(None, None, Stop::default()));
    let (mut lucks, mut shares) = (Vec::new(), Vec::new());
    for (mut position, ..) in testing::game(&config, &mut random::stream(0, 4)) {
        let moves = testing::every_move(&config, &position);
        let other = moves.iter().find(|other| other.pick != moves[0].pick);
        let Some(&other) = other.filter(|_| position.state.bag > 0) else { continue };
        position.state.others().for_each(|seat| position.state.racks[seat] = Rack::default());
        // With one seed for all turns their luck would be alike, and the interval too narrow.
        let worlds = Worlds::sampled(&position, &config.rules, lucks.len() as u64, no_belief());
        let table = &mut Table::new(&config, &position, &worlds, Deadline::default());
        let in_world = |world| {
            table.enter(world);
            let [one, other] = [moves[0], other].map(|choice| {
                let found = Value::mean(&weigh_draws(table, choice, 2, 1, &clock).unwrap());
                (found.edge, table.take_luck().edge)
            });
            lucks.push(one.1);
            (one.0 - other.0, one.1 - other.1)
        };
        let gaps: Vec<_> = (0..200).map(in_world).collect();
        let plain = estimate(gaps.iter().map(|(gap, _)| *gap)).1;
        shares.push((estimate(gaps.iter().map(|(gap, luck)| gap - luck)).1 / plain).powi(2));
    }
    let (mean, interval) = estimate(lucks.into_iter());
    assert!(mean.abs() < 1.5 * interval, "{mean} ± {interval}");
    shares.sort_by(f64::total_cmp);
    assert!(shares[shares.len() / 2] < 0.7, "{shares:?}");
}

/// The move that the search makes and its chance, when it sees only the board and the mover's rack.
fn searched(
    generator: &mut MoveGenerator,
    deal: &Deal,
    limits: &Limits,
    seed: u64,
) -> (ScoredMove, f64) {
    let (config, board) = (generator.config(), generator.grid().board().clone());
    let mut position = Position { board, state: deal.state };
    deal.state.others().for_each(|seat| position.state.racks[seat] = Rack::default());
    let (options, stop, table) = (&SearchOptions::default(), &Stop::default(), &OnceLock::new());
    let job = Job { limits, options, seed, lines: 1, threads: 1, stop, table };
    let Analysis { best, candidates, .. } =
        search::go(config, &position, None, Default::default(), &job, &mut |_| {}).unwrap();
    let is_best = |choice: &ScoredMove| {
        Some(notation::written(&choice.action, &position.board, &config.rules)) == best
    };
    let likely = generator.top(&deal.state, 32).iter().copied().find(is_best);
    let choice =
        likely.or_else(|| testing::every_move(config, &position).into_iter().find(is_best));
    (choice.unwrap(), candidates[0].chance.unwrap())
}

fn share_of_first_place(deal: &Deal, seat: usize, config: &GameConfig) -> f64 {
    let scores = deal.state.settled_scores(&config.rules).map(f64::from);
    Forecast { scores, std_dev: 0.0 }.value(&State { mover: seat, ..deal.state }).winning_chance()
}

/// The mover's share of first place if all play statically after this move.
fn play_out(generator: &mut MoveGenerator, mut deal: Deal, mut choice: ScoredMove) -> f64 {
    let (config, seat, mut turns) = (generator.config(), deal.state.mover, 0);
    loop {
        deal.play(&choice, config);
        if deal.state.over {
            (0..turns).for_each(|_| generator.pop());
            return share_of_first_place(&deal, seat, config);
        }
        generator.push(choice.action.play());
        (choice, turns) = (generator.best(&deal.state), turns + 1);
    }
}

/// One game with a searching seat: its share of first place, and what its moves gained.
///
/// Where the search departs from the static move, both are played out over the same bags. In the
/// mean, those gains add up to just what the search wins beyond a static player, with far less luck.
fn play(config: &GameConfig, seat: usize, limits: &Limits, rng: &mut Rng) -> [f64; 2] {
    let seed = rng.random();
    let generator =
        &mut MoveGenerator::new(config, &Board::new(&config.rules), Deadline::default());
    let (mut deal, mut gain) = (Deal::shuffled(&config.rules, rng), 0.0);
    while !deal.state.over {
        let usual = generator.best(&deal.state);
        let choice = if deal.state.mover == seat {
            searched(generator, &deal, limits, seed).0
        } else {
            usual
        };
        let bags = if deal.bag.len() > 1 { 32 } else { 1 };
        for _ in (0..bags).filter(|_| choice.action != usual.action) {
            let mut other = deal.clone();
            other.bag.shuffle(rng);
            let [new, old] = [choice, usual].map(|first| play_out(generator, other.clone(), first));
            gain += (new - old) / f64::from(bags);
        }
        deal.play(&choice, config);
        generator.push(choice.action.play());
    }
    [share_of_first_place(&deal, seat, config), gain]
}

/// The mean in percent, and half of its 95% interval.
fn estimate(shares: impl ExactSizeIterator<Item = f64> + Clone) -> (f64, f64) {
    let count = shares.len() as f64;
    let mean = shares.clone().sum::<f64>() / count;
    let variance = shares.map(|share| (share - mean).powi(2)).sum::<f64>() / (count - 1.0);
    (100.0 * mean, 196.0 * (variance / count).sqrt())
}

fn beats_static_players(seats: usize) {
    let games = std::env::var("GAMES").map_or(600, |games| games.parse().unwrap());
    let (config, limits) = (config(seats), Limits::iterations(3000));
    // The search takes each seat in turn, so a static player in its place would win one game in so many.
    let game = |number: usize| {
        play(
            &config,
            number % seats,
            &limits,
            &mut random::stream(100 + seats as u64, number as u64),
        )
    };
    let results: Vec<[f64; 2]> = (0..games / seats * seats).map(game).collect();
    let [(plain, plain_interval), (gain, interval)] =
        [0, 1].map(|at| estimate(results.iter().map(move |result| result[at])));
    let even = 100.0 / seats as f64;
    println!(
        "{seats} seats, {} games: first in {plain:.1} ± {plain_interval:.1}%, or by its gains {:.1} ± {interval:.1}%, against {even:.1}%",
        results.len(),
        even + gain
    );
    assert!(gain > interval);
}

#[test]
#[ignore = "takes minutes"]
fn beats_static_players_at_a_table_of_three() {
    beats_static_players(3);
}

#[test]
#[ignore = "takes minutes"]
fn beats_static_players_at_a_table_of_four() {
    beats_static_players(4);
}

/// Prints, for each tenth of the chances that a search shows, how often static play then wins.
fn chances_come_true(seats: usize) {
    let (config, limits) = (config(seats), Limits::iterations(1000));
    let mut tenths = [const { [const { Vec::new() }; 10] }; 2];
    let mut player = crate::crossword::SelfPlayer::new(&config);
    for game in 0..12_000 {
        player.play_watched(&mut random::stream(seats as u64, game), |generator, deal, rng| {
            let is_late = deal.state.bag <= 12;
            if rng.random_ratio(1, if is_late { 4 } else { 16 }) {
                let (choice, shown) = searched(generator, deal, &limits, game);
                // The search knows nothing of what the others kept, but the playouts do.
                let won = (0..8).map(|_| {
                    let mut other = deal.clone();
                    other.bag.shuffle(rng);
                    play_out(generator, other, choice) / 8.0
                });
                let tenth = ((10.0 * shown) as usize).min(9);
                tenths[usize::from(is_late)][tenth].push(won.sum::<f64>() - shown);
            }
        });
    }
    let [early, late] = tenths.map(|stage| stage.map(|tenth| estimate(tenth.into_iter())));
    println!("{seats} seats, won less shown: early {early:.1?}, late {late:.1?}");
    assert!(early.iter().chain(&late).all(|(mean, interval)| mean.abs() < 3.0 + interval));
}

#[test]
#[ignore = "takes half an hour"]
fn the_chances_at_a_table_of_three_come_true() {
    chances_come_true(3);
}

#[test]
#[ignore = "takes half an hour"]
fn the_chances_at_a_table_of_four_come_true() {
    chances_come_true(4);
}
