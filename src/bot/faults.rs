//! Counts a bot's faults, and disqualifies one that would only waste the run's time.
//!
//! A bot that sometimes finishes a game is never disqualified for a crash or an illegal move.
//! Those follow from the seed, so its results stay the same on any number of threads.

use std::sync::{Mutex, OnceLock};

use super::locked;
use crate::base::problem::Problem;

/// Failed starts in a row, or games in a row lost on time.
const MAX_IN_A_ROW: u32 = 5;
/// Faults of any kind in a role in which the bot has never finished a game.
const MAX_WITH_NO_GAME: u32 = 100;

/// What a bot was asked to do.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Task {
    Start,
    Place,
    Shoot,
    Fight,
}

pub(super) struct Fault {
    pub problem: Problem,
    pub is_timeout: bool,
}

impl From<Problem> for Fault {
    fn from(problem: Problem) -> Fault {
        Fault {
            problem,
            is_timeout: false,
        }
    }
}

#[derive(Clone, Copy, Default)]
struct Count {
    has_succeeded: bool,
    faults: u32,
    in_a_row: u32,
}

#[derive(Default)]
pub(super) struct Faults {
    /// By task.
    counts: Mutex<[Count; 4]>,
    /// The last fault, and what the user is told.
    disqualification: OnceLock<(Problem, String)>,
}

impl Faults {
    pub fn record_success(&self, task: Task) {
        let count = &mut locked(&self.counts)[task as usize];
        (count.has_succeeded, count.in_a_row) = (true, 0);
    }

    /// Returns the reason for the forfeit.
    pub fn record(&self, task: Task, fault: Fault) -> Problem {
        let count = &mut locked(&self.counts)[task as usize];
        count.faults = count.faults.saturating_add(1);
        count.in_a_row += u32::from(fault.is_timeout || task == Task::Start);
        let how_often = if task == Task::Start && fault.is_timeout && !count.has_succeeded {
            // The limit for starting is long, and a second wait would end like the first.
            "when it was started".to_owned()
        } else if count.in_a_row >= MAX_IN_A_ROW {
            format!("{MAX_IN_A_ROW} times in a row")
        } else if count.faults >= MAX_WITH_NO_GAME && !count.has_succeeded {
            format!("in the last of {MAX_WITH_NO_GAME} games, all forfeited")
        } else {
            return fault.problem;
        };
        let advice = match (fault.is_timeout, task) {
            (false, _) => "`check-bot` shows its standard error",
            (true, Task::Start) => {
                "is it flushing its output after each line, as `print(..., flush=True)` does? If \
                 it is slow to load, raise `--start-time`"
            }
            (true, _) => {
                "is it flushing its output after each line, as `print(..., flush=True)` does? If \
                 it needs longer, raise `--move-time`"
            }
        };
        let explanation = format!("it {} {how_often}; {advice}", fault.problem);
        (self.disqualification).get_or_init(|| (fault.problem.clone(), explanation));
        fault.problem
    }

    /// Fails if the bot is disqualified.
    pub fn check(&self) -> Result<(), Problem> {
        match self.disqualification.get() {
            Some((fault, _)) => Err(Problem::new(format!("was disqualified: it {fault}"))),
            None => Ok(()),
        }
    }

    pub fn explanation(&self) -> Option<String> {
        Some(self.disqualification.get()?.1.clone())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether a shooter is disqualified after games that it finished (`+`), lost on time (`t`)
    /// or lost by another fault (`x`).
    fn is_disqualified_after(games: &str) -> bool {
        let faults = Faults::default();
        for game in games.chars() {
            faults.record_success(Task::Place);
            let (problem, is_timeout) = (Problem::new("failed"), game == 't');
            match game {
                '+' => faults.record_success(Task::Shoot),
                _ => drop(faults.record(
                    Task::Shoot,
                    Fault {
                        problem,
                        is_timeout,
                    },
                )),
            }
        }
        faults.check().is_err()
    }

    #[test]
    fn only_a_bot_that_keeps_timing_out_or_never_finishes_is_disqualified() {
        assert!(is_disqualified_after("+ttttt"));
        assert!(!is_disqualified_after("tttt+tttt+tttt"));
        assert!(is_disqualified_after(&"x".repeat(100)));
        assert!(!is_disqualified_after(&"x".repeat(99)));
        assert!(!is_disqualified_after(&format!("+{}", "x".repeat(500))));
    }
}
