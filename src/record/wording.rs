//! Moves and figures as people write them.

use crate::common::Move;
use crate::games::EventKind;

/// A move as people write it.
pub fn spoken(action: &Move) -> String {
    match action {
        Move::Exchange(tiles) => format!("exchange {tiles}"),
        Move::HiddenExchange(count) => format!("exchange {count}"),
        Move::Spell(word) => word.to_string(),
        _ => action.to_string().replacen('.', " ", 1),
    }
}

/// An event as a scoresheet has it.
pub fn happening(kind: &EventKind) -> String {
    match kind {
        EventKind::Move(action) => spoken(action),
        EventKind::LostTurn => "lost turn".into(),
        EventKind::Withdrawn => "withdrawn".into(),
        EventKind::ChallengeBonus(_) => "challenge bonus".into(),
        EventKind::TilesGained(tiles) | EventKind::TilesLost(tiles) => {
            format!("tiles left: {tiles}")
        }
        EventKind::TimePenalty(_) => "overtime".into(),
        EventKind::Resigned => "resigns".into(),
    }
}

/// A chance, or nothing if there is none.
pub fn percent(chance: Option<f64>) -> String {
    chance.map(|chance| format!("{:.1}%", 100.0 * chance)).unwrap_or_default()
}

/// Points with their sign. What rounds to zero has none.
pub fn signed(points: f64) -> String {
    if points.abs() < 0.05 { "0.0".into() } else { format!("{points:+.1}") }
}

/// `A`, `A and B`, `A, B and C`, with this word before the last.
pub fn listed(items: &[String], word: &str) -> String {
    match items {
        [most @ .., last] if !most.is_empty() => format!("{} {word} {last}", most.join(", ")),
        _ => items.concat(),
    }
}

/// That some words are not in a list.
pub fn unknown(words: &[String], lexicon: &str) -> String {
    let verb = if words.len() == 1 { "is" } else { "are" };
    format!("{} {verb} not in {lexicon}", listed(words, "and"))
}
