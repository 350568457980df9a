//! The person's wins and losses against each level. A file that cannot be read is never replaced.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::base::problem::Problem;
use crate::naval::Settings;
use crate::scenario::files;

/// Every later release must read every earlier format. The second adds salvos and unannounced
/// sinkings, and is written only once a game had those, which the first release would lose.
const FORMATS: [u32; 2] = [1, 2];

pub struct Record(Option<PathBuf>);

#[derive(Deserialize)]
struct Version {
    format: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    format: u32,
    levels: Vec<Level>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Level {
    ai: String,
    rules: Settings,
    wins: u32,
    losses: u32,
}

impl Record {
    /// In the user's data folder, unless a path is given.
    pub fn at(path: Option<PathBuf>) -> Record {
        Record(path.or_else(|| Some(dirs::data_dir()?.join("cannonade").join("record.json"))))
    }

    pub fn check(&self) -> Result<(), Problem> {
        read(self.path()?).map(drop)
    }

    /// Adds a game, and tells the record under its rules.
    pub fn add(&self, ai: &str, rules: &Settings, is_win: bool) -> Result<String, Problem> {
        let path = self.path()?;
        let cannot_write =
            |error| Problem::new(format!("cannot be written: {error}")).in_file(path.display());
        // Two games may end at once, so the file is read again, under a lock.
        let _lock = lock(path).map_err(cannot_write)?;
        let mut stored = read(path)?;
        let known = stored
            .levels
            .iter()
            .position(|it| it.ai == ai && it.rules == *rules);
        let index = known.unwrap_or_else(|| {
            stored.levels.push(Level {
                ai: ai.to_owned(),
                rules: rules.clone(),
                wins: 0,
                losses: 0,
            });
            stored.levels.len() - 1
        });
        let level = &mut stored.levels[index];
        let count = if is_win {
            &mut level.wins
        } else {
            &mut level.losses
        };
        *count = count.saturating_add(1);
        if !rules.is_plain() {
            stored.format = FORMATS[1];
        }
        write(path, &stored).map_err(cannot_write)?;
        let levels = stored.levels.iter().filter(|level| level.rules == *rules);
        let lines =
            levels.map(|it| format!("\n  against {}: won {}, lost {}", it.ai, it.wins, it.losses));
        Ok(format!(
            "Your record under these rules ({}):{}",
            path.display(),
            lines.collect::<String>()
        ))
    }

    fn path(&self) -> Result<&Path, Problem> {
        let homeless =
            || Problem::new("no data folder was found for the record: give `--record FILE`");
        self.0.as_deref().ok_or_else(homeless)
    }
}

fn read(path: &Path) -> Result<Stored, Problem> {
    if path.try_exists().is_ok_and(|exists| !exists) {
        return Ok(Stored {
            format: FORMATS[0],
            levels: Vec::new(),
        });
    }
    files::parse(path, |text| {
        let damaged = |error: serde_json::Error| {
            Problem::new(format!("this record is damaged: {error}")).at_line(error.line())
        };
        match serde_json::from_str::<Version>(text)
            .map_err(damaged)?
            .format
        {
            format if FORMATS.contains(&format) => serde_json::from_str(text).map_err(damaged),
            format => Err(Problem::new(format!(
                "this record has format {format}, which needs a later cannonade"
            ))),
        }
    })
}

fn folder_of(path: &Path) -> &Path {
    let folder = path
        .parent()
        .filter(|folder| !folder.as_os_str().is_empty());
    folder.unwrap_or(Path::new("."))
}

fn lock(path: &Path) -> io::Result<File> {
    fs::create_dir_all(folder_of(path))?;
    let mut name = path.as_os_str().to_owned();
    name.push(".lock");
    let lock = crate::store::open_to_lock(Path::new(&name))?;
    lock.lock()?;
    Ok(lock)
}

fn write(path: &Path, stored: &Stored) -> io::Result<()> {
    let mut file = tempfile::NamedTempFile::new_in(folder_of(path))?;
    writeln!(file, "{}", serde_json::to_string_pretty(stored)?)?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}
