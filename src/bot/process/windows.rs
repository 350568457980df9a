//! Job objects, and pipes with a thread each, since Windows cannot wait on a child's pipe with a
//! time limit. A thread ends when its process does.

use std::io::{self, Read, Write};
use std::os::windows::io::AsRawHandle;
use std::os::windows::process::CommandExt;
use std::process::{Child, ChildStdin, ChildStdout, Command};
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Instant;

use win32job::{ExtendedLimitInfo, Job};

use crate::bot::{CommandLine, locked};

pub const SHELL: [&str; 2] = ["cmd.exe", "/c"];
/// The installer of python.org gives no `python3`.
pub const PYTHON: &str = "python";

/// Keeps Ctrl-C from the bot, so that the games in progress can end.
const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;

pub fn command(words: &CommandLine) -> Command {
    let mut command = Command::new(&words[0]);
    match &words[..] {
        // The shell does not read quotes as programs do. With `/s` it drops just the outer pair.
        [shell, flag, typed] if [shell, flag] == SHELL => {
            command.raw_arg(format!("/d /s /c \"{}\"", typed.display()))
        }
        _ => command.args(&words[1..]),
    };
    command
}

/// A job whose processes end when it is closed. That also happens when this program is killed
/// outright, so no bot can outlive it.
pub struct Group(Mutex<Option<Job>>);

impl Group {
    pub fn new() -> io::Result<Group> {
        let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())?;
        Ok(Group(Mutex::new(Some(job))))
    }

    pub fn spawn(&self, command: &mut Command) -> io::Result<Child> {
        let child = command.creation_flags(CREATE_NEW_PROCESS_GROUP).spawn()?;
        if let Some(job) = &*locked(&self.0) {
            // This fails if it has ended already, which its status will explain.
            let _ = job.assign_process(child.as_raw_handle() as isize);
        }
        Ok(child)
    }

    pub fn kill(&self) {
        locked(&self.0).take();
    }
}

pub struct Input {
    requests: Sender<Vec<u8>>,
    outcomes: Receiver<io::Result<()>>,
}

impl Input {
    pub fn new(mut pipe: ChildStdin) -> io::Result<Input> {
        let ((requests, to_write), (report, outcomes)) =
            (mpsc::channel::<Vec<u8>>(), mpsc::channel());
        thread::Builder::new().spawn(move || {
            to_write
                .iter()
                .try_for_each(|bytes| report.send(pipe.write_all(&bytes)))
        })?;
        Ok(Input { requests, outcomes })
    }

    pub fn write(&mut self, bytes: &[u8], deadline: Instant) -> io::Result<()> {
        (self.requests.send(bytes.to_vec())).map_err(|_| io::ErrorKind::BrokenPipe)?;
        receive(&self.outcomes, deadline)?
    }
}

pub struct Output(Receiver<Vec<u8>>);

impl Output {
    pub fn new(mut pipe: ChildStdout) -> io::Result<Output> {
        // With little room, a bot that floods its output cannot fill the memory.
        let (sender, receiver) = mpsc::sync_channel(1);
        thread::Builder::new().spawn(move || {
            let mut bytes = [0; 1024];
            while let Ok(count @ 1..) = pipe.read(&mut bytes)
                && sender.send(bytes[..count].to_vec()).is_ok()
            {}
        })?;
        Ok(Output(receiver))
    }

    /// Adds at least one byte to `unread`.
    pub fn read(&mut self, unread: &mut Vec<u8>, deadline: Instant) -> io::Result<()> {
        unread.extend(receive(&self.0, deadline)?);
        Ok(())
    }
}

fn receive<T>(channel: &Receiver<T>, deadline: Instant) -> io::Result<T> {
    let left = deadline.checked_duration_since(Instant::now());
    match channel.recv_timeout(left.ok_or(io::ErrorKind::TimedOut)?) {
        Ok(message) => Ok(message),
        Err(RecvTimeoutError::Timeout) => Err(io::ErrorKind::TimedOut.into()),
        Err(RecvTimeoutError::Disconnected) => Err(io::ErrorKind::UnexpectedEof.into()),
    }
}
