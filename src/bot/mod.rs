//! Users' own programs, which play over lines of text (`docs/bots.md`, `docs/mech-bots.md`).

mod faults;
mod folder;
mod inspection;
mod log;
mod mech_player;
mod mech_protocol;
mod naval_player;
mod pool;
mod process;
mod protocol;
mod strays;

use std::ffi::OsString;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

pub use folder::{bots_in, fingerprint};
pub use inspection::{Trials, inspect};
pub use protocol::Roles;
#[cfg(fuzzing)]
pub use protocol::read_roles;

use self::mech_player::MechPlayer;
use self::naval_player::NavalPlayer;
use self::pool::ProcessPool;
use crate::base::problem::Problem;
use crate::mech::AgentFactory;
use crate::naval::{Ai, Placement};

/// A program and its arguments.
pub type CommandLine = Vec<OsString>;

/// A command for the shell, as its user typed it.
pub fn through_shell(command: &str) -> CommandLine {
    let [shell, flag] = process::SHELL;
    [shell, flag, command].map(OsString::from).into()
}

#[derive(Clone, Copy)]
pub struct Options {
    /// The limit for the answer to the greeting, which includes loading the program.
    pub start_time: Duration,
    /// The limit for every other answer.
    pub move_time: Duration,
    /// Else it is kept.
    pub shows_stderr: bool,
}

/// How long a bot took over its moves.
#[derive(Clone, Copy, Default)]
pub struct Times {
    pub moves: u64,
    pub total: Duration,
    pub slowest: Duration,
}

/// One program, and its processes. Dropping it ends them all.
pub struct Bot(Arc<ProcessPool>);

impl Bot {
    pub fn new(command: CommandLine, options: Options) -> Bot {
        Bot(Arc::new(ProcessPool::new(command, options)))
    }

    pub fn ai(&self) -> Ai {
        let pool = self.0.clone();
        Ai::with_own_blunders(move |blunder| NavalPlayer::new(pool.clone(), blunder))
    }

    pub fn placement(&self) -> Placement {
        let pool = self.0.clone();
        Placement::custom(move || NavalPlayer::new(pool.clone(), 0.0))
    }

    pub fn tactic(&self) -> AgentFactory {
        let pool = self.0.clone();
        AgentFactory::picking(move || MechPlayer::new(pool.clone()))
    }

    /// What the program says that it can do. It is started until it answers or is disqualified.
    /// The problem is `unsupported` if there is no such program.
    pub fn roles(&self) -> Result<Roles, Problem> {
        self.0.greet()
    }

    /// Why it is no longer asked to play, with advice, if that is so.
    pub fn disqualification(&self) -> Option<String> {
        self.0.faults.explanation()
    }

    pub fn times(&self) -> Times {
        *locked(&self.0.times)
    }

    /// Takes what its processes wrote to standard error, unless that was shown. Stop it first.
    pub fn standard_error(&self) -> String {
        self.0.log.close()
    }

    /// Ends every process, even one that a worker is waiting on, and starts no more.
    pub fn stop(&self) {
        self.0.stop();
    }
}

impl Drop for Bot {
    fn drop(&mut self) {
        self.stop();
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
