//! A fleet that is placed by hand, one typed order at a time. An order that fails changes nothing.

use crate::base::problem::{Problem, excerpt};
use crate::naval::{Cell, Layout, Rules, Ship};

/// By length, from 1: the English name and the Italian one.
const CLASSES: [[&str; 2]; 5] = [
    ["submarine", "sottomarino"],
    ["destroyer", "cacciatorpediniere"],
    ["cruiser", "incrociatore"],
    ["battleship", "corazzata"],
    ["carrier", "portaerei"],
];

/// The words for each step from a ship's first cell, in columns and rows.
const DIRECTIONS: [(&[&str], [i8; 2]); 4] = [
    (
        &[
            "across",
            "right",
            "horizontal",
            "h",
            "orizzontale",
            "destra",
        ],
        [1, 0],
    ),
    (
        &["down", "vertical", "v", "verticale", "giù", "giu"],
        [0, 1],
    ),
    (&["left", "sinistra"], [-1, 0]),
    (&["up", "su"], [0, -1]),
];

pub fn class_name(length: u8) -> String {
    let names = CLASSES.get(usize::from(length).wrapping_sub(1));
    names.map_or_else(|| format!("{length}-ship"), |names| names[0].to_owned())
}

/// `1 battleship (4), 2 cruisers (3)`, from lengths in order.
pub fn classes_in_words(lengths: &[u8]) -> String {
    let class = |ships: &[u8]| {
        let counted = crate::base::text::counted(ships.len() as u64, &class_name(ships[0]));
        format!("{counted} ({})", ships[0])
    };
    lengths
        .chunk_by(u8::eq)
        .map(class)
        .collect::<Vec<_>>()
        .join(", ")
}

fn class_length(word: &str) -> Option<u8> {
    let named = CLASSES.iter().position(|names| names.contains(&word));
    named
        .map(|index| index as u8 + 1)
        .or_else(|| word.strip_suffix("-ship")?.parse().ok())
}

pub struct Shipyard<'a> {
    rules: &'a Rules,
    ships: Vec<Ship>,
}

impl<'a> Shipyard<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        Shipyard {
            rules,
            ships: Vec::new(),
        }
    }

    pub fn ships(&self) -> &[Ship] {
        &self.ships
    }

    /// The lengths still to place, longest first.
    pub fn waiting(&self) -> Vec<u8> {
        let mut waiting = self.rules.fleet().to_vec();
        for ship in &self.ships {
            if let Some(index) = waiting.iter().position(|&length| length == ship.length()) {
                waiting.remove(index);
            }
        }
        waiting
    }

    pub fn replace_all(&mut self, ships: &[Ship]) {
        self.ships = ships.to_vec();
    }

    /// `order` is in lower case.
    pub fn carry_out(&mut self, order: &str) -> Result<(), Problem> {
        let order = order
            .replace(',', " ")
            .split('-')
            .map(str::trim)
            .collect::<Vec<_>>()
            .join("-");
        let words: Vec<&str> = order.split_whitespace().collect();
        let before = self.ships.clone();
        let outcome = match words[..] {
            ["clear" | "svuota"] => {
                self.ships.clear();
                Ok(())
            }
            ["remove" | "rimuovi", which] => self.lift(which).map(drop),
            ["move" | "sposta", which, ref spot @ ..] => self
                .lift(which)
                .and_then(|old| self.put(spot_of(old.length(), spot, Some(old))?)),
            ["remove" | "rimuovi" | "move" | "sposta", ..] => {
                Err(Problem::new("name one ship, by a cell of it"))
            }
            ["place", ref order @ ..] | ref order => self.place(order),
        };
        if outcome.is_err() {
            self.ships = before;
        }
        outcome
    }

    fn place(&mut self, words: &[&str]) -> Result<(), Problem> {
        let first = words.first().copied().unwrap_or_default();
        if let Some(length) = class_length(first) {
            self.check_waiting(length)?;
            self.put(spot_of(length, &words[1..], None)?)
        } else if !first.contains(|it: char| it.is_ascii_digit()) {
            let orders = ["move", "remove", "clear", "random", "start", "help", "quit"];
            Err(Problem::unknown(
                "word",
                first,
                CLASSES.into_iter().map(|names| names[0]).chain(orders),
            ))
        } else {
            match self.one_ship(words) {
                Some(ship) => self.put(ship),
                None => words.iter().try_for_each(|word| self.put(word.parse()?)),
            }
        }
    }

    /// The ship that `A1 A4`, `A1 to A4` or `A1 A2 A3 A4` means. The cells are so many submarines
    /// instead if only those are left to place, or if the fleet has no ship that long.
    fn one_ship(&self, words: &[&str]) -> Option<Ship> {
        let cells = words
            .iter()
            .filter(|&&word| word != "to")
            .map(|word| word.parse().ok());
        let cells: Vec<Cell> = cells.collect::<Option<_>>()?;
        let ship = Ship::between(*cells.iter().min()?, *cells.iter().max()?)?;
        let is_listed = cells.len() == 2
            || cells.len() == usize::from(ship.length())
                && ship.cells().all(|it| cells.contains(&it));
        let may_be_submarines = !words.contains(&"to")
            && self.waiting().contains(&1)
            && (self.waiting()[0] == 1 || ship.length() > self.rules.fleet()[0]);
        (is_listed && !may_be_submarines).then_some(ship)
    }

    fn check_waiting(&self, length: u8) -> Result<(), Problem> {
        let name = class_name(length);
        Err(Problem::new(if self.waiting().contains(&length) {
            return Ok(());
        } else if self.rules.fleet().contains(&length) {
            format!("every {name} is placed; `move` or `remove` one")
        } else {
            format!("the fleet has no {name}")
        }))
    }

    fn put(&mut self, ship: Ship) -> Result<(), Problem> {
        self.check_waiting(ship.length())?;
        Layout::check_spot(ship, &self.ships, self.rules)?;
        self.ships.push(ship);
        Ok(())
    }

    /// Takes off the ship on a cell, or the last one placed of a class.
    fn lift(&mut self, which: &str) -> Result<Ship, Problem> {
        let found = if let Some(length) = class_length(which) {
            let index = self.ships.iter().rposition(|ship| ship.length() == length);
            index.ok_or_else(|| format!("no {} is placed", class_name(length)))
        } else {
            let cell: Cell = which.split('-').next().unwrap_or(which).parse()?;
            let index = self.ships.iter().position(|ship| ship.steps_to(cell) == 0);
            index.ok_or_else(|| format!("there is no ship on {cell}"))
        };
        Ok(self.ships.remove(found.map_err(Problem::new)?))
    }
}

