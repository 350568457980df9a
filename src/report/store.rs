//! `run.json`: the whole plan and its tallies. Every later release must open what this writes,
//! so fields are only ever added, each with a default.

use std::borrow::Cow;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::outline::Outline;
use crate::arena::plan::{Plan, Setting};
use crate::arena::tally::Tally;
use crate::arena::{Findings, Run};
use crate::base::problem::Problem;

pub const FILE: &str = "run.json";
const FORMAT_VERSION: u32 = 1;
/// Raised when a corrected rule changes what a seed means.
const NAVAL_RULES_VERSION: u32 = 1;
const MECH_RULES_VERSION: u32 = 1;
const CHECKSUM_KEY: &str = ",\n  \"checksum\": ";

/// What is stored of a run beside its plan and its results.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Notes {
    /// The arguments that started it.
    pub command: Vec<String>,
    /// Those of the arguments that brought bots. They are only ever shown, never run.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub bot_flags: Vec<String>,
    /// Over all the sittings that it took.
    pub seconds: f64,
    /// How much of `games.csv` the tallies account for.
    pub games_csv_bytes: u64,
    /// Of a finished shard's `games.csv`.
    pub games_csv_crc32: Option<u32>,
}

#[derive(Serialize, Deserialize)]
struct Document<'a> {
    program: Cow<'a, str>,
    format_version: u32,
    program_version: Cow<'a, str>,
    rules_version: u32,
    /// Every game is played and every file written.
    complete: bool,
    /// Each matchup has played its tally's number of games, starting with this one.
    first_game: u64,
    notes: Cow<'a, Notes>,
    scenario: Cow<'a, Plan>,
    findings: Cow<'a, Findings>,
    tallies: Cow<'a, [Tally]>,
}

/// Enough of any version of the file to tell whether it can be read.
#[derive(Deserialize)]
struct Label {
    format_version: u32,
    program_version: String,
}

/// A run as it was read back.
pub struct Stored {
    pub run: Run,
    pub notes: Notes,
    pub complete: bool,
    pub program_version: String,
    /// Whether its games were played by the rules as they are now.
    pub same_rules: bool,
}

/// A run as it stands, to be stored.
#[derive(Clone, Copy)]
pub struct Snapshot<'a> {
    pub plan: &'a Plan,
    pub tallies: &'a [Tally],
    pub findings: &'a Findings,
}

impl<'a> From<&'a Run> for Snapshot<'a> {
    fn from(
        Run {
            plan,
            tallies,
            findings,
        }: &'a Run,
    ) -> Snapshot<'a> {
        Snapshot {
            plan,
            tallies,
            findings,
        }
    }
}

fn rules_version(plan: &Plan) -> u32 {
    match plan.setting {
        Setting::Naval(_) => NAVAL_RULES_VERSION,
        Setting::Mech(_) => MECH_RULES_VERSION,
    }
}

pub fn write(run: Snapshot, notes: &Notes, complete: bool, out: &mut dyn Write) -> io::Result<()> {
    let document = Document {
        program: env!("CARGO_PKG_NAME").into(),
        format_version: FORMAT_VERSION,
        program_version: env!("CARGO_PKG_VERSION").into(),
        rules_version: rules_version(run.plan),
        complete,
        first_game: run.plan.game_numbers().start,
        notes: Cow::Borrowed(notes),
        scenario: Cow::Borrowed(run.plan),
        findings: Cow::Borrowed(run.findings),
        tallies: run.tallies.into(),
    };
    let mut json = Vec::new();
    document.serialize(&mut serde_json::Serializer::with_formatter(
        &mut json,
        Outline::default(),
    ))?;
    let body = json
        .strip_suffix(b"\n}")
        .expect("the outline ends an object on its own line");
    out.write_all(body)?;
    writeln!(out, "{CHECKSUM_KEY}{}\n}}", checksum(body))
}

/// Blanks do not count, so that changed line ends or indentation are no damage.
fn checksum(json: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    json.split(u8::is_ascii_whitespace)
        .for_each(|word| hasher.update(word));
    hasher.finalize()
}

fn is_intact(json: &str) -> bool {
    let check = || {
        let (body, rest) = json.rsplit_once("\"checksum\"")?;
        let stored: u32 = rest
            .trim_matches(|it: char| !it.is_ascii_digit())
            .parse()
            .ok()?;
        Some(checksum(body.trim_end().strip_suffix(',')?.as_bytes()) == stored)
    };
    check().unwrap_or(false)
}

/// The `run.json` that a path means, if it is a results folder or that file itself.
pub fn path_in(source: &Path) -> Option<PathBuf> {
    if source.is_dir() {
        return Some(source.join(FILE));
    }
    source
        .extension()
        .is_some_and(|it| it.eq_ignore_ascii_case("json"))
        .then(|| source.to_owned())
}

pub fn read(source: &Path) -> Result<Stored, Problem> {
    let path = path_in(source).unwrap_or_else(|| source.join(FILE));
    let json = fs::read_to_string(&path).map_err(|error| match error.kind() {
        io::ErrorKind::NotFound | io::ErrorKind::NotADirectory => Problem::new(format!(
            "`{}` is not a results folder: there is no `{}`",
            source.display(),
            path.display()
        )),
        _ => Problem::new(error.to_string()).in_file(path.display()),
    })?;
    parse(json.trim_start_matches('\u{feff}')).map_err(|problem| problem.in_file(path.display()))
}

pub fn parse(json: &str) -> Result<Stored, Problem> {
    let damaged = |error: serde_json::Error| {
        Problem::new(format!(
            "this is not a stored run, or it is damaged: {error}"
        ))
    };
    let label: Label = serde_json::from_str(json).map_err(damaged)?;
    if label.format_version > FORMAT_VERSION {
        return Err(Problem::unsupported(format!(
            "cannonade {} stored this in format {}, and this version reads up to {FORMAT_VERSION}: upgrade",
            label.program_version, label.format_version
        )));
    }
    if !is_intact(json) && !cfg!(fuzzing) {
        return Err(Problem::new(
            "this file was damaged or edited: its checksum does not match",
        ));
    }
    let document: Document = serde_json::from_str(json).map_err(damaged)?;
    let (plan, tallies) = (
        document.scenario.into_owned(),
        document.tallies.into_owned(),
    );
    plan.check()?;
    let planned = plan.game_numbers().count() as u64;
    if tallies.len() != plan.pairings().len() || tallies.iter().any(|it| it.games > planned) {
        return Err(Problem::new(
            "this file is damaged: its tallies do not fit its scenario",
        ));
    }
    Ok(Stored {
        same_rules: document.rules_version == rules_version(&plan),
        run: Run {
            plan,
            tallies,
            findings: document.findings.into_owned(),
        },
        notes: document.notes.into_owned(),
        complete: document.complete,
        program_version: label.program_version,
    })
}
