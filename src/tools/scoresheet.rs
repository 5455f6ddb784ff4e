//! The record of a game that a match or self-play has dealt.

use std::path::Path;

use crate::common::Move;
use crate::error::Error;
use crate::files;
use crate::games::RefereedGame;
use crate::record::Game;

/// Writes nothing down unless it has a folder to save the game in.
pub struct Scoresheet<'a> {
    folder: Option<&'a Path>,
    game: Option<Game>,
}

impl<'a> Scoresheet<'a> {
    pub fn new(folder: Option<&'a Path>) -> Self {
        Self { folder, game: None }
    }

    /// Writes down a legal move that is about to be made.
    pub fn enter(&mut self, dealt: &RefereedGame, action: &Move) -> Result<(), Error> {
        let position = dealt.position();
        if self.folder.is_some() {
            let game = self.game.get_or_insert_with(|| Game::new(position.clone()));
            if position.crossword().is_some() {
                game.set_rack(&position.rack(position.mover()))?;
            }
            game.play(action)?;
        }
        Ok(())
    }

    /// Saves a crossword game as GCG, and any other as a record. A file that already has the name,
    /// and holds anything else, stays: the name then gets a number.
    pub fn save(self, name: &str, players: &[&str]) -> Result<(), Error> {
        let Some((folder, mut game)) = self.folder.zip(self.game) else { return Ok(()) };
        for (seat, player) in game.position().seats().zip(players) {
            game.set_name(seat, player)?;
        }
        let (text, kind) = match game.position().crossword() {
            Some(_) => (game.to_gcg()?, "gcg"),
            None => (game.to_json(), "json"),
        };
        let mut path = folder.join(format!("{name}.{kind}"));
        for copy in 2.. {
            if !path.exists() || std::fs::read(&path).is_ok_and(|old| old == text.as_bytes()) {
                break;
            }
            path = folder.join(format!("{name}-{copy}.{kind}"));
        }
        Ok(files::save(&path, text)?)
    }
}
