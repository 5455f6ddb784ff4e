//! Editing the position that a game starts from. Its moves stay, and are scored again.

use serde::Deserialize;

use super::Desk;
use super::failure::Failure;
use super::trial::as_blank;
use crate::common::{Cell, Family, Seat, Square};
use crate::games::{GAMES, Origin, Position, opcodes_of};
use crate::record::{Game, Sheet};

const GRID_SIDE: usize = 5;

#[derive(Deserialize)]
#[serde(tag = "set", rename_all = "snake_case")]
pub enum Setup {
    /// With no label, the square is emptied.
    Tile {
        row: usize,
        column: usize,
        label: Option<String>,
        blank: bool,
    },
    /// What a square multiplies a letter by, and a word.
    Premium {
        row: usize,
        column: usize,
        premium: (u8, u8),
    },
    Score {
        seat: Seat,
        points: i32,
    },
    Mover {
        seat: Seat,
    },
    TurnsLeft {
        turns: usize,
    },
    List {
        list: String,
    },
    Letters {
        letters: String,
    },
    Owner {
        row: usize,
        column: usize,
        owner: Option<Seat>,
    },
    Played {
        words: String,
    },
}

/// A position in its notation: some fields, and then opcodes.
struct Text {
    fields: Vec<String>,
    opcodes: Vec<(String, String)>,
}

impl Text {
    fn of(position: &str) -> Self {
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

    fn remove(&mut self, names: &[&str]) {
        self.opcodes.retain(|(own, _)| !names.iter().any(|name| name.eq_ignore_ascii_case(own)));
    }

    fn set(&mut self, name: &str, value: impl ToString) {
        self.remove(&[name]);
        self.opcodes.push((name.into(), value.to_string()));
    }

    fn write(&self) -> String {
        let opcodes = self.opcodes.iter().map(|(name, value)| format!(" {name} {value};"));
        self.fields.join(" ") + &opcodes.collect::<String>()
    }
}

pub fn without_opcodes(position: &str, names: &[&str]) -> String {
    let mut text = Text::of(position);
    let count = text.opcodes.len();
    text.remove(names);
    if text.opcodes.len() == count { position.into() } else { text.write() }
}

/// A position as text that names its game, its tiles and its words, to be read anywhere.
pub fn self_contained(position: &Position) -> String {
    let (mut text, origin) = (Text::of(&position.to_string()), position.origin());
    if GAMES.contains(&origin.game.as_str()) {
        text.set("game", &origin.game);
    }
    origin.tiles.iter().for_each(|tiles| text.set("ld", tiles));
    if position.lexicon().name() != "english" {
        text.set("lex", position.lexicon().name());
    }
    text.write()
}

/// The words that have been played in a position of Letterpress.
pub fn played_words(position: &Position) -> Vec<String> {
    let text = Text::of(&position.to_string());
    let field = text
        .fields
        .get(4)
        .filter(|words| position.family() == Family::Letterpress && *words != "-");
    field.map(|words| words.split(',').map(String::from).collect()).unwrap_or_default()
}

fn grid_of(letters: &str) -> Result<String, Failure> {
    let letters: Vec<char> = letters.chars().filter(|c| !c.is_whitespace() && *c != '/').collect();
    if letters.len() != GRID_SIDE * GRID_SIDE {
        return Err(Failure::new(format!(
            "the grid needs 25 letters, and this has {}",
            letters.len()
        )));
    }
    Ok(letters.chunks(GRID_SIDE).map(String::from_iter).collect::<Vec<_>>().join("/"))
}

/// The start of a game of Letterpress with these letters.
pub fn fresh_grid(letters: &str) -> Result<String, Failure> {
    Ok(format!("{} {} 1 0 -", grid_of(letters)?, ["....."; GRID_SIDE].join("/")))
}

/// The board of a CGP, with one square changed.
fn board_with(start: &Position, square: (usize, usize), label: Option<&str>) -> String {
    let board = start.view().board;
    let write_row = |(row, cells): (usize, &Vec<Cell>)| {
        let labels = cells.iter().enumerate().map(|(column, cell)| match (row, column) == square {
            true => label,
            false => cell.tile.as_ref().map(|tile| tile.label.as_str()),
        });
        let labels: Vec<_> = labels.collect();
        let runs = labels.chunk_by(|a, b| a.is_none() && b.is_none());
        runs.map(|run| run[0].map_or(run.len().to_string(), String::from)).collect::<String>()
    };
    board.iter().enumerate().map(write_row).collect::<Vec<_>>().join("/")
}

impl Desk {
    pub(super) fn set_up(&mut self, game: &mut Game, setup: Setup) -> Result<(), Failure> {
        let (row, column, label) = match &setup {
            Setup::Tile { row, column, label: Some(label), blank: false } => {
                (*row, *column, label.clone())
            }
            &Setup::Premium { row, column, premium: (letter, word) } => {
                return Ok(game.set_premium(Square { row, column }, letter, word)?);
            }
            _ => return self.change_start(game, setup),
        };
        // Once all the tiles of a letter are down, another can only be a blank.
        self.change_start(game, setup).or_else(|failure| {
            let remark = format!("no {label} is left, so that one is a blank");
            let blank = Setup::Tile { row, column, label: Some(label), blank: true };
            self.change_start(game, blank).map_err(|_| failure)?;
            game.put_remarks_first([remark]);
            Ok(())
        })
    }

