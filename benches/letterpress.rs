//! Three plies of Letterpress on a grid with over a million placements.

use cazique::{Engine, Limits};
use criterion::{Criterion, criterion_group, criterion_main};

/// The bundled list has 31,643 words and 3,382,137 placements on it.
const POSITION: &str = "STERN/AILED/ROTES/PINAC/MESTO ...../...../...../...../..... 1 0 -";

fn three_plies(criterion: &mut Criterion) {
    let (mut engine, mut limits) = (Engine::new(), Limits::default());
    (limits.depth, limits.threads) = (Some(3), Some(1));
    criterion.bench_function("three plies, finding the words included", |bencher| {
        bencher.iter(|| {
            engine.set_option("Game", "letterpress").unwrap();
            let position = engine.read_position(POSITION).unwrap();
            engine.analyse(&position, &limits).unwrap()
        });
    });
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    status
        .lines()
        .filter_map(|line| line.strip_prefix("VmHWM:"))
        .for_each(|peak| println!("peak memory {}", peak.trim()));
}

criterion_group!(benches, three_plies);
criterion_main!(benches);
