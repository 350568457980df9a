//! The sole right to write a results folder.

use std::fs::{File, TryLockError};
use std::io;
use std::path::Path;

use same_file::Handle;

use super::lease::{Lease, Taken};
use crate::base::problem::Problem;

/// Held for as long as this process writes the folder.
pub struct Lock {
    /// Given up before the lock, so that whoever takes the lock next does not find it.
    lease: Option<Lease>,
    _file: Option<File>,
    /// Tells this folder from another that later takes its name.
    folder: Option<Handle>,
}

impl Lock {
    pub fn acquire(folder: &Path) -> Result<Lock, Problem> {
        let file = lock_file(folder)?;
        Ok(Lock {
            lease: Lease::acquire(folder).map_err(|Taken| taken(folder))?,
            _file: file,
            folder: Handle::from_path(folder).ok(),
        })
    }

    /// Whether `path` still leads to the folder that was locked, and it is still ours.
    pub fn still_covers(&self, path: &Path) -> bool {
        (self.folder.is_none() || self.folder == Handle::from_path(path).ok())
            && !self.lease.as_ref().is_some_and(Lease::is_lost)
    }
}

/// The system drops the lock however the process ends. Windows and NFS cannot lock a folder, so
/// there it is a file in it; where that fails too, only the lease guards it.
fn lock_file(folder: &Path) -> Result<Option<File>, Problem> {
    let try_lock = |handle: io::Result<File>| {
        let handle = handle.map_err(TryLockError::Error)?;
        handle.try_lock().map(|()| handle)
    };
    let locked = match try_lock(File::open(folder)) {
        Err(TryLockError::Error(_)) => try_lock(open_to_lock(&folder.join(".cannonade.lock"))),
        locked => locked,
    };
    if matches!(locked, Err(TryLockError::WouldBlock)) {
        return Err(taken(folder));
    }
    Ok(locked.ok())
}

/// Windows cannot lock a file that is open to append, nor cut one that another process has locked.
pub fn open_to_lock(path: &Path) -> io::Result<File> {
    File::options()
        .write(true)
        .create(true)
        .truncate(false)
        .open(path)
}

fn taken(folder: &Path) -> Problem {
    Problem::new(format!("another run is writing to `{}`", folder.display()))
}
