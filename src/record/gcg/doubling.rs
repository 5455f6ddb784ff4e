//! Tiles that were counted once for each player, as the one doubled line that other programs want.
//! It is for two players only: with more, the doubled count may have another winner.

use crate::record::sheet::{Row, RowKind, last_total};

/// The place of the row on which a player gains for going out.
fn gain(rows: &[Row]) -> Option<usize> {
    rows.iter().position(|row| matches!(row.kind, RowKind::Leftover(_)) && row.score > 0)
}

/// Adds to every total from a row on. Both players' move alike, so the margin stays.
fn shift(rows: &mut [Row], points: i32) {
    rows.iter_mut().for_each(|row| row.total = row.total.saturating_add(points));
}

/// Joins the gain and the loss into one row, and says whether they were there to join.
pub fn double(rows: &mut Vec<Row>) -> bool {
    // A slip on the row of the loss would be lost with that row.
    let is_pair = |&at: &usize| {
        rows.get(at + 1).is_some_and(|loss| {
            let is_added_up = loss.total == last_total(&rows[..at], loss.player) + loss.score;
            loss.kind == rows[at].kind && loss.score == -rows[at].score && is_added_up
        })
    };
    let Some(at) = gain(rows).filter(is_pair) else { return false };
    let loss = rows.remove(at + 1);
    loss.notes.iter().for_each(|note| rows[at].notes.push(note));
    rows[at].score *= 2;
    shift(&mut rows[at..], -loss.score);
    true
}

/// Undoes `double`.
pub fn split(rows: &mut Vec<Row>) {
    let counts = rows.iter().filter(|row| matches!(row.kind, RowKind::Leftover(_))).count();
    let Some(at) = gain(rows).filter(|_| counts == 1) else { return };
    let (value, loser) = (rows[at].score / 2, rows[at].player.next(2));
    rows[at].score -= value;
    shift(&mut rows[at..], -value);
    let RowKind::Leftover(tiles) = rows[at].kind.clone() else { return };
    let total = last_total(&rows[..at], loser);
    let loss = Row::new(
        loser,
        tiles.clone(),
        RowKind::Leftover(tiles),
        -value,
        total.saturating_sub(value),
    );
    rows.insert(at + 1, loss);
}
