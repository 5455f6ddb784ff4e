//! What is asked of the file system. Without the feature `fs` there is none, and all is refused
//! unless a host such as a browser has mounted a [`Disk`] in its place.

use std::fs;
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

/// Files that a host keeps for the engine, by paths such as `/data/games/club.json`.
pub trait Disk: Send + Sync {
    /// The names of the files directly in a folder.
    fn list(&self, folder: &str) -> Vec<String>;
    /// The bytes in the file at this path, if there is one.
    fn size(&self, path: &str) -> Option<usize>;
    /// Reads some of a file from a byte on, and returns how much. A browser's module never gives
    /// memory back, so files come and go in pieces.
    fn read(&self, path: &str, from: usize, into: &mut [u8]) -> Option<usize>;
    /// Adds a piece to the draft of a file.
    fn draft(&self, piece: &[u8]);
    /// Makes the draft the file at this path, or with `None` drops it.
    fn end_draft(&self, path: Option<&str>);
    /// Removes a file.
    fn remove(&self, path: &str);
}

/// A file of a [`Disk`] as it is read.
struct OnDisk {
    disk: &'static dyn Disk,
    path: String,
    at: usize,
}

impl Read for OnDisk {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        let count = self.disk.read(&self.path, self.at, into).ok_or(io::ErrorKind::NotFound)?;
        self.at += count;
        Ok(count)
    }
}

static DISK: OnceLock<Box<dyn Disk>> = OnceLock::new();

/// Keeps all files on this disk from now on, in a build that has no file system.
pub fn mount(disk: impl Disk + 'static) {
    let _ = DISK.set(Box::new(disk));
}

pub(super) fn disk() -> Option<&'static dyn Disk> {
    DISK.get().filter(|_| !cfg!(feature = "fs")).map(Box::as_ref)
}

/// A path as a disk knows it, where the root is also the current folder.
pub(super) fn on_disk(path: &Path) -> String {
    Path::new("/").join(path).to_string_lossy().trim_end_matches('/').into()
}

/// Comes before every use of a path.
pub fn check_present() -> io::Result<()> {
    let absent = || io::Error::new(io::ErrorKind::Unsupported, "this build has no file system");
    (cfg!(feature = "fs") || disk().is_some()).then_some(()).ok_or_else(absent)
}

pub fn is_file(path: &Path) -> bool {
    disk().map_or_else(|| path.is_file(), |disk| disk.size(&on_disk(path)).is_some())
}

/// The files directly in a folder, in any order. A folder that does not exist has none.
pub fn list(folder: &Path) -> io::Result<Vec<PathBuf>> {
    if let Some(disk) = disk() {
        return Ok(disk.list(&on_disk(folder)).iter().map(|name| folder.join(name)).collect());
    }
    match fs::read_dir(folder) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
        entries => {
            Ok(entries?.flatten().map(|entry| entry.path()).filter(|p| p.is_file()).collect())
        }
    }
}

/// A plain file to read from, and its size in bytes.
pub fn open(path: &Path) -> io::Result<(Box<dyn Read>, u64)> {
    check_present()?;
    if let Some(disk) = disk() {
        let path = on_disk(path);
        let size = disk.size(&path).ok_or(io::ErrorKind::NotFound)?;
        return Ok((Box::new(BufReader::new(OnDisk { disk, path, at: 0 })), size as u64));
    }
    let metadata = fs::metadata(path)?;
    // Opening a pipe or a device could wait for ever.
    if !metadata.is_file() {
        return Err(io::Error::other("not a plain file"));
    }
    Ok((Box::new(fs::File::open(path)?), metadata.len()))
}

pub fn remove(path: &Path) -> io::Result<()> {
    let Some(disk) = disk() else { return fs::remove_file(path) };
    disk.remove(&on_disk(path));
    Ok(())
}

/// The user's folder for things that must be kept.
pub fn data_folder() -> Option<PathBuf> {
    #[cfg(feature = "fs")]
    return Some(dirs::data_dir()?.join("cazique"));
    #[cfg(not(feature = "fs"))]
    disk().map(|_| "/data".into())
}

/// The user's folder for things that can be made again, unless `CAZIQUE_CACHE` names another.
pub fn cache_folder() -> Option<PathBuf> {
    #[cfg(feature = "fs")]
    return std::env::var_os("CAZIQUE_CACHE")
        .filter(|folder| !folder.is_empty())
        .map(PathBuf::from)
        .or_else(|| Some(dirs::cache_dir()?.join("cazique")));
    #[cfg(not(feature = "fs"))]
    disk().map(|_| "/cache".into())
}
