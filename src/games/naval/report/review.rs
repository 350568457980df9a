//! A game graded shot by shot: as text, as a table and in the viewer.

use std::fmt::Write;

use maud::{Markup, html};
use rayon::prelude::*;

use super::chances::{chance_in_words, per_cent, sign_of};
use super::log::Sign;
use super::viewer::{Sea, board, centre, drawn_sign, outline};
use crate::base::game::{BySide, Side};
use crate::base::problem::Problem;
use crate::base::text::{counted, one_line};
use crate::games::naval::transcript::{Transcript, Turn};
use crate::naval::{Cell, Chances, Effort, Grade, GradedShot, Rules, Shot, ShotResult};
use crate::report::html::shading;
use crate::report::html::viewer::{Entry, Frames, during};
use crate::report::text::figures::fixed;
use crate::report::text::grid::{Grid, render};
use crate::report::{Row, Table};

pub struct Review {
    rules: Rules,
    names: BySide<String>,
    turns: Vec<GradedTurn>,
    /// The shots whose chances could not be worked out.
    ungraded: usize,
}

struct GradedTurn {
    side: Side,
    /// Its side's shots before it.
    earlier: Vec<Shot>,
    /// As they stood before it.
    chances: Chances,
    shots: Vec<GradedShot>,
}

/// A shot with its turn and its number.
type Numbered<'a> = (&'a GradedTurn, usize, &'a GradedShot);

impl Review {
    pub fn new(transcript: &Transcript, names: BySide<&str>) -> Result<Review, Problem> {
        let chances = |side, shots| match transcript.chances(side, shots, Effort::Quick) {
            Err(too_crowded) if too_crowded.is_unsupported() => Ok(None),
            found => found.map(Some),
        };
        if let Some(last) = transcript.turns.last() {
            chances(last.side, last.shots.end)?;
        }
        let grade = |turn: &Turn| {
            Ok(
                chances(turn.side, turn.shots.start)?.map(|chances| GradedTurn {
                    side: turn.side,
                    earlier: transcript.positions[turn.side].shots()[..turn.shots.start].to_vec(),
                    shots: chances.grade(transcript.shots(turn)),
                    chances,
                }),
            )
        };
        let turns: Vec<_> = transcript
            .turns
            .par_iter()
            .map(grade)
            .collect::<Result<_, Problem>>()?;
        let ungraded = transcript
            .turns
            .iter()
            .zip(&turns)
            .filter(|it| it.1.is_none());
        Ok(Review {
            rules: transcript.rules().clone(),
            names: BySide::from_fn(|side| one_line(names[side])),
            ungraded: ungraded.map(|it| it.0.shots.len()).sum(),
            turns: turns.into_iter().flatten().collect(),
        })
    }

    /// That some shots are left out, if they are.
    pub fn gap(&self) -> Option<String> {
        (self.ungraded > 0).then(|| {
            format!(
                "Left out: {}, on a board too crowded to estimate.",
                counted(self.ungraded as u64, "shot")
            )
        })
    }

