//! Playing below full strength: with a smaller vocabulary, and by overlooking good moves.

use rand::RngExt;
use xxhash_rust::xxh3::xxh3_64;

use crate::common::{Analysis, Candidate, Job, Limits, Mode, Move, Observer};
use crate::error::Error;
use crate::games::Position;
use crate::random;

/// From level 1: the hardest word that is known, and the chance of overlooking each good move.
const LEVELS: [(f64, f64); 9] = [
    (4.0, 0.8),
    (5.0, 0.75),
    (5.5, 0.65),
    (6.3, 0.6),
    (7.3, 0.55),
    (8.3, 0.45),
    (9.3, 0.35),
    (11.0, 0.2),
    (f64::INFINITY, 0.0),
];

/// Chooses from the moves as they rank without lookahead, and reports only the choice.
pub fn choose_move(
    position: &Position,
    job: &Job,
    strength: u8,
    observer: Observer,
) -> Result<Analysis, Error> {
    let limits = Limits {
        mode: Mode::Gen,
        depth: None,
        nodes: None,
        iterations: None,
        ..job.limits.clone()
    };
    let listing = Job { limits: &limits, lines: usize::MAX, ..*job };
    let mut analysis = position.search(&listing, &mut |analysis| {
        if analysis.progress.is_none() {
            observer(analysis);
        }
    })?;
    if !analysis.candidates.is_empty() {
        let place = choose(position, &analysis.candidates, strength, job.seed);
        let chosen = Candidate { rank: 1, ..analysis.candidates.swap_remove(place) };
        (analysis.best, analysis.candidates) = (Some(chosen.action.clone()), vec![chosen]);
        analysis.remarks.push(format!("chosen at Strength {strength}"));
        analysis.is_proven = false;
        observer(&analysis);
    }
    Ok(analysis)
}

/// The place in the ranking of the move that a player of this strength finds.
fn choose(position: &Position, ranking: &[Candidate], strength: u8, seed: u64) -> usize {
    let (hardest, oversight) = LEVELS[usize::from(strength) - 1];
    let rng = &mut random::stream(seed, xxh3_64(position.to_string().as_bytes()));
    let mut chosen = None;
    let mut easiest = (f64::INFINITY, 0);
    for (place, Candidate { action, .. }) in ranking.iter().enumerate() {
        let words = position.check(action).unwrap_or_default().words;
        let difficulty =
            words.iter().map(|word| position.lexicon().difficulty(&word.word)).fold(0.0, f64::max);
        // A player who has seen a word does not exchange instead, and passes only if that is best.
        if words.is_empty() && (chosen.is_some() || *action == Move::Pass && place > 0) {
            continue;
        }
        if difficulty <= hardest {
            chosen = Some(place);
            if words.is_empty() || !rng.random_bool(oversight) {
                break;
            }
        }
        easiest = if difficulty < easiest.0 { (difficulty, place) } else { easiest };
    }
    chosen.unwrap_or(easiest.1)
}
