//! The studies that choose forces: `balance` and `pick`.

mod balance;
mod forces;
mod pick;
mod steps;

pub use self::balance::{BalanceRequest, BalanceStudy};
pub use self::forces::Purchase;
pub use self::pick::{PickRequest, PickStudy};
pub use self::steps::Means;
use super::scenario::UnitPool;
use crate::study::fingerprint;

/// A first guess at the log-odds that one more part in a hundred of Battle Value brings a side of so
/// many units, times a hundred. Luck evens out in a larger fight. The games soon correct it.
fn guessed_slope(units: usize) -> f64 {
    4.0 * (units as f64).sqrt()
}

/// Tells whether a resumed study has the pool that it began with.
fn pool_term(pool: Option<&UnitPool>) -> (&'static str, String) {
    let contents = pool.map(|pool| {
        (
            pool.is_collection,
            pool.stock.iter().map(|it| &it.unit).collect::<Vec<_>>(),
        )
    });
    ("pool of units", fingerprint(&contents).to_string())
}
