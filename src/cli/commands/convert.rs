//! `convert`: a MegaMek scenario as one of ours.

use std::path::PathBuf;

use clap::Args;

use crate::cli::Failure;
use crate::cli::flags::UnitFlags;
use crate::cli::ui::console;
use crate::games;
use crate::games::mech::scenario::mms::{self, Options};

/// Print a version 1 MegaMek scenario (.mms) as a scenario file
#[derive(Args)]
#[command(
    after_help = "Example:\n  cannonade convert FirstRun.mms --units unit_files.zip > first-run.toml"
)]
pub struct Convert {
    /// The .mms file
    file: PathBuf,
    /// Where its boards are [default: the nearest folder `boards` above the file]
    #[arg(long, value_name = "DIR")]
    boards: Option<PathBuf>,
    /// Play deployment zones and terrain that are not modelled as the nearest that are
    #[arg(long)]
    approximate: bool,
    #[command(flatten)]
    units: UnitFlags,
}

impl Convert {
    pub fn run(self) -> Result<(), Failure> {
        let options = Options {
            boards: self.boards,
            unit_paths: self.units.units.iter().map(PathBuf::from).collect(),
            approximate: self.approximate,
        };
        let source = mms::convert(&self.file, &options)?;
        source.draft(&games::syntaxes())?.faults.check()?;
        source.warnings.iter().for_each(console::warn);
        console::print(&source.text)
    }
}
