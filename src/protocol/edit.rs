//! The commands that change a game and need nothing else. The REPL has them too, without `game`.

use super::words::{read_count, read_number, read_seat};
use crate::common::{MAX_POINTS, Seat};
use crate::crossword::Premium;
use crate::error::{Error, ErrorKind, quoted};
use crate::files::split_word;
use crate::games::LeftoverCount;
use crate::record::Game;

const MOST_POINTS_OF_A_RULING: i32 = 10_000;

#[derive(Debug)]
pub enum Edit {
    Undo,
    Resign,
    Withdraw,
    Bonus(u16),
    Name(Seat, String),
    Note(String),
    Unnote,
    Rack(usize, String),
    /// A turn, its move, and any score that the sheet has for that.
    Correct(usize, String, Option<i32>),
    Insert(usize, String),
    Remove(usize),
    /// `None` is the computed score.
    Score(usize, Option<i32>),
    Total(Seat, i32),
    Penalty(Seat, u16),
    Count(LeftoverCount),
    Layout(String),
    /// A premium, and the names of the squares that get it.
    Premium(Premium, String),
    Back,
    Variation(usize),
    Promote,
    Discard,
}

/// Splits a move from the score, and then the total, that a sheet may have after it: `8g quiz +42 42`.
pub fn split_figures(text: &str) -> Result<(&str, Vec<i32>), Error> {
    let (action, figures) = text.split_once(" +").unwrap_or((text, ""));
    let figures: Option<Vec<i32>> = figures
        .split_whitespace()
        .map(|figure| figure.parse::<i16>().ok().map(i32::from))
        .collect();
    let has_bare_score =
        action.split_whitespace().nth(2).is_some_and(|word| word.parse::<u16>().is_ok());
    let form = || {
        ErrorKind::BadMove
            .because("a move with its score and its total is written like 8G QUIZ +44 44")
    };
    Ok((action, figures.filter(|figures| figures.len() <= 2 && !has_bare_score).ok_or_else(form)?))
}

