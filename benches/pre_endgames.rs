//! How long `go peg firstwin` takes to prove each hard pre-endgame, on one thread.

#[expect(dead_code)]
mod common;

use std::time::{Duration, Instant};

use cazique::{Engine, Go, Info, Mode, Stop};

fn main() {
    let mut engine = Engine::new();
    engine.set_option("Threads", "1").unwrap();
    for (id, seconds) in [("bag1", 10), ("bag2", 60)] {
        let mut go = Go::default();
        (go.mode, go.first_win, go.movetime) =
            (Mode::Peg, true, Some(Duration::from_secs(seconds)));
        let mut prove = |cgp: &String| {
            engine.new_game();
            engine.set_position(Some(cgp), &[]).unwrap();
            let (start, mut is_proven) = (Instant::now(), false);
            engine.go(&go, &Stop::default(), |info| is_proven |= info == Info::Proven).unwrap();
            if is_proven { start.elapsed().as_secs_f64() } else { f64::INFINITY }
        };
        let positions = common::suite("hard/pre-endgames.cgp");
        let mut times: Vec<_> =
            positions.iter().filter(|cgp| cgp.contains(id)).map(&mut prove).collect();
        times.sort_by(f64::total_cmp);
        let proven = times.iter().filter(|time| time.is_finite()).count();
        println!("{id}: {proven} of {} proven in {seconds} s each: {times:.2?}", times.len());
    }
}
