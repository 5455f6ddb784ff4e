//! The files that a command line names, where `-` is standard input and a pipe is a file.
//!
//! Only the command line opens those. Anywhere else, one could wait for ever or take the protocol's input.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::bufread::MultiGzDecoder;
use itertools::Itertools;
use tempfile::TempDir;
use walkdir::{DirEntry, WalkDir};

use crate::engine::{Engine, Record, is_picture_file};
use crate::error::{Error, ErrorKind, Place};
use crate::files::{self, FileError, Limit};
use crate::protocol::MAX_LINE;
use crate::record::Game;
use crate::scan;

/// What a message calls a file.
pub fn name(path: &Path) -> String {
    if path == Path::new("-") { "standard input".into() } else { path.display().to_string() }
}

/// Whether it can be read only once.
pub fn is_stream(path: &Path) -> bool {
    #[cfg(unix)]
    let is_pipe = std::fs::metadata(path)
        .is_ok_and(|file| std::os::unix::fs::FileTypeExt::is_fifo(&file.file_type()));
    #[cfg(not(unix))]
    let is_pipe = path.starts_with(r"\\.\pipe");
    is_pipe || is_standard_input(path)
}

fn is_standard_input(path: &Path) -> bool {
    path == Path::new("-") || path == Path::new("/dev/stdin")
}

fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    match is_stream(path) {
        _ if is_standard_input(path) => Ok(Box::new(io::stdin())),
        true => Ok(Box::new(File::open(path)?)),
        false => Ok(files::open(path)?.0),
    }
}

pub fn read(path: &Path, limit: Limit) -> Result<Vec<u8>, FileError> {
    if !is_stream(path) {
        return files::read(path, limit);
    }
    let bytes = open(path).and_then(|stream| files::read_all(stream, limit));
    bytes.map_err(|error| FileError::new(name(path), error))
}

/// A whole file of positions or grids.
pub fn read_text(path: &Path) -> Result<String, Error> {
    let decode = |bytes| files::decode(bytes).map_err(|fault| FileError::of(name(path), fault));
    read(path, Limit::Collection).and_then(decode).map_err(FileError::of_position)
}

/// A file that may be a screenshot, which a stream shows only by how it starts.
pub enum Contents {
    Picture(Vec<u8>),
    Other(BufReader<Box<dyn Read>>),
}

impl Contents {
    pub fn open(path: &Path) -> io::Result<Self> {
        let mut stream = BufReader::new(open(path)?);
        match scan::is_picture(stream.fill_buf()?) || !is_stream(path) && is_picture_file(path) {
            true => files::read_all(stream, Limit::Picture).map(Self::Picture),
            false => Ok(Self::Other(stream)),
        }
    }
}

pub fn read_game(engine: &mut Engine, path: &Path) -> Result<Game, Error> {
    if !is_stream(path) {
        return engine.read_game_file(path);
    }
    let unread = |error| FileError::new(name(path), error).of_position();
    let game = match Contents::open(path).map_err(unread)? {
        Contents::Picture(file) => {
            engine.scan(&file, None).and_then(|scan| engine.read_picture(&scan))
        }
        Contents::Other(stream) => {
            let bytes = files::read_all(stream, Limit::Record).map_err(unread)?;
            engine.read_record(&bytes).and_then(Record::into_game)
        }
    };
    game.map_err(|error| error.at(Place::File(name(path))))
}

/// Copies of streams, for data that the engine finds by its path and may read more than once.
#[derive(Default)]
pub struct StreamCopies(Vec<TempDir>);

impl StreamCopies {
    /// If `value` names a stream, makes it name a copy, which lasts as long as this does.
    pub fn replace(&mut self, value: &mut String) -> Result<(), Error> {
        let path = Path::new(value);
        if !is_stream(path) {
            return Ok(());
        }
        let bytes = read(path, Limit::Table)?;
        let folder = tempfile::tempdir().map_err(|error| FileError::new(name(path), error))?;
        let own_name = path.file_name().filter(|_| !is_standard_input(path));
        let copy = folder.path().join(own_name.unwrap_or("stdin".as_ref()));
        files::save(&copy, bytes)?;
        *value = copy.display().to_string();
        self.0.push(folder);
        Ok(())
    }
}

