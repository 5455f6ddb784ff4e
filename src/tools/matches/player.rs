//! An engine in a process of its own, driven through the protocol.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

/// A longer line is taken in parts, so that no engine can fill the memory.
const LONGEST_LINE: u64 = 1 << 20;
const MOST_VALUES: usize = 100;

/// How an engine failed to play. `awaited` is the word that ends the answer that was due.
#[derive(Debug, thiserror::Error)]
pub enum PlayerError {
    #[error("it cannot be started: {reason}")]
    Start { reason: String },
    #[error("it has no pipes")]
    NoPipes,
    #[error("it exited before {awaited}")]
    Exited { awaited: &'static str },
    #[error("it gave no {awaited} within {} s; --patience allows more", patience.as_secs())]
    Silent { awaited: &'static str, patience: Duration },
    #[error("it answered {error}")]
    Refused { error: String },
    #[error("\"bestmove\" names no move")]
    NoMove,
}

impl From<io::Error> for PlayerError {
    fn from(error: io::Error) -> Self {
        Self::Start { reason: error.to_string() }
    }
}

/// One side of a match.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entrant {
    /// A program with its arguments, or else this one.
    pub command: Option<String>,
    pub options: Vec<(String, String)>,
    /// What follows `go`.
    pub go: String,
}

/// A move as an `info sim` or `info peg` line values it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Valued {
    #[serde(rename = "move")]
    pub action: String,
    /// In percent.
    pub chance: f64,
    pub equity: f64,
}

impl Valued {
    fn read(line: &str) -> Option<Self> {
        let field = |name| line.split_whitespace().skip_while(|&word| word != name).nth(1);
        let number = |name| field(name)?.parse().ok().filter(|number: &f64| number.is_finite());
        Some(Self { action: field("move")?.into(), chance: number("wp")?, equity: number("eq")? })
    }
}

/// What a search chose, and the last value that it gave to each move.
#[derive(Default)]
pub struct Answer {
    pub best: String,
    values: Vec<Valued>,
}

impl Answer {
    /// The best move's chance of winning, from 0 to 1.
    pub fn chance(&self) -> Option<f64> {
        let best = self.values.iter().find(|valued| valued.action == self.best)?;
        Some((best.chance / 100.0).clamp(0.0, 1.0))
    }

    fn hear(&mut self, line: &str) {
        if let Some(valued) = Valued::read(line) {
            self.values.retain(|old| old.action != valued.action);
            self.values.drain(..self.values.len().saturating_sub(MOST_VALUES));
            self.values.push(valued);
        }
    }
}

pub struct Player {
    process: Child,
    input: ChildStdin,
    lines: Receiver<String>,
    patience: Duration,
}

/// A program and its arguments. On Windows a backslash is part of a path, and escapes nothing.
fn split_command(text: &str, is_windows: bool) -> Option<Vec<String>> {
    if !is_windows {
        return shlex::split(text);
    }
    let mut is_quoted = false;
    let is_gap = |c: char| {
        is_quoted ^= c == '"';
        c.is_whitespace() && !is_quoted
    };
    let words = text.split(is_gap).filter(|word| !word.is_empty());
    let words = words.map(|word| word.replace('"', "")).collect();
    (!is_quoted).then_some(words)
}

fn spawn(command: Option<&str>) -> io::Result<Child> {
    let mut program =
        match command.map(|text| split_command(text, cfg!(windows)).unwrap_or_default()).as_deref()
        {
            Some([program, arguments @ ..]) => {
                let mut command = Command::new(program);
                command.args(arguments);
                command
            }
            Some([]) => return Err(io::Error::other("it is empty, or has an unmatched quote")),
            None => {
                let (program, arguments) = crate::tools::launcher::command()?;
                let mut command = Command::new(program);
                command.args(arguments);
                command
            }
        };
    program.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()
}

impl Player {
    /// `patience` is how long any answer may take.
    pub fn start(entrant: &Entrant, patience: Duration) -> Result<Self, PlayerError> {
        let mut process = spawn(entrant.command.as_deref())?;
        let (input, output) =
            process.stdin.take().zip(process.stdout.take()).ok_or(PlayerError::NoPipes)?;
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
        std::thread::Builder::new().spawn(listen)?;
        player.ask("siu", "siuok")?;
        let set =
            |(name, value): &(String, String)| format!("setoption name {name} value {value}\n");
        player
            .ask(&(entrant.options.iter().map(set).collect::<String>() + "isready"), "readyok")?;
        Ok(player)
    }

    fn ask(&mut self, lines: &str, closing: &'static str) -> Result<String, PlayerError> {
        self.ask_hearing(lines, closing, |_| {})
    }

    /// Sends lines, and returns what follows the closing word of the answer. `hear` gets the rest.
    fn ask_hearing(
        &mut self,
        lines: &str,
        closing: &'static str,
        mut hear: impl FnMut(&str),
    ) -> Result<String, PlayerError> {
        let start = Instant::now();
        let exited = || PlayerError::Exited { awaited: closing };
        self.input.write_all(format!("{lines}\n").as_bytes()).map_err(|_| exited())?;
        loop {
            let left = self.patience.checked_sub(start.elapsed());
            let line = match left
                .map_or(Err(RecvTimeoutError::Timeout), |left| self.lines.recv_timeout(left))
            {
                Ok(line) => line,
                Err(RecvTimeoutError::Disconnected) => return Err(exited()),
                Err(RecvTimeoutError::Timeout) => {
                    return Err(PlayerError::Silent { awaited: closing, patience: self.patience });
                }
            };
            if let Some(error) = line.strip_prefix("info string error ") {
                return Err(PlayerError::Refused { error: error.chars().take(500).collect() });
            }
            if let Some(rest) = line.strip_prefix(closing) {
                return Ok(rest.into());
            }
            hear(&line);
        }
    }

    pub fn new_game(&mut self) -> Result<(), PlayerError> {
        self.ask("siunewgame\nisready", "readyok").map(drop)
    }

    pub fn search(&mut self, position: &str, go: &str) -> Result<Answer, PlayerError> {
        let (mut answer, lines) = (Answer::default(), format!("position {position}\ngo {go}"));
        let last = self.ask_hearing(&lines, "bestmove", |line| answer.hear(line))?;
        let best = last.split_whitespace().next().ok_or(PlayerError::NoMove)?;
        Ok(Answer { best: best.into(), ..answer })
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn on_windows_a_path_keeps_its_backslashes() {
        let on_windows = |text| split_command(text, true);
        assert_eq!(on_windows(r"C:\engines\bot.exe  -q").unwrap(), [r"C:\engines\bot.exe", "-q"]);
        assert_eq!(
            on_windows(r#""C:\Ann's bots\a.exe" \\host\x"#).unwrap(),
            [r"C:\Ann's bots\a.exe", r"\\host\x"]
        );
        assert_eq!(on_windows(r#""C:\bot.exe"#), None);
        assert_eq!(split_command(r"my\ bot 'a b'", false).unwrap(), ["my bot", "a b"]);
    }
}
