//! A results folder that this process has the sole right to write.
//!
//! Every file but `games.csv` is replaced in one step, and `run.json` says how much of that one
//! counts. So whenever the process dies, the folder holds a state from which the run can go on.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use super::games_csv::{self, Regrouping};
use super::html;
use super::store::{self, Notes, Snapshot};
use super::table::Table;
use super::tables::tables;
use crate::arena::plan::Kind;
use crate::arena::{Run, Standing};
use crate::base::problem::Problem;

pub const REPORT: &str = "report.html";
pub const SKIPPED: &str = "skipped.csv";

/// Every file that a run can write, with words from its first line that tell it from a user's file
/// of the same name. `run.json` is cleared first: a half-cleared folder must not look resumable.
const OUR_FILES: [(&str, &str); 15] = [
    (store::FILE, env!("CARGO_PKG_NAME")),
    ("summary.csv", "matchup,"),
    ("histogram.csv", "matchup,player,"),
    ("ratings.csv", "player,elo,elo_lo,"),
    ("units.csv", "matchup,side,player,"),
    ("weapons.csv", "matchup,side,player,"),
    ("heat.csv", "matchup,side,player,"),
    ("equilibrium.csv", "role,choice,weight,"),
    ("forfeits.csv", "matchup,side,player,"),
    ("comparison.csv", "a,b,metric,"),
    ("trials.csv", "trial,round,"),
    (SKIPPED, "file,status,line,"),
    ("best.toml", "# The tuned scenario."),
    (REPORT, "content=\"cannonade"),
    (games_csv::FILE, "matchup,game,seed,"),
];
/// The lock makes one name enough, and the next run then overwrites what a killed one left.
const UNFINISHED_FILE: &str = ".cannonade.tmp";

pub struct Folder {
    path: PathBuf,
    _lock: Option<File>,
    rows: Option<File>,
    /// Whether `games.csv` held rows already, so that new ones may be out of order.
    rows_were_kept: bool,
    pub notes: Notes,
    written: Vec<&'static str>,
}

impl Folder {
    /// Creates the folder if need be, locks it, and makes sure that it can be written.
    pub fn claim(path: &Path) -> Result<Folder, Problem> {
        let unwritable = |error: io::Error| {
            let cause = match error.kind() {
                io::ErrorKind::AlreadyExists => "it is a file".to_owned(),
                _ => error.to_string(),
            };
            Problem::new(format!(
                "cannot write to the folder `{}`: {cause}",
                path.display()
            ))
        };
        fs::create_dir_all(path).map_err(unwritable)?;
        let lock = lock(path)?;
        let probe = path.join(UNFINISHED_FILE);
        fs::write(&probe, b"?")
            .and_then(|()| fs::remove_file(&probe))
            .map_err(unwritable)?;
        Ok(Folder {
            path: path.to_owned(),
            _lock: lock,
            rows: None,
            rows_were_kept: false,
            notes: Notes::default(),
            written: Vec::new(),
        })
    }

