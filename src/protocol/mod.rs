//! The text protocol, which `protocol.md` describes.
//!
//! One thread reads, so that `stop` is heard during a search, and another does the work in order.

mod command;
mod duplicate;
mod edit;
mod game;
mod limits;
mod output;
mod queue;
mod reply;
mod session;
mod study;
mod words;

use std::io::{self, BufRead, Read, Write};
use std::sync::Arc;

pub use command::KEYWORDS;
pub use duplicate::DuplicateCommand;
pub use edit::{Edit, read_edit, split_figures};
pub use limits::read_limits;
pub use session::obey_line;

use crate::engine::Engine;
use crate::search::Stop;
use command::Command;
use output::Output;
use queue::Queue;

/// The longest line that is read, in bytes.
pub const MAX_LINE: usize = 1 << 20;

impl Engine {
    /// Speaks the protocol until `quit`, the end of the input, or a failure of either stream.
    ///
    /// Without the feature `threads`, each line is obeyed before the next is read. No `stop` could
    /// then be heard, so `go infinite` answers at once.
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
        if cfg!(feature = "threads") {
            self.serve_while_reading(input, output, None)
        } else {
            self.serve_in_turn(input, output)
        }
    }

    fn serve_in_turn(&mut self, input: impl BufRead, output: impl Write + Send) -> io::Result<()> {
        let (queue, output) = (Queue::default(), Output::new(output));
        read_commands(input, |command, _| {
            let stop = Stop::default();
            if command.search().is_some_and(|go| go.infinite) {
                stop.stop();
            }
            session::obey(self, command, &queue, &output, &stop);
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
        let queue = Arc::new(Queue::default());
        if let Some(wait) = wait_for_hangup {
            let queue = queue.clone();
            let _ = std::thread::Builder::new().spawn(move || wait().then(|| queue.abandon()));
        }
        let output = Arc::new(Output::new(output));
        let reader = std::thread::Builder::new().spawn({
            let (queue, output) = (queue.clone(), output.clone());
            move || {
                let outcome = read_commands(input, |command, bytes| {
                    queue.push(command, bytes, || output.send("readyok"));
                    Ok(())
                });
                queue.close();
                outcome
            }
        })?;
        while let Some((command, stop)) = queue.pop() {
            self.resources.quit = queue.quit.clone();
            session::obey(self, command, &queue, &output, &stop);
            self.resources.quit = Stop::default();
            // The reader may be waiting for input that never comes, so it is left behind.
            if let Some(error) = output.take_error() {
                queue.close();
                return Err(error);
            }
        }
        reader.join().unwrap_or(Ok(()))
    }
}

/// Gives `take` each command up to `quit`, with the length of its line in bytes.
fn read_commands(
    mut input: impl BufRead,
    mut take: impl FnMut(Command, usize) -> io::Result<()>,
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
            Ok(line) => Command::parse(line.trim_start_matches('\u{FEFF}')),
            Err(_) => unreadable("is not UTF-8 text"),
        };
        let Some(command) = command else { continue };
        let is_last = matches!(command, Command::Quit);
        take(command, bytes.len())?;
        if is_last {
            break;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_can_be_obeyed_one_after_another_on_one_thread() {
        let script = "position startpos\nrack QUIZ\ngo infinite\nisready\nquit\nisready\n";
        let mut output = Vec::new();
        Engine::new().serve_in_turn(script.as_bytes(), &mut output).unwrap();
        let output = String::from_utf8(output).unwrap();
        let answers = output.lines().filter(|line| !line.starts_with("info"));
        let answers: Vec<_> = answers.map(|line| crate::files::split_word(line).0).collect();
        assert_eq!(answers, ["bestmove", "readyok"]);
    }
}
