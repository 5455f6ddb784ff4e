//! Positions as `LETTERS OWNERS MOVER PASSES PLAYED`, and moves as `STING.D1C1B2C2D2`.

use itertools::Itertools;

use super::position::{Ownership, Position, square_at};
use super::squares::{SIDE, SQUARES, Squares};
use crate::common::{Move, Tiles, opcodes};
use crate::error::{Error, ErrorKind, Place, counted, quoted};
use crate::lexicon::plain;

pub const FIELDS: usize = 5;

fn in_part(cause: plain::NotALetter, part: String) -> Error {
    ErrorKind::BadPosition.of(cause).at(Place::Part(part))
}

/// The characters of five rows of five.
fn read_rows(text: &str, name: &str) -> Result<String, Error> {
    let rows: Vec<&str> = text.split('/').collect();
    if rows.len() != SIDE {
        bail!(BadPosition, "the {name} have {}, but need {SIDE}", counted(rows.len(), "row"));
    }
    match rows.iter().position(|row| row.chars().count() != SIDE) {
        Some(at) => Err(refusal!(
            BadPosition,
            "row {} of the {name} is {}, not {SIDE} squares",
            at + 1,
            quoted(rows[at])
        )),
        None => Ok(rows.concat()),
    }
}

pub fn read_position(text: &str) -> Result<Position, Error> {
    let fields: Vec<&str> = text.split_whitespace().take(FIELDS).collect();
    let [letters, owners, mover, passes, played] = fields[..] else {
        bail!(
            BadPosition,
            "{} is not of the form LETTERS OWNERS MOVER PASSES PLAYED",
            quoted(text)
        );
    };
    opcodes::after(text, FIELDS)?;
    let mut grid = [Default::default(); SQUARES];
    for (square, letter) in read_rows(letters, "letters")?.chars().enumerate() {
        let read = plain::read(&letter.to_string());
        grid[square] =
            read.map_err(|cause| in_part(cause, format!("on {}", square_at(square))))?[0];
    }
    let mut owned = [Squares::NONE; 2];
    for (square, owner) in read_rows(owners, "owners")?.chars().enumerate() {
        match "12.".find(owner) {
            Some(player @ ..2) => owned[player] = owned[player] | Squares::only(square),
            Some(_) => {}
            None => {
                bail!(
                    BadPosition,
                    "the owner of {} is {owner:?}, not 1, 2 or .",
                    square_at(square)
                );
            }
        }
    }
    let among = |text: &str, name: &str, choices: &[&str]| {
        let place = choices.iter().position(|&choice| choice == text);
        place.ok_or_else(|| {
            refusal!(BadPosition, "{name} is {}, not {}", quoted(text), choices.join(" or "))
        })
    };
    let mover = among(mover, "the mover", &["1", "2"])?;
    let passes = among(passes, "the count of passes", &["0", "1", "2"])? as u8;
    let played = played.trim_end_matches(';');
    let read_word = |word: &str| match plain::read(word) {
        Ok(letters) if letters.len() > 1 => Ok(letters),
        Ok(_) => Err(refusal!(
            BadPosition,
            "the played word {} is shorter than two letters",
            quoted(word)
        )),
        Err(cause) => Err(in_part(cause, format!("in the played word {}", quoted(word)))),
    };
    let played =
        played.split(',').filter(|_| played != "-").map(read_word).collect::<Result<_, _>>()?;
    Ok(Position {
        grid,
        ownership: Ownership { mine: owned[mover], theirs: owned[1 - mover] },
        mover,
        passes,
        played,
    })
}

pub fn write_position(position: &Position) -> String {
    let owned = position.owned();
    let owner =
        |square| owned.iter().position(|all| all.contains(square)).map_or('.', |at| ['1', '2'][at]);
    let owners = (0..SIDE).map(|row| (row * SIDE..).take(SIDE).map(owner).collect::<String>());
    let played: Vec<String> = position.played.iter().map(|word| plain::write(word)).collect();
    format!(
        "{} {} {} {} {}",
        position.grid.chunks(SIDE).map(plain::write).join("/"),
        owners.collect::<Vec<_>>().join("/"),
        position.mover + 1,
        position.passes,
        if played.is_empty() { "-".into() } else { played.join(",") }
    )
}

/// Reads a move, whether or not it can be made.
pub fn read_move(text: &str) -> Result<Move, Error> {
    if text.eq_ignore_ascii_case("pass") {
        return Ok(Move::Pass);
    }
    let form = || refusal!(BadMove, "a move is written like STING.D1C1B2C2D2 or pass");
    let (word, names) =
        text.split_once('.').filter(|(word, _)| !word.is_empty()).ok_or_else(form)?;
    let word = Tiles::plain(&plain::read(word).map_err(|cause| ErrorKind::BadMove.of(cause))?);
    let read_square = |name: &[char]| {
        let name: String = name.iter().collect();
        let square =
            (0..SQUARES).map(square_at).find(|at| at.to_string().eq_ignore_ascii_case(&name));
        let problem = || format!("{} is not a square from A1 to E5", quoted(&name));
        square.ok_or_else(|| ErrorKind::BadMove.because(problem()))
    };
    let names = names.chars().collect::<Vec<_>>();
    Ok(Move::Claim { word, squares: names.chunks(2).map(read_square).collect::<Result<_, _>>()? })
}

/// The move that takes these squares in this order. A pass has none.
pub fn written(path: &[usize], position: &Position) -> Move {
    if path.is_empty() {
        return Move::Pass;
    }
    let squares = path.iter().copied().map(square_at).collect();
    Move::Claim { word: Tiles::plain(&position.spell(path)), squares }
}
