//! The terminal: output, the progress bar and signals.

pub mod console;
pub mod host;
pub mod progress;
pub mod signals;
