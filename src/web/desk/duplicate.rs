//! A game of duplicate. To the rest of the desk it is a game that starts at the turn being played.

use serde_json::{Value, json};

use super::moves::Drawn;
use super::shelf::Summary;
use crate::common::Seat;
use crate::record::Duplicate;

pub fn summary(game: &Duplicate) -> Summary {
    let sheet = game.sheet();
    let scores: Vec<_> = sheet.players.iter().map(|player| player.total).collect();
    let best = scores.iter().max();
    let leaders: Vec<_> =
        (0..scores.len()).filter(|&player| Some(&scores[player]) == best).collect();
    Summary {
        revision: String::new(),
        kind: game.view().game,
        players: sheet.players.iter().map(|player| player.name.clone()).collect(),
        mover: game.waiting().unwrap_or(0),
        over: sheet.over,
        winner: leaders.first().copied().filter(|_| sheet.over && leaders.len() == 1),
        scores,
        person: Some(Seat::FIRST),
        is_duplicate: true,
    }
}

/// The fields in which its scene differs from that of its present position.
pub fn scene(game: &Duplicate) -> Value {
    let (sheet, position, view) = (game.sheet(), game.position(), game.view());
    let Summary { players, scores, mover, over, winner, .. } = summary(game);
    let drawn = |text: &str| Some(Drawn::new(&position.state().read_move(text).ok()?, position));
    let turns = sheet.turns.iter().map(|turn| {
        let answers = turn.answers.iter().map(|answer| {
            answer.as_ref().map(|own| json!({ "move": drawn(&own.action), "score": own.score, "bad": own.bad }))
        });
        let answers: Vec<_> = answers.collect();
        json!({ "rack": turn.rack, "top": drawn(&turn.top), "score": turn.score, "answers": answers })
    });
    let rack = &view.racks[Seat::FIRST.index()];
    json!({
        "board": view.board,
        "racks": vec![rack; players.len()],
        "held": vec![rack.len(); players.len()],
        "players": players,
        "scores": scores,
        "mover": mover,
        "viewer": mover,
        "over": over,
        "winner": winner,
        "is_dealt": true,
        "position": "",
        "turn": game.turn(),
        "turns": game.turn() - 1,
        "duplicate": { "turns": turns.collect::<Vec<_>>(), "tops": sheet.tops, "players": sheet.players },
    })
}
