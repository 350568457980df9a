//! Keeps a run safe while it plays.

use std::time::{Duration, Instant};

use super::progress::Progress;
use crate::arena::plan::Plan;
use crate::arena::tally::Tally;
use crate::arena::{Findings, Watcher};
use crate::base::problem::Problem;
use crate::report::Folder;
use crate::report::store::Snapshot;

const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(3);

/// Shows progress, appends rows, and saves the run every few seconds.
pub struct Keeper<'a> {
    progress: Progress,
    folder: &'a mut Folder,
    plan: &'a Plan,
    start: Instant,
    seconds_before: f64,
    next_checkpoint: Instant,
}

impl<'a> Keeper<'a> {
    pub fn new(progress: Progress, folder: &'a mut Folder, plan: &'a Plan) -> Keeper<'a> {
        let start = Instant::now();
        Keeper {
            progress,
            seconds_before: folder.notes.seconds,
            folder,
            plan,
            start,
            next_checkpoint: start + CHECKPOINT_INTERVAL,
        }
    }

    /// Clears the progress bar, and gives the time that this sitting took.
    pub fn close(mut self) -> Duration {
        self.note_time();
        self.start.elapsed()
    }

    fn note_time(&mut self) {
        self.folder.notes.seconds = self.seconds_before + self.start.elapsed().as_secs_f64();
    }
}

impl Watcher for Keeper<'_> {
    fn advanced(&mut self, games: u64, rows: &[u8], tallies: &[Tally]) -> Result<(), Problem> {
        self.progress.advanced(games, rows, tallies)?;
        self.folder.append_rows(rows)?;
        let now = Instant::now();
        if now >= self.next_checkpoint {
            self.note_time();
            let findings = &Findings::default();
            self.folder.checkpoint(Snapshot {
                plan: self.plan,
                tallies,
                findings,
            })?;
            // A huge round robin is slow to save; saving never takes over a twentieth of the time.
            self.next_checkpoint = now + CHECKPOINT_INTERVAL.max(20 * now.elapsed());
        }
        Ok(())
    }
}