    fn shots(&self) -> impl Iterator<Item = Numbered<'_>> {
        self.turns.iter().flat_map(|turn| {
            (turn.earlier.len() + 1..)
                .zip(&turn.shots)
                .map(move |(number, shot)| (turn, number, shot))
        })
    }

    fn shooters(&self) -> impl Iterator<Item = Side> {
        Side::BOTH
            .into_iter()
            .filter(|&side| self.turns.iter().any(|it| it.side == side))
    }

    pub fn text(&self) -> String {
        if self.turns.is_empty() && self.ungraded == 0 {
            return "There is no shot to grade.\n".to_owned();
        }
        let mut text = String::new();
        for side in self.shooters() {
            let shots: Vec<Numbered> = self.shots().filter(|it| it.0.side == side).collect();
            let grid = Grid::default()
                .numbers("shot", &shots, |it| it.1.to_string())
                .words("answer", &shots, |it| answer(it.2))
                .numbers("chance", &shots, |it| {
                    chance_in_words(&it.0.chances, it.2.chance)
                })
                .numbers("rank", &shots, |it| it.2.rank.to_string())
                .words("grade", &shots, |it| it.2.grade().word().to_owned())
                .words("likelier", &shots, |it| likelier(it.0, it.2));
            let _ = writeln!(text, "{}\n{}\n", render(&grid), self.summary(side));
        }
        if self.turns.iter().any(|it| !it.chances.is_exact()) {
            text += "A chance marked ~ is estimated from a sample.\n";
        }
        text.extend(self.gap());
        text.trim_end().to_owned() + "\n"
    }

    fn summary(&self, side: Side) -> String {
        let shots = || self.shots().filter(|it| it.0.side == side).map(|it| it.2);
        let of_grade = |grade: Grade| {
            (
                shots().filter(|it| it.grade() == grade).count(),
                grade.word(),
            )
        };
        let grades = Grade::ALL.map(of_grade).into_iter().filter(|it| it.0 > 0);
        let grades: Vec<String> = grades
            .map(|(count, word)| format!("{count} {word}"))
            .collect();
        let (expected, best) = shots().fold((0.0, 0.0), |sums, it| {
            (sums.0 + it.chance, sums.1 + it.best.1)
        });
        format!(
            "{}: {}, {}.\nLuck: {} where {} were to be expected. The likeliest cells had {} more to offer.",
            self.names[side],
            counted(shots().count() as u64, "shot"),
            grades.join(", "),
            counted(
                shots()
                    .filter(|it| it.shot.result != ShotResult::Miss)
                    .count() as u64,
                "hit"
            ),
            fixed(expected, 1),
            fixed(best - expected, 1)
        )
    }

    pub fn table(&self) -> Table<'_> {
        let row = |found: Option<Numbered>| {
            let (turn, shot) = (found.map(|it| it.0), found.map(|it| it.2));
            let word = |of: fn(&GradedShot) -> String| shot.map(of).unwrap_or_default();
            Row::default()
                .literal("side", turn.map_or(Side::A, |it| it.side))
                .count("shot", found.map(|it| it.1 as u64))
                .literal("cell", word(|it| it.shot.cell.to_string()))
                .literal(
                    "result",
                    word(|it| it.shot.line().split(' ').take(1).collect()),
                )
                .real("chance", shot.map(|it| it.chance))
                .count("rank", shot.map(|it| it.rank as u64))
                .literal("best_cell", word(|it| it.best.0.to_string()))
                .real("best_chance", shot.map(|it| it.best.1))
                .literal("grade", word(|it| it.grade().word().to_owned()))
                .truth("exact", turn.is_some_and(|it| it.chances.is_exact()))
        };
        Table::new(row(None), self.shots().map(Some).map(row))
    }

    /// Each step shows the chances that a shot was chosen from. Its answer shows from the next.
    pub fn frames(&self) -> Frames {
        let (mut seas, mut log) = (BySide::<Sea>::default(), Vec::new());
        for turn in &self.turns {
            let (sea, top) = (
                &mut seas[turn.side],
                turn.chances.cells.first().map_or(1.0, |it| it.1),
            );
            for cell in self.rules.cells() {
                let shot = turn.earlier.iter().find(|it| it.cell == cell);
                let look = match turn.chances.cells.iter().find(|it| it.0 == cell) {
                    Some(&(_, chance)) => drawn_chance(cell, chance, top),
                    None => drawn_sign(shot.map_or(Sign::Marked, sign_of), cell),
                };
                sea.track(cell).set(log.len(), look);
            }
            for (number, graded) in (turn.earlier.len() + 1..).zip(&turn.shots) {
                let (step, cell, grade) = (log.len(), graded.shot.cell, graded.grade());
                sea.aims
                    .push(during(step, Some(step + 1), &outline("aim", cell, cell)));
                sea.track(cell)
                    .set(step + 1, drawn_sign(sign_of(&graded.shot), cell));
                let mut text = format!(
                    "{} {number:>2}  {}, {}: {}",
                    turn.side,
                    answer(graded),
                    chance_in_words(&turn.chances, graded.chance),
                    grade.word()
                );
                if grade != Grade::Best {
                    sea.aims.push(during(
                        step,
                        Some(step + 1),
                        &outline("aim likelier", graded.best.0, graded.best.0),
                    ));
                    let _ = write!(text, " ({})", likelier(turn, graded));
                }
                log.push(Entry {
                    text,
                    is_landmark: matches!(grade, Grade::Poor | Grade::Wasted),
                });
            }
        }
        let summaries: Vec<String> = self
            .shooters()
            .map(|side| self.summary(side))
            .chain(self.gap())
            .collect();
        log.push(Entry {
            text: summaries.join("\n"),
            is_landmark: true,
        });
        let stage = html! {
            .seas { @for side in self.shooters() { figure {
                figcaption { "The shots of " (self.names[side]) " (" (side) ")" }
                (board(&seas[side], self.rules.settings()))
            } } }
            p.note { "The chance of a ship before each shot, in per cent. The shot is boxed, and a likelier cell dashed. • miss, × hit, ∅ sunk" }
        };
        Frames {
            stage,
            log,
            scenes: Vec::new(),
        }
    }
}

fn answer(graded: &GradedShot) -> String {
    graded
        .shot
        .line()
        .split(' ')
        .take(3)
        .collect::<Vec<_>>()
        .join(" ")
}

fn likelier(turn: &GradedTurn, graded: &GradedShot) -> String {
    match graded.grade() {
        Grade::Best => String::new(),
        _ => format!(
            "{} {}",
            graded.best.0,
            chance_in_words(&turn.chances, graded.best.1)
        ),
    }
}

fn drawn_chance(cell: Cell, chance: f64, top: f64) -> Markup {
    html! {
        (outline(&format!("chance {}", shading::depth(chance, 0.0, top)), cell, cell))
        text.per-cent x=(centre(cell.column())) y=(centre(cell.row())) { (per_cent(chance)) }
    }
}
