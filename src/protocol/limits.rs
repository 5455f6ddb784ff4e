//! What follows `go`: a mode, moves and limits.

use std::time::Duration;

use crate::common::Certainty;
use crate::engine::Go;
use crate::error::{Error, quoted};

/// All that follows `go`.
#[derive(Default)]
pub struct GoCommand {
    pub go: Go,
    pub ponders: bool,
    pub continues: bool,
    /// The words that were not understood.
    pub unknown: Vec<String>,
}

/// The limits of another command than `go`, with nothing that is not understood.
pub fn read_limits(text: &str) -> Result<Go, Error> {
    let GoCommand { go, ponders, continues, unknown } = read_go(text)?;
    let only_for_go = ponders.then_some("ponder").or(continues.then_some("continue"));
    let Some(word) = unknown.first().map(String::as_str).or(only_for_go) else {
        return go.limits.check().map(|()| go);
    };
    Err(refusal!(BadLimit, "{} is not a limit, such as movetime 500 or depth 3", quoted(word)))
}

pub fn read_go(text: &str) -> Result<GoCommand, Error> {
    let (mut command, mut words) = (GoCommand::default(), text.split_whitespace());
    // The keyword of the list of moves that is being read.
    let mut list = None;
    while let Some(word) = words.next() {
        let keyword = word.to_ascii_lowercase();
        if read_parameter(&mut command, &keyword, &mut words)? {
            list = None;
        } else if keyword == "searchmoves" || keyword == "alsosearchmoves" {
            ensure!(words.clone().next().is_some(), BadMove, "{keyword} names no move");
            list = Some(keyword);
        } else {
            match list.as_deref() {
                Some("searchmoves") => command.go.search_moves.push(word.into()),
                Some(_) => command.go.also_search_moves.push(word.into()),
                None => command.unknown.push(word.into()),
            }
        }
    }
    Ok(command)
}

/// Whether a word starts a mode, a limit or a list of moves.
pub fn is_keyword(word: &str) -> bool {
    read_go(word).ok().is_none_or(|command| command.unknown.is_empty())
}

/// Whether it was a keyword, and no list of moves.
fn read_parameter<'t>(
    GoCommand { go: Go { limits, .. }, ponders, continues, .. }: &mut GoCommand,
    keyword: &str,
    words: &mut impl Iterator<Item = &'t str>,
) -> Result<bool, Error> {
    let refuse = |value: &str, wanted: &str| {
        refusal!(BadLimit, "{keyword} is {}, not {wanted}", quoted(value))
    };
    let mut number = || {
        let value = words.next().unwrap_or_default();
        value.parse::<u64>().map_err(|_| refuse(value, "a whole number from 0 up"))
    };
    match keyword {
        "depth" => limits.depth = Some(number()?.try_into().unwrap_or(u32::MAX)),
        "iterations" => limits.iterations = Some(number()?),
        "nodes" => limits.nodes = Some(number()?),
        "threads" => limits.threads = Some(number()?.try_into().unwrap_or(usize::MAX)),
        "movetime" => limits.movetime = Some(Duration::from_millis(number()?)),
        "clock" | "inc" | "p1time" | "p1inc" | "p2time" | "p2inc" => {
            // A player who is in overtime has a clock below zero.
            let value = words.next().unwrap_or_default();
            let time =
                value.parse::<i64>().map_err(|_| refuse(value, "a number of milliseconds"))?;
            let clock = match &keyword[..2] {
                "p1" => &mut limits.clocks[0],
                "p2" => &mut limits.clocks[1],
                _ => &mut limits.clock,
            };
            let part =
                if keyword.ends_with("inc") { &mut clock.increment } else { &mut clock.time };
            *part = Some(Duration::from_millis(time.max(0) as u64));
        }
        "stopcondition" => {
            limits.certainty = Some(match words.next().unwrap_or_default() {
                "95" => Certainty::P95,
                "98" => Certainty::P98,
                "99" => Certainty::P99,
                value => return Err(refuse(value, "95, 98 or 99")),
            });
        }
        "firstwin" => limits.first_win = true,
        "useinference" => limits.use_inference = true,
        "infinite" => limits.infinite = true,
        "ponder" => *ponders = true,
        "continue" => *continues = true,
        _ => match keyword.parse() {
            Ok(mode) => limits.mode = mode,
            Err(_) => return Ok(false),
        },
    }
    Ok(true)
}
