//! Carries out commands, one at a time.

use std::io::Write;
use std::path::Path;

use super::command::{Command, Start};
use super::game::GameCommand;
use super::{Output, Queue, reply};
use crate::engine::Engine;
use crate::engine::{Go, Info};
use crate::error::{Error, ErrorKind, quoted};
use crate::files::FileError;
use crate::search::Stop;
use crate::tools::{Study, lexicons, review};

pub struct Session<'a> {
    pub engine: &'a mut Engine,
    /// The record behind the position, once something has needed one.
    pub study: Option<Study>,
}

/// Where a search reports to.
struct Line<'a, W: Write> {
    queue: &'a Queue,
    output: &'a Output<W>,
    stop: &'a Stop,
}

impl<'a> Session<'a> {
    pub fn new(engine: &'a mut Engine) -> Self {
        Self { engine, study: None }
    }

    pub fn study(&mut self) -> Result<(&mut Study, &mut Engine), Error> {
        let study = self.study.take().map_or_else(|| Study::adopt(self.engine), Ok)?;
        Ok((self.study.insert(study), self.engine))
    }

    pub fn set_option(&mut self, name: &str, value: &str) -> Result<(), Error> {
        self.engine.set_option(name, value)?;
        self.study.take_if(|_| name.eq_ignore_ascii_case("Game"));
        if let Some(study) = self.study.as_mut().filter(|_| name.eq_ignore_ascii_case("Lexicon")) {
            study.record.lexicon = Some(self.engine.resources.options.words.source.clone());
            study.show(self.engine, study.turn())?;
        }
        Ok(())
    }

    pub fn set_racks(&mut self, racks: &str) -> Result<(), Error> {
        match &mut self.study {
            Some(study) => study.set_racks(self.engine, racks),
            None => self.engine.set_racks(racks),
        }
    }

    /// Obeys a line from a client that has no queue of its own, such as the REPL.
    pub fn obey_line(&mut self, line: &str, output: impl Write + Send, stop: &Stop) {
        let queue = Queue::default();
        let output = Output::new(output);
        if let Some(command) = Command::parse(line) {
            self.obey(command, &queue, &output, stop);
        }
    }

    pub(super) fn obey<W: Write + Send>(
        &mut self,
        command: Command,
        queue: &Queue,
        output: &Output<W>,
        stop: &Stop,
    ) {
        let lines = self
            .answer(command, &Line { queue, output, stop })
            .unwrap_or_else(|error| vec![reply::error(&error)]);
        queue.end_search();
        self.engine.take_notes().iter().for_each(|note| output.hold(&reply::note(note)));
        lines.iter().for_each(|line| output.hold(line));
        output.flush();
    }

    fn answer<W: Write + Send>(
        &mut self,
        command: Command,
        line: &Line<W>,
    ) -> Result<Vec<String>, Error> {
        let engine = &mut *self.engine;
        let mut lines = Vec::new();
        match command {
            Command::Hello(protocol) => lines = reply::hello(protocol),
            Command::IsReady => {
                lines.extend(engine.prepare().err().as_ref().map(reply::error));
                lines.push("readyok".into());
            }
            Command::SetOption { name, value } => self.set_option(&name, &value)?,
            Command::NewGame => {
                engine.new_game();
                self.study = None;
            }
            Command::Position(start) => {
                engine.clear_position();
                self.study = None;
                self.set_position(start?).inspect_err(|_| self.engine.clear_position())?;
            }
            Command::Rack(racks) => {
                let racks = racks.inspect_err(|_| engine.refuse_racks())?;
                self.set_racks(&racks)?;
            }
            Command::Show => lines.push(format!("info position {}", engine.position()?)),
            Command::Check(action) => lines.push(reply::check(&action, &engine.check(&action)?)),
            Command::Breakdown(action) => {
                let refuse =
                    |why| ErrorKind::BadMove.because(format!("{}: {why}", quoted(&action)));
                let scoring = engine.check(&action)?.map_err(refuse)?;
                lines = reply::breakdown(&scoring);
                lines.extend(
                    engine
                        .situation()?
                        .leave(&action)
                        .map(|(leave, worth)| reply::leave(&leave, worth)),
                );
                lines.push(reply::check(&action, &Ok(scoring)));
            }
            Command::Query(query) => lines.push(reply::response(query, engine.standing()?)),
            Command::Lexicons => {
                lines.push(format!("info lexicons {}", lexicons::names(engine).join(" ")))
            }
            Command::View => {
                let (study, engine) = self.study()?;
                lines.push(reply::json("view", &study.scene(engine)?));
            }
            Command::Game(command) => lines.extend(self.game(command, line)?),
            Command::Go(go, unknown) => lines.push(format!(
                "bestmove {}",
                self.search(&go, &unknown, line)?.as_deref().unwrap_or("none")
            )),
            Command::Stop | Command::Quit => {}
            Command::Refused(error) => return Err(error),
        }
        Ok(lines)
    }

