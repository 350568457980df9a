//! A user's own layouts: one a line as `A1-D1 F3-F5 J10`, or grids of `.` and `#`.

use crate::base::problem::Problem;
use crate::naval::board::{Bitboard, Cell, LARGE, Ship, Spots};
use crate::naval::rules::{Layout, Rules, ShipClass};

/// Steps allowed for telling apart the touching ships of one grid.
const MAX_STEPS: u32 = 200_000;

pub(crate) fn read_layouts(text: &str, rules: &Rules) -> Result<Vec<Layout>, Problem> {
    let lines = text.trim_start_matches('\u{feff}').lines().map(str::trim);
    let mut lines = (1..).zip(lines).filter(|(_, line)| !line.is_empty());
    let mut layouts = Vec::new();
    while let Some((number, line)) = lines.next() {
        let layout = if is_grid_row(line) {
            let rows = std::iter::once((number, line)).chain(&mut lines);
            read_grid(rows, rules).and_then(|cells| split(cells, rules))
        } else if line.starts_with('#') && line.contains(char::is_alphanumeric) {
            continue;
        } else if line.starts_with(['#', '.']) {
            Err(Problem::new("a grid holds only `.` and `#`"))
        } else {
            read_line(line, rules)
        };
        layouts.push(layout.map_err(|problem| problem.at_line(number))?);
    }
    if layouts.is_empty() {
        return Err(Problem::new("the file holds no layout"));
    }
    Ok(layouts)
}

/// Reads one layout in the form that it displays in.
pub(crate) fn read_ships(line: &str) -> Result<Vec<Ship>, Problem> {
    let line = line.split('-').map(str::trim).collect::<Vec<_>>().join("-");
    let words = line.split(|letter: char| letter.is_whitespace() || letter == ',');
    words
        .filter(|word| !word.is_empty())
        .map(str::parse)
        .collect()
}

fn read_line(line: &str, rules: &Rules) -> Result<Layout, Problem> {
    Layout::new(read_ships(line)?, rules)
}

fn is_grid_row(line: &str) -> bool {
    line.chars()
        .all(|mark| matches!(mark, '.' | '#' | ' ' | '\t'))
}

fn read_grid<'a>(
    mut rows: impl Iterator<Item = (usize, &'a str)>,
    rules: &Rules,
) -> Result<Bitboard<LARGE>, Problem> {
    let (width, height) = (rules.width(), rules.height());
    let mut cells = Bitboard::EMPTY;
    for row in 0..height {
        let (number, line) = rows.next().ok_or_else(|| {
            Problem::new(format!("this grid has {row} rows, and the board {height}"))
        })?;
        let marks = line.chars().filter(|mark| !mark.is_whitespace());
        if !is_grid_row(line) || marks.clone().count() != usize::from(width) {
            let message = format!("row {} of a grid must be {width} of `.` and `#`", row + 1);
            return Err(Problem::new(message).at_line(number));
        }
        for (column, _) in (0..).zip(marks).filter(|&(_, mark)| mark == '#') {
            cells |= Bitboard::of_cell(Cell::at(column, row));
        }
    }
    Ok(cells)
}

/// Divides a grid's cells into the fleet's ships, if there is exactly one way to.
fn split(cells: Bitboard<LARGE>, rules: &Rules) -> Result<Layout, Problem> {
    let (found, wanted) = (cells.len(), rules.ship_cell_count());
    if found != u32::from(wanted) {
        let message = format!("this grid has {found} ship cells, and the fleet {wanted}");
        return Err(Problem::new(message));
    }
    let mut splitter = Splitter {
        touching: rules.touching(),
        left: rules.classes().to_vec(),
        ships: Vec::new(),
        ways: Vec::new(),
        steps: MAX_STEPS,
    };
    splitter.split(cells);
    let advice = "write it as a line of ships, such as A1-D1 F3-F5";
    Err(Problem::new(match (splitter.ways.len(), splitter.steps) {
        (1, 1..) => return Ok(Layout::longest_first(splitter.ways.remove(0))),
        (2.., _) => format!("this grid's ships can be told apart in several ways; {advice}"),
        (_, 0) => format!("this grid's ships are too hard to tell apart; {advice}"),
        _ if rules.touching() => "this grid's cells do not make up the fleet's ships".to_owned(),
        _ => "this grid's cells do not make up the fleet's ships, with none touching".to_owned(),
    }))
}

struct Splitter {
    touching: bool,
    left: Vec<ShipClass>,
    ships: Vec<Ship>,
    ways: Vec<Vec<Ship>>,
    steps: u32,
}

impl Splitter {
    fn split(&mut self, cells: Bitboard<LARGE>) {
        let Some(first) = cells.cells().min().map(Bitboard::of_cell) else {
            self.ways.push(self.ships.clone());
            return;
        };
        for class in 0..self.left.len() {
            for spot in Spots::within(cells, self.left[class].length)
                .through(first)
                .each()
            {
                if self.ways.len() > 1 || self.steps == 0 {
                    return;
                }
                let rest = cells - spot.covered();
                if self.left[class].ships > 0
                    && !rest.meets(spot.covered().exclusion_zone(self.touching))
                {
                    self.steps -= 1;
                    self.left[class].ships -= 1;
                    self.ships.push(spot.ship());
                    self.split(rest);
                    self.ships.pop();
                    self.left[class].ships += 1;
                }
            }
        }
    }
}
