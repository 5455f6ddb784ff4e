//! Progress bars. They go to standard error, and only to a terminal.

use std::sync::{Arc, Mutex, PoisonError};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::cache::Watcher;

fn bar(len: u64, template: &str) -> ProgressBar {
    let style =
        ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(len).with_finish(ProgressFinish::AndClear).with_style(style)
}

pub fn of(count: u64, things: &str) -> ProgressBar {
    bar(count, &format!("{{wide_bar}} {{pos}}/{{len}} {things}, {{eta}} left {{msg}}"))
}

/// For tables that are built on their first use.
pub fn of_building() -> Watcher {
    let shown = Mutex::new(None);
    Arc::new(move |task, done| {
        let mut shown = shown.lock().unwrap_or_else(PoisonError::into_inner);
        let new = || bar(100, "{msg} {wide_bar} {pos}%").with_message(task.to_owned());
        shown.get_or_insert_with(new).set_position((100.0 * done) as u64);
        shown.take_if(|_| done >= 1.0);
    })
}

/// For work of unknown length.
pub fn counting(things: &str) -> ProgressBar {
    bar(u64::MAX, &format!("{{spinner}} {{pos}} {things}, {{elapsed}}"))
}

/// For work whose parts are not counted for the user.
pub fn of_steps(count: u64) -> ProgressBar {
    bar(count, "{wide_bar} {percent}%, {eta} left, {msg}")
}
