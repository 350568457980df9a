//! `report`, and the closing words of every command that writes a results folder.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;

use super::{Context, Failure, console};
use crate::arena::Run;
use crate::base::problem::Problem;
use crate::report::text::{arguments, counted, duration, path_argument, thousands};
use crate::report::{Folder, REPORT, store, terminal};

/// Show a results folder's table again, and write its report.html again
#[derive(Args)]
#[command(after_help = "Example:\n  cannonade report results/naval-1")]
pub struct Report {
    /// A results folder
    dir: PathBuf,
}

/// The games that this process played.
pub struct Sitting {
    pub games: u64,
    pub time: Duration,
}

impl Report {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        let stored = store::read(&self.dir)?;
        let standings = stored.run.standings();
        let mut folder = Folder::claim(&self.dir)?;
        folder.notes = stored.notes;
        folder
            .write_report(&stored.run, &standings)
            .map_err(Failure::Running)?;
        let summary = terminal::summary(&stored.run, &standings);
        let report = self.dir.join(REPORT);
        console::print(&format!(
            "{summary}\nReport:  {}\n{}",
            report.display(),
            replay_hint(&stored.run, &self.dir, context)
        ))
    }
}

/// Writes the results, and gives the text for the terminal.
pub fn finish(
    run: &Run,
    folder: &mut Folder,
    sitting: Option<Sitting>,
    context: &Context,
) -> Result<String, Problem> {
    let standings = run.standings();
    folder.finish(run, &standings)?;
    let mut text = terminal::summary(run, &standings) + "\n";
    if let Some(Sitting { games, time }) = sitting {
        let seconds = time.as_secs_f64();
        let rate = thousands((games as f64 / seconds) as u64);
        let _ = writeln!(
            text,
            "Played:  {} in {} ({rate} a second)",
            counted(games, "game"),
            duration(seconds)
        );
    }
    let mut files = folder.written().to_vec();
    files.sort_by_key(|&name| (name != REPORT, name != "summary.csv"));
    let _ = writeln!(
        text,
        "Results: {} ({})",
        folder.path().display(),
        files.join(", ")
    );
    Ok(text + &replay_hint(run, folder.path(), context))
}

/// Commands that replay a game worth seeing: for a comparison, the one where A and B differ most.
fn replay_hint(run: &Run, folder: &Path, context: &Context) -> String {
    let command = |matchup: usize, game: u64| {
        let (program, folder, seed) = (
            context.program(),
            path_argument(folder),
            run.plan.seed.of_game(game),
        );
        // A forfeited game replays from its stored moves.
        let is_stored = run.tallies[matchup - 1].forfeited.of_game(game).is_some();
        let bots = if is_stored {
            String::new()
        } else {
            arguments(&context.bots.flags)
        };
        format!("{program} replay {folder} --matchup {matchup} --seed {seed}{bots}\n")
    };
    let widest = run
        .findings
        .comparison
        .iter()
        .flat_map(|it| it.difference.widest());
    let widest: Vec<u64> = widest.map(|(game, _)| game).collect();
    if let Some(&game) = widest.first() {
        let seeds: Vec<String> = widest
            .iter()
            .map(|&game| run.plan.seed.of_game(game).to_string())
            .collect();
        let (a, b) = (command(1, game), command(run.tallies.len() / 2 + 1, game));
        return format!(
            "They differ most on {}\nReplay A: {a}Replay B: {b}",
            seeds.join(" ")
        );
    }
    let forfeit = run
        .matchups()
        .find_map(|(matchup, _, it)| Some((matchup, it.forfeited.0.first()?.game)));
    let first = || {
        run.matchups()
            .find_map(|(matchup, _, it)| Some((matchup, it.notable.first?.game)))
    };
    let hint = forfeit
        .or_else(first)
        .map(|(matchup, game)| format!("Replay:  {}", command(matchup, game)));
    hint.unwrap_or_default()
}
