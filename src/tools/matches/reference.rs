//! How much a short search's choices lose, by the values of a very long one that are kept in a file.
//!
//! A game has one result, but each position has a loss of its own, so this sees in a minute what a
//! match takes hours to see. It is blind to any fault that the long search shares.

use std::path::Path;

use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::openings::Opening;
use super::player::{Player, Valued};
use super::referee::position_command;
use super::score::estimate;
use super::{Entrant, Match};
use crate::engine::Engine;
use crate::error::Error;
use crate::files::{self, FileError, Limit};
use crate::random;

const VERSION: u32 = 1;
/// The long search gives the values of so many moves.
const MOVES: usize = 24;
/// The fewest tiles in the bag at each stage of a game.
const STAGES: [usize; 5] = [1, 5, 8, 15, 41];

/// All that decides the positions and their values.
#[derive(PartialEq, Serialize, Deserialize)]
struct Terms {
    opponent: Entrant,
    seed: u64,
    bag: Option<usize>,
}

#[derive(Serialize, Deserialize)]
struct Searched {
    /// What follows `position`.
    position: String,
    bag: usize,
    /// The best comes first.
    moves: Vec<Valued>,
}

#[derive(Serialize, Deserialize)]
struct Reference {
    version: u32,
    terms: Terms,
    positions: Vec<Searched>,
}

/// The mean loss of a move in some positions, with half of a 95% interval.
#[derive(Serialize)]
pub struct Loss {
    /// The fewest and the most tiles in the bag.
    pub bag: [usize; 2],
    pub positions: usize,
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

/// The bag of a position, and the chance and the points that were lost there.
type Miss = (usize, f64, f64);

impl Loss {
    fn of(misses: &[Miss]) -> Self {
        let (chance, chance_interval) = estimate(misses, |miss| miss.1);
        let (points, points_interval) = estimate(misses, |miss| miss.2);
        let bags = || misses.iter().map(|miss| miss.0);
        let bag = [bags().min(), bags().max()].map(Option::unwrap_or_default);
        Self { bag, positions: misses.len(), chance, chance_interval, points, points_interval }
    }
}

impl Reference {
    fn open(path: &Path, terms: Terms) -> Result<Self, FileError> {
        if !path.exists() {
            return Ok(Self { version: VERSION, terms, positions: Vec::new() });
        }
        let refuse = |problem: String| FileError::new(path.display(), problem);
        let saved: Self = files::parse_json(&files::read_text(path, Limit::Collection)?, VERSION)
            .map_err(|problem| {
            refuse(format!("it is no reference of a long search ({problem})"))
        })?;
        files::check_same(&saved.terms, &terms).map_err(|problem| {
            refuse(format!("it is of a search {problem}")).and("name another")
        })?;
        match saved.positions.iter().position(|searched| searched.moves.is_empty()) {
            Some(index) => Err(refuse(format!("position {} has no moves", index + 1))),
            None => Ok(saved),
        }
    }

    fn write(&self, path: &Path) -> Result<(), FileError> {
        files::write_atomically(path, |out| Ok(serde_json::to_writer(out, self)?))
    }
}

impl Match {
    /// Has the engine choose a move in as many close positions as the match has pairs. The opponent
    /// is the long search, and is asked only what the file does not yet hold.
    pub fn compare(
        &self,
        referee: &mut Engine,
        path: &Path,
        searched_one: impl Fn(),
    ) -> Result<Losses, Error> {
        let rules = referee.crossword_config("--reference")?.rules.clone();
        let mut opponent = self.terms.opponent.clone();
        opponent.options.insert(0, ("MultiPV".into(), MOVES.to_string()));
        let start = |side, entrant| Player::start(entrant, self.patience).map_err(self.foul(side));
        let (mut short, mut long) = (start(0, &self.terms.engine)?, start(1, &opponent)?);
        let terms = Terms {
            opponent: self.terms.opponent.clone(),
            seed: self.terms.seed,
            bag: self.terms.bag,
        };
        let mut reference = Reference::open(path, terms)?;
        reference.write(path)?;
        let mut values = |position: &str, more: &str| {
            long.new_game()?;
            long.search(position, &(opponent.go.clone() + more))?.with_values()
        };
        let mut misses = Vec::new();
        for number in 0..self.pairs {
            let mut is_changed = number == reference.positions.len();
            if is_changed {
                // The first turns leave gaps among the sizes of bag.
                let most = rules.tiles.all.len().saturating_sub(3 * rules.rack).max(1);
                let any = || random::stream(!self.terms.seed, number as u64).random_range(1..=most);
                let bag = self.terms.bag.unwrap_or_else(any);
                let game =
                    Opening::find(referee, number, Some(bag))?.play(referee, |_, _| Ok(()))?;
                let position = position_command(game.briefing());
                let moves = values(&position, "").map_err(self.foul(1))?;
                reference.positions.push(Searched { position, bag, moves });
            }
            let Searched { position, bag, moves } = &mut reference.positions[number];
            let choice =
                short.new_game().and_then(|()| short.search(position, &self.terms.engine.go));
            let choice = choice.map_err(self.foul(0))?.best;
            let best = moves[0].clone();
            if moves.iter().all(|known| known.action != choice) {
                let both = values(position, &format!(" searchmoves {} {choice}", best.action));
                let both = both.map_err(self.foul(1))?;
                let (ours, theirs) = both.into_iter().partition(|one| one.action == choice);
                let [ours, theirs]: [Vec<Valued>; 2] = [ours, theirs];
                moves.extend(ours.into_iter().zip(theirs).map(|(ours, theirs)| Valued {
                    chance: best.chance + ours.chance - theirs.chance,
                    equity: best.equity + ours.equity - theirs.equity,
                    ..ours
                }));
                is_changed = true;
            }
            let chosen = moves.iter().find(|known| known.action == choice);
            let chosen =
                chosen.ok_or_else(|| self.foul(1)(format!("it gave {choice} no value")))?;
            misses.push((*bag, best.chance - chosen.chance, best.equity - chosen.equity));
            if is_changed {
                reference.write(path)?;
            }
            searched_one();
        }
        misses.sort_by_key(|miss| miss.0);
        let stage = |miss: &Miss| STAGES.partition_point(|&least| least <= miss.0);
        let stages = misses.chunk_by(|a, b| stage(a) == stage(b)).map(Loss::of).collect();
        Ok(Losses { all: Loss::of(&misses), stages })
    }
}
