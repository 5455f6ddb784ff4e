//! Starting a game from a screenshot, which needs the engine's tiles and word lists.

use std::io::Read;
use std::path::Path;

use super::Engine;
use crate::error::{Error, Place};
use crate::files::{self, FileError, Limit};
use crate::record::Game;
use crate::scan::{self, Scan};

/// Whether a file holds a picture, or is named as one and so should be refused as one.
pub fn is_picture_file(path: &Path) -> bool {
    let mut start = [0; 4];
    ["png", "jpg", "jpeg", "heic", "webp"].contains(&files::extension(path).as_str())
        || files::open(path).and_then(|mut file| file.0.read_exact(&mut start)).is_ok()
            && scan::is_picture(&start)
}

impl Engine {
    /// Reads a picture as [`Scan::read`] does, but with the tiles of the option `LetterDistribution`
    /// if that is set. The picture tells its `game` unless that is given.
    pub fn scan(&self, file: &[u8], game: Option<&str>) -> Result<Scan, Error> {
        Scan::read_with(file, game, self.resources.options.tiles.as_ref())
    }

    /// The same from a file.
    pub fn scan_file(&self, path: impl AsRef<Path>, game: Option<&str>) -> Result<Scan, Error> {
        let path = path.as_ref();
        let file = files::read(path, Limit::Picture).map_err(FileError::of_position)?;
        self.scan(&file, game).map_err(|error| error.at(Place::File(path.display().to_string())))
    }

    /// A new game from what a picture shows, with the phone's owner in the first seat and on turn.
    ///
    /// Scores that the picture hides start from 0. [`Game::take_remarks`] says what to check.
    pub fn read_picture(&mut self, scan: &Scan) -> Result<Game, Error> {
        let start = self.open_header(&scan.header(), None).map_err(|error| {
            error.and("that is the position as it was read from the picture".into())
        })?;
        let mut game = Game::new(start);
        game.put_remarks_first(scan.warnings());
        Ok(game)
    }
}
