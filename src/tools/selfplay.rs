//! The engine against itself, without lookahead.

use std::path::Path;
use std::sync::atomic::{AtomicI64, AtomicUsize, Ordering::Relaxed};

use rand::RngExt;
use serde::Serialize;
use web_time::Instant;

use super::scoresheet::Scoresheet;
use crate::common::{Eval, Face, Limits, Mode, Outcome, Tiles};
use crate::crossword::{Experience, SelfPlayer};
use crate::engine::{Engine, Setting};
use crate::error::{Error, ErrorKind};
use crate::games::Options;
use crate::search::{Stop, share};
use crate::{files, random};

/// The most games of one [`Experience`], which takes about 10 kB for each.
const MOST_REMEMBERED: usize = 100_000;
/// They are played so many at a time, so that few are held twice.
const GAMES_AT_A_TIME: usize = 1024;

#[derive(Serialize)]
pub struct Summary {
    pub games: usize,
    pub turns: usize,
    /// One player's, in one game.
    pub mean_score: f64,
    pub seconds: f64,
}

/// Plays the games, saves them in any `folder`, and calls `played` after each.
pub fn selfplay(
    engine: &mut Engine,
    games: usize,
    folder: Option<&Path>,
    played: impl Fn() + Sync,
) -> Result<Summary, Error> {
    engine.prepare()?;
    let turns = AtomicUsize::new(0);
    let seats = AtomicUsize::new(0);
    let points = AtomicI64::new(0);
    let count = |outcome: Outcome| {
        turns.fetch_add(outcome.turns, Relaxed);
        seats.fetch_add(outcome.scores.len(), Relaxed);
        points.fetch_add(outcome.scores.into_iter().map(i64::from).sum(), Relaxed);
        played();
    };
    let (start, threads) = (Instant::now(), engine.resources.options.threads);
    if let Some(folder) = folder {
        files::check_writable(folder)?;
        let engines = &mut Vec::from_iter((0..threads).map(|_| engine.sibling()));
        let play = |engine: &mut Engine, game| play_recorded(engine, game, folder).map(count);
        engine
            .pool
            .run(threads, || share(engines, 0..games, play).into_iter().try_for_each(|r| r))?;
    } else {
        let Engine { pool, loader, resources, .. } = engine;
        pool.run(threads, || loader.play_itself(games, resources, count))?;
    }
    let mean_score = points.into_inner() as f64 / seats.into_inner().max(1) as f64;
    Ok(Summary {
        games,
        turns: turns.into_inner(),
        mean_score,
        seconds: start.elapsed().as_secs_f64(),
    })
}

/// The numbered game, played through the referee so that it can be written down.
fn play_recorded(engine: &mut Engine, number: usize, folder: &Path) -> Result<Outcome, Error> {
    let mut game = engine.loader.deal(number as u64, &mut engine.resources)?;
    let (mut sheet, mut turns) = (Scoresheet::new(Some(folder)), 0);
    let limits = Limits { threads: Some(1), lines: Some(1), ..Limits::mode(Mode::Gen) };
    while !game.position().is_over() {
        // As in self-play that is not saved, a network plays only if it is asked for.
        let action = match game.position().crossword() {
            Some(crossword) if engine.resources.options.eval != Eval::Net => {
                Some(crossword.static_move().0)
            }
            _ => engine.analyse(&game.seen_by(game.position().mover()), &limits)?.best,
        };
        let Some(action) = action else { break };
        sheet.enter(&game, &action)?;
        game.play(&action)?;
        turns += 1;
    }
    sheet.save(&format!("game-{:05}", number + 1), &[])?;
    Ok(Outcome { turns, scores: game.position().scores() })
}

