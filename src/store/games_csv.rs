//! `games.csv`: a row for every game. It can be far larger than memory, so it is only ever
//! streamed. Its fields are numbers and our own words, which never need quoting.

use std::fs::OpenOptions;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;

use same_file::Handle;

use crate::arena::plan::Plan;
use crate::arena::{Field, RowFormat};
use crate::base::rng::Seed;

/// The columns before a game's own.
pub const KEY_COLUMNS: [&str; 3] = ["matchup", "game", "seed"];

/// The length and the CRC-32 of the start of a file.
#[derive(Clone, Default)]
pub struct Checksum {
    pub bytes: u64,
    hasher: crc32fast::Hasher,
}

/// The start of a `games.csv` that has been checked, and that a run may append to.
#[derive(Default)]
pub struct KeptRows {
    pub checksum: Checksum,
    /// How many of a game's own columns it has.
    pub fields: usize,
}

/// `games.csv`, open for appending.
pub struct RowFile {
    file: Handle,
    checksum: Checksum,
    fields: usize,
    was_continued: bool,
}

impl Checksum {
    pub fn crc32(&self) -> u32 {
        self.hasher.clone().finalize()
    }

    pub fn add(&mut self, bytes: &[u8]) {
        self.bytes += bytes.len() as u64;
        self.hasher.update(bytes);
    }

    /// Adds all that it copies.
    pub fn copy(&mut self, from: impl Read, to: &mut dyn Write) -> io::Result<()> {
        let mut from = BufReader::with_capacity(1 << 16, from);
        while let bytes @ [_, ..] = from.fill_buf()? {
            to.write_all(bytes)?;
            self.add(bytes);
            let length = bytes.len();
            from.consume(length);
        }
        Ok(())
    }
}

/// With the first `fields` of the game's own columns.
pub fn header(plan: &Plan, fields: usize) -> String {
    [&KEY_COLUMNS, &plan.game_columns()[..fields]]
        .concat()
        .join(",")
        + "\n"
}

impl RowFile {
    pub fn open(path: &Path, plan: &Plan, kept: KeptRows) -> io::Result<RowFile> {
        let was_continued = kept.checksum.bytes > 0;
        // Windows cannot cut a file that is open to append.
        let mut file = OpenOptions::new()
            .write(true)
            .truncate(false)
            .create(!was_continued)
            .open(path)?;
        file.set_len(kept.checksum.bytes)?;
        io::Seek::seek(&mut file, io::SeekFrom::End(0))?;
        let mut rows = RowFile {
            file: Handle::from_file(file)?,
            checksum: kept.checksum,
            fields: if was_continued {
                kept.fields
            } else {
                plan.game_columns().len()
            },
            was_continued,
        };
        if !was_continued {
            rows.append(header(plan, rows.fields).as_bytes())?;
        }
        Ok(rows)
    }

    pub fn format(&self) -> RowFormat {
        RowFormat {
            write: write_row,
            fields: self.fields,
        }
    }

    /// Whether it was there already, so that new rows may be out of order.
    pub fn was_continued(&self) -> bool {
        self.was_continued
    }

    pub fn append(&mut self, rows: &[u8]) -> io::Result<()> {
        self.file.as_file().write_all(rows)?;
        self.checksum.add(rows);
        Ok(())
    }

    /// Makes sure that the rows are on the disk and still at `path`, and gives their checksum.
    pub fn sync(&self, path: &Path) -> io::Result<Checksum> {
        let file = self.file.as_file();
        file.sync_data()?;
        let is_in_place = Handle::from_path(path).is_ok_and(|it| it == self.file);
        if !is_in_place || file.metadata()?.len() != self.checksum.bytes {
            return Err(io::Error::other(
                "another program has changed or removed it",
            ));
        }
        Ok(self.checksum.clone())
    }
}

fn write_row(out: &mut Vec<u8>, matchup: usize, game: u64, seed: Seed, fields: &[Field]) {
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

/// The columns and values of one game's row, if the file has it. A copy that another program has
/// saved again serves too.
pub fn find_row(path: &Path, matchup: usize, seed: Seed) -> Option<Vec<(String, String)>> {
    let mut reader = csv::ReaderBuilder::new()
        .flexible(true)
        .from_path(path)
        .ok()?;
    let columns = reader.headers().ok()?.clone();
    let (matchup, seed, mut row) = (
        matchup.to_string(),
        seed.to_string(),
        csv::StringRecord::new(),
    );
    while reader.read_record(&mut row).ok()? {
        if row.get(2) == Some(&seed) && row.get(0) == Some(&matchup) {
            let own = columns.iter().zip(&row).skip(KEY_COLUMNS.len());
            return Some(
                own.map(|(column, value)| (column.to_owned(), value.to_owned()))
                    .collect(),
            );
        }
    }
    None
}
