//! The terminal: output, the progress bar and signals.

pub mod console;
pub mod progress;
pub mod signals;
