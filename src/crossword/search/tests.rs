//! The searches against plain ones, on rules that are small enough to enumerate.

use ahash::AHashMap;
use rand::seq::SliceRandom;

use super::worlds::no_belief;
use super::{Endgame, Lookahead, ObservedMove, Worlds};
use crate::common::{Analysis, Candidate, InferredLeave, Job, Limits, Mode, SearchOptions};
use crate::crossword::movegen::MoveGenerator;
use crate::crossword::pool::every_draw;
use crate::crossword::position::Act;
use crate::crossword::testing::{config, doubting, every_move, game, toy};
use crate::crossword::{
    Action, GameConfig, Net, Position, Rack, State, Tile, cgp, notation, scoring,
};
use crate::random;
use crate::search::{
    Chance, Clock, Deadline, Deepening, Goal, Hidden, Plan, Sampler, Solver, Stop,
    TranspositionTable, Tree, Value,
};

fn endless() -> Clock {
    Clock::start(None, None, Stop::default())
}

/// The mover's value after a move, with every move tried and every draw.
fn expectiminimax(
    game: &mut Lookahead,
    choice: <Lookahead as Tree>::Move,
    depth: u32,
    nodes: &mut u64,
) -> Value {
    game.play(choice);
    let mut mean = Value::default();
    for (draw, chance) in game.draws() {
        game.draw(&draw);
        *nodes += 1;
        let replies =
            if depth == 0 || game.is_over() { Default::default() } else { game.best_moves(1000) };
        let values = replies.into_iter().map(|reply| expectiminimax(game, reply, depth - 1, nodes));
        let best = values.max_by(|a, b| a.utility().total_cmp(&b.utility()));
        mean = mean + best.unwrap_or_else(|| game.value((f64::MIN, f64::MAX))) * chance;
    }
    game.undo();
    -mean
}

#[test]
fn the_sampled_search_equals_plain_expectiminimax_in_fewer_nodes() {
    let (mut plain_nodes, mut nodes, depth) = (0, 0, 2);
    for (seed, ending) in (0..4).zip(["out", "last-turns"].into_iter().cycle()) {
        let config = toy(ending, 3);
        let turns = game(&config, &mut random::stream(seed, 0)).into_iter().map(|turn| turn.0);
        for mut position in turns.filter(|position| (1..=3).contains(&position.state.bag)).take(2) {
            position.state.racks[position.state.waiter()] = Rack::default();
            let worlds = Worlds::sampled(&position, &config.rules, seed, no_belief()).enumerated();
            let mut game = Lookahead::new(&config, &position, &[], &worlds, Deadline::default());
            game.fixed_width = Some(1000);
            let moves =
                every_move(&config, &position).into_iter().take(4).map(|choice| (choice, false));
            let plan = Plan {
                depth: Some(depth),
                width: Some(1000),
                pairs: Some(u64::MAX),
                ..Plan::default()
            };
            let mut sampler = Sampler::new(game.clone(), moves.collect(), plan, 2);
            let mut searched = 0;
            sampler.deepen(&endless(), |_, progress| searched = progress.nodes);
            nodes += searched;

            let count = worlds.count().unwrap();
            for (choice, estimate) in sampler.ranking() {
                let in_world = |world| {
                    let weight = game.enter(world) / count as f64;
                    weight * expectiminimax(&mut game, choice, depth, &mut plain_nodes).utility()
                };
                let plain: f64 = (0..count).map(in_world).sum();
                assert!((estimate.mean.utility() - plain).abs() < 1e-9);
            }
        }
    }
    assert!(0 < nodes && nodes < plain_nodes / 2, "{nodes} against {plain_nodes}");
}

