//! A claim on a folder that other machines can see, for shared file systems whose locks do not
//! reach from one machine to the next.
//!
//! The owner keeps a file in the folder and changes it every second. Another run watches that
//! file for a while: if it stays the same, its owner has died. No clocks are compared.

use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant, UNIX_EPOCH};

const FILE: &str = ".cannonade.owner";
const HEARTBEAT: Duration = Duration::from_secs(1);
/// A file that stays the same for so many heartbeats was left behind.
const MISSED_HEARTBEATS: u32 = 15;

pub struct Lease {
    path: PathBuf,
    /// The file's first line: the machine, the process, and when it made the claim.
    owner: String,
    /// Dropping the sender ends the thread.
    heartbeat: Option<(Sender<()>, JoinHandle<()>)>,
}

/// Another run is alive, and has the folder.
pub struct Taken;

impl Lease {
    /// `None` where the file cannot be written, which the first result file will report.
    pub fn acquire(folder: &Path) -> Result<Option<Lease>, Taken> {
        Lease::acquire_at(folder.join(FILE), HEARTBEAT)
    }

    fn acquire_at(path: PathBuf, heartbeat: Duration) -> Result<Option<Lease>, Taken> {
        if let Ok(found) = fs::read(&path) {
            if !has_died_here(&String::from_utf8_lossy(&found)) && changes(&path, &found, heartbeat)
            {
                return Err(Taken);
            }
            let _ = fs::remove_file(&path);
        }
        match File::create_new(&path) {
            Ok(file) => Ok(Lease::hold(path, file, heartbeat).ok()),
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => Err(Taken),
            Err(_) => Ok(None),
        }
    }

    fn hold(path: PathBuf, mut file: File, heartbeat: Duration) -> io::Result<Lease> {
        let now = UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
        let owner = format!("{} {} {now}\n", machine(), std::process::id());
        if let Err(error) = file.write_all(owner.as_bytes()) {
            let _ = fs::remove_file(&path);
            return Err(error);
        }
        let mut lease = Lease {
            path,
            owner: owner.clone(),
            heartbeat: None,
        };
        let (stop, stopped) = mpsc::channel();
        let thread = thread::Builder::new().spawn(move || {
            for beat in 1_u64.. {
                if stopped.recv_timeout(heartbeat) != Err(RecvTimeoutError::Timeout) {
                    break;
                }
                // Other machines see a change only once it has reached the server.
                let text = format!("{owner}{beat}\n");
                let _ = (file.rewind())
                    .and_then(|()| file.write_all(text.as_bytes()))
                    .and_then(|()| file.sync_data());
            }
        })?;
        lease.heartbeat = Some((stop, thread));
        Ok(lease)
    }

    /// Whether another run has taken this one for dead, as it may after a long suspension.
    pub fn is_lost(&self) -> bool {
        fs::read(&self.path).is_ok_and(|found| !found.starts_with(self.owner.as_bytes()))
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.heartbeat.take() {
            drop(stop);
            let _ = thread.join();
        }
        if !self.is_lost() {
            let _ = fs::remove_file(&self.path);
        }
    }
}

/// Whether the file changes within the time in which a live owner must change it.
fn changes(path: &Path, found: &[u8], heartbeat: Duration) -> bool {
    let start = Instant::now();
    while start.elapsed() < heartbeat * MISSED_HEARTBEATS {
        thread::sleep(heartbeat / 10);
        match fs::read(path) {
            Ok(now) if now == found => {}
            changed => return changed.is_ok(),
        }
    }
    false
}

/// One word that differs between machines.
fn machine() -> String {
    #[cfg(unix)]
    let name = rustix::system::uname()
        .nodename()
        .to_string_lossy()
        .into_owned();
    #[cfg(not(unix))]
    let name = std::env::var("COMPUTERNAME").unwrap_or_default();
    name.replace(' ', "_")
}

/// Whether the file's owner was a process of this machine that has ended, so that nobody need wait.
fn has_died_here(text: &str) -> bool {
    let mut words = text.split(' ');
    words.next() == Some(&machine())
        && words
            .next()
            .and_then(|it| it.parse().ok())
            .is_some_and(has_ended)
}

#[cfg(unix)]
fn has_ended(process: i32) -> bool {
    use rustix::process::{Pid, test_kill_process};
    let pid = Pid::from_raw(process.max(0));
    pid.is_some_and(|pid| test_kill_process(pid) == Err(rustix::io::Errno::SRCH))
}

/// There the folder's lock, which the caller holds, has shown it.
#[cfg(not(unix))]
fn has_ended(_: i32) -> bool {
    true
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_live_owner_keeps_its_folder_without_any_lock() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(FILE);
        let first = Lease::acquire_at(path.clone(), Duration::from_millis(5));
        assert!(Lease::acquire(folder.path()).is_err());
        drop(first);
        assert!(!path.exists());
    }

    #[test]
    #[cfg_attr(
        windows,
        ignore = "an open file cannot be replaced there, and the lock decides"
    )]
    fn a_silent_owner_is_replaced_and_finds_out() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(FILE);
        let acquire = |heartbeat| {
            Lease::acquire_at(path.clone(), heartbeat)
                .ok()
                .flatten()
                .unwrap()
        };
        fs::write(&path, "another-machine 1 2\n3\n").unwrap();
        drop(acquire(Duration::from_millis(1)));
        let suspended = acquire(Duration::from_secs(3600));
        let successor = acquire(Duration::from_millis(1));
        assert!(suspended.is_lost() && !successor.is_lost());
        drop(suspended);
        assert!(path.exists());
    }
}
