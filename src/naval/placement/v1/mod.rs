//! Revision 1 of every placement. Recorded seeds depend on each draw that this code makes, so it
//! is frozen: a change of behaviour is a new revision in a folder beside this one.

mod adaptive;
mod alias;
mod biased;
mod perelman;
pub(super) mod sequential;
mod uniform;

pub(super) use adaptive::Adaptive;
pub(super) use biased::{Bias, Reference};
pub(super) use perelman::Perelman;
pub(super) use uniform::{Tries, Uniform};
