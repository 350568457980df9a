//! The standard error of all the processes of one bot: its start and its end.

use std::collections::VecDeque;
use std::io::{self, PipeWriter, Read};
use std::process::Stdio;
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use super::locked;

/// The bytes that are kept from each end.
const KEPT: usize = 32 * 1024;
/// A process that escaped may hold the pipe open for ever.
const TIME_TO_DRAIN: Duration = Duration::from_millis(250);

#[derive(Default)]
pub(super) struct Log {
    text: Arc<Mutex<Text>>,
    /// The pipe, and a channel that closes once all of it has been read.
    open: Mutex<Option<(PipeWriter, Receiver<()>)>>,
}

#[derive(Default)]
struct Text {
    start: Vec<u8>,
    left_out: usize,
    end: VecDeque<u8>,
}

impl Text {
    fn add(&mut self, bytes: &[u8]) {
        let (start, end) = bytes.split_at(bytes.len().min(KEPT - self.start.len()));
        self.start.extend(start);
        self.end.extend(end);
        let excess = self.end.len().saturating_sub(KEPT);
        self.end.drain(..excess);
        self.left_out += excess;
    }
}

impl Log {
    /// The standard error of a new process. A thread keeps reading, so that no bot waits to write.
    pub fn stdio(&self) -> io::Result<Stdio> {
        let mut open = locked(&self.open);
        if let Some((writer, _)) = &*open {
            return Ok(writer.try_clone()?.into());
        }
        let ((mut reader, writer), (reading, has_read)) = (io::pipe()?, mpsc::channel());
        let text = self.text.clone();
        thread::Builder::new().spawn(move || {
            let (_reading, mut bytes) = (reading, [0; 8192]);
            loop {
                match reader.read(&mut bytes) {
                    Ok(count @ 1..) => locked(&text).add(&bytes[..count]),
                    Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                    _ => break,
                }
            }
        })?;
        Ok(open.insert((writer, has_read)).0.try_clone()?.into())
    }

    /// What was written, once the processes have ended.
    pub fn close(&self) -> String {
        if let Some((writer, has_read)) = locked(&self.open).take() {
            drop(writer);
            let _ = has_read.recv_timeout(TIME_TO_DRAIN);
        }
        let Text {
            mut start,
            left_out,
            end,
        } = std::mem::take(&mut *locked(&self.text));
        if left_out > 0 {
            start.extend(format!("\n[{left_out} bytes are left out]\n").bytes());
        }
        start.extend(end);
        String::from_utf8_lossy(&start).into_owned()
    }
}
