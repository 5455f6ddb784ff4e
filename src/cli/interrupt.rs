//! Ctrl-C as a way to stop a search, and not the program.

use std::sync::{Mutex, Once, PoisonError};

use crate::search::Stop;

/// A signal that the next Ctrl-C gives.
pub fn stop() -> Stop {
    static CURRENT: Mutex<Option<Stop>> = Mutex::new(None);
    static HANDLER: Once = Once::new();
    let current = || CURRENT.lock().unwrap_or_else(PoisonError::into_inner);
    // Without a handler, Ctrl-C ends the program as it always does.
    HANDLER.call_once(|| _ = ctrlc::set_handler(move || current().iter().for_each(Stop::stop)));
    current().insert(Stop::default()).clone()
}
