//! Finding data by its name.

use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::{FileError, short_name, system};

/// Where Macondo, MAGPIE and Quackle keep word lists and leaves, below their data folders.
const SUBFOLDERS: &[&str] = &["lexica", "lexica/gaddag", "letterdistributions"];

/// Where the user's word lists, settings and games are kept.
pub fn user_folder() -> Result<PathBuf, FileError> {
    let missing = || FileError::new("the data folder", "there is no home folder to keep it in");
    system::check_present().map_err(|error| FileError::new("the data folder", error))?;
    system::data_folder().ok_or_else(missing)
}

/// The folders in which data is looked up by name.
#[derive(Clone, Debug, PartialEq, Eq, derive_more::Display)]
#[display("{}", folders.iter().map(|folder| folder.display()).join(";"))]
pub struct DataPath {
    folders: Vec<PathBuf>,
    is_confined: bool,
}

impl Default for DataPath {
    fn default() -> Self {
        Self { folders: user_folder().into_iter().collect(), is_confined: false }
    }
}

impl DataPath {
    /// Folders separated by `;`, each of which must exist.
    pub fn parse(text: &str) -> Result<Self, FileError> {
        let folders = text.split(';').map(str::trim).filter(|folder| !folder.is_empty());
        let checked = folders.map(|folder| {
            system::check_present().map_err(|error| FileError::new(folder, error))?;
            if Path::new(folder).is_dir() {
                Ok(PathBuf::from(folder))
            } else {
                Err(FileError::new(folder, "no such folder"))
            }
        });
        Ok(Self { folders: checked.collect::<Result<_, _>>()?, is_confined: false })
    }

    /// The same folders, for names that may come from a stranger and so are never taken for paths.
    pub fn confined(self) -> Self {
        Self { is_confined: true, ..self }
    }

    /// Where new data is put.
    pub fn first(&self) -> Result<PathBuf, FileError> {
        self.folders.first().cloned().map_or_else(user_folder, Ok)
    }

    /// Refuses any path if this is confined.
    pub fn allow(&self, path: &str) -> Result<(), FileError> {
        if self.is_confined {
            Err(FileError::new(path, "paths cannot be used from a web page"))
        } else {
            Ok(())
        }
    }

    /// The files in each folder and in these below it, with their names in lowercase.
    fn listings(&self, subfolders: &[&str]) -> impl Iterator<Item = Vec<(String, PathBuf)>> {
        let with_those_below = move |folder: &PathBuf| {
            let folder = folder.clone();
            [""].iter().chain(subfolders).map(move |below| folder.join(below))
        };
        self.folders.iter().flat_map(with_those_below).map(|folder| {
            let name = |path: &Path| Some(path.file_name()?.to_string_lossy().to_lowercase());
            let files = system::list(&folder).unwrap_or_default().into_iter();
            files.filter_map(|path| Some((name(&path)?, path))).collect()
        })
    }

    /// One subfolder of each folder, and not the folders themselves.
    pub fn only_below(&self, subfolder: &str) -> Self {
        Self {
            folders: self.folders.iter().map(|folder| folder.join(subfolder)).collect(),
            ..*self
        }
    }

    /// Only the folder in which new data is put, with names never taken for paths.
    pub fn only_first(&self) -> Result<Self, FileError> {
        Ok(Self { folders: vec![self.first()?], is_confined: true })
    }

    /// The names of all files with one of these extensions.
    pub fn names(&self, extensions: &[&str]) -> Vec<String> {
        let is_wanted = |file: &(String, PathBuf)| {
            extensions.iter().any(|extension| file.0.ends_with(&format!(".{extension}")))
        };
        let files = self.listings(SUBFOLDERS).flatten().filter(is_wanted);
        files.map(|file| short_name(&file.1)).sorted().dedup().collect()
    }

    /// `name` as a path, or else in one of the folders, in any case and perhaps with an extension.
    pub fn find(&self, name: &str, extensions: &[&str]) -> Result<PathBuf, FileError> {
        self.find_below(name, extensions, SUBFOLDERS)
    }

    /// Like `find`, for a kind of data that other programs keep in other subfolders.
    pub fn find_below(
        &self,
        name: &str,
        extensions: &[&str],
        subfolders: &[&str],
    ) -> Result<PathBuf, FileError> {
        system::check_present().map_err(|error| FileError::missing(name, error))?;
        let path = Path::new(name);
        if !self.is_confined && system::is_file(path) {
            return Ok(path.into());
        }
        let plain = |name: &str| name.to_lowercase().replace(char::is_whitespace, "_");
        let spellings: Vec<String> = extensions
            .iter()
            .map(|extension| plain(&format!("{name}.{extension}")))
            .chain([plain(name)])
            .collect();
        for listing in self.listings(subfolders) {
            // Of files that differ only in case, the one spelt as asked wins.
            let rank = |(lower, path): (String, PathBuf)| {
                Some((
                    spellings.iter().position(|spelling| *spelling == plain(&lower))?,
                    short_name(&path) != name,
                    path,
                ))
            };
            if let Some((.., found)) = listing.into_iter().filter_map(rank).min() {
                return Ok(found);
            }
        }
        let problem = match path {
            _ if self.is_confined => "nothing of that name is installed".into(),
            path if path.exists() => "not a plain file".into(),
            _ => format!("no such file, and no {name}.{} on DataPath ({self})", extensions[0]),
        };
        Err(FileError::missing(name, problem))
    }
}