    fn set_position(&mut self, start: Start) -> Result<(), Error> {
        match start {
            Start::Text(start, moves) => self.engine.set_position(
                start.as_deref(),
                &moves.iter().map(String::as_str).collect::<Vec<_>>(),
            ),
            Start::File(path, turn) => {
                self.engine
                    .resources
                    .options
                    .data_path
                    .allow(&path)
                    .map_err(FileError::of_position)?;
                let mut study = Study::open(self.engine, Path::new(&path))?;
                turn.map_or(Ok(()), |turn| study.show_turn(self.engine, turn))?;
                self.study = Some(study);
                Ok(())
            }
        }
    }

    fn game<W: Write + Send>(
        &mut self,
        command: GameCommand,
        line: &Line<W>,
    ) -> Result<Option<String>, Error> {
        let started = match &command {
            GameCommand::Deal(computer) => Some(Study::deal(self.engine, *computer)?),
            GameCommand::Load(text) => Some(Study::load(self.engine, text)?),
            GameCommand::Open(name) => Some(Study::fetch(self.engine, name)?),
            _ => None,
        };
        self.study = started.or(self.study.take());
        let (study, engine) = self.study()?;
        match command {
            GameCommand::Deal(_) | GameCommand::Load(_) | GameCommand::Open(_) => {}
            GameCommand::Move(action) => study.play(engine, &action)?,
            GameCommand::Turn(Some(turn)) => study.show_turn(engine, turn)?,
            GameCommand::Turn(None) => study.show(engine, usize::MAX)?,
            GameCommand::Undo => study.undo(engine)?,
            GameCommand::Back => study.back(engine)?,
            GameCommand::Challenge => study.challenge(engine)?,
            GameCommand::Resign => study.resign(engine)?,
            GameCommand::Save(name) => study.save(engine, &Study::shelf(&name)?)?,
            GameCommand::Export { as_gcg } => {
                let text =
                    if as_gcg { engine.write_gcg(&study.record)? } else { study.record.to_json() };
                return Ok(Some(reply::json("export", &text)));
            }
            GameCommand::Grade(turn, go) => {
                line.queue.begin_search(line.stop, go.infinite, || line.output.send("readyok"));
                let graded = review::review_turn(engine, &study.record, turn - 1, &go, line.stop);
                study.show(engine, study.turn())?;
                let graded = graded?.ok_or_else(|| {
                    ErrorKind::BadPosition.because(format!("the game has no turn {turn}"))
                })?;
                return Ok(Some(reply::json("grade", &graded)));
            }
        }
        Ok(None)
    }

    fn search<W: Write + Send>(
        &mut self,
        go: &Go,
        unknown: &[String],
        &Line { queue, output, stop }: &Line<W>,
    ) -> Result<Option<String>, Error> {
        self.engine.go(go, stop, |info| {
            output.hold(&reply::info(&info));
            if let Info::Provenance { .. } = info {
                unknown
                    .iter()
                    .for_each(|word| output.hold(&reply::note(&format!("ignored {word}"))));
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
}