#[test]
fn enumerated_worlds_have_the_chances_of_a_shuffle() {
    let config = toy("out", 3);
    let position =
        cgp::Cgp::split("5/5/1BAT1/5/5 ??Q/ 0/0 0").unwrap().position(&config.rules).unwrap();
    let worlds = Worlds::sampled(&position, &config.rules, 0, no_belief()).enumerated();
    let count = worlds.count().unwrap();
    let chance_of = |rack: &str| -> f64 {
        let deals = (0..count).map(|world| worlds.deal(world));
        let matching =
            deals.filter(|(deal, _)| config.rules.tiles.write(&deal.state.racks[1]) == rack);
        matching.map(|(_, weight)| weight / count as f64).sum()
    };
    // The unseen tiles are AAABTTT, from which there are 35 ways to take three.
    assert!((chance_of("AAA") - 1.0 / 35.0).abs() < 1e-12);
    assert!((chance_of("ABT") - 9.0 / 35.0).abs() < 1e-12);
}

/// The mover's final lead, by the referee's rules and with every move tried.
/// The mover has the first of the configs, and the opponent the second.
fn minimax(
    [config, other]: [&GameConfig; 2],
    position: &Position,
    known: &mut AHashMap<String, i32>,
) -> i32 {
    let state = position.state;
    let text = cgp::write(position, &config.rules) + config.lexicon.name();
    if state.over {
        return state.spread();
    }
    if let Some(&lead) = known.get(&text) {
        return lead;
    }
    let after =
        |choice: super::ScoredMove| position.after_move(choice.action, &config.rules).unwrap();
    let leads = every_move(config, position)
        .into_iter()
        .map(|choice| -minimax([other, config], &after(choice), known));
    let lead = leads.max().unwrap();
    known.insert(text, lead);
    lead
}

/// The values of the best `lines` moves are those of minimax.
fn assert_solves(config: &GameConfig, position: &Position, lines: usize, threads: usize) {
    let known = &mut AHashMap::new();
    for has_proofs in [false, true] {
        assert_solves_by(config, position, (lines, threads, has_proofs), known);
    }
}

fn assert_solves_by(
    config: &GameConfig,
    position: &Position,
    (lines, threads, has_proofs): (usize, usize, bool),
    known: &mut AHashMap<String, i32>,
) {
    let moves = every_move(config, position);
    let table = TranspositionTable::new(1);
    let mut game = Endgame::new(config, position, Deadline::default());
    let edges = game.order(&moves).into_iter().map(|edge| (edge, false)).collect();
    let mut solver = Solver::new(
        game,
        edges,
        Goal { lines, depth: None, enough: None, narrowing: None, is_playing: false },
        &table,
        threads,
    );
    if has_proofs {
        solver = solver.with_proofs();
    }
    let mut first_proven = None;
    solver.deepen(&endless(), |solver, _| {
        first_proven =
            first_proven.take().or(solver.is_best_proven().then(|| solver.lines()[0].clone()));
        let best = &solver.lines()[0];
        assert!(
            !has_proofs
                || first_proven
                    .iter()
                    .all(|first| first.value == best.value && first.moves == best.moves)
        );
    });
    assert!(solver.is_proven() && first_proven.is_some());

    let mut gain = |action| {
        -minimax(
            [config.of_opponents(), config],
            &position.after_move(action, &config.rules).unwrap(),
            known,
        ) - position.state.spread()
    };
    let mut gains: Vec<i32> = moves.iter().map(|choice| gain(choice.action)).collect();
    gains.sort_by_key(|gain| -gain);
    gains.truncate(lines);
    let text = cgp::write(position, &config.rules);
    assert_eq!(solver.lines().iter().map(|line| line.value).collect::<Vec<_>>(), gains, "{text}");
    solver
        .lines()
        .iter()
        .for_each(|line| assert_eq!(gain(line.moves[0].action()), line.value, "{text}"));
}

#[test]
fn the_solver_equals_plain_minimax_on_toy_rules() {
    let mut solved = 0;
    for seed in 0..120 {
        let config = toy(["out", "out", "last-turns"][seed % 3], [2, 3, 6, 1][seed % 4]);
        for (position, _) in game(&config, &mut random::stream(seed as u64, 0)) {
            if position.is_endgame() {
                assert_solves(&config, &position, [1, 3, usize::MAX][solved % 3], 1 + seed % 2);
                assert_solves(&doubting(&config, &["TA", "TAB", "QAT"]), &position, 2, 1);
                solved += 1;
            }
        }
    }
    assert!(solved > 50);
}

