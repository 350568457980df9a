//! What the person sees and types: the two grids, a line for each shot, and the prompt.

use std::collections::BTreeMap;
use std::fmt::{Display, Write as _};
use std::io::{self, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anstyle::{AnsiColor, Style};

use super::PERSON;
use super::input::Input;
use crate::base::game::{BySide, Observer};
use crate::base::problem::Problem;
use crate::base::text::plain;
use crate::games::naval::report::Sign;
use crate::games::naval::report::review::Review;
use crate::games::naval::transcript::Transcript;
use crate::naval::{Cell, Event, Rules, Ship, ShotResult, View};

/// Where the output is not a terminal.
const DEFAULT_WIDTH: usize = 80;

pub struct Screen {
    rules: Rules,
    enemy: String,
    seas: Mutex<BySide<Sea>>,
    input: Mutex<Input>,
    events: Mutex<Vec<Event>>,
}

/// One side's waters.
#[derive(Default)]
struct Sea {
    ships: Vec<Vec<Cell>>,
    signs: BTreeMap<Cell, Sign>,
}

impl Screen {
    pub fn new(rules: &Rules, enemy: &str) -> Screen {
        Screen {
            rules: rules.clone(),
            enemy: enemy.to_owned(),
            seas: Mutex::default(),
            events: Mutex::default(),
            input: Mutex::new(Input::new()),
        }
    }

    /// If nobody reads any more, the input ends soon too, and the game with it.
    pub fn say(&self, text: impl Display) {
        for line in plain(&text.to_string()).split('\n') {
            let _ = writeln!(io::stdout(), "{}", wrapped(line, columns_of_screen()));
        }
    }

    /// One line that is to be pasted, and so is not wrapped.
    pub fn say_command(&self, line: impl Display) {
        let _ = writeln!(io::stdout(), "{}", plain(&line.to_string()));
    }

    /// The next line that is not blank, in lower case. The end of the input, like `quit`, is an error.
    pub fn ask(&self, prompt: &str) -> Result<String, Problem> {
        loop {
            let mut input = self.input.lock().unwrap_or_else(PoisonError::into_inner);
            let line = input.read(&format!("{prompt}> "));
            match line
                .as_deref()
                .unwrap_or("quit")
                .trim()
                .to_lowercase()
                .as_str()
            {
                "" => {}
                "quit" | "exit" | "q" | "esci" => return Err(Problem::new("left the game")),
                line => return Ok(line.to_owned()),
            }
        }
    }

    /// Asks only on a terminal, so that a script ends with its game.
    pub fn confirms(&self, question: &str) -> bool {
        let mut input = self.input.lock().unwrap_or_else(PoisonError::into_inner);
        let is_yes = |line: String| {
            ["y", "yes", "s", "si", "sì"].contains(&line.trim().to_lowercase().as_str())
        };
        matches!(*input, Input::Terminal(_))
            && input
                .read(&format!("{question} (y/n) "))
                .is_some_and(is_yes)
    }

    /// The person's shots so far.
    pub fn transcript(&self) -> Result<Transcript, Problem> {
        let events = self.events.lock().unwrap_or_else(PoisonError::into_inner);
        Ok(Transcript::of_events(&self.rules, &events)?.of_side(PERSON))
    }

    pub fn review(&self) -> Result<(), Problem> {
        let review = Review::new(&self.transcript()?, BySide::from_fn(|_| "You"))?;
        self.say(format_args!("\n{}", review.text()));
        Ok(())
    }

    pub fn show_fleet(&self, ships: &[Ship]) {
        let cells = ships.iter().flat_map(|ship| ship.cells());
        let signs = cells.map(|cell| (cell, Sign::Ship)).collect();
        self.draw(&[("Your fleet", &signs)]);
    }

    /// Both grids. Which of the hits belong to sunk ships is taken from the person's own view.
    pub fn show(&self, view: &View) {
        let mut seas = self.seas();
        for (&cell, sign) in &mut seas[PERSON.other()].signs {
            if *sign == Sign::Hit && !view.is_wounded(cell) {
                *sign = Sign::Sunk;
            }
        }
        let radar = &seas[PERSON.other()].signs;
        self.draw(&[
            ("Your fleet", &seas[PERSON].revealed()),
            ("Enemy waters", radar),
        ]);
    }

    /// Both grids with nothing hidden, if there was a battle.
    pub fn show_all(&self) {
        let seas = self.seas();
        if !seas.a.ships.is_empty() && !seas.b.ships.is_empty() {
            let enemy = seas[PERSON.other()].revealed();
            self.draw(&[
                ("Your fleet", &seas[PERSON].revealed()),
                ("Enemy waters", &enemy),
            ]);
        }
    }

    fn seas(&self) -> MutexGuard<'_, BySide<Sea>> {
        self.seas.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn draw(&self, grids: &[(&str, &BTreeMap<Cell, Sign>)]) {
        let columns = usize::from(self.rules.width());
        let width = (2 * columns + 8).max(20);
        if grids.len() > 1 && grids.len() * width > columns_of_screen() + 3 {
            return grids.chunks(1).for_each(|grid| self.draw(grid));
        }
        let letters: String = ('A'..='Z').take(columns).flat_map(|it| [' ', it]).collect();
        let mut lines = vec![String::new(); usize::from(self.rules.height()) + 2];
        for (title, signs) in grids {
            let _ = write!(lines[0], "{:width$}", format!("    {title}"));
            let _ = write!(lines[1], "{:width$}", format!("   {letters}"));
            for (row, line) in (0..).zip(&mut lines[2..]) {
                let _ = write!(line, "{:>2}|", row + 1);
                for cell in self.rules.cells().filter(|cell| cell.row() == row) {
                    let (symbol, style) =
                        signs.get(&cell).map_or((' ', Style::new()), |&it| look(it));
                    let _ = write!(line, " {style}{symbol}{style:#}");
                }
                let _ = write!(line, "{:1$}", " |", width - 2 * columns - 3);
            }
        }
        let lines: Vec<&str> = lines.iter().map(|line| line.trim_end()).collect();
        // It drops the colours where they are not wanted or would not show.
        let _ = writeln!(anstream::stdout(), "\n{}\n", lines.join("\n"));
    }
}

fn columns_of_screen() -> usize {
    let size = terminal_size::terminal_size_of(io::stdout());
    size.map_or(DEFAULT_WIDTH, |(width, _)| width.0.into())
}

/// Breaks a line between words, and indents what follows a break.
fn wrapped(line: &str, columns: usize) -> String {
    const INDENT: &str = "    ";
    let (mut text, mut used) = (String::new(), 0);
    for word in line.split_inclusive(' ') {
        let length = word.trim_end().chars().count();
        if used > INDENT.len() && length > 0 && used + length > columns {
            text = format!("{}\n{INDENT}", text.trim_end());
            used = INDENT.len();
        }
        text += word;
        used += word.chars().count();
    }
    text
}

fn look(sign: Sign) -> (char, Style) {
    let style = match sign {
        Sign::Miss | Sign::Marked => AnsiColor::BrightBlue.on_default(),
        Sign::Hit | Sign::Sunk => AnsiColor::Red.on_default().bold(),
        _ => Style::new(),
    };
    (sign.symbol(), style)
}

impl Sea {
    fn revealed(&self) -> BTreeMap<Cell, Sign> {
        let mut signs = self.signs.clone();
        for ship in &self.ships {
            let has_sunk = ship.iter().all(|cell| self.signs.contains_key(cell));
            for &cell in ship {
                let sign = signs.entry(cell).or_insert(Sign::Ship);
                if has_sunk {
                    *sign = Sign::Sunk;
                }
            }
        }
        signs
    }
}

impl Observer<Event> for &Screen {
    fn observe(&mut self, event: impl FnOnce() -> Event) {
        let (mut seas, event) = (self.seas(), event());
        self.events
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .push(event.clone());
        match event {
            Event::Place { side, cells } => seas[side].ships.push(cells),
            Event::Mark { side, cells } => {
                let marks = cells.into_iter().map(|cell| (cell, Sign::Marked));
                seas[side.other()].signs.extend(marks);
            }
            Event::Shot { side, cell, result } => {
                let sea = &mut seas[side.other()];
                let ship = sea.ships.iter().find(|ship| ship.contains(&cell));
                let name = super::shipyard::class_name(ship.map_or(0, Vec::len) as u8);
                let (sign, outcome) = match result {
                    ShotResult::Miss => (Sign::Miss, "miss".to_owned()),
                    ShotResult::Hit => (Sign::Hit, "hit!".to_owned()),
                    ShotResult::Sunk => (Sign::Hit, format!("{name} sunk!")),
                };
                sea.signs.insert(cell, sign);
                match side {
                    PERSON => self.say(format_args!("You fire at {cell}: {outcome}")),
                    _ => self.say(format_args!("{} fires at {cell}: {outcome}", self.enemy)),
                }
            }
            Event::Salvo { .. } | Event::Forfeit { side: PERSON, .. } => {}
            Event::Forfeit { reason, .. } => {
                self.say(format_args!("{} forfeits: {reason}", self.enemy))
            }
        }
    }
}
