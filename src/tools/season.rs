//! What many reviewed games say together.

use serde::Serialize;

use super::explain::SIGMAS;
use super::review::{Grade, Mistake, Review, Totals, Turn, hash};
use super::wording::signed;
use crate::common::Seat;
use crate::error::counted;

const WORST_LISTED: usize = 10;
/// A trend compares two halves of at least so many games each.
const LEAST_HALF: usize = 3;

/// Two games may well begin alike, but not for so many turns.
const TELLING_TURNS: usize = 4;

/// A player's games, in the order in which they were given. One that is given twice counts once.
///
/// ```
/// use cazique::{Engine, Limits, Season, Seat};
///
/// let mut engine = Engine::new();
/// let game = engine.read_game(">ann: AEINRST 8G TEA +6 6")?;
/// let review = engine.review(&game, &Limits::iterations(200));
/// let season = Season::of(&[("round 1", &review, Seat::FIRST)]);
/// assert_eq!((season.games[0].mistakes, season.missed_bingos.len()), (1, 1));
/// # Ok::<(), cazique::Error>(())
/// ```
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Season {
    /// The season in a few sentences.
    pub summary: Vec<String>,
    /// A row for each game.
    pub games: Vec<GameRow>,
    /// The mistakes, added up.
    pub totals: Totals,
    /// Whether the later games were played better than the earlier. It needs six graded games.
    pub trend: Option<Trend>,
    /// The ten costliest mistakes, the worst first.
    pub worst: Vec<SeasonTurn>,
    /// Every turn in which the better move was a bingo.
    pub missed_bingos: Vec<SeasonTurn>,
    /// A hash of each game so far, with its place.
    #[serde(skip)]
    seen: ahash::AHashMap<String, usize>,
}

/// How a game ended for one player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum GameResult {
    /// They finished first.
    Win,
    /// Somebody else did.
    Loss,
    /// They shared first place.
    Tie,
    /// The game was for one player.
    Solo,
    /// The record stops before the end.
    Unfinished,
}

/// One player's part in one game.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct GameRow {
    /// The game's place among those given, from 0.
    pub game: usize,
    /// What the game is called, such as its file.
    pub name: String,
    /// The player's seat.
    pub player: Seat,
    /// The names of the others.
    pub opponents: Vec<String>,
    /// The player's final score.
    pub score: i32,
    /// The highest of the others'.
    pub opponent_score: i32,
    /// How it ended.
    pub result: GameResult,
    /// The lead that the player gained from the first position to the last.
    pub spread: i32,
    /// The points that the draws were worth: the player's own, less the mean of the opponents'.
    pub luck: Option<f64>,
    /// Whether `luck` covers every player's draws. Where a record lacks racks, it does not.
    #[serde(rename = "luck_is_whole")]
    pub is_luck_whole: bool,
    /// The rest of the spread.
    pub play: Option<f64>,
    /// How many of the player's turns were graded.
    pub graded: usize,
    /// How many of those were mistakes.
    pub mistakes: usize,
    /// The chance of winning that the mistakes gave up.
    pub chance_lost: f64,
    /// The equity that they gave up.
    pub equity_lost: f64,
    /// The bingos that the player made.
    pub bingos: usize,
    /// Those that they missed.
    pub missed_bingos: usize,
    /// Their phonies, whether those stood or not.
    pub phonies: usize,
    /// The phonies that they let stand.
    pub missed_challenges: usize,
}

/// The equity that mistakes gave up for each graded turn, in the two halves of a season.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Trend {
    /// The mean over the turns of the earlier games.
    pub earlier: f64,
    /// The mean over the turns of the later games.
    pub later: f64,
    /// The standard error of their difference.
    pub error: f64,
    /// Whether they differ by more than twice that.
    #[serde(rename = "clear")]
    pub is_clear: bool,
}

/// A turn, with the game that it is in.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SeasonTurn {
    /// The game's place among those given, from 0.
    pub game: usize,
    /// What the game is called.
    pub name: String,
    /// The turn.
    pub turn: Turn,
}

fn turns_of(review: &Review, seat: Seat) -> impl Iterator<Item = &Turn> {
    review.turns.iter().filter(move |turn| turn.player == seat)
}

