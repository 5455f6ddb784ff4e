//! `cazique solve` and `cazique score`.

use std::path::Path;

use serde::Serialize;

use super::flags::Shared;
use super::output::{Failure, Status, prepared, print};
use super::{draw, explanation, input};
use crate::common::{DoubtfulMove, Move, Scoring, WordScore};
use crate::crossword::{self, NoPlay, Puzzle, PuzzlePlay};
use crate::files::FileError;

#[derive(Serialize)]
struct Word {
    word: String,
    score: i32,
}

#[derive(Default, Serialize)]
struct Answer {
    legal: bool,
    #[serde(rename = "move")]
    action: Option<Move>,
    score: Option<i32>,
    words: Vec<Word>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    doubtful: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    worth_a_try: Vec<DoubtfulMove>,
    #[serde(skip_serializing_if = "Option::is_none")]
    board: Option<String>,
}

impl Answer {
    fn of(play: Result<PuzzlePlay, NoPlay>) -> Self {
        let (action, Scoring { score, words, doubtful_words: doubtful, .. }) = match play {
            Ok(play) => play,
            Err(reason) => return Self { reason: Some(reason.to_string()), ..Self::default() },
        };
        let words = words.into_iter().map(|WordScore { word, score, .. }| Word { word, score });
        let (action, score, words) = (Some(action), Some(score), words.collect());
        Self { legal: true, action, score, words, doubtful, ..Self::default() }
    }

    fn text(&self) -> String {
        let scored = self.action.as_ref().zip(self.score);
        let scored =
            scored.map(|(action, score)| format!("{} scores {score}", draw::spoken(action)));
        let doubts = self.doubtful.iter().map(|word| format!("; {word} is doubtful"));
        let tries =
            explanation::worth_a_try(&self.worth_a_try).into_iter().map(|line| format!("\n{line}"));
        scored.into_iter().chain(self.reason.clone()).chain(doubts).chain(tries).collect()
    }
}

/// Shows `each` the grids of a file or of standard input, once all of them are known to be sound.
fn read(
    file: Option<&Path>,
    with_racks: bool,
    shared: &Shared,
    mut each: impl FnMut(Puzzle) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let file = file.unwrap_or(Path::new("-"));
    let (name, text) = (input::name(file), input::read_text(file)?);
    let refuse = |problem: String| FileError::new(&name, problem).of_position();
    let mut engine = prepared(shared.personal_engine()?)?;
    let config = engine.crossword_config("a grid file")?;
    let place = |fault| FileError::of(&name, fault).of_position();
    let puzzles =
        || crossword::read_puzzles(&text, with_racks, &config).map(|read| read.map_err(place));
    let count = puzzles().try_fold(0, |count, puzzle| puzzle.map(|_| count + 1))?;
    if count == 0 {
        return Err(refuse("it holds no grid".into()).into());
    }
    if !with_racks && count % 2 == 1 {
        return Err(refuse(format!("grids come in pairs, but there are {count}")).into());
    }
    puzzles().try_for_each(|puzzle| each(puzzle?))
}

pub fn solve(file: Option<&Path>, shared: &Shared) -> Result<(), Failure> {
    read(file, true, shared, |puzzle| {
        let (play, after) = puzzle.solve();
        let mut answer = Answer { board: Some(after.to_string()), ..Answer::of(play) };
        answer.worth_a_try.extend(puzzle.worth_a_try(answer.score.unwrap_or(0)));
        print(shared, &answer, &format!("{}\n{after}\n", answer.text()))
    })
}

pub fn score(file: Option<&Path>, shared: &Shared) -> Result<Status, Failure> {
    let mut status = Status::Passed;
    let mut first = None::<Puzzle>;
    read(file, false, shared, |puzzle| {
        let Some(before) = first.take() else {
            first = Some(puzzle);
            return Ok(());
        };
        let answer = Answer::of(before.play_to(&puzzle));
        if !answer.legal {
            status = Status::Failed;
        }
        let verdict = if answer.legal { "legal" } else { "illegal" };
        print(shared, &answer, &format!("{verdict}: {}", answer.text()))
    })?;
    Ok(status)
}
