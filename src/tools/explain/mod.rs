//! Why one move is better than another.
//!
//! A search says by how much. Playouts of the two moves say where that comes from.

mod gap;
mod rated;
mod reasons;
mod sequel;

use std::time::Duration;

use serde::Serialize;

pub use gap::{Gap, Parts, SIGMAS, SecondOpinion};
pub use rated::{Basis, Ranking, RatedMove, Rating};
pub use reasons::name;
pub use sequel::sequels;

use crate::common::{Analysis, Limits, Mode, Move, Seat};
use crate::crossword::{HotSpot, Playouts, Ply};
use crate::engine::Engine;
use crate::error::{Error, Place};
use crate::games::Position;
use crate::search::Stop;

/// The time of an explanation that was given no limit, and the share of it that the playouts take.
const USUAL_TIME: Duration = Duration::from_millis(1600);
const PLAYING_OUT: f64 = 0.25;
/// How many moves a sampled search ranks. An exact one pays for each, and so ranks only the fewest.
const SAMPLED_LINES: usize = 10;
/// A search without worlds counts no iterations, so it gets this many nodes for each, or it might never end.
const NODES_PER_ITERATION: u64 = 1000;

/// Two moves side by side, with the reasons that one is better. See [`Engine::explain`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Explanation {
    /// The move that was asked about, and then the other, unless it is the only move.
    pub moves: Vec<ExplainedMove>,
    /// The index of the one that the search ranks higher.
    pub better: usize,
    /// By how much the first is ahead of the second.
    pub gap: Option<Gap>,
    /// How far the search's figures can be trusted.
    pub basis: Basis,
    /// How many worlds both moves were played out in. It is 1 where a single line was followed.
    pub worlds: usize,
    /// The figures in a few plain sentences.
    pub reasons: Vec<String>,
}

/// A move with its value, and with what follows it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ExplainedMove {
    /// The move and its value.
    #[serde(flatten)]
    pub rated: RatedMove,
    /// Its place among the legal moves, from 1, if it is one of those that the search ranked.
    pub rank: Option<usize>,
    /// What its leave is usually worth, in points. It is 0 once the bag holds a rack or less.
    pub leave_value: f64,
    /// The turns after it, from the opponent's reply on.
    pub plies: Vec<Ply>,
    /// The opponent's commonest replies.
    pub replies: Vec<Reply>,
    /// By row and column, the share of worlds in which the reply puts a tile on each square.
    pub heat: Vec<Vec<f64>>,
    /// Where it allows more high scores than the other move, if any place stands out.
    pub hot_spot: Option<HotSpot>,
    #[serde(skip)]
    next_leave_value: f64,
    #[serde(skip)]
    lead_error: Option<f64>,
}

/// One of the opponent's replies.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Reply {
    /// The move.
    #[serde(rename = "move")]
    pub action: Move,
    /// What it scores.
    pub score: i32,
    /// The share of worlds in which it is made.
    pub share: f64,
}

impl ExplainedMove {
    /// The mean score of the opponents' turns before the mover's next.
    fn reply_score(&self, mover: Seat) -> f64 {
        let replies = || self.plies.iter().take_while(|ply| ply.player != mover);
        replies().map(|ply| ply.score).sum::<f64>() / replies().count().max(1) as f64
    }

    fn next_ply(&self, mover: Seat) -> Option<&Ply> {
        self.plies.iter().find(|ply| ply.player == mover)
    }
}

impl Explanation {
    /// Of the moves at these places in a ranking, given what follows each.
    pub(crate) fn new(
        position: &Position,
        ranking: &Ranking,
        places: &[usize],
        sequels: &[Playouts],
    ) -> Self {
        let reply = |(text, score, share): &(String, i32, f64)| {
            let action = position.state().read_move(text).ok()?;
            Some(Reply { action, score: *score, share: *share })
        };
        let explained = |(&place, sequel): (&usize, &Playouts)| ExplainedMove {
            rated: ranking.moves[place].clone(),
            rank: ranking.rank(place),
            leave_value: sequel.leave,
            plies: sequel.plies.clone(),
            replies: sequel.replies.iter().filter_map(reply).collect(),
            heat: sequel.heat.clone(),
            hot_spot: sequel.hot_spot.clone(),
            next_leave_value: sequel.next_leave,
            lead_error: sequel.lead_error,
        };
        let moves: Vec<ExplainedMove> = places.iter().zip(sequels).map(explained).collect();
        let (better, basis) = (usize::from(!places.is_sorted()), ranking.basis);
        let gap = match &moves[..] {
            [one, other] => Some(Gap::between([one, other], better == 0, basis, position.mover())),
            _ => None,
        };
        let worlds = sequels.first().map_or(0, |sequel| sequel.worlds);
        let mut explanation = Self { moves, better, gap, basis, worlds, reasons: Vec::new() };
        explanation.reasons = reasons::reasons(&explanation, position);
        explanation
    }
}

