//! A turn of a saved game, with all that the page shows of it.

use serde::Serialize;

use super::duplicate::{self, DuplicateSheet};
use super::edit::timed_seat;
use super::failure::plain;
use super::games::{only_person, people};
use super::moves::Drawn;
use super::pictures::{Doubt, doubts};
use super::shelf::Standing;
use super::{Answer, Desk};
use crate::common::{Family, Seat, Tiles, View};
use crate::engine::Record;
use crate::games::{EventKind, LeftoverCount, Position};
use crate::record::{Duplicate, Game};
use crate::session::{PositionText, is_held_unknown};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Scene {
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

    #[serde(flatten)]
    standing: Standing,
    me: Option<Seat>,
    computers: Vec<Seat>,
    is_dealt: bool,
    /// Whether several people are playing it at this device, so that each rack is its owner's secret.
    is_shared: bool,
    clock: Option<Times>,
    /// The seat whose rack is shown.
    viewer: usize,
    played: Vec<String>,
    may_challenge: bool,
    may_revert: bool,
    /// Whether the user must say how many tiles each player holds, as `held` is only a guess.
    is_held_unknown: bool,
    /// How the last tiles count, where the user may choose that.
    count: Option<LeftoverCount>,

    line: usize,
    turn: usize,
    turns: usize,
    rows: Vec<Row>,
    variations: Vec<Branch>,
    notes: Vec<String>,
    pub remarks: Vec<String>,
    pub doubts: Vec<Doubt>,
    /// If it has just been read from a picture, the left, top, right and bottom of the board there.
    pub frame: Option<[i32; 4]>,
    duplicate: Option<DuplicateSheet>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Times {
    /// By seat, in milliseconds, which are below zero in overtime. A computer has none.
    left: Vec<Option<i64>>,
    running: Option<Seat>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
enum RowKind {
    Move,
    LostTurn,
    Withdrawn,
    Bonus,
    Gained,
    Lost,
    Overtime,
    Resigned,
}

/// An event of the line in view.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Row {
    /// The turn that it is, or that it follows.
    turn: usize,
    seat: Seat,
    kind: RowKind,
    #[serde(rename = "move")]
    action: Option<Drawn>,
    /// The rack of a move, or the tiles that are counted.
    tiles: Tiles,
    score: i32,
    computed: i32,
    total: i32,
    /// What the total should be, if somebody added up wrongly.
    sum: Option<i32>,
    /// Why it cannot stand since a correction.
    waiting: Option<String>,
    notes: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Branch {
    number: usize,
    turn: usize,
    moves: Vec<Drawn>,
}

/// The racks and the exchanges of the `hidden` seats are left out.
fn rows(game: &Game, hidden: &[Seat]) -> Vec<Row> {
    let describe = |(turn, event): (usize, &crate::record::Event)| {
        let is_hidden = hidden.contains(&event.seat());
        let (kind, tiles) = match event.kind() {
            EventKind::Move(_) => (RowKind::Move, Some(event.rack()).filter(|_| !is_hidden)),
            EventKind::LostTurn => (RowKind::LostTurn, None),
            EventKind::Withdrawn => (RowKind::Withdrawn, None),
            EventKind::ChallengeBonus(_) => (RowKind::Bonus, None),
            EventKind::TilesGained(tiles) => (RowKind::Gained, Some(tiles)),
            EventKind::TilesLost(tiles) => (RowKind::Lost, Some(tiles)),
            EventKind::TimePenalty(_) => (RowKind::Overtime, None),
            EventKind::Resigned => (RowKind::Resigned, None),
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
            sum: (event.total_slip() != 0)
                .then(|| event.total().saturating_sub(event.total_slip())),
            waiting: event.waiting().map(plain),
            notes: event.notes().map(String::from).collect(),
        }
    };
    game.numbered_events().map(describe).collect()
}

/// The words that have been played in a position of Letterpress.
fn played_words(position: &Position) -> Vec<String> {
    let fields = PositionText::of(&position.to_string()).fields;
    let field = fields.get(4).filter(|all| position.family() == Family::Letterpress && *all != "-");
    field.map(|words| words.split(',').map(String::from).collect()).unwrap_or_default()
}

impl Desk {
    /// The turn in view of the open game.
    pub(super) fn scene(&mut self, remarks: Vec<String>) -> Answer<Scene> {
        let open = &self.open;
        let (card, may_revert) = (self.games()?.card(&open.name), self.session.may_revert());
        let (game, duplicate) = match self.session.record()? {
            Record::Game(game) => (game.clone(), None),
            Record::Duplicate(game) => (Game::new(game.position().clone()), Some(game.clone())),
        };
        let (position, computers) = (game.position(), game.computers());
        let mover = position.mover();
        let people = people(&game);
        let is_crossword = position.family() == Family::Crossword;
        let is_shared = is_crossword
            && people.len() > 1
            && !game.positions().last().is_some_and(|end| end.is_over());
        let me = card.me.filter(|&me| position.seats().any(|seat| seat == me));
        let me = me.or(only_person(&game));
        let hidden = game.hidden_seats();
        let secret = if is_shared { position.seats().collect() } else { hidden.clone() };
        let clock = card.clock.map(|clock| {
            let left = |seat| people.contains(&seat).then(|| clock.milliseconds_left(seat));
            Times { left: position.seats().map(left).collect(), running: timed_seat(&game) }
        });

        // While another player's tiles are unknown or hidden, and once the game is over, the user sees their own.
        let mut view = game.plain_view();
        let is_open = !position.is_over()
            && !hidden.contains(&mover)
            && view.racks[mover.index()].len() == view.held[mover.index()];
        let viewer = me.filter(|_| !is_open && is_crossword && !is_shared).unwrap_or(mover);
        if viewer != mover {
            view.turn_to(viewer, position.faces(&game.known_rack(viewer)), mover);
        }
        hidden.iter().for_each(|seat| view.racks[seat.index()].clear());

        let branch = |crate::record::Variation { number, turn, moves, .. }| {
            let moves = moves.iter().map(|action| Drawn::new(&action.as_seen(), position));
            Branch { number, turn, moves: moves.collect() }
        };
        let scene = Scene {
            name: open.name.clone(),
            revision: open.revision.clone(),
            title: card.title,
            view,
            list: position.lexicon().name().into(),
            missing_list: open.missing_list.clone(),
            tile_set: game.header().tiles.clone(),
            position: if hidden.contains(&mover) {
                String::new()
            } else {
                PositionText::self_contained(position).to_string()
            },
            standing: Standing::of(&game),
            me,
            is_dealt: game.dealer().is_some(),
            is_shared,
            clock,
            viewer: viewer.index(),
            played: played_words(position),
            may_challenge: game.may_challenge(),
            may_revert,
            is_held_unknown: is_held_unknown(&game),
            count: Some(game.leftover_count())
                .filter(|_| is_crossword && position.seats().count() == 2),
            line: game.variation_in_view(),
            turn: game.turn(),
            turns: game.turns(),
            rows: rows(&game, &secret),
            variations: game.variations().into_iter().map(branch).collect(),
            notes: game.notes().map(String::from).collect(),
            remarks: remarks.iter().map(|remark| plain(remark)).collect(),
            doubts: doubts(&game, &card.doubtful),
            frame: None,
            duplicate: None,
            computers,
        };
        Ok(match duplicate {
            Some(game) => scene.of_duplicate(&game),
            None => scene,
        })
    }
}

impl Scene {
    /// Takes the scene of a duplicate game's present position, and gives it the game's players and sheet.
    fn of_duplicate(mut self, game: &Duplicate) -> Self {
        let (standing, players) = (duplicate::standing(game), game.players());
        let View { board, mut racks, .. } = game.view();
        let rack = racks.swap_remove(Seat::FIRST.index());
        self.view.held = vec![rack.len(); players.len()];
        (self.view.board, self.view.racks) = (board, vec![rack; players.len()]);
        Self {
            viewer: standing.mover,
            standing,
            is_dealt: true,
            position: String::new(),
            count: None,
            turn: game.turn(),
            turns: game.turn() - 1,
            duplicate: Some(duplicate::sheet(game)),
            ..self
        }
    }
}
