//! Reading files as people save them, and writing them without risk of a half-written one.

mod data_path;

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::Path;

use flate2::read::MultiGzDecoder;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use unicode_normalization::{UnicodeNormalization, is_nfc};

pub use data_path::{DataPath, user_folder};

use crate::error::{Error, ErrorKind, quoted};

/// The largest file that is read. The longest word lists in use are a tenth of this.
const MAX_FILE_BYTES: u64 = 512 << 20;

/// A file that could not be found, read, understood or written.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{file}: {problem}")]
pub struct FileError {
    file: String,
    problem: String,
}

impl FileError {
    pub fn new(file: impl Display, problem: impl Display) -> Self {
        Self { file: file.to_string(), problem: problem.to_string() }
    }

    pub fn and(self, advice: impl Display) -> Self {
        Self { problem: format!("{}; {advice}", self.problem), ..self }
    }

    /// Names the option that the file was given for.
    pub fn within(self, option: &str) -> Self {
        Self { file: format!("{option} {}", self.file), ..self }
    }

    pub fn refusal(self, kind: ErrorKind) -> Error {
        kind.because(self)
    }
}

pub fn read(path: &Path) -> Result<Vec<u8>, FileError> {
    let fail = |problem: &dyn Display| FileError::new(path.display(), problem);
    let metadata = fs::metadata(path).map_err(|error| fail(&error))?;
    // Opening a pipe or a device could wait for ever.
    if !metadata.is_file() {
        return Err(fail(&"not a plain file"));
    }
    if metadata.len() > MAX_FILE_BYTES {
        return Err(fail(&too_large()));
    }
    File::open(path).and_then(read_all).map_err(|error| fail(&error))
}

fn too_large() -> io::Error {
    io::Error::other(format!("larger than the limit of {} MB", MAX_FILE_BYTES >> 20))
}

/// A whole stream, unpacked if it is gzip.
pub fn read_all(stream: impl Read) -> io::Result<Vec<u8>> {
    fn bounded(stream: impl Read) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        if stream.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_FILE_BYTES {
            Err(too_large())
        } else {
            Ok(bytes)
        }
    }
    let bytes = bounded(stream)?;
    if bytes.starts_with(&[0x1F, 0x8B, 8]) {
        bounded(MultiGzDecoder::new(&bytes[..]))
    } else {
        Ok(bytes)
    }
}

pub fn read_text(path: &Path) -> Result<String, FileError> {
    decode(read(path)?).map_err(|problem| FileError::new(path.display(), problem))
}

/// UTF-8 or UTF-16, as text with `\n` line ends, plain spaces and composed accents.
pub fn decode(bytes: Vec<u8>) -> Result<String, String> {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let (pairs, rest) = bytes.as_chunks();
        let units: Vec<u16> = pairs.iter().map(|&pair| unit(pair)).collect();
        String::from_utf16(&units).ok().filter(|_| rest.is_empty()).ok_or("broken UTF-16 text")
    };
    let text = match bytes.as_slice() {
        [0xFF, 0xFE, ..] | [1..=255, 0, 1..=255, 0, ..] => utf16(&bytes, u16::from_le_bytes)?,
        [0xFE, 0xFF, ..] | [0, 1..=255, 0, 1..=255, ..] => utf16(&bytes, u16::from_be_bytes)?,
        _ => String::from_utf8(bytes).map_err(|error| {
            let good = &error.as_bytes()[..error.utf8_error().valid_up_to()];
            let line = 1 + good.iter().filter(|&&byte| byte == b'\n').count();
            format!("line {line} is not UTF-8 text; save the file as UTF-8")
        })?,
    };
    if text.contains('\0') {
        return Err("not a text file; save it as UTF-8".into());
    }
    let changes = [("\u{FEFF}", ""), ("\u{1A}", ""), ("\u{A0}", " "), ("\r\n", "\n"), ("\r", "\n")];
    Ok(compose(changes.iter().fold(text, |text, (from, to)| {
        if text.contains(from) { text.replace(from, to) } else { text }
    })))
}

/// The same, taking what is not Unicode for ISO 8859-1.
pub fn decode_western(bytes: Vec<u8>) -> Result<String, String> {
    decode(bytes.clone())
        .or_else(|_| decode(bytes.into_iter().map(char::from).collect::<String>().into()))
}

/// Each with the number of its line.
pub type Rows<T> = Vec<(usize, T)>;

/// The rows of a table with any usual separator. Titles above it are skipped.
pub fn read_rows<T>(
    text: &str,
    wanted: &str,
    read: impl Fn(&[&str]) -> Option<T>,
) -> Result<Rows<T>, String> {
    const MOST_TITLES: usize = 5;
    let mut rows = Vec::new();
    for (number, line) in (1..).zip(text.lines().map(str::trim)) {
        let separator = ['\t', ';', '|', ',']
            .into_iter()
            .find(|&separator| line.contains(separator))
            .unwrap_or(' ');
        let fields = line.split(separator).map(|field| field.trim().trim_matches('"'));
        let fields: smallvec::SmallVec<[&str; 8]> =
            fields.filter(|field| !field.is_empty()).collect();
        // A line that starts with one short field is a faulty row, not a title.
        let may_be_title = rows.is_empty()
            && number <= MOST_TITLES
            && fields.first().is_some_and(|first| first.chars().count() > 3);
        match read(&fields) {
            Some(row) => rows.push((number, row)),
            None if fields.is_empty() || line.starts_with('#') || may_be_title => {}
            None => return Err(format!("line {number} is {}, not {wanted}", quoted(line))),
        }
    }
    if rows.is_empty() { Err(format!("no line has {wanted}")) } else { Ok(rows) }
}

