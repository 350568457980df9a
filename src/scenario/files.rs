//! Finds and reads users' text files, however they were saved.

use std::cell::RefCell;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::base::problem::Problem;

/// Far above any real unit, map or scenario, even a unit with a picture in it.
const LARGEST_FILE: u64 = 16 << 20;

thread_local! {
    /// Noted at the one place that reads users' files, so that no reader can forget to.
    static FILES_READ: RefCell<Vec<PathBuf>> = const { RefCell::new(Vec::new()) };
}

pub fn note_read(path: &Path) {
    FILES_READ.with_borrow_mut(|read| read.extend(path.canonicalize()));
}

/// The files that this thread has read since it last asked. A run must not replace them.
pub fn take_files_read() -> Vec<PathBuf> {
    FILES_READ.take()
}

/// The file that `written` means, from `folder`. A path that only works on Windows, with its
/// backslashes and its indifference to letter case, is found all the same.
pub fn locate(folder: &Path, written: &str) -> PathBuf {
    let literal = folder.join(written);
    if written.is_empty() {
        return literal;
    } else if literal.exists() {
        return as_saved(literal);
    }
    let mut path = folder.to_path_buf();
    for component in Path::new(&written.trim().replace('\\', "/")).components() {
        let exact = path.join(component);
        path = match component {
            Component::Normal(name) if !exact.exists() => {
                let name = name.to_string_lossy().to_lowercase();
                only_entry(&path, |entry| entry.to_lowercase() == name).unwrap_or(exact)
            }
            _ => exact,
        };
    }
    path
}

/// Where a file opens under any letter case, gives it its own, so that results name it alike everywhere.
fn as_saved(path: PathBuf) -> PathBuf {
    let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else {
        return path;
    };
    if !cfg!(any(windows, target_os = "macos")) {
        return path;
    }
    let name = name.to_string_lossy().to_lowercase();
    only_entry(folder, |entry| entry.to_lowercase() == name).unwrap_or(path)
}

/// The entry of `folder` whose name fits, if exactly one does.
pub fn only_entry(folder: &Path, fits: impl Fn(&str) -> bool) -> Option<PathBuf> {
    let entries = fs::read_dir(folder.join(".")).ok()?.flatten();
    let mut names = entries.map(|entry| entry.file_name());
    let mut next_fitting = || names.find(|name| fits(&name.to_string_lossy()));
    let first = next_fitting()?;
    next_fitting().is_none().then(|| folder.join(first))
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension()
        .is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

pub fn stem(path: &Path) -> String {
    path.file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}

/// A file's text, with `\n` for every kind of line end.
pub fn read_text(path: &Path) -> Result<String, Problem> {
    let file = File::open(path).map_err(|error| cannot_read(path, &error))?;
    note_read(path);
    read_text_from(file).map_err(|error| cannot_read(path, &error))
}

/// Reads a file and parses it, naming the file in any problem.
pub fn parse<T>(path: &Path, parse: impl FnOnce(&str) -> Result<T, Problem>) -> Result<T, Problem> {
    parse(&read_text(path)?).map_err(|problem| problem.in_file(path.display()))
}

pub fn read_text_from(reader: impl Read) -> io::Result<String> {
    let mut bytes = Vec::new();
    reader.take(LARGEST_FILE + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > LARGEST_FILE {
        let limit = LARGEST_FILE >> 20;
        return Err(io::Error::other(format!(
            "it is over the limit of {limit} MB"
        )));
    }
    decode(&bytes).ok_or_else(|| io::Error::other("it is not a text file"))
}

/// It has no place of its own, so that it is blamed on the line that named the file.
pub fn cannot_read(path: &Path, error: &io::Error) -> Problem {
    let cause = match error.kind() {
        io::ErrorKind::NotFound => "there is no such file".to_owned(),
        io::ErrorKind::IsADirectory => "it is a folder".to_owned(),
        _ => error.to_string(),
    };
    Problem::new(format!("cannot read `{}`: {cause}", path.display()))
}

fn decode(bytes: &[u8]) -> Option<String> {
    // Every format starts with an ASCII character, which gives away UTF-16 that has no BOM.
    let encoding: &Encoding = match bytes {
        [1..=255, 0, ..] => UTF_16LE,
        [0, 1..=255, ..] => UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    };
    // A BOM overrides the guess.
    let (text, _, _) = encoding.decode(bytes);
    // DOS editors end a file with Ctrl-Z.
    let text = text
        .trim_start_matches('\u{feff}')
        .trim_end_matches(['\u{1a}', '\0']);
    let mut text = text.to_owned();
    // A library has thousands of files, and few of them need any of these.
    for (odd, plain) in [
        ("\r\r\n", "\n"),
        ("\r\n", "\n"),
        ("\r", "\n"),
        ("\u{a0}", " "),
    ] {
        if text.contains(odd) {
            text = text.replace(odd, plain);
        }
    }
    (!text.contains('\0')).then_some(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_common_encoding_reads_like_utf_8() {
        let utf_16 = |bom: &str, bytes: fn(u16) -> [u8; 2]| -> Vec<u8> {
            format!("{bom}a = \"Città\"\r\n")
                .encode_utf16()
                .flat_map(bytes)
                .collect()
        };
        for saved in [
            "\u{feff}a =\u{a0}\"Città\"\r".into(),
            b"a = \"Citt\xe0\"\r\n\x1a".to_vec(),
            utf_16("\u{feff}", u16::to_le_bytes),
            utf_16("\u{feff}", u16::to_be_bytes),
            utf_16("", u16::to_le_bytes),
            utf_16("", u16::to_be_bytes),
        ] {
            assert_eq!(
                decode(&saved).as_deref(),
                Some("a = \"Città\"\n"),
                "{saved:?}"
            );
        }
    }

    #[test]
    fn binary_and_endless_files_are_refused() {
        assert_eq!(decode(b"PK\x03\x04\0\0\x08"), None);
        let error = read_text_from(io::repeat(b'x')).unwrap_err();
        assert_eq!(error.to_string(), "it is over the limit of 16 MB");
    }

    #[test]
    fn a_path_written_on_windows_is_found() {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("My Unità")).unwrap();
        fs::write(folder.path().join("My Unità/Atlas.MTF"), "found").unwrap();
        let path = locate(folder.path(), r".\my unitÀ\atlas.mtf");
        assert_eq!(read_text(&path).unwrap(), "found");
    }
}
