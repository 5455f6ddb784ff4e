//! The jobs that think about the open game. Each ends when its `stop` is used.

use std::time::Duration;

use rand::RngExt;

use super::open::{Open, Session, Shown};
use crate::common::{Analysis, Contribution, Limits, Mode, Move, Seat};
use crate::crossword::Ply;
use crate::engine::Record;
use crate::error::Error;
use crate::games::{ChallengeRule, Options, Position};
use crate::random;
use crate::search::Stop;
use crate::tools::decision::Decision;
use crate::tools::explain::{Explanation, RatedMove, sequels};
use crate::tools::review::{Grades, Review, ReviewOptions, Turn};

const MOST_PLAYED_OUT: usize = 30;
const PLAYING_OUT: Duration = Duration::from_secs(2);

impl Session {
    /// The position in view, unless it is not the one that the user meant.
    pub(crate) fn position_to_search(&mut self) -> Result<Position, Error> {
        let position = self.position()?.clone();
        if self.is_rack_refused {
            bail!(NoPosition, "the last rack was refused; give another, or a position");
        }
        Ok(position)
    }

    /// What the user has seen of the position in view.
    pub(crate) fn shown(&mut self) -> Result<&mut Shown, Error> {
        let position = self.position()?;
        let position = (position.to_string(), position.fingerprint());
        if self.shown.position != position {
            self.shown = Shown { position, ..Shown::default() };
        }
        Ok(&mut self.shown)
    }

    /// No later search gains from an earlier one.
    pub(crate) fn forget_searches(&mut self) {
        self.shown = Shown::default();
        self.engine.new_game();
    }

    /// Searches the position in view at full strength, whatever the opponent's is.
    pub(crate) fn search(
        &mut self,
        limits: Limits,
        stop: &Stop,
        observer: impl FnMut(&Analysis) + Send,
    ) -> Result<Analysis, Error> {
        let (position, limits) =
            (self.position_to_search()?, Limits { is_analysis: true, ..limits });
        self.engine.analyse_with(&position, &limits, stop, observer)
    }

    /// The same for a table that the user sees, to whose figures an explanation then keeps.
    pub(crate) fn analyse(
        &mut self,
        limits: Limits,
        stop: &Stop,
        observer: impl FnMut(&Analysis) + Send,
    ) -> Result<Analysis, Error> {
        let analysis = self.search(limits, stop, observer)?;
        self.shown()?.remember(analysis.clone());
        Ok(analysis)
    }

    /// Searches in worlds of its own, for another session that searches the same position.
    pub(crate) fn help(
        &mut self,
        number: u8,
        limits: Limits,
        stop: &Stop,
    ) -> Result<Contribution, Error> {
        let seed = &mut self.engine.resources.options.seed;
        let usual = std::mem::replace(seed, random::stream(*seed, number.into()).random());
        let analysis = self.search(Limits { lines: Some(0), ..limits }, stop, |_| {});
        self.engine.resources.options.seed = usual;
        Ok(analysis?.contribution())
    }

    /// The last table with what helpers have found, which then takes its place.
    pub(crate) fn pool(&mut self, contributions: &[Contribution]) -> Result<Analysis, Error> {
        let shown = self.shown()?;
        let Some(mut analysis) = shown.last.clone().filter(|last| last.mode == Mode::Sim) else {
            bail!(NoPosition, "there is no search over sampled racks to add to");
        };
        analysis.pool(contributions);
        shown.remember(analysis.clone());
        Ok(analysis)
    }

    /// Compares a move with another, by default the best.
    pub(crate) fn explain(
        &mut self,
        action: &Move,
        other: Option<&Move>,
        stop: &Stop,
    ) -> Result<Explanation, Error> {
        let position = self.position_to_search()?;
        let shown = self.shown()?.last_with_lookahead.clone();
        self.engine.explain_with(&position, action, other, shown.as_ref(), &Limits::default(), stop)
    }

    /// Each move of the last table, with the turns that follow it in playouts of the same worlds.
    pub(crate) fn plies(&mut self, stop: &Stop) -> Result<Vec<(RatedMove, Vec<Ply>)>, Error> {
        let position = self.position_to_search()?;
        let found =
            self.shown()?.last.iter().flat_map(|last| &last.candidates).take(MOST_PLAYED_OUT);
        let moves = Vec::from_iter(found.map(|found| RatedMove::of(found, &position)));
        let (rated, work) = (Vec::from_iter(&moves), (&Limits::default(), Some(PLAYING_OUT)));
        let sequels = sequels(&mut self.engine, &position, &rated, work, stop)?;
        Ok(moves.into_iter().zip(sequels.into_iter().map(|sequel| sequel.plies)).collect())
    }

    /// Weighs a `risk`, or else a challenge of the last play, by default under the game's own rule.
    pub fn weigh(
        &mut self,
        risk: Option<&Move>,
        rule: Option<ChallengeRule>,
        limits: &Limits,
        stop: &Stop,
    ) -> Result<Decision, Error> {
        let (position, game) = (self.position_to_search()?, self.game()?.clone());
        let usual = game.challenge_rule(self.engine.resources.options.challenge_rule);
        match (risk, rule.unwrap_or(usual)) {
            (Some(action), rule) => self.engine.weigh_risk(&position, action, rule, limits, stop),
            (None, rule) => self.engine.weigh_challenge(&game, rule, limits, stop),
        }
    }

    /// The seat on turn, if that is a computer's and it has yet to move.
    pub(crate) fn computer_on_turn(&self) -> Option<Seat> {
        let Some(Open::Record(Record::Game(game))) = &self.open else { return None };
        let is_due = !game.position().is_over() && game.turn() > game.turns();
        Some(game.position().mover()).filter(|&seat| is_due && game.is_computer(seat))
    }

    /// The move that the computer would make in view, at its strength in this game.
    pub(crate) fn computer_move(&mut self, stop: &Stop) -> Result<Option<Move>, Error> {
        let game = self.game()?;
        let deal = game.dealer().filter(|_| !game.computers().is_empty());
        let (position, strength) =
            (game.position().clone(), deal.map_or(Options::FULL_STRENGTH, |deal| deal.strength));
        let usual = std::mem::replace(&mut self.engine.resources.options.strength, strength);
        let limits = Limits { lines: Some(1), ..Limits::default() };
        let analysis = self.engine.analyse_with(&position, &limits, stop, |_| {});
        self.engine.resources.options.strength = usual;
        Ok(analysis?.best)
    }

    /// Grades the line in view, with the grades that are stored, and stores the new ones.
    pub(crate) fn review(
        &mut self,
        options: &ReviewOptions,
        stop: &Stop,
        observer: impl Fn(&Turn) + Sync,
    ) -> Result<Review, Error> {
        let game = self.game()?.clone();
        let mut grades = Grades::load(&game);
        let review = self.engine.review_with(&game, options, &mut grades, stop, observer);
        // One that only reads must not write, or it could undo the work of a review beside it.
        if !options.is_stored_only
            && let Err(error) = grades.save(&game)
        {
            self.engine.remark(format!("the grades are not stored: {error}"));
        }
        Ok(review)
    }
}
