//! A game of duplicate as text.

use console::{Alignment, pad_str, style};

use crate::cli::board;
use crate::cli::draw::{plain, table};
use crate::common::Seat;
use crate::record::{Duplicate, DuplicateAnswer, DuplicatePlayer, DuplicateTurn};

fn percentage(player: &DuplicatePlayer) -> String {
    player.percentage.map(|share| format!("{share:.1}%")).unwrap_or_default()
}

/// A move as people write it, and its points.
fn scored(action: &str, score: i32) -> String {
    format!("{} {score}", plain(action).replacen('.', " ", 1))
}

fn answer(answer: &Option<DuplicateAnswer>) -> String {
    match answer {
        Some(DuplicateAnswer { action, score, bad }) => {
            scored(action, *score) + if *bad { " (no word)" } else { "" }
        }
        None => "no answer".into(),
    }
}

/// The board with the totals beside it, and below it the last turn and what comes next.
pub fn scene(game: &Duplicate) -> String {
    let (view, sheet, position) = (game.view(), game.sheet(), game.position());
    let title = format!("duplicate {} with {}", view.game, position.lexicon().name());
    let row = |is_next: bool, name: &str, total: i32, share: String| {
        let (marker, name) = (if is_next { ">" } else { " " }, plain(name));
        format!("{marker} {} {total:>4}  {share}", pad_str(&name, 14, Alignment::Left, Some("…")))
    };
    let mut panel =
        vec![style(plain(&title)).dim().to_string(), row(false, "Tops", sheet.tops, String::new())];
    for (number, player) in sheet.players.iter().enumerate() {
        panel.push(row(
            game.waiting() == Some(number),
            &player.name,
            player.total,
            percentage(player),
        ));
    }
    panel.extend(board::unseen(&view));
    let mut lines = board::beside(&view, &panel);
    if let Some(last) = sheet.turns.last() {
        lines.push(format!(
            "The top of {} was {}.",
            plain(&last.rack),
            scored(&last.top, last.score)
        ));
        let result = |(player, given): (&DuplicatePlayer, _)| {
            format!("  {}: {}", plain(&player.name), answer(given))
        };
        lines.extend(sheet.players.iter().zip(&last.answers).map(result));
    }
    lines.push(match game.waiting().map(|player| &sheet.players[player]) {
        None => "Game over. `sheet` shows every turn.".into(),
        Some(player) => {
            let whose = if sheet.players.len() > 1 {
                format!(", {}", plain(&player.name))
            } else {
                String::new()
            };
            let drawn = if game.is_redrawn() { " (drawn afresh)" } else { "" };
            format!(
                "Turn {}{whose}: {}{drawn}",
                game.turn(),
                style(position.rack(Seat::FIRST)).bold()
            )
        }
    });
    lines.join("\n")
}

pub fn sheet(game: &Duplicate) -> String {
    let sheet = game.sheet();
    let names: Vec<String> =
        sheet.players.iter().map(|player| plain(player.name.trim_start_matches('>'))).collect();
    let heading: Vec<&str> =
        [">Turn", "Rack", "Top"].into_iter().chain(names.iter().map(String::as_str)).collect();
    let row = |(number, turn): (usize, &DuplicateTurn)| {
        let rack = format!("{}{}", if turn.redrawn { "-" } else { "" }, plain(&turn.rack));
        [number.to_string(), rack, scored(&turn.top, turn.score)]
            .into_iter()
            .chain(turn.answers.iter().map(answer))
            .collect()
    };
    let total = |player: &DuplicatePlayer| format!("{} {}", player.total, percentage(player));
    let totals = [String::new(), "Total".into(), sheet.tops.to_string()]
        .into_iter()
        .chain(sheet.players.iter().map(total));
    table(&heading, (1..).zip(&sheet.turns).map(row).chain([totals.collect()]))
}
