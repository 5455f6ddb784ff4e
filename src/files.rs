//! Reading files as people save them, and writing them without risk of a half-written one.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use unicode_normalization::{UnicodeNormalization, is_nfc};

use crate::error::{Error, ErrorKind};

/// The largest file that is read. The longest word lists in use are a tenth of this.
const MAX_FILE_BYTES: u64 = 512 << 20;

/// A file that could not be found, read, understood or written.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{file}: {problem}")]
pub struct FileError {
    file: String,
    problem: String,
    is_unsupported: bool,
}

impl FileError {
    pub fn new(file: impl Display, problem: impl Display) -> Self {
        Self { file: file.to_string(), problem: problem.to_string(), is_unsupported: false }
    }

    /// A file of a kind that the engine does not read.
    pub fn unsupported(file: impl Display, problem: impl Display) -> Self {
        Self { is_unsupported: true, ..Self::new(file, problem) }
    }

    pub fn and(self, advice: impl Display) -> Self {
        Self { problem: format!("{}; {advice}", self.problem), ..self }
    }

    /// Names the option that the file was given for.
    pub fn within(self, option: &str) -> Self {
        Self { file: format!("{option} {}", self.file), ..self }
    }

    pub fn refusal(self, kind: ErrorKind) -> Error {
        if self.is_unsupported { ErrorKind::Unsupported } else { kind }.because(self)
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
        return Err(fail(&format!("larger than the limit of {} MB", MAX_FILE_BYTES >> 20)));
    }
    let mut bytes = Vec::with_capacity(metadata.len() as usize);
    File::open(path)
        .and_then(|file| file.take(MAX_FILE_BYTES).read_to_end(&mut bytes))
        .map_err(|error| fail(&error))?;
    Ok(bytes)
}

pub fn read_text(path: &Path) -> Result<String, FileError> {
    decode(read(path)?).map_err(|problem| FileError::new(path.display(), problem))
}

/// UTF-8, or UTF-16 behind a byte-order mark, as text with `\n` line ends and composed accents.
fn decode(bytes: Vec<u8>) -> Result<String, String> {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let (pairs, rest) = bytes.as_chunks();
        let units: Vec<u16> = pairs.iter().map(|&pair| unit(pair)).collect();
        String::from_utf16(&units).ok().filter(|_| rest.is_empty()).ok_or("broken UTF-16 text")
    };
    let text = match bytes.as_slice() {
        [0xFF, 0xFE, ..] => utf16(&bytes, u16::from_le_bytes)?,
        [0xFE, 0xFF, ..] => utf16(&bytes, u16::from_be_bytes)?,
        _ => String::from_utf8(bytes).map_err(|error| {
            let good = &error.as_bytes()[..error.utf8_error().valid_up_to()];
            let line = 1 + good.iter().filter(|&&byte| byte == b'\n').count();
            format!("line {line} is not UTF-8 text; save the file as UTF-8")
        })?,
    };
    if text.contains('\0') {
        return Err("not a text file; save it as UTF-8".into());
    }
    let text = text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n").replace('\r', "\n");
    Ok(compose(text))
}

/// Joins each accent to its letter, so that Ż is one character however it was typed.
pub fn compose(text: String) -> String {
    if text.is_ascii() || is_nfc(&text) { text } else { text.nfc().collect() }
}

/// Parses TOML in one of our formats, naming the line of any mistake.
pub fn parse_versioned<T: DeserializeOwned>(text: &str, known: u32) -> Result<T, String> {
    #[derive(serde::Deserialize)]
    struct Versioned {
        version: u32,
    }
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

/// Refuses a file of one of our formats that this release cannot read.
pub fn check_version(found: u32, known: u32) -> Result<(), String> {
    if found == known {
        return Ok(());
    }
    Err(format!("format version {found}, but this release reads version {known}"))
}

/// Writes beside `path` and then renames, so a reader sees the old file or the whole new one.
pub fn write_atomically(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), FileError> {
    let folder = path.parent().filter(|p| !p.as_os_str().is_empty()).unwrap_or(Path::new("."));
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

/// The folders in which data is looked up by name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DataPath(Vec<PathBuf>);

impl Default for DataPath {
    fn default() -> Self {
        Self(dirs::data_dir().map(|folder| folder.join("cazique")).into_iter().collect())
    }
}

impl DataPath {
    /// Folders separated by `;`, each of which must exist.
    pub fn parse(text: &str) -> Result<Self, FileError> {
        let folders = text.split(';').map(str::trim).filter(|folder| !folder.is_empty());
        let checked = folders.map(|folder| match Path::new(folder).is_dir() {
            true => Ok(PathBuf::from(folder)),
            false => Err(FileError::new(folder, "no such folder")),
        });
        checked.collect::<Result<_, _>>().map(Self)
    }

    /// `name` as a path, or else `name` or `name.extension`, in any case, in one of the folders.
    pub fn find(&self, name: &str, extension: &str) -> Result<PathBuf, FileError> {
        let path = Path::new(name);
        if path.is_file() {
            return Ok(path.into());
        }
        let spellings = [format!("{name}.{extension}").to_lowercase(), name.to_lowercase()];
        for folder in &self.0 {
            let entries = fs::read_dir(folder).into_iter().flatten().flatten();
            let matches = entries.filter(|entry| {
                spellings.contains(&entry.file_name().to_string_lossy().to_lowercase())
                    && entry.path().is_file()
            });
            // Of files that differ only in case, the one spelt as asked wins.
            let best = matches.map(|entry| entry.path()).min_by_key(|found| {
                (found.file_stem().is_none_or(|stem| stem != name), found.clone())
            });
            if let Some(found) = best {
                return Ok(found);
            }
        }
        let problem = match path.exists() {
            true => "not a plain file".into(),
            false => format!("no such file, and no {name}.{extension} on DataPath ({self})"),
        };
        Err(FileError::new(name, problem))
    }
}

impl Display for DataPath {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let folders: Vec<_> = self.0.iter().map(|folder| folder.to_string_lossy()).collect();
        f.write_str(&folders.join(";"))
    }
}

/// A file's name without folder or extension, as one word that fits in a protocol line.
pub fn short_name(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().replace(char::is_whitespace, "_")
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
