//! `run.json`: the whole plan and its tallies. Every later release must open what this writes,
//! so fields are only ever added, each with a default.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::outline::Outline;
use crate::arena::Run;
use crate::arena::plan::{Plan, Setting};
use crate::arena::tally::{BotRecord, Merge, Tally};
use crate::base::game::Side;
use crate::base::problem::Problem;
use crate::study::{Findings, Journal};

pub const FILE: &str = "run.json";
const FORMAT_VERSION: u32 = 1;
/// Raised only if a seed must change its meaning in a way that no revision can express.
const RULES_VERSION: u32 = 1;
const CHECKSUM_KEY: &str = ",\n  \"checksum\": ";

/// Gives the stored setting of the game with this name its type.
pub type SettingDecoder = fn(&str, &RawValue) -> Result<Arc<dyn Setting>, Problem>;

/// What is stored of a run beside its plan and its results.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Notes {
    /// The arguments that started it.
    pub command: Vec<String>,
    /// Those of the arguments that brought bots. They are only ever shown, never run.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub bot_flags: Vec<String>,
    /// Of a run with bots, whose commands work only where it was started.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub places: Option<Places>,
    /// `name=hash` for each bot that has played, and for each version of one that changed.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub bots: BTreeSet<String>,
    /// By name.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub bot_records: BTreeMap<String, BotRecord>,
    /// The time spent playing, before and after any resume.
    pub seconds: f64,
    /// How much of `games.csv` the tallies account for.
    pub games_csv_bytes: u64,
    /// Of that much of `games.csv`. The first release kept it only for a finished shard.
    pub games_csv_crc32: Option<u32>,
    /// What that becomes once the rows are put in order, while they are being moved.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub games_csv_ordered_crc32: Option<u32>,
}

/// The folder in which a run was started and its results folder, each as seen from the other.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Places {
    pub start: String,
    pub results: String,
}

impl Places {
    /// For a run that is started in the working folder. Both are relative, so they name no home folder.
    pub fn of(results: &Path) -> Option<Places> {
        let (start, results) = (
            Path::new(".").canonicalize().ok()?,
            results.canonicalize().ok()?,
        );
        let shared = start
            .components()
            .zip(results.components())
            .take_while(|(x, y)| x == y)
            .count();
        let way = |from: &Path, to: &Path| {
            let up = from.components().skip(shared).map(|_| Some(".."));
            let down = to
                .components()
                .skip(shared)
                .map(|it| it.as_os_str().to_str());
            let way = up.chain(down).collect::<Option<Vec<_>>>()?.join("/");
            Some(if way.starts_with("..") {
                way
            } else {
                format!("./{way}")
            })
        };
        // Two drives have no way between them.
        Some(Places {
            start: way(&results, &start)?,
            results: way(&start, &results)?,
        })
        .filter(|_| shared > 0)
    }
}

impl Notes {
    pub fn add_bot_record(&mut self, name: &str, record: &BotRecord) {
        let total = self.bot_records.entry(name.to_owned()).or_default();
        total.merge(record);
    }

    /// Whether the same programs played. The first release kept only their flags.
    pub fn has_same_bots(&self, other: &Notes) -> bool {
        fn flags(notes: &Notes) -> BTreeSet<&String> {
            notes
                .bot_flags
                .iter()
                .filter(|it| it.starts_with("--bot"))
                .collect()
        }
        match self.bots.is_empty() || other.bots.is_empty() {
            true => flags(self) == flags(other),
            false => self.bots == other.bots,
        }
    }
}

#[derive(Serialize, Deserialize)]
struct Document<'a, P> {
    program: Cow<'a, str>,
    format_version: u32,
    program_version: Cow<'a, str>,
    rules_version: u32,
    /// Every game is played and every file written.
    complete: bool,
    /// Each matchup has played its tally's number of games, starting with this one.
    first_game: u64,
    notes: Cow<'a, Notes>,
    scenario: P,
    findings: Cow<'a, Findings>,
    tallies: Cow<'a, [Tally]>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    study: Option<Cow<'a, Journal>>,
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
    pub findings: Findings,
    /// From which a study can go on.
    pub journal: Option<Journal>,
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
    pub findings: Option<&'a Findings>,
    pub journal: Option<&'a Journal>,
}

