//! One BattleTech battle, stepped a choice at a time.

use cannonade::embedding::{self, MechEnvironment};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::{floats, refusal};

type Parts = Vec<(&'static str, Vec<usize>)>;

/// The tactics share tables without locks, so it stays on the thread that made it.
#[pyclass(module = "cannonade._native", unsendable)]
pub struct Battle {
    environment: MechEnvironment,
    #[pyo3(get)]
    warnings: Vec<String>,
}

#[pymethods]
impl Battle {
    #[new]
    fn new(scenario: &str, is_outside: [bool; 2], narrates: bool) -> PyResult<Battle> {
        let made = embedding::mech_environment(scenario, is_outside, narrates);
        let (environment, warnings) = made.map_err(refusal)?;
        Ok(Battle {
            environment,
            warnings,
        })
    }

    fn action_parts(&self) -> Parts {
        self.environment.action_parts()
    }

    fn observation_parts(&self) -> Parts {
        self.environment.observation_parts()
    }

    /// Gives the side that is to act.
    fn start(&mut self, seed: u64) -> PyResult<Option<usize>> {
        self.environment.start(seed).map_err(refusal)?;
        Ok(self.environment.side_to_act())
    }

    /// Gives the side that is to act.
    fn step(&mut self, action: usize) -> PyResult<Option<usize>> {
        self.environment.step(action).map_err(refusal)?;
        Ok(self.environment.side_to_act())
    }

    fn observe<'py>(
        &mut self,
        py: Python<'py>,
        side: usize,
    ) -> PyResult<[Bound<'py, PyByteArray>; 2]> {
        let (observation, mask) = self.environment.observe(side);
        Ok([floats(py, observation)?, PyByteArray::new(py, mask)])
    }

    fn describe(&self, action: usize) -> PyResult<String> {
        self.environment.describe(action).map_err(refusal)
    }

    /// The winner, whether the turns ran out, and the turns.
    fn outcome(&self) -> (Option<usize>, bool, u16) {
        let outcome = self.environment.outcome();
        (outcome.winner, outcome.is_timeout, outcome.turns)
    }

    fn render(&mut self) -> Option<String> {
        self.environment.render()
    }
}
