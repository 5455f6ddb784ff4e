//! Long work that lets other Python threads run, and that Ctrl-C stops.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use cazique::Stop;
use pyo3::prelude::*;

const BETWEEN_CHECKS: Duration = Duration::from_millis(20);
/// As much as a program's first thread has.
const STACK_BYTES: usize = 8 << 20;

/// Python hears a signal only on its main thread, so the work gets another and this one listens.
pub fn interruptibly<T: Send>(py: Python, work: impl FnOnce(&Stop) -> T + Send) -> PyResult<T> {
    let stop = &Stop::default();
    py.detach(|| {
        thread::scope(|scope| {
            let (running, ended) = mpsc::channel::<()>();
            let worker =
                thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, || {
                    let _running = running;
                    work(stop)
                })?;
            while ended.recv_timeout(BETWEEN_CHECKS) == Err(RecvTimeoutError::Timeout) {
                // Nothing is heard while the interpreter shuts down around a daemon thread.
                let heard = Python::try_attach(|py| py.check_signals()).unwrap_or(Ok(()));
                heard.inspect_err(|_| stop.stop())?;
            }
            Ok(worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        })
    })
}
