//! Grades the turns of a recorded game.

mod grade;
mod grader;
mod grades;
mod totals;
mod turn;

use std::time::Duration;

pub use grade::{Grade, Mistake, is_costly, losses};
pub use grader::hash;
pub use grades::Grades;
pub use totals::{Losses, Totals};
pub use turn::{MissedChallenge, Stage, Turn, Ungraded, as_text};

use super::explain::{self, Explanation};
use crate::common::{Limits, Mode, Move, Seat};
use crate::engine::Engine;
use crate::files;
use crate::games::Position;
use crate::record::Game;
use crate::search::Stop;
use grader::Grader;
use grades::{GradeSet, StoredSearch};
use turn::Pending;

/// The time for a turn and for a whole game, when no limit is given.
pub const TURN_TIME: Duration = Duration::from_secs(1);
const GAME_TIME: Duration = Duration::from_secs(22);
/// The playouts that explain a mistake take this much of its search's time again.
const EXPLAINING: f64 = 0.3;
/// Without lookahead a turn is graded at once, and so its mistake is played out in only a few worlds.
const QUICK_ITERATIONS: u64 = 32;
/// A player's luck is added up only if this share of their draws is known. A record that has an
/// opponent's rack only when they play a bingo would otherwise make them look very lucky.
const KNOWN_DRAWS: f64 = 0.7;

/// What a review grades, and how.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReviewOptions {
    /// The limits of each turn's search. By default it gets a second, or less in a long game. It
    /// also gets one thread by default, and as many turns are graded at once as the threads allow.
    pub limits: Limits,
    /// Whose turns to grade. If it is empty, everybody's are.
    pub seats: Vec<Seat>,
    /// The one turn to grade, from 1, if not all are wanted.
    pub turn: Option<usize>,
    /// Nothing is searched, so a turn that has no stored grade gets none.
    pub is_stored_only: bool,
    /// Where this engine has stored grades under other limits only, the latest of those are used.
    pub takes_any_limits: bool,
}

/// The graded turns of a game. See [`Engine::review`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Review {
    /// The game, with the end of the reviewed line in view.
    pub game: Game,
    /// The word list that the game names, where that is not the one that it was graded with.
    pub asked_lexicon: Option<String>,
    /// Whether that is because the game's own list is not installed. A word that stood is then no phony.
    pub has_stand_in: bool,
    /// The turns that were asked for.
    pub turns: Vec<Turn>,
    /// The phonies that the players who were asked for let stand.
    pub missed_challenges: Vec<MissedChallenge>,
    /// By seat, the sum of [`Turn::luck`], if most of that player's racks are known.
    pub luck: Vec<Option<f64>>,
    /// How many turns were searched now, and had no stored grade.
    pub searched: usize,
    /// The limits of the stored grades that were used, if those are not the ones asked for.
    pub other_limits: Option<String>,
}

impl Review {
    /// The name of the word list that it was graded with.
    pub fn lexicon(&self) -> &str {
        self.game.position().lexicon().name()
    }

    /// Which list that is, and which the game names if it is another.
    pub fn lexicon_in_words(&self) -> String {
        match (self.lexicon(), &self.asked_lexicon) {
            (used, None) => used.into(),
            (used, Some(asked)) if self.has_stand_in => {
                format!("{used} in place of {asked}, which is not installed")
            }
            (used, Some(asked)) => format!("{used}, though the game names {asked}"),
        }
    }

    /// The main word of the better play, for each mistake that had one.
    pub fn missed_words(&self) -> impl Iterator<Item = String> {
        let grades =
            self.turns.iter().filter(|turn| !turn.is_lost).filter_map(|turn| turn.grade.as_ref());
        grades.filter(|grade| grade.mistake.is_some()).filter_map(|grade| {
            let [played, best] = [&grade.played, &grade.best]
                .map(|one| Some(one.action.word()?.to_string().to_uppercase()));
            best.filter(|best| Some(best) != played.as_ref())
        })
    }
}

impl ReviewOptions {
    fn wants_seat(&self, seat: Seat) -> bool {
        self.seats.is_empty() || self.seats.contains(&seat)
    }

    fn wants_turn(&self, turn: usize) -> bool {
        self.turn.is_none_or(|wanted| wanted == turn)
    }

    /// How many turns of a game it asks for.
    pub(crate) fn count_turns(&self, game: &Game) -> usize {
        let turns = game.numbered_events().filter(|(_, event)| event.action().is_some());
        turns.filter(|(turn, it)| self.wants_turn(*turn) && self.wants_seat(it.seat())).count()
    }

    fn limits(&self, game: &Game) -> Limits {
        let mut limits = self.limits.clone();
        let threads = limits.threads.take().unwrap_or(1);
        if limits == Limits::default() {
            limits.movetime = Some(TURN_TIME.min(GAME_TIME / game.turns().max(1) as u32));
        }
        Limits { threads: Some(threads), ..limits }
    }
}

