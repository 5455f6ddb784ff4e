//! Ranked moves and explanations as text.

use console::{Alignment, measure_text_width, pad_str, style};
use itertools::Itertools;

use super::draw::{self, percent, spoken};
use crate::common::{Cell, DoubtfulMove, Move, Seat, View, column_name};
use crate::games::{EventKind, Position, Strictness};
use crate::tools::explain::{ExplainedMove, Explanation, RatedMove, Reply};
use crate::tools::wording::{listed, signed};

const WIDTH: usize = 80;
const REPLIES_SHOWN: usize = 3;
/// The marks of a heat map, each with the least share of worlds that it stands for.
const SHADES: [(f64, &str); 4] = [(0.3, "██"), (0.15, "▓▓"), (0.07, "▒▒"), (0.03, "░░")];

/// Moves with their ranks, without the columns that all leave empty.
pub fn ranking<'m>(moves: impl Iterator<Item = (usize, &'m RatedMove)>) -> String {
    let row = |(rank, found): (usize, &RatedMove)| {
        vec![
            rank.to_string(),
            spoken(&found.action),
            found.score.to_string(),
            found.leave.to_string(),
            percent(found.rating.chance),
            format!("{:+.1}", found.rating.equity),
            found.line.iter().take(3).map(spoken).join(", "),
        ]
    };
    let heading = [">#", "Move", ">Score", "Leave", ">Win", ">Equity", "Then"];
    draw::sparse_table(&heading, moves.map(row).collect())
}

/// A line for each move that would be better if the app took a doubtful word.
pub fn worth_a_try(moves: &[DoubtfulMove]) -> Vec<String> {
    let line = |DoubtfulMove { action, words, score, gain, .. }: &DoubtfulMove| {
        let (action, words) = (spoken(action), listed(words, "and"));
        format!("Worth a try: {action} for {score} gains {gain:.1}, if the app takes {words}.")
    };
    moves.iter().map(line).collect()
}

pub fn reasons(explanation: &Explanation) -> String {
    draw::paragraphs(&explanation.reasons, WIDTH)
}

/// The two moves side by side, as a heading and rows. `mover` makes them.
pub fn figures(explanation: &Explanation, mover: Seat) -> Vec<Vec<String>> {
    let moves = &explanation.moves;
    let row = |name: &str, cell: &dyn Fn(&ExplainedMove) -> String| -> Vec<String> {
        [name.into()].into_iter().chain(moves.iter().map(cell)).collect()
    };
    let mut rows = vec![
        row("", &|one| spoken(&one.rated.action)),
        row("Win", &|one| percent(one.rated.rating.chance)),
        row("Equity", &|one| format!("{:+.1}", one.rated.rating.equity)),
        row("Score", &|one| one.rated.score.to_string()),
        row("Leave", &|one| match one.leave_value {
            0.0 => one.rated.leave.to_string(),
            worth => format!("{} {}", one.rated.leave, signed(worth)),
        }),
    ];
    if explanation.worlds > 1 {
        let plies = moves.iter().map(|one| &one.plies[..]).min_by_key(|plies| plies.len());
        let plies = plies.unwrap_or_default();
        let is_duel = plies.iter().all(|ply| [mover, plies[0].player].contains(&ply.player));
        for (at, ply) in plies.iter().enumerate() {
            let name = match ply.player {
                seat if seat == mover => "You".into(),
                _ if is_duel => "Opponent".into(),
                seat => format!("Player {seat}"),
            };
            rows.push(row(&format!("{}. {name}", at + 1), &|one| {
                let ply = &one.plies[at];
                format!("{:.1}, {:.0}% bingos", ply.score, 100.0 * ply.bingo)
            }));
        }
        for at in 0..REPLIES_SHOWN {
            rows.push(row(if at == 0 { "Replies" } else { "" }, &|one| {
                let is_common = |reply: &&Reply| reply.share * explanation.worlds as f64 > 2.5;
                let reply = one.replies.get(at).filter(is_common);
                reply.map_or_else(String::new, |reply| {
                    let share = percent(Some(reply.share));
                    format!("{} {:+}, {share}", spoken(&reply.action), reply.score)
                })
            }));
        }
    }
    rows.retain(|row| row[1..].iter().any(|cell| !cell.is_empty()));
    rows
}

