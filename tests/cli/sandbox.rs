//! A scratch folder in which to run the program, and readers of what it writes there.

use std::collections::BTreeMap;
use std::fs;
use std::ops::Index;
use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_cannonade");

/// A quick job of each kind of game, each with three matchups.
pub const JOBS: [&str; 3] = [
    "naval",
    "naval --mode duel",
    "mech 'Hunchback HBK-4G' 'Jenner JR7-D' 'Rifleman RFL-3N' --tactic cadet --map woods",
];

pub struct Sandbox(TempDir);

/// How a command ended.
#[derive(Debug)]
pub struct Ended {
    /// `None` if a signal killed it.
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

/// One row of a CSV file, by column.
#[derive(Debug, PartialEq)]
pub struct Record(pub BTreeMap<String, String>);

impl Sandbox {
    pub fn new() -> Sandbox {
        Sandbox(TempDir::new().unwrap())
    }

    pub fn path(&self, relative: &str) -> PathBuf {
        self.0.path().join(relative)
    }

    /// Writes a file, and the folders above it.
    pub fn write(&self, relative: &str, contents: impl AsRef<[u8]>) {
        let path = self.path(relative);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    /// Copies one of the project's folders.
    pub fn copy_in(&self, from: &str, to: &str) {
        for entry in fs::read_dir(in_project(from)).unwrap().map(Result::unwrap) {
            let name = entry.file_name().into_string().unwrap();
            match entry.path().is_dir() {
                true => self.copy_in(&format!("{from}/{name}"), &format!("{to}/{name}")),
                false => self.write(&format!("{to}/{name}"), fs::read(entry.path()).unwrap()),
            }
        }
    }

    pub fn read(&self, relative: &str) -> String {
        fs::read_to_string(self.path(relative))
            .unwrap_or_else(|error| panic!("{relative}: {error}"))
    }

    /// The program with these arguments, split as a shell would, ready to start in this folder.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(PROGRAM);
        command
            .args(shlex::split(arguments).unwrap())
            .current_dir(self.0.path());
        command
    }

    pub fn run(&self, arguments: &str) -> Ended {
        self.command(arguments).output().unwrap().into()
    }

    /// Runs a command that must succeed, and gives its standard output.
    #[track_caller]
    pub fn ok(&self, arguments: &str) -> String {
        let ended = self.run(arguments);
        assert_eq!(ended.status, Some(0), "{arguments}: {}", ended.stderr);
        ended.stdout
    }

    /// Runs a command that must be refused as bad input, before any game, with these words.
    #[track_caller]
    pub fn refuses(&self, arguments: &str, words: &str) {
        let Ended {
            status,
            stdout,
            stderr,
        } = self.run(arguments);
        assert_eq!((status, &*stdout), (Some(2), ""), "{arguments}: {stderr}");
        assert!(stderr.starts_with("error:"), "{arguments}: {stderr}");
        assert_has(&stderr, words);
    }

    /// Runs the command that follows `label` in some output, as a user who pastes it would.
    #[track_caller]
    pub fn paste(&self, output: &str, label: &str) -> String {
        let output = portable(output);
        let line = output.lines().find_map(|line| line.strip_prefix(label));
        let words = shlex::split(line.unwrap_or_else(|| panic!("no {label} in {output}"))).unwrap();
        assert_eq!(words[0], portable(PROGRAM));
        self.ok(&shlex::try_join(words[1..].iter().map(String::as_str)).unwrap())
    }

    pub fn csv(&self, relative: &str) -> Vec<Record> {
        records(&self.read(relative))
    }

    pub fn run_json(&self, folder: &str) -> Value {
        serde_json::from_str(&self.read(&format!("{folder}/run.json"))).unwrap()
    }

    /// Edits a stored run and mends its checksum, as if another release had written it.
    pub fn rewrite_run_json(&self, folder: &str, edit: impl FnOnce(&mut Value)) {
        let mut run = self.run_json(folder);
        run.as_object_mut().unwrap().shift_remove("checksum");
        edit(&mut run);
        let json = run.to_string();
        let body = json.strip_suffix('}').unwrap();
        let checksum = crc32fast::hash(body.replace(' ', "").as_bytes());
        self.write(
            &format!("{folder}/run.json"),
            format!("{body},\"checksum\":{checksum}}}"),
        );
    }

