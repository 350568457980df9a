//! Process groups, and pipes that are polled.

use std::io::{self, Read, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::Mutex;
use std::time::Instant;

use rustix::event::{PollFd, PollFlags, poll};

use crate::bot::{CommandLine, locked};

pub const SHELL: [&str; 2] = ["/bin/sh", "-c"];
pub const PYTHON: &str = "python3";

pub fn command(words: &CommandLine) -> Command {
    let mut command = Command::new(&words[0]);
    command.args(&words[1..]);
    command
}

/// A process group, led by a shell that kills the whole group when its input closes. That also
/// happens when this program is killed outright, so no bot can outlive it.
pub struct Group(Mutex<Child>);

impl Group {
    pub fn new() -> io::Result<Group> {
        let leader = Command::new(SHELL[0])
            .args([SHELL[1], "read -r line; kill -s KILL 0"])
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn()?;
        Ok(Group(Mutex::new(leader)))
    }

    pub fn spawn(&self, command: &mut Command) -> io::Result<Child> {
        let leader = locked(&self.0).id();
        command.process_group(leader.cast_signed()).spawn()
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

pub struct Input(ChildStdin);

impl Input {
    /// A program that never reads must not be able to stall the writer.
    pub fn new(pipe: ChildStdin) -> io::Result<Input> {
        rustix::io::ioctl_fionbio(&pipe, true)?;
        Ok(Input(pipe))
    }

    pub fn write(&mut self, mut bytes: &[u8], deadline: Instant) -> io::Result<()> {
        while !bytes.is_empty() {
            match self.0.write(bytes) {
                Ok(written) => bytes = &bytes[written..],
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => {
                    wait(PollFd::new(&self.0, PollFlags::OUT), deadline)?;
                }
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }
}

pub struct Output(ChildStdout);

impl Output {
    pub fn new(pipe: ChildStdout) -> io::Result<Output> {
        Ok(Output(pipe))
    }

    /// Adds at least one byte to `unread`.
    pub fn read(&mut self, unread: &mut Vec<u8>, deadline: Instant) -> io::Result<()> {
        wait(PollFd::new(&self.0, PollFlags::IN), deadline)?;
        let mut bytes = [0; 1024];
        match self.0.read(&mut bytes)? {
            0 => return Err(io::ErrorKind::UnexpectedEof.into()),
            count => unread.extend(&bytes[..count]),
        }
        Ok(())
    }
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
