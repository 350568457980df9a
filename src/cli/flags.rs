//! Flags that several commands share. A flag overrides the scenario file.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::Args;

use super::signals;
use crate::arena::Pool;
use crate::arena::plan::Shard;
use crate::base::problem::Problem;
use crate::mech::{TechBase, Victory};
use crate::naval::{Settings, Sunk};
use crate::scenario::values::{self, Sweep};
use crate::scenario::{Draft, Filter, GameDraft, Given, Library, NavalDraft, RunSeed};

const MOST_THREADS: u64 = 4096;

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
    #[arg(long, value_name = "PLAYER")]
    pub against: Option<String>,
    /// How many threads play; the results do not depend on it [default: all cores]
    #[arg(long, value_name = "T", value_parser = |text: &str| values::whole::<usize>(text, 1..=MOST_THREADS))]
    pub threads: Option<usize>,
    /// The results folder [default: a new one under results/]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Replace the results that the folder holds
    #[arg(long)]
    pub force: bool,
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
    /// several make a grid
    #[arg(long, value_name = "NAME=VALUES", value_parser = values::sweep)]
    pub sweep: Vec<Sweep>,
    /// Stop each matchup once its main figure is known to ±X; --games is then the ceiling
    #[arg(long, value_name = "X", value_parser = values::positive, conflicts_with = "shard")]
    pub precision: Option<f64>,
    /// Also write games.csv, with a row for every game
    #[arg(long)]
    pub per_game: bool,
    /// Play only part I (from 1) of N; `merge` joins the parts
    #[arg(long, value_name = "I/N", value_parser = values::shard)]
    pub shard: Option<Shard>,
    /// Go on with the run in --out, or extend it to a larger --games
    #[arg(long, conflicts_with = "force")]
    pub resume: bool,
}

/// The rules of a Battleship game.
#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = "Battleship rules")]
pub struct NavalRuleFlags {
    /// The rule set: classic or hasbro [default: classic]
    #[arg(long, value_name = "NAME")]
    pub rules: Option<String>,
    /// Columns, up to 26
    #[arg(long, value_name = "N", value_parser = values::board_length)]
    width: Option<u8>,
    /// Rows, up to 26
    #[arg(long, value_name = "N", value_parser = values::board_length)]
    height: Option<u8>,
    /// The ships' lengths, such as 4,3,3,2
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = values::board_length)]
    fleet: Vec<u8>,
    /// Whether ships may touch
    #[arg(long, value_name = "true|false", value_parser = values::truth)]
    touching: Option<bool>,
    /// Whether a hit shoots again
    #[arg(long, value_name = "true|false", value_parser = values::truth)]
    extra_shot: Option<bool>,
    /// What a sinking tells of the ship
    #[arg(long, value_name = "cells|length", value_parser = values::sunk)]
    sunk: Option<Sunk>,
}

#[derive(Args, Default, PartialEq)]
pub struct UnitFlags {
    /// A folder or a zip of .mtf files to look names up in, ahead of the built-in mechs
    #[arg(long, value_name = "PATH")]
    pub units: Vec<String>,
}

/// The field of a BattleTech game.
#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = "BattleTech")]
pub struct FieldFlags {
    /// A built-in map, a .board file or random[:woods=0.2...]. Commas join sheets from west to
    /// east, and a further --map adds a row to the south [default: open]
    #[arg(long, value_name = "MAP")]
    map: Vec<String>,
    /// Play terrain that is not modelled as the nearest that is
    #[arg(long)]
    approximate: bool,
    /// When a mech is lost [default: destroyed]
    #[arg(long, value_name = "destroyed|crippled", value_parser = values::victory)]
    victory: Option<Victory>,
    /// The turn after which a game is a draw [default: 40]
    #[arg(long, value_name = "N", value_parser = values::max_turns)]
    max_turns: Option<u16>,
    #[command(flatten)]
    units: UnitFlags,
}

#[derive(Args)]
#[command(next_help_heading = "Narrowing a folder of units")]
pub struct FilterFlags {
    /// Only these weights, such as 50..75
    #[arg(long, value_name = "RANGE", value_parser = values::bounds)]
    tons: Option<RangeInclusive<u32>>,
    /// Only these Battle Values, such as 1000..1500
    #[arg(long, value_name = "RANGE", value_parser = values::bounds)]
    bv: Option<RangeInclusive<u32>>,
    /// Only these years of introduction, such as ..3025
    #[arg(long, value_name = "RANGE", value_parser = values::bounds)]
    year: Option<RangeInclusive<u32>>,
    /// Only this tech base
    #[arg(long, value_name = "inner-sphere|clan|mixed", value_parser = values::tech_base)]
    tech: Option<TechBase>,
}

