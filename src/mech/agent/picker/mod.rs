//! A player that only picks among listed choices, as a bot does, and the agent that plays one.

#[cfg(test)]
mod tests;

use std::fmt;
use std::str::FromStr;

use super::briefing::{self, ShownDecision, ShownGame};
use super::choices::{Choice, Chooser};
use super::{Agent, AgentFactory, TACTICS};
use crate::base::game::Side;
use crate::base::problem::Problem;
use crate::base::rng::Random;
use crate::mech::game::{DecisionKind, Order, Record, View};

/// It stays this revision, so that bots' recorded seeds keep their games.
const DEPUTY: &str = "veteran@2";

/// It is asked only where there is more than one choice. An error forfeits the game.
pub(crate) trait Picker {
    /// `random` is a copy of the side's stream.
    fn pick(&mut self, question: &Question, random: Random) -> Result<Answer, Problem>;

    fn begin_series(&mut self, _games: u64) {}

    fn end_game(&mut self, _: &Record) {}
}

pub(crate) struct Question<'a> {
    view: &'a View<'a>,
    choices: &'a [Choice],
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Answer {
    Veteran,
    /// By their places in the list. None is a pass.
    Choices(Vec<usize>),
}

impl Question<'_> {
    pub fn kind(&self) -> DecisionKind {
        self.view.kind
    }

    pub fn side(&self) -> Side {
        self.view.me.side
    }

    /// What stays the same through the game.
    pub fn game(&self) -> ShownGame {
        briefing::game(self.view)
    }

    pub fn decision(&self) -> ShownDecision {
        briefing::decision(self.view, self.choices)
    }

    pub fn check(&self, answer: &Answer) -> Result<(), Problem> {
        let Answer::Choices(places) = answer else {
            return Ok(());
        };
        let (kind, last) = (self.kind().name(), self.choices.len() - 1);
        let fault = match places.iter().find(|&&place| place > last) {
            Some(place) => format!("chose {place} for a `{kind}` whose choices were 0 to {last}"),
            None if places.len() > 1 && self.kind() != DecisionKind::Fire => {
                format!(
                    "made {} choices for a `{kind}`, which takes one",
                    places.len()
                )
            }
            None => return Ok(()),
        };
        Err(Problem::new(fault))
    }
}

/// As a forfeited game stores it: `v`, `3`, `1,4` or `-`.
impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Answer::Veteran => f.write_str("v"),
            Answer::Choices(places) if places.is_empty() => f.write_str("-"),
            Answer::Choices(places) => {
                let places: Vec<String> = places.iter().map(usize::to_string).collect();
                f.write_str(&places.join(","))
            }
        }
    }
}

impl FromStr for Answer {
    type Err = Problem;

    fn from_str(word: &str) -> Result<Answer, Problem> {
        let places = match word {
            "v" => return Ok(Answer::Veteran),
            "-" => Ok(Vec::new()),
            _ => word.split(',').map(str::parse).collect(),
        };
        let damaged = |_| Problem::new("its stored answers are damaged");
        places.map(Answer::Choices).map_err(damaged)
    }
}

struct PickerAgent<P> {
    picker: P,
    deputy: Box<dyn Agent>,
    chooser: Chooser,
    /// Those of the game under way.
    answers: Vec<String>,
}

impl<P: Picker> Agent for PickerAgent<P> {
    fn decide(&mut self, view: &View, random: &mut Random) -> Order {
        if let Some(order) = self.chooser.open(view) {
            return order;
        }
        let choices = self.chooser.choices();
        let question = Question { view, choices };
        let answer = self.picker.pick(&question, random.clone());
        let answer = match answer.and_then(|it| question.check(&it).map(|()| it)) {
            Ok(answer) => answer,
            Err(problem) => return Order::Forfeit(problem.to_string()),
        };
        self.answers.push(answer.to_string());
        match answer {
            Answer::Veteran => self.deputy.decide(view, random),
            Answer::Choices(places) => self.chooser.take_all(view, &places),
        }
    }

    fn begin_series(&mut self, games: u64) {
        self.picker.begin_series(games);
    }

    fn end_game(&mut self, record: &Record, answers: &mut Vec<String>) {
        self.picker.end_game(record);
        answers.push(std::mem::take(&mut self.answers).join(" "));
    }
}

/// Gives stored answers, and then fails as the game did.
#[derive(Clone)]
struct Script {
    answers: Vec<String>,
    ending: Problem,
    given: usize,
}

impl Picker for Script {
    fn pick(&mut self, _: &Question, _: Random) -> Result<Answer, Problem> {
        self.given += 1;
        let answer = self.answers.get(self.given - 1);
        answer.ok_or_else(|| self.ending.clone())?.parse()
    }

    fn end_game(&mut self, _: &Record) {
        self.given = 0;
    }
}

impl AgentFactory {
    pub fn picking<P: Picker + 'static>(
        picker: impl Fn() -> P + Send + Sync + 'static,
    ) -> AgentFactory {
        let deputy = TACTICS.parse(DEPUTY).and_then(|it| AgentFactory::new(&it));
        let deputy = deputy.expect("it is in the catalogue");
        AgentFactory::with(move |caches| PickerAgent {
            picker: picker(),
            deputy: deputy.agent(caches),
            chooser: Chooser::default(),
            answers: Vec::new(),
        })
    }

    /// Stands in for a bot in a game that was forfeited for this reason.
    pub fn repeating(answers: &str, reason: &str) -> AgentFactory {
        let script = Script {
            answers: answers.split_whitespace().map(str::to_owned).collect(),
            ending: Problem::new(reason),
            given: 0,
        };
        AgentFactory::picking(move || script.clone())
    }
}
