//! What the A and the B of a comparison stand for.

use super::draft::Given;
use super::resolve::Resolved;
use crate::arena::plan::{Part, Player};
use crate::base::problem::{Problem, ProblemKind};

/// The first player with each of two strategies, placements or forces.
pub struct Rivals {
    pub part: Part,
    pub labels: [String; 2],
    pub players: [Player; 2],
}

impl Resolved<'_> {
    pub fn rivals(&mut self, names: &[Given; 2]) -> Result<Rivals, Problem> {
        let mut problems: [Vec<Problem>; 2] = Default::default();
        let parts = self.resolver.parts();
        for &part in parts {
            match names.each_ref().map(|name| self.rival(part, name)) {
                [Ok((a, first)), Ok((b, second))] => {
                    self.plan.setting = self.resolver.setting();
                    return Ok(Rivals {
                        part,
                        labels: [a, b],
                        players: [first, second],
                    });
                }
                readings => {
                    for (problems, reading) in problems.iter_mut().zip(readings) {
                        problems.extend(reading.err());
                    }
                }
            }
        }
        let unreadable = problems.into_iter().find(|it| it.len() == parts.len());
        Err(unreadable.map_or_else(
            || {
                Problem::new(
                    "`--a` and `--b` must be of one kind: two AIs, placements, tactics or units",
                )
            },
            most_telling,
        ))
    }

    fn rival(&mut self, part: Part, given: &Given) -> Result<(String, Player), Problem> {
        let first = &self.plan.players[0];
        if part == Part::Units {
            return self.resolver.with_units(first, given);
        }
        let strategy = self.resolver.strategy(part, given)?;
        let label = strategy.label.clone();
        let mut player = part.replace(&self.plan, first, strategy);
        if self.plan.has_own_name(first) {
            player.name = format!("{} ({label})", first.name);
        }
        Ok((label, player))
    }
}

/// An input was tried with several meanings, and each gave a problem. Picks the most specific: a
/// fault in something that was found, then a misspelt name, and else all the unknown names.
pub fn most_telling(mut problems: Vec<Problem>) -> Problem {
    if problems
        .iter()
        .all(|it| it.kind == ProblemKind::UnknownName)
    {
        let messages: Vec<String> = problems.iter().map(Problem::to_string).collect();
        return Problem::new(messages.join("; or, ")).of_kind(ProblemKind::UnknownName);
    }
    problems.sort_by_key(|it| (it.is_about_a_name(), it.kind == ProblemKind::UnknownName));
    problems.remove(0)
}
