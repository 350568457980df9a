//! What a command prints once its results folder is written.

use std::fmt::Write;
use std::io;

use crate::base::text::{arguments, counted, one_line, path_argument, thousands};
use crate::cli::flags::{Format, PlayFlags};
use crate::cli::ui::console;
use crate::cli::{Context, Failure};
use crate::report::csv::tables;
use crate::report::csv::{SUMMARY, write_json, written_table};
use crate::report::text::figures::duration;
use crate::report::text::terminal;
use crate::report::{REPORT, Results, SKIPPED, Table};
use crate::store::{Folder, GAMES_CSV, OutputFile, Throughput};

pub struct Closing<'a> {
    pub results: &'a Results,
    pub folder: &'a Folder,
    /// `None` if this process played no games.
    pub throughput: Option<Throughput>,
    /// The command that gives these matchups without the folder, if there is one.
    pub command: Option<String>,
}

impl Closing<'_> {
    /// Prints the results in the user's format. `main` is the table that `--format csv` gives.
    pub fn print(
        &self,
        flags: &PlayFlags,
        main: OutputFile,
        context: &Context,
    ) -> Result<(), Failure> {
        match flags.format {
            Format::Csv => console::stream(|out| {
                let table = tables(self.results)
                    .into_iter()
                    .find(|(file, _)| *file == main);
                table.map_or(Ok(()), |(_, table)| table.write_csv(out))
            })?,
            Format::Json => console::stream(|out| {
                write_json(
                    self.all_tables()?
                        .into_iter()
                        .map(|(file, table)| (file.name, table)),
                    out,
                )
            })?,
            Format::Text | Format::Jsonl | Format::Html => {
                return console::print(&self.text(context));
            }
        }
        if !flags.quiet {
            self.text(context).lines().for_each(console::note);
        }
        Ok(())
    }

    fn all_tables(&self) -> io::Result<Vec<(OutputFile, Table<'_>)>> {
        let mut all = tables(self.results);
        for file in [SKIPPED, GAMES_CSV] {
            if self.folder.written().contains(&file.name) {
                all.push((file, written_table(&self.folder.path().join(file.name))?));
            }
        }
        Ok(all)
    }

    pub fn text(&self, context: &Context) -> String {
        let mut text = terminal::summary(self.results) + "\n";
        if let Some(Throughput { games, time, .. }) = self.throughput {
            let seconds = time.as_secs_f64();
            let rate = thousands((games as f64 / seconds) as u64);
            let _ = writeln!(
                text,
                "Played:  {} in {} ({rate} a second)",
                counted(games, "game"),
                duration(seconds)
            );
        }
        let mut files = self.folder.written().to_vec();
        files.sort_by_key(|&name| (name != REPORT.name, name != SUMMARY.name));
        let _ = writeln!(
            text,
            "Results: {} ({})",
            one_line(&self.folder.path().to_string_lossy()),
            files.join(", ")
        );
        text + &self.replay_lines(context)
    }

    /// Commands that replay a game worth seeing: for a comparison, one where A and B differ most.
    pub fn replay_lines(&self, context: &Context) -> String {
        let run = self.results;
        let command = |matchup, game| self.replay_command(matchup, game, context);
        let widest = run.games_that_differ_most();
        if let Some(&game) = widest.first() {
            let seeds: Vec<String> = widest
                .iter()
                .map(|&game| run.plan.seed.of_game(game).to_string())
                .collect();
            let [a, b] = run.first_matchups_compared().map(|it| command(it, game));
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

    fn replay_command(&self, matchup: usize, game: u64, context: &Context) -> String {
        let plan = &self.results.plan;
        let seed = plan.seed_of(plan.pairings()[matchup - 1]).of_game(game);
        // A forfeited game replays from its stored moves, without the bot that may fail again.
        let is_stored = self.results.tallies[matchup - 1]
            .forfeited
            .of_game(game)
            .is_some();
        if let Some(command) = self.command.as_ref().filter(|_| !is_stored) {
            return format!("{command} --matchup {matchup} --replay {seed}\n");
        }
        let (program, folder) = (context.call.program(), path_argument(self.folder.path()));
        let known_bots = [&context.bots.flags, &self.folder.notes.bot_flags]
            .into_iter()
            .find(|it| !it.is_empty());
        let bots = known_bots
            .filter(|_| !is_stored)
            .map(|it| arguments(it))
            .unwrap_or_default();
        format!("{program} replay {folder} --matchup {matchup} --seed {seed}{bots}\n")
    }
}
