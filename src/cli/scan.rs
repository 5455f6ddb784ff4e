//! `cazique scan`.

use std::path::Path;

use super::flags::Shared;
use super::output::{Failure, note, print};
use super::{board, draw, input};
use crate::error::{Error, Place};
use crate::files::{FileError, Limit};
use crate::scan::Scan;

pub fn run(path: &Path, shared: &Shared) -> Result<(), Failure> {
    let engine = shared.engine()?;
    let file = input::read(path, Limit::Picture).map_err(FileError::of_position)?;
    let in_file = |error: Error| error.at(Place::File(input::name(path)));
    let scan = engine.scan(&file, shared.game.as_deref()).map_err(in_file)?;
    if shared.json {
        return print(shared, &scan, "");
    }
    let mut lines = Vec::from_iter(scan.position.as_deref().map(draw::plain));
    lines.extend(board::beside(&scan.view(), &panel(&scan)));
    print(shared, &scan, &lines.join("\n"))?;
    scan.warnings().for_each(|warning| note(&warning));
    Ok(())
}

fn panel(scan: &Scan) -> Vec<String> {
    let lines = [
        Some(format!("Game: {}", scan.game)),
        scan.tiles.as_ref().map(|tiles| format!("Tiles: {}", draw::plain(tiles))),
        scan.owners.as_ref().map(|_| "You are ( )".into()),
        scan.rack.as_ref().map(|rack| format!("Your rack: {rack}{}", scan.laid)),
        scan.scores.map(|[own, other]| format!("Score: {own} to {other}")),
        scan.bag.map(|bag| format!("Bag: {bag}")),
    ];
    lines.into_iter().flatten().collect()
}
