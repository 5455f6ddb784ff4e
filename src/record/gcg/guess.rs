//! Which board and which tiles a GCG file was played with. Few files say.

use std::sync::Arc;

use itertools::Itertools;

use super::labels::label;
use super::parse::{self, Parsed};
use super::woogles;
use crate::crossword::{Rules, Variant};
use crate::error::{Error, ErrorKind, quoted};
use crate::files::{self, DataPath};
use crate::games::{Options, Position, Resources, game_of_board, rules_with};
use crate::record::event::Event;
use crate::record::game::Game;
use crate::record::import::RowPlaces;
use crate::record::sheet::{Row, RowKind, Sheet};

/// One wrong score is a slip, whatever other rules would make of it.
const TELLING_SLIPS: usize = 2;
/// Rules fit a file if it has no more than one wrong score in so many plays.
const PLAYS_PER_SLIP: usize = 8;

/// What the user has chosen and the file itself says, which no guess overrules.
struct Settled<'a> {
    game: Variant,
    is_game_chosen: bool,
    tiles: Option<Variant>,
    data_path: &'a DataPath,
    /// What the file names and cannot be found.
    unknown: Vec<String>,
}

type Setup = (Variant, Option<Variant>);

/// The sheet of a file, with its rules filled in, where its events stood, and any remark on a guess.
/// `game` is the crossword game that the options give, if they give one.
pub fn read(
    text: &str,
    game: Option<Variant>,
    resources: &Resources,
) -> Result<(Sheet, RowPlaces, Option<String>), Error> {
    let (mut sheet, lines, fault) = if woogles::is_history(text) {
        (woogles::read(text)?, RowPlaces::Woogles, None)
    } else {
        let Parsed { sheet, lines, fault } = parse::parse(text);
        (sheet, RowPlaces::Gcg(lines), fault)
    };
    if let Some(kind) =
        label(&sheet, "#game-type").filter(|kind| kind.to_lowercase().contains("wordsmog"))
    {
        bail!(BadPosition, "the game type {kind} is not supported");
    }
    let choices = named_in(&sheet, game, &resources.options)?;
    let of_list = || resources.tiles_of_list(&choices.game, sheet.lexicon.as_deref());
    let tiles = choices.tiles.clone().or_else(|| of_list().filter(|_| sheet.rules.is_none()));
    let usual = (choices.game.clone(), tiles);
    let slips = count_slips(&sheet, &lines, &usual);
    let (mut setup, mut remark) = (usual, None);
    if sheet.rules.is_none() && !slips.as_ref().is_ok_and(|&slips| slips < TELLING_SLIPS) {
        let to_beat = slips.as_ref().map_or(usize::MAX, |&slips| slips);
        let fits = fitting(&sheet, &lines, to_beat, &choices);
        match (fits.iter().find(|fit| choices.allow(fit)), fits.first()) {
            (Some(fit), _) => {
                remark = Some(format!("by its scores, the game is {}", describe(fit)));
                setup = fit.clone();
            }
            (None, other) => {
                slips?;
                remark = other.map(|fit| {
                    format!("its scores fit {} better than what was chosen", describe(fit))
                });
            }
        }
    }
    let unknown =
        |name| format!("{name} is unknown, so the game is taken to be {}", describe(&setup));
    let remark = choices.unknown.iter().map(unknown).chain(remark).join("; ");
    let remark = Some(remark).filter(|all| !all.is_empty());
    let (game, tiles) = setup;
    let is_own = |tiles: &Variant| sheet.rules.is_none() && tiles.rules.tiles == game.rules.tiles;
    sheet.tiles = tiles.filter(|tiles| !is_own(tiles)).map(|tiles| tiles.source);
    sheet.game = game.source;
    fault.map_or(Ok((sheet, lines, remark)), Err)
}

