//! Game records as GCG, the format of Quackle, Macondo and the tournament sites.

mod parse;
mod write;

pub use write::write;

use super::replay;
use crate::crossword::setup::configs;
use crate::crossword::{Position, Variant};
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
/// tried first, and then all that ship. Returns a remark too, if it took one of those.
pub fn read(
    text: &str,
    game: &Variant,
    tiles: Option<&Variant>,
    data_path: &DataPath,
) -> Result<(Record, Option<String>), String> {
    let Parsed { record, lines, fault } = parse::parse(text);
    if let Some(kind) =
        label(&record, "#game-type").filter(|kind| kind.to_lowercase().contains("wordsmog"))
    {
        return Err(format!("the game type {kind} is not supported"));
    }
    let named_game = label(&record, "#board-layout")
        .and_then(|name| Variant::find(configs::game_of_board(name), data_path).ok());
    let named_tiles = label(&record, "#tile-distribution")
        .and_then(|name| Variant::find_tiles(name, data_path).ok())
        .filter(|tiles| tiles.source != "english" || named_game.is_none());
    let usual = match (named_game, named_tiles) {
        (None, None) => (game.clone(), tiles.cloned()),
        (named, tiles) => (named.unwrap_or(game.clone()), tiles),
    };

    let is_early_move =
        |event: usize| record.moves().take(TELLING_MOVES).any(|(at, _)| at == event);
    let mut furthest: Option<(usize, String)> = None;
    for (tried, (game, tiles)) in
        [usual].into_iter().chain(Variant::all_shipped(data_path)).enumerate()
    {
        let Ok(rules) = configs::rules_with(&game, tiles.as_ref()) else { continue };
        let tiles =
            tiles.filter(|tiles| tiles.rules.tiles != game.rules.tiles).map(|tiles| tiles.source);
        let mut record = Record { game: game.source, tiles, ..record.clone() };
        let Err((event, problem)) = replay(&Position::new(&rules), &rules, &mut record) else {
            let remark = (tried > 0).then(|| remark_on_guess(&record));
            return fault.map_or(Ok((record, remark)), Err);
        };
        // Wrong rules show in the first few moves. A fault elsewhere is the file's own, even if
        // other rules happen to explain it.
        let is_own_fault = furthest.is_none() && !is_early_move(event);
        if furthest.as_ref().is_none_or(|known| event > known.0) {
            furthest = Some((event, problem));
        }
        if is_own_fault {
            break;
        }
    }
    let (event, problem) = furthest.unwrap_or_default();
    Err(format!("line {}: {problem}", lines[event]))
}

fn remark_on_guess(Record { game, tiles, .. }: &Record) -> String {
    let tiles = tiles.as_ref().map(|tiles| format!(" with {tiles} tiles")).unwrap_or_default();
    format!("by its scores, the game is {game}{tiles}")
}
