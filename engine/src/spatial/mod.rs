//! Who is near whom, for models in which agents move freely.

mod fixed_sum;
mod hash;
mod neighbours;

pub(crate) use fixed_sum::FixedSum;
pub(crate) use hash::SpatialHash;
pub(crate) use neighbours::Neighbours;
