//! Positions that the benchmarks share.

/// The positions of a suite in `positions`.
pub fn suite(name: &str) -> Vec<String> {
    let path = format!("{}/positions/{name}", env!("CARGO_MANIFEST_DIR"));
    let text = std::fs::read_to_string(path).unwrap();
    text.lines()
        .filter(|line| !line.is_empty() && !line.starts_with('#'))
        .map(String::from)
        .collect()
}

/// Scrabble positions with 20 to 65 tiles on the board.
pub fn middle_games() -> Vec<String> {
    let tiles = |cgp: &str| cgp.split(' ').next().unwrap().matches(char::is_alphabetic).count();
    suite("plays-scrabble.cgp").into_iter().filter(|cgp| (20..=65).contains(&tiles(cgp))).collect()
}