    /// The names of the files in a folder, sorted.
    pub fn files(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<_> = entries
            .map(|it| it.unwrap().file_name().into_string().unwrap())
            // Windows cannot lock a folder, so a run leaves this empty file in it.
            .filter(|name| !(cfg!(windows) && name == ".cannonade.lock"))
            .collect();
        names.sort();
        names
    }

    /// The name and the bytes of each file in a folder.
    pub fn contents(&self, folder: &str) -> Vec<(String, Vec<u8>)> {
        let read = |name: String| {
            let bytes = fs::read(self.path(&format!("{folder}/{name}"))).unwrap_or_default();
            (name, bytes)
        };
        self.files(folder).into_iter().map(read).collect()
    }

    /// Runs a command that must be refused with these words, and leave the folder as it is.
    #[track_caller]
    pub fn refuses_and_keeps(&self, arguments: &str, words: &str, folder: &str) {
        let before = self.contents(folder);
        self.refuses(arguments, words);
        assert!(
            before == self.contents(folder),
            "{arguments} changed `{folder}`"
        );
    }

    /// Two results folders hold the same CSV files, byte for byte.
    #[track_caller]
    pub fn assert_same_csv(&self, one: &str, other: &str) {
        let names = |folder| -> Vec<String> {
            self.files(folder)
                .into_iter()
                .filter(|name| name.ends_with(".csv"))
                .collect()
        };
        assert_eq!(names(one), names(other));
        assert!(names(one).contains(&"summary.csv".to_owned()));
        for name in names(one) {
            let [x, y] = [one, other].map(|folder| self.read(&format!("{folder}/{name}")));
            assert!(x == y, "{name} differs between `{one}` and `{other}`");
        }
    }
}

impl From<std::process::Output> for Ended {
    fn from(output: std::process::Output) -> Ended {
        Ended {
            status: output.status.code(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

impl Record {
    #[track_caller]
    pub fn number(&self, column: &str) -> f64 {
        self[column]
            .parse()
            .unwrap_or_else(|_| panic!("{column} is no number: {self:?}"))
    }
}

impl Index<&str> for Record {
    type Output = str;

    #[track_caller]
    fn index(&self, column: &str) -> &str {
        self.0
            .get(column)
            .unwrap_or_else(|| panic!("no column {column}: {self:?}"))
    }
}

pub fn in_project(relative: &str) -> PathBuf {
    std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join(relative)
}

pub fn records(csv: &str) -> Vec<Record> {
    let mut reader = csv::Reader::from_reader(csv.as_bytes());
    reader
        .deserialize()
        .map(|row| Record(row.unwrap()))
        .collect()
}

pub fn column<'a>(records: &'a [Record], name: &str) -> Vec<&'a str> {
    records.iter().map(|record| &record[name]).collect()
}

/// The text with its paths as Unix writes them. `Z:` is Wine's drive for the whole machine.
pub fn portable(text: &str) -> String {
    match cfg!(windows) {
        true => text.replace("Z:\\", "/").replace('\\', "/"),
        false => text.to_owned(),
    }
}

#[track_caller]
pub fn assert_has(text: &str, words: &str) {
    assert!(
        text.contains(words) || portable(text).contains(words),
        "no `{words}` in:\n{text}"
    );
}

/// Equal to the six decimals that the CSV files have.
#[track_caller]
pub fn assert_close(found: f64, expected: f64) {
    assert!((found - expected).abs() < 2e-6, "{found} is not {expected}");
}

/// A MegaMek board of 6 by 6 level hexes, with this terrain in its first.
pub fn flat_board(terrain: &str) -> String {
    let hex = |index: u8| {
        let terrain = if index == 0 { terrain } else { "" };
        format!(
            "hex {:02}{:02} 0 \"{terrain}\" \"\"\n",
            index % 6 + 1,
            index / 6 + 1
        )
    };
    format!("size 6 6\n{}end\n", (0..36).map(hex).collect::<String>())
}