impl Engine {
    /// Grades every turn of the line in view, by what its player could see, and explains each mistake.
    ///
    /// ```
    /// use cazique::{Engine, Limits, Mistake};
    ///
    /// let mut engine = Engine::new();
    /// let game = engine.read_game(">ann: AEINRST 8G TEA +6 6")?;
    /// let review = engine.review(&game, &Limits::iterations(200));
    /// assert_eq!(review.turns[0].grade.as_ref().unwrap().mistake, Some(Mistake::MissedBingo));
    /// # Ok::<(), cazique::Error>(())
    /// ```
    pub fn review(&mut self, game: &Game, limits: &Limits) -> Review {
        let options = ReviewOptions { limits: limits.clone(), ..ReviewOptions::default() };
        self.review_with(game, &options, &mut Grades::default(), &Stop::default(), |_| {})
    }

    /// The same for some turns, until `stop` is used. It searches only those that `grades` lacks,
    /// and adds them there. `observer` sees each turn once it is done, in any order.
    pub fn review_with(
        &mut self,
        game: &Game,
        options: &ReviewOptions,
        grades: &mut Grades,
        stop: &Stop,
        observer: impl Fn(&Turn) + Sync,
    ) -> Review {
        let (used, source) = (game.position().lexicon().name(), game.position().header().lexicon);
        let asked = game.header().lexicon.as_ref().filter(|&asked| Some(asked) != source.as_ref());
        let asked_lexicon = asked
            .map(|asked| files::short_name(asked.as_ref()))
            .filter(|asked| !asked.eq_ignore_ascii_case(used));
        let has_stand_in = asked_lexicon.is_some() && !self.resources.options.words_are_chosen;
        let mut pending = turn::turns_of(game, has_stand_in);
        let limits = options.limits(game);
        let first = pending.iter().find(|one| one.turn.awaits_search());
        let first = first.map_or(game.position(), |one| &one.turn.position).clone();
        pending.retain(|one| options.wants_turn(one.turn.turn));
        let threads = self.resources.options.threads / limits.threads.unwrap_or(1).max(1);
        let (threads, sibling) = (threads.min(pending.len()).max(1), self.sibling());
        // Its trial runs beside the other searches. On the thread that keeps a season's rows, older
        // versions of glibc would never use its aligned buffers again.
        let grader = self.pool.run(threads, || Grader::of(&sibling, &first, &limits));
        let other = (grades.latest_limits(&grader.engine))
            .filter(|_| options.takes_any_limits && grades.of(&grader).is_none())
            .map(|limits| Grader { limits: limits.into(), ..grader.clone() });

        let stored = grades.of(other.as_ref().unwrap_or(&grader));
        let work = Work { options, limits: &limits, stored, stop };
        let done = self.share(threads, pending.len(), |engine, at| {
            let done = work.on(&pending[at], engine);
            if options.wants_seat(done.turn.player) {
                observer(&done.turn);
            }
            done
        });

        let searched = done.iter().filter(|done| done.search.is_some()).count();
        let mut turns = Vec::new();
        for (Done { turn, search, is_luck_new }, Pending { key, .. }) in
            done.into_iter().zip(pending)
        {
            if let Some(search) = search {
                grades.open(&grader).searches.insert(key.clone(), search);
            }
            // Luck alone must not start a set, which could push out one with searches.
            if is_luck_new && (searched > 0 || grades.of(&grader).is_some()) {
                grades.open(&grader).luck.insert(key, turn.luck);
            }
            turns.push(turn);
        }
        let luck = |seat| total_luck(&turns, seat).filter(|_| options.turn.is_none());
        let luck = game.position().seats().map(luck).collect();
        let missed = turns.iter().filter_map(|turn| turn.missed_challenge(game));
        let missed_challenges = missed.filter(|missed| options.wants_seat(missed.player)).collect();
        turns.retain(|turn| options.wants_seat(turn.player));
        let mut game = game.clone();
        game.go_to_end();
        let other_limits = other.map(|other| other.limits);
        Review {
            game,
            asked_lexicon,
            has_stand_in,
            turns,
            missed_challenges,
            luck,
            searched,
            other_limits,
        }
    }
}

fn total_luck(turns: &[Turn], seat: Seat) -> Option<f64> {
    let own = || turns.iter().filter(|turn| turn.player == seat);
    let known: Vec<f64> = own().filter_map(|turn| turn.luck).collect();
    let is_enough = !known.is_empty() && known.len() as f64 >= KNOWN_DRAWS * own().count() as f64;
    is_enough.then(|| known.iter().sum())
}

