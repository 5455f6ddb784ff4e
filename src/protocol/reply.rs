//! From what the engine found to lines of text.

use std::fmt::Write;

use super::command::Query;
use crate::common::{Scoring, Standing, Tiles, WordScore};
use crate::engine::Info;
use crate::engine::{Kind, OptionSpec};
use crate::error::Error;
use crate::search::Progress;

const VERSION: &str = env!("CARGO_PKG_VERSION");

pub fn hello(protocol: &str) -> Vec<String> {
    let mut lines = vec![
        format!("id name Cazique {VERSION}"),
        "id author the Cazique developers".into(),
        "capability gen sim infer endgame peg auto stream stop".into(),
    ];
    for OptionSpec { name, kind, default } in OptionSpec::all() {
        let (kind, range) = match kind {
            Kind::Check => ("check", String::new()),
            Kind::Text => ("string", String::new()),
            Kind::Spin(least, most) => ("spin", format!(" min {least} max {most}")),
            Kind::Combo(words) => ("combo", format!(" var {}", words.join(" var "))),
        };
        lines.push(format!("option name {name} type {kind} default {default}{range}"));
    }
    lines.push(format!("{protocol}ok"));
    lines
}

pub fn error(error: &Error) -> String {
    format!("info string error {} {error}", error.kind())
}

pub fn note(text: &str) -> String {
    format!("info string {text}")
}

fn or_dash(tiles: &str) -> &str {
    if tiles.is_empty() { "-" } else { tiles }
}

pub fn info(info: &Info) -> String {
    match info {
        Info::Provenance { leaves, win_table, lexicon } => note(&format!(
            "provenance engine=Cazique/{VERSION} leaves={leaves} winpct={win_table} lexicon={lexicon}"
        )),
        Info::Ignored(name) => note(&format!("ignored {name}")),
        Info::Note(text) => note(text),
        Info::Proven => note("proven"),
        Info::Progress(Progress { depth, width, time, nodes, cutoffs }) => {
            let ms = time.as_millis();
            let nps = (*nodes as f64 / time.as_secs_f64().max(1e-6)) as u64;
            format!(
                "info depth {depth} time {ms} nodes {nodes} nps {nps} width {width} cutoffs {cutoffs}"
            )
        }
        Info::Listed { action, score, equity, leave } => {
            // A listing may have very many lines, and a fraction is slow to format.
            let cents = (equity * 100.0).round() as i64;
            let mut line = String::with_capacity(80);
            let sign = if cents < 0 { "-" } else { "" };
            let whole = cents.abs() / 100;
            let part = cents.abs() % 100;
            line.extend(["info gen move ", action]);
            let _ = write!(line, " score {score} eq {sign}{whole}.{part:02} leave ");
            line + or_dash(leave)
        }
        Info::Simulated {
            action,
            rank,
            depth,
            winning_chance,
            winning_chance_error,
            equity,
            equity_error,
            worlds,
        } => {
            let wp = 100.0 * winning_chance;
            let wpse = 100.0 * winning_chance_error;
            format!(
                "info sim move {action} wp {wp:.2} wpse {wpse:.2} eq {equity:.2} eqse {equity_error:.2} \
                 iters {worlds} depth {depth} multipv {rank} pv {action}"
            )
        }
        Info::PreEndgame { action, rank, wins, ties, losses, winning_chance, spread, equity } => {
            let [wins, ties, losses] = [wins, ties, losses].map(|draws| draws.join("|"));
            let spread = spread.round() as i64;
            let wp = 100.0 * winning_chance;
            format!(
                "info peg move {action} w:{wins} d:{ties} l:{losses} spread {spread:+} wp {wp:.2} eq {equity:.2} multipv {rank}"
            )
        }
        Info::Inferred { leave, chance } => {
            format!("info infer leave {} prob {chance:.6}", or_dash(leave))
        }
        Info::Variation { depth, rank, equity, line } => {
            format!("info depth {depth} multipv {rank} score eq {equity:.2} pv {}", line.join(" "))
        }
        Info::Endgame { depth, spread, line } => {
            format!("info endgame depth {depth} score spread {spread:+} pv {}", line.join(" "))
        }
    }
}

pub fn check(action: &str, verdict: Result<&Scoring, &Error>) -> String {
    match verdict {
        Ok(Scoring { score, words, .. }) => {
            let words = words.iter().map(|word| format!(" {}:{}", word.word, word.score));
            format!(
                "info check move {action} legal score {score} words{}",
                words.collect::<String>()
            )
        }
        Err(reason) => format!("info check move {action} illegal {reason}"),
    }
}

pub fn breakdown(Scoring { words, bonus, .. }: &Scoring) -> Vec<String> {
    let describe = |WordScore { word, letters, factor, score }: &WordScore| {
        let letters: String =
            letters.iter().map(|(tile, points)| format!(" {tile}:{points}")).collect();
        format!("info breakdown word {word} score {score} factor {factor} letters{letters}")
    };
    let bonus = (*bonus != 0).then(|| format!("info breakdown bingo {bonus}"));
    words.iter().map(describe).chain(bonus).collect()
}

pub fn leave(tiles: &Tiles, worth: f64) -> String {
    format!("info breakdown leave {} eq {worth:.2}", or_dash(&tiles.to_string()))
}

pub fn json(name: &str, value: &impl serde::Serialize) -> String {
    format!("info {name} {}", serde_json::to_string(value).unwrap_or_default())
}

pub fn response(query: Query, Standing { mover, is_over, winner, .. }: Standing) -> String {
    match (query, winner) {
        (Query::FirstToMove, _) => format!("response {}", mover == 0),
        (Query::GameOver, _) => format!("response {is_over}"),
        (Query::Result, Some(seat)) => format!("response p{}win", seat + 1),
        (Query::Result, None) => format!("response {}", if is_over { "draw" } else { "none" }),
    }
}
