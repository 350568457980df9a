//! Revision 1 of every AI. Recorded seeds depend on each draw and each rounding in this code, so
//! it is frozen: a change of behaviour is a new revision in a folder beside this one.

mod density;
mod grand_admiral;
mod inference;
pub(crate) mod posterior;
mod simple;
mod weighted_density;

pub(crate) use density::Density;
pub(crate) use simple::{Simple, SimpleInput};

pub(crate) use grand_admiral::GrandAdmiral;
pub(super) use grand_admiral::matching::Matching;
pub(crate) use inference::{Inference, placement_frequencies};
pub(super) use weighted_density::WeightedDensity;
