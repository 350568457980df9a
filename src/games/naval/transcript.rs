//! The shots of a game with their answers, as the lines of the bots' protocol or from a replay.

use std::fmt::Write;
use std::ops::Range;

use super::scenario::{RulesDraft, naval_values};
use crate::base::game::{BySide, Side};
use crate::base::problem::{Problem, excerpt};
use crate::naval::{
    Cell, Chances, Effort, Event, Position, Rules, Ship, Shot, ShotResult, Verdict, read_cells,
};
use crate::scenario::values;

/// The protocol's other lines, which tell nothing of the position.
const PASSED_OVER: [&str; 7] = [
    "cannonade",
    "ready",
    "series",
    "place",
    "end",
    "enemy",
    "result",
];

/// The numbered lines of one game in a text.
pub struct GameText<'a> {
    /// The settings of its `game` line.
    settings: Option<(usize, &'a str)>,
    /// Whether it is a bot's log, which repeats the answer to a blunder when the bot names that cell.
    is_log: bool,
    /// Each with its first word apart.
    lines: Vec<(usize, String, &'a str)>,
}

pub struct Transcript {
    pub positions: BySide<Position>,
    pub turns: Vec<Turn>,
    /// The size of the next turn: a whole salvo, unless the text ends by asking for another.
    pub next_shots: usize,
    /// If it was read from a text, the line of each of side `a`'s shots.
    lines: Vec<usize>,
}

/// One shot, or one salvo.
pub struct Turn {
    pub side: Side,
    /// Among those of its side.
    pub shots: Range<usize>,
}

/// The games of a text. One with no `game` line is a single game.
pub fn games_in(text: &str) -> Result<Vec<GameText<'_>>, Problem> {
    let mut games = vec![GameText {
        settings: None,
        is_log: false,
        lines: Vec::new(),
    }];
    for (number, line) in (1..).zip(text.lines()) {
        let is_gap = |it: char| it.is_whitespace() || ",;\"".contains(it);
        let line = line.split('#').next().unwrap_or(line).trim_matches(is_gap);
        let (word, rest) = line.split_once(is_gap).unwrap_or((line, ""));
        match word.to_lowercase().as_str() {
            "game" => games.push(GameText {
                settings: Some((number, rest)),
                is_log: false,
                lines: Vec::new(),
            }),
            word @ ("miss" | "hit" | "sunk" | "water" | "salvo") => {
                let game = games.last_mut().expect("there is a first game");
                game.lines.push((number, word.to_owned(), rest));
            }
            "shoot" => games.last_mut().expect("there is a first game").is_log = true,
            word if word.is_empty() || PASSED_OVER.contains(&word) => {}
            _ => {
                let expected = "a shot, such as `miss B4`, `hit B5` or `sunk B6 2`";
                return Err(values::not(line, expected).at_line(number));
            }
        }
    }
    if games.len() > 1 && games[0].lines.is_empty() {
        games.remove(0);
    }
    Ok(games)
}

impl GameText<'_> {
    pub fn has_rules(&self) -> bool {
        self.settings.is_some()
    }

    /// What its `game` line sets.
    pub fn rules(&self) -> Result<RulesDraft, Problem> {
        let (mut rules, (line, settings)) =
            (RulesDraft::default(), self.settings.unwrap_or_default());
        let set = |setting| {
            let (key, value) = values::setting(setting, "width=10")?;
            match key.to_lowercase().as_str() {
                "width" => rules.width = Some(naval_values::board_length(value)?),
                "height" => rules.height = Some(naval_values::board_length(value)?),
                "fleet" => rules.fleet = Some(naval_values::fleet(value)?),
                "touching" => rules.touching = Some(values::truth(value)?),
                "extra_shot" => rules.extra_shot = Some(values::truth(value)?),
                "sunk" => rules.sunk = Some(naval_values::sunk(value)?),
                "salvo" => rules.salvo = Some(naval_values::salvo(value)?),
                "seed" => {}
                _ => {
                    let keys = [
                        "width",
                        "height",
                        "fleet",
                        "touching",
                        "extra_shot",
                        "sunk",
                        "salvo",
                        "seed",
                    ];
                    return Err(Problem::unknown("setting", key, keys));
                }
            }
            Ok(())
        };
        settings
            .split_whitespace()
            .try_for_each(set)
            .map_err(|it: Problem| it.at_line(line))?;
        Ok(rules)
    }

    /// As side `a`'s shots. A `salvo` line starts a turn; without those, every salvo is a full one.
    pub fn read(&self, rules: &Rules) -> Result<Transcript, Problem> {
        let (mut transcript, mut left) = (Transcript::new(rules), 0);
        let whole_salvo = transcript.next_shots;
        for (number, word, rest) in &self.lines {
            let mut read = || {
                let result = match word.as_str() {
                    "water" => return check_water(&transcript.positions.a, rest),
                    "salvo" if !rules.has_salvos() => {
                        return Err(Problem::new("these rules have no salvos: see `--salvo`"));
                    }
                    "salvo" => {
                        transcript.next_shots = values::whole(rest, 1..=rules.cell_count().into())?;
                        left = usize::MAX;
                        transcript.start_turn(Side::A);
                        return Ok(());
                    }
                    "miss" => ShotResult::Miss,
                    "hit" => ShotResult::Hit,
                    _ => ShotResult::Sunk,
                };
                let (cell, length, ship) = read_shot(result, rest)?;
                if self.is_log
                    && transcript
                        .positions
                        .a
                        .shots()
                        .iter()
                        .any(|it| it.cell == cell)
                {
                    return Ok(());
                }
                if left == 0 {
                    left = whole_salvo;
                    transcript.start_turn(Side::A);
                }
                (left, transcript.next_shots) = (left - 1, whole_salvo);
                transcript.lines.push(*number);
                transcript.add(cell, result, length, ship)
            };
            read().map_err(|problem| problem.at_line(*number))?;
        }
        transcript.turns.retain(|it| !it.shots.is_empty());
        Ok(transcript)
    }
}

