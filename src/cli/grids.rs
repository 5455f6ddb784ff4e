//! `cazique solve` and `cazique score`.

use std::path::Path;

use serde::Serialize;

use super::arguments::Shared;
use super::{Failure, Status, draw, prepared, print};
use crate::error::ErrorKind;
use crate::files::{self, FileError};
use crate::games::crossword::{self, Puzzle, Verdict};

#[derive(Default, Serialize)]
struct Answer {
    legal: bool,
    #[serde(rename = "move")]
    action: Option<String>,
    score: Option<i32>,
    words: Vec<(String, i32)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    board: Option<String>,
}

impl Answer {
    fn of(verdict: Verdict) -> Self {
        match verdict {
            Ok((action, scoring)) => {
                let words = scoring.words.into_iter().map(|word| (word.word, word.score)).collect();
                Self {
                    legal: true,
                    action: Some(action),
                    score: Some(scoring.score),
                    words,
                    ..Self::default()
                }
            }
            Err(reason) => Self { reason: Some(reason), ..Self::default() },
        }
    }

    fn text(&self) -> String {
        let scored = self
            .action
            .as_deref()
            .zip(self.score)
            .map(|(action, score)| format!("{} scores {score}", draw::spoken(action)));
        scored.or(self.reason.clone()).unwrap_or_default()
    }
}

/// The grids of a file, or of standard input.
fn read(file: Option<&Path>, with_racks: bool, shared: &Shared) -> Result<Vec<Puzzle>, Failure> {
    let file = file.filter(|&file| file != Path::new("-"));
    let refuse = |problem| {
        FileError::new(
            file.map_or("standard input".into(), |file| file.display().to_string()),
            problem,
        )
        .refusal(ErrorKind::BadPosition)
    };
    let text = match file {
        Some(file) => {
            files::read_text(file).map_err(|error| error.refusal(ErrorKind::BadPosition))?
        }
        None => files::decode(files::read_all(std::io::stdin())?).map_err(refuse)?,
    };
    let mut engine = prepared(shared)?;
    let kit = engine.game.kits("a grid file")?.by_options(&mut engine.library)?;
    let puzzles = crossword::read_puzzles(&text, with_racks, &kit).map_err(refuse)?;
    if !with_racks && puzzles.len() % 2 == 1 {
        return Err(refuse(format!("grids come in pairs, but there are {}", puzzles.len())).into());
    }
    Ok(puzzles)
}

pub fn solve(file: Option<&Path>, shared: &Shared) -> Result<Status, Failure> {
    for puzzle in read(file, true, shared)? {
        let (verdict, after) = puzzle.solve();
        let answer = Answer { board: Some(after.to_string()), ..Answer::of(verdict) };
        print(shared, &answer, &format!("{}\n{after}\n", answer.text()))?;
    }
    Ok(Status::Passed)
}

pub fn score(file: Option<&Path>, shared: &Shared) -> Result<Status, Failure> {
    let mut status = Status::Passed;
    for [before, after] in read(file, false, shared)?.as_chunks().0 {
        let answer = Answer::of(before.play_to(after));
        print(
            shared,
            &answer,
            &format!("{}: {}", if answer.legal { "legal" } else { "illegal" }, answer.text()),
        )?;
        status = if answer.legal { status } else { Status::Failed };
    }
    Ok(status)
}
