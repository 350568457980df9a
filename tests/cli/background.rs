//! The program in the background, to be sent signals.

use std::io::Read;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use crate::sandbox::Ended;

/// A run in the background. It is killed if its test fails.
pub struct Running(pub Option<Child>);

impl Running {
    pub fn spawn(command: &mut Command) -> Running {
        command
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        Running(Some(command.spawn().unwrap()))
    }

    pub fn signal(&self, name: &str) {
        let kill = format!("kill -{name} {}", self.0.as_ref().unwrap().id());
        assert!(
            Command::new("sh")
                .args(["-c", &kill])
                .status()
                .unwrap()
                .success()
        );
    }

    /// Reads standard error up to the end of the line that holds `words`.
    pub fn wait_for_line(&mut self, words: &str) {
        let stderr = self.0.as_mut().unwrap().stderr.as_mut().unwrap();
        let (mut said, mut byte) = (String::new(), [0]);
        while !(said.ends_with('\n') && said.contains(words)) {
            assert_eq!(
                stderr.read(&mut byte).unwrap(),
                1,
                "no `{words}` in: {said}"
            );
            said.push(byte[0].into());
        }
    }

    pub fn stop(mut self, signal: &str) -> Ended {
        self.signal(signal);
        self.0.take().unwrap().wait_with_output().unwrap().into()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        if let Some(child) = &mut self.0 {
            let _ = child.kill().and_then(|()| child.wait());
        }
    }
}

pub fn wait_until(condition: impl Fn() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < Duration::from_secs(60), "gave up waiting");
        sleep(Duration::from_millis(2));
    }
}
