//! Crossword positions as text: `BOARD RACK/RACK SCORE/SCORE SCORELESS [opcode value;]…`.
//! There is a rack and a score for each player, from the mover on.

use itertools::Itertools;

use crate::common::{MAX_POINTS, Seat, Square};
use std::str::FromStr;

use crate::common::opcodes::{self, Opcodes};
use crate::crossword::board::Board;
use crate::crossword::position::{Position, rack_name, share_out};
use crate::crossword::rack::Rack;
use crate::crossword::rules::{MOST_SCORELESS, Rules};
use crate::crossword::square::Lane;
use crate::crossword::state::{BySeat, State};
use crate::error::{Error, ErrorKind, Place, counted, quoted};
use crate::files::split_word;

pub const FIELDS: [&str; 4] = ["board", "racks", "scores", "count of scoreless turns"];

/// A fault in the tiles of some part of a position.
fn in_part(error: Error, part: String) -> Error {
    error.of_kind(ErrorKind::BadPosition).at(Place::Part(part))
}

/// A CGP split into its parts. Its opcodes choose the rules, which the rest needs to be read.
pub struct Cgp<'a> {
    fields: [&'a str; 4],
    pub opcodes: Opcodes<'a>,
}

impl<'a> Cgp<'a> {
    pub fn split(text: &'a str) -> Result<Self, Error> {
        let mut fields = FIELDS;
        let mut rest = text;
        for field in &mut fields {
            let (found, later) = split_word(rest);
            ensure!(!found.is_empty(), BadPosition, "the CGP ends before its {field}");
            (*field, rest) = (found.trim_end_matches(';'), later);
        }
        Ok(Self { fields, opcodes: opcodes::after(rest, 0)? })
    }

    /// Only opcodes, for a new game.
    pub fn of_opcodes(opcodes: Opcodes<'a>) -> Self {
        Self { fields: [""; 4], opcodes }
    }

    /// How many rows its board has.
    pub fn rows(&self) -> usize {
        self.fields[0].split('/').count()
    }

    /// How many players it has racks for.
    pub fn seats(&self) -> Result<usize, Error> {
        let racks = quoted(self.fields[1]);
        match self.fields[1].split('/').count() {
            1 => Err(refusal!(BadPosition, "the racks {racks} need a / between them")),
            seats @ ..=Seat::MOST => Ok(seats),
            seats => Err(refusal!(
                BadPosition,
                "the racks {racks} are for {seats} players, and {} is the most",
                Seat::MOST
            )),
        }
    }

    pub fn opcode(&self, name: &str) -> Option<&'a str> {
        opcodes::find(&self.opcodes, name)
    }

    /// An opcode's value as a number in a range.
    pub fn number(&self, name: &str, least: u32, most: u32) -> Result<Option<u32>, Error> {
        let read = |text: &str| {
            let number = text.parse().ok().filter(|number| (least..=most).contains(number));
            let text = quoted(text);
            number.ok_or_else(|| {
                refusal!(BadPosition, "{name} is {text}, not a number from {least} to {most}")
            })
        };
        self.opcode(name).map(read).transpose()
    }

    pub fn position(&self, rules: &Rules) -> Result<Position, Error> {
        let [board, racks, scores, scoreless] = self.fields;
        let board = read_board(board, rules)?;
        let racks = read_racks(racks, rules)?;
        let scores = read_scores(scores, rules.seats)?;
        let scoreless = scoreless.parse::<u16>().map_err(|_| {
            refusal!(
                BadPosition,
                "the count of scoreless turns {} is not a number from 0 up",
                quoted(scoreless)
            )
        })?;
        let turns_left = self.number("turns", 0, rules.seats as u32)?.map(|turns| turns as u8);
        let scoreless = u32::from(scoreless);
        let passes =
            self.number("passes", 0, MOST_SCORELESS)?.filter(|_| rules.pass_limit.is_some());
        let passes = passes.unwrap_or(assumed_passes(scoreless, rules));
        let read = |text| {
            let problem = || format!("exchanges is {}, not a count for each player", quoted(text));
            by_seat(text, rules.seats).ok_or_else(|| ErrorKind::BadPosition.because(problem()))
        };
        let exchanges = self.opcode("exchanges").map(read).transpose()?;
        let exchanges = exchanges.filter(|_| rules.exchange_limit.is_some()).unwrap_or_default();
        let state = State { scores, scoreless, passes, exchanges, turns_left, ..State::new(rules) };
        let mut position = Position { board, state };
        position.set_racks(&racks, rules)?;
        let known = &racks[..if self.opcode("oru").is_some() { 1 } else { racks.len() }];
        match self.opcode("held") {
            Some(text) => {
                read_held(text, &mut position.state, rules)?;
                position.know_racks(known, rules)?;
            }
            None if known.len() < racks.len() => position.set_racks(known, rules)?,
            None => {}
        }
        Ok(position)
    }
}

/// A number for each of the seats, if the text has just that.
fn by_seat<T: FromStr + Default>(text: &str, seats: usize) -> Option<BySeat<T>> {
    let (mut numbers, mut parts) = (BySeat::default(), text.split('/'));
    for number in &mut numbers[..seats] {
        *number = parts.next()?.parse().ok()?;
    }
    parts.next().is_none().then_some(numbers)
}

