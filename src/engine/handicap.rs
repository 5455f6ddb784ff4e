//! Playing below full strength: with a smaller vocabulary, and by overlooking good moves.

use rand::RngExt;
use xxhash_rust::xxh3::xxh3_64;

use crate::common::{Go, Info, Job, Mode, Report};
use crate::error::Error;
use crate::games::Situation;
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
pub fn go(situation: &dyn Situation, job: &Job, report: Report) -> Result<Option<String>, Error> {
    let go = Go { mode: Mode::Gen, depth: None, nodes: None, iterations: None, ..job.go.clone() };
    let mut listed = Vec::new();
    let best =
        situation.go(&Job { go: &go, lines: usize::MAX, ..*job }, &mut |info| match &info {
            Info::Listed { action, .. } => listed.push((action.clone(), info)),
            Info::Variation { line, .. } => listed.push((line[0].clone(), info)),
            Info::Proven => {}
            _ => report(info),
        })?;

    let (hardest, oversight) = LEVELS[usize::from(job.options.strength) - 1];
    let rng = &mut random::stream(job.options.seed, xxh3_64(situation.text().as_bytes()));
    let mut chosen = None;
    let mut easiest = (f64::INFINITY, 0);
    for (rank, (action, _)) in listed.iter().enumerate() {
        let words = situation.check(action).unwrap_or_default().words;
        let difficulty =
            words.iter().map(|word| situation.lexicon().difficulty(&word.word)).fold(0.0, f64::max);
        // A move without a word is never a second thought, and a pass only the very best.
        if words.is_empty() && (chosen.is_some() || action == "pass" && rank > 0) {
            continue;
        }
        if difficulty <= hardest {
            chosen = Some(rank);
            if words.is_empty() || !rng.random_bool(oversight) {
                break;
            }
        }
        easiest = if difficulty < easiest.0 { (difficulty, rank) } else { easiest };
    }
    let Some((action, mut info)) = listed.into_iter().nth(chosen.unwrap_or(easiest.1)) else {
        return Ok(best);
    };
    if let Info::Variation { rank, .. } = &mut info {
        *rank = 1;
    }
    report(Info::Note(format!("chosen at Strength {}", job.options.strength)));
    report(info);
    Ok(Some(action))
}