/// The first word, and what follows it.
pub fn split_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    text.split_once(char::is_whitespace)
        .map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

/// Joins each accent to its letter, so that Ż is one character however it was typed.
pub fn compose(text: String) -> String {
    if text.is_ascii() || is_nfc(&text) { text } else { text.nfc().collect() }
}

#[derive(Deserialize)]
struct Versioned {
    version: u32,
}

/// Parses TOML in one of our formats, naming the line of any mistake.
pub fn parse_versioned<T: DeserializeOwned>(text: &str, known: u32) -> Result<T, String> {
    check_version(parse_toml::<Versioned>(text)?.version, known)?;
    parse_toml(text)
}

fn parse_toml<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    toml::from_str(text).map_err(|error| {
        let before = error.span().and_then(|span| text.get(..span.start));
        let message = error.message().trim().replace('\n', "; ");
        match before {
            Some(before) => format!("line {}: {message}", 1 + before.matches('\n').count()),
            None => message,
        }
    })
}

/// The same for JSON.
pub fn parse_json<T: DeserializeOwned>(text: &str, known: u32) -> Result<T, String> {
    let describe = |error: serde_json::Error| error.to_string();
    check_version(serde_json::from_str::<Versioned>(text).map_err(describe)?.version, known)?;
    serde_json::from_str(text).map_err(describe)
}

/// Names the first field in which saved settings differ from those that are asked for now.
pub fn check_same<T: Serialize>(saved: &T, wanted: &T) -> Result<(), String> {
    let [saved, wanted] =
        [saved, wanted].map(|settings| serde_json::to_value(settings).unwrap_or_default());
    match saved.as_object().into_iter().flatten().find(|(name, value)| wanted[name] != **value) {
        Some((name, value)) => Err(format!("with {name} {value}, not {}", wanted[name])),
        None => Ok(()),
    }
}

/// Refuses a file of one of our formats that this release cannot read.
pub fn check_version(found: u32, known: u32) -> Result<(), String> {
    if found == known {
        return Ok(());
    }
    Err(format!("format version {found}, but this release reads version {known}"))
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Writes beside `path` and then renames, so a reader sees the old file or the whole new one.
pub fn write_atomically(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), FileError> {
    let folder = folder_of(path);
    let attempt = || -> io::Result<()> {
        fs::create_dir_all(folder)?;
        // Made by hand because the crate's own temporary files are private to their owner.
        let draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        let mut writer = BufWriter::new(draft.as_file());
        write(&mut writer)?;
        writer.into_inner().map_err(io::IntoInnerError::into_error)?.sync_all()?;
        draft.persist(path).map(drop).map_err(|error| error.error)
    };
    attempt().map_err(|error| FileError::new(path.display(), error))
}

/// Finds out before long work whether its result could be saved.
pub fn check_writable(folder: &Path) -> Result<(), FileError> {
    let trial = fs::create_dir_all(folder).and_then(|()| tempfile::tempfile_in(folder));
    trial.map(drop).map_err(|error| FileError::new(folder.display(), error))
}

/// A file's name without folder or extension, as one word that fits in a protocol line.
pub fn short_name(path: &Path) -> String {
    unpacked(path)
        .file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .replace(char::is_whitespace, "_")
}

fn unpacked(path: &Path) -> &Path {
    let is_packed = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"));
    path.file_stem().filter(|_| is_packed).map_or(path, Path::new)
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    unpacked(path).extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

/// What finds a file again from any folder, given the name that found it.
pub fn source(name: &str, path: &Path) -> String {
    let absolute = std::path::absolute(path).ok().filter(|_| path == Path::new(name));
    absolute.map_or(name.into(), |path| path.display().to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_of_saving_gives_the_same_text() {
        let utf16 = |unit: fn(u16) -> [u8; 2]| "\u{FEFF}żar\r\nas".encode_utf16().flat_map(unit);
        for bytes in [
            "żar\nas".into(),
            "\u{FEFF}żar\ras".into(),
            "z\u{307}ar\r\nas".into(),
            utf16(u16::to_le_bytes).collect(),
            utf16(u16::to_be_bytes).collect(),
        ] {
            assert_eq!(decode(bytes).unwrap(), "żar\nas");
        }
    }

    #[test]
    fn another_encoding_is_refused_with_its_line() {
        assert!(decode(b"as\ncaf\xE9".into()).unwrap_err().starts_with("line 2 is not UTF-8"));
    }

    #[test]
    fn a_failed_write_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("file");
        write_atomically(&path, |out| out.write_all(b"old")).unwrap();
        let failed = write_atomically(&path, |out| {
            out.write_all(b"half")?;
            Err(io::ErrorKind::StorageFull.into())
        });
        assert!(failed.is_err());
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
