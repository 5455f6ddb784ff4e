//! The tables of a game: its scoresheet, its variations, and the games that are saved.

use itertools::Itertools;

use crate::cli::draw::{plain, spoken, table};
use crate::games::EventKind;
use crate::record::{Event, Game, SavedGame, Variation};
use crate::tools::wording::happening;

/// The most moves of a variation that its row shows.
const MOVES_SHOWN: usize = 4;

/// What happened, as it is seen from across the table.
pub fn seen(event: &Event, game: &Game) -> String {
    happening(&event.kind_as_seen(&game.hidden_seats()))
}

/// Where the sheet differs from the rules.
fn slips(event: &Event) -> String {
    let computed = event.computed_score();
    let score = (computed != event.score()).then(|| format!("scores {computed}"));
    let total = (event.total_slip() != 0)
        .then(|| format!("adds up to {}", event.total() - event.total_slip()));
    let waiting = event.waiting().map(|reason| format!("waits: {reason}"));
    score.into_iter().chain(total).chain(waiting).join(", ")
}

pub fn scoresheet(game: &Game) -> String {
    let hidden = game.hidden_seats();
    let rows = game.numbered_events().map(|(turn, event)| {
        vec![
            event.action().map(|_| turn.to_string()).unwrap_or_default(),
            plain(game.called(event.seat())),
            if hidden.contains(&event.seat()) { String::new() } else { event.rack().to_string() },
            seen(event, game),
            format!("{:+}", event.score()),
            event.total().to_string(),
            slips(event),
        ]
    });
    let has_slips = game.events().any(|event| !slips(event).is_empty());
    let heading = [">Turn", "Player", "Rack", "Move", ">Score", ">Total", "Slip"];
    table(&heading[..heading.len() - usize::from(!has_slips)], rows)
}

pub fn variations(game: &Game) -> String {
    let is_hiding = !game.hidden_seats().is_empty();
    let row = |Variation { number, turn, moves, first }: Variation| {
        let shown =
            moves.iter().map(|it| spoken(&if is_hiding { it.as_seen() } else { it.clone() }));
        let ruling = (!matches!(first, EventKind::Move(_))).then(|| happening(&first));
        let more = (moves.len() > MOVES_SHOWN).then(|| "…".into());
        let line = ruling.into_iter().chain(shown.take(MOVES_SHOWN)).chain(more).join(", ");
        vec![number.to_string(), turn.to_string(), line]
    };
    match game.variations() {
        variations if variations.is_empty() => "The game has no variations.".into(),
        variations => table(&[">#", ">Turn", "Moves"], variations.into_iter().map(row)),
    }
}

pub fn saved_games(games: Vec<SavedGame>) -> String {
    if games.is_empty() {
        return "No game is saved. `game save NAME` saves this one.".into();
    }
    let row = |SavedGame { name, game, players, scores, turns, duplicate, error }: SavedGame| {
        let game = if duplicate { format!("{game}, duplicate") } else { game };
        let result = players.iter().zip(scores).map(|(player, score)| format!("{player} {score}"));
        let result = error.unwrap_or(result.collect::<Vec<_>>().join(", "));
        vec![name, plain(&game), turns.to_string(), plain(&result)]
    };
    table(&["Name", "Game", ">Turns", "Score"], games.into_iter().map(row))
}
