//! The best move without lookahead. `benches/python.py` runs this, to compare the module with it.

mod common;

use std::time::Instant;

use cazique::{Engine, Limits, Mode};

const ROUNDS: usize = 50;

fn main() {
    let mut limits = Limits::mode(Mode::Gen);
    (limits.lines, limits.threads) = (Some(1), Some(1));
    for eval in ["leaves", "net"] {
        let mut engine = Engine::new();
        engine.set_option("Eval", eval).unwrap();
        let read = |cgp: &String| engine.read_position(cgp).unwrap();
        let positions = Vec::from_iter(common::middle_games().iter().map(read));
        let mut times = Vec::from_iter((0..ROUNDS).map(|_| {
            let start = Instant::now();
            for position in &positions {
                std::hint::black_box(engine.analyse(position, &limits).unwrap());
            }
            start.elapsed()
        }));
        times.sort();
        println!("{eval} {:.1} µs", times[ROUNDS / 2].as_secs_f64() * 1e6 / positions.len() as f64);
    }
}
