//! `bots/NAME.log`: what each bot wrote to its standard error.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::base::problem::Problem;
use crate::base::text::{one_line, plain};

const FOLDER: &str = "bots";
/// The start of every log, by which it is told from a user's file.
const MARK: &str = "# cannonade: the standard error of ";
/// Of a log, and of what a resumed run keeps of the one before.
const MAX_BYTES: usize = 100_000;

/// Adds to a bot's log. The oldest text goes once it is too long.
pub fn append(results: &Path, bot: &str, text: &str) -> Result<(), Problem> {
    let path = results.join(FOLDER).join(file_name(bot));
    let write = || {
        let mut old = String::new();
        if path.symlink_metadata().is_ok() {
            if !is_log(&path) {
                return Err(io::Error::other("a file that no run wrote has this name"));
            }
            old = String::from_utf8_lossy(&fs::read(&path)?).into_owned();
        }
        let whole = format!(
            "{}{}",
            old.split_once('\n').map_or("", |it| it.1),
            plain(text)
        );
        let kept = (whole.len().saturating_sub(MAX_BYTES)..).find_map(|start| whole.get(start..));
        fs::create_dir_all(results.join(FOLDER))?;
        fs::write(
            &path,
            format!("{MARK}{}\n{}", one_line(bot), kept.unwrap_or("")),
        )
    };
    write().map_err(|error| Problem::new(format!("cannot write `{}`: {error}", path.display())))
}

/// Removes the logs of an earlier run, and their folder if nothing else is in it.
pub fn clear(results: &Path) {
    let entries = fs::read_dir(results.join(FOLDER)).into_iter().flatten();
    for log in entries
        .flatten()
        .map(|it| it.path())
        .filter(|it| is_log(it))
    {
        let _ = fs::remove_file(log).and_then(|()| fs::remove_dir(results.join(FOLDER)));
    }
}

fn is_log(path: &Path) -> bool {
    let mut start = [0; MARK.len()];
    path.is_file()
        && File::open(path).is_ok_and(|mut file| file.read_exact(&mut start).is_ok())
        && start == MARK.as_bytes()
}

/// A name that had to be changed gets a checksum, so that two bots never share a log.
fn file_name(bot: &str) -> PathBuf {
    let is_safe = |it: &char| !it.is_control() && !r#"/\:*?"<>|"#.contains(*it);
    let safe: String = bot.chars().filter(is_safe).take(50).collect();
    match safe == bot {
        true => format!("{bot}.log").into(),
        false => format!("{safe}-{:08x}.log", crc32fast::hash(bot.as_bytes())).into(),
    }
}
