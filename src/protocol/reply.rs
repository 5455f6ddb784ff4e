//! From what the engine found to lines of text.

use std::fmt::Write;
use std::iter::once;

use itertools::Itertools;

use crate::common::{
    Analysis, Candidate, DoubtfulMove, Draws, Family, InferredLeave, Mode, Provenance, Scoring,
    Tiles, WordScore,
};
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
            Kind::Check(_) => ("check", String::new()),
            Kind::Text(_) | Kind::Words(_) => ("string", String::new()),
            Kind::Spin(least, most, _) => ("spin", format!(" min {least} max {most}")),
            Kind::Combo(words, _) => ("combo", format!(" var {}", words.join(" var "))),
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

pub fn provenance(Provenance { leaves, win_table, lexicon }: &Provenance) -> String {
    let data = format!("leaves={leaves} winpct={win_table} lexicon={lexicon}");
    note(&format!("provenance engine=Cazique/{VERSION} {data}"))
}

pub fn progress(Progress { depth, width, time, nodes, cutoffs }: Progress) -> String {
    let (ms, nps) = (time.as_millis(), (nodes as f64 / time.as_secs_f64().max(1e-6)) as u64);
    format!("info depth {depth} time {ms} nodes {nodes} nps {nps} width {width} cutoffs {cutoffs}")
}

/// The results of an iteration, best first.
pub fn standing(analysis: &Analysis, family: Family, is_single_line: bool) -> Vec<String> {
    let depth = analysis.progress.map_or(0, |progress| progress.depth);
    let inferred = analysis.inferred.iter().map(|InferredLeave { leave, chance }| {
        format!("info infer leave {} prob {chance:.6}", or_dash(&leave.to_string()))
    });
    let found = analysis.candidates.iter().map(|one| candidate(one, family, analysis.mode, depth));
    let mut lines: Vec<String> = inferred.chain(found).collect();
    // With one line of an endgame wanted, the last that is reported is the answer.
    if analysis.mode == Mode::Endgame && is_single_line {
        lines.reverse();
    }
    lines
        .extend((analysis.is_best_proven && !analysis.is_proven).then(|| note("best move proven")));
    lines
}

fn candidate(found: &Candidate, family: Family, mode: Mode, depth: u32) -> String {
    let Candidate { action, rank, equity, worlds, .. } = found;
    let line = || once(action).chain(&found.line).join(" ");
    let percent = |share: Option<f64>| 100.0 * share.unwrap_or_default();
    let (wp, spread) = (percent(found.chance), found.spread.unwrap_or_default());
    match (mode, &found.draws) {
        _ if family != Family::Crossword => {
            let equity = found.headline();
            format!("info depth {depth} multipv {rank} score eq {equity:.2} pv {}", line())
        }
        (_, Some(Draws { wins, ties, losses })) => {
            let [wins, ties, losses] = [wins, ties, losses].map(|draws| draws.iter().join("|"));
            let spread = spread.round() as i64;
            format!(
                "info peg move {action} w:{wins} d:{ties} l:{losses} spread {spread:+} wp {wp:.2} eq {equity:.2} multipv {rank}"
            )
        }
        (Mode::Gen, _) => listed(found),
        (Mode::Endgame, _) => {
            format!("info endgame depth {depth} score spread {:+} pv {}", spread as i32, line())
        }
        _ => {
            let (wpse, eqse) =
                (percent(found.chance_error), found.equity_error.unwrap_or_default());
            format!(
                "info sim move {action} wp {wp:.2} wpse {wpse:.2} eq {equity:.2} eqse {eqse:.2} \
                 iters {worlds} depth {depth} multipv {rank} pv {action}"
            )
        }
    }
}

/// A listing may have very many lines, and a fraction is slow to format.
fn listed(Candidate { action, score, equity, leave, .. }: &Candidate) -> String {
    let cents = (equity * 100.0).round() as i64;
    let (sign, whole, part) =
        (if cents < 0 { "-" } else { "" }, cents.abs() / 100, cents.abs() % 100);
    let mut line = String::with_capacity(80) + "info gen move ";
    let _ = action.write_to(&mut line);
    let _ = write!(line, " score {score} eq {sign}{whole}.{part:02} leave ");
    let _ = if leave.is_empty() { line.write_char('-') } else { leave.write_to(&mut line) };
    line
}

/// What is known only once a search has ended.
pub fn conclusion(analysis: &Analysis) -> Vec<String> {
    let remarks = analysis.remarks.iter().map(String::as_str);
    let notes = analysis.is_proven.then_some("proven").into_iter().chain(remarks).map(note);
    let tries =
        analysis.worth_a_try.iter().map(|DoubtfulMove { action, words, score, leave, gain }| {
            let (leave, words) = (leave.to_string(), words.join(" "));
            let leave = or_dash(&leave);
            format!(
                "info try move {action} score {score} leave {leave} gain {gain:.2} words {words}"
            )
        });
    notes.chain(tries).collect()
}

pub fn check(action: &str, verdict: Result<&Scoring, &Error>) -> String {
    match verdict {
        Ok(Scoring { score, words, doubtful_words, .. }) => {
            let words: String =
                words.iter().map(|one| format!(" {}:{}", one.word, one.score)).collect();
            let doubts = if doubtful_words.is_empty() { "" } else { " doubtful " };
            let doubtful = doubtful_words.join(" ");
            format!("info check move {action} legal score {score} words{words}{doubts}{doubtful}")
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
