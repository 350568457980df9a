//! Puts the rows of one or more `games.csv` files in the order of their matchups.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::PathBuf;

use super::games_csv::Checksum;

/// Consecutive rows of one matchup in one file.
struct Stretch {
    matchup: u64,
    file: usize,
    bytes: Range<u64>,
}

/// The rows of several files, to be written matchup by matchup and otherwise in their order.
pub struct Regrouping {
    files: Vec<PathBuf>,
    header: Vec<u8>,
    stretches: Vec<Stretch>,
}

impl Regrouping {
    pub fn scan(files: Vec<PathBuf>) -> io::Result<Regrouping> {
        let (mut header, mut stretches) = (Vec::new(), Vec::<Stretch>::new());
        for (file, path) in files.iter().enumerate() {
            let mut reader = BufReader::new(File::open(path)?);
            let mut line = Vec::new();
            let mut start = reader.read_until(b'\n', &mut line)? as u64;
            if file > 0 && line != header {
                return Err(io::Error::other(format!(
                    "`{}` has other columns than `{}`: another version wrote it",
                    path.display(),
                    files[0].display()
                )));
            }
            header.clone_from(&line);
            loop {
                line.clear();
                let end = start + reader.read_until(b'\n', &mut line)? as u64;
                if line.is_empty() {
                    break;
                }
                let matchup = leading_number(&line).ok_or_else(|| {
                    io::Error::other(format!(
                        "the row at byte {start} of `{}` is damaged",
                        path.display()
                    ))
                })?;
                match stretches.last_mut() {
                    Some(last) if (last.file, last.matchup) == (file, matchup) => {
                        last.bytes.end = end
                    }
                    _ => stretches.push(Stretch {
                        matchup,
                        file,
                        bytes: start..end,
                    }),
                }
                start = end;
            }
        }
        Ok(Regrouping {
            files,
            header,
            stretches,
        })
    }

    pub fn is_in_order(&self) -> bool {
        self.stretches.is_sorted_by_key(|stretch| stretch.matchup)
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<Checksum> {
        let mut checksum = Checksum::default();
        checksum.copy(&self.header[..], out)?;
        let mut stretches: Vec<&Stretch> = self.stretches.iter().collect();
        stretches.sort_by_key(|stretch| stretch.matchup);
        for Stretch { file, bytes, .. } in stretches {
            let mut file = File::open(&self.files[*file])?;
            file.seek(SeekFrom::Start(bytes.start))?;
            checksum.copy(file.take(bytes.end - bytes.start), out)?;
        }
        Ok(checksum)
    }
}

fn leading_number(line: &[u8]) -> Option<u64> {
    let digits = line.split(|&byte| byte == b',').next()?;
    str::from_utf8(digits).ok()?.parse().ok()
}
