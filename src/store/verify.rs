//! Whether a stored `games.csv` is still what its run wrote. A resume or a merge builds on it
//! only then.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use super::games_csv::{self, Checksum, KeptRows};
use super::output::GAMES_CSV;
use super::run_json::Stored;
use crate::arena::Run;
use crate::base::rng::Seed;

/// The rows of `folder` that the stored tallies account for, or what is wrong with the file.
pub fn verify_rows(folder: &Path, stored: &Stored) -> Result<KeptRows, String> {
    if stored.notes.games_csv_bytes == 0 {
        return Ok(KeptRows::default());
    }
    match read_rows(&folder.join(GAMES_CSV.name), stored) {
        Ok(Some(kept)) => Ok(kept),
        Ok(None) => {
            Err("its games.csv has been changed or damaged since the run wrote it".to_owned())
        }
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            Err("its games.csv is missing".to_owned())
        }
        Err(error) => Err(format!("its games.csv cannot be read ({error})")),
    }
}

fn read_rows(path: &Path, stored: &Stored) -> io::Result<Option<KeptRows>> {
    let Stored { run, notes, .. } = stored;
    let mut saved = BufReader::new(File::open(path)?).take(notes.games_csv_bytes);
    let (mut checksum, mut first_line) = (Checksum::default(), Vec::new());
    saved.read_until(b'\n', &mut first_line)?;
    checksum.add(&first_line);
    let is_header = |&fields: &usize| games_csv::header(&run.plan, fields).as_bytes() == first_line;
    let Some(fields) = (1..=run.plan.game_columns().len()).find(is_header) else {
        return Ok(None);
    };
    let is_intact = if notes.games_csv_crc32.is_some() {
        checksum.copy(&mut saved, &mut io::sink())?;
        [notes.games_csv_crc32, notes.games_csv_ordered_crc32].contains(&Some(checksum.crc32()))
    } else {
        has_every_game(&mut saved, run, fields, &mut checksum)?
    };
    let is_intact = is_intact
        && checksum.bytes == notes.games_csv_bytes
        && can_be_dropped(saved.into_inner(), stored.complete, fields)?;
    Ok(is_intact.then_some(KeptRows { checksum, fields }))
}

/// The values of a row without its line end, if it has the form that a run writes.
fn values_of(line: &[u8], fields: usize) -> Option<Vec<&str>> {
    let values: Vec<&str> = str::from_utf8(line.strip_suffix(b"\n")?)
        .ok()?
        .split(',')
        .collect();
    let is_plain =
        |value: &&str| !value.is_empty() && value.bytes().all(|it| it.is_ascii_alphanumeric());
    let is_row =
        values.len() == games_csv::KEY_COLUMNS.len() + fields && values.iter().all(is_plain);
    (is_row && values[2].parse::<Seed>().is_ok()).then_some(values)
}

/// For a run that was stored without a checksum: each matchup's games are there once, in order,
/// with their seeds.
fn has_every_game(
    rows: &mut impl BufRead,
    run: &Run,
    fields: usize,
    checksum: &mut Checksum,
) -> io::Result<bool> {
    let (mut counts, mut line) = (vec![0; run.tallies.len()], Vec::new());
    let pairings = run.plan.pairings();
    let first = run.plan.game_numbers().start;
    while rows.read_until(b'\n', &mut line)? > 0 {
        let is_next = values_of(&line, fields).and_then(|values| {
            let matchup = values[0].parse::<usize>().ok()?.checked_sub(1)?;
            let count = counts.get_mut(matchup)?;
            let game = first + std::mem::replace(count, *count + 1);
            Some(
                values[1].parse() == Ok(game)
                    && values[2].parse() == Ok(run.plan.seed_of(pairings[matchup]).of_game(game)),
            )
        });
        if is_next != Some(true) {
            return Ok(false);
        }
        checksum.add(&line);
        line.clear();
    }
    Ok(run.tallies.iter().map(|tally| tally.games).eq(counts))
}

/// Whether all that follows the saved rows is what a killed run wrote after its last save.
fn can_be_dropped(mut rest: impl BufRead, was_complete: bool, fields: usize) -> io::Result<bool> {
    let mut line = Vec::new();
    while rest.read_until(b'\n', &mut line)? > 0 {
        // A machine that loses power can leave zeros where the last rows were to go.
        let is_torn = line.contains(&0) || !line.ends_with(b"\n") && line[0].is_ascii_digit();
        if was_complete || !is_torn && values_of(&line, fields).is_none() {
            return Ok(false);
        }
        line.clear();
    }
    Ok(true)
}
