//! A Backwords position as the engine handles it.

use std::sync::Arc;

use super::position::{self, Move, Position};
use super::tree::Game;
use super::{Kit, tiles, words};
use crate::error::Error;
use crate::games::{Info, Job, Report, Scoring, Situation, Standing, WordScore};
use crate::lexicon::plain;
use crate::random;
use crate::search::{Deepening, Planner, Solitaire};

pub struct Solo {
    pub(super) kit: Arc<Kit>,
    pub(super) position: Position,
    /// Decides the draws among the `moves` of a position. No search sees it.
    pub(super) seed: u64,
}

impl Solo {
    fn game(&self, narrowing: bool) -> Game<'_> {
        Game { kit: &self.kit, position: self.position, narrowing }
    }

    fn is_over(&self) -> bool {
        self.game(false).moves().is_empty()
    }

    fn read_move(&self, text: &str) -> Result<Move, String> {
        if self.is_over() {
            return Err("the game is over".into());
        }
        self.position.read_move(text, &self.kit.values.rules)
    }

    fn legal_move(&self, text: &str) -> Result<Move, String> {
        match self.read_move(text)? {
            Move::Play(word) if !self.kit.lexicon.trie().contains(word.letters()) => Err(format!(
                "{} is not in {}",
                plain::write(word.letters()),
                self.kit.lexicon.name()
            )),
            choice => Ok(choice),
        }
    }
}

impl Situation for Solo {
    fn text(&self) -> String {
        self.position.to_string()
    }

    fn standing(&self) -> Standing {
        Standing { mover: 0, scores: [self.position.score, 0], is_over: self.is_over() }
    }

    fn play(&mut self, text: &str) -> Result<Option<String>, String> {
        let (choice, remark) = (self.read_move(text)?, self.legal_move(text).err());
        self.position = self
            .position
            .after(choice, &mut random::stream(self.seed, self.position.bag.len() as u64));
        Ok(remark)
    }

    fn set_racks(&mut self, text: &str) -> Result<(), String> {
        self.position = self
            .position
            .with_rack(&position::read_tiles(text, "rack")?, &self.kit.values.rules)?;
        Ok(())
    }

    fn check(&self, text: &str) -> Result<Scoring, String> {
        let Move::Play(word) = self.legal_move(text)? else { return Ok(Scoring::default()) };
        let (score, labels) = (word.score(), word.letters().chunks(1).map(plain::write));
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

    fn go(&self, job: &Job, report: Report) -> Result<Option<String>, Error> {
        let ([only, also], game) =
            (job.named_moves(|text| self.legal_move(text))?, self.game(job.options.narrowing));
        let name = self.kit.lexicon.name();
        let leaves = if self.kit.is_greedy { "none" } else { name }.into();
        let provenance =
            Info::Provenance { leaves, win_table: "none".into(), lexicon: name.into() };
        let (clock, depth) =
            job.start_plain((0, 2 + self.position.bag.len()), provenance, report)?;
        let mut moves: Vec<Move> = match game.is_word_due() {
            true => words::all(&self.kit.lexicon, self.position.rack)
                .into_iter()
                .map(Move::Play)
                .collect(),
            false => game.moves().to_vec(),
        };
        if moves.is_empty() {
            return Ok(None);
        }
        let is_named = |choice: &Move| only.contains(choice) || also.contains(choice);
        moves.retain(|choice| only.is_empty() || is_named(choice));
        let is_forced = moves.len() == 1 && only.is_empty() && !job.go.infinite;
        let depth = if self.kit.is_greedy { Some(1) } else { depth.or(is_forced.then_some(1)) };

        let roots = moves.iter().map(|choice| (*choice, is_named(choice))).collect();
        let mut planner = Planner::new(game, roots, depth, job.table(), job.threads);
        planner.deepen(&clock, |planner, progress| {
            report(Info::Progress(progress));
            for (rank, (choice, value)) in (1..).zip(planner.ranking()) {
                if rank <= job.lines || is_named(&choice) {
                    let (equity, line) =
                        (f64::from(self.position.score) + value, vec![choice.to_string()]);
                    report(Info::Variation { depth: progress.depth, rank, equity, line });
                }
            }
        });
        if planner.is_proven() {
            report(Info::Proven);
        }
        Ok(planner.ranking().next().map(|(choice, _)| choice.to_string()))
    }
}
