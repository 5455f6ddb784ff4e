//! Carries out commands, one at a time.

use std::io::Write;

use serde_json::json;

use super::command::{Command, Start};
use super::game::GameCommand;
use super::output::Output;
use super::queue::Queue;
use super::reply;
use crate::engine::{Engine, Go, Info, check_text};
use crate::error::{Error, ErrorKind, Place};
use crate::files::FileError;
use crate::record::Game;
use crate::search::Stop;
use crate::tools::lexicons;
use crate::tools::review::{self, Grades, ReviewOptions};

/// Where a search reports to, and how it is stopped.
struct Client<'a, W: Write> {
    queue: &'a Queue,
    output: &'a Output<W>,
    stop: &'a Stop,
}

/// Obeys a line from a client that has no queue of its own, such as the REPL.
pub fn obey_line(engine: &mut Engine, line: &str, output: impl Write + Send, stop: &Stop) {
    if let Some(command) = Command::parse(line) {
        obey(engine, command, &Queue::default(), &Output::new(output), stop);
    }
}

pub fn obey<W: Write + Send>(
    engine: &mut Engine,
    command: Command,
    queue: &Queue,
    output: &Output<W>,
    stop: &Stop,
) {
    let lines = answer(engine, command, &Client { queue, output, stop })
        .unwrap_or_else(|error| vec![reply::error(&error)]);
    queue.end_search();
    engine.take_notes().iter().for_each(|note| output.hold(&reply::note(note)));
    lines.iter().for_each(|line| output.hold(line));
    output.flush();
}

fn answer<W: Write + Send>(
    engine: &mut Engine,
    command: Command,
    client: &Client<W>,
) -> Result<Vec<String>, Error> {
    let mut lines = Vec::new();
    match command {
        Command::Hello(protocol) => lines = reply::hello(protocol),
        Command::IsReady => {
            lines.extend(engine.prepare().err().as_ref().map(reply::error));
            lines.push("readyok".into());
        }
        Command::SetOption { name, value } => engine.set_option(&name, &value)?,
        Command::NewGame => engine.new_game(),
        Command::Position(start) => {
            engine.clear_position();
            set_position(engine, start?)?;
        }
        Command::Rack(racks) => {
            let racks = racks.inspect_err(|_| engine.refuse_racks())?;
            engine.set_racks(&racks)?;
        }
        Command::Show => lines.push(format!("info position {}", engine.position()?)),
        Command::Check(text) => {
            let checked = check_text(engine.current_position()?, &text);
            lines.push(reply::check(&text, checked.as_ref().map(|(_, scoring)| scoring)));
        }
        Command::Breakdown(text) => {
            let position = engine.current_position()?;
            let (action, scoring) =
                check_text(position, &text).map_err(|error| in_move(error, &text))?;
            lines = reply::breakdown(&scoring);
            lines.extend(position.leave(&action).map(|(leave, worth)| reply::leave(&leave, worth)));
            lines.push(reply::check(&text, Ok(&scoring)));
        }
        Command::Explain(explain) => {
            client.queue.begin_search(client.stop, false, || client.output.send("readyok"));
            lines.push(reply::json("explain", &explain.answer(engine, client.stop)?));
        }
        Command::Words(kind, text) => {
            // A look-up needs no position, but one may have brought its own word list.
            let position = engine.current_position().cloned().or_else(|_| engine.start_position());
            lines.push(reply::json("words", &kind.answer(&text, position?.lexicon())?));
        }
        Command::Query(query) => lines.push(reply::response(query, engine.standing()?)),
        Command::Lexicons => {
            lines.push(format!("info lexicons {}", lexicons::names(engine).join(" ")))
        }
        Command::View => lines.push(reply::json("view", &engine.current_game()?.scene())),
        Command::Game(command) => lines.extend(game(engine, command, client)?),
        Command::Duplicate(command) => lines.extend(command.obey(engine)?),
        Command::Go(go, unknown) => {
            let best = search(engine, &go, &unknown, client)?;
            lines.push(format!("bestmove {}", best.as_deref().unwrap_or("none")));
        }
        Command::Stop | Command::Quit => {}
        Command::Refused(error) => return Err(error),
    }
    Ok(lines)
}

