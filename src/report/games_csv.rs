//! `games.csv`: a row for every game. It can be far larger than memory, so it is only ever
//! streamed. Its fields are numbers and our own words, which never need quoting.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use crate::arena::Field;
use crate::arena::plan::Kind;
use crate::base::rng::Seed;

pub const FILE: &str = "games.csv";

pub fn header(kind: Kind) -> String {
    format!("matchup,game,seed,{}\n", kind.game_columns().join(","))
}

pub fn write_row(out: &mut Vec<u8>, matchup: usize, game: u64, seed: Seed, fields: &[Field]) {
    let mut digits = itoa::Buffer::new();
    out.extend(digits.format(matchup + 1).as_bytes());
    out.push(b',');
    out.extend(digits.format(game).as_bytes());
    out.extend(b",s");
    let hex = |place: usize| b"0123456789abcdef"[(seed.0 >> (60 - 4 * place) & 15) as usize];
    out.extend(&std::array::from_fn::<u8, 16, _>(hex));
    for field in fields {
        out.push(b',');
        match *field {
            Field::Count(count) => out.extend(digits.format(count).as_bytes()),
            Field::Word(word) => out.extend(word.as_bytes()),
        }
    }
    out.push(b'\n');
}

/// Consecutive rows of one matchup in one file.
struct Stretch {
    matchup: u64,
    file: usize,
    bytes: Range<u64>,
}

/// The rows of several files, to be written matchup by matchup and otherwise in their order.
pub struct Regrouping {
    files: Vec<PathBuf>,
    stretches: Vec<Stretch>,
}

impl Regrouping {
    pub fn scan(files: Vec<PathBuf>) -> io::Result<Regrouping> {
        let mut stretches: Vec<Stretch> = Vec::new();
        for (file, path) in files.iter().enumerate() {
            let mut reader = BufReader::new(File::open(path)?);
            let mut line = Vec::new();
            let mut start = reader.read_until(b'\n', &mut line)? as u64;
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
        Ok(Regrouping { files, stretches })
    }

    pub fn is_in_order(&self) -> bool {
        self.stretches.is_sorted_by_key(|stretch| stretch.matchup)
    }

    pub fn write(mut self, kind: Kind, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(header(kind).as_bytes())?;
        self.stretches.sort_by_key(|stretch| stretch.matchup);
        for Stretch { file, bytes, .. } in self.stretches {
            let mut file = File::open(&self.files[file])?;
            file.seek(SeekFrom::Start(bytes.start))?;
            io::copy(&mut file.take(bytes.end - bytes.start), out)?;
        }
        Ok(())
    }
}

fn leading_number(line: &[u8]) -> Option<u64> {
    let digits = line.split(|&byte| byte == b',').next()?;
    str::from_utf8(digits).ok()?.parse().ok()
}

pub fn crc32(path: &Path) -> io::Result<u32> {
    let mut reader = BufReader::with_capacity(1 << 16, File::open(path)?);
    let mut hasher = crc32fast::Hasher::new();
    while let bytes @ [_, ..] = reader.fill_buf()? {
        hasher.update(bytes);
        let length = bytes.len();
        reader.consume(length);
    }
    Ok(hasher.finalize())
}
