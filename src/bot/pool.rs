//! The processes of one bot. A worker takes one for a game, so there are as many as workers.
//! In a series, one side keeps a new process to the end, and nobody gets it afterwards.

use std::collections::HashMap;
use std::sync::{Mutex, Weak};
use std::thread::{self, ThreadId};
use std::time::Instant;

use super::faults::{Fault, Faults, Task};
use super::log::Log;
use super::process::{Group, Process};
use super::{CommandLine, Options, Roles, Times, locked, protocol, strays};
use crate::base::game::Side;
use crate::base::problem::Problem;

pub(super) struct ProcessPool {
    command: CommandLine,
    pub options: Options,
    pub faults: Faults,
    pub times: Mutex<Times>,
    pub log: Log,
    tag: strays::Tag,
    /// The processes that a side keeps between its roles and its games. A thread plays one game at
    /// a time, so this finds the same process for a side's placer and its shooter.
    kept: Mutex<HashMap<(ThreadId, Side), Kept>>,
    /// The processes that are between games.
    idle: Mutex<Vec<(Process, Roles)>>,
    /// Of all the processes, busy ones too; `None` once no more may start.
    groups: Mutex<Option<Vec<Weak<Group>>>>,
}

pub(super) struct Kept {
    pub process: Process,
    pub roles: Roles,
    /// Whether it has been told how its last game went.
    pub is_debriefed: bool,
}

impl ProcessPool {
    pub fn new(command: CommandLine, options: Options) -> ProcessPool {
        ProcessPool {
            command,
            options,
            faults: Faults::default(),
            times: Mutex::default(),
            log: Log::default(),
            tag: strays::Tag::new(),
            kept: Mutex::default(),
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
            let log = (!self.options.shows_stderr).then_some(&self.log);
            let process = Process::start(&self.command, &self.tag, log)?;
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

    pub fn keep(&self, side: Side, kept: Kept) {
        if !kept.process.has_said_more() {
            locked(&self.kept).insert((thread::current().id(), side), kept);
        }
    }

    pub fn take_kept(&self, side: Side) -> Option<Kept> {
        locked(&self.kept).remove(&(thread::current().id(), side))
    }

    /// Asks for a move, and times it.
    pub fn ask(&self, process: &mut Process, request: &str) -> Result<String, Fault> {
        let start = Instant::now();
        let answer = process.ask(request, self.options.move_time);
        let (time, mut times) = (start.elapsed(), locked(&self.times));
        times.moves += 1;
        times.total += time;
        times.slowest = times.slowest.max(time);
        answer
    }

    /// Sends lines that need no answer. A process that will not take them is ended.
    pub fn tell(&self, lines: &str, mut process: Process) -> Option<Process> {
        let deadline = Instant::now() + self.options.move_time;
        process.send(lines, deadline).is_ok().then_some(process)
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
