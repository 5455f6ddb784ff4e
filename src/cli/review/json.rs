//! Reviews as one JSON object.

use std::borrow::Cow;
use std::path::Path;

use serde::Serialize;

use crate::record::Player;
use crate::tools::review::{Review, Totals, Turn};

#[derive(Serialize)]
struct Game<'r> {
    file: Cow<'r, str>,
    game: String,
    lexicon: &'r str,
    players: Vec<Player>,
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
    let games = reviews.iter().map(|(file, review)| {
        let sheet = review.game.sheet_in_view();
        Game {
            file: file.to_string_lossy(),
            game: sheet.game,
            lexicon: review.lexicon(),
            players: sheet.players,
            scores: review.game.position().standing().scores,
            turns: &review.turns,
        }
    });
    let (player, totals) = totals.map(|(name, totals)| (*name, totals)).unzip();
    Ok(serde_json::to_string(&Report { games: games.collect(), player, totals })? + "\n")
}
