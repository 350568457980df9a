//! `cannonade._native`: thin bindings, on which the Python source builds the package.
//!
//! Arrays cross as `bytearray`s, which NumPy wraps without a copy, so the module needs no NumPy.

mod command;
mod mech;
mod naval;

use cannonade::{Problem, embedding};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

fn refusal(problem: Problem) -> PyErr {
    PyValueError::new_err(problem.to_string())
}

fn floats<'py>(py: Python<'py>, values: &[f32]) -> PyResult<Bound<'py, PyByteArray>> {
    PyByteArray::new_with(py, size_of_val(values), |bytes| {
        for (bytes, value) in bytes.as_chunks_mut().0.iter_mut().zip(values) {
            *bytes = value.to_ne_bytes();
        }
        Ok(())
    })
}

#[pyfunction]
fn read_seed(text: &str) -> PyResult<u64> {
    embedding::seed(text).map_err(refusal)
}

#[pyfunction]
fn seed_of_game(run: u64, game: u64) -> u64 {
    embedding::seed_of_game(run, game)
}

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add("UNIT_FIELDS", embedding::UNIT_FIELDS.to_vec())?;
    module.add_function(wrap_pyfunction!(read_seed, module)?)?;
    module.add_function(wrap_pyfunction!(seed_of_game, module)?)?;
    module.add_function(wrap_pyfunction!(command::program, module)?)?;
    module.add_function(wrap_pyfunction!(command::command, module)?)?;
    module.add_class::<naval::Fleets>()?;
    module.add_class::<mech::Battle>()
}
