//! Battleship games, all stepped by one call.

use cannonade::embedding::{self, NavalEnvironments};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::refusal;

/// With fewer games a step is over before another thread could do anything.
const WORTH_RELEASING: usize = 256;

#[pyclass(module = "cannonade._native")]
pub struct Fleets(NavalEnvironments);

#[pymethods]
impl Fleets {
    #[new]
    fn new(py: Python<'_>, scenario: &str, count: usize) -> PyResult<Fleets> {
        let games = py.detach(|| embedding::naval_environments(scenario, count));
        games.map(Fleets).map_err(refusal)
    }

    fn shape(&self) -> (usize, usize, usize) {
        self.0.shape().into()
    }

    fn fleet(&self) -> Vec<u16> {
        self.0.fleet().iter().map(|&length| length.into()).collect()
    }

    fn start(&mut self, py: Python<'_>, run_seed: u64, first: u64) -> PyResult<()> {
        py.detach(|| self.0.start(run_seed, first)).map_err(refusal)
    }

    /// `actions` are 64-bit integers.
    fn step(&mut self, py: Python<'_>, actions: &[u8]) -> PyResult<()> {
        let actions = actions
            .as_chunks()
            .0
            .iter()
            .copied()
            .map(i64::from_ne_bytes);
        let actions: Vec<i64> = actions.collect();
        let stepped = match actions.len() < WORTH_RELEASING {
            true => self.0.step(&actions),
            false => py.detach(|| self.0.step(&actions)),
        };
        stepped.map_err(refusal)
    }

    /// Copies of the observations, the masks, and who has shot, is sunk and is cut off.
    fn read<'py>(&self, py: Python<'py>) -> [Bound<'py, PyByteArray>; 5] {
        let it = self.0.steps();
        [
            &it.observations,
            &it.masks,
            &it.has_shot,
            &it.is_sunk,
            &it.is_cut_off,
        ]
        .map(|bytes| PyByteArray::new(py, bytes))
    }
}
