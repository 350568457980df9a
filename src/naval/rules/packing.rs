//! Decides whether a fleet fits on a board, by finding one layout.
//!
//! Ships that may not touch are padded with a cell of water to the right and below, on a board
//! padded likewise. Either way the question is then one of packing rectangles.

use super::{Layout, Settings, ShipClass};
use crate::base::problem::Problem;
use crate::base::rng::{Random, Seed, Stream};
use crate::naval::board::{Cell, Heading, MAX_SIDE, Ship};

/// Steps for each of the two searches that can prove that nothing fits.
const THOROUGH_STEPS: u32 = 1_000_000;
/// Short searches in shuffled order, for fleets on which those two run out of steps.
const SHUFFLED_SEARCHES: u64 = 400;
const SHUFFLED_STEPS: u32 = 5_000;

pub(crate) fn fit(settings: &Settings, classes: &[ShipClass]) -> Result<Layout, Problem> {
    let (width, height) = (settings.width, settings.height);
    let apart = if settings.touching {
        ""
    } else {
        " without touching"
    };
    let board = format!("on a {width}x{height} board{apart}; use fewer ships or a larger board");
    let impossible = || Problem::new(format!("the fleet does not fit {board}"));
    let spare = spare_cells(settings).ok_or_else(impossible)?;
    for attempt in 0..2 + SHUFFLED_SEARCHES {
        let mut search = Search::new(settings, classes, attempt);
        if search.fill(0, spare) {
            return Ok(Layout::longest_first(search.ships));
        } else if search.steps > 0 {
            return Err(impossible());
        }
    }
    let message = format!("no way was found to fit the fleet {board}");
    Err(Problem::new(message))
}

/// The cells that the padded ships leave over; `None` if counting shows that they cannot fit.
fn spare_cells(settings: &Settings) -> Option<usize> {
    let pad = usize::from(!settings.touching);
    let width = usize::from(settings.width) + pad;
    let height = usize::from(settings.height) + pad;
    let lengths = || settings.fleet.iter().map(|&ship| usize::from(ship) + pad);
    // A padded ship covers a cell of odd row and odd column for every two cells of its length.
    let odd_cells: usize = lengths().map(|length| length / 2).sum();
    if !settings.touching && odd_cells > (width / 2) * (height / 2) {
        return None;
    }
    (width * height).checked_sub(lengths().sum::<usize>() * (1 + pad))
}

struct Search {
    pad: u8,
    width: u8,
    height: u8,
    taken: [u32; MAX_SIDE as usize + 1],
    left: Vec<ShipClass>,
    /// The order in which to try each class (by its index) and heading.
    choices: Vec<(usize, Heading)>,
    ships: Vec<Ship>,
    steps: u32,
}

impl Search {
    fn new(settings: &Settings, classes: &[ShipClass], attempt: u64) -> Search {
        let pad = u8::from(!settings.touching);
        let mut headings = Heading::BOTH;
        headings.rotate_left(attempt as usize % 2);
        let mut choices: Vec<_> = (headings.into_iter())
            .flat_map(|heading| (0..classes.len()).map(move |class| (class, heading)))
            .filter(|&(class, heading)| classes[class].length > 1 || heading == Heading::Across)
            .collect();
        let mut steps = THOROUGH_STEPS;
        if attempt >= 2 {
            shuffle(&mut choices, &mut Seed(attempt).stream(Stream::Map));
            steps = SHUFFLED_STEPS;
        }
        // Single cells fill any gap, so they wait until nothing else will do.
        choices.sort_by_key(|&(class, _)| classes[class].length == 1);
        Search {
            pad,
            width: settings.width + pad,
            height: settings.height + pad,
            taken: Default::default(),
            left: classes.to_vec(),
            choices,
            ships: Vec::new(),
            steps,
        }
    }

    /// Gives the first free cell from `row` on to a ship or, while cells are `spare`, to none.
    fn fill(&mut self, row: u8, spare: usize) -> bool {
        if self.left.iter().all(|class| class.ships == 0) {
            return true;
        }
        let first_free = |row: u8| (self.taken[usize::from(row)].trailing_ones() as u8, row);
        let mut free = (row..self.height).map(first_free);
        let Some((column, row)) = free.find(|&(column, _)| column < self.width) else {
            return false;
        };
        if self.steps == 0 {
            return false;
        }
        self.steps -= 1;
        for choice in 0..self.choices.len() {
            let (class, heading) = self.choices[choice];
            if self.left[class].ships > 0 && self.try_ship(class, heading, (column, row), spare) {
                return true;
            }
        }
        self.taken[usize::from(row)] ^= 1 << column;
        let found = spare > 0 && self.fill(row, spare - 1);
        self.taken[usize::from(row)] ^= 1 << column;
        found
    }

    fn try_ship(&mut self, class: usize, heading: Heading, at: (u8, u8), spare: usize) -> bool {
        let ((column, row), length) = (at, self.left[class].length);
        let (wide, tall) = match heading {
            Heading::Across => (length + self.pad, 1 + self.pad),
            Heading::Down => (1 + self.pad, length + self.pad),
        };
        if column + wide > self.width || row + tall > self.height {
            return false;
        }
        let rows = usize::from(row)..usize::from(row + tall);
        let columns = ((1 << wide) - 1) << column;
        if self.taken[rows.clone()]
            .iter()
            .any(|row| row & columns != 0)
        {
            return false;
        }
        let toggle = |taken: &mut [u32]| {
            taken[rows.clone()]
                .iter_mut()
                .for_each(|row| *row ^= columns)
        };
        toggle(&mut self.taken);
        self.left[class].ships -= 1;
        self.ships.push(Ship {
            bow: Cell::at(column, row),
            heading,
            length,
        });
        if self.fill(row, spare) {
            return true;
        }
        self.ships.pop();
        self.left[class].ships += 1;
        toggle(&mut self.taken);
        false
    }
}

fn shuffle<T>(items: &mut [T], random: &mut Random) {
    for last in (1..items.len()).rev() {
        items.swap(last, random.below(last as u32 + 1) as usize);
    }
}
