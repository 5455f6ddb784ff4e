//! Reviews as one JSON object.

use std::borrow::Cow;
use std::path::Path;

use serde::Serialize;

use crate::games::Player;
use crate::tools::review::{Review, Totals, Turn};

#[derive(Serialize)]
struct Game<'r> {
    file: Cow<'r, str>,
    game: &'r str,
    lexicon: &'r str,
    players: &'r [Player; 2],
    scores: [i32; 2],
    turns: &'r [Turn],
}

#[derive(Serialize)]
struct Report<'r> {
    games: Vec<Game<'r>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    player: Option<&'r str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    totals: Option<&'r Totals>,
}

pub fn page(
    reviews: &[(&Path, Review)],
    totals: Option<&(&str, Totals)>,
) -> serde_json::Result<String> {
    let games = reviews.iter().map(|(file, Review { record, lexicon, scores, turns })| Game {
        file: file.to_string_lossy(),
        game: &record.game,
        lexicon,
        players: &record.players,
        scores: *scores,
        turns,
    });
    let (player, totals) = totals.map(|(name, totals)| (*name, totals)).unzip();
    Ok(serde_json::to_string(&Report { games: games.collect(), player, totals })? + "\n")
}