fn read_scores(text: &str, seats: usize) -> Result<BySeat<i32>, Error> {
    let are_sound =
        |scores: &BySeat<i32>| scores.iter().all(|n| (-MAX_POINTS..=MAX_POINTS).contains(n));
    by_seat(text, seats).filter(are_sound).ok_or_else(|| {
        let (count, example) =
            (["two", "three", "four"][seats - 2], ["120", "95", "88", "0"][..seats].join("/"));
        refusal!(
            BadPosition,
            "the scores {} are not {count} numbers, as in {example}",
            quoted(text)
        )
    })
}

/// Shares out the tiles that are on the racks as the opcode `held` says.
fn read_held(text: &str, state: &mut State, rules: &Rules) -> Result<(), Error> {
    let total: u8 = state.held.iter().sum();
    let are_sound = |held: &BySeat<u8>| {
        held.iter().all(|&count| usize::from(count) <= rules.rack)
            && held.iter().sum::<u8>() == total
    };
    state.held = by_seat(text, rules.seats).filter(are_sound).ok_or_else(|| {
        refusal!(
            BadPosition,
            "held is {}, not the size of each rack, which add up to {total}",
            quoted(text)
        )
    })?;
    state.over = state.has_ended(rules);
    Ok(())
}

/// The passes in a row where a CGP does not say. In a game that only passes end, its count of
/// scoreless turns is taken for them, but not for so many that the game would be over.
fn assumed_passes(scoreless: u32, rules: &Rules) -> u32 {
    let limit = rules.pass_limit.filter(|_| rules.scoreless_limit == MOST_SCORELESS);
    limit.map_or(0, |limit| scoreless.min(limit - 1))
}

/// The mover's rack, and after a `/` each any of the next players'.
pub fn read_racks(text: &str, rules: &Rules) -> Result<Vec<Rack>, Error> {
    let count = text.split('/').count();
    if count > rules.seats {
        let (text, players) = (quoted(text), counted(rules.seats, "player"));
        bail!(BadPosition, "{text} is {count} racks, but the game has {players}");
    }
    let read = |(place, text): (usize, &str)| {
        let rack = rules.tiles.read_rack(text.trim(), rules.rack);
        rack.map_err(|error| in_part(error, format!("on {}", rack_name(place, rules))))
    };
    text.split('/').enumerate().map(read).collect()
}

fn read_board(text: &str, rules: &Rules) -> Result<Board, Error> {
    let (rows, columns) = rules.layout.shape();
    let given = text.split('/').count();
    if given != rows {
        bail!(BadPosition, "the board has {}, but this game's has {rows}", counted(given, "row"));
    }
    let mut board = Board::new(rules);
    for (row, mut text) in rules.tiles.alphabet.respell(text).split('/').enumerate() {
        let number = row + 1;
        let mut column = 0usize;
        while !text.is_empty() {
            let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
            if rest.len() < text.len() {
                let gap = text[..text.len() - rest.len()].parse().unwrap_or(usize::MAX);
                (column, text) = (column.saturating_add(gap), rest);
                continue;
            }
            let read = rules.tiles.read_played(text);
            let (tile, rest) = read.map_err(|error| in_part(error, format!("in row {number}")))?;
            if column < columns {
                board.set(Lane::row(row), column, Some(tile));
            }
            (column, text) = (column.saturating_add(1), rest);
        }
        if column != columns {
            bail!(
                BadPosition,
                "row {number} has {}, but needs {columns}",
                counted(column, "square")
            );
        }
    }
    Ok(board)
}

/// A board of so many rows and columns, from the label of any tile on each square.
pub fn write_board<L: ToString>(
    (rows, columns): (usize, usize),
    label: impl Fn(Square) -> Option<L>,
) -> String {
    let write_row = |row: usize| {
        let labels = Vec::from_iter((0..columns).map(|column| label(Square { row, column })));
        let runs = labels.chunk_by(|a, b| a.is_none() && b.is_none());
        runs.map(|run| run[0].as_ref().map_or_else(|| run.len().to_string(), L::to_string)).join("")
    };
    (0..rows).map(write_row).join("/")
}

/// The four fields, and `turns`, `passes`, `exchanges` and `held` if they apply.
pub fn write(Position { board, state }: &Position, rules: &Rules) -> String {
    let tile = |Square { row, column }| board.get(Lane::row(row), column);
    let board = write_board(board.shape(), |at| Some(rules.tiles.named(&[tile(at)?])));
    // The one rack of a duplicate game is written as that of a game for two.
    let seats: Vec<usize> = state.round().chain(state.seats()..2).collect();
    let each = |write: &dyn Fn(usize) -> String| seats.iter().map(|&seat| write(seat)).join("/");
    let racks = each(&|seat| rules.tiles.write(&state.racks[seat]));
    let scores = each(&|seat| state.scores[seat].to_string());
    let mut text = format!("{board} {racks} {scores} {}", state.scoreless);
    if let Some(turns) = state.turns_left {
        text += &format!(" turns {turns};");
    }
    if state.passes != assumed_passes(state.scoreless, rules) {
        text += &format!(" passes {};", state.passes);
    }
    if state.exchanges != [0; Seat::MOST] {
        text += &format!(" exchanges {};", each(&|seat| state.exchanges[seat].to_string()));
    }
    let (known, held): (Vec<usize>, Vec<usize>) =
        state.round().map(|seat| (state.racks[seat].len(), state.held(seat))).unzip();
    if share_out(held.iter().sum(), &known, rules.rack) != held {
        text += &format!(" held {};", each(&|seat| state.held(seat).to_string()));
    }
    text
}
