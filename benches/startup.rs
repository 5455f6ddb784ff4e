//! From starting the program to its first answers.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use criterion::{Criterion, criterion_group, criterion_main};

fn time_to(command: &str, answer: &str, cache: &Path) -> Duration {
    let start = Instant::now();
    let mut program = Command::new(env!("CARGO_BIN_EXE_cazique"));
    program.env("CAZIQUE_CACHE", cache).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = program.spawn().unwrap();
    writeln!(child.stdin.as_ref().unwrap(), "{command}").unwrap();
    assert!(
        BufReader::new(child.stdout.take().unwrap()).lines().any(|line| line.unwrap() == answer)
    );
    let time = start.elapsed();
    child.wait().unwrap();
    time
}

fn startup(criterion: &mut Criterion) {
    let kept = tempfile::tempdir().unwrap();
    let mut measure = |name: &str, once: &dyn Fn() -> Duration| {
        criterion.bench_function(name, |bencher| {
            bencher.iter_custom(|count| (0..count).map(|_| once()).sum())
        });
    };
    measure("siuok", &|| time_to("siu", "siuok", kept.path()));
    measure("readyok", &|| time_to("isready", "readyok", kept.path()));
    measure("readyok with a new word list", &|| {
        time_to("isready", "readyok", tempfile::tempdir().unwrap().path())
    });
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(10).warm_up_time(Duration::from_secs(1));
    targets = startup
}
criterion_main!(benches);
