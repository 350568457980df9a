//! The files of bots: which are programs, how each is started, and whether one has changed.

use std::ffi::OsString;
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

use super::CommandLine;
use super::process::{PYTHON, SHELL};
use crate::base::problem::Problem;

/// Each entry of the folder that is not hidden, by name, with its command if it is a program.
pub fn bots_in(folder: &Path) -> Result<Vec<(PathBuf, Option<CommandLine>)>, Problem> {
    let list = || -> std::io::Result<Vec<PathBuf>> {
        fs::read_dir(folder)?
            .map(|entry| Ok(entry?.path()))
            .collect()
    };
    let mut paths = list().map_err(|error| {
        Problem::new(format!("cannot read this folder of bots: {error}")).in_file(folder.display())
    })?;
    let is_hidden = |path: &Path| {
        path.file_name()
            .is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
    };
    paths.retain(|path| !is_hidden(path) && !path.ends_with("__pycache__"));
    paths.sort();
    Ok(paths
        .into_iter()
        .map(|path| (path.clone(), command_of(&path)))
        .collect())
}

/// What tells one bot from another on any machine: the words of its command, with a hash of the
/// contents in place of each that is the user's own program.
pub fn fingerprint(command: &CommandLine) -> String {
    let words = command
        .iter()
        .map(|word| word.to_string_lossy().into_owned());
    let mut words: Vec<String> = words.collect();
    if let [_, flag, typed] = &words[..]
        && flag == SHELL[1]
    {
        // On Windows a backslash is part of a path, and escapes nothing.
        words = shlex::split(&typed.replace(std::path::MAIN_SEPARATOR, "/"))
            .unwrap_or_else(|| vec![typed.clone()]);
    }
    let mut hash = Sha256::new();
    for word in words {
        // An interpreter differs from one machine to the next, and the bot stays the same.
        let is_system = ["/bin/", "/usr/"]
            .iter()
            .any(|folder| word.starts_with(folder));
        let program = command_of(Path::new(&word)).filter(|_| !is_system);
        let contents = program.and_then(|_| fs::read(&word).ok());
        hash.update(Sha256::digest(contents.unwrap_or_else(|| word.into())));
    }
    hash.finalize()[..8]
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect()
}

/// Files that come by mail or in a zip have lost their permissions, or have all gained them, so
/// the ending and the first bytes count for more.
fn command_of(path: &Path) -> Option<CommandLine> {
    if !path.is_file() {
        return None;
    }
    // Else a name that starts with `-` would be read as an option.
    let file = Path::new(".").join(path).into_os_string();
    let ending = path
        .extension()
        .map(|ending| ending.to_string_lossy().to_lowercase());
    let interpreter = match ending.as_deref() {
        Some("py") => PYTHON,
        Some("exe" | "bat" | "cmd") if cfg!(windows) => return Some(vec![file]),
        Some("js") => "node",
        Some("sh") => {
            return command_by_start(path, file.clone()).or(Some(vec!["sh".into(), file]));
        }
        _ => return command_by_start(path, file),
    };
    Some(vec![interpreter.into(), file])
}

fn command_by_start(path: &Path, file: OsString) -> Option<CommandLine> {
    const BINARIES: [&[u8]; 3] = [b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe"];
    let mut start = Vec::new();
    fs::File::open(path)
        .ok()?
        .take(256)
        .read_to_end(&mut start)
        .ok()?;
    if BINARIES.iter().any(|mark| start.starts_with(mark)) {
        return Some(vec![file]);
    }
    let text = String::from_utf8_lossy(&start);
    let line = text
        .trim_start_matches('\u{feff}')
        .lines()
        .next()?
        .strip_prefix("#!")?;
    Some(
        line.split_whitespace()
            .map(OsString::from)
            .chain([file])
            .collect(),
    )
}
