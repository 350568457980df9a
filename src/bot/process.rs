//! A child process that must answer each request in time, and is killed with all that it started.

use std::io::{self, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex, Weak};
use std::time::{Duration, Instant};

use super::faults::Fault;
use super::log::Log;
use super::strays::{self, Tag};
use super::{CommandLine, locked};
use crate::base::problem::Problem;

/// In bytes. The largest fleet, of 676 ships, takes under 3,000.
const MAX_LINE: usize = 8192;
/// A process closes its output a moment before its exit status is known.
const TIME_TO_EXIT: Duration = Duration::from_millis(500);

/// A process group, led by a shell that kills the whole group when its input closes. That also
/// happens when this program is killed outright, so no bot can outlive it.
pub(super) struct Group(Mutex<Child>);

impl Group {
    fn new() -> io::Result<Group> {
        let mut leader = Command::new("/bin/sh");
        leader.args(["-c", "read -r line; kill -s KILL 0"]);
        leader
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        Ok(Group(Mutex::new(system::spawn_in_group(&mut leader, 0)?)))
    }

    pub fn kill(&self) {
        // Waiting closes the leader's input first.
        let _ = locked(&self.0).wait();
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        self.kill();
    }
}

pub(super) struct Process {
    child: Child,
    group: Arc<Group>,
    unread: Vec<u8>,
}

impl Process {
    pub fn start(command: &CommandLine, tag: &Tag, log: Option<&Log>) -> Result<Process, Problem> {
        let start = || -> io::Result<Process> {
            let group = Arc::new(Group::new()?);
            let mut program = Command::new(&command[0]);
            program
                .args(&command[1..])
                .stdin(Stdio::piped())
                .stdout(Stdio::piped());
            program.stderr(log.map_or(Ok(Stdio::inherit()), Log::stdio)?);
            program.env(strays::VARIABLE, &tag.0);
            let leader = locked(&group.0).id();
            let process = Process {
                child: system::spawn_in_group(&mut program, leader)?,
                group,
                unread: Vec::new(),
            };
            system::never_block(&process.child)?;
            Ok(process)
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
        let input = self.child.stdin.as_mut().ok_or(io::ErrorKind::BrokenPipe)?;
        let mut rest = lines.as_bytes();
        while !rest.is_empty() {
            match input.write(rest) {
                Ok(written) => rest = &rest[written..],
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => {
                    system::wait_to_write(input, deadline)?;
                }
                // It may have answered before it left, and then the answer decides.
                Err(error) if error.kind() == io::ErrorKind::BrokenPipe => break,
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    fn receive(&mut self, deadline: Instant) -> io::Result<String> {
        let output = self
            .child
            .stdout
            .as_mut()
            .ok_or(io::ErrorKind::BrokenPipe)?;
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
            system::wait_to_read(output, deadline)?;
            let mut bytes = [0; 1024];
            match output.read(&mut bytes)? {
                0 => return Err(io::ErrorKind::UnexpectedEof.into()),
                count => self.unread.extend(&bytes[..count]),
            }
        }
    }

    /// Closes its input, and gives it a moment to read what is left.
    pub fn dismiss(mut self) {
        drop(self.child.stdin.take());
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
            // 126 and 127 are the shell's own statuses.
            return match status.code() {
                Some(0) => Problem::new("exited with status 0 while it still had games to play"),
                Some(126) => {
                    Problem::unsupported("could not be started: its command cannot be run")
                }
                Some(127) => {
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

#[cfg(unix)]
mod system {
    use std::io;
    use std::os::unix::process::CommandExt;
    use std::process::{Child, ChildStdin, ChildStdout, Command};
    use std::time::Instant;

    use rustix::event::{PollFd, PollFlags, poll};

    /// Group 0 is a new one.
    pub fn spawn_in_group(command: &mut Command, group: u32) -> io::Result<Child> {
        command.process_group(group.cast_signed()).spawn()
    }

    /// A program that never reads must not be able to stall the writer.
    pub fn never_block(child: &Child) -> io::Result<()> {
        let input = child.stdin.as_ref().ok_or(io::ErrorKind::BrokenPipe)?;
        Ok(rustix::io::ioctl_fionbio(input, true)?)
    }

    pub fn wait_to_write(pipe: &ChildStdin, deadline: Instant) -> io::Result<()> {
        wait(PollFd::new(pipe, PollFlags::OUT), deadline)
    }

    pub fn wait_to_read(pipe: &ChildStdout, deadline: Instant) -> io::Result<()> {
        wait(PollFd::new(pipe, PollFlags::IN), deadline)
    }

    fn wait(pipe: PollFd, deadline: Instant) -> io::Result<()> {
        let mut pipes = [pipe];
        loop {
            let left = deadline.checked_duration_since(Instant::now());
            let left = left.ok_or(io::ErrorKind::TimedOut)?;
            match poll(
                &mut pipes,
                Some(&left.try_into().map_err(io::Error::other)?),
            ) {
                Ok(0) | Err(rustix::io::Errno::INTR) => {}
                Ok(_) => return Ok(()),
                Err(error) => return Err(error.into()),
            }
        }
    }
}

/// [`Bot::new`](super::Bot::new) refuses these systems before any of this is called.
#[cfg(not(unix))]
mod system {
    use std::io::{ErrorKind::Unsupported, Result};
    use std::process::{Child, ChildStdin, ChildStdout, Command};
    use std::time::Instant;

    pub fn spawn_in_group(_: &mut Command, _: u32) -> Result<Child> {
        Err(Unsupported.into())
    }

    pub fn never_block(_: &Child) -> Result<()> {
        Err(Unsupported.into())
    }

    pub fn wait_to_write(_: &ChildStdin, _: Instant) -> Result<()> {
        Err(Unsupported.into())
    }

    pub fn wait_to_read(_: &ChildStdout, _: Instant) -> Result<()> {
        Err(Unsupported.into())
    }
}
