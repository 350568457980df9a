//! `report`: a stored run, shown again.

use std::path::PathBuf;

use clap::Args;

use crate::base::text::one_line;
use crate::cli::jobs::Closing;
use crate::cli::ui::console;
use crate::cli::{Context, Failure};
use crate::games;
use crate::report::REPORT;
use crate::report::text::terminal;
use crate::store::{Folder, Footprint, run_json};

/// Show a results folder's table again, and write its report.html again
#[derive(Args)]
#[command(after_help = "Example:\n  cannonade report results/naval-1")]
pub struct Report {
    /// A results folder
    dir: PathBuf,
}

impl Report {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        let stored = run_json::read(&self.dir, games::decode_setting)?;
        let mut results = games::results(stored.run, stored.findings);
        // An earlier release may have met a precision by a narrower interval than today's.
        results.complete |= stored.complete;
        let mut folder = Folder::claim(run_json::folder_of(&self.dir))?;
        results.bots.clone_from(&stored.notes.bot_records);
        folder.notes = stored.notes;
        Footprint {
            known: Vec::new(),
            outputs: vec![REPORT],
            inputs: Vec::new(),
        }
        .check(folder.path())?;
        results
            .write_report(&mut folder)
            .map_err(Failure::Running)?;
        let closing = Closing {
            results: &results,
            folder: &folder,
            throughput: None,
            command: None,
        };
        console::print(&format!(
            "{}\nReport:  {}\n{}",
            terminal::summary(&results),
            one_line(&folder.path().join(REPORT.name).to_string_lossy()),
            closing.replay_lines(context)
        ))
    }
}