/// The choices, with whatever the file itself says in place of the user's.
fn named_in<'a>(
    sheet: &Sheet,
    game: Option<Variant>,
    options: &'a Options,
) -> Result<Settled<'a>, Error> {
    let is_game_chosen = options.game_is_chosen && game.is_some();
    let (game, tiles, data_path) =
        (game.unwrap_or_default(), options.tiles.clone(), &options.data_path);
    let mut choices = Settled { game, is_game_chosen, tiles, data_path, unknown: Vec::new() };
    let [board, tiles] = ["#board-layout", "#tile-distribution"].map(|name| label(sheet, name));
    if let Some(text) = &sheet.rules {
        let refuse = |fault| refusal!(BadPosition, "in its #rules, {fault}");
        let rules = Arc::new(Rules::parse(text).map_err(refuse)?);
        let named = |name| Variant::of_record(name, rules.clone());
        let (game, tiles) = (named(board.unwrap_or("scrabble")), tiles.map(named));
        return Ok(Settled { game, tiles, ..choices });
    }
    let kind = label(sheet, "#game-type");
    let board = board.or(kind.filter(|&kind| kind == "classic_super").map(|_| "superscrabble"));
    let mut find = |pragma, name: Option<&str>, find: &dyn Fn(&str) -> Option<Variant>| {
        let (name, found) = (name?, find(name?));
        choices.unknown.extend(found.is_none().then(|| format!("{pragma} {}", quoted(name))));
        found
    };
    let game =
        find("#board-layout", board, &|name| Variant::find(game_of_board(name), data_path).ok());
    let tiles =
        find("#tile-distribution", tiles, &|name| Variant::find_tiles(name, data_path).ok());
    find("#game-type", kind.filter(|kind| !kind.to_lowercase().starts_with("classic")), &|_| None);
    // Other programs call the tiles of every English game english, whatever its board.
    let tiles = tiles.filter(|tiles| tiles.source != "english" || game.is_none());
    Ok(match game {
        Some(game) => Settled { game, is_game_chosen: true, tiles, ..choices },
        None => Settled { tiles: tiles.or(choices.tiles), ..choices },
    })
}

impl Settled<'_> {
    fn allow(&self, (game, tiles): &Setup) -> bool {
        let tiles = &tiles.as_ref().unwrap_or(game).rules.tiles;
        (!self.is_game_chosen || game.source == self.game.source)
            && self.tiles.as_ref().is_none_or(|chosen| chosen.rules.tiles == *tiles)
    }
}

/// The rules that ship and that fit the file, with fewer slips than `to_beat`, best first.
fn fitting(sheet: &Sheet, lines: &RowPlaces, to_beat: usize, choices: &Settled) -> Vec<Setup> {
    let plays = sheet.events.iter().filter(|row| row.is_move() && row.score != 0).count();
    let on_chosen_board = |(game, tiles): Setup| match tiles {
        Some(tiles) if choices.is_game_chosen => (choices.game.clone(), Some(tiles)),
        None if choices.tiles.is_some() && !choices.is_game_chosen => (game, choices.tiles.clone()),
        tiles => (game, tiles),
    };
    let rate = |setup: Setup| Some((count_slips(sheet, lines, &setup).ok()?, setup));
    let mut fits: Vec<_> =
        Variant::all_shipped(choices.data_path).map(on_chosen_board).filter_map(rate).collect();
    fits.retain(|&(slips, _)| slips * PLAYS_PER_SLIP <= plays && slips.saturating_mul(2) < to_beat);
    fits.sort_by_key(|&(slips, _)| slips);
    fits.into_iter().map(|(_, setup)| setup).collect()
}

/// How many of the file's plays are misscored under some rules, if all can be made.
fn count_slips(sheet: &Sheet, lines: &RowPlaces, (game, tiles): &Setup) -> Result<usize, Error> {
    let rules = rules_with(game, tiles.as_ref()).map_err(|error| error.of_position())?;
    // A program writes its tiles as they are, so a Ż that would have to be read as Z tells of other tiles.
    let is_respelt = |row: &Row| matches!(&row.kind, RowKind::Move(text) if rules.tiles.alphabet.respell(text) != files::compose(text.clone()));
    let for_letters = if sheet.events.iter().any(is_respelt) { TELLING_SLIPS } else { 0 };
    let rules =
        rules.with_seats(sheet.players.len()).map_err(|fault| ErrorKind::BadPosition.of(fault))?;
    let mut start = Position::without_words(rules);
    sheet.layout.iter().try_for_each(|layout| start.set_layout(layout))?;
    let game = Game::import(sheet, lines, start)?;
    let is_slip = |event: &&Event| event.score() != event.computed_score();
    Ok(for_letters + game.events().filter(|event| event.action().is_some()).filter(is_slip).count())
}

fn describe((game, tiles): &Setup) -> String {
    let tiles = tiles.as_ref().map(|tiles| format!(" with {} tiles", tiles.source));
    game.source.clone() + &tiles.unwrap_or_default()
}