    fn change_start(&mut self, game: &mut Game, setup: Setup) -> Result<(), Failure> {
        let mut origin = game.origin().clone();
        let start = game.first_position().clone();
        let mut text = Text::of(&start.to_string());
        // The origin names these itself.
        text.remove(&["game", "ld", "lex", "layout"]);
        let (mut scores, mut mover) = (start.scores(), start.mover());
        let has_moves = game.turns() > 0 || !game.variations().is_empty();
        let mut has_start = true;
        match (start.family(), setup) {
            (_, Setup::List { list }) => {
                has_start = origin.start.is_some();
                self.take_list(&mut origin, &list)?;
            }
            (_, Setup::Mover { .. }) if has_moves => {
                return Err(Failure::new(
                    "the game has moves, so who starts cannot change; insert or remove a turn instead",
                ));
            }
            (Family::Crossword, Setup::Tile { row, column, label, blank }) => {
                let label = label.map(|label| if blank { as_blank(&label) } else { label });
                text.fields[0] = board_with(&start, (row, column), label.as_deref());
            }
            (Family::Crossword, Setup::Score { seat, points }) if seat.index() < scores.len() => {
                scores[seat.index()] = points;
            }
            (Family::Crossword, Setup::Mover { seat }) if seat.index() < scores.len() => {
                mover = seat
            }
            (Family::Crossword, Setup::TurnsLeft { turns }) => text.set("turns", turns),
            (Family::Letterpress, Setup::Mover { seat }) => text.fields[2] = seat.to_string(),
            (Family::Letterpress, Setup::Letters { letters }) => {
                text.fields[0] = grid_of(&letters)?
            }
            (Family::Letterpress, Setup::Owner { row, column, owner })
                if row.max(column) < GRID_SIDE =>
            {
                let (at, owner) =
                    (row * (GRID_SIDE + 1) + column, owner.map(|seat| seat.to_string()));
                text.fields[1].replace_range(at..=at, owner.as_deref().unwrap_or("."));
            }
            (Family::Letterpress, Setup::Played { words }) => {
                let words = words.split(|c: char| c.is_whitespace() || ",;".contains(c));
                let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
                text.fields[4] = if words.is_empty() { "-".into() } else { words.join(",") };
            }
            _ => return Err(Failure::new("this game has nothing of that kind to set")),
        }
        if start.family() == Family::Crossword {
            // A CGP lists the players from the mover on. The other racks may have been deduced, and
            // would not be true of another board.
            let own = if mover == start.mover() { start.rack(mover) } else { Default::default() };
            text.fields[1] = format!("{own}{}", "/".repeat(scores.len() - 1));
            scores.rotate_left(mover.index());
            text.fields[2] = scores.iter().map(i32::to_string).collect::<Vec<_>>().join("/");
            origin.first = Some(mover).filter(|&seat| seat != Seat::FIRST);
        }
        origin.start = has_start.then(|| text.write());
        self.restart(game, origin)
    }

    /// Gives a game another list, and the tiles of that list.
    fn take_list(&mut self, origin: &mut Origin, list: &str) -> Result<(), Failure> {
        let has_own_rules = !GAMES.contains(&origin.game.as_str()) || origin.rules.is_some();
        self.choose_words(if has_own_rules { GAMES[0] } else { &origin.game }, list)?;
        let new = self.engine.start_position()?.origin();
        origin.lexicon = new.lexicon;
        if !has_own_rules {
            (origin.tiles, origin.rules) = (new.tiles, new.rules);
        }
        Ok(())
    }

    fn restart(&mut self, game: &mut Game, origin: Origin) -> Result<(), Failure> {
        let players = game.sheet().players;
        let fresh = self.read_sheet(Sheet { players, ..Sheet::of_origin(origin.clone()) })?;
        game.set_start(origin, fresh.first_position().clone())
            .map_err(|error| Failure::new(format!("a later move would no longer fit: {error}")))
    }
}
