//! The file that `play --save` adds games to. One that holds anything else is left as it is.

use std::fs::File;
use std::io::Write;
use std::path::PathBuf;

use crate::base::problem::Problem;
use crate::base::text::path_argument;
use crate::games::naval::transcript::{Transcript, games_in};
use crate::scenario::files;

pub struct SavedGames {
    path: PathBuf,
    file: File,
    is_new: bool,
}

/// A game that was left before its first shot leaves no file behind.
impl Drop for SavedGames {
    fn drop(&mut self) {
        if self.is_new && self.file.metadata().is_ok_and(|it| it.len() == 0) {
            let _ = std::fs::remove_file(&self.path);
        }
    }
}

impl SavedGames {
    /// Before the game, so that a slip in the path costs nothing.
    pub fn open(path: PathBuf) -> Result<SavedGames, Problem> {
        let is_new = !path.exists();
        let file = File::options().create(true).append(true).open(&path);
        let file = file.map_err(|error| {
            Problem::new(format!("cannot be written: {error}")).in_file(path.display())
        })?;
        let saved = SavedGames { path, file, is_new };
        let is_utf8 = std::fs::read(&saved.path).is_ok_and(|it| str::from_utf8(&it).is_ok());
        saved.count()?;
        match is_utf8 {
            true => Ok(saved),
            false => {
                Err(Problem::new("games are only added to a UTF-8 file")
                    .in_file(saved.path.display()))
            }
        }
    }

    fn count(&self) -> Result<usize, Problem> {
        files::parse(&self.path, |text| Ok(games_in(text)?.len()))
    }

    /// Returns the arguments by which `analyse` finds the game.
    pub fn add(mut self, game: &Transcript) -> Result<String, Problem> {
        let written = self.file.write_all(format!("\n{}", game.text()).as_bytes());
        written.map_err(|error| {
            Problem::new(format!("cannot be written: {error}")).in_file(self.path.display())
        })?;
        Ok(format!(
            "{} --game {}",
            path_argument(&self.path),
            self.count()? - 1
        ))
    }
}
