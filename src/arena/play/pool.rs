//! The one runner: cuts jobs into ranges of games, plays them on all threads, and takes the
//! results back in order.
//!
//! Ranges are sized by the clock, but nothing depends on where they end: tallies merge exactly,
//! rows are handed on in order, and early stops are decided only at fixed numbers of games
//! ("looks", see `stats::sequential`).

use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use crate::arena::stats::sequential::{is_look, next_look};
use crate::arena::tally::{Merge, Tally};
use crate::base::problem::Problem;

/// Long enough to hide the cost of the tables that a game builds for each range, short enough for a
/// lively progress bar.
const TIME_PER_RANGE: Duration = Duration::from_millis(100);
/// Bounds the memory that waiting rows can take.
const MAX_RANGE: u64 = 1 << 15;
/// A job's games may be far slower than the last job's, so its first ranges are short.
const MAX_FIRST_RANGE: u64 = 64;
const RANGES_AHEAD_PER_THREAD: usize = 4;
/// The longest that an interruption goes unnoticed.
const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// The threads that play, and the flag that stops them.
pub struct Pool {
    threads: rayon::ThreadPool,
    interrupted: Arc<AtomicBool>,
}

/// Follows a batch on the thread that started it.
pub trait Watcher<T = Tally> {
    /// `games` more are done or no longer needed; `rows` are theirs, and `totals` count them.
    fn advanced(&mut self, games: u64, rows: &[u8], totals: &[T]) -> Result<(), Problem>;
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    Finished,
    Interrupted,
}

/// The running total of one job.
pub trait Total: Merge + Send + 'static {
    fn games(&self) -> u64;
}

/// A series is never cut, so to the pool it is one game.
impl Total for Tally {
    fn games(&self) -> u64 {
        self.observations()
    }
}

/// What one range of games came to, and its rows.
pub type Played<T> = Result<(T, Vec<u8>), Problem>;

/// Which games every job plays.
pub struct Quota<'a, T> {
    pub games: Range<u64>,
    /// Whether a job may stop here. It is asked only at looks.
    pub settled: Option<&'a dyn Fn(&T) -> bool>,
}

impl<T: Total> Quota<'_, T> {
    pub fn is_met(&self, total: &T) -> bool {
        let is_settled = |settled: &dyn Fn(&T) -> bool| is_look(total.games()) && settled(total);
        self.left(total) == 0 || self.settled.is_some_and(is_settled)
    }

    fn left(&self, total: &T) -> u64 {
        (self.games.end - self.games.start).saturating_sub(total.games())
    }
}

impl Pool {
    /// `threads` defaults to one for each core.
    pub fn new(threads: Option<usize>, interrupted: Arc<AtomicBool>) -> Result<Pool, Problem> {
        let builder = rayon::ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0));
        let threads = builder.build();
        let threads = threads.map_err(|error| Problem::new(format!("no threads: {error}")))?;
        Ok(Pool {
            threads,
            interrupted,
        })
    }

    pub fn threads(&self) -> usize {
        self.threads.current_num_threads()
    }

    /// Brings each of `totals` up to the quota, going on from the games that it already holds.
    /// However it ends, each total covers an unbroken range of games from the quota's first.
    /// Each worker holds its own `Arc` of `play`, so this can return while a slow game goes on.
    pub fn play<T: Total>(
        &self,
        totals: &mut [T],
        quota: &Quota<T>,
        play: Arc<impl Fn(usize, Range<u64>) -> Played<T> + Send + Sync + 'static>,
        watcher: &mut dyn Watcher<T>,
    ) -> Result<Ending, Problem> {
        let (sender, receiver) = mpsc::channel();
        let mut scheduler = Scheduler::new(totals, quota, self.threads());
        let mut started = VecDeque::new();
        let mut arrived = BTreeMap::new();
        loop {
            while started.len() < RANGES_AHEAD_PER_THREAD * self.threads()
                && let Some((job, games)) = scheduler.next_range()
            {
                started.push_back((job, games.start));
                let (play, sender) = (play.clone(), sender.clone());
                self.threads.spawn_fifo(move || {
                    let start = Instant::now();
                    let played = contain_panic(|| play(job, games.clone()));
                    // Nobody listens after an interruption or a failure.
                    let _ = sender.send((job, games, start.elapsed(), played));
                });
            }
            if started.is_empty() {
                return Ok(Ending::Finished);
            }
            let message = receiver.recv_timeout(POLL_INTERVAL);
            if self.interrupted.load(Ordering::Relaxed) {
                return Ok(Ending::Interrupted);
            }
            if let Ok((job, games, time, played)) = message {
                scheduler.adapt_size(job, games.end - games.start, time);
                arrived.insert((job, games.start), played);
            }
            while let Some(&(job, start)) = started.front()
                && let Some(played) = arrived.remove(&(job, start))
            {
                started.pop_front();
                if quota.is_met(&totals[job]) {
                    continue;
                }
                let (total, rows) = played?;
                totals[job].merge(&total);
                let mut games = total.games();
                if quota.is_met(&totals[job]) {
                    games += quota.left(&totals[job]);
                    scheduler.drop_job(job);
                }
                watcher.advanced(games, &rows, totals)?;
            }
        }
    }
}

/// An external strategy may panic. That ends the run as any failed game does, where rayon would abort.
fn contain_panic<T>(play: impl FnOnce() -> Played<T>) -> Played<T> {
    panic::catch_unwind(AssertUnwindSafe(play))
        .unwrap_or_else(|_| Err(Problem::new("a game ended in a panic, as told above")))
}

