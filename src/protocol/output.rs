//! The stream that replies go to, which several threads share.

use std::io::{self, BufWriter, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};

type Stream<'w> = (BufWriter<Box<dyn Write + Send + 'w>>, Option<io::Error>);

pub struct Output<'w>(Mutex<Stream<'w>>);

impl<'w> Output<'w> {
    pub fn new(stream: impl Write + Send + 'w) -> Self {
        Self(Mutex::new((BufWriter::with_capacity(1 << 16, Box::new(stream)), None)))
    }

    fn lock(&self) -> MutexGuard<'_, Stream<'w>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Adds a line that another will soon follow.
    pub fn hold(&self, line: &str) {
        let (stream, error) = &mut *self.lock();
        // Input that is echoed in an error must not break its line in two.
        let is_plain =
            line.bytes().fold(true, |is_plain, byte| is_plain & matches!(byte, b' '..=b'~'));
        let cleaned = (!is_plain).then(|| line.replace(char::is_control, " "));
        let written = stream.write_all(cleaned.as_deref().unwrap_or(line).as_bytes());
        *error = error.take().or(written.and_then(|()| stream.write_all(b"\n")).err());
    }

    /// Sends these lines, after any that are held.
    pub fn send(&self, lines: &[String]) {
        lines.iter().for_each(|line| self.hold(line));
        let (stream, error) = &mut *self.lock();
        *error = error.take().or(stream.flush().err());
    }

    pub fn has_failed(&self) -> bool {
        self.lock().1.is_some()
    }

    pub fn take_error(&self) -> Option<io::Error> {
        self.lock().1.take()
    }
}