#[test]
fn the_solver_equals_plain_minimax_on_the_last_tiles_of_real_games() {
    let mut config = config("scrabble");
    let mut solved = 0;
    // Each further pass that is allowed multiplies the plain search's positions.
    std::sync::Arc::make_mut(&mut config.rules).scoreless_limit = 2;
    for (position, _) in (0..30).flat_map(|seed| game(&config, &mut random::stream(seed, 0))) {
        let State { racks, .. } = position.state;
        if position.is_endgame()
            && racks[0].len() + racks[1].len() <= 4
            && racks.iter().all(|r| r.blanks() == 0)
        {
            assert_solves(&config, &position, 2, 2);
            solved += 1;
        }
        if solved == 4 {
            return;
        }
    }
    panic!("too few small endgames");
}

/// The mover's chance of winning and final lead after a move, by the referee's rules, with both
/// racks open and every draw and reply tried. Each player takes the reply that `rank` puts highest.
fn open_value(
    config: &GameConfig,
    position: &Position,
    action: Action,
    known: &mut AHashMap<String, Value>,
    rank: fn(Value) -> f64,
) -> Value {
    let (rules, mover) = (&config.rules, position.state.mover);
    let bag: Vec<Tile> = position.unseen(rules).tiles().collect();
    let after_draw = |(drawn, chance): (Rack, f64)| {
        let mut next = position.clone();
        let score = action.play().map_or(0, |play| scoring::score(&next.board, play, rules));
        if let Some(play) = action.play() {
            next.board.place(play);
        }
        next.state.racks[mover] = next.state.rack().without(action.tiles()).with(&drawn);
        next.state.end_turn(rules, action.placed(), score);
        let text = cgp::write(&next, rules);
        let lead = f64::from(next.state.settled_spread(rules));
        let value = known.get(&text).copied().unwrap_or_else(|| {
            if next.state.over {
                Value::new(0.5 + lead.clamp(-0.5, 0.5), lead)
            } else {
                let mut best = -Value::UTMOST * 2.0;
                for reply in every_move(config, &next) {
                    let value = open_value(config, &next, reply.action, known, rank);
                    best = if rank(value) > rank(best) { value } else { best };
                    if rank(best) > rank(Value::UTMOST) - 1e-12 {
                        break;
                    }
                }
                best
            }
        });
        known.insert(text, value);
        -value * chance
    };
    let draws = every_draw(&bag, action.tiles().len().min(bag.len()));
    draws.into_iter().map(after_draw).fold(Value::default(), |sum, part| sum + part)
}

fn search(
    config: &GameConfig,
    position: &Position,
    last_move: Option<&ObservedMove>,
    go: &Limits,
    lines: usize,
    threads: usize,
) -> Analysis {
    let options = SearchOptions { hash_megabytes: 1, ..SearchOptions::default() };
    let job = Job {
        limits: go,
        seed: 0,
        options: &options,
        lines,
        threads,
        stop: &Stop::default(),
        table: &Default::default(),
    };
    super::go(config, position, last_move, Default::default(), &job, &mut |_| {}).unwrap()
}