impl PlayFlags {
    /// The threads that play, which Ctrl-C stops from now on.
    pub fn pool(&self) -> Result<Pool, Problem> {
        Pool::new(self.threads, signals::interruption())
    }

    pub fn apply(&self, draft: &mut Draft) {
        draft.games = self.games.or(draft.games);
        draft.seed = self.seed.unwrap_or(draft.seed);
        draft.against = self
            .against
            .as_ref()
            .map(Given::typed)
            .or(draft.against.take());
    }
}

impl BatchFlags {
    pub fn apply(&self, draft: &mut Draft) {
        self.play.apply(draft);
        if !self.sweep.is_empty() {
            draft.sweeps = self.sweep.iter().cloned().map(Given::typed).collect();
        }
        draft.precision = self.precision.or(draft.precision);
        draft.per_game |= self.per_game;
        draft.shard = self.shard;
    }
}

impl NavalRuleFlags {
    pub fn apply(&self, draft: &mut NavalDraft) -> Result<(), Problem> {
        if *self == NavalRuleFlags::default() {
            return Ok(());
        }
        let base = match (&self.rules, draft.rules.take()) {
            (None, Some(given)) => given.value,
            (name, _) => Settings::preset(name.as_deref().unwrap_or(NavalDraft::DEFAULT_RULES))?,
        };
        draft.rules = Some(Given::typed(Settings {
            width: self.width.unwrap_or(base.width),
            height: self.height.unwrap_or(base.height),
            touching: self.touching.unwrap_or(base.touching),
            extra_shot: self.extra_shot.unwrap_or(base.extra_shot),
            sunk: self.sunk.unwrap_or(base.sunk),
            fleet: if self.fleet.is_empty() {
                base.fleet
            } else {
                self.fleet.clone()
            },
        }));
        Ok(())
    }

    /// A draft with these rules and nothing else.
    pub fn draft(&self) -> Result<NavalDraft, Problem> {
        let mut draft = NavalDraft::default();
        self.apply(&mut draft)?;
        Ok(draft)
    }

    /// Whether anything but the rule set's name was given.
    pub fn has_settings(&self) -> bool {
        *self
            != NavalRuleFlags {
                rules: self.rules.clone(),
                ..NavalRuleFlags::default()
            }
    }
}

impl UnitFlags {
    fn paths(&self) -> Vec<Given> {
        self.units.iter().map(Given::typed).collect()
    }

    pub fn library(&self) -> Result<Library, Problem> {
        Library::new(&self.paths())
    }

    /// A Battleship scenario has no use for them, and comes to no harm.
    pub fn apply(&self, draft: &mut Draft) {
        if let GameDraft::Mech(mech) = &mut draft.game {
            mech.unit_paths.extend(self.paths());
        }
    }
}

impl FieldFlags {
    /// Applies these flags, and the name of a rule set of either game.
    pub fn apply(&self, rules: Option<&str>, draft: &mut Draft) -> Result<(), Problem> {
        self.units.apply(draft);
        let mech = match &mut draft.game {
            GameDraft::Mech(mech) => mech,
            GameDraft::Naval(_) if *self != FieldFlags::default() => {
                return Err(Problem::new(
                    "this is a Battleship scenario: the BattleTech flags do not apply",
                ));
            }
            GameDraft::Naval(naval) => {
                let rules = rules.map(str::to_owned);
                return NavalRuleFlags {
                    rules,
                    ..NavalRuleFlags::default()
                }
                .apply(naval);
            }
        };
        let row = |text: &String| {
            let whole = Given::typed(text);
            let is_one_file = whole.path().is_file();
            if is_one_file {
                vec![whole]
            } else {
                text.split(',').map(Given::typed).collect()
            }
        };
        if !self.map.is_empty() {
            mech.map = self.map.iter().map(row).collect();
        }
        mech.rules = rules.map(values::rule_set).transpose()?.or(mech.rules);
        mech.approximate |= self.approximate;
        mech.victory = self.victory.or(mech.victory);
        mech.max_turns = self.max_turns.or(mech.max_turns);
        Ok(())
    }
}

impl FilterFlags {
    pub fn filter(self) -> Filter {
        Filter {
            tons: self.tons,
            battle_value: self.bv,
            year: self.year,
            tech: self.tech,
        }
    }
}
