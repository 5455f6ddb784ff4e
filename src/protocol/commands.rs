//! Carries out commands, one at a time.

use super::client::Client;
use super::line::{Line, no_command, read_turn, split_at_word};
use super::{games, lookups, reply, searching};
use crate::error::{Error, ErrorKind, quoted};
use crate::files::split_word;
use crate::session::{Edit, Session};
use crate::tools::lexicons;

pub fn obey(session: &mut Session, line: &Line, client: &Client) {
    let lines = answer(session, line, client).unwrap_or_else(|error| vec![reply::error(&error)]);
    client.queue.end_search();
    session.take_remarks().iter().for_each(|remark| client.output.hold(&reply::note(remark)));
    client.output.send(&lines);
}

fn answer(session: &mut Session, line: &Line, client: &Client) -> Result<Vec<String>, Error> {
    let mut lines = Vec::new();
    // If the line was to set a position or a rack, the old one must not be searched.
    let rest = match line.command.as_str() {
        "position" => {
            session.close();
            line.rest(ErrorKind::BadPosition)?
        }
        "rack" => {
            session.refuse_rack();
            line.rest(ErrorKind::BadPosition)?
        }
        _ => line.rest(ErrorKind::UnknownCommand)?,
    };
    match line.command.as_str() {
        protocol @ ("siu" | "uci" | "ugi") => lines = reply::hello(protocol),
        "isready" => {
            lines.extend(session.engine.prepare().err().as_ref().map(reply::error));
            lines.push("readyok".into());
        }
        "setoption" => set_option(session, rest)?,
        "siunewgame" | "ucinewgame" | "uginewgame" => {
            session.close();
            session.forget_searches();
        }
        "position" => set_position(session, rest).inspect_err(|_| session.close())?,
        "rack" if rest.is_empty() => {
            bail!(BadPosition, "rack needs tiles, as in rack AEINRS?");
        }
        "rack" => {
            session.edit(Edit::Rack { turn: None, rack: rest.split_whitespace().collect() })?
        }
        // A look-up needs no position, but one may have brought its own word list.
        "words" if session.position().is_err() => {
            let start = session.engine.start_position();
            lines = lookups::answer(line, start.as_ref().map_err(Error::clone))?
        }
        _ if line.is(&lookups::COMMANDS) => lines = lookups::answer(line, session.position())?,
        "lexicons" => {
            lines.push(format!("info lexicons {}", lexicons::names(&session.engine).join(" ")))
        }
        "view" => lines.push(reply::json("view", &session.game()?.scene())),
        "game" => lines.extend(games::game(session, rest, client)?),
        "duplicate" => lines.extend(games::duplicate(session, rest)?),
        "explain" => lines.push(searching::explain(session, rest, client)?),
        "weigh" => lines.push(searching::weigh(session, rest, client)?),
        "go" => lines.push(searching::go(session, rest, client)?),
        "ponderhit" | "stop" | "quit" => {}
        _ => return Err(no_command(split_word(&line.text).0)),
    }
    Ok(lines)
}

fn set_option(session: &mut Session, text: &str) -> Result<(), Error> {
    let (keyword, rest) = split_word(text);
    if let (name, Some(value)) = split_at_word(rest, "value")
        && keyword.eq_ignore_ascii_case("name")
        && !name.is_empty()
    {
        return session.set_option(name, value);
    }
    let line = quoted(format!("setoption {text}").trim_end());
    bail!(BadOption, "{line} is not of the form setoption name NAME value VALUE")
}

fn set_position(session: &mut Session, text: &str) -> Result<(), Error> {
    let (form, rest) = split_word(text);
    let (start, moves) = split_at_word(rest, "moves");
    let moves: Vec<_> = moves.unwrap_or_default().split_whitespace().map(String::from).collect();
    match form.to_ascii_lowercase().as_str() {
        "startpos" if start.is_empty() => session.open_position(None, moves),
        "startpos" => {
            bail!(BadPosition, "{} follows startpos; put moves before any move", quoted(start))
        }
        "cgp" | "fen" => session.open_position(Some(start), moves),
        "gcg" if rest.is_empty() => bail!(BadPosition, "position gcg needs a file"),
        "gcg" if !moves.is_empty() && start.to_lowercase().contains(".gcg") => {
            bail!(BadPosition, "position gcg takes no moves; make them with game move")
        }
        "gcg" => open_file(session, rest),
        _ => bail!(
            BadPosition,
            "position is followed by {}, not startpos, cgp, fen or gcg",
            quoted(form)
        ),
    }
}

/// A path may hold spaces, and the word `turn` too.
fn open_file(session: &mut Session, text: &str) -> Result<(), Error> {
    let (before, number) = text.rsplit_once(char::is_whitespace).unwrap_or_default();
    let (path, turn) = match before.trim_end().rsplit_once(char::is_whitespace) {
        Some((path, word)) if word.eq_ignore_ascii_case("turn") && !number.contains('.') => {
            (path.trim_end(), read_turn(number)?)
        }
        _ => (text, None),
    };
    session.engine.allow_path(path)?;
    session.load(path.as_ref())?;
    turn.map_or(Ok(()), |_| session.edit(Edit::GoTo { turn }))
}
