//! The progress of a study, in a form that can be stored and resumed.

use serde::{Deserialize, Serialize};

use super::Study;
use super::difference::Difference;
use crate::arena::Total;
use crate::arena::tally::{Tally, merge_fields};

/// What a study was asked, and what its games have told it so far.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Journal {
    /// A fingerprint of each thing that decides what the study plays, with its name.
    terms: Vec<(String, u32)>,
    /// The study's number of games.
    pub games: u64,
    /// One for each question so far, with the question's fingerprint.
    pub steps: Vec<(u32, Step)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Step {
    /// What the study made of the games. Their tallies are no longer needed.
    Answered(serde_json::Value),
    Played(Totals),
}

/// The running totals of one question.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Totals {
    /// One for each matchup.
    pub tallies: Vec<Tally>,
    /// Only counted where the matchups are played in pairs.
    pub difference: Difference,
}
merge_fields!(Totals {
    tallies,
    difference
});

impl Total for Totals {
    fn games(&self) -> u64 {
        self.difference.games
    }
}

pub fn fingerprint(value: &impl Serialize) -> u32 {
    crc32fast::hash(&serde_json::to_vec(value).expect("plain data has a JSON form"))
}

impl Journal {
    /// Of a study that has not begun.
    pub fn new(study: &dyn Study) -> Journal {
        let plan = study.opening();
        let common = [
            ("choice of game, rules or map", fingerprint(&plan.setting)),
            ("seed", fingerprint(&plan.seed)),
        ];
        let own = study
            .terms()
            .into_iter()
            .map(|(name, value)| (name, fingerprint(&value)));
        let players = (
            "list of players",
            fingerprint(&(&plan.players, plan.schedule)),
        );
        let terms = common.into_iter().chain(own).chain([players]);
        Journal {
            terms: terms
                .map(|(name, value)| (name.to_owned(), value))
                .collect(),
            games: plan.games,
            steps: Vec::new(),
        }
    }

    /// This journal, to go on with `study`; or the first thing in which that is another study.
    pub fn continued_by(self, study: &dyn Study) -> Result<Journal, String> {
        let fresh = Journal::new(study);
        for (new, old) in fresh.terms.iter().zip(&self.terms) {
            if new != old {
                return Err(if new.0 == old.0 {
                    new.0.clone()
                } else {
                    "command".to_owned()
                });
            }
        }
        let is_extended = study.can_be_extended() && fresh.games > self.games;
        if fresh.games != self.games && !is_extended {
            return Err("number of games".to_owned());
        }
        Ok(Journal {
            steps: self.steps,
            ..fresh
        })
    }

    pub fn tallies_mut(&mut self) -> impl Iterator<Item = &mut Tally> {
        self.steps.iter_mut().flat_map(|(_, step)| match step {
            Step::Played(totals) => &mut totals.tallies[..],
            Step::Answered(_) => &mut [],
        })
    }
}
