//! The program's commands, with the interpreter's lock released and its signals answered.

use std::ffi::OsString;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock, mpsc};
use std::thread;
use std::time::Duration;

use cannonade::Problem;
use cannonade::embedding::{self, Observation, Policy};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

/// The longest that Ctrl-C goes unnoticed.
const POLL_INTERVAL: Duration = Duration::from_millis(30);
/// What the program's own main thread has.
const STACK_SIZE: usize = 8 << 20;

/// The first exception, which stops the games and is raised once they are saved.
#[derive(Clone, Default)]
struct Stop {
    interrupted: Arc<AtomicBool>,
    cause: Arc<OnceLock<PyErr>>,
}

impl Stop {
    fn because(&self, error: PyErr) {
        let _ = self.cause.set(error);
        self.interrupted.store(true, Ordering::SeqCst);
    }

    fn policy(&self, function: Py<PyAny>) -> Policy {
        let stop = self.clone();
        Arc::new(move |observation, mask| {
            let ask = |py: Python<'_>| -> PyResult<usize> {
                let (values, shape) = match observation {
                    Observation::Planes(cells, shape) => (PyByteArray::new(py, cells), Some(shape)),
                    Observation::Vector(values) => (crate::floats(py, values)?, None),
                };
                function
                    .call1(py, (values, shape, PyByteArray::new(py, mask)))?
                    .extract(py)
            };
            // Workers finish their games after an interruption, when Python may be gone.
            let is_stopped = stop.interrupted.load(Ordering::SeqCst);
            let answer = (!is_stopped).then(|| Python::try_attach(ask)).flatten();
            let action = answer.and_then(|it| it.map_err(|error| stop.because(error)).ok());
            action.ok_or_else(|| Problem::new("the run was stopped"))
        })
    }
}

#[pyfunction]
pub fn program(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| embedding::program(arguments))
}

/// Gives the exit status, the output, and the lines of standard error.
#[pyfunction]
pub fn command(
    py: Python<'_>,
    arguments: Vec<OsString>,
    policies: Vec<(String, Py<PyAny>)>,
) -> PyResult<(u8, String, Vec<String>)> {
    let stop = Stop::default();
    let policies = policies
        .into_iter()
        .map(|(name, it)| (name, stop.policy(it)))
        .collect();
    let (sender, receiver) = mpsc::channel();
    let (interrupted, receiver) = (stop.interrupted.clone(), Mutex::new(receiver));
    // Python handles signals only on its main thread, so this one stays free for them.
    thread::Builder::new()
        .stack_size(STACK_SIZE)
        .spawn(move || {
            sender
                .send(embedding::command(arguments, policies, interrupted))
                .is_ok()
        })?;
    let ended = loop {
        let wait = || {
            receiver
                .lock()
                .expect("one thread waits")
                .recv_timeout(POLL_INTERVAL)
        };
        match py.detach(wait) {
            Ok(ended) => break ended,
            Err(mpsc::RecvTimeoutError::Disconnected) => {
                return Err(PyRuntimeError::new_err(
                    "the command ended in a panic, as told above",
                ));
            }
            Err(mpsc::RecvTimeoutError::Timeout) => match py.check_signals() {
                // A second Ctrl-C does not wait for the files.
                Err(error) if stop.cause.get().is_some() => return Err(error),
                Err(error) => stop.because(error),
                Ok(()) => {}
            },
        }
    };
    if let Some(cause) = stop.cause.get() {
        return Err(cause.clone_ref(py));
    }
    let output = String::from_utf8_lossy(&ended.output).into_owned();
    Ok((ended.status, output, ended.notes))
}
