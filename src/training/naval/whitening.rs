//! A change of variables in which a cell's features are uncorrelated and of one size.
//!
//! What tells two good cells apart is mostly a small difference between features that go together.
//! Steps on the weights of the plain features would take very long to find it.

use crate::naval::learning::{FEATURES, Features};

/// Added to each feature's variance, so that one which hardly varies is not blown up.
const DAMPING: f64 = 0.002;

type Matrix = Vec<[f64; FEATURES]>;

/// The sums of the products of each two features.
pub struct Spread {
    cells: f64,
    sums: Matrix,
}

impl Default for Spread {
    fn default() -> Spread {
        Spread {
            cells: 0.0,
            sums: vec![[0.0; FEATURES]; FEATURES],
        }
    }
}

impl Spread {
    pub fn add(&mut self, features: &Features) {
        self.cells += 1.0;
        for (row, one) in self.sums.iter_mut().zip(features) {
            for (sum, other) in row.iter_mut().zip(features) {
                *sum += f64::from(one * other);
            }
        }
    }
}

/// The inverse of the Cholesky factor of the features' mean products.
pub struct Whitening(Matrix);

impl Whitening {
    pub fn new(parts: &[Spread]) -> Whitening {
        let cells: f64 = parts.iter().map(|it| it.cells).sum();
        let mut factor = vec![[0.0; FEATURES]; FEATURES];
        let mut inverse = factor.clone();
        for row in 0..FEATURES {
            for column in 0..=row {
                let mean =
                    parts.iter().map(|it| it.sums[row][column]).sum::<f64>() / cells.max(1.0);
                let rest = mean
                    - (0..column)
                        .map(|it| factor[row][it] * factor[column][it])
                        .sum::<f64>();
                factor[row][column] = match row == column {
                    true => (rest + DAMPING).sqrt(),
                    false => rest / factor[column][column],
                };
            }
            inverse[row] = std::array::from_fn(|column| {
                let known: f64 = (column..row)
                    .map(|it| factor[row][it] * inverse[it][column])
                    .sum();
                (f64::from(row == column) - known) / factor[row][row]
            });
        }
        Whitening(inverse)
    }

    /// Turns the slopes of the plain features' weights into those of the new ones'.
    pub fn of_slopes<const W: usize>(&self, rows: &mut [[f32; W]; FEATURES]) {
        multiply(rows, |to, from| self.0[to][from]);
    }

    /// Turns the steps of the new features' weights into those of the plain ones'.
    pub fn of_steps<const W: usize>(&self, rows: &mut [[f32; W]; FEATURES]) {
        multiply(rows, |to, from| self.0[from][to]);
    }
}

fn multiply<const W: usize>(rows: &mut [[f32; W]; FEATURES], factor: impl Fn(usize, usize) -> f64) {
    let old = std::mem::replace(rows, [[0.0; W]; FEATURES]);
    for (to, row) in rows.iter_mut().enumerate() {
        for (from, old) in old.iter().enumerate().filter(|it| factor(to, it.0) != 0.0) {
            crate::training::layers::add_scaled(row, old, factor(to, from) as f32);
        }
    }
}
