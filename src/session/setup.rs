//! Editing the position that a game starts from. Its moves stay, and are scored again.

use std::fmt::{self, Display};

use itertools::Itertools;
use serde::Deserialize;

use super::attempt::{PlacedTile, as_blank};
use crate::common::{Family, Seat, Square};
use crate::crossword::{cgp, usual_words};
use crate::engine::Engine;
use crate::error::{Error, quoted};
use crate::games::{GAMES, Header, Position, opcodes_of};
use crate::record::Game;

const GRID_SIDE: usize = 5;

/// A change to the first position of a game. Rows and columns count from 0.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "set", rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant tells of its fields")]
#[rustfmt::skip]
pub enum Setup {
    /// Puts a tile on a square, or with no label empties it.
    Tile { row: usize, column: usize, label: Option<String>, #[serde(default)] blank: bool },
    /// What a square multiplies a letter by, and a word.
    Premium { row: usize, column: usize, premium: (u8, u8) },
    /// A player's first score.
    Score { seat: Seat, points: i32 },
    /// Who is on turn.
    Mover { seat: Seat },
    /// How many tiles each player holds, by seat, once the bag is empty.
    Held { held: Vec<usize> },
    /// The mover's tiles as far as they are known, which says nothing of how many they hold.
    Rack { tiles: String },
    /// The turns that are left in Crossplay.
    TurnsLeft { turns: usize },
    /// The word list, which brings its tiles.
    List { list: String },
    /// The 25 letters of a Letterpress grid.
    Letters { letters: String },
    /// Who owns a square of that grid.
    Owner { row: usize, column: usize, owner: Option<Seat> },
    /// The words that have been played on it.
    Played { words: String },
}

/// A position in its notation: some fields, and then opcodes.
pub struct PositionText {
    pub fields: Vec<String>,
    opcodes: Vec<(String, String)>,
}

impl PositionText {
    pub fn of(position: &str) -> Self {
        let opcodes = opcodes_of(position).unwrap_or_default();
        let head = position.split(';').next().unwrap_or_default();
        let mut fields: Vec<String> = head.split_whitespace().map(String::from).collect();
        if let Some((first, _)) = opcodes.first() {
            fields
                .truncate(fields.iter().rposition(|field| field == first).unwrap_or(fields.len()));
        }
        let owned = opcodes.iter().map(|&(name, value)| (name.into(), value.into()));
        Self { fields, opcodes: owned.collect() }
    }

    /// A position as text that names its game, its tiles and its words, to be read anywhere.
    pub fn self_contained(position: &Position) -> Self {
        let (mut text, header) = (Self::of(&position.to_string()), position.header());
        if GAMES.contains(&header.game.as_str()) {
            text.set("game", &header.game);
        }
        header.tiles.iter().for_each(|tiles| text.set("ld", tiles));
        if [position.lexicon().name(), usual_words(&header.game).name] != ["english"; 2] {
            text.set("lex", position.lexicon().name());
        }
        text
    }

    /// The start of a game of Letterpress with these letters.
    pub fn of_grid(letters: &str) -> Result<Self, Error> {
        let letters: Vec<char> =
            letters.chars().filter(|c| !c.is_whitespace() && *c != '/').collect();
        if letters.len() != GRID_SIDE * GRID_SIDE {
            let count = letters.len();
            bail!(BadPosition, "the grid needs 25 letters, and this has {count}");
        }
        let rows = letters.chunks(GRID_SIDE).map(String::from_iter).join("/");
        Ok(Self::of(&format!("{rows} {} 1 0 -", ["....."; GRID_SIDE].join("/"))))
    }

    /// Takes out an opcode, and returns its value.
    pub fn take(&mut self, name: &str) -> Option<String> {
        let taken = self.opcodes.extract_if(.., |(own, _)| own.eq_ignore_ascii_case(name));
        taken.last().map(|(_, value)| value)
    }

    fn set(&mut self, name: &str, value: impl ToString) {
        self.take(name);
        self.opcodes.push((name.into(), value.to_string()));
    }
}

impl Display for PositionText {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.fields.join(" "))?;
        self.opcodes.iter().try_for_each(|(name, value)| write!(f, " {name} {value};"))
    }
}

