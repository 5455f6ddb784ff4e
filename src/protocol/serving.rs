//! Reading lines from a stream, and having each obeyed.

use std::io::{self, BufRead, Read, Write};
use std::sync::Arc;

use super::client::{Client, answer_meanwhile};
use super::commands::obey;
use super::line::Line;
use super::output::Output;
use super::queue::{Queue, Signals};
use crate::engine::Engine;
use crate::search::Stop;
use crate::session::Session;

/// The longest line that is read, in bytes.
pub const MAX_LINE: usize = 1 << 20;

impl Engine {
    /// Speaks the protocol in a [`Session`] of its own. The options that it is given stay.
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
        let mut session = Session::new(std::mem::take(self));
        let outcome = session.serve(input, output);
        *self = session.engine;
        outcome
    }
}

impl Session {
    /// Speaks the protocol until `quit`, the end of the input, or a failure of either stream.
    ///
    /// Without the feature `threads`, each line is obeyed before the next is read. No `stop` could
    /// then be heard, so `go infinite` answers at once.
    pub fn serve(
        &mut self,
        input: impl BufRead + Send + 'static,
        output: impl Write + Send + 'static,
    ) -> io::Result<()> {
        match cfg!(feature = "threads") {
            true => self.serve_while_reading(input, output, None),
            false => self.serve_in_turn(input, output),
        }
    }

    fn serve_in_turn(&mut self, input: impl BufRead, output: impl Write + Send) -> io::Result<()> {
        let (queue, output) = (&Queue::default(), &Output::new(output));
        read_lines(input, |line| {
            let signals = Signals::default();
            signals.endless.stop();
            obey(self, &line, &Client { queue, output, signals });
            output.take_error().map_or(Ok(()), Err)
        })
    }

    /// `wait_for_hangup` returns whether the output has lost its reader, once it knows. A search would
    /// otherwise learn that only with its next report.
    pub(crate) fn serve_while_reading(
        &mut self,
        input: impl BufRead + Send + 'static,
        output: impl Write + Send + 'static,
        wait_for_hangup: Option<fn() -> bool>,
    ) -> io::Result<()> {
        let (queue, output) = (Arc::new(Queue::default()), Arc::new(Output::new(output)));
        if let Some(wait) = wait_for_hangup {
            let queue = queue.clone();
            let _ = std::thread::Builder::new().spawn(move || wait().then(|| queue.abandon()));
        }
        let reader = std::thread::Builder::new().spawn({
            let (queue, output) = (queue.clone(), output.clone());
            move || {
                let outcome = read_lines(input, |line| {
                    queue.push(line, |line, position| answer_meanwhile(&output, line, position));
                    Ok(())
                });
                queue.close();
                outcome
            }
        })?;
        while let Some((line, signals)) = queue.pop() {
            self.engine.resources.quit = queue.quit.clone();
            obey(self, &line, &Client { queue: &queue, output: &output, signals });
            self.engine.resources.quit = Stop::default();
            // The reader may be waiting for input that never comes, so it is left behind.
            if let Some(error) = output.take_error() {
                queue.close();
                return Err(error);
            }
        }
        reader.join().unwrap_or(Ok(()))
    }
}

/// Obeys a line from a client that has no queue of its own, such as the REPL.
pub fn obey_line(session: &mut Session, text: &str, output: impl Write + Send, stop: &Stop) {
    let signals = Signals { bounded: stop.clone(), endless: stop.clone(), ..Signals::default() };
    let client = Client { queue: &Queue::default(), output: &Output::new(output), signals };
    Line::new(text, None).into_iter().for_each(|line| obey(session, &line, &client));
}

/// Gives `take` each line up to `quit`.
fn read_lines(
    mut input: impl BufRead,
    mut take: impl FnMut(Line) -> io::Result<()>,
) -> io::Result<()> {
    for number in 1u64.. {
        let mut bytes = Vec::new();
        if input.by_ref().take(MAX_LINE as u64 + 1).read_until(b'\n', &mut bytes)? == 0 {
            break;
        }
        let fault = if bytes.len() > MAX_LINE && !bytes.ends_with(b"\n") {
            input.skip_until(b'\n')?;
            Some(format!("line {number} is longer than the limit of {MAX_LINE} bytes"))
        } else {
            str::from_utf8(&bytes).err().map(|_| format!("line {number} is not UTF-8 text"))
        };
        let Some(line) = Line::new(&String::from_utf8_lossy(&bytes), fault) else { continue };
        let is_last = line.is(&["quit"]);
        take(line)?;
        if is_last {
            break;
        }
    }
    Ok(())
}

#[test]
fn lines_can_be_obeyed_one_after_another_on_one_thread() {
    let script = "position startpos\nrack QUIZ\ngo infinite\nisready\nquit\nisready\n";
    let mut output = Vec::new();
    Session::new(Engine::new()).serve_in_turn(script.as_bytes(), &mut output).unwrap();
    let output = String::from_utf8(output).unwrap();
    let answers = output.lines().filter(|line| !line.starts_with("info"));
    let answers: Vec<_> = answers.map(|line| crate::files::split_word(line).0).collect();
    assert_eq!(answers, ["bestmove", "readyok"]);
}
