//! A game as its JSON file has it, with tiles and moves as text. A GCG is read into one too.

use serde::{Deserialize, Serialize};

use super::deal_settings::DealSettings;
use super::duplicate_sheet::DuplicateFile;
use super::event::Player;
use super::texts::Texts;
use crate::common::{Seat, split_labels};
use crate::crossword::Variant;
use crate::error::{Error, ErrorKind};
use crate::files::{self, Fault, Limit};
use crate::games::{Header, LeftoverCount};

/// Far more than any game has, and few enough to replay at once.
pub const MOST_EVENTS: usize = 5000;

pub const MOST_BYTES: usize = (Limit::Record as usize) << 20;

/// Each version only adds fields to the one before, so one reader serves all.
const VERSION: u32 = 3;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Sheet {
    /// A view of the game has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub version: Option<u32>,
    // The next seven fields are those of a `Header`. Serde's `flatten` would copy the whole file first.
    pub game: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tiles: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lexicon: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rules: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub layout: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub start: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub first: Option<Seat>,

    pub players: Vec<Player>,
    #[serde(skip_serializing_if = "Texts::is_empty")]
    pub labels: Texts,
    /// Where a file does not say, its events show it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub leftovers: Option<LeftoverCount>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub imported: bool,

    // The next four fields are the main `Line`.
    pub events: Vec<Row>,
    pub racks: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub kept: Vec<Seat>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub resigned: Option<Seat>,

    #[serde(skip_serializing_if = "Option::is_none")]
    pub dealer: Option<DealSettings>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub variations: Vec<Line>,
    /// A duplicate game has this, and no events.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub duplicate: Option<DuplicateFile>,
}

/// The main line, or a variation.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Line {
    /// The line that it branches from: 0 for the main one, or an earlier variation counted from 1.
    pub from: usize,
    /// How many of that line's own events come before it.
    pub after: usize,
    pub events: Vec<Row>,
    /// What each player holds at the end, as the command `rack` has it.
    pub racks: Vec<String>,
    /// The players whose rack there is only what they kept.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub kept: Vec<Seat>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub resigned: Option<Seat>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Row {
    pub player: Seat,
    /// As the command `rack` has it; empty if unknown.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub rack: String,
    /// Whether that rack is only what the player kept, and so follows an earlier rack's correction.
    #[serde(default, rename = "kept", skip_serializing_if = "std::ops::Not::not")]
    pub is_kept: bool,
    #[serde(rename = "deed")]
    pub kind: RowKind,
    pub score: i32,
    /// What the rules make of it, where that is not `score`. A reader works it out again.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub computed: Option<i32>,
    pub total: i32,
    #[serde(default, skip_serializing_if = "Texts::is_empty")]
    pub notes: Texts,
    /// The tiles that a play put down, as in `E3 JAVE(MI)N`, where the board no longer shows that.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub placed: Option<String>,
    /// A rack that was given, and that does not fit since a correction.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub set_aside: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub waiting: Option<Waiting>,
}

/// What a row keeps while it cannot stand, and scores nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Waiting {
    /// A reader works it out again.
    pub reason: String,
    /// What it scored when it last stood.
    pub score: i32,
    /// Whether that is the sheet's own figure, which will stand again.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub recorded: bool,
    /// What the sheet's total was out by.
    pub slip: i32,
}

/// The kind of an event, by its name in the file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RowKind {
    Move(String),
    LostTurn,
    Withdrawn,
    Bonus,
    /// These tiles count for the player or against them, as the sign of the score says.
    Leftover(String),
    Time,
}

impl RowKind {
    /// Whether it is the same, or an exchange whose tiles were not yet named.
    fn is_within(&self, later: &Self) -> bool {
        let (Self::Move(old), Self::Move(new)) = (self, later) else { return self == later };
        old == new
            || new
                .strip_prefix("ex.")
                .is_some_and(|tiles| *old == format!("ex.{}", split_labels(tiles).count()))
    }
}

/// Whether a rack has only tiles that a `fuller` one has too.
fn is_part_of(rack: &str, fuller: &str) -> bool {
    let count = |rack, tile| split_labels(rack).filter(|&other| other == tile).count();
    split_labels(rack).all(|tile| count(rack, tile) <= count(fuller, tile))
}

impl Row {
    pub fn new(player: Seat, rack: String, kind: RowKind, score: i32, total: i32) -> Self {
        Self {
            player,
            rack,
            is_kept: false,
            kind,
            score,
            computed: None,
            total,
            notes: Texts::default(),
            placed: None,
            set_aside: None,
            waiting: None,
        }
    }

    pub fn is_move(&self) -> bool {
        matches!(self.kind, RowKind::Move(_) | RowKind::LostTurn)
    }
}

impl Sheet {
    pub fn of_header(
        Header { game, tiles, lexicon, rules, layout, seats, start, first }: Header,
    ) -> Self {
        let players = vec![Player::default(); seats.unwrap_or(0)];
        Self { game, tiles, lexicon, rules, layout, start, first, players, ..Self::default() }
    }

