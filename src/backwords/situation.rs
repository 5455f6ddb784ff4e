//! A Backwords position as the engine handles it.

use std::sync::Arc;

use super::position::{self, Action, Position};
use super::tree::Game;
use super::{Config, tiles};
use crate::common::{
    Analysis, Face, Job, Move, Observer, Provenance, Scoring, Standing, View, WordScore,
};
use crate::error::Error;
use crate::games::{Family, Record, Recorded, Replay, Shown, Situation, record};
use crate::lexicon::{Letter, Lexicon, plain};
use crate::random;
use crate::search::Solitaire;

#[derive(Clone)]
pub struct Solo {
    pub(super) config: Arc<Config>,
    pub(super) position: Position,
    /// Decides the draws among the `moves` of a position. No search sees it.
    pub(super) seed: u64,
}

impl Solo {
    pub(super) fn game(&self, narrowing: bool) -> Game<'_> {
        Game { config: &self.config, position: self.position, narrowing }
    }

    fn is_over(&self) -> bool {
        self.game(false).moves().is_empty()
    }

    fn read_move(&self, text: &str) -> Result<Action, String> {
        if self.is_over() {
            return Err("the game is over".into());
        }
        self.position.read_move(text, &self.config.values.rules)
    }

    pub(super) fn legal_move(&self, text: &str) -> Result<Action, String> {
        match self.read_move(text)? {
            Action::Play(word) if !self.config.lexicon.trie().contains(word.letters()) => {
                Err(format!(
                    "{} is not in {}",
                    plain::write(word.letters()),
                    self.config.lexicon.name()
                ))
            }
            choice => Ok(choice),
        }
    }
}

impl Situation for Solo {
    fn text(&self) -> String {
        self.position.to_string()
    }

    fn standing(&self) -> Standing {
        Standing::new(0, [self.position.score, 0], self.is_over())
    }

    fn play(&mut self, text: &str) -> Result<Option<String>, String> {
        let choice = self.read_move(text)?;
        let remark = self.legal_move(text).err();
        self.position = self
            .position
            .after(choice, &mut random::stream(self.seed, self.position.bag.len() as u64));
        Ok(remark)
    }

    fn set_racks(&mut self, text: &str) -> Result<(), String> {
        self.position = self
            .position
            .with_rack(&position::read_tiles(text, "rack")?, &self.config.values.rules)?;
        Ok(())
    }

    fn check(&self, text: &str) -> Result<Scoring, String> {
        self.legal_move(text).and_then(|_| self.score(text))
    }

    fn provenance(&self) -> Provenance {
        let name = self.config.lexicon.name();
        let leaves = if self.config.is_greedy { "none" } else { name }.into();
        Provenance { leaves, win_table: "none".into(), lexicon: name.into() }
    }

    fn read_move(&self, text: &str) -> Result<Move, Error> {
        self.read_move(text).map(Move::from).map_err(|why| crate::ErrorKind::BadMove.because(why))
    }

    fn go(&self, job: &Job, observer: Observer) -> Result<Analysis, Error> {
        self.search(job, observer)
    }
}

fn face(letter: Letter) -> Face {
    Face { label: plain::write(&[letter]), value: tiles::points(&[letter]).sum(), blank: false }
}

impl Shown for Solo {
    fn view(&self) -> View {
        let Position { rack, bag, .. } = self.position;
        let rules = self.config.values.rules;
        View {
            family: Family::Backwords,
            game: "backwords".into(),
            racks: [rack.letters().into_iter().map(face).collect(), Vec::new()],
            held: [rack.len(), 0],
            rack_size: rules.rack,
            bag: bag.len(),
            unseen: rules
                .tiles
                .counts()
                .map(|(letter, _)| (face(letter), bag.count(letter).into()))
                .collect(),
            ..View::default()
        }
    }

    fn lexicon(&self) -> &Lexicon {
        &self.config.lexicon
    }

    fn faces(&self, rack: &str) -> Vec<Face> {
        position::read_tiles(rack, "rack").into_iter().flatten().map(face).collect()
    }

    fn readings(&self, text: &str) -> Result<Vec<String>, String> {
        let lower = text.to_lowercase();
        let written = match (
            lower.split(['.', ' ']).rfind(|word| !word.is_empty()).unwrap_or_default(),
            self.game(false).is_word_due(),
        ) {
            ("v" | "vowel", false) => "draw.vowel".into(),
            ("c" | "consonant", false) => "draw.consonant".into(),
            _ if lower.starts_with("draw.") || lower.starts_with("draw ") => {
                lower.replace(' ', ".")
            }
            (word, _) => format!("play.{word}"),
        };
        Ok(vec![self.read_move(&written)?.to_string()])
    }

    fn score(&self, text: &str) -> Result<Scoring, String> {
        let Action::Play(word) = self.read_move(text)? else { return Ok(Scoring::default()) };
        let score = word.score();
        let labels = word.letters().chunks(1).map(plain::write);
        let letters = labels.zip(tiles::points(word.letters())).collect();
        Ok(Scoring {
            score,
            words: vec![WordScore {
                word: plain::write(word.letters()),
                letters,
                factor: 1,
                score,
            }],
            bonus: 0,
        })
    }
}

impl Recorded for Solo {
    fn begin(&self, record: &mut Record) {
        record.game = "backwords".into();
        record.start = Some(self.text());
    }

    fn replay(&self, record: &mut Record) -> Replay {
        record::replay_plainly(self, record)
    }

    fn enter(&self, text: &str, record: &mut Record) -> Result<(), String> {
        let dealt =
            Self { seed: record.dealer.map_or(self.seed, |dealer| dealer.seed), ..self.clone() };
        record::enter_plainly(
            dealt,
            self.read_move(text)?.to_string(),
            |solo| plain::write(&solo.position.rack.letters()),
            record,
        )
    }
}
