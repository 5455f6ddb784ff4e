//! Moves as text: `8D.DJINN`, `ex.ABC`, `pass`.

pub mod cgp;

use super::board::Board;
use super::moves::{Action, Play};
use super::rules::Rules;
use super::square::Lane;
use crate::common::{Move, Tiles};
use crate::error::{Error, ErrorKind, quoted};

/// A move in a list of moves, with all that may be added to it there.
pub struct ListedMove {
    /// There is none in `rack.TILES`.
    pub action: Option<Move>,
    /// The mover's rack before it.
    pub rack: Option<Tiles>,
    /// Whether it was challenged off.
    pub is_withdrawn: bool,
    /// Points for a failed challenge of it.
    pub bonus: i32,
    /// Whether the challenger lost a turn.
    pub cost_a_turn: bool,
}

/// A move as a scoresheet has it, with the letters that a play goes through.
#[inline]
pub fn written(action: &Action, board: &Board, rules: &Rules) -> Move {
    match action {
        Action::Pass => Move::Pass,
        Action::Exchange(tiles) => Move::Exchange(rules.tiles.named(tiles)),
        Action::Play(play) => {
            let (lane, (places, tiles)) = (play.lane, board.main_word(play));
            let word = Tiles::first_of(&tiles[places.start..], places.len(), &rules.tiles.alphabet);
            Move::Play { start: lane.square(places.start), direction: lane.direction(), word }
        }
    }
}

/// Reads a move with nothing added to it. The referee says whether it fits a board.
pub fn read_move(text: &str, rules: &Rules) -> Result<Move, Error> {
    match read_listed(text, rules)? {
        ListedMove { is_withdrawn: true, .. } => {
            Err(refusal!(BadMove, "a record has a play that was challenged off as two events"))
        }
        ListedMove { action: Some(action), rack: None, bonus: 0, cost_a_turn: false, .. } => {
            Ok(action)
        }
        _ => Err(refusal!(BadMove, "a record has no rack or challenge inside a move")),
    }
}

pub fn read_listed(text: &str, rules: &Rules) -> Result<ListedMove, Error> {
    let fields: Vec<&str> = text.split('.').collect();
    let is = |field: &str, word: &str| field.eq_ignore_ascii_case(word);
    let (action, extras) = match fields[..] {
        [first, _] if is(first, "rack") => (None, &fields[1..]),
        [first, ref rest @ ..] if is(first, "pass") => (Some(Move::Pass), rest),
        [first, tiles, ref rest @ ..] if is(first, "ex") => {
            (Some(read_exchange(tiles, rules)?), rest)
        }
        [first, at, word, ref rest @ ..] if is(first, "phony") => {
            (Some(read_play(at, word, rules)?), rest)
        }
        [at, word, ref rest @ ..] => (Some(read_play(at, word, rules)?), rest),
        _ => bail!(BadMove, "a move is written like 8D.WORD, D8.WORD, ex.ABC or pass"),
    };
    let is_withdrawn = is(fields[0], "phony");
    let may_be_challenged = matches!(action, Some(Move::Play { .. })) && !is_withdrawn;
    if extras.len() > if may_be_challenged { 3 } else { 1 } {
        bail!(BadMove, "it has too many fields; write out the letters that it plays through");
    }
    let extra = |index: usize| extras.get(index).copied().filter(|field| !field.is_empty());
    let number = |index: usize, name: &str, most: u16| match extra(index).map(str::parse::<u16>) {
        None => Ok(0),
        Some(Ok(number)) if number <= most => Ok(i32::from(number)),
        Some(_) => Err(refusal!(BadMove, "its {name} field is not a number from 0 to {most}")),
    };
    let rack = extra(0).or(action.is_none().then_some(""));
    let rack = rack.map(|rack| rules.tiles.read_rack(rack, rules.rack)).transpose()?;
    Ok(ListedMove {
        action,
        rack: rack.map(|rack| rules.tiles.named(&rack)),
        is_withdrawn,
        bonus: number(1, "challenge points", 1000)?,
        cost_a_turn: number(2, "lost turn", 1)? == 1,
    })
}

/// Reads the tiles of an exchange, or their number.
pub fn read_exchange(text: &str, rules: &Rules) -> Result<Move, Error> {
    match text.parse() {
        Ok(count) => Ok(Move::HiddenExchange(count)),
        Err(_) => Ok(Move::Exchange(rules.tiles.named(&rules.tiles.read_rack(text, rules.rack)?))),
    }
}

/// The lane of a play, and the place in it where the play starts.
pub fn read_square(at: &str, rules: &Rules) -> Result<(Lane, usize), Error> {
    let (rows, columns) = rules.layout.shape();
    let problem = || format!("{} is not a square of this {rows}×{columns} board", quoted(at));
    let found = Lane::read_coordinates(at, rules.size);
    let found = found.filter(|(lane, place)| rules.layout.contains(lane.square(*place)));
    found.ok_or_else(|| ErrorKind::BadMove.because(problem()))
}

fn read_play(at: &str, word: &str, rules: &Rules) -> Result<Move, Error> {
    let spelt = rules.tiles.alphabet.respell(word);
    let mut word = &*spelt;
    let (lane, start) = read_square(at, rules)?;
    let mut tiles = Vec::new();
    // One tile too many is enough for the referee to refuse the play.
    while !word.is_empty() && tiles.len() <= rules.size {
        let (tile, rest) = rules.tiles.read_played(word)?;
        tiles.push(tile);
        word = rest;
    }
    let word = rules.tiles.named(&tiles);
    Ok(Move::Play { start: lane.square(start), direction: lane.direction(), word })
}

/// A single tile is written across, unless it only makes a word down.
pub fn canonical(play: Play, board: &Board) -> Play {
    if play.tiles().len() > 1 {
        return play;
    }
    let square = play.lane.square(play.first());
    match board.extent(Lane::row(square.row), square.column).len() {
        1 => Play::new(Lane::column(square.column), square.row, play.tiles()),
        _ => Play::new(Lane::row(square.row), square.column, play.tiles()),
    }
}
