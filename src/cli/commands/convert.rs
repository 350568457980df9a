//! `convert`: a MegaMek scenario as one of ours.

use std::path::PathBuf;

use clap::Args;

use crate::arena::plan::Lineup;
use crate::cli::flags::UnitFlags;
use crate::cli::ui::console;
use crate::cli::{Context, Failure};
use crate::games;
use crate::games::mech::scenario::mms::{self, Options};
use crate::scenario::{Given, files};

/// Print a MegaMek scenario (.mms) as a scenario file
#[derive(Args)]
#[command(
    after_help = "Example:\n  cannonade convert FirstRun.mms --units unit_files.zip > first-run.toml"
)]
pub struct Convert {
    /// The .mms file
    file: PathBuf,
    /// Where its boards are [default: beside the file, or the nearest folder `boards` above it]
    #[arg(long, value_name = "DIR")]
    boards: Option<PathBuf>,
    /// Play terrain that is not modelled as the nearest that is, and units that are played in part
    #[arg(long)]
    approximate: bool,
    /// Play a side without the units that cannot be played
    #[arg(long)]
    skip_unsupported: bool,
    #[command(flatten)]
    units: UnitFlags,
}

impl Convert {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        let options = Options {
            boards: self.boards,
            unit_paths: self.units.units.iter().map(PathBuf::from).collect(),
            approximate: self.approximate,
            skip_unsupported: self.skip_unsupported,
        };
        let path = Given::typed(self.file.to_string_lossy()).path();
        let source = mms::convert(&path, &files::read_text(&path)?, &options)?;
        // The result is resolved as `run` resolves it, so that what is printed can be played.
        let draft = source.draft(&games::syntaxes())?;
        let (plan, remarks) = draft.resolve(&context.external)?;
        Lineup::new(&plan, &context.external).map_err(|it| draft.place.blame(it))?;
        source
            .warnings
            .iter()
            .chain(&remarks.warnings)
            .for_each(console::warn);
        console::print(&source.text)
    }
}