    /// Claims `parent/name-1`, or the first such number that is free.
    pub fn claim_new(parent: &Path, name: &str) -> Result<Folder, Problem> {
        let _ = fs::create_dir_all(parent);
        let is_taken = |path: &PathBuf| {
            let error = fs::create_dir(path).err();
            parent.is_dir() && error.is_some_and(|it| it.kind() == io::ErrorKind::AlreadyExists)
        };
        let mut paths = (1_u64..).map(|number| parent.join(format!("{name}-{number}")));
        Folder::claim(&paths.find(|path| !is_taken(path)).unwrap_or_default())
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The names of the files written so far.
    pub fn written(&self) -> &[&'static str] {
        &self.written
    }

    /// Makes way for a new run. Earlier results go only with `force`, and other files stay.
    pub fn make_way(&self, force: bool) -> Result<(), Problem> {
        for (name, mark) in OUR_FILES {
            let path = self.path.join(name);
            if !force && path.exists() {
                return Err(Problem::new(format!(
                    "`{}` already holds results ({name}): choose another `--out`, or replace them \
                     with `--force` (an unfinished run goes on with `--resume`)",
                    self.path.display()
                )));
            }
            let mut head = Vec::new();
            let _ = File::open(&path).map(|file| file.take(128).read_to_end(&mut head));
            if String::from_utf8_lossy(&head).contains(mark) {
                fs::remove_file(&path).map_err(|error| self.failure(name, &error))?;
            }
        }
        Ok(())
    }

    /// Opens `games.csv`, keeping what the notes account for and dropping the rest.
    pub fn open_rows(&mut self, kind: Kind) -> Result<(), Problem> {
        let (header, kept) = (games_csv::header(kind), self.notes.games_csv_bytes);
        let open = || {
            let path = self.path.join(games_csv::FILE);
            let file = OpenOptions::new()
                .append(true)
                .create(kept == 0)
                .open(path)?;
            if file.metadata()?.len() < kept {
                return Err(io::Error::other("it has lost rows since the run was saved"));
            }
            file.set_len(kept)?;
            Ok(file)
        };
        self.rows = Some(open().map_err(|error| self.failure(games_csv::FILE, &error))?);
        self.rows_were_kept = kept > header.len() as u64;
        self.notes.games_csv_crc32 = None;
        self.written.push(games_csv::FILE);
        self.append_rows(if kept == 0 { header.as_bytes() } else { b"" })
    }

    pub fn append_rows(&mut self, rows: &[u8]) -> Result<(), Problem> {
        if let Some(mut file) = self.rows.as_ref() {
            file.write_all(rows)
                .map_err(|error| self.failure(games_csv::FILE, &error))?;
            self.notes.games_csv_bytes += rows.len() as u64;
        }
        Ok(())
    }

    /// Writes `games.csv` from the rows of these files.
    pub fn gather_rows(&mut self, kind: Kind, files: Vec<PathBuf>) -> Result<(), Problem> {
        let is_own = files == [self.path.join(games_csv::FILE)];
        let rows =
            Regrouping::scan(files).map_err(|error| self.failure(games_csv::FILE, &error))?;
        if is_own && rows.is_in_order() {
            return Ok(());
        }
        self.write(games_csv::FILE, |out| rows.write(kind, out))?;
        let length = fs::metadata(self.path.join(games_csv::FILE)).map(|it| it.len());
        self.notes.games_csv_bytes =
            length.map_err(|error| self.failure(games_csv::FILE, &error))?;
        Ok(())
    }

    /// Saves a state from which the run can be resumed.
    pub fn checkpoint(&mut self, run: Snapshot) -> Result<(), Problem> {
        self.save(run, false)
    }

    fn save(&mut self, run: Snapshot, complete: bool) -> Result<(), Problem> {
        if let Some(rows) = &self.rows {
            rows.sync_data()
                .map_err(|error| self.failure(games_csv::FILE, &error))?;
        }
        let notes = self.notes.clone();
        self.write(store::FILE, |out| store::write(run, &notes, complete, out))
    }

    /// Writes every result file, with `run.json` last.
    pub fn finish(&mut self, run: &Run, standings: &[Standing]) -> Result<(), Problem> {
        let (complete, rows) = (run.is_complete(), self.path.join(games_csv::FILE));
        if complete && self.rows_were_kept {
            // Once the rows have moved, an older length would cut the wrong ones off.
            self.checkpoint(run.into())?;
            self.gather_rows(run.plan.kind(), vec![rows.clone()])?;
        }
        if complete && run.plan.per_game && run.plan.shard.is_some() {
            let crc32 =
                games_csv::crc32(&rows).map_err(|error| self.failure(games_csv::FILE, &error))?;
            self.notes.games_csv_crc32 = Some(crc32);
        }
        for table in tables(run, standings) {
            self.write_table(table)?;
        }
        self.write_report(run, standings)?;
        self.save(run.into(), complete)
    }

    pub fn write_report(&mut self, run: &Run, standings: &[Standing]) -> Result<(), Problem> {
        let page = html::report(run, standings, &self.notes);
        self.write(REPORT, |out| out.write_all(page.as_bytes()))
    }

    pub fn write_table(&mut self, table: Table) -> Result<(), Problem> {
        self.write(table.file, |out| table.write_csv(out))
    }

    /// Replaces a file in one step.
    pub fn write(
        &mut self,
        name: &'static str,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Problem> {
        debug_assert!(OUR_FILES.iter().any(|file| file.0 == name), "{name}");
        let unfinished = self.path.join(UNFINISHED_FILE);
        let replace = || {
            let mut out = BufWriter::new(File::create(&unfinished)?);
            fill(&mut out)?;
            let file = out.into_inner()?;
            // The other files can be made again from these two.
            if [store::FILE, games_csv::FILE].contains(&name) {
                file.sync_data()?;
            }
            fs::rename(&unfinished, self.path.join(name))
        };
        replace().map_err(|error| {
            let _ = fs::remove_file(&unfinished);
            self.failure(name, &error)
        })?;
        self.written.retain(|&written| written != name);
        self.written.push(name);
        Ok(())
    }

    fn failure(&self, name: &str, error: &io::Error) -> Problem {
        Problem::new(format!(
            "cannot write `{}`: {error}",
            self.path.join(name).display()
        ))
    }
}

/// The system drops the lock however the process ends. Windows and NFS cannot lock a folder, so
/// there it is a file in it; where that fails too, the run goes ahead without one.
fn lock(folder: &Path) -> Result<Option<File>, Problem> {
    let try_lock = |handle: io::Result<File>| {
        let handle = handle.map_err(TryLockError::Error)?;
        handle.try_lock().map(|()| handle)
    };
    let locked = match try_lock(File::open(folder)) {
        Err(TryLockError::Error(_)) => try_lock(File::create(folder.join(".cannonade.lock"))),
        locked => locked,
    };
    if matches!(locked, Err(TryLockError::WouldBlock)) {
        return Err(Problem::new(format!(
            "another run is writing to `{}`",
            folder.display()
        )));
    }
    Ok(locked.ok())
}
