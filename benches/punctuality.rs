//! How long after its `movetime` a search answers.

mod common;

use std::time::{Duration, Instant};

use cazique::{Engine, Limits};

const SEARCHES: usize = 300;
const ALLOWED: Duration = Duration::from_millis(10);

fn main() {
    let mut engine = Engine::new();
    for (name, positions) in [
        ("middle games", common::middle_games()),
        ("hard endgames", common::suite("hard/endgames.cgp")),
    ] {
        let limits = [1, 5, 10, 20, 50, 100, 13].map(Duration::from_millis).into_iter().cycle();
        let overrun = |(cgp, limit): (&String, Duration)| {
            engine.new_game();
            let position = engine.read_position(cgp).unwrap();
            let start = Instant::now();
            engine.analyse(&position, &Limits::movetime(limit)).unwrap();
            start.elapsed().saturating_sub(limit)
        };
        let mut overruns: Vec<Duration> =
            positions.iter().cycle().zip(limits).take(SEARCHES).map(overrun).collect();
        overruns.sort();
        let punctual = overruns.iter().filter(|&&overrun| overrun <= ALLOWED).count();
        let median = overruns[SEARCHES / 2];
        let worst = overruns[SEARCHES - 1];
        println!(
            "{name}: {punctual} of {SEARCHES} within {ALLOWED:?}; median {median:.1?}, worst {worst:.1?}"
        );
    }
}
