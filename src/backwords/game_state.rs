//! A Backwords position together with its words, as the layers above this folder handle it.

use std::sync::Arc;

use super::config::Config;
use super::position::{self, Action, Position};
use super::tree::Game;
use super::{search, tiles};
use crate::common::{
    Analysis, Face, Family, GameState, IllegalMove, Job, Move, Observer, Provenance, Racks, Ruling,
    Scoring, Seat, Tiles, View, WordScore,
};
use crate::error::Error;
use crate::lexicon::{Letter, Lexicon, plain};
use crate::random;
use crate::search::Solitaire;

#[derive(Clone)]
pub struct Backwords {
    config: Arc<Config>,
    position: Position,
    /// Decides which tile each draw brings. No search sees it.
    seed: u64,
}

impl Backwords {
    /// The position that the text gives, or else a new game. `config` may take seconds, so it is
    /// asked for only once the text has been read.
    pub fn open(
        text: Option<&str>,
        seed: u64,
        config: impl FnOnce() -> Result<Arc<Config>, Error>,
    ) -> Result<Self, Error> {
        let rules = tiles::Rules::default();
        let dealt = || Ok(Position::deal(&rules, &mut random::stream(seed, 0)));
        let position = text.map_or_else(dealt, |text| Position::read(text, &rules))?;
        Ok(Self { config: config()?, position, seed })
    }

    fn game(&self) -> Game<'_> {
        Game { config: &self.config, position: self.position, narrowing: false }
    }

    fn resolve(&self, action: &Move) -> Result<Action, IllegalMove> {
        if self.is_over() {
            return Err(IllegalMove::GameOver);
        }
        self.position.resolve(action, &self.config.values.rules)
    }

    fn unknown_word(&self, action: Action) -> Vec<String> {
        match action {
            Action::Play(word) if !self.config.lexicon.trie().contains(word.letters()) => {
                vec![plain::write(word.letters())]
            }
            _ => Vec::new(),
        }
    }
}

fn face(letter: Letter) -> Face {
    Face { label: plain::write(&[letter]), value: tiles::points(&[letter]).sum(), blank: false }
}

impl GameState for Backwords {
    fn text(&self) -> String {
        self.position.to_string()
    }

    fn view(&self) -> View {
        let Position { rack, bag, .. } = self.position;
        let rules = self.config.values.rules;
        let unseen = |(letter, _)| (face(letter), bag.count(letter).into());
        View {
            family: Family::Backwords,
            game: "backwords".into(),
            racks: vec![rack.letters().into_iter().map(face).collect(), Vec::new()],
            held: vec![rack.len(), 0],
            rack_size: rules.rack,
            bag: bag.len(),
            unseen: rules.tiles.counts().map(unseen).collect(),
            ..View::default()
        }
    }

    fn lexicon(&self) -> &Lexicon {
        &self.config.lexicon
    }

    fn seats(&self) -> usize {
        1
    }

    fn mover(&self) -> Seat {
        Seat::FIRST
    }

    fn score(&self, _: Seat) -> i32 {
        self.position.score
    }

    fn is_over(&self) -> bool {
        self.game().moves().is_empty()
    }

    fn read_move(&self, text: &str) -> Result<Move, Error> {
        position::read_move(text)
    }

    fn readings(&self, text: &str) -> Result<Vec<Move>, Error> {
        let lower = text.to_lowercase();
        let last = lower.split(['.', ' ']).rfind(|word| !word.is_empty()).unwrap_or_default();
        let action = match (last, self.game().is_word_due()) {
            ("v" | "vowel", false) => Move::DrawVowel,
            ("c" | "consonant", false) => Move::DrawConsonant,
            _ if lower.starts_with("draw.") || lower.starts_with("draw ") => {
                position::read_move(&lower.replace(' ', "."))?
            }
            (word, _) => position::read_move(&format!("play.{word}"))?,
        };
        self.resolve(&action)?;
        Ok(vec![action])
    }

    fn judge(&self, action: &Move) -> Result<Ruling, IllegalMove> {
        let resolved = self.resolve(action)?;
        let mut ruling = Ruling::plain(action.clone());
        if let Action::Play(word) = resolved {
            let (score, letters) = (word.score(), word.letters());
            let points = letters.chunks(1).map(plain::write).zip(tiles::points(letters)).collect();
            let word = WordScore { word: plain::write(letters), letters: points, factor: 1, score };
            ruling.scoring = Scoring { score, words: vec![word], ..Scoring::default() };
            ruling.unknown_words = self.unknown_word(resolved);
        }
        Ok(ruling)
    }

    fn make(&mut self, action: &Move) -> Result<(), IllegalMove> {
        let rng = &mut random::stream(self.seed, self.position.bag.len() as u64);
        self.position = self.position.after(self.resolve(action)?, rng);
        Ok(())
    }

    fn read_racks(&self, text: &str) -> Result<Racks, Error> {
        let mut letters = position::read_tiles(text, "rack")?;
        letters.sort();
        Ok(Tiles::plain(&letters).into())
    }

    fn set_racks(&mut self, racks: &Racks) -> Result<(), Error> {
        let refusal = || refusal!(BadPosition, "{racks} is no rack of this game");
        let letters = racks.mine.plain_letters().ok_or_else(refusal)?;
        self.position = self.position.with_rack(&letters, &self.config.values.rules)?;
        Ok(())
    }

    fn rack(&self, _: Seat) -> Tiles {
        Tiles::plain(&self.position.rack.letters())
    }

    fn faces(&self, tiles: &Tiles) -> Vec<Face> {
        tiles.plain_letters().into_iter().flatten().map(face).collect()
    }

    fn provenance(&self) -> Provenance {
        let name = self.config.lexicon.name();
        let leaves = if self.config.is_greedy { "none" } else { name }.into();
        Provenance { leaves, win_table: "none".into(), lexicon: name.into() }
    }

    fn search(&self, job: &Job, observer: Observer) -> Result<Analysis, Error> {
        let named = job.named_moves(|action| {
            let action = self.resolve(action)?;
            IllegalMove::unless_known(self.unknown_word(action), self.lexicon())?;
            Ok(action)
        })?;
        let blank = job.blank_analysis(job.limits.mode, self.provenance(), false);
        search::go(
            Game { narrowing: job.options.narrowing, ..self.game() },
            named,
            job,
            blank,
            observer,
        )
    }
}
