//! One table of a match: two players, and a referee who deals, keeps the clocks and checks each move.

use std::fmt::Display;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::openings::Opening;
use super::player::Player;
use super::{Entrant, Match, Pair, Timing};
use crate::crossword::{Luck, LuckMeter};
use crate::engine::Engine;
use crate::error::{Error, ErrorKind, quoted};
use crate::games::{Briefing, RefereedGame};
use crate::random;
use crate::tools::scoresheet::Scoresheet;

/// What came of one deal.
#[derive(Default)]
pub struct Played {
    pub pair: Pair,
    /// The engine's, in both games.
    pub luck: Luck,
    pub timings: [Timing; 2],
    /// Each chance that the engine showed, and the share of a win that followed without later luck.
    pub forecasts: Vec<(f64, f64)>,
}

/// A game in progress, with the engine in `seat`.
struct Table<'a> {
    game: RefereedGame,
    seat: usize,
    meter: LuckMeter,
    sheet: Scoresheet<'a>,
}

impl Match {
    fn entrants(&self) -> [&Entrant; 2] {
        [&self.terms.engine, &self.terms.opponent]
    }

    /// Turns a problem into an error that names the side at fault.
    pub(super) fn foul<P: Display>(&self, side: usize) -> impl Fn(P) -> Error {
        let command = self.entrants()[side].command.as_deref();
        let command = command.map(|command| format!(" {}", quoted(command))).unwrap_or_default();
        let name = ["engine", "opponent"][side];
        move |problem| ErrorKind::BadOption.because(format!("the {name}{command}: {problem}"))
    }

    pub(super) fn play_deals(
        &self,
        mut referee: Engine,
        deals: impl Iterator<Item = usize>,
        is_off: &AtomicBool,
        report: impl Fn((usize, Played)),
    ) -> Result<(), Error> {
        let start =
            |side| Player::start(self.entrants()[side], self.patience).map_err(self.foul(side));
        let players = &mut [start(0)?, start(1)?];
        for deal in deals {
            let opening = Opening::find(&mut referee, deal, self.terms.bag)?;
            let mut played = Played::default();
            for seat in 0..2 {
                let mut sheet = Scoresheet::new(self.save.as_deref());
                let game = opening.play(&mut referee, |game, action| sheet.enter(game, action))?;
                // Both games get the same samples, so that luck which they share cancels exactly.
                let rng = random::stream(!self.terms.seed, deal as u64);
                let meter = LuckMeter::new(self.luck_samples, rng);
                let mut table = Table { game, seat, meter, sheet };
                if !self.play_game(&mut table, players, &mut played, is_off)? {
                    return Ok(());
                }
                let mut names = ["Engine", "Opponent"];
                names.rotate_left(seat);
                table.sheet.save(&format!("deal-{:05}{}", deal + 1, ["a", "b"][seat]), &names)?;
            }
            report((deal, played));
        }
        Ok(())
    }

    /// Plays a game and adds it to `played`. Returns `false` if the match is called off first.
    fn play_game(
        &self,
        Table { game, seat, meter, sheet }: &mut Table,
        players: &mut [Player; 2],
        played: &mut Played,
        is_off: &AtomicBool,
    ) -> Result<bool, Error> {
        for (side, player) in players.iter_mut().enumerate() {
            player.new_game().map_err(self.foul(side))?;
        }
        let clock = |(time, increment)| [time, increment].map(Duration::from_millis);
        let mut clocks = [self.terms.clock.map(clock); 2];
        let (mut forecasts, mut is_first) = (Vec::new(), true);
        let margin = loop {
            let (position, scores) = (game.position(), game.position().scores());
            let side = position.mover().index() ^ *seat;
            let margin = scores[*seat] - scores.get(1 - *seat).unwrap_or(&0);
            if is_off.load(Relaxed) {
                return Ok(false);
            } else if position.is_over() {
                break margin;
            }
            if let Some(crossword) = position.crossword() {
                let luck = meter.measure(crossword, std::mem::take(&mut is_first));
                played.luck.add(luck, [1.0, -1.0][side]);
            }
            let clock = clocks[side].map(|[left, increment]| {
                format!(" clock {} inc {}", left.as_millis(), increment.as_millis())
            });
            let position = position_command(game.briefing());
            let go = self.entrants()[side].go.clone() + &clock.unwrap_or_default();
            let start = Instant::now();
            let foul =
                |why: String| self.foul(side)(format!("{why}\n  after: position {position}"));
            let answer =
                players[side].search(&position, &go).map_err(|why| foul(why.to_string()))?;
            let (time, timing) = (start.elapsed(), &mut played.timings[side]);
            timing.add(Timing { moves: 1, seconds: time.as_secs_f64(), losses_on_time: 0 });
            if let Some([left, increment]) = &mut clocks[side] {
                let Some(rest) = left.checked_sub(time) else {
                    timing.losses_on_time += 1;
                    break if side == 0 { margin.min(-1) } else { margin.max(1) };
                };
                *left = rest.saturating_add(*increment);
            }
            let shown = answer.chance().filter(|_| side == 0);
            forecasts.extend(shown.map(|chance| (chance, played.luck.wins)));
            let illegal =
                |why| foul(format!("its move {} is illegal: {why}", quoted(&answer.best)));
            let (action, _) = game.position().read_asked(&answer.best).map_err(illegal)?;
            game.position().check(&action).map_err(|why| illegal(why.into()))?;
            sheet.enter(game, &action)?;
            game.play(&action).map_err(|why| illegal(why.into()))?;
        };
        played.pair[*seat] = margin;
        let won = 0.5 + f64::from(margin.signum()) / 2.0 - played.luck.wins;
        played.forecasts.extend(forecasts.into_iter().map(|(shown, luck)| (shown, won + luck)));
        Ok(true)
    }
}

/// What follows `position` for a player.
pub fn position_command(briefing: Briefing) -> String {
    match briefing {
        Briefing::LastTurn { before, action, rack } => {
            format!("cgp {before} moves {action} rack.{rack}")
        }
        Briefing::Position(position) if position.crossword().is_some() => format!("cgp {position}"),
        Briefing::Position(position) => format!("fen {position}"),
    }
}