/// The edit that starts with this word, if any does.
pub fn read_edit(word: &str, rest: &str) -> Result<Option<Edit>, Error> {
    let word = word.to_ascii_lowercase();
    let (first, second) = split_word(rest);
    let needs = |what: &str, example: &str| {
        Err(ErrorKind::UnknownCommand
            .because(format!("game {word} needs {what}, as in game {word} {example}")))
    };
    let points = |text: &str| {
        let wanted = format!("a number up to {MAX_POINTS}");
        read_number("score", text, &wanted, |points: &i32| {
            points.unsigned_abs() <= MAX_POINTS as u32
        })
    };
    let ruling = |text: &str| {
        let wanted = format!("a number from 0 to {MOST_POINTS_OF_A_RULING}");
        read_number(&word, text, &wanted, |&points: &u16| {
            i32::from(points) <= MOST_POINTS_OF_A_RULING
        })
    };
    Ok(Some(match (word.as_str(), first, second) {
        ("undo", "", _) => Edit::Undo,
        ("resign", "", _) => Edit::Resign,
        ("withdraw", "", _) => Edit::Withdraw,
        ("unnote", "", _) => Edit::Unnote,
        ("back", "", _) => Edit::Back,
        ("promote", "", _) => Edit::Promote,
        ("discard", "", _) => Edit::Discard,
        ("variation", ..) => Edit::Variation(read_count("variation", rest)?),
        ("bonus", ..) => Edit::Bonus(ruling(rest)?),
        ("note", "", _) => return needs("some text", "missed a bingo"),
        ("note", ..) => Edit::Note(rest.into()),
        ("name", _, "") => return needs("a seat and a name", "1 Ann"),
        ("name", seat, name) => Edit::Name(read_seat(seat)?, name.into()),
        ("rack", _, "") => return needs("a turn and tiles", "3 AEINRS?"),
        ("rack", turn, tiles) => {
            Edit::Rack(read_count("turn", turn)?, tiles.split_whitespace().collect())
        }
        ("correct", _, "") => return needs("a turn and a move", "1 8G.QUIZ"),
        ("correct", turn, action) => {
            let (action, figures) = split_figures(action)?;
            Edit::Correct(read_count("turn", turn)?, action.into(), figures.first().copied())
        }
        ("insert", _, "") => return needs("a turn and a move", "1 8G.QUIZ"),
        ("insert", turn, action) => Edit::Insert(read_count("turn", turn)?, action.into()),
        ("remove", "", _) => return needs("a turn", "3"),
        ("remove", ..) => Edit::Remove(read_count("turn", rest)?),
        ("score", _, "") => return needs("a turn and its score", "3 42"),
        ("score", turn, score) => {
            let score =
                (!score.eq_ignore_ascii_case("computed")).then(|| points(score)).transpose()?;
            Edit::Score(read_count("turn", turn)?, score)
        }
        ("total", _, "") => return needs("a seat and its total", "2 103"),
        ("total", seat, total) => Edit::Total(read_seat(seat)?, points(total)?),
        ("penalty", _, "") => return needs("a seat and points", "2 10"),
        ("penalty", seat, lost) => {
            Edit::Penalty(read_seat(seat)?, ruling(lost.strip_prefix('-').unwrap_or(lost))?)
        }
        ("count", ..) => Edit::Count(match rest.to_ascii_lowercase().as_str() {
            "transferred" => LeftoverCount::Transferred,
            "doubled" | "tournament" => LeftoverCount::Doubled,
            _ => {
                let problem =
                    format!("game count takes transferred or doubled, not {}", quoted(rest));
                return Err(ErrorKind::UnknownCommand.because(problem));
            }
        }),
        ("layout", "", _) => return needs("rows, a size or default", "15x15"),
        ("layout", ..) => Edit::Layout(rest.into()),
        ("premium", _, "") => return needs("a premium and squares", "3W A1 H1"),
        ("premium", premium, squares) => {
            let read = Premium::read(premium)
                .or(premium.eq_ignore_ascii_case("none").then_some(Premium::NONE));
            let problem =
                || format!("the premium is {}, not one such as 2L, 3W or none", quoted(premium));
            Edit::Premium(
                read.ok_or_else(|| ErrorKind::BadPosition.because(problem()))?,
                squares.into(),
            )
        }
        _ => return Ok(None),
    }))
}

impl Edit {
    pub fn apply(self, game: &mut Game) -> Result<(), Error> {
        match self {
            Self::Undo => game.undo(),
            Self::Resign => game.resign(),
            Self::Withdraw => game.withdraw(),
            Self::Bonus(points) => game.award_bonus(points),
            Self::Name(seat, name) => game.set_name(seat, &name),
            Self::Note(text) => game.add_note(&text),
            Self::Unnote => {
                game.retain_notes(|_| false);
                Ok(())
            }
            Self::Rack(turn, tiles) => {
                game.set_racks_of(turn, game.position().state().read_racks(&tiles)?)
            }
            Self::Correct(turn, action, score) => {
                game.correct(turn, &action)?;
                score.map_or(Ok(()), |score| game.set_score(turn, Some(score)))
            }
            Self::Insert(turn, action) => game.insert_turn(turn, &action),
            Self::Remove(turn) => game.remove_turn(turn),
            Self::Score(turn, score) => game.set_score(turn, score),
            Self::Total(seat, total) => game.set_total(seat, total),
            Self::Penalty(seat, points) => game.set_time_penalty(seat, points),
            Self::Count(count) => game.set_leftover_count(count),
            Self::Layout(layout) => game.set_layout(&layout),
            Self::Premium(Premium { letter, word }, squares) => game.change_board(|start| {
                let board = start.with_board()?;
                let squares = squares.split_whitespace().map(|name| board.read_square(name));
                board.set_premiums(&squares.collect::<Result<Vec<_>, _>>()?, letter, word)
            }),
            Self::Back if !game.is_in_variation() => {
                Err(ErrorKind::BadMove.because("no other line is being tried"))
            }
            Self::Back => {
                game.go_to_main_line();
                Ok(())
            }
            Self::Variation(number) => game.go_to_variation(number),
            Self::Promote => game.promote_variation(),
            Self::Discard => game.delete_variation(),
        }
    }
}