fn is(kind: Mistake) -> impl Fn(&&Turn) -> bool {
    move |turn| turn.grade.as_ref().is_some_and(|grade| grade.mistake == Some(kind))
}

fn mean(figures: &[f64]) -> f64 {
    figures.iter().sum::<f64>() / figures.len() as f64
}

/// What mistakes cost a turn over some games, and the square of its standard error. A game is one
/// sample, which weighs as much as it has turns.
fn loss_per_turn(games: &[&GameRow]) -> (f64, f64) {
    let sum = |figure: &dyn Fn(&GameRow) -> f64| games.iter().map(|row| figure(row)).sum::<f64>();
    let (count, turns) = (games.len() as f64, sum(&|row| row.graded as f64));
    let rate = sum(&|row| row.equity_lost) / turns;
    let squares = sum(&|row| (row.equity_lost - rate * row.graded as f64).powi(2));
    (rate, squares / turns.powi(2) * count / (count - 1.0))
}

impl GameRow {
    fn of(game: usize, name: &str, review: &Review, seat: Seat) -> Self {
        let end = review.game.position();
        let others = || end.seats().filter(|&other| other != seat);
        let best_other = |scores: &[i32]| others().map(|other| scores[other.index()]).max();
        let lead = |scores: &[i32]| scores[seat.index()] - best_other(scores).unwrap_or(0);
        let scores = end.scores();
        let spread = lead(&scores) - lead(&review.game.start().scores());
        let theirs: Vec<f64> = others().filter_map(|other| review.luck[other.index()]).collect();
        let own = review.luck[seat.index()];
        let luck = own.map(|own| own - if theirs.is_empty() { 0.0 } else { mean(&theirs) });
        let turns = || turns_of(review, seat);
        let mut totals = Totals::default();
        totals.add(turns());
        let missed_challenges = review.missed_challenges.iter().filter(|one| one.player == seat);
        Self {
            game,
            name: name.into(),
            player: seat,
            opponents: others().map(|other| review.game.called(other).into()).collect(),
            score: scores[seat.index()],
            opponent_score: best_other(&scores).unwrap_or(0),
            result: match end.winner() {
                _ if !end.is_over() => GameResult::Unfinished,
                _ if others().count() == 0 => GameResult::Solo,
                Some(winner) if winner == seat => GameResult::Win,
                None if lead(&scores) == 0 => GameResult::Tie,
                _ => GameResult::Loss,
            },
            spread,
            luck,
            is_luck_whole: own.is_some() && theirs.len() == others().count(),
            play: luck.map(|luck| f64::from(spread) - luck),
            graded: totals.graded,
            mistakes: totals.all.mistakes,
            chance_lost: totals.all.chance_lost,
            equity_lost: totals.all.equity_lost,
            bingos: turns().filter(|turn| turn.is_bingo).count(),
            missed_bingos: turns().filter(is(Mistake::MissedBingo)).count(),
            phonies: turns().filter(|turn| turn.is_withdrawn || !turn.phonies.is_empty()).count(),
            missed_challenges: missed_challenges.count(),
        }
    }

    /// The equity that mistakes gave up for each graded turn, if any was graded.
    pub fn loss_per_turn(&self) -> Option<f64> {
        (self.graded > 0).then(|| self.equity_lost / self.graded as f64)
    }
}

impl Trend {
    fn of(games: &[GameRow]) -> Option<Self> {
        let graded: Vec<&GameRow> = games.iter().filter(|row| row.graded > 0).collect();
        let (earlier, later) = graded.split_at(graded.len() / 2);
        (earlier.len() >= LEAST_HALF).then(|| {
            let [(earlier, one), (later, other)] = [earlier, later].map(loss_per_turn);
            let error = (one + other).sqrt();
            Self { earlier, later, error, is_clear: (later - earlier).abs() > SIGMAS * error }
        })
    }

    fn sentence(&self) -> String {
        let verdict = match self.later < self.earlier {
            _ if !self.is_clear => "which is no clear change",
            true => "a clear improvement",
            false => "which is clearly worse",
        };
        format!(
            "Mistakes cost {:.1} points a turn in the first half of the games and {:.1} in the second, {verdict}.",
            self.earlier, self.later
        )
    }
}

