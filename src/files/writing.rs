//! Writing a file whole or not at all, and one process at a time.

use std::fs::{self, File, TryLockError};
use std::io::{self, BufWriter, Read, Write};
use std::path::Path;
use std::time::Duration;

use web_time::Instant;

use super::{FileError, folder_of, system};

/// How long to wait for another process that is at work on the same file.
const PATIENCE: Duration = Duration::from_secs(25);

pub fn save(path: &Path, contents: impl AsRef<[u8]>) -> Result<(), FileError> {
    write_atomically(path, |out| out.write_all(contents.as_ref()))
}

/// Writes beside `path` and then renames, so a reader sees the old file or the whole new one.
pub fn write_atomically(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), FileError> {
    replace(path, write).map_err(|error| FileError::new(path.display(), error))
}

fn fill(file: impl Write, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut writer = BufWriter::new(file);
    write(&mut writer).and_then(|()| writer.flush())
}

#[cfg(not(feature = "fs"))]
fn replace(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    struct Draft(&'static dyn system::Disk);

    impl Write for Draft {
        fn write(&mut self, piece: &[u8]) -> io::Result<usize> {
            self.0.draft(piece);
            Ok(piece.len())
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }

    let Some(disk) = system::disk() else { return system::check_present() };
    let written = fill(Draft(disk), write);
    disk.end_draft(written.is_ok().then(|| system::on_disk(path)).as_deref());
    written
}

#[cfg(feature = "fs")]
fn replace(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    // A rename would put a file in the place of a device or a pipe.
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return fill(File::create(path)?, write);
    }
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::Error::other("the file is read-only"));
    }
    let target = fs::canonicalize(path).unwrap_or(path.into());
    let folder = folder_of(&target);
    fs::create_dir_all(folder)?;
    // Made by hand because the crate's own temporary files are private to their owner.
    let draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    if let Some(old) = old {
        // Some disks have no permissions to set.
        let _ = draft.as_file().set_permissions(old.permissions());
    }
    fill(draft.as_file(), write)?;
    draft.as_file().sync_all()?;
    draft.persist(&target).map(drop).map_err(|error| error.error)
}

/// Finds out before long work whether its result could be saved.
pub fn check_writable(folder: &Path) -> Result<(), FileError> {
    #[cfg(feature = "fs")]
    let trial = fs::create_dir_all(folder).and_then(|()| tempfile::tempfile_in(folder));
    #[cfg(not(feature = "fs"))]
    let trial = system::check_present();
    trial.map(drop).map_err(|error| FileError::new(folder.display(), error))
}

/// Refuses to replace a file unless `is_own` says that its first bytes are those of a `kind`.
pub fn check_replaceable(
    path: &Path,
    kind: &str,
    is_own: impl FnOnce(&[u8]) -> bool,
) -> Result<(), FileError> {
    const ENOUGH: u64 = 8192;
    let mut start = Vec::new();
    let read = |(file, _): (Box<dyn Read>, u64)| file.take(ENOUGH).read_to_end(&mut start);
    if !system::is_file(path)
        || system::open(path).and_then(read).is_ok_and(|size| size == 0 || is_own(&start))
    {
        return Ok(());
    }
    let problem = format!("it is not {kind}, and would be lost; choose another name, or remove it");
    Err(FileError::new(path.display(), problem))
}

/// Keeps other processes that ask for `path` waiting, until the result is dropped.
pub fn take_turn(path: &Path) -> Option<File> {
    system::check_present().ok()?;
    fs::create_dir_all(path.parent()?).ok()?;
    Some(wait_for(File::create(path.with_extension("lock")).ok()?))
}

/// The same for a whole folder, which leaves no file in it where a folder can be locked.
pub fn take_turn_in(folder: &Path) -> Option<File> {
    system::check_present().ok()?;
    fs::create_dir_all(folder).ok()?;
    File::open(folder).ok().map(wait_for).or_else(|| take_turn(&folder.join("folder")))
}

fn wait_for(lock: File) -> File {
    let start = Instant::now();
    while matches!(lock.try_lock(), Err(TryLockError::WouldBlock)) && start.elapsed() < PATIENCE {
        std::thread::sleep(Duration::from_millis(10));
    }
    lock
}

#[cfg(all(test, feature = "fs"))]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("file");
        save(&path, "old").unwrap();
        let failed = write_atomically(&path, |out| {
            out.write_all(b"half")?;
            Err(io::ErrorKind::StorageFull.into())
        });
        assert!(failed.is_err());
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[cfg(unix)]
    #[test]
    fn a_link_stays_a_link_and_a_private_file_stays_private() {
        use std::os::unix::fs::{PermissionsExt, symlink};

        let folder = tempfile::tempdir().unwrap();
        let [path, link] = ["file", "link"].map(|name| folder.path().join(name));
        save(&path, "old").unwrap();
        symlink(&path, &link).unwrap();
        fs::set_permissions(&path, fs::Permissions::from_mode(0o600)).unwrap();
        save(&link, "new").unwrap();
        assert!(link.is_symlink() && fs::read(&path).unwrap() == b"new");
        assert_eq!(fs::metadata(&path).unwrap().permissions().mode() & 0o777, 0o600);

        fs::set_permissions(&path, fs::Permissions::from_mode(0o400)).unwrap();
        assert!(save(&path, "newer").unwrap_err().to_string().ends_with("read-only"));
    }
}
