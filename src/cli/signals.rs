//! Ctrl-C, and a scheduler's request to stop.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::thread;
use std::time::Duration;

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use super::Status;

/// `timeout` and job schedulers send one request as several signals, moments apart.
const ONE_REQUEST: Duration = Duration::from_millis(500);

/// The first request asks the games to stop; a later one does not wait for the files.
///
/// A hang-up is left alone, so that a run under `nohup` outlives its terminal.
static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| {
    let (interrupted, insists) = (Arc::<AtomicBool>::default(), Arc::<AtomicBool>::default());
    for signal in [SIGINT, SIGTERM] {
        // Without a handler the signal kills the run, which can be resumed all the same.
        let _ = flag::register_conditional_shutdown(
            signal,
            Status::Interrupted as i32,
            insists.clone(),
        );
        let _ = flag::register(signal, interrupted.clone());
    }
    let watched = interrupted.clone();
    let _ = thread::Builder::new().spawn(move || {
        loop {
            let was_interrupted = watched.load(Ordering::Relaxed);
            thread::sleep(ONE_REQUEST);
            insists.store(was_interrupted, Ordering::Relaxed);
        }
    });
    interrupted
});

/// Takes over the signals, and gives the flag that they raise.
pub fn interruption() -> Arc<AtomicBool> {
    INTERRUPTED.store(false, Ordering::Relaxed);
    INTERRUPTED.clone()
}
