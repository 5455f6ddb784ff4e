//! The searches against plain ones, on rules that are small enough to enumerate.

use ahash::AHashMap;

use super::{Endgame, Lookahead, Worlds};
use crate::games::crossword::testing::{every_move, game, kit, toy};
use crate::games::crossword::{Kit, Position, Rack, State, cgp};
use crate::random;
use crate::search::{
    Chance, Clock, Deadline, Deepening, Goal, Hidden, Plan, Prospect, Sampler, Solver, Stop, Table,
    Tree,
};

fn endless() -> Clock {
    Clock::start(None, None, Stop::default())
}

/// The mover's prospect after a move, with every move tried and every draw.
fn expectiminimax(
    game: &mut Lookahead,
    choice: <Lookahead as Tree>::Move,
    depth: u32,
    nodes: &mut u64,
) -> Prospect {
    game.play(choice);
    let mut mean = Prospect::default();
    for (draw, chance) in game.draws() {
        game.draw(&draw);
        *nodes += 1;
        let replies =
            if depth == 0 || game.is_over() { Default::default() } else { game.best_moves(1000) };
        let values = replies.into_iter().map(|reply| expectiminimax(game, reply, depth - 1, nodes));
        let best = values.max_by(|a, b| a.utility().total_cmp(&b.utility()));
        mean = mean + best.unwrap_or_else(|| game.prospect()) * chance;
    }
    game.undo();
    -mean
}

#[test]
fn the_sampled_search_equals_plain_expectiminimax_in_fewer_nodes() {
    let (mut plain_nodes, mut nodes, depth) = (0, 0, 2);
    for (seed, ending) in (0..4).zip(["out", "last-turns"].into_iter().cycle()) {
        let kit = toy(ending, 3);
        let turns = game(&kit, &mut random::stream(seed, 0)).into_iter().map(|turn| turn.0);
        for mut position in turns.filter(|position| (1..=3).contains(&position.state.bag)).take(2) {
            position.state.racks[position.state.waiter()] = Rack::default();
            let worlds = Worlds::new(&position, &kit.rules, seed);
            let mut game = Lookahead::new(&kit, &position, &worlds, Deadline::default());
            let moves =
                every_move(&kit, &position).into_iter().take(4).map(|choice| (choice, false));
            let plan = Plan {
                depth: Some(depth),
                width: Some(1000),
                pairs: Some(u64::MAX),
                ..Plan::default()
            };
            let (mut sampler, mut searched) =
                (Sampler::new(game.clone(), moves.collect(), plan, 2), 0);
            sampler.deepen(&endless(), |_, progress| searched = progress.nodes);
            nodes += searched;

            let count = worlds.census().unwrap();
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
    let kit = toy("out", 3);
    let position =
        cgp::Cgp::split("5/5/1BAT1/5/5 ??Q/ 0/0 0").unwrap().position(&kit.rules).unwrap();
    let worlds = Worlds::new(&position, &kit.rules, 0);
    let count = worlds.census().unwrap();
    let chance_of = |rack: &str| -> f64 {
        let deals = (0..count).map(|world| worlds.deal(world));
        let matching =
            deals.filter(|(deal, _)| kit.rules.tiles.write(&deal.state.racks[1]) == rack);
        matching.map(|(_, weight)| weight / count as f64).sum()
    };
    // The unseen tiles are AAABTTT, from which there are 35 ways to take three.
    assert!((chance_of("AAA") - 1.0 / 35.0).abs() < 1e-12);
    assert!((chance_of("ABT") - 9.0 / 35.0).abs() < 1e-12);
}

/// The mover's final lead, by the referee's rules and with every move tried.
fn minimax(kit: &Kit, position: &Position, known: &mut AHashMap<String, i32>) -> i32 {
    let (state, text) = (position.state, cgp::write(position, &kit.rules));
    if state.over {
        return state.spread();
    }
    if let Some(&lead) = known.get(&text) {
        return lead;
    }
    let after = |choice: super::Candidate| position.after_move(choice.action, &kit.rules).unwrap();
    let leads =
        every_move(kit, position).into_iter().map(|choice| -minimax(kit, &after(choice), known));
    let lead = leads.max().unwrap();
    known.insert(text, lead);
    lead
}

/// The values of the best `lines` moves are those of minimax.
fn assert_solves(kit: &Kit, position: &Position, lines: usize, threads: usize) {
    let (moves, table) = (every_move(kit, position), Table::new(1));
    let mut game = Endgame::new(kit, position, Deadline::default());
    let edges = game.order(&moves).into_iter().map(|edge| (edge, false)).collect();
    let mut solver = Solver::new(
        game,
        edges,
        Goal { lines, depth: None, enough: None, narrowing: None, is_playing: false },
        &table,
        threads,
    );
    solver.deepen(&endless(), |_, _| {});
    assert!(solver.is_proven());

    let known = &mut AHashMap::new();
    let mut gain = |action| {
        -minimax(kit, &position.after_move(action, &kit.rules).unwrap(), known)
            - position.state.spread()
    };
    let mut gains: Vec<i32> = moves.iter().map(|choice| gain(choice.action)).collect();
    gains.sort_by_key(|gain| -gain);
    gains.truncate(lines);
    let text = cgp::write(position, &kit.rules);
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
        let kit = toy(["out", "out", "last-turns"][seed % 3], [2, 3, 6, 1][seed % 4]);
        for (position, _) in game(&kit, &mut random::stream(seed as u64, 0)) {
            if position.is_endgame() {
                assert_solves(&kit, &position, [1, 3, usize::MAX][solved % 3], 1 + seed % 2);
                solved += 1;
            }
        }
    }
    assert!(solved > 50);
}

#[test]
fn the_solver_equals_plain_minimax_on_the_last_tiles_of_real_games() {
    let (mut kit, mut solved) = (kit("scrabble"), 0);
    // Each further pass that is allowed multiplies the plain search's positions.
    std::sync::Arc::make_mut(&mut kit.rules).scoreless_limit = 2;
    for (position, _) in (0..30).flat_map(|seed| game(&kit, &mut random::stream(seed, 0))) {
        let State { racks, .. } = position.state;
        if position.is_endgame()
            && racks[0].len() + racks[1].len() <= 4
            && racks.iter().all(|r| r.blanks() == 0)
        {
            assert_solves(&kit, &position, 2, 2);
            solved += 1;
        }
        if solved == 4 {
            return;
        }
    }
    panic!("too few small endgames");
}