fn in_move(error: Error, text: &str) -> Error {
    error.of_kind(ErrorKind::BadMove).at(Place::Text(text.into()))
}

fn set_position(engine: &mut Engine, start: Start) -> Result<(), Error> {
    match start {
        Start::Text(start, moves) => engine
            .set_position(start.as_deref(), &moves.iter().map(String::as_str).collect::<Vec<_>>()),
        Start::File(path, turn) => {
            engine.resources.options.data_path.allow(&path).map_err(FileError::of_position)?;
            let mut game = engine.read_game_file(&path)?;
            turn.map_or(Ok(()), |turn| game.go_to(turn))?;
            engine.take_up(game);
            Ok(())
        }
    }
}

fn game<W: Write + Send>(
    engine: &mut Engine,
    command: GameCommand,
    client: &Client<W>,
) -> Result<Option<String>, Error> {
    let mut start = |open: &dyn Fn(&mut Engine) -> Result<Game, Error>| {
        open(engine).map(|game| engine.take_up(game))
    };
    match command {
        GameCommand::Deal(computers) => start(&|engine| {
            // A game for one has no seat for the computer, and is dealt all the same.
            let seats = engine.start_position()?.seats().count();
            engine.deal(computers.iter().copied().filter(|_| seats > 1))
        })?,
        GameCommand::Load(text) => start(&|engine| engine.read_game(&text))?,
        GameCommand::Open(name) => start(&|engine| engine.open_game(&name))?,
        GameCommand::Save(name) => engine.save_current_game(&name)?,
        GameCommand::List => {
            return Ok(Some(reply::json("games", &json!({ "games": engine.saved_games()? }))));
        }
        GameCommand::ExportJson => {
            return Ok(Some(reply::json("export", &engine.current_game()?.to_json())));
        }
        GameCommand::ExportGcg(racks) => {
            return Ok(Some(reply::json("export", &engine.current_game()?.write_gcg(racks)?)));
        }
        GameCommand::Move(text) => engine.change_game(|game| {
            let action = game.position().state().read_move(&text);
            action.and_then(|action| game.enter(&action)).map_err(|error| in_move(error, &text))
        })?,
        GameCommand::Turn(turn) => {
            engine.change_game(|game| game.go_to(turn.unwrap_or(game.turns() + 1)))?
        }
        GameCommand::Challenge => {
            let rule = engine.resources.options.challenge_rule;
            engine.change_game(|game| game.challenge(rule))?;
        }
        GameCommand::Edit(edit) => engine.change_game(|game| edit.apply(game))?,
        GameCommand::Grade(turn, go) => {
            let Client { queue, output, stop } = client;
            let game = engine.current_game()?.clone();
            queue.begin_search(stop, go.infinite, || output.send("readyok"));
            let missing = || ErrorKind::BadPosition.because(format!("the game has no turn {turn}"));
            let position = game.positions().nth(turn - 1).ok_or_else(missing)?;
            let mut limits = go.limits(&position)?;
            limits.movetime = go.movetime.or((*go == Go::default()).then_some(review::TURN_TIME));
            limits.threads = go.threads.or(Some(engine.resources.options.threads));
            let options = ReviewOptions { limits, turn: Some(turn), ..ReviewOptions::default() };
            let review = engine.review_with(&game, &options, &mut Grades::default(), stop, |_| {});
            return Ok(Some(reply::json("grade", review.turns.first().ok_or_else(missing)?)));
        }
    }
    Ok(None)
}

fn search<W: Write + Send>(
    engine: &mut Engine,
    go: &Go,
    unknown: &[String],
    &Client { queue, output, stop }: &Client<W>,
) -> Result<Option<String>, Error> {
    engine.go(go, stop, |info| {
        output.hold(&reply::info(&info));
        if let Info::Provenance { .. } = info {
            unknown.iter().for_each(|word| output.hold(&reply::note(&format!("ignored {word}"))));
            queue.begin_search(stop, go.infinite, || output.hold("readyok"));
        }
        // A listing comes all at once, and may be very long.
        if go.infinite || !matches!(info, Info::Listed { .. }) {
            output.flush();
        }
        if output.has_failed() {
            stop.stop();
        }
    })
}
