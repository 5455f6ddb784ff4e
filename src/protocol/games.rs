//! The commands `game` and `duplicate`, which keep a recorded game.

use serde_json::json;

use super::client::Client;
use super::edit::{read_duplicate_edit, read_edit};
use super::line::{no_command, one_move, read_count, read_seat};
use super::{reply, searching};
use crate::error::{Error, quoted};
use crate::files::split_word;
use crate::record::gcg::UnknownRacks;
use crate::session::{Attempt, Edit, NewGame, Session, Way};

/// Carries out what follows `game`, and returns its answer if it has one.
pub fn game(session: &mut Session, text: &str, client: &Client) -> Result<Option<String>, Error> {
    let (word, rest) = split_word(text);
    let words: Vec<String> = text.split_whitespace().take(4).map(str::to_ascii_lowercase).collect();
    let export = |text: String| Ok(Some(reply::json("export", &text)));
    match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["deal"] | ["deal", "computer", _, ..] => {
            let computers = rest.split_whitespace().skip(1).map(read_seat);
            let computers = computers.collect::<Result<_, _>>()?;
            session.start(NewGame { way: Way::Deal, computers, ..NewGame::default() })?
        }
        ["load", ..] => {
            let wanted = "a file's text as a JSON string";
            let unread = |error| refusal!(BadPosition, "game load takes {wanted}: {error}");
            let text: String = serde_json::from_str(rest).map_err(unread)?;
            session.engine.read_record_text(&text).map(|record| session.open(record))?
        }
        ["scan", _, ..] => {
            session.engine.allow_path(rest)?;
            let scan = session.engine.scan_file(rest, None)?;
            session.follow(&scan).map(drop)?
        }
        ["open", ..] => session.resume(rest)?,
        ["save", ..] => session.save(rest)?,
        ["list"] => {
            let games = session.engine.saved_games()?;
            return Ok(Some(reply::json("games", &json!({ "games": games }))));
        }
        ["export", "json"] => return export(session.record()?.to_json()),
        ["export", "gcg"] => return export(session.game()?.write_gcg(UnknownRacks::FilledAtEnd)?),
        ["export", "gcg", "full"] => {
            return export(session.game()?.write_gcg(UnknownRacks::Filled)?);
        }
        ["export", ..] => {
            bail!(UnknownCommand, "game export takes gcg or json, not {}", quoted(rest));
        }
        ["move", ..] => {
            session.game()?;
            session.edit(Edit::of_attempt(Attempt::Move(one_move("game move", rest)?.into())))?
        }
        ["grade", ..] => return searching::grade(session, rest, client).map(Some),
        _ => {
            let edit = read_edit(word, rest)?.ok_or_else(|| no_command(&format!("game {text}")))?;
            session.edit(edit)?
        }
    }
    Ok(None)
}

/// The same for what follows `duplicate`.
pub fn duplicate(session: &mut Session, text: &str) -> Result<Option<String>, Error> {
    let (word, rest) = split_word(text);
    match (word.to_ascii_lowercase().as_str(), rest) {
        ("deal", _) => {
            let players = (!rest.is_empty()).then(|| read_count("number of players", rest));
            let players = players.transpose()?;
            session.start(NewGame { way: Way::Duplicate, players, ..NewGame::default() })?
        }
        ("open", _) => session.resume(rest)?,
        ("save", _) => session.duplicate().map(drop).and_then(|()| session.save(rest))?,
        ("export", "") => return Ok(Some(reply::json("export", &session.duplicate()?.to_json()))),
        ("view", "") => {
            let game = session.duplicate()?;
            let (position, waiting) = (game.position().to_string(), game.waiting());
            let tops = game.tops(game.turn() - 1).unwrap_or_default();
            let scene = json!({ "view": game.view(), "position": position, "waiting": waiting, "tops": tops, "sheet": game.sheet() });
            return Ok(Some(reply::json("duplicate", &scene)));
        }
        _ => {
            let edit = read_duplicate_edit(word, rest)?;
            let edit = edit.ok_or_else(|| no_command(&format!("duplicate {text}")))?;
            session.duplicate()?;
            session.edit(edit)?
        }
    }
    Ok(None)
}
