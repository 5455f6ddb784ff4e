//! The clock of a person who plays a dealt game.

use std::time::Duration;

use super::{Outcome, Repl, say, usage};
use crate::common::Seat;
use crate::error::{Error, ErrorKind, counted};

/// As in tournaments, each minute of overtime that is begun costs this many points.
const POINTS_PER_MINUTE: u64 = 10;
const MOST_POINTS: u64 = 10_000;

pub struct Clock {
    allowed: Duration,
    /// By seat. The computer uses none.
    used: [Duration; Seat::MOST],
    /// Whether the overtime of the game's end has been entered.
    is_settled: bool,
}

impl Clock {
    /// Minutes, as `25` or `12:30`, up to a day.
    pub fn read(text: &str) -> Option<Self> {
        let (minutes, seconds) = text.split_once(':').unwrap_or((text, "0"));
        let minutes = minutes.parse::<u64>().ok().filter(|&minutes| minutes <= 24 * 60)?;
        let seconds = seconds.parse::<u64>().ok().filter(|&seconds| seconds < 60)?;
        let allowed = Duration::from_secs(60 * minutes + seconds);
        Some(Self { allowed, used: Default::default(), is_settled: false })
    }

    fn overtime(&self, seat: Seat) -> Duration {
        self.used[seat.index()].saturating_sub(self.allowed)
    }

    fn penalty(&self, seat: Seat) -> u16 {
        let minutes = (self.overtime(seat).as_secs_f64() / 60.0).ceil() as u64;
        (POINTS_PER_MINUTE * minutes).min(MOST_POINTS) as u16
    }

    fn show(&self, seat: Seat) -> String {
        let time = |time: Duration| {
            let seconds = time.as_secs_f64().ceil() as u64;
            format!("{}:{:02}", seconds / 60, seconds % 60)
        };
        match self.penalty(seat) {
            0 => format!(
                "Clock: {} left.",
                time(self.allowed.saturating_sub(self.used[seat.index()]))
            ),
            points => {
                let (over, cost) = (time(self.overtime(seat)), counted(points.into(), "point"));
                format!("Clock: {over} over, which costs {cost}.")
            }
        }
    }
}

impl Repl<'_> {
    /// The seat whose clock runs, which it does until the game is over.
    fn timed_seat(&mut self) -> Option<Seat> {
        let game = self.engine.game_if_any().filter(|_| self.clock.is_some())?;
        let last = game.positions().last().filter(|last| !last.is_over())?;
        Some(last.mover())
    }

    /// Counts the time that was spent at the prompt.
    pub(super) fn charge(&mut self, time: Duration) {
        if let Some((seat, clock)) = self.timed_seat().zip(self.clock.as_mut()) {
            clock.used[seat.index()] += time;
        }
    }

    pub(super) fn say_clock(&mut self) -> Outcome {
        let running = self.timed_seat().zip(self.clock.as_ref());
        running.map_or(Ok(()), |(seat, clock)| say(clock.show(seat)))
    }

    pub(super) fn set_clock(&mut self, text: &str) -> Outcome {
        if text.eq_ignore_ascii_case("off") {
            self.clock = None;
        } else if !text.is_empty() {
            let clock = Clock::read(text).ok_or_else(|| usage("clock"))?;
            if self.game()?.dealer().is_none() {
                let problem = "only a game that is played has a clock, as in: play clock 25";
                return Err(ErrorKind::Unsupported.because(problem).into());
            }
            self.clock = Some(clock);
        }
        if self.timed_seat().is_none() { say("No clock is running.") } else { self.say_clock() }
    }

    /// Enters the penalties for overtime, once the game has ended.
    pub(super) fn settle_clock(&mut self) -> Result<(), Error> {
        let position = self.position()?;
        let has_ended = position.is_over() && position.crossword().is_some();
        let Some(clock) = &mut self.clock else { return Ok(()) };
        if std::mem::replace(&mut clock.is_settled, has_ended) || !has_ended {
            return Ok(());
        }
        for seat in position.seats().filter(|&seat| clock.penalty(seat) > 0) {
            let points = clock.penalty(seat);
            self.engine.change_game(|game| game.set_time_penalty(seat, points))?;
            self.engine.note(format!("overtime costs {}", counted(points.into(), "point")));
        }
        Ok(())
    }
}
