//! An engine in a process of its own, driven through the protocol.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use crate::error::quoted;

/// A longer line is taken in parts, so that no engine can fill the memory.
const LONGEST_LINE: u64 = 1 << 20;

/// One side of a match.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entrant {
    /// A program with its arguments, or else this one.
    pub command: Option<String>,
    pub options: Vec<(String, String)>,
    /// What follows `go`.
    pub go: String,
}

pub struct Player {
    process: Child,
    input: ChildStdin,
    lines: Receiver<String>,
    patience: Duration,
}

fn spawn(command: Option<&str>) -> io::Result<Child> {
    let mut program = match command.map(|text| shlex::split(text).unwrap_or_default()).as_deref() {
        Some([program, arguments @ ..]) => {
            let mut command = Command::new(program);
            command.args(arguments);
            command
        }
        Some([]) => return Err(io::Error::other("it is empty, or has an unmatched quote")),
        None => Command::new(std::env::current_exe()?),
    };
    program.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()
}

impl Player {
    /// `patience` is how long any answer may take.
    pub fn start(entrant: &Entrant, patience: Duration) -> Result<Self, String> {
        let mut process = spawn(entrant.command.as_deref())
            .map_err(|error| format!("it cannot be started: {error}"))?;
        let (input, output) =
            process.stdin.take().zip(process.stdout.take()).ok_or("it has no pipes")?;
        let (sender, lines) = mpsc::sync_channel(256);
        let mut output = BufReader::new(output);
        let mut player = Self { process, input, lines, patience };
        let listen = move || {
            let mut line = Vec::new();
            while output
                .by_ref()
                .take(LONGEST_LINE)
                .read_until(b'\n', &mut line)
                .is_ok_and(|read| read > 0)
                && sender.send(String::from_utf8_lossy(&line).trim().to_owned()).is_ok()
            {
                line.clear();
            }
        };
        std::thread::Builder::new().spawn(listen).map_err(|error| error.to_string())?;
        player.ask("siu", "siuok")?;
        let set =
            |(name, value): &(String, String)| format!("setoption name {name} value {value}\n");
        player
            .ask(&(entrant.options.iter().map(set).collect::<String>() + "isready"), "readyok")?;
        Ok(player)
    }

    /// Sends lines, and returns what follows the closing word of the answer.
    fn ask(&mut self, lines: &str, closing: &str) -> Result<String, String> {
        let start = Instant::now();
        let exited = || format!("it exited before {closing}");
        self.input.write_all(format!("{lines}\n").as_bytes()).map_err(|_| exited())?;
        loop {
            let left = self.patience.checked_sub(start.elapsed());
            let line = match left
                .map_or(Err(RecvTimeoutError::Timeout), |left| self.lines.recv_timeout(left))
            {
                Ok(line) => line,
                Err(RecvTimeoutError::Disconnected) => return Err(exited()),
                Err(RecvTimeoutError::Timeout) => {
                    return Err(format!(
                        "it gave no {closing} within {} s; --patience allows more",
                        self.patience.as_secs()
                    ));
                }
            };
            if let Some(error) = line.strip_prefix("info string error ") {
                return Err(format!("it answered {}", error.chars().take(500).collect::<String>()));
            }
            if let Some(rest) = line.strip_prefix(closing) {
                return Ok(rest.into());
            }
        }
    }

    pub fn new_game(&mut self) -> Result<(), String> {
        self.ask("siunewgame\nisready", "readyok").map(drop)
    }

    pub fn best_move(&mut self, position: &str, go: &str) -> Result<String, String> {
        let answer = self.ask(&format!("position {position}\ngo {go}"), "bestmove")?;
        let action = answer.split_whitespace().next();
        action.map(String::from).ok_or_else(|| format!("{} names no move", quoted("bestmove")))
    }
}

impl Drop for Player {
    fn drop(&mut self) {
        // An adapter may have processes of its own to end, so it gets a moment to.
        let _ = self.input.write_all(b"quit\n");
        let start = Instant::now();
        while start.elapsed() < Duration::from_millis(500)
            && matches!(self.process.try_wait(), Ok(None))
        {
            std::thread::sleep(Duration::from_millis(2));
        }
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
