//! What `run`, `naval` and `mech` have in common: check, claim a folder, play, save and report.

use std::path::Path;
use std::time::{Duration, Instant};

use super::flags::{BatchFlags, PlayFlags};
use super::progress::Progress;
use super::{Context, Failure, Status, console, report};
use crate::arena::plan::Plan;
use crate::arena::tally::Tally;
use crate::arena::{Ending, Findings, Lineup, Run, Watcher};
use crate::problem::Problem;
use crate::report::store::{self, Snapshot};
use crate::report::text::{counted, path_argument, thousands};
use crate::report::{Folder, Row, SKIPPED, Table, write_row};
use crate::scenario::{Draft, Resolver, RunSeed, Skipped};

const DEFAULT_PARENT: &str = "results";
const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(3);
const MOST_SKIPPED_SHOWN: usize = 12;

/// A plan, and what of it the user left open.
pub struct Job {
    pub name: String,
    pub plan: Plan,
    pub skipped: Vec<Skipped>,
    /// A resumed run keeps its own number of games, or its own seed.
    pub games_are_open: bool,
    pub seed_is_open: bool,
}

pub fn play_draft(mut draft: Draft, flags: &BatchFlags, context: &Context) -> Result<(), Failure> {
    flags.apply(&mut draft);
    if draft.seed == RunSeed::Random && draft.shard.is_some() {
        return Err(Problem::new("shards must share one seed, so it cannot be `random`").into());
    }
    let mut resolver = Resolver::new(&context.guests);
    let plan = resolver.plan(&draft)?;
    let lineup = Lineup::new(&plan, &context.guests).map_err(|it| draft.place.blame(it))?;
    warn_of(&resolver);
    let job = Job {
        plan,
        skipped: resolver.skipped,
        games_are_open: draft.games.is_none(),
        seed_is_open: draft.seed == RunSeed::Random,
        name: draft.name,
    };
    play(job, lineup, flags, context)
}

pub fn warn_of(resolver: &Resolver) {
    resolver.warnings.iter().for_each(console::warn);
    for skipped in resolver.skipped.iter().take(MOST_SKIPPED_SHOWN) {
        console::warn(format_args!("skipped {}", skipped.problem));
    }
    if let Some(more @ 1..) = resolver.skipped.len().checked_sub(MOST_SKIPPED_SHOWN) {
        console::warn(format_args!("skipped {more} more: see skipped.csv"));
    }
}

pub fn play(
    job: Job,
    lineup: Lineup,
    flags: &BatchFlags,
    context: &Context,
) -> Result<(), Failure> {
    let pool = flags.play.pool()?;
    let (mut folder, mut run) = match (&flags.play.out, flags.resume) {
        (None, true) => {
            return Err(Problem::new("`--resume` needs `--out DIR`, the run to go on with").into());
        }
        (Some(out), true) if out.join(store::FILE).exists() => resume(out, &job)?,
        _ => (
            new_folder(&flags.play, &job.name, context)?,
            Run::new(job.plan),
        ),
    };
    // `run.json` comes first, so that a run killed at any later moment can be resumed.
    folder.checkpoint((&run).into())?;
    if run.plan.per_game {
        folder.open_rows(run.plan.kind())?;
    }
    if !job.skipped.is_empty() {
        folder.write_table(Table::never_empty(
            SKIPPED,
            job.skipped.iter().map(skipped_row),
        ))?;
    }
    let (plan, played_before, start) = (&run.plan, run.games_played(), Instant::now());
    let games = plan.games_left(&run.tallies);
    let announcement = announcement(plan, games, played_before, pool.threads());
    let mut keeper = Keeper {
        progress: Progress::start(&flags.play, games, &announcement),
        seconds_before: folder.notes.seconds,
        folder: &mut folder,
        plan,
        start,
        next_checkpoint: start + CHECKPOINT_INTERVAL,
    };
    let row_writer = plan.per_game.then_some(write_row as _);
    let ending = plan.play(&mut run.tallies, lineup, &pool, row_writer, &mut keeper);
    keeper.note_time();
    drop(keeper);
    let sitting = report::Sitting {
        games: run.games_played() - played_before,
        time: start.elapsed(),
    };
    let finished = ending.and_then(|_| report::finish(&run, &mut folder, Some(sitting), context));
    if finished.is_err() || !run.is_complete() {
        let folder = path_argument(folder.path());
        console::note(format_args!(
            "To go on: {} run {folder} --resume",
            context.program()
        ));
    }
    console::print(&finished.map_err(Failure::Running)?)?;
    end(if run.is_complete() {
        Ending::Finished
    } else {
        Ending::Interrupted
    })
}

