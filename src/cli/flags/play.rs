//! The flags of commands that play games.

use std::path::PathBuf;

use clap::{ArgAction, Args, ValueEnum};

use crate::arena::Pool;
use crate::arena::plan::Shard;
use crate::base::problem::Problem;
use crate::base::rng::Seed;
use crate::cli::ui::signals;
use crate::games;
use crate::scenario::values::{self, Sweep};
use crate::scenario::{Draft, Given, RunSeed};
use crate::store::Folder;
use crate::store::run_json::{self, Stored};

const MAX_THREADS: u64 = 4096;
/// `--matchup` names these too, since clap waives a required flag that one of them rules out.
const NOT_WITH_REPLAY: [&str; 6] = ["out", "force", "resume", "precision", "per_game", "shard"];

/// For every command that plays games.
#[derive(Args)]
#[command(next_help_heading = "Games")]
pub struct PlayFlags {
    /// Games for each matchup, such as 5000, 1e6 or 1M [default: some seconds' worth]
    #[arg(long, value_name = "N", value_parser = values::games, allow_hyphen_values = true)]
    pub games: Option<u64>,
    /// The run's seed: a number, `s` and 16 hex digits, or `random` [default: 1]
    #[arg(long, value_name = "S", value_parser = values::run_seed)]
    pub seed: Option<RunSeed>,
    /// Everyone plays only this player: one of them by name, or a further one
    // A list, since `pick` lets it be given again.
    #[arg(long, value_name = "PLAYER", action = ArgAction::Set)]
    pub against: Vec<String>,
    /// How many threads play; the results do not depend on it [default: all cores]
    #[arg(long, value_name = "T", value_parser = |text: &str| values::whole::<usize>(text, 1..=MAX_THREADS))]
    pub threads: Option<usize>,
    /// The results folder [default: a new one under results/]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Replace the results that the folder holds
    #[arg(long, requires = "out")]
    pub force: bool,
    /// Go on with what --out holds, or extend it to a larger --games
    #[arg(long, conflicts_with = "force")]
    pub resume: bool,
    /// What goes to standard output: csv is the main table and json all tables; jsonl and html are
    /// for a game with --replay
    #[arg(long, value_enum, default_value_t = Format::Text, ignore_case = true)]
    pub format: Format,
    /// Show no progress
    #[arg(long, short)]
    pub quiet: bool,
}

/// For `run`, `naval` and `mech`.
#[derive(Args)]
#[command(next_help_heading = "Games")]
pub struct BatchFlags {
    #[command(flatten)]
    pub play: PlayFlags,
    /// A matchup for each value of the first player's parameter: NAME=0..20/2 or NAME=0,4,8;
    /// several make a grid. A BattleTech side also has gunnery and piloting
    #[arg(long, value_name = "NAME=VALUES", value_parser = values::sweep)]
    pub sweep: Vec<Sweep>,
    /// Rate a large field: each player meets only K others, such as 20. Mechs also get a fair
    /// Battle Value
    #[arg(long, value_name = "K", value_parser = values::opponents, conflicts_with_all = ["against", "sweep"])]
    pub opponents: Option<usize>,
    /// Stop each matchup once its main figure is known to ±X; --games is then the ceiling
    #[arg(long, value_name = "X", value_parser = values::distance, conflicts_with = "shard")]
    pub precision: Option<f64>,
    /// Also write games.csv, with a row for every game
    #[arg(long)]
    pub per_game: bool,
    /// Play only part I (from 1) of N; `merge` joins the parts
    #[arg(long, value_name = "I/N", value_parser = values::shard)]
    pub shard: Option<Shard>,
    /// Play the games in series of N, through which a player may remember
    #[arg(long, value_name = "N", value_parser = values::series)]
    pub series: Option<u64>,
    /// Give each pairing seeds of its own, so that nothing learnt in one helps in another [default:
    /// where a bot plays series in several matchups]
    #[arg(long)]
    pub fresh_seeds: bool,
    /// Print the one game that has this seed, and write no results
    #[arg(long, value_name = "SEED", conflicts_with_all = NOT_WITH_REPLAY)]
    pub replay: Option<Seed>,
    /// With --replay: the game's matchup, from 1 [default: 1]
    #[arg(long, value_name = "M", requires = "replay", conflicts_with_all = NOT_WITH_REPLAY, value_parser = matchup_number)]
    pub matchup: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    Text,
    Csv,
    Json,
    Jsonl,
    Html,
}

pub fn matchup_number(text: &str) -> Result<usize, Problem> {
    values::whole(text, 0..=u32::MAX.into())
}

impl PlayFlags {
    /// The threads that play, which Ctrl-C stops from now on.
    pub fn pool(&self) -> Result<Pool, Problem> {
        Pool::new(self.threads, signals::interruption())
    }

    /// Applies all but `--games`, which means different things to a run and to a study.
    pub fn apply(&self, draft: &mut Draft) {
        draft.seed = self.seed.unwrap_or(draft.seed);
        draft.against = self
            .against
            .first()
            .map(Given::typed)
            .or(draft.against.take());
    }

    /// With `--resume`, the claimed folder and what it holds, if it holds a run.
    pub fn resumed(&self) -> Result<Option<(Folder, Stored)>, Problem> {
        match (&self.out, self.resume) {
            (None, true) => Err(Problem::new(
                "`--resume` needs `--out DIR`, the run to go on with",
            )),
            (Some(out), true) if out.join(run_json::FILE).exists() => {
                let folder = Folder::claim(out)?;
                Ok(Some((folder, run_json::read(out, games::decode_setting)?)))
            }
            _ => Ok(None),
        }
    }

    /// Refuses a format that only a single game has.
    pub fn check_table_format(&self) -> Result<(), Problem> {
        match self.format {
            Format::Text | Format::Csv | Format::Json => Ok(()),
            Format::Jsonl | Format::Html => Err(Problem::new(
                "this `--format` is for a single game, with `--replay`: tables come as text, csv or json",
            )),
        }
    }
}

impl BatchFlags {
    pub fn apply(&self, draft: &mut Draft) {
        self.play.apply(draft);
        draft.games = self.play.games.or(draft.games);
        if !self.sweep.is_empty() {
            draft.sweeps = self.sweep.iter().cloned().map(Given::typed).collect();
        }
        draft.opponents = self.opponents.or(draft.opponents);
        draft.precision = self.precision.or(draft.precision);
        draft.per_game |= self.per_game;
        draft.shard = self.shard;
        draft.series = self.series.or(draft.series);
        draft.fresh_seeds = self.fresh_seeds.then_some(true).or(draft.fresh_seeds);
    }
}