/// The cell, and after a sinking the length and the ship, as far as they are given.
fn read_shot(result: ShotResult, text: &str) -> Result<(Cell, Option<u8>, Option<Ship>), Problem> {
    let mut words = text
        .split(|it: char| it.is_whitespace() || ",;\"".contains(it))
        .filter(|it| !it.is_empty())
        .peekable();
    let cell = words
        .next()
        .ok_or_else(|| Problem::new("the shot's cell is missing"))?
        .parse()?;
    let is_sinking = result == ShotResult::Sunk;
    let length = words.next_if(|it| is_sinking && it.starts_with(|it: char| it.is_ascii_digit()));
    let ship = words.next_if(|_| is_sinking).map(str::parse).transpose()?;
    match words.next() {
        Some(word) => Err(Problem::new(format!(
            "`{}` is too much: a line holds one shot",
            excerpt(word)
        ))),
        None => Ok((
            cell,
            length.map(naval_values::board_length).transpose()?,
            ship,
        )),
    }
}

/// A `water` line only repeats what follows from a sinking.
fn check_water(position: &Position, cells: &str) -> Result<(), Problem> {
    let wrecks = || {
        position
            .shots()
            .iter()
            .filter_map(|it| it.sunk_ship)
            .filter(|_| !position.rules().touching())
    };
    match read_cells(cells)?
        .into_iter()
        .find(|&cell| wrecks().all(|it| it.steps_to(cell) != 1))
    {
        Some(cell) => Err(Problem::new(format!(
            "no sinking marks {cell} as water: write `miss {cell}`"
        ))),
        None => Ok(()),
    }
}

impl Transcript {
    pub fn new(rules: &Rules) -> Transcript {
        Transcript {
            positions: BySide::from_fn(|_| Position::new(rules)),
            turns: Vec::new(),
            next_shots: rules.salvo_size(rules.fleet().len()),
            lines: Vec::new(),
        }
    }

    /// With what each side was told, and no more.
    pub fn of_events(rules: &Rules, events: &[Event]) -> Result<Transcript, Problem> {
        let (mut transcript, mut fleets) = (Transcript::new(rules), BySide::<Vec<Ship>>::default());
        for event in events {
            match *event {
                Event::Place { side, ref cells } => {
                    fleets[side].extend(Ship::between(cells[0], cells[cells.len() - 1]))
                }
                Event::Salvo { side, .. } => transcript.start_turn(side),
                Event::Shot { side, cell, result } => {
                    if !rules.has_salvos() {
                        transcript.start_turn(side);
                    }
                    let ship = fleets[side.other()]
                        .iter()
                        .copied()
                        .find(|it| it.steps_to(cell) == 0);
                    transcript.add(
                        cell,
                        result,
                        ship.map(Ship::length),
                        ship.filter(|_| !rules.hides_sunk_cells()),
                    )?;
                }
                Event::Mark { .. } | Event::Forfeit { .. } => {}
            }
        }
        Ok(transcript)
    }

    /// With only this side's turns.
    pub fn of_side(mut self, side: Side) -> Transcript {
        self.turns.retain(|it| it.side == side);
        self
    }

    pub fn rules(&self) -> &Rules {
        self.positions.a.rules()
    }

    pub fn shots(&self, turn: &Turn) -> &[Shot] {
        &self.positions[turn.side].shots()[turn.shots.clone()]
    }

    fn start_turn(&mut self, side: Side) {
        let first = self.positions[side].shots().len();
        self.turns.push(Turn {
            side,
            shots: first..first,
        });
    }

    /// To the last turn.
    fn add(
        &mut self,
        cell: Cell,
        result: ShotResult,
        length: Option<u8>,
        ship: Option<Ship>,
    ) -> Result<(), Problem> {
        let turn = self.turns.last_mut().expect("a turn was started");
        turn.shots.end += 1;
        self.positions[turn.side].add(cell, result, length, ship)
    }

    /// After the first so many of a side's shots. The problem names the shot that no layout allows.
    pub fn chances(&self, side: Side, shots: usize, effort: Effort) -> Result<Chances, Problem> {
        let position = &self.positions[side];
        match position.analyse(shots, effort) {
            Verdict::Possible(chances) => Ok(chances),
            Verdict::Unknown => Err(Problem::unsupported(
                "this position has too many layouts to count, and is too crowded to estimate: try again after more shots",
            )),
            Verdict::Impossible(index) => {
                let problem = Problem::new(format!(
                    "shot {}, `{}`, makes the position impossible: no layout of the fleet gives that answer after those before it",
                    index + 1,
                    position.shots()[index].line()
                ));
                Err(self
                    .lines
                    .get(index)
                    .map_or(problem.clone(), |&line| problem.at_line(line)))
            }
        }
    }

    /// Its turns as one game of a text.
    pub fn text(&self) -> String {
        let mut text = format!("game {}\n", self.rules().settings().words());
        for turn in &self.turns {
            if self.rules().has_salvos() {
                let _ = writeln!(text, "salvo {}", turn.shots.len());
            }
            text.extend(self.shots(turn).iter().map(|it| it.line() + "\n"));
        }
        text + "end\n"
    }
}
