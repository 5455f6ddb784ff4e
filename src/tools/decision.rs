//! Whether to challenge a word, and whether to risk one.

use std::fmt::{self, Display};
use std::time::Duration;

use serde::Serialize;

use crate::common::{Analysis, Family, Limits, Mode, Move, Seat};
use crate::engine::Engine;
use crate::error::Error;
use crate::games::{ChallengeRule, Position};
use crate::record::Game;
use crate::search::Stop;

/// For each search that was given no limit. A challenge takes up to three.
const USUAL_TIME: Duration = Duration::from_millis(500);
/// The safe move is looked for among so many of the best.
const LINES: usize = 24;

/// A bet on a word, with the player's chance of winning each way, from 0 to 1.
///
/// ```
/// use cazique::{ChallengeRule, Engine, Game, Limits, Stop};
///
/// let mut engine = Engine::new();
/// let mut game = Game::new(engine.start_position()?);
/// game.play("8B QUIZzER")?;
/// game.set_rack("AEINRST")?;
/// let (rule, limits) = (ChallengeRule::Double, Limits::iterations(200));
/// let decision = engine.weigh_challenge(&game, rule, &limits, &Stop::default())?;
/// assert!(decision.if_wrong < decision.declined && decision.declined < decision.if_right);
/// println!("{decision}");
/// # Ok::<(), cazique::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Decision {
    /// What a challenge costs.
    pub rule: ChallengeRule,
    /// The words at stake.
    pub words: Vec<String>,
    /// For a risk, the best move without those words. A challenge has none.
    pub safe_move: Option<Move>,
    /// The chance without the bet: the play is accepted, or the safe move is made.
    pub declined: f64,
    /// The chance if the challenge succeeds, or if the risked word is good.
    pub if_right: f64,
    /// The chance if it fails, or if the risked word is challenged off.
    pub if_wrong: f64,
    /// How sure of being right the player must be for the bet to pay. There is none if it never does.
    pub break_even: Option<f64>,
}

impl Decision {
    fn new(
        rule: ChallengeRule,
        words: Vec<String>,
        safe_move: Option<Move>,
        [declined, if_right, if_wrong]: [f64; 3],
    ) -> Self {
        let (gain, loss) = (if_right - declined, (declined - if_wrong).max(0.0));
        let break_even = (gain > 0.0).then(|| loss / (gain + loss));
        Self { rule, words, safe_move, declined, if_right, if_wrong, break_even }
    }
}

/// Two sentences for a player.
impl Display for Decision {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [declined, right, wrong] =
            [self.declined, self.if_right, self.if_wrong].map(|chance| 100.0 * chance);
        let (verb, belief) = match &self.safe_move {
            None => {
                let words = self.words.join(" or ");
                write!(f, "You win {declined:.1}% if you accept the play. A challenge wins ")?;
                write!(f, "{right:.1}% if it comes off, and {wrong:.1}% if it stands. ")?;
                ("Challenge", format!("{words} is bad"))
            }
            Some(safe) => {
                let words = self.words.join(" and ");
                write!(f, "You win {declined:.1}% with {safe}. The risk wins ")?;
                write!(f, "{right:.1}% if it stands, and {wrong:.1}% if it comes off. ")?;
                ("Risk it", format!("{words} will stand"))
            }
        };
        match self.break_even {
            None => write!(f, "It does not pay even if {belief}."),
            Some(0.0) => write!(f, "{verb} if there is any chance that {belief}."),
            Some(share) => {
                write!(f, "{verb} if you are more than {:.0}% sure that {belief}.", 100.0 * share)
            }
        }
    }
}

