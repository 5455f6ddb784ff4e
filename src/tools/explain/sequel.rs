//! What follows the moves of an explanation: by playouts, or along the line that a search found.

use std::time::Duration;

use super::RatedMove;
use crate::common::{InferredLeave, Limits, Mode, Move};
use crate::crossword::{Playouts, Ply, Sampling};
use crate::engine::Engine;
use crate::error::Error;
use crate::games::{EventKind, Position, Strictness};
use crate::search::{Clock, Stop};

const MOST_WORLDS: u64 = 20_000;
/// The worlds for a search that is limited by neither time nor work.
const USUAL_WORLDS: u64 = 1000;
/// About how many positions the playouts of two moves visit in one world.
const NODES_PER_WORLD: u64 = 8;
/// Inference tries no more racks than this, in no more than this share of the time.
const MOST_TRIALS: u64 = 2000;
const INFERRING: f64 = 0.25;

/// What follows each move. The playouts take `time`, or else about as much work as the `limits` allow.
pub fn sequels(
    engine: &mut Engine,
    position: &Position,
    moves: &[&RatedMove],
    (limits, time): (&Limits, Option<Duration>),
    stop: &Stop,
) -> Result<Vec<Playouts>, Error> {
    let seats = position.seats().count();
    let is_solved = position.view().bag == 0 && moves.iter().any(|one| one.rating.chance.is_some());
    // In duplicate nobody replies, and an endgame for two has its lines.
    let has_playouts = seats > 2 || seats == 2 && !is_solved;
    let Some(crossword) = position.crossword().filter(|_| has_playouts) else {
        return moves.iter().map(|one| along_line(position, one)).collect();
    };
    let deadline = Clock::start(time, None, stop.clone()).deadline();
    let by_work =
        [limits.iterations.map(|pairs| pairs / 2), limits.nodes.map(|n| n / NODES_PER_WORLD)];
    let usual = if time.is_some() { MOST_WORLDS } else { USUAL_WORLDS };
    let worlds = by_work.into_iter().flatten().min().unwrap_or(usual).clamp(1, MOST_WORLDS);
    let inferring = Limits {
        iterations: Some(worlds.min(MOST_TRIALS)),
        movetime: time.map(|time| time.mul_f64(INFERRING)),
        threads: limits.threads,
        lines: Some(0),
        ..Limits::mode(Mode::Infer)
    };
    let options = &engine.resources.options;
    let (seed, threads) = (options.seed, limits.threads.unwrap_or(options.threads));
    let infers = limits.use_inference || limits.mode == Mode::Auto && options.search.inference;
    let inferred = if infers { infer(engine, position, &inferring, stop) } else { Vec::new() };
    let sampling =
        Sampling { worlds: worlds as usize, deadline, seed, threads, inferred: &inferred };
    let actions: Vec<Move> = moves.iter().map(|one| one.action.clone()).collect();
    engine.pool.run(threads, || crossword.play_out(&actions, &sampling))
}

/// What the opponent probably kept. It is nothing if there is no last move, or if their tiles are given.
fn infer(
    engine: &mut Engine,
    position: &Position,
    limits: &Limits,
    stop: &Stop,
) -> Vec<InferredLeave> {
    let mut others = position.seats().filter(|&seat| seat != position.mover());
    if position.seats().count() != 2 || others.any(|seat| !position.rack(seat).is_empty()) {
        return Vec::new();
    }
    let analysis = engine.analyse_with(position, limits, stop, |_| {});
    analysis.map(|analysis| analysis.inferred).unwrap_or_default()
}

/// The same figures where nothing is left to chance, so that there is one world.
fn along_line(position: &Position, rated: &RatedMove) -> Result<Playouts, Error> {
    let make = |position: &Position, action: &Move| {
        let event = EventKind::Move(action.clone());
        position.after(position.mover(), &event, None, Strictness::ByTheRules)
    };
    let mut now = make(position, &rated.action)?.position;
    let before = now.view();
    let heat = before.board.iter().map(|row| vec![0.0; row.len()]).collect();
    let mut sequel = Playouts { worlds: 1, heat, ..Playouts::default() };
    for action in &rated.line {
        let (Ok(ruling), Ok(made)) = (now.judge(action), make(&now, action)) else { break };
        let (player, score) = (now.mover(), ruling.scoring.score);
        if sequel.plies.is_empty() && player != position.mover() {
            sequel.replies.push((action.to_string(), score, 1.0));
            let mut view = made.position.view();
            view.mark_changes(&before);
            let squares = sequel.heat.iter_mut().flatten().zip(view.board.iter().flatten());
            squares.for_each(|(heat, cell)| *heat = cell.fresh.into());
        }
        let bingo = (ruling.scoring.bonus > 0).into();
        sequel.plies.push(Ply { player, score: score.into(), score_error: 0.0, bingo });
        now = made.position;
    }
    Ok(sequel)
}