/// Searches a position, and reports these moves whatever their words. With `alone`, no others are
/// searched. An exact search ranks the best `exact_lines`.
pub fn rank(
    engine: &mut Engine,
    position: &Position,
    (moves, alone): (&[Move], bool),
    (limits, exact_lines): (&Limits, usize),
    stop: &Stop,
) -> Result<Ranking, Error> {
    let view = position.view();
    let is_sampled = position.crossword().is_some() && view.bag > view.rack_size;
    let lines = if is_sampled { SAMPLED_LINES } else { exact_lines };
    let mut limits =
        Limits { lines: Some(lines), is_analysis: true, trusts_words: true, ..limits.clone() };
    let has_worlds = position.crossword().is_some() && view.bag > 0;
    if !has_worlds && limits.movetime.is_none() && limits.depth.is_none() {
        let nodes = limits.iterations.map(|count| count.saturating_mul(NODES_PER_ITERATION));
        limits.nodes = limits.nodes.or(nodes);
    }
    if alone {
        limits.search_moves.clear();
    }
    let is_open = !alone && limits.search_moves.is_empty();
    if alone { &mut limits.search_moves } else { &mut limits.also_search_moves }
        .extend_from_slice(moves);
    let analysis = engine.analyse_with(position, &limits, stop, |_| {})?;
    Ok(Ranking::of(&analysis, position, if is_open { lines } else { 0 }))
}

/// A move as a search reports it, or why it cannot be made at all.
pub fn as_reported(position: &Position, action: &Move) -> Result<Move, Error> {
    let ruling = position.judge(action).map_err(Error::from);
    ruling.map(|ruling| ruling.action).map_err(|error| error.at(Place::Text(action.to_string())))
}

/// The limits of the search, and the time of the playouts.
fn share_out(limits: &Limits) -> Result<(Limits, Option<Duration>), Error> {
    limits.check()?;
    if limits.infinite || limits.mode == Mode::Infer {
        bail!(BadLimit, "an explanation needs a search that ends, and that ranks moves");
    }
    let is_limited = limits.iterations.or(limits.nodes).is_some() || limits.depth.is_some();
    let time = limits.movetime.or((!is_limited).then_some(USUAL_TIME));
    let playing_out = time.map(|time| time.mul_f64(PLAYING_OUT));
    let movetime = time.zip(playing_out).map(|(time, part)| time.saturating_sub(part));
    Ok((Limits { movetime, ..limits.clone() }, playing_out))
}

impl Engine {
    /// Compares a move with another, by default the best other move. With no limit it takes 1.6 s.
    ///
    /// A move whose words are not in the list is valued as if it stood, and is marked as not legal.
    ///
    /// ```
    /// use cazique::{Engine, Limits};
    ///
    /// let mut engine = Engine::new();
    /// let mut position = engine.start_position()?;
    /// position.set_rack("AEINRST")?;
    ///
    /// let short = position.parse_move("8G TEA")?;
    /// let explanation = engine.explain(&position, &short, None, &Limits::iterations(400))?;
    /// println!("{}", explanation.reasons.join(" "));
    /// assert!(explanation.gap.unwrap().parts.score < -50.0);
    /// # Ok::<(), cazique::Error>(())
    /// ```
    pub fn explain(
        &mut self,
        position: &Position,
        action: &Move,
        other: Option<&Move>,
        limits: &Limits,
    ) -> Result<Explanation, Error> {
        self.explain_with(position, action, other, None, limits, &Stop::default())
    }

    /// The same, until `stop` is used if that is sooner.
    ///
    /// Given an `analysis` of this position, it agrees with that: the other move is by default the
    /// best there, and if both moves are among its candidates, their ranks and values are kept.
    pub fn explain_with(
        &mut self,
        position: &Position,
        action: &Move,
        other: Option<&Move>,
        analysis: Option<&Analysis>,
        limits: &Limits,
        stop: &Stop,
    ) -> Result<Explanation, Error> {
        let known = analysis.map(|analysis| Ranking::of(analysis, position, usize::MAX));
        explain(self, position, (action, other), known, limits, stop)
    }
}

/// See [`Engine::explain_with`].
pub fn explain(
    engine: &mut Engine,
    position: &Position,
    (action, other): (&Move, Option<&Move>),
    known: Option<Ranking>,
    limits: &Limits,
    stop: &Stop,
) -> Result<Explanation, Error> {
    let (limits, time) = share_out(limits)?;
    let action = as_reported(position, action)?;
    let mut other = other.map(|other| as_reported(position, other)).transpose()?;
    ensure!(other.as_ref() != Some(&action), BadMove, "{action} cannot be compared with itself");
    if let Some(known) = known.as_ref().filter(|_| other.is_none()) {
        other = known.best(known.place_of(&action)).map(|best| known.moves[best].action.clone());
    }
    let places_in = |ranking: &Ranking| {
        let own = ranking.place_of(&action)?;
        let other = match &other {
            Some(other) => Some(ranking.place_of(other)?),
            None => ranking.best(Some(own)),
        };
        Some(Vec::from_iter([own].into_iter().chain(other)))
    };
    let named: Vec<Move> = [action.clone()].into_iter().chain(other.clone()).collect();
    let named = (&named[..], other.is_some());
    let mut ranking = match known.filter(|known| other.is_some() && places_in(known).is_some()) {
        Some(known) => known,
        None => rank(engine, position, named, (&limits, 2), stop)?,
    };
    // A search that was cut off at once may not have got to both moves, but a listing always does.
    if places_in(&ranking).is_none_or(|places| places.len() < 2) {
        ranking = rank(engine, position, named, (&Limits::mode(Mode::Gen), 2), &Stop::default())?;
    }
    let unvalued = || refusal!(Unsupported, "the search cannot value {action}");
    let places = places_in(&ranking).ok_or_else(unvalued)?;
    let moves: Vec<&RatedMove> = places.iter().map(|&place| &ranking.moves[place]).collect();
    let sequels = sequels(engine, position, &moves, (&limits, time), stop)?;
    Ok(Explanation::new(position, &ranking, &places, &sequels))
}