#[test]
fn the_pre_endgame_is_proven_to_the_values_of_plain_expectiminimax() {
    let go = Limits { mode: Mode::Peg, nodes: Some(u64::MAX - 1), ..Limits::default() };
    let mut solved = 0;
    for seed in 0..40 {
        let mut config = toy(["out", "last-turns"][seed % 2], 2);
        // Exchanges multiply the positions too often for the plain search.
        std::sync::Arc::make_mut(&mut config.rules).exchange_needs = 3;
        let (rules, known) = (&config.rules, &mut AHashMap::new());
        let turns =
            game(&config, &mut random::stream(seed as u64, 0)).into_iter().map(|turn| turn.0);
        // So do blanks.
        let is_small = |Position { board, state }: &Position| {
            (1..=2).contains(&state.bag)
                && board.tiles().filter(|(_, tile)| tile.is_blank()).count() == 2
        };
        for mut position in turns.filter(is_small).take(1) {
            let waiter = position.state.waiter();
            position.state.racks[waiter] = Rack::default();
            let unseen: Vec<Tile> = position.unseen(rules).tiles().collect();
            let mut plain = |action: Action| -> f64 {
                let in_world = |(rack, chance)| {
                    let mut world = position.clone();
                    world.state.racks[waiter] = rack;
                    chance * open_value(&config, &world, action, known, Value::utility).utility()
                };
                every_draw(&unseen, rules.rack).into_iter().map(in_world).sum()
            };
            let mut wanted: Vec<f64> =
                every_move(&config, &position).iter().map(|choice| plain(choice.action)).collect();
            wanted.sort_by(|a, b| b.total_cmp(a));
            wanted.truncate(3);

            let analysis = search(&config, &position, None, &go, 3, 1 + seed % 3);
            let utility = |found: &Candidate| {
                Value::new(found.chance.unwrap(), found.spread.unwrap()).utility()
            };
            let found: Vec<f64> = analysis.candidates.iter().map(utility).collect();
            let is_right = found.len() == wanted.len()
                && found.iter().zip(&wanted).all(|(a, b)| (a - b).abs() < 1e-9);
            assert!(
                is_right && analysis.is_proven,
                "{} {analysis:?} {wanted:?}",
                cgp::write(&position, rules)
            );
            solved += 1;
        }
    }
    assert!(solved > 4);
}

#[test]
fn the_share_of_draws_won_is_proven_to_that_of_every_move_over_every_draw() {
    let (first_win, nodes) = (true, Some(u64::MAX - 1));
    let limits = Limits { mode: Mode::Peg, first_win, nodes, ..Limits::default() };
    let (mut solved, mut in_doubt) = (0, 0);
    for seed in 0..48 {
        let mut config =
            toy(["out", "out", "last-turns"][seed % 3], if seed % 8 == 2 { 3 } else { 2 });
        let rules = std::sync::Arc::make_mut(&mut config.rules);
        // Exchanges and blanks multiply the positions of the plain search, so few games have them.
        rules.exchange_needs = if seed % 16 == 0 { 1 } else { 4 };
        rules.tiles.all.remove(Tile::BLANK);
        if seed % 8 != 1 {
            rules.tiles.all.remove(Tile::BLANK);
        }
        let rules = &config.rules;
        let turns =
            game(&config, &mut random::stream(seed as u64, 0)).into_iter().map(|turn| turn.0);
        let most = if seed % 8 < 2 { 1 } else { 2 };
        for mut position in
            turns.filter(|position| (1..=most).contains(&position.state.bag)).take(1)
        {
            let State { mover, scores, .. } = position.state;
            let waiter = position.state.waiter();
            position.state.racks[waiter] = Rack::default();
            position.state.scores[mover] = scores[waiter] + seed as i32 % 13 - 8;
            let (unseen, known) =
                (Vec::from_iter(position.unseen(rules).tiles()), &mut AHashMap::new());
            let mut plain = |choice: &super::ScoredMove| {
                let in_world = |(rack, chance): (Rack, f64)| {
                    let mut world = position.clone();
                    world.state.racks[waiter] = rack;
                    chance
                        * open_value(&config, &world, choice.action, known, |value| value.edge)
                            .winning_chance()
                };
                let share: f64 = every_draw(&unseen, rules.rack).into_iter().map(in_world).sum();
                (notation::written(&choice.action, &position.board, rules), share)
            };
            let shares: Vec<_> = every_move(&config, &position).iter().map(&mut plain).collect();
            let best = shares.iter().map(|(_, share)| *share).fold(0.0, f64::max);

            let analysis = search(&config, &position, None, &limits, 3, 1 + seed % 2);
            let text = cgp::write(&position, rules);
            assert!(
                analysis.is_proven
                    && analysis.best.as_ref() == Some(&analysis.candidates[0].action)
            );
            assert!((analysis.candidates[0].chance.unwrap() - best).abs() < 1e-9, "{text}");
            for found in &analysis.candidates {
                let (_, share) = shares.iter().find(|(action, _)| *action == found.action).unwrap();
                assert!((found.chance.unwrap() - share).abs() < 1e-9, "{text}");
            }
            solved += 1;
            in_doubt += usize::from(0.01 < best && best < 0.99);
        }
    }
    assert!(solved > 15 && in_doubt > 2, "{solved} and {in_doubt}");
}

