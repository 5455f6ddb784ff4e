//! Answers `go` in Backwords.

use super::position::Action;
use super::situation::Solo;
use super::words;
use crate::common::{Analysis, Candidate, Job, Observer, Report, Tiles};
use crate::error::Error;
use crate::games::Situation;
use crate::search::{Deepening, Planner, Solitaire};

impl Solo {
    pub(super) fn search(&self, job: &Job, observer: Observer) -> Result<Analysis, Error> {
        let [only, also] = job.named_moves(|named| {
            self.legal_move(&named.to_string())
                .map_err(|why| crate::ErrorKind::BadMove.because(why))
        })?;
        let game = self.game(job.options.narrowing);
        let (clock, depth) = job.start_plain(0, 2 + self.position.bag.len())?;
        let blank = job.blank_analysis(job.limits.mode, self.provenance(), false);
        let mut report = Report::start(blank, observer);
        let mut moves: Vec<Action> = if game.is_word_due() {
            let words = words::all(&self.config.lexicon, self.position.rack);
            words.into_iter().map(Action::Play).collect()
        } else {
            game.moves().to_vec()
        };
        if moves.is_empty() {
            return Ok(report.finish(None));
        }
        let is_named = |choice: &Action| only.contains(choice) || also.contains(choice);
        moves.retain(|choice| only.is_empty() || is_named(choice));
        let is_forced = moves.len() == 1 && only.is_empty() && !job.limits.infinite;
        let depth = if self.config.is_greedy { Some(1) } else { depth.or(is_forced.then_some(1)) };

        let roots = moves.iter().map(|choice| (*choice, is_named(choice))).collect();
        let mut planner = Planner::new(game, roots, depth, job.table(), job.threads);
        planner.deepen(&clock, |planner, progress| {
            let ranking = (1..).zip(planner.ranking());
            let reported =
                ranking.filter(|(rank, (choice, _))| *rank <= job.lines || is_named(choice));
            let found = |(rank, (choice, value))| self.candidate(choice, rank, value);
            report.iteration(progress, reported.map(found).collect());
        });
        report.analysis.is_proven = planner.is_proven();
        let best = planner.ranking().next().map(|(choice, _)| choice.into());
        Ok(report.finish(best))
    }

    /// A move as an analysis gives it, with the points that are yet to be scored.
    fn candidate(&self, choice: Action, rank: usize, equity: f64) -> Candidate {
        let after = match choice {
            Action::Play(word) => self.position.after_word(&word),
            Action::Draw(_) => self.position,
        };
        let (score, leave) =
            (after.score - self.position.score, Tiles::plain(&after.rack.letters()));
        Candidate {
            spread: Some(f64::from(self.position.score) + equity),
            ..Candidate::new(choice.into(), rank, score, leave, equity)
        }
    }
}