/// What all the turns of one review are graded with.
struct Work<'a> {
    options: &'a ReviewOptions,
    limits: &'a Limits,
    stored: Option<&'a GradeSet>,
    stop: &'a Stop,
}

/// A finished turn, and what was newly worked out for it.
struct Done {
    turn: Turn,
    search: Option<StoredSearch>,
    is_luck_new: bool,
}

impl Work<'_> {
    fn on(&self, Pending { turn, key, kept }: &Pending, engine: &mut Engine) -> Done {
        let mut done = Done { turn: turn.clone(), search: None, is_luck_new: false };
        if let Some((kept, crossword)) = kept.as_ref().zip(turn.position.crossword()) {
            let stored = self.stored.and_then(|stored| stored.luck.get(key).copied());
            done.is_luck_new = stored.is_none();
            done.turn.luck =
                stored.unwrap_or_else(|| crossword.luck_of_draw(kept, turn.turn as u64));
        }
        if !turn.awaits_search() || !self.options.wants_seat(turn.player) {
            return done;
        }
        let stored = self.stored.and_then(|stored| stored.searches.get(key));
        let grade = stored.and_then(|stored| grade_of(turn, stored)).ok_or(()).or_else(|()| {
            let search = self.search(turn, engine)?;
            let grade = grade_of(turn, &search).ok_or(Ungraded::TooShort)?;
            // A search that was stopped had less than its limits.
            done.search = Some(search).filter(|_| !self.stop.is_stopped());
            Ok::<_, Ungraded>(grade)
        });
        (done.turn.ungraded, done.turn.grade) = (grade.as_ref().err().cloned(), grade.ok());
        done
    }

    fn search(&self, turn: &Turn, engine: &mut Engine) -> Result<StoredSearch, Ungraded> {
        if self.options.is_stored_only || self.stop.is_stopped() && self.options.turn.is_none() {
            return Err(Ungraded::NotYet);
        }
        // No turn gains from the hash table of another, so it does not matter which thread takes it.
        engine.new_game();
        let wants_sequels = !turn.is_withdrawn && !turn.is_lost;
        search(engine, &turn.position, (turn.graded_move(), wants_sequels), self.limits, self.stop)
    }
}

/// Searches a move beside the others. If it is a mistake and that is wanted, both it and the best
/// are played out.
fn search(
    engine: &mut Engine,
    position: &Position,
    (action, wants_sequels): (&Move, bool),
    limits: &Limits,
    stop: &Stop,
) -> Result<StoredSearch, Ungraded> {
    let action = explain::as_reported(position, action)?;
    // A phony may rank first, and then the best legal move is needed too.
    let lines = if position.check(&action).is_ok() { 1 } else { 2 };
    let moves = std::slice::from_ref(&action);
    let ranking = explain::rank(engine, position, (moves, false), (limits, lines), stop)?;
    let grade = Grade::of(&action, ranking, position).ok_or(Ungraded::TooShort)?;
    let mut sequels = Vec::new();
    if wants_sequels && (grade.mistake.is_some() || !grade.played.is_legal) {
        let time = limits.movetime.map(|time| time.mul_f64(EXPLAINING));
        let moves = [&grade.played, &grade.best];
        let quick = (limits.mode == Mode::Gen).then_some(QUICK_ITERATIONS);
        let limits = Limits { iterations: limits.iterations.or(quick), ..limits.clone() };
        sequels = explain::sequels(engine, position, &moves, (&limits, time), stop)?;
    }
    Ok(StoredSearch::new(&grade.ranking, sequels))
}

fn restore(position: &Position, action: &Move, stored: &StoredSearch) -> Option<Grade> {
    let action = explain::as_reported(position, action).ok()?;
    let mut grade = Grade::of(&action, stored.ranking(position)?, position)?;
    if stored.sequels.len() == 2 {
        let (ranking, places) = (&grade.ranking, grade.places());
        grade.explanation = Some(Explanation::new(position, ranking, &places, &stored.sequels));
    }
    Some(grade)
}

fn grade_of(turn: &Turn, stored: &StoredSearch) -> Option<Grade> {
    let mut grade = restore(&turn.position, turn.graded_move(), stored)?;
    grade.mistake = turn.mistake().or(grade.mistake);
    // A word that is taken on trust is no mistake in itself, and its explanation would call it one.
    grade.explanation.take_if(|_| !grade.played.is_legal && turn.phonies.is_empty());
    Some(grade)
}

/// Grades a move that is in no game.
pub fn grade_move(
    engine: &mut Engine,
    position: &Position,
    action: &Move,
    limits: &Limits,
    stop: &Stop,
) -> Result<Grade, Ungraded> {
    let found = search(engine, position, (action, true), limits, stop)?;
    restore(position, action, &found).ok_or(Ungraded::TooShort)
}
