//! Keeps built tables on disk, so that only the first use of a word list pays for them.
//!
//! The cache only saves time: a file that is missing, cut or corrupt is rebuilt, and one that
//! cannot be written is done without.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use bytemuck::Pod;
use xxhash_rust::xxh3::{Xxh3, xxh3_64_with_seed};

use super::{Alphabet, Block, Tables};
use crate::files;

/// Changes whenever a table's layout, or the reading of word lists, does.
const FORMAT: u32 = 1;

/// Where the tables for one list and one alphabet are kept.
pub struct Cache {
    path: PathBuf,
    key: u64,
}

impl Cache {
    /// `CAZIQUE_CACHE`, or else the user's cache folder.
    pub fn folder() -> Option<PathBuf> {
        let chosen = std::env::var_os("CAZIQUE_CACHE").filter(|folder| !folder.is_empty());
        chosen.map(PathBuf::from).or_else(|| Some(dirs::cache_dir()?.join("cazique")))
    }

    pub fn new(folder: &Path, text: &str, alphabet: &Alphabet) -> Self {
        let mut hasher = Xxh3::new();
        hasher.update(&FORMAT.to_ne_bytes());
        for letter in alphabet.letters() {
            hasher.update(alphabet.upper(letter).as_bytes());
            hasher.update(b"\0");
        }
        hasher.update(text.as_bytes());
        let key = hasher.digest();
        Self { path: folder.join(format!("{key:016x}.index")), key }
    }

    pub(super) fn load(&self) -> io::Result<Tables> {
        let file = &mut File::open(&self.path)?;
        let sum = &mut { self.key };
        Ok(Tables {
            nodes: read_block(file, sum)?,
            word_filter: read_block(file, sum)?,
            completions: read_block(file, sum)?,
            slots: read_block(file, sum)?,
            records: read_block(file, sum)?,
            hooks: read_block(file, sum)?,
            remark: read_block(file, sum)?,
        })
    }

    pub(super) fn store(&self, tables: &Tables) {
        let sum = &mut { self.key };
        let _ = files::write_atomically(&self.path, |file| {
            write_block(file, sum, &tables.nodes)?;
            write_block(file, sum, &tables.word_filter)?;
            write_block(file, sum, &tables.completions)?;
            write_block(file, sum, &tables.slots)?;
            write_block(file, sum, &tables.records)?;
            write_block(file, sum, &tables.hooks)?;
            write_block(file, sum, &tables.remark)
        });
    }
}

/// Writes a length, a checksum that carries on from `sum`, and the items.
fn write_block<T: Pod>(file: &mut dyn Write, sum: &mut u64, items: &[T]) -> io::Result<()> {
    let bytes = bytemuck::cast_slice(items);
    *sum = xxh3_64_with_seed(bytes, *sum);
    file.write_all(bytemuck::bytes_of(&[items.len() as u64, *sum]))?;
    file.write_all(bytes)
}

fn read_block<T: Pod>(file: &mut File, sum: &mut u64) -> io::Result<Block<T>> {
    let mut header = [0u64; 2];
    file.read_exact(bytemuck::bytes_of_mut(&mut header))?;
    let [len, expected] = header;
    if len > file.metadata()?.len() / size_of::<T>() as u64 {
        return Err(io::ErrorKind::InvalidData.into());
    }
    let mut block = Block::zeroed(len as usize);
    let bytes = bytemuck::cast_slice_mut(&mut block);
    file.read_exact(bytes)?;
    *sum = xxh3_64_with_seed(bytes, *sum);
    if *sum == expected { Ok(block) } else { Err(io::ErrorKind::InvalidData.into()) }
}
