//! A turn of a saved game, with all that the page shows of it.

use serde::Serialize;
use serde_json::Value;

use super::failure::plain;
use super::games::Open;
use super::moves::Drawn;
use super::{Answer, Desk, duplicate, value};
use crate::common::{Family, Seat, Tiles, View};
use crate::engine::Record;
use crate::games::{EventKind, Position};
use crate::record::Game;
use crate::session::{PositionText, is_held_unknown};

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
    /// Whether the user must say how many tiles each player holds, as `held` is only a guess.
    is_held_unknown: bool,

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

/// The words that have been played in a position of Letterpress.
fn played_words(position: &Position) -> Vec<String> {
    let fields = PositionText::of(&position.to_string()).fields;
    let field = fields.get(4).filter(|all| position.family() == Family::Letterpress && *all != "-");
    field.map(|words| words.split(',').map(String::from).collect()).unwrap_or_default()
}

impl Desk {
    /// The turn in view of the open game.
    pub(super) fn scene(&mut self, open: &Open, remarks: Vec<String>) -> Answer {
        let (card, may_revert) = (self.games()?.card(&open.name), self.session.may_revert());
        let (game, duplicate) = match self.session.record()? {
            Record::Game(game) => (game.clone(), None),
            Record::Duplicate(game) => {
                (Game::new(game.position().clone()), Some(duplicate::scene(game)))
            }
        };
        let (position, computers) = (game.position(), game.computers());
        let mover = position.mover();
        let person = position.seats().find(|seat| !computers.contains(seat));
        let me = card.me.filter(|&me| position.seats().any(|seat| seat == me));
        let me = me.or(person.filter(|_| !computers.is_empty()));
        let hidden = game.hidden_seats();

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
            revision: open.revision.clone(),
            title: card.title,
            view,
            list: position.lexicon().name().into(),
            missing_list: open.missing_list.clone(),
            tile_set: game.origin().tiles.clone(),
            position: if hidden.contains(&mover) {
                String::new()
            } else {
                PositionText::self_contained(position).to_string()
            },
            players: game.players().iter().map(|player| player.called().into()).collect(),
            me,
            is_dealt: game.dealer().is_some(),
            viewer,
            scores: position.scores(),
            mover,
            over: position.is_over(),
            winner: position.winner(),
            played: played_words(position),
            may_challenge: game.may_challenge(),
            may_revert,
            is_held_unknown: is_held_unknown(&game),
            line: game.variation_in_view(),
            turn: game.turn(),
            turns: game.turns(),
            rows: rows(&game, &hidden),
            variations: game.variations().into_iter().map(branch).collect(),
            notes: game.notes().map(String::from).collect(),
            remarks: remarks.iter().map(|remark| plain(remark)).collect(),
            computers,
        })?;
        if let Some(Value::Object(fields)) = duplicate {
            fields.into_iter().for_each(|(name, field)| scene[name] = field);
        }
        Ok(scene)
    }
}