/// Whether a game starts with an empty bag, and nothing says how its last tiles are shared.
pub fn is_held_unknown(game: &Game) -> bool {
    let Some(mut text) = game.header().start.as_deref().map(PositionText::of) else { return false };
    let view = game.start().view();
    let (tiles, seats) = (view.held.iter().sum::<usize>(), view.held.len());
    let has_racks = text.fields.get(1).is_some_and(|racks| racks.contains(|c| c != '/'));
    let is_shared = view.family == Family::Crossword && view.bag == 0;
    let is_in_doubt = is_shared && (seats + 1..seats * view.rack_size).contains(&tiles);
    is_in_doubt && !has_racks && text.take("held").is_none()
}

/// The board of a position, with one square changed.
fn board_with(start: &Position, square: (usize, usize), label: Option<&str>) -> String {
    let board = start.view().board;
    cgp::write_board((board.len(), board[0].len()), |Square { row, column }| {
        match (row, column) == square {
            true => label,
            false => board[row][column].tile.as_ref().map(|tile| &*tile.label),
        }
    })
}

impl Engine {
    /// Reads a crossword position from the tiles on its board, the mover's rack, and the scores
    /// from the mover's on. The tiles that are not seen are in the bag or on the other racks.
    pub fn read_board(
        &mut self,
        tiles: &[PlacedTile],
        rack: &str,
        scores: &[i32],
    ) -> Result<Position, Error> {
        let mut rows: Vec<Vec<Option<String>>> =
            self.start_position()?.view().board.iter().map(|row| vec![None; row.len()]).collect();
        for PlacedTile { row, column, label, blank } in tiles {
            let square = Square { row: *row, column: *column };
            let cell = rows.get_mut(*row).and_then(|cells| cells.get_mut(*column));
            let cell = cell.ok_or_else(|| {
                refusal!(BadPosition, "row {row}, column {column} is off the board")
            })?;
            if label.is_empty()
                || label.contains(|c: char| c.is_ascii() && !c.is_ascii_alphabetic())
            {
                bail!(BadPosition, "{} on {square} is no letter", quoted(label));
            }
            let label =
                if label.chars().count() > 1 { format!("[{label}]") } else { label.clone() };
            *cell = Some(if *blank { as_blank(&label.to_uppercase()) } else { label });
        }
        let board =
            cgp::write_board((rows.len(), rows[0].len()), |at| rows[at.row][at.column].as_ref());
        let (others, scores) =
            ("/".repeat(scores.len().max(1) - 1), from_mover(scores.into(), Seat::FIRST));
        let mut position = self.read_position(&format!("{board} {others} {scores} 0"))?;
        position.set_rack(rack).map(|()| position)
    }
}

/// A CGP lists the players from the mover on.
fn from_mover(mut by_seat: Vec<impl Display>, mover: Seat) -> String {
    by_seat.rotate_left(mover.index());
    by_seat.iter().join("/")
}

impl Setup {
    pub(super) fn apply(self, game: &mut Game, engine: &mut Engine) -> Result<(), Error> {
        match self {
            Self::Premium { row, column, premium: (letter, word) } => {
                game.set_premium(Square { row, column }, letter, word)
            }
            // Once all the tiles of a letter are down, another can only be a blank.
            Self::Tile { row, column, label: Some(ref label), blank: false } => {
                self.change_start(game, engine).or_else(|error| {
                    let blank = Self::Tile { row, column, label: Some(label.clone()), blank: true };
                    blank.change_start(game, engine).map_err(|_| error)?;
                    game.put_remarks_first([format!("no {label} is left, so that one is a blank")]);
                    Ok(())
                })
            }
            _ => self.change_start(game, engine),
        }
    }

    fn change_start(&self, game: &mut Game, engine: &mut Engine) -> Result<(), Error> {
        let (mut header, start) = (game.header().clone(), game.start());
        let mut text = PositionText::of(&start.to_string());
        // The header names these itself.
        ["game", "ld", "lex", "layout"].iter().for_each(|name| _ = text.take(name));
        match (start.family(), self) {
            (_, Self::Mover { .. }) if game.turns() > 0 || !game.variations().is_empty() => {
                bail!(
                    BadPosition,
                    "the game has moves, so who starts cannot change; insert or remove a turn instead"
                );
            }
            (_, Self::List { list }) => take_list(&mut header, list, engine)?,
            (Family::Letterpress, _) => self.change_grid(&mut text.fields)?,
            (Family::Crossword, _) => {}
            _ => return Err(nothing_to_set()),
        }
        if start.family() == Family::Crossword {
            header.first = Some(self.change_cgp(&mut text, game)?).filter(|&at| at != Seat::FIRST);
        }
        if header.start.is_some() || !matches!(self, Self::List { .. }) {
            header.start = Some(text.to_string());
        }
        let start = engine.open_header(&header, None)?;
        game.set_start(header, start).map_err(|error| match game.dealer() {
            None => refusal!(BadPosition, "a later move would no longer fit: {error}"),
            Some(_) => error,
        })
    }

