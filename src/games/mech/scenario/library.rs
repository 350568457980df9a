//! Finds mechs: by file, or by name among the user's folders and zips and then the built-in ones.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufReader};
use std::path::Path;
use std::sync::Arc;

use walkdir::WalkDir;

use crate::base::problem::Problem;
use crate::mech::{Design, built_in_designs, mtf_names};
use crate::scenario::{Given, files, is_scenario};

/// Ends a circle of designs that derive from each other.
const LONGEST_DERIVATION: usize = 8;
/// Ten times all the files of a MegaMek data folder.
const MAX_ENTRIES: usize = 200_000;
/// Twenty times all of MegaMek's mechs.
const MAX_TEXT: usize = 512 << 20;

/// One unit file of a folder or a zip.
pub struct UnitFile {
    /// Within the folder or the zip that was asked for.
    pub name: String,
    /// As messages show it.
    pub path: String,
    text: Result<String, Problem>,
    design: OnceCell<Result<Arc<Design>, Problem>>,
}

#[derive(Default)]
pub struct Library {
    files: Vec<UnitFile>,
    /// Under each name in lower case: that name as written, and the files that have it.
    names: BTreeMap<String, (String, Vec<usize>)>,
}

fn name_key(name: &str) -> String {
    name.split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
        .to_lowercase()
}

impl Library {
    pub fn new(paths: &[Given]) -> Result<Library, Problem> {
        let mut library = Library::default();
        for path in paths {
            library.add(path.read(|_| unit_files(&path.path()))?);
        }
        Ok(library)
    }

    /// Makes the `.mtf` files among these findable by name.
    pub fn add(&mut self, files: Vec<UnitFile>) {
        for file in files.into_iter().filter(|file| !is_toml(&file.path)) {
            for name in file.text.as_deref().map(mtf_names).unwrap_or_default() {
                let entry = self.names.entry(name_key(&name));
                entry.or_insert((name, Vec::new())).1.push(self.files.len());
            }
            self.files.push(file);
        }
    }

    pub fn files(&self) -> &[UnitFile] {
        &self.files
    }

    /// The unit that a path or a name stands for.
    pub fn find(&self, unit: &Given) -> Result<Arc<Design>, Problem> {
        unit.read(|name| self.find_at(&unit.path(), name, 0))
    }

    fn find_at(&self, path: &Path, name: &str, depth: usize) -> Result<Arc<Design>, Problem> {
        if path.is_file() || is_unit_file(path) {
            self.parse(&path.to_string_lossy(), &files::read_text(path)?, depth)
        } else {
            self.named(name)
        }
    }

    pub fn named(&self, name: &str) -> Result<Arc<Design>, Problem> {
        let key = name_key(name);
        let Some((name, indices)) = self.names.get(&key) else {
            let is_named =
                |design: &&Arc<Design>| design.names().iter().any(|it| name_key(it) == key);
            let built_in = built_in_designs().iter().find(is_named);
            return built_in.cloned().ok_or_else(|| self.unknown(name));
        };
        let first = &self.files[indices[0]];
        let mut others = indices.iter().map(|&index| &self.files[index]);
        match others.find(|other| other.text != first.text) {
            None => self.design(first),
            Some(other) => Err(Problem::new(format!(
                "two different files are named `{name}`: `{}` and `{}`; give the path of one, or a narrower `--units`",
                first.path, other.path
            ))),
        }
    }

    fn unknown(&self, name: &str) -> Problem {
        let own = self.names.values().map(|(name, _)| name.as_str());
        let built_in = built_in_designs().iter().map(|design| design.name());
        let mut problem = Problem::unknown("unit", name, own.chain(built_in));
        if self.files.is_empty() {
            problem.message += " (`--units PATH` adds a folder or a zip of .mtf files)";
        }
        problem
    }

    pub fn design(&self, file: &UnitFile) -> Result<Arc<Design>, Problem> {
        let parse = || self.parse(&file.path, file.text.as_ref().map_err(Problem::clone)?, 0);
        file.design.get_or_init(parse).clone()
    }

