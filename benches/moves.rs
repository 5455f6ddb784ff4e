//! Listing moves.

mod common;

use std::time::{Duration, Instant};

use cazique::{Engine, Limits, Mode};
use criterion::{Criterion, criterion_group, criterion_main};

fn engine(options: &[(&str, &str)]) -> Engine {
    let mut engine = Engine::new();
    options.iter().for_each(|(name, value)| engine.set_option(name, value).unwrap());
    engine
}

fn time(engine: &mut Engine, cgp: &str) -> Duration {
    let position = engine.read_position(cgp).unwrap();
    let start = Instant::now();
    std::hint::black_box(engine.analyse(&position, &Limits::mode(Mode::Gen)).unwrap());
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
    for (blanks, eval) in [(0, "leaves"), (1, "leaves"), (2, "leaves"), (2, "net")] {
        let mut engine = engine(&[("MultiPV", "0"), ("Threads", "1"), ("Eval", eval)]);
        let positions = with_blanks(blanks);
        let mut median = || {
            let list = |cgp: &String| time(&mut engine, cgp);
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

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(10).warm_up_time(Duration::from_secs(1));
    targets = listing
}
criterion_main!(benches);
