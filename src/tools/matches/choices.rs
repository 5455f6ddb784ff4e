//! Compares two players by the moves that they choose, in far less time than a match.
//!
//! Where they choose the same move they differ by nothing. Elsewhere the referee plays both moves to
//! the end in the same worlds, knowing what the other side kept. It has no horizon, no network and
//! no inference, so it shares none of their faults with a search.

use std::path::Path;
use std::time::Instant;

use rand::RngExt;
use serde::Serialize;

use super::openings::Opening;
use super::player::{Player, Valued};
use super::referee::position_command;
use super::reference::{Reference, Terms, Turn};
use super::score::estimate;
use super::{Match, SAVE_EVERY};
use crate::common::{Candidate, Limits, Mode, Move};
use crate::engine::Engine;
use crate::error::Error;
use crate::games::RefereedGame;
use crate::random;

/// How often each move is played out, and for how many plies at most.
const WORLDS: u64 = 1000;
const TO_THE_END: u32 = 60;
const REFEREE: [(&str, &str); 3] = [("Eval", "leaves"), ("PreEndgame", "false"), ("Width", "0")];
/// The fewest tiles in the bag at each stage of a game.
const STAGES: [usize; 4] = [1, 5, 13, 31];
/// With fewer in the bag, static play is too poor a judge to count in a whole game.
const LEAST_BAG: usize = STAGES[1];

/// What the engine's choices lose to the opponent's, with half of a 95% interval: in a move, or
/// over one seat's turns of a whole game.
#[derive(Serialize)]
pub struct Loss {
    /// The fewest and the most tiles in the bag.
    pub bag: [usize; 2],
    pub positions: usize,
    /// In how many of those the moves differ.
    pub differing: usize,
    /// Of the chance of winning, in percent.
    pub chance: f64,
    pub chance_interval: Option<f64>,
    pub points: f64,
    pub points_interval: Option<f64>,
}

#[derive(Serialize)]
pub struct Losses {
    #[serde(flatten)]
    pub all: Loss,
    pub stages: Vec<Loss>,
}

/// What came of one turn.
struct Miss {
    deal: usize,
    bag: usize,
    /// The chance and the points that were lost, if the moves differ.
    lost: Option<[f64; 2]>,
}

impl Loss {
    /// Over so many whole `games`, or else over the moves.
    fn of(misses: &[Miss], games: Option<usize>) -> Self {
        let mut sums = vec![[0.0; 2]; games.unwrap_or(misses.len())];
        for (index, miss) in misses.iter().enumerate() {
            let (at, seats) = if games.is_some() { (miss.deal, 2.0) } else { (index, 1.0) };
            for (sum, lost) in sums[at].iter_mut().zip(miss.lost.unwrap_or_default()) {
                *sum += lost / seats;
            }
        }
        let [(chance, chance_interval), (points, points_interval)] =
            [0, 1].map(|part| estimate(&sums, |sum| sum[part]));
        let bags = || misses.iter().map(|miss| miss.bag);
        Self {
            bag: [bags().min(), bags().max()].map(Option::unwrap_or_default),
            positions: misses.len(),
            differing: misses.iter().flat_map(|miss| miss.lost).count(),
            chance,
            chance_interval,
            points,
            points_interval,
        }
    }
}

impl Turn {
    /// The referee's value of a move. Every move of a turn meets the same worlds, and no player does.
    fn value(&mut self, text: &str, referee: &mut Engine) -> Result<[f64; 2], Error> {
        if let Some(known) = self.moves.iter().find(|known| known.action == text) {
            return Ok([known.chance, known.equity]);
        }
        let told = self.position.trim_start_matches("cgp ");
        let (cgp, moves) = told.split_once(" moves ").unwrap_or((told, ""));
        let mut position = referee.read_position(cgp)?;
        moves.split_whitespace().try_for_each(|listed| position.play_listed(listed).map(drop))?;
        let racks = format!("{}/{}", position.racks().mine, self.kept);
        position.set_racks(&position.state().read_racks(&racks)?)?;
        let (action, _) = position.read_asked(text)?;
        let limits = Limits {
            mode: Mode::Sim,
            search_moves: vec![action],
            depth: Some(TO_THE_END),
            ..Limits::iterations(WORLDS)
        };
        referee.resources.options.seed = xxhash_rust::xxh3::xxh3_64(self.position.as_bytes());
        let analysis = referee.analyse(&position, &limits)?;
        let value = |found: &Candidate| [100.0 * found.chance.unwrap_or(0.5), found.equity];
        let [chance, equity] = analysis.candidates.first().map(value).unwrap_or_default();
        self.moves.push(Valued { action: text.into(), chance, equity });
        Ok([chance, equity])
    }
}

