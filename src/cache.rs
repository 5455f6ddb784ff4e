//! Keeps built tables on disk, so that only their first use pays for them.
//!
//! The cache only saves time: a file that is missing, cut or corrupt is rebuilt, and one that
//! cannot be written is done without.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::sync::Arc;

use bytemuck::Pod;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::block::Block;
use crate::files;

/// Hears what is being built, and how much of it is done, from 0 to 1.
pub type Watcher = Arc<dyn Fn(&str, f64) + Send + Sync>;

/// Tables that can be kept.
pub trait Cached: Sized {
    /// Changes whenever their layout, or the way that they are built, does.
    const FORMAT: &str;

    fn read(from: &mut Reader) -> io::Result<Self>;
    fn write(&self, to: &mut Writer) -> io::Result<()>;
}

/// The default keeps nothing.
#[derive(Clone, Default)]
pub struct Cache {
    pub folder: Option<PathBuf>,
    pub watcher: Option<Watcher>,
}

impl Cache {
    /// In `CAZIQUE_CACHE`, or else in the user's cache folder.
    pub fn of_user() -> Self {
        Self { folder: files::cache_folder(), watcher: None }
    }

    /// The tables that `build` makes from `sources`. It tells its argument how far it has come.
    pub fn get<T: Cached, E>(
        &self,
        task: &str,
        sources: &[&[u8]],
        build: impl FnOnce(&(dyn Fn(f64) + Sync)) -> Result<T, E>,
    ) -> Result<T, E> {
        let parts = [T::FORMAT.as_bytes()].into_iter().chain(sources.iter().copied());
        let key = parts.fold(0, |key, part| xxh3_64_with_seed(part, key));
        let path = self.folder.as_ref().map(|folder| folder.join(format!("{key:016x}.tables")));
        let load =
            || T::read(&mut Reader { file: File::open(path.as_ref()?).ok()?, sum: key }).ok();
        if let Some(tables) = load() {
            return Ok(tables);
        }
        // Two processes that start at once need not both do the work.
        let _turn = path.as_deref().and_then(files::take_turn);
        if let Some(tables) = load() {
            return Ok(tables);
        }
        let tell = |done: f64| self.watcher.iter().for_each(|watcher| watcher(task, done));
        tell(0.0);
        let tables = build(&tell);
        if let (Some(path), Ok(tables)) = (&path, &tables) {
            let _ =
                files::write_atomically(path, |out| tables.write(&mut Writer { out, sum: key }));
        }
        tell(1.0);
        tables
    }
}

/// Writes each block as its length, a checksum that carries on from the last, and its items.
pub struct Writer<'a> {
    out: &'a mut dyn Write,
    sum: u64,
}

impl Writer<'_> {
    pub fn block<T: Pod>(&mut self, items: &[T]) -> io::Result<()> {
        let bytes = bytemuck::cast_slice(items);
        self.sum = xxh3_64_with_seed(bytes, self.sum);
        self.out.write_all(bytemuck::bytes_of(&[items.len() as u64, self.sum]))?;
        self.out.write_all(bytes)
    }
}

pub struct Reader {
    file: File,
    sum: u64,
}

impl Reader {
    pub fn block<T: Pod>(&mut self) -> io::Result<Block<T>> {
        let mut header = [0u64; 2];
        self.file.read_exact(bytemuck::bytes_of_mut(&mut header))?;
        let [len, expected] = header;
        if len > self.file.metadata()?.len() / size_of::<T>() as u64 {
            return Err(io::ErrorKind::InvalidData.into());
        }
        let mut block = Block::zeroed(len as usize);
        let bytes = bytemuck::cast_slice_mut(&mut block);
        self.file.read_exact(bytes)?;
        self.sum = xxh3_64_with_seed(bytes, self.sum);
        if self.sum == expected { Ok(block) } else { Err(io::ErrorKind::InvalidData.into()) }
    }
}

#[cfg(all(test, feature = "fs"))]
mod tests {
    use std::fs;
    use std::path::Path;
    use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

    use super::*;

    impl Cached for Vec<u8> {
        const FORMAT: &str = "bytes";

        fn read(from: &mut Reader) -> io::Result<Self> {
            Ok(from.block::<u8>()?.to_vec())
        }

        fn write(&self, to: &mut Writer) -> io::Result<()> {
            to.block(self)
        }
    }

    /// Gets a copy of the source, and counts the builds.
    fn get(folder: &Path, source: &[u8], builds: &AtomicUsize) {
        let cache = Cache { folder: Some(folder.into()), watcher: None };
        let copy = cache.get("", &[source], |_| {
            builds.fetch_add(1, Relaxed);
            Ok::<_, ()>(source.to_vec())
        });
        assert_eq!(copy.unwrap(), source);
    }

    #[test]
    fn damaged_or_stale_tables_are_rebuilt() {
        let folder = tempfile::tempdir().unwrap();
        let builds = AtomicUsize::new(0);
        get(folder.path(), b"source", &builds);
        let mut paths = fs::read_dir(folder.path()).unwrap().map(|entry| entry.unwrap().path());
        let path = paths.find(|path| path.extension().unwrap() == "tables").unwrap();
        let good = fs::read(&path).unwrap();
        let flipped = [&good[..good.len() - 1], b"!"].concat();
        for damaged in [&flipped, &good[..good.len() - 1], &[0xFF; 99], &[]] {
            fs::write(&path, damaged).unwrap();
            get(folder.path(), b"source", &builds);
            assert_eq!(fs::read(&path).unwrap(), good);
        }
        get(folder.path(), b"source", &builds);
        get(folder.path(), b"changed", &builds);
        assert_eq!(builds.into_inner(), 6);
    }

    #[test]
    fn those_who_start_at_once_build_once() {
        let folder = tempfile::tempdir().unwrap();
        let builds = AtomicUsize::new(0);
        std::thread::scope(|scope| {
            for _ in 0..4 {
                scope.spawn(|| get(folder.path(), b"source", &builds));
            }
        });
        assert_eq!(builds.into_inner(), 1);
    }

    #[test]
    fn a_folder_that_cannot_be_written_only_costs_the_build() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let builds = AtomicUsize::new(0);
        (0..2).for_each(|_| get(&file.path().join("cache"), b"source", &builds));
        assert_eq!(builds.into_inner(), 2);
    }
}