impl Season {
    /// Of one player, given each game's name, its review and that player's seat.
    pub fn of(games: &[(&str, &Review, Seat)]) -> Self {
        let mut season = Self::default();
        for (game, &(name, review, seat)) in games.iter().enumerate() {
            season.add(game, name, review, Some(seat));
        }
        season.sum_up();
        season
    }

    /// Adds a row for one seat of a game, or else for each. If the game is already there, it adds
    /// nothing and returns that one's place.
    pub(crate) fn add(
        &mut self,
        game: usize,
        name: &str,
        review: &Review,
        seat: Option<Seat>,
    ) -> Option<usize> {
        let moves = Vec::from_iter(review.game.moves().map(ToString::to_string));
        let mark = hash(&(&review.game.header().start, review.game.names(), &moves, seat));
        let first = *self.seen.entry(mark).or_insert(game);
        if first != game && moves.len() >= TELLING_TURNS {
            return Some(first);
        }
        let placed = |turn: &Turn| SeasonTurn { game, name: name.into(), turn: turn.clone() };
        let cost = |turn: &Turn| {
            turn.grade.as_ref().filter(|grade| grade.mistake.is_some()).map_or(0.0, Grade::cost)
        };
        for seat in
            review.game.position().seats().filter(|&one| seat.is_none_or(|seat| seat == one))
        {
            let turns = || turns_of(review, seat);
            self.games.push(GameRow::of(game, name, review, seat));
            self.totals.add(turns());
            self.worst.extend(turns().filter(|turn| cost(turn) > 0.0).map(placed));
            self.missed_bingos.extend(turns().filter(is(Mistake::MissedBingo)).map(placed));
        }
        self.worst.sort_by(|a, b| cost(&b.turn).total_cmp(&cost(&a.turn)));
        self.worst.truncate(WORST_LISTED);
        None
    }

    /// Works out the trend and the summary, which only one player's season has.
    pub(crate) fn sum_up(&mut self) {
        self.trend = Trend::of(&self.games);
        self.summary = self.summary();
    }

    fn summary(&self) -> Vec<String> {
        let sum = |figure: fn(&GameRow) -> usize| self.games.iter().map(figure).sum::<usize>();
        let ending = |result| self.games.iter().filter(|row| row.result == result).count();
        let results = [
            ("won", GameResult::Win),
            ("lost", GameResult::Loss),
            ("tied", GameResult::Tie),
            ("played alone", GameResult::Solo),
            ("unfinished", GameResult::Unfinished),
        ];
        let results = results.iter().filter(|(_, result)| ending(*result) > 0);
        let results: Vec<_> =
            results.map(|(word, result)| format!("{} {word}", ending(*result))).collect();
        let mut said = vec![match self.games.len() {
            0 => "No games.".into(),
            count => format!("{}: {}.", counted(count, "game"), results.join(", ")),
        }];

        let finished = self.games.iter().filter(|row| row.result != GameResult::Unfinished);
        let split = finished.filter_map(|row| row.luck.zip(row.play));
        let (luck, play): (Vec<f64>, Vec<f64>) = split.unzip();
        if !luck.is_empty() {
            let spread = match luck.len() {
                count if count < self.games.len() => {
                    format!(
                        "In the {} with enough racks, the mean spread",
                        counted(count, "finished game")
                    )
                }
                1 => "The spread".into(),
                _ => "The mean spread".into(),
            };
            let [whole, luck, play] =
                [mean(&luck) + mean(&play), mean(&luck), mean(&play)].map(signed);
            said.push(format!("{spread} is {whole}: {luck} from the draws, and {play} from play."));
        }
        let Totals { graded, all, .. } = &self.totals;
        if *graded > 0 {
            said.push(format!(
                "{} in {} cost {:.1} points a turn.",
                counted(all.mistakes, "mistake"),
                counted(*graded, "graded turn"),
                all.equity_lost / *graded as f64
            ));
        }
        let (bingos, missed) = (sum(|row| row.bingos), sum(|row| row.missed_bingos));
        if bingos + missed > 0 {
            said.push(format!("Bingos: {bingos} played, and {missed} missed."));
        }
        let (phonies, missed) = (sum(|row| row.phonies), sum(|row| row.missed_challenges));
        if phonies + missed > 0 {
            said.push(format!("Phonies: {phonies} played, and {missed} left unchallenged."));
        }
        said.extend(self.trend.as_ref().map(Trend::sentence));
        said
    }
}
