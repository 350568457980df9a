//! What all studies have in common: check, claim a folder, conduct, save and report.

use super::closing::Closing;
use super::folders;
use crate::arena::{Ending, Lineup};
use crate::base::problem::Problem;
use crate::base::text::{counted, path_argument};
use crate::cli::flags::PlayFlags;
use crate::cli::ui::console;
use crate::cli::ui::progress::Progress;
use crate::cli::{Context, Failure, Status};
use crate::games;
use crate::report::Results;
use crate::scenario::{Draft, Remarks, Resolved, RunSeed, most_telling};
use crate::store::run_json::Stored;
use crate::store::{Checkpointer, Folder, OutputFile, resume_study};
use crate::study::{Journal, Study};

/// One study's command, from its flags to its results.
pub struct StudyJob<'a> {
    name: &'static str,
    flags: &'a PlayFlags,
    context: &'a Context,
    resumed: Option<(Folder, Stored)>,
}

/// A study that is ready to be conducted, and the draft that it came from.
pub struct Prepared<S> {
    pub study: S,
    pub draft: Draft,
    pub remarks: Remarks,
}

impl<'a> StudyJob<'a> {
    pub fn new(
        name: &'static str,
        flags: &'a PlayFlags,
        context: &'a Context,
    ) -> Result<StudyJob<'a>, Problem> {
        flags.check_table_format()?;
        Ok(StudyJob {
            name,
            flags,
            context,
            resumed: flags.resumed()?,
        })
    }

    /// The number of games that the user gave, now or when the study began.
    pub fn games(&self) -> Option<u64> {
        let stored = self
            .resumed
            .as_ref()
            .and_then(|(_, stored)| stored.journal.as_ref());
        self.flags.games.or(stored.map(|journal| journal.games))
    }

    /// Builds the study from the first of `drafts` for which that works, and checks it.
    pub fn prepare<S: Study>(
        &self,
        drafts: Vec<Draft>,
        mut build: impl FnMut(&mut Resolved) -> Result<S, Problem>,
    ) -> Result<Prepared<S>, Problem> {
        let mut problems = Vec::new();
        for draft in drafts {
            match self.try_draft(&draft, &mut build) {
                Ok((study, mut remarks)) => {
                    self.context.bots.check_roles(study.opening())?;
                    Lineup::new(study.opening(), &self.context.external)?;
                    remarks.warnings.extend(unused_keys(&draft));
                    return Ok(Prepared {
                        study,
                        draft,
                        remarks,
                    });
                }
                Err(problem) => problems.push(problem),
            }
        }
        Err(most_telling(problems))
    }

    fn try_draft<S>(
        &self,
        draft: &Draft,
        build: impl FnOnce(&mut Resolved) -> Result<S, Problem>,
    ) -> Result<(S, Remarks), Problem> {
        let mut resolved = draft.resolve_players(&self.context.external)?;
        (resolved.plan.precision, resolved.plan.per_game) = (None, false);
        if let (RunSeed::Random, Some((_, stored))) = (draft.seed, &self.resumed) {
            resolved.plan.seed = stored.run.plan.seed;
        }
        Ok((build(&mut resolved)?, resolved.resolver.remarks()))
    }

    /// Conducts the study and reports it. `files` are those that it adds to a run's, its main
    /// table first, and `write_more` writes any that are not tables.
    pub fn conduct<S: Study>(
        self,
        Prepared { study, remarks, .. }: &Prepared<S>,
        files: &[OutputFile],
        write_more: impl FnOnce(&Results, &mut Folder) -> Result<(), Problem>,
    ) -> Result<Results, Failure> {
        let StudyJob {
            name,
            flags,
            context,
            resumed,
        } = self;
        let (pool, footprint) = (
            flags.pool()?,
            folders::footprint(study.opening(), remarks, files),
        );
        let (mut folder, mut journal) = match resumed {
            Some((mut folder, stored)) => {
                let (journal, notes) = resume_study(folder.path(), stored, study)?;
                folders::take_over(&mut folder, notes, &footprint, context)?;
                (folder, journal)
            }
            None => (
                folders::new_folder(flags, name, &footprint, context)?,
                Journal::new(study),
            ),
        };
        folders::warn_of(remarks);

        let announcement = format!(
            "{}, on {}",
            study.announcement(),
            counted(pool.threads() as u64, "thread")
        );
        let progress = Progress::start(flags.quiet, study.max_games(), &announcement);
        let mut advance = |games| progress.advance(games);
        let conducted = Checkpointer::new(&mut folder, study.opening(), &mut advance).conduct(
            study,
            &mut journal,
            &pool,
            &context.external,
        );
        drop(progress);
        let ended = conducted
            .map_err(Failure::Running)
            .and_then(|(run, findings, throughput)| {
                let mut results = games::results(run, findings);
                context.bots.retire(&mut results, &mut folder);
                write_more(&results, &mut folder)
                    .and_then(|()| folders::write_skipped(&mut folder, remarks))
                    .and_then(|()| results.write(&mut folder, Some(&journal)))
                    .map_err(Failure::Running)?;
                let closing = Closing {
                    results: &results,
                    folder: &folder,
                    throughput: Some(throughput),
                    command: None,
                };
                closing.print(flags, files[0], context)?;
                match throughput.ending {
                    Ending::Finished => Ok(results),
                    Ending::Interrupted => Err(Failure::Reported(Status::Interrupted)),
                }
            });
        if ended.is_err() && folder.is_in_place() {
            let command = context.call.without(&["out", "force", "resume"]);
            console::note(format_args!(
                "To go on: {command} --out {} --resume",
                path_argument(folder.path())
            ));
        }
        ended
    }
}

/// A study decides for itself what to play, and for how long.
fn unused_keys(draft: &Draft) -> impl Iterator<Item = String> {
    let keys = [
        ("games", draft.games.is_some()),
        ("opponents", draft.opponents.is_some()),
        ("sweep", !draft.sweeps.is_empty()),
        ("precision", draft.precision.is_some()),
        ("per_game", draft.per_game),
        ("series", draft.series.is_some()),
        ("fresh_seeds", draft.fresh_seeds.is_some()),
    ];
    let unused = keys.into_iter().filter(|(_, is_set)| *is_set);
    unused.map(|(key, _)| format!("the scenario's `{key}` does not apply to this command"))
}
