//! A Letterpress position together with its words, as the layers above this folder handle it.

use std::sync::Arc;

use super::eval::{Evaluation, weights};
use super::position::Position;
use super::squares::{SIDE, Squares};
use super::tree::{Game, Ply};
use super::vocabulary::Vocabulary;
use super::{notation, search};
use crate::common::{
    Analysis, Cell, Eval, Face, Family, GameState, IllegalMove, Job, Move, Observer, Provenance,
    Racks, Ruling, Scoring, Seat, View, WordScore,
};
use crate::error::{Error, ErrorKind};
use crate::lexicon::{Lexicon, plain};
use crate::random::Rng;
use crate::search::Deadline;

/// The most placements that are offered for a word alone.
const MOST_READINGS: usize = 9;

#[derive(Clone)]
pub struct Letterpress {
    position: Position,
    /// The words of the grid and their values, which all positions of one game share.
    words: Arc<(Vocabulary, Evaluation)>,
    lexicon: Arc<Lexicon>,
    eval: Eval,
}

impl Letterpress {
    /// The position that the text gives, or else a new game. An `earlier` one under the same
    /// options saves finding the words again, if it has the same grid.
    pub fn open(
        text: Option<&str>,
        rng: &mut Rng,
        lexicon: Arc<Lexicon>,
        eval: Eval,
        earlier: Option<&Self>,
    ) -> Result<Self, Error> {
        let position = text.map_or_else(|| Ok(Position::deal(rng)), notation::read_position)?;
        let serves = |earlier: &&Self| {
            earlier.position.grid == position.grid && Arc::ptr_eq(&earlier.lexicon, &lexicon)
        };
        let words =
            earlier.filter(serves).map(|earlier| earlier.words.clone()).unwrap_or_else(|| {
                let vocabulary = Vocabulary::new(position.grid, lexicon.trie());
                let evaluation = Evaluation::new(&vocabulary, weights(eval));
                Arc::new((vocabulary, evaluation))
            });
        Ok(Self { position, words, lexicon, eval })
    }

    /// Goes on to the other player, with no turn taken.
    pub fn skip_turn(&mut self) {
        let position = &mut self.position;
        position.ownership = position.ownership.after(Default::default());
        position.mover = 1 - position.mover;
    }

    /// A move as the search has it, which needs its word to be in the list.
    fn ply(&self, action: &Move) -> Result<Ply, IllegalMove> {
        let path = self.position.resolve(action)?;
        IllegalMove::unless_known(self.unknown_word(&path), &self.lexicon)?;
        let number = self.words.0.number(&self.position.spell(&path));
        Ok(number.map_or(Ply::PASS, |number| Ply::new(number, self.position.taken_by(&path))))
    }

    fn unknown_word(&self, path: &[usize]) -> Vec<String> {
        let word = self.position.spell(path);
        let is_unknown = !path.is_empty() && self.words.0.number(&word).is_none();
        Vec::from_iter(is_unknown.then(|| plain::write(&word)))
    }
}

fn no_racks() -> Error {
    refusal!(BadPosition, "Letterpress has no racks")
}

impl GameState for Letterpress {
    fn text(&self) -> String {
        notation::write_position(&self.position)
    }

    fn view(&self) -> View {
        let owned = self.position.owned();
        let cell = |square: usize| Cell {
            tile: Some(Face {
                label: plain::write(&self.position.spell(&[square])),
                value: 1,
                blank: false,
            }),
            owner: owned.iter().position(|squares| squares.contains(square)).map(Seat::of),
            defended: owned.iter().any(|squares| squares.defended().contains(square)),
            ..Cell::default()
        };
        View {
            family: Family::Letterpress,
            game: "letterpress".into(),
            board: (0..SIDE).map(|row| (row * SIDE..).take(SIDE).map(cell).collect()).collect(),
            racks: vec![Vec::new(); 2],
            held: vec![0; 2],
            ..View::default()
        }
    }

    fn lexicon(&self) -> &Lexicon {
        &self.lexicon
    }

    fn seats(&self) -> usize {
        2
    }

    fn mover(&self) -> Seat {
        Seat::of(self.position.mover)
    }

    fn score(&self, seat: Seat) -> i32 {
        self.position.owned()[seat.index()].len() as i32
    }

    fn is_over(&self) -> bool {
        self.position.is_over()
    }

    fn read_move(&self, text: &str) -> Result<Move, Error> {
        notation::read_move(text)
    }

    /// A word without squares may mean any of its best placements.
    fn readings(&self, text: &str) -> Result<Vec<Move>, Error> {
        let position = &self.position;
        let (vocabulary, evaluation) = &*self.words;
        let (word, squares) = text.trim().split_once([' ', '.']).unwrap_or((text.trim(), ""));
        if !squares.is_empty() || word.eq_ignore_ascii_case("pass") {
            let dotted = format!("{word}.{}", squares.replace([' ', ','], ""));
            let action = notation::read_move(dotted.trim_end_matches('.'))?;
            position.resolve(&action)?;
            return Ok(vec![action]);
        }
        let unknown = || {
            let (word, list) = (word.to_uppercase(), self.lexicon.name());
            refusal!(BadMove, "{word} is not in {list}, or not on the grid")
        };
        let letters = plain::read(word).map_err(|cause| ErrorKind::BadMove.of(cause))?;
        let number = vocabulary.number(&letters).ok_or_else(unknown)?;
        let game = Game::new(position, vocabulary, evaluation, None, Deadline::default());
        let mut found = Vec::<Squares>::new();
        vocabulary
            .placements(number, position.ownership.takeable(), &mut |taken| found.push(taken));
        found.sort_by_cached_key(|&taken| -game.glance(taken));
        let reading = |taken| {
            let path = position.path(vocabulary.word(number), taken);
            position.check(&path)?;
            Ok(notation::written(&path, position))
        };
        found.into_iter().take(MOST_READINGS).map(reading).collect()
    }

    /// A move scores the squares that it takes.
    fn judge(&self, action: &Move) -> Result<Ruling, IllegalMove> {
        let path = self.position.resolve(action)?;
        let taken = self.position.taken_by(&path);
        let letter = |&square: &usize| {
            (plain::write(&self.position.spell(&[square])), taken.contains(square).into())
        };
        let score = taken.len() as i32;
        let letters = path.iter().map(letter).collect();
        let word = action.word().map(|word| WordScore {
            word: word.to_string(),
            letters,
            factor: 1,
            score,
        });
        let scoring = Scoring { score, words: Vec::from_iter(word), ..Scoring::default() };
        Ok(Ruling { action: action.clone(), scoring, unknown_words: self.unknown_word(&path) })
    }

    fn make(&mut self, action: &Move) -> Result<(), IllegalMove> {
        self.position.resolve(action).map(|path| self.position.play(&path))
    }

    fn read_racks(&self, text: &str) -> Result<Racks, Error> {
        text.is_empty().then(Racks::default).ok_or_else(no_racks)
    }

    fn set_racks(&mut self, _: &Racks) -> Result<(), Error> {
        Err(no_racks())
    }

    fn provenance(&self) -> Provenance {
        Provenance {
            leaves: if self.eval == Eval::Score { "none" } else { "letterpress" }.into(),
            win_table: "none".into(),
            lexicon: self.lexicon.name().into(),
        }
    }

    fn search(&self, job: &Job, observer: Observer) -> Result<Analysis, Error> {
        let named = job.named_moves(|action| Ok(self.ply(action)?))?;
        let blank = job.blank_analysis(job.limits.mode, self.provenance(), false);
        search::go(&self.position, &self.words, named, job, blank, observer)
    }
}
