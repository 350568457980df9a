//! Follows a Battleship game event by event, for the text replay and the viewer alike.

use crate::base::game::{BySide, Side};
use crate::base::text::one_line;
use crate::naval::{Cell, Event, ShotResult};

/// What a cell of a board shows.
#[derive(Clone, Copy, PartialEq)]
pub enum Sign {
    Ship,
    Miss,
    Marked,
    Hit,
    Sunk,
}

impl Sign {
    pub fn symbol(self) -> char {
        match self {
            Sign::Ship => '□',
            Sign::Miss => '•',
            Sign::Marked => '·',
            Sign::Hit => '×',
            Sign::Sunk => '∅',
        }
    }
}

pub fn cells_in_words(cells: &[Cell]) -> String {
    cells
        .iter()
        .map(Cell::to_string)
        .collect::<Vec<_>>()
        .join(" ")
}

/// What one event does to a board, and its line in the log.
pub struct Change {
    pub board: Side,
    pub cells: Vec<Cell>,
    pub sign: Sign,
    pub text: Option<String>,
}

pub struct Log<'a> {
    names: BySide<&'a str>,
    is_solo: bool,
    fleets: BySide<Vec<Vec<Cell>>>,
    shots: BySide<u32>,
    hits: BySide<u32>,
    last_shooter: Side,
    forfeiter: Option<Side>,
}

impl<'a> Log<'a> {
    pub fn new(names: BySide<&'a str>, is_solo: bool) -> Log<'a> {
        let (fleets, shots, hits) = Default::default();
        Log {
            names,
            is_solo,
            fleets,
            shots,
            hits,
            last_shooter: Side::A,
            forfeiter: None,
        }
    }

    pub fn follow(&mut self, event: &Event) -> Change {
        let (board, cells, sign, text) = match *event {
            Event::Place { side, ref cells } => {
                self.fleets[side].push(cells.clone());
                (side, cells.clone(), Sign::Ship, None)
            }
            Event::Shot { side, cell, result } => return self.shot(side, cell, result),
            Event::Salvo { side, ref cells } => {
                let text = format!("{side} fires a salvo at {}", cells_in_words(cells));
                (side.other(), Vec::new(), Sign::Miss, Some(text))
            }
            Event::Mark { side, ref cells } => (side.other(), cells.clone(), Sign::Marked, None),
            Event::Forfeit { side, ref reason } => {
                self.forfeiter = Some(side);
                let text = format!(
                    "{} ({side}) forfeits: {}",
                    self.names[side],
                    one_line(reason)
                );
                (side, Vec::new(), Sign::Sunk, Some(text))
            }
        };
        Change {
            board,
            cells,
            sign,
            text,
        }
    }

    fn shot(&mut self, side: Side, cell: Cell, result: ShotResult) -> Change {
        self.last_shooter = side;
        self.shots[side] += 1;
        self.hits[side] += u32::from(result != ShotResult::Miss);
        let board = side.other();
        let (cells, sign, word) = match result {
            ShotResult::Miss => (vec![cell], Sign::Miss, "miss".to_owned()),
            ShotResult::Hit => (vec![cell], Sign::Hit, "hit".to_owned()),
            ShotResult::Sunk => {
                let ship = self.fleets[board].iter().find(|ship| ship.contains(&cell));
                let ship = ship.cloned().unwrap_or_default();
                let word = format!("sinks a ship of {}", ship.len());
                (ship, Sign::Sunk, word)
            }
        };
        let text = format!(
            "{side} {:>3}  {:<3} {} {word}",
            self.shots[side],
            cell.to_string(),
            sign.symbol()
        );
        Change {
            board,
            cells,
            sign,
            text: Some(text),
        }
    }

    pub fn ending(&self) -> String {
        let winner = self.forfeiter.map_or(self.last_shooter, Side::other);
        let (name, shots, hits) = (self.names[winner], self.shots[winner], self.hits[winner]);
        match (self.forfeiter, self.is_solo) {
            (Some(_), true) => "The game ends in a forfeit.".to_owned(),
            (Some(_), _) => format!("{name} ({winner}) wins by forfeit."),
            (None, true) => {
                format!("{name} sinks the fleet in {shots} shots, {hits} of them hits.")
            }
            (None, _) => format!("{name} ({winner}) wins in {shots} shots, {hits} of them hits."),
        }
    }
}
