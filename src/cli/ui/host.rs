//! A program that runs a command within itself, and takes the place of the terminal.

use std::cell::RefCell;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

#[derive(Default)]
pub struct Host {
    /// Stands for Ctrl-C. The signals stay with the host.
    pub interrupted: Arc<AtomicBool>,
    pub output: Vec<u8>,
    /// The lines of standard error.
    pub notes: Vec<String>,
}

thread_local! {
    /// A command prints only on the thread that started it.
    static HOST: RefCell<Option<Host>> = const { RefCell::new(None) };
}

impl Host {
    /// Takes all that `command` prints.
    #[cfg(feature = "embedding")]
    pub fn run<R>(self, command: impl FnOnce() -> R) -> (R, Host) {
        HOST.set(Some(self));
        (command(), HOST.take().unwrap_or_default())
    }
}

/// `None` on a terminal.
pub fn with_host<R>(work: impl FnOnce(&mut Host) -> R) -> Option<R> {
    HOST.with_borrow_mut(|host| host.as_mut().map(work))
}
