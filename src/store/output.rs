//! The files that a run writes, and how they are told from a user's files of the same names.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::run_json;
use crate::base::problem::Problem;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OutputFile {
    pub name: &'static str,
    /// One of these is near the start of any such file that a run wrote.
    pub marks: &'static [&'static str],
}

pub const RUN_JSON: OutputFile = OutputFile {
    name: run_json::FILE,
    marks: &[concat!("program: ", env!("CARGO_PKG_NAME"))],
};
pub const GAMES_CSV: OutputFile = OutputFile {
    name: "games.csv",
    marks: &["matchup,game,seed,"],
};

/// Whose file lies under an output's name.
#[derive(Clone, Copy, PartialEq)]
pub enum Owner {
    /// There is no file, or an empty one.
    Nobody,
    EarlierRun,
    User,
}

impl OutputFile {
    pub fn owner_in(self, folder: &Path) -> Owner {
        let (path, mut head) = (folder.join(self.name), Vec::new());
        // Opening a named pipe would wait for a writer.
        if !path.is_file() {
            return if path.symlink_metadata().is_ok() {
                Owner::User
            } else {
                Owner::Nobody
            };
        }
        if let Ok(0) = File::open(path).and_then(|file| file.take(160).read_to_end(&mut head)) {
            return Owner::Nobody;
        }
        // Another program may have saved it again with other quotes, blanks or separators.
        let bare = |text: &str| text.replace(['"', ' '], "").replace(';', ",");
        let head = bare(&String::from_utf8_lossy(&head));
        if self.marks.iter().any(|mark| head.contains(&bare(mark))) {
            Owner::EarlierRun
        } else {
            Owner::User
        }
    }
}

/// What decides which files in a folder a run may remove or replace.
pub struct Footprint {
    /// Every file that any run writes.
    pub known: Vec<OutputFile>,
    /// Those that this run may write.
    pub outputs: Vec<OutputFile>,
    /// The files that this run has read.
    pub inputs: Vec<PathBuf>,
}

impl Footprint {
    /// Refuses a folder in which this run would replace a user's file, or one that it reads.
    pub fn check(&self, folder: &Path) -> Result<(), Problem> {
        for &file in &self.outputs {
            let fault = match file.owner_in(folder) {
                Owner::User => "was not written by an earlier run",
                _ if self.is_input(folder, file) => "is read by this run",
                Owner::EarlierRun | Owner::Nobody => continue,
            };
            return Err(Problem::new(format!(
                "`{}` {fault}, and the results would replace it: move it, or choose another `--out`",
                folder.join(file.name).display()
            )));
        }
        Ok(())
    }

    /// The results in a folder that a new run must clear away.
    pub fn earlier_results(&self, folder: &Path) -> Vec<OutputFile> {
        let is_cleared = |file: &OutputFile| {
            file.owner_in(folder) == Owner::EarlierRun && !self.is_input(folder, *file)
        };
        self.known.iter().copied().filter(is_cleared).collect()
    }

    fn is_input(&self, folder: &Path, file: OutputFile) -> bool {
        let path = folder.join(file.name).canonicalize();
        path.is_ok_and(|path| self.inputs.contains(&path))
    }
}
