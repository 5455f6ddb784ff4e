//! Moves as text: `8D.DJINN`, `ex.ABC`, `pass`.

pub mod cgp;
pub mod shorthand;

use smallvec::SmallVec;

use super::{Action, Board, Lane, Play, Rack, Rules, Tile};
use crate::common::Move;
use crate::error::quoted;

/// A turn as it is written in a list of moves, which may say less or more than a [`Action`].
pub struct Turn {
    pub act: Act,
    /// The mover's rack before the turn, if it is given.
    pub rack: Option<Rack>,
    /// Points for a failed challenge of this play.
    pub bonus: i32,
    /// Whether the challenger lost a turn.
    pub turn_lost: bool,
}

pub enum Act {
    Known(Action),
    /// An exchange of so many tiles that were not seen.
    Swapped(usize),
    /// A play that was challenged off.
    Phony(Play),
}

/// A move as a scoresheet has it, with the letters that a play goes through.
pub fn written(action: &Action, board: &Board, rules: &Rules) -> Move {
    match action {
        Action::Pass => Move::Pass,
        Action::Exchange(tiles) => Move::Exchange(rules.tiles.named(tiles)),
        Action::Play(play) => {
            let lane = play.lane;
            let mut placed = play.tiles().iter().copied();
            let start = board.extent(lane, play.first()).start;
            let tile_at = |place| board.get(lane, place).or_else(|| placed.next());
            let word: SmallVec<[Tile; 32]> = (start..board.size()).map_while(tile_at).collect();
            let word = rules.tiles.named(&word);
            Move::Play { start: lane.square(start), direction: lane.direction(), word }
        }
    }
}

pub fn write(action: &Action, board: &Board, rules: &Rules) -> String {
    written(action, board, rules).to_string()
}

/// Reads a turn, and checks that a play is well placed.
pub fn read(text: &str, board: &Board, rules: &Rules) -> Result<Turn, String> {
    let fields: Vec<&str> = text.split('.').collect();
    let is = |field: &str, word: &str| field.eq_ignore_ascii_case(word);
    let play = |coordinates, word| read_play(coordinates, word, board, rules);
    let (act, extras) = match fields[..] {
        [first, ref rest @ ..] if is(first, "pass") => (Act::Known(Action::Pass), rest),
        [first, tiles, ref rest @ ..] if is(first, "ex") => (read_exchange(tiles, rules)?, rest),
        [first, at, word, ref rest @ ..] if is(first, "phony") => {
            (Act::Phony(play(at, word)?), rest)
        }
        [at, word, ref rest @ ..] => (Act::Known(Action::Play(play(at, word)?)), rest),
        _ => return Err("a move is written like 8D.WORD, D8.WORD, ex.ABC or pass".into()),
    };
    let most_extras = if matches!(act, Act::Known(Action::Play(_))) { 3 } else { 1 };
    if extras.len() > most_extras {
        return Err("it has too many fields; write out the letters that it plays through".into());
    }
    let extra = |index: usize| extras.get(index).copied().filter(|field| !field.is_empty());
    let number = |index: usize, name: &str, most: u16| match extra(index).map(str::parse::<u16>) {
        None => Ok(0),
        Some(Ok(number)) if number <= most => Ok(i32::from(number)),
        Some(_) => Err(format!("its {name} field is not a number from 0 to {most}")),
    };
    Ok(Turn {
        act,
        rack: extra(0).map(|rack| rules.tiles.read_rack(rack, rules.rack)).transpose()?,
        bonus: number(1, "challenge points", 1000)?,
        turn_lost: number(2, "lost turn", 1)? == 1,
    })
}

fn read_exchange(text: &str, rules: &Rules) -> Result<Act, String> {
    match text.parse::<usize>() {
        Ok(0) => Err("an exchange needs at least one tile".into()),
        Ok(count) => Ok(Act::Swapped(count)),
        Err(_) if text.is_empty() => read_exchange("0", rules),
        Err(_) => Ok(Act::Known(Action::Exchange(rules.tiles.read_rack(text, rules.rack)?))),
    }
}

/// Where a play starts, and along which lane.
pub fn read_square(at: &str, board: &Board) -> Result<(Lane, usize), String> {
    let size = board.size();
    Lane::read_coordinates(at, size)
        .ok_or_else(|| format!("{} is not a square of this {size}×{size} board", quoted(at)))
}

fn read_play(at: &str, mut word: &str, board: &Board, rules: &Rules) -> Result<Play, String> {
    let size = board.size();
    let (lane, start) = read_square(at, board)?;
    let mut end = start;
    let mut first = None;
    let mut placed = Vec::new();
    while !word.is_empty() {
        let (tile, rest) = rules.tiles.read_played(word)?;
        if end == size {
            return Err("it runs off the board".into());
        }
        match board.get(lane, end) {
            Some(held) if held.letter() == tile.letter() => {}
            Some(held) => {
                let [held, tile] = [held, tile].map(|tile| rules.tiles.write(&[tile]));
                return Err(format!("{} holds {held}, not {tile}", lane.square(end)));
            }
            None => {
                first.get_or_insert(end);
                placed.push(tile);
            }
        }
        (word, end) = (rest, end + 1);
    }
    let first = first.ok_or("it places no tile")?;
    if placed.len() > rules.rack {
        return Err(format!("it places {} tiles, but a rack holds {}", placed.len(), rules.rack));
    }
    let beside = [start.checked_sub(1), Some(end)].into_iter().flatten();
    if let Some(place) = beside.filter(|_| end - start > 1).find(|&p| board.get(lane, p).is_some())
    {
        return Err(format!("the word goes on through {}; write all of it", lane.square(place)));
    }
    let play = canonical(Play::new(lane, first, &placed), board);
    check_placement(&play, board, rules).map(|()| play)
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

fn check_placement(play: &Play, board: &Board, rules: &Rules) -> Result<(), String> {
    let lane = play.lane;
    let places = board.places(play);
    if !board.is_empty() {
        let touching = board.crossed(lane) | board.filled(lane) << 1 | board.filled(lane) >> 1;
        return if places & touching == 0 { Err("it touches no tile".into()) } else { Ok(()) };
    }
    let centre = rules.centre();
    if lane.number() != centre.row || places >> centre.row & 1 == 0 {
        return Err(format!("the first play must cover {centre}"));
    }
    if play.tiles().len() < 2 { Err("a word needs two tiles".into()) } else { Ok(()) }
}
