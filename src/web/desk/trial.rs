//! How the tiles that a person has put down so far would score.

use serde::Serialize;

use super::failure::Failure;
use super::moves::{Drawn, plain_word};
use super::{Answer, Desk};
use crate::common::Tiles;
use crate::engine::Record;
use crate::games::Position;
use crate::session::Attempt;

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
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
#[cfg_attr(test, derive(ts_rs::TS))]
struct Word {
    word: String,
    score: i32,
    /// There is none while a challenge or an arbiter is yet to rule on it.
    is_listed: Option<bool>,
    /// Whether an app may refuse it.
    is_doubtful: bool,
}

impl Desk {
    pub(super) fn try_move(&mut self, attempt: &Attempt, is_correction: bool) -> Answer<Trial> {
        let position = self.session.position()?.clone();
        let (with_racks, is_secret) = match self.session.record()? {
            Record::Game(game) => {
                let is_played = game.dealer().is_some() && game.turn() > game.turns();
                (game.position_with_racks(), is_played && !game.refuses_phonies())
            }
            Record::Duplicate(_) => (position.clone(), true),
        };
        // A correction need not fit the rack, which may have been the slip.
        let mut rackless = position.clone();
        let is_rackless = is_correction && rackless.set_rack(&Tiles::default()).is_ok();
        let judge = |position| judge(attempt, position, is_secret);
        let trial = if is_correction { judge(&position) } else { judge(&with_racks) };
        let trial = trial.or_else(|_| judge(if is_rackless { &rackless } else { &position }));
        Ok(trial
            .unwrap_or_else(|failure| Trial { problem: Some(failure.message), ..Trial::default() }))
    }
}

fn judge(attempt: &Attempt, position: &Position, is_secret: bool) -> Result<Trial, Failure> {
    let (action, offers_blank) = attempt.read(position)?;
    let ruling = position.judge(&action)?;
    let has =
        |words: &[String], word: &str| words.iter().any(|own| plain_word(own) == plain_word(word));
    let words = ruling.scoring.words.iter().map(|word| Word {
        is_listed: (!is_secret).then(|| !has(&ruling.unknown_words, &word.word)),
        is_doubtful: !is_secret && has(&ruling.scoring.doubtful_words, &word.word),
        word: plain_word(&word.word),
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
