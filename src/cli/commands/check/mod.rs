//! `check`: whether files load, and what they hold.

mod contents;

use std::fmt::Write;
use std::path::Path;

use clap::Args;

use self::contents::{Contents, ENDINGS, Flag, Reader, Verdict};
use crate::base::problem::Problem;
use crate::base::text::{counted, one_line, thousands};
use crate::cli::flags::bots::BotFlags;
use crate::cli::flags::{NavalRuleFlags, UnitFlags};
use crate::cli::ui::console;
use crate::cli::{Context, Failure, Status};
use crate::games::mech::scenario::mech_values;
use crate::mech::{Skill, foreign_by_name};
use crate::report::csv::{Row, Table};
use crate::scenario::search::{FoundFile, find_files};
use crate::scenario::{Given, files};
use crate::store::run_json;

/// Say whether scenarios, units, maps, forces and layouts load, and what they hold
#[derive(Args)]
#[command(after_help = "\
The exit status is 2 if any file does not load.

Examples:
  cannonade check duel.toml \"Atlas AS7-D.mtf\" valley.board
  cannonade check unit_files.zip --csv > units.csv")]
pub struct Check {
    /// Files, folders or zips of them, results folders, or names of units
    #[arg(value_name = "FILE", required = true)]
    files: Vec<String>,
    /// Print CSV: file, status, name, tons, bv, message
    #[arg(long)]
    csv: bool,
    /// The gunnery/piloting for the Battle Values of units and forces [default: 4/5, or a force's own]
    #[arg(long, value_name = "G/P", value_parser = mech_values::skill)]
    skill: Option<Skill>,
    /// Accept terrain that is not modelled and units that are played in part, and say how
    #[arg(long)]
    approximate: bool,
    /// Accept a force without the units that cannot be played, and say which
    #[arg(long)]
    skip_unsupported: bool,
    #[command(flatten)]
    units: UnitFlags,
    #[command(flatten)]
    rules: NavalRuleFlags,
    #[command(flatten)]
    pub bots: BotFlags,
}

impl Check {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        let reader = Reader::new(&self, context)?;
        let mut verdicts: Vec<Verdict> = Vec::new();
        for word in &self.files {
            let path = Given::typed(word).path();
            let is_collection = path.is_dir() && !path.join(run_json::FILE).exists()
                || files::has_extension(&path, "zip");
            match is_collection.then(|| collection(&path)) {
                None => verdicts.push(reader.word(word)),
                Some(Ok(found)) => verdicts.extend(found.iter().map(|file| reader.file(file))),
                Some(Err(problem)) => verdicts.push(Verdict {
                    file: word.clone(),
                    name: String::new(),
                    contents: Err(problem),
                }),
            }
        }
        let all_load = verdicts.iter().all(|it| it.contents.is_ok());
        if all_load {
            refuse_unused_flags(&reader, context)?;
        }
        if self.csv {
            console::stream(|out| Table::never_empty(verdicts.iter().map(row)).write_csv(out))?;
        } else {
            console::print(&listing(&verdicts))?;
        }
        all_load
            .then_some(())
            .ok_or(Failure::Reported(Status::BadInput))
    }
}

fn refuse_unused_flags(reader: &Reader, context: &Context) -> Result<(), Problem> {
    let call = &context.call;
    let refusals = [
        (
            Flag::Skill,
            call.refuse_named(&["skill"], "no unit or force is checked"),
        ),
        (
            Flag::Approximate,
            call.refuse_named(
                &["approximate"],
                "no unit, board or BattleTech scenario is checked",
            ),
        ),
        (
            Flag::SkipUnsupported,
            call.refuse_named(
                &["skip_unsupported"],
                "no force or BattleTech scenario is checked",
            ),
        ),
        (
            Flag::Units,
            call.refuse::<UnitFlags>("no unit, force or BattleTech scenario is checked"),
        ),
        (
            Flag::NavalRules,
            call.refuse::<NavalRuleFlags>("no Battleship layouts or scenario is checked"),
        ),
        (
            Flag::Bots,
            call.refuse::<BotFlags>("no Battleship scenario is checked"),
        ),
    ];
    let unused = refusals
        .into_iter()
        .filter(|(flag, _)| !reader.has_used(*flag));
    Problem::all(unused.filter_map(|(_, refusal)| refusal.err()))
}

/// The files of a folder or a zip. Those of other programs are listed only if it holds nothing else.
fn collection(root: &Path) -> Result<Vec<FoundFile>, Problem> {
    let found = find_files(root, |path| {
        ENDINGS
            .iter()
            .any(|ending| files::has_extension(path, ending))
            || foreign_by_name(&path.to_string_lossy()).is_some()
    })?;
    let (foreign, own): (Vec<_>, Vec<_>) =
        (found.into_iter()).partition(|it| foreign_by_name(&it.path).is_some());
    match (&own[..], &foreign[..]) {
        ([], []) => Err(Problem::new(format!(
            "`{}` holds no unit files, boards, forces or scenarios",
            root.display()
        ))),
        ([], _) => Ok(foreign),
        (_, []) => Ok(own),
        (_, [first, ..]) => {
            let count = counted(foreign.len() as u64, "file");
            console::warn(format_args!(
                "passed over {count} in formats that cannot be read, such as {}",
                first.path
            ));
            Ok(own)
        }
    }
}

fn row(verdict: &Verdict) -> Row {
    let nothing = Contents::default();
    let (status, found, message) = match &verdict.contents {
        Ok(found) => ("ok", found, found.description.clone()),
        Err(problem) => {
            let faults: Vec<String> = problem.each().map(|it| it.to_string()).collect();
            (problem.status(), &nothing, faults.join("; "))
        }
    };
    Row::default()
        .name("file", &verdict.file)
        .literal("status", status)
        .name("name", &verdict.name)
        .count("tons", found.tons)
        .count("bv", found.battle_value)
        .name("message", &message)
}

fn listing(verdicts: &[Verdict]) -> String {
    let mut text = String::new();
    for Verdict {
        file,
        name,
        contents,
    } in verdicts
    {
        let lines = match contents {
            Ok(Contents {
                tons: Some(tons),
                battle_value: Some(value),
                description,
                ..
            }) => {
                let value = thousands(*value);
                vec![format!(
                    "ok: {file}: {name}, {tons} tons, BV {value}: {description}"
                )]
            }
            Ok(contents) => vec![format!("ok: {file}: {}", contents.description)],
            Err(problem) => {
                let line = |fault: Problem| match fault.file.as_ref() == Some(file) {
                    true => format!("{}: {fault}", fault.status()),
                    false => format!("{}: {file}: {fault}", fault.status()),
                };
                problem.each().map(line).collect()
            }
        };
        text.extend(lines.iter().map(|line| one_line(line) + "\n"));
    }
    if verdicts.len() > 1 {
        let loaded = verdicts.iter().filter(|it| it.contents.is_ok()).count();
        let _ = writeln!(text, "{loaded} of {} load.", verdicts.len());
    }
    text
}
