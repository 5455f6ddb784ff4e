//! The chance of winning from a lead, and its file.

use std::io::{self, Write};
use std::ops::Neg;

use serde::Deserialize;

use super::GUESSED;
use crate::crossword::{Rules, Tile};
use crate::files::{self, Fault, FormatError};
use crate::search::Value;

const VERSION: u32 = 1;
/// Makes the logistic curve follow the normal one.
const SLOPE: f64 = 1.702;

/// How the mover's lead changes over the rest of a game, leaves aside.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(from = "(f64, f64)")]
pub struct Outlook {
    /// The mean, which is what it is worth to be on turn, and the standard deviation.
    pub tempo: f64,
    pub std_dev: f64,
}

impl From<(f64, f64)> for Outlook {
    fn from((tempo, std_dev): (f64, f64)) -> Self {
        Self { tempo, std_dev }
    }
}

/// A player's final lead: its mean and its standard deviation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Expectation {
    pub lead: f64,
    pub std_dev: f64,
}

impl Expectation {
    /// The chance of winning, with a draw as half a win.
    pub fn chance(self) -> f64 {
        if self.std_dev > 0.0 {
            (1.0 + (-SLOPE * self.lead / self.std_dev).exp()).recip()
        } else {
            0.5 + self.lead.clamp(-0.5, 0.5)
        }
    }

    /// What a search would make of it.
    pub fn utility(self) -> f64 {
        Value::new(self.chance(), self.lead).utility()
    }
}

impl Neg for Expectation {
    type Output = Self;
    fn neg(self) -> Self {
        Self { lead: -self.lead, ..self }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct WinTable {
    pub name: String,
    /// By the number of tiles in the bag. The last serves any larger bag.
    outlooks: Vec<Outlook>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WinFile {
    #[serde(rename = "version")]
    _version: u32,
    by_bag: Vec<Outlook>,
}

/// Why a file is not a table of winning chances.
#[derive(Debug, thiserror::Error)]
pub enum WinTableError {
    #[error(transparent)]
    Format(#[from] FormatError),
    #[error("the entry for {bag} in the bag is not a mean and a deviation")]
    Entry { bag: usize },
    #[error("by_bag is empty")]
    Empty,
}

impl Fault for WinTableError {
    fn line(&self) -> Option<usize> {
        if let Self::Format(error) = self { error.line() } else { None }
    }
}

impl WinTable {
    /// There must be at least one outlook.
    pub fn new(name: &str, outlooks: Vec<Outlook>) -> Self {
        Self { name: name.into(), outlooks }
    }

    /// Rough chances for a game that has had no training. Each turn to come adds its variance.
    pub fn guess(rules: &Rules) -> Self {
        let tiles: Vec<Tile> = rules.tiles.all.tiles().collect();
        let scale = (f64::from(rules.tiles.total(&tiles)) / tiles.len() as f64 / 1.87).max(0.1);
        let outlook = |bag: usize| Outlook {
            tempo: 16.0 * scale,
            std_dev: (900.0 + 90.0 * bag as f64).sqrt() * scale,
        };
        Self::new(GUESSED, (0..=tiles.len() - 2 * rules.rack).map(outlook).collect())
    }

    pub fn outlook(&self, bag: usize) -> &Outlook {
        &self.outlooks[bag.min(self.outlooks.len() - 1)]
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "version = {VERSION}\n")?;
        writeln!(out, "# The mean and the standard deviation of what the mover has yet to gain.")?;
        writeln!(out, "by_bag = [")?;
        for (bag, Outlook { tempo, std_dev }) in self.outlooks.iter().enumerate() {
            writeln!(out, "    [{tempo:.1}, {std_dev:.1}], # {bag}")?;
        }
        writeln!(out, "]")
    }

    pub fn is_start_of_file(bytes: &[u8]) -> bool {
        String::from_utf8_lossy(bytes).lines().any(|line| line.starts_with("by_bag"))
    }

    pub fn read(name: &str, text: &str) -> Result<Self, WinTableError> {
        let WinFile { by_bag, .. } = files::parse_versioned(text, VERSION)?;
        let is_sound = |o: &Outlook| o.tempo.abs() < 1e6 && (0.1..1e6).contains(&o.std_dev);
        match by_bag.iter().position(|outlook| !is_sound(outlook)) {
            Some(bag) => Err(WinTableError::Entry { bag }),
            None if by_bag.is_empty() => Err(WinTableError::Empty),
            None => Ok(Self::new(name, by_bag)),
        }
    }
}