/// Writes down a game between players below full strength, who choose from a list of all the moves.
fn add_weak_game(
    all: &mut Experience,
    engine: &mut Engine,
    number: u32,
    seed: u64,
) -> Result<(), Error> {
    engine.set(Setting::Seed(seed))?;
    let (mut game, kinds) = (engine.deal(None)?, all.tiles.clone());
    let bare = |label: &str| label.trim_matches(['[', ']', '?']).to_uppercase();
    let kind_of =
        |label: &str| kinds.iter().position(|kind| bare(kind) == bare(label)).unwrap_or(0);
    let counts = |tiles: &Tiles| {
        let mut counts = vec![0; kinds.len()];
        tiles.labels().for_each(|label| counts[kind_of(label)] += 1);
        counts
    };
    let limits = Limits { threads: Some(1), ..Limits::default() };
    while let Some(chosen) = engine.analyse(game.position(), &limits)?.candidates.pop() {
        let (position, view) = (game.position(), game.position().view());
        let square = |tile: &Face| kind_of(&tile.label) as i8 * if tile.blank { -1 } else { 1 };
        all.boards
            .extend(view.board.iter().flatten().map(|cell| cell.tile.as_ref().map_or(0, square)));
        all.racks.extend(counts(&position.rack(position.mover())));
        all.leaves.extend(counts(&chosen.leave));
        let mut unseen = vec![0; kinds.len()];
        view.unseen.iter().for_each(|(tile, count)| unseen[kind_of(&tile.label)] += *count as u16);
        all.unseen.extend(unseen);
        all.games.push(number);
        all.movers.push(position.mover().index() as u8);
        all.bags.push(view.bag as u16);
        all.scores.extend(position.scores());
        all.move_scores.push(game.play(&chosen.action)?);
        all.moves.push(chosen.action);
    }
    all.final_scores.extend(game.position().scores());
    Ok(())
}

impl Engine {
    /// Plays a crossword game against itself without lookahead, and writes down every turn.
    ///
    /// The option `Seed` settles the games, whatever `Threads` is. A network plays only if `Eval` is
    /// `net`, or if `Strength` is below 10, which is far slower. If `stop` is used, there are fewer games.
    ///
    /// ```
    /// let played = cazique::Engine::new().self_play(2, &cazique::Stop::default())?;
    /// assert_eq!(played.boards.len(), played.moves.len() * 15 * 15);
    /// assert_eq!(played.final_scores.len(), 2 * played.seats);
    /// # Ok::<(), cazique::Error>(())
    /// ```
    pub fn self_play(&mut self, games: usize, stop: &Stop) -> Result<Experience, Error> {
        if games > MOST_REMEMBERED {
            let problem = format!("a batch has at most {MOST_REMEMBERED} games, and not {games}");
            return Err(ErrorKind::BadLimit.because(problem));
        }
        let config =
            self.loader.configs("a batch of self-play")?.for_self_play(&mut self.resources)?;
        let (seed, threads) = (self.resources.options.seed, self.resources.options.threads);
        let (mut all, none) = (Experience::new(&config), Experience::new(&config));
        let is_weak = self.resources.options.strength < Options::FULL_STRENGTH;
        let player = |_| (SelfPlayer::new(&config), self.sibling());
        let players = &mut Vec::from_iter((0..threads).map(player));
        let play = |(player, engine): &mut (SelfPlayer, Engine), game: usize| {
            (!stop.is_stopped()).then(|| {
                let (mut one, mut rng) = (none.clone(), random::stream(seed, game as u64));
                match is_weak {
                    true => add_weak_game(&mut one, engine, game as u32, rng.random())?,
                    false => one.add_game(player, game as u32, &mut rng),
                }
                Ok::<_, Error>(one)
            })
        };
        for first in (0..games).step_by(GAMES_AT_A_TIME) {
            let numbers = first..games.min(first + GAMES_AT_A_TIME);
            let played = self.pool.run(threads, || share(players, numbers, play));
            for one in played.into_iter().map_while(|one| one) {
                all.append(one?);
            }
        }
        Ok(all)
    }
}