/// Reads `B2 down`, `B2-B4` or `B2 B4`. A ship that is moved keeps its direction unless told.
fn spot_of(length: u8, words: &[&str], old: Option<Ship>) -> Result<Ship, Problem> {
    let name = class_name(length);
    let words: Vec<&str> = words
        .iter()
        .copied()
        .filter(|word| !["at", "to"].contains(word))
        .collect();
    let step_of = |word| {
        DIRECTIONS
            .iter()
            .find(|it| it.0.contains(&word))
            .map(|it| it.1)
    };
    let from = |first: Cell, [columns, rows]: [i8; 2]| {
        let reach = |at: u8, step: i8| {
            u8::try_from(i16::from(at) + i16::from(step) * (i16::from(length) - 1)).ok()
        };
        let ship = || {
            Ship::between(
                first,
                Cell::new(reach(first.column(), columns)?, reach(first.row(), rows)?)?,
            )
        };
        ship().ok_or_else(|| {
            Problem::new(format!(
                "a {name} from {first} that way would leave the board"
            ))
        })
    };
    let ship: Ship = match (&words[..], old) {
        (&[word], Some(old)) if step_of(word).is_some() => {
            return spot_of(length, &[&old.bow.to_string(), word], None);
        }
        (&[ends], _) if ends.contains('-') || length == 1 => ends.parse()?,
        (&[first], Some(old)) => {
            let is_down = old.cells().all(|cell| cell.column() == old.bow.column());
            from(first.parse()?, if is_down { [0, 1] } else { [1, 0] })?
        }
        (&[first, second], _) => match step_of(second) {
            Some(step) => from(first.parse()?, step)?,
            None if second.contains(|it: char| it.is_ascii_digit()) => {
                format!("{first}-{second}").parse()?
            }
            None => {
                let message = format!(
                    "`{}` is not a direction: write across, down, left or up",
                    excerpt(second)
                );
                return Err(Problem::new(message));
            }
        },
        _ => {
            return Err(Problem::new(format!(
                "give a cell and a direction, as in `{name} B2 down`"
            )));
        }
    };
    if ship.length() != length {
        return Err(Problem::new(format!(
            "a {name} has length {length}, and {ship} has {}",
            ship.length()
        )));
    }
    Ok(ship)
}
