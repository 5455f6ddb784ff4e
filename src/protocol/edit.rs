//! From the words after `game` or `duplicate` to an edit. The REPL has them too, without that word.

use super::line::{no_command, read_count, read_number, read_seat, read_turn};
use crate::common::{MAX_POINTS, Seat};
use crate::crossword::Premium;
use crate::error::{Error, ErrorKind, quoted};
use crate::files::split_word;
use crate::games::LeftoverCount;
use crate::session::{Attempt, Edit, Setup};

const MOST_POINTS_OF_A_RULING: u16 = 10_000;

/// A command, what it needs, and an example that has the fewest words it can.
type Form = (&'static str, &'static str, &'static str);

const GAME_FORMS: [Form; 16] = [
    ("note", "some text", "bingo"),
    ("name", "a seat and a name", "1 Ann"),
    ("rack", "a turn and tiles", "3 AEINRS?"),
    ("holds", "a seat and tiles", "2 AEINRS?"),
    ("correct", "a turn and a move", "1 8G.QUIZ"),
    ("insert", "a turn and a move", "1 8G.QUIZ"),
    ("remove", "a turn", "3"),
    ("explore", "some moves", "8G.QUIZ"),
    ("score", "a turn and its score", "3 42"),
    ("total", "a seat and its total", "2 103"),
    ("penalty", "a seat and points", "2 10"),
    ("layout", "rows, a size or default", "15x15"),
    ("premium", "a premium and squares", "3W A1"),
    ("setup", "tile, score, mover, held or turns, and its value", "mover 2"),
    ("edit", "an edit as JSON", r#"{"do":"promote"}"#),
    ("count", "transferred or doubled", "doubled"),
];
const DUPLICATE_FORMS: [Form; 5] = [
    ("top", "a move", "8G.QUIZ"),
    ("move", "a move", "8G.QUIZ"),
    ("answer", "a player and a move", "2 8G.QUIZ"),
    ("correct", "a turn, a player and a move", "3 1 8G.QUIZ"),
    ("name", "a player and a name", "1 Ann"),
];

fn check_form(prefix: &str, forms: &[Form], word: &str, rest: &str) -> Result<(), Error> {
    for (_, what, example) in forms.iter().filter(|(name, ..)| *name == word) {
        if rest.split_whitespace().count() < example.split(' ').count() {
            bail!(UnknownCommand, "{prefix} {word} needs {what}, as in {prefix} {word} {example}");
        }
    }
    Ok(())
}

/// Splits a move from the score, and then the total, that a sheet may have after it: `8g quiz +42 42`.
pub fn split_figures(text: &str) -> Result<(&str, Option<i32>, Option<i32>), Error> {
    let (action, figures) = text.split_once(" +").unwrap_or((text, ""));
    let read = |figure: &str| figure.parse::<i16>().ok().map(i32::from);
    let figures: Option<Vec<i32>> = figures.split_whitespace().map(read).collect();
    let has_bare_score =
        action.split_whitespace().nth(2).is_some_and(|word| word.parse::<u16>().is_ok());
    let form = "a move with its score and its total is written like 8G QUIZ +44 44";
    let figures = figures.filter(|figures| figures.len() <= 2 && !has_bare_score);
    let figures = figures.ok_or_else(|| ErrorKind::BadMove.because(form))?;
    Ok((action, figures.first().copied(), figures.get(1).copied()))
}

fn read_points(text: &str) -> Result<i32, Error> {
    let is_possible = |points: &i32| points.unsigned_abs() <= MAX_POINTS as u32;
    read_number("score", text, &format!("a number up to {MAX_POINTS}"), is_possible)
}

/// The edit that starts with this word, if any does.
pub fn read_edit(word: &str, rest: &str) -> Result<Option<Edit>, Error> {
    let (word, (first, second)) = (word.to_ascii_lowercase(), split_word(rest));
    check_form("game", &GAME_FORMS, &word, rest)?;
    let (turn, seat) = (|| read_count("turn", first), || read_seat(first));
    let words = |text: &str| text.split_whitespace().map(String::from).collect();
    let ruling = |text: &str| {
        let wanted = format!("a number from 0 to {MOST_POINTS_OF_A_RULING}");
        read_number(&word, text, &wanted, |&points: &u16| points <= MOST_POINTS_OF_A_RULING)
    };
    Ok(Some(match (word.as_str(), rest.to_ascii_lowercase().as_str()) {
        ("undo", "") => Edit::TakeBack,
        ("revert", "") => Edit::Revert,
        ("challenge", "") => Edit::Challenge { rule: None },
        ("resign", "") => Edit::Resign { seat: None },
        ("resign", _) => Edit::Resign { seat: Some(read_seat(rest)?) },
        ("withdraw", "") => Edit::Withdraw { turn: None },
        ("bonus", _) => Edit::Bonus { turn: None, points: ruling(rest)? },
        ("turn", _) => Edit::GoTo { turn: read_turn(rest)? },
        ("back", "") => Edit::Back,
        ("variation", _) => Edit::Variation { number: read_count("variation", rest)? },
        ("explore", _) => Edit::Explore { moves: words(rest) },
        ("promote", "") => Edit::Promote,
        ("discard", "") => Edit::Discard,
        ("note", _) => Edit::AddNote { text: rest.into() },
        ("unnote", "") => Edit::Note { turn: None, text: String::new() },
        ("name", _) => Edit::Name { seat: seat()?.index(), name: second.into() },
        ("rack", _) => {
            Edit::Rack { turn: Some(turn()?), rack: second.split_whitespace().collect() }
        }
        ("holds", _) => Edit::LastRack { seat: seat()?, rack: second.split_whitespace().collect() },
        ("correct", _) => {
            let (action, score, _) = split_figures(second)?;
            Edit::Correct { turn: turn()?, attempt: Attempt::Typed(action.into()), score }
        }
        ("insert", _) => Edit::Insert { turn: turn()?, attempt: Attempt::Typed(second.into()) },
        ("remove", _) => Edit::Remove { turn: read_count("turn", rest)? },
        ("score", _) => {
            let points = (!second.eq_ignore_ascii_case("computed")).then(|| read_points(second));
            Edit::Score { turn: turn()?, points: points.transpose()? }
        }
        ("total", _) => Edit::Total { seat: seat()?, points: read_points(second)? },
        ("penalty", _) => {
            Edit::Penalty { seat: seat()?, points: ruling(second.trim_start_matches('-'))? }
        }
        ("count", "transferred") => Edit::Count { count: LeftoverCount::Transferred },
        ("count", "doubled" | "tournament") => Edit::Count { count: LeftoverCount::Doubled },
        ("count", _) => {
            bail!(UnknownCommand, "game count takes transferred or doubled, not {}", quoted(rest));
        }
        ("layout", _) => Edit::Layout { layout: rest.into() },
        ("premium", _) => {
            let none = first.eq_ignore_ascii_case("none").then_some(Premium::NONE);
            let Some(Premium { letter, word }) = Premium::read(first).or(none) else {
                let given = quoted(first);
                bail!(BadPosition, "the premium is {given}, not one such as 2L, 3W or none");
            };
            Edit::Premium { squares: words(second), letter, word }
        }
        ("setup", _) => Edit::Setup { setup: read_setup(first, second)? },
        ("edit", _) => {
            serde_json::from_str(rest).map_err(|fault| ErrorKind::UnknownCommand.because(fault))?
        }
        _ => return Ok(None),
    }))
}

fn read_setup(part: &str, rest: &str) -> Result<Setup, Error> {
    let (first, second) = split_word(rest);
    let count = |text: &str| read_number("count", text, "a number", |_: &usize| true);
    Ok(match part.to_ascii_lowercase().as_str() {
        "tile" => {
            let (column, row) = first.split_at_checked(1).unwrap_or_default();
            let column = column.chars().find_map(|letter| letter.to_digit(36)?.checked_sub(10));
            let problem = || format!("the square is {}, not one such as H8", quoted(first));
            let column = column.ok_or_else(|| ErrorKind::BadPosition.because(problem()))? as usize;
            let label = Some(second.into()).filter(|_| !second.is_empty());
            Setup::Tile { row: read_count("row", row)? - 1, column, label, blank: false }
        }
        "score" => Setup::Score { seat: read_seat(first)?, points: read_points(second)? },
        "mover" => Setup::Mover { seat: read_seat(rest)? },
        "turns" => Setup::TurnsLeft { turns: count(rest)? },
        "held" => {
            let counts = rest.split_whitespace().take(Seat::MOST + 1).map(count);
            Setup::Held { held: counts.collect::<Result<_, _>>()? }
        }
        _ => return Err(no_command(&format!("game setup {part}"))),
    })
}

/// The same for a game of duplicate.
pub fn read_duplicate_edit(word: &str, rest: &str) -> Result<Option<Edit>, Error> {
    let (word, (first, second)) = (word.to_ascii_lowercase(), split_word(rest));
    check_form("duplicate", &DUPLICATE_FORMS, &word, rest)?;
    let answer = |turn, (player, action): (&str, &str)| {
        let (player, attempt) = (read_count("player", player)? - 1, Attempt::Typed(action.into()));
        Ok::<_, Error>(Edit::Answer { player, turn, attempt })
    };
    Ok(Some(match (word.as_str(), rest) {
        ("reveal", "") => Edit::Reveal,
        ("undo", "") => Edit::TakeBack,
        ("revert", "") => Edit::Revert,
        ("move", _) => Edit::play(rest),
        ("top", _) => Edit::Top { attempt: Attempt::Typed(rest.into()) },
        ("answer", _) => answer(None, (first, second))?,
        ("correct", _) => answer(Some(read_count("turn", first)?), split_word(second))?,
        ("name", _) => Edit::Name { seat: read_count("player", first)? - 1, name: second.into() },
        _ => return Ok(None),
    }))
}
