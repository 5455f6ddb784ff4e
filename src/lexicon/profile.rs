//! What is kept beside a word list: the file `NAME.lexicon`, which `docs/languages.md` describes.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::files::{self, FileError, Limit};

const VERSION: u32 = 1;
const FIRST_LINE: &str = "# What Cazique keeps with the word list of this name.";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Profile {
    pub version: u32,
    /// The list's tiles, and its game: each a name, or a file beside the list.
    pub tiles: Option<String>,
    pub game: Option<String>,
    /// The letters of a word graph, by their numbers.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub letters: Vec<String>,
    /// Whether entries with capitals, among others without, are left out.
    pub no_names: bool,
    /// The extensions of the files that were made beside the list, and that go when it goes.
    pub files: Vec<String>,
}

impl Default for Profile {
    fn default() -> Self {
        Self {
            version: VERSION,
            tiles: None,
            game: None,
            letters: Vec::new(),
            no_names: false,
            files: Vec::new(),
        }
    }
}

/// The file beside a word list that has its name and this extension.
pub fn beside(list: &Path, extension: &str) -> PathBuf {
    let unpacked = if list.extension().is_some_and(|last| last.eq_ignore_ascii_case("gz")) {
        list.with_extension("")
    } else {
        list.into()
    };
    unpacked.with_extension(extension)
}

impl Profile {
    pub const EXTENSION: &str = "lexicon";

    /// That of the word list at this path. A list need not have one.
    pub fn of(list: &Path) -> Result<Self, FileError> {
        let path = beside(list, Self::EXTENSION);
        if path == list || !files::is_file(&path) {
            return Ok(Self::default());
        }
        let profile = files::parse_versioned(&files::read_text(&path, Limit::Settings)?, VERSION);
        profile.map_err(|fault| FileError::of(path.display(), fault))
    }

    pub fn is_start_of_file(bytes: &[u8]) -> bool {
        bytes.starts_with(FIRST_LINE.as_bytes())
    }

    pub fn to_toml(&self) -> String {
        format!("{FIRST_LINE}\n{}", toml::to_string(self).unwrap_or_default())
    }
}
