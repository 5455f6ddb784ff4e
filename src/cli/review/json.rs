//! Reviews as one JSON object.

use serde::Serialize;

use super::Report;
use crate::record::Player;
use crate::tools::review::{MissedChallenge, Totals, Turn};
use crate::tools::season::Season;

#[derive(Serialize)]
struct Game<'r> {
    file: &'r str,
    game: String,
    lexicon: &'r str,
    players: Vec<Player>,
    scores: Vec<i32>,
    turns: &'r [Turn],
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    missed_challenges: &'r [MissedChallenge],
}

#[derive(Serialize)]
struct Whole<'r> {
    games: Vec<Game<'r>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    player: Option<&'r str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    totals: Option<&'r Totals>,
    season: &'r Season,
}

pub fn page(Report { reviews, player, season }: &Report) -> serde_json::Result<String> {
    let games = reviews.iter().map(|(file, review, _)| {
        let sheet = review.game.sheet_in_view();
        let mut scores = review.game.position().scores();
        // As in the protocol, a game for one has a second player who never scores.
        scores.resize(scores.len().max(2), 0);
        Game {
            file,
            game: sheet.game,
            lexicon: review.lexicon(),
            players: sheet.players,
            scores,
            turns: &review.turns,
            missed_challenges: &review.missed_challenges,
        }
    });
    let totals = player.map(|_| &season.totals);
    Ok(serde_json::to_string(&Whole { games: games.collect(), player: *player, totals, season })?
        + "\n")
}
