//! Users' own Battleship programs, which place and shoot over a line protocol (`docs/bots.md`).

mod conversation;
mod folder;
mod inspection;
mod process;
mod protocol;
mod strays;

use std::ffi::OsString;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::Duration;

pub use folder::bots_in;
pub use inspection::inspect;
pub use protocol::Roles;
#[cfg(fuzzing)]
pub use protocol::read_roles;

use self::conversation::Conversation;
use self::process::{Group, Process};
use crate::base::problem::Problem;
use crate::naval::{Ai, Placement};

/// Beyond the time for a move, what a program gets to start in.
const TIME_TO_START: Duration = Duration::from_secs(3);

/// A program and its arguments.
pub type CommandLine = Vec<OsString>;

/// A command for the shell, as its user typed it.
pub fn through_shell(command: &str) -> CommandLine {
    ["/bin/sh", "-c", command].map(OsString::from).into()
}

#[derive(Clone, Copy)]
pub struct Terms {
    pub time_for_a_move: Duration,
    /// Whether the program's standard error is shown.
    pub is_heard: bool,
}

/// One program, and its processes. Dropping it ends them all.
pub struct Bot(Arc<Kennel>);

struct Kennel {
    command: CommandLine,
    terms: Terms,
    tag: strays::Tag,
    /// Between games. A worker takes one for a game, so there are as many as there are workers.
    idle: Mutex<Vec<(Process, Roles)>>,
    /// Of all the processes, busy ones too; `None` once no more may start.
    groups: Mutex<Option<Vec<Weak<Group>>>>,
}

impl Bot {
    pub fn new(command: CommandLine, terms: Terms) -> Result<Bot, Problem> {
        if !cfg!(unix) {
            return Err(Problem::unsupported(
                "bots need Linux, macOS or another Unix",
            ));
        }
        Ok(Bot(Arc::new(Kennel {
            command,
            terms,
            tag: strays::Tag::new(),
            idle: Mutex::default(),
            groups: Mutex::new(Some(Vec::new())),
        })))
    }

    pub fn ai(&self) -> Ai {
        let kennel = self.0.clone();
        Ai::custom(move || Conversation::new(kennel.clone()))
    }

    pub fn placement(&self) -> Placement {
        let kennel = self.0.clone();
        Placement::custom(move || Conversation::new(kennel.clone()))
    }

    /// What the program says that it can do. The problem is `unsupported` if there is no such program.
    pub fn roles(&self) -> Result<Roles, Problem> {
        let (process, roles) = self.0.take()?;
        self.0.give_back(process, roles);
        Ok(roles)
    }

    /// Ends every process, even one that a worker is waiting on, and starts no more.
    pub fn stop(&self) {
        let Some(groups) = locked(&self.0.groups).take() else {
            return;
        };
        for group in groups.iter().filter_map(Weak::upgrade) {
            group.kill();
        }
        locked(&self.0.idle).clear();
        strays::kill(&self.0.tag);
    }
}

impl Drop for Bot {
    fn drop(&mut self) {
        self.stop();
    }
}

impl Kennel {
    fn take(&self) -> Result<(Process, Roles), Problem> {
        let idle = locked(&self.idle).pop();
        idle.map_or_else(|| self.start(), Ok)
    }

    fn start(&self) -> Result<(Process, Roles), Problem> {
        let mut process = {
            let mut groups = locked(&self.groups);
            let groups = groups
                .as_mut()
                .ok_or_else(|| Problem::new("the run is over"))?;
            let process = Process::start(&self.command, &self.tag, self.terms.is_heard)?;
            groups.retain(|group| group.strong_count() > 0);
            groups.push(process.group());
            process
        };
        let limit = self.terms.time_for_a_move + TIME_TO_START;
        let roles = protocol::read_roles(&process.ask(protocol::GREETING, limit)?)?;
        Ok((process, roles))
    }

    fn give_back(&self, process: Process, roles: Roles) {
        // What it wrote unasked would be taken for a move of its next game.
        if !process.has_said_more() {
            locked(&self.idle).push((process, roles));
        }
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
