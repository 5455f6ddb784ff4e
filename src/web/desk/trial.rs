//! How the tiles that a person has put down so far would score.

use serde::Serialize;

use super::failure::Failure;
use super::moves::Drawn;
use crate::common::Tiles;
use crate::games::Position;
use crate::session::Attempt;

#[derive(Default, Serialize)]
pub struct Trial {
    /// There is none if it cannot be made.
    #[serde(rename = "move")]
    action: Option<Drawn>,
    problem: Option<String>,
    /// Whether it takes a blank for a letter that was put down as a real tile.
    offers_blank: bool,
    score: i32,
    bonus: i32,
    words: Vec<Word>,
    leave: Option<Tiles>,
}

#[derive(Serialize)]
struct Word {
    word: String,
    score: i32,
    is_listed: bool,
}

/// A correction need not fit the rack, which may have been the slip.
pub fn of(attempt: &Attempt, position: &Position, is_correction: bool) -> Trial {
    let mut rackless = position.clone();
    let trial = judge(attempt, position).or_else(|failure| {
        if !is_correction || rackless.set_rack(&Tiles::default()).is_err() {
            return Err(failure);
        }
        judge(attempt, &rackless)
    });
    trial.unwrap_or_else(|failure| Trial { problem: Some(failure.message), ..Trial::default() })
}

fn judge(attempt: &Attempt, position: &Position) -> Result<Trial, Failure> {
    let (action, offers_blank) = attempt.read(position)?;
    let ruling = position.judge(&action)?;
    let words = ruling.scoring.words.iter().map(|word| Word {
        is_listed: !ruling.unknown_words.contains(&word.word),
        word: word.word.to_uppercase().replace(['[', ']', '?'], ""),
        score: word.score,
    });
    Ok(Trial {
        action: Some(Drawn::new(&ruling.action, position)),
        problem: None,
        offers_blank,
        score: ruling.scoring.score,
        bonus: ruling.scoring.bonus,
        words: words.collect(),
        leave: position.leave(&action).map(|(leave, _)| leave),
    })
}