impl<'a> From<&'a Run> for Snapshot<'a> {
    fn from(run: &'a Run) -> Snapshot<'a> {
        Snapshot {
            plan: &run.plan,
            tallies: &run.tallies,
            findings: None,
            journal: None,
        }
    }
}

pub fn write(run: Snapshot, notes: &Notes, complete: bool, out: &mut dyn Write) -> io::Result<()> {
    let document = Document {
        program: env!("CARGO_PKG_NAME").into(),
        format_version: FORMAT_VERSION,
        program_version: env!("CARGO_PKG_VERSION").into(),
        rules_version: RULES_VERSION,
        complete,
        first_game: run.plan.game_numbers().start,
        notes: Cow::Borrowed(notes),
        scenario: run.plan,
        findings: run.findings.map(Cow::Borrowed).unwrap_or_default(),
        study: run.journal.map(Cow::Borrowed),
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

/// The folder that a path means, if it is a results folder or its `run.json`.
pub fn folder_of(source: &Path) -> &Path {
    match source.parent() {
        _ if source.is_dir() => source,
        Some(parent) if parent != Path::new("") => parent,
        _ => Path::new("."),
    }
}

pub fn read(source: &Path, decode: SettingDecoder) -> Result<Stored, Problem> {
    let path = path_in(source).unwrap_or_else(|| source.join(FILE));
    let json = fs::read_to_string(&path).map_err(|error| match error.kind() {
        io::ErrorKind::NotFound | io::ErrorKind::NotADirectory => Problem::new(format!(
            "`{}` is not a results folder: there is no `{}`",
            source.display(),
            path.display()
        )),
        _ => Problem::new(error.to_string()).in_file(path.display()),
    })?;
    parse(json.trim_start_matches('\u{feff}'), decode)
        .map_err(|problem| problem.in_file(path.display()))
}

pub fn parse(json: &str, decode: SettingDecoder) -> Result<Stored, Problem> {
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
    let document: Document<Plan<BTreeMap<String, Box<RawValue>>>> =
        serde_json::from_str(json).map_err(damaged)?;
    let setting = match document.scenario.setting.first_key_value() {
        Some((game, setting)) => decode(game, setting)?,
        None => return Err(Problem::new("this file is damaged: it names no game")),
    };
    let mut plan = document.scenario.with_setting(setting);
    let mut tallies = document.tallies.into_owned();
    let mut journal = document.study.map(Cow::into_owned);
    for player in &mut plan.players {
        plan.setting
            .decode_units(&mut player.units)
            .map_err(damaged)?;
    }
    for tally in tallies
        .iter_mut()
        .chain(journal.iter_mut().flat_map(Journal::tallies_mut))
    {
        for side in Side::BOTH {
            plan.setting
                .decode_details(&mut tally.sides[side].details)
                .map_err(damaged)?;
        }
    }
    plan.check()?;
    let planned = plan.game_numbers().count() as u64;
    let fits = |tally: &Tally| {
        let counted = tally.observations().checked_mul(plan.series_length());
        tally.games <= planned && counted == Some(tally.games)
    };
    if tallies.len() != plan.pairings().len() || !tallies.iter().all(fits) {
        return Err(Problem::new(
            "this file is damaged: its tallies do not fit its scenario",
        ));
    }
    Ok(Stored {
        same_rules: document.rules_version == RULES_VERSION,
        run: Run { plan, tallies },
        findings: document.findings.into_owned(),
        journal,
        notes: document.notes.into_owned(),
        complete: document.complete,
        program_version: label.program_version,
    })
}

pub fn damaged(error: serde_json::Error) -> Problem {
    Problem::new(format!(
        "this is not a stored run, or it is damaged: {error}"
    ))
}
