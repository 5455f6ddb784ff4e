//! Game records as GCG, the format of Quackle, Macondo and the tournament sites.

mod parse;
mod write;

pub use write::write;

use super::builtin::BUILTINS;
use super::tile_sets::LANGUAGES;
use super::{Position, Rules, Variant, kits, replay};
use crate::files::DataPath;
use crate::games::record::Record;
use parse::Parsed;

/// Within this many moves, a game under other rules has a score or a tile that shows it.
const TELLING_MOVES: usize = 10;

/// The value of a label such as `#title`.
pub fn label<'r>(record: &'r Record, name: &str) -> Option<&'r str> {
    let split = record.labels.iter().filter_map(|line| line.split_once(char::is_whitespace));
    split
        .filter(|(found, _)| found.eq_ignore_ascii_case(name))
        .map(|(_, value)| value.trim())
        .next()
}

/// Reads a file and checks every event. Few files name their board and tiles, so those in use are
/// tried first, and then all that ship.
pub fn read(
    text: &str,
    (game, tiles): (&Variant, Option<&Variant>),
    data_path: &DataPath,
) -> Result<Record, String> {
    let Parsed { record, lines, fault } = parse::parse(text);
    if let Some(kind) =
        label(&record, "#game-type").filter(|kind| kind.to_lowercase().contains("wordsmog"))
    {
        return Err(format!("the game type {kind} is not supported"));
    }
    let named_game = label(&record, "#board-layout")
        .and_then(|name| Variant::find(kits::game_of_board(name), data_path).ok());
    let named_tiles = label(&record, "#tile-distribution")
        .and_then(|name| Variant::find_tiles(name, data_path).ok());
    let named_tiles = named_tiles.filter(|tiles| tiles.source != "english" || named_game.is_none());
    let usual = match (named_game, named_tiles) {
        (None, None) => (game.clone(), tiles.cloned()),
        (named, tiles) => (named.unwrap_or(game.clone()), tiles),
    };
    let games = BUILTINS
        .iter()
        .filter_map(|builtin| Some((Variant::find(builtin.name, data_path).ok()?, None)));
    let languages = LANGUAGES
        .iter()
        .skip(1)
        .map(|name| (Variant::default(), Variant::find_tiles(name, data_path).ok()));

    let is_early_move =
        |event: usize| record.moves().take(TELLING_MOVES).any(|(at, _)| at == event);
    let mut furthest: Option<(usize, String)> = None;
    for (game, tiles) in [usual].into_iter().chain(games).chain(languages) {
        let Ok::<Rules, _>(rules) = kits::rules_with(&game, tiles.as_ref()) else { continue };
        let tiles =
            tiles.filter(|tiles| tiles.rules.tiles != game.rules.tiles).map(|tiles| tiles.source);
        let mut record = Record { game: game.source, tiles, ..record.clone() };
        match replay::replay(&Position::new(&rules), &rules, &mut record) {
            Ok(_) => return fault.map_or(Ok(record), Err),
            // Wrong rules show in the first few moves. A fault elsewhere is the file's own, even if
            // other rules happen to explain it.
            Err((event, problem)) if furthest.is_none() && !is_early_move(event) => {
                furthest = Some((event, problem));
                break;
            }
            Err(problem) if furthest.as_ref().is_none_or(|known| problem.0 > known.0) => {
                furthest = Some(problem)
            }
            Err(_) => {}
        }
    }
    let (event, problem) = furthest.unwrap_or_default();
    Err(format!("line {}: {problem}", lines[event]))
}
