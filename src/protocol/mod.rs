//! The text protocol, which `protocol.md` describes.
//!
//! One thread reads, so that `stop` is heard during a search, and another does the work in order.

mod command;
mod game;
mod limits;
mod output;
mod queue;
mod reply;
mod session;

use std::io::{self, BufRead, Read, Write};
use std::sync::Arc;

pub use command::KEYWORDS;
pub use limits::read_limits;
pub use session::Session;

use crate::engine::Engine;
use crate::files;
use command::Command;
use output::Output;
use queue::Queue;

/// The longest line that is read, in bytes.
pub const MAX_LINE: usize = 1 << 20;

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
        let queue = Arc::new(Queue::default());
        let output = Arc::new(Output::new(output));
        let reader = std::thread::Builder::new().spawn({
            let (queue, output) = (queue.clone(), output.clone());
            move || {
                let outcome = read_commands(input, &queue, &output);
                queue.close();
                outcome
            }
        })?;
        let mut session = Session::new(self);
        while let Some((command, stop)) = queue.pop() {
            session.obey(command, &queue, &output, &stop);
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
        queue.push(command, bytes.len(), || output.send("readyok"));
        if is_last {
            break;
        }
    }
    Ok(())
}
