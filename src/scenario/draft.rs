//! A scenario as a user gave it: unchecked, and remembering where each value came from.

use std::any::Any;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rand::TryRng;
use rand::rngs::SysRng;

use super::files;
use super::syntax::GameDraft;
use super::values::Sweep;
use crate::arena::plan::Shard;
use crate::base::problem::{Faults, Problem};
use crate::base::rng::Seed;

/// Where a value was written.
#[derive(Clone, Debug, Default)]
pub enum Place {
    #[default]
    CommandLine,
    File {
        name: Arc<str>,
        line: usize,
        /// Where its relative paths start.
        folder: Arc<Path>,
    },
}

#[derive(Clone, Debug)]
pub struct Given<T = String> {
    pub value: T,
    pub place: Place,
}

pub struct Draft {
    /// Names the default results folder.
    pub name: String,
    /// Takes the blame for faults of the scenario as a whole.
    pub place: Place,
    pub games: Option<u64>,
    pub seed: RunSeed,
    pub precision: Option<f64>,
    pub per_game: bool,
    pub shard: Option<Shard>,
    pub series: Option<u64>,
    pub fresh_seeds: Option<bool>,
    pub against: Option<Given>,
    /// How many others each player meets, if not all.
    pub opponents: Option<usize>,
    pub sweeps: Vec<Given<Sweep>>,
    pub game: Box<dyn GameDraft>,
    /// Found while reading. They are reported together with those found while resolving.
    pub faults: Faults,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RunSeed {
    Fixed(Seed),
    Random,
}

impl Place {
    /// Puts a problem here, unless it already has a place.
    pub fn blame(&self, problem: Problem) -> Problem {
        match self {
            Place::CommandLine => problem,
            Place::File { name, line, .. } => problem.at_line(*line).in_file(name),
        }
    }

    /// The file that a path written here means.
    pub fn locate(&self, path: &str) -> PathBuf {
        match self {
            Place::CommandLine => files::locate(Path::new(""), path),
            Place::File { folder, .. } => files::locate(folder, path),
        }
    }
}

impl<T> Given<T> {
    pub fn typed(value: impl Into<T>) -> Given<T> {
        Given {
            value: value.into(),
            place: Place::CommandLine,
        }
    }

    /// Works on the value, and blames its place for any problem.
    pub fn read<R>(&self, read: impl FnOnce(&T) -> Result<R, Problem>) -> Result<R, Problem> {
        read(&self.value).map_err(|problem| self.place.blame(problem))
    }
}

impl Given {
    pub fn path(&self) -> PathBuf {
        self.place.locate(&self.value)
    }

    /// The entries of a text file that has one on each line. Blank lines and those that start with `#`
    /// are left out, and so are the quotes and the empty cells that a spreadsheet adds.
    pub fn lines_of(path: &Path) -> Result<Vec<Given>, Problem> {
        let name: Arc<str> = path.to_string_lossy().into();
        let folder: Arc<Path> = path.parent().unwrap_or(Path::new("")).into();
        let entry = |(line, text): (usize, &str)| {
            let text = text.trim_matches(|it: char| it.is_whitespace() || ",;".contains(it));
            let quoted = text.strip_prefix('"').and_then(|it| it.strip_suffix('"'));
            let value = quoted.map_or(text.to_owned(), |it| it.trim().replace("\"\"", "\""));
            let place = Place::File {
                name: name.clone(),
                line,
                folder: folder.clone(),
            };
            (!value.is_empty() && !value.starts_with('#')).then_some(Given { value, place })
        };
        Ok((1..)
            .zip(files::read_text(path)?.lines())
            .filter_map(entry)
            .collect())
    }

    /// The strategies that the uses of one flag list.
    pub fn typed_list(lists: &[String]) -> Vec<Given> {
        lists
            .iter()
            .flat_map(|list| Given::typed(list).split_list())
            .collect()
    }

    /// The strategies of a list with commas. A comma within a strategy's parameters is left in
    /// place, so that the error can say what was meant.
    pub fn split_list(&self) -> Vec<Given> {
        let mut items: Vec<String> = Vec::new();
        for piece in self.value.split(',') {
            let head = piece.split(':').next().unwrap_or(piece).trim();
            let is_digits = !head.is_empty() && head.bytes().all(|it| it.is_ascii_digit());
            match items.last_mut() {
                Some(last)
                    if head.contains('=')
                        || is_digits && last.contains('=')
                        || self.is_cut_path(last, piece) =>
                {
                    *last += &format!(",{piece}")
                }
                Some(_) if piece.trim().is_empty() => {}
                _ => items.push(piece.to_owned()),
            }
        }
        items.iter().map(|item| self.with(item.trim())).collect()
    }

    /// Whether a comma within a file's name came between these two pieces.
    fn is_cut_path(&self, strategy: &str, next: &str) -> bool {
        let path = strategy
            .split_once("path=")
            .or(strategy.split_once("prior_file="))
            .map(|(_, start)| format!("{start},{next}"));
        path.is_some_and(|path| self.place.locate(path.trim()).is_file())
    }

    /// Another text from the same place.
    pub fn with(&self, value: &str) -> Given {
        Given {
            value: value.to_owned(),
            place: self.place.clone(),
        }
    }
}

impl Default for RunSeed {
    fn default() -> RunSeed {
        RunSeed::Fixed(Seed::from(1))
    }
}

impl RunSeed {
    pub fn draw(self) -> Result<Seed, Problem> {
        let failure = |error| Problem::new(format!("cannot draw a random seed: {error}"));
        match self {
            RunSeed::Fixed(seed) => Ok(seed),
            RunSeed::Random => SysRng.try_next_u64().map(Seed::from).map_err(failure),
        }
    }
}

impl Draft {
    pub fn new(name: &str, place: Place, game: Box<dyn GameDraft>) -> Draft {
        Draft {
            name: name.to_owned(),
            place,
            games: None,
            seed: RunSeed::default(),
            precision: None,
            per_game: false,
            shard: None,
            series: None,
            fresh_seeds: None,
            against: None,
            opponents: None,
            sweeps: Vec::new(),
            game,
            faults: Faults::default(),
        }
    }

    /// The game's part, if the draft is of that game.
    pub fn game_mut<T: GameDraft>(&mut self) -> Option<&mut T> {
        (&mut *self.game as &mut dyn Any).downcast_mut()
    }
}
