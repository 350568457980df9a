//! Plays a run or a study into a folder, saving it every few seconds.

use std::time::{Duration, Instant};

use super::folder::Folder;
use super::games_csv::KeptRows;
use super::run_json::Snapshot;
use crate::arena::plan::Plan;
use crate::arena::tally::Tally;
use crate::arena::{Ending, ExternalPlayers, Lineup, Pool, Run, Watcher};
use crate::base::problem::Problem;
use crate::study::{Evaluator, Findings, Journal, Study, StudyWatcher};

const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(3);

/// The games that this process played, and how it ended.
#[derive(Clone, Copy)]
pub struct Throughput {
    pub games: u64,
    pub time: Duration,
    pub ending: Ending,
}

/// Watches games being played: reports progress, appends rows and saves the state.
pub struct Checkpointer<'a> {
    folder: &'a mut Folder,
    plan: &'a Plan,
    /// Told of each further number of games that are done.
    progress: &'a mut dyn FnMut(u64),
    start: Instant,
    seconds_before: f64,
    next_checkpoint: Instant,
}

impl<'a> Checkpointer<'a> {
    /// `plan` is the run's, or the study's opening.
    pub fn new(
        folder: &'a mut Folder,
        plan: &'a Plan,
        progress: &'a mut dyn FnMut(u64),
    ) -> Checkpointer<'a> {
        let start = Instant::now();
        Checkpointer {
            seconds_before: folder.notes.seconds,
            folder,
            plan,
            progress,
            start,
            next_checkpoint: start + CHECKPOINT_INTERVAL,
        }
    }

    /// Brings `tallies` up to the plan's games. `rows` are those that they already count.
    pub fn play(
        mut self,
        tallies: &mut [Tally],
        rows: KeptRows,
        lineup: Lineup,
        pool: &Pool,
    ) -> Result<Throughput, Problem> {
        let games = |tallies: &[Tally]| tallies.iter().map(|tally| tally.games).sum::<u64>();
        let (plan, before) = (self.plan, games(tallies));
        // `run.json` comes first, so that a run killed at any later moment can be resumed.
        self.save(tallies, None)?;
        let row_format = plan
            .per_game
            .then(|| self.folder.open_rows(plan, rows))
            .transpose()?;
        let ending = plan.play(tallies, lineup, pool, row_format, &mut self)?;
        if ending == Ending::Interrupted {
            // The games are saved first, in case whoever stopped us will not wait for the tables.
            self.save(tallies, None)?;
        }
        Ok(self.close(games(tallies) - before, ending))
    }

    /// Conducts `study`, going on from `journal`, which it brings up to date.
    pub fn conduct(
        mut self,
        study: &dyn Study,
        journal: &mut Journal,
        pool: &Pool,
        external: &ExternalPlayers,
    ) -> Result<(Run, Findings, Throughput), Problem> {
        // A resumed study keeps the results that it has until there are newer ones.
        if journal.steps.is_empty() {
            self.save_study(journal)?;
        }
        let mut evaluator = Evaluator::new(pool, external, journal.clone(), &mut self);
        let (run, findings) = study.conduct(&mut evaluator)?;
        let (latest, ending, games) = evaluator.close();
        *journal = latest;
        if ending == Ending::Interrupted {
            self.save_study(journal)?;
        }
        Ok((run, findings, self.close(games, ending)))
    }

    fn close(mut self, games: u64, ending: Ending) -> Throughput {
        self.note_time();
        Throughput {
            games,
            time: self.start.elapsed(),
            ending,
        }
    }

    fn note_time(&mut self) {
        self.folder.notes.seconds = self.seconds_before + self.start.elapsed().as_secs_f64();
    }

    fn is_due(&self) -> bool {
        Instant::now() >= self.next_checkpoint
    }

    fn save_study(&mut self, journal: &Journal) -> Result<(), Problem> {
        self.save(
            &vec![Tally::default(); self.plan.pairings().len()],
            Some(journal),
        )
    }

    fn save(&mut self, tallies: &[Tally], journal: Option<&Journal>) -> Result<(), Problem> {
        let now = Instant::now();
        self.note_time();
        self.folder.checkpoint(Snapshot {
            plan: self.plan,
            tallies,
            findings: None,
            journal,
        })?;
        // A huge round robin is slow to save; saving never takes over a twentieth of the time.
        self.next_checkpoint = now + CHECKPOINT_INTERVAL.max(20 * now.elapsed());
        Ok(())
    }
}

impl Watcher for Checkpointer<'_> {
    fn advanced(&mut self, games: u64, rows: &[u8], tallies: &[Tally]) -> Result<(), Problem> {
        (self.progress)(games);
        self.folder.append_rows(rows)?;
        if self.is_due() {
            self.save(tallies, None)?;
        }
        Ok(())
    }
}

impl StudyWatcher for Checkpointer<'_> {
    fn advanced(&mut self, games: u64, journal: &dyn Fn() -> Journal) -> Result<(), Problem> {
        (self.progress)(games);
        if self.is_due() {
            self.save_study(&journal())?;
        }
        Ok(())
    }
}
