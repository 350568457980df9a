//! A scenario as a user gave it: unchecked, and remembering where each value came from.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rand::TryRng;
use rand::rngs::SysRng;

use super::files;
use super::values::Sweep;
use crate::arena::plan::Shard;
use crate::base::problem::Problem;
use crate::base::rng::Seed;
use crate::mech::{Facing, Hex, RuleSet, Skill, TechBase, Victory};
use crate::naval::Settings;

/// Where a value was written.
#[derive(Clone, Debug)]
pub enum Place {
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

#[derive(Clone, Debug)]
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
    pub against: Option<Given>,
    pub sweeps: Vec<Given<Sweep>>,
    pub game: GameDraft,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RunSeed {
    Fixed(Seed),
    Random,
}

#[derive(Clone, Debug)]
pub enum GameDraft {
    Naval(NavalDraft),
    Mech(MechDraft),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Mode {
    #[default]
    Solo,
    Duel,
}

#[derive(Clone, Debug, Default)]
pub struct NavalDraft {
    pub mode: Option<Mode>,
    pub rules: Option<Given<Settings>>,
    pub ais: Vec<Given>,
    pub placements: Vec<Given>,
    /// Stands in for the two lists.
    pub players: Vec<NavalPlayerDraft>,
}

#[derive(Clone, Debug)]
pub struct NavalPlayerDraft {
    pub name: Option<String>,
    pub ai: Given,
    pub placement: Option<Given>,
}

#[derive(Clone, Debug, Default)]
pub struct MechDraft {
    pub rules: Option<RuleSet>,
    pub victory: Option<Victory>,
    pub max_turns: Option<u16>,
    /// Rows of sheets, from the north-west.
    pub map: Vec<Vec<Given>>,
    /// Whether terrain that is not modelled may be played as the nearest that is.
    pub approximate: bool,
    pub unit_paths: Vec<Given>,
    pub filter: Filter,
    /// For sides that name none.
    pub tactic: Option<Given>,
    pub skill: Option<Skill>,
    pub sides: Vec<SideDraft>,
}

#[derive(Clone, Debug)]
pub struct SideDraft {
    pub name: Option<String>,
    pub tactic: Option<Given>,
    pub skill: Option<Skill>,
    pub roster: Roster,
}

#[derive(Clone, Debug)]
pub enum Roster {
    Units(Vec<UnitDraft>),
    /// A `.mul` file.
    Force(Given),
    /// A side for each unit of a folder or a zip, or for each built-in one.
    Each(Given),
}

#[derive(Clone, Debug)]
pub struct UnitDraft {
    pub unit: Given,
    pub gunnery: Option<u8>,
    pub piloting: Option<u8>,
    pub at: Option<Hex>,
    pub facing: Option<Facing>,
}

/// Narrows the units of a [`Roster::Each`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Filter {
    pub tons: Option<RangeInclusive<u32>>,
    pub battle_value: Option<RangeInclusive<u32>>,
    pub year: Option<RangeInclusive<u32>>,
    pub tech: Option<TechBase>,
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
    pub fn new(name: &str, place: Place, game: GameDraft) -> Draft {
        Draft {
            name: name.to_owned(),
            place,
            games: None,
            seed: RunSeed::default(),
            precision: None,
            per_game: false,
            shard: None,
            against: None,
            sweeps: Vec::new(),
            game,
        }
    }
}

impl UnitDraft {
    pub fn named(unit: Given) -> UnitDraft {
        UnitDraft {
            unit,
            gunnery: None,
            piloting: None,
            at: None,
            facing: None,
        }
    }
}

impl SideDraft {
    pub fn of(roster: Roster) -> SideDraft {
        SideDraft {
            name: None,
            tactic: None,
            skill: None,
            roster,
        }
    }
}

impl Roster {
    /// The word that stands for all the built-in mechs.
    pub const BUILT_IN: &str = "built-in";

    /// What one word means as a side: a force, a collection, or units joined by ` + `.
    pub fn from_word(word: Given) -> Roster {
        let path = word.path();
        if files::has_extension(&path, "mul") {
            Roster::Force(word)
        } else if path.is_dir()
            || files::has_extension(&path, "zip")
            || word.value.eq_ignore_ascii_case(Roster::BUILT_IN)
        {
            Roster::Each(word)
        } else if path.is_file() {
            Roster::Units(vec![UnitDraft::named(word)])
        } else {
            let unit = |name| UnitDraft::named(word.with(name));
            Roster::Units(word.value.split(" + ").map(unit).collect())
        }
    }
}
