//! The text protocol, which `protocol.md` describes.
//!
//! One thread reads, so that `stop` is heard during a search, and another does the work in order.

mod command;
mod output;
mod queue;
mod reply;

use std::io::{self, BufRead, Read, Write};
use std::sync::Arc;

use crate::engine::Engine;
use crate::error::{Error, ErrorKind, quoted};
use crate::files;
use crate::games::{Go, Info};
use crate::search::Stop;
use command::Command;
use output::Output;
use queue::Queue;

/// The longest line that is read, in bytes.
const MAX_LINE: usize = 1 << 20;

impl Engine {
    /// Speaks the protocol until `quit`, the end of the input, or a failure of either stream.
    ///
    /// ```
    /// let script = "position startpos\ncheck 8G.QUIZ\n";
    /// cazique::Engine::new().serve(script.as_bytes(), std::io::stdout())?;
    /// # Ok::<(), std::io::Error>(())
    /// ```
    pub fn serve(
        &mut self,
        input: impl BufRead + Send + 'static,
        output: impl Write + Send + 'static,
    ) -> io::Result<()> {
        let (queue, output) = (Arc::new(Queue::default()), Arc::new(Output::new(output)));
        let reader = std::thread::Builder::new().spawn({
            let (queue, output) = (queue.clone(), output.clone());
            move || {
                let outcome = read_commands(input, &queue, &output);
                queue.close();
                outcome
            }
        })?;
        let mut session = Session { engine: self, queue: &queue, output: &output };
        while let Some((command, stop)) = queue.pop() {
            session.obey(command, &stop);
            // The reader may be waiting for input that never comes, so it is left behind.
            if let Some(error) = output.take_error() {
                queue.close();
                return Err(error);
            }
        }
        reader.join().unwrap_or(Ok(()))
    }
}

fn read_commands<W: Write>(
    mut input: impl BufRead,
    queue: &Queue,
    output: &Output<W>,
) -> io::Result<()> {
    for number in 1u64.. {
        let mut bytes = Vec::new();
        if input.by_ref().take(MAX_LINE as u64 + 1).read_until(b'\n', &mut bytes)? == 0 {
            break;
        }
        let is_cut = bytes.len() > MAX_LINE && !bytes.ends_with(b"\n");
        if is_cut {
            input.skip_until(b'\n')?;
        }
        let unreadable = |problem: &str| {
            let problem = format!("line {number} {problem}");
            Some(Command::unreadable(&String::from_utf8_lossy(&bytes), &problem))
        };
        let command = match str::from_utf8(&bytes) {
            _ if is_cut => unreadable(&format!("is longer than the limit of {MAX_LINE} bytes")),
            Ok(line) => Command::parse(&files::compose(line.trim_start_matches('\u{FEFF}').into())),
            Err(_) => unreadable("is not UTF-8 text"),
        };
        let Some(command) = command else { continue };
        let is_last = matches!(command, Command::Quit);
        queue.push(command, || output.send("readyok"));
        if is_last {
            break;
        }
    }
    Ok(())
}

struct Session<'a, W: Write> {
    engine: &'a mut Engine,
    queue: &'a Queue,
    output: &'a Output<W>,
}

impl<W: Write + Send> Session<'_, W> {
    fn obey(&mut self, command: Command, stop: &Stop) {
        let lines = self.answer(command, stop).unwrap_or_else(|error| vec![reply::error(&error)]);
        self.engine.take_notes().iter().for_each(|note| self.output.hold(&reply::note(note)));
        lines.iter().for_each(|line| self.output.hold(line));
        self.output.flush();
    }

    fn answer(&mut self, command: Command, stop: &Stop) -> Result<Vec<String>, Error> {
        let engine = &mut *self.engine;
        let mut lines = Vec::new();
        match command {
            Command::Hello(protocol) => lines = reply::hello(protocol),
            Command::IsReady => {
                lines.extend(engine.prepare().err().as_ref().map(reply::error));
                lines.push("readyok".into());
            }
            Command::SetOption { name, value } => engine.set_option(&name, &value)?,
            Command::NewGame => engine.new_game(),
            Command::Position(position) => {
                let (start, moves) = position.inspect_err(|_| engine.clear_position())?;
                engine.set_position(
                    start.as_deref(),
                    &moves.iter().map(String::as_str).collect::<Vec<_>>(),
                )?;
            }
            Command::Rack(racks) => {
                let racks = racks.inspect_err(|_| engine.refuse_racks())?;
                engine.set_racks(&racks)?;
            }
            Command::Show => lines.push(format!("info position {}", engine.position()?)),
            Command::Check(action) => lines.push(reply::check(&action, &engine.check(&action)?)),
            Command::Breakdown(action) => {
                let refuse =
                    |why| ErrorKind::BadMove.because(format!("{}: {why}", quoted(&action)));
                let scoring = engine.check(&action)?.map_err(refuse)?;
                lines = reply::breakdown(&scoring);
                lines.push(reply::check(&action, &Ok(scoring)));
            }
            Command::Query(query) => lines.push(reply::response(query, engine.standing()?)),
            Command::Go(go, unknown) => {
                let best = self.search(&go, &unknown, stop);
                self.queue.end_search();
                lines.push(format!("bestmove {}", best?.as_deref().unwrap_or("none")));
            }
            Command::Stop | Command::Quit => {}
            Command::Refused(error) => return Err(error),
        }
        Ok(lines)
    }

    fn search(
        &mut self,
        go: &Go,
        unknown: &[String],
        stop: &Stop,
    ) -> Result<Option<String>, Error> {
        let Self { engine, queue, output } = self;
        engine.go(go, stop, |info| {
            output.hold(&reply::info(&info));
            if let Info::Provenance { .. } = info {
                unknown
                    .iter()
                    .for_each(|word| output.hold(&reply::note(&format!("ignored {word}"))));
                queue.begin_search(|| output.hold("readyok"));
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
