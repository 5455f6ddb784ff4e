//! What follows `go`: a mode, moves and limits.

use std::time::Duration;

use crate::common::{Certainty, Limits, Mode};
use crate::engine::Go;
use crate::error::{Error, ErrorKind, quoted};

const MODES: [(&str, Mode); 6] = [
    ("auto", Mode::Auto),
    ("gen", Mode::Gen),
    ("sim", Mode::Sim),
    ("endgame", Mode::Endgame),
    ("peg", Mode::Peg),
    ("infer", Mode::Infer),
];

/// What may follow `go`, with nothing that is not understood.
pub fn read_limits(text: &str) -> Result<Go, Error> {
    match read_go(text)? {
        (go, unknown) if unknown.is_empty() => go.limits.check().map(|()| go),
        (_, unknown) => Err(ErrorKind::BadLimit.because(format!(
            "{} is not a limit, such as movetime 500 or depth 3",
            quoted(&unknown[0])
        ))),
    }
}

/// The search, and the words that were not understood.
pub fn read_go(text: &str) -> Result<(Go, Vec<String>), Error> {
    let (mut go, mut unknown) = (Go::default(), Vec::new());
    let mut words = text.split_whitespace();
    // The keyword of the list of moves that is being read.
    let mut list = None;
    while let Some(word) = words.next() {
        let keyword = word.to_ascii_lowercase();
        if read_parameter(&mut go.limits, &keyword, &mut words)? {
            list = None;
        } else if keyword == "ponder" || keyword == "continue" {
            // Only `go` itself knows these.
            unknown.push(keyword);
            list = None;
        } else if keyword == "searchmoves" || keyword == "alsosearchmoves" {
            if words.clone().next().is_none() {
                return Err(ErrorKind::BadMove.because(format!("{keyword} names no move")));
            }
            list = Some(keyword);
        } else {
            match list.as_deref() {
                Some("searchmoves") => go.search_moves.push(word.into()),
                Some(_) => go.also_search_moves.push(word.into()),
                None => unknown.push(word.into()),
            }
        }
    }
    Ok((go, unknown))
}

/// Whether a word starts a mode, a limit or a list of moves.
pub fn is_keyword(word: &str) -> bool {
    !matches!(read_go(word), Ok((_, unknown)) if !unknown.is_empty())
}

/// Whether the keyword was a mode or a limit.
fn read_parameter<'t>(
    limits: &mut Limits,
    keyword: &str,
    words: &mut impl Iterator<Item = &'t str>,
) -> Result<bool, Error> {
    let refuse = |value: &str, wanted: &str| {
        ErrorKind::BadLimit.because(format!("{keyword} is {}, not {wanted}", quoted(value)))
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
        _ => match MODES.iter().find(|(name, _)| *name == keyword) {
            Some(&(_, mode)) => limits.mode = mode,
            None => return Ok(false),
        },
    }
    Ok(true)
}