impl Engine {
    /// Weighs a challenge of the last play in view, for the player on turn, whatever the word list
    /// says of it. A game that the engine deals keeps to its own rule. Each search gets the `limits`.
    pub fn weigh_challenge(
        &mut self,
        game: &Game,
        rule: ChallengeRule,
        limits: &Limits,
        stop: &Stop,
    ) -> Result<Decision, Error> {
        let (position, rule) = (game.position(), game.challenge_rule(rule));
        let limits = limits_for(position, limits)?;
        let (words, me) = (game.words_open_to_challenge()?, position.mover());
        if rule == ChallengeRule::Void {
            bail!(BadOption, "ChallengeRule is void, so no word can be challenged; choose another");
        }
        let loses_turn = rule == ChallengeRule::Double && !position.is_over();
        let also_search_moves = Vec::from_iter(loses_turn.then_some(Move::Pass));
        let accepted = self.analyse_with(
            position,
            &Limits { also_search_moves, ..limits.clone() },
            stop,
            |_| {},
        )?;
        let declined = chance_of_best(&accepted, position, me);
        let mut after = |is_good| {
            let ruled = game.after_challenge(rule, is_good)?;
            let analysis = self.analyse_with(&ruled, &limits, stop, |_| {})?;
            Ok::<_, Error>(chance_of_best(&analysis, &ruled, me))
        };
        let if_wrong = match rule {
            // The position after a lost turn would be searched with the opponent's rack.
            _ if loses_turn => chance_of(&accepted, &Move::Pass)?,
            ChallengeRule::Single | ChallengeRule::Double => declined,
            _ => after(true)?,
        };
        Ok(Decision::new(rule, words, None, [declined, after(false)?, if_wrong]))
    }

    /// Weighs a play whose word may be bad, against an opponent who challenges it just if it is.
    /// The words at stake are those that the list lacks or doubts, or else the main word.
    pub fn weigh_risk(
        &mut self,
        position: &Position,
        action: &Move,
        rule: ChallengeRule,
        limits: &Limits,
        stop: &Stop,
    ) -> Result<Decision, Error> {
        let (limits, ruling) = (limits_for(position, limits)?, position.judge(action)?);
        let words_of = |action: &Move| {
            let words =
                position.judge(action).map(|ruling| ruling.scoring.words).unwrap_or_default();
            Vec::from_iter(words.iter().map(|word| word.word.to_uppercase()))
        };
        let (mut words, action) = (words_of(action), ruling.action);
        match words.iter().any(|word| !position.lexicon().contains(word)) {
            true => words.retain(|word| !position.lexicon().contains(word)),
            false => words.truncate(1),
        }
        ensure!(!words.is_empty(), BadMove, "{action} makes no word to risk");
        let also_search_moves = vec![action.clone(), Move::Pass];
        let limits = Limits { also_search_moves, trusts_words: true, lines: Some(LINES), ..limits };
        let analysis = self.analyse_with(position, &limits, stop, |_| {})?;
        let mut moves = analysis.candidates.iter().map(|found| &found.action);
        let is_safe = |other: &&Move| words_of(other).iter().all(|word| !words.contains(word));
        let safe = moves.find(is_safe).unwrap_or(&Move::Pass);
        let declined = chance_of(&analysis, safe)?;
        let if_wrong = match rule {
            ChallengeRule::Void => declined,
            ChallengeRule::Triple => 0.0,
            _ => chance_of(&analysis, &Move::Pass)?,
        };
        let chances = [declined, chance_of(&analysis, &action)?, if_wrong];
        Ok(Decision::new(rule, words, Some(safe.clone()), chances))
    }
}

/// The limits of one search that gives chances.
fn limits_for(position: &Position, limits: &Limits) -> Result<Limits, Error> {
    if position.family() != Family::Crossword {
        bail!(Unsupported, "only a crossword game has challenges");
    }
    if limits.infinite || limits.mode != Mode::Auto || !limits.search_moves.is_empty() {
        bail!(BadLimit, "a decision takes only limits, such as movetime 500");
    }
    let movetime = limits.movetime.or((*limits == Limits::default()).then_some(USUAL_TIME));
    Ok(Limits { movetime, lines: Some(1), is_analysis: true, ..limits.clone() })
}

fn chance_of(analysis: &Analysis, action: &Move) -> Result<f64, Error> {
    let chance = analysis.candidate(action).and_then(|found| found.chance);
    chance.ok_or_else(|| refusal!(BadLimit, "the search ended before it valued {action}"))
}

/// The chance of a seat that is on turn, or whose game is over.
fn chance_of_best(analysis: &Analysis, position: &Position, seat: Seat) -> f64 {
    let result = position.winner().map_or(0.5, |winner| f64::from(winner == seat));
    analysis.candidates.first().and_then(|best| best.chance).unwrap_or(result)
}
