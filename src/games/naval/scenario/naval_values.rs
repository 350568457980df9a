//! Battleship's values, read the same way from a flag and from a scenario key.

use std::num::NonZeroU16;

use super::draft::Mode;
use crate::base::problem::Problem;
use crate::naval::{Salvo, Sunk};
use crate::scenario::values;

/// A side of a naval board, or a ship.
pub fn board_length(text: &str) -> Result<u8, Problem> {
    values::whole(text, 1..=26)
}

pub fn mode(text: &str) -> Result<Mode, Problem> {
    values::word("mode", text, &[("solo", Mode::Solo), ("duel", Mode::Duel)])
}

pub fn sunk(text: &str) -> Result<Sunk, Problem> {
    values::word("`sunk` setting", text, &Sunk::WORDS)
}

/// `None` turns salvos off.
pub fn salvo(text: &str) -> Result<Option<Salvo>, Problem> {
    const MOST: u64 = 26 * 26;
    match text.trim().to_lowercase().as_str() {
        "ships" => Ok(Some(Salvo::Ships)),
        "none" => Ok(None),
        _ => match values::whole(text, 1..=MOST) {
            Ok(shots) => Ok(NonZeroU16::new(shots).map(Salvo::Shots)),
            Err(_) => Err(values::not(
                text,
                format_args!("a number of shots from 1 to {MOST}, `ships` or `none`"),
            )),
        },
    }
}

/// The lengths of some ships, with commas or blanks between them.
pub fn fleet(text: &str) -> Result<Vec<u8>, Problem> {
    let lengths = text
        .split([',', ';', ' ', '\t'])
        .filter(|length| !length.is_empty());
    let fleet: Vec<u8> = lengths.map(board_length).collect::<Result<_, _>>()?;
    if fleet.is_empty() {
        return Err(values::not(text, "a list of lengths, such as 4,3,3,2"));
    }
    Ok(fleet)
}
