//! A game of duplicate as text.

use console::style;
use itertools::chain;

use super::board::score_row;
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
    let mut panel =
        vec![style(plain(&title)).dim().to_string(), score_row(false, "Tops", sheet.tops, "")];
    for (number, player) in sheet.players.iter().enumerate() {
        let is_next = game.waiting() == Some(number);
        panel.push(score_row(is_next, &player.name, player.total, percentage(player)));
    }
    panel.extend(board::unseen(&view));
    let mut lines = board::beside(&view, &panel);
    if let Some(last) = sheet.turns.last() {
        let (rack, top) = (plain(&last.rack), scored(&last.top, last.score));
        lines.push(format!("The top of {rack} was {top}."));
        let result = |(player, given): (&DuplicatePlayer, _)| {
            format!("  {}: {}", plain(&player.name), answer(given))
        };
        lines.extend(sheet.players.iter().zip(&last.answers).map(result));
    }
    lines.push(match game.waiting().map(|player| &sheet.players[player]) {
        None => "Game over. `sheet` shows every turn.".into(),
        Some(player) => {
            let whose = (sheet.players.len() > 1).then(|| format!(", {}", plain(&player.name)));
            let (whose, rack) = (whose.unwrap_or_default(), position.rack(Seat::FIRST));
            let drawn = if game.is_redrawn() { " (drawn afresh)" } else { "" };
            format!("Turn {}{whose}: {}{drawn}", game.turn(), style(rack).bold())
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
        let cells = [number.to_string(), rack, scored(&turn.top, turn.score)];
        chain(cells, turn.answers.iter().map(answer)).collect()
    };
    let total = |player: &DuplicatePlayer| format!("{} {}", player.total, percentage(player));
    let tops = [String::new(), "Total".into(), sheet.tops.to_string()];
    let totals = chain(tops, sheet.players.iter().map(total));
    table(&heading, (1..).zip(&sheet.turns).map(row).chain([totals.collect()]))
}
