//! Reading lines, with history and completion.

use std::io::IsTerminal;
use std::path::PathBuf;

use itertools::Itertools;
use rustyline::completion::{Completer, FilenameCompleter, Pair};
use rustyline::error::ReadlineError;
use rustyline::history::DefaultHistory;
use rustyline::{CompletionType, Config, Context, Helper, highlight, hint, validate};

use super::help::ENTRIES;
use crate::engine::OptionSpec;
use crate::games::GAMES;
use crate::{files, protocol};

struct Completion {
    lexicons: Vec<String>,
}

impl Completer for Completion {
    type Candidate = Pair;

    fn complete(
        &self,
        line: &str,
        end: usize,
        _: &Context,
    ) -> rustyline::Result<(usize, Vec<Pair>)> {
        let start = line[..end].rfind(' ').map_or(0, |space| space + 1);
        let mut words: Vec<&str> = match line[..start].split_whitespace().collect::<Vec<_>>()[..] {
            [] | ["help"] => {
                ENTRIES.iter().map(|entry| entry.name()).chain(protocol::KEYWORDS).collect()
            }
            ["new" | "play"] => GAMES.into(),
            ["set"] | ["setoption", "name"] => {
                OptionSpec::all().iter().map(|spec| spec.name).collect()
            }
            ["lexicon"] => self.lexicons.iter().map(String::as_str).collect(),
            ["load" | "scan" | "save"] | ["position", "gcg"] => {
                return FilenameCompleter::new().complete_path(line, end);
            }
            _ => Vec::new(),
        };
        words.retain(|word| word.to_lowercase().starts_with(&line[start..end].to_lowercase()));
        let pair = |word: &str| Pair { display: word.into(), replacement: format!("{word} ") };
        Ok((start, words.into_iter().sorted().dedup().map(pair).collect()))
    }
}

impl hint::Hinter for Completion {
    type Hint = String;
}
impl highlight::Highlighter for Completion {}
impl validate::Validator for Completion {}
impl Helper for Completion {}

pub struct Editor {
    editor: rustyline::Editor<Completion, DefaultHistory>,
    history: Option<PathBuf>,
}

fn failure(error: ReadlineError) -> std::io::Error {
    if let ReadlineError::Io(error) = error { error } else { std::io::Error::other(error) }
}

impl Editor {
    pub fn new(lexicons: Vec<String>) -> std::io::Result<Self> {
        let config = Config::builder().completion_type(CompletionType::List).build();
        let mut editor = rustyline::Editor::with_config(config).map_err(failure)?;
        editor.set_helper(Some(Completion { lexicons }));
        // History is a convenience, so a folder that cannot hold it is no error.
        let folder =
            files::user_folder().ok().filter(|folder| std::fs::create_dir_all(folder).is_ok());
        // A script's lines would push out those that a person typed.
        let is_typed = std::io::stdin().is_terminal();
        let history = folder.filter(|_| is_typed).map(|folder| folder.join("history"));
        if let Some(path) = &history {
            let _ = editor.load_history(path);
        }
        Ok(Self { editor, history })
    }

    /// `None` at the end of the input. Ctrl-C gives an empty line.
    pub fn read(&mut self, prompt: &str) -> std::io::Result<Option<String>> {
        match self.editor.readline(prompt) {
            Ok(line) => Ok(Some(line)),
            Err(ReadlineError::Eof) => Ok(None),
            Err(ReadlineError::Interrupted) => Ok(Some(String::new())),
            Err(ReadlineError::Io(error)) if error.kind() == std::io::ErrorKind::InvalidData => {
                Ok(Some("\u{FFFD}".into()))
            }
            Err(error) => Err(failure(error)),
        }
    }

    pub fn remember(&mut self, line: &str) {
        let _ = self.editor.add_history_entry(line);
        if let Some(path) = &self.history {
            let _ = self.editor.append_history(path);
        }
    }
}
