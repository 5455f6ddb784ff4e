//! Crossword positions as text: `BOARD RACK/RACK SCORE/SCORE SCORELESS [opcode value;]…`.

use crate::common::MAX_POINTS;
use crate::common::opcodes::{self, Opcodes};
use crate::crossword::board::Board;
use crate::crossword::position::Position;
use crate::crossword::rack::Rack;
use crate::crossword::rules::{MOST_SCORELESS, Rules};
use crate::crossword::square::Lane;
use crate::crossword::state::State;
use crate::error::{Error, ErrorKind, Place, counted, quoted};
use crate::files::split_word;

pub const FIELDS: [&str; 4] = ["board", "racks", "scores", "count of scoreless turns"];

fn refusal(problem: String) -> Error {
    ErrorKind::BadPosition.because(problem)
}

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
            if found.is_empty() {
                return Err(refusal(format!("the CGP ends before its {field}")));
            }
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

    pub fn opcode(&self, name: &str) -> Option<&'a str> {
        opcodes::find(&self.opcodes, name)
    }

    /// An opcode's value as a number in a range.
    pub fn number(&self, name: &str, least: u32, most: u32) -> Result<Option<u32>, Error> {
        let read = |text: &str| {
            let number = text.parse().ok().filter(|number| (least..=most).contains(number));
            let text = quoted(text);
            number.ok_or_else(|| {
                refusal(format!("{name} is {text}, not a number from {least} to {most}"))
            })
        };
        self.opcode(name).map(read).transpose()
    }

    pub fn position(&self, rules: &Rules) -> Result<Position, Error> {
        let [board, racks, scores, scoreless] = self.fields;
        let board = read_board(board, rules)?;
        if !racks.contains('/') {
            return Err(refusal(format!("the racks {} need a / between them", quoted(racks))));
        }
        let (mine, theirs) = read_racks(racks, rules)?;
        let points = |text: &str| {
            text.parse::<i32>().ok().filter(|n| (-MAX_POINTS..=MAX_POINTS).contains(n))
        };
        let scores = (scores.split_once('/'))
            .and_then(|(mine, theirs)| Some([points(mine)?, points(theirs)?, 0, 0]))
            .ok_or_else(|| {
                refusal(format!("the scores {} are not two numbers, as in 120/95", quoted(scores)))
            })?;
        let scoreless = scoreless.parse::<u16>().map_err(|_| {
            refusal(format!(
                "the count of scoreless turns {} is not a number from 0 up",
                quoted(scoreless)
            ))
        })?;
        let turns_left = self.number("turns", 0, rules.seats as u32)?.map(|turns| turns as u8);
        let scoreless = u32::from(scoreless);
        let passes =
            self.number("passes", 0, MOST_SCORELESS)?.filter(|_| rules.pass_limit.is_some());
        let passes = passes.unwrap_or(assumed_passes(scoreless, rules));
        let state = State { scores, scoreless, passes, turns_left, ..State::new(rules) };
        let mut position = Position { board, state };
        position.set_racks(&[mine, theirs], rules)?;
        if self.opcode("oru").is_some() {
            position.set_racks(&[mine], rules)?;
        }
        Ok(position)
    }
}

/// The passes in a row where a CGP does not say. In a game that only passes end, its count of
/// scoreless turns is taken for them, but not for so many that the game would be over.
fn assumed_passes(scoreless: u32, rules: &Rules) -> u32 {
    let limit = rules.pass_limit.filter(|_| rules.scoreless_limit == MOST_SCORELESS);
    limit.map_or(0, |limit| scoreless.min(limit - 1))
}

/// `MINE` or `MINE/THEIRS`.
pub fn read_racks(text: &str, rules: &Rules) -> Result<(Rack, Rack), Error> {
    let (mine, theirs) = text.split_once('/').unwrap_or((text, ""));
    let read = |text: &str, whose: &str| {
        let rack = rules.tiles.read_rack(text.trim(), rules.rack);
        rack.map_err(|error| in_part(error, format!("on the {whose} rack")))
    };
    Ok((read(mine, "mover's")?, read(theirs, "opponent's")?))
}

fn read_board(text: &str, rules: &Rules) -> Result<Board, Error> {
    let size = rules.size;
    let rows = text.split('/').count();
    if rows != size {
        return Err(refusal(format!(
            "the board has {}, but this game's has {size}",
            counted(rows, "row")
        )));
    }
    let mut board = Board::new(size);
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
            if column < size {
                board.set(Lane::row(row), column, Some(tile));
            }
            (column, text) = (column.saturating_add(1), rest);
        }
        if column != size {
            return Err(refusal(format!(
                "row {number} has {}, but needs {size}",
                counted(column, "square")
            )));
        }
    }
    Ok(board)
}

/// The four fields, and `turns` and `passes` if they apply.
pub fn write(Position { board, state }: &Position, rules: &Rules) -> String {
    let write_row = |row: usize| {
        let squares: Vec<_> = (0..rules.size).map(|at| board.get(Lane::row(row), at)).collect();
        let runs = squares.chunk_by(|a, b| a.is_none() && b.is_none());
        let write_run = |run: &[_]| match run[0] {
            Some(tile) => rules.tiles.write(&[tile]),
            None => run.len().to_string(),
        };
        runs.map(write_run).collect::<String>()
    };
    let rows: Vec<String> = (0..rules.size).map(write_row).collect();
    let seats = [state.mover, state.waiter()];
    let racks = seats.map(|player| rules.tiles.write(&state.racks[player])).join("/");
    let scores = seats.map(|player| state.scores[player].to_string()).join("/");
    let turns = state.turns_left.map(|turns| format!(" turns {turns};")).unwrap_or_default();
    let passes =
        Some(state.passes).filter(|&passes| passes != assumed_passes(state.scoreless, rules));
    let passes = passes.map(|passes| format!(" passes {passes};")).unwrap_or_default();
    format!("{} {racks} {scores} {}{turns}{passes}", rows.join("/"), state.scoreless)
}
