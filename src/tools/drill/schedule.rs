//! When each question is asked again. The intervals are those of FSRS, which Anki uses too.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use chrono::DateTime;
use rs_fsrs::{FSRS, Parameters, Rating, State};
use serde::{Deserialize, Serialize};
use web_time::SystemTime;

use super::Verdict;
use crate::error::{Error, ErrorKind};
use crate::files::{self, FileError, Limit};

const VERSION: u32 = 1;
/// No time in a file is taken to be later than this, which is in the year 2514.
const LATEST: u64 = 1 << 34;

/// A player's progress: every question that they have answered, and when it is due again. Times
/// are seconds since 1970.
///
/// A failure is due at once. Each success after it puts the question off for longer.
///
/// ```
/// use cazique::{Schedule, Verdict};
///
/// let (mut schedule, day) = (Schedule::default(), 24 * 60 * 60);
/// assert_eq!(schedule.record("a", Verdict::Wrong, day), day);
/// assert!(schedule.record("b", Verdict::Best, day) > 2 * day);
/// assert_eq!(schedule.to_ask(vec!["c", "b", "a"], |id| id, day), ["a", "c"]);
/// assert_eq!(Schedule::from_json(&schedule.to_json())?.due(day).count(), 1);
/// # Ok::<(), cazique::Error>(())
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Schedule {
    version: u32,
    cards: BTreeMap<String, Card>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Card {
    due: u64,
    answered: u64,
    /// The days after which one answer in ten is forgotten, and how hard it is from 1 to 10.
    stability: f64,
    difficulty: f64,
    answers: u16,
    failures: u16,
}

/// The present time, as a schedule counts it.
pub fn now() -> u64 {
    SystemTime::now().duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_secs()
}

impl Default for Schedule {
    fn default() -> Self {
        Self { version: VERSION, cards: BTreeMap::new() }
    }
}

impl Schedule {
    /// Reads the text of [`Schedule::to_json`].
    pub fn from_json(text: &str) -> Result<Self, Error> {
        files::parse_json(text, VERSION).map_err(|fault| ErrorKind::BadOption.of(fault))
    }

    /// The schedule as JSON, with the version of its format.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).unwrap_or_default()
    }

    fn path(path: Option<&Path>) -> Result<PathBuf, FileError> {
        path.map_or_else(|| Ok(files::user_folder()?.join("drills.json")), |path| Ok(path.into()))
    }

    /// The schedule in a file, by default `drills.json` in the user's data folder. It is empty if
    /// there is no such file yet.
    pub fn load(path: Option<&Path>) -> Result<Self, Error> {
        let path = Self::path(path)?;
        let text = files::is_file(&path).then(|| files::read_text(&path, Limit::Collection));
        let Some(text) = text.transpose()?.filter(|text| !text.trim().is_empty()) else {
            return Ok(Self::default());
        };
        let refuse = |fault| FileError::of(path.display(), fault).and("it is left as it is");
        Ok(files::parse_json(&text, VERSION).map_err(refuse)?)
    }

    /// Changes that file, whole or not at all, and keeps what other programs have written to it.
    pub fn update<T>(path: Option<&Path>, change: impl FnOnce(&mut Self) -> T) -> Result<T, Error> {
        let path = Self::path(path)?;
        // The lock is in our own folder, so that none is left beside a file of the user's.
        let _turn = Self::path(None).ok().and_then(|own| files::take_turn(&own));
        let mut schedule = Self::load(Some(&path))?;
        let result = change(&mut schedule);
        files::save(&path, schedule.to_json())?;
        Ok(result)
    }

    /// Notes an answer, and returns when its question is due again.
    pub fn record(&mut self, id: &str, verdict: Verdict, now: u64) -> u64 {
        let date =
            |time: u64| DateTime::from_timestamp(time.min(LATEST) as i64, 0).unwrap_or_default();
        let old = self.cards.get(id).copied();
        let card = old.map_or_else(rs_fsrs::Card::default, |old| rs_fsrs::Card {
            stability: old.stability.clamp(0.1, 36_500.0),
            difficulty: old.difficulty.clamp(1.0, 10.0),
            reps: old.answers.into(),
            state: State::Review,
            last_review: date(old.answered.min(now)),
            ..rs_fsrs::Card::default()
        });
        let rating = match verdict {
            Verdict::Best => Rating::Good,
            Verdict::Good => Rating::Hard,
            Verdict::Wrong => Rating::Again,
        };
        let fsrs = FSRS::new(Parameters { enable_short_term: false, ..Parameters::default() });
        let next = fsrs.next(card, date(now), rating).card;
        let has_failed = verdict == Verdict::Wrong;
        let card = Card {
            due: if has_failed { now } else { next.due.timestamp() as u64 },
            answered: now,
            stability: next.stability,
            difficulty: next.difficulty,
            answers: old.map_or(0, |old| old.answers).saturating_add(1),
            failures: old.map_or(0, |old| old.failures).saturating_add(has_failed.into()),
        };
        self.cards.insert(id.into(), card);
        card.due
    }

    /// Takes in the progress of another schedule. Of a question that both have, the later answer counts.
    pub fn merge(&mut self, other: Self) {
        for (id, new) in other.cards {
            let old = self.cards.entry(id).or_insert(new);
            if new.answered > old.answered {
                *old = new;
            }
        }
    }

    /// When a question is due, if it has been answered before.
    pub fn due_at(&self, id: &str) -> Option<u64> {
        self.cards.get(id).map(|card| card.due)
    }

    /// The ids of the questions that are due.
    pub fn due(&self, now: u64) -> impl Iterator<Item = &str> {
        self.cards.iter().filter(move |(_, card)| card.due <= now).map(|(id, _)| id.as_str())
    }

    /// The questions to ask now: those that are due, the longest first, and then the new ones in
    /// their own order.
    pub fn to_ask<T>(&self, mut questions: Vec<T>, id: impl Fn(&T) -> &str, now: u64) -> Vec<T> {
        questions.retain(|question| self.due_at(id(question)).is_none_or(|due| due <= now));
        questions.sort_by_cached_key(|question| self.due_at(id(question)).unwrap_or(u64::MAX));
        questions
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_merge_keeps_each_latest_answer() {
        let (mut own, mut other) = (Schedule::default(), Schedule::default());
        for (id, own_time, other_time) in [("a", 1, 2), ("b", 4, 3)] {
            own.record(id, Verdict::Wrong, own_time);
            other.record(id, Verdict::Wrong, other_time);
        }
        other.record("c", Verdict::Wrong, 5);
        own.merge(other);
        assert_eq!(["a", "b", "c"].map(|id| own.due_at(id)), [2, 4, 5].map(Some));
    }

    #[test]
    fn successes_lengthen_the_interval_and_a_failure_shortens_it() {
        let (mut schedule, mut time) = (Schedule::default(), 1_800_000_000);
        let mut answer = |verdict| {
            let due = schedule.record("a", verdict, time);
            (due - std::mem::replace(&mut time, due)) / (24 * 60 * 60)
        };
        let days = [Verdict::Best; 4].map(&mut answer);
        assert!(days[0] >= 1 && days.is_sorted_by(|a, b| a < b), "{days:?}");
        assert_eq!(answer(Verdict::Wrong), 0);
        assert!((1..days[3] / 2).contains(&answer(Verdict::Best)));
    }
}
