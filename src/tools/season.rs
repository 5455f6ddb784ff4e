//! What many reviewed games say together.

use serde::Serialize;

use super::explain::SIGMAS;
use super::review::{Mistake, Review, Totals, Turn};
use super::wording::signed;
use crate::common::Seat;
use crate::error::counted;

const WORST_LISTED: usize = 10;
/// A trend compares two halves of at least so many games each.
const LEAST_HALF: usize = 3;

/// A player's games, in the order in which they were given.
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
#[derive(Clone, Debug, Serialize)]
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
}

/// How a game ended for one player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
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
    /// The mean over the earlier games.
    pub earlier: f64,
    /// The mean over the later games.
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

/// A game's place, its name, its review, and the seat whose turns count.
type Entry<'a> = (usize, &'a str, &'a Review, Seat);

fn turns_of(review: &Review, seat: Seat) -> impl Iterator<Item = &Turn> {
    review.turns.iter().filter(move |turn| turn.player == seat)
}

fn is(kind: Mistake) -> impl Fn(&&Turn) -> bool {
    move |turn| turn.grade.as_ref().is_some_and(|grade| grade.mistake == Some(kind))
}

fn mean(figures: &[f64]) -> f64 {
    figures.iter().sum::<f64>() / figures.len() as f64
}

/// The square of the standard error of a mean.
fn variance_of_mean(figures: &[f64]) -> f64 {
    let centre = mean(figures);
    let squares: Vec<f64> = figures.iter().map(|figure| (figure - centre).powi(2)).collect();
    mean(&squares) / (figures.len() - 1) as f64
}

impl GameRow {
    fn of(&(game, name, review, seat): &Entry) -> Self {
        let end = review.game.position();
        let others = || end.seats().filter(|&other| other != seat);
        let best_other = |scores: &[i32]| others().map(|other| scores[other.index()]).max();
        let lead = |scores: &[i32]| scores[seat.index()] - best_other(scores).unwrap_or(0);
        let scores = end.scores();
        let spread = lead(&scores) - lead(&review.game.first_position().scores());
        let theirs: Vec<f64> = others().filter_map(|other| review.luck[other.index()]).collect();
        let own = review.luck[seat.index()];
        let luck = own.map(|own| own - if theirs.is_empty() { 0.0 } else { mean(&theirs) });
        let (turns, players) = (|| turns_of(review, seat), review.game.players());
        let totals = Totals::of(turns());
        let missed_challenges = review.missed_challenges.iter().filter(|one| one.player == seat);
        Self {
            game,
            name: name.into(),
            player: seat,
            opponents: others().map(|other| players[other.index()].called().into()).collect(),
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
        let losses: Vec<f64> = games.iter().filter_map(GameRow::loss_per_turn).collect();
        let (earlier, later) = losses.split_at(losses.len() / 2);
        (earlier.len() >= LEAST_HALF).then(|| {
            let error = (variance_of_mean(earlier) + variance_of_mean(later)).sqrt();
            let (earlier, later) = (mean(earlier), mean(later));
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
        let entry = |(game, &(name, review, seat))| (game, name, review, seat);
        let mut season = Self::of_entries(&(0..).zip(games).map(entry).collect::<Vec<_>>());
        season.trend = Trend::of(&season.games);
        season.summary = season.summary();
        season
    }

    /// Of every player in the games, with a row for each. It has no summary and no trend.
    pub(crate) fn of_everyone(games: &[(&str, &Review)]) -> Self {
        let entries = (0..).zip(games).flat_map(|(game, &(name, review))| {
            review.game.position().seats().map(move |seat| (game, name, review, seat))
        });
        Self::of_entries(&entries.collect::<Vec<_>>())
    }

    fn of_entries(entries: &[Entry]) -> Self {
        let turns = || {
            entries.iter().flat_map(|&(game, name, review, seat)| {
                turns_of(review, seat).map(move |turn| (game, name, turn))
            })
        };
        let cost = |(.., turn): &(usize, &str, &Turn)| {
            let mistake = turn.grade.as_ref().filter(|grade| grade.mistake.is_some());
            mistake.map_or(0.0, |grade| grade.cost())
        };
        let mut worst: Vec<_> = turns().filter(|turn| cost(turn) > 0.0).collect();
        worst.sort_by(|a, b| cost(b).total_cmp(&cost(a)));
        let placed = |(game, name, turn): (usize, &str, &Turn)| SeasonTurn {
            game,
            name: name.into(),
            turn: turn.clone(),
        };
        let missed_bingos = turns().filter(|(.., turn)| is(Mistake::MissedBingo)(turn));
        Self {
            summary: Vec::new(),
            games: entries.iter().map(GameRow::of).collect(),
            totals: Totals::of(turns().map(|(.., turn)| turn)),
            trend: None,
            worst: worst.into_iter().take(WORST_LISTED).map(placed).collect(),
            missed_bingos: missed_bingos.map(placed).collect(),
        }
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
        let mut said =
            vec![format!("{}: {}.", counted(self.games.len(), "game"), results.join(", "))];

        let split = self.games.iter().filter_map(|row| row.luck.zip(row.play));
        let (luck, play): (Vec<f64>, Vec<f64>) = split.unzip();
        if !luck.is_empty() {
            let spread = match luck.len() {
                count if count < self.games.len() => {
                    format!("In the {} with enough racks, the mean spread", counted(count, "game"))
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