#[test]
fn a_proof_agrees_with_the_solver_in_the_endgames_of_real_games() {
    let (config, clock, mut proved) = (config("scrabble"), endless(), 0);
    for (position, _) in (0..12).flat_map(|seed| game(&config, &mut random::stream(seed, 0))) {
        if !position.is_endgame() || position.state.held.iter().sum::<u8>() > 10 {
            continue;
        }
        let game = &mut Endgame::new(&config, &position, Deadline::default());
        let table = TranspositionTable::new(1);
        let (gain, is_proven) =
            crate::search::solve(game, &table, (-999, 999), u8::MAX, &clock).unwrap();
        let table = TranspositionTable::new(1);
        for need in [gain + 30, gain, gain + 1, gain - 30] {
            let question = (need, proved % 3 == 0);
            let bound = crate::search::prove(game, &table, question, u8::MAX, &clock).unwrap();
            assert!(is_proven && bound.proven);
            let right = if gain >= need { need..=gain } else { gain..=need - 1 };
            assert!(right.contains(&bound.value));
            proved += 1;
        }
    }
    assert!(proved > 40);
}

#[test]
fn a_proof_by_waiting_agrees_with_plain_minimax() {
    let mut config = config("scrabble");
    std::sync::Arc::make_mut(&mut config.rules).scoreless_limit = 2;
    for seed in 0..6 {
        let turns = game(&config, &mut random::stream(seed, 1));
        let (mut position, _) = turns.into_iter().rfind(|turn| turn.0.state.bag > 0).unwrap();
        // A lone Q is mostly stuck, and can only wait.
        for (seat, rack) in [["EIT", "Q"], ["Q", "ANS"]][seed as usize % 2].into_iter().enumerate()
        {
            position.state.racks[seat] = config.rules.tiles.read_rack(rack, 7).unwrap();
            position.state.held[seat] = rack.len() as u8;
        }
        (position.state.bag, position.state.mover) = (0, seed as usize / 3);
        let solve = |table: &TranspositionTable, need, is_likely| {
            let game = &mut Endgame::new(&config, &position, Deadline::default());
            crate::search::prove(game, table, (need, is_likely), u8::MAX, &endless()).unwrap()
        };
        let gain = plain_gain(&config, &position);
        for (need, is_likely) in [(gain, true), (gain, false), (gain + 1, true), (gain + 1, false)]
        {
            let bound = solve(&TranspositionTable::new(1), need, is_likely);
            assert!(bound.proven && bound.value == gain, "{seed}: {bound:?} for {gain}");
        }
    }
}

/// What the mover gains in an endgame, with every move tried and no bound.
fn plain_gain(config: &GameConfig, position: &Position) -> i32 {
    let state = position.state;
    if state.over {
        return state.settled_spread(&config.rules) - state.spread();
    }
    let gain = |choice: super::ScoredMove| {
        let mut next = position.clone();
        choice.action.play().map(|play| next.board.place(play));
        next.state.racks[state.mover] = state.rack().leave(choice.pick);
        next.state.end_move(&config.rules, &choice.action, choice.score);
        choice.score - plain_gain(config, &next)
    };
    let (mut generator, keep) =
        (MoveGenerator::new(config, &position.board, Deadline::default()), usize::MAX);
    generator.top(&state, keep).iter().copied().map(gain).max().unwrap()
}