    fn parse(&self, path: &str, text: &str, depth: usize) -> Result<Arc<Design>, Problem> {
        let mut base = |name: &str| {
            if depth == LONGEST_DERIVATION {
                return Err(Problem::new(format!(
                    "designs derive from each other in a circle, or more than {depth} deep"
                )));
            }
            let folder = Path::new(path).parent().unwrap_or(Path::new(""));
            let base = self.find_at(&files::locate(folder, name), name, depth + 1)?;
            Ok(Arc::unwrap_or_clone(base))
        };
        let design = if is_toml(path) {
            Design::from_toml(text, &mut base)
        } else {
            Design::from_mtf(text)
        };
        design
            .map(Arc::new)
            .map_err(|problem| problem.in_file(path))
    }
}

fn is_toml(path: &str) -> bool {
    files::has_extension(Path::new(path), "toml")
}

fn is_unit_file(path: &Path) -> bool {
    // macOS leaves a `._` twin beside each file that it copies or zips.
    let is_litter = files::stem(path).starts_with("._");
    !is_litter && (files::has_extension(path, "mtf") || files::has_extension(path, "toml"))
}

/// Every unit file of a folder, its subfolders and its zips, or of one zip, in order of name.
pub fn unit_files(root: &Path) -> Result<Vec<UnitFile>, Problem> {
    let mut search = Search {
        root,
        found: Vec::new(),
        entries: 0,
        text: 0,
    };
    for entry in WalkDir::new(root).follow_links(true).sort_by_file_name() {
        search.count(0)?;
        match entry {
            Ok(entry) if entry.file_type().is_file() => search.visit(entry.path())?,
            Ok(_) => {}
            Err(error) if error.loop_ancestor().is_some() => {}
            Err(error) => {
                let path = error.path().unwrap_or(root).to_owned();
                let problem = files::cannot_read(&path, &error.into());
                // A dead link to some other kind of file hides no unit.
                if path == root || path.is_dir() {
                    return Err(problem);
                } else if is_unit_file(&path) {
                    search.keep(&path, Err(problem))?;
                }
            }
        }
    }
    if search.found.is_empty() {
        return Err(Problem::new(format!(
            "`{}` holds no unit files",
            root.display()
        )));
    }
    Ok(search.found)
}

struct Search<'a> {
    root: &'a Path,
    found: Vec<UnitFile>,
    entries: usize,
    text: usize,
}

impl Search<'_> {
    fn visit(&mut self, path: &Path) -> Result<(), Problem> {
        if is_unit_file(path) {
            self.keep(path, files::read_text(path))
        } else if files::has_extension(path, "zip") && !files::stem(path).starts_with("._") {
            self.visit_zip(path)
        } else {
            Ok(())
        }
    }

    fn visit_zip(&mut self, path: &Path) -> Result<(), Problem> {
        let unreadable = |error: io::Error| files::cannot_read(path, &error);
        let file = BufReader::new(File::open(path).map_err(unreadable)?);
        let mut zip = zip::ZipArchive::new(file).map_err(|error| unreadable(error.into()))?;
        let first = self.found.len();
        for index in 0..zip.len() {
            self.count(0)?;
            let name = zip
                .name_for_index(index)
                .and_then(Result::ok)
                .unwrap_or_default();
            let inner = path.join(name.trim_start_matches('/'));
            if is_unit_file(&inner) {
                let text = zip
                    .by_index(index)
                    .map_err(io::Error::from)
                    .and_then(files::read_text_from);
                self.keep(
                    &inner,
                    text.map_err(|error| files::cannot_read(&inner, &error)),
                )?;
            }
        }
        self.found[first..].sort_by(|x, y| Path::new(&x.name).cmp(Path::new(&y.name)));
        Ok(())
    }

    fn keep(&mut self, path: &Path, text: Result<String, Problem>) -> Result<(), Problem> {
        self.count(text.as_ref().map_or(0, String::len))?;
        if !(files::has_extension(path, "toml") && text.as_deref().is_ok_and(is_scenario)) {
            let name = path.strip_prefix(self.root).unwrap_or(path);
            self.found.push(UnitFile {
                name: name.to_string_lossy().replace('\\', "/"),
                path: path.display().to_string(),
                text,
                design: OnceCell::new(),
            });
        }
        Ok(())
    }

    fn count(&mut self, text: usize) -> Result<(), Problem> {
        self.entries += usize::from(text == 0);
        self.text += text;
        if self.entries <= MAX_ENTRIES && self.text <= MAX_TEXT {
            return Ok(());
        }
        Err(Problem::new(format!(
            "`{}` holds more than {MAX_ENTRIES} files or {} MB of units: name a smaller folder",
            self.root.display(),
            MAX_TEXT >> 20
        )))
    }
}