    pub fn header(&self) -> Header {
        Header {
            game: self.game.clone(),
            tiles: self.tiles.clone(),
            lexicon: self.lexicon.clone(),
            rules: self.rules.clone(),
            layout: self.layout.clone(),
            seats: Some(self.players.len()).filter(|&seats| seats > 2 && self.duplicate.is_none()),
            start: self.start.clone(),
            first: self.first,
        }
    }

    pub fn with_line(self, Line { events, racks, kept, resigned, .. }: Line) -> Self {
        Self { events, racks, kept, resigned, ..self }
    }

    pub fn main_line(&self) -> Line {
        let (events, racks, kept) = (self.events.clone(), self.racks.clone(), self.kept.clone());
        Line { from: 0, after: 0, events, racks, kept, resigned: self.resigned }
    }

    pub fn to_json(&self) -> String {
        let file = Self { version: Some(VERSION), ..self.clone() };
        let pretty = serde_json::to_string_pretty(&file).ok();
        // A GCG of very many short notes fits the limit only without the indents.
        let fitting = pretty.filter(|text| text.len() < MOST_BYTES);
        fitting.unwrap_or_else(|| serde_json::to_string(&file).unwrap_or_default()) + "\n"
    }

    pub fn from_json(text: &str) -> Result<Self, Error> {
        let mut sheet: Self = files::parse_json(text, VERSION).map_err(|fault| {
            let line = fault.line().map(crate::error::Place::Line);
            ErrorKind::BadPosition.of(fault).naming(line)
        })?;
        let lines = sheet.variations.iter().map(|line| line.events.len().max(1));
        ensure!(!sheet.game.is_empty(), BadPosition, "it names no game");
        if sheet.events.len() + lines.sum::<usize>() > MOST_EVENTS {
            return Err(too_many_events());
        }
        if sheet.version < Some(3) && sheet.duplicate.is_none() {
            sheet.rules = sheet.rules.take().or_else(|| sheet.former_rules());
            // These games now have another list by default, and a record that names none had this one.
            if ["crossplay", "wwf"].contains(&sheet.game.as_str()) {
                sheet.lexicon.get_or_insert("english".into());
            }
        }
        Ok(sheet)
    }

    /// The rules that its game had before version 3, if they have changed. An older record keeps those.
    pub fn former_rules(&self) -> Option<String> {
        Variant::former_rules(&self.game, self.tiles.as_deref())
    }

    /// Whether all that this game holds is in a `later` one too, which so may take its place.
    pub fn is_within(&self, later: &Self) -> bool {
        let is_kept = |(old, new): (&Row, &Row)| {
            let has_notes =
                old.notes.iter().all(|note| new.notes.iter().any(|other| other == note));
            let has_rack = old.is_kept || is_part_of(&old.rack, &new.rack);
            (old.player, old.score, old.total) == (new.player, new.score, new.total)
                && old.kind.is_within(&new.kind)
                && has_rack
                && has_notes
        };
        let is_named_alike = |((seat, old), new): ((Seat, &Player), &Player)| {
            *old == Player::of_seat(seat) || old.called() == new.called()
        };
        let players = Seat::all(Seat::MOST).zip(&self.players).zip(&later.players);
        let has_last_rack = |(seat, rack): (Seat, &String)| {
            let mut since = later.events.iter().skip(self.events.len());
            let next = since.find(|row| row.player == seat && row.is_move());
            let new = next.map(|row| &row.rack).or(later.racks.get(seat.index()));
            rack.is_empty()
                || self.kept.contains(&seat)
                || new.is_some_and(|new| is_part_of(rack, new))
        };
        let has_same_turns = match (&self.duplicate, &later.duplicate) {
            (Some(old), Some(new)) => old.is_within(new),
            (old, new) => old.is_none() && new.is_none(),
        };
        self.header() == later.header()
            && has_same_turns
            && (self.dealer, self.resigned.or(later.resigned)) == (later.dealer, later.resigned)
            && Seat::all(Seat::MOST).zip(&self.racks).all(has_last_rack)
            && players.into_iter().all(is_named_alike)
            && self.events.len() <= later.events.len()
            && self.events.iter().zip(&later.events).all(is_kept)
            && (self.labels.is_empty() || self.labels == later.labels)
            && self.variations.iter().all(|line| later.variations.contains(line))
    }
}

/// The last total that a player wrote down in some rows.
pub fn last_total(rows: &[Row], seat: Seat) -> i32 {
    rows.iter().rfind(|row| row.player == seat).map_or(0, |row| row.total)
}

pub fn too_many_events() -> Error {
    refusal!(BadPosition, "more than the limit of {MOST_EVENTS} events")
}

pub fn too_large() -> Error {
    let most = Limit::Record as usize;
    refusal!(BadOption, "the game would be larger than the limit of {most} MB")
}
