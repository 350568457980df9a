//! The results folder: `run.json`, `games.csv`, checkpoints, resuming and merging.

pub mod bot_logs;
mod checkpoint;
mod folder;
pub mod games_csv;
mod late_entry;
mod lease;
mod lock;
mod merge;
mod outline;
mod output;
mod regroup;
mod replay;
mod resume;
pub mod run_json;
mod verify;

pub use self::checkpoint::{Checkpointer, Throughput};
pub use self::folder::Folder;
pub use self::lock::open_to_lock;
pub use self::merge::Shards;
pub use self::output::{Footprint, GAMES_CSV, OutputFile, Owner, RUN_JSON};
pub use self::replay::GameId;
pub use self::resume::{Resumed, resume_run, resume_study};
