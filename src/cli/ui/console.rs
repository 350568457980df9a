//! Standard output and standard error, safe from closed pipes and from control characters.

use std::fmt::Display;
use std::io::{self, Write};

use super::host::with_host;
use crate::base::problem::Problem;
use crate::base::text::{one_line, plain};
use crate::cli::Failure;

/// Prints text for people.
pub fn print(text: &str) -> Result<(), Failure> {
    stream(|out| out.write_all(plain(text).as_bytes()))
}

/// Writes to standard output. A reader that has seen enough, like `head`, is no failure.
pub fn stream(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Failure> {
    let written = if with_host(|_| ()).is_some() {
        let mut out = Vec::new();
        let written = write(&mut out);
        with_host(|host| host.output.append(&mut out));
        written
    } else {
        let mut out = io::BufWriter::new(io::stdout().lock());
        write(&mut out).and_then(|()| out.flush())
    };
    match written {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(Failure::Running(
            Problem::new(format!("cannot write the output: {error}")),
        )),
        _ => Ok(()),
    }
}

/// One line on standard error.
pub fn note(message: impl Display) {
    let line = one_line(&message.to_string());
    if with_host(|host| host.notes.push(line.clone())).is_none() {
        let _ = writeln!(io::stderr(), "{line}");
    }
}

pub fn warn(message: impl Display) {
    note(format_args!("warning: {message}"));
}
