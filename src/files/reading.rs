//! Reading a whole file, if it is no larger than its kind may be.

use std::io::{self, Read};
use std::path::Path;

use flate2::read::MultiGzDecoder;

use super::{FileError, decode, system};

const GZIP_MARK: [u8; 3] = [0x1F, 0x8B, 8];

/// A kind of file, as its most megabytes. What is parsed from a file takes many times its size.
#[derive(Clone, Copy)]
pub enum Limit {
    /// Rules, tiles, winning chances, and the user's settings.
    Settings = 1,
    /// One game.
    Record = 8,
    /// A screenshot.
    Picture = 32,
    /// Suites, grids, journals and networks.
    Collection = 64,
    /// Word lists and leaves.
    Table = 256,
}

impl Limit {
    fn bytes(self) -> u64 {
        (self as u64) << 20
    }

    fn check(self, bytes: u64) -> io::Result<()> {
        if bytes > self.bytes() {
            return Err(io::Error::other(format!("larger than the limit of {} MB", self as u64)));
        }
        Ok(())
    }
}

pub fn read(path: &Path, limit: Limit) -> Result<Vec<u8>, FileError> {
    let whole = |(file, size)| limit.check(size).and_then(|()| read_all(file, limit));
    system::open(path).and_then(whole).map_err(|error| FileError::new(path.display(), error))
}

pub fn read_text(path: &Path, limit: Limit) -> Result<String, FileError> {
    decode(read(path, limit)?).map_err(|fault| FileError::of(path.display(), fault))
}

pub fn is_gzip(start: &[u8]) -> bool {
    start.starts_with(&GZIP_MARK)
}

/// A whole stream, unpacked if it is gzip.
pub fn read_all(stream: impl Read, limit: Limit) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    limit.check(stream.take(limit.bytes() + 1).read_to_end(&mut bytes)? as u64)?;
    if !is_gzip(&bytes) {
        return Ok(bytes);
    }
    // It is measured first, so that a small file which unpacks to a huge one takes no memory.
    let unpacking = || MultiGzDecoder::new(&bytes[..]).take(limit.bytes() + 1);
    limit.check(io::copy(&mut unpacking(), &mut io::sink())?)?;
    let mut unpacked = Vec::new();
    unpacking().read_to_end(&mut unpacked)?;
    Ok(unpacked)
}
