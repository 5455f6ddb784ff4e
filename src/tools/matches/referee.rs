//! One table of a match: two players, and a referee who deals, keeps the clocks and checks each move.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::player::Player;
use super::{Entrant, Match, Pair, Timing};
use crate::engine::Engine;
use crate::error::{Error, ErrorKind, quoted};
use crate::games::{Briefing, Dealt};

/// A deal's number, its result, and the time that each side took.
type Played = (usize, Pair, [Timing; 2]);

impl Match {
    fn entrants(&self) -> [&Entrant; 2] {
        [&self.terms.engine, &self.terms.opponent]
    }

    fn foul(&self, side: usize, problem: impl std::fmt::Display) -> Error {
        let command =
            self.entrants()[side].command.as_deref().map(|command| format!(" {}", quoted(command)));
        ErrorKind::BadOption.because(format!(
            "the {}{}: {problem}",
            ["engine", "opponent"][side],
            command.unwrap_or_default()
        ))
    }

    pub(super) fn play_deals(
        &self,
        mut referee: Engine,
        deals: impl Iterator<Item = usize>,
        is_off: &AtomicBool,
        report: impl Fn(Played),
    ) -> Result<(), Error> {
        let start = |side: usize| {
            Player::start(self.entrants()[side], self.patience).map_err(|why| self.foul(side, why))
        };
        let players = &mut [start(0)?, start(1)?];
        for deal in deals {
            let mut pair = [0; 2];
            let mut timings = [Timing::default(); 2];
            for (seat, margin) in pair.iter_mut().enumerate() {
                let game = referee.loader.deal(deal as u64, &mut referee.resources)?;
                match self.play_game(game, players, seat, &mut timings, is_off)? {
                    Some(result) => *margin = result,
                    None => return Ok(()),
                }
            }
            report((deal, pair, timings));
        }
        Ok(())
    }

    /// The margin of the engine, which sits in `seat`, unless the match is called off.
    fn play_game(
        &self,
        mut game: Dealt,
        players: &mut [Player; 2],
        seat: usize,
        timings: &mut [Timing; 2],
        is_off: &AtomicBool,
    ) -> Result<Option<i32>, Error> {
        for (side, player) in players.iter_mut().enumerate() {
            player.new_game().map_err(|why| self.foul(side, why))?;
        }
        let mut clocks = [self
            .terms
            .clock
            .map(|(time, increment)| [time, increment].map(Duration::from_millis));
            2];
        while !is_off.load(Relaxed) {
            let standing = game.position().standing();
            let side = standing.mover ^ seat;
            let margin = standing.scores[seat] - standing.scores[1 - seat];
            if standing.is_over {
                return Ok(Some(margin));
            }
            let clock = clocks[side].map(|[left, increment]| {
                format!(" clock {} inc {}", left.as_millis(), increment.as_millis())
            });
            let position = position_command(game.briefing());
            let go = self.entrants()[side].go.clone() + &clock.unwrap_or_default();
            let start = Instant::now();
            let foul =
                |why: String| self.foul(side, format!("{why}\n  after: position {position}"));
            let action =
                players[side].best_move(&position, &go).map_err(|why| foul(why.to_string()))?;
            let time = start.elapsed();
            timings[side].add(Timing { moves: 1, seconds: time.as_secs_f64(), losses_on_time: 0 });
            if let Some([left, increment]) = &mut clocks[side] {
                let Some(rest) = left.checked_sub(time) else {
                    timings[side].losses_on_time += 1;
                    return Ok(Some(if side == 0 { margin.min(-1) } else { margin.max(1) }));
                };
                *left = rest.saturating_add(*increment);
            }
            let read = game.position().read_asked(&action);
            read.and_then(|(action, _)| Ok(game.play(&action)?))
                .map_err(|why| foul(format!("its move {} is illegal: {why}", quoted(&action))))?;
        }
        Ok(None)
    }
}

/// What follows `position` for a player.
fn position_command(briefing: Briefing) -> String {
    match briefing {
        Briefing::LastTurn { before, action, rack } => {
            format!("cgp {before} moves {action} rack.{rack}")
        }
        Briefing::Position(position) if position.crossword().is_some() => format!("cgp {position}"),
        Briefing::Position(position) => format!("fen {position}"),
    }
}