    /// Returns who is on turn.
    fn change_cgp(&self, text: &mut PositionText, game: &Game) -> Result<Seat, Error> {
        let (start, is_unknown) = (game.start(), is_held_unknown(game));
        let (mut scores, mut mover, view) = (start.scores(), start.mover(), start.view());
        let mut held = Some(view.held).filter(|_| view.bag == 0 && !is_unknown);
        let mut rack = start.rack(mover);
        match self {
            &Self::Tile { row, column, ref label, blank } => {
                let square = view.board.get(row).and_then(|cells| cells.get(column));
                square.ok_or_else(|| refusal!(BadPosition, "that square is off the board"))?;
                let label =
                    label.as_ref().map(|own| if blank { as_blank(own) } else { own.clone() });
                text.fields[0] = board_with(start, (row, column), label.as_deref());
                // The last tiles are shared anew, and a short rack must not pass for a whole one.
                if view.bag <= 1 && rack.len() < view.rack_size {
                    rack = Default::default();
                }
                held = None;
            }
            &Self::Score { seat, points } if seat.index() < scores.len() => {
                scores[seat.index()] = points;
            }
            &Self::Mover { seat } if seat.index() < scores.len() => {
                rack = if seat == mover { rack } else { Default::default() };
                mover = seat;
            }
            Self::Held { held: counts } if counts.len() == scores.len() => {
                rack = if rack.len() <= counts[mover.index()] { rack } else { Default::default() };
                held = Some(counts.clone());
            }
            Self::Rack { tiles } => {
                rack = start.parse_rack(tiles)?;
                if is_unknown && (1..view.rack_size).contains(&rack.len()) {
                    bail!(BadPosition, "the bag is empty, so say first how many tiles each holds");
                }
            }
            Self::TurnsLeft { turns } => text.set("turns", turns),
            Self::List { .. } => {}
            _ => return Err(nothing_to_set()),
        }
        // The other racks may have been deduced, and would not be true of another board.
        text.fields[1] = format!("{rack}{}", "/".repeat(scores.len() - 1));
        text.fields[2] = from_mover(scores, mover);
        text.take("held");
        held.into_iter().for_each(|held| text.set("held", from_mover(held, mover)));
        Ok(mover)
    }

    fn change_grid(&self, fields: &mut [String]) -> Result<(), Error> {
        match self {
            Self::Letters { letters } => {
                fields[0] = PositionText::of_grid(letters)?.fields.remove(0)
            }
            &Self::Owner { row, column, owner } if row.max(column) < GRID_SIDE => {
                let (at, owner) = (row * (GRID_SIDE + 1) + column, owner.map(|at| at.to_string()));
                fields[1].replace_range(at..=at, owner.as_deref().unwrap_or("."));
            }
            Self::Mover { seat } => fields[2] = seat.to_string(),
            Self::Played { words } => {
                let words = words.split(|c: char| c.is_whitespace() || ",;".contains(c));
                let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
                fields[4] = if words.is_empty() { "-".into() } else { words.join(",") };
            }
            _ => return Err(nothing_to_set()),
        }
        Ok(())
    }
}

fn nothing_to_set() -> Error {
    refusal!(BadPosition, "this game has nothing of that kind to set")
}

/// Gives a game another list, and the tiles of that list.
fn take_list(header: &mut Header, list: &str, engine: &mut Engine) -> Result<(), Error> {
    let has_own_rules = !GAMES.contains(&header.game.as_str()) || header.rules.is_some();
    engine.choose(if has_own_rules { GAMES[0] } else { &header.game }, list)?;
    let new = engine.start_position()?.header();
    header.lexicon = new.lexicon;
    if !has_own_rules {
        (header.tiles, header.rules) = (new.tiles, new.rules);
    }
    Ok(())
}
