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
mod bot;
mod cli;
#[cfg(fuzzing)]
pub mod fuzzing;
mod game;
pub mod mech;
pub mod naval;
#[cfg(test)]
mod pinned;
mod problem;
mod report;
mod rng;
mod scenario;
#[cfg(test)]
mod shared_files;
mod spec;

pub use cli::Cli;
pub use problem::Problem;
pub use rng::Random;
