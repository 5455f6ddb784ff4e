//! Self-play for programs that learn from it, or that choose its moves.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use rand::RngExt;

use crate::common::Limits;
use crate::crossword::{Experience, GameConfig, SteppedGame};
use crate::engine::Engine;
use crate::error::Error;
use crate::games::Options;
use crate::random::{self, Rng};
use crate::search::{Stop, share};

/// The most games of one [`Experience`], which takes about 10 kB for each, and 1 kB more for each candidate.
const MOST_GAMES: usize = 100_000;
const MOST_CANDIDATES: usize = 1000;
const MOST_GAMES_BY_CANDIDATES: usize = 1_000_000;
/// They are played so many at a time on each thread, so that few are held twice.
const GAMES_AT_A_TIME: usize = 128;
/// A policy is asked about so many games at once. Each needs a move generator of its own.
const POLICY_BATCH: usize = 256;

/// Given one turn of each of many games, returns the place of the candidate to play in each.
///
/// The same seat is on turn in all of them. The moves that it is shown are the engine's own choices.
pub type Policy<'a> = dyn FnMut(&Experience) -> Result<Vec<usize>, Error> + 'a;

/// How [`Engine::self_play_with`] plays.
#[derive(Default)]
pub struct SelfPlayOptions<'a> {
    /// How many of the best moves without lookahead are written down for each turn.
    pub candidates: usize,
    /// Searches the candidates within these limits, writes down their values, and plays the best.
    pub search: Option<Limits>,
    /// Chooses among the candidates in place of the engine.
    pub policy: Option<&'a mut Policy<'a>>,
}

impl SelfPlayOptions<'_> {
    fn check(&self, games: usize) -> Result<(), Error> {
        let Self { candidates, search, policy } = self;
        if games > MOST_GAMES {
            bail!(BadLimit, "a batch has at most {MOST_GAMES} games, and not {games}");
        }
        if *candidates > MOST_CANDIDATES || games * candidates > MOST_GAMES_BY_CANDIDATES {
            let most = MOST_GAMES_BY_CANDIDATES;
            bail!(
                BadLimit,
                "a batch has at most {MOST_CANDIDATES} candidates for a turn, and {most} for games times candidates"
            );
        }
        let needs_candidates = search.is_some() || policy.is_some();
        if needs_candidates && *candidates == 0 {
            bail!(BadLimit, "a search or a policy needs some candidates");
        }
        let is_infinite = search.as_ref().is_some_and(|limits| limits.infinite);
        ensure!(!is_infinite, BadLimit, "an infinite search would never end here");
        Ok(())
    }
}

/// A game that is being played and written down.
struct Playing<'k> {
    number: usize,
    stepped: SteppedGame<'k>,
    rng: Rng,
    written: Experience,
}

/// What all the games of a batch share.
struct Batch<'k> {
    config: &'k GameConfig,
    seed: u64,
    /// The limits of a search for each move, unless it is the best without lookahead.
    search: Option<Limits>,
    /// No games, in the batch's shape.
    none: Experience,
    stop: &'k Stop,
}