#[test]
fn worlds_hold_what_is_believed_and_are_otherwise_fair() {
    let config = toy("out", 3);
    let position =
        cgp::Cgp::split("5/5/1BAT1/5/5 ??Q/ 0/0 0").unwrap().position(&config.rules).unwrap();
    let rack = |text| config.rules.tiles.read_rack(text, 3).unwrap();
    let sampled = || {
        Worlds::sampled(&position, &config.rules, 0, vec![(rack("A"), 0.75), (rack("TT"), 0.25)])
    };
    for (worlds, count) in [(sampled(), 20_000), (sampled().enumerated(), 7)] {
        let deals = (0..count).map(|world| worlds.deal(world));
        let matching = deals.filter(|(deal, _)| deal.state.racks[1] == rack("ATT"));
        // Of AAABTTT: beside an A, 3 of 15 pairs are TT; beside TT, 3 of 5 tiles are an A.
        let chance: f64 = matching.map(|(_, weight)| weight / count as f64).sum();
        assert!((chance - (0.75 * 0.2 + 0.25 * 0.6)).abs() < 0.01, "{chance}");
    }
}

#[test]
fn inference_finds_the_tiles_that_were_kept_likelier_than_chance_does() {
    let config = config("scrabble");
    let go = Limits { mode: Mode::Infer, iterations: Some(400), ..Limits::default() };
    let (mut inferred, mut blind) = (0.0, 0.0);
    for pair in (0..3)
        .flat_map(|seed| game(&config, &mut random::stream(seed, 0)))
        .collect::<Vec<_>>()
        .windows(2)
    {
        let (before, choice) = &pair[0];
        let mut position = pair[1].0.clone();
        let kept = before.state.rack().leave(choice.pick);
        if before.state.bag < 10 || kept.is_empty() {
            continue;
        }
        position.state.racks[before.state.mover] = Rack::default();
        let last_move = ObservedMove::new(before, &Act::Known(choice.action));
        let [analysis, on_two] = [1, 2]
            .map(|threads| search(&config, &position, Some(&last_move), &go, usize::MAX, threads));
        assert_eq!(analysis.inferred, on_two.inferred);
        let pool: Vec<Tile> = position.unseen(&config.rules).tiles().collect();
        let mut total = 0.0_f64;
        let shared = |leave: Rack| (kept.len() - kept.without(&leave).len()) as f64;
        for InferredLeave { leave, chance } in analysis.inferred {
            inferred +=
                chance * shared(leave.in_alphabet(&config.rules.tiles.alphabet).unwrap().into());
            total += chance;
        }
        assert!((total - 1.0).abs() < 1e-9);
        let rng = &mut random::stream(0, 0);
        blind += (0..200)
            .map(|_| shared(Rack::from(&*pool.clone().partial_shuffle(rng, kept.len()).0)) / 200.0)
            .sum::<f64>();
    }
    assert!(inferred > 1.15 * blind, "{inferred} against {blind}");
}

#[test]
fn the_turn_before_the_last_makes_the_true_leave_likelier() {
    let config = config("scrabble");
    let go = Limits { mode: Mode::Infer, iterations: Some(600), ..Limits::default() };
    let mut surprises = [0.0; 2];
    for turns in (0..25).map(|seed| game(&config, &mut random::stream(seed, 0))) {
        for [earlier, _, (before, choice), (position, _)] in turns.array_windows() {
            let kept = before.state.rack().leave(choice.pick);
            if before.state.bag < 10 || !(1..=2).contains(&kept.len()) {
                continue;
            }
            let mut position = position.clone();
            position.state.racks[before.state.mover] = Rack::default();
            let earlier = ObservedMove::new(&earlier.0, &Act::Known(earlier.1.action));
            for (surprise, earlier) in surprises.iter_mut().zip([None, Some(earlier)]) {
                let last = ObservedMove::new(before, &Act::Known(choice.action)).following(earlier);
                let inferred = search(&config, &position, Some(&last), &go, usize::MAX, 1).inferred;
                let is_true = |one: &&InferredLeave| one.leave == config.rules.tiles.named(&kept);
                *surprise -= inferred.iter().find(is_true).map_or(0.0, |one| one.chance.ln());
            }
        }
    }
    assert!(surprises[1] < surprises[0] - 1.0, "{surprises:?}");
}

