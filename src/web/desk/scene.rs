//! A turn of a saved game, with all that the page shows of it.

use serde::Serialize;
use serde_json::Value;

use super::failure::plain;
use super::games::Open;
use super::moves::Drawn;
use super::shelf::revision_of;
use super::{Answer, Desk, duplicate, setup, value};
use crate::common::{Family, Seat, Tiles, View};
use crate::games::EventKind;
use crate::record::Game;

#[derive(Serialize)]
struct Scene {
    name: String,
    revision: String,
    title: Option<String>,
    #[serde(flatten)]
    view: View,
    list: String,
    missing_list: Option<String>,
    /// The name of its tiles, unless they are the game's own.
    tile_set: Option<String>,
    /// As text that can be pasted anywhere.
    position: String,

    players: Vec<String>,
    me: Option<Seat>,
    computers: Vec<Seat>,
    is_dealt: bool,
    /// The seat whose rack is shown.
    viewer: Seat,
    scores: Vec<i32>,
    mover: Seat,
    over: bool,
    winner: Option<Seat>,
    played: Vec<String>,
    may_challenge: bool,
    may_revert: bool,

    line: usize,
    turn: usize,
    turns: usize,
    rows: Vec<Row>,
    variations: Vec<Branch>,
    notes: Vec<String>,
    remarks: Vec<String>,
}

/// An event of the line in view.
#[derive(Serialize)]
struct Row {
    /// The turn that it is, or that it follows.
    turn: usize,
    seat: Seat,
    kind: &'static str,
    #[serde(rename = "move")]
    action: Option<Drawn>,
    /// The rack of a move, or the tiles that are counted.
    tiles: Tiles,
    score: i32,
    computed: i32,
    total: i32,
    notes: Vec<String>,
}

#[derive(Serialize)]
struct Branch {
    number: usize,
    turn: usize,
    moves: Vec<Drawn>,
}

/// While a game goes on, the computer's tiles stay hidden.
fn rows(game: &Game, hidden: &[Seat]) -> Vec<Row> {
    let mut turn = 0;
    let describe = |event: &crate::record::Event| {
        let is_hidden = hidden.contains(&event.seat());
        turn += usize::from(event.action().is_some());
        let (kind, tiles) = match event.kind() {
            EventKind::Move(_) | EventKind::LostTurn => {
                ("move", Some(event.rack()).filter(|_| !is_hidden))
            }
            EventKind::Withdrawn => ("withdrawn", None),
            EventKind::ChallengeBonus(_) => ("bonus", None),
            EventKind::TilesGained(tiles) => ("gained", Some(tiles)),
            EventKind::TilesLost(tiles) => ("lost", Some(tiles)),
            EventKind::TimePenalty(_) => ("overtime", None),
            EventKind::Resigned => ("resigned", None),
        };
        let seen =
            event.action().map(|action| if is_hidden { action.as_seen() } else { action.clone() });
        Row {
            turn,
            seat: event.seat(),
            kind,
            action: seen.map(|action| Drawn::new(&action, game.position())),
            tiles: tiles.cloned().unwrap_or_default(),
            score: event.score(),
            computed: event.computed_score(),
            total: event.total(),
            notes: event.notes().map(String::from).collect(),
        }
    };
    game.events().map(describe).collect()
}

impl Desk {
    pub(super) fn scene(&mut self, mut open: Open) -> Answer {
        let remarks = open.game.take_remarks().iter().map(|remark| plain(remark)).collect();
        let (game, card) = (&open.game, self.games()?.card(&open.name));
        let (position, computers) = (game.position(), game.computers());
        let mover = position.mover();
        let person = position.seats().find(|seat| !computers.contains(seat));
        let me = card.me.filter(|&me| position.seats().any(|seat| seat == me));
        let me = me.or(person.filter(|_| !computers.is_empty()));
        let has_ended = game.positions().last().is_some_and(|end| end.is_over());
        let hidden = if has_ended { Vec::new() } else { computers.clone() };

        // While another player's tiles are unknown or hidden, the user sees their own.
        let mut view = game.plain_view();
        let is_open =
            !hidden.contains(&mover) && view.racks[mover.index()].len() == view.held[mover.index()];
        let viewer =
            me.filter(|_| !is_open && position.family() == Family::Crossword).unwrap_or(mover);
        if viewer != mover {
            view.turn_to(viewer, position.faces(&game.known_rack(viewer)), mover);
        }
        hidden.iter().for_each(|seat| view.racks[seat.index()].clear());

        let branch = |variation: crate::record::Variation| Branch {
            number: variation.number,
            turn: variation.turn,
            moves: variation
                .moves
                .iter()
                .map(|action| Drawn::new(&action.as_seen(), position))
                .collect(),
        };
        let mut scene = value(Scene {
            name: open.name.clone(),
            revision: revision_of(&open.record),
            title: card.title,
            view,
            list: position.lexicon().name().into(),
            missing_list: open.missing_list.clone(),
            tile_set: game.origin().tiles.clone(),
            position: if hidden.contains(&mover) {
                String::new()
            } else {
                setup::self_contained(position)
            },
            players: game.players().iter().map(|player| player.called().into()).collect(),
            me,
            is_dealt: game.dealer().is_some(),
            viewer,
            scores: position.scores(),
            mover,
            over: position.is_over(),
            winner: position.winner(),
            played: setup::played_words(position),
            may_challenge: game.may_challenge(),
            may_revert: self.last_edit_of(&open).is_some(),
            line: game.variation_in_view(),
            turn: game.turn(),
            turns: game.turns(),
            rows: rows(game, &hidden),
            variations: game.variations().into_iter().map(branch).collect(),
            notes: game.notes().map(String::from).collect(),
            remarks,
            computers,
        })?;
        if let Some(Value::Object(fields)) = open.duplicate.as_ref().map(duplicate::scene) {
            fields.into_iter().for_each(|(name, field)| scene[name] = field);
        }
        Ok(scene)
    }
}