impl<'k> Batch<'k> {
    /// Deals the numbered game, in the memory of an earlier one if there is one.
    fn start(&self, number: usize, used: Option<SteppedGame<'k>>) -> Playing<'k> {
        let mut rng = random::stream(self.seed, number as u64);
        let stepped = match used {
            Some(mut stepped) => {
                stepped.deal(&mut rng);
                stepped
            }
            None => SteppedGame::new(self.config, &mut rng),
        };
        Playing { number, stepped, rng, written: self.none.clone() }
    }

    /// Finds the candidates of the next turn, and the engine's choice.
    fn think(
        &self,
        Playing { stepped, rng, .. }: &mut Playing,
        engine: &mut Engine,
    ) -> Result<(), Error> {
        stepped.think(self.none.candidates.width);
        if let Some(limits) = &self.search {
            // A search must not depend on which games its thread played before.
            engine.new_game();
            engine.resources.options.seed = rng.random();
            let position = engine.read_position(&stepped.seen())?;
            let search_moves = if limits.is_analysis { stepped.candidates() } else { Vec::new() };
            let limits = Limits { search_moves, ..limits.clone() };
            stepped.obey(&engine.analyse_with(&position, &limits, self.stop, |_| {})?);
        }
        Ok(())
    }

    /// Plays each game from start to end on one thread, which is quickest.
    fn play_apart(
        &self,
        numbers: Range<usize>,
        engine: &mut Engine,
        engines: &mut [Engine],
    ) -> Result<Vec<Experience>, Error> {
        let play = |(engine, stepped): &mut (&mut Engine, Option<SteppedGame<'k>>), number| {
            let mut game = self.start(number, stepped.take());
            while !game.stepped.is_over() && !self.stop.is_stopped() {
                self.think(&mut game, engine)?;
                game.advance();
            }
            let is_whole = game.stepped.is_over();
            *stepped = Some(game.stepped);
            Ok(is_whole.then_some(game.written))
        };
        let players = &mut Vec::from_iter(engines.iter_mut().map(|engine| (engine, None)));
        let played = engine.pool.run(players.len(), || share(players, numbers, play));
        played.into_iter().map_while(Result::transpose).collect()
    }

    /// Plays the games in step, a turn at a time, so that the policy is asked about all at once.
    fn play_in_step(
        &self,
        numbers: Range<usize>,
        engine: &mut Engine,
        engines: &mut [Engine],
        policy: &mut Policy,
    ) -> Result<Vec<Experience>, Error> {
        let mut games: Vec<_> = numbers.map(|number| self.start(number, None)).collect();
        while !self.stop.is_stopped() {
            let live = games.iter_mut().filter(|game| !game.stepped.is_over());
            let live: Vec<_> = live.map(Mutex::new).collect();
            if live.is_empty() {
                return Ok(games.into_iter().map(|game| game.written).collect());
            }
            let think = |engine: &mut Engine, at: usize| {
                self.think(&mut live[at].lock().unwrap_or_else(PoisonError::into_inner), engine)
            };
            let thought = engine.pool.run(engines.len(), || share(engines, 0..live.len(), think));
            thought.into_iter().try_for_each(|outcome| outcome)?;

            let mut live: Vec<_> = live.into_iter().filter_map(|it| it.into_inner().ok()).collect();
            let mut turns = self.none.clone();
            live.iter_mut().for_each(|game| turns.add_turn(&mut game.stepped, game.number));
            let places = policy(&turns)?;
            if places.len() != live.len() {
                let (given, wanted) = (places.len(), live.len());
                bail!(BadLimit, "the policy chose {given} moves for {wanted} turns");
            }
            for (game, place) in live.into_iter().zip(places) {
                if !game.stepped.choose(place) {
                    let number = game.number;
                    bail!(BadLimit, "game {number} has no candidate at place {place}");
                }
                game.advance();
            }
        }
        Ok(Vec::new())
    }
}

impl Playing<'_> {
    fn advance(&mut self) {
        self.written.add_turn(&mut self.stepped, self.number);
        self.stepped.advance();
        if self.stepped.is_over() {
            self.written.add_ending(&self.stepped);
        }
    }
}

impl Engine {
    /// Plays a crossword game against itself without lookahead, and writes down every turn.
    ///
    /// The option `Seed` settles the games, whatever `Threads` is. A network plays only if `Net` is set,
    /// if `Eval` is `net`, or if `Strength` is below 10, which is far slower. If `stop` is used, there
    /// are fewer games.
    ///
    /// ```
    /// let played = cazique::Engine::new().self_play(2, &cazique::Stop::default())?;
    /// assert_eq!(played.boards.len(), played.moves.len() * 15 * 15);
    /// assert_eq!(played.final_scores.len(), 2 * played.seats);
    /// # Ok::<(), cazique::Error>(())
    /// ```
    pub fn self_play(&mut self, games: usize, stop: &Stop) -> Result<Experience, Error> {
        self.self_play_with(games, SelfPlayOptions::default(), stop)
    }

    /// The same with each turn's candidates, a search of them, or a policy that chooses among them.
    ///
    /// A seed deals the same tiles whatever the options are. Candidates need the full `Strength`.
    pub fn self_play_with(
        &mut self,
        games: usize,
        options: SelfPlayOptions,
        stop: &Stop,
    ) -> Result<Experience, Error> {
        options.check(games)?;
        let SelfPlayOptions { candidates, search, mut policy } = options;
        let config =
            self.loader.configs("a batch of self-play")?.for_self_play(&mut self.resources)?;
        let Options { seed, threads, strength, .. } = self.resources.options;
        let is_weak = strength < Options::FULL_STRENGTH;
        if is_weak && candidates > 0 {
            bail!(BadLimit, "candidates need the full Strength, and not {strength}");
        }
        let search = search.map(|limits| Limits { lines: Some(0), is_analysis: true, ..limits });
        let search = search.or(is_weak.then(Limits::default));
        let search = search.map(|limits| Limits { threads: Some(1), ..limits });
        let none = Experience::new(&config, candidates);
        let (mut all, batch) = (none.clone(), Batch { config: &config, seed, search, none, stop });

        let engines = &mut Vec::from_iter((0..threads).map(|_| self.sibling()));
        let step = if policy.is_some() { POLICY_BATCH } else { GAMES_AT_A_TIME * threads };
        for first in (0..games).step_by(step).take_while(|_| !stop.is_stopped()) {
            let numbers = first..games.min(first + step);
            let played = match &mut policy {
                Some(policy) => batch.play_in_step(numbers, self, engines, policy)?,
                None => batch.play_apart(numbers, self, engines)?,
            };
            played.into_iter().for_each(|one| all.append(one));
        }
        Ok(all)
    }
}
