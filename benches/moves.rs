//! Listing moves, and what a second thread is worth.

mod common;

use std::time::{Duration, Instant};

use cazique::{Engine, Go, Mode, Stop};
use criterion::{Criterion, criterion_group, criterion_main};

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
    let (mut engine, mut go) = (engine(&[("MultiPV", "0")]), Go::default());
    go.mode = Mode::Gen;
    for (blanks, threads) in [(0, 1), (1, 1), (2, 1), (2, 2)] {
        go.threads = Some(threads);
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
            &format!("every play with {blanks} blanks on {threads} threads"),
            |bencher| {
                bencher.iter_custom(|count| (0..count).map(|_| median()).sum());
            },
        );
    }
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
    (sim.mode, sim.iterations, endgame.mode) = (Mode::Sim, Some(6000), Mode::Endgame);
    scaling("lookahead", engine(&[]), sim, &common::middle_games()[..2]);
    scaling(
        "hard endgames",
        engine(&[("MultiPV", "1")]),
        endgame,
        &common::suite("hard/endgames.cgp"),
    );
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(10).warm_up_time(Duration::from_secs(1));
    targets = listing, threads
}
criterion_main!(benches);