impl Match {
    /// The turns of a deal, without their moves: all of a game without lookahead, or one close position.
    fn turns(&self, dealer: &mut Engine, deal: usize, is_whole: bool) -> Result<Vec<Turn>, Error> {
        let rules = dealer.crossword_config("--reference")?.rules.clone();
        // The first turns leave gaps among the sizes of bag.
        let most = rules.tiles.all.len().saturating_sub(3 * rules.rack).max(1);
        let any = || random::stream(!self.terms.seed, deal as u64).random_range(1..=most);
        let opening = match is_whole {
            true => Opening::until(dealer, deal as u64, LEAST_BAG, |_, _| false)?.0,
            false => Opening::find(dealer, deal, Some(self.terms.bag.unwrap_or_else(any)))?,
        };
        let turn = |game: &RefereedGame, kept: String| Turn {
            deal,
            position: position_command(game.briefing()),
            bag: game.position().crossword().map_or(0, |crossword| crossword.bag()),
            kept,
            choice: String::new(),
            moves: Vec::new(),
        };
        let (mut turns, mut kept) = (Vec::new(), String::new());
        let watch = |game: &RefereedGame, action: &Move| {
            let leave = game.position().leave(action).map(|(tiles, _)| tiles.to_string());
            turns.push(turn(game, std::mem::replace(&mut kept, leave.unwrap_or_default())));
            Ok(())
        };
        let last = opening.play(dealer, watch)?;
        Ok(if is_whole { turns } else { vec![turn(&last, kept)] })
    }

    /// Has both sides choose a move in each turn of as many deals as the match has pairs. The
    /// opponent and the referee are asked only what the file does not yet hold.
    pub fn compare(
        &self,
        dealer: &mut Engine,
        (path, whole_games): (&Path, bool),
        compared_one: impl Fn(),
    ) -> Result<Losses, Error> {
        dealer.crossword_config("--reference")?;
        ensure!(self.terms.bag != Some(0), BadOption, "--reference needs tiles in the bag");
        let referee = &mut dealer.sibling();
        REFEREE.iter().try_for_each(|(name, value)| referee.set_option(name, value))?;
        let super::Terms { ref engine, ref opponent, seed, bag, .. } = self.terms;
        let start = |side, entrant| Player::start(entrant, self.patience).map_err(self.foul(side));
        let mut players = [start(0, engine)?, start(1, opponent)?];
        let mut choose = |side: usize, position: &str| {
            let (player, go) = (&mut players[side], &[engine, opponent][side].go);
            let answer = player.new_game().and_then(|()| player.search(position, go));
            answer.map(|answer| answer.best).map_err(self.foul(side))
        };
        let terms = Terms { opponent: opponent.clone(), seed, bag, whole_games };
        let mut reference = Reference::open(path, terms)?;
        let (mut misses, mut saved) = (Vec::new(), None);
        for deal in 0..self.pairs {
            if saved.is_none_or(|at: Instant| at.elapsed() > SAVE_EVERY) {
                reference.write(path)?;
                saved = Some(Instant::now());
            }
            if reference.turns.last().is_none_or(|last| last.deal < deal) {
                for turn in self.turns(dealer, deal, whole_games)? {
                    reference.turns.push(Turn { choice: choose(1, &turn.position)?, ..turn });
                }
            }
            for turn in
                reference.turns[misses.len()..].iter_mut().take_while(|turn| turn.deal == deal)
            {
                let moves = [choose(0, &turn.position)?, turn.choice.clone()];
                let mut value =
                    |side: usize| turn.value(&moves[side], referee).map_err(self.foul(side));
                let values = if moves[0] == moves[1] { None } else { Some((value(0)?, value(1)?)) };
                let lost = values.map(|(ours, theirs)| [0, 1].map(|at| theirs[at] - ours[at]));
                misses.push(Miss { deal, bag: turn.bag, lost });
            }
            compared_one();
        }
        reference.write(path)?;
        misses.sort_by_key(|miss| miss.bag);
        let loss = |misses| Loss::of(misses, whole_games.then_some(self.pairs));
        let stage = |miss: &Miss| STAGES.partition_point(|&least| least <= miss.bag);
        let stages = misses.chunk_by(|a, b| stage(a) == stage(b)).map(loss).collect();
        Ok(Losses { all: loss(&misses), stages })
    }
}
