//! Runs the program, and reads what it says.

use std::io::{BufRead, BufReader, Lines, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Output, Stdio};

use tempfile::TempDir;

pub const EMPTY: &str = "15/15/15/15/15/15/15/15/15/15/15/15/15/15/15";
pub const QUIZ: &str = "position startpos moves 8G.QUIZ\nrack AEINRST";

/// The program, with folders of its own in place of the user's.
pub fn program() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cazique"));
    let home = env!("CARGO_TARGET_TMPDIR");
    command.env("CAZIQUE_CACHE", home).env("HOME", home).env_remove("XDG_DATA_HOME");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

pub fn run(arguments: &[&str], input: impl AsRef<[u8]>) -> Output {
    let mut child = program().args(arguments).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let input = input.as_ref();
    std::thread::scope(|scope| {
        scope.spawn(move || stdin.write_all(input));
        child.wait_with_output().unwrap()
    })
}

/// Starts a command, with a short script as all its input.
pub fn start(command: &mut Command, script: &str) -> Child {
    let mut child = command.spawn().unwrap();
    // A command that reads no input may have ended already.
    let _ = writeln!(child.stdin.take().unwrap(), "{script}");
    child
}

pub fn text(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).unwrap()
}

pub fn sample(name: &str) -> String {
    in_project("tests/samples").join(name).display().to_string()
}

/// A file that shows a fault of an earlier release.
pub fn case(name: &str) -> String {
    in_project("tests/cases").join(name).display().to_string()
}

/// The replies to a script that is piped in whole.
pub fn ask(script: impl AsRef<[u8]>) -> Replies {
    let output = run(&[], script);
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    Replies(String::from_utf8(output.stdout).unwrap().lines().map(String::from).collect())
}

#[derive(Debug, PartialEq)]
pub struct Replies(pub Vec<String>);

impl Replies {
    /// The rest of each line that starts with these words.
    pub fn all(&self, start: &str) -> Vec<&str> {
        let is_whole = |rest: &&str| {
            !start.ends_with(char::is_alphabetic) || !rest.starts_with(char::is_alphabetic)
        };
        self.0
            .iter()
            .filter_map(|line| line.strip_prefix(start))
            .filter(is_whole)
            .map(str::trim)
            .collect()
    }

    pub fn has(&self, start: &str) -> bool {
        !self.all(start).is_empty()
    }

    #[track_caller]
    pub fn last(&self, start: &str) -> &str {
        self.all(start).pop().unwrap_or_else(|| panic!("no {start:?} in {self:#?}"))
    }

    /// The results of the last iteration.
    pub fn results(&self, start: &str) -> Vec<&str> {
        let latest =
            self.0.rsplit(|line| line.starts_with("info depth") && line.contains(" nodes "));
        let lines = latest.into_iter().next().unwrap_or_default();
        lines.iter().filter_map(|line| line.strip_prefix(start)).map(str::trim).collect()
    }

    /// The last `info NAME` line, which holds JSON.
    #[track_caller]
    pub fn json(&self, name: &str) -> serde_json::Value {
        serde_json::from_str(self.last(&format!("info {name}"))).unwrap()
    }

    pub fn errors(&self) -> Vec<&str> {
        self.all("info string error")
    }
}

/// The word after `name`.
#[track_caller]
pub fn field<T: std::str::FromStr>(line: &str, name: &str) -> T {
    let value = line.split(' ').skip_while(|&word| word != name).nth(1);
    value.and_then(|value| value.parse().ok()).unwrap_or_else(|| panic!("no {name} in {line}"))
}

/// An engine that is spoken to line by line.
pub struct Conversation {
    child: Child,
    lines: Lines<BufReader<ChildStdout>>,
}

impl Conversation {
    pub fn start() -> Self {
        Self::of(program())
    }

    pub fn of(mut program: Command) -> Self {
        let mut child = program.spawn().unwrap();
        Self { lines: BufReader::new(child.stdout.take().unwrap()).lines(), child }
    }

    /// The kilobytes that it holds in memory, where the system tells.
    pub fn memory(&self) -> Option<u64> {
        self.kilobytes("VmRSS:")
    }

    /// The most that it has held.
    #[cfg(target_os = "linux")]
    pub fn peak_memory(&self) -> Option<u64> {
        self.kilobytes("VmHWM:")
    }

    /// How many pages the system has had to give it.
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    pub fn page_faults(&self) -> u64 {
        let stat = std::fs::read_to_string(format!("/proc/{}/stat", self.child.id())).unwrap();
        stat.rsplit_once(')').unwrap().1.split_whitespace().nth(7).unwrap().parse().unwrap()
    }

    fn kilobytes(&self, name: &str) -> Option<u64> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.child.id())).ok()?;
        status.split_once(name)?.1.split_whitespace().next()?.parse().ok()
    }

    /// Sends lines, and returns the replies up to one that starts with `closing`.
    pub fn ask(&mut self, script: &str, closing: &str) -> Replies {
        writeln!(self.child.stdin.as_ref().unwrap(), "{script}").unwrap();
        let mut lines: Vec<String> = Vec::new();
        while lines.last().is_none_or(|line| !Replies(vec![line.clone()]).has(closing)) {
            lines.push(self.lines.next().expect("the engine has exited").unwrap());
        }
        Replies(lines)
    }
}

impl Drop for Conversation {
    fn drop(&mut self) {
        let _ = (self.child.kill(), self.child.wait());
    }
}

pub fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The positions of a suite in `positions`.
pub fn suite(name: &str) -> Vec<String> {
    let text = std::fs::read_to_string(in_project("positions").join(name)).unwrap();
    text.lines()
        .filter(|line| !line.is_empty() && !line.starts_with('#'))
        .map(String::from)
        .collect()
}

/// A folder for a test's own files.
pub struct Desk(pub TempDir);

impl Desk {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> String {
        self.0.path().join(name).display().to_string()
    }

    pub fn file(&self, name: &str, contents: impl AsRef<[u8]>) -> String {
        std::fs::write(self.path(name), contents).unwrap();
        self.path(name)
    }

    /// The program, with this folder as its home.
    pub fn program(&self) -> Command {
        let mut command = program();
        command.env("HOME", self.0.path()).current_dir(self.0.path());
        command
    }

    /// A rules file for Scrabble with other tiles.
    pub fn tiles(&self, tiles: &str) -> String {
        let scrabble = include_str!("../../src/crossword/data/scrabble.toml");
        let (board, _) = scrabble.split_once("[tiles]").unwrap();
        self.file("game.toml", format!("{board}[tiles]\n{}", tiles.replace("; ", "\n")))
    }

    /// The commands that choose those rules and a list of words.
    pub fn game(&self, tiles: &str, words: &str) -> String {
        let rules = self.tiles(tiles);
        let words = self.file("words.txt", words.replace(' ', "\n"));
        format!("setoption name Game value {rules}\nsetoption name Lexicon value {words}")
    }
}
