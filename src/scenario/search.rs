//! Reads the files of one kind from a folder and the zips in it.

use std::fs::File;
use std::io::{self, BufReader};
use std::path::Path;

use walkdir::WalkDir;

use super::files;
use crate::base::problem::Problem;

/// Ten times all the files of a MegaMek data folder.
const MAX_ENTRIES: usize = 200_000;
/// Twenty times all of MegaMek's mechs.
const MAX_TEXT: usize = 512 << 20;

/// One file of a folder or a zip.
pub struct FoundFile {
    /// Within the folder or the zip that was asked for.
    pub name: String,
    /// As messages show it.
    pub path: String,
    pub text: Result<String, Problem>,
}

/// macOS leaves a `._` file of attributes beside each file that it copies or zips.
fn is_litter(path: &Path) -> bool {
    files::stem(path).starts_with("._")
}

/// The `wanted` files of a folder, its subfolders and its zips, or of one zip, in order of name.
pub fn find_files(root: &Path, wanted: fn(&Path) -> bool) -> Result<Vec<FoundFile>, Problem> {
    let mut search = Search {
        root,
        wanted,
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
                } else if search.wants(&path) {
                    search.keep(&path, Err(problem))?;
                }
            }
        }
    }

    Ok(search.found)
}

struct Search<'a> {
    root: &'a Path,
    wanted: fn(&Path) -> bool,
    found: Vec<FoundFile>,
    entries: usize,
    text: usize,
}

impl Search<'_> {
    fn wants(&self, path: &Path) -> bool {
        (self.wanted)(path) && !is_litter(path)
    }

    fn visit(&mut self, path: &Path) -> Result<(), Problem> {
        if self.wants(path) {
            self.keep(path, files::read_text(path))
        } else if files::has_extension(path, "zip") && !is_litter(path) {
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
            if self.wants(&inner) {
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

        let name = path.strip_prefix(self.root).unwrap_or(path);
        self.found.push(FoundFile {
            name: name.to_string_lossy().replace('\\', "/"),
            path: path.display().to_string(),
            text,
        });
        Ok(())
    }

    fn count(&mut self, text: usize) -> Result<(), Problem> {
        self.entries += usize::from(text == 0);
        self.text += text;
        if self.entries <= MAX_ENTRIES && self.text <= MAX_TEXT {
            return Ok(());
        }
        Err(Problem::new(format!(
            "`{}` holds more than {MAX_ENTRIES} files or {} MB of text: name a smaller folder",
            self.root.display(),
            MAX_TEXT >> 20
        )))
    }
}
