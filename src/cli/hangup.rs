//! Noticing that the program which reads our answers has gone.

/// Waits until standard output has lost its reader, and says so. Returns `false` if there is no telling.
#[cfg(unix)]
pub fn wait() -> bool {
    use rustix::event::{PollFd, PollFlags, poll};

    let stdout = std::io::stdout();
    // Errors and hang-ups are reported even when no event is asked for.
    let mut watched = [PollFd::new(&stdout, PollFlags::empty())];
    rustix::io::retry_on_intr(|| poll(&mut watched, None)).is_ok()
        && watched[0].revents().intersects(PollFlags::ERR | PollFlags::HUP)
}

#[cfg(not(unix))]
pub fn wait() -> bool {
    false
}
