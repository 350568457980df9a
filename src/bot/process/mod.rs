//! A child process that must answer each request in time, and is killed with all that it started.

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::io;
use std::process::{Child, ExitStatus, Stdio};
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

pub(super) use system::{Group, PYTHON, SHELL};
use system::{Input, Output};
#[cfg(unix)]
use unix as system;
#[cfg(windows)]
use windows as system;

use super::CommandLine;
use super::faults::Fault;
use super::log::Log;
use super::strays::{self, Tag};
use crate::base::problem::Problem;

/// In bytes. The largest fleet, of 676 ships, takes under 3,000.
const MAX_LINE: usize = 8192;
/// A process closes its output a moment before its exit status is known.
const TIME_TO_EXIT: Duration = Duration::from_millis(500);

pub(super) struct Process {
    child: Child,
    /// `None` once it is closed.
    input: Option<Input>,
    output: Output,
    group: Arc<Group>,
    unread: Vec<u8>,
}

impl Process {
    pub fn start(command: &CommandLine, tag: &Tag, log: Option<&Log>) -> Result<Process, Problem> {
        let start = || -> io::Result<Process> {
            let group = Arc::new(Group::new()?);
            let mut program = system::command(command);
            program.stdin(Stdio::piped()).stdout(Stdio::piped());
            program.stderr(log.map_or(Ok(Stdio::inherit()), Log::stdio)?);
            program.env(strays::VARIABLE, &tag.0);
            let mut child = group.spawn(&mut program)?;
            let pipes = child.stdin.take().zip(child.stdout.take());
            let (input, output) = pipes.ok_or(io::ErrorKind::BrokenPipe)?;
            Ok(Process {
                child,
                input: Some(Input::new(input)?),
                output: Output::new(output)?,
                group,
                unread: Vec::new(),
            })
        };
        start().map_err(|error| Problem::unsupported(format!("could not be started: {error}")))
    }

    pub fn group(&self) -> Weak<Group> {
        Arc::downgrade(&self.group)
    }

    /// Sends lines, and gives the next line that is not blank.
    pub fn ask(&mut self, lines: &str, limit: Duration) -> Result<String, Fault> {
        let deadline = Instant::now() + limit;
        let outcome = self
            .send(lines, deadline)
            .and_then(|()| self.receive(deadline));
        let problem = |process: &mut Process, error: &io::Error| match error.kind() {
            io::ErrorKind::TimedOut => {
                Problem::new(format!("gave no answer within {} s", limit.as_secs_f64()))
            }
            io::ErrorKind::InvalidData => {
                Problem::new(format!("wrote a line of over {MAX_LINE} bytes"))
            }
            _ => process.how_it_ended(),
        };
        outcome.map_err(|error| Fault {
            problem: problem(self, &error),
            is_timeout: error.kind() == io::ErrorKind::TimedOut,
        })
    }

    pub fn has_said_more(&self) -> bool {
        !self.unread.trim_ascii().is_empty()
    }

    pub fn send(&mut self, lines: &str, deadline: Instant) -> io::Result<()> {
        let input = self.input.as_mut().ok_or(io::ErrorKind::BrokenPipe)?;
        match input.write(lines.as_bytes(), deadline) {
            // It may have answered before it left, and then the answer decides.
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            outcome => outcome,
        }
    }

    fn receive(&mut self, deadline: Instant) -> io::Result<String> {
        loop {
            self.unread
                .drain(..self.unread.len() - self.unread.trim_ascii_start().len());
            let end = self.unread.iter().position(|&byte| byte == b'\n');
            if end.unwrap_or(self.unread.len()) > MAX_LINE {
                return Err(io::ErrorKind::InvalidData.into());
            } else if let Some(end) = end {
                let line =
                    String::from_utf8_lossy(self.unread.drain(..=end).as_slice()).into_owned();
                return Ok(line.trim_start_matches('\u{feff}').trim().to_owned());
            }
            self.output.read(&mut self.unread, deadline)?;
        }
    }

    /// Closes its input, and gives it a moment to read what is left.
    pub fn dismiss(mut self) {
        self.input = None;
        self.exit_status();
    }

    fn exit_status(&mut self) -> Option<ExitStatus> {
        let start = Instant::now();
        while start.elapsed() < TIME_TO_EXIT {
            if let Ok(Some(status)) = self.child.try_wait() {
                return Some(status);
            }
            std::thread::sleep(start.elapsed() / 4 + Duration::from_micros(50));
        }
        None
    }

    fn how_it_ended(&mut self) -> Problem {
        if let Some(status) = self.exit_status() {
            // 126, 127 and, on Windows, 9009 are the shell's own statuses.
            return match status.code() {
                Some(0) => Problem::new("exited with status 0 while it still had games to play"),
                Some(126) => {
                    Problem::unsupported("could not be started: its command cannot be run")
                }
                Some(127 | 9009) => {
                    Problem::unsupported("could not be started: its command was not found")
                }
                Some(code) => Problem::new(format!("exited with status {code}")),
                None => Problem::new(format!("was ended by {status}")),
            };
        }
        Problem::new("closed its output")
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.group.kill();
        // It may have left the group.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
