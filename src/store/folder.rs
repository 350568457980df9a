//! A results folder that this process has the sole right to write.
//!
//! Every file but `games.csv` is replaced in one step, and `run.json` says how much of that one
//! counts. So whenever the process dies, the folder holds a state from which the run can go on.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use super::games_csv::{Checksum, KeptRows, RowFile};
use super::lock::Lock;
use super::output::{Footprint, GAMES_CSV, OutputFile, Owner, RUN_JSON};
use super::regroup::Regrouping;
use super::run_json::{self, Notes, Snapshot};
use crate::arena::RowFormat;
use crate::arena::plan::Plan;
use crate::base::problem::Problem;

/// Files are written under this name and then renamed. Only the holder of the lock writes, so one
/// name is enough, and the next run overwrites what a killed one left.
const UNFINISHED_FILE: &str = ".cannonade.tmp";

pub struct Folder {
    path: PathBuf,
    lock: Lock,
    rows: Option<RowFile>,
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
        if path == Path::new("-") {
            return Err(Problem::new(
                "`--out` names a folder: for results on standard output, use `--format csv` or `--format json`",
            ));
        }
        fs::create_dir_all(path).map_err(unwritable)?;
        let lock = Lock::acquire(path)?;
        let probe = path.join(UNFINISHED_FILE);
        fs::write(&probe, b"?")
            .and_then(|()| fs::remove_file(&probe))
            .map_err(unwritable)?;
        Ok(Folder {
            path: path.to_owned(),
            lock,
            rows: None,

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
    pub fn make_way(&self, footprint: &Footprint, force: bool) -> Result<(), Problem> {
        footprint.check(&self.path)?;
        let earlier = footprint.earlier_results(&self.path);
        if let (Some(file), false) = (earlier.first(), force) {
            return Err(Problem::new(format!(
                "`{}` already holds results ({}): choose another `--out`, or replace them with \
                 `--force` (an unfinished run goes on with `--resume`)",
                self.path.display(),
                file.name
            )));
        }
        // `run.json` is the first: a half-cleared folder must not look resumable.
        for file in earlier {
            fs::remove_file(self.path.join(file.name))
                .map_err(|error| self.failure(file, &error))?;
        }
        super::bot_logs::clear(&self.path);
        Ok(())
    }

    /// Whether the folder is still where it was claimed.
    pub fn is_in_place(&self) -> bool {
        self.lock.still_covers(&self.path)
    }

    /// Opens `games.csv` to append to the rows that are `kept`, and drops any others.
    pub fn open_rows(&mut self, plan: &Plan, kept: KeptRows) -> Result<RowFormat, Problem> {
        let rows = RowFile::open(&self.path.join(GAMES_CSV.name), plan, kept);
        let rows = rows.map_err(|error| self.failure(GAMES_CSV, &error))?;
        self.written.push(GAMES_CSV.name);
        Ok(self.rows.insert(rows).format())
    }

    pub fn append_rows(&mut self, bytes: &[u8]) -> Result<(), Problem> {
        let appended = self.rows.as_mut().map_or(Ok(()), |rows| rows.append(bytes));
        appended.map_err(|error| self.failure(GAMES_CSV, &error))
    }

    /// Writes `games.csv` from the rows of these files, matchup by matchup.
    pub fn gather_rows(&mut self, files: Vec<PathBuf>) -> Result<(), Problem> {
        let rows = Regrouping::scan(files).map_err(|error| self.failure(GAMES_CSV, &error))?;
        self.write_regrouped(&rows)
    }

    fn write_regrouped(&mut self, rows: &Regrouping) -> Result<(), Problem> {
        let mut checksum = Checksum::default();
        // Windows may refuse to replace a file that is open.
        self.rows = None;
        self.write(GAMES_CSV, |out| rows.write(out).map(|it| checksum = it))?;
        self.note_rows(&checksum);
        Ok(())
    }

    fn note_rows(&mut self, checksum: &Checksum) {
        self.notes.games_csv_bytes = checksum.bytes;
        self.notes.games_csv_crc32 = Some(checksum.crc32());
        self.notes.games_csv_ordered_crc32 = None;
    }

    /// Puts the rows of a resumed run in the order of an unbroken one.
    fn order_rows(&mut self, run: Snapshot) -> Result<(), Problem> {
        if !self.rows.as_ref().is_some_and(RowFile::was_continued) {
            return Ok(());
        }
        self.sync_rows()?;
        let failure = |error| self.failure(GAMES_CSV, &error);
        let rows = Regrouping::scan(vec![self.path.join(GAMES_CSV.name)]).map_err(failure)?;
        if rows.is_in_order() {
            return Ok(());
        }
        // The process may die on either side of the move, so both checksums are saved first.
        let ordered = rows.write(&mut io::sink()).map_err(failure)?;
        self.notes.games_csv_ordered_crc32 = Some(ordered.crc32());
        self.write_run_json(run, false)?;
        self.write_regrouped(&rows)
    }

    fn sync_rows(&mut self) -> Result<(), Problem> {
        self.check_in_place()?;
        if let Some(rows) = &self.rows {
            let checksum = rows.sync(&self.path.join(GAMES_CSV.name));
            let checksum = checksum.map_err(|error| self.failure(GAMES_CSV, &error))?;
            self.note_rows(&checksum);
        }
        Ok(())
    }

    /// Saves a state from which the run can be resumed.
    pub fn checkpoint(&mut self, run: Snapshot) -> Result<(), Problem> {
        self.sync_rows()?;
        self.write_run_json(run, false)
    }

    /// Writes every result file, with `run.json` last. `write_reports` writes those that are
    /// derived from it.
    pub fn finish(
        &mut self,
        run: Snapshot,
        complete: bool,
        write_reports: impl FnOnce(&mut Folder) -> Result<(), Problem>,
    ) -> Result<(), Problem> {
        let written = if complete {
            self.order_rows(run)
        } else {
            Ok(())
        };
        let written = written.and_then(|()| write_reports(self));
        // The games are saved even if a table could not be written.
        let saved = self
            .sync_rows()
            .and_then(|()| self.write_run_json(run, complete && written.is_ok()));
        written.and(saved)
    }

    fn write_run_json(&mut self, run: Snapshot, complete: bool) -> Result<(), Problem> {
        let notes = self.notes.clone();
        self.write(RUN_JSON, |out| run_json::write(run, &notes, complete, out))
    }

    /// Replaces a file in one step, unless it is the user's.
    pub fn write(
        &mut self,
        file: OutputFile,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Problem> {
        self.check_in_place()?;
        let unfinished = self.path.join(UNFINISHED_FILE);
        let replace = || {
            if file.owner_in(&self.path) == Owner::User {
                return Err(io::Error::other(
                    "a file that no run wrote has this name: move it away",
                ));
            }
            let mut out = BufWriter::new(File::create(&unfinished)?);
            fill(&mut out)?;
            let written = out.into_inner()?;
            // The other files can be made again from these two.
            if [RUN_JSON, GAMES_CSV].contains(&file) {
                written.sync_data()?;
            }
            fs::rename(&unfinished, self.path.join(file.name))
        };
        replace().map_err(|error| {
            let _ = fs::remove_file(&unfinished);
            self.failure(file, &error)
        })?;
        self.written.retain(|&name| name != file.name);
        self.written.push(file.name);
        Ok(())
    }

    fn check_in_place(&self) -> Result<(), Problem> {
        if self.is_in_place() {
            return Ok(());
        }
        Err(Problem::new(format!(
            "the folder `{}` was removed or moved while this run was writing it, or another took it over, so the run stops",
            self.path.display()
        )))
    }

    fn failure(&self, file: OutputFile, error: &io::Error) -> Problem {
        Problem::new(format!(
            "cannot write `{}`: {error}",
            self.path.join(file.name).display()
        ))
    }
}
