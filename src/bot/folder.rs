//! A folder of bots, one to a file.

use std::fs;
use std::path::{Path, PathBuf};

use super::CommandLine;
use crate::problem::Problem;

/// Each file of the folder that is not hidden, by name, with its command if it is a program.
pub fn bots_in(folder: &Path) -> Result<Vec<(PathBuf, Option<CommandLine>)>, Problem> {
    let list = || -> std::io::Result<Vec<PathBuf>> {
        fs::read_dir(folder)?
            .map(|entry| Ok(entry?.path()))
            .collect()
    };
    let mut paths = list().map_err(|error| {
        Problem::new(format!("cannot read this folder of bots: {error}")).in_file(folder.display())
    })?;
    let is_hidden = |path: &Path| {
        path.file_name()
            .is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
    };
    paths.retain(|path| path.is_file() && !is_hidden(path));
    paths.sort();
    Ok(paths
        .into_iter()
        .map(|path| (path.clone(), command_of(&path)))
        .collect())
}

/// Files that come by mail or in a zip have lost their permissions, or have all gained them, so
/// the ending and the first bytes count for more.
fn command_of(path: &Path) -> Option<CommandLine> {
    // Else a name that starts with `-` would be read as an option.
    let file = Path::new(".").join(path).into_os_string();
    let ending = path
        .extension()
        .map(|ending| ending.to_string_lossy().to_lowercase());
    let interpreter = match ending.as_deref() {
        Some("py") => "python3",
        Some("js") => "node",
        _ => return is_program(path).then(|| vec![file]),
    };
    Some(vec![interpreter.into(), file])
}

fn is_program(path: &Path) -> bool {
    const MARKS: [&[u8]; 4] = [b"#!", b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe"];
    let mut start = [0; 4];
    let read =
        fs::File::open(path).and_then(|mut file| std::io::Read::read_exact(&mut file, &mut start));
    read.is_ok() && MARKS.iter().any(|mark| start.starts_with(mark))
}
