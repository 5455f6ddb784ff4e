//! Reviews as one JSON object, which is written a game at a time.

use serde::Serialize;
use serde_json::{Result, to_string};

use super::report::Report;
use crate::record::Player;
use crate::tools::review::{MissedChallenge, Review, Turn};

pub const OPENING: &str = r#"{"games":["#;
/// Ends the list of missed bingos, the season and the whole.
pub const CLOSING: &str = "]}}\n";

#[derive(Serialize)]
struct Game<'r> {
    file: &'r str,
    game: String,
    lexicon: &'r str,
    #[serde(skip_serializing_if = "Option::is_none")]
    asked_lexicon: Option<&'r str>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    stand_in: bool,
    players: Vec<Player>,
    scores: Vec<i32>,
    turns: &'r [Turn],
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    missed_challenges: &'r [MissedChallenge],
}

pub fn game(file: &str, review: &Review) -> Result<String> {
    let sheet = review.game.sheet_in_view();
    let mut scores = review.game.position().scores();
    // As in the protocol, a game for one has a second player who never scores.
    scores.resize(scores.len().max(2), 0);
    to_string(&Game {
        file,
        game: sheet.game,
        lexicon: review.lexicon(),
        asked_lexicon: review.asked_lexicon.as_deref(),
        stand_in: review.has_stand_in,
        players: sheet.players,
        scores,
        turns: &review.turns,
        missed_challenges: &review.missed_challenges,
    })
}

/// All from the end of the games to the season's last field, whose list of missed bingos is left open.
pub fn middle(Report { player, season, .. }: &Report) -> Result<String> {
    let own = match player {
        Some(name) => {
            format!(r#""player":{},"totals":{},"#, to_string(name)?, to_string(&season.totals)?)
        }
        None => String::new(),
    };
    Ok(format!(r#"],{own}"season":{}"#, to_string(season)?.trim_end_matches([']', '}'])))
}
