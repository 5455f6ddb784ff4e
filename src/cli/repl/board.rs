//! A game as text: its board, and the panel beside that.

use console::{Alignment, pad_str, style};
use itertools::Itertools;

use super::sheet::seen;
use crate::cli::board::{beside, unseen};
use crate::cli::draw::plain;
use crate::common::{Family, View};
use crate::error::counted;
use crate::games::EventKind;
use crate::record::Game;

/// A player's row of a panel, which is marked if they are next.
pub fn score_row(is_next: bool, name: &str, score: i32, more: impl std::fmt::Display) -> String {
    let (marker, name) = (if is_next { ">" } else { " " }, plain(name));
    format!("{marker} {} {score:>4}  {more}", pad_str(&name, 14, Alignment::Left, Some("…")))
}

fn panel(game: &Game, view: &View) -> Vec<String> {
    let position = game.position();
    let title = format!("{} with {}", view.game, position.lexicon().name());
    let mut lines = vec![style(plain(&title)).dim().to_string()];
    for (seat, score) in position.seats().zip(position.scores()) {
        let is_next = seat == position.mover() && !position.is_over();
        let marks: String = match view.family {
            Family::Letterpress => ["( )", "[ ]"][seat.index()].into(),
            _ => view.racks[seat.index()].iter().map(|face| face.label.as_str()).collect(),
        };
        lines.push(score_row(is_next, game.called(seat), score, style(marks).bold()));
    }
    let turn = game.turn();
    if let Some(last) = game.events_of(turn - 1).next() {
        let fate = if game.is_withdrawn(turn - 1) { ", withdrawn" } else { "" };
        lines.push(String::new());
        lines.push(format!("Last: {} {:+}{fate}", seen(last, game), last.score()));
    }
    if let Some(next) = game.events_of(turn).next() {
        lines.push(format!("Turn {turn} of {}: {}", game.turns(), seen(next, game)));
    }
    match game.variations().len() {
        _ if game.is_in_variation() => lines.push("Another line; `back` leaves it".into()),
        0 => {}
        count => lines.push(format!("{}; see `variations`", counted(count, "other line"))),
    }
    lines.extend(unseen(view));
    lines
}

/// The board with the scores, the racks and the unseen tiles beside it.
pub fn scene(game: &Game) -> String {
    let view = game.view();
    let mut lines = beside(&view, &panel(game, &view));
    let opening = game.notes().filter(|_| game.turn() == 1);
    let notes = opening.chain(game.events_of(game.turn() - 1).flat_map(|event| event.notes()));
    lines.extend(notes.flat_map(str::lines).map(|note| format!("Note: {}", plain(note))));
    lines.extend(game.position().is_over().then(|| ending(game, &view)));
    lines.join("\n")
}

fn ending(game: &Game, view: &View) -> String {
    let (position, scores) = (game.position(), game.position().scores());
    let has_resigned =
        game.events().next_back().is_some_and(|last| *last.kind() == EventKind::Resigned);
    match (view.family, position.winner()) {
        (Family::Backwords, _) if !has_resigned && view.held[0] == view.rack_size => {
            format!("Game over: {} points. The rack holds no word.", scores[0])
        }
        (Family::Backwords, _) => format!("Game over: {} points.", scores[0]),
        (_, Some(winner)) => {
            let how = if has_resigned { " by resignation" } else { "" };
            let seats =
                position.seats().sorted_by_key(|&seat| (seat != winner, -position.score(seat)));
            let scores = seats.map(|seat| position.score(seat)).join(" to ");
            format!("Game over: won by {}{how}, {scores}.", plain(game.called(winner)))
        }
        (_, None) => format!("Game over: a draw at {}.", scores.iter().max().unwrap_or(&0)),
    }
}
