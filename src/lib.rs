//! Seeded Battleship and BattleTech tournaments.
//!
//! The library is the `cannonade` program, open to strategies of your own: implement
//! [`naval::Shooter`], [`naval::Placer`] or [`mech::Tactic`], enter it under a name with [`Cli`],
//! and every command takes that name.
//!
//! ```no_run
//! fn main() -> std::process::ExitCode {
//!     cannonade::Cli::new().run(["cannonade", "naval", "--games", "1M"])
//! }
//! ```

mod arena;
mod base;
mod bot;
mod cli;
#[cfg(feature = "embedding")]
#[doc(hidden)]
pub mod embedding;
#[cfg(fuzzing)]
pub mod fuzzing;
mod games;
pub mod mech;
pub mod naval;
#[cfg(test)]
mod pinned;
mod report;
mod scenario;
#[cfg(test)]
mod shared_files;
mod store;
mod study;
#[cfg(any(test, feature = "training"))]
#[doc(hidden)]
pub mod training;

pub use base::problem::Problem;
pub use base::rng::Random;
pub use cli::Cli;
