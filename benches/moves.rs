//! Listing moves, and what a second thread is worth.

mod common;

use std::time::{Duration, Instant};

use cazique::{Engine, Go, Info, Mode, Stop};
use criterion::{Criterion, criterion_group, criterion_main};

/// The network reranks only the moves that are this close to the best.
const RERANKED_POINTS: f64 = 18.0;

fn engine(options: &[(&str, &str)]) -> Engine {
    let mut engine = Engine::new();
    options.iter().for_each(|(name, value)| engine.set_option(name, value).unwrap());
    engine
}

fn time(engine: &mut Engine, go: &Go) -> Duration {
    let start = Instant::now();
    engine.go(go, &Stop::default(), |info| drop(std::hint::black_box(info))).unwrap();
    start.elapsed()
}

/// Each position's rack, with so many blanks in place of its first tiles.
fn with_blanks(blanks: usize) -> Vec<String> {
    let rewrite = |cgp: String| {
        let mut fields: Vec<String> = cgp.split(' ').map(String::from).collect();
        let rack = fields[1].split('/').next()?.replace('?', "");
        fields[1] = format!("{}{}/", "?".repeat(blanks), rack.get(..7 - blanks)?);
        // The blanks that were played stand in the way of those on the rack.
        (!fields[0].contains(char::is_lowercase)).then(|| fields.join(" "))
    };
    common::middle_games().into_iter().filter_map(rewrite).collect()
}

/// Times the median position.
fn listing(criterion: &mut Criterion) {
    let mut go = Go::default();
    go.mode = Mode::Gen;
    for (blanks, eval) in [(0, "leaves"), (1, "leaves"), (2, "leaves"), (2, "net")] {
        let mut engine = engine(&[("MultiPV", "0"), ("Threads", "1"), ("Eval", eval)]);
        let positions = with_blanks(blanks);
        let mut median = || {
            let list = |cgp: &String| {
                engine.set_position(Some(cgp), &[]).unwrap();
                time(&mut engine, &go)
            };
            let mut times: Vec<Duration> = positions.iter().map(list).collect();
            times.sort();
            times[times.len() / 2]
        };
        criterion.bench_function(
            &format!("every play with {blanks} blanks by {eval}"),
            |bencher| {
                bencher.iter_custom(|count| (0..count).map(|_| median()).sum());
            },
        );
    }
}

/// The network's part of `go gen`, in the positions where it has 100 moves to rerank.
fn reranking(_: &mut Criterion) {
    let mut engines = ["leaves", "net"]
        .map(|eval| engine(&[("MultiPV", "100"), ("Threads", "1"), ("Eval", eval)]));
    let mut go = Go::default();
    go.mode = Mode::Gen;
    let mut times = Vec::new();
    for cgp in [common::middle_games(), with_blanks(1), with_blanks(2)].concat() {
        let mut equities = Vec::new();
        engines.iter_mut().for_each(|engine| engine.set_position(Some(&cgp), &[]).unwrap());
        let collect = |info| {
            if let Info::Listed { equity, .. } = info {
                equities.push(equity);
            }
        };
        engines[0].go(&go, &Stop::default(), collect).unwrap();
        if equities.len() == 100 && equities[0] - equities[99] <= RERANKED_POINTS {
            let mut extra = [(); 21]
                .map(|()| time(&mut engines[1], &go).saturating_sub(time(&mut engines[0], &go)));
            extra.sort();
            times.push(extra[10]);
        }
    }
    times.sort();
    println!("reranking 100 moves, in each position: {times:.1?}");
}

/// Times some searches on one thread and on two, turn and turn about, so that both meet the same noise.
fn scaling(name: &str, mut engine: Engine, mut go: Go, positions: &[String]) {
    let mut ratios = [(); 9].map(|()| {
        let mut seconds = [0.0; 2];
        for (cgp, threads) in positions.iter().flat_map(|cgp| [(cgp, 1), (cgp, 2)]) {
            engine.new_game();
            engine.set_position(Some(cgp), &[]).unwrap();
            go.threads = Some(threads);
            seconds[threads - 1] += time(&mut engine, &go).as_secs_f64();
        }
        seconds[0] / seconds[1]
    });
    ratios.sort_by(f64::total_cmp);
    println!(
        "{name}: two threads are {:.2} times as fast as one, from {:.2} to {:.2}",
        ratios[4], ratios[0], ratios[8]
    );
}

fn threads(_: &mut Criterion) {
    let (mut sim, mut endgame) = (Go::default(), Go::default());
    sim.mode = Mode::Sim;
    sim.iterations = Some(6000);
    endgame.mode = Mode::Endgame;
    scaling("lookahead", engine(&[]), sim, &common::middle_games()[..2]);
    scaling(
        "hard endgames",
        engine(&[("MultiPV", "1")]),
        endgame,
        &common::suite("hard/endgames.cgp"),
    );
    let mut peg = Go::default();
    (peg.mode, peg.first_win, peg.movetime) = (Mode::Peg, true, Some(Duration::from_secs(60)));
    let positions = common::suite("hard/pre-endgames.cgp");
    // These take about half a second each.
    scaling("pre-endgames", engine(&[]), peg, &[2, 6, 11, 14, 18].map(|at| positions[at].clone()));
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(10).warm_up_time(Duration::from_secs(1));
    targets = listing, reranking, threads
}
criterion_main!(benches);