/// The parts of the better move's lead, as a sum.
pub fn parts(explanation: &Explanation) -> Option<String> {
    let gap = explanation.gap.as_ref()?;
    let sign = if explanation.better == 0 { 1.0 } else { -1.0 };
    let part =
        |(name, points): &(&str, f64)| format!("{} {}", name.to_lowercase(), signed(sign * points));
    let parts = gap.parts.named();
    let total = signed(sign * parts.iter().map(|(_, points)| points).sum::<f64>());
    let better = spoken(&explanation.moves[explanation.better].rated.action);
    let parts: Vec<String> = parts.iter().filter(|(_, points)| *points != 0.0).map(part).collect();
    (!parts.is_empty())
        .then(|| format!("The gap in equity is {total} for {better}: {}.", parts.join(", ")))
}

pub fn table(explanation: &Explanation, position: &Position) -> String {
    let mut rows = figures(explanation, position.mover());
    let heading = rows.remove(0);
    let table = draw::table(&heading.iter().map(String::as_str).collect::<Vec<_>>(), rows);
    let parts = parts(explanation).filter(|_| position.crossword().is_some());
    format!("{table}\n{}", draw::paragraphs(parts.as_slice(), WIDTH)).trim_end().into()
}

/// The board after a move, whatever its words, with its new tiles marked.
pub fn view_after(position: &Position, action: &Move) -> View {
    let event = EventKind::Move(action.clone());
    let made = position.after(position.mover(), &event, None, Strictness::AsRecorded);
    let before = position.view();
    let mut view = made.map_or_else(|_| before.clone(), |made| made.position.view());
    view.mark_changes(&before);
    view
}

fn heat_map(explained: &ExplainedMove, position: &Position) -> Vec<String> {
    let view = view_after(position, &explained.rated.action);
    let square = |(cell, &heat): (&Cell, &f64)| match &cell.tile {
        Some(tile) => {
            let letters = style(pad_str(tile.letters(), 2, Alignment::Left, Some("")).into_owned());
            if cell.fresh { letters.yellow().bold() } else { letters }
        }
        None => (SHADES.iter().find(|(least, _)| heat >= *least))
            .map_or(style("· ".into()).dim(), |(_, shade)| style(String::from(*shade)).red()),
    };
    let row = |(number, (cells, heat)): (usize, (&Vec<Cell>, &Vec<f64>))| {
        let squares = cells.iter().zip(heat).map(|both| square(both).to_string());
        format!("{number:>2} {}", squares.collect::<String>())
    };
    let columns = (0..view.board[0].len()).map(|column| format!("{:<2}", column_name(column)));
    let title = format!("   After {}", spoken(&explained.rated.action));
    let rows = (1..).zip(view.board.iter().zip(&explained.heat)).map(row);
    [title, format!("   {}", columns.collect::<String>())].into_iter().chain(rows).collect()
}

/// Where the reply goes after each move, side by side if there is room.
pub fn heat_maps(explanation: &Explanation, position: &Position) -> Option<String> {
    let moves = explanation.moves.iter().filter(|_| explanation.worlds > 1);
    let maps: Vec<Vec<String>> = moves.map(|one| heat_map(one, position)).collect();
    let width = maps.iter().flatten().map(|line| measure_text_width(line)).max()? + 3;
    let room = usize::from(console::Term::stdout().size().1);
    let lines: Vec<String> = match &maps[..] {
        [left, right] if 2 * width <= room => (left.iter().zip(right))
            .map(|(left, right)| format!("{}{right}", pad_str(left, width, Alignment::Left, None)))
            .collect(),
        _ => maps.concat(),
    };
    let key = SHADES.iter().rev().map(|(least, shade)| format!("{shade} {:.0}%", 100.0 * least));
    let (key, worlds) = (key.format(", "), explanation.worlds);
    let maps = lines.iter().map(|line| line.trim_end()).join("\n");
    Some(format!("{maps}\nThe reply covers a square in at least {key} of {worlds} worlds."))
}
