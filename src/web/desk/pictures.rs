//! Screenshots. One goes on with the game that it fits, or else starts a new one. No picture is kept.

use itertools::iproduct;
use serde::Serialize;

use super::failure::{Failure, plain};
use super::games::{Bookmark, Listed};
use super::new_game::Import;
use super::scene::Scene;
use super::shelf::Card;
use super::{Answer, Desk};
use crate::common::{Move, Seat, Square};
use crate::games::Position;
use crate::record::Game;
use crate::scan::{Hints, Scan};
use crate::tools::wording::{listed, spoken};

/// A picture is tried on no more than so many of the games that changed last.
const MOST_TRIED: usize = 40;

/// A square that a picture left in doubt.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Doubt {
    row: usize,
    column: usize,
    /// The turn that put its tile down, unless that is of the first position.
    turn: Option<usize>,
}

/// Those of the squares with these names that are to be checked in view, which is only at a game's end.
pub fn doubts(game: &Game, names: &[String]) -> Vec<Doubt> {
    if names.is_empty() || game.is_in_variation() || game.turn() <= game.turns() {
        return Vec::new();
    }
    let boards: Vec<_> = game.positions().map(|position| Position::view(&position).board).collect();
    let squares = iproduct!(0..boards[0].len(), 0..boards[0].first().map_or(0, Vec::len));
    let squares = squares.map(|(row, column)| Square { row, column });
    let doubt = |Square { row, column }| {
        let last_empty = boards.iter().rposition(|board| board[row][column].tile.is_none());
        let turn = last_empty.map(|at| at + 1).filter(|&turn| turn <= game.turns());
        Doubt { row, column, turn }
    };
    squares.filter(|square| names.contains(&square.to_string())).map(doubt).collect()
}

impl Desk {
    pub(super) fn read_picture(&mut self, file: &[u8], import: &Import) -> Answer<Scene> {
        let scan = Scan::read(file, &Hints::default())?;
        let mut games = self.list(&self.games()?)?;
        games.retain(|Listed { summary, .. }| {
            summary.as_ref().is_some_and(|own| own.kind == scan.game && !own.standing.over)
        });
        games.sort_by_key(|game| Some(&game.name) != import.open.as_ref());
        let mut misfit = None;
        for Listed { name, .. } in games.iter().take(MOST_TRIED) {
            match self.follow(name, &scan) {
                Ok(added) => return self.show_followed(&scan, &added),
                Err(failure) if Some(name) == import.open.as_ref() => {
                    misfit = Some(failure.message)
                }
                Err(_) => {}
            }
        }
        let mut scene = self.start_from(&scan, import)?;
        let news = misfit
            .map(|reason| format!("{reason} It starts a new game, and that one is as it was."));
        scene.remarks.splice(..0, news);
        Ok(scene)
    }

    /// Returns the moves that it added.
    fn follow(&mut self, name: &str, scan: &Scan) -> Answer<Vec<Move>> {
        self.visit(&Bookmark::end_of(name))?;
        self.is_current = false;
        Ok(self.session.follow(scan)?)
    }

    fn show_followed(&mut self, scan: &Scan, added: &[Move]) -> Answer<Scene> {
        let game = self.session.game()?.clone();
        let mut scene = self.save_and_show(None)?;
        let added: Vec<_> = added.iter().map(spoken).collect();
        let news = match added.is_empty() {
            true => "The picture shows no new move in this game.".into(),
            false => format!("Added {}.", listed(&added, "and")),
        };
        scene.remarks.insert(0, news);
        self.games()?.change_card(&self.open.name, |card| card.doubtful = scan.doubtful.clone())?;
        (scene.doubts, scene.frame) = (doubts(&game, &scan.doubtful), Some(scan.frame));
        Ok(scene)
    }

    fn start_from(&mut self, scan: &Scan, import: &Import) -> Answer<Scene> {
        let list = self.list_for(scan, import)?;
        self.choose_words(scan.game, &list)?;
        let mut game = self.session.engine.read_picture(scan)?;
        for (seat, name) in game.position().seats().zip(["You", "Opponent"]) {
            game.set_name(seat, name)?;
        }
        let card =
            Card { me: Some(Seat::FIRST), doubtful: scan.doubtful.clone(), ..Card::default() };
        let mut scene = self.keep(game.into(), card)?;
        scene.frame = Some(scan.frame);
        Ok(scene)
    }

    /// The user's list for that game if it is in the language of the picture's tiles, or else one that is.
    fn list_for(&self, scan: &Scan, import: &Import) -> Answer<String> {
        let language = |tiles: &str| tiles.rsplit('-').next().unwrap_or_default().to_owned();
        let wanted = language(scan.tiles.as_deref().unwrap_or("english"));
        let mut fitting = self.lists();
        fitting.retain(|list| language(&list.tiles) == wanted);
        let own = import.usual_lists.get(scan.game);
        let own = own.filter(|&own| fitting.iter().any(|list| list.name == *own));
        match (own, fitting.first()) {
            (Some(own), _) => Ok(own.clone()),
            _ if wanted == "english" => Ok(self.usual_list().into()),
            (None, Some(list)) => Ok(list.name.clone()),
            (None, None) => Err(Failure::new(format!(
                "the picture has {} tiles, and no word list has those; add one, and read it again",
                plain(&wanted).trim_end_matches('.')
            ))),
        }
    }
}
