//! The processes of one bot. A worker takes one for a game, so there are as many as workers.

use std::sync::{Mutex, Weak};

use super::faults::{Fault, Faults, Task};
use super::process::{Group, Process};
use super::{CommandLine, Options, Roles, locked, protocol, strays};
use crate::base::problem::Problem;

pub(super) struct ProcessPool {
    command: CommandLine,
    pub options: Options,
    pub faults: Faults,
    tag: strays::Tag,
    /// The processes that are between games.
    idle: Mutex<Vec<(Process, Roles)>>,
    /// Of all the processes, busy ones too; `None` once no more may start.
    groups: Mutex<Option<Vec<Weak<Group>>>>,
}

impl ProcessPool {
    pub fn new(command: CommandLine, options: Options) -> ProcessPool {
        ProcessPool {
            command,
            options,
            faults: Faults::default(),
            tag: strays::Tag::new(),
            idle: Mutex::default(),
            groups: Mutex::new(Some(Vec::new())),
        }
    }

    /// Starts processes until one answers the greeting. A bot that never does is so disqualified
    /// before the first game, and all its forfeits give the same reason.
    pub fn greet(&self) -> Result<Roles, Problem> {
        loop {
            match self.take() {
                Ok((process, roles)) => {
                    self.give_back(process, roles);
                    return Ok(roles);
                }
                Err(problem) if self.faults.check().is_err() || self.is_stopped() => {
                    return Err(problem);
                }
                Err(_) => {}
            }
        }
    }

    pub fn take(&self) -> Result<(Process, Roles), Problem> {
        self.faults.check()?;
        if let Some(idle) = locked(&self.idle).pop() {
            return Ok(idle);
        }
        let started = self
            .start()
            .map_err(|fault| self.blame(Task::Start, fault))?;
        self.faults.record_success(Task::Start);
        Ok(started)
    }

    fn start(&self) -> Result<(Process, Roles), Fault> {
        let mut process = {
            let mut groups = locked(&self.groups);
            let groups = groups
                .as_mut()
                .ok_or_else(|| Problem::new("the run is over"))?;
            let process = Process::start(&self.command, &self.tag, self.options.shows_stderr)?;
            groups.retain(|group| group.strong_count() > 0);
            groups.push(process.group());
            process
        };
        let answer = process.ask(protocol::GREETING, self.options.start_time)?;
        Ok((process, protocol::read_roles(&answer)?))
    }

    pub fn give_back(&self, process: Process, roles: Roles) {
        // What it wrote unasked would be taken for a move of its next game.
        if !process.has_said_more() {
            locked(&self.idle).push((process, roles));
        }
    }

    /// Counts a fault against the bot, unless stopping the pool caused it.
    pub fn blame(&self, task: Task, fault: Fault) -> Problem {
        match self.is_stopped() {
            true => fault.problem,
            false => self.faults.record(task, fault),
        }
    }

    fn is_stopped(&self) -> bool {
        locked(&self.groups).is_none()
    }

    pub fn stop(&self) {
        let Some(groups) = locked(&self.groups).take() else {
            return;
        };
        for group in groups.iter().filter_map(Weak::upgrade) {
            group.kill();
        }
        locked(&self.idle).clear();
        strays::kill(&self.tag);
    }
}
