//! What makes one crossword game differ from another, and the file that says so.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::layout::{Layout, LayoutError, Premium};
use super::tile_table::{MAX_TILES, TileTable, TilesError};
use super::{Lane, MAX_RACK, Square, TileSet};
use crate::common::Seat;
use crate::files::{self, Fault, FormatError, OutOfRange, within};

const VERSION: u32 = 3;
/// So many scoreless turns end any game, so that none goes on for ever.
pub const MOST_SCORELESS: u32 = 100;
/// Keeps equities, which count hundredths of a point, within 32 bits.
const MAX_SCORE: i64 = 1_000_000;

/// Why some rules cannot be played by.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RulesError {
    #[error(transparent)]
    Format(#[from] FormatError),
    #[error(transparent)]
    Range(#[from] OutOfRange),
    #[error(transparent)]
    Tiles(#[from] TilesError),
    #[error(transparent)]
    Layout(#[from] LayoutError),
    #[error("these premiums and values let one play score over {MAX_SCORE}")]
    ScoresTooHigh,
}

impl Fault for RulesError {
    fn line(&self) -> Option<usize> {
        match self {
            Self::Format(error) => error.line(),
            Self::Tiles(error) => error.line(),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ending {
    /// The game ends when a player goes out, and tiles left over count against their holder.
    Out,
    /// Once the bag is empty, each player has one more turn.
    LastTurns,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    /// How many play. No rules file says: it is chosen for each game.
    pub seats: usize,
    pub rack: usize,
    pub bingo: i32,
    pub exchange_needs: usize,
    /// How often each player may exchange.
    pub exchange_limit: Option<u8>,
    /// Whether an exchange is a scoreless turn. If not, it starts their count again.
    pub exchange_is_scoreless: bool,
    pub scoreless_limit: u32,
    /// Whether scoreless turns end the game even while it stands at 0 to 0.
    pub scoreless_at_zero: bool,
    /// This many passes in a row end the game. An exchange starts the count again.
    pub pass_limit: Option<u32>,
    pub ending: Ending,
    /// The board's longer side.
    pub size: usize,
    pub layout: Layout,
    pub tiles: TileSet,
}

/// The order of the tiles matters, so they are read with their places and written as a set.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct RulesFile<Tiles> {
    version: u32,
    rack: u32,
    bingo: u32,
    exchange_needs: u32,
    exchange_limit: Option<u32>,
    exchange_is_scoreless: Option<bool>,
    scoreless_limit: u32,
    scoreless_at_zero: Option<bool>,
    pass_limit: Option<u32>,
    ending: Ending,
    layout: Vec<String>,
    tiles: Tiles,
}

impl Rules {
    pub fn parse(text: &str) -> Result<Self, RulesError> {
        let file: RulesFile<TileTable> = files::parse_versioned(text, VERSION)?;
        let layout = Layout::of_rows(&file.layout)?;
        let exchange_is_scoreless = file.exchange_is_scoreless.unwrap_or(true);
        // Exchanges that end no game must still run out.
        let exchange_limit =
            file.exchange_limit.or((!exchange_is_scoreless).then_some(MOST_SCORELESS));
        let exchange_limit =
            exchange_limit.map(|limit| within("exchange_limit", limit, 0..=MOST_SCORELESS));
        let rules = Self {
            seats: 2,
            rack: within("rack", file.rack, 2..=MAX_RACK as u32)? as usize,
            bingo: within("bingo", file.bingo, 0..=10_000)? as i32,
            exchange_needs: file.exchange_needs as usize,
            exchange_limit: exchange_limit.transpose()?.map(|limit| limit as u8),
            exchange_is_scoreless,
            scoreless_limit: within("scoreless_limit", file.scoreless_limit, 1..=MOST_SCORELESS)?,
            scoreless_at_zero: file.scoreless_at_zero.unwrap_or(true),
            pass_limit: file
                .pass_limit
                .map(|passes| within("pass_limit", passes, 1..=MOST_SCORELESS))
                .transpose()?,
            ending: file.ending,
            size: layout.longer_side(),
            layout,
            tiles: TileSet::from_table(file.tiles)?,
        };
        rules.checked()
    }

    /// The text that `parse` reads as these rules, for two players.
    pub fn to_toml(&self) -> String {
        let file = RulesFile {
            version: VERSION,
            rack: self.rack as u32,
            bingo: self.bingo as u32,
            exchange_needs: self.exchange_needs as u32,
            exchange_limit: self.exchange_limit.map(u32::from),
            exchange_is_scoreless: (!self.exchange_is_scoreless).then_some(false),
            scoreless_limit: self.scoreless_limit,
            scoreless_at_zero: (!self.scoreless_at_zero).then_some(false),
            pass_limit: self.pass_limit,
            ending: self.ending,
            layout: self.layout.rows().collect(),
            tiles: &self.tiles,
        };
        toml::to_string(&file).expect("TOML holds numbers, lists and tables")
    }

    /// These rules with another game's tiles.
    pub fn with_tiles(&self, tiles: &TileSet) -> Result<Self, RulesError> {
        Self { tiles: tiles.clone(), ..self.clone() }.checked()
    }

    /// These rules with the exchanges and the endings of Scrabble in a language, as wolges has them.
    pub fn played_in(self, language: &str) -> Self {
        let by_passes = Self { pass_limit: Some(4), ..self.clone() };
        match language {
            "german" => Self { scoreless_limit: MOST_SCORELESS, ..by_passes },
            "polish" => Self { exchange_limit: Some(3), exchange_is_scoreless: false, ..by_passes },
            "spanish" => Self {
                exchange_needs: 1,
                scoreless_limit: 12,
                scoreless_at_zero: false,
                ..by_passes
            },
            _ => self,
        }
    }

    /// These rules with no ending by stalling but this many scoreless turns in a row.
    pub fn with_scoreless_limit(self, scoreless_limit: u32) -> Self {
        Self {
            scoreless_limit,
            scoreless_at_zero: true,
            exchange_is_scoreless: true,
            pass_limit: None,
            ..self
        }
    }

    /// These rules for so many players. A limit on scoreless turns or on passes stays the same
    /// number of rounds of the table.
    pub fn with_seats(&self, seats: usize) -> Result<Self, RulesError> {
        within(
            "the number of players",
            seats.try_into().unwrap_or(u32::MAX),
            2..=Seat::MOST as u32,
        )?;
        let scaled = |turns: u32| match turns {
            MOST_SCORELESS => turns,
            _ => (turns * seats as u32).div_ceil(self.seats as u32).min(MOST_SCORELESS),
        };
        let (scoreless_limit, pass_limit) =
            (scaled(self.scoreless_limit), self.pass_limit.map(scaled));
        Self { seats, scoreless_limit, pass_limit, ..self.clone() }.checked()
    }

    /// These rules on another board.
    pub fn with_layout(&self, layout: Layout) -> Result<Self, RulesError> {
        Self { size: layout.longer_side(), layout, ..self.clone() }.checked()
    }

    fn checked(self) -> Result<Self, RulesError> {
        let tiles = self.tiles.all.len() as u32;
        within("the number of tiles", tiles, (self.seats * self.rack) as u32 + 1..=MAX_TILES)?;
        if self.score_ceiling() > MAX_SCORE {
            return Err(RulesError::ScoresTooHigh);
        }
        Ok(self)
    }

    #[inline]
    pub fn premium(&self, square: Square) -> Premium {
        self.layout.premium(square)
    }

    /// The square that the first play covers.
    pub fn centre(&self) -> Square {
        let (rows, columns) = self.layout.shape();
        Square { row: rows / 2, column: columns / 2 }
    }

    /// Whether a bag is down to about the last two rounds of draws.
    pub fn is_late(&self, bag: usize) -> bool {
        bag <= 2 * (self.rack + 1)
    }

    /// A score that no play reaches, even were each of its tiles the dearest on the rack.
    pub fn score_ceiling(&self) -> i64 {
        let largest = |numbers: &mut dyn Iterator<Item = i64>, count: usize| {
            numbers.sorted_unstable().rev().take(count)
        };
        let values = || self.tiles.all.tiles().map(|tile| i64::from(self.tiles.value(tile)));
        let word = largest(&mut values(), self.size).sum::<i64>();
        let dearest = values().max().unwrap_or(0);
        let in_lane = |lane: Lane| {
            let best = |part: &dyn Fn(i64, i64) -> i64| {
                let premiums = (0..self.size).map(|place| self.premium(lane.square(place)));
                largest(&mut premiums.map(|p| part(p.letter.into(), p.word.into())), self.rack)
            };
            let extra: i64 = best(&|letter, _| (letter - 1) * dearest).sum();
            let crosses: i64 = best(&|letter, factor| (word + letter * dearest) * factor).sum();
            let main = best(&|_, factor| factor).fold((word + extra).max(1), i64::saturating_mul);
            main.saturating_add(crosses + i64::from(self.bingo))
        };
        Lane::all(self.size).map(in_lane).max().unwrap_or(0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::crossword::setup::Variant;
    use crate::files::DataPath;

    #[test]
    fn all_rules_that_ship_read_back_as_they_were() {
        for (game, tiles) in Variant::all_shipped(&DataPath::default()) {
            let rules = tiles.unwrap_or(game).rules;
            assert_eq!(Rules::parse(&rules.to_toml()).unwrap(), *rules);
        }
    }
}