/// Hands out the unplayed games, job by job.
struct Scheduler {
    waiting: VecDeque<(usize, Range<u64>)>,
    games_waiting: u64,
    stop_at_looks: bool,
    threads: u64,
    size: u64,
}

impl Scheduler {
    fn new<T: Total>(totals: &[T], quota: &Quota<T>, threads: usize) -> Scheduler {
        let unmet = totals
            .iter()
            .enumerate()
            .filter(|(_, it)| !quota.is_met(it));
        let rest =
            |(job, total): (usize, &T)| (job, quota.games.end - quota.left(total)..quota.games.end);
        let waiting: VecDeque<_> = unmet.map(rest).collect();
        Scheduler {
            games_waiting: waiting.iter().map(|(_, it)| it.end - it.start).sum(),
            waiting,
            stop_at_looks: quota.settled.is_some(),
            threads: threads as u64,
            size: 2,
        }
    }

    fn next_range(&mut self) -> Option<(usize, Range<u64>)> {
        let (job, games) = self.waiting.front_mut()?;
        // Ranges shrink towards the end, so that all threads finish together.
        let fair_share = self.games_waiting.div_ceil(2 * self.threads);
        let mut end = games.end.min(games.start + self.size.min(fair_share));
        if self.stop_at_looks {
            end = end.min(next_look(games.start));
        }
        let (job, started) = (*job, games.start..end);
        self.games_waiting -= end - games.start;
        games.start = end;
        if games.is_empty() {
            self.drop_job(job);
        }
        Some((job, started))
    }

    fn drop_job(&mut self, job: usize) {
        if let Some((first, games)) = self.waiting.front()
            && *first == job
        {
            self.games_waiting -= games.end - games.start;
            self.waiting.pop_front();
            self.size = self.size.min(MAX_FIRST_RANGE);
        }
    }

    fn adapt_size(&mut self, job: usize, games: u64, time: Duration) {
        let fitting = (games as f64 * TIME_PER_RANGE.div_duration_f64(time)) as u64;
        let is_current = self.waiting.front().is_some_and(|first| first.0 == job);
        let longest = if is_current {
            MAX_RANGE
        } else {
            MAX_FIRST_RANGE.max(self.size)
        };
        self.size = fitting.clamp(1, longest);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    impl<T> Watcher<T> for Vec<u8> {
        fn advanced(&mut self, _: u64, rows: &[u8], _: &[T]) -> Result<(), Problem> {
            self.extend(rows);
            Ok(())
        }
    }

    /// Each game's row is its job and number; game 5,000 of job 2 fails.
    fn count(job: usize, games: Range<u64>) -> Played<Tally> {
        if job == 2 && games.contains(&5000) {
            return Err(Problem::new("no fleet"));
        }
        let tally = Tally {
            games: games.end - games.start,
            ..Tally::default()
        };
        let rows: String = games.map(|game| format!("{job},{game}\n")).collect();
        Ok((tally, rows.into_bytes()))
    }

    fn play(
        threads: usize,
        totals: &mut [Tally],
        quota: &Quota<Tally>,
    ) -> Result<Vec<u8>, Problem> {
        let mut rows = Vec::new();
        Pool::new(Some(threads), Arc::default())?.play(
            totals,
            quota,
            Arc::new(count),
            &mut rows,
        )?;
        Ok(rows)
    }

    #[test]
    fn rows_come_in_order_and_early_stops_fall_on_a_look_on_any_threads() {
        let settled = |tally: &Tally| tally.games >= 1000;
        let quota = Quota {
            games: 0..100_000,
            settled: Some(&settled),
        };
        let expected = [0, 1, 2].map(|job| count(job, 0..1024).unwrap().1).concat();
        for threads in [1, 2, 7] {
            assert_eq!(
                play(threads, &mut vec![Tally::default(); 3], &quota),
                Ok(expected.clone())
            );
        }
    }

    #[test]
    fn a_batch_goes_on_from_the_games_that_it_holds() {
        let mut totals = [count(0, 10..20).unwrap().0, count(1, 10..17).unwrap().0];
        let rows = play(
            2,
            &mut totals,
            &Quota {
                games: 10..20,
                settled: None,
            },
        );
        assert_eq!(rows.unwrap(), b"1,17\n1,18\n1,19\n");
    }

    #[test]
    fn a_panic_in_a_game_is_a_failed_game() {
        let quota = Quota {
            games: 0..10,
            settled: None,
        };
        let pool = Pool::new(Some(1), Arc::default()).unwrap();
        let play = Arc::new(|_, _| panic::resume_unwind(Box::new(())));
        let outcome = pool.play(&mut [Tally::default()], &quota, play, &mut Vec::new());
        assert!(outcome.unwrap_err().message.contains("panic"));
    }

    #[test]
    fn a_failed_game_ends_the_batch_and_nothing_after_it_is_counted() {
        let mut totals = vec![Tally::default(); 4];
        let outcome = play(
            2,
            &mut totals,
            &Quota {
                games: 0..9000,
                settled: None,
            },
        );
        assert_eq!(outcome, Err(Problem::new("no fleet")));
        assert_eq!((totals[1].games, totals[3].games), (9000, 0));
        assert!(totals[2].games <= 5000);
    }
}
