//! What follows `duplicate`. The REPL has the same commands during such a game.

use serde_json::json;

use super::reply;
use super::words::read_count;
use crate::engine::Engine;
use crate::error::{Error, ErrorKind, Place, quoted};
use crate::files::split_word;
use crate::record::Duplicate;

#[derive(Debug)]
pub enum DuplicateCommand {
    Deal(usize),
    Open(String),
    Save(String),
    View,
    Export,
    /// The answer of a player, or else of the first who has given none.
    Answer(Option<usize>, String),
    /// A turn, a player and a move.
    Correct(usize, usize, String),
    Name(usize, String),
    Reveal,
    Undo,
}

fn read_player(text: &str) -> Result<usize, Error> {
    read_count("player", text).map(|number| number - 1)
}

impl DuplicateCommand {
    pub fn read(text: &str) -> Result<Self, Error> {
        let (word, rest) = split_word(text);
        let (first, second) = split_word(rest);
        let needs = |what: &str, example: &str| {
            Err(ErrorKind::UnknownCommand.because(format!(
                "duplicate {word} needs {what}, as in duplicate {word} {example}"
            )))
        };
        Ok(match (word.to_ascii_lowercase().as_str(), first, split_word(second)) {
            ("deal", "", _) => Self::Deal(1),
            ("deal", ..) => Self::Deal(read_count("number of players", rest)?),
            ("open", ..) => Self::Open(rest.into()),
            ("save", ..) => Self::Save(rest.into()),
            ("view", "", _) => Self::View,
            ("export", "", _) => Self::Export,
            ("reveal", "", _) => Self::Reveal,
            ("undo", "", _) => Self::Undo,
            ("move", "", _) => return needs("a move", "8G.QUIZ"),
            ("move", ..) => Self::Answer(None, rest.into()),
            ("answer", _, ("", _)) => return needs("a player and a move", "2 8G.QUIZ"),
            ("answer", player, _) => Self::Answer(Some(read_player(player)?), second.into()),
            ("correct", _, (_, "")) => return needs("a turn, a player and a move", "3 1 8G.QUIZ"),
            ("correct", turn, (player, action)) => {
                Self::Correct(read_count("turn", turn)?, read_player(player)?, action.into())
            }
            ("name", _, ("", _)) => return needs("a player and a name", "1 Ann"),
            ("name", player, _) => Self::Name(read_player(player)?, second.into()),
            _ => {
                let line = quoted(format!("duplicate {text}").trim_end());
                return Err(ErrorKind::UnknownCommand.because(format!("{line} is not a command")));
            }
        })
    }

    /// Carries it out, and returns its answer if it has one.
    pub fn obey(self, engine: &mut Engine) -> Result<Option<String>, Error> {
        match self {
            Self::Deal(players) => {
                engine.deal_duplicate(players).map(|game| engine.set_duplicate(game))?
            }
            Self::Open(name) => {
                engine.open_duplicate(&name).map(|game| engine.set_duplicate(game))?
            }
            Self::Save(name) => {
                let mut game = engine.current_duplicate()?.clone();
                engine.save_duplicate(&mut game, &name)?;
                engine.set_duplicate(game);
            }
            Self::View => return Ok(Some(view(engine.current_duplicate()?))),
            Self::Export => {
                return Ok(Some(reply::json("export", &engine.current_duplicate()?.to_json())));
            }
            Self::Answer(player, text) => {
                let game = engine.current_duplicate()?;
                let action = game.position().parse_move(&text)?;
                let player = player.or(game.waiting()).unwrap_or(0);
                game.answer(player, &action).map_err(|error| error.at(Place::Text(text)))?;
            }
            Self::Correct(turn, player, text) => {
                engine.current_duplicate()?.correct(turn, player, &text)?
            }
            Self::Name(player, name) => engine.current_duplicate()?.set_name(player, &name)?,
            Self::Reveal => engine.current_duplicate()?.reveal()?,
            Self::Undo => engine.current_duplicate()?.undo()?,
        }
        Ok(None)
    }
}

fn view(game: &Duplicate) -> String {
    let (position, waiting) = (game.position().to_string(), game.waiting());
    let scene = json!({ "view": game.view(), "position": position, "waiting": waiting, "sheet": game.sheet() });
    reply::json("duplicate", &scene)
}
