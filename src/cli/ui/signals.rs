//! Ctrl-C, a closed terminal, and a scheduler's request to stop.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::thread;
use std::time::Duration;

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use super::host::with_host;
use crate::cli::Status;

/// `timeout` and job schedulers send one request as several signals, moments apart.
const ONE_REQUEST: Duration = Duration::from_millis(500);

/// The first request asks the games to stop; a later one does not wait for the files.
static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| {
    let (interrupted, insists) = (Arc::<AtomicBool>::default(), Arc::<AtomicBool>::default());
    for signal in [SIGINT, SIGTERM].into_iter().chain(hang_up()) {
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
    if let Some(flag) = with_host(|host| host.interrupted.clone()) {
        return flag;
    }
    INTERRUPTED.store(false, Ordering::Relaxed);
    INTERRUPTED.clone()
}

/// SIGHUP, unless it is being ignored: a run under `nohup` must outlive its terminal.
#[cfg(unix)]
fn hang_up() -> Option<i32> {
    use std::io::IsTerminal;

    let signal = signal_hook::consts::SIGHUP;
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored = status
        .lines()
        .find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    // Without /proc, go by the terminal: `nohup` takes the output away from it.
    let is_heeded = ignored.map_or_else(
        || std::io::stderr().is_terminal(),
        |mask| mask >> (signal - 1) & 1 == 0,
    );
    is_heeded.then_some(signal)
}

#[cfg(not(unix))]
fn hang_up() -> Option<i32> {
    None
}
