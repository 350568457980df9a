//! Everything that reports are made from, and the files that they go to.

use std::collections::BTreeMap;
use std::ops::Deref;

use super::csv::{
    BOTS, COMPARISON, FORFEITS, HISTOGRAM, LADDER, RATINGS, ROBUSTNESS, SKIPPED, SUMMARY, TRIALS,
    tables,
};
use super::html;
use super::names::{display_names, side_names};
use super::presentation::Presentation;
use crate::arena::plan::{Plan, Player, Schedule};
use crate::arena::tally::BotRecord;
use crate::arena::{Run, Standing};
use crate::base::game::BySide;
use crate::base::problem::Problem;
use crate::scenario::TUNED_HEADING;
use crate::store::run_json::Snapshot;
use crate::store::{Folder, GAMES_CSV, OutputFile, RUN_JSON};
use crate::study::{Findings, Journal};

pub const REPORT: OutputFile = OutputFile {
    name: "report.html",
    marks: &["content=\"cannonade"],
};

/// A run, with what is worked out from it once for all reports.
pub struct Results {
    run: Run,
    pub findings: Findings,
    pub game: &'static dyn Presentation,
    /// Best first; empty unless the players are rated.
    pub standings: Vec<Standing>,
    /// Whether every game has been played.
    pub complete: bool,
    /// As the folder's notes have them.
    pub bots: BTreeMap<String, BotRecord>,
    names: Vec<String>,
}

impl Results {
    pub fn new(run: Run, findings: Findings, game: &'static dyn Presentation) -> Results {
        Results {
            standings: run.standings(),
            complete: run.is_complete() && findings.are_complete(),
            names: display_names(&run.plan, game),
            bots: BTreeMap::new(),
            run,
            findings,
            game,
        }
    }

    /// The player's name for people. CSV files use its name in the plan.
    pub fn name(&self, player: usize) -> &str {
        &self.names[player]
    }

    /// "A against B".
    pub fn title(&self, pairing: BySide<usize>) -> String {
        let BySide { a, b } = self.side_names(pairing);
        format!("{a} against {b}")
    }

    pub fn side_names(&self, pairing: BySide<usize>) -> BySide<String> {
        side_names(&self.plan, &self.names, pairing)
    }

    /// The numbers of a comparison's games in which A and B differ most. Other runs have none.
    pub fn games_that_differ_most(&self) -> Vec<u64> {
        let widest = self
            .findings
            .comparison
            .iter()
            .flat_map(|it| it.difference.widest());
        widest.map(|(game, _)| game).collect()
    }

    /// The numbers of A's first matchup and of B's, in a comparison.
    pub fn first_matchups_compared(&self) -> [usize; 2] {
        [1, self.tallies.len() / 2 + 1]
    }

    /// Writes every file of a results folder.
    pub fn write(&self, folder: &mut Folder, journal: Option<&Journal>) -> Result<(), Problem> {
        let snapshot = Snapshot {
            findings: Some(&self.findings),
            journal,
            ..Snapshot::from(&self.run)
        };
        folder.finish(snapshot, self.complete, |folder| {
            for (file, table) in tables(self) {
                folder.write(file, |out| table.write_csv(out))?;
            }
            self.write_report(folder)
        })
    }

    pub fn write_report(&self, folder: &mut Folder) -> Result<(), Problem> {
        let page = html::report(self, &folder.notes);
        folder.write(REPORT, |out| out.write_all(page.as_bytes()))
    }
}

impl Deref for Results {
    type Target = Run;

    fn deref(&self) -> &Run {
        &self.run
    }
}

/// The files that a run of `plan` may write, whatever its results.
pub fn files_of(plan: &Plan, game: &dyn Presentation) -> Vec<OutputFile> {
    let optional = [
        (GAMES_CSV, plan.per_game),
        (
            RATINGS,
            !plan.is_solo() && plan.schedule != Schedule::Pairs && plan.players.len() > 2,
        ),
        (FORFEITS, plan.players.iter().any(Player::is_external)),
        (BOTS, plan.players.iter().any(Player::is_external)),
    ];
    let optional = optional
        .into_iter()
        .filter_map(|(file, is_written)| is_written.then_some(file));
    let own = game.files(plan).iter().copied();
    [RUN_JSON, SUMMARY, HISTOGRAM, REPORT]
        .into_iter()
        .chain(optional)
        .chain(own)
        .collect()
}

/// The files that do not belong to one game, with `run.json` first.
pub const COMMON_FILES: [OutputFile; 14] = [
    RUN_JSON, SUMMARY, HISTOGRAM, RATINGS, FORFEITS, COMPARISON, TRIALS, ROBUSTNESS, SKIPPED,
    BEST_TOML, REPORT, GAMES_CSV, BOTS, LADDER,
];

pub const BEST_TOML: OutputFile = OutputFile {
    name: "best.toml",
    marks: &[TUNED_HEADING],
};