/// Whether a file starts as a table, a page or the JSON of a review does.
pub fn is_review(start: &[u8]) -> bool {
    let start = String::from_utf8_lossy(start);
    let mut lines = start.lines().skip(1);
    let is_table = lines.next().is_some_and(|line| line.contains(", graded with "))
        && lines.next().is_some_and(|line| line.starts_with("Turn  Player"));
    let is_page =
        start.starts_with("<!doctype html>") && start.contains("<title>Game review</title>");
    is_table || is_page || start.starts_with(r#"{"games":[{"file":"#)
}

/// The paths, with each folder replaced by the games in it and below it.
pub fn games(paths: &[PathBuf]) -> Result<Vec<PathBuf>, Error> {
    // A folder of games may also hold the JSON of their review.
    let is_game = |path: &Path| match files::extension(path).as_str() {
        "json" => files::check_replaceable(path, "", is_review).is_err(),
        extension => extension == "gcg",
    };
    expand(paths, "game (.gcg or .json)", &is_game)
}

/// The same for files of positions.
pub fn position_files(paths: &[PathBuf]) -> Result<Vec<PathBuf>, Error> {
    let is_positions = |path: &Path| ["cgp", "fen"].contains(&files::extension(path).as_str());
    expand(paths, "file of positions (.cgp or .fen)", &is_positions)
}

fn expand(
    paths: &[PathBuf],
    kind: &str,
    is_wanted: &dyn Fn(&Path) -> bool,
) -> Result<Vec<PathBuf>, Error> {
    let mut all = Vec::new();
    for path in paths {
        if !path.is_dir() {
            all.push(path.clone());
            continue;
        }
        let refuse = |problem: String| FileError::new(path.display(), problem).of_position();
        // No link to a folder is followed, since it could lead in a circle.
        let entries = WalkDir::new(path).min_depth(1).into_iter();
        let entries =
            entries.filter_entry(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
        let found: Result<Vec<_>, _> = entries.map_ok(DirEntry::into_path).collect();
        let mut found = found.map_err(|error| refuse(error.to_string()))?;
        found.retain(|path| path.is_file() && is_wanted(path));
        if found.is_empty() {
            return Err(refuse(format!("the folder holds no {kind}")));
        }
        found.sort_by_cached_key(|path| natural_order(&path.to_string_lossy()));
        all.extend(found);
    }
    Ok(all)
}

/// Puts `round-9` before `round-10`.
fn natural_order(name: &str) -> Vec<(usize, Vec<u8>)> {
    let name = name.to_lowercase();
    let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    runs.map(|run| (if run[0].is_ascii_digit() { run.len() } else { 0 }, run.into())).collect()
}

/// The lines of a file of any size, as [`read_text`] would have them, but one at a time.
pub struct Lines {
    text: BufReader<Box<dyn Read>>,
    /// Whether the last line ended in a carriage return, so that a line feed now ends no other.
    is_after_return: bool,
}

impl Lines {
    pub fn new(mut bytes: BufReader<Box<dyn Read>>) -> io::Result<Self> {
        let bytes: Box<dyn BufRead> = match files::is_gzip(bytes.fill_buf()?) {
            true => Box::new(BufReader::new(MultiGzDecoder::new(bytes))),
            false => Box::new(bytes),
        };
        let mut decoder = DecodeReaderBytesBuilder::new();
        decoder.encoding(Some(encoding_rs::UTF_8)).bom_override(true);
        Ok(Self { text: BufReader::new(Box::new(decoder.build(bytes))), is_after_return: false })
    }

    /// The next line, or else why that one cannot be used.
    pub fn read(&mut self) -> io::Result<Option<Result<String, Error>>> {
        let mut line = Vec::new();
        loop {
            let text = self.text.fill_buf()?;
            if text.is_empty() {
                break if line.is_empty() {
                    return Ok(None);
                };
            }
            if std::mem::take(&mut self.is_after_return) && text[0] == b'\n' {
                self.text.consume(1);
                continue;
            }
            let end = text.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            let length = end.unwrap_or(text.len());
            line.extend(text[..length].iter().take((MAX_LINE + 1).saturating_sub(line.len())));
            self.is_after_return = end.is_some_and(|end| text[end] == b'\r');
            self.text.consume(length + usize::from(end.is_some()));
            if end.is_some() {
                break;
            }
        }
        Ok(Some(match line.len() {
            ..=MAX_LINE => files::decode(line).map_err(|fault| ErrorKind::BadPosition.of(fault)),
            _ => {
                Err(refusal!(BadPosition, "the line is longer than the limit of {MAX_LINE} bytes"))
            }
        }))
    }
}
