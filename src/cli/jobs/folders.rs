//! Getting a results folder ready, for a run or a study.

use std::collections::BTreeSet;
use std::path::Path;

use crate::arena::plan::Plan;
use crate::base::problem::Problem;
use crate::base::text::arguments;
use crate::cli::Context;
use crate::cli::flags::PlayFlags;
use crate::cli::ui::console;
use crate::games;
use crate::report::csv::skipped_table;
use crate::report::{SKIPPED, files_of};
use crate::scenario::{Remarks, files};
use crate::store::run_json::{Notes, Places};
use crate::store::{Folder, Footprint, OutputFile};

const DEFAULT_PARENT: &str = "results";
const MAX_SKIPPED_SHOWN: usize = 12;

/// What this command has read so far, and what it will write: the files of `plan` and `further`.
pub fn footprint(plan: &Plan, remarks: &Remarks, further: &[OutputFile]) -> Footprint {
    let mut outputs = files_of(plan, games::presentation(plan));
    outputs.extend(further);
    outputs.extend((!remarks.skipped.is_empty()).then_some(SKIPPED));
    Footprint {
        known: games::known_files(),
        outputs,
        inputs: files::take_files_read(),
    }
}

/// The folder of a new run, cleared of earlier results if the user said so.
pub fn new_folder(
    flags: &PlayFlags,
    name: &str,
    footprint: &Footprint,
    context: &Context,
) -> Result<Folder, Problem> {
    let mut folder = match &flags.out {
        Some(out) => Folder::claim(out)?,
        None => Folder::claim_new(Path::new(DEFAULT_PARENT), name)?,
    };
    folder.make_way(footprint, flags.force)?;
    folder.notes.command = context.call.words[1..].to_vec();
    folder.notes.bot_flags.clone_from(&context.bots.flags);
    folder.notes.bots.clone_from(&context.bots.fingerprints);
    if !context.bots.flags.is_empty() {
        folder.notes.places = Places::of(folder.path());
    }
    Ok(folder)
}

/// Goes on in a folder with the notes of the run that it holds.
pub fn take_over(
    folder: &mut Folder,
    mut notes: Notes,
    footprint: &Footprint,
    context: &Context,
) -> Result<(), Problem> {
    footprint.check(folder.path())?;
    let name = |fingerprint: &str| Some(fingerprint.rsplit_once('=')?.0.to_owned());
    let has_played = |bot: &String| notes.bots.iter().any(|it| name(it) == name(bot));
    let (known, late): (BTreeSet<_>, BTreeSet<_>) =
        (context.bots.fingerprints.iter().cloned()).partition(has_played);
    let now = Notes {
        bot_flags: context.bots.flags.clone(),
        bots: known,
        ..Notes::default()
    };
    let had_bots = !notes.bot_flags.is_empty();
    if had_bots && !notes.has_same_bots(&now) {
        console::warn(format_args!(
            "the stored games were played with{}, and a command or a program has changed since: the results mix them",
            arguments(&notes.bot_flags)
        ));
        notes.bots.extend(now.bots);
    }
    if !late.is_empty() {
        notes.bots.extend(late);
        notes.bot_flags = now.bot_flags;
        notes.places = Places::of(folder.path());
    }
    folder.notes = notes;
    Ok(())
}

pub fn warn_of(Remarks { warnings, skipped }: &Remarks) {
    warnings.iter().for_each(console::warn);
    for skipped in skipped.iter().take(MAX_SKIPPED_SHOWN) {
        console::warn(format_args!("skipped {}", skipped.problem));
    }
    if let Some(more @ 1..) = skipped.len().checked_sub(MAX_SKIPPED_SHOWN) {
        console::warn(format_args!("skipped {more} more: see skipped.csv"));
    }
}

pub fn write_skipped(folder: &mut Folder, remarks: &Remarks) -> Result<(), Problem> {
    if remarks.skipped.is_empty() {
        return Ok(());
    }
    folder.write(SKIPPED, |out| {
        skipped_table(&remarks.skipped).write_csv(out)
    })
}
