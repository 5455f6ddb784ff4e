//! A game as Woogles and Macondo keep it in JSON, a `GameHistory`. It says what a GCG says.

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;

use crate::common::{Direction, Seat, Square};
use crate::error::{Error, Place};
use crate::record::event::Player;
use crate::record::sheet::{MOST_EVENTS, Row, RowKind, Sheet, too_many_events};

/// The kinds of event, in the order of their numbers.
const KINDS: [&str; 10] = [
    "TILE_PLACEMENT_MOVE",
    "PHONY_TILES_RETURNED",
    "PASS",
    "CHALLENGE_BONUS",
    "EXCHANGE",
    "END_RACK_PTS",
    "TIME_PENALTY",
    "END_RACK_PENALTY",
    "UNSUCCESSFUL_CHALLENGE_TURN_LOSS",
    "CHALLENGE",
];

/// Its fields are named in either of two styles, and one that is 0 or empty may be left out.
#[derive(Default, Deserialize)]
#[serde(default)]
struct History {
    /// The site's own answer has the game inside it.
    history: Option<Box<History>>,
    events: Vec<Event>,
    players: Vec<Person>,
    lexicon: String,
    title: String,
    description: String,
    variant: String,
    #[serde(alias = "boardLayout")]
    board_layout: String,
    #[serde(alias = "letterDistribution")]
    letter_distribution: String,
    #[serde(alias = "lastKnownRacks")]
    last_known_racks: Vec<String>,
    #[serde(alias = "startingCgp")]
    starting_cgp: String,
    /// Only a `GameDocument` has it, whose tiles are numbers.
    bag: Option<IgnoredAny>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Person {
    nickname: String,
    #[serde(alias = "realName")]
    real_name: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Event {
    /// This and the direction are each a name or a number.
    r#type: Value,
    direction: Value,
    nickname: String,
    #[serde(alias = "playerIndex")]
    player_index: usize,
    rack: String,
    row: u8,
    column: u8,
    position: String,
    #[serde(alias = "playedTiles")]
    played_tiles: String,
    exchanged: String,
    score: i32,
    bonus: i32,
    #[serde(alias = "endRackPoints")]
    end_rack_points: i32,
    #[serde(alias = "lostScore")]
    lost_score: i32,
    cumulative: i32,
    note: String,
}

/// Whether some text is such a game, and not one of our own, which names its `game`.
pub fn is_history(text: &str) -> bool {
    #[derive(Deserialize)]
    struct Keys {
        game: Option<IgnoredAny>,
        events: Option<IgnoredAny>,
        history: Option<IgnoredAny>,
    }
    serde_json::from_str(text)
        .is_ok_and(|keys: Keys| keys.game.is_none() && keys.events.or(keys.history).is_some())
        && !text.contains("\"deed\":")
}

impl Event {
    /// There is no row for a challenge itself, only for its outcome.
    fn row(self, player: Seat) -> Result<Option<Row>, Error> {
        let number = match &self.r#type {
            Value::Null => Some(0),
            Value::String(name) => KINDS.iter().position(|kind| kind == name),
            other => other.as_u64().map(|number| number as usize),
        };
        let is_down = self.direction == 1 || self.direction == "VERTICAL";
        let start = Square { row: self.row.into(), column: self.column.into() }.start(if is_down {
            Direction::Down
        } else {
            Direction::Across
        });
        let square = if self.position.is_empty() { start } else { self.position };
        let (mut rack, lost) = (self.rack, self.lost_score.saturating_neg());
        let (kind, score) = match number {
            Some(0) => (RowKind::Move(format!("{square} {}", self.played_tiles)), self.score),
            Some(1) => (RowKind::Withdrawn, lost),
            Some(2) => (RowKind::Move("pass".into()), 0),
            Some(3) => (RowKind::Bonus, self.bonus),
            Some(4) => (RowKind::Move(format!("ex.{}", self.exchanged)), 0),
            Some(5) => (RowKind::Leftover(std::mem::take(&mut rack)), self.end_rack_points),
            Some(6) => (RowKind::Time, lost),
            Some(7) => (RowKind::Leftover(rack.clone()), lost),
            Some(8) => (RowKind::LostTurn, 0),
            Some(9) => return Ok(None),
            _ => bail!(BadPosition, "its type {} is unknown", self.r#type),
        };
        let mut row = Row::new(player, rack, kind, score, self.cumulative);
        if !self.note.trim().is_empty() {
            row.notes.push(self.note.trim());
        }
        Ok(Some(row))
    }
}

pub fn read(text: &str) -> Result<Sheet, Error> {
    let read = serde_json::from_str::<History>(text);
    let mut game = read.map_err(|error| {
        refusal!(BadPosition, "it is not a game as Woogles writes one: {error}")
    })?;
    game = game.history.take().map_or(game, |inner| *inner);
    if game.bag.is_some() || !game.starting_cgp.is_empty() {
        bail!(BadPosition, "only the history of a whole game from Woogles is read; give its GCG");
    }
    if game.events.len() > MOST_EVENTS {
        return Err(too_many_events());
    }
    game.players.resize_with(2, Person::default);
    game.last_known_racks.resize(2, String::new());
    let index = |event: &Event| {
        let is_named =
            |player: &Person| !event.nickname.is_empty() && player.nickname == event.nickname;
        game.players.iter().position(is_named).unwrap_or(event.player_index)
    };
    // Whoever moves first has the first seat.
    let first = game.events.first().map_or(0, index).min(1);
    let mut sheet = Sheet { imported: true, ..Sheet::default() };
    for (number, event) in (1..).zip(game.events) {
        let row = match index(&event) {
            index @ 0..2 => event.row(Seat::of(index ^ first)),
            index => Err(refusal!(BadPosition, "its player is {index}, not 0 or 1")),
        };
        sheet.events.extend(row.map_err(|error| error.at(Place::Event(number)))?);
    }
    let player = |Person { nickname, real_name }| Player { nickname, name: real_name };
    (sheet.players, sheet.racks) =
        (game.players.into_iter().map(player).collect(), game.last_known_racks);
    sheet.players.rotate_left(first);
    sheet.racks.rotate_left(first);
    sheet.lexicon = Some(game.lexicon).filter(|name| !name.is_empty());
    for (pragma, value) in [
        ("#title", game.title),
        ("#description", game.description),
        ("#game-type", game.variant),
        ("#board-layout", game.board_layout),
        ("#tile-distribution", game.letter_distribution),
    ] {
        if !value.is_empty() {
            sheet.labels.push(&format!("{pragma} {value}"));
        }
    }
    Ok(sheet)
}
