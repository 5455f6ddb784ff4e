//! Keeps built tables on disk, so that only their first use pays for them.
//!
//! The cache only saves time: a file that is missing, cut or corrupt is rebuilt, and one that
//! cannot be written is done without. It is bounded: tables replace those of an earlier state of the
//! same source, and when the folder is full, those that were used longest ago are dropped.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use bytemuck::Pod;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::block::Block;
use crate::files;

/// The most bytes of tables that are kept, besides those that were built last.
const CAPACITY: u64 = 512 << 20;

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
    pub fn get<T: Cached + Send, E: Send>(
        &self,
        task: &str,
        sources: &[&[u8]],
        build: impl FnOnce(&(dyn Fn(f64) + Sync)) -> Result<T, E> + Send,
    ) -> Result<T, E> {
        self.get_latest(sources, task, sources, build)
    }

    /// Like `get`, for sources that can be edited. Only the latest tables of one `origin` are kept.
    pub fn get_latest<T: Cached + Send, E: Send>(
        &self,
        origin: &[&[u8]],
        task: &str,
        sources: &[&[u8]],
        build: impl FnOnce(&(dyn Fn(f64) + Sync)) -> Result<T, E> + Send,
    ) -> Result<T, E> {
        let hash = |parts: &[&[u8]]| {
            let parts = [T::FORMAT.as_bytes()].into_iter().chain(parts.iter().copied());
            parts.fold(0, |key, part| xxh3_64_with_seed(part, key))
        };
        // The checksums start from the key, so the tables of an earlier edit read as damaged.
        let (name, key) = (hash(origin), hash(sources));
        let path = self.folder.as_ref().map(|folder| folder.join(format!("{name:016x}.tables")));
        let load = || {
            let (file, size) = files::open(path.as_ref()?).ok()?;
            // Windows sets a time only through a handle that may write.
            if let Ok(used) = File::options().write(true).open(path.as_ref()?) {
                let _ = used.set_modified(SystemTime::now());
            }
            T::read(&mut Reader { file, size, sum: key }).ok()
        };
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
        let tables = on_own_threads(|| build(&tell));
        if let (Some(path), Ok(tables)) = (&path, &tables) {
            let _ =
                files::write_atomically(path, |out| tables.write(&mut Writer { out, sum: key }));
            make_room(path, CAPACITY);
        }
        tell(1.0);
        tables
    }
}

/// Removes the tables beside `newest` that were used longest ago, until the rest fit `capacity`.
fn make_room(newest: &Path, capacity: u64) {
    // The folder may hold the user's own files too.
    let is_tables = |path: &PathBuf| {
        let stem = path.file_name().and_then(|name| name.to_str()?.strip_suffix(".tables"));
        stem.is_some_and(|stem| stem.len() == 16 && u64::from_str_radix(stem, 16).is_ok())
    };
    let entries = fs::read_dir(files::folder_of(newest)).into_iter().flatten().flatten();
    let paths = entries.map(|entry| entry.path()).filter(|path| is_tables(path) && path != newest);
    let describe = |path: PathBuf| {
        let metadata = path.metadata().ok()?;
        Some((metadata.modified().ok()?, metadata.len(), path))
    };
    let mut others: Vec<_> = paths.filter_map(describe).collect();
    others.sort();
    let mut total = 0;
    for (_, bytes, path) in others.into_iter().rev() {
        total += bytes;
        if total > capacity {
            let _ = (fs::remove_file(&path), fs::remove_file(path.with_extension("lock")));
        }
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
    file: Box<dyn Read>,
    size: u64,
    sum: u64,
}

impl Reader {
    pub fn block<T: Pod>(&mut self) -> io::Result<Block<T>> {
        let mut header = [0u64; 2];
        self.file.read_exact(bytemuck::bytes_of_mut(&mut header))?;
        let [len, expected] = header;
        if len > self.size / size_of::<T>() as u64 {
            return Err(io::ErrorKind::InvalidData.into());
        }
        let mut block = Block::zeroed(len as usize);
        let bytes = bytemuck::cast_slice_mut(&mut block);
        self.file.read_exact(bytes)?;
        self.sum = xxh3_64_with_seed(bytes, self.sum);
        if self.sum == expected { Ok(block) } else { Err(io::ErrorKind::InvalidData.into()) }
    }
}

/// Keeps work out of rayon's shared pool, whose threads a child that is made by fork would wait for in vain.
fn on_own_threads<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    #[cfg(feature = "threads")]
    if rayon::current_thread_index().is_none() {
        let builder = rayon::ThreadPoolBuilder::new;
        match builder().build() {
            Ok(pool) => return pool.install(work),
            Err(_) => std::mem::forget(builder().num_threads(1).use_current_thread().build()),
        }
    }
    work()
}

#[cfg(all(test, feature = "fs"))]
mod tests {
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
    fn a_full_folder_loses_its_oldest_tables_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let names =
            ["mine.tables".into()].into_iter().chain((1..5).map(|n| format!("{n:016x}.tables")));
        let paths: Vec<_> = names.map(|name: String| folder.path().join(name)).collect();
        for (day, path) in (1..).zip(&paths) {
            fs::write(path, [0; 10]).unwrap();
            let time = SystemTime::UNIX_EPOCH + std::time::Duration::from_hours(24 * day);
            File::options().write(true).open(path).unwrap().set_modified(time).unwrap();
        }
        make_room(&paths[1], 25);
        let kept: Vec<_> = paths.iter().map(|path| path.exists()).collect();
        assert_eq!(kept, [true, true, false, true, true]);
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