pub fn end(ending: Ending) -> Result<(), Failure> {
    match ending {
        Ending::Finished => Ok(()),
        Ending::Interrupted => Err(Failure::Reported(Status::Interrupted)),
    }
}

/// The folder of a new run, cleared of earlier results if the user said so.
pub fn new_folder(flags: &PlayFlags, name: &str, context: &Context) -> Result<Folder, Problem> {
    let mut folder = match &flags.out {
        Some(out) => Folder::claim(out)?,
        None => Folder::claim_new(Path::new(DEFAULT_PARENT), name)?,
    };
    folder.make_way(flags.force)?;
    folder.notes.command = context.command[1..].to_vec();
    Ok(folder)
}

fn resume(out: &Path, job: &Job) -> Result<(Folder, Run), Problem> {
    let mut folder = Folder::claim(out)?;
    let store::Stored {
        run,
        notes,
        same_rules,
        ..
    } = store::read(out)?;
    let stored_games = run.plan.games;
    let mut plan = job.plan.clone();
    if job.games_are_open {
        plan.games = stored_games;
    }
    if job.seed_is_open {
        plan.seed = run.plan.seed;
    }
    let most_played = run
        .tallies
        .iter()
        .map(|tally| tally.games)
        .max()
        .unwrap_or(0);
    // A shard's range of games depends on their number, so only a whole run can change it.
    let games = if plan.shard.is_some() {
        stored_games
    } else {
        plan.games
    };
    let fault = if run.findings != Findings::default() {
        "it holds a comparison or a tuning, which cannot be resumed".to_owned()
    } else if let Some(difference) = plan.difference(&Plan { games, ..run.plan }) {
        format!("the {difference} differs from the stored run's")
    } else if plan.games < most_played {
        format!(
            "it has already played {} of a matchup",
            counted(most_played, "game")
        )
    } else if !same_rules {
        "its games were played under another version of the rules".to_owned()
    } else {
        folder.notes = notes;
        if plan.games != stored_games {
            // The command that began the run no longer gives it.
            folder.notes.command.clear();
        }
        return Ok((folder, Run { plan, ..run }));
    };
    Err(Problem::new(format!(
        "cannot resume `{}`: {fault}",
        out.display()
    )))
}

fn announcement(plan: &Plan, games: u64, played_before: u64, threads: usize) -> String {
    let at_most = if plan.precision.is_some() {
        "up to "
    } else {
        ""
    };
    let matchups = counted(plan.pairings().len() as u64, "matchup");
    let threads = counted(threads as u64, "thread");
    let after = match played_before {
        0 => String::new(),
        saved => format!(", after the {} that were saved", thousands(saved)),
    };
    format!(
        "Playing {at_most}{} in {matchups} on {threads}{after}",
        counted(games, "game")
    )
}

fn skipped_row(Skipped { file, problem }: &Skipped) -> Row {
    Row::default()
        .name("file", file)
        .literal("status", problem.status())
        .count("line", problem.line.map(|line| line as u64))
        .name("message", &problem.message)
}

/// Shows progress, appends rows, and saves the run every few seconds.
struct Keeper<'a> {
    progress: Progress,
    folder: &'a mut Folder,
    plan: &'a Plan,
    start: Instant,
    seconds_before: f64,
    next_checkpoint: Instant,
}

impl Keeper<'_> {
    fn note_time(&mut self) {
        self.folder.notes.seconds = self.seconds_before + self.start.elapsed().as_secs_f64();
    }
}

impl Watcher for Keeper<'_> {
    fn advanced(&mut self, games: u64, rows: &[u8], tallies: &[Tally]) -> Result<(), Problem> {
        self.progress.advanced(games, rows, tallies)?;
        self.folder.append_rows(rows)?;
        let now = Instant::now();
        if now >= self.next_checkpoint {
            self.note_time();
            let findings = &Findings::default();
            self.folder.checkpoint(Snapshot {
                plan: self.plan,
                tallies,
                findings,
            })?;
            // A huge round robin is slow to save; saving never takes over a twentieth of the time.
            self.next_checkpoint = now + CHECKPOINT_INTERVAL.max(20 * now.elapsed());
        }
        Ok(())
    }
}
