//! Processes that leave their bot's group, as those under `timeout` or `setsid` do. Linux shows
//! every process's environment, so there they are found by a variable that they inherit.

use std::sync::atomic::{AtomicU32, Ordering};
use std::time::UNIX_EPOCH;

pub(super) const VARIABLE: &str = "CANNONADE_BOT";

/// A value of [`VARIABLE`] that only one bot of one run has.
pub(super) struct Tag(pub String);

impl Tag {
    pub fn new() -> Tag {
        static BOTS: AtomicU32 = AtomicU32::new(0);
        let (number, now) = (BOTS.fetch_add(1, Ordering::Relaxed), UNIX_EPOCH.elapsed());
        Tag(format!(
            "{}-{}-{number}",
            std::process::id(),
            now.unwrap_or_default().as_nanos()
        ))
    }
}

#[cfg(target_os = "linux")]
pub(super) fn kill(tag: &Tag) {
    use rustix::process::{Pid, Signal, kill_process};

    let setting = format!("{VARIABLE}={}", tag.0);
    for entry in std::fs::read_dir("/proc").into_iter().flatten().flatten() {
        let pid = entry
            .file_name()
            .to_str()
            .and_then(|name| name.parse().ok());
        if let Some(pid) = pid.and_then(Pid::from_raw)
            && let Ok(environment) = std::fs::read(entry.path().join("environ"))
            && environment
                .split(|&byte| byte == 0)
                .any(|it| it == setting.as_bytes())
        {
            let _ = kill_process(pid, Signal::KILL);
        }
    }
}

#[cfg(not(target_os = "linux"))]
pub(super) fn kill(_: &Tag) {}
