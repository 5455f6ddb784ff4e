//! A Letterpress position as the engine handles it.

use std::sync::Arc;

use super::eval::Evaluation;
use super::notation;
use super::position::Position;
use super::squares::{SIDE, Squares};
use super::tree::{Game, Ply};
use super::vocabulary::Vocabulary;
use crate::common::{
    Analysis, Cell, Face, Job, Move, Observer, Provenance, Scoring, Standing, View, WordScore,
};
use crate::error::{Error, ErrorKind};
use crate::games::{Eval, Family, Record, Recorded, Replay, Shown, Situation, record};
use crate::lexicon::{Lexicon, plain};
use crate::search::Deadline;

/// The most placements that are offered for a word alone.
const MOST_READINGS: usize = 9;

#[derive(Clone)]
pub struct Match {
    pub(super) position: Position,
    pub(super) words: Arc<(Vocabulary, Evaluation)>,
    pub(super) lexicon: Arc<Lexicon>,
    pub(super) eval: Eval,
}

impl Match {
    pub(super) fn legal_move(&self, text: &str) -> Result<Ply, String> {
        let path = notation::read_move(text, &self.position)?;
        let word = self.position.spell(&path);
        match self.words.0.number(&word) {
            _ if path.is_empty() => Ok(Ply::PASS),
            Some(number) => Ok(Ply::new(number, self.position.taken_by(&path))),
            None => Err(format!("{} is not in {}", plain::write(&word), self.lexicon.name())),
        }
    }
}

impl Situation for Match {
    fn text(&self) -> String {
        notation::write_position(&self.position)
    }

    fn standing(&self) -> Standing {
        let scores = self.position.owned().map(|squares| squares.len() as i32);
        Standing::new(self.position.mover, scores, self.position.is_over())
    }

    fn play(&mut self, text: &str) -> Result<Option<String>, String> {
        let path = notation::read_move(text, &self.position)?;
        let remark = self.legal_move(text).err();
        self.position.play(&path);
        Ok(remark)
    }

    fn set_racks(&mut self, _: &str) -> Result<(), String> {
        Err("Letterpress has no racks".into())
    }

    fn check(&self, text: &str) -> Result<Scoring, String> {
        self.legal_move(text).and_then(|_| self.score(text))
    }

    fn provenance(&self) -> Provenance {
        Provenance {
            leaves: if self.eval == Eval::Score { "none" } else { "letterpress" }.into(),
            win_table: "none".into(),
            lexicon: self.lexicon.name().into(),
        }
    }

    fn read_move(&self, text: &str) -> Result<Move, Error> {
        let path = notation::read_move(text, &self.position);
        Ok(notation::written(&path.map_err(|why| ErrorKind::BadMove.because(why))?, &self.position))
    }

    fn go(&self, job: &Job, observer: Observer) -> Result<Analysis, Error> {
        self.search(job, observer)
    }
}

impl Shown for Match {
    fn view(&self) -> View {
        let owned = self.position.owned();
        let cell = |square: usize| Cell {
            tile: Some(Face {
                label: plain::write(&self.position.spell(&[square])),
                value: 1,
                blank: false,
            }),
            owner: owned.iter().position(|squares| squares.contains(square)),
            defended: owned.iter().any(|squares| squares.defended().contains(square)),
            ..Cell::default()
        };
        let board = (0..SIDE).map(|row| (row * SIDE..).take(SIDE).map(cell).collect()).collect();
        View { family: Family::Letterpress, game: "letterpress".into(), board, ..View::default() }
    }

    fn lexicon(&self) -> &Lexicon {
        &self.lexicon
    }

    /// A word without squares may mean any of its best placements.
    fn readings(&self, text: &str) -> Result<Vec<String>, String> {
        let position = &self.position;
        let (vocabulary, evaluation) = &*self.words;
        let (word, squares) = text.trim().split_once([' ', '.']).unwrap_or((text.trim(), ""));
        if !squares.is_empty() || word.eq_ignore_ascii_case("pass") {
            let written = format!("{word}.{}", squares.replace([' ', ','], ""));
            return Ok(vec![notation::write_move(
                &notation::read_move(written.trim_end_matches('.'), position)?,
                position,
            )]);
        }
        let unknown = format!(
            "{} is not in {}, or not on the grid",
            word.to_uppercase(),
            self.lexicon.name()
        );
        let number = vocabulary.number(&plain::read(word)?).ok_or(unknown)?;
        let game = Game::new(position, vocabulary, evaluation, None, Deadline::default());
        let mut found = Vec::<Squares>::new();
        vocabulary
            .placements(number, position.ownership.takeable(), &mut |taken| found.push(taken));
        found.sort_by_cached_key(|&taken| -game.glance(taken));
        let paths = found
            .into_iter()
            .take(MOST_READINGS)
            .map(|taken| position.path(vocabulary.word(number), taken));
        paths
            .map(|path| position.check(&path).map(|()| notation::write_move(&path, position)))
            .collect()
    }

    /// A move scores the squares that it takes.
    fn score(&self, text: &str) -> Result<Scoring, String> {
        let path = notation::read_move(text, &self.position)?;
        let taken = self.position.taken_by(&path);
        let letter = |&square: &usize| {
            (plain::write(&self.position.spell(&[square])), taken.contains(square).into())
        };
        let word = plain::write(&self.position.spell(&path));
        let score = taken.len() as i32;
        let word = WordScore { word, letters: path.iter().map(letter).collect(), factor: 1, score };
        Ok(Scoring { score, words: Vec::from_iter((!path.is_empty()).then_some(word)), bonus: 0 })
    }
}

impl Recorded for Match {
    fn begin(&self, record: &mut Record) {
        record.game = "letterpress".into();
        record.start = Some(self.text());
    }

    fn replay(&self, record: &mut Record) -> Replay {
        record::replay_plainly(self, record)
    }

    fn enter(&self, text: &str, record: &mut Record) -> Result<(), String> {
        let action =
            notation::write_move(&notation::read_move(text, &self.position)?, &self.position);
        record::enter_plainly(self.clone(), action, |_| String::new(), record)
    }
}