#[test]
fn a_long_search_of_a_mid_game_deepens_widens_and_cuts() {
    let config = config("scrabble");
    let config = config.with_net(Net::shipped(&config.rules).map(Into::into));
    let mut position = game(&config, &mut random::stream(2, 0)).swap_remove(6).0;
    position.state.racks[position.state.waiter()] = Rack::default();
    let limits = Limits { nodes: Some(20_000), ..Limits::default() };
    let progress = search(&config, &position, None, &limits, 1, 2).progress.unwrap();
    assert!(progress.depth == 4 && progress.width > 1 && progress.cutoffs > 0, "{progress:?}");
}

fn with_one_in_the_bag() -> (GameConfig, Position) {
    let config = config("scrabble");
    let config = config.with_net(Net::shipped(&config.rules).map(Into::into));
    let text = "4G2GAWP4/1TRIOR4L4/3N2POZ1A4/3F3HOUSED2/3I6T4/3C2FOrEIGN2/3E1QI3C4/L2T2DUX1SWAMI/\
        INJERAS4EAU1/M6KIEVE1DA/E2BANDY7/Y1BEE1AUdITOR2/1VOL11/15/15 AEINNRR/ 399/361 0";
    let position = cgp::Cgp::split(text).unwrap().position(&config.rules).unwrap();
    (config, position)
}

#[test]
fn a_short_search_of_a_pre_endgame_finds_a_sure_win_far_down_the_list() {
    let (config, position) = with_one_in_the_bag();
    for (nodes, is_analysis) in [(20_000, false), (60_000, true)] {
        let limits = Limits { nodes: Some(nodes), is_analysis, ..Limits::default() };
        let Analysis { best, candidates, .. } = search(&config, &position, None, &limits, 5, 1);
        assert_eq!(best.unwrap().to_string(), "C12.BORN");
        let chances = Vec::from_iter(candidates.iter().map(|found| found.chance.unwrap()));
        assert!(chances.len() == 5 && chances[0] == 1.0 && chances[4] < 0.9, "{chances:?}");
    }
}

#[test]
fn a_move_that_is_named_alone_is_searched_for_its_value() {
    let (config, position) = with_one_in_the_bag();
    let search_moves = vec![notation::read_move("C12.BORN", &config.rules).unwrap()];
    let limits = Limits { search_moves, nodes: Some(60_000), ..Limits::default() };
    let found = &search(&config, &position, None, &limits, 1, 1).candidates[0];
    assert!(found.chance == Some(1.0) && found.worlds > 1, "{found:?}");
}

#[test]
fn a_pass_over_the_worlds_that_is_cut_short_loses_nothing_of_the_one_before() {
    let (config, position) = with_one_in_the_bag();
    let count = Worlds::sampled(&position, &config.rules, 0, no_belief()).enumerated().count();
    // A move that empties the bag meets no choice of replies, so every pass finds the same.
    let best = every_move(&config, &position)[0].action;
    let search_moves = vec![notation::written(&best, &position.board, &config.rules)];
    let spreads = [0, 2, 3].map(|more| {
        let limits = Limits::iterations((count.unwrap() + more) as u64);
        let limits = Limits { search_moves: search_moves.clone(), ..limits };
        search(&config, &position, None, &limits, 1, 1).candidates[0].spread.unwrap()
    });
    assert!(spreads.iter().all(|spread| (spread - spreads[0]).abs() < 1e-9), "{spreads:?}");
}
