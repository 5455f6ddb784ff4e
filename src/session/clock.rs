//! The clock of the people who play a dealt game.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::edit::Edit;
use super::open::Session;
use crate::common::Seat;
use crate::error::{Error, counted};

/// As in tournaments, each minute of overtime that is begun costs this many points.
const POINTS_PER_MINUTE: u64 = 10;
const MOST_POINTS: u64 = 10_000;

#[derive(Clone, Default, Serialize, Deserialize)]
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
        Some(Self::new(Duration::from_secs(60 * minutes + seconds)))
    }

    pub fn new(allowed: Duration) -> Self {
        Self { allowed, ..Self::default() }
    }

    /// It is below zero in overtime.
    pub fn milliseconds_left(&self, seat: Seat) -> i64 {
        (self.allowed.as_millis() as i64).saturating_sub(self.used[seat.index()].as_millis() as i64)
    }

    fn overtime(&self, seat: Seat) -> Duration {
        self.used[seat.index()].saturating_sub(self.allowed)
    }

    fn penalty(&self, seat: Seat) -> u16 {
        let minutes = (self.overtime(seat).as_secs_f64() / 60.0).ceil() as u64;
        (POINTS_PER_MINUTE * minutes).min(MOST_POINTS) as u16
    }

    pub fn show(&self, seat: Seat) -> String {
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

    pub fn charge(&mut self, seat: Seat, time: Duration) {
        self.used[seat.index()] = self.used[seat.index()].saturating_add(time);
    }
}

impl Session {
    /// Enters the penalties for overtime, if the open game has just ended.
    pub(crate) fn enter_overtime(&mut self, clock: &mut Clock) -> Result<(), Error> {
        let position = self.position()?.clone();
        let has_ended = position.is_over() && position.crossword().is_some();
        let is_due = !std::mem::replace(&mut clock.is_settled, has_ended) && has_ended;
        let penalties = position.seats().map(|seat| (seat, clock.penalty(seat)));
        for (seat, points) in penalties.filter(|&(_, points)| is_due && points > 0) {
            self.edit(Edit::Penalty { seat, points })?;
            self.engine.remark(format!("overtime costs {}", counted(points.into(), "point")));
        }
        Ok(())
    }
}
