//! The steps that several commands share, from a plan or a study to what is printed.

pub mod batch;
mod closing;
pub mod folders;
mod robust;
pub mod single_game;
mod study;

pub use self::closing::Closing;
pub use self::robust::RobustFlag;
pub use self::study::{Prepared, StudyJob};
